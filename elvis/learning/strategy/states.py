"""The learning state: a choice, and the values of the features that were named."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from elvis.dialogue.design import Choice
from elvis.dialogue.policies import Situation
from elvis.dialogue.rule_policy import word_for
from elvis.errors import ElvisError
from elvis.learning.statistics import Integers
from elvis.learning.strategy.episodes import Episodes

MAX_STATES = 500
_BANDS = {0: "0", 1: "1", 2: "2", 3: "3-5", 6: "6-10", 11: "11+"}
"""Counts are learned in bands, written as a policy file writes them."""


@dataclass(frozen=True)
class LearningState:
    choice: Choice
    features: tuple[tuple[str, str], ...]
    """Without those that have no value yet, such as a strategy still to be chosen."""

    def __str__(self) -> str:
        return ", ".join(f"{name} {value}" for name, value in self.features) or "any state"


def learning_states(
    episodes: Episodes, features: Sequence[str]
) -> tuple[list[LearningState], Integers]:
    """The states that occur, and which of them each step was in."""
    known = episodes.features
    for name in features:
        if name not in known:
            raise ElvisError(f"The log has no feature '{name}'. Use any of: {', '.join(known)}.")
    each = [_state(situation, features) for situation in episodes.situations]
    order = list(episodes.choices)
    states = sorted(set(each), key=lambda state: (order.index(state.choice.name), _key(state)))
    if len(states) > MAX_STATES:
        raise ElvisError(
            f"The features {', '.join(features)} make {len(states):,} states, and the limit is "
            f"{MAX_STATES}. Name fewer."
        )
    numbers = {state: number for number, state in enumerate(states)}
    return states, np.array([numbers[state] for state in each])[episodes.steps.situation]


def _state(situation: Situation, features: Sequence[str]) -> LearningState:
    values = situation.features
    pairs = ((name, _band(values[name])) for name in features if name in values)
    return LearningState(situation.choice, tuple(pairs))


def _band(value: object) -> str:
    if type(value) is not int:
        return word_for(value)
    starts = list(_BANDS)
    return _BANDS[starts[bisect_right(starts, value) - 1]]


def _key(state: LearningState) -> list[tuple[str, int, str]]:
    ranks = {band: start for start, band in _BANDS.items()}
    return [(name, ranks.get(value, 0), value) for name, value in state.features]
