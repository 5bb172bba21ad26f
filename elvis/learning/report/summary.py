"""A lesson as JSON, and as text."""

from collections.abc import Iterator
from typing import Any

from elvis.learning.report.lesson import Lesson
from elvis.learning.strategy.findings import Ranking
from elvis.learning.strategy.wording import sentence


def as_object(lesson: Lesson) -> dict[str, Any]:
    corpus, findings = lesson.corpus, lesson.findings
    choices = {name: _ranking(each, lesson) for name, each in findings.choices.items()}
    return {
        "utilities": {name: choice["utilities"] for name, choice in choices.items()},
        "choices": choices,
        "states": [
            {
                "choice": state.choice.name,
                "features": dict(state.features),
                "sentence": sentence(state, findings),
                "taken": findings.policy.get(state, state.choice.default),
                **_ranking(ranking, lesson),
            }
            for state, ranking in findings.states.items()
        ],
        "features": lesson.model.features,
        "dialogues": lesson.dialogues,
        "participants": corpus.episodes.participants,
        "callers": corpus.callers,
        "function": corpus.rewards.source,
        "weights": corpus.rewards.weights,
        "stand_ins": corpus.rewards.stand_ins,
        "held_out": [
            {
                "features": trial.features,
                "states": trial.states,
                "value": trial.value.value,
                "interval": trial.value.interval,
                "lead": trial.lead.value,
                "lead_interval": trial.lead.interval,
            }
            for trial in lesson.trials
        ],
        "notes": [corpus.function, *corpus.notes],
    }


def as_lines(lesson: Lesson) -> Iterator[str]:
    corpus = lesson.corpus
    yield from (f"{corpus.headline}.", corpus.function, *corpus.notes)
    for name, ranking in lesson.findings.choices.items():
        yield from ("", f"{name}: {lesson.verdicts[name]}")
        width = max(map(len, ranking.utilities))
        for value, utility in ranking.utilities.items():
            yield f"  {value:{width}}  {utility}  taken {ranking.visits[value]:,} times"
    if lesson.trials:
        yield from ("", "Policies learned on other features, judged on held-out dialogues:")
        width = max(len(trial.name) for trial in lesson.trials)
        for number, trial in enumerate(lesson.trials):
            lead = f"lead {trial.lead}" if number else "in use"
            yield f"  {trial.name:{width}}  {trial.value}  {lead}"
    yield from ("", "Intervals are 95%, over participants.")


def _ranking(ranking: Ranking, lesson: Lesson) -> dict[str, Any]:
    return {
        "utilities": {value: each.value for value, each in ranking.utilities.items()},
        "intervals": {value: each.interval for value, each in ranking.utilities.items()},
        "visits": ranking.visits,
        "best": ranking.best,
        "tied_with": ranking.tied,
        "more_dialogues": ranking.more_dialogues(lesson.dialogues),
    }
