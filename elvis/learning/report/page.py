"""The HTML report: one file, with no script and nothing to fetch."""

from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from elvis.corpus.measures import MEASURES
from elvis.errors import ElvisError
from elvis.learning.report import curves, graph
from elvis.learning.report.lesson import Lesson
from elvis.learning.strategy.findings import learning_curves
from elvis.learning.strategy.wording import sentence


def write_report(path: Path, lesson: Lesson) -> None:
    seen, utilities = learning_curves(lesson.model)
    charts = {
        name: curves.chart(seen, utilities[name], ranking.utilities)
        for name, ranking in lesson.findings.choices.items()
    }
    templates = Environment(
        loader=PackageLoader(__name__.rpartition(".")[0], ""),
        autoescape=True,
        undefined=StrictUndefined,
    )
    page = templates.get_template("page.html").render(
        lesson=lesson,
        corpus=lesson.corpus,
        charts=charts,
        frame=curves,
        graph=graph.graph(lesson),
        box=(graph.BOX_WIDTH, graph.BOX_HEIGHT),
        sentence=sentence,
        measures=MEASURES,
    )
    try:
        path.write_text(page, encoding="utf-8")
    except OSError as error:
        raise ElvisError(f"Cannot write {path}: {error.strerror}. Check the path.") from None
