"""Training in rounds: play some dialogues, remember them, and evolve on all so far."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from elvis.learning.evolution.dialogues import Floats, Ints, Strategy
from elvis.learning.evolution.memory import Memory, rows_in
from elvis.learning.evolution.rules import Rule, condense
from elvis.learning.evolution.task import Task
from elvis.learning.evolution.xcs import XCS, Settings

TEST_DIALOGUES = 10_000
_ROUND_ENDS = (10, 15, 25, 35, 50, 70)
"""In each power of ten, so that a long run begins exactly as a short one does."""
_LARGEST_BATCH = 20_000
_CURIOSITIES = (1.0, 0.25)
"""The share of exploring turns, in the first and the second half of a round."""
_STANDARD_ERRORS = 3
_LEAST_MARGIN = 0.25
"""An act within this many turns of the best, plus the standard errors, may be the best."""
_FLOOR = 1e-9


class Training:
    def __init__(self, task: Task, seed: int, settings: Settings | None = None) -> None:
        self._task = task
        self._rng = np.random.default_rng([seed, 0])
        self._played = 0
        self._payoffs: Floats | None = None
        self.memory = Memory(len(task.acts))
        self.xcs = XCS(len(task.features), self._rng, settings or Settings())

    def run(self, dialogues: int) -> None:
        """Goes on until this many have been played in all."""
        for end in round_ends(dialogues):
            if end > self._played:
                self._play(end - self._played)
                self._played = end
                self._payoffs = self.xcs.learn(self.memory)

    def rules(self) -> list[Rule]:
        assert self._payoffs is not None, "run() comes first"
        return condense(self.xcs.population, self.memory, self._payoffs)

    def _play(self, dialogues: int) -> None:
        strategies = [self._exploring(curiosity) for curiosity in _CURIOSITIES]
        for strategy, share in zip(
            strategies, (dialogues - dialogues // 2, dialogues // 2), strict=True
        ):
            for done in range(0, share, _LARGEST_BATCH):
                batch = min(_LARGEST_BATCH, share - done)
                self.memory.add(self._task.play(strategy, batch, self._rng))

    def _exploring(self, curiosity: float) -> Strategy:
        """Explores by acts that lead on or are little tried; else takes any that may be best."""
        memory, rng = self.memory, self._rng
        if self._payoffs is None:
            return lambda states: rng.integers(memory.act_count, size=len(states))
        promising = np.where(memory.moves > 0, 1, 1 / (1 + memory.tries))
        margin = _STANDARD_ERRORS * memory.doubts() + _LEAST_MARGIN
        plausible = np.where(memory.regrets(self._payoffs) <= margin, 1 + _FLOOR, _FLOOR)
        chances = curiosity * _shares(promising) + (1 - curiosity) * _shares(plausible)
        anything = _shares(np.ones((1, memory.act_count)))  # The last row, for unknown states.
        thresholds = np.vstack([chances, anything]).cumsum(axis=1)[:, :-1]
        known = memory.states

        def strategy(states: Ints) -> Ints:
            draws = rng.random((len(states), 1))
            return np.asarray((draws > thresholds[rows_in(known, states)]).sum(axis=1))

        return strategy


def round_ends(dialogues: int) -> Iterator[int]:
    for end in (step * 10**power for power in count() for step in _ROUND_ENDS):
        yield min(end, dialogues)
        if end >= dialogues:
            return


def mean_payoff(task: Task, strategy: Strategy, seed: int) -> float:
    """Over fresh test dialogues."""
    rng = np.random.default_rng([seed, 1])
    return float(task.play(strategy, TEST_DIALOGUES, rng).payoffs.mean())


def _shares(weights: Floats) -> Floats:
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))
