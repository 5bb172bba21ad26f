"""Lays out a chart of utilities against dialogues seen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor, log, log10

import numpy as np

from elvis.learning.statistics import Estimate, Floats

WIDTH, HEIGHT = 340, 230
LEFT, RIGHT, TOP, BOTTOM = 46, 312, 10, 188
_INTERVAL_SPACING = 7


@dataclass(frozen=True)
class Line:
    colour: int
    points: str
    interval: tuple[float, float, float] | None
    """Of the last point: x, and the y of both ends."""


@dataclass(frozen=True)
class Chart:
    lines: list[Line]
    x_ticks: dict[str, float]
    y_ticks: dict[str, float]


def chart(seen: Sequence[int], curves: Mapping[str, Floats], last: Mapping[str, Estimate]) -> Chart:
    ends = [end for each in last.values() for end in each.interval or ()]
    values = np.concatenate([*curves.values(), ends, [0]])
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    step = next(s for s in (0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 100) if high - low <= 5 * s)
    first, final = floor(low / step), max(ceil(high / step), 1)

    def x(count: int) -> float:
        share = log(count / seen[0]) / log(seen[-1] / seen[0]) if len(seen) > 1 else 1
        return round(LEFT + share * (RIGHT - LEFT), 1)

    def y(value: float) -> float:
        return round(BOTTOM - (value / step - first) / (final - first) * (BOTTOM - TOP), 1)

    lines = []
    for colour, (name, curve) in enumerate(curves.items()):
        if name in last:
            known = ((n, u) for n, u in zip(seen, curve, strict=True) if not np.isnan(u))
            place, end = RIGHT + _INTERVAL_SPACING * (1 + colour % 3), last[name]
            interval = (place, y(end.low), y(end.high)) if end.interval else None
            lines.append(Line(colour, " ".join(f"{x(n)},{y(u)}" for n, u in known), interval))
    rounds = (10**power for power in range(ceil(log10(seen[0])), 9))
    counts = [n for n in rounds if x(seen[0]) + 35 < x(n) < RIGHT - 45 and n < seen[-1]]
    return Chart(
        lines,
        {f"{count:,}": x(count) for count in (seen[0], *counts, seen[-1])},
        {f"{tick * step:.2f}": y(tick * step) for tick in range(first, final + 1)},
    )
