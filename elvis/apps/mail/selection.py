"""Some messages that a caller asked for, and the caller's place among them."""

from bisect import insort
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime, timedelta
from itertools import islice
from math import inf
from typing import Any, Self, TypeAlias

from elvis.apps.mail import times
from elvis.apps.mail.lexicon import about
from elvis.apps.mail.people import Sender
from elvis.mail.store import Envelope, Status

Messages: TypeAlias = tuple[Envelope, ...]

FLAGGED = "flagged"
UNHEARD = "unheard"
"""As a filter's status: new and unread mail together."""

_STATUS_WORDS = {Status.READ.value: "opened", UNHEARD: "unread"}  # A voice says "read" as a verb.
_KIND_WORDS = {"list": "list message", "person": "message"}


@dataclass(frozen=True)
class MailFilter:
    """What a request says about the messages that it means."""

    sender: str | None = None
    """A `Sender`, or else words that name nobody here."""
    subject: str | None = None
    status: str | None = None
    day: str | None = None
    since: str | None = None
    """With its preposition, as in "after Monday". So is `until`."""
    until: str | None = None
    age: str | None = None
    """Older than this many days."""
    kind: str | None = None
    folder: str | None = None
    """Where the messages are, if not in the open folder."""
    handpicked: bool = False
    """Only some of the messages that fit the rest, as in "the first two"."""
    gathered: str | None = None
    """They may lie in any folders, and are "matching", "pressing" or of one "thread"."""
    without: "tuple[MailFilter, ...]" = ()
    """Messages that fit any of these are left out."""

    @classmethod
    def of(cls, slots: Mapping[str, Any], prefix: str = "") -> Self:
        """A request's folder is where messages are to go, and so is no part of its filter."""
        said = {f.name: slots.get(prefix + f.name) for f in fields(cls) if f.name != "folder"}
        named: dict[str, Any] = {
            name: value if isinstance(value, str) else str(value)
            for name, value in said.items()
            if value is not None
        }
        return cls(**named)

    def apart(self) -> list["MailFilter"]:
        """One filter for each thing that it says. The two ends of a time stay together."""
        ends = {name: getattr(self, name) for name in ("since", "until")}
        rest = [{name: value} for name, value in vars(self).items() if name not in ends]
        return [one for said in (*rest, ends) if (one := MailFilter(**said))]

    def __bool__(self) -> bool:
        return any(vars(self).values())

    @property
    def noun(self) -> str:
        """As in "new message"."""
        status = _STATUS_WORDS.get(self.status or "", self.status)
        if self.gathered == "matching":
            return "matching message"
        kind = _KIND_WORDS.get(self.kind or "", self.kind)
        return " ".join(filter(None, (status, kind or "message")))

    def with_new(self) -> Self:
        """Whoever deletes or spares "the unread ones" means the new ones too."""
        return replace(self, status=UNHEARD) if self.status == Status.UNREAD else self

    def narrowed(self, by: "MailFilter") -> Self:
        return replace(self, **{name: value for name, value in vars(by).items() if value})

    def periods(self, now: datetime) -> list[times.Period | None]:
        """One for each time that was said; None for words that name no time."""
        said = {slot: getattr(self, slot) for slot in times.SLOTS}
        return [times.period_of(slot, words, now) for slot, words in said.items() if words]

    def apply(self, messages: Sequence[Envelope], now: datetime) -> Messages:
        if self.sender:
            messages = self.sender.wrote(messages) if isinstance(self.sender, Sender) else []
        if self.subject:
            messages = about(self.subject, messages)
        for period in self.periods(now):
            messages = [m for m in messages if period and m.date and period.holds(m.date)]
        if self.kind:
            messages = [m for m in messages if m.kind == self.kind]
        if self.age:
            limit = now - timedelta(int(self.age))
            messages = [m for m in messages if m.date and m.date < limit]
        if self.status == FLAGGED:
            messages = [m for m in messages if m.flagged]
        elif self.status == UNHEARD:
            messages = [m for m in messages if m.status is not Status.READ]
        elif self.status:
            # To say "no unread messages" while new ones wait would mislead.
            fallback = Status.NEW if self.status == Status.UNREAD else None
            messages = [m for m in messages if m.status == self.status] or [
                m for m in messages if m.status == fallback
            ]
        spared = {m.id for exception in self.without for m in exception.apply(messages, now)}
        return tuple(m for m in messages if m.id not in spared) if spared else tuple(messages)


@dataclass(frozen=True)
class Selection:
    """A list of messages that acts as a folder, with the caller's place in it."""

    messages: Messages
    filter: MailFilter = MailFilter()
    oldest_first: bool = False
    current: Envelope | None = None
    """The message last opened, unless it has left the folder."""
    following: int = 0
    """The index of the message that "next" reads."""
    has_latecomers: bool = False
    """Mail that came in mid-call is at the end, out of order."""

    @property
    def preceding(self) -> int:
        return self.following - (2 if self.current else 1)

    def at(self, index: int) -> Self:
        return replace(self, current=self.messages[index], following=index + 1)

    def ordered(self, *, oldest_first: bool) -> "Selection":
        messages = self.messages if oldest_first == self.oldest_first else self.messages[::-1]
        if self.has_latecomers:
            messages = tuple(sorted(messages, key=_age, reverse=oldest_first))
        return Selection(messages, self.filter, oldest_first)

    def extended(self, arrivals: Messages, now: datetime) -> Self:
        """New mail goes last, so that "next" reaches it and "the second one" stays the same."""
        closed = self.filter.handpicked or self.filter.folder
        if closed or not (fitting := self.filter.apply(arrivals, now)):
            return self
        return replace(self, messages=self.messages + fitting, has_latecomers=True)

    def refreshed(self, listing: Mapping[str, Envelope]) -> Self:
        """With the folder's present marks, and without what has left it but the open message."""
        if self.filter.folder:
            return self
        changed = {m.id: now for m in self.messages if (now := listing.get(m.id)) is not m}
        if self.filter.gathered:  # Those that the listing lacks may be of another folder.
            changed = {id: now for id, now in changed.items() if now}
        if self.current and self.current.id not in listing:
            changed.pop(self.current.id, None)
        return self.updated(changed) if changed else self

    def only(self, messages: Messages) -> "Selection":
        return Selection(messages, replace(self.filter, handpicked=True), self.oldest_first)

    def including(self, messages: Messages, now: datetime) -> Self:
        """With those of these messages that belong here, each in its place by date."""
        # A list of new mail keeps a message that has been heard in it.
        wanted = self.filter if len(messages) > 1 else replace(self.filter, status=None)
        merged, sign = list(self.messages), -1 if self.oldest_first else 1
        for message in () if wanted.handpicked else wanted.apply(messages, now):
            insort(merged, message, key=lambda other: sign * _age(other))
        following = self.following and merged.index(self.messages[self.following - 1]) + 1
        return replace(self, messages=tuple(merged), following=following)

    def updated(self, changed: Mapping[str, Envelope | None]) -> Self:
        """With the messages of these ids replaced or, given None, removed."""
        messages: list[Envelope | None] = list(self.messages)
        found = ((place, m.id) for place, m in enumerate(self.messages) if m.id in changed)
        for place, old in islice(found, len(changed)):
            messages[place] = changed[old]
        return replace(
            self,
            messages=tuple(filter(None, messages)),
            current=self.current and changed.get(self.current.id, self.current),
            following=sum(map(bool, messages[: self.following])),
        )


def index_of(messages: Messages, message: Envelope) -> int | None:
    return next((index for index, other in enumerate(messages) if other.id == message.id), None)


def _age(message: Envelope) -> float:
    return -message.date.timestamp() if message.date else inf
