"""The manner is how fast and how loud ELVIS speaks, which the caller sets by voice."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from elvis.nlu import Meaning

WORDS_A_MINUTE = 200
"""Of the default voice at speed 1, with its pauses, as benchmarks/tts/pace.py measures it."""


class Scale(NamedTuple):
    """The steps of one setting. `up` and `down` name both an intent and the phrase for it."""

    name: str
    steps: tuple[float, ...]
    up: str
    down: str

    @property
    def intents(self) -> tuple[str, ...]:
        return self.up, self.down, f"set_{self.name}"

    def moved(self, value: float, by: int = 0) -> float:
        """So many steps from the one nearest to the value."""
        nearest = min(range(len(self.steps)), key=lambda place: abs(self.steps[place] - value))
        return self.steps[min(max(nearest + by, 0), len(self.steps) - 1)]


SPEED = Scale(
    "speed", (0.5, 0.7, 0.85, 1.0, 1.2, 1.4, 1.7, 2.0, 2.25, 2.5, 2.75, 3.0), "faster", "slower"
)
VOLUME = Scale("volume", (0.125, 0.25, 0.5, 1.0, 1.6, 2.8), "louder", "quieter")
MANNER_CONTROLS = frozenset(SPEED.intents + VOLUME.intents)


@dataclass(frozen=True)
class Manner:
    """Each setting is a factor on the voice's own."""

    speed: float = 1.0
    volume: float = 1.0

    def adjusted(self, request: Meaning) -> tuple[Self, str]:
        """The manner after one of MANNER_CONTROLS, and the phrase that says what came of it.

        The slot `steps` makes a move larger. A setting is named by `times` or `words` a minute.
        """
        intent, slots = request.intent, request.slots
        scale = SPEED if intent in SPEED.intents else VOLUME
        before = getattr(self, scale.name)
        if intent in (scale.up, scale.down):
            steps = int(slots.get("steps", 1))
            after = scale.moved(before, steps if intent == scale.up else -steps)
            phrase = f"no_{intent}" if after == before else intent
        else:
            words = int(slots.get("words", 0))
            after = scale.moved(words / WORDS_A_MINUTE or float(slots.get("times", 1)))
            way = scale.up if after > before else scale.down if after < before else "no_change"
            phrase = f"normal_{scale.name}" if after == 1 else way
        return replace(self, **{scale.name: after}), phrase
