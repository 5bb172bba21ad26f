"""Grapheme-to-phoneme conversion (G2P): how words sound, and how far apart two texts sound."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from piper import PhonemeType, PiperConfig, PiperVoice

from elvis.asr.lexicon import Form
from elvis.nlu.words import written_words
from elvis.tts.text_normalization import romanized

_LONGEST_WORD = 40

_VOWELS = "aeiouæɐɑɒɔəɚɛɜɪʊʌ"
_CONSONANTS = "bdfhjklmnprstvwxzðŋɡʃʒθ"
PHONEMES = _VOWELS + _CONSONANTS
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
    return "".join(symbol for symbol in symbols if symbol in PHONEMES)


def phonemes_of(text: str) -> str:
    return "".join(phonemes(written) for _, written in written_words(text))


def phoneme_count(text: str) -> int:
    return len(phonemes_of(text))


def pronunciations(word: str, written: Iterable[str]) -> list[Form[str]]:
    careful = set(filter(None, map(phonemes, written)))
    casual = {_SWALLOWED.sub("", sounds) for sounds in careful}
    return [(sounds, word) for sounds in sorted(careful | casual)]


@cache
def distance(one: str, other: str) -> float:
    """What it costs to hear one phoneme for another, or for none. Another consonant costs 1."""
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


class Sounds:
    """Runs of phonemes, laid out so that a sound can be compared with all of them at once."""

    def __init__(self, runs: Sequence[str]) -> None:
        self.lengths = np.array([len(run) for run in runs], int)
        self.end_to_end = np.fromiter(map(PHONEMES.index, "".join(runs)), np.intp)
        """Each phoneme's place in PHONEMES."""
        places = np.arange(self.lengths.max(initial=0))
        self._codes = np.zeros((len(places), len(runs)), np.uint8)
        self._codes.T[places < self.lengths[:, None]] = self.end_to_end
        self._unheard = np.pad(_costs("")[self._codes].cumsum(axis=0), [(1, 0), (0, 0)])

    def distances(self, heard: str) -> NDArray[np.float32]:
        """The edit distance to each run. Row n is for the first n phonemes of what was heard."""
        table, ends = self._unheard, (self.lengths, np.arange(len(self.lengths)))
        rows = [table[ends]]
        for phoneme in heard:
            taken = table[:-1] + _costs(phoneme)[self._codes]
            table = table + distance(phoneme, "")
            table[1:] = np.minimum(table[1:], taken)
            table = np.minimum.accumulate(table - self._unheard) + self._unheard
            rows.append(table[ends])
        return np.array(rows)


@cache
def _costs(heard: str) -> NDArray[np.float32]:
    return np.array([distance(heard, phoneme) for phoneme in PHONEMES], np.float32)


class Contrast(NamedTuple):
    """The phonetic edit distance between two texts."""

    distance: float
    share: float
    """The distance for each phoneme of the words that differ."""


@lru_cache(maxsize=256)
def contrast(one: str, other: str) -> Contrast:
    first, second = ([phonemes(w) for _, w in written_words(text)] for text in (one, other))
    total, size = 0.0, 0
    for change, a, b, c, d in SequenceMatcher(None, first, second, autojunk=False).get_opcodes():
        if change != "equal":
            said, heard = "".join(first[a:b]), "".join(second[c:d])
            total += Sounds([said]).distances(heard).item(-1)
            size += max(len(said), len(heard))
    return Contrast(total, total / max(size, 1))
