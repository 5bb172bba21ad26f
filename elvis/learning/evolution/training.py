"""Training in rounds: play some dialogues, remember them, and evolve on all so far."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from elvis.learning.evolution.dialogues import Floats, Strategy
from elvis.learning.evolution.exploration import MOODS, Mood, exploring
from elvis.learning.evolution.memory import Memory
from elvis.learning.evolution.rules import Rule, condense
from elvis.learning.evolution.task import Task
from elvis.learning.evolution.xcs import XCS, Settings

TEST_DIALOGUES = 10_000
_ROUND_ENDS = (10, 15, 25, 35, 50, 70)
"""In each power of ten, so that a long run begins exactly as a short one does."""
_LARGEST_BATCH = 20_000


class Training:
    def __init__(self, task: Task, seed: int, settings: Settings | None = None) -> None:
        self._task = task
        self._rng = np.random.default_rng([seed, 0])
        self._played = 0
        self._payoffs: Floats | None = None
        self.memory = Memory(len(task.acts))
        self.xcs = XCS(len(task.features), self._rng, settings or Settings())

    def run(self, dialogues: int) -> None:
        """Goes on until this many have been played in all."""
        for end in round_ends(dialogues):
            if end > self._played:
                self._play(end - self._played)
                self._played = end
                self._payoffs = self.xcs.learn(self.memory)

    def rules(self) -> list[Rule]:
        assert self._payoffs is not None, "run() comes first"
        return condense(self.xcs.population, self.memory, self._payoffs)

    def _play(self, dialogues: int) -> None:
        strategies = [self._exploring(mood) for mood in MOODS]
        for number, strategy in enumerate(strategies):
            share = len(range(number, dialogues, len(strategies)))
            for done in range(0, share, _LARGEST_BATCH):
                batch = min(_LARGEST_BATCH, share - done)
                self.memory.add(self._task.play(strategy, batch, self._rng))

    def _exploring(self, mood: Mood) -> Strategy:
        if self._payoffs is None:
            return lambda states: self._rng.integers(self.memory.act_count, size=len(states))
        return exploring(self.memory, self._payoffs, mood, self._rng)


def round_ends(dialogues: int) -> Iterator[int]:
    for end in (step * 10**power for power in count() for step in _ROUND_ENDS):
        yield min(end, dialogues)
        if end >= dialogues:
            return


def mean_payoff(task: Task, strategy: Strategy, seed: int) -> float:
    """Over fresh test dialogues."""
    rng = np.random.default_rng([seed, 1])
    return float(task.play(strategy, TEST_DIALOGUES, rng).payoffs.mean())
