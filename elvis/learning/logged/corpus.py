"""The log's calls as episodes."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from elvis.apps import App
from elvis.dialogue.design import Design
from elvis.dialogue.policies import Situation
from elvis.errors import ElvisError
from elvis.learning.logged.calls import Calls, reading_calls
from elvis.learning.logged.rewards import Rewards, rewards_of
from elvis.learning.paradise.function import formula
from elvis.learning.strategy.episodes import Episodes, Steps

_CHOICES = """
    SELECT place, probability, value, choice, options, state, features
    FROM chosen CROSS JOIN choices ON call_id = id ORDER BY place, number
"""


@dataclass(frozen=True)
class Corpus:
    app: App
    episodes: Episodes
    rewards: Rewards
    callers: dict[str, int]
    label: str
    left_out: list[str]

    @property
    def design(self) -> Design:
        return self.app.design

    @property
    def default_features(self) -> list[str]:
        """The opening strategy and the task phase; or the facts on which the options depend."""
        if self.app.situations:
            return list(self.app.situations[0].features)
        opening = self.design.states[0].choice
        wanted = [*([opening.name] if opening else []), "phase"]
        return [name for name in wanted if name in self.episodes.features]

    @property
    def headline(self) -> str:
        dialogues, participants = len(self.episodes.reward), self.episodes.participants
        return f"{dialogues:,} dialogues with {self.label} ({participants:,} participants)"

    @property
    def function(self) -> str:
        rewards = self.rewards
        origin = "Fitted" if rewards.analysis else "The published function,"
        return f"Performance = {formula(rewards.weights)}. {origin} {rewards.reason}."

    @property
    def notes(self) -> list[str]:
        analysis, made = self.rewards.analysis, self.episodes.choices
        unmade = [name for name in self.design.choices if name not in made]
        return [
            *(f"For {name}: {what}." for name, what in self.rewards.stand_ins.items()),
            *(f"In the fit: {note}" for note in (analysis.notes if analysis else ())),
            *self.left_out,
            *(f"No call came to the choice '{name}', so its default stands." for name in unmade),
        ]


def read_corpus(
    path: Path,
    app: App,
    callers: Sequence[str] = (),
    *,
    published: bool = False,
    all_calls: bool = False,
) -> Corpus:
    with reading_calls(path, app.design.name, callers, prefer_assigned=not all_calls) as calls:
        rewards = rewards_of(calls, published=published)
        situations, steps = _steps(calls, app.design)
    episodes = Episodes(situations, steps, rewards.values, calls.participant)
    return Corpus(app, episodes, rewards, calls.callers, calls.label, calls.notes)


def _steps(calls: Calls, design: Design) -> tuple[list[Situation], Steps]:
    places = {(c.name, o): i for c in design.choices.values() for i, o in enumerate(c.options)}
    seen: dict[tuple[str, ...], int] = {}
    try:
        rows = [
            (row[0], seen.setdefault(row[3:], len(seen)), places[row[3], row[2]], row[1])
            for row in calls.db.execute(_CHOICES)
        ]
    except KeyError as error:
        raise ElvisError(
            f"The log has the strategy {'='.join(error.args[0])}, which the {design.name} "
            "application lacks. Name the one that made the log with --app."
        ) from None
    if not rows:
        raise ElvisError("No call in the log made a choice, so there is nothing to learn.")
    choices = design.choices
    situations = [
        Situation(choices[name], tuple(json.loads(options)), state, json.loads(features), 0)
        for name, options, state, features in seen
    ]
    table = np.array(rows).T
    dialogue, situation, option = table[:3].astype(np.int64)
    return situations, Steps(dialogue, situation, option, table[3])
