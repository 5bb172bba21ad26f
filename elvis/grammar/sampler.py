"""Makes up sentences of a grammar."""

from random import Random

from elvis.grammar.remainder import Block, Remainder
from elvis.grammar.walker import Place, Walker

_WILDCARD_WORDS = ("zebra", "umbrella", "volcano")


def sample(block: Block, walker: Walker, rng: Random) -> list[str] | None:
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
        if isinstance(place, Remainder):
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
