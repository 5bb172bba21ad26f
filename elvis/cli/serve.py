"""`elvis serve`, which takes calls, and `elvis people`, which says who may make them."""

import functools
import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

from elvis.cli.options import CallOptions, with_call_options
from elvis.errors import ElvisError
from elvis.lines.address import LOOPBACK, Address
from elvis.plaintext import one_line
from elvis.process import cores

if TYPE_CHECKING:
    from elvis.server.service import ServerSettings

DEFAULT_WEB = f"{LOOPBACK}:8000"
DEFAULT_URL = f"http://{DEFAULT_WEB}"
CALLS_PER_CORE = 20
MAX_CALLS = 40
"""More cores do not help beyond this, since one thread moves the sound of all calls."""
MAX_CALL_SECONDS = 2 * 3600
IDLE_SECONDS = 30


def _base_url(url: str) -> str:
    if not url.lower().startswith(("http://", "https://")):
        raise ElvisError(f"--url '{url}' would give no links. Begin it with https://.")
    return url.strip().rstrip("/")


people = typer.Typer(help="Give callers a PIN and a private link.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="The person's name.")]
Url = Annotated[
    str,
    Option("--url", metavar="URL", help="Where browsers reach the server.", callback=_base_url),
]
OwnPin = Annotated[bool, typer.Option("--own-pin", help="Ask for a PIN, in place of a random one.")]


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
    sip_server: Annotated[
        str | None, _option("H[:P]", "Send REGISTER there, if that is not your domain.")
    ] = None,
    sip_advertise: Annotated[str | None, _option("H[:P]", "The address outside NAT.")] = None,
    rtp_ports: Annotated[str, _option("FROM-TO", "UDP ports for SIP's sound.")] = "20000-20999",
    max_calls: Annotated[
        int, _option("N", "More get a busy signal. The default is what the cores can carry.", 1)
    ] = min(CALLS_PER_CORE * cores(), MAX_CALLS),
    max_call_seconds: Annotated[int, _option("N", "The longest call.", 1)] = MAX_CALL_SECONDS,
    idle_seconds: Annotated[int, _option("N", "End a call that sends nothing.", 1)] = IDLE_SECONDS,
    drain_seconds: Annotated[int, _option("N", "On SIGTERM, let calls go on so long.", 0)] = 0,
) -> "ServerSettings":
    from elvis.lines.audiosocket import AudioSocket
    from elvis.lines.entrance import Entrance
    from elvis.lines.line import Limits
    from elvis.lines.sip import sip_entrance
    from elvis.server.service import ServerSettings
    from elvis.server.web import WebSettings

    phones = [Entrance.own(each) for each in line or ()]
    if audiosocket:
        phones.append(Entrance("AudioSocket", Address.parse(audiosocket), AudioSocket.listening))
    if sip:
        phones.append(sip_entrance(sip, rtp_ports, sip_advertise, sip_register, sip_server))
    elif sip_register or sip_server or sip_advertise:
        raise ElvisError("Those options are for SIP. Add --sip, such as --sip 0.0.0.0:5060.")
    site = None
    if web or twilio or public_url or tls_cert or tls_key or not phones:
        site = WebSettings.parse(web or DEFAULT_WEB, public_url, tls_cert, tls_key, twilio=twilio)
    limits = Limits(max_calls, max_call_seconds, idle_seconds)
    return ServerSettings(limits, phones, site, no_pin, drain_seconds)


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
def serve(options: CallOptions, settings: "ServerSettings") -> None:
    """Take calls from browsers and phones, many at once."""
    from elvis.server import service

    service.run(options, settings)


def offer_page(options: CallOptions) -> None:
    """Serves the page on a free port of this machine, and prints its link."""
    from elvis.server import service

    service.run(options, _settings(web=f"{LOOPBACK}:0"))


@people.command()
def add(
    name: Name,
    mailbox: Annotated[
        str, typer.Option(metavar="M", help="Their saved account, a path, or a sample.")
    ],
    own_pin: OwnPin = False,
    url: Url = DEFAULT_URL,
) -> None:
    """Let a person in. Shows their mailbox number, PIN and link, once."""
    from elvis.server.people import People, new_token
    from elvis.server.separation import lasting_name

    if not one_line(name):
        raise ElvisError("The name is empty. Give one such as 'robin'.")
    mailbox, pin, token = lasting_name(mailbox), _pin(own_pin), new_token()
    person = People().add(one_line(name), mailbox, pin, token)
    _show(person.number, None if own_pin else pin, url, token)


@people.command()
def renew(name: Name, own_pin: OwnPin = False, url: Url = DEFAULT_URL) -> None:
    """Replace a person's PIN and link."""
    from elvis.server.people import People, new_token

    person, pin, token = People().named(one_line(name)), _pin(own_pin), new_token()
    People().renew(person, pin, token)
    _show(person.number, None if own_pin else pin, url, token)


@people.command()
def unlock(name: Name) -> None:
    """Forget the wrong guesses at a person's PIN."""
    from elvis.server.people import People

    People().unlock(People().named(one_line(name)))


@people.command()
def remove(name: Name) -> None:
    """Take away a person's PIN and link. Their mail and account stay."""
    from elvis.server.people import People

    People().remove(People().named(one_line(name)))


@people.command("list")
def list_people() -> None:
    """List the people, and say who is locked out."""
    from elvis.server.people import People

    everyone = People().all()
    for person in everyone:
        locked = ", locked after wrong guesses" * People().is_locked(person)
        typer.echo(one_line(f"{person.number}: {person.name}, hears {person.mailbox}{locked}."))
    if not everyone:
        typer.echo("Nobody is here. Add someone with 'elvis people add'.")


def _pin(own: bool) -> str:
    from elvis.server.people import chosen_pin, new_pin

    if not own:
        return new_pin()
    if not sys.stdin.isatty():
        return chosen_pin(sys.stdin.readline())
    return chosen_pin(typer.prompt("PIN", hide_input=True, confirmation_prompt=True))


def _show(number: int, pin: str | None, url: str, token: str) -> None:
    from elvis.server.people import People

    typer.echo(f"Mailbox number: {number}")
    if pin:
        typer.echo(f"PIN: {pin}")
    typer.echo(f"Link: {url}/#token={token}")
    if url == DEFAULT_URL:
        typer.echo("That is the address of plain 'elvis serve'. For another, add --url.", err=True)
    asked = "the mailbox number, then the PIN" if len(People().all()) > 1 else "the PIN alone"
    typer.echo(f"A phone caller gives {asked}. Keep these: they are not shown again.", err=True)
