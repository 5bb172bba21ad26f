"""Sentences of a grammar that sound like a transcript: Whisper's "Shivon" for a listed Siobhan."""

import heapq
import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import count
from typing import NamedTuple

from piper import PhonemeType, PiperConfig, PiperVoice

from elvis.grammar import Grammar, Position
from elvis.grammar.words import join_words, written_words
from elvis.speech.lexicon import Form, Lexicon, Tree
from elvis.speech.spoken import romanized

_MAX_DISTANCE, _DISTANCE_PER_PHONEME = 2.0, 0.2
"""One is a different consonant."""
_SAME_SOUND = 0.3
_MAX_STEPS = 1500
_PROGRESS = 0.15
"""The walk prefers places that are further on, by this much for each phoneme."""
_MAX_FOUND = 4
_LONGEST_WORD = 40

_VOWELS = "aeiouæɐɑɒɔəɚɛɜɪʊʌ"
_CONSONANTS = "bdfhjklmnprstvwxzðŋɡʃʒθ"
_SAME = str.maketrans("ɹɾʔᵻɐɬɕʑ", "rttɪəlʃʒ")
_NEAR_VOWELS = ("əʌɪɛʊ", "iɪj", "uʊw", "ɑɔoʌ", "aæɑə", "eɛæ", "ɚɜər")
_NEAR_CONSONANTS = ("pb", "td", "kɡx", "fvθ", "szθ", "ʃʒs", "θðt", "mnŋ", "bv", "vw")

_UNSAYABLE = re.compile("^([cstz]h)(?=[bdfgkpv])", re.IGNORECASE)
"""espeak would spell out the first letters of "Shvon"."""
_SWALLOWED = re.compile("(?<=[fkpsvzʃʒ])[td]$")
"""As in "nex' one" and "las' message"."""

# Piper guards espeak's global state with a lock, which only a voice's own method takes.
_ESPEAK = PiperVoice(None, PiperConfig(0, 1, 0, "en-us", {}, PhonemeType.ESPEAK))


def in_latin(word: str) -> str:
    """Without the capitals and apostrophes that romanising puts inside a word."""
    latin = romanized(word)
    return word if latin == word else latin.replace("'", "").capitalize()


@lru_cache(maxsize=65_536)
def phonemes(word: str) -> str:
    if word == "'s":
        return "z"
    sentences = _ESPEAK.phonemize(_UNSAYABLE.sub(r"\1i", in_latin(word))[:_LONGEST_WORD])
    symbols = "".join(map("".join, sentences)).translate(_SAME)
    return "".join(symbol for symbol in symbols if symbol in _VOWELS + _CONSONANTS)


def pronunciations(word: str, written: Iterable[str]) -> list[Form[str]]:
    careful = set(filter(None, map(phonemes, written)))
    casual = {_SWALLOWED.sub("", sounds) for sounds in careful}
    return [(sounds, word) for sounds in sorted(careful | casual)]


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
        *_, distance, place = heapq.heappop(queue)
        if place in seen:
            continue
        seen.add(place)
        heard, said, position, within = place
        if heard == len(sounds) and not within and position.complete:
            found.setdefault(join_words(grammar.written(word)[0] for word in said), distance)
        trees = [within] if within else lexicon.at(grammar, position)
        for cost, then in _steps(place, trees, sounds[heard : heard + 1], limit - distance):
            priority = distance + cost - _PROGRESS * then.heard
            heapq.heappush(queue, (priority, -next(order), distance + cost, then))
    return found


def _steps(
    place: _Place, trees: list[Tree[str]], sound: str, budget: float
) -> Iterator[tuple[float, _Place]]:
    """The sound is dropped, a listed phoneme takes it or goes unheard, or a word ends."""
    heard, words, position, within = place
    if sound and (cost := _distance(sound, "")) <= budget:
        yield cost, _Place(heard + 1, words, position, within)
    for tree in trees:
        for phoneme, branch in tree.following.items():
            for taken in ("", sound) if sound else ("",):
                if (cost := _distance(taken, phoneme)) <= budget:
                    yield cost, _Place(heard + len(taken), words, position, branch)
    for word in within.words if within else ():
        if then := position.after(word):
            yield 0.0, _Place(heard, (*words, word), then)
