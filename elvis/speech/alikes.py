"""Sentences of a grammar that sound like a transcript: Whisper's "Shivon" for a listed Siobhan."""

import heapq
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from elvis.grammar import Grammar, Position
from elvis.grammar.words import join_words, written_words
from elvis.speech.lexicon import Lexicon, Tree
from elvis.speech.sounds import distance, phonemes

_MAX_DISTANCE, _DISTANCE_PER_PHONEME = 2.0, 0.2
_SAME_SOUND = 0.3
_MAX_STEPS = 1500
_PROGRESS = 0.15
"""The walk prefers places that are further on, by this much for each phoneme."""
_MAX_FOUND = 4


class _Place(NamedTuple):
    heard: int
    """How many phonemes are accounted for."""
    words: tuple[str, ...]
    position: Position
    within: Tree[str] | None = None


def sound_alikes(text: str, grammar: Grammar, lexicon: Lexicon[str]) -> dict[str, float]:
    """Whole sentences of listed words, each with its distance from the text."""
    words = written_words(text)
    sounds = "".join(phonemes(written) for _, written in words)
    meaning = grammar.match(text)
    limit = min(_MAX_DISTANCE, _DISTANCE_PER_PHONEME * len(sounds))
    if meaning and not meaning.free_slots:
        limit = _SAME_SOUND
    found: dict[str, float] = {}
    order, seen = count(), set[_Place]()
    queue = [(0.0, next(order), 0.0, _Place(0, (), grammar.start))]
    while queue and len(seen) < _MAX_STEPS and len(found) < _MAX_FOUND:
        *_, paid, place = heapq.heappop(queue)
        if place in seen:
            continue
        seen.add(place)
        heard, said, position, within = place
        if heard == len(sounds) and not within and position.complete:
            found.setdefault(join_words(grammar.written(word)[0] for word in said), paid)
        trees = [within] if within else lexicon.at(grammar, position)
        for cost, then in _steps(place, trees, sounds[heard : heard + 1], limit - paid):
            priority = paid + cost - _PROGRESS * then.heard
            heapq.heappush(queue, (priority, -next(order), paid + cost, then))
    return found


def _steps(
    place: _Place, trees: list[Tree[str]], sound: str, budget: float
) -> Iterator[tuple[float, _Place]]:
    """The sound is dropped, a listed phoneme takes it or goes unheard, or a word ends."""
    heard, words, position, within = place
    if sound and (cost := distance(sound, "")) <= budget:
        yield cost, _Place(heard + 1, words, position, within)
    for tree in trees:
        for phoneme, branch in tree.following.items():
            for taken in ("", sound) if sound else ("",):
                if (cost := distance(taken, phoneme)) <= budget:
                    yield cost, _Place(heard + len(taken), words, position, branch)
    for word in within.words if within else ():
        if then := position.after(word):
            yield 0.0, _Place(heard, (*words, word), then)
