"""Skips signatures. In doubt a line is spoken: a sentence is never taken for a job title."""

import re
from itertools import pairwise

from elvis.mailbox.text import devices
from elvis.mailbox.text.cards import CONTACT, MAX_LINES, PERSON, shared_words, skip_card
from elvis.mailbox.text.lines import SIGNATURE_MARK, Line, is_sentence, passages, skip

_BARE_MARKS = {"--", "—"}
_LIST_ITEM = re.compile(r"(?:\d{1,2}[.)]|[-*•]) \w")
_POSTSCRIPT = re.compile(
    r"(?i)\W{0,2}(?:p\.? ?(?:p\.? ?)?s\b|n\.?b\b|btw\b|edit:|update:"
    r"|(?:oh|also|forgot|one more|by the way)\b)|(?-i:I(?: |['’])[a-z])|.{0,200}\b(?:you|we)\b.*\?$"
)


def without_signatures(written: list[Line], sender: str) -> list[Line]:
    lines = [piece for line in written for piece in devices.split_run_in(line)]
    for passage in passages(lines):
        skip([line for line in passage if devices.names_a_device(line.text)])
        passage = [line for line in passage if not line.skipped]
        # Whatever stands above an afterthought ends there.
        starts = [n for n, line in enumerate(passage) if _POSTSCRIPT.match(line.text[:500])]
        for start, end in pairwise([0, *starts, len(passage)]):
            _skip_delimited(passage[start:end], sender)
            skip_card([line for line in passage[start:end] if not line.skipped], sender)
    return lines


def _skip_delimited(passage: list[Line], sender: str) -> None:
    """The standard's mark ends in a space. People use a bare "--" between thoughts too."""
    for number in range(max(len(passage) - MAX_LINES, 0), len(passage)):
        mark, below = passage[number].text, [line.text for line in passage[number + 1 :]]
        if mark == SIGNATURE_MARK:
            is_signature = sum(is_sentence(text, unfinished_words=9) for text in below) <= 2
        else:
            is_signature = mark in _BARE_MARKS and _is_signed(passage[:number], below, sender)
        if is_signature:
            skip(passage[number:])
            return


def _is_signed(above: list[Line], below: list[str], sender: str) -> bool:
    """Below a bare mark is a name or a contact: no list, no prose, and nothing announced."""
    if (above and above[-1].text.endswith(":")) or not below:
        return False
    is_list = any(_LIST_ITEM.match(text) and not CONTACT.search(text) for text in below[1:])
    if is_list or is_sentence(below[0], 3) or any(is_sentence(text, 9) for text in below):
        return False
    if any(map(CONTACT.search, below)) or shared_words(below[0], sender):
        return True
    is_section = _BARE_MARKS & {*below[1:], *(line.text for line in above[:-1])}
    return not is_section and bool(PERSON.fullmatch(below[0]) or below[0].isalpha())
