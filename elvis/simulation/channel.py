"""What ELVIS hears of a simulated user's words, drawn from rates measured on its recogniser."""

import json
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import Protocol

from elvis.grammar import Grammar, Meaning, Recognition, Verdict
from elvis.simulation.populations import Traits

MEASURED = Path(__file__).with_name("measured.json")
"""benchmarks/learning_hearing.py writes it."""
_TRIES = 20


class Channel(Protocol):
    def carry(
        self, words: str, grammar: Grammar, speaker: Traits, rng: Random
    ) -> tuple[Recognition, float]:
        """What was recognised, and how many seconds the words took."""


@lru_cache(maxsize=8192)
def meaning_of(words: str, grammar: Grammar) -> Meaning | None:
    return grammar.match(words)


def kind_of(words: str, said: Meaning | None) -> str:
    if said is None:
        return "outside"
    if not said.slots:
        return "command"
    return "name" if len(words.split()) <= 2 else "request"


def outcome_of(said: Meaning | None, heard: Recognition) -> str:
    if heard.meaning is None:
        return "rejected"
    if heard.meaning != said:
        return "wrong"
    return "doubted" if heard.rivals else "right"


class MeasuredChannel:
    def __init__(self) -> None:
        measured = json.loads(MEASURED.read_bytes())
        self._counts: dict[str, dict[str, dict[str, int]]] = measured["outcomes"]
        self.seconds_per_character: dict[str, float] = measured["seconds_per_character"]

    def carry(
        self, words: str, grammar: Grammar, speaker: Traits, rng: Random
    ) -> tuple[Recognition, float]:
        said = meaning_of(words, grammar)
        counts = self._counts[speaker.line][kind_of(words, said)]
        (outcome,) = rng.choices(list(counts), list(counts.values()))
        heard = Recognition(words, Verdict.OUTSIDE, confidence=0.0)
        if outcome == "right":
            heard = Recognition(words, Verdict.COMPLETE, said)
        elif outcome != "rejected":
            other, meaning = _confusion(words, said, grammar, rng)
            if meaning and outcome == "wrong":
                heard = Recognition(other, Verdict.COMPLETE, meaning)
            elif meaning:
                heard = Recognition(words, Verdict.COMPLETE, said, rivals=(meaning,))
        return heard, len(words) * self.seconds_per_character["user"]


def _confusion(
    words: str, said: Meaning | None, grammar: Grammar, rng: Random
) -> tuple[str, Meaning | None]:
    """Words outside the grammar lose their end. Others become another sentence of it."""
    if said is None:
        parts = words.split()
        for length in range(len(parts) - 1, 0, -1):
            if meaning := meaning_of(start := " ".join(parts[:length]), grammar):
                return start, meaning
    for _ in range(_TRIES):
        other = grammar.sample(rng, said.intent if said and said.slots else None)
        if (meaning := grammar.match(other)) != said:
            return other, meaning
    return words, None
