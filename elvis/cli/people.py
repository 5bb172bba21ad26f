"""`elvis people`: who may call a server, and whose mail they hear."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from elvis.errors import ElvisError
from elvis.plaintext import one_line

people = typer.Typer(help="Give callers a PIN and a private link.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="The person's name.")]
OwnPin = Annotated[bool, typer.Option("--own-pin", help="Ask for a PIN, in place of a random one.")]


@people.command()
def add(
    name: Name,
    mailbox: Annotated[
        str, typer.Option(metavar="M", help="Their saved account, a path, or a sample.")
    ],
    own_pin: OwnPin = False,
) -> None:
    """Let a person in. Shows their mailbox number, PIN and link, once."""
    from elvis.access.credentials import new_token
    from elvis.access.people import People

    if not one_line(name):
        raise ElvisError("The name is empty. Give one such as 'robin'.")
    mailbox, pin, token = _lasting_name(mailbox), _pin(own_pin), new_token()
    person = People().add(one_line(name), mailbox, pin, token)
    _show(person.number, None if own_pin else pin, token)


@people.command()
def renew(name: Name, own_pin: OwnPin = False) -> None:
    """Replace a person's PIN and link."""
    from elvis.access.credentials import new_token
    from elvis.access.people import People

    person, pin, token = People().named(one_line(name)), _pin(own_pin), new_token()
    People().renew(person, pin, token)
    _show(person.number, None if own_pin else pin, token)


@people.command()
def unlock(name: Name) -> None:
    """Forget the wrong guesses at a person's PIN."""
    from elvis.access.people import People

    People().unlock(People().named(one_line(name)))


@people.command()
def remove(name: Name) -> None:
    """Take away a person's PIN and link. Their mail and account stay."""
    from elvis.access.people import People

    People().remove(People().named(one_line(name)))


@people.command("list")
def list_people() -> None:
    """List the people, and say who is locked out."""
    from elvis.access.people import People

    everyone = People().all()
    for person in everyone:
        locked = ", locked after wrong guesses" * People().is_locked(person)
        typer.echo(one_line(f"{person.number}: {person.name}, hears {person.mailbox}{locked}."))
    if not everyone:
        typer.echo("Nobody is here. Add someone with 'elvis people add'.")


def _lasting_name(mailbox: str) -> str:
    """Proves that the mailbox opens, and names it so that it does from any folder."""
    from elvis.access.people import People
    from elvis.mailbox.accounts.account import saved_accounts
    from elvis.mailbox.stores import check_mailbox, samples

    if "://" in mailbox and any(_shares_password(mailbox, each.mailbox) for each in People().all()):
        raise ElvisError(
            "Two URLs would share ELVIS_PASSWORD, and one person's would go to the other's server. "
            "Save the account with 'elvis accounts add', and give its name."
        )
    check_mailbox(mailbox)
    is_path = "://" not in mailbox and mailbox not in (*samples(), *saved_accounts())
    return str(Path(mailbox).expanduser().resolve()) if is_path else mailbox


def _shares_password(url: str, other: str) -> bool:
    return "://" in other and url.split("/")[:3] != other.split("/")[:3]


def _pin(own: bool) -> str:
    from elvis.access.credentials import chosen_pin, new_pin

    if not own:
        return new_pin()
    if not sys.stdin.isatty():
        return chosen_pin(sys.stdin.readline())
    return chosen_pin(typer.prompt("PIN", hide_input=True, confirmation_prompt=True))


def _show(number: int, pin: str | None, token: str) -> None:
    from elvis.access.people import People

    typer.echo(f"Mailbox number: {number}")
    if pin:
        typer.echo(f"PIN: {pin}")
    typer.echo(f"Link: the server's address, followed by /#token={token}")
    asked = "the mailbox number, then the PIN" if len(People().all()) > 1 else "the PIN alone"
    typer.echo(f"A phone caller gives {asked}. Keep these: they are not shown again.", err=True)
