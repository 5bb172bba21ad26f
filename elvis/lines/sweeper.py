"""Frees what ended calls leave in cycles: a dialogue each, and the mail that it holds.

A server all but turns Python's own full collections off, since one stops every call.
"""

import asyncio
import ctypes
import gc
import sys
import time
from collections.abc import Callable

_AFTER_SECONDS = 0.5
_REST_PER_SECOND = 300
"""While calls go on, a sweep is followed by a rest this many times as long."""


class Sweeper:
    def __init__(self, is_busy: Callable[[], bool]) -> None:
        self._is_busy = is_busy
        self._rests_until = 0.0
        self._timer: asyncio.TimerHandle | None = None

    def sweep_soon(self) -> None:
        if not self._timer:
            self._timer = asyncio.get_running_loop().call_later(_AFTER_SECONDS, self._sweep)

    def _sweep(self) -> None:
        self._timer = None
        if self._is_busy() and time.monotonic() < self._rests_until:
            self.sweep_soon()
            return
        began = time.thread_time()
        gc.collect()
        self._rests_until = time.monotonic() + _REST_PER_SECOND * (time.thread_time() - began)
        if not self._is_busy() and sys.platform == "linux":
            # glibc keeps what was freed, unless asked. Other C libraries lack the function.
            getattr(ctypes.CDLL(None), "malloc_trim", int)(0)
