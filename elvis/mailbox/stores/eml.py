"""One .eml file, or a folder of them. Never written to."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from email.message import Message
from pathlib import Path

from elvis.mailbox.stores import disk
from elvis.mailbox.stores.source import IN_HEADERS, Source, gone


class EmlFiles(Source):
    def __init__(self, path: Path) -> None:
        self._path = path
        self._folder = path if path.is_dir() else path.parent
        self._stamp: tuple[int, ...] | None = None
        self._listing: dict[str, int] = {}

    def listing(self, folder: str) -> Mapping[str, int]:
        stamp = disk.stamp(self._path)
        if stamp is None or stamp != self._stamp:
            self._listing, self._stamp = dict.fromkeys(self._keys(), IN_HEADERS), stamp
        return self._listing

    def heads(self, folder: str, keys: Sequence[str]) -> Iterator[tuple[str, bytes]]:
        return ((key, disk.file_head(self._folder / self.file_name(folder, key))) for key in keys)

    def message(self, folder: str, key: str) -> Message:
        path = self._folder / self.file_name(folder, key)
        if not path.exists() or _key(path) != key:
            self._stamp = None
            raise gone()
        return disk.file_message(path)

    def file_name(self, folder: str, key: str) -> str:
        return key.partition("/")[0]

    def _keys(self) -> Iterator[str]:
        if self._path != self._folder:
            yield _key(self._path)
            return
        for entry in sorted(os.scandir(self._folder), key=lambda entry: entry.name):
            if entry.name[-4:].lower() == ".eml" and entry.name[0] != "." and entry.is_file():
                with suppress(FileNotFoundError):
                    yield _key(entry)


def _key(file: Path | os.DirEntry[str]) -> str:
    """A file saved again under the same name is another message."""
    state = file.stat()
    return f"{file.name}/{state.st_mtime_ns}-{state.st_size}"
