"""A performance function: weights on the z-scores of some measures."""

from collections.abc import Mapping

import numpy as np

from elvis.learning.statistics import Floats, z_scores

PUBLISHED = {"comp": 0.21, "mrs": 0.47, "et": -0.15}
"""Walker, Fromer and Narayanan (1998)."""


def performance(weights: Mapping[str, float], measures: Mapping[str, Floats]) -> Floats:
    """A measure that is NaN counts as average."""
    total = np.zeros(len(next(iter(measures.values()))))
    for name, weight in weights.items():
        known = ~np.isnan(measures[name])
        total[known] += weight * z_scores(measures[name][known])
    return total


def formula(weights: Mapping[str, float]) -> str:
    terms = (f"{'-' if w < 0 else '+'} {abs(w):.2f} {name}" for name, w in weights.items())
    return " ".join(terms).removeprefix("+ ") or "0"
