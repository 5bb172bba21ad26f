"""Dialogues as the learner sees them: a run of choices each, and one reward at the end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from elvis.dialogue.design import Choice
from elvis.dialogue.policies import Situation
from elvis.learning.statistics import Flags, Floats, Integers


@dataclass(frozen=True)
class Steps:
    """One item for each choice made, in order of dialogue and then of time."""

    dialogue: Integers
    situation: Integers
    option: Integers
    """The place of the value taken among all of the choice's options."""
    probability: Floats

    @property
    def is_last(self) -> Flags:
        return np.append(np.diff(self.dialogue) != 0, True)


@dataclass(frozen=True)
class Episodes:
    situations: Sequence[Situation]
    """Each distinct one, once."""
    steps: Steps
    reward: Floats
    participant: Integers
    """Numbered from 0, with no gaps."""

    @property
    def participants(self) -> int:
        return int(self.participant.max()) + 1

    @property
    def choices(self) -> Mapping[str, Choice]:
        return {situation.choice.name: situation.choice for situation in self.situations}

    @property
    def features(self) -> list[str]:
        return list(dict.fromkeys(name for each in self.situations for name in each.features))
