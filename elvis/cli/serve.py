"""`elvis serve`: takes calls."""

import ipaddress
import logging
import os
import signal
import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Option

from elvis.cli.options import CallOptions, open_switchboard, with_call_options
from elvis.errors import ElvisError

if TYPE_CHECKING:
    from elvis.call.call import Call


@with_call_options
def serve(
    options: CallOptions,
    audiosocket: Annotated[
        str, Option(metavar="HOST:PORT", help="Where Asterisk connects. Loopback only.")
    ] = "127.0.0.1:9092",
    no_pin: Annotated[
        bool, Option("--no-pin", help="Let anyone on this machine hear a private mailbox.")
    ] = False,
) -> None:
    """Take calls from Asterisk, many at once."""
    import asyncio

    from elvis.call.call import Call
    from elvis.cli.speech import engines_for_people

    host, port = loopback_address(audiosocket)
    logging.basicConfig(format="%(message)s")
    with open_switchboard(options) as switchboard:
        if switchboard.private and not no_pin:
            raise ElvisError(
                "Callers give no PIN, so anyone on this machine could hear that mailbox. "
                "Serve a sample inbox, or add --no-pin."
            )
        with engines_for_people(options) as engines:
            connect = partial(switchboard.connect, line="audiosocket")
            asyncio.run(_take_calls(lambda: Call(connect, engines), host, port))


async def _take_calls(new_call: Callable[[], "Call"], host: str, port: int) -> None:
    import asyncio

    from elvis.lines.audiosocket import AudioSocketServer

    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    server = AudioSocketServer(new_call)
    try:
        port = await server.listen(host, port)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise ElvisError(f"Cannot listen on {host}:{port}: {cause}. Choose another port.") from None
    print(f"Taking AudioSocket calls on {host}:{port}", file=sys.stderr, flush=True)
    await stop.wait()
    await server.close()


def loopback_address(text: str) -> tuple[str, int]:
    host, _, port = text.strip().rpartition(":")
    host = "127.0.0.1" if host.lower() in ("", "localhost") else host.strip("[]")
    try:
        loopback = ipaddress.ip_address(host).is_loopback
        if not 0 <= int(port) < 2**16:
            raise ValueError(port)
    except ValueError:
        raise ElvisError(f"'{text}' is not an address. Give one such as 127.0.0.1:9092.") from None
    if not loopback:
        raise ElvisError(
            f"{host} is not loopback, and AudioSocket has no encryption or PIN. "
            "Listen on 127.0.0.1, and reach it through a tunnel."
        )
    return host, int(port)
