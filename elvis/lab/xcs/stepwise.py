"""This is XCS in Butz and Wilson's textbook form, for any bit strings and any actions.

It learns from one step at a time, and keeps no memory but its population.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from math import isfinite
from random import Random
from typing import Self

from elvis.errors import ElvisError

_FIRST_FITNESS = 0.01
_OFFSPRING_FITNESS = 0.1
"""The share of its parents' fitness that a child starts with."""
_SHARES = ("rate", "chance", "drop", "fitness", "discount")


@dataclass(frozen=True)
class Parameters:
    """The parameters of a stepwise XCS have Butz and Wilson's symbols beside them.

    The values are usual ones for XCS, but for N and epsilon 0. Those were picked from about ten
    trials on the hotel task, and the results depend strongly on them.
    """

    population: int = 3000  # N
    learning_rate: float = 0.2  # beta
    discount: float = 0.95  # gamma
    tolerated_error: float = 500  # epsilon 0: half of a turn's cost in the hotel task
    accuracy_drop: float = 0.1  # alpha
    accuracy_power: float = 5  # nu
    breeding_interval: float = 25  # theta GA
    crossover_chance: float = 0.8  # chi
    mutation_chance: float = 0.04  # mu
    wildcard_chance: float = 0.33  # P#
    exploring_chance: float = 0.5  # p explr
    mature_experience: float = 20  # theta sub and theta del
    weak_fitness: float = 0.1  # delta

    def changed(self, settings: Sequence[str]) -> Self:
        """A copy with settings such as "discount=0.71"."""
        names, changed = [each.name for each in fields(self)], self
        for setting in settings:
            name, _, text = setting.partition("=")
            name = name.replace("-", "_")
            if name not in names:
                raise ElvisError(f"Unknown parameter '{name}'. Use one of: {', '.join(names)}.")
            low, high = (0, 1) if name.endswith(_SHARES) else (1e-9, 1e6)
            low, high = {"population": (100, 100_000), "accuracy_power": (1, 20)}.get(
                name, (low, high)
            )
            try:
                value = float(text)
            except ValueError:
                value = float("nan")
            if not (isfinite(value) and low <= value <= high):
                raise ElvisError(f"The parameter '{name}' takes a number from {low:g} to {high:g}.")
            changed = replace(changed, **{name: value})  # type: ignore[arg-type]
        return changed


@dataclass(slots=True, eq=False)
class Classifier:
    """A classifier predicts an action's payoff in the states that equal `bits` under `mask`."""

    mask: int
    bits: int
    action: int
    bred_at: int
    prediction: float = 0
    error: float = 0
    fitness: float = _FIRST_FITNESS
    experience: int = 0
    set_size: float = 1
    numerosity: int = 1


class StepwiseXcs:
    """A stepwise XCS is driven by `match`, `predict` and `reinforce`, once for each step."""

    def __init__(self, bit_count: int, actions: int, parameters: Parameters, rng: Random) -> None:
        self.population: dict[tuple[int, int, int], Classifier] = {}
        self._bit_count, self._actions, self._p, self._rng = bit_count, actions, parameters, rng
        self._time = self._size = 0

    def match(self, state: int, offered: Sequence[int] = ()) -> list[Classifier]:
        """The match set. Covering gives it a classifier for each action that is offered."""
        matching = [each for each in self.population.values() if state & each.mask == each.bits]
        for action in sorted({*offered} - {each.action for each in matching}):
            mask = self._random_bits(1 - self._p.wildcard_chance)
            self._delete_to(self._p.population - 1)
            matching.append(self._insert(Classifier(mask, state & mask, action, self._time)))
        return matching

    def predict(self, matching: Sequence[Classifier]) -> list[float]:
        """The prediction array. An action that no classifier proposes gets minus infinity."""
        sums, weights = [0.0] * self._actions, [0.0] * self._actions
        for each in matching:
            sums[each.action] += each.prediction * each.fitness
            weights[each.action] += each.fitness
        return [s / w if w else float("-inf") for s, w in zip(sums, weights, strict=True)]

    def reinforce(
        self, matching: Sequence[Classifier], state: int, action: int, payoff: float
    ) -> None:
        """Updates the action set, and now and then runs the genetic algorithm in it."""
        p, self._time = self._p, self._time + 1
        members = [each for each in matching if each.action == action and each.numerosity]
        size, votes, bred_at = sum(each.numerosity for each in members), [], 0
        for each in members:
            each.experience += 1
            rate = max(p.learning_rate, 1 / each.experience)
            each.prediction += rate * (payoff - each.prediction)
            each.error += rate * (abs(payoff - each.prediction) - each.error)
            each.set_size += rate * (size - each.set_size)
            excess = each.error / p.tolerated_error
            accuracy = 1 if excess < 1 else p.accuracy_drop * excess**-p.accuracy_power
            votes.append(max(accuracy, 1e-300) * each.numerosity)
            bred_at += each.bred_at * each.numerosity
        total = sum(votes)
        for each, vote in zip(members, votes, strict=True):
            each.fitness += p.learning_rate * (vote / total - each.fitness)
        if members and self._time - bred_at / size > p.breeding_interval:
            self._breed(members, state)

    def _breed(self, members: list[Classifier], state: int) -> None:
        p, rng = self._p, self._rng
        for each in members:
            each.bred_at = self._time
        parents = rng.choices(members, [each.fitness + 1e-300 for each in members], k=2)
        swapped, blend = 0, 0.0
        if rng.random() < p.crossover_chance:
            low, high = sorted(rng.randrange(self._bit_count + 1) for _ in range(2))
            swapped, blend = (parents[0].mask ^ parents[1].mask) & ((1 << high) - (1 << low)), 0.5
        for own, other in (parents, parents[::-1]):
            mask = own.mask ^ swapped ^ self._random_bits(p.mutation_chance)
            strays = rng.random() < p.mutation_chance
            child = Classifier(
                mask,
                state & mask,
                rng.randrange(self._actions) if strays else own.action,
                self._time,
                own.prediction + blend * (other.prediction - own.prediction),
                own.error + blend * (other.error - own.error),
                _OFFSPRING_FITNESS * (own.fitness + blend * (other.fitness - own.fitness)),
                set_size=own.set_size,
            )
            self._insert(next((each for each in parents if self._subsumes(each, child)), child))
        self._delete_to(p.population)

    def _subsumes(self, parent: Classifier, child: Classifier) -> bool:
        proven = (
            parent.experience > self._p.mature_experience and parent.error < self._p.tolerated_error
        )
        return proven and parent.action == child.action and not parent.mask & ~child.mask

    def _insert(self, new: Classifier) -> Classifier:
        """One that is already there gains a copy."""
        key, self._size = (new.mask, new.bits, new.action), self._size + 1
        if key in self.population:
            self.population[key].numerosity += 1
        return self.population.setdefault(key, new)

    def _delete_to(self, limit: float) -> None:
        """Takes copies from crowded action sets, and most of all from the experienced and unfit."""
        if self._size <= limit:
            return
        everyone = list(self.population.values())
        usual = sum(each.fitness for each in everyone) / self._size
        weak, mature = self._p.weak_fitness * usual, self._p.mature_experience
        votes = [
            each.set_size
            * each.numerosity
            * (
                usual / (own + 1e-100)
                if each.experience > mature and (own := each.fitness / each.numerosity) < weak
                else 1
            )
            for each in everyone
        ]
        for each in self._rng.choices(everyone, votes, k=int(self._size - limit)):
            if each.numerosity:
                each.numerosity, self._size = each.numerosity - 1, self._size - 1
                if not each.numerosity:
                    del self.population[each.mask, each.bits, each.action]

    def _random_bits(self, chance: float) -> int:
        return sum(1 << bit for bit in range(self._bit_count) if self._rng.random() < chance)
