"""Utilities by state and option, for several samples of the dialogues at once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from elvis.learning.statistics import Floats, Integers

MIN_VISITS = 5
"""A strategy tried less often in a state is never chosen there: it may just have been lucky."""


@dataclass(frozen=True)
class Solution:
    """Both are indexed by sample, state and option."""

    utilities: Floats
    """NaN where the option was never tried."""
    visits: Floats

    @property
    def trusted(self) -> Floats:
        return np.where(self.visits >= MIN_VISITS, self.utilities, -np.inf)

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
