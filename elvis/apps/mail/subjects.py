"""How callers name subjects: whole, or by their telling words."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from elvis.grammar import words_of
from elvis.grammar.words import join_words, written_words
from elvis.mailbox.store import Envelope
from elvis.speech.spoken import romanized

MAX_SUBJECT_WORDS = 12
_MAX_RUN_WORDS = 4

_PREFIXES = re.compile(r"(?:\s*(?:re|fwd?|aw|wg|sv|tr)\s*(?:\[\d+\])?\s*:)+\s*", re.IGNORECASE)
_COMMON = frozenset(
    words_of(
        "a about an and are as at be by can do for from has have how I in is it its me my no not "
        "of on or our please so that the this to us was we what will with you your 's "
        "all mail email message messages new one"
    )
)


def topic_of(subject: str) -> str:
    """The subject that a thread shares, without "Re:" and "Fwd:"."""
    prefixes = _PREFIXES.match(subject)
    return subject[prefixes.end() :] if prefixes else subject


def ways_to_say(topic: str) -> Iterator[str]:
    """The whole, then each short run that starts and ends on a telling word, shortest first."""
    for form in dict.fromkeys([topic, romanized(topic)]):
        words = written_words(form)[:MAX_SUBJECT_WORDS]
        yield join_words(text for _, text in words)
        telling = [place for place, (word, _) in enumerate(words) if _is_telling(word)]
        runs = [(first, last) for first in telling for last in telling]
        for first, last in sorted(runs, key=lambda run: run[1] - run[0]):
            if 0 <= last - first < _MAX_RUN_WORDS:
                yield join_words(text for _, text in words[first : last + 1])


def about(said: str, messages: Sequence[Envelope]) -> list[Envelope]:
    """The messages whose subjects hold every telling word said."""
    words = words_of(said)
    wanted = {_stem(word) for word in [word for word in words if _is_telling(word)] or words}
    # Splitting 50,000 subjects into words takes half a second, and this spares most of them.
    for probe in sorted(wanted - _number_stems(), key=len, reverse=True):
        messages = [
            message
            for message in messages
            if probe in (subject := message.subject).lower().replace("'", "")
            or not subject.isascii()
        ]
    return [message for message in messages if wanted <= _stems(message.subject)]


def _is_telling(word: str) -> bool:
    return word not in _COMMON and not (word.isascii() and len(word) < 2)


def _stem(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 else word


@lru_cache(maxsize=10_000)
def _stems(subject: str) -> frozenset[str]:
    return frozenset(map(_stem, words_of(f"{subject} {romanized(subject)}")))


@cache
def _number_stems() -> frozenset[str]:
    """The words that a subject may hold in other letters than their own."""
    return _stems(" ".join(f"{number} {number}th" for number in range(100)) + " & x's")
