"""A grammar ready for use: a file's rules with one call's lists and strategies."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import Any

from elvis.errors import ElvisError
from elvis.grammar import matcher, sampler
from elvis.grammar.meaning import Meaning, Recognition, Verdict
from elvis.grammar.phrases import Phrases
from elvis.grammar.position import Position
from elvis.grammar.rules import RuleReader, Rules
from elvis.grammar.walker import Walker
from elvis.grammar.words import join_words, words_of, written_words

MAX_UTTERANCE_CHARACTERS = 10_000
_SAMPLING_TRIES = 1000
_SHORT_CHARACTERS = 100
_MATCHES_KEPT = 512


class Grammar:
    def __init__(
        self,
        rules: Rules,
        lists: Mapping[str, Phrases] | None = None,
        context: Mapping[str, Any] | None = None,
    ) -> None:
        self._context = context or {}
        self._blocks = [block for block in rules.blocks if block.allows(self._context)]
        self._walker = Walker(lists or {}, rules.fillers)
        own = dict.fromkeys(phrases for block in self._blocks for phrases in block.lists.values())
        self._spellings = [block.written for block in self._blocks] + [
            phrases.written for phrases in (*own, *self._walker.supplied.values(), rules.fillers)
        ]
        self._match_short = lru_cache(_MATCHES_KEPT)(self._match)
        self.start = Position(frozenset(block.start for block in self._blocks), self._walker, {})

    def match(self, text: str) -> Meaning | None:
        if len(text) > MAX_UTTERANCE_CHARACTERS:
            return None
        return (self._match_short if len(text) <= _SHORT_CHARACTERS else self._match)(text)

    def recognize(self, text: str) -> Recognition:
        """Typed text, judged as a recogniser would judge the same words."""
        if meaning := self.match(text):
            return Recognition(text, Verdict.COMPLETE, meaning)
        return Recognition(text, Verdict.OUTSIDE)

    def key(self, key: str) -> Meaning | None:
        """What a telephone key stands for."""
        block = next((block for block in self._blocks if key in set(block.spec.keys)), None)
        return Meaning(block.intent, block.spec.slots) if block else None

    def position(self, text: str) -> Position | None:
        """Where these words lead, or None if no sentence starts with them."""
        position: Position | None = self.start
        for word in words_of(text):
            position = position and position.after(word)
        return position

    def written(self, word: str) -> tuple[str, ...]:
        """How the grammar spells a word that a position offered: "I'd" for "id"."""
        found = dict.fromkeys(written[word] for written in self._spellings if word in written)
        return tuple(found) or (word,)

    def sample(self, rng: Random, intent: str | None = None) -> str:
        blocks = [block for block in self._blocks if intent in (None, block.intent)]
        for _ in range(_SAMPLING_TRIES if blocks else 0):
            if words := sampler.sample(rng.choice(blocks), self._walker, rng):
                return join_words(self.written(word)[0] for word in words)
        raise ElvisError(f"The grammar has no sentence for {intent or 'any intent'}.")

    def _match(self, text: str) -> Meaning | None:
        return matcher.match(written_words(text), self._blocks, self._walker, self._context)

    @property
    def intents(self) -> list[str]:
        return list(dict.fromkeys(block.intent for block in self._blocks))


def load_grammar(path: Path) -> Grammar:
    """A file that defines all of its own lists."""
    return Grammar(RuleReader().read(path))
