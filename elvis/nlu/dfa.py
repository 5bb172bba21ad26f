"""A grammar is walked word by word, as a deterministic automaton (DFA) that is built on demand."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

from hassil import ListReference

from elvis.nlu.nfa import NfaState
from elvis.nlu.words import Branch, Phrases, Value


class InList(NamedTuple):
    """This is a place inside a list's phrase, or inside a skip word if there is no slot."""

    branch: Branch
    slot: str | None
    then: NfaState


Place: TypeAlias = NfaState | InList


class Step(NamedTuple):
    """A step is one way in which a word leads on from a place."""

    place: Place
    source: InList | None = None
    """Set if the word came from a list."""
    free: bool = False
    """A wildcard took the word."""
    value: Value | None = None
    """Set if the word ended a phrase."""


@dataclass(frozen=True)
class Walker:
    """A walker takes steps through a grammar's templates, its lists and its skip words."""

    supplied: Mapping[str, Phrases]
    fillers: Phrases

    def lists_at(self, place: Place) -> list[InList]:
        """The lists from which the next word may come."""
        if isinstance(place, InList):
            return [place]
        entries = [InList(self.fillers.root, None, place)]
        for reference, then in place.moves.lists:
            entries.append(InList(self.phrases(reference, place).root, reference.slot_name, then))
        return entries

    def phrases(self, reference: ListReference, place: NfaState) -> Phrases:
        return self.supplied.get(reference.list_name) or place.block.lists[reference.list_name]

    def steps(self, place: Place, word: str) -> Iterator[Step]:
        if isinstance(place, NfaState):
            yield from map(Step, place.moves.words.get(word, ()))
            if not place.moves.lists and word not in self.fillers.root.following:
                return  # As at most places, for most words.
        for source in self.lists_at(place):
            if listed := source.branch.following.get(word):
                yield from _enter(listed, source, free=False)
            if source.branch.anything:
                yield from _enter(source.branch.anything, source, free=True)


def _enter(branch: Branch, source: InList, *, free: bool) -> Iterator[Step]:
    for value in branch.values:
        if not value.context or source.then.block.allows(value.context):
            yield Step(source.then, source, free, value)
            break
    if branch.following or branch.anything:
        yield Step(InList(branch, source.slot, source.then), source, free)


Vocabulary: TypeAlias = frozenset[str]
"""A list's vocabulary is one long-lived object, so work done on it can be cached."""

_UNLISTED = ""
_OPENINGS_KEPT = 4096


class _Openings:
    """What the templates allow after some NFA states, whatever lists a call supplies."""

    def __init__(self, states: frozenset[NfaState]) -> None:
        self.complete = any(state.moves.ends for state in states)
        self.words: dict[str, list[NfaState]] = {}
        for state in states:
            for word, following in state.moves.words.items():
                self.words.setdefault(word, []).extend(following)
        self.vocabulary = frozenset(self.words)
        self.lists = [entry for state in states for entry in state.moves.lists]


_openings = lru_cache(_OPENINGS_KEPT)(_Openings)


class DfaState:
    """A DFA state is all the places to which some words may have led. Equal ones are shared."""

    def __init__(
        self, places: frozenset[Place], walker: Walker, known: dict[frozenset[Place], "DfaState"]
    ) -> None:
        self._places = places
        self._walker = walker
        self._known = known
        self._after: dict[str, DfaState | None] = {}

    @property
    def complete(self) -> bool:
        """A sentence may end here."""
        return self._openings.complete

    @cached_property
    def vocabularies(self) -> tuple[Vocabulary, ...]:
        """The words that may come next: first the templates' own, then one set for each list."""
        listed = (branch.vocabulary for branch, entries in self._lists.items() if entries[0].slot)
        return tuple(filter(None, dict.fromkeys([self._openings.vocabulary, *listed])))

    @cached_property
    def fillers(self) -> tuple[Vocabulary, ...]:
        """The skip words that may come next."""
        begun = [branch for branch, entries in self._lists.items() if not entries[0].slot]
        branches = [self._walker.fillers.root, *begun] if self._nfa_states else begun
        return tuple(filter(None, dict.fromkeys(branch.vocabulary for branch in branches)))

    @cached_property
    def open(self) -> bool:
        """A wildcard takes any word here."""
        return any(branch.anything for branch in self._lists)

    @cached_property
    def beside_wildcard(self) -> set[Phrases]:
        """The lists that may start here, and fill the same slot as a wildcard."""
        wild = {
            e.slot for branch, entries in self._lists.items() if branch.anything for e in entries
        }
        return {
            phrases
            for reference, then in self._openings.lists
            if reference.slot_name in wild
            and (phrases := self._walker.phrases(reference, then)).root.following
        }

    def lists(self, word: str) -> bool:
        """The word may come next, and needs no wildcard."""
        return any(word in words for words in self.vocabularies + self.fillers)

    @property
    def extendable(self) -> bool:
        """More than fillers may follow."""
        return self.open or bool(self.vocabularies)

    def after(self, word: str) -> "DfaState | None":
        """Where a word leads in any role: listed, filler or part of a wildcard."""
        if not self.lists(word):
            word = _UNLISTED
        if word not in self._after:
            places = frozenset(self._places_after(word))
            state = DfaState(places, self._walker, self._known)
            self._after[word] = self._known.setdefault(places, state) if places else None
        return self._after[word]

    def after_any(self) -> "DfaState | None":
        """Where a word leads as part of a wildcard only."""
        return self.after(_UNLISTED)

    def _places_after(self, word: str) -> Iterator[Place]:
        yield from self._openings.words.get(word, ())
        entries = [
            entry
            for branch, entries in self._lists.items()
            if branch.anything or word in branch.following
            for entry in entries
        ]
        if word in (fillers := self._walker.fillers.root).following:
            entries += (InList(fillers, None, state) for state in self._nfa_states)
        for entry in entries:
            yield from (step.place for step in self._walker.steps(entry, word))

    @cached_property
    def _nfa_states(self) -> frozenset[NfaState]:
        return frozenset(place for place in self._places if isinstance(place, NfaState))

    @cached_property
    def _openings(self) -> _Openings:
        return _openings(self._nfa_states)

    @cached_property
    def _lists(self) -> dict[Branch, list[InList]]:
        """The phrases that may start or go on here. Skip words could start anywhere."""
        entries = [place for place in self._places if isinstance(place, InList)]
        for reference, then in self._openings.lists:
            root = self._walker.phrases(reference, then).root
            entries.append(InList(root, reference.slot_name, then))
        by_branch: dict[Branch, list[InList]] = {}
        for entry in entries:
            by_branch.setdefault(entry.branch, []).append(entry)
        return by_branch
