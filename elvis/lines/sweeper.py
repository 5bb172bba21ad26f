"""Frees what ended calls leave in cycles, such as a line and its channel.

A server all but turns Python's own full collections off, since one stops every call.
"""

import asyncio
import gc
from collections.abc import Callable

from elvis.call import heap

_AFTER_SECONDS = 0.5
_ENDED_WHILE_BUSY = 100
"""A sweep can be heard as a gap, so while calls go on it waits until this many have ended."""


class Sweeper:
    def __init__(self, is_busy: Callable[[], bool]) -> None:
        self._is_busy = is_busy
        self._ended = 0
        self._timer: asyncio.TimerHandle | None = None

    def sweep_soon(self) -> None:
        """Call it as each call ends."""
        self._ended += 1
        if not self._timer:
            self._timer = asyncio.get_running_loop().call_later(_AFTER_SECONDS, self._sweep)

    def _sweep(self) -> None:
        self._timer = None
        if self._is_busy() and self._ended < _ENDED_WHILE_BUSY:
            return
        self._ended = 0
        gc.collect()
        if not self._is_busy():
            heap.give_back()
