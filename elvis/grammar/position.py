"""All the places that some words may have led to, as one state for a recogniser to walk."""

from functools import cached_property
from typing import TypeAlias

from elvis.grammar.phrases import Phrases
from elvis.grammar.remainder import Remainder
from elvis.grammar.walker import InList, Place, Walker

Vocabulary: TypeAlias = frozenset[str]
"""A list's vocabulary is one long-lived object, so work done on it can be cached."""

_UNLISTED = ""


class Position:
    """Two runs of words that leave the same things to say reach the same object."""

    def __init__(
        self, places: frozenset[Place], walker: Walker, known: dict[frozenset[Place], "Position"]
    ) -> None:
        self._places = places
        self._walker = walker
        self._known = known
        self._after: dict[str, Position | None] = {}

    @cached_property
    def complete(self) -> bool:
        """A sentence may end here."""
        return any(remainder.moves.ends for remainder in self._remainders)

    @cached_property
    def vocabularies(self) -> tuple[Vocabulary, ...]:
        """The words that may come next: first the templates' own, then one set for each list."""
        own = frozenset(word for remainder in self._remainders for word in remainder.moves.words)
        listed = (entry.branch.vocabulary for entry in self._lists if entry.slot)
        return tuple(filter(None, dict.fromkeys([own, *listed])))

    @cached_property
    def fillers(self) -> tuple[Vocabulary, ...]:
        """The skip words that may come next."""
        skipped = (entry.branch.vocabulary for entry in self._lists if not entry.slot)
        return tuple(filter(None, dict.fromkeys(skipped)))

    @cached_property
    def open(self) -> bool:
        """A wildcard takes any word here."""
        return any(entry.branch.anything for entry in self._lists)

    @cached_property
    def beside_wildcard(self) -> set[Phrases]:
        """The lists that may start here, and fill the same slot as a wildcard."""
        wild = {entry.slot for entry in self._lists if entry.branch.anything}
        return {
            phrases
            for remainder in self._remainders
            for reference, _ in remainder.moves.lists
            if reference.slot_name in wild
            and (phrases := self._walker.phrases(reference, remainder)).root.following
        }

    def lists(self, word: str) -> bool:
        """The word may come next, and needs no wildcard."""
        return any(word in words for words in self.vocabularies + self.fillers)

    @property
    def extendable(self) -> bool:
        """More than fillers may follow."""
        return self.open or bool(self.vocabularies)

    def after(self, word: str) -> "Position | None":
        """Where a word leads in any role: listed, filler or part of a wildcard."""
        if not self.lists(word):
            word = _UNLISTED
        if word not in self._after:
            steps = (step for place in self._places for step in self._walker.steps(place, word))
            places = frozenset(step.place for step in steps)
            position = Position(places, self._walker, self._known)
            self._after[word] = self._known.setdefault(places, position) if places else None
        return self._after[word]

    def after_any(self) -> "Position | None":
        """Where a word leads as part of a wildcard only."""
        return self.after(_UNLISTED)

    @property
    def _remainders(self) -> list[Remainder]:
        return [place for place in self._places if isinstance(place, Remainder)]

    @cached_property
    def _lists(self) -> list[InList]:
        return [entry for place in self._places for entry in self._walker.lists_at(place)]
