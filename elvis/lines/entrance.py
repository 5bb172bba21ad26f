"""Where one kind of phone call comes in. It is all that a server knows of a line."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Self, TypeAlias

from elvis.errors import ElvisError
from elvis.lines.address import Address
from elvis.lines.exchange import Exchange

Listening: TypeAlias = Callable[[Exchange, Address], AbstractAsyncContextManager[Address]]
"""Hands callers to the exchange while it is open, and gives the address that it got."""


@dataclass(frozen=True)
class Entrance:
    title: str
    address: Address
    listening: Listening
    other_hosts: tuple[str, ...] = ()
    """Through which callers may come as well."""

    @classmethod
    def own(cls, text: str) -> Self:
        """FILE.py=HOST:PORT, where the file defines `listening`."""
        file, _, address = text.rpartition("=")
        path = Path(file)
        spec = spec_from_file_location(path.stem, path)
        if not (path.is_file() and spec and spec.loader):
            raise ElvisError(f"Cannot find a line in '{text}'. Give --line FILE.py=HOST:PORT.")
        spec.loader.exec_module(module := module_from_spec(spec))
        if not hasattr(module, "listening"):
            raise ElvisError(f"{path} defines no line. End it with listening = YourLine.listening.")
        return cls(path.stem, Address.parse(address), module.listening)
