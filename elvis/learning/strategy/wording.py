"""Findings as plain sentences, and as a policy file."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from elvis.dialogue.design import Choice
from elvis.dialogue.policy_file import MAX_RULES, write_policy
from elvis.errors import ElvisError
from elvis.learning.strategy.findings import NEGLIGIBLE, Findings, Ranking
from elvis.learning.strategy.states import LearningState

_Rule = tuple[str, Mapping[str, Any], Mapping[str, str]]
_PHASES = {"0": "no scenario is done", "1": "one scenario is done", "2": "two scenarios are done"}


def verdict(choice: Choice, ranking: Ranking, dialogues: int) -> str:
    """On a choice over all of its states."""
    if len(ranking.visits) == 1:
        return (
            f"Only {next(iter(ranking.visits))} was tried. The default, {choice.default}, stands."
        )
    if not ranking.best:
        return (
            "Fewer than two strategies were tried often enough to compare, so the default, "
            f"{choice.default}, stands. Make more calls, with --policy random or in a study."
        )
    more = ranking.more_dialogues(dialogues)
    untried = [name for name in choice.options if name not in (ranking.best, *ranking.leads)]
    sentences = [f"The {'leader' if ranking.tied else 'best'} is {ranking.best}{_doubt(ranking)}."]
    if more:
        sentences.append(f"About {float(f'{more:.2g}'):,.0f} more dialogues would settle it.")
    elif more == 0 and ranking.tied:
        sentences.append(f"It is at most {NEGLIGIBLE} worse, so more dialogues would gain little.")
    if untried:
        sentences.append(f"Tried too seldom to judge: {', '.join(untried)}.")
    return " ".join(sentences)


def sentence(state: LearningState, findings: Findings) -> str:
    choice, ranking = state.choice, findings.states[state]
    conditions = " and ".join(_condition(*pair) for pair in state.features)
    opening = f"When {conditions}, set" if conditions else "Set"
    if state not in findings.policy:
        return f"{opening} {choice.name} to the default, {choice.default}: too few dialogues."
    if not ranking.best:
        leader = findings.policy[state]
        return f"{opening} {choice.name} to the overall leader, {leader}: too few dialogues."
    return f"{opening} {choice.name} to {ranking.best}{_doubt(ranking)}."


def save_policy(path: Path, findings: Findings, choices: Mapping[str, Choice], origin: str) -> None:
    # The first rule that fits decides, so those that say more come first.
    states = sorted(findings.states, key=lambda state: -len(state.features))
    rules: list[_Rule] = []
    for name, choice in choices.items():
        own = [state for state in states if state.choice.name == name]
        for state in own:
            if best := findings.policy.get(state):
                rules += _guards(state, own, choices)
                when = {feature: _plain(value) for feature, value in state.features}
                rules.append((sentence(state, findings), when, {name: best}))
        if not any(not when and name in take for _, when, take in rules):
            rules.append(("In any other state, the default.", {}, {name: choice.default}))
    if len(rules) > MAX_RULES:
        raise ElvisError(f"The policy would need over {MAX_RULES:,} rules. Name fewer --features.")
    write_policy(path, origin, rules)


def _guards(
    state: LearningState, siblings: Sequence[LearningState], choices: Mapping[str, Choice]
) -> Iterator[_Rule]:
    """Keep a rule that was learned while a feature had no value from states where it has one."""
    own = {name: _plain(value) for name, value in state.features}
    for name, value in {name: v for other in siblings for name, v in other.features}.items():
        if name not in own and (name in choices or value[:1].isdigit()):
            any_value = list(choices[name].options) if name in choices else "0+"
            take = {state.choice.name: state.choice.default}
            yield "Not learned: the default.", {**own, name: any_value}, take


def _plain(value: str) -> str | int:
    return int(value) if value.isdecimal() else value


def _condition(name: str, value: str) -> str:
    if name == "phase" and value in _PHASES:
        return _PHASES[value]
    return f"{name.replace('_', ' ')} is {value}"


def _doubt(ranking: Ranking) -> str:
    tied = " or ".join(ranking.tied)
    return f", though the data cannot tell it from {tied}" if tied else ""
