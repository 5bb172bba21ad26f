"""Finds sentences of a grammar that sound like a transcript, however it is spelt.

`sound_alikes` walks the grammar by phonemes: Whisper's "Shivon" is a listed Siobhan. That gives up
on long names, so `namesakes` compares a wildcard's words with every phrase of the lists beside it.
`respellings` does the same for any words of a dictated text, with a vocabulary.
"""

import heapq
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, count, takewhile
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from elvis.asr.g2p import Sounds, distance, phonemes
from elvis.asr.lexicon import Lexicon, Tree, walk
from elvis.nlu import DfaState, Grammar, Phrases
from elvis.nlu.words import join_words, written_words

_MAX_DISTANCE, _DISTANCE_PER_PHONEME = 2.0, 0.2
_SAME_SOUND = 0.3
_MAX_STEPS = 1500
_PROGRESS = 0.15
"""The walk prefers places that are further on, by this much for each phoneme."""
_MAX_FOUND = 4

_MAX_SHARE = 0.3
"""The distance for each phoneme."""
MAX_NAME_WORDS, _MAX_PHONEMES = 4, 24
_MAX_NAMESAKES = 3
_LISTS_KEPT = 128

_WORD = re.compile(r"[^\W\d_]+(?:['’](?!s\b)[^\W\d_]+)*")
_MAX_RESPELT_SHARE, _MAX_RESPELT_WORDS = 0.4, 3


class _Place(NamedTuple):
    heard: int
    """How many phonemes are accounted for."""
    words: tuple[str, ...]
    position: DfaState
    within: Tree[str] | None = None


def sound_alikes(text: str, grammar: Grammar, lexicon: Lexicon[str]) -> dict[str, float]:
    """Whole sentences of listed words, each with its distance from the text."""
    words = written_words(text)
    sounds = "".join(phonemes(written) for _, written in words)
    meaning = grammar.match(text)
    limit = min(_MAX_DISTANCE, _DISTANCE_PER_PHONEME * len(sounds))
    if meaning and not meaning.free_slots:
        limit = _SAME_SOUND
    found: dict[str, float] = {}
    order, seen = count(), set[_Place]()
    queue = [(0.0, next(order), 0.0, _Place(0, (), grammar.start))]
    while queue and len(seen) < _MAX_STEPS and len(found) < _MAX_FOUND:
        *_, paid, place = heapq.heappop(queue)
        if place in seen:
            continue
        seen.add(place)
        heard, said, position, within = place
        if heard == len(sounds) and not within and position.complete:
            found.setdefault(join_words(grammar.written(word)[0] for word in said), paid)
        trees = [within] if within else lexicon.at(grammar, position)
        for cost, then in _steps(place, trees, sounds[heard : heard + 1], limit - paid):
            priority = paid + cost - _PROGRESS * then.heard
            heapq.heappush(queue, (priority, -next(order), paid + cost, then))
    return found


def _steps(
    place: _Place, trees: list[Tree[str]], sound: str, budget: float
) -> Iterator[tuple[float, _Place]]:
    """The sound is dropped, a listed phoneme takes it or goes unheard, or a word ends."""
    heard, words, position, within = place
    if sound and (cost := distance(sound, "")) <= budget:
        yield cost, _Place(heard + 1, words, position, within)
    for tree in trees:
        for phoneme, branch in tree.following.items():
            for taken in ("", sound) if sound else ("",):
                if (cost := distance(taken, phoneme)) <= budget:
                    yield cost, _Place(heard + len(taken), words, position, branch)
    for word in within.words if within else ():
        if then := position.after(word):
            yield 0.0, _Place(heard, (*words, word), then)


def namesakes(text: str, grammar: Grammar) -> list[str]:
    """Sentences with a listed phrase in place of the text's unlisted words, nearest first."""
    found = dict.fromkeys(sentence for _, sentence in sorted(_replacements(text, grammar)))
    whole = [each for each in found if (end := grammar.position(each)) and end.complete]
    return whole[:_MAX_NAMESAKES]


_pronounced = WeakKeyDictionary[Phrases, tuple[list[str], Sounds]]()


def pronounced(phrases: Phrases) -> tuple[list[str], Sounds]:
    """The phrases that are short enough to be a name, and how they sound."""
    if known := _pronounced.get(phrases):
        return known
    short = (words for words in phrases if len(words) <= MAX_NAME_WORDS)
    runs = {join_words(words): "".join(map(phonemes, words)) for words in short}
    runs = {text: run for text, run in runs.items() if 0 < len(run) <= _MAX_PHONEMES}
    return _pronounced.setdefault(phrases, (list(runs), Sounds(list(runs.values()))))


class SoundAlike(NamedTuple):
    """A listed phrase that sounds like some words: the same, or only near them."""

    phrase: str
    is_homophone: bool


def nearest_listed(text: str, grammar: Grammar) -> SoundAlike | None:
    """Of the lists that the application supplies, the phrase that sounds most like the text."""
    words = [written for _, written in written_words(text)]
    if not 0 < len(words) <= MAX_NAME_WORDS:
        return None
    near = (each for phrases in grammar.supplied.values() for each in _nearest(words, phrases))
    if not (best := min((each for each in near if each[2] == len(words)), default=None)):
        return None
    return SoundAlike(best[1], best[0] == 0)


def _replacements(text: str, grammar: Grammar) -> Iterator[tuple[float, str]]:
    words = [written for _, written in written_words(text)]
    way = list(walk(grammar, text))
    stray = next((n for n, (position, word) in enumerate(way) if not position.lists(word)), -1)
    # The phrase may start before the first unlisted word, as in "Zuri Essaboda".
    for start in range(max(stray - MAX_NAME_WORDS + 1, 0), stray + 1):
        for phrases in way[start][0].beside_wildcard:
            for share, phrase, taken in _nearest(words[start : start + MAX_NAME_WORDS], phrases):
                if start + taken > stray:
                    yield share, join_words([*words[:start], phrase, *words[start + taken :]])


def _nearest(words: Sequence[str], phrases: Phrases) -> Iterator[tuple[float, str, int]]:
    """Phrases that sound like the first few words: how nearly, and like how many of them."""
    texts, sounds = pronounced(phrases)
    heard = list(map(phonemes, words))
    distances = sounds.distances("".join(heard))
    for taken, size in enumerate(accumulate(map(len, heard)), 1):
        shares = distances[size] / np.maximum(sounds.lengths, size)
        for n in np.argsort(shares)[:_MAX_NAMESAKES]:
            if shares[n] <= _MAX_SHARE:
                yield shares[n], texts[n], taken


class Respelling(NamedTuple):
    """A word of a vocabulary that sounds like a stretch of a text."""

    start: int
    end: int
    word: str
    nearness: float
    """From 1 for the same sound, down to 0."""

    def applied(self, text: str) -> str:
        starts_sentence = text[: self.start].rstrip()[-1:] in ".?!" and self.word.islower()
        word = self.word.capitalize() if starts_sentence else self.word
        return text[: self.start] + word + text[self.end :]

    def overlaps(self, other: "Respelling") -> bool:
        return self.start < other.end and other.start < self.end


def respellings(text: str, vocabulary: tuple[str, ...]) -> list[Respelling]:
    """Nearest first. Words that are already spelt as in the vocabulary stay."""
    listed, sounds = _pronounced_words(vocabulary)
    words, found = list(_WORD.finditer(text)), list[Respelling]()
    for n, first in enumerate(words if listed else ()):
        run = list(takewhile(lambda w: w[0] not in listed, words[n : n + _MAX_RESPELT_WORDS]))
        heard = [phonemes(word[0]) for word in run]
        distances = sounds.distances("".join(heard))
        for last, size in zip(run, accumulate(map(len, heard)), strict=True):
            if re.search(r"[.?!\d]", text[first.start() : last.end()]):
                break
            shares = distances[size] / np.maximum(sounds.lengths, max(size, 1))
            if (nearness := 1 - float(shares.min()) / _MAX_RESPELT_SHARE) > 0:
                word = listed[shares.argmin()]
                found.append(Respelling(first.start(), last.end(), word, nearness))
    return sorted(found, key=lambda each: -each.nearness)


@lru_cache(_LISTS_KEPT)
def _pronounced_words(vocabulary: tuple[str, ...]) -> tuple[list[str], Sounds]:
    words = list(dict.fromkeys(word for entry in vocabulary for word in _WORD.findall(entry)))
    return words, Sounds([phonemes(word) for word in words])
