"""Intervals and analysis of variance for data in which each participant appears several times."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from elvis.distributions import f_tail, t_95

Floats: TypeAlias = NDArray[np.float64]
Codes: TypeAlias = NDArray[np.intp]
"""A factor's value in each row, numbered from 0."""

_TASK = "task"
_NO_VARIANCE = 1e-9


@dataclass(frozen=True)
class Estimate:
    mean: float
    margin: float | None
    """Half of the 95% interval. One participant gives none."""
    participants: int


@dataclass(frozen=True)
class Effect:
    f: float
    df: int
    error_df: int
    p: float


def codes_of(values: Sequence[Hashable]) -> Codes:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values], np.intp)


def estimate(values: Floats, participant: Codes) -> Estimate | None:
    """Over participants' own means, since one person's dialogues are not independent."""
    if not len(values):
        return None
    means = _means(values[:, None], np.unique(participant, return_inverse=True)[1])
    n = len(means)
    margin = float(t_95(n - 1) * means.std(ddof=1) / n**0.5) if n > 1 else None
    return Estimate(float(means.mean()), margin, n)


def anova(
    values: Floats,
    participant: Codes,
    task: Codes,
    between: Mapping[str, Codes],
    within: Mapping[str, Codes],
) -> dict[str, Effect]:
    """A split-plot analysis with type II sums of squares, for participants who have every task.

    What varies between participants is tested against the spread of their means; all else against
    the spread within them. An effect that the data cannot test is left out.
    """
    if not len(values):
        return {}
    who = np.unique(participant, return_inverse=True)[1]
    people = int(who.max()) + 1

    def across(columns: Floats) -> Floats:
        means = _means(columns, who)
        means -= means.mean(axis=0)
        return means

    def inside(columns: Floats) -> Floats:
        return columns - _means(columns, who)[who]

    y = values[:, None]
    groups = {name: across(_dummies(codes)) for name, codes in between.items()}
    mains = {name: inside(_dummies(codes)) for name, codes in {**within, _TASK: task}.items()}
    crossed = {
        f"{name} × {_TASK}": inside(_dummies(codes * (task.max() + 1) + task))
        for name, codes in between.items()
    }
    return _test(across(y), people - 1, groups, {}) | _test(
        inside(y), len(y) - people, mains, crossed
    )


def _test(
    y: Floats, df: int, mains: Mapping[str, Floats], crossed: Mapping[str, Floats]
) -> dict[str, Effect]:
    everything = {**mains, **crossed}
    if not everything:
        return {}
    fit, total = _fitter(y, everything), float((y**2).sum())
    explained, rank = fit(everything)
    error = total - explained
    if df <= rank or error < _NO_VARIANCE * max(total, 1):
        return {}
    effects = {}
    for name in everything:
        model = mains if name in mains else everything
        (more, high), (less, low) = fit(model), fit(model.keys() - {name})
        if high > low:
            f = max(more - less, 0) / (high - low) / (error / (df - rank))
            effects[name] = Effect(f, high - low, df - rank, f_tail(f, high - low, df - rank))
    return effects


def _fitter(
    y: Floats, terms: Mapping[str, Floats]
) -> Callable[[Collection[str]], tuple[float, int]]:
    """For any set of the terms, gives the sum of squares that they explain, and their rank.

    The rows are passed over once: every fit is made from the columns' cross-products.
    """
    x = np.hstack(list(terms.values()))
    products, with_y = np.einsum("ri,rj", x, x), np.einsum("ri,r", x, y[:, 0])
    owners = [name for name, columns in terms.items() for _ in columns.T]

    def fit(names: Collection[str]) -> tuple[float, int]:
        used = np.array([owner in names for owner in owners])
        sizes, axes = np.linalg.eigh(products[used][:, used])
        real = sizes > _NO_VARIANCE * len(y)
        return float(((with_y[used] @ axes[:, real]) ** 2 / sizes[real]).sum()), int(real.sum())

    return fit


def _dummies(codes: Codes) -> Floats:
    return np.equal.outer(codes, np.unique(codes)).astype(np.float64)


def _means(columns: Floats, group: Codes) -> Floats:
    sums = np.stack([np.bincount(group, column) for column in columns.T], axis=1)
    return np.asarray(sums / np.bincount(group)[:, None], np.float64)
