"""Bounds the connections that are not calls."""

import asyncio

MAX_WAITING = 256
MAX_WAIT_SECONDS = 10.0


class Lobby:
    """Drops the oldest when it is full, so that idle connections cannot shut a caller out."""

    def __init__(self) -> None:
        self._timers: dict[asyncio.Transport, asyncio.TimerHandle] = {}

    def enter(self, connection: asyncio.Transport) -> None:
        if len(self._timers) >= MAX_WAITING:
            self._drop(next(iter(self._timers)))
        loop = asyncio.get_running_loop()
        self._timers[connection] = loop.call_later(MAX_WAIT_SECONDS, self._drop, connection)

    def leave(self, connection: asyncio.Transport | None) -> None:
        if connection and (timer := self._timers.pop(connection, None)):
            timer.cancel()

    def close(self) -> None:
        for connection in list(self._timers):
            self._drop(connection)

    def _drop(self, connection: asyncio.Transport) -> None:
        self.leave(connection)
        connection.abort()
