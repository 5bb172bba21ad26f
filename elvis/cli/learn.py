"""`elvis learn`: utilities, a policy file and a report, from the log."""

from pathlib import Path
from typing import Annotated

from typer import Option

from elvis.cli.learning_options import AllCalls, App, AsJson, Callers, Db, Published, names, show
from elvis.errors import ElvisError
from elvis.options import DEFAULT_DB


def learn(
    db: Db = DEFAULT_DB,
    features: Annotated[
        str | None,
        Option(metavar="A,B", help="The learning state, or none. Default: initiative,phase."),
    ] = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Write a policy file.")] = None,
    report: Annotated[Path | None, Option(metavar="FILE", help="Write an HTML report.")] = None,
    compare: Annotated[
        list[str] | None,
        Option(metavar="A,B", help="Try other features on held-out dialogues. Repeatable."),
    ] = None,
    markov: Annotated[
        bool, Option("--markov", help="As in 1998: credit no step but the last.")
    ] = False,
    published: Published = False,
    callers: Callers = "",
    all_calls: AllCalls = False,
    app: App = "mail",
    seed: Annotated[int, Option(metavar="N", min=0, help="For the bootstrap.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Learn from the log which strategy is best in each state."""
    from elvis.apps import load_app
    from elvis.learning.logged.corpus import read_corpus
    from elvis.learning.report.lesson import Lesson
    from elvis.learning.report.page import write_report
    from elvis.learning.report.summary import as_lines, as_object

    outputs = [path.resolve() for path in (db, save, report) if path]
    if len(set(outputs)) < len(outputs):
        raise ElvisError("--db, --save and --report name the same file. Give each its own.")
    corpus = read_corpus(
        db, load_app(app), names(callers), published=published, all_calls=all_calls
    )
    chosen = corpus.default_features if features is None else _features(features)
    rivals = [_features(text) for text in compare or ()]
    lesson = Lesson.learn(corpus, chosen, rivals, markov=markov, seed=seed)
    if save:
        lesson.save(save)
    if report:
        write_report(report, lesson)
    written = [f"Wrote {path}." for path in (save, report) if path]
    if save and not lesson.findings.policy:
        written.append("These calls decide no choice, so the policy holds only the defaults.")
    show(as_json, as_object(lesson), [*as_lines(lesson), *written])


def _features(text: str) -> list[str]:
    tidy = text.lower().replace("-", "_").replace("summarise", "summarize")
    return [name for name in names(tidy) if name != "none"]
