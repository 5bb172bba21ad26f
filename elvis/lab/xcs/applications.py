"""This module evolves readable rules for any application, from calls that chose by chance.

Each choice has an XCS of its own, over yes-or-no tests of whatever features the calls logged.

A step's payoff is the call's reward, plus what its later steps lost by not following the rules so
far. A choice's list starts with the overall leader, and an evolved condition goes on top while it
surely gains. The held-out participants value the list by importance sampling.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from elvis.dialogue.design import Choice
from elvis.dialogue.policies import DefaultPolicy, Situation
from elvis.dialogue.policy_file import word_for
from elvis.errors import ElvisError
from elvis.lab.learning.corpus import Corpus
from elvis.lab.learning.evaluation import value_of_options
from elvis.lab.learning.findings import LearnedRule, instruction
from elvis.lab.learning.results import save_rules, usable_features
from elvis.lab.learning.states import OR, Episodes, LearningState, is_count
from elvis.lab.statistics import Estimate, Flags, Floats, Integers
from elvis.lab.xcs.stepwise import Parameters, StepwiseXcs

NOISY = Parameters(population=400, learning_rate=0.02, tolerated_error=0.1, wildcard_chance=0.8)
"""Real rewards are noisy, so predictions move slowly. Errors are in standard deviations."""
MAX_RULES = 12
"""For one choice."""
HELD_OUT = 4
"""One participant in this many only judges the rules."""
_ROUNDS = 3
_REPLAYS = 4000
"""Steps that a choice's XCS learns from in each round."""
_MAX_BITS = 60
_TESTS_PER_FEATURE = 4
_MIN_TRIES = 10
_STANDARD_ERRORS = 3.5
"""A rule must gain this surely, since it is the best of many."""


@dataclass(frozen=True)
class Evolution:
    """An evolution is the rules that XCS gave for an application, and what they are worth."""

    corpus: Corpus
    learned: list[LearnedRule]
    classifiers: int
    held_out: Estimate | None
    """Their mean reward on calls that they were not evolved from, if enough chose as they do."""

    @property
    def rules(self) -> list[dict[str, Any]]:
        """A table with a row for each rule, in order."""
        return [rule.as_row() for rule in self.learned]

    def save(self, path: Path | str) -> None:
        save_rules(Path(path), self.learned, self.corpus, "Evolved")


def evolve_rules(corpus: Corpus, seed: int = 0, parameters: Parameters = NOISY) -> Evolution:
    held = corpus.episodes.cluster % HELD_OUT == HELD_OUT - 1
    episodes, features = corpus.episodes.only(~held), usable_features(corpus)
    rng, steps = Random(seed), episodes.steps
    learners = [_Learner(episodes, c, features, parameters, rng) for c in episodes.choices.values()]
    reward = (episodes.reward - episodes.reward.mean()) / (episodes.reward.std() or 1)
    regret = np.zeros(len(steps.option))
    for _ in range(_ROUNDS):
        # A step's payoff is the call's reward, plus what its later steps lost by not following
        # the rules so far. So a strategy that pays only with the right sequel is found.
        lost = np.cumsum(regret)
        later = lost[np.searchsorted(steps.dialogue, steps.dialogue, "right") - 1] - lost
        for learner in learners:
            regret[learner.steps] = learner.learn((reward[steps.dialogue] + later)[learner.steps])
    value = None
    with suppress(ElvisError):
        if held.any():
            judges = corpus.episodes.only(held)
            by_choice = {learner.choice: learner for learner in learners}
            taken = np.array([by_choice[s.choice].option_in(s) for s in judges.situations])
            value = value_of_options(taken[judges.steps.situation], judges).value
    rules = [rule for learner in learners for rule in learner.rules()]
    return Evolution(corpus, rules, sum(len(each.xcs.population) for each in learners), value)


@dataclass(frozen=True)
class _Test:
    """One bit of a state: a count is at least `value`, or any other feature equals it."""

    feature: str
    value: int | str
    words: tuple[str, ...] = ()

    def holds(self, situation: Situation) -> bool:
        value = situation.features[self.feature]
        return (
            int(value) >= self.value
            if isinstance(self.value, int)
            else word_for(value) == self.value
        )


def _tests(situations: Sequence[Situation], features: Sequence[str]) -> Iterator[_Test]:
    for name in features:
        if all(name in each.features for each in situations):
            values = [each.features[name] for each in situations]
            if all(map(is_count, values)):
                edges = sorted({int(value) for value in values})[1:]
                spaced = {edges[2**n - 1] for n in range(_TESTS_PER_FEATURE) if 2**n <= len(edges)}
                yield from (_Test(name, edge) for edge in sorted(spaced))
            else:
                words = tuple(sorted({*map(word_for, values)}))
                yield from (_Test(name, word, words) for word in words[len(words) <= 2 :])


class _Learner:
    """Evolves classifiers for one choice, and condenses them into a list of rules."""

    def __init__(
        self,
        episodes: Episodes,
        choice: Choice,
        features: Sequence[str],
        parameters: Parameters,
        rng: Random,
    ) -> None:
        self.choice, self.steps, self._rng = choice, episodes.steps_of(choice), rng
        own = [each for each in episodes.situations if each.choice == choice]
        self._tests = list(_tests(own, features))[:_MAX_BITS]
        self.xcs = StepwiseXcs(len(self._tests), len(choice.options), parameters, rng)
        places: dict[tuple[int, tuple[str, ...]], int] = {}
        place_of = [
            places.setdefault((self._state(s), s.options), len(places))
            if s.choice == choice
            else -1
            for s in episodes.situations
        ]
        self._place = np.array(place_of)[episodes.steps.situation[self.steps]]
        self._states = np.array([state for state, _ in places], np.int64)
        self._offered = np.array([[o in offered for o in choice.options] for _, offered in places])
        self._default = np.array([self._default_among(offered) for _, offered in places])
        self._option = episodes.steps.option[self.steps]
        self._weight = 1 / episodes.steps.probability[self.steps]
        self._list: list[tuple[int, int, int]] = []

    def learn(self, payoffs: Floats) -> Floats:
        """Returns what each step lost by not taking the option that the new rules would."""
        for step in self._rng.choices(range(len(payoffs)), k=_REPLAYS) if len(payoffs) else ():
            state, option = int(self._states[self._place[step]]), int(self._option[step])
            self.xcs.reinforce(self.xcs.match(state, [option]), state, option, float(payoffs[step]))
        wanted, rule = (each[self._place] for each in self._condense(payoffs))
        width = len(self.choice.options)
        cell, cells = rule * width + self._option, (len(self._list) + 1) * width
        counts = np.bincount(cell, minlength=cells)
        means = np.bincount(cell, payoffs, cells) / counts.clip(1)
        known = np.minimum(counts[cell], counts[rule * width + wanted]) >= _MIN_TRIES
        return np.where(known, means[rule * width + wanted] - means[cell], 0)

    def option_in(self, situation: Situation) -> int:
        state, options = self._state(situation), self.choice.options
        fitting = (o for mask, bits, o in self._list if state & mask == bits)
        offered = (option for option in fitting if options[option] in situation.options)
        return next(offered, self._default_among(situation.options))

    def rules(self) -> Iterator[LearnedRule]:
        for mask, bits, option in self._list:
            state = LearningState(self.choice, tuple(self._conditions(mask, bits).items()))
            value = self.choice.options[option]
            yield LearnedRule(state, value, f"{instruction(state, value)}.", None)

    def _condense(self, payoffs: Floats) -> tuple[Integers, Integers]:
        """Keeps putting the rule that gains most on top. Gives each state's option and rule."""
        width, states = len(self.choice.options), len(self._states)
        cell, weight = self._place * width + self._option, self._weight
        sums = [np.ones(len(cell)), weight, weight * payoffs]
        sums += [weight**2 * payoffs**power for power in range(3)]
        by_cell = np.stack(
            [np.bincount(cell, s, states * width).reshape(-1, width) for s in sums], 2
        )
        tables: Floats = by_cell.astype(float)
        masks, bits = self._candidates()
        fits = self._states & masks[:, None] == bits[:, None]
        wanted, rule, self._list = self._default.copy(), np.zeros(states, np.int64), []
        while len(self._list) < MAX_RULES:
            changes = self._offered & (wanted[:, None] != np.arange(width))
            as_now = tables[np.arange(states), wanted]
            gains = np.array(
                [_gains(fits & changes[:, o], tables[:, o], as_now) for o in range(width)]
            )
            if not self._list:  # The last rule fits any state, and need not be sure.
                option, best = self._leader(tables.sum(axis=0)), 0
            else:
                option, best = map(int, np.unravel_index(gains.argmax(), gains.shape))
                if gains[option, best] <= 0:
                    break
            self._list.insert(0, (int(masks[best]), int(bits[best]), option))
            ruled = fits[best] & self._offered[:, option]
            wanted[ruled], rule[ruled] = option, len(self._list)
        return wanted, rule

    def _leader(self, totals: Floats) -> int:
        tries, means = totals[:, 0], totals[:, 2] / totals[:, 1].clip(1)
        if (tries >= _MIN_TRIES).sum() < 2:
            return int(tries.argmax())
        return int(np.where(tries >= _MIN_TRIES, means, -np.inf).argmax())

    def _candidates(self) -> Integers:
        """The evolved conditions, each also with one test fewer or with one alone. Widest first."""
        found = {(0, 0)}
        for each in self.xcs.population.values():
            own = [1 << bit for bit in range(len(self._tests)) if each.mask >> bit & 1]
            masks = {each.mask, *own, *(each.mask ^ bit for bit in own)}
            found |= {(mask, each.bits & mask) for mask in masks}
        return np.array(sorted(found, key=lambda pair: (pair[0].bit_count(), pair)), np.int64).T

    def _state(self, situation: Situation) -> int:
        return sum(test.holds(situation) << bit for bit, test in enumerate(self._tests))

    def _default_among(self, offered: tuple[str, ...]) -> int:
        default = DefaultPolicy().choose(Situation(self.choice, offered, "", {}, 0)).value
        return self.choice.options.index(default)

    def _conditions(self, mask: int, bits: int) -> dict[str, str]:
        tested = [(t, bool(bits >> n & 1)) for n, t in enumerate(self._tests) if mask >> n & 1]
        conditions = {}
        for name in dict.fromkeys(test.feature for test, _ in tested):
            own = [(test, holds) for test, holds in tested if test.feature == name]
            if words := own[0][0].words:
                fitting = (w for w in words if all((w == t.value) == holds for t, holds in own))
                conditions[name] = OR.join(fitting)
            else:
                low = max((int(t.value) for t, holds in own if holds), default=0)
                high = min((int(t.value) - 1 for t, holds in own if not holds), default=None)
                span = f"{low}+" if high is None else f"{low}-{high}"
                conditions[name] = str(low) if low == high else span
        return conditions


def _gains(changed: Flags, proposed: Floats, as_now: Floats) -> Floats:
    """For each condition, the least that it gains in all, from sums over the states it changes."""
    means, variances, enough = [], [], np.ones(len(changed), bool)
    for table in proposed, as_now:
        tries, weight, total, squares, first, second = (changed @ table).T
        mean = total / weight.clip(1)
        means.append(mean)
        variances.append(
            (second - 2 * mean * first + mean**2 * squares).clip(0) / weight.clip(1) ** 2
        )
        enough &= tries >= _MIN_TRIES
    least = means[0] - means[1] - _STANDARD_ERRORS * np.sqrt(sum(variances)) - 1e-9
    return np.where(enough, least * (changed @ as_now[:, 1]), 0)
