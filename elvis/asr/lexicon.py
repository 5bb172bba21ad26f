"""A grammar as recognisers need it: example sentences, and words as trees of tokens or phonemes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from random import Random
from typing import Generic, TypeAlias, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from elvis.errors import ElvisError
from elvis.nlu import DfaState, Grammar, Phrases, Vocabulary, words_of

Symbol = TypeVar("Symbol")
Form: TypeAlias = tuple[Sequence[Symbol], str]
"""Symbols for a word, and what they say: the word, or a phrase that starts with it."""
_Written: TypeAlias = tuple[str, ...]

_SHARED_TREES, _SHARED_WORDS = 2048, 8192
_SHORT_LIST = 12
"""The beam search loses no word of a list that is no longer than this."""


class Tree(Generic[Symbol]):
    """A prefix tree of words, spelt in tokens or phonemes."""

    __slots__ = ("_symbols", "following", "words")

    def __init__(self) -> None:
        self.following: dict[Symbol, Tree[Symbol]] = {}
        self.words: tuple[str, ...] = ()
        """Those that end here."""
        self._symbols: NDArray[np.intp] | None = None

    def tokens(self: "Tree[int]") -> NDArray[np.intp]:
        """Those that may follow, in a tree that is complete."""
        if self._symbols is None:
            self._symbols = np.fromiter(self.following, np.intp)
        return self._symbols

    def add(self, symbols: Sequence[Symbol], word: str) -> None:
        tree = self
        for symbol in symbols:
            if symbol not in tree.following:
                tree.following[symbol] = Tree()
            tree = tree.following[symbol]
        tree.words += (word,)

    def find(self, symbols: Sequence[Symbol]) -> tuple[str, ...]:
        tree = self
        for symbol in symbols:
            if symbol not in tree.following:
                return ()
            tree = tree.following[symbol]
        return tree.words


class Lexicon(Generic[Symbol]):
    """The prefix trees of a grammar's words. Grammars with the same words share them."""

    def __init__(self, forms: Callable[[str, _Written], Sequence[Form[Symbol]]]) -> None:
        self._forms = lru_cache(_SHARED_WORDS)(forms)
        self._shared = lru_cache(_SHARED_TREES)(self._build)
        self._known: WeakKeyDictionary[Grammar, dict[Vocabulary, Tree[Symbol]]]
        self._known = WeakKeyDictionary()
        self._of_lists: WeakKeyDictionary[Phrases, Tree[Symbol]] = WeakKeyDictionary()

    def at(self, grammar: Grammar, position: DfaState) -> list[Tree[Symbol]]:
        """The trees of all words that may come next."""
        return self.trees(grammar, position.vocabularies + position.fillers)

    def trees(self, grammar: Grammar, vocabularies: Sequence[Vocabulary]) -> list[Tree[Symbol]]:
        trees = self._known.setdefault(grammar, {})
        for words in vocabularies:
            if words not in trees:
                trees[words] = self._tree(grammar, words)
        return [trees[words] for words in vocabularies]

    def _tree(self, grammar: Grammar, words: Vocabulary) -> Tree[Symbol]:
        """A list that the application supplies is spelt once, for the grammars of all states."""
        for phrases in grammar.supplied.values():
            if words is phrases.root.vocabulary:
                if phrases not in self._of_lists:
                    spelt = ((w, _written(grammar, w)) for w in sorted(words))
                    self._of_lists[phrases] = self._build(spelt)
                return self._of_lists[phrases]
        return self._shared(tuple((w, _written(grammar, w)) for w in sorted(words)))

    def _build(self, words: Iterable[tuple[str, _Written]]) -> Tree[Symbol]:
        tree: Tree[Symbol] = Tree()
        for word, written in words:
            for symbols, said in self._forms(word, written):
                tree.add(symbols, said)
        return tree


def _written(grammar: Grammar, word: str) -> _Written:
    other = grammar.recognizer_spellings.get(word)
    return (*grammar.written(word), other) if other else grammar.written(word)


def examples(grammar: Grammar, count: int) -> Iterator[str]:
    """The same sentences each time."""
    rng = Random(0)
    with suppress(ElvisError):  # the grammar has no sentence
        yield from (grammar.sample(rng) for _ in range(count))


def walk(grammar: Grammar, sentence: str) -> Iterator[tuple[DfaState, str]]:
    """Each word of a sentence, after the position at which it comes."""
    position: DfaState | None = grammar.start
    for word in words_of(sentence):
        if position:
            yield position, word
            position = position.after(word)


def lists_of(grammar: Grammar) -> dict[Vocabulary, Phrases]:
    """The supplied lists and the grammar's own long ones, each by its phrases' first words."""
    own = (phrases for block in grammar.blocks for phrases in block.lists.values())
    long = (phrases for phrases in own if len(phrases.root.following) > _SHORT_LIST)
    return {phrases.root.vocabulary: phrases for phrases in (*long, *grammar.supplied.values())}
