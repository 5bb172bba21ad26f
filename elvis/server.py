"""Puts a server together: its lines around one exchange, from the first call to SIGTERM."""

import asyncio
import contextlib
import os
import signal
import ssl
import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from aiohttp.web import Application
from yarl import URL

from elvis import data
from elvis.access.gate import Gate, Wording
from elvis.access.people import Directory, People
from elvis.errors import ElvisError
from elvis.lines import audiosocket
from elvis.lines.address import LOOPBACK, Address, is_loopback
from elvis.lines.crowding import Crowd, event_loop, shared_engines
from elvis.lines.exchange import Connect, Exchange, Seat
from elvis.lines.pacing import Limits
from elvis.lines.sip.server import SipSettings
from elvis.lines.sip.server import listening as sip_listening
from elvis.lines.twilio import WEBHOOK, Twilio
from elvis.options import CallOptions
from elvis.switchboard import Switchboard
from elvis.web import listener
from elvis.web.app import build_app
from elvis.web.guard import Guard


@dataclass(frozen=True)
class WebSettings:
    address: Address
    token: str = field(repr=False)
    token_is_new: bool
    public_url: URL | None = None
    tls: ssl.SSLContext | None = None
    twilio_token: str | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Settings:
    limits: Limits
    audiosocket: Address | None = None
    sip: SipSettings | None = None
    web: WebSettings | None = None
    no_pin: bool = False
    drain_seconds: float = 0.0

    @property
    def asks_for_pin(self) -> bool:
        has_phones = self.audiosocket or self.sip or (self.web and self.web.twilio_token)
        return bool(has_phones) and not self.no_pin

    def hosts(self) -> list[str | None]:
        """All that callers may come through."""
        hosts: list[str | None] = [self.audiosocket.host] if self.audiosocket else []
        if phone := self.sip:
            hosts += [
                each.host for each in (phone.address, phone.advertised, phone.account) if each
            ]
        if web := self.web:
            hosts += [each.host for each in (web.address, web.public_url) if each]
        return hosts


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
    with shared_engines(options, crowd) as engines:
        exchange = Exchange(service.connect, engines, settings.limits, phone_access)
        crowd.count = lambda: exchange.calls
        with asyncio.Runner(loop_factory=partial(event_loop, crowd)) as runner:
            runner.run(_serve(exchange, settings, service))


def _check_access(options: CallOptions, settings: Settings) -> None:
    if settings.no_pin and (remote := [h for h in settings.hosts() if not is_loopback(h)]):
        raise ElvisError(
            f"--no-pin is refused, since {remote[0]} is not loopback. "
            "Give each caller a PIN with 'elvis people add'."
        )
    if settings.asks_for_pin and not People().all():
        raise ElvisError(
            "Phone callers need a PIN, and nobody has one. "
            "Run 'elvis people add NAME --mailbox M', or on loopback add --no-pin."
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
    loop, signals = asyncio.get_running_loop(), asyncio.Queue[None]()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(signals.put_nowait, None))
    async with contextlib.AsyncExitStack() as lines:
        lines.callback(exchange.lobby.close)
        news = await _listen(lines, exchange, settings, service)
        print(*news, sep="\n", file=sys.stderr, flush=True)
        await signals.get()
        ends = [asyncio.create_task(end) for end in (exchange.drain(), signals.get())]
        await asyncio.wait(
            ends, timeout=settings.drain_seconds, return_when=asyncio.FIRST_COMPLETED
        )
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
    if address := settings.audiosocket:
        bound = await bind(address, audiosocket.listening(exchange, address))
        news.append(f"Taking AudioSocket calls on {bound}")
    if settings.sip:
        bound = await bind(settings.sip.address, sip_listening(exchange, settings.sip))
        news.append(f"Taking SIP calls on {bound}")
    if web := settings.web:
        phone = None
        if web.twilio_token and web.public_url:
            phone = Twilio(exchange, web.twilio_token, web.public_url)
            news.append(f"Twilio's webhook is {web.public_url / WEBHOOK}")
        guard = Guard(web.token, service.seat, service.people, web.public_url)
        app = build_app(exchange, guard, phone)
        if service.add_pages:
            service.add_pages(app, exchange, guard)
        bound = await bind(
            web.address, listener.listening(app, exchange.lobby, web.address, web.tls)
        )
        news.append(f"Taking browser calls on {bound}. Open {_link(web, bound, service.home)}")
    return news


def _link(web: WebSettings, bound: Address, page: str) -> str:
    local = bound._replace(host=LOOPBACK) if bound.is_wildcard else bound
    base = web.public_url or f"{'https' if web.tls else 'http'}://{local}"
    token = web.token if web.token_is_new else "$ELVIS_WEB_TOKEN"  # a lasting one stays out of logs
    return f"{str(base).rstrip('/')}{page}#token={token}"
