"""This module estimates transitions between learning states, and runs value iteration on them.

The utility of act a in state s is U(a, s) = R(a, s) + sum of P(s' | s, a) max U(a', s'), where
each logged transition counts by the inverse of its probability.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from elvis.dialogue.design import Choice
from elvis.lab.learning.states import Episodes, learning_states
from elvis.lab.statistics import Floats, Integers

MIN_VISITS = 5
"""A strategy tried less often in a state is never chosen there: it may just have been lucky."""
_THRESHOLD = 1e-5
"""Iteration stops at a change under this share of the range of performance."""
_CELLS_AT_ONCE = 2_000_000
_LEAST_PROBABILITY = 0.01
"""A less likely step weighs no more than this one, or it alone would decide."""


@dataclass(frozen=True)
class Solution:
    """A solution holds utilities and visits, each indexed by sample, state and option."""

    utilities: Floats
    """NaN where the option was never tried."""
    visits: Floats

    @property
    def trusted(self) -> Floats:
        return np.where(self.visits.round(6) >= MIN_VISITS, self.utilities, -np.inf)

    def over(self, states: Sequence[int]) -> "Solution":
        """As one state: each option's utility averaged by the states' visits.

        An option is compared only with those tried in the same state, or it would be credited
        with being in good states. So visits where it had no rival do not count.
        """
        visits, utilities = self.visits[:, states], np.nan_to_num(self.utilities[:, states])
        arrivals = visits.sum(axis=2, keepdims=True)
        usual = (utilities * visits).sum(axis=2, keepdims=True) / arrivals.clip(1)
        rivalled = (visits > 0) & (visits < arrivals)

        def mean(values: Floats, weights: Floats) -> Floats:
            return np.asarray((values * weights).sum(axis=1) / weights.sum(axis=1).clip(1))

        means = mean(usual, arrivals) + mean(utilities - usual, arrivals * rivalled)
        means[visits.sum(axis=1) == 0] = np.nan
        return Solution(means[:, None], (visits * rivalled).sum(axis=1, keepdims=True))

    @property
    def best(self) -> Integers:
        """For each sample and state, or -1 if there were not two options to compare."""
        comparable = np.isfinite(self.trusted).sum(axis=2) > 1
        return np.where(comparable, self.trusted.argmax(axis=2), -1)


class Model:
    """The model counts transitions once, and solves for many weightings of the dialogues at once.

    A dialogue's performance depends on its whole history, which a small state forgets: a slow
    and a quick strategy may both lead to the same next state. So each step is credited with the
    mean performance after it, less that of the steps that follow it. If the state forgets nothing
    that is zero but for the last step, as in the 1998 paper, whose form `markov` keeps.
    """

    def __init__(
        self,
        episodes: Episodes,
        features: Sequence[str],
        *,
        where_they_matter: bool = False,
        markov: bool = False,
    ) -> None:
        self.episodes, self._markov, self._cautious = episodes, markov, where_they_matter
        self.states, self.state_of_step = learning_states(
            episodes, features, where_they_matter=where_they_matter
        )
        used = {name for state in self.states for name, _ in state.features}
        self.features = tuple(name for name in map(episodes.feature, features) if name in used)
        self.states_of: dict[Choice, list[int]] = {}
        for number, state in enumerate(self.states):
            self.states_of.setdefault(state.choice, []).append(number)
        self._width = max(len(state.choice.options) for state in self.states)
        steps, end = episodes.steps, len(self.states)
        self._cell = self.state_of_step * self._width + steps.option
        cells = end * self._width
        self._offered = np.zeros((end, self._width), bool)
        for number, step in zip(*np.unique(steps.situation, return_index=True), strict=True):
            own = episodes.situations[number]
            self._offered[
                self.state_of_step[step], [*map(own.choice.options.index, own.options)]
            ] = 1
        following = np.where(steps.is_last, cells, np.roll(self._cell, -1))
        edges, self._edge = np.unique(self._cell * (cells + 1) + following, return_inverse=True)
        self._source, self._next_cell = np.divmod(edges, cells + 1)
        self._target = self._next_cell // self._width
        self._reward = episodes.reward[steps.dialogue] * (steps.is_last if markov else 1)
        # Where a strategy was likelier after a good start, it must not be credited with that.
        rarity = 1 / steps.probability.clip(_LEAST_PROBABILITY)
        usual = np.bincount(self._cell, rarity) / np.bincount(self._cell).clip(1)
        self._weight = (rarity / usual[self._cell]).round(9)
        self._horizon = int(np.bincount(steps.dialogue).max())

    def solve(self, weights: Iterable[Floats] | None = None) -> Solution:
        """Each item of `weights` is a sample: how often it holds each dialogue."""
        weights = [np.ones(len(self.episodes.reward))] if weights is None else weights
        return self._iterate(*self._tally(weights))

    def bootstrap(self, samples: int, rng: np.random.Generator) -> Solution:
        """Draws whole participants, since one person's dialogues are alike."""
        count, participant = self.episodes.clusters, self.episodes.cluster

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
        """The policy's option for each sample and state; -1 is the default.

        A state that was met too seldom to decide takes its choice's leader, if that is on offer.
        So does one that nobody named, unless its own best is a standard error ahead.
        """
        leader = np.empty(solution.visits.shape[:2], np.int64)
        for choice, states in self.states_of.items():
            leader[:, states] = self.leader(solution, choice)[:, None]
        barred = (leader >= 0) & ~self._offered[np.arange(len(self.states)), leader]
        otherwise = np.where(barred, solution.visits.argmax(axis=2), leader)
        best = solution.best

        def of(options: Integers, table: Floats) -> Floats:
            return np.take_along_axis(table, options[..., None], axis=2)[..., 0]

        utilities, visits = np.nan_to_num(solution.utilities), solution.visits.clip(1)
        error = self.episodes.reward.std() * np.sqrt(1 / of(best, visits) + 1 / of(leader, visits))
        ahead = of(best, utilities) - of(leader, utilities) > error
        decides = (best >= 0) & (ahead | barred | (leader < 0) | (not self._cautious))
        return np.where(decides, best, otherwise)

    def leader(self, solution: Solution, choice: Choice) -> Integers:
        """For each sample, the best option over all of a choice's states.

        Without two to compare, it is the default (-1), unless that was never tried: all else
        was learned under the strategies that were, so the commonest of those is kept.
        """
        states = self.states_of[choice]
        best, visits = solution.over(states).best[:, 0], solution.visits[:, states].sum(axis=1)
        usual = visits.argmax(axis=1)
        if choice.default:
            usual[(visits[:, choice.options.index(choice.default)] > 0) | ~visits.any(axis=1)] = -1
        return np.where(best >= 0, best, usual)

    def witnesses(self) -> Integers:
        """How many participants met each state and option."""
        cells = len(self.states) * self._width
        pairs = np.unique(self.episodes.cluster[self.episodes.steps.dialogue] * cells + self._cell)
        return np.bincount(pairs % cells, minlength=cells).reshape(-1, self._width)

    def openings(self) -> dict[int, float]:
        """The states in which calls begin, each with its share of them."""
        first = np.append(True, self.episodes.steps.is_last[:-1])
        states, counts = np.unique(self.state_of_step[first], return_counts=True)
        return dict(zip(states.tolist(), (counts / counts.sum()).tolist(), strict=True))

    def transitions(self) -> list[tuple[int, int, int, int]]:
        """State, option, next state and a count to add. The end follows the last state."""
        counts = np.bincount(self._edge)
        rows = np.column_stack([*np.divmod(self._source, self._width), self._target, counts])
        return [(state, option, to, count) for state, option, to, count in rows.tolist()]

    def _tally(self, samples: Iterable[Floats]) -> tuple[Floats, Floats]:
        """For each sample and edge: how often it was taken, and the rewards that followed."""
        counts, rewards = [], []
        for weights in samples:
            by_step = weights[self.episodes.steps.dialogue] * self._weight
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
