"""Takes SIP calls."""

import asyncio
import contextlib
import logging
import socket
from collections.abc import AsyncIterator, Sequence

from aiosipua import SipRequest

from elvis.lines.address import Address
from elvis.lines.exchange import Exchange
from elvis.lines.sip.endpoint import Endpoint
from elvis.lines.sip.media import bind_rtp
from elvis.lines.sip.registration import Registration, SipAccount
from elvis.lines.sip.session import METHODS, SDP, Session, refuse_offer

MAX_ENDING = 1000
"""Calls that are over, but whose BYE is still being repeated."""

_FAREWELL_SECONDS = 1.2

log = logging.getLogger(__name__)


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
        lambda: Endpoint(advertised), sock=_bind(address)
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


def _bind(address: Address) -> socket.socket:
    with contextlib.ExitStack() as opened:
        family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
        own = opened.enter_context(socket.socket(family, socket.SOCK_DGRAM))
        if family == socket.AF_INET6:  # or IPv4 callers would be told an IPv6 address for sound
            own.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, True)
        own.bind(address)
        opened.pop_all()
    return own


class _Server:
    def __init__(self, exchange: Exchange, endpoint: Endpoint, rtp_ports: Sequence[int]) -> None:
        self.tasks: set[asyncio.Task[None]] = set()
        self._exchange = exchange
        self._endpoint = endpoint
        self._rtp_ports = rtp_ports
        self._sessions: dict[str | None, Session] = {}

    def take(self, request: SipRequest) -> None:
        reply, session = self._endpoint.reply, self._sessions.get(request.call_id)
        in_dialog = bool(request.to_addr and request.to_addr.tag)
        if request.method not in METHODS.split(", "):
            reply(request, 405, "Method Not Allowed", {"Allow": METHODS})
        elif request.method == "CANCEL" and session:
            reply(request, 200, "OK")  # too late to have any effect: the INVITE is answered
        elif request.method != "CANCEL" and (required := request.headers.get("require")):
            reply(request, 420, "Bad Extension", {"Unsupported": ", ".join(required)})
        elif session and session.owns(request):
            session.take(request)
        elif in_dialog or request.method not in ("INVITE", "OPTIONS"):
            reply(request, 481, "Call/Transaction Does Not Exist")
        elif session and request.method == "INVITE":
            if request.via[0].branch != session.invite.via[0].branch:
                reply(request, 482, "Loop Detected")  # the same call, forked by a proxy
        else:
            self._take_new(request)

    def _take_new(self, request: SipRequest) -> None:
        """OPTIONS gets the answer that a call would."""
        reply = self._endpoint.reply
        if self._exchange.stopping:
            reply(request, 503, "Service Unavailable")
        elif request.method == "OPTIONS":
            status = (200, "OK") if self._exchange.has_room else (486, "Busy Here")
            reply(request, *status, {"Allow": METHODS, "Accept": SDP})
        elif not refuse_offer(self._endpoint, request) and not self._answer(request):
            reply(request, 486, "Busy Here")

    def _answer(self, invite: SipRequest) -> bool:
        endpoint, exchange = self._endpoint, self._exchange
        if not exchange.admits(Session.name) or len(self._sessions) >= exchange.calls + MAX_ENDING:
            return False
        if not (sockets := bind_rtp(endpoint.family, endpoint.address.host, self._rtp_ports)):
            log.warning("Turned a SIP caller away: no two ports of --rtp-ports are free.")
            return False
        session = self._sessions[invite.call_id] = Session(endpoint, invite, sockets)
        task = asyncio.create_task(self._see_out(session, exchange.carry(session)))
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        return True

    async def _see_out(self, session: Session, call: asyncio.Task[str]) -> None:
        try:
            await call
            await session.end()
        finally:
            del self._sessions[session.invite.call_id]
