"""Finds a recogniser or a voice by its name, which is that of its module."""

import importlib
import pkgutil
from typing import Any

from elvis.errors import ElvisError


def engine_class(package: str, name: str, kind: str) -> Any:
    """Only the chosen module is imported, since each brings a heavy library."""
    names = [each.name for each in pkgutil.iter_modules(importlib.import_module(package).__path__)]
    if name not in names:
        raise ElvisError(f"There is no {kind} '{name}'. Choose {' or '.join(names)}.")
    return importlib.import_module(f"{package}.{name}").Engine
