"""Keeps other people's text from steering a terminal or a template."""

import re

# Control characters, the marks that reorder text, and halves of surrogate pairs.
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def one_line(text: str) -> str:
    return " ".join(_NOT_TEXT.sub(" ", text).split())
