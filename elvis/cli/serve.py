"""`elvis serve`: takes calls."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from elvis.cli.options import CallOptions, with_call_options
from elvis.errors import ElvisError
from elvis.lines.address import LOOPBACK, Address

if TYPE_CHECKING:
    from elvis.server import Settings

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
    sip: Annotated[
        str | None, _option("H:P", "For SIP, over UDP. A port alone is loopback.")
    ] = None,
    audiosocket: Annotated[str | None, _option("H:P", "Where Asterisk connects.")] = None,
    line: Annotated[
        list[str] | None, _option("FILE.py=H:P", "A line of your own. Repeatable.")
    ] = None,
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
    from elvis.lines.audiosocket import AudioSocket
    from elvis.lines.entrance import Entrance
    from elvis.lines.pacing import Limits
    from elvis.lines.sip.settings import sip_entrance
    from elvis.server import Settings
    from elvis.web.settings import WebSettings

    phones = [Entrance.own(each) for each in line or ()]
    if audiosocket:
        phones.append(Entrance("AudioSocket", Address.parse(audiosocket), AudioSocket.listening))
    if sip:
        phones.append(sip_entrance(sip, rtp_ports, sip_advertise, sip_register))
    elif sip_register or sip_advertise:
        raise ElvisError("Those options are for SIP. Add --sip, such as --sip 0.0.0.0:5060.")
    site = None
    if web or twilio or public_url or tls_cert or tls_key or not phones:
        site = WebSettings.parse(web or DEFAULT_WEB, public_url, tls_cert, tls_key, twilio=twilio)
    limits = Limits(max_calls, max_call_seconds, idle_seconds)
    return Settings(limits, phones, site, no_pin, drain_seconds)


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

    server.run(options, _settings(web=f"{LOOPBACK}:0"))
