"""Parses a message into MIME parts, within limits, and mends what mail programs commonly break.

Past a limit ELVIS says that it cannot read the message.
"""

import re
import secrets
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable
from email.message import Message
from email.parser import BytesParser
from itertools import count
from typing import Any

from elvis.mail.text.headers import MAX_HEADER_CHARACTERS, decoded

MAX_MESSAGE_BYTES = 75_000_000
"""A file with its attachments. The most that large providers accept is 50 MB before encoding."""
MAX_FILE_LINES = 1_000_000
"""Not counting large pictures, recordings and documents."""
MAX_LINES_WITH_FILES = 2_000_000
MAX_HEADER_BYTES = 256_000
MAX_TEXT_BYTES = 5_000_000
"""All text parts together, with their markup."""
MAX_CHARACTERS = 1_000_000
"""Without markup, counting both the plain and the HTML version: many hours of speech."""
MAX_LINES = 50_000
MAX_TAGS = 50_000
MAX_OPEN_BLOCKS = 5_000
MAX_ATTRIBUTES = 500
"""In one tag."""
MAX_PARTS = 1_000
MAX_DEPTH = 30

_BLANK_LINE = re.compile(rb"\n\r?\n")
_FIELD = re.compile(rb"([!-9;-~]{1,80})[ \t]*:")
_USUAL_FIELD = re.compile(rb"(?i)(from|to|subject|date|received|message-id|content-\S+|x-\S+) *:")
# Parsing a large attachment would take seconds and ten times its size, and only its name is said.
_BULK = re.compile(
    rb"(\n(?i:content-type: *(?:image|audio|video|application)/(?!ics|(?:x-)?pkcs7))"
    rb".*\n(?:[^\r\n].*\n){0,20}"
    rb"\r?\n)([A-Za-z0-9+/=\r\n]{100000,})(?=[A-Za-z0-9+/=\r\n]{2})"
)
_UNNUMBERED = re.compile(r"((?:^|;)\s*+\w++)\*(?=\s*+(?:[=;]|$))")
_DELIMITER = re.compile(rb"(?im)^--(?=\S{0,200}\w)(\S{1,200})[ \t]*\r?\n(?:content-|\r?\n)")


class OverLimitError(Exception):
    """A message is past a limit. The text completes "I cannot read this message, because ..."."""


class Budget:
    """Counts one message against the limits, with all the messages that it encloses."""

    def __init__(self) -> None:
        self._lines = self._characters = self._tags = 0

    def spend(self, lines: int = 0, characters: int = 0, tags: int = 0) -> None:
        self._lines += lines
        self._characters += characters
        self._tags += tags
        check_size(self._lines, MAX_LINES)
        check_size(self._characters, MAX_CHARACTERS)
        check_size(self._tags, MAX_TAGS)


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise OverLimitError("it is too large")


def check_shape(parts: int, depth: int) -> None:
    if parts > MAX_PARTS or depth > MAX_DEPTH:
        raise OverLimitError("it has too many parts")


class MimePart(Message):
    """A MIME part that stops the parser at a limit, before it has built a whole hostile message."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._depth = 0
        self._parts = count(1)

    def attach(self, payload: Any) -> None:
        payload._depth, payload._parts = self._depth + 1, self._parts
        check_shape(next(self._parts), payload._depth)
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        if name.lower() == "content-transfer-encoding":
            known = [kind for kind in ("base64", "quoted-printable") if kind[:6] in value.lower()]
            value = known[0] if known else value
        elif "*" in value and name.lower() in {"content-type", "content-disposition"}:
            # The library fails on a parameter that stands both whole and in numbered pieces.
            value = _UNNUMBERED.sub(r"\1*0*", value[:MAX_HEADER_CHARACTERS])
        super().set_raw(name, value[:MAX_HEADER_CHARACTERS])


def parse(data: bytes) -> Message:
    check_size(len(data), MAX_MESSAGE_BYTES)
    head, body = _split(_BULK.sub(rb"\1", data))
    check_size(len(head), MAX_HEADER_BYTES)
    check_size(max(body.count(b"\n"), body.count(b"\r")), MAX_FILE_LINES)
    parser = BytesParser(MimePart)
    message = parser.parsebytes(head + body)
    lost_its_parts = message.get_content_maintype() == "multipart" and not message.is_multipart()
    delimiter = _DELIMITER.search(body) if lost_its_parts else None
    kind = message.get_content_type().encode(errors="replace")
    if "content-type" not in message and (first := _DELIMITER.match(body.lstrip())):
        delimiter, kind = first if first[0].endswith(b"-") else None, b"multipart/mixed"
    if delimiter and (delimiter[0].endswith(b"-") or body.count(b"\n--" + delimiter[1]) > 1):
        declared = b'Content-Type: %s; boundary="%s"\n' % (kind, delimiter[1])
        return parser.parsebytes(declared + head + body)
    return message


def with_files(data: bytes, parser: Callable[[bytes], Message] = parse) -> Message:
    """`parse` drops large attachments. Here they are set aside while it works, and put back."""
    check_size(len(data), MAX_MESSAGE_BYTES)
    check_size(max(data.count(b"\n"), data.count(b"\r")), MAX_LINES_WITH_FILES)
    mark, files = secrets.token_hex(16), list[str]()

    def set_aside(found: re.Match[bytes]) -> bytes:
        files.append(found[2].decode())
        return found[1] + f"{mark}.{len(files) - 1}.".encode()

    message = parser(_BULK.sub(set_aside, data))
    for part in message.walk() if files else ():
        # get_payload would replace bytes outside ASCII.
        if isinstance(text := vars(part)["_payload"], str):
            part.set_payload(re.sub(rf"{mark}\.(\d+)\.", lambda found: files[int(found[1])], text))
    return message


def parse_headers(data: bytes) -> Message:
    head, _ = _split(data[:MAX_HEADER_BYTES])
    return BytesParser(MimePart).parsebytes(head, headersonly=True)


def _split(data: bytes) -> tuple[bytes, bytes]:
    """The mended headers, and the rest from the blank line on."""
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        data = decoded(data).encode()
    data = data.removeprefix(BOM_UTF8).lstrip()
    if b"\n" not in data[:1000]:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    blank = _BLANK_LINE.search(data)
    end = blank.start() + 1 if blank else len(data)
    lines = data[: min(end, MAX_HEADER_BYTES + 1)].splitlines(keepends=True)
    # The parser would take a stray line, and all headers after it, for the body.
    last = next((n for n in reversed(range(len(lines))) if _USUAL_FIELD.match(lines[n])), -1)
    if last < 0:
        return b"", b"\n" + data
    head = b"".join([*map(_mended, lines[: last + 1]), *lines[last + 1 :]])
    return head, data[end:]


def _mended(line: bytes) -> bytes:
    if field := _FIELD.match(line):
        return field[1] + b":" + line[field.end() :]
    return line if line[:1].isspace() else b" " + line
