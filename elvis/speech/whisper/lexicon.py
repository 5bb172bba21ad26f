"""A grammar's words as trees of symbols (tokens or phonemes), built once for each vocabulary."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Generic, TypeAlias, TypeVar
from weakref import WeakKeyDictionary

from elvis.grammar import Grammar, Position, Vocabulary

Symbol = TypeVar("Symbol")
_Written: TypeAlias = tuple[str, ...]

_SHARED_TREES = 2048


class Tree(Generic[Symbol]):
    __slots__ = ("following", "words")

    def __init__(self) -> None:
        self.following: dict[Symbol, Tree[Symbol]] = {}
        self.words: tuple[str, ...] = ()
        """Those that end here."""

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
    """Calls on one mailbox have grammars of their own, but share the trees."""

    def __init__(self, forms: Callable[[str, _Written], Iterable[Sequence[Symbol]]]) -> None:
        self._forms = forms
        self._shared = lru_cache(_SHARED_TREES)(self._build)
        self._known: WeakKeyDictionary[Grammar, dict[Vocabulary, Tree[Symbol]]]
        self._known = WeakKeyDictionary()

    def at(self, grammar: Grammar, position: Position) -> list[Tree[Symbol]]:
        """The trees of all words that may come next."""
        trees = self._known.setdefault(grammar, {})
        vocabularies = position.vocabularies + position.fillers
        for words in vocabularies:
            if words not in trees:
                trees[words] = self._shared(tuple((w, grammar.written(w)) for w in sorted(words)))
        return [trees[words] for words in vocabularies]

    def _build(self, words: Iterable[tuple[str, _Written]]) -> Tree[Symbol]:
        tree: Tree[Symbol] = Tree()
        for word, written in words:
            for symbols in self._forms(word, written):
                tree.add(symbols, word)
        return tree
