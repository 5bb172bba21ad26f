"""A strategy as a short list of rules, condensed from an evolved population."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from elvis.learning.evolution.dialogues import START, Bools, Floats, Ints, Strategy
from elvis.learning.evolution.memory import Memory
from elvis.learning.evolution.population import Population

_TIE = 0.5
"""Acts whose payoffs differ by less than this many turns are equally good."""
_STANDARD_ERRORS = 2
_TRIES_TO_JUDGE = 3
_BUSIEST_STATES = 32


@dataclass(frozen=True)
class Rule:
    mask: int
    bits: int
    act: int

    def condition(self, length: int) -> str:
        return "".join(
            str(self.bits >> i & 1) if self.mask >> i & 1 else "#" for i in range(length)
        )


def following(rules: Sequence[Rule]) -> Strategy:
    """The first rule that matches acts."""
    masks, bits, acts = np.array([(rule.mask, rule.bits, rule.act) for rule in rules]).T
    return lambda states: acts[(states[:, None] & masks == bits).argmax(axis=1)]


def condense(population: Population, memory: Memory, payoffs: Floats) -> list[Rule]:
    """Rules that take a best act in every state to which they lead, as far as memory tells.

    They may guess about an act that was seldom tried, until the guess lies on their own path.
    """
    regrets = memory.regrets(payoffs)
    good = (regrets < _TIE) & (memory.tries > 0)
    bad = (regrets >= _TIE + _STANDARD_ERRORS * memory.doubts()) & (memory.tries >= _TRIES_TO_JUDGE)
    values = memory.values(payoffs)
    # A good strategy never comes to a state in which a reward has already been thrown away.
    wanted = good.any(axis=1) & (values >= values[START] - _TIE * memory.turn_cost)
    while True:
        rules = _cover(population, memory, wanted, good, bad)
        acts = following(rules)(memory.states)
        taken = np.arange(len(acts)), acts
        guessed = memory.reached(acts) & good.any(axis=1) & ~good[taken] & ~(wanted & bad[taken])
        if not guessed.any():
            return rules
        wanted |= guessed
        bad[guessed] = ~good[guessed]


def _cover(
    population: Population, memory: Memory, wanted: Bools, good: Bools, bad: Bools
) -> list[Rule]:
    """The start's rule comes first, so that the list reads in order. The last matches any state."""
    visits = memory.tries.sum(axis=1)
    visits[START] = visits.sum()
    left = np.flatnonzero(wanted)
    left = left[np.argsort(-visits[left], kind="stable")]
    rules: list[Rule] = []
    while left.size:
        states = memory.states[left]
        rule = _most_useful(population, states, (good[left] * visits[left, None]).T, bad[left].T)
        rules.append(rule)
        left = left[states & rule.mask != rule.bits]
    return [*rules[:-1], Rule(0, 0, rules[-1].act)]


def _most_useful(population: Population, states: Ints, worth: Floats, bad: Bools) -> Rule:
    """Widens each classifier that serves a busy state, and takes the one that then serves most."""
    busiest = states[:_BUSIEST_STATES]
    served = _matches(population.mask, population.bits, busiest)
    served &= worth[population.act, : len(busiest)] > 0
    useful = served.any(axis=1)
    masks, acts = population.mask[useful], population.act[useful]
    bits, wrong = busiest[served[useful].argmax(axis=1)], bad[acts]

    def errs(masks: Ints) -> Bools:
        return np.asarray((_matches(masks, bits, states) & wrong).any(axis=1))

    bit_count = int(max(states.max(), masks.max())).bit_length()
    masks = np.where(errs(masks), (1 << bit_count) - 1, masks)
    for bit in reversed(range(bit_count)):
        wider = masks & ~(1 << bit)
        masks = np.where(errs(wider), masks, wider)
    best = (_matches(masks, bits, states) * worth[acts]).sum(axis=1).argmax()
    return Rule(int(masks[best]), int(bits[best] & masks[best]), int(acts[best]))


def _matches(masks: Ints, bits: Ints, states: Ints) -> Bools:
    return np.asarray((states ^ bits[:, None]) & masks[:, None] == 0)
