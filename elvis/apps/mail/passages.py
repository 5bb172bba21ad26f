"""A message's text as sentences, and the word in them that a caller would want spelt."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from elvis.dialogue.prompt import Passage, Sentence
from elvis.plaintext import one_line

MAX_SPELT_CHARACTERS = 80

_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[^a-z])|(?<=[。？！])")
_ABBREVIATION = re.compile(
    r"\b(?:[A-Z]|Mrs?|Ms|Dr|Prof|St|Mt|No|Nr|vs|e\.g|i\.e|approx|ext|Apt|Co"
    r"|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)\.$"
)
_EDGE_PUNCTUATION = "\"'“”‘’()[]<>.,;:!?"


def passage_of(text: str, cue: str | None = None) -> Passage:
    """The cue goes on the last sentence, so that it fires only when the end has been heard."""
    sentences = [
        Sentence(sentence, private=True)
        for paragraph in text.splitlines()
        for sentence in _sentences(one_line(paragraph))
    ]
    return Passage([*sentences[:-1], replace(sentences[-1], cue=cue)] if sentences else [])


def hardest_word(sentences: Sequence[Sentence]) -> str:
    """A code or an address if there is one, else a number, a name, or the longest word."""
    words = [
        (_difficulty(word, place), word)
        for sentence in reversed(sentences)
        for place, token in enumerate(sentence.text.split())
        if (word := token.strip(_EDGE_PUNCTUATION))
    ]
    return max(words, key=lambda pair: pair[0], default=(0, ""))[1][:MAX_SPELT_CHARACTERS]


def _sentences(paragraph: str) -> Iterator[str]:
    parts: list[str] = []
    for piece in filter(None, _SENTENCE_END.split(paragraph)):
        parts.append(piece)
        if not _ABBREVIATION.search(piece[-10:]):
            yield " ".join(parts) + ("." if piece[-1].isalnum() else "")
            parts = []
    if parts:
        yield " ".join(parts)


def _difficulty(word: str, place: int) -> tuple[bool, bool, bool, int]:
    has_digit = any(map(str.isdigit, word))
    is_code = "@" in word or (has_digit and any(map(str.isalpha, word)))
    is_name = place > 0 and len(word) > 1 and word[0].isupper()
    return is_code, has_digit, is_name, len(word)
