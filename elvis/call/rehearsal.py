"""Uses idle time to get ready for the caller's next turn."""

from collections.abc import Iterator
from concurrent.futures import Future
from functools import partial
from itertools import islice
from typing import Any

from elvis.call import timing
from elvis.call.engines import Engines
from elvis.call.workers import WHEN_IDLE
from elvis.grammar import Grammar
from elvis.speech.clauses import clauses


class Rehearsal:
    """Keeps at most one job under way, so that a worker stays free for what is urgent."""

    def __init__(
        self, engines: Engines, grammar: Grammar, likely: Future[list[str]], speed: float
    ) -> None:
        self._jobs = self._plan(engines, grammar, likely, speed)
        self._job: Future[Any] | None = engines.recognizer

    def step(self) -> None:
        if self._job and self._job.done():
            if not self._job.cancelled():
                self._job.result()  # raises a failure, such as a recogniser that did not load
            self._job = next(self._jobs, None)

    @staticmethod
    def _plan(
        engines: Engines, grammar: Grammar, likely: Future[list[str]], speed: float
    ) -> Iterator[Future[Any]]:
        submit = engines.workers.submit
        yield submit(partial(engines.recognizer.result().prepare, grammar), within=1.0)
        yield likely
        for sentence in likely.result()[: timing.MAX_LIKELY_SENTENCES]:
            for clause in islice(clauses(sentence, opening=True), 1):
                if engines.voice.ready(clause, speed) is None:
                    yield submit(partial(engines.voice.say, clause, speed), WHEN_IDLE)
