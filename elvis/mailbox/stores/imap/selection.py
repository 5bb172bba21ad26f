"""The folder that a connection has open, and the cheapest way to learn what has changed in it."""

from dataclasses import dataclass, field
from typing import Any

from imapclient import IMAPClient

from elvis.mailbox.store import MailError, Trouble
from elvis.mailbox.stores import source


@dataclass(frozen=True)
class Batch:
    """Messages of one folder, few enough for one command."""

    path: str
    validity: int
    uids: list[int]

    def key(self, uid: int) -> str:
        return f"{self.validity}.{uid}"


@dataclass
class _Known:
    extent: object = None
    """While this stays the same, no message has come or gone."""
    counter: int | None = None
    """CONDSTORE's count of changes, where the server has one."""
    keys: dict[int, str] = field(default_factory=dict)
    listing: dict[str, int] = field(default_factory=dict)


class Selection:
    def __init__(self) -> None:
        self._open: tuple[IMAPClient, str] | None = None
        self._readonly = True
        self._validity = 0
        self._just_listed = False
        self._known: dict[str, _Known] = {}

    def enter(self, path: str, client: IMAPClient, readonly: bool = True) -> int:
        """Returns the folder's UIDVALIDITY, which cannot change while the folder stays open."""
        # A server tells of changes in its answer to any command, where they go unnoticed.
        self._just_listed = False
        if self._open == (client, path) and (readonly or not self._readonly):
            client.noop()
        else:
            self._select(path, client, readonly)
        return self._validity

    def check(self, batch: Batch, client: IMAPClient, readonly: bool = True) -> None:
        """Enters the batch's folder, and makes sure that the server has not renumbered it."""
        if self.enter(batch.path, client, readonly) != batch.validity:
            raise source.gone()

    def listing(self, path: str, client: IMAPClient) -> dict[str, int]:
        known = self._known.setdefault(path, _Known())
        is_open = self._open == (client, path)
        if is_open and self._just_listed and not client.noop()[1]:
            return known.listing
        state = self._select(path, client, self._readonly or not is_open)
        extent = (self._validity, state.get(b"UIDNEXT", object()), state[b"EXISTS"])
        counter = state.get(b"HIGHESTMODSEQ")
        if extent != known.extent:
            known.keys = {uid: f"{self._validity}.{uid}" for uid in client.search("ALL")}
        if extent != known.extent or not counter or counter != known.counter:
            known.listing = _marked(known.keys, client)
        known.extent, known.counter = extent, counter
        self._just_listed = True
        return known.listing

    def _select(self, path: str, client: IMAPClient, readonly: bool) -> dict[bytes, Any]:
        self._open, self._just_listed = None, False
        state = dict(client.select_folder(path, readonly))
        if b"NO" in state and not state[b"EXISTS"]:
            # Dovecot shows a folder that it cannot read as empty, with a warning.
            raise MailError(Trouble.REFUSED, "The server cannot open that folder. Try again later.")
        self._open, self._readonly, self._validity = (client, path), readonly, state[b"UIDVALIDITY"]
        return state


def header_fields(client: IMAPClient, uids: list[int], names: str) -> dict[int, bytes]:
    """Those headers of each message that is still there."""
    return {
        uid: value or b""
        for uid, found in client.fetch(uids, [f"BODY.PEEK[HEADER.FIELDS ({names})]"]).items()
        for name, value in found.items()
        if name.startswith(b"BODY[")
    }


def _marked(keys: dict[int, str], client: IMAPClient) -> dict[str, int]:
    """Asks for the exceptions, which are few: most mail is read, unflagged and not deleted."""
    listing = dict.fromkeys(keys.values(), source.READ)
    searches = {"UNSEEN": source.READ, "FLAGGED": source.FLAGGED, "DELETED": source.DELETED}
    for search, mark in searches.items():
        for uid in keys.keys() & client.search(search):
            listing[keys[uid]] ^= mark
    return listing
