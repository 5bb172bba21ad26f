"""Reads the text of PDF, Word and plain-text attachments.

Strangers write these files, so each is opened in a process of its own, with limits.
"""

import io
import json
import logging
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message
from enum import StrEnum
from pathlib import PurePath
from typing import TypeAlias

from elvis.process import python_process

MAX_BYTES = 25_000_000
MAX_CHARACTERS = 200_000
"""About four hours of speech. The rest is left out, and ELVIS says so."""
MAX_SECONDS = 10
MAX_MEMORY = 500_000_000

_KINDS = {
    "application/pdf": ".pdf",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
}
_PLAIN = (".txt", ".text", ".md", ".csv", ".tsv", ".log")
_SHOWS_A_PICTURE = re.compile(rb"\b(?:Do|BI)\b")
"""The operators of a PDF page. The library's own list of its images may need Pillow."""
_OLE = b"\xd0\xcf\x11\xe0"
"""How the old Word format starts, and so does a new file that has a password."""

_Paragraph: TypeAlias = tuple[str, bool]
"""Its text, and whether it is a heading."""


class Obstacle(StrEnum):
    """Why an attachment cannot be read."""

    SCAN = "scan"
    LOCKED = "locked"
    TOO_LARGE = "too_large"
    DAMAGED = "damaged"
    EMPTY = "empty"
    OLD_WORD = "old_word"
    OTHER_KIND = "other_kind"


@dataclass(frozen=True)
class Document:
    """An attachment's paragraphs, one a line, or why there are none."""

    name: str
    text: str = ""
    headings: frozenset[str] = frozenset()
    obstacle: Obstacle | None = None
    is_cut: bool = False
    """The rest is past a limit, or damaged."""


class _UnreadableError(Exception):
    """Its argument is an Obstacle."""


def attachments_of(raw: bytes) -> list[Message]:
    """The parts that have a file's name, without the pictures that HTML shows in place."""
    from elvis.mail.text import mime
    from elvis.mail.text.body import file_name, is_read

    parts = mime.with_files(raw).walk()
    files = (p for p in parts if not p.is_multipart() and not is_read(p) and file_name(p))
    return [p for p in files if not (p.get_content_maintype() == "image" and "content-id" in p)]


def read_attachment(part: Message) -> Document:
    from elvis.mail.text.body import file_name, text_of
    from elvis.mail.text.lines import plain_lines, unwrapped
    from elvis.mail.text.mime import MAX_LINES
    from elvis.tts.text_normalization.words import printable

    name, data = file_name(part), part.get_payload(decode=True)
    kind = _KINDS.get(part.get_content_type()) or PurePath(name).suffix.lower()
    if not isinstance(data, bytes) or not data:
        return Document(name, obstacle=Obstacle.EMPTY)
    if len(data) > MAX_BYTES:
        return Document(name, obstacle=Obstacle.TOO_LARGE)
    if kind in _READERS:
        found, obstacle = _in_a_process(kind, data)
    elif kind in _PLAIN or part.get_content_type() == "text/plain":
        text = text_of(part)
        start = "".join(text[:MAX_CHARACTERS].splitlines(keepends=True)[:MAX_LINES])
        found = [(line.text, False) for line in unwrapped(plain_lines(start))]
        obstacle = Obstacle.TOO_LARGE if start != text else None
    else:
        return Document(name, obstacle=Obstacle.OLD_WORD if kind == ".doc" else Obstacle.OTHER_KIND)
    paragraphs = [(printable(text), is_heading) for text, is_heading in found]
    if not (text := "\n".join(text for text, _ in paragraphs if text)):
        return Document(name, obstacle=obstacle or Obstacle.EMPTY)
    headings = frozenset(text for text, is_heading in paragraphs if is_heading)
    return Document(name, text, headings, is_cut=bool(obstacle))


def _in_a_process(kind: str, data: bytes) -> tuple[list[_Paragraph], Obstacle | None]:
    """The paragraphs that were read in time, and what stopped the reading, if not the end."""
    with python_process(__name__, kind, output=subprocess.PIPE) as process:
        try:
            output = process.communicate(data, MAX_SECONDS)[0]
        except subprocess.TimeoutExpired as late:
            process.kill()
            output = late.stdout or b""
    found = [json.loads(line) for line in output.split(b"\n")[:-1]]
    # With no last word, it ran out of time or of memory.
    ending = found.pop() if found and isinstance(found[-1], str) else Obstacle.TOO_LARGE
    return found, Obstacle(ending) if ending else None


def _pdf(data: bytes) -> Iterator[_Paragraph]:
    from pypdf import PdfReader

    reader, has_text, pictures = PdfReader(io.BytesIO(data)), False, 0
    # Many files are encrypted only to forbid printing, and open with no password.
    if reader.is_encrypted and not reader.decrypt(""):
        raise _UnreadableError(Obstacle.LOCKED)
    for page in reader.pages:
        if paragraphs := list(_paragraphs(page.extract_text().splitlines())):
            yield from _passed_over(pictures)
            yield from ((paragraph, False) for paragraph in paragraphs)
            has_text, pictures = True, 0
        elif (drawn := page.get_contents()) is not None:
            pictures += bool(_SHOWS_A_PICTURE.search(drawn.get_data()))
    if not has_text:
        raise _UnreadableError(Obstacle.SCAN)
    yield from _passed_over(pictures)
    # What was typed into a form is no part of its pages.
    for label, value in (reader.get_form_text_fields() or {}).items():
        if isinstance(value, str) and value.strip():
            yield f"Filled in for {label}: {value}", False


def _passed_over(pages: int) -> Iterator[_Paragraph]:
    if pages:
        counted = "one page is a picture" if pages == 1 else f"{pages} pages are pictures"
        yield f"Here {counted}, which I cannot read.", False


def _paragraphs(lines: list[str]) -> Iterator[str]:
    """A PDF has only lines. One that fills the page's width runs on into the next."""
    width, paragraph = max([60, *map(len, lines)]), ""
    for line in map(str.strip, lines):
        is_split_word = re.search(r"[a-z]-$", paragraph) and line[:1].islower()
        paragraph = paragraph[:-1] + line if is_split_word else f"{paragraph} {line}".strip()
        if paragraph and len(line) < 0.7 * width:
            yield paragraph
            paragraph = ""
    if paragraph:
        yield paragraph


def _word(data: bytes) -> Iterator[_Paragraph]:
    from elvis.mail.text.word import WordFile

    if data.startswith(_OLE):
        is_locked = "EncryptedPackage".encode("utf-16-le") in data
        raise _UnreadableError(Obstacle.LOCKED if is_locked else Obstacle.OLD_WORD)
    return WordFile(data).paragraphs()


_READERS: dict[str, Callable[[bytes], Iterator[_Paragraph]]] = {".pdf": _pdf, ".docx": _word}


def _extracted(kind: str, data: bytes) -> Iterator[_Paragraph | str]:
    """Each paragraph as soon as it is read, and last the obstacle, or "" for none."""
    room, ending = MAX_CHARACTERS, ""
    try:
        for text, is_heading in _READERS[kind](data):
            yield text[:room], is_heading
            if (room := room - len(text) - 1) < 0:
                raise _UnreadableError(Obstacle.TOO_LARGE)
    except _UnreadableError as error:
        ending = error.args[0]
    except MemoryError:
        ending = Obstacle.TOO_LARGE
    except Exception:  # The libraries raise all manner of errors on a broken file.
        ending = Obstacle.DAMAGED
    yield ending


def _limit_myself() -> None:
    """Windows has no such limits, and macOS none on memory. The parent's clock holds anywhere."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        os.nice(10)
        resource.setrlimit(resource.RLIMIT_CPU, (MAX_SECONDS, MAX_SECONDS))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))


if __name__ == "__main__":
    logging.disable()
    _limit_myself()
    for each in _extracted(sys.argv[1], sys.stdin.buffer.read()):
        print(json.dumps(each), flush=True)
