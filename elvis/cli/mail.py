"""`elvis accounts`, `elvis contacts` and `elvis preview`.

Setting up an account is plain questions and answers, one a line, which a screen reader can follow.
"""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.parse import quote

import typer

from elvis.errors import ElvisError

if TYPE_CHECKING:
    from elvis.mail.accounts import Account, OAuth
    from elvis.mail.contacts import AddressBook
    from elvis.mail.login import Login
    from elvis.mail.providers import Provider

_STARTTLS_PORTS = (":143", ":1143")

accounts = typer.Typer(help="Set up, list and remove mail accounts.", no_args_is_help=True)
contacts = typer.Typer(help="Import and list the people you write to.", no_args_is_help=True)

_Owner = Annotated[str, typer.Option("--mailbox", help="Whose contacts: an account or a mailbox.")]


@accounts.command()
def add(
    name: Annotated[str, typer.Argument(help="What --mailbox will call it.")] = "home",
    address: Annotated[str | None, typer.Option(help="Your e-mail address.")] = None,
    full_name: Annotated[str | None, typer.Option(help="Your name, for replies.")] = None,
    mailbox: Annotated[
        str | None, typer.Option(help="A provider, an IMAP server or URL, or a Maildir's path.")
    ] = None,
    smtp: Annotated[
        str | None, typer.Option(help="An SMTP server as host[:port] or a URL, or 'none'.")
    ] = None,
    ca_file: Annotated[
        Path | None,
        typer.Option(envvar="ELVIS_CA_FILE", help="Your own CA's or server's certificate, as PEM."),
    ] = None,
    client_id: Annotated[str, typer.Option(help="Sign in with OAuth2, as this client.")] = "",
    client_secret: Annotated[str, typer.Option(help="Comes with a client id from Google.")] = "",
    tenant: Annotated[
        str, typer.Option(help="Your Microsoft 365 tenant, if not your address's domain.")
    ] = "",
    device_code: Annotated[
        bool, typer.Option("--device-code", help="Sign in to Microsoft on another device.")
    ] = False,
) -> None:
    """Set up an account, test it and save it. Asks for whatever the options leave out."""
    from elvis.mail.accounts import Account, check_address, check_name, saved_accounts
    from elvis.mail.providers import provider_named, provider_of

    check_name(name)
    if earlier := saved_accounts().get(name):
        typer.confirm(f"Replace the account {name}?", abort=True)
    address = (address or typer.prompt("Your e-mail address")).strip()
    check_address(address)
    if full_name is None:
        full_name = typer.prompt("Your name, for replies", default="", show_default=False)
    known = provider_of(address)
    mailbox = mailbox or typer.prompt(
        "IMAP server, or your provider's name", default=known.imap if known else None
    )
    named = provider_named(mailbox)
    mailbox = _mailbox_url(named.imap if named else mailbox.strip(), address)
    server = Account(name, mailbox).imap
    if server and not (known and named and known.imap == named.imap):
        known = named or provider_of(address, server)
    smtp = smtp or typer.prompt("SMTP server, or none", default=known.smtp if known else "none")
    smtp = _smtp_url(smtp.strip())
    # The provider has no part in a mailbox on disk that sends another way, or not at all.
    known = known if server or (known and _same_host(smtp, known.smtp)) else None
    if known and known.certificate and not ca_file:
        typer.echo(known.certificate)
        ca_file = Path(typer.prompt("The path of cert.pem").strip().strip("\"'"))
    ca = str(ca_file.expanduser().resolve()) if ca_file else ""
    oauth = _oauth(known, client_id, client_secret, tenant, address)
    if device_code and not (oauth and known and known.device_codes):
        raise ElvisError("Only Microsoft takes a --device-code for mail. Leave it out.")
    account = Account(name, mailbox, address, full_name, smtp, ca, oauth)
    account = replace(account, signature=earlier.signature) if earlier else account
    if earlier and earlier.identity != account.identity:
        from elvis.server.separation import check_unused

        check_unused(name)
    login = _sign_in(account, known, device_code) if server or account.smtp else None
    _test_and_save(account, login, known)


@accounts.command("list")
def list_accounts() -> None:
    """List the saved accounts."""
    from elvis.mail.accounts import saved_accounts

    saved = saved_accounts()
    for account in saved.values():
        sending = f"sends through {account.smtp}" if account.smtp else "cannot send"
        typer.echo(f"{account.name}: {account.address}, reads {account.mailbox}, {sending}.")
    if not saved:
        typer.echo("There are no accounts. Add one with 'elvis accounts add'.")


@accounts.command()
def remove(name: str) -> None:
    """Forget an account, its secret and its index. Its mail, drafts and contacts stay."""
    from elvis.mail.accounts import save_accounts, saved_accounts
    from elvis.mail.files import Memory
    from elvis.mail.login import forget_secret
    from elvis.server.separation import check_unused

    saved = saved_accounts()
    if not (account := saved.pop(name, None)):
        raise ElvisError(f"There is no account '{name}'. See 'elvis accounts list'.")
    check_unused(name)
    save_accounts(saved)
    forget_secret(account)
    Memory(account.identity).forget()
    typer.echo(f"Removed {name}.")


@accounts.command()
def signature(
    name: str,
    lines: Annotated[list[str] | None, typer.Argument(help="Each line, in quotes.")] = None,
) -> None:
    """Set the lines that end each message. With none, the signature is removed."""
    from elvis.mail.accounts import save_accounts, saved_accounts

    saved = saved_accounts()
    if name not in saved:
        raise ElvisError(f"There is no account '{name}'. See 'elvis accounts list'.")
    save_accounts(saved | {name: replace(saved[name], signature="\n".join(lines or ()))})
    typer.echo(f"Saved the signature of {name}." if lines else f"{name} has no signature now.")


@contacts.command("import")
def import_contacts(
    files: Annotated[list[Path], typer.Argument(help="vCard files (.vcf).")],
    mailbox: _Owner = "home",
) -> None:
    """Add the contacts in vCard files. Those who are there already are brought up to date."""
    from elvis.mail.contacts import read_vcards

    book, read = _address_book(mailbox), [read_vcards(file) for file in files]
    found = [contact for usable, _ in read for contact in usable]
    for file, (_, faults) in zip(files, read, strict=True):
        for fault in faults:
            typer.echo(f"{file}: {fault}", err=True)
    if not found:
        raise ElvisError("No card has an address or a number, so nothing was imported.")
    book.change(lambda entries: entries.adding(found))
    typer.echo(f"Contacts imported: {len({contact.key for contact in found})}.")


@contacts.command("list")
def list_contacts(mailbox: _Owner = "home") -> None:
    """List the saved contacts."""
    saved = _address_book(mailbox).read().contacts
    for one in saved:
        typer.echo(", ".join(filter(None, (one.name, *one.nicknames, one.address, *one.numbers))))
    if not saved:
        typer.echo("There are no saved contacts. Add some with 'elvis contacts import'.")


def _address_book(mailbox: str) -> "AddressBook":
    from elvis.mail.accounts import Account, saved_accounts
    from elvis.mail.contacts import AddressBook

    account = saved_accounts().get(mailbox) or Account("", mailbox)
    if not (account.name or account.imap or Path(account.identity).exists()):
        raise ElvisError(f"There is no account '{mailbox}'. Name yours with --mailbox.")
    return AddressBook(account.identity)


def _mailbox_url(answer: str, address: str) -> str:
    if "://" in answer:
        return answer
    path = Path(answer).expanduser()
    if path.exists() or len(path.parts) > 1:
        return str(path.resolve())
    scheme = "imap" if answer.endswith(_STARTTLS_PORTS) else "imaps"
    return f"{scheme}://{quote(address, safe='')}@{answer}"


def _smtp_url(answer: str) -> str:
    if answer.lower() == "none":
        return ""
    if "://" in answer:
        return answer
    return f"smtps://{answer}" if answer.endswith(":465") else f"smtp://{answer}"


def _same_host(one: str, other: str) -> bool:
    from elvis.mail.accounts import Server

    return len({url and Server.parse(url, "smtps", "smtp").host for url in (one, other)}) == 1


def _oauth(
    provider: "Provider | None", client_id: str, client_secret: str, tenant: str, address: str
) -> "OAuth | None":
    from elvis.mail.accounts import OAuth

    if provider and not provider.takes_passwords and not client_id:
        typer.echo(provider.advice)
        client_id = typer.prompt("Your client id")
    if not (client_id := client_id.strip()):
        return None
    if provider and provider.oauth:
        return provider.client(client_id, client_secret, tenant, address)
    consent, token, scope = map(typer.prompt, ("Authorization URL", "Token URL", "Scope"))
    if not (consent.startswith("https://") and token.startswith("https://")):
        raise ElvisError("OAuth2 needs TLS. Give URLs that start with https://.")
    return OAuth(client_id, consent, token, scope, client_secret)


def _sign_in(account: "Account", provider: "Provider | None", device_code: bool) -> "Login":
    from elvis.mail import oauth
    from elvis.mail.login import Login, secret_variable, tls_context

    tls = tls_context(account)
    if os.environ.get(secret_variable(account)):
        return Login(account)
    if account.oauth and device_code:
        return Login(account, oauth.authorized_on_device(account, tls, _show_code).refresh)
    if account.oauth:
        return Login(account, oauth.authorized_in_browser(account, tls, _visit).refresh)
    if provider:
        typer.echo(provider.advice)
    password = typer.prompt("Password or app password (not shown)", hide_input=True)
    # Providers show their app passwords in groups, and the spaces come along when they are copied.
    return Login(account, "".join(password.split()) if provider else password)


def _show_code(url: str, code: str) -> None:
    typer.echo(f"On any device, open {url} and enter this code: {code}")
    typer.echo(f"Letter by letter: {' '.join(code)}. ELVIS waits until you have signed in.")


def _visit(url: str) -> str:
    typer.echo(f"Open this address in a browser, and sign in:\n{url}")
    if sys.stdin.isatty():
        # Without it, a macOS terminal takes no more than 1,024 characters on a line.
        with suppress(ImportError):
            import readline  # noqa: F401
        if sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}:
            typer.launch(url)
    typer.echo("A browser on another machine ends at a page that fails. Paste that page's address.")
    return str(typer.prompt("Press Enter when you have signed in", "", show_default=False))


def _test_and_save(account: "Account", login: "Login | None", provider: "Provider | None") -> None:
    from elvis.mail.accounts import save_accounts, saved_accounts
    from elvis.mail.login import Login, forget_secret
    from elvis.mail.store import MailError, Trouble

    try:
        _test_reading(account, login)
    except MailError as error:
        other = provider.with_short_login(account) if provider else None
        if not (login and other and error.trouble is Trouble.REFUSED):
            raise
        account, login = other, Login(other, login.secret)
        _test_reading(account, login)
    if login and account.smtp:
        _test_sending(login)
    save_accounts(saved_accounts() | {account.name: account})
    # Should the keyring refuse the new secret, the old one must not go to the new server.
    forget_secret(account)
    if login:
        _keep(login)
    typer.echo(f"Saved. Call it with: elvis talk --mailbox {account.name}")


def _test_reading(account: "Account", login: "Login | None") -> None:
    from elvis.mail.stores import open_account

    with closing(open_account(account, login, remember=False)) as store:
        typer.echo(f"Reading works. Folders: {', '.join(store.folders())}.")


def _test_sending(login: "Login") -> None:
    from elvis.mail import smtp
    from elvis.mail.store import MailError

    try:
        with smtp.session(login):
            typer.echo("The login for sending works. Nothing was sent.")
    except MailError as error:
        typer.echo(f"Sending does not work: {error}")
        typer.echo("Until it does, you can hear your mail, and replies are kept as drafts.")


def _keep(login: "Login") -> None:
    from elvis.mail.login import keep_secret, secret_variable

    if keep_secret(login.account, login.secret):
        typer.echo("The secret is in the system keyring.")
        return
    value = f"this token: {login.secret}" if login.account.oauth else "the password."
    typer.echo(f"No keyring here would keep it. Set {secret_variable(login.account)} to {value}")


def preview(
    mailbox: Annotated[
        str, typer.Argument(help="A sample, an account, a path or an imaps:// URL.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON a message.")] = False,
    whole: Annotated[
        bool, typer.Option("--whole", help="Include quoted history, signatures and footers.")
    ] = False,
    limit: Annotated[int | None, typer.Option(min=1, help="Only the newest so many.")] = None,
) -> None:
    """Show each message as it would be spoken, newest first. Changes nothing."""
    for message in spoken_messages(mailbox, whole, limit):
        if as_json:
            typer.echo(json.dumps(message))
        else:
            typer.echo("From: {sender}\nSubject: {subject}\n{body}\n".format_map(message))


def spoken_messages(
    mailbox: str, whole: bool = False, limit: int | None = None
) -> Iterator[dict[str, str | None]]:
    from elvis.mail.store import MailError, Trouble
    from elvis.mail.stores import open_store
    from elvis.tts.text_normalization import spoken

    with closing(open_store(mailbox, remember=False)) as store:
        for envelope in (store.glance(store.home, patient=True) or ())[:limit]:
            file = None
            try:
                file = store.file_name(envelope)
                body = store.body(envelope)
                text = body.whole if whole else body.text
            except MailError as error:
                if error.trouble is Trouble.UNREACHABLE:
                    raise
                text = str(error)
            yield {
                "file": file,
                "sender": spoken(envelope.sender),
                "subject": spoken(envelope.subject),
                "body": "\n".join(filter(None, map(spoken, text.split("\n")))),
            }
