"""One name for several mailboxes, such as "home,work", and what a caller calls each of them."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from elvis.errors import ElvisError
from elvis.mail.accounts import Account, saved_accounts
from elvis.mail.stores.sample import SAMPLE, samples

MAX_MAILBOXES = 10
"""In one call."""
_MAX_COMMAS = 100


def joined(names: Sequence[str]) -> str:
    """One name for several mailboxes."""
    return ",".join(names)


def split(name: str) -> list[str]:
    """The mailboxes that a name stands for. A path or a URL may hold commas of its own."""
    pieces, names = name.split(",", _MAX_COMMAS), list[str]()
    while pieces:
        runs = (n for n in range(len(pieces), 1, -1) if _exists(",".join(pieces[:n]).strip()))
        length = next(runs, 1)
        one, pieces = ",".join(pieces[:length]), pieces[length:]
        if names and "://" in names[-1] and not _is_mailbox(one.strip()):
            names[-1] += f",{one}"
        else:
            names.append(one.strip() if "," in name else one)
    if len(names) > MAX_MAILBOXES:
        raise ElvisError(f"A call takes at most {MAX_MAILBOXES} mailboxes. Name fewer.")
    return list(dict.fromkeys(filter(None, names))) or [name]


def is_sample(name: str) -> bool:
    """Whether it holds nobody's own mail."""
    return all(one in samples() or one.startswith(SAMPLE) for one in split(name))


def spoken_names(accounts: Sequence[Account]) -> list[str]:
    """A saved account's own name, or else one made of the mailbox's file or server."""
    names: list[str] = []
    for account in accounts:
        if account.imap:
            labels = [label for label in account.imap.host.split(".")[:-1] if not label.isdigit()]
            made = labels[-1] if labels else account.imap.user.partition("@")[0]
        else:
            made = Path(account.mailbox.removeprefix(SAMPLE)).stem
        name = account.name or "_".join(re.findall(r"[^\W_]+", made.lower())) or "mail"
        taken = {*names, *(other.name for other in accounts if other is not account)}
        numbered = (f"{name}_{number}" for number in range(2, 2 * MAX_MAILBOXES + 2))
        names.append(next(one for one in (name, *numbered) if one not in taken))
    return names


def _exists(name: str) -> bool:
    return os.path.exists(os.path.expanduser(name.removeprefix(SAMPLE)))  # noqa: PTH110, PTH111 (they never raise)


def _is_mailbox(name: str) -> bool:
    return "://" in name or name in samples() or _exists(name) or name in saved_accounts()
