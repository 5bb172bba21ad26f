"""Estimates with 95% intervals, and z-scores."""

from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from elvis.distributions import t_95

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float
    """The interval is endless where the data cannot give one."""

    @classmethod
    def around(cls, value: float, error: float, freedom: float) -> Self:
        known = freedom >= 1 and np.isfinite(error)
        reach = float(t_95(freedom) * error) if known else np.inf
        return cls(float(value), float(value) - reach, float(value) + reach)

    @classmethod
    def of_mean(cls, values: Floats, groups: Integers) -> Self:
        """Values in one group, such as one participant's, need not be independent."""
        return cls.from_influence(values.mean(), (values - values.mean()) / len(values), groups)

    @classmethod
    def from_influence(cls, value: float, influence: Floats, groups: Integers) -> Self:
        """`influence` is how far each observation pulls the estimate."""
        totals = np.bincount(groups, influence)
        count = len(np.unique(groups))
        error = np.sqrt(np.sum(totals**2) * count / max(count - 1, 1))
        return cls.around(value, error, count - 1)

    @property
    def reach(self) -> float:
        return (self.high - self.low) / 2

    @property
    def interval(self) -> list[float] | None:
        return [self.low, self.high] if np.isfinite(self.reach) else None

    def __str__(self) -> str:
        interval = f"{self.low:+.2f} to {self.high:+.2f}" if self.interval else "no interval"
        return f"{self.value:+.2f} ({interval})"


def z_scores(values: Floats) -> Floats:
    """By the sample standard deviation. A constant gives zeros."""
    if not len(values) or values.min() == values.max():
        return np.zeros(len(values))
    scaled = values / np.abs(values).max()  # so that squares cannot overflow
    scores: Floats = (scaled - scaled.mean()) / scaled.std(ddof=1)
    return scores
