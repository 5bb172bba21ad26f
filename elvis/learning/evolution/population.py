"""XCS's classifiers as parallel arrays, and the action sets that they form."""

from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np

from elvis.learning.evolution.dialogues import Bools, Floats, Ints

_FIRST_FITNESS = 0.01


@dataclass
class Population:
    """A condition is `bits` wherever `mask` is set, and the wildcard # elsewhere."""

    mask: Ints
    bits: Ints
    act: Ints
    numerosity: Ints
    experience: Ints
    """The replays that the classifier has been through."""
    prediction: Floats
    error: Floats
    fitness: Floats
    set_size: Floats

    @classmethod
    def born(cls, mask: Ints, states: Ints, act: Ints) -> Self:
        """Classifiers that match these states. The next replay tells what they are worth."""
        return cls(
            mask,
            states & mask,
            act,
            numerosity=np.ones_like(mask),
            experience=np.zeros_like(mask),
            prediction=np.zeros(len(mask)),
            error=np.full(len(mask), np.inf),
            fitness=np.full(len(mask), _FIRST_FITNESS),
            set_size=np.ones(len(mask)),
        )

    def __len__(self) -> int:
        return len(self.mask)

    def __getitem__(self, chosen: Ints | Bools) -> Self:
        return type(self)(*(column[chosen] for column in self._columns()))

    def __add__(self, newcomers: Self) -> Self:
        """A newcomer that is already there only adds to its twin's numerosity."""
        both = type(self)(
            *map(np.concatenate, zip(self._columns(), newcomers._columns(), strict=True))
        )
        identity = (both.act << 48) | (both.mask << 24) | both.bits
        _, first, twins = np.unique(identity, return_index=True, return_inverse=True)
        merged = both[first]
        merged.numerosity = np.bincount(twins, both.numerosity).astype(np.int64)
        return merged

    def _columns(self) -> list[Any]:
        return [getattr(self, column.name) for column in fields(self)]


@dataclass(frozen=True)
class ActionSets:
    """Which classifiers advocate which niche's act in its state, as a list of pairs."""

    niche: Ints
    member: Ints
    count: int

    @classmethod
    def of(cls, population: Population, states: Ints, acts: Ints) -> Self:
        niches, members = [], []
        for act in np.unique(acts):
            (here,), (own,) = np.nonzero(acts == act), np.nonzero(population.act == act)
            matches = states[here, None] & population.mask[own] == population.bits[own]
            rows, columns = np.divmod(np.flatnonzero(matches), max(len(own), 1))
            niches.append(here[rows])
            members.append(own[columns])
        return cls(np.concatenate(niches), np.concatenate(members), len(states))

    def total(self, by_pair: Floats | Ints | Bools) -> Floats:
        return np.bincount(self.niche, by_pair, self.count).astype(float)

    def best(self, by_pair: Floats | Ints) -> Ints:
        """Each set's member with the highest score; -1 for an empty set."""
        top = np.full(self.count, -np.inf)
        np.maximum.at(top, self.niche, by_pair.astype(float))
        winners = np.full(self.count, -1)
        wins = by_pair == top[self.niche]
        winners[self.niche[wins]] = self.member[wins]
        return winners
