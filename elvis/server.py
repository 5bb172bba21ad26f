"""Puts a server together: its lines around one exchange, from the first call to SIGTERM."""

import asyncio
import contextlib
import os
import signal
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from time import monotonic

from aiohttp.web import Application

from elvis import data
from elvis.access.gate import Gate, Wording
from elvis.access.people import Directory, People
from elvis.call.engines import Crowd, live_engines
from elvis.errors import ElvisError
from elvis.lines.address import Address, is_loopback
from elvis.lines.entrance import Entrance
from elvis.lines.exchange import Connect, Exchange, Seat
from elvis.lines.pacing import Limits, event_loop
from elvis.lines.twilio import WEBHOOK
from elvis.options import CallOptions
from elvis.switchboard import Switchboard
from elvis.web import listener
from elvis.web.app import build_app
from elvis.web.guard import Guard
from elvis.web.settings import WebSettings

_OPEN_FILES = 1024
_SIGNAL_SECONDS = 0.05


@dataclass(frozen=True)
class Settings:
    limits: Limits
    phones: Sequence[Entrance]
    web: WebSettings | None
    no_pin: bool
    drain_seconds: float

    def __post_init__(self) -> None:
        hosts = [host for each in self.phones for host in (each.address.host, *each.other_hosts)]
        if web := self.web:
            hosts += [each.host or "" for each in (web.address, web.public_url) if each]
        if self.no_pin and (remote := [host for host in hosts if not is_loopback(host)]):
            raise ElvisError(
                f"--no-pin is refused, since {remote[0]} is not loopback. "
                "Give each caller a PIN with 'elvis people add'."
            )
        if web and web.is_in_the_clear:
            raise ElvisError(
                f"On {web.address.host}, mail would cross the network unencrypted. "
                "Add --tls-cert, or --public-url if a proxy in front of ELVIS does TLS."
            )

    @property
    def asks_for_pin(self) -> bool:
        return bool(self.phones or (self.web and self.web.twilio_token)) and not self.no_pin


@dataclass(frozen=True)
class Service:
    """What the lines lead to: people's mail, or a study."""

    connect: Connect
    people: Directory
    seat: Seat | None
    """For the holder of the server's token, and for phone callers under --no-pin."""
    home: str = "/"
    """The page that the server's token opens."""
    add_pages: Callable[[Application, Exchange, Guard], None] | None = None


def run(options: CallOptions, settings: Settings) -> None:
    _check_access(options, settings)
    # A switchboard's own mailbox would override each person's.
    with Switchboard(replace(options, mailbox=None)) as switchboard:
        offer(Service(switchboard.connect, People(), Seat(options.mailbox)), options, settings)


def offer(service: Service, options: CallOptions, settings: Settings) -> None:
    phone_access: Seat | Callable[[], Gate]
    if service.seat and not settings.asks_for_pin:
        phone_access = service.seat
    else:
        wording = Wording(options.grammars or data.GRAMMARS, options.prompts or data.PROMPTS)
        phone_access = partial(Gate, wording, service.people)
    crowd = Crowd()
    with live_engines(options, crowd) as engines:
        exchange = Exchange(service.connect, engines, settings.limits, phone_access)
        crowd.count = lambda: exchange.calls
        with asyncio.Runner(loop_factory=partial(event_loop, crowd)) as runner:
            runner.run(_serve(exchange, settings, service))


def _check_access(options: CallOptions, settings: Settings) -> None:
    if settings.asks_for_pin and not People().all():
        raise ElvisError(
            "Phone callers need a PIN, and nobody has one. "
            "Run 'elvis people add NAME --mailbox inbox1', or on loopback add --no-pin."
        )
    if settings.asks_for_pin and options.mailbox and not settings.web:
        raise ElvisError(
            "A caller's PIN picks the mailbox, so --mailbox would have no effect. "
            "Name it in 'elvis people add', or on loopback add --no-pin."
        )
    if options.mailbox:
        from elvis.mailbox.stores import check_mailbox

        check_mailbox(options.mailbox)


async def _serve(exchange: Exchange, settings: Settings, service: Service) -> None:
    _allow_open_files(_OPEN_FILES + 4 * settings.limits.calls)
    stops = _note_stop_signals()
    async with contextlib.AsyncExitStack() as lines:
        lines.callback(exchange.lobby.close)
        news = await _listen(lines, exchange, settings, service)
        print(*news, sep="\n", file=sys.stderr, flush=True)
        while not stops:  # on Windows a signal does not wake an idle loop
            await asyncio.sleep(_SIGNAL_SECONDS)
        exchange.stopping = True
        while exchange.calls and not stops[1:] and monotonic() < stops[0] + settings.drain_seconds:
            await asyncio.sleep(_SIGNAL_SECONDS)
        await exchange.close()


async def _listen(
    lines: contextlib.AsyncExitStack, exchange: Exchange, settings: Settings, service: Service
) -> list[str]:
    """Opens every line, and gives what to tell the operator."""

    async def bind(
        wanted: Address, line: contextlib.AbstractAsyncContextManager[Address]
    ) -> Address:
        try:
            return await lines.enter_async_context(line)
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno else error
            raise ElvisError(f"Cannot listen on {wanted}: {cause}. Choose another.") from None

    news = []
    for phone in settings.phones:
        bound = await bind(phone.address, phone.listening(exchange, phone.address))
        news.append(f"Taking {phone.title} calls on {bound}")
    if web := settings.web:
        guard = Guard(web.token, service.seat, service.people, web.public_url)
        app = build_app(exchange, guard, web)
        if service.add_pages:
            service.add_pages(app, exchange, guard)
        bound = await bind(
            web.address, listener.listening(app, exchange.lobby, web.address, web.tls)
        )
        if web.twilio_token and web.public_url:
            news.append(f"Twilio's webhook is {web.public_url / WEBHOOK}")
        news.append(f"Taking browser calls on {bound}. Open {web.link(bound, service.home)}")
    return news


def _note_stop_signals() -> list[float]:
    """The list gets the time of each. A closed terminal counts, but not under nohup."""
    stops: list[float] = []
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
            signal.signal(number, lambda *_: stops.append(monotonic()))
    return stops


def _allow_open_files(count: int) -> None:
    """macOS starts a program with 256, which idle connections alone could use up."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (count if hard < 0 else min(count, hard), hard)
            )
