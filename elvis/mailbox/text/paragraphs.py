"""Joins wrapped lines into paragraphs, and clears them of layout and long links."""

import re
from dataclasses import replace

from elvis.mailbox.text.lines import Line
from elvis.speech.spoken.links import LINK, site

_NARROWEST_WRAP = 60
_WIDEST_WRAP = 100
_STARTS_AFRESH = re.compile(
    r"[-*•+] |\d{1,2}[.)] |[-_=*]{2}|[A-Z][\w.-]{0,20}: |P\.?S\b|Sent from "
    r"|(?:Hi|Hello|Dear)\b"
)
_LAYOUT = re.compile(
    r"\[(?:cid:|image:|data:)[^\[\]]{0,200}\]|<?\[?mailto:[^\s<>\[\]]{1,200}[>\]]"
    r"|(?<=\S)<(?:https?|tel):[^\s<>]*>|<image\d+\.\w+>|\[https?://[^\s\[\]]*\.(?:png|gif|jpe?g)\]"
    r"|^(?:[-*•·+]|#{1,6}) |[-_=*~#]{3,}"
)


def unwrapped(lines: list[Line]) -> list[Line]:
    groups: list[list[Line]] = []
    for line in lines:
        if groups and _runs_on(groups[-1][-1], line):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [group[0] if len(group) == 1 else _joined(group) for group in groups]


def _joined(group: list[Line]) -> Line:
    text = " ".join(line.text for line in group)
    return replace(group[0], text=text, linked=any(line.linked for line in group))


def _runs_on(line: Line, following: Line) -> bool:
    alike = (line.depth, line.skipped) == (following.depth, following.skipped)
    if not (alike and line.wrapped and following.text and re.search(r"[^\W_]", line.text)):
        return False
    if following.opens or _STARTS_AFRESH.match(following.text):
        return False
    width = line.indent + len(line.text)
    next_word = following.text.split()[0]
    if following.text[0].islower() and next_word.isalpha() and width >= _NARROWEST_WRAP // 2:
        return True
    return width <= _WIDEST_WRAP and width + min(len(next_word), 15) >= _NARROWEST_WRAP


def tidied(text: str) -> str:
    """Empty if there is nothing to say."""
    text = LINK.sub(lambda found: site(found[0]), _LAYOUT.sub(" ", text))
    text = " ".join(text.split())
    return (
        text if re.search(r"[\w\u2600-\u27bf\U0001f000-\U0001faff]|[?!]|[:;]-?[()]", text) else ""
    )
