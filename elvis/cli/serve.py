"""`elvis serve`: takes calls."""

import functools
import inspect
import ipaddress
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from elvis.cli.options import CallOptions, with_call_options
from elvis.errors import ElvisError
from elvis.lines.address import LOOPBACK, Address, is_loopback

if TYPE_CHECKING:
    from yarl import URL

    from elvis.lines.sip.server import SipSettings
    from elvis.server import Settings, WebSettings

DEFAULT_WEB = f"{LOOPBACK}:8000"
MAX_CALLS = 48
MAX_CALL_SECONDS = 2 * 3600
IDLE_SECONDS = 30


def _option(metavar: str, text: str, least: int | None = None) -> Any:
    return Option(metavar=metavar, help=text, min=least)


def _settings(
    web: Annotated[
        str | None, _option("H:P", f"The page, health and metrics. With no line, {DEFAULT_WEB}.")
    ] = None,
    sip: Annotated[str | None, _option("H:P", "Where SIP calls come, over UDP.")] = None,
    audiosocket: Annotated[str | None, _option("H:P", "Where Asterisk connects.")] = None,
    twilio: Annotated[
        bool, Option("--twilio", help="Take Twilio's calls. Reads TWILIO_AUTH_TOKEN.")
    ] = False,
    no_pin: Annotated[
        bool, Option("--no-pin", help="Ask phone callers for no PIN. Loopback only.")
    ] = False,
    public_url: Annotated[str | None, _option("URL", "The https:// address of --web.")] = None,
    tls_cert: Annotated[Path | None, _option("FILE", "A PEM certificate for --web.")] = None,
    tls_key: Annotated[Path | None, _option("FILE", "Its key, if in a file of its own.")] = None,
    sip_register: Annotated[
        str | None, _option("sip:USER@HOST", "Register there. Reads ELVIS_SIP_PASSWORD.")
    ] = None,
    sip_advertise: Annotated[str | None, _option("H[:P]", "The address outside NAT.")] = None,
    rtp_ports: Annotated[str, _option("FROM-TO", "UDP ports for SIP's sound.")] = "20000-20999",
    max_calls: Annotated[int, _option("N", "More get a busy signal.", 1)] = MAX_CALLS,
    max_call_seconds: Annotated[int, _option("N", "The longest call.", 1)] = MAX_CALL_SECONDS,
    idle_seconds: Annotated[int, _option("N", "End a call that sends nothing.", 1)] = IDLE_SECONDS,
    drain_seconds: Annotated[int, _option("N", "On SIGTERM, let calls go on so long.", 0)] = 0,
) -> "Settings":
    from elvis import server
    from elvis.lines.pacing import Limits

    if not sip and (sip_register or sip_advertise):
        raise ElvisError("Those options are for SIP. Add --sip, such as --sip 0.0.0.0:5060.")
    if twilio or public_url or tls_cert or tls_key or not (sip or audiosocket):
        web = web or DEFAULT_WEB
    return server.Settings(
        Limits(max_calls, max_call_seconds, idle_seconds),
        Address.parse(audiosocket) if audiosocket else None,
        _sip_settings(sip, rtp_ports, sip_advertise, sip_register) if sip else None,
        _web_settings(web, public_url, tls_cert, tls_key, twilio=twilio, no_pin=no_pin)
        if web
        else None,
        no_pin,
        drain_seconds,
    )


def with_server_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Replaces the command's last parameter, `settings`, with the flags that fill it."""
    flags = inspect.signature(_settings).parameters

    @functools.wraps(command)
    def with_flags(options: CallOptions, **arguments: Any) -> None:
        settings = _settings(**{name: arguments.pop(name) for name in flags})
        command(options, **arguments, settings=settings)

    *own, _ = inspect.signature(command).parameters.values()
    with_flags.__signature__ = inspect.Signature([*own, *flags.values()])  # type: ignore[attr-defined]
    return with_flags


@with_call_options
@with_server_settings
def serve(options: CallOptions, settings: "Settings") -> None:
    """Take calls from browsers and phones, many at once."""
    from elvis import server

    server.run(options, settings)


def offer_page(options: CallOptions) -> None:
    """Serves the page on a free port of this machine, and prints its link."""
    from elvis import server
    from elvis.lines.pacing import Limits

    limits = Limits(MAX_CALLS, MAX_CALL_SECONDS, IDLE_SECONDS)
    settings = server.Settings(limits, web=_web_settings(f"{LOOPBACK}:0"))
    server.run(options, settings)


def _sip_settings(
    address: str, ports: str, advertise: str | None, uri: str | None
) -> "SipSettings":
    from elvis.lines.sip.registration import SipAccount
    from elvis.lines.sip.server import SipSettings

    bounds = re.fullmatch(r"\s*(\d{1,5})\s*-\s*(\d{1,5})\s*", ports)
    first, last = map(int, bounds.groups()) if bounds else (0, 0)
    even = range(first + first % 2, last + 1, 2)  # callers send RTCP to the odd ones
    if not even or first == 0 or last >= 2**16:
        raise ElvisError(f"'{ports}' is not a range of ports. Give one such as 20000-20999.")
    login, password = os.environ.get("ELVIS_SIP_LOGIN"), os.environ.get("ELVIS_SIP_PASSWORD")
    account = SipAccount.parse(uri, login, password) if uri else None
    own = Address.parse(address)
    if account and is_loopback(own.host) and not is_loopback(account.host):
        raise ElvisError(f"{account.host} cannot be reached from loopback. Use --sip 0.0.0.0:5060.")
    return SipSettings(own, even, _advertised(advertise) if advertise else None, account)


def _advertised(text: str) -> Address:
    try:
        return Address(str(ipaddress.ip_address(text.strip(" []"))), 0)
    except ValueError:
        return Address.parse(text)


def _web_settings(
    address: str,
    url: str | None = None,
    cert: Path | None = None,
    key: Path | None = None,
    *,
    twilio: bool = False,
    no_pin: bool = False,
) -> "WebSettings":
    from elvis.access.credentials import new_token
    from elvis.server import WebSettings
    from elvis.web.listener import tls_context

    own, public_url = Address.parse(address), _public_url(url) if url else None
    if key and not cert:
        raise ElvisError("A key needs its certificate. Add --tls-cert.")
    if not (is_loopback(own.host) or cert or public_url or no_pin):  # --no-pin has its own refusal
        raise ElvisError(
            f"On {own.host}, mail would cross the network unencrypted. "
            "Add --tls-cert, or --public-url if a proxy in front of ELVIS does TLS."
        )
    twilio_token = os.environ.get("TWILIO_AUTH_TOKEN", "").strip() if twilio else None
    if twilio and not (twilio_token and public_url):
        raise ElvisError("--twilio checks signatures. Set TWILIO_AUTH_TOKEN and add --public-url.")
    token = os.environ.get("ELVIS_WEB_TOKEN", "").strip()
    if token and not re.fullmatch(r"[\w-]{20,200}", token, re.ASCII):
        raise ElvisError(
            "ELVIS_WEB_TOKEN takes 20 to 200 letters, digits, - and _. Try 'openssl rand -hex 16'."
        )
    tls = tls_context(cert, key) if cert else None
    return WebSettings(own, token or new_token(), not token, public_url, tls, twilio_token)


def _public_url(text: str) -> "URL":
    from yarl import URL

    try:
        url = URL(text.strip())
        if url.scheme == "https" and url.host and not (url.query or url.fragment or url.user):
            return url
    except ValueError:
        pass
    raise ElvisError(f"'{text}' is not a public URL. Give one such as https://elvis.example.org.")
