"""Who the simulated users are. These traits are assumptions, not measurements of people."""

from dataclasses import dataclass
from random import Random

from elvis.errors import ElvisError

VOICES = ("en_US-john-medium", "en_US-bryce-medium")
"""Some other Piper voices babble when given a single word."""


@dataclass(frozen=True)
class Traits:
    experience: int
    """Calls made before this one."""
    aptitude: float
    """The chance of knowing what to say, unprompted, in a first call."""
    patience: int
    """Setbacks borne before hanging up."""
    barging: float
    """The chance of breaking into a prompt that has said enough."""
    curiosity: float
    """The chance of asking for a summary first."""
    line: str
    voice: str

    @property
    def skill(self) -> float:
        """The chance of knowing what to say. Each call removes two fifths of the doubt."""
        return 1 - (1 - self.aptitude) * 0.6**self.experience


@dataclass(frozen=True)
class Population:
    experts: float
    """Their share."""
    line: str

    def member(self, rng: Random, calls_made: int) -> Traits:
        expert = rng.random() < self.experts
        return Traits(
            experience=calls_made + (rng.randint(10, 30) if expert else 0),
            aptitude=rng.uniform(0.1, 0.4),
            patience=rng.randint(3, 8),
            barging=rng.uniform(0.6, 1.0) if expert else rng.uniform(0.0, 0.4),
            curiosity=rng.uniform(0.1, 0.4) if expert else rng.uniform(0.3, 0.7),
            line=self.line,
            voice=rng.choice(VOICES),
        )


POPULATIONS = {
    "novices": Population(experts=0.0, line="quiet"),
    "experts": Population(experts=1.0, line="quiet"),
    "noisy-mix": Population(experts=0.5, line="noisy"),
}


def population_named(name: str) -> Population:
    if name not in POPULATIONS:
        raise ElvisError(f"Unknown population '{name}'. Use one of: {', '.join(POPULATIONS)}.")
    return POPULATIONS[name]
