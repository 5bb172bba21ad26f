"""What the model says of each choice: which strategy is best, how surely, and what is missing."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np

from elvis.dialogue.design import Choice
from elvis.learning.statistics import Estimate, Floats, Integers
from elvis.learning.strategy.model import MIN_VISITS, Model, Solution
from elvis.learning.strategy.states import LearningState

SAMPLES = 400
NEGLIGIBLE = 0.05
"""A difference in performance that is not worth more dialogues."""
_POWER = (1.96 + 0.84) / 1.96
"""A true gap this many times an interval's reach is found four times out of five."""
_CURVE_POINTS = 40


@dataclass(frozen=True)
class Ranking:
    """Of a choice's strategies, in one state or over all."""

    utilities: dict[str, Estimate]
    visits: dict[str, int]
    best: str | None
    """None unless two strategies were tried often enough to compare."""
    leads: dict[str, Estimate]
    """Of the best over each of the others."""

    @property
    def tied(self) -> list[str]:
        """Those that the data cannot tell from the best."""
        return [value for value, lead in self.leads.items() if lead.low <= 0]

    def more_dialogues(self, so_far: int) -> int | None:
        """Until the best is told from every other, or shown to be no worse to speak of."""
        if not self.best or not all(lead.interval for lead in self.leads.values()):
            return None
        open_leads = (lead for lead in self.leads.values() if lead.low <= -NEGLIGIBLE)
        growth = ((_POWER * lead.reach / (lead.value + NEGLIGIBLE)) ** 2 for lead in open_leads)
        return ceil(so_far * (max(growth, default=1) - 1))


@dataclass(frozen=True)
class Findings:
    choices: dict[str, Ranking]
    states: dict[LearningState, Ranking]


def find(model: Model, seed: int = 0, samples: int = SAMPLES) -> Findings:
    solution, resampled = model.solve(), model.bootstrap(samples, np.random.default_rng(seed))
    witnesses = model.witnesses()

    def ranking(choice: Choice, states: Sequence[int]) -> Ranking:
        return _ranking(
            choice,
            _averaged(solution, states)[0],
            _averaged(resampled, states),
            solution.visits[0, states].sum(axis=0),
            witnesses[states].sum(axis=0).clip(max=model.episodes.participants) - 1,
        )

    return Findings(
        {choice.name: ranking(choice, states) for choice, states in _by_choice(model).items()},
        {state: ranking(state.choice, [number]) for number, state in enumerate(model.states)},
    )


def learning_curves(model: Model) -> tuple[list[int], dict[str, dict[str, Floats]]]:
    """Numbers of dialogues seen, and each strategy's utility after so many."""
    total = len(model.episodes.reward)
    first = min(total, 30) if total > 60 else 1
    seen = np.unique(np.geomspace(first, total, _CURVE_POINTS).round().astype(int))
    solution = model.solve((np.arange(total) < count).astype(float) for count in seen)
    return seen.tolist(), {
        choice.name: dict(zip(choice.options, _averaged(solution, states).T, strict=False))
        for choice, states in _by_choice(model).items()
    }


def _by_choice(model: Model) -> dict[Choice, list[int]]:
    groups: dict[Choice, list[int]] = {}
    for number, state in enumerate(model.states):
        groups.setdefault(state.choice, []).append(number)
    return groups


def _averaged(solution: Solution, states: Sequence[int]) -> Floats:
    """Each option's utility over the states where it was tried, weighted by their visits."""
    visits = solution.visits[:, states]
    weights = visits.sum(axis=2, keepdims=True) * (visits > 0)
    total = weights.sum(axis=1)
    sums: Floats = np.nansum(solution.utilities[:, states] * weights, axis=1)
    return sums / np.where(total > 0, total, np.nan)


def _ranking(
    choice: Choice, utilities: Floats, resampled: Floats, visits: Floats, freedom: Integers
) -> Ranking:
    tried = {name: index for index, name in enumerate(choice.options) if visits[index]}
    trusted = {name: index for name, index in tried.items() if visits[index] >= MIN_VISITS}
    best = max(trusted, key=lambda name: utilities[trusted[name]]) if len(trusted) > 1 else None

    def lead(first: int, second: int) -> Estimate:
        gaps = resampled[:, first] - resampled[:, second]
        gap = utilities[first] - utilities[second]
        return _estimate(gap, gaps, min(freedom[first], freedom[second]))

    return Ranking(
        {name: _estimate(utilities[i], resampled[:, i], freedom[i]) for name, i in tried.items()},
        {name: round(visits[index]) for name, index in tried.items()},
        best,
        {name: lead(trusted[best], i) for name, i in trusted.items() if best and name != best},
    )


def _estimate(value: float, resampled: Floats, freedom: int) -> Estimate:
    """The interval reaches further on the side from which luck may have moved the estimate."""
    misses = resampled[~np.isnan(resampled)] - value
    if freedom < 1 or not len(misses):
        return Estimate.around(value, np.inf, 0)
    luck, small_sample = float(misses.mean()), np.sqrt(1 + 1 / freedom)
    plain = Estimate.around(value, np.sqrt(np.mean(misses**2)) * small_sample, freedom)
    lucky = Estimate.around(value - luck, misses.std() * small_sample, freedom)
    return Estimate(plain.value, min(plain.low, lucky.low), max(plain.high, lucky.high))
