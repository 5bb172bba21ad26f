"""Which acts to try in training. It knows only what the remembered dialogues have shown."""

from typing import NamedTuple

import numpy as np

from elvis.learning.evolution.dialogues import Floats, Ints, Strategy
from elvis.learning.evolution.memory import Memory, rows_in

_STANDARD_ERRORS = 3
_LEAST_MARGIN = 0.25
"""An act within this many turns of the best, plus the standard errors, may be the best."""


class Mood(NamedTuple):
    curiosity: float
    """The share of turns that seek progress. The others take any act that may be the best."""
    boldness: int
    """An act's weight is the number of facts that it changes, to this power."""
    long_shot: float
    """The weight of an act in a state unlike all those in which it has led on."""


MOODS = (Mood(1, 0, 1), Mood(1, 8, 0.2), Mood(0.25, 0, 1), Mood(0.25, 8, 0.2))
"""Each has an equal share of a round."""


def exploring(memory: Memory, payoffs: Floats, mood: Mood, rng: np.random.Generator) -> Strategy:
    """What an act did in some states is expected in all that are like them.

    So a large task is crossed without trying every act in every state on the way.
    """
    known, (mask, bits, changed) = memory.states, memory.openings()
    margin = _STANDARD_ERRORS * memory.doubts() + _LEAST_MARGIN
    may_be_best = (memory.regrets(payoffs) <= margin) & (memory.tries > 0)
    extra = (0, 1), (0, 0)  # One more row, for the states that are not known.
    tries, moves = np.pad(memory.tries, extra), np.pad(memory.moves, extra)
    plausible = np.pad(may_be_best, extra)

    def strategy(states: Ints) -> Ints:
        distinct, places = np.unique(states, return_inverse=True)
        rows = rows_in(known, distinct)
        alike = distinct[:, None] & mask == bits
        hope = np.where(alike, changed**mood.boldness, mood.long_shot)
        promising = _shares(hope / np.where(moves[rows] > 0, 1, 1 + tries[rows]))
        best = _shares(plausible[rows] + 1e-9 * promising)
        thresholds = (best + mood.curiosity * (promising - best)).cumsum(axis=1)[:, :-1]
        return np.asarray((rng.random((len(states), 1)) > thresholds[places]).sum(axis=1))

    return strategy


def _shares(weights: Floats) -> Floats:
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))
