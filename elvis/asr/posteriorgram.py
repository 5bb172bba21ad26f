"""Scores texts by how well their phonemes fit the sound, whatever their spelling.

A posteriorgram gives the chance of each phoneme, and of a pause, in each frame. It knows no
English, so a rare name is as likely to it as a common word.
"""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from elvis.asr.g2p import PHONEMES, Sounds, distance, phonemes_of
from elvis.asr.homophones import MAX_NAME_WORDS, pronounced
from elvis.asr.lexicon import lists_of, walk
from elvis.nlu import Grammar
from elvis.nlu.words import join_words, written_words

Scores = NDArray[np.float32]

PAUSE = len(PHONEMES)
"""The column after those of the phonemes."""
_NEVER = np.float32(-1e6)
_MISHEARD, _LEAST_CHANCE = 6.0, 3e-3
"""A phoneme may stand in for another, at this cost for each unit of their distance."""
_STRAY_SOUND = 5.0
"""The most that a frame before or after the words can cost."""
_SURE_PAUSE = 0.98
_BEAM = 40.0
_PROPOSALS = 3


class Posteriorgram:
    """A fit is a sum over frames of log-odds against the frame's best symbol: 0 is perfect."""

    def __init__(self, chances: Scores) -> None:
        pause = chances[:, PAUSE] > _SURE_PAUSE
        chances = chances[~(pause & np.append(False, pause[:-1]))]  # one frame for each pause
        odds = np.log(np.einsum("tp,pq->tq", chances, _confusions()) + np.float32(_LEAST_CHANCE))
        self._odds = odds - odds.max(axis=1, keepdims=True)

    def fits(self, texts: Sequence[str]) -> list[float]:
        """For each text, as all that was said."""
        ends = _reached(self._odds, [phonemes_of(text) for text in texts])
        return list(map(float, (ends + _silence(self._odds[::-1])[::-1, None]).max(axis=0)))

    def substitutions(self, text: str, grammar: Grammar) -> list[str]:
        """The sentences that fit best, with a phrase of a long list in place of some words."""
        found = dict.fromkeys(s for _, s in sorted(self._substituted(text, grammar), reverse=True))
        whole = (each for each in found if (end := grammar.position(each)) and end.complete)
        return [each for _, each in zip(range(_PROPOSALS), whole, strict=False)]

    def _substituted(self, text: str, grammar: Grammar) -> Iterator[tuple[float, str]]:
        words = [written for _, written in written_words(text)]
        lists = lists_of(grammar)
        for start, (position, word) in enumerate(walk(grammar, text)):
            for vocabulary in position.vocabularies:
                if vocabulary in lists and (word in vocabulary or not position.lists(word)):
                    texts, sounds = pronounced(lists[vocabulary])
                    for fit, n, rest in self._between(words[:start], sounds, words[start + 1 :]):
                        yield fit, join_words([*words[:start], texts[n], *rest])

    def _between(
        self, before: list[str], sounds: Sounds, after: list[str]
    ) -> Iterator[tuple[float, int, list[str]]]:
        """The best runs to follow `before`. They may also take the first few words of `after`."""
        rests = [after[taken:] for taken in range(min(len(after) + 1, MAX_NAME_WORDS))]
        start = phonemes_of(" ".join(before))
        entry = _reached(self._odds, [start])[:, 0]
        backwards = [phonemes_of(" ".join(rest))[::-1] for rest in rests]
        exits = _reached(self._odds[::-1], backwards)[::-1]
        due = entry[min(len(start), len(entry) - 1) :].max()
        first = int(np.argmax(entry > due - _BEAM))
        ends = _viterbi(self._odds[first:], entry[first:], sounds)
        for rest, way_out in zip(rests, exits[first:].T, strict=True):
            fits = (ends + way_out[:, None]).max(axis=0)
            yield from ((float(fits[n]), n, rest) for n in np.argsort(-fits)[:_PROPOSALS].tolist())


def _silence(odds: Scores) -> Scores:
    """Row t is the fit of no words to the first t frames."""
    return np.append(np.float32(0), np.maximum(odds[:, PAUSE], -_STRAY_SOUND).cumsum())


def _reached(odds: Scores, runs: Sequence[str]) -> Scores:
    """Row t is the fit of each run of phonemes to the first t frames."""
    silence, said = _silence(odds), [n for n, run in enumerate(runs) if run]
    ends = np.repeat(silence[:, None], len(runs), axis=1)
    if said:
        ends[:, said] = _viterbi(odds, silence, Sounds([runs[n] for n in said]))
    return ends


def _viterbi(odds: Scores, entry: Scores, sounds: Sounds) -> Scores:
    """Row t is the best fit of each run that ends after t frames, given the fits at its start.

    The runs lie end to end in one row of states. A pause may follow any phoneme.
    """
    last = sounds.lengths.cumsum() - 1
    first, codes = last - sounds.lengths + 1, sounds.end_to_end
    states = np.full(len(codes) + 1, _NEVER)
    ends = np.full((len(odds) + 1, len(last)), _NEVER)
    for time, row in enumerate(odds):
        emitted, before = row[codes], states[:-1].copy()
        before[first] = entry[time]
        stayed = states[1:] + np.maximum(emitted, row[PAUSE])
        ends[time + 1] = np.maximum(before + emitted, stayed, out=states[1:])[last]
    return ends


@cache
def _confusions() -> Scores:
    table = np.eye(PAUSE + 1, dtype=np.float32)
    apart = np.array([[distance(one, other) for one in PHONEMES] for other in PHONEMES])
    table[:PAUSE, :PAUSE] = np.exp(-_MISHEARD * apart)
    return table
