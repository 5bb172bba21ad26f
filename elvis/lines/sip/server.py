"""Takes SIP calls."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Sequence

from aiosipua import SipRequest

from elvis.lines.address import Address
from elvis.lines.exchange import Exchange
from elvis.lines.sip.endpoint import Endpoint
from elvis.lines.sip.media import Media, bind_rtp
from elvis.lines.sip.registration import Registration, SipAccount
from elvis.lines.sip.session import METHODS, Session, offer_in
from elvis.lines.sip.terms import Terms

_FAREWELL_SECONDS = 1.2


@contextlib.asynccontextmanager
async def listening(
    exchange: Exchange,
    address: Address,
    *,
    rtp_ports: Sequence[int],
    advertised: Address | None,
    account: SipAccount | None,
) -> AsyncIterator[Address]:
    transport, endpoint = await asyncio.get_running_loop().create_datagram_endpoint(
        lambda: Endpoint(advertised), address
    )
    server = _Server(exchange, endpoint, rtp_ports)
    endpoint.on_request = server.take
    if account:
        registration = Registration(endpoint, account, exchange.metrics.registered.set)
        server.tasks.add(registering := asyncio.create_task(registration.keep()))
    try:
        yield endpoint.address
    finally:
        if account:
            registering.cancel()
            server.tasks.add(asyncio.create_task(registration.remove()))
        if server.tasks:
            await asyncio.wait(server.tasks, timeout=_FAREWELL_SECONDS)
        transport.close()


class _Server:
    def __init__(self, exchange: Exchange, endpoint: Endpoint, rtp_ports: Sequence[int]) -> None:
        self.tasks: set[asyncio.Task[None]] = set()
        self._exchange = exchange
        self._endpoint = endpoint
        self._rtp_ports = rtp_ports
        self._sessions: dict[str | None, Session] = {}

    def take(self, request: SipRequest, source: Address) -> None:
        reply, session = self._endpoint.reply, self._sessions.get(request.call_id)
        in_dialog = bool(request.to_addr and request.to_addr.tag)
        if request.method not in METHODS.split(", "):
            reply(request, 405, "Method Not Allowed", {"Allow": METHODS})
        elif required := request.headers.get("require"):
            reply(request, 420, "Bad Extension", {"Unsupported": ", ".join(required)})
        elif session and session.owns(request):
            session.take(request)
        elif session and request.method == "CANCEL":
            reply(request, 200, "OK")  # too late to have any effect: the INVITE is answered
        elif in_dialog or request.method not in ("INVITE", "OPTIONS"):
            reply(request, 481, "Call/Transaction Does Not Exist")
        elif self._exchange.stopping:
            reply(request, 503, "Service Unavailable")
        elif request.method == "OPTIONS":
            reply(request, 200, "OK", {"Allow": METHODS, "Accept": "application/sdp"})
        elif not session:
            self._answer(request, source)

    def _answer(self, invite: SipRequest, source: Address) -> None:
        endpoint = self._endpoint
        try:
            if offer := offer_in(invite):
                Terms.read(offer)
        except ValueError:
            endpoint.reply(invite, 488, "Not Acceptable Here")
            return
        admitted = self._exchange.admits(Session.name)
        if not admitted or not (
            rtp := bind_rtp(endpoint.family, endpoint.address.host, self._rtp_ports)
        ):
            endpoint.reply(invite, 486, "Busy Here")
            return
        session = Session(endpoint, invite, source, Media(rtp, source.host))
        self._sessions[invite.call_id] = session
        task = asyncio.create_task(self._see_out(invite, session, self._exchange.carry(session)))
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def _see_out(self, invite: SipRequest, session: Session, call: asyncio.Task[str]) -> None:
        try:
            await call
            await session.end()
        finally:
            del self._sessions[invite.call_id]
