"""The values of one slot list, as a tree of words."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from elvis.grammar.words import written_words


@dataclass(frozen=True)
class Value:
    out: Any
    """What goes into the slot. None stands for the words themselves."""
    context: Mapping[str, Any] = field(default_factory=dict)


class Branch:
    """A place in a list, after some words of a phrase."""

    __slots__ = ("_vocabulary", "anything", "following", "values")

    def __init__(self) -> None:
        self.following: dict[str, Branch] = {}
        self.anything: Branch | None = None
        """Where any word at all leads, in a wildcard."""
        self.values: tuple[Value, ...] = ()
        """Those of the phrases that end here."""
        self._vocabulary: frozenset[str] | None = None

    @property
    def vocabulary(self) -> frozenset[str]:
        if self._vocabulary is None:
            self._vocabulary = frozenset(self.following)
        return self._vocabulary


class Phrases:
    """Phrases are text, never templates, so any sender or subject can be one."""

    def __init__(self, phrases: Iterable[tuple[str, Any]] = ()) -> None:
        self.root = Branch()
        self.written: dict[str, str] = {}
        """How each word was first spelt."""
        for text, out in phrases:
            self.add(text, Value(out))

    @classmethod
    def wildcard(cls, max_words: int | None = None) -> Self:
        phrases = cls()
        branch = phrases.root
        for _ in range(max_words or 1):
            branch.anything = Branch()
            branch = branch.anything
            branch.values = (Value(None),)
        if max_words is None:
            branch.anything = branch
        return phrases

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        """Each phrase, as its written words."""
        pending: list[tuple[tuple[str, ...], Branch]] = [((), self.root)]
        while pending:
            words, branch = pending.pop()
            if branch.values:
                yield words
            pending += [((*words, self.written[w]), then) for w, then in branch.following.items()]

    def add(self, text: str, value: Value) -> None:
        branch = self.root
        for word, written in written_words(text):
            self.written.setdefault(word, written)
            if word not in branch.following:
                branch.following[word] = Branch()
            branch = branch.following[word]
        # Of equal phrases the first wins, unless their contexts can tell them apart.
        if branch is not self.root and all(value.context != old.context for old in branch.values):
            branch.values += (value,)
