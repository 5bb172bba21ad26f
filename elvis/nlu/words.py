"""Text is split into words without case, accents or punctuation, and lists are tries of them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple, Self

from hassil.numbers import get_rbnf_engine
from unicode_rbnf import FormatPurpose

POSSESSIVE = "'s"
"""A word of its own, so that "{sender}'s" needs no second list."""

DANGLING = frozenset(
    {"a", "an", "the", "my", "our", "and", "or", "to", "from", "about", "for", "with", "since"}
    | {"that", "saying"}
)
"""A sentence seldom ends on one of these."""

_TOKEN = re.compile(r"'s\b|[^ ']+(?:'(?!s\b)[^ ']+)*", re.IGNORECASE)
_SPAN = re.compile(r"['’]s\b|\w+(?:(?:[-.@:/+]|['’](?!s\b))\w+)*", re.I)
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


class Token(NamedTuple):
    """A token is a word as a model reads it, with its place in the text. An address is one."""

    word: str
    start: int
    end: int


def tokens_of(text: str) -> list[Token]:
    return [Token(_token_word(found[0]), *found.span()) for found in _SPAN.finditer(text)]


@lru_cache(maxsize=20_000)
def _token_word(written: str) -> str:
    if "@" in written:
        return written.lower()
    return " ".join(words_of(re.sub(r"^(\w)[-.]", r"\1", written)))  # As in "e-mail" and "p.m."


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


@dataclass(frozen=True)
class Value:
    """A value is what one phrase of a list stands for."""

    out: Any
    """What goes into the slot. None stands for the words themselves."""
    context: Mapping[str, Any] = field(default_factory=dict)


class Branch:
    """A branch is a node of a list's trie, reached by some words of a phrase."""

    __slots__ = ("_vocabulary", "anything", "following", "values")

    def __init__(self) -> None:
        self.following: dict[str, Branch] = {}
        self.anything: Branch | None = None
        """Where any word at all leads, in a wildcard."""
        self.values: tuple[Value, ...] = ()
        """Those of the phrases that end here."""
        self._vocabulary: frozenset[str] | None = None

    @property
    def vocabulary(self) -> frozenset[str]:
        if self._vocabulary is None:
            self._vocabulary = frozenset(self.following)
        return self._vocabulary


class Phrases:
    """This trie holds a list's phrases. They are text, never templates, so any name fits."""

    def __init__(self, phrases: Iterable[tuple[str, Any]] = ()) -> None:
        self.root = Branch()
        self.written: dict[str, str] = {}
        """How each word was first spelt."""
        for text, out in phrases:
            self.add(text, Value(out))

    @classmethod
    def wildcard(cls, max_words: int | None = None) -> Self:
        phrases = cls()
        branch = phrases.root
        for _ in range(max_words or 1):
            branch.anything = Branch()
            branch = branch.anything
            branch.values = (Value(None),)
        if max_words is None:
            branch.anything = branch
        return phrases

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        """Each phrase, as its written words."""
        pending: list[tuple[tuple[str, ...], Branch]] = [((), self.root)]
        while pending:
            words, branch = pending.pop()
            if branch.values:
                yield words
            pending += [((*words, self.written[w]), then) for w, then in branch.following.items()]

    def value(self, text: str) -> Value | None:
        """What these words stand for, if they are a listed phrase."""
        branch: Branch | None = self.root
        for word in words_of(text):
            branch = branch and branch.following.get(word)
        return branch.values[0] if branch and branch.values else None

    def add(self, text: str, value: Value) -> None:
        branch = self.root
        for word, written in written_words(text):
            self.written.setdefault(word, written)
            if word not in branch.following:
                branch.following[word] = Branch()
            branch = branch.following[word]
        # Of equal phrases the first wins, unless their contexts can tell them apart.
        if branch is not self.root and all(value.context != old.context for old in branch.values):
            branch.values += (value,)
