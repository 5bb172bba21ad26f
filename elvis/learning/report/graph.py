"""Lays out the states that the learned policy passes through, from the call's start to its end."""

from collections import Counter
from dataclasses import dataclass

from elvis.learning.report.lesson import Lesson

BOX_WIDTH, BOX_HEIGHT = 190, 66
_COLUMN, _ROW, _MARGIN = 270, 96, 70
_RARE = 0.03
_MAX_BOXES = 24


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    title: str
    strategy: str = ""
    features: str = ""
    unsure: bool = False


@dataclass(frozen=True)
class Arrow:
    path: str
    share: float
    title: str


@dataclass(frozen=True)
class Graph:
    width: float
    height: float
    boxes: list[Box]
    arrows: list[Arrow]


def graph(lesson: Lesson) -> Graph:
    shares, end = _shares(lesson), len(lesson.model.states)
    columns = _columns(int(lesson.model.state_of_step[0]), shares, end)
    rows = max(map(len, columns))
    boxes = {
        state: _box(lesson, state, 2 + _COLUMN * i, _MARGIN + _ROW * (j + (rows - len(own)) / 2))
        for i, own in enumerate(columns)
        for j, state in enumerate(own)
    }
    arrows = [
        Arrow(_path(boxes[source], boxes[target]), share, f"{share:.0%} to {boxes[target].title}")
        for (source, target), share in shares.items()
        if source in boxes and target in boxes
    ]
    width, height = _COLUMN * (len(columns) - 1) + BOX_WIDTH + 4, _ROW * rows + _MARGIN
    return Graph(width, height, list(boxes.values()), arrows)


def _shares(lesson: Lesson) -> dict[tuple[int, int], float]:
    """Where each state's best strategy leads. With none, where any of them did."""
    model, counts = lesson.model, Counter[tuple[int, int]]()
    best, totals = model.solve().best[0], Counter[int]()
    for state, option, following, count in model.transitions():
        if best[state] in (option, -1):
            counts[state, following] += count
            totals[state] += count
    shares = {pair: count / totals[pair[0]] for pair, count in counts.most_common()}
    return {pair: share for pair, share in shares.items() if share >= _RARE}


def _columns(start: int, shares: dict[tuple[int, int], float], end: int) -> list[list[int]]:
    """Each state stands to the right of all that lead to it, loops apart."""
    finished: list[int] = []
    met = {end}

    def visit(state: int) -> None:
        met.add(state)
        for source, target in shares:
            if source == state and target not in met and len(met) <= _MAX_BOXES:
                visit(target)
        finished.insert(0, state)

    visit(start)
    depths: dict[int, int] = {}
    for state in finished:
        before = (depth for other, depth in depths.items() if (other, state) in shares)
        depths[state] = max(before, default=-1) + 1
    levels = range(max(depths.values()) + 1)
    return [*([s for s, depth in depths.items() if depth == level] for level in levels), [end]]


def _box(lesson: Lesson, number: int, x: float, y: float) -> Box:
    if number == len(lesson.model.states):
        return Box(x, y, "the end")
    state = lesson.model.states[number]
    ranking = lesson.findings.states[state]
    unsure = not ranking.best or bool(ranking.tied)
    taken = lesson.findings.policy.get(state, state.choice.default)
    return Box(x, y, state.choice.name, taken, str(state), unsure)


def _path(source: Box, target: Box) -> str:
    middle, centre = BOX_HEIGHT / 2, BOX_WIDTH / 2
    if source is target:
        return f"M{source.x + centre + 18},{source.y} c0,-28 -36,-28 -36,-3"
    x, y = source.x + BOX_WIDTH, source.y + middle
    if 0 < target.x - source.x <= _COLUMN:
        reach, rise = target.x - x - 3, target.y - source.y
        return f"M{x},{y} c{reach / 2},0 {reach / 2},{rise} {reach},{rise}"
    # Around the boxes in between: over them forwards, and under them backwards.
    side, bend = (0, -1) if target.x > source.x else (BOX_HEIGHT, 1)
    span = min(abs(target.x - source.x) / _COLUMN, 5)
    aside = bend * (110 - 25 * span)
    x, y = source.x + centre - aside, source.y + side
    to_x, to_y = target.x + centre + aside, target.y + side + 3 * bend
    lane = (min if bend < 0 else max)(y, to_y) + bend * 22 * span
    return f"M{x},{y} C{x},{lane} {to_x},{lane} {to_x},{to_y}"
