"""The one step that matching, sampling and recognition share: from a place, by a word."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from hassil import ListReference

from elvis.grammar.phrases import Branch, Phrases, Value
from elvis.grammar.remainder import Remainder


class InList(NamedTuple):
    """A place inside a list's phrase, or inside a filler if there is no slot."""

    branch: Branch
    slot: str | None
    then: Remainder


Place: TypeAlias = Remainder | InList


class Step(NamedTuple):
    place: Place
    source: InList | None = None
    """Set if the word came from a list."""
    free: bool = False
    """A wildcard took the word."""
    value: Value | None = None
    """Set if the word ended a phrase."""


@dataclass(frozen=True)
class Walker:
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

    def phrases(self, reference: ListReference, place: Remainder) -> Phrases:
        return self.supplied.get(reference.list_name) or place.block.lists[reference.list_name]

    def steps(self, place: Place, word: str) -> Iterator[Step]:
        if isinstance(place, Remainder):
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
