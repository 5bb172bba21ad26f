"""Evolved rules as people read them: in sentences, and in a policy file."""

from collections.abc import Sequence
from pathlib import Path

from elvis.apps.hotel.acts import CHOICE, GREETED
from elvis.dialogue.policy_file import write_policy
from elvis.learning.evolution.rules import Rule
from elvis.learning.evolution.task import Task


def sentence(rule: Rule, task: Task) -> str:
    facts = ", ".join(_fact(feature, holds) for feature, holds in _when(rule, task).items())
    return f"{facts or 'otherwise'}: {task.acts[rule.act].phrase}"


def save(path: Path, rules: Sequence[Rule], task: Task, command: str) -> None:
    heading = f"Evolved with a simulated user. The first rule that fits acts.\n{command}"
    entries = [
        (sentence(rule, task), _when(rule, task), {CHOICE: task.acts[rule.act].name})
        for rule in rules
    ]
    write_policy(path, heading, entries)


def _when(rule: Rule, task: Task) -> dict[str, bool]:
    symbols = zip(task.features, rule.condition(len(task.features)), strict=True)
    return {feature: symbol == "1" for feature, symbol in symbols if symbol != "#"}


def _fact(feature: str, holds: bool) -> str:
    if feature == GREETED:
        return feature if holds else f"not {feature}"
    return feature.replace("_", " " if holds else " un")
