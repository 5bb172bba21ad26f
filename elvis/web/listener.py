"""Serves the routes, with or without TLS."""

import asyncio
import contextlib
import logging
import ssl
from collections.abc import AsyncIterator
from typing import cast

from aiohttp import web
from aiohttp.http import HttpProcessingError

from elvis.lines.address import Address
from elvis.lines.lobby import MAX_WAIT_SECONDS, Lobby

_SHUTDOWN_SECONDS = 1.5


@contextlib.asynccontextmanager
async def listening(
    app: web.Application, lobby: Lobby, address: Address, tls: ssl.SSLContext | None
) -> AsyncIterator[Address]:
    logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
    logging.getLogger("aiohttp.websocket").disabled = True  # it would quote a caller's token
    runner = web.AppRunner(app, shutdown_timeout=_SHUTDOWN_SECONDS, handler_cancellation=False)
    await runner.setup()
    manager, loop = runner.server, asyncio.get_running_loop()
    assert manager

    class Connection(web.RequestHandler):
        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            lobby.enter(cast(asyncio.Transport, transport))
            super().connection_made(transport)

        def connection_lost(self, exc: BaseException | None) -> None:
            lobby.leave(self.transport)
            super().connection_lost(exc)

    try:
        server = await loop.create_server(
            lambda: Connection(manager, loop=loop, auto_decompress=False),
            *address,
            ssl=tls,
            ssl_handshake_timeout=MAX_WAIT_SECONDS / 2 if tls else None,
        )
        with contextlib.closing(server):
            yield address._replace(port=server.sockets[0].getsockname()[1])
    finally:
        await runner.cleanup()


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Junk from the network must not fill the log."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | OSError))
