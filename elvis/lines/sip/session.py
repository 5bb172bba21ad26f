"""One SIP call, from its INVITE to its BYE."""

import asyncio
import contextlib
import re

from aiosipua import SdpMessage, SipRequest, SipResponse, parse_sdp
from aiosipua.dialog import create_dialog_from_request, dialog_matches, remote_cseq_valid

from elvis.audio.samples import Samples
from elvis.lines.address import Address
from elvis.lines.line import Channel, Line
from elvis.lines.sip.endpoint import Endpoint
from elvis.lines.sip.media import EVENT_KEYS, Media
from elvis.lines.sip.terms import Descriptions, Terms

METHODS = "INVITE, ACK, BYE, CANCEL, OPTIONS, INFO, UPDATE"

_SDP = "application/sdp"
_KEY_INFO = re.compile(r"\s*(?:Signal\s*=\s*)?(1[0-5]|[0-9*#A-D])(?!\w)", re.IGNORECASE)


def offer_in(message: SipRequest) -> SdpMessage | None:
    """A ValueError if it has a body that is no SDP."""
    if message.body and _content_type(message) != _SDP:
        raise ValueError("not SDP")
    return parse_sdp(message.text) if message.body else None


class Session(Line):
    name = "sip"

    def __init__(self, endpoint: Endpoint, invite: SipRequest, peer: Address, media: Media) -> None:
        self._dialog = create_dialog_from_request(invite)
        self._dialog.route_set = invite.headers.get("record-route")  # aiosipua reverses it
        self._endpoint = endpoint
        self._invite = invite
        self._peer = peer
        self._media = media
        self._own = endpoint.seen_from(peer)
        self._descriptions = Descriptions(self._own._replace(port=media.socket.getsockname()[1]))
        self._channel: Channel | None = None
        self._confirming: asyncio.Task[SipRequest | None] | None = None
        self._caller_left = asyncio.Event()

    def owns(self, request: SipRequest) -> bool:
        return dialog_matches(self._dialog, request)

    async def listen(self, channel: Channel) -> None:
        self._channel = self._media.channel = channel
        channel.hold(True)  # until the ACK
        loop = asyncio.get_running_loop()
        rtp, _ = await loop.create_datagram_endpoint(lambda: self._media, sock=self._media.socket)
        with contextlib.closing(rtp):
            self._negotiate(self._invite)
            await self._caller_left.wait()

    async def send(self, samples: Samples) -> None:
        self._media.send(samples)

    def take(self, request: SipRequest) -> None:
        """A request within this call's dialog."""
        if not remote_cseq_valid(self._dialog, request):
            self._endpoint.reply(request, 500, "Out of Order")
        elif request.method in ("INVITE", "UPDATE"):
            try:
                self._negotiate(request)
            except ValueError:
                self._endpoint.reply(request, 488, "Not Acceptable Here")
        else:
            self._endpoint.respond(request, self._dialog.create_response(request, 200))
            if request.method == "BYE":
                self._caller_left.set()
            elif request.method == "INFO":
                self._press(request)

    async def end(self) -> None:
        if self._confirming:
            self._confirming.cancel()
        self._media.socket.close()
        if not self._caller_left.is_set():
            host, port = self._own
            bye = self._dialog.create_request("BYE", via_host=host, via_port=port)
            await self._endpoint.request(bye, self._peer)

    def _negotiate(self, request: SipRequest) -> None:
        offer = offer_in(request)
        terms = Terms.read(offer) if offer else None
        response = self._ok(request)
        if offer or request.method == "INVITE":
            sdp = self._descriptions
            response.text = sdp.answer(offer, terms) if offer and terms else sdp.offer()
            response.headers.set_single("Content-Type", _SDP)
        if terms:
            self._media.agree(terms)
        if request.method == "UPDATE":
            self._endpoint.respond(request, response)
            return
        if self._confirming:
            self._confirming.cancel()
        self._confirming = self._endpoint.accept(request, response)
        self._confirming.add_done_callback(lambda task: self._confirm(task, terms))

    def _confirm(self, task: asyncio.Task[SipRequest | None], terms: Terms | None) -> None:
        if task.cancelled() or not self._channel:
            return
        if not (ack := task.result()):
            self._channel.hang_up("line lost")
            return
        try:
            self._media.agree(terms or Terms.read(parse_sdp(ack.text)), confirmed=True)
        except ValueError:
            self._channel.hang_up("error")

    def _ok(self, request: SipRequest) -> SipResponse:
        response = self._dialog.create_response(request, 200, contact=f"<sip:elvis@{self._own}>")
        response.headers.set_single("Allow", METHODS)
        for route in request.headers.get("record-route"):
            response.headers.append("Record-Route", route)
        return response

    def _press(self, info: SipRequest) -> None:
        signal = _KEY_INFO.match(info.text)
        if self._channel and signal and _content_type(info).startswith("application/dtmf"):
            key = signal[1].upper()
            self._channel.press(EVENT_KEYS[int(key)] if key.isdigit() else key)


def _content_type(message: SipRequest) -> str:
    return (message.content_type or "").partition(";")[0].strip().lower()
