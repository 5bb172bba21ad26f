"""Parses HTML within limits, and reads its style sheets."""

import re
from collections import Counter

from selectolax.lexbor import LexborHTMLParser

from elvis.mailbox.text import limits

_VALUE = r"""=\s*+(?:"[^"]*+"|'[^']*+'|[^\s>]*+)"""
_TAG = re.compile(rf"<[a-zA-Z](?:[^>=]++|{_VALUE})*+")
_FORMATTING = re.compile(
    r"(?i)</?(?=(?:[abisu]|big|code|em|font|nobr|small|strike|strong|tt)[\s/>])"
)
_NESTING = re.compile(r"<(/?)(div|blockquote|[oud]l|section|article|center|span)\b")


def parse(markup: str) -> LexborHTMLParser:
    """The parser's work grows with the square of a tag's attributes, and of unclosed tags."""
    for tag in _TAG.findall(markup):
        if len(tag) > limits.MAX_ATTRIBUTES:
            attributes = re.split(r"[\s/]+", re.sub(_VALUE, " ", tag))
            limits.check_size(len(attributes), limits.MAX_ATTRIBUTES)
    opened: Counter[str] = Counter()
    for closes, name in _NESTING.findall(markup.lower()):
        opened[name] = max(opened[name] + (-1 if closes else 1), 0)
        limits.check_size(opened.total(), limits.MAX_OPEN_BLOCKS)
    # Under other names these are not copied into every later paragraph.
    return LexborHTMLParser(_FORMATTING.sub(r"\g<0>x-", markup))


def hidden_classes(tree: LexborHTMLParser) -> set[str]:
    """Classes that a style sheet hides on every screen: rules under @media do not count."""
    css = " ".join(sheet.text() for sheet in tree.css("style"))
    hidden: set[str] = set()
    selectors: list[str] = []
    for text, brace in re.findall(r"([^{}]*)([{}]|$)", css):
        if brace == "{":
            selectors.append(text)
        elif selectors:
            selector = selectors.pop()
            if not selectors and re.search(r"display: ?none", text):
                names = (re.fullmatch(r"\w*\.([\w-]+)", one.strip()) for one in selector.split(","))
                hidden.update(name[1] for name in names if name)
    return hidden
