"""A read-only source: an mbox file, which is never held in memory.

The standard library's reader goes through the whole file, line by line, each time it is opened.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from hashlib import blake2b
from itertools import pairwise
from pathlib import Path
from typing import BinaryIO

from elvis.mail.files import Memory
from elvis.mail.stores import disk, identity, thunderbird
from elvis.mail.stores.source import DELETED, HEADERS, Head, Source, gone
from elvis.mail.text import mime

# A body may hold an unescaped "From ", so a separator needs a time with its year, or a bare
# address, and then a header.
_SEPARATOR = re.compile(
    rb"\nFrom (?:(?=[^\n]{0,260}\d{4})[^\n]{0,200}\d:\d\d[^\n]{0,60}"
    rb"|(?:[^\s@]{1,100}@\S{1,100}|MAILER-DAEMON|-|) ?\r?)\n(?=>?[!-9;-~]{1,80}:|>From )"
)
_CHANGEABLE = re.compile(
    rb"(?i)\n(?:(?:x-)?status|x-mozilla-\w+|x-uid|x-keywords|x-imapbase|content-length|lines):.*"
)
_CHUNK = 4_000_000
_OVERLAP = 400

Entry = tuple[int, int, int]
"""Where a message starts and ends, and its marks."""


class Mbox(Source):
    """A key is a digest of a message's start, so it outlasts the compacting of the file."""

    clock_error = 24 * 3600.0  # A separator's time seldom names its zone.

    def __init__(self, path: Path, memory: Memory) -> None:
        self._path = path
        self._memory = memory
        # In its copy of an IMAP folder, Thunderbird writes "read" on every message as it comes.
        self._summary = thunderbird.summary_of(path) if "ImapMail" in path.parts else None
        self._summary_stamp: tuple[int, ...] | None = None
        self._message_ids: dict[str, str] = {}
        saved = memory.load("cache", "offsets") or {"stamp": None, "entries": {}}
        self._stamp = saved["stamp"] and tuple(saved["stamp"])
        self._entries: dict[str, Entry] = saved["entries"]
        self._listing: dict[str, int] | None = None
        self._unsaved = False

    def listing(self, folder: str) -> Mapping[str, int]:
        self._check(folder)
        stamp = disk.stamp(self._path)
        if stamp is None or stamp != self._stamp:
            with self._path.open("rb") as file:
                self._entries = _scan(file, _still_there(file, self._entries))
            self._listing, self._stamp, self._unsaved = None, stamp, True
        if self._summary and self._summary.exists():
            before, self._summary_stamp = self._summary_stamp, disk.stamp(self._summary)
            self._listing = self._listing if before and before == self._summary_stamp else None
        if self._listing is None:
            self._listing = self._marks(folder)
        return self._listing

    def heads(
        self, folder: str, keys: Sequence[str], names: Sequence[str] = HEADERS
    ) -> Iterator[Head]:
        with self._path.open("rb") as file:
            for key in keys:
                start, end, _ = self._entries[key]
                digest, head = _describe(file, start, end)
                if key.startswith(digest):
                    separator, _, data = head.partition(b"\n")
                    yield Head(key, data, _time_of(separator))

    def raw(self, folder: str, key: str) -> bytes:
        self.listing(folder)
        if key not in self._entries:
            raise gone()
        start, end, _ = self._entries[key]
        mime.check_size(end - start, mime.MAX_MESSAGE_BYTES)
        with self._path.open("rb") as file:
            if not key.startswith(_describe(file, start, end)[0]):
                self._stamp, self._entries = None, {}
                raise gone()
            file.seek(start)
            data = file.read(end - start)
        return re.sub(rb"\n>(>*From )", rb"\n\1", data.partition(b"\n")[2])

    def close(self) -> None:
        if self._unsaved:
            self._memory.save("cache", "offsets", {"stamp": self._stamp, "entries": self._entries})

    def _marks(self, folder: str) -> dict[str, int]:
        written = {key: entry[2] for key, entry in self._entries.items()}
        if not self._summary:
            return written
        if not (summed := thunderbird.marks_by_message_id(self._summary)):
            return {key: marks & DELETED for key, marks in written.items()}
        heads = self.heads(folder, [key for key in written if key not in self._message_ids])
        self._message_ids |= {head.key: identity.trace_of(head).message_id for head in heads}
        # What the summary lacks has left the folder, unless it came after that was written.
        is_current = self._summary.stat().st_mtime_ns >= self._path.stat().st_mtime_ns
        ids = ((key, self._message_ids.get(key, "")) for key in written)
        return {key: summed.get(name, DELETED if is_current and name else 0) for key, name in ids}


def _time_of(separator: bytes) -> float | None:
    with suppress(ValueError, OverflowError):
        if when := parsedate_tz(b" ".join(separator.split()[2:]).decode()):
            return mktime_tz(when)
    return None


def _still_there(file: BinaryIO, entries: dict[str, Entry]) -> dict[str, Entry]:
    """If mail was only added, all entries but the last. Thunderbird changes marks in place."""
    if not entries:
        return {}
    *earlier, (last_key, (start, end, _)) = entries.items()
    if file.seek(0, 2) <= end or not last_key.startswith(_describe(file, start, end)[0]):
        return {}
    kept = {}
    for key, (start, end, _) in earlier:
        file.seek(start)
        kept[key] = (start, end, disk.header_marks(disk.read_start(file, end - start)[0]))
    return kept


def _scan(file: BinaryIO, entries: dict[str, Entry]) -> dict[str, Entry]:
    """Adds the messages that follow those in `entries`."""
    first = next(reversed(entries.values()))[1] if entries else 0
    for start, end in pairwise(_boundaries(file, first)):
        digest, head = _describe(file, start, end)
        # Copies of one message are told apart by their place.
        key = f"{digest}-{start}" if digest in entries else digest
        entries[key] = (start, end, disk.header_marks(head))
    return entries


def _boundaries(file: BinaryIO, first: int) -> list[int]:
    size = file.seek(0, 2)
    found = {first, size}
    for offset in range(first, size, _CHUNK):
        file.seek(offset)
        found.update(
            offset + at.start() + 1 for at in _SEPARATOR.finditer(file.read(_CHUNK + _OVERLAP))
        )
    return sorted(found)


def _describe(file: BinaryIO, start: int, end: int) -> tuple[str, bytes]:
    """A digest that outlasts a change of marks or place, and the headers."""
    file.seek(start)
    head, _ = disk.read_start(file, end - start)
    file.seek(start + len(head))
    opening = file.read(min(200, end - start - len(head))).rstrip()
    return blake2b(_CHANGEABLE.sub(b"", head) + opening, digest_size=10).hexdigest(), head
