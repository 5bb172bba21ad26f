"""The operator's web options, checked."""

import os
import re
import ssl
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from yarl import URL

from elvis.access.credentials import new_token
from elvis.errors import ElvisError
from elvis.lines.address import Address, is_loopback


@dataclass(frozen=True)
class WebSettings:
    address: Address
    token: str = field(repr=False)
    token_is_new: bool
    public_url: URL | None
    tls: ssl.SSLContext | None
    twilio_token: str | None = field(repr=False)

    @classmethod
    def parse(
        cls,
        address: str,
        url: str | None = None,
        cert: Path | None = None,
        key: Path | None = None,
        *,
        twilio: bool = False,
    ) -> Self:
        own, public_url = Address.parse(address), _public_url(url) if url else None
        if key and not cert:
            raise ElvisError("A key needs its certificate. Add --tls-cert.")
        twilio_token = os.environ.get("TWILIO_AUTH_TOKEN", "").strip() if twilio else None
        if twilio and not (twilio_token and public_url):
            raise ElvisError(
                "--twilio checks signatures. Set TWILIO_AUTH_TOKEN and add --public-url."
            )
        token, tls = _lasting_token(), _tls(cert, key) if cert else None
        return cls(own, token or new_token(), not token, public_url, tls, twilio_token)

    @property
    def is_in_the_clear(self) -> bool:
        return not (is_loopback(self.address.host) or self.tls or self.public_url)

    def link(self, bound: Address, page: str) -> str:
        base = self.public_url or f"{'https' if self.tls else 'http'}://{bound.from_here}"
        token = self.token if self.token_is_new else "$ELVIS_WEB_TOKEN"  # kept out of logs
        return f"{str(base).rstrip('/')}{page}#token={token}"


def _public_url(text: str) -> URL:
    try:
        url = URL(text.strip())
        if url.scheme == "https" and url.host and not (url.query or url.fragment or url.user):
            return url
    except ValueError:
        pass
    raise ElvisError(f"'{text}' is not a public URL. Give one such as https://elvis.example.org.")


def _lasting_token() -> str:
    token = os.environ.get("ELVIS_WEB_TOKEN", "").strip()
    if token and not re.fullmatch(r"[\w-]{20,200}", token, re.ASCII):
        raise ElvisError(
            "ELVIS_WEB_TOKEN takes 20 to 200 letters, digits, - and _. Try 'openssl rand -hex 16'."
        )
    return token


def _tls(certificate: Path, key: Path | None) -> ssl.SSLContext:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key, password="")
    except OSError as error:
        cause = "not a matching pair" if isinstance(error, ssl.SSLError) else error.strerror
        raise ElvisError(
            f"Cannot use the certificate {certificate} with the key {key or certificate}: {cause}. "
            "Give PEM files, and a key that has no password."
        ) from None
    return context
