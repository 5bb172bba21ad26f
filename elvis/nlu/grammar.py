"""A grammar matches text to a meaning, and makes up sentences of its own."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from elvis.errors import ElvisError
from elvis.nlu.dfa import DfaState, Place, Step, Walker
from elvis.nlu.grammar_loader import RuleReader, Rules
from elvis.nlu.meaning import Meaning, Recognition, Verdict
from elvis.nlu.nfa import Block, NfaState
from elvis.nlu.words import Phrases, Value, join_words, words_of, written_words

MAX_UTTERANCE_CHARACTERS = 10_000
_SAMPLING_TRIES = 1000
_SHORT_CHARACTERS = 100
_MATCHES_KEPT = 512
_WILDCARD_WORDS = ("zebra", "umbrella", "volcano")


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


def _best_parse(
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
        if isinstance(place, NfaState) and place.moves.ends:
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


def _random_walk(block: Block, walker: Walker, rng: Random) -> list[str] | None:
    """One random walk, without fillers. None if it ran into an empty list."""
    words: list[str] = []
    place: Place = block.start
    while True:
        # A whole list counts as one option, or long lists would crowd out the wording.
        options: list[list[str]] = [
            list(_WILDCARD_WORDS if entry.branch.anything else entry.branch.following)
            for entry in walker.lists_at(place)
            if entry.slot and (entry.branch.anything or entry.branch.following)
        ]
        if isinstance(place, NfaState):
            options += [[word] for word in place.moves.words]
            if place.moves.ends and words and rng.random() < (0.5 if options else 1):
                return words
        if not options:
            return None
        words.append(rng.choice(rng.choice(options)))
        steps = [s for s in walker.steps(place, words[-1]) if not s.source or s.source.slot]
        if not steps:
            return None
        place = rng.choice(steps).place


class Grammar:
    """A grammar is a file's rules, bound to one call's lists and strategies."""

    def __init__(
        self,
        rules: Rules,
        lists: Mapping[str, Phrases] | None = None,
        context: Mapping[str, Any] | None = None,
    ) -> None:
        self.recognizer_prompt = rules.recognizer_prompt
        """Text that tells a recogniser what kind of sentence to expect, if the file gives any."""
        self.recognizer_spellings = rules.recognizer_spellings
        """For some words, another way in which a recogniser may write them."""
        self.context = context or {}
        self.blocks = [block for block in rules.blocks if block.allows(self.context)]
        self.supplied = lists or {}
        """The lists that the program gives, such as a mailbox's senders."""
        self.walker = Walker(self.supplied, rules.fillers)
        own = dict.fromkeys(phrases for block in self.blocks for phrases in block.lists.values())
        self._spellings = [block.written for block in self.blocks] + [
            phrases.written for phrases in (*own, *self.walker.supplied.values(), rules.fillers)
        ]
        self._written: dict[str, tuple[str, ...]] = {}
        self._match_short = lru_cache(_MATCHES_KEPT)(self._match)
        self.start = DfaState(frozenset(block.start for block in self.blocks), self.walker, {})

    def match(self, text: str) -> Meaning | None:
        if len(text) > MAX_UTTERANCE_CHARACTERS:
            return None
        return (self._match_short if len(text) <= _SHORT_CHARACTERS else self._match)(text)

    def recognize(self, text: str) -> Recognition:
        """Typed text, judged as a recogniser would judge the same words."""
        if meaning := self.match(text):
            return Recognition(text, Verdict.COMPLETE, meaning)
        if len(text) > MAX_UTTERANCE_CHARACTERS or not self.position(text):
            return Recognition(text, Verdict.OUTSIDE)
        return Recognition(text, Verdict.UNFINISHED if words_of(text) else Verdict.NOISE)

    def key(self, key: str) -> Meaning | None:
        """What a telephone key stands for."""
        block = next((block for block in self.blocks if key in set(block.spec.keys)), None)
        return Meaning(block.intent, block.spec.slots) if block else None

    def value(self, slot: str, text: str) -> Any:
        """What these words stand for in one of the slot's lists, or None."""
        found = (phrases.value(text) for phrases in self._lists_by_slot.get(slot, ()))
        value = next(filter(None, found), None)
        return value and (text if value.out is None else value.out)

    def slots(self, intent: str) -> set[str]:
        """Those that the sentences of this intent can fill."""
        blocks = [block for block in self.blocks if block.intent == intent]
        return {reference.slot_name for block in blocks for reference in block.references}

    @cached_property
    def _lists_by_slot(self) -> dict[str, dict[Phrases, None]]:
        lists: dict[str, dict[Phrases, None]] = {}
        for block in self.blocks:
            for reference in block.references:
                phrases = self.walker.phrases(reference, block.start)
                lists.setdefault(reference.slot_name, {})[phrases] = None
        return lists

    def position(self, text: str) -> DfaState | None:
        """Where these words lead, or None if no sentence starts with them."""
        position: DfaState | None = self.start
        for word in words_of(text):
            position = position and position.after(word)
        return position

    def written(self, word: str) -> tuple[str, ...]:
        """How the grammar spells a word that a position offered: "I'd" for "id"."""
        if word not in self._written:
            found = [written[word] for written in self._spellings if word in written]
            self._written[word] = tuple(dict.fromkeys(found)) or (word,)
        return self._written[word]

    def sample(self, rng: Random, intent: str | None = None) -> str:
        blocks = [block for block in self.blocks if intent in (None, block.intent)]
        for _ in range(_SAMPLING_TRIES if blocks else 0):
            if words := _random_walk(rng.choice(blocks), self.walker, rng):
                return join_words(self.written(word)[0] for word in words)
        raise ElvisError(f"The grammar has no sentence for {intent or 'any intent'}.")

    def _match(self, text: str) -> Meaning | None:
        return _best_parse(written_words(text), self.blocks, self.walker, self.context)

    @cached_property
    def intents(self) -> list[str]:
        return list(dict.fromkeys(block.intent for block in self.blocks))


def load_grammar(path: Path) -> Grammar:
    """A file that defines all of its own lists."""
    return Grammar(RuleReader().read(path))
