"""Several accounts as one store, in which folders of the same purpose or name are one folder."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from email.message import Message
from functools import lru_cache
from heapq import merge
from math import inf
from typing import TypeVar

from elvis.mail.accounts import Account
from elvis.mail.drafts import Draft
from elvis.mail.files import Memory
from elvis.mail.joined_outbox import JoinedOutbox
from elvis.mail.store import (
    INBOX,
    Act,
    Action,
    Body,
    Counts,
    Credentials,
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
from elvis.mail.stores import source
from elvis.mail.stores.folder_names import USUAL_NAMES
from elvis.mail.stores.mailstore import MailStore

PATIENCE = 2.7
"""Seconds that the greeting waits for a server while another account is ready."""
RETRY = 15.0
"""Seconds between attempts to open an account that cannot be reached."""

_GROUPS = ("already", "gone", "failed", "unsure")

Result = TypeVar("Result")
Opener = Callable[[], MailStore]


class _Member:
    """One account, which a thread keeps trying to open, and its names in the joined store."""

    def __init__(self, name: str, account: Account, opener: Opener, change: threading.Condition):
        self.name, self.account = name, account
        self.store: MailStore | None = None
        self.error: BaseException | None = None
        self._opener, self._change, self._is_closed = opener, change, False
        self._mapped: dict[str, tuple[Sequence[Envelope], list[Envelope]]] = {}
        threading.Thread(target=self._open, name="mail-opener", daemon=True).start()

    @property
    def outage(self) -> Outage | None:
        if self.store and not self.error:
            return next((replace(one, account=self.name) for one in self.store.outages()), None)
        trouble = getattr(self.error, "trouble", Trouble.UNREACHABLE)
        return Outage(self.name, trouble, str(self.error or f"{self.name} is slow to answer."))

    def folders(self) -> dict[str, str]:
        """Its own name for each folder, by the joined name."""
        assert self.store
        return _joined_names(
            self.name, self.store.home, (*self.store.folders(),), (*self.store.places().items(),)
        )

    def outward(self, envelopes: Iterable[Envelope]) -> list[Envelope]:
        names = {own: name for name, own in self.folders().items()}
        return [
            replace(
                e, id=f"{self.name}/{e.id}", folder=names.get(e.folder, e.folder), account=self.name
            )
            for e in envelopes
        ]

    def listed(self, folder: str, listing: Sequence[Envelope]) -> list[Envelope]:
        """As `outward`, at the cost of what has changed since the last listing."""
        before, mapped = self._mapped.get(folder, ((), []))
        if listing is not before:
            known = dict(zip(map(id, before), mapped, strict=True))
            new = iter(self.outward(one for one in listing if id(one) not in known))
            mapped = [known.get(id(one)) or next(new) for one in listing]
            self._mapped[folder] = listing, mapped
        return mapped

    def note_heard(self, envelope: Envelope) -> None:
        """For a mailbox that cannot be changed, in which it then counts as read for this call."""
        for _, mapped in self._mapped.values():
            mapped[:] = [
                replace(e, status=Status.READ) if e.id == envelope.id else e for e in mapped
            ]

    def inward(self, envelopes: Iterable[Envelope]) -> list[Envelope]:
        names = self.folders()
        return [
            replace(e, id=e.id.partition("/")[2], folder=names.get(e.folder, e.folder), account="")
            for e in envelopes
        ]

    def close(self, keep_new: bool) -> None:
        with self._change:
            self._is_closed = True
            self._change.notify_all()
        if self.store:
            self.store.close(keep_new)

    def _open(self) -> None:
        while True:
            try:
                with ExitStack() as stack:
                    store = self._opener()
                    stack.callback(store.close, keep_new=True)
                    store.prepare()
                    with self._change:
                        if not self._is_closed:
                            self.store, self.error = store, None
                            stack.pop_all()
                        self._change.notify_all()
                return
            except Exception as error:  # The call's thread raises it, or names the account.
                with self._change:
                    self.error = error
                    self._change.notify_all()
                    is_passing = getattr(error, "trouble", None) is Trouble.UNREACHABLE
                    if not is_passing or self._change.wait_for(lambda: self._is_closed, RETRY):
                        return


class JoinedStore:
    """A `Store` whose ids begin with the account's name. One that is down is left out."""

    home = INBOX

    def __init__(
        self,
        accounts: Mapping[str, tuple[Account, Opener]],
        memory: Memory | None,
        patience: float | None = PATIENCE,
    ) -> None:
        change = threading.Condition()
        self._members = {name: _Member(name, *given, change) for name, given in accounts.items()}
        self._listings: dict[str, tuple[list[object], Listing]] = {}
        self.memory, self.private, self.accounts = memory, memory is not None, tuple(accounts)
        every = [member.account for member in self._members.values()]
        self.account = next((one for one in every if one.imap), every[0])
        try:
            self._await(change, patience)
        except BaseException:
            self.close(keep_new=True)
            raise
        self.outbox = JoinedOutbox(
            {m.name: m.account.identity if self.private else None for m in self._members.values()},
            lambda: {member.name: store.outbox for member, store in self._open()},
            lambda envelope: self._ask(envelope, lambda _, own: (_name_in(envelope), own)),
        )

    @property
    def writable(self) -> bool:
        return any(store.writable for _, store in self._open())

    @property
    def can_send(self) -> bool:
        return any(store.can_send for _, store in self._open())

    def credentials(self) -> Sequence[Credentials]:
        return [replace(s.credentials()[0], name=member.name) for member, s in self._open()]

    def folders(self) -> Sequence[str]:
        return list(dict.fromkeys(name for member, _ in self._open() for name in member.folders()))

    def places(self) -> Mapping[Place, str]:
        return {place: USUAL_NAMES[place][0] for _, s in self._open() for place in s.places()}

    def envelopes(self, folder: str) -> Listing:
        listing = self._joined(folder, lambda store, own: store.envelopes(own))
        assert listing is not None
        return listing

    def glance(self, folder: str, *, patient: bool = False) -> Listing | None:
        return self._joined(folder, lambda store, own: store.glance(own, patient=patient))

    def has_changed(self, folder: str) -> bool:
        left_out = {outage.account for outage in self.outages()}
        if folder not in self._listings or left_out != {*self._listings[folder][1].left_out}:
            return True
        return any(s.has_changed(own) for m, s, own in self._with(folder) if m.name not in left_out)

    def arrivals(self) -> Sequence[Envelope]:
        come = (one for member, store in self._open() for one in member.outward(store.arrivals()))
        return sorted(come, key=_age, reverse=True)

    def outages(self) -> Sequence[Outage]:
        return [outage for member in self._members.values() if (outage := member.outage)]

    def backlog(self, envelopes: Sequence[Envelope]) -> Sequence[Envelope]:
        found = (
            (m, _store_of(m).backlog(m.inward(some))) for m, some in self._by_member(envelopes)
        )
        ids = {f"{member.name}/{one.id}" for member, some in found for one in some}
        return [envelope for envelope in envelopes if envelope.id in ids]

    def is_listing(self) -> bool:
        return any(store.is_listing() for _, store in self._open())

    def gather(self, folder: str, wanted: Wanted, most: int, *, oldest: bool = False) -> bool:
        is_whole = True
        for member, store, own in self._with(folder):
            if wanted.account in ("", member.name) and not member.outage:
                try:
                    is_whole &= store.gather(own, replace(wanted, account=""), most, oldest=oldest)
                except MailError:
                    is_whole = False
        return is_whole

    def expect(self, envelopes: Sequence[Envelope]) -> None:
        for member, store in self._open():
            store.expect(member.inward(one for one in envelopes if _name_in(one) == member.name))

    def setbacks(self, *, wait: bool = False) -> Sequence[Setback]:
        return [one for _, store in self._open() for one in store.setbacks(wait=wait)]

    def has_setbacks(self) -> bool:
        return any(store.has_setbacks() for _, store in self._open())

    def search(self, folder: str, words: Sequence[str]) -> Sequence[Envelope]:
        found: list[Envelope] = []
        for member, store, own in self._with(folder):
            with suppress(MailError):
                found += () if member.outage else member.outward(store.search(own, words))
        return sorted(found, key=_age)

    def is_partial(self, folder: str) -> bool:
        return any(store.is_partial(own) for _, store, own in self._with(folder))

    def fresh(self, envelopes: Sequence[Envelope]) -> Sequence[Envelope]:
        now: dict[str, Envelope] = {}
        for member, group in self._by_member(envelopes):
            try:
                now |= {
                    e.id: e for e in member.outward(_store_of(member).fresh(member.inward(group)))
                }
            except MailError:  # An act on them will fail, and say so.
                now |= {envelope.id: envelope for envelope in group}
        return [now[envelope.id] for envelope in envelopes if envelope.id in now]

    def body(self, envelope: Envelope) -> Body:
        return self._ask(envelope, lambda store, own: store.body(own))

    def message(self, envelope: Envelope) -> Message:
        return self._ask(envelope, lambda store, own: store.message(own))

    def raw(self, envelope: Envelope) -> bytes:
        return self._ask(envelope, lambda store, own: store.raw(own))

    def file_name(self, envelope: Envelope) -> str | None:
        return self._ask(envelope, lambda store, own: store.file_name(own))

    def mark_heard(self, envelope: Envelope) -> None:
        member = self._members[_name_in(envelope)]
        if _store_of(member).writable:
            self._ask(envelope, lambda store, own: store.mark_heard(own))
        else:
            member.note_heard(envelope)
            self._listings.clear()

    def draft(self, envelope: Envelope) -> Draft:
        draft = self._ask(envelope, lambda store, own: store.draft(own))
        return self.outbox.reply(_name_in(envelope), draft)

    def act(self, action: Action, envelopes: Sequence[Envelope], to: Place | str = "") -> Outcome:
        """All accounts record the same time, by which undo knows their acts to be one."""
        outcomes, now = [], time.time()
        places = {names[0]: place for place, names in USUAL_NAMES.items()}
        for member, group in self._by_member(envelopes):
            own: Place | str | None = to if isinstance(to, Place) or not to else None
            if member.store and own is None:
                own = member.folders().get(to) or places.get(to)
            if member.store and own is not None:
                done = member.store.act(
                    action, member.inward(group), own, at=now, may_pend=len(envelopes) == 1
                )
                outcomes.append(_outward(member, done))
            else:
                trouble = Trouble.REFUSED if member.store else Trouble.UNREACHABLE
                outcomes.append(Outcome(failed=tuple(group), trouble=trouble))
        return _together(outcomes)

    def last_act(self) -> Act | None:
        if not (parts := self._last_acts()):
            return None
        messages = [one for member, act in parts for one in member.outward(act.messages)]
        member, act = parts[0]
        names = {own: name for name, own in member.folders().items()}
        return replace(act, messages=tuple(messages), folder=names.get(act.folder, act.folder))

    def undo(self) -> Outcome:
        parts = self._last_acts()
        return _together([_outward(member, _store_of(member).undo()) for member, _ in parts])

    def close(self, keep_new: bool = False) -> None:
        with ExitStack() as stack:
            for member in self._members.values():
                stack.callback(member.close, keep_new)

    def _await(self, change: threading.Condition, patience: float | None) -> None:
        """A fault in how a mailbox is named ends the call. One in its server ends only itself."""
        members, until = self._members.values(), time.monotonic() + (patience or 0)

        def are_settled(some: Iterable[_Member]) -> bool:
            return all(member.store or member.error for member in some)

        with change:
            change.wait_for(lambda: are_settled(m for m in members if not m.account.imap))
            change.wait_for(lambda: are_settled(members) or any(m.store for m in members))
            change.wait_for(
                lambda: are_settled(members), patience and max(0, until - time.monotonic())
            )
        errors = [member.error for member in members if member.error]
        faults = [error for error in errors if not isinstance(error, MailError)]
        if faults or not any(member.store for member in members):
            raise (faults or errors)[0]

    def _open(self) -> list[tuple[_Member, MailStore]]:
        return [(member, member.store) for member in self._members.values() if member.store]

    def _with(self, folder: str) -> Iterator[tuple[_Member, MailStore, str]]:
        for member, store in self._open():
            with suppress(MailError):
                if own := member.folders().get(folder):
                    yield member, store, own

    def _by_member(self, envelopes: Iterable[Envelope]) -> Iterable[tuple[_Member, list[Envelope]]]:
        groups = defaultdict(list)
        for envelope in envelopes:
            groups[self._members[_name_in(envelope)]].append(envelope)
        return groups.items()

    def _ask(self, envelope: Envelope, ask: Callable[[MailStore, Envelope], Result]) -> Result:
        member = self._members[_name_in(envelope)]
        return ask(_store_of(member), member.inward([envelope])[0])

    def _joined(
        self, folder: str, list_it: Callable[[MailStore, str], Sequence[Envelope] | None]
    ) -> Listing | None:
        """A server that is known to be down is not waited for: its store tries again by itself."""
        parts: dict[_Member, Sequence[Envelope]] = {}
        having, failure = list(self._with(folder)), None
        for member, store, own in having:
            if len(having) > 1 and store.outages():
                continue
            try:
                if (listing := list_it(store, own)) is None:
                    return None
                parts[member], member.error = listing, None
            except MailError as error:
                failure = error
                member.error = None if store.outages() or folder != self.home else error
        if not parts:
            down = MailError(Trouble.UNREACHABLE, "No account can be reached. Check the network.")
            raise failure or (down if having else source.no_folder(folder, self.folders()))
        missed = {member.name for member, _, _ in having if member not in parts}
        left_out = tuple(m.name for m in self._members.values() if m.name in missed or not m.store)
        known, joined = self._listings.get(folder, ([], Listing()))
        sources: list[object] = [*parts.values()]
        if list(map(id, known)) != list(map(id, sources)) or joined.left_out != left_out:
            lists = [member.listed(folder, listing) for member, listing in parts.items()]
            unlisted = {m.name: _unlisted(listing) for m, listing in parts.items()}
            joined = Listing(merge(*lists, key=_age), unlisted, left_out)
            self._listings[folder] = sources, joined
        return joined

    def _last_acts(self) -> list[tuple[_Member, Act]]:
        """Each account's share of the latest act."""
        acts = []
        for member, store in self._open():
            with suppress(MailError):  # Only an earlier call's act needs the server to be named.
                if act := store.last_act():
                    acts.append((member, act))
        latest = max((act.time for _, act in acts), default=None)
        return [(member, act) for member, act in acts if act.time == latest]


@lru_cache(32)
def _joined_names(
    account: str, home: str, folders: tuple[str, ...], places: tuple[tuple[Place, str], ...]
) -> dict[str, str]:
    usual = {own: USUAL_NAMES[place][0] for place, own in places} | {home: INBOX}
    taken = {name.casefold() for name in usual.values()}
    others = (own for own in folders if own not in usual)
    names = {f"{account} {own}" if own.casefold() in taken else own: own for own in others}
    return {INBOX: home} | {name: own for own, name in usual.items()} | names


def _name_in(envelope: Envelope) -> str:
    """Not `account`, which an envelope from the search index lacks."""
    return envelope.id.partition("/")[0]


def _store_of(member: _Member) -> MailStore:
    if not member.store:
        raise MailError(Trouble.UNREACHABLE, f"The account {member.name} is not open. Try later.")
    return member.store


def _age(envelope: Envelope) -> float:
    return -envelope.date.timestamp() if envelope.date else inf


def _unlisted(listing: Sequence[Envelope]) -> Counts:
    return sum(listing.unlisted.values(), Counts()) if isinstance(listing, Listing) else Counts()


def _outward(member: _Member, outcome: Outcome) -> Outcome:
    ids = (f"{member.name}/{old}" for old in outcome.changed)
    changed = dict(zip(ids, member.outward(outcome.changed.values()), strict=True))
    already, gone, failed, unsure = (tuple(member.outward(getattr(outcome, g))) for g in _GROUPS)
    return Outcome(changed, already, gone, failed, unsure, outcome.trouble, outcome.serial)


def _together(outcomes: Sequence[Outcome]) -> Outcome:
    changed = {old: now for outcome in outcomes for old, now in outcome.changed.items()}
    already, gone, failed, unsure = (
        tuple(one for outcome in outcomes for one in getattr(outcome, group)) for group in _GROUPS
    )
    trouble = next((outcome.trouble for outcome in outcomes if outcome.trouble), None)
    serial = max((outcome.serial for outcome in outcomes), default=0)
    return Outcome(changed, already, gone, failed, unsure, trouble, serial)
