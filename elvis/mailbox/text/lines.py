"""The lines of a text, each with how deeply it is quoted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from elvis.mailbox.text import limits
from elvis.speech.spoken.characters import printable

ENCRYPTED = "This message is encrypted, so I cannot read it."
SIGNATURE_MARK = "-- "
SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bNo\.) (?=[^\W\d])")

_MARKDOWN_LINK = re.compile(r"\[([^\[\]]{1,200})\]\(https?://[^\s()\[]*\)")
_QUOTE_MARKS = re.compile(r" {0,3}((?:>[ \t]{0,2}){1,100})(?![=:])")
_ARMOUR = re.compile(r"-----(BEGIN|END) PGP ([A-Z ]+)-----")


@dataclass(slots=True)
class Line:
    text: str
    """Empty between paragraphs."""
    depth: int = 0
    indent: int = 0
    wrapped: bool = False
    """The break after it may be the mail program's, not the writer's."""
    skipped: bool = False
    """Spoken only when the caller asks for the whole thing."""
    opens: bool = False
    """Introduces somebody else's message, so a signature above it ends here."""
    apart: bool = False
    """Follows an empty line. Known once `passages` has run."""
    linked: bool = False
    answers: bool = False
    """The colour changes for a sentence in mid-line, or after a question."""


def skip(lines: list[Line]) -> None:
    for line in lines:
        line.skipped = True


def passages(lines: list[Line]) -> Iterator[list[Line]]:
    """The written lines still to be spoken, split wherever the writer changes."""
    passage: list[Line] = []
    for above, line in pairwise([Line(""), *lines]):
        if not line.text:
            continue
        line.apart = not above.text
        if passage and (line.opens or line.depth != passage[-1].depth):
            yield passage
            passage = []
        if not line.skipped:
            passage.append(line)
    yield passage


def is_sentence(text: str, unfinished_words: int = 4) -> bool:
    """Rather than a name, a title, an address or a menu."""
    small_words = sum(word.rstrip(".,!?").isalpha() and word.islower() for word in text.split())
    needed = 2 if text.endswith((".", "!")) else unfinished_words
    return small_words >= needed or text.endswith(("?", "。"))


def plain_lines(text: str, flowed: bool = False, delete_space: bool = False) -> list[Line]:
    limits.check_size(len(text.splitlines()), limits.MAX_LINES)
    lines: list[Line] = []
    pieces: list[str] = []
    depth = 0
    for written in _without_armour(text.replace("\r\r\n", "\n").splitlines()):
        rest, own_depth = unquoted(written)
        if pieces and (own_depth != depth or not rest.strip() or rest == SIGNATURE_MARK):
            lines.append(_line(pieces, depth))
            pieces = []
        depth = own_depth
        flows_on = flowed and rest.endswith(" ") and rest.strip() not in {"", "--"}
        pieces.append(rest[:-1] if flows_on and delete_space else rest)
        if not flows_on:
            lines.append(_line(pieces, depth))
            pieces = []
    return [*lines, _line(pieces, depth)]


def unquoted(written: str) -> tuple[str, int]:
    """The text after its quotation marks, and their number."""
    if written.startswith(">From "):
        # How an mbox file escapes a line of the sender's own.
        return written[1:], 0
    marks = _QUOTE_MARKS.match(written)
    return (written[marks.end() :], marks[1].count(">")) if marks else (written, 0)


def _line(pieces: list[str], depth: int) -> Line:
    written = "".join(pieces).expandtabs(4)
    text = written if written == SIGNATURE_MARK else _MARKDOWN_LINK.sub(r"\1", printable(written))
    indent, linked = len(written) - len(written.lstrip()), "://" in written
    return Line(text, depth, indent, wrapped=True, linked=linked)


def _without_armour(lines: list[str]) -> list[str]:
    """Drops PGP's blocks of code, and keeps the text that they sign."""
    kept = []
    inside = ""
    for line in lines:
        if mark := _ARMOUR.fullmatch(line.strip()):
            inside = mark[2] if mark[1] == "BEGIN" else ""
            kept.append(ENCRYPTED if inside == "MESSAGE" else "")
        elif inside == "SIGNED MESSAGE" and not line.startswith("Hash: "):
            kept.append(line.removeprefix("- ") if line.startswith("- -") else line)
        elif not inside or (" " in line.strip() and not re.match(r"\w+: ", line)):
            kept.append(line)
    return kept
