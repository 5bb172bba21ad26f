"""Keeps ELVIS registered with a provider or PBX, so that its calls come here."""

import asyncio
import contextlib
import logging
import re
import socket
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self

from aiosipua import SipDigestAuth, SipResponse
from aiosipua.auth import answer_challenge
from aiosipua.dialog import Dialog
from aiosipua.utils import bracket_ipv6, generate_call_id, generate_tag

from elvis.errors import ElvisError
from elvis.lines.address import Address
from elvis.lines.sip.endpoint import Endpoint
from elvis.plaintext import one_line

_EXPIRES = 300
_KEEP_ALIVE_SECONDS = 20
"""Under the time for which a NAT router remembers a UDP flow."""
_FIRST_RETRY, _SLOWEST_RETRY = 5, 300
_MAX_EXCHANGES = 4
_URI = re.compile(r"(?:sip:)?([\w.+%-]+)@(\[[0-9a-f:]+\]|[a-z0-9.-]+)(?::(\d{1,5}))?", re.I | re.A)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SipAccount:
    user: str
    host: str
    port: int
    credentials: SipDigestAuth = field(repr=False)

    @classmethod
    def parse(cls, uri: str, login: str | None, password: str | None) -> Self:
        """Errors never repeat the URI, which may hold a password."""
        parts = _URI.fullmatch(uri.strip())
        if not parts or not 0 < (port := int(parts[3] or 5060)) < 2**16:
            raise ElvisError("--sip-register takes sip:user@host[:port], with no password in it.")
        if not password:
            raise ElvisError("--sip-register needs a password. Set ELVIS_SIP_PASSWORD.")
        return cls(parts[1], parts[2].strip("[]"), port, SipDigestAuth(login or parts[1], password))


class _FailedError(Exception):
    pass


class Registration:
    def __init__(
        self, endpoint: Endpoint, account: SipAccount, report: Callable[[bool], None]
    ) -> None:
        self._endpoint = endpoint
        self._account = account
        self._report = report
        self._registrar: Address | None = None
        domain = bracket_ipv6(account.host)
        self._name = f"sip:{account.user}@{domain}"
        self._series = Dialog(
            call_id=generate_call_id("elvis"),
            local_tag=generate_tag(),
            local_uri=self._name,
            remote_uri=self._name,
            remote_target=f"sip:{domain}",
        )

    async def keep(self) -> None:
        retry = _FIRST_RETRY
        while True:
            try:
                granted = await self._register(_EXPIRES)
            except (_FailedError, OSError, ValueError) as error:
                self._report(False)
                cause = one_line(str(error))
                log.warning(
                    "Cannot register %s: %s. Trying again in %d s.", self._name, cause, retry
                )
                await asyncio.sleep(retry)
                retry = min(2 * retry, _SLOWEST_RETRY)
            else:
                self._report(True)
                retry = _FIRST_RETRY
                await self._keep_alive(until=time.monotonic() + max(granted / 2, 1))

    async def remove(self) -> None:
        with contextlib.suppress(_FailedError, OSError, ValueError):
            await self._register(0)

    async def _keep_alive(self, until: float) -> None:
        while self._registrar and (left := until - time.monotonic()) > 0:
            await asyncio.sleep(min(left, _KEEP_ALIVE_SECONDS))
            self._endpoint.send(b"\r\n\r\n", self._registrar)

    async def _register(self, expires: int) -> int:
        """The seconds that were granted."""
        account, proof = self._account, dict[str, str]()
        found = await asyncio.get_running_loop().getaddrinfo(
            account.host, account.port, family=self._endpoint.family, type=socket.SOCK_DGRAM
        )
        self._registrar = Address(str(found[0][4][0]), account.port)
        own = self._endpoint.seen_from(self._registrar)
        for _ in range(_MAX_EXCHANGES):
            request = self._series.create_request("REGISTER", via_host=own.host, via_port=own.port)
            headers = {"Contact": f"<sip:{account.user}@{own}>", "Expires": str(expires), **proof}
            for name, value in headers.items():
                request.headers.set_single(name, value)
            if not (response := await self._endpoint.request(request, self._registrar)):
                raise _FailedError("there was no answer")
            status = response.status_code
            if status < 300:
                return _granted(response, own, expires)
            if status == 423:
                expires, proof = int(response.get_header("min-expires") or expires), {}
            elif status in (401, 407):
                proof |= self._prove(response, request.uri, proof)
            else:
                raise _FailedError(f"the registrar said {status} {response.reason_phrase}")
        raise _FailedError("the registrar keeps changing its terms")

    def _prove(self, challenge: SipResponse, uri: str, given: dict[str, str]) -> dict[str, str]:
        credentials, status = self._account.credentials, challenge.status_code
        if not (header := answer_challenge(credentials, challenge, status, "REGISTER", uri)):
            raise _FailedError("the registrar wants a digest other than MD5 or SHA-256")
        if header[0] in given:
            raise _FailedError("the password was refused; check ELVIS_SIP_PASSWORD")
        return dict([header])


def _granted(response: SipResponse, own: Address, asked: int) -> int:
    """Other phones may share the account, and a registrar may rewrite the address of this one."""
    times = {
        Address(contact.uri.host, contact.uri.port or 5060): int(seconds)
        for contact in response.contact
        if (seconds := contact.params.get("expires"))
    }
    overall = int(response.get_header("expires") or asked)
    return times.get(own, min([*times.values(), overall]))
