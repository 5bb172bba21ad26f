"""A policy file holds rules in YAML, for any application. See docs/reference/strategies.md."""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice, pairwise, product
from pathlib import Path
from typing import Any, Self

import yaml

from elvis.dialogue.design import Choice, Design
from elvis.dialogue.policies import (
    Decision,
    DefaultPolicy,
    FunctionPolicy,
    Policy,
    Situation,
    limit_options,
    tidy_name,
)
from elvis.dialogue.state_machine import ENGINE_FEATURES
from elvis.errors import ElvisError
from elvis.plaintext import one_line
from elvis.plugins import is_python_file, load_plugin
from elvis.yamlfile import read_yaml

VERSIONS = ("1", "2")
"""Version 2 adds the keys `reward` and `features`. A file without them is written as version 1."""
MAX_RULES = 1_000
_STATES_SHOWN = 3
_EXAMPLE = "{when: {FEATURE: VALUE}, take: {CHOICE: VALUE}}"
MAX_STATES_CHECKED = 2_000
_MAX_COMPARISONS = 500_000
"""A long file has fewer states checked, so that it still loads at once."""
_COUNTS = re.compile(r"(\d{1,9}) *(?:(\+)|[-–] *(\d{1,9}))?", re.ASCII)
_ENDLESS = 10**18
_SYNONYMS = {"yes": "true", "no": "false"}


def word_for(value: object) -> str:
    word = str(value).lower()
    return _SYNONYMS.get(word, word)


@dataclass(frozen=True)
class Condition:
    """A condition holds if its feature is one of the words, or lies in one of the spans."""

    feature: str
    words: frozenset[str] = frozenset()
    spans: tuple[range, ...] = ()

    @classmethod
    def on_count(cls, feature: str, values: Sequence[str]) -> Self:
        return cls(feature, spans=tuple(_span(feature, value) for value in values))

    def holds(self, value: object) -> bool:
        if self.spans:
            return isinstance(value, int) and any(value in span for span in self.spans)
        return value is not None and word_for(value) in self.words


@dataclass(frozen=True)
class Rule:
    """A rule names the strategies to take when all of its conditions hold."""

    when: tuple[Condition, ...]
    take: Mapping[str, str]


@dataclass(frozen=True)
class RulePolicy:
    """A rule policy follows the first rule that fits, and takes the default where none does."""

    rules: Sequence[Rule]

    def choose(self, situation: Situation) -> Decision:
        value = self._value(situation)
        return Decision(situation, value, 1.0) if value else DefaultPolicy().choose(situation)

    def uncovered(
        self, choice: Choice, choices: Mapping[str, Choice], situations: Sequence[Situation]
    ) -> tuple[list[str], bool]:
        """The states, in words, where no rule makes this choice, and whether all were checked."""
        own = [rule for rule in self.rules if choice.name in rule.take]
        listed = [each for each in situations if each.choice == choice]
        if not listed and (not own or not all(rule.when for rule in own)):
            return [], True
        plain = listed or [Situation(choice, choice.options, "", {}, 0)]
        tests = [test for rule in own for test in rule.when]
        cost = len(self.rules) + sum(len(test.spans) for test in tests)
        states = _variations(plain, tests, choices)
        checked = islice(states, min(MAX_STATES_CHECKED, _MAX_COMPARISONS // cost))
        gaps = [each for each in checked if not self._value(each)]
        return [*map(_in_words, gaps)], next(states, None) is None

    def unreachable(self, choice: Choice) -> int | None:
        """The number of the first rule for this choice that follows one which always fits."""
        own = [(n, rule) for n, rule in enumerate(self.rules, 1) if choice.name in rule.take]
        hidden = (n for (_, above), (n, rule) in pairwise(own) if rule.when and not above.when)
        return next(hidden, None)

    def _value(self, situation: Situation) -> str | None:
        for rule in self.rules:
            value = rule.take.get(situation.choice.name)
            if value in situation.options and all(
                test.holds(situation.features.get(test.feature)) for test in rule.when
            ):
                return value
        return None


def _span(feature: str, text: str) -> range:
    if match := _COUNTS.fullmatch(text):
        first, or_more, last = match.groups()
        if span := range(int(first), _ENDLESS if or_more else int(last or first) + 1):
            return span
    raise ElvisError(f"'{feature}' is a count, and cannot be '{text}'. Write 2, 2-4 or 5+.")


def _variations(
    situations: Sequence[Situation], tests: Sequence[Condition], choices: Mapping[str, Choice]
) -> Iterator[Situation]:
    """Each situation with every value that the tests tell apart, for the features that it lacks."""
    values: dict[str, set[str | int]] = {}
    for test in tests:
        if test.feature in choices:
            values[test.feature] = {*choices[test.feature].options}
        elif test.spans:
            edges = {edge for span in test.spans for edge in (span.start, span.stop)}
            values.setdefault(test.feature, {0}).update(edges - {_ENDLESS})
    for combination in product(*map(sorted, values.values())):
        extra = dict(zip(values, combination, strict=True))
        for situation in situations:
            yield replace(situation, features={**extra, **situation.features})


def _in_words(situation: Situation) -> str:
    pairs = ", ".join(f"{name}: {word_for(value)}" for name, value in situation.features.items())
    return f"{{{pairs}}}"


def load_policy(name: str, design: Design, situations: Sequence[Situation] = ()) -> Policy:
    """The policy in a YAML file, or the one that a user's FILE.py sets as `POLICY`."""
    if not is_python_file(name):
        return read_policy(Path(name), design, situations)
    own = load_plugin(name, "policy", "POLICY")
    own = own() if isinstance(own, type) else own
    if not callable(choose := getattr(own, "choose", own)):
        raise ElvisError(
            f"In {name}, POLICY must be a function of a situation, or an object with such a "
            "method, `choose`."
        )
    return FunctionPolicy(choose, name)


def read_policy(path: Path, design: Design, situations: Sequence[Situation] = ()) -> RulePolicy:
    """`situations` are those that can arise, where an application can list them."""
    policy = RulePolicy(_Reader(path, design, situations).rules())
    for gap in _gaps(policy, design, situations):
        logging.getLogger(__name__).warning(one_line(f"{path}: {gap}"))
    return policy


def write_policy(
    path: Path,
    heading: str,
    rules: Sequence[tuple[str, Mapping[str, Any], Mapping[str, str]]],
    settings: Mapping[str, Mapping[str, Any]] | None = None,
) -> None:
    """Each rule is a comment, its `when` and its `take`. `settings` are further top-level keys."""

    def flow(settings: Mapping[str, Any]) -> str:
        text = yaml.safe_dump(dict(settings), default_flow_style=True, sort_keys=False, width=9999)
        return text.strip()

    lines = [
        *(f"# {one_line(line)}" for line in heading.splitlines()),
        f"version: {VERSIONS[bool(settings)]}",
        *(f"{key}: {flow(value)}" for key, value in (settings or {}).items() if value),
        "rules:",
    ]
    for comment, when, take in rules:
        lines += [f"  # {one_line(comment)}", f"  - when: {flow(when)}", f"    take: {flow(take)}"]
    try:
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    except OSError as error:
        raise ElvisError(f"Cannot write {path}: {error.strerror}. Check the path.") from None


def _gaps(policy: RulePolicy, design: Design, situations: Sequence[Situation]) -> Iterator[str]:
    for name, choice in design.choices.items():
        states, checked_all = policy.uncovered(choice, design.choices, situations)
        if states:
            shown = "; ".join(states[:_STATES_SHOWN])
            more = f"; and {len(states) - _STATES_SHOWN} more" * (len(states) > _STATES_SHOWN)
            yield f"no rule chooses '{name}' for: {shown}{more}. The default is taken there."
        if not situations and (number := policy.unreachable(choice)):
            yield f"rule {number} never chooses '{name}': one above it has no 'when'. Move it up."
        if not checked_all:
            yield f"too many states to check for '{name}'. End with a rule that has no 'when'."


class _Reader:
    def __init__(self, path: Path, design: Design, situations: Sequence[Situation]) -> None:
        self._path = path
        self._choices = design.choices
        self._by_name = {tidy_name(name): choice for name, choice in design.choices.items()}
        features = (*design.features, *ENGINE_FEATURES, "experience")
        self._words: dict[str, set[str]] = {name: set() for name in features}
        """The values of each feature. One with none is a count."""
        for situation in situations:
            for name, value in situation.features.items():
                self._words.setdefault(name, set()).add(word_for(value))

    def rules(self) -> list[Rule]:
        content = read_yaml(self._path)
        with self._at("version"):
            if content.get("version") not in VERSIONS:
                raise ElvisError(
                    "This ELVIS reads policy files that say 'version: 1' or 'version: 2'. "
                    "Set that, or upgrade ELVIS."
                )
        self._check_keys(content, ("version", "rules", "features", "reward"))
        with self._at("features"):
            self._declare(content.get("features") or {})
        rules = content.get("rules")
        with self._at("rules"):
            if not isinstance(rules, list) or not 0 < len(rules) <= MAX_RULES:
                raise ElvisError(f"List 1 to {MAX_RULES:,} 'rules', each as - {_EXAMPLE}.")
        return [self._rule(rule, "rules", number) for number, rule in enumerate(rules)]

    def _declare(self, features: object) -> None:
        if not isinstance(features, dict):
            raise ElvisError("Write 'features' as {FEATURE: [VALUE, VALUE], COUNT: []}.")
        for name, values in features.items():
            self._words.setdefault(name, set()).update(map(word_for, values and _texts(values)))

    def _rule(self, rule: object, *place: str | int) -> Rule:
        parts = rule if isinstance(rule, dict) else {}
        self._check_keys(parts, ("when", "take"), *place)
        when, take = parts.get("when") or {}, parts.get("take")
        with self._at(*place):
            if not (take and isinstance(take, dict) and isinstance(when, dict)):
                raise ElvisError(f"Write a rule as {_EXAMPLE}.")
        conditions, values = [], {}
        for name, value in when.items():
            with self._at(*place, "when", name):
                conditions.append(self._condition(name, _texts(value)))
        for name, value in take.items():
            with self._at(*place, "take", name):
                choice, options = self._strategy(name, _texts(value))
                if len(options) > 1:
                    raise ElvisError(f"A rule takes one value for '{name}'. Remove the others.")
                values[choice.name] = options[0]
        return Rule(tuple(conditions), values)

    def _condition(self, name: str, values: list[str]) -> Condition:
        tidy = "_".join(name.lower().replace("-", " ").split())
        feature = name if name in self._words else tidy
        if feature not in self._words:
            if tidy_name(name) not in self._by_name:
                known = ", ".join([*self._words, *self._choices])
                raise ElvisError(f"Unknown feature '{name}'. Use one of: {known}.")
            choice, options = self._strategy(name, values)
            return Condition(choice.name, frozenset(map(word_for, options)))
        if not (allowed := self._words[feature]):
            return Condition.on_count(feature, values)
        for value in values:
            if word_for(value) not in allowed:
                known = ", ".join(sorted(allowed))
                raise ElvisError(f"Unknown value '{value}' for '{name}'. Use one of: {known}.")
        return Condition(feature, frozenset(map(word_for, values)))

    def _strategy(self, name: str, values: list[str]) -> tuple[Choice, tuple[str, ...]]:
        options = limit_options(self._choices, [(name, ",".join(values))])
        choice = self._by_name[tidy_name(name)]
        return choice, options[choice.name]

    def _check_keys(
        self, mapping: Mapping[str, Any], known: Sequence[str], *place: str | int
    ) -> None:
        for key in mapping:
            with self._at(*place, key):
                if key not in known:
                    raise ElvisError(f"Unknown key '{key}'. Use {' or '.join(known)}.")

    @contextmanager
    def _at(self, *place: str | int) -> Iterator[None]:
        try:
            yield
        except ElvisError as error:
            raise ElvisError(f"{self._path}, line {_line(self._path, place)}: {error}") from None


def _texts(value: object) -> list[str]:
    values = value if isinstance(value, list) else [value]
    if not values or not all(isinstance(each, str) and each.strip() for each in values):
        raise ElvisError("Give a value, or a list of values such as [A, B].")
    return [str(each).strip() for each in values]


def _line(path: Path, place: Sequence[str | int]) -> int:
    """Of the key or item at this place, or of the nearest one around it that exists."""
    node: Any = yaml.compose(path.read_bytes(), yaml.CBaseLoader)
    line = 0
    for step in place:
        if isinstance(step, int):
            start = node = node.value[step]
        elif pair := next((pair for pair in node.value if pair[0].value == step), None):
            start, node = pair
        else:
            break
        line = start.start_mark.line
    return line + 1
