"""Tails of the F and t distributions, without the weight of SciPy."""

from functools import lru_cache
from math import exp, lgamma, log
from threading import RLock

import mpmath

_LOG_OF_NOTHING = -700.0
_MPMATH = RLock()
"""Its working precision is one global, which its functions raise and restore."""


def f_tail(f: float, df: float, error_df: float) -> float:
    """The chance of an F at least this large. For a two-sided t test, give t squared and df 1."""
    a, b, ratio = float(error_df) / 2, float(df) / 2, float(f * df / error_df)
    x = 1 / (1 + ratio)
    if not 0 < x < 1:
        return x
    # Far out in either tail mpmath would sum for seconds, to find what a float cannot hold.
    if a * log(x) + b * log(ratio * x) + lgamma(a + b) - lgamma(a) - lgamma(b) < _LOG_OF_NOTHING:
        return float(f < 1)
    with _MPMATH:
        return float(mpmath.betainc(a, b, 0, 1 / (1 + mpmath.mpf(ratio)), regularized=True))


@lru_cache(maxsize=1024)
def t_95(df: float) -> float:
    """How many standard errors a 95% interval reaches to each side."""

    def miss(log_t: float) -> float:
        return log(f_tail(exp(2 * log_t), 1, df) / 0.05)

    with _MPMATH:  # In logarithms the tail is nearly straight, so a few steps find the root.
        return exp(mpmath.findroot(miss, (log(1.96), log(2)), tol=1e-9))
