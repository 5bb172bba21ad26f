"""Where slow work runs: on threads for live calls, on the spot for scripts."""

import itertools
import math
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Protocol, TypeVar

T = TypeVar("T")

WHEN_IDLE = math.inf


class Workers(Protocol):
    def submit(self, work: Callable[[], T], within: float = 0.0) -> Future[T]:
        """`within` is how many seconds from now the result is needed."""

    def serial(self) -> "Workers":
        """A worker of the same kind, for one call's own work, which keeps its order."""

    def close(self) -> None:
        """Takes no more work. What was submitted is still done."""


class Threads:
    """Does first whatever is needed soonest."""

    def __init__(self, count: int) -> None:
        self._jobs: queue.PriorityQueue[tuple[float, int, Any]] = queue.PriorityQueue()
        self._order = itertools.count()
        self._count = count
        for _ in range(count):
            threading.Thread(target=self._work).start()

    def submit(self, work: Callable[[], T], within: float = 0.0) -> Future[T]:
        future: Future[T] = Future()
        self._jobs.put((time.monotonic() + within, next(self._order), (work, future)))
        return future

    def serial(self) -> Workers:
        return Threads(1)

    def close(self) -> None:
        for _ in range(self._count):
            self._jobs.put((WHEN_IDLE, next(self._order), None))

    def _work(self) -> None:
        while job := self._jobs.get()[2]:
            _run(*job)


class Inline:
    """Does work at once, so that it takes none of a call's time. Skips what is only a guess."""

    def submit(self, work: Callable[[], T], within: float = 0.0) -> Future[T]:
        future: Future[T] = Future()
        if within == WHEN_IDLE:
            future.cancel()
        _run(work, future)
        return future

    def serial(self) -> Workers:
        return self

    def close(self) -> None:
        pass


def _run(work: Callable[[], T], future: Future[T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)
