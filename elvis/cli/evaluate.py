"""`elvis evaluate`: what a policy would score, from calls that it did not make."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from elvis.cli.learning_options import AllCalls, App, AsJson, Callers, Db, Published, names, show
from elvis.options import DEFAULT_DB


def evaluate(
    policy: Annotated[
        Path | None,
        Argument(metavar="[POLICY]", help="A policy file. Default: the application's own."),
    ] = None,
    db: Db = DEFAULT_DB,
    published: Published = False,
    callers: Callers = "",
    all_calls: AllCalls = False,
    app: App = "mail",
    as_json: AsJson = False,
) -> None:
    """Estimate a policy's performance from the log, without running it."""
    from elvis.apps import load_app
    from elvis.dialogue.policies import DefaultPolicy
    from elvis.dialogue.policy_file import read_policy
    from elvis.learning.logged.corpus import read_corpus
    from elvis.learning.strategy.offpolicy import value_of

    own = load_app(app)
    policy = policy or own.policy
    rules = read_policy(policy, own.design, own.situations) if policy else DefaultPolicy()
    corpus = read_corpus(db, own, names(callers), published=published, all_calls=all_calls)
    valuation = value_of(rules, corpus.episodes, as_offered=bool(own.situations))
    report = {
        "value": valuation.value.value,
        "interval": valuation.value.interval,
        "effective_dialogues": valuation.effective,
        "callers": corpus.callers,
        "function": corpus.rewards.source,
        "notes": corpus.notes,
    }
    lines = [
        f"{corpus.headline}. {corpus.function}",
        f"The policy would score {valuation.value}, where the logged calls average 0.",
        f"That rests on {valuation.effective:,.0f} dialogues in effect. The interval is 95%.",
    ]
    show(as_json, report, [*lines, *corpus.notes])
