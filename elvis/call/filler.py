"""Fills a wait for the dialogue with a word, so that the caller knows that the line is alive."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, count
from threading import Event, Thread
from time import monotonic

FIRST = 0.8
"""Seconds after the turn was taken, which is about one after the caller fell silent."""
SECOND = 8.0
THEN_EVERY = 20.0


def schedule(fillers: Sequence[str]) -> Iterator[tuple[float, str]]:
    """When in one wait to say what."""
    times = chain([FIRST], count(SECOND, THEN_EVERY))
    return ((at, fillers[at > FIRST]) for at in times)


@contextmanager
def filling(fillers: Sequence[str], say: Callable[[str], None] | None) -> Iterator[None]:
    """For a line without sound: while the block runs, `say` gets each word on another thread."""
    over, began = Event(), monotonic()

    def fill() -> None:
        for at, words in schedule(fillers):
            if not say or over.wait(began + at - monotonic()):
                return
            say(words)

    if say:
        Thread(target=fill, daemon=True).start()
    try:
        yield
    finally:
        over.set()
