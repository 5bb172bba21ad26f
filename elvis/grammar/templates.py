"""Parses and checks sentence templates."""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

from hassil import (
    Alternative,
    Expression,
    Group,
    ListReference,
    Permutation,
    RuleReference,
    Sentence,
    TextChunk,
    parse_sentence,
)
from hassil.errors import HassilError
from hassil.parser import ParseError

MAX_WORDS = 500
MAX_BRACKETS = 40
MAX_RULE_DEPTH = 10
MAX_PERMUTED = 8

_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}


class TemplateError(Exception):
    """A fault in one template or list. The caller knows the file and key."""


class Extent(NamedTuple):
    """A template's size with its rules written out. A list counts as one word."""

    words: int
    """In its longest sentence."""
    variants: int = 1
    lists: Mapping[str, ListReference] = {}


def parse(template: str) -> Sentence:
    if not template.strip():
        raise TemplateError("a template may not be empty")
    _check_brackets(template)
    try:
        return parse_sentence(template)
    except (ParseError, HassilError, IndexError, AssertionError):
        raise TemplateError(f"cannot parse '{template}'") from None


def extent(
    expression: Expression,
    rules: Mapping[str, Sentence],
    known: dict[str, Extent],
    within: tuple[str, ...] = (),
) -> Extent:
    """Checks on the way each rule that is not yet `known`."""
    if isinstance(expression, ListReference):
        return Extent(1, lists={expression.list_name: expression})
    if isinstance(expression, Group):
        return _joined(expression, [extent(i, rules, known, within) for i in expression.items])
    if not isinstance(expression, RuleReference):
        return Extent(len(expression.text.split()) if isinstance(expression, TextChunk) else 0)
    if (name := expression.rule_name) not in known:
        if name not in rules:
            raise TemplateError(f"<{name}> is not among the expansion_rules")
        if name in within or len(within) > MAX_RULE_DEPTH:
            raise TemplateError(f"<{name}> refers to itself, or is nested too deeply")
        known[name] = extent(rules[name].expression, rules, known, (*within, name))
    return known[name]


def _joined(group: Group, parts: list[Extent]) -> Extent:
    words, variants = [part.words for part in parts], [part.variants for part in parts]
    lists = {name: reference for part in parts for name, reference in part.lists.items()}
    if isinstance(group, Alternative):
        return Extent(max(words, default=0), sum(variants), lists)
    if sum(words) > MAX_WORDS:
        raise TemplateError(f"a sentence may have at most {MAX_WORDS} words")
    if isinstance(group, Permutation):
        if len(parts) > MAX_PERMUTED:
            raise TemplateError(f"a permutation may have at most {MAX_PERMUTED} parts")
        variants.append(math.factorial(len(parts)))
    return Extent(sum(words), math.prod(variants), lists)


def _check_brackets(template: str) -> None:
    """hassil's parser drops the rest of a template after some unmatched brackets."""
    expected: list[str] = []
    for character in re.sub(r"\\.", "", template):
        if character in _CLOSERS:
            expected.append(_CLOSERS[character])
            if len(expected) > MAX_BRACKETS:
                raise TemplateError(f"brackets may nest at most {MAX_BRACKETS} deep")
        elif character in _CLOSERS.values() and (not expected or expected.pop() != character):
            raise TemplateError(f"unmatched '{character}' in '{template}'")
    if expected:
        raise TemplateError(f"missing '{expected[-1]}' in '{template}'")
