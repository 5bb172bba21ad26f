"""Parses and checks sentence templates, and turns a file's lists into phrases."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

from hassil import (
    Expression,
    Group,
    ListReference,
    Permutation,
    RangeFractionType,
    RuleReference,
    Sentence,
    is_template,
    parse_sentence,
    sample_expression,
)
from hassil.errors import HassilError
from hassil.parser import ParseError

from elvis.grammar.phrases import Phrases, Value
from elvis.grammar.schema import ListSpec, RangeSpec, ValueSpec
from elvis.grammar.words import number_words

MAX_PHRASES = 200_000
MAX_RANGE = 10_000
MAX_NESTING = 40
MAX_PERMUTED = 8

_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}


class TemplateError(Exception):
    """A fault in one template or list. The caller knows the file and key."""


def parse(template: str) -> Sentence:
    _check_brackets(template)
    try:
        return parse_sentence(template)
    except (ParseError, HassilError, IndexError):
        raise TemplateError(f"cannot parse '{template}'") from None


def list_references(
    expression: Expression,
    rules: Mapping[str, Sentence],
    done: set[str],
    within: tuple[str, ...] = (),
) -> Iterator[ListReference]:
    """The lists that a template uses, checking on the way the rules that are not yet `done`."""
    if isinstance(expression, ListReference):
        yield expression
    elif isinstance(expression, Group):
        if isinstance(expression, Permutation) and len(expression.items) > MAX_PERMUTED:
            raise TemplateError(f"a permutation may have at most {MAX_PERMUTED} parts")
        for item in expression.items:
            yield from list_references(item, rules, done, within)
    elif isinstance(expression, RuleReference) and (name := expression.rule_name) not in done:
        if name not in rules:
            raise TemplateError(f"<{name}> is not among the expansion_rules")
        if name in within or len(within) > MAX_NESTING // 4:
            raise TemplateError(f"<{name}> refers to itself, or is nested too deeply")
        yield from list_references(rules[name].expression, rules, done, (*within, name))
        done.add(name)


def phrases_of(spec: ListSpec, rules: dict[str, Sentence]) -> Phrases:
    if spec.wildcard:
        return Phrases.wildcard(spec.max_words)
    phrases = Phrases()
    values = _range_values(spec.range) if spec.range else _text_values(spec.values or [], rules)
    for text, value in islice(values, MAX_PHRASES):
        phrases.add(text, value)
    if next(values, None):
        raise TemplateError(f"a list may hold at most {MAX_PHRASES:,} phrases")
    return phrases


def _text_values(
    values: list[str | ValueSpec], rules: dict[str, Sentence]
) -> Iterator[tuple[str, Value]]:
    for spec in values:
        if isinstance(spec, str):
            template, value = spec, Value(None if is_template(spec) else spec)
        else:
            template, value = spec.template, Value(spec.out, spec.context)
        if not is_template(template):
            yield template, value
            continue
        expression = parse(template).expression
        if any(list_references(expression, rules, set())):
            raise TemplateError(f"the value '{template}' may not use another list")
        for text in sample_expression(expression, expansion_rules=rules):
            yield text, value


def _range_values(spec: RangeSpec) -> Iterator[tuple[str, Value]]:
    wholes = range(spec.start, spec.stop + 1, spec.step)
    if not 0 < len(wholes) <= MAX_RANGE:
        raise TemplateError(f"a range must count upwards, through at most {MAX_RANGE:,} numbers")
    fractions = RangeFractionType.get_fractions(spec.fractions)  # type: ignore[arg-type]
    for number in (whole + part for whole in wholes for part in [0, *fractions]):
        value = Value(number if spec.multiplier is None else number * spec.multiplier)
        yield number_words(number), value
        if number >= 100 and number == int(number):  # Smaller ones are spelt out anyway.
            yield str(number), value


def _check_brackets(template: str) -> None:
    """hassil's parser drops the rest of a template after some unmatched brackets."""
    expected: list[str] = []
    for character in re.sub(r"\\.", "", template):
        if character in _CLOSERS:
            expected.append(_CLOSERS[character])
            if len(expected) > MAX_NESTING:
                raise TemplateError(f"brackets may nest at most {MAX_NESTING} deep")
        elif character in _CLOSERS.values() and (not expected or expected.pop() != character):
            raise TemplateError(f"unmatched '{character}' in '{template}'")
    if expected:
        raise TemplateError(f"missing '{expected[-1]}' in '{template}'")
