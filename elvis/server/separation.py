"""Keeps the mailboxes of a server's people apart.

A caller can open every folder of a login or a Maildir. The index, contacts, drafts, preferences
and watches belong to the mailbox, and not to the person. So two people either have exactly the
same mailboxes, and share all that, or have none in common.
"""

import logging
from pathlib import Path

from elvis.errors import ElvisError
from elvis.mail.accounts import Account, saved_accounts
from elvis.mail.stores import check_mailbox, is_sample, joined, split
from elvis.mail.stores.maildir import inbox_of, root_of
from elvis.server.people import People

log = logging.getLogger(__name__)


def lasting_name(mailbox: str) -> str:
    """Proves that a newcomer's mailbox opens and is apart, and names it for use from any folder."""
    own = _accounts(mailbox)
    for person in People().all():
        _check_apart(own, _accounts(person.mailbox), person.name)
    check_mailbox(mailbox)
    names = (one.name or (one.mailbox if one.imap else one.identity) for one in own)
    return joined(list(names)) or mailbox


def check_unused(account: str) -> None:
    """Before a saved account's name is given up or reused, since its callers go by that name."""
    for person in People().all():
        if account in split(person.mailbox):
            raise ElvisError(
                f"{person.name} hears the account '{account}', and would hear whichever has that "
                "name next. Use 'elvis people remove' first."
            )


def _accounts(mailbox: str) -> list[Account]:
    """None for samples, of which each call has its own copy."""
    saved = saved_accounts()
    return [saved.get(name) or Account("", name) for name in split(mailbox) if not is_sample(name)]


def _check_apart(own: list[Account], others: list[Account], name: str) -> None:
    pairs = [(one, other) for one in own for other in others]
    if any(_share_a_password(*pair) for pair in pairs):
        raise ElvisError(
            "Two URLs would share ELVIS_PASSWORD, and one person's would go to the other's server. "
            "Save the account with 'elvis accounts add', and give its name."
        )
    if own and {*map(_place, own)} == {*map(_place, others)}:
        log.warning("%s has the same mailbox. The two share its mail, drafts and contacts.", name)
    elif any(_overlap(*pair) for pair in pairs):
        raise ElvisError(
            f"That overlaps the mailbox of {name}, and each could hear the other's mail, drafts or "
            "alerts. Give each person a login or a Maildir of their own."
        )


def _share_a_password(one: Account, other: Account) -> bool:
    are_urls = one.imap and other.imap and not (one.name or other.name)
    return bool(are_urls) and one.identity != other.identity


def _place(account: Account) -> tuple[str, str]:
    folder = account.imap.folder if account.imap else ""
    return account.identity, "" if folder.upper() == "INBOX" else folder


def _overlap(one: Account, other: Account) -> bool:
    if one.imap and other.imap:
        # Most servers ignore the case of a login, and serve the same mail on every port.
        logins = {(server.user.casefold(), server.host) for server in (one.imap, other.imap)}
        is_same_folder = _place(one)[1] == _place(other)[1]
        return one.identity == other.identity or (len(logins) == 1 and not is_same_folder)
    return not (one.imap or other.imap) and (_reaches(one, other) or _reaches(other, one))


def _reaches(one: Account, other: Account) -> bool:
    own, path = Path(one.identity), Path(other.identity)
    if inbox_of(own):
        return path.is_relative_to(root_of(own))
    return own == path or (own == path.parent and path.is_file())
