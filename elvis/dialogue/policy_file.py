"""A policy written as rules in a YAML file."""

from collections.abc import Collection, Mapping
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from elvis.dialogue.design import Choice
from elvis.dialogue.policies import Decision, DefaultPolicy, Situation, limit_options
from elvis.errors import ElvisError
from elvis.yamlfile import read_model, read_yaml

VERSION = "1"


class _Rule(BaseModel):
    model_config = ConfigDict(extra="forbid", str_to_lower=True)

    when: dict[str, str] = {}
    take: dict[str, str]


class _PolicyFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    version: str
    rules: list[_Rule]


class RulePolicy:
    """The first rule that fits decides. Where none does, the default stands."""

    def __init__(self, path: Path, choices: Mapping[str, Choice], features: Collection[str]):
        if (version := read_yaml(path).get("version")) != VERSION:
            raise ElvisError(
                f"{path}: version: this ELVIS reads policy files of version {VERSION}, "
                f"not {version}. Set it, or upgrade ELVIS."
            )
        self._rules: list[tuple[dict[str, str], dict[str, str]]] = []
        for number, rule in enumerate(read_model(path, _PolicyFile).rules, 1):
            try:
                self._rules.append(_checked(rule, choices, features))
            except ElvisError as error:
                raise ElvisError(f"{path}: rules.{number}: {error}") from None

    def choose(self, situation: Situation) -> Decision:
        facts = {name: str(value).lower() for name, value in situation.features.items()}
        for when, take in self._rules:
            value = take.get(situation.choice.name)
            if value in situation.options and when.items() <= facts.items():
                return Decision(situation, value, 1.0)
        return DefaultPolicy().choose(situation)


def _checked(
    rule: _Rule, choices: Mapping[str, Choice], features: Collection[str]
) -> tuple[dict[str, str], dict[str, str]]:
    for name in rule.when:
        if name not in features and name not in choices:
            known = ", ".join([*choices, *features])
            raise ElvisError(f"Unknown feature '{name}'. Use one of: {known}.")
    earlier = {name: value for name, value in rule.when.items() if name in choices}
    return rule.when | _single_values(earlier, choices), _single_values(rule.take, choices)


def _single_values(settings: Mapping[str, str], choices: Mapping[str, Choice]) -> dict[str, str]:
    if any("," in value for value in settings.values()):
        raise ElvisError("A rule names one value for each strategy.")
    options = limit_options(choices, settings.items())
    return {name: values[0] for name, values in options.items() if values != choices[name].options}
