"""Turns the lists of a grammar file into phrases."""

from collections.abc import Iterator

from hassil import RangeFractionType, Sentence, is_template, sample_expression

from elvis.grammar.phrases import Phrases, Value
from elvis.grammar.schema import ListSpec, RangeSpec, ValueSpec
from elvis.grammar.templates import TemplateError, extent, parse
from elvis.grammar.words import number_words

MAX_RANGE = 10_000


def phrase_count(spec: ListSpec, rules: dict[str, Sentence]) -> int:
    """Checks a list, and counts its phrases without making them."""
    if spec.range:
        wholes = (spec.range.stop - spec.range.start) // spec.range.step + 1
        if not 0 < wholes <= MAX_RANGE:
            raise TemplateError(
                f"a range must count upwards, through at most {MAX_RANGE:,} numbers"
            )
        return wholes * len(_fractions(spec.range))
    texts = (value if isinstance(value, str) else value.template for value in spec.values or ())
    return sum(_variants(text, rules) if is_template(text) else 1 for text in texts)


def phrases_of(spec: ListSpec, rules: dict[str, Sentence]) -> Phrases:
    if spec.wildcard:
        return Phrases.wildcard(spec.max_words)
    phrases = Phrases()
    values = _range_values(spec.range) if spec.range else _text_values(spec.values or [], rules)
    for text, value in values:
        phrases.add(text, value)
    return phrases


def _variants(template: str, rules: dict[str, Sentence]) -> int:
    size = extent(parse(template).expression, rules, {})
    if size.lists:
        raise TemplateError(f"the value '{template}' may not use another list")
    return size.variants


def _text_values(
    values: list[str | ValueSpec], rules: dict[str, Sentence]
) -> Iterator[tuple[str, Value]]:
    for spec in values:
        if isinstance(spec, str):
            template, value = spec, Value(None if is_template(spec) else spec)
        else:
            template, value = spec.template, Value(spec.out, spec.context)
        if is_template(template):
            for text in sample_expression(parse(template).expression, expansion_rules=rules):
                yield text, value
        else:
            yield template, value


def _range_values(spec: RangeSpec) -> Iterator[tuple[str, Value]]:
    wholes, fractions = range(spec.start, spec.stop + 1, spec.step), _fractions(spec)
    for number in (whole + part for whole in wholes for part in fractions):
        value = Value(number if spec.multiplier is None else number * spec.multiplier)
        yield number_words(number), value
        if number >= 100 and number == int(number):  # Smaller ones are spelt out anyway.
            yield str(number), value


def _fractions(spec: RangeSpec) -> list[float]:
    return [0, *RangeFractionType.get_fractions(spec.fractions)]
