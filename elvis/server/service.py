"""Runs a server: opens its lines around one call manager, and drains them at a stop signal."""

import asyncio
import contextlib
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from time import monotonic

from aiohttp.web import Application

from elvis import data, process
from elvis.call.engines import LoadMonitor, live_engines
from elvis.errors import ElvisError
from elvis.lines.address import Address, is_loopback
from elvis.lines.entrance import Entrance
from elvis.lines.line import Limits, event_loop
from elvis.lines.twilio import WEBHOOK
from elvis.mail.stores import check_mailbox, is_sample
from elvis.options import CallOptions
from elvis.server.call_manager import CallGrant, CallManager, Connect
from elvis.server.people import Directory, People
from elvis.server.pin_gate import PinGate, Wording
from elvis.server.web import Guard, WebSettings, build_app, listening
from elvis.sessions import SessionFactory

_OPEN_FILES = 1024
_SIGNAL_SECONDS = 0.05


@dataclass(frozen=True)
class ServerSettings:
    """The lines and limits of a server. Settings that would expose mail are refused."""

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
    grant: CallGrant | None
    """For the holder of the server's token, and for phone callers under --no-pin."""
    home: str = "/"
    """The page that the server's token opens."""
    add_pages: Callable[[Application, CallManager, Guard], None] | None = None


def run(options: CallOptions, settings: ServerSettings) -> None:
    _check_access(options, settings)
    # The factory's own mailbox would override each person's.
    with SessionFactory(replace(options, mailbox=None)) as session_factory:
        named = filter(None, [options.mailbox, *(person.mailbox for person in People().all())])
        for private in {not is_sample(mailbox) for mailbox in named} or {False}:
            session_factory.open_log(private=private)  # A fault in it shows before any call.
        session_factory.prepare()
        offer(
            Service(session_factory.connect, People(), CallGrant(options.mailbox)),
            options,
            settings,
        )


def offer(service: Service, options: CallOptions, settings: ServerSettings) -> None:
    phone_access: CallGrant | Callable[[], PinGate]
    if service.grant and not settings.asks_for_pin:
        phone_access = service.grant
    else:
        wording = Wording(options.grammars or data.GRAMMARS, options.prompts or data.PROMPTS)
        phone_access = partial(PinGate, wording, service.people)
    load_monitor = LoadMonitor()
    process.tune_for_audio()
    with live_engines(options, load_monitor) as engines:
        process.freeze_heap()
        call_manager = CallManager(service.connect, engines, settings.limits, phone_access)
        load_monitor.count = lambda: call_manager.calls
        with asyncio.Runner(loop_factory=partial(event_loop, load_monitor)) as runner:
            runner.run(_serve(call_manager, settings, service))


def _check_access(options: CallOptions, settings: ServerSettings) -> None:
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
        check_mailbox(options.mailbox)


async def _serve(call_manager: CallManager, settings: ServerSettings, service: Service) -> None:
    _allow_open_files(_OPEN_FILES + 4 * settings.limits.calls)
    stops = _note_stop_signals()
    async with contextlib.AsyncExitStack() as lines:
        lines.callback(call_manager.lobby.close)
        news = await _listen(lines, call_manager, settings, service)
        print(*news, sep="\n", file=sys.stderr, flush=True)
        while not stops:  # on Windows a signal does not wake an idle loop
            await asyncio.sleep(_SIGNAL_SECONDS)
        call_manager.stopping = True
        while (
            call_manager.calls and not stops[1:] and monotonic() < stops[0] + settings.drain_seconds
        ):
            await asyncio.sleep(_SIGNAL_SECONDS)
        await call_manager.close()


async def _listen(
    lines: contextlib.AsyncExitStack,
    call_manager: CallManager,
    settings: ServerSettings,
    service: Service,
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
        bound = await bind(phone.address, phone.listening(call_manager, phone.address))
        news.append(f"Taking {phone.title} calls on {bound}")
    if web := settings.web:
        guard = Guard(web.token, service.grant, service.people, web.public_url)
        app = build_app(call_manager, guard, web)
        if service.add_pages:
            service.add_pages(app, call_manager, guard)
        bound = await bind(web.address, listening(app, call_manager.lobby, web.address, web.tls))
        if web.twilio_token and web.public_url:
            news.append(f"Twilio's webhook is {web.public_url / WEBHOOK}")
        news.append(f"Taking browser calls on {bound}. Open {web.link(bound, service.home)}")
    return news


def _note_stop_signals() -> list[float]:
    """The list gets the time of each stop signal."""
    stops: list[float] = []
    process.on_stop_signal(lambda *_: stops.append(monotonic()))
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
