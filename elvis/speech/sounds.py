"""Sentences of a grammar that sound like a transcript: Whisper's "Shivon" for a listed Siobhan."""

import heapq
import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import accumulate, count
from typing import NamedTuple

from piper import PhonemeType, PiperConfig, PiperVoice

from elvis.grammar import Grammar, Position
from elvis.grammar.words import join_words, written_words
from elvis.speech.lexicon import Lexicon, Tree
from elvis.speech.spoken import romanized

MAX_DISTANCE = 1.3
"""One is a different consonant."""
_MAX_STEPS = 4000
_MAX_FOUND = 6
_LONGEST_WORD = 40

_VOWELS = "aeiouæɐɑɒɔəɚɛɜɪʊʌ"
_CONSONANTS = "bdfhjklmnprstvwxzðŋɡʃʒθ"
_SAME = str.maketrans("ɹɾʔᵻɐɬ", "rttɪəl")
_NEAR_VOWELS = ("əʌɪɛʊ", "iɪj", "uʊw", "ɑɔoʌ", "aæɑə", "eɛæ", "ɚɜər")
_NEAR_CONSONANTS = ("pb", "td", "kɡx", "fvθ", "szθ", "ʃʒs", "θðt", "mnŋ", "bv", "vw")

_SWALLOWED = re.compile("(?<=[fkpsvzʃʒ])[td]$")
"""As in "nex' one" and "las' message"."""

# Piper guards espeak's global state with a lock, which only a voice's own method takes.
_ESPEAK = PiperVoice(None, PiperConfig(0, 1, 0, "en-us", {}, PhonemeType.ESPEAK))


@lru_cache(maxsize=65_536)
def phonemes(word: str) -> str:
    if word == "'s":
        return "z"
    sentences = _ESPEAK.phonemize(romanized(word)[:_LONGEST_WORD])
    symbols = "".join(map("".join, sentences)).translate(_SAME)
    return "".join(symbol for symbol in symbols if symbol in _VOWELS + _CONSONANTS)


def pronunciations(_word: str, written: Iterable[str]) -> set[str]:
    careful = set(filter(None, map(phonemes, written)))
    return careful | {_SWALLOWED.sub("", sounds) for sounds in careful}


@cache
def _distance(one: str, other: str) -> float:
    """What it costs to hear one phoneme for another, or for none."""
    if one == other:
        return 0.0
    if not one or not other:
        return 0.5 if (one or other) in _VOWELS + "hjr" else 0.9
    if any(one in group and other in group for group in _NEAR_VOWELS):
        return 0.3
    if one in _VOWELS and other in _VOWELS:
        return 0.5
    if any(one in group and other in group for group in _NEAR_CONSONANTS):
        return 0.6
    return 1.0 if (one in _VOWELS) == (other in _VOWELS) else 2.0


class _Place(NamedTuple):
    heard: int
    """How many phonemes are accounted for."""
    words: tuple[str, ...]
    position: Position
    within: Tree[str] | None = None


class SoundAlikes:
    """A cheapest-first walk through the grammar, along the transcript's phonemes."""

    def __init__(self, text: str, grammar: Grammar, lexicon: Lexicon[str]) -> None:
        self._grammar, self._lexicon = grammar, lexicon
        words = [written for _, written in written_words(text)]
        self._sounds = "".join(map(phonemes, words))
        starts = accumulate((len(phonemes(word)) for word in words), initial=0)
        self._word_at = dict(zip(starts, words, strict=False))

    def find(self) -> dict[str, float]:
        """Whole sentences, each with its distance."""
        found: dict[str, float] = {}
        order, seen = count(), set()
        queue = [(0.0, next(order), _Place(0, (), self._grammar.start))]
        while queue and len(seen) < _MAX_STEPS and len(found) < _MAX_FOUND:
            distance, _, place = heapq.heappop(queue)
            if place in seen:
                continue
            seen.add(place)
            if place.heard == len(self._sounds) and not place.within and place.position.complete:
                found.setdefault(join_words(place.words), distance)
            for cost, then in self._steps(place, MAX_DISTANCE - distance):
                heapq.heappush(queue, (distance + cost, -next(order), then))
        return found

    def _steps(self, place: _Place, budget: float) -> Iterator[tuple[float, _Place]]:
        heard, words, position, within = place
        sound = self._sounds[heard : heard + 1]
        if sound and (cost := _distance(sound, "")) <= budget:
            yield cost, _Place(heard + 1, words, position, within)
        for tree in [within] if within else self._lexicon.at(self._grammar, position):
            for phoneme, branch in tree.following.items():
                for taken in ("", sound)[: len(sound) + 1]:
                    if (cost := _distance(taken, phoneme)) <= budget:
                        yield cost, _Place(heard + len(taken), words, position, branch)
        for word in within.words if within else ():
            if then := position.after(word):
                yield 0.0, _Place(heard, (*words, self._grammar.written(word)[0]), then)
        word = "" if within else self._word_at.get(heard, "")
        if word and position.open and (then := position.after_any()):
            yield 0.0, _Place(heard + len(phonemes(word)), (*words, word), then)
