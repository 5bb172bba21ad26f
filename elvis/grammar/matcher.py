"""Finds the meaning of some words, and picks among meanings if there are several."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from elvis.grammar.meaning import Meaning
from elvis.grammar.phrases import Value
from elvis.grammar.remainder import Block, Remainder
from elvis.grammar.walker import Place, Step, Walker
from elvis.grammar.words import join_words


class _Cost(NamedTuple):
    """The least wins. So "the last one" is a position, even with a sender called Last."""

    free: int
    listed: int
    skipped: int
    block: int


class _Filled(NamedTuple):
    slot: str
    value: Value
    text: str
    free: bool


class _Parse(NamedTuple):
    cost: _Cost
    filled: tuple[_Filled, ...] = ()
    phrase: tuple[str, ...] = ()

    def extended(self, step: Step, written: str) -> "_Parse":
        if step.source is None:
            return self
        free, listed, skipped, block = self.cost
        if step.source.slot is None:
            return _Parse(_Cost(free, listed, skipped + 1, block), self.filled)
        cost = _Cost(free + step.free, listed + (not step.free), skipped, block)
        phrase = (*self.phrase, written)
        if step.value is None:
            return _Parse(cost, self.filled, phrase)
        slot = _Filled(step.source.slot, step.value, join_words(phrase), step.free)
        return _Parse(cost, (*self.filled, slot))


def match(
    words: Sequence[tuple[str, str]],
    blocks: Sequence[Block],
    walker: Walker,
    context: Mapping[str, Any],
) -> Meaning | None:
    parses: dict[Place, _Parse] = {
        block.start: _Parse(_Cost(0, 0, 0, number)) for number, block in enumerate(blocks)
    }
    for word, written in words:
        earlier, parses = parses, {}
        for place, parse in earlier.items():
            for step in walker.steps(place, word):
                longer = parse.extended(step, written)
                if step.place not in parses or longer.cost < parses[step.place].cost:
                    parses[step.place] = longer
    for place, parse in sorted(parses.items(), key=lambda item: item[1].cost):
        if isinstance(place, Remainder) and place.moves.ends:
            gathered = dict(context)
            for filled in parse.filled:
                gathered |= filled.value.context
            if place.block.allows(gathered, partial=False):
                return _meaning(place.block, parse.filled)
    return None


def _meaning(block: Block, filled: Sequence[_Filled]) -> Meaning:
    said = {f.slot: f.text if f.value.out is None else f.value.out for f in filled}
    free = frozenset(f.slot for f in filled if f.free)
    return Meaning(block.intent, block.spec.slots | said, free)
