"""HTML as plain text, to be quoted or forwarded.

Unlike the text for the ear, this keeps every word and the target of every link.
"""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from elvis.mail.text import markup, mime

_NO_TEXT = {"head", "style", "script", "title"}
_AROUND = {
    **dict.fromkeys(("p", "div", "li", "tr", "pre", "h1", "h2", "h3", "h4"), ("\n", "\n")),
    **dict.fromkeys(("td", "th"), ("", " ")),
    **dict.fromkeys(("del", "x-s", "x-strike"), ("[crossed out: ", "] ")),
    "blockquote": ("\n> ", "\n"),
    "br": ("\n", ""),
    "sup": ("^", ""),
}


def as_written(html: str) -> str:
    """Raises OverLimitError for a page that is past the limits."""
    mime.check_size(len(html), mime.MAX_TEXT_BYTES)
    mime.check_size(html.count("<"), mime.MAX_TAGS)
    body = markup.parse(html).body
    lines = "".join(_pieces(body) if body else ()).split("\n")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.strip(" ") for line in lines))


def _pieces(body: LexborNode) -> Iterator[str]:
    """With a stack, since pages nest deeper than Python may recurse."""
    stack: list[tuple[LexborNode | str, bool]] = [(body, False)]
    while stack:
        node, keeps_spaces = stack.pop()
        if isinstance(node, str):
            yield node
        elif node.is_text_node:
            text = node.text_content or ""
            yield text if keeps_spaces else re.sub(r"\s+", " ", text)
        elif node.is_element_node and node.tag not in _NO_TEXT:
            before, after = _AROUND.get(node.tag or "", ("", ""))
            target = node.attributes.get("href")
            if target and node.text(deep=False).strip() != target.removeprefix("mailto:"):
                after = f" <{target}>"
            inner: list[LexborNode | str] = [before, *node.iter(include_text=True), after]
            stack += [(each, keeps_spaces or node.tag == "pre") for each in reversed(inner)]
