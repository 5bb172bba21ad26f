"""Keeps other sites out, and says whose mail a token opens."""

import asyncio
import hmac
import logging

from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from elvis.access.credentials import hash_token
from elvis.access.people import Directory
from elvis.errors import ElvisError
from elvis.lines.address import is_loopback
from elvis.lines.exchange import Seat

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}

_PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP")

log = logging.getLogger(__name__)


class Guard:
    def __init__(
        self, token: str, seat: Seat | None, people: Directory, public_url: URL | None
    ) -> None:
        """`token` is the server's own, and opens `seat`."""
        self._token = hash_token(token)
        self._seat = seat
        self._people = people
        self._public_url = public_url

    @web.middleware
    async def check_site(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Another site's page may send requests here, or point its own name at this address."""
        own = _url(f"{request.scheme}://{request.headers.get('Host', '')}")
        public = self._public_url
        hosts = (request.get_extra_info("sockname", [""])[0], public.host if public else "")
        if not own.host or not (is_loopback(own.host) or own.host in hosts):
            raise web.HTTPMisdirectedRequest(text="Unknown host. Name it with --public-url.")
        if "Origin" in request.headers:
            origins = [_origin(url) for url in (own, public) if url]
            if _origin(_url(request.headers["Origin"])) not in origins:
                raise web.HTTPForbidden(text="This request comes from another site.")
        return await handler(request)

    async def seat(self, token: str) -> Seat | None:
        if self.is_servers(token):
            return self._seat
        try:
            person = await asyncio.to_thread(self._people.with_token, token)
        except ElvisError as error:
            log.error("Turned a caller away. %s", error)
            raise web.HTTPServiceUnavailable from None
        return Seat(person.mailbox) if person else None

    def check_operator(self, request: web.Request) -> None:
        """A proxy or tunnel connects from this machine too, but for someone who is not on it."""
        direct = not any(name in request.headers for name in _PROXY_HEADERS)
        if direct and is_loopback(request.remote) and is_loopback(request.url.host):
            return
        if not self.is_servers(request.headers.get("Authorization", "").removeprefix("Bearer ")):
            raise web.HTTPUnauthorized(headers={"WWW-Authenticate": "Bearer"})

    def is_servers(self, token: str) -> bool:
        return hmac.compare_digest(hash_token(token), self._token)


def _url(text: str) -> URL:
    try:
        url = URL(text)
        _origin(url)  # parts are checked only once they are read
    except ValueError:
        return URL()
    return url


def _origin(url: URL) -> tuple[str, str | None, int | None]:
    return url.scheme, url.host, url.port
