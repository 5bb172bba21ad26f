"""What the model says of each choice: which strategy is best, how surely, and what is missing."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np

from elvis.dialogue.design import Choice
from elvis.learning.statistics import Estimate, Floats, Integers
from elvis.learning.strategy.model import Model
from elvis.learning.strategy.solution import MIN_VISITS, Solution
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
        growth = ((_POWER * (e.value - e.low) / (e.value + NEGLIGIBLE)) ** 2 for e in open_leads)
        return ceil(so_far * (max(growth, default=1) - 1))


@dataclass(frozen=True)
class Findings:
    choices: dict[str, Ranking]
    states: dict[LearningState, Ranking]
    policy: dict[LearningState, str]
    """Without the states that are left to the default."""


def find(model: Model, seed: int = 0, samples: int = SAMPLES) -> Findings:
    solution, resampled = model.solve(), model.bootstrap(samples, np.random.default_rng(seed))
    witnesses = model.witnesses()

    def ranking(choice: Choice, states: Sequence[int]) -> Ranking:
        return _ranking(
            choice,
            solution.over(states),
            resampled.over(states).utilities[:, 0],
            solution.visits[0, states].sum(axis=0),
            witnesses[states].sum(axis=0).clip(max=model.episodes.participants) - 1,
        )

    chosen = zip(model.states, model.chosen(solution)[0], strict=True)
    return Findings(
        {choice.name: ranking(choice, states) for choice, states in model.states_of.items()},
        {state: ranking(state.choice, [number]) for number, state in enumerate(model.states)},
        {state: state.choice.options[option] for state, option in chosen if option >= 0},
    )


def learning_curves(model: Model) -> tuple[list[int], dict[str, dict[str, Floats]]]:
    """Numbers of dialogues seen, and each strategy's utility after so many."""
    total = len(model.episodes.reward)
    first = min(total, 30) if total > 60 else 1
    seen = np.unique(np.geomspace(first, total, _CURVE_POINTS).round().astype(int))
    solution = model.solve((np.arange(total) < count).astype(float) for count in seen)
    return seen.tolist(), {
        choice.name: dict(
            zip(choice.options, solution.over(states).utilities[:, 0].T, strict=False)
        )
        for choice, states in model.states_of.items()
    }


def _ranking(
    choice: Choice, solution: Solution, resampled: Floats, visits: Floats, freedom: Integers
) -> Ranking:
    utilities, compared, best = solution.utilities[0, 0], solution.visits[0, 0], solution.best[0, 0]
    tried = {name: index for index, name in enumerate(choice.options) if visits[index]}
    rivals = {n: i for n, i in tried.items() if best not in (-1, i) and compared[i] >= MIN_VISITS}

    def lead(first: int, second: int) -> Estimate:
        gaps = resampled[:, first] - resampled[:, second]
        gap = utilities[first] - utilities[second]
        return _estimate(gap, gaps, min(freedom[first], freedom[second]))

    return Ranking(
        {name: _estimate(utilities[i], resampled[:, i], freedom[i]) for name, i in tried.items()},
        {name: round(visits[index]) for name, index in tried.items()},
        choice.options[best] if rivals else None,
        {name: lead(best, index) for name, index in rivals.items()},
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
