"""A policy made of rules: the first that fits decides. Where none does, the default stands."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise, product
from typing import Self

from elvis.dialogue.design import Choice
from elvis.dialogue.policies import Decision, DefaultPolicy, Situation
from elvis.errors import ElvisError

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
    """The feature is one of the words, or lies in one of the spans."""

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
    when: tuple[Condition, ...]
    take: Mapping[str, str]


@dataclass(frozen=True)
class RulePolicy:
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
