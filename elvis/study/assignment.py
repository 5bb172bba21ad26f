"""Who meets which strategies."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import product
from random import Random
from typing import TypeAlias

from elvis.study.design import Study

Condition: TypeAlias = Mapping[str, str]
"""A value for each strategy that varies."""
Plan: TypeAlias = Mapping[str, Condition]
"""One participant's condition in each task."""


def sequences(study: Study) -> list[Plan]:
    """One for each combination in the first task. What varies within moves on with each task, so
    that every combination meets every task once."""
    factors = study.factors
    return [
        {
            task: {
                name: levels[(start + number * (name in study.within)) % len(levels)]
                for (name, levels), start in zip(factors.items(), starts, strict=True)
            }
            for number, task in enumerate(study.tasks)
        }
        for starts in product(*(range(len(levels)) for levels in factors.values()))
    ]


def label(condition: Condition) -> str:
    return ", ".join(f"{name}={value}" for name, value in condition.items()) or "all"


def assign(plans: Sequence[Plan], taken: Mapping[int, int], seed: str) -> int:
    """The sequence that fewest have taken; of those, the one whose conditions are rarest."""
    met = Counter[Hashable]()
    for number, people in taken.items():
        for cell in _cells(plans[number]):
            met[cell] += people
    order = Random(seed).sample(range(len(plans)), len(plans))
    return min(order, key=lambda n: (taken.get(n, 0), sum(met[c] for c in _cells(plans[n]))))


def _cells(plan: Plan) -> Iterator[Hashable]:
    for task, condition in plan.items():
        yield label(condition)
        yield from ((task, level) for level in condition.items())
