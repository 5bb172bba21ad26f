"""The store that a call uses, on any kind of source."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from email.message import Message
from typing import TYPE_CHECKING

from elvis.mail.accounts import Account
from elvis.mail.drafts import Draft
from elvis.mail.files import Memory
from elvis.mail.outbox import Outbox
from elvis.mail.store import (
    Act,
    Action,
    Body,
    Credentials,
    Envelope,
    MailError,
    Outage,
    Outcome,
    Place,
    Setback,
    Trouble,
    Wanted,
)
from elvis.mail.stores import source
from elvis.mail.stores.acts import Acts, Order
from elvis.mail.stores.arrivals import Arrivals
from elvis.mail.stores.filing import Filing
from elvis.mail.stores.history import ActHistory
from elvis.mail.stores.index import Index, key_of
from elvis.mail.stores.source import disk_troubles
from elvis.mail.text.body import read_body
from elvis.mail.text.mime import OverLimitError

if TYPE_CHECKING:
    from elvis.mail.login import Login

_MAX_FOUND = 10


class MailStore:
    """A `Store` on a source, with an index of each folder and a history. Samples have no memory."""

    def __init__(
        self, origin: source.Source, account: Account, memory: Memory | None, login: "Login | None"
    ) -> None:
        self._source, self.account, self.memory, self.login = origin, account, memory, login
        self._indexes: dict[str, Index] = {}
        self._last_loaded: dict[str, Message] = {}
        self._history = ActHistory(memory)
        self._acts = Acts(origin, self._history, self._index)
        self._arrivals = Arrivals()
        self.private = memory is not None
        self.writable = origin.writable
        self.outbox = Outbox(account, login, Filing(origin, account), self.private)
        self.can_send = self.outbox.can_send(Draft())
        self.home = origin.home
        self.accounts: tuple[str, ...] = ()

    def prepare(self) -> None:
        """Does the work of a first listing, of which nobody is told yet."""
        self.glance(self.home, patient=not self.account.imap)

    def credentials(self) -> Sequence[Credentials]:
        return [
            Credentials(self.account.name, self.account, self.login.secret if self.login else "")
        ]

    def folders(self) -> Sequence[str]:
        with disk_troubles():
            return self._source.folders()

    def places(self) -> Mapping[Place, str]:
        with disk_troubles():
            return self._source.places()

    def envelopes(self, folder: str) -> Sequence[Envelope]:
        with disk_troubles():
            listing = self._index(folder).envelopes()
        if folder == self.home:
            self._arrivals.begin(listing)
        return listing

    def glance(self, folder: str, *, patient: bool = False) -> Sequence[Envelope] | None:
        with disk_troubles():
            return self._index(folder).glance(patient)

    def has_changed(self, folder: str) -> bool:
        with suppress(MailError), disk_troubles():
            return self._index(folder).has_changed()
        return True

    def arrivals(self) -> Sequence[Envelope]:
        with suppress(MailError):
            return self._arrivals.among(self.glance(self.home, patient=True) or ())
        return ()

    def outages(self) -> Sequence[Outage]:
        return ()

    def backlog(self, envelopes: Sequence[Envelope]) -> Sequence[Envelope]:
        return ()

    def is_listing(self) -> bool:
        return False

    def gather(self, folder: str, wanted: Wanted, most: int, *, oldest: bool = False) -> bool:
        return True

    def expect(self, envelopes: Sequence[Envelope]) -> None:
        pass

    def setbacks(self, *, wait: bool = False) -> Sequence[Setback]:
        return ()

    def has_setbacks(self) -> bool:
        return False

    def search(self, folder: str, words: Sequence[str]) -> Sequence[Envelope]:
        keys = self._source.search(folder, words)[-_MAX_FOUND:]
        return self._index(folder).look_up(keys[::-1]) if keys else ()

    def is_partial(self, folder: str) -> bool:
        return self._source.is_partial(folder)

    def fresh(self, envelopes: Sequence[Envelope]) -> Sequence[Envelope]:
        with disk_troubles():
            now = {name: self._index(name).by_key() for name in {e.folder for e in envelopes}}
        return tuple(filter(None, (now[e.folder].get(key_of(e)) for e in envelopes)))

    def body(self, envelope: Envelope) -> Body:
        return read_body(lambda: self._message(envelope))

    def message(self, envelope: Envelope) -> Message:
        with disk_troubles():
            return self._source.message(envelope.folder, key_of(envelope))

    def raw(self, envelope: Envelope) -> bytes:
        with disk_troubles():
            return self._source.raw(envelope.folder, key_of(envelope))

    def file_name(self, envelope: Envelope) -> str | None:
        with disk_troubles():
            return self._source.file_name(envelope.folder, key_of(envelope))

    def act(
        self,
        action: Action,
        envelopes: Sequence[Envelope],
        to: Place | str = "",
        *,
        at: float | None = None,
        may_pend: bool = True,
    ) -> Outcome:
        """`at` is the time to record. Unless it `may_pend`, the act is over on return."""
        self._arrivals.ignore(envelopes)
        return self._acts.act([Order(action, envelopes, to, at or time.time())])[0]

    def last_act(self) -> Act | None:
        return self._acts.last_act()

    def undo(self) -> Outcome:
        if record := self._history.last():
            self._arrivals.ignore(record.as_act().messages)
        return self._acts.undo()

    def mark_heard(self, envelope: Envelope) -> None:
        key = key_of(envelope)
        effect = self._source.mark(envelope.folder, [key], source.READ, True)
        if key in effect.gone:
            raise source.gone()
        if key not in effect.done.keys() | effect.already:
            raise effect.error or MailError(Trouble.REFUSED, "The message was not marked as read.")
        self._index(envelope.folder).set_new({key: False})

    def draft(self, envelope: Envelope) -> Draft:
        """From the message as it was heard, which another program may have moved since."""
        heard = self._last_loaded.get(envelope.id)
        try:
            return self.outbox.begin(self._message(envelope) if heard is None else heard, envelope)
        except OverLimitError as limit:
            raise MailError(Trouble.REFUSED, f"Cannot answer that message: {limit}.") from None

    def close(self, keep_new: bool = False) -> None:
        for index in self._indexes.values():
            index.close(keep_new)
        self._history.close()
        self.outbox.close()
        self._source.close()

    def _index(self, folder: str) -> Index:
        if folder not in self._indexes:
            self._indexes[folder] = Index(self._source, folder, self.memory)
        return self._indexes[folder]

    def _message(self, envelope: Envelope) -> Message:
        message = self.message(envelope)
        self._last_loaded = {envelope.id: message}
        return message
