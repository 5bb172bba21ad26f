"""Opens a mailbox by its name. Only IMAP and sending load the libraries for the network."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from elvis.errors import ElvisError
from elvis.mail.accounts import Account, saved_accounts
from elvis.mail.files import JointMemory, Memory
from elvis.mail.store import Credentials, Store
from elvis.mail.stores import disk
from elvis.mail.stores.eml import EmlFiles
from elvis.mail.stores.maildir import Maildir, inbox_of
from elvis.mail.stores.mailstore import MailStore
from elvis.mail.stores.mbox import Mbox
from elvis.mail.stores.naming import is_sample, joined, split, spoken_names
from elvis.mail.stores.sample import SAMPLE, open_sample, samples
from elvis.mail.stores.source import Source
from elvis.mail.text import mime

if TYPE_CHECKING:
    from elvis.mail.login import Login


__all__ = [
    "SAMPLE",
    "check_mailbox",
    "is_sample",
    "joined",
    "memory_of",
    "open_account",
    "open_store",
    "reopen",
    "samples",
    "split",
]


def open_store(name: str, remember: bool = True) -> Store:
    """`name` is a sample's, a saved account's, an imaps:// URL or a path, tried in that order.

    It may be several of them, `joined`. Without `remember`, neither an index nor the end of the
    call is written down.
    """
    names, are_samples = split(name), is_sample(name)
    if are_samples:
        accounts = [Account("", one) for one in names]
        openers = [partial(open_sample, one) for one in names]
    else:
        accounts = _own_accounts(names)
        openers = [partial(_open_for_a_call, account, remember) for account in accounts]
    if len(openers) == 1:
        return openers[0]()
    from elvis.mail.stores.several import JoinedStore

    members = dict(zip(spoken_names(accounts), zip(accounts, openers, strict=True), strict=True))
    return JoinedStore(members, None if are_samples else _memory(accounts, remember))


def reopen(credentials: Sequence[Credentials], is_joined: bool) -> Store:
    """Another process's store, for work that nobody listens to."""
    from elvis.mail.login import Login
    from elvis.mail.stores.several import JoinedStore

    def opener(one: Credentials) -> MailStore:
        return open_account(one.account, Login(one.account, one.secret) if one.secret else None)

    if not is_joined:
        return opener(credentials[0])
    members = {one.name: (one.account, partial(opener, one)) for one in credentials}
    return JoinedStore(members, _memory([one.account for one in credentials]), patience=None)


def memory_of(name: str) -> Memory:
    """What ELVIS keeps about a mailbox, which need not be reachable, or even exist any more."""
    if is_sample(name):
        raise ElvisError("ELVIS keeps nothing about a sample. Name a mailbox of your own.")
    return _memory(_own_accounts(split(name)))


def check_mailbox(name: str) -> None:
    """Raises now what a call would meet later, leaving no trace."""
    open_store(name, remember=False).close()


def open_account(
    account: Account, login: "Login | None" = None, remember: bool = True
) -> MailStore:
    """For work that nobody listens to: it lists whole folders, and waits for every answer."""
    memory = Memory(account.identity, may_write=remember)
    if account.imap or account.smtp:
        from elvis.mail.login import Login

        login = login or Login(account)
    if login and account.imap:
        from elvis.mail.stores.imap import Imap

        return MailStore(Imap(account.imap, login), account, memory, login)
    try:
        return MailStore(_on_disk(account, memory), account, memory, login)
    except OSError as error:
        raise ElvisError(
            f"Cannot read {account.mailbox}: {error.strerror}. Check the path."
        ) from None


def _open_for_a_call(account: Account, remember: bool) -> MailStore:
    if not account.imap:
        return open_account(account, remember=remember)
    from elvis.mail.login import Login
    from elvis.mail.stores.remote import RemoteStore

    return RemoteStore(account, Memory(account.identity, remember), Login(account), remember)


def _memory(accounts: Sequence[Account], may_write: bool = True) -> Memory:
    mailboxes = [account.identity for account in accounts]
    if len(mailboxes) == 1:
        return Memory(mailboxes[0], may_write)
    return JointMemory(mailboxes, spoken_names(accounts), may_write)


def _own_accounts(names: Sequence[str]) -> list[Account]:
    if any(map(is_sample, names)):
        raise ElvisError("A sample cannot share a call with your own mail. Leave one of them out.")
    accounts = list(map(_account, names))
    if len({account.identity for account in accounts}) < len(accounts):
        raise ElvisError("Two of those mailboxes are the same account. Name it once.")
    if len({one.imap.host for one in accounts if one.imap and not one.name}) > 1:
        raise ElvisError(
            "Those URLs would share ELVIS_PASSWORD, and one server would get the other's. "
            "Save them with 'elvis accounts add'."
        )
    return accounts


def _account(name: str) -> Account:
    if "://" not in name:
        saved = saved_accounts().get(name) if re.fullmatch(r"\w+", name) else None
        return saved or Account("", name)
    bare = Account("", name, ca_file=os.environ.get("ELVIS_CA_FILE", ""))
    same = (one for one in saved_accounts().values() if one.identity == bare.identity)
    return replace(next(same, bare), mailbox=name)


def _on_disk(account: Account, memory: Memory) -> Source:
    name, path = account.mailbox, Path(account.identity)
    if not name or not path.exists():
        raise ElvisError(
            f"There is no mailbox '{name}'. Give a path, an account, an imaps:// URL, "
            f"or a sample: {', '.join(samples())}."
        )
    found: Source
    if inbox_of(path):
        found = Maildir(path)
    elif (path / "mbox").is_file():
        # As Apple Mail exports it.
        found = Mbox(path / "mbox", memory)
    else:
        found = EmlFiles(path) if path.is_dir() else _one_file(path, memory)
    if not account.name and not any(found.listing(folder) for folder in found.folders()):
        raise ElvisError(
            f"The mailbox {name} is empty. Give an mbox file, a Maildir or .eml files with mail."
        )
    return found


def _one_file(path: Path, memory: Memory) -> Source:
    if not path.is_file():
        raise ElvisError(f"{path} is not an ordinary file. Save the mail to a file first.")
    with path.open("rb") as file:
        start = b"".join(disk.read_start(file))
    is_eml = path.suffix.lower() == ".eml"
    if start.startswith(b"From ") and b"\r" in start and b"\n" not in start[:1000]:
        raise ElvisError(f"The lines of {path} end in a bare CR. Save it with LF or CRLF.")
    if not start or (re.match(rb"(\xef\xbb\xbf)?\s*From ", start) and not is_eml):
        return Mbox(path, memory)
    if not (is_eml or mime.parse_headers(start).keys()):
        raise ElvisError(f"{path} is not mail. Give an mbox file, a Maildir or .eml files.")
    return EmlFiles(path)
