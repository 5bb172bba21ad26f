"""A call's store on an IMAP server, which keeps the server's distance from the caller.

The call's thread reads mirrors and prefetched bodies. Three others do the waiting: the watcher
lists and idles, the prefetcher fetches bodies, and a third carries out pending acts. A server that
is near is simply asked and waited for.
"""

import threading
import time
from collections.abc import Sequence
from datetime import datetime, timedelta
from email.message import Message

from elvis.mail.accounts import Account
from elvis.mail.files import Memory
from elvis.mail.login import Login
from elvis.mail.store import (
    Act,
    Action,
    Envelope,
    Listing,
    MailError,
    Outage,
    Outcome,
    Place,
    Setback,
    Status,
    Trouble,
    Wanted,
)
from elvis.mail.stores.acts import PLACES, Order, after_act, would_change
from elvis.mail.stores.folder_names import USUAL_NAMES
from elvis.mail.stores.imap import Imap, commands
from elvis.mail.stores.index import LONG_JOB, key_of
from elvis.mail.stores.mailstore import MailStore
from elvis.mail.stores.remote.mirror import FIRST, Mirror
from elvis.mail.stores.remote.pending import PendingActs
from elvis.mail.stores.remote.prefetch import Prefetcher
from elvis.mail.stores.remote.watcher import Watcher

GREETING_SECONDS = 2.2
"""A first listing that is nearly whole is waited for, until so long after the store was opened."""
GATHER_SECONDS = 4.0
"""For so long a request that needs more of a folder may keep the caller waiting."""

_SHORT_JOB = 100
"""So many headers come from a distant server in about a second."""
_FRESH_SECONDS = 5.0
_RETRY_SECONDS = 2.0
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


class RemoteStore(MailStore):
    """`Store` describes its methods. Without `remember`, only unread mail is listed behind."""

    def __init__(self, account: Account, memory: Memory, login: Login, remember: bool) -> None:
        assert account.imap
        self._opened_at = time.monotonic()
        self._imap, self._memory = Imap(account.imap, login), memory
        self._imap.share = 1.0  # The caller waits for what this connection fetches.
        super().__init__(self._imap, account, memory, login)
        self._remember = remember
        self._mirrors: dict[str, Mirror] = {}
        self._making = threading.Lock()
        self._prefetcher = Prefetcher(self._imap, lambda: self._watcher.error)
        self._watcher = Watcher(
            self._imap, self._index(self.home), self._prefetcher.give_way, unread_only=not remember
        )
        self._watcher.on_break = self._distrust
        self._pending = PendingActs(self._imap, self._acts, memory, self._watcher.nudge)

    def prepare(self) -> None:
        """The first listing, for which the greeting waits. The other connections open meanwhile."""
        mirror = self._index(self.home)
        self._imap.connection.measure()
        if self._remember:
            self._pending.recall_earlier()
            self.expect(())
        if self._is_far:
            self._watcher.start()
        self._list(mirror)
        if self._remember:
            newest = mirror.view()[: 2 * FIRST]
            self.expect([*(one for one in newest if one.status is not Status.READ), *newest[:1]])
        if mirror.view().unlisted and (mirror.missing <= _SHORT_JOB or not self._is_far):
            self._watcher.start()
            left = self._opened_at + GREETING_SECONDS - time.monotonic()
            self._watcher.wait_for(lambda: not mirror.view().unlisted, left)

    def envelopes(self, folder: str) -> Listing:
        mirror, watcher = self._index(folder), self._watcher
        is_followed = folder == self.home or mirror is watcher.other
        if folder == self.home and not mirror.is_published:
            self.prepare()
        elif not (self._is_far and is_followed) or folder == self.places().get(Place.DRAFTS):
            self._list(mirror)
        else:
            self._check_link()
            if time.monotonic() - mirror.listed_at > _FRESH_SECONDS:
                watcher.nudge()
        is_lacking = bool(mirror.view().unlisted)
        if folder != self.home and (self._is_far or is_lacking):
            if mirror is not watcher.other:
                watcher.other = mirror
                watcher.nudge()
        elif folder == self.home:
            watcher.other = None
        if self._is_far or is_lacking:
            watcher.start()
        listing = mirror.envelopes()
        if folder == self.home:
            self._arrivals.begin(listing)
        return listing

    def glance(self, folder: str, *, patient: bool = False) -> Listing | None:
        mirror = self._index(folder)
        if patient:
            mirror.relist(self._imap)
            while keys := mirror.wanted(LONG_JOB):
                mirror.fetch(self._imap, keys)
            mirror.publish()
        elif not (self._is_far and folder == self.home and mirror.is_published):
            self._list(mirror, is_needed=False)
        return mirror.view() if mirror.is_whole and not mirror.missing else None

    def has_changed(self, folder: str) -> bool:
        mirror = self._index(folder)
        if not (mirror.is_published and (folder == self.home or mirror is self._watcher.other)):
            return True
        self._watcher.start()
        return mirror.has_changed()

    def arrivals(self) -> Sequence[Envelope]:
        mirror = self._index(self.home)
        if not mirror.is_published:
            return ()
        self._watcher.start()
        gained = self._arrivals.among(mirror.view())
        older = {envelope.id for envelope in mirror.backlog(gained)}
        return [envelope for envelope in gained if envelope.id not in older]

    def backlog(self, envelopes: Sequence[Envelope]) -> Sequence[Envelope]:
        folders = {envelope.folder for envelope in envelopes}
        return [one for folder in folders for one in self._index(folder).backlog(envelopes)]

    def outages(self) -> Sequence[Outage]:
        error = self._watcher.error
        return [Outage(self.account.name, error.trouble, str(error))] if error else ()

    def is_listing(self) -> bool:
        return any(one and one.missing for one in (self._index(self.home), self._watcher.other))

    def gather(self, folder: str, wanted: Wanted, most: int, *, oldest: bool = False) -> bool:
        mirror, until = self._index(folder), time.monotonic() + GATHER_SECONDS
        if mirror.is_whole and not mirror.missing:
            mirror.publish()
            return True
        if mirror.is_whole and wanted in (Wanted(), Wanted(unread=True)):
            found = mirror.keys(unread_only=wanted.unread)
        else:
            fitting = self._imap.fitting(folder, _criteria(wanted))
            mirror.learn(fitting)
            found = list(fitting)
        lacking = mirror.lacking(found if oldest else found[::-1])[:most]
        while lacking and time.monotonic() < until:
            mirror.fetch(self._imap, lacking[: self._imap.batch_size])
            lacking = mirror.lacking(lacking)
        mirror.publish()
        return not mirror.lacking(found)

    def expect(self, envelopes: Sequence[Envelope]) -> None:
        if self._is_far:
            self._prefetcher.expect(envelopes)
            self._prefetcher.start()

    def fresh(self, envelopes: Sequence[Envelope]) -> Sequence[Envelope]:
        self._pending.finish()
        for folder in {envelope.folder for envelope in envelopes}:
            mirror = self._index(folder)
            mirror.relist(self._imap)
            mirror.fetch(self._imap, [key_of(e) for e in envelopes if e.folder == folder])
            mirror.publish()
        return super().fresh(envelopes)

    def message(self, envelope: Envelope) -> Message:
        if self._is_far and self._index(envelope.folder).has(key_of(envelope)):
            return self._prefetcher.message(envelope)
        return super().message(envelope)

    def act(
        self,
        action: Action,
        envelopes: Sequence[Envelope],
        to: Place | str = "",
        *,
        at: float | None = None,
        may_pend: bool = True,
    ) -> Outcome:
        """An act on several messages is waited for, since its outcome must be counted."""
        if not (may_pend and len(envelopes) == 1 and (now := self._as_mirrored(envelopes[0]))):
            self._pending.finish()
            return self._caught_up(super().act(action, envelopes, to, at=at), action, envelopes)
        folder = PLACES.get(action, to)
        if isinstance(folder, Place):
            folder = self.places().get(folder, USUAL_NAMES[folder][0])
        if not would_change(action, now, folder):
            return Outcome(already=(now,))
        self._arrivals.ignore(envelopes)
        order = Order(action, [now], to, at or time.time())
        serial = self._pending.add(order, self._index(now.folder))
        return Outcome({now.id: after_act(action, now, folder)}, serial=serial)

    def last_act(self) -> Act | None:
        self._pending.finish()
        return super().last_act()

    def undo(self) -> Outcome:
        self._pending.finish()
        record = self._history.last()
        act = record and record.as_act()
        outcome = super().undo()
        if act and self._is_far:
            folders = {act.folder, *(message.folder for message in act.messages)}
            self._list_if_followed(folders)
        return outcome

    def mark_heard(self, envelope: Envelope) -> None:
        if self._as_mirrored(envelope):
            order = Order(Action.MARK_READ, [envelope], "", time.time())
            self._pending.add(order, self._index(envelope.folder), is_act=False)
        else:
            self._pending.finish()
            super().mark_heard(envelope)
            self._watcher.nudge()

    def setbacks(self, *, wait: bool = False) -> Sequence[Setback]:
        if wait:
            self._pending.finish()
        return self._pending.take_setbacks()

    def has_setbacks(self) -> bool:
        return any(setback.action for setback in self._pending.setbacks)

    def close(self, keep_new: bool = False) -> None:
        self._prefetcher.stop()
        self._watcher.stop()
        try:
            self._pending.close()
            super().close(keep_new)
        finally:
            self._imap.close()
            self._prefetcher.join()
            self._watcher.join()

    @property
    def _is_far(self) -> bool:
        return self._imap.connection.is_far

    def _index(self, folder: str) -> Mirror:
        with self._making:
            if folder not in self._mirrors:
                self._mirrors[folder] = Mirror(self._imap, folder, self._memory)
                self._indexes[folder] = self._mirrors[folder]
            return self._mirrors[folder]

    def _list(self, mirror: Mirror, *, is_needed: bool = True) -> None:
        """Lists a folder now: all of it if that is quick, and otherwise the start, if needed."""
        try:
            if self._is_far and not mirror.has_begun:
                mirror.preview(self._imap)
            elif mirror.is_whole or not self._is_far:
                mirror.relist(self._imap)
        except MailError as error:
            if mirror.folder == self.home and mirror.is_published:
                self._watcher.take_over(error)
            raise
        most = (2 * FIRST if is_needed else _SHORT_JOB) if self._is_far else LONG_JOB
        if mirror.missing <= most:
            mirror.fetch(self._imap, mirror.wanted(LONG_JOB))
        elif is_needed and len(mirror.view()) < FIRST:
            if mirror.hides_unread():
                mirror.learn(self._imap.fitting(mirror.folder, "UNSEEN"))
            mirror.fetch(self._imap, mirror.first())
        mirror.publish()
        if mirror.folder == self.home and self._watcher.error:
            self._watcher.take_over(None)

    def _list_if_followed(self, folders: set[str]) -> None:
        for mirror in (self._index(self.home), self._watcher.other):
            if mirror and mirror.folder in folders:
                try:
                    mirror.relist(self._imap)
                    mirror.fetch(self._imap, mirror.newest_lacking())
                    mirror.publish()
                except MailError as error:
                    self._watcher.take_over(error)

    def _caught_up(
        self, outcome: Outcome, action: Action, envelopes: Sequence[Envelope]
    ) -> Outcome:
        """Makes the mirrors show an act that is done, even if the line breaks now."""
        if self._is_far:
            for folder in {envelope.folder for envelope in envelopes}:
                done = [e for e in envelopes if e.folder == folder and e.id in outcome.changed]
                self._index(folder).assume(action, done)
            if outcome.changed:
                self._list_if_followed({envelope.folder for envelope in envelopes})
        return outcome

    def _as_mirrored(self, envelope: Envelope) -> Envelope | None:
        """The message as it is now, if that is known well enough to leave an act on it pending."""
        mirror = self._index(envelope.folder)
        is_followed = envelope.folder == self.home or mirror is self._watcher.other
        if self._is_far and is_followed and not self._watcher.error:
            return mirror.by_key().get(key_of(envelope))
        return None

    def _check_link(self) -> None:
        """A mirror that cannot be brought up to date proves nothing."""
        if (error := self._watcher.error) and error.trouble is Trouble.UNREACHABLE:
            self._watcher.nudge()
            self._watcher.wait_for(lambda: self._watcher.error is not error, _RETRY_SECONDS)
        if error := self._watcher.error:
            raise MailError(error.trouble, str(error))

    def _distrust(self) -> None:
        self._imap.connection.distrust()
        self._prefetcher.distrust()


def _criteria(wanted: Wanted) -> str:
    """What a plain IMAP SEARCH cannot carry is left out, which can only find more."""

    def is_plain(text: str) -> bool:
        return text.isascii() and text.isprintable()

    def day(time: datetime) -> str:
        return f"{time.day}-{_MONTHS[time.month - 1]}-{time.year}"

    terms = ["UNDELETED", *["UNSEEN"] * wanted.unread, *["FLAGGED"] * wanted.flagged]
    terms += [f"SUBJECT {commands.quoted(word)}" for word in wanted.subject[:5] if is_plain(word)]
    senders = [f"FROM {commands.quoted(sender)}" for sender in wanted.senders]
    if senders and all(map(is_plain, senders)) and len(" OR ".join(senders)) < 500:
        terms.append("OR " * (len(senders) - 1) + " ".join(senders))
    # The server knows no time zones, and ELVIS may date a message by its headers.
    if wanted.since:
        terms.append("OR SINCE {0} SENTSINCE {0}".format(day(wanted.since - timedelta(1))))
    if wanted.until:
        terms.append("OR BEFORE {0} SENTBEFORE {0}".format(day(wanted.until + timedelta(2))))
    return " ".join(terms)
