"""`elvis paradise`: the performance function that explains satisfaction."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from elvis.cli.learning_options import App, AsJson, Callers, Db, names, show
from elvis.options import DEFAULT_DB

if TYPE_CHECKING:
    from elvis.learning.paradise.analysis import Analysis

_SQLITE = b"SQLite format 3\0"


def paradise(
    source: Annotated[
        Path | None, Argument(metavar="[TABLE]", help="A CSV table, or a log. Default: --db.")
    ] = None,
    target: Annotated[str, Option(metavar="COL", help="What to explain.")] = "satisfaction",
    factors: Annotated[str, Option(metavar="A,B,C", help="Default: every measure.")] = "",
    significance: Annotated[
        float, Option(metavar="P", min=0, max=1, help="Keep factors with a lower p-value.")
    ] = 0.05,
    db: Db = DEFAULT_DB,
    app: App = "mail",
    callers: Callers = "",
    as_json: AsJson = False,
) -> None:
    """Fit a performance function to a table of dialogues, or to the log."""
    from elvis.learning.paradise.analysis import analyse_calls, analyse_table
    from elvis.learning.paradise.table import Table

    if source and not _is_database(source):
        analysis = analyse_table(Table.read(source), target, names(factors), significance)
    else:
        from elvis.apps import load_app
        from elvis.learning.logged.calls import reading_calls

        with reading_calls(source or db, load_app(app).design.name, names(callers)) as calls:
            analysis = analyse_calls(calls, target, names(factors), significance)
        analysis.notes[:0] = [f"The calls are by {calls.label}.", *calls.notes]
    show(as_json, analysis.as_json(), _lines(analysis))


def _is_database(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():  # Looking into a pipe would empty it.
            with path.open("rb") as file:
                return file.read(len(_SQLITE)) == _SQLITE
    return False


def _lines(analysis: "Analysis") -> Iterator[str]:
    from elvis.learning.paradise.function import formula

    fit, width = analysis.fit, max(map(len, analysis.fit.full.weights))
    if analysis.weights:
        yield f"Performance = {formula(analysis.weights)}, in z-scores"
    else:
        yield f"No factor explains {analysis.target} significantly."
    for name in fit.full.weights:
        model = fit.final if name in analysis.weights else fit.full
        dropped = ", dropped" if model is fit.full else ""
        p = model.p_values[name]
        chance = "p < 0.001" if p < 0.001 else f"p = {p:.3f}"
        yield f"  {name:{width}}  {model.weights[name]}  {chance}{dropped}"
    yield (
        f"R squared {fit.final.r2:.2f}, cross-validated {fit.r2_cross_validated:.2f}, "
        f"on {len(analysis.rows):,} dialogues. Intervals are 95%."
    )
    yield from analysis.notes
    yield "--json also gives each dialogue's performance."
