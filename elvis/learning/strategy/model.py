"""Estimates the transitions between learning states, and runs value iteration on them."""

from collections.abc import Iterable, Sequence

import numpy as np

from elvis.dialogue.design import Choice
from elvis.learning.statistics import Floats, Integers
from elvis.learning.strategy.episodes import Episodes
from elvis.learning.strategy.solution import Solution
from elvis.learning.strategy.states import learning_states

_THRESHOLD = 1e-5
"""Iteration stops at a change under this share of the range of performance."""
_CELLS_AT_ONCE = 2_000_000


class Model:
    """Counts once, then solves for many weightings of the dialogues at a time.

    A dialogue's performance depends on its whole history, which a small state forgets: a slow
    and a quick strategy may both lead to the same next state. So each step is credited with the
    mean performance after it, less that of the steps that follow it. If the state forgets nothing
    that is zero but for the last step, as in the 1998 paper, whose form `markov` keeps.
    """

    def __init__(self, episodes: Episodes, features: Sequence[str], *, markov: bool = False):
        self.episodes, self.features, self._markov = episodes, tuple(features), markov
        self.states, self.state_of_step = learning_states(episodes, features)
        self.states_of: dict[Choice, list[int]] = {}
        for number, state in enumerate(self.states):
            self.states_of.setdefault(state.choice, []).append(number)
        self._width = max(len(state.choice.options) for state in self.states)
        steps, end = episodes.steps, len(self.states)
        self._cell = self.state_of_step * self._width + steps.option
        cells = end * self._width
        following = np.where(steps.is_last, cells, np.roll(self._cell, -1))
        edges, self._edge = np.unique(self._cell * (cells + 1) + following, return_inverse=True)
        self._source, self._next_cell = np.divmod(edges, cells + 1)
        self._target = self._next_cell // self._width
        self._reward = episodes.reward[steps.dialogue] * (steps.is_last if markov else 1)
        self._horizon = int(np.bincount(steps.dialogue).max())

    def solve(self, weights: Iterable[Floats] | None = None) -> Solution:
        """Each item of `weights` is a sample: how often it holds each dialogue."""
        weights = [np.ones(len(self.episodes.reward))] if weights is None else weights
        return self._iterate(*self._tally(weights))

    def bootstrap(self, samples: int, rng: np.random.Generator) -> Solution:
        """Draws whole participants, since one person's dialogues are alike."""
        count, participant = self.episodes.participants, self.episodes.participant

        def draw() -> Floats:
            times = np.bincount(rng.integers(count, size=count), minlength=count)
            return np.asarray(times[participant], np.float64)

        at_once, lift = max(_CELLS_AT_ONCE // len(self._source), 1), self._lift_to_ties()
        sizes = (min(at_once, samples - first) for first in range(0, samples, at_once))
        parts = [self._iterate(*self._tally(draw() for _ in range(n)), lift) for n in sizes]
        return Solution(
            np.concatenate([part.utilities for part in parts]),
            np.concatenate([part.visits for part in parts]),
        )

    def chosen(self, solution: Solution) -> Integers:
        """The policy, for each sample and state; -1 is the default.

        A state that was met too seldom to decide takes the leader over all of its choice's states.
        """
        chosen = solution.best
        undecided = (chosen < 0) & solution.visits.any(axis=2)
        for states in self.states_of.values():
            leader = solution.over(states).best
            chosen[:, states] = np.where(undecided[:, states], leader, chosen[:, states])
        return chosen

    def witnesses(self) -> Integers:
        """How many participants met each state and option."""
        cells = len(self.states) * self._width
        pairs = np.unique(
            self.episodes.participant[self.episodes.steps.dialogue] * cells + self._cell
        )
        return np.bincount(pairs % cells, minlength=cells).reshape(-1, self._width)

    def transitions(self) -> list[tuple[int, int, int, int]]:
        """State, option, next state and a count to add. The end follows the last state."""
        counts = np.bincount(self._edge)
        rows = np.column_stack([*np.divmod(self._source, self._width), self._target, counts])
        return [(state, option, to, count) for state, option, to, count in rows.tolist()]

    def _tally(self, samples: Iterable[Floats]) -> tuple[Floats, Floats]:
        """For each sample and edge: how often it was taken, and the rewards that followed."""
        counts, rewards = [], []
        for weights in samples:
            by_step = weights[self.episodes.steps.dialogue]
            counts.append(np.bincount(self._edge, by_step))
            rewards.append(np.bincount(self._edge, by_step * self._reward))
        return np.array(counts, float), np.array(rewards, float)

    def _lift_to_ties(self) -> Floats:
        """What would make each option as good as the best, where it may well be so.

        The best of several equals looks better than it is. Resamples show the size of that
        luck only if they start from equals too.
        """
        solution = self.solve()
        utilities, visits = np.nan_to_num(solution.utilities), solution.visits.clip(1)
        best = solution.trusted.argmax(axis=2, keepdims=True)
        gap = np.take_along_axis(utilities, best, axis=2) - utilities
        shares = 1 / visits + 1 / np.take_along_axis(visits, best, axis=2)
        return np.where(gap < 2 * self.episodes.reward.std() * np.sqrt(shares), gap, 0)

    def _iterate(self, counts: Floats, rewards: Floats, lift: Floats | float = 0) -> Solution:
        shape = (len(counts), len(self.states), self._width)
        cells, first_edges = np.unique(self._source, return_index=True)

        def by_cell(by_edge: Floats) -> Floats:
            sums = np.zeros((len(counts), shape[1] * shape[2]))
            sums[:, cells] = np.add.reduceat(by_edge, first_edges, axis=1)
            return sums.reshape(shape)

        visits, rewards = by_cell(counts), by_cell(rewards)
        tries, arrivals = visits.clip(1), visits.sum(axis=2).clip(1)

        def expected(values: Floats, following: Integers) -> Floats:
            ahead = np.pad(values, ((0, 0), (0, 1)))[:, following]
            means: Floats = by_cell(counts * ahead) / tries
            return means

        reward, values = rewards / tries, np.zeros(shape[:2])
        if not self._markov:
            values = rewards.sum(axis=2) / arrivals
            reward -= expected(reward.reshape(len(counts), -1), self._next_cell)
        low, high = self.episodes.reward.min(), self.episodes.reward.max()
        # Credit around a loop is earned no more often than the longest dialogue could earn it.
        for _ in range(1000 if self._markov else self._horizon):
            utilities = (reward + expected(values, self._target)).clip(low, high)
            best = Solution(utilities + lift, visits).trusted.max(axis=2)
            as_logged = (utilities * visits).sum(axis=2) / arrivals
            before, values = values, np.where(np.isfinite(best), best, as_logged)
            if np.abs(values - before).max() <= _THRESHOLD * (high - low):
                break
        return Solution(np.where(visits > 0, utilities, np.nan), visits)
