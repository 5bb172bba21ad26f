"""Uses idle time to get ready for the caller's next turn."""

from collections.abc import Iterator
from concurrent.futures import Future
from functools import partial
from itertools import islice
from typing import Any

from elvis.call.engines import Engines
from elvis.call.relay import Relay, Reply
from elvis.call.workers import WHEN_IDLE
from elvis.speech.clauses import clauses


class Rehearsal:
    """Keeps at most one job under way, so that a worker stays free for what is urgent.

    A job that fails costs only time: a real fault shows when the caller asks for the same thing.
    """

    def __init__(self, reply: Reply, engines: Engines, relay: Relay) -> None:
        self._jobs = _jobs(reply, engines, relay)
        self._job: Future[Any] | None = None

    def step(self) -> None:
        if not self._job or self._job.done():
            self._job = next(self._jobs, None)

    def stop(self) -> None:
        if self._job:
            self._job.cancel()


def _jobs(reply: Reply, engines: Engines, relay: Relay) -> Iterator[Future[Any]]:
    submit, voice, speed = engines.workers.submit, engines.voice, reply.prompt.speed
    yield submit(partial(engines.recognizer.prepare, reply.grammar), within=1.0)
    if engines.crowd:
        return
    yield (likely := relay.likely_sentences())
    if likely.cancelled() or likely.exception():
        return
    for sentence in likely.result():
        for clause in islice(clauses(sentence, opening=True), 1):
            if voice.ready(clause, speed) is None:
                yield submit(partial(voice.say, clause, speed), WHEN_IDLE)
