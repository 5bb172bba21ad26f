"""Findings say which strategy is best for each choice, and how surely, as figures and as rules.

The intervals reach further down where the best of several near-equals was taken, which flatters it.
The dialogues still needed are those that would show, four times in five, that the leader is at most
negligibly worse than any other. That assumes today's gaps, so it is only an order of magnitude.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

import numpy as np

from elvis.dialogue.design import Choice
from elvis.lab.learning.states import OR, Conditions, LearningState
from elvis.lab.learning.value_iteration import MIN_VISITS, Model, Solution
from elvis.lab.statistics import Estimate, Floats, Integers, f_tail, t_95

SAMPLES = 400
NEGLIGIBLE = 0.1
"""In standard deviations of the reward: a difference that is not worth more dialogues."""
FALSE_WINNERS = 0.025
"""Where nothing differs, the chance of naming a winner for any choice. States share half of it."""
_POWER = (1.96 + 0.84) / 1.96
"""A true gap this many times an interval's reach is found four times out of five."""
_FEW_VISITS = 30
"""So few rewards may be alike by luck, so their own spread is not trusted."""
_CURVE_POINTS = 40
_PHASES = {"0": "no scenario is done", "1": "one scenario is done", "2": "two scenarios are done"}


@dataclass(frozen=True)
class Ranking:
    """A ranking compares the strategies of a choice, in one state or over several."""

    utilities: dict[str, Estimate]
    visits: dict[str, int]
    leader: str | None
    """None unless two strategies were tried often enough to compare."""
    leads: dict[str, Estimate]
    """Of the leader over each of the others."""
    tied: list[str]
    """Those that the data cannot tell from the leader."""
    negligible: float

    @property
    def best(self) -> str | None:
        """The leader, if it is surely ahead of all the others."""
        return None if self.tied else self.leader

    def more_dialogues(self, so_far: int) -> int | None:
        """Until the leader is told from every other, or shown to be no worse to speak of."""
        if not self.leader or not all(lead.interval for lead in self.leads.values()):
            return None
        slack = self.negligible
        open_leads = (lead for lead in self.leads.values() if lead.low < -slack)
        growth = ((_POWER * (e.value - e.low) / (e.value + slack)) ** 2 for e in open_leads)
        return ceil(so_far * (max(growth, default=1) - 1))


@dataclass(frozen=True)
class LearnedRule:
    """A learned rule is one line of the policy, with the evidence for it."""

    state: LearningState
    value: str
    sentence: str
    ranking: Ranking | None

    @property
    def when(self) -> dict[str, Any]:
        return {name: _plain(value) for name, value in self.state.features}

    def as_row(self) -> dict[str, Any]:
        choice = self.state.choice.name
        return {"choice": choice, "when": self.when, "take": self.value, "sentence": self.sentence}


@dataclass(frozen=True)
class Findings:
    """The findings rank the strategies for each choice and state, and give the policy."""

    choices: dict[str, Ranking]
    states: dict[LearningState, Ranking]
    policy: dict[LearningState, str]
    rules: list[LearnedRule]
    """They take what `policy` does in every state. The first that fits decides."""


def find(model: Model, seed: int = 0, samples: int = SAMPLES) -> Findings:
    solution, resampled = model.solve(), model.bootstrap(samples, np.random.default_rng(seed))
    witnesses, spread = model.witnesses(), float(model.episodes.reward.std())

    def ranking(choice: Choice, states: Sequence[int], significance: float) -> Ranking:
        return _ranking(
            choice,
            solution.over(states),
            resampled.over(states).utilities[:, 0],
            solution.visits[0, states].sum(axis=0),
            witnesses[states].sum(axis=0).clip(max=model.episodes.clusters) - 1,
            spread,
            significance,
        )

    compared = sum(solution.over(states).best[0, 0] >= 0 for states in model.states_of.values())
    per_choice = FALSE_WINNERS / max(compared, 1)
    per_state = FALSE_WINNERS / 2 / len(model.states)
    choices = {c.name: ranking(c, states, per_choice) for c, states in model.states_of.items()}
    states = {
        state: ranking(state.choice, [number], per_state)
        if len(model.states_of[state.choice]) > 1
        else choices[state.choice.name]
        for number, state in enumerate(model.states)
    }
    chosen = zip(model.states, model.chosen(solution)[0], strict=True)
    policy = {state: _value(state.choice, option) for state, option in chosen}
    rules: list[LearnedRule] = []
    for choice in model.states_of:
        anywhere, leader = (
            LearningState(choice, ()),
            _value(choice, model.leader(solution, choice)[0]),
        )
        own = {state: each for state, each in states.items() if state.choice == choice}
        rules += _exceptions(own, policy, leader, model.episodes.choices)
        rules.append(_rule(anywhere, leader, choices[choice.name]))
    return Findings(choices, states, policy, rules)


def learning_curves(model: Model) -> tuple[list[int], dict[str, dict[str, Floats]]]:
    """Numbers of dialogues seen, and each strategy's utility after so many."""
    total = len(model.episodes.reward)
    first = min(total, 30) if total > 60 else 1
    seen = np.unique(np.geomspace(first, total, _CURVE_POINTS).round().astype(int))
    solution = model.solve((np.arange(total) < count).astype(float) for count in seen)
    return seen.tolist(), {
        choice.name: dict(
            zip(choice.options, solution.over(states).utilities[:, 0].T, strict=False)
        )
        for choice, states in model.states_of.items()
    }


def _value(choice: Choice, option: int) -> str:
    return choice.options[option] if option >= 0 else choice.default


def _ranking(
    choice: Choice,
    solution: Solution,
    resampled: Floats,
    visits: Floats,
    freedom: Integers,
    spread: float,
    significance: float,
) -> Ranking:
    utilities, compared, best = solution.utilities[0, 0], solution.visits[0, 0], solution.best[0, 0]
    tried = {name: index for index, name in enumerate(choice.options) if visits[index]}
    rivals = {
        n: i
        for n, i in tried.items()
        if best not in (-1, i) and round(compared[i], 6) >= MIN_VISITS
    }
    leads, tied = {}, []
    for name, rival in rivals.items():
        gap, df = utilities[best] - utilities[rival], min(freedom[best], freedom[rival])
        lead = leads[name] = _estimate(gap, resampled[:, best] - resampled[:, rival], df)
        error = (lead.value - lead.low) / t_95(df) if lead.interval else np.inf
        if df < _FEW_VISITS:
            error = max(error, spread * np.sqrt(1 / compared[best] + 1 / compared[rival]))
        error = max(error, 1e-4 * spread, 1e-9)  # Less than this is the iteration's rounding.
        if not lead.interval or f_tail((gap / error) ** 2, 1, df) >= significance:
            tied.append(name)
    return Ranking(
        {name: _estimate(utilities[i], resampled[:, i], freedom[i]) for name, i in tried.items()},
        {name: round(visits[index]) for name, index in tried.items()},
        choice.options[best] if rivals else None,
        leads,
        tied,
        max(NEGLIGIBLE * spread, 1e-9),
    )


def _estimate(value: float, resampled: Floats, freedom: int) -> Estimate:
    """The interval reaches further on the side from which luck may have moved the estimate."""
    misses = resampled[~np.isnan(resampled)] - value
    if freedom < 1 or not len(misses):
        return Estimate.around(value, np.inf, 0)
    luck, small_sample = float(misses.mean()), np.sqrt(1 + 1 / freedom)
    plain = Estimate.around(value, np.sqrt(np.mean(misses**2)) * small_sample, freedom)
    lucky = Estimate.around(value - luck, misses.std() * small_sample, freedom)
    return Estimate(plain.value, min(plain.low, lucky.low), max(plain.high, lucky.high))


def verdict(choice: Choice, findings: Findings, dialogues: int) -> str:
    """Says in words what was found about a choice over all of its states."""
    ranking = findings.choices[choice.name]
    *special, usual = (rule for rule in findings.rules if rule.state.choice == choice)
    if len(ranking.visits) == 1:
        return (
            f"This choice was never varied: only {usual.value} was tried, and the policy keeps it."
        )
    if not ranking.leader:
        return (
            "Fewer than two strategies were tried often enough to compare, so the policy takes "
            f"{usual.value}. Make more calls, with --policy random or in a study."
        )
    more = ranking.more_dialogues(dialogues)
    untried = [name for name in choice.options if name not in (ranking.leader, *ranking.leads)]
    sentences = [
        f"The best is {ranking.best}."
        if ranking.best
        else f"No winner: {ranking.leader} leads{_doubt(ranking)}."
    ]
    if more:
        sentences.append(f"About {float(f'{more:.2g}'):,.0f} more dialogues would settle it.")
    elif more == 0 and ranking.tied and min(ranking.visits.values()) >= _FEW_VISITS:
        sentences.append("It is no worse to speak of, so more dialogues would gain little.")
    if any(rule.value != usual.value for rule in special):
        sentences.append("In some states the policy takes another.")
    if untried:
        sentences.append(f"Tried too seldom to judge: {', '.join(untried)}.")
    return " ".join(sentences)


def instruction(state: LearningState, value: str) -> str:
    conditions = " and ".join(_condition(*pair) for pair in state.features)
    return f"{f'When {conditions}, set' if conditions else 'Set'} {state.choice.name} to {value}"


def sentence(state: LearningState, value: str, ranking: Ranking) -> str:
    """Says in words what the policy takes in a state, and how sure that is."""
    opening = instruction(state, value)
    if list(ranking.visits) == [value]:
        return f"{opening}: no other was tried."
    if not ranking.leader:
        return f"{opening}: too few dialogues to compare."
    if ranking.leader != value:
        return f"{opening}, as elsewhere: too little speaks for {ranking.leader} here."
    return f"{opening}{_doubt(ranking)}."


def _rule(state: LearningState, value: str, ranking: Ranking) -> LearnedRule:
    return LearnedRule(state, value, sentence(state, value, ranking), ranking)


def _exceptions(
    states: Mapping[LearningState, Ranking],
    policy: Mapping[LearningState, str],
    leader: str,
    choices: Mapping[str, Choice],
) -> Iterator[LearnedRule]:
    """The rules for those states of one choice that do not take its leader."""
    exceptions = [state for state in states if policy[state] != leader]
    # A state that lacks a feature also fits those that have it, which must then come first.
    for state in sorted(states, key=lambda state: -len(state.features)):
        for guard in _guards(state, [*states], choices) if state in exceptions else ():
            unmet = LearningState(state.choice, guard)
            yield LearnedRule(unmet, leader, f"{instruction(unmet, leader)}, as elsewhere.", None)
        if any({*other.features} <= {*state.features} for other in exceptions):
            yield _rule(state, policy[state], states[state])


def _guards(
    state: LearningState, siblings: Sequence[LearningState], choices: Mapping[str, Choice]
) -> Iterator[Conditions]:
    """Keep a rule that was learned while a feature had no value from states where it has one."""
    others = (other for other in siblings if {*state.features} < {*other.features})
    for name, value in {name: v for other in others for name, v in other.features}.items():
        if name not in dict(state.features) and (name in choices or value[:1].isdigit()):
            any_value = OR.join(choices[name].options) if name in choices else "0+"
            yield (*state.features, (name, any_value))


def _plain(value: str) -> str | int | list[str]:
    return value.split(OR) if OR in value else int(value) if value.isdecimal() else value


def _condition(name: str, value: str) -> str:
    if name == "phase" and value in _PHASES:
        return _PHASES[value]
    return f"{name.replace('_', ' ')} is {value}"


def _doubt(ranking: Ranking) -> str:
    tied = " or ".join(ranking.tied)
    return f", though the data cannot tell it from {tied}" if tied else ""
