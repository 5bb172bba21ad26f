"""Each call's performance: by the fitted function, or else by the published one."""

from dataclasses import dataclass

import numpy as np

from elvis.errors import ElvisError
from elvis.learning.logged.calls import Calls
from elvis.learning.logged.stand_ins import STAND_INS
from elvis.learning.paradise.analysis import Analysis, analyse_calls
from elvis.learning.paradise.function import PUBLISHED, performance
from elvis.learning.statistics import Floats

MIN_SURVEYS = 30
"""With ten measures to choose from, fewer would fit noise."""


@dataclass(frozen=True)
class Rewards:
    values: Floats
    weights: dict[str, float]
    analysis: Analysis | None
    """None for the published function."""
    reason: str
    stand_ins: dict[str, str]

    @property
    def source(self) -> str:
        return "fitted" if self.analysis else "published"


def rewards_of(calls: Calls, *, published: bool = False) -> Rewards:
    analysis, reason = (None, "as asked") if published else _fitted(calls)
    weights = analysis.weights if analysis else PUBLISHED
    measures, stand_ins = calls.measures(list(weights)), {}
    for name, values in measures.items():
        lacking = np.flatnonzero(np.isnan(values))
        if stand_in := STAND_INS.get(name):
            values[lacking] = calls.values(stand_in.sql, lacking)
        averaged = int(np.isnan(values).sum())
        counts = {stand_in.description: len(lacking) - averaged} if stand_in else {}
        counts["the mean of the other calls"] = averaged
        if uses := [f"in {n:,} of the calls, {what}" for what, n in counts.items() if n]:
            stand_ins[name] = "; ".join(uses)
    return Rewards(performance(weights, measures), weights, analysis, reason, stand_ins)


def _fitted(calls: Calls) -> tuple[Analysis | None, str]:
    surveys = calls.with_ratings()
    if not surveys:
        return None, "since no call has a satisfaction survey"
    if surveys < MIN_SURVEYS:
        return None, f"since a fit needs {MIN_SURVEYS} surveys and the log has {surveys}"
    try:
        analysis = analyse_calls(calls)
    except ElvisError as error:
        return None, f"since none could be fitted ({str(error).partition('. ')[0]})"
    if not analysis.weights:
        return None, f"since no measure explains the {surveys:,} surveys"
    return analysis, f"to {len(analysis.rows):,} surveys"
