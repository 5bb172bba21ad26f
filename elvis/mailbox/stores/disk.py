"""What the mailboxes on disk share: reading a message's file, and noticing change."""

import re
import time
from email.message import Message
from pathlib import Path
from typing import BinaryIO

from elvis.mailbox.text import limits, mime

_BLANK_LINE = re.compile(rb"\n\r?\n")
_USUAL_HEAD = 8192
_SECOND = 1_000_000_000


def read_start(file: BinaryIO, length: int = limits.MAX_HEADER_BYTES) -> tuple[bytes, bytes]:
    """The headers that begin at the file's position, and whatever was read after them."""
    data = file.read(min(length, _USUAL_HEAD))
    if not (blank := _BLANK_LINE.search(data)):
        data += file.read(min(length, limits.MAX_HEADER_BYTES) - len(data))
        blank = _BLANK_LINE.search(data)
    end = blank.end() if blank else len(data)
    return data[:end], data[end:]


def file_head(path: Path) -> bytes:
    """Empty for a file that cannot be read, which must not hide the others."""
    try:
        with path.open("rb") as file:
            head, rest = read_start(file)
    except OSError:
        return b""
    return head if head.strip() else head + rest


def file_message(path: Path) -> Message:
    limits.check_size(path.stat().st_size, limits.MAX_MESSAGE_BYTES)
    return mime.parse(path.read_bytes())


def stamp(*paths: Path) -> tuple[int, ...] | None:
    """Equal stamps mean no change. None while a change could still fall in the same clock tick."""
    states = [path.stat() for path in paths]
    latest = max(state.st_mtime_ns for state in states)
    tick = _SECOND // 50 if latest % _SECOND else 2 * _SECOND
    if abs(time.time_ns() - latest) < tick:
        return None
    return tuple(n for state in states for n in (state.st_ino, state.st_mtime_ns, state.st_size))
