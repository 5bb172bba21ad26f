"""Estimates the transitions between learning states, and runs value iteration on them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from elvis.learning.statistics import Floats, Integers
from elvis.learning.strategy.episodes import Episodes
from elvis.learning.strategy.states import learning_states

MIN_VISITS = 5
"""A strategy tried less often in a state is never chosen there: it may just have been lucky."""
_THRESHOLD = 1e-5
"""Iteration stops at a change under this share of the range of performance."""
_CELLS_AT_ONCE = 2_000_000


@dataclass(frozen=True)
class Solution:
    """Both are indexed by sample, state and option."""

    utilities: Floats
    """NaN where the option was never tried."""
    visits: Floats

    @property
    def trusted(self) -> Floats:
        return np.where(self.visits >= MIN_VISITS, self.utilities, -np.inf)


class Model:
    """Counts once, then solves for many weightings of the dialogues at a time.

    A dialogue's performance depends on its whole history, which a small state forgets: a slow
    and a quick strategy may both lead to the same next state. So each step is credited with the
    mean performance after it, less that of the states it leads to. If the state forgets nothing
    that is zero but for the last step, as in the 1998 paper, whose form `markov` keeps.
    """

    def __init__(self, episodes: Episodes, features: Sequence[str], *, markov: bool = False):
        self.episodes, self.features, self._markov = episodes, tuple(features), markov
        self.states, self.state_of_step = learning_states(episodes, features)
        self._width = max(len(state.choice.options) for state in self.states)
        steps, end = episodes.steps, len(self.states)
        self._cell = self.state_of_step * self._width + steps.option
        following = np.where(steps.is_last, end, np.roll(self.state_of_step, -1))
        edges, edge = np.unique(self._cell * (end + 1) + following, return_inverse=True)
        self._source, self._target = np.divmod(edges, end + 1)
        cells, dialogues = end * self._width, len(episodes.reward)
        reward = episodes.reward[steps.dialogue] * (steps.is_last if markov else 1)
        self._counts = _sums(steps.dialogue, edge, (dialogues, len(edges)))
        self._rewards = _sums(steps.dialogue, self._cell, (dialogues, cells), reward)
        self._into_cells = _sums(np.arange(len(edges)), self._source, (len(edges), cells))
        self._horizon = int(np.bincount(steps.dialogue).max())

    def solve(self, weights: Floats | None = None) -> Solution:
        """Each row of `weights` is a sample: how often it holds each dialogue."""
        weights = np.ones((1, len(self.episodes.reward))) if weights is None else weights
        return self._iterate(weights @ self._counts, weights @ self._rewards)

    def bootstrap(self, samples: int, rng: np.random.Generator) -> Solution:
        """Draws whole participants, since one person's dialogues are alike."""
        count, participant = self.episodes.participants, self.episodes.participant
        members = _sums(participant, np.arange(len(participant)), (count, len(participant)))
        counts, rewards = members @ self._counts, members @ self._rewards
        at_once = max(_CELLS_AT_ONCE // max(count, len(self._source)), 1)
        parts = []
        for first in range(0, samples, at_once):
            draws = rng.integers(count, size=(min(at_once, samples - first), count))
            weights = np.array([np.bincount(row, minlength=count) for row in draws], float)
            parts.append(self._iterate(weights @ counts, weights @ rewards))
        return Solution(
            np.concatenate([part.utilities for part in parts]),
            np.concatenate([part.visits for part in parts]),
        )

    def chosen(self, solution: Solution) -> Integers:
        """For each sample and state the best option, or -1 if there were not two to compare."""
        comparable = np.isfinite(solution.trusted).sum(axis=2) > 1
        return np.where(comparable, solution.trusted.argmax(axis=2), -1)

    def witnesses(self) -> Integers:
        """How many participants met each state and option."""
        cells = len(self.states) * self._width
        pairs = np.unique(
            self.episodes.participant[self.episodes.steps.dialogue] * cells + self._cell
        )
        return np.bincount(pairs % cells, minlength=cells).reshape(-1, self._width)

    def transitions(self) -> list[tuple[int, int, int, int]]:
        """State, option, next state and count. The end is the number after the last state."""
        columns = (*np.divmod(self._source, self._width), self._target, self._counts.sum(axis=0))
        return [
            (s, option, t, round(n)) for s, option, t, n in zip(*map(list, columns), strict=True)
        ]

    def _iterate(self, counts: Floats, rewards: Floats) -> Solution:
        shape = (len(counts), len(self.states), self._width)
        visits, rewards = (counts @ self._into_cells).reshape(shape), rewards.reshape(shape)
        tries, arrivals = visits.clip(1), visits.sum(axis=2).clip(1)

        def expected(values: Floats) -> Floats:
            ahead = np.pad(values, ((0, 0), (0, 1)))[:, self._target]
            totals: Floats = (counts * ahead) @ self._into_cells
            return totals.reshape(shape) / tries

        reward, values = rewards / tries, np.zeros(shape[:2])
        if not self._markov:
            values = rewards.sum(axis=2) / arrivals
            reward -= expected(values)
        low, high = self.episodes.reward.min(), self.episodes.reward.max()
        # Credit around a loop is earned no more often than the longest dialogue could earn it.
        for _ in range(1000 if self._markov else self._horizon):
            utilities = reward + expected(values)
            best = Solution(utilities, visits).trusted.max(axis=2)
            as_logged = (utilities * visits).sum(axis=2) / arrivals
            before, values = values, np.where(np.isfinite(best), best, as_logged).clip(low, high)
            if np.abs(values - before).max() <= _THRESHOLD * (high - low):
                break
        return Solution(np.where(visits > 0, utilities, np.nan), visits)


def _sums(
    rows: Integers, columns: Integers, shape: tuple[int, int], values: Floats | None = None
) -> "csr_array[np.float64]":
    return csr_array((np.ones(len(rows)) if values is None else values, (rows, columns)), shape)
