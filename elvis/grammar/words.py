"""Text as a grammar's words: without case, accents or punctuation, and small numbers spelt out."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from hassil.numbers import get_rbnf_engine
from unicode_rbnf import FormatPurpose

POSSESSIVE = "'s"
"""A word of its own, so that "{sender}'s" needs no second list."""

_TOKEN = re.compile(r"'s\b|[^ ']+(?:'(?!s\b)[^ ']+)*", re.IGNORECASE)
_SMALL_NUMBER = re.compile(r"(0|[1-9][0-9]?)(st|nd|rd|th)?", re.IGNORECASE)
_ACCENT_OR_APOSTROPHE = re.compile("[\u0300-\u036f']")


class _WordCharacters(dict[int, str]):
    """A table for `str.translate` that blanks whatever cannot be in a word."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        is_emoji_selector = 0xFE00 <= code <= 0xFE0F
        keep = unicodedata.category(character)[0] in "LMN" and not is_emoji_selector
        self[code] = character if keep else " "
        return self[code]


_WORD_CHARACTERS = _WordCharacters({ord("'"): "'", ord("’"): "'", ord("&"): " and "})


def words_of(text: str) -> list[str]:
    return [word for word, _ in written_words(text)]


def written_words(text: str) -> list[tuple[str, str]]:
    """Each word beside the way in which the text spells it."""
    tokens = _TOKEN.findall(text.translate(_WORD_CHARACTERS))
    return [pair for token in tokens for pair in _token_words(token)]


def join_words(words: Iterable[str]) -> str:
    return " ".join(words).replace(" " + POSSESSIVE, POSSESSIVE)


def number_words(number: float, *, ordinal: bool = False) -> str:
    purpose = FormatPurpose.ORDINAL if ordinal else FormatPurpose.CARDINAL
    return get_rbnf_engine("en").format_number(number, purpose).text


@lru_cache(maxsize=65_536)
def _token_words(token: str) -> tuple[tuple[str, str], ...]:
    if token.lower() == POSSESSIVE:
        return ((POSSESSIVE, POSSESSIVE),)
    if number := _SMALL_NUMBER.fullmatch(token):
        spelt = number_words(int(number[1]), ordinal=bool(number[2]))
        return tuple((word, word) for word in spelt.split("-"))
    bare = _ACCENT_OR_APOSTROPHE.sub("", unicodedata.normalize("NFD", token.casefold()))
    word = unicodedata.normalize("NFKC", bare).casefold()
    return ((word, token),) if word else ()
