"""Thompson sampling: each strategy is taken with the chance that it is the best."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

import numpy as np

from elvis.dialogue.design import Choice
from elvis.dialogue.policies import Decision, Situation
from elvis.learning.statistics import Floats, Integers

NEVER = -1
FLOOR = 0.01
"""The least chance of any strategy, so that the log can still judge it."""
_PRIOR = 4.0
"""Each effect starts as if this many calls had shown it to be nil."""
_DRAWS = 1000


@dataclass(frozen=True)
class History:
    """One row for each call. The tables have a column for each choice."""

    reward: Floats
    task: Integers
    option: Integers
    """The one first taken, or NEVER."""
    order: Integers
    """When it was taken."""


def chances(choices: Sequence[Choice], history: History) -> dict[str, Floats]:
    """For each choice, regresses the reward on its strategy and on what came before it."""
    columns = [history.option[:, [i]] == np.arange(len(c.options)) for i, c in enumerate(choices)]
    tasks = history.task[:, None] == np.unique(history.task)
    found = {}
    for index, choice in enumerate(choices):
        earlier = history.order < history.order[:, [index]]
        context = [column & earlier[:, [other]] for other, column in enumerate(columns)]
        met = history.option[:, index] != NEVER
        x = np.hstack([columns[index], tasks, *context])[met].astype(float)
        best = _chance_of_being_best(x, history.reward[met], len(choice.options))
        found[choice.name] = FLOOR + (1 - FLOOR * len(best)) * best
    return found


def _chance_of_being_best(x: Floats, y: Floats, options: int) -> Floats:
    """The options are the first columns of x."""
    if len(y) < options or not np.ptp(y):
        return np.full(options, 1 / options)
    x, y = x - x.mean(axis=0), y - y.mean()
    inverse = np.linalg.inv(x.T @ x + _PRIOR * np.eye(x.shape[1]))
    effects = inverse @ (x.T @ y)
    noise = np.sqrt(y @ (y - x @ effects) / (len(y) - 1))
    spread = noise * np.linalg.cholesky(inverse[:options, :options])
    draws = effects[:options] + _normal_draws(options) @ spread.T
    return np.bincount(draws.argmax(axis=1), minlength=options) / len(draws)


@cache
def _normal_draws(options: int) -> Floats:
    return np.random.default_rng(0).standard_normal((_DRAWS, options))


@dataclass(frozen=True)
class ChancePolicy:
    """Draws each strategy once for a call, so that the caller meets one ELVIS throughout."""

    chances: Mapping[str, Floats]
    seed: str

    def choose(self, situation: Situation) -> Decision:
        choice, options = situation.choice, situation.options
        if (earlier := situation.features.get(choice.name)) in options:
            return Decision(situation, str(earlier), 1.0)
        weights = {o: float(self.chances[choice.name][choice.options.index(o)]) for o in options}
        (value,) = Random(f"{self.seed}/{situation.number}").choices(options, [*weights.values()])
        return Decision(situation, value, weights[value] / sum(weights.values()))
