"""One folder's envelopes, kept up to date at the cost of what has changed. It holds no bodies."""

import re
import sys
import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from email.message import Message
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeVar

from elvis.mail import senders
from elvis.mail.files import Memory
from elvis.mail.store import Envelope, Status
from elvis.mail.stores import disk, identity, source
from elvis.mail.stores.source import Head, Source
from elvis.mail.text import headers, mime

_WORTH_SAVING = 50
LONG_JOB = 2000
"""Reading so many headers is worth a progress bar, and too long for a glance."""
_MAX_FIELD = 300
_HOUR = 3600
_DECADE = 3653 * 24 * _HOUR
_LAST_TIME = 2**33

_PROPER_HEAD = re.compile(rb"(?:[!-9;-~]{1,80}:.*\n(?:[ \t].*\n)*+)++(?:\r?\n)?")
_FIELD = re.compile(rb"(?i)\n(%s):(.*(?:\n[ \t].*)*)" % "|".join(source.HEADERS).encode())

Item = TypeVar("Item")


class _Row(NamedTuple):
    """What the index keeps of a message. The cache holds it as a list."""

    sender: str
    address: str
    subject: str
    kind: str
    list_name: str
    failed_check: bool
    message_id: str
    fingerprint: str
    marks: int
    """Those written in its headers."""
    claimed: float | None
    """The time in the topmost Received header, or else in Date."""
    was_received: bool
    stored: float | None


class _Arrivals:
    """Decides when each message of a folder arrived, from its headers and the mailbox's own time.

    Neither can be believed alone: a sender's clock may be wrong, and mail that was copied into a
    mailbox bears the time of the copying, which is taken to be the folder's first hour.
    """

    def __init__(self, rows: Iterable[_Row], clock_error: float) -> None:
        times = [(row.claimed, row.stored) for row in rows]
        self._clock_error = clock_error
        self._filled = min((stored for _, stored in times if stored), default=0) + _HOUR
        # A date that lies ten years before all the rest comes from a clock that was never set.
        claims = sorted(claimed for claimed, _ in times if claimed)
        gaps = (b for a, b in pairwise(claims[: len(claims) // 2 + 1]) if b - a > _DECADE)
        self._earliest, self._latest = max(gaps, default=0), time.time() + _HOUR

    def of(self, row: _Row) -> float | None:
        if row.stored is None:
            return row.claimed
        came_later = row.stored > self._filled
        if row.claimed is None:
            return row.stored if came_later and self._clock_error < _DECADE else None
        if not self._earliest <= row.claimed <= self._latest:
            return row.stored
        disagree = abs(row.stored - row.claimed) > self._clock_error
        return row.stored if came_later and disagree and not row.was_received else row.claimed


def envelope_id(folder: str, key: str) -> str:
    return f"{folder}:{key}"


def key_of(envelope: Envelope) -> str:
    return envelope.id.removeprefix(envelope_id(envelope.folder, ""))


class Index:
    """The envelopes of one folder, and which of them are new."""

    def __init__(self, origin: Source, folder: str, memory: Memory | None) -> None:
        """With no memory, what is new is fixed by the messages' own marks."""
        self._source, self._folder, self._memory = origin, folder, memory
        self._rows = _cached_rows(memory, folder) if memory else {}
        earlier = memory.load("data", f"seen {folder}") if memory else None
        self._seen_before = None if earlier is None else set(earlier)
        self._is_new: dict[str, bool] = {}
        """Fixed when a message is first listed, so that flagging it does not age it."""
        self._listing: Mapping[str, int] = {}
        self._shown: Mapping[str, int] | None = None
        """The last listing whose new mail the caller may have been told of."""
        self._arrivals = _Arrivals((), 0)
        self._by_key: dict[str, Envelope] = {}
        self._envelopes: tuple[Envelope, ...] = ()
        self._unsaved = False

    def envelopes(self) -> tuple[Envelope, ...]:
        self._shown = self._update(self._source.listing(self._folder))
        return self._envelopes

    def has_changed(self) -> bool:
        return self._source.listing(self._folder) is not self._shown

    def glance(self, patient: bool = False) -> tuple[Envelope, ...] | None:
        listing = self._source.listing(self._folder)
        is_due = not patient and listing is not self._listing
        if is_due and len(listing.keys() - self._rows.keys()) > LONG_JOB:
            return None
        self._update(listing)
        return self._envelopes

    def look_up(self, keys: Sequence[str]) -> list[Envelope]:
        """Without listing the folder, so those not listed before are taken to have been read."""
        heads = self._source.heads(self._folder, [key for key in keys if key not in self._by_key])
        met = {head.key: self._envelope(head.key, row_of(head), source.READ) for head in heads}
        return [found for key in keys if (found := self._by_key.get(key) or met.get(key))]

    def by_key(self) -> Mapping[str, Envelope]:
        self._update(self._source.listing(self._folder))
        return self._by_key

    def set_new(self, is_new: Mapping[str, bool]) -> None:
        """Says which of these messages are new, for as long as they are unread."""
        self._is_new.update(is_new)
        self._is_new.pop("", None)
        # No marks are these, so the next listing makes their envelopes again.
        self._listing = {**self._listing, **{key: -1 for key in is_new if key in self._listing}}

    def close(self, keep_new: bool = False) -> None:
        """Mail that came after the last listing was never announced, and so stays new."""
        self._save()
        shown = self._seen_before if self._shown is None or keep_new else self._shown
        if self._memory and shown is not None:
            seen = {*shown, *(key for key, is_new in self._is_new.items() if not is_new)}
            if seen != self._seen_before:
                self._memory.save("data", f"seen {self._folder}", list(seen))

    def _update(self, listing: Mapping[str, int]) -> Mapping[str, int]:
        if listing is not self._listing:
            self._read_headers([key for key in listing if key not in self._rows])
            self._show(listing, self._rows.keys() - listing.keys())
        return listing

    def _show(self, listing: Mapping[str, int], vanished: Collection[str]) -> None:
        """Makes the envelopes of what has changed, from the rows that are here."""
        changed = [key for key, marks in listing.items() if self._listing.get(key) != marks]
        for key in vanished:
            del self._rows[key]
            self._by_key.pop(key, None)
            self._is_new.pop(key, None)
        self._unsaved |= bool(vanished)
        if added := [key for key in changed if key not in self._by_key]:
            self._arrivals = _Arrivals(self._rows.values(), self._source.clock_error)
            for key in self._backlog(added):
                self._is_new.setdefault(key, False)
        for key in changed:
            row = self._rows.get(key)
            marks = row.marks if row and listing[key] == source.IN_HEADERS else listing[key]
            if row and not marks & source.DELETED:
                self._by_key[key] = self._envelope(key, row, marks)
            else:
                self._by_key.pop(key, None)
        if added:
            # The rows are in order already, so this is nearly one pass. Later arrivals win ties.
            self._rows = dict(sorted(self._rows.items(), key=self._order))
            self._by_key = {key: self._by_key[key] for key in self._rows if key in self._by_key}
        if changed or vanished:
            self._envelopes = tuple(reversed(self._by_key.values()))
        self._listing = listing

    def _backlog(self, added: Collection[str]) -> Collection[str]:
        return self._source.backlog(added, self._seen_before or self._listing)

    def _order(self, item: tuple[str, _Row]) -> tuple[float, float]:
        return self._arrivals.of(item[1]) or 0, item[1].claimed or 0

    def _envelope(self, key: str, row: _Row, marks: int) -> Envelope:
        if marks & source.READ:
            status = Status.READ
        else:
            is_old = marks & source.OLD if self._seen_before is None else key in self._seen_before
            status = Status.NEW if self._is_new.setdefault(key, not is_old) else Status.UNREAD
        arrived = self._arrivals.of(row)
        return Envelope(
            envelope_id(self._folder, key),
            self._folder,
            row.sender,
            row.address,
            row.subject,
            None if arrived is None else datetime.fromtimestamp(arrived, UTC),
            status,
            bool(marks & source.FLAGGED),
            senders.SenderKind(row.kind),
            row.list_name,
            row.failed_check,
            row.message_id,
            row.fingerprint,
        )

    def _read_headers(self, keys: list[str]) -> None:
        if not keys:
            return
        self._unsaved = True
        try:
            for head in _with_progress(self._source.heads(self._folder, keys), len(keys)):
                self._rows[head.key] = row_of(head)
        finally:
            # A long first index that is cut off goes on from here next time.
            if len(keys) >= LONG_JOB:
                self._save()

    def _save(self) -> None:
        if self._memory and self._unsaved and len(self._rows) >= _WORTH_SAVING:
            self._memory.save("cache", f"index {self._folder}", self._rows)
            self._unsaved = False


def _cached_rows(memory: Memory, folder: str) -> dict[str, _Row]:
    """A cache with other columns is that of another version, and is made again."""
    saved = memory.load("cache", f"index {folder}") or {}
    try:
        return {key: _Row(*row) for key, row in saved.items()}
    except TypeError:
        return {}


@lru_cache(64)  # Every call to a sample lists the same few messages.
def row_of(head: Head) -> _Row:
    try:
        return _row(head, _parsed(head.data))
    except Exception:  # Strangers write these, and one must not hide the others.
        return _row(head, Message())


def _row(head: Head, message: Message) -> _Row:
    sender, address = headers.sender(message)
    trace, claimed = identity.trace_of(head), headers.arrival(message)
    return _Row(
        sender[:_MAX_FIELD],
        address[:_MAX_FIELD],
        headers.header(message, "subject")[:_MAX_FIELD],
        senders.kind(message),
        senders.list_name(message)[:_MAX_FIELD],
        senders.failed_check(message),
        trace.message_id,
        trace.fingerprint,
        disk.header_marks(head.data),
        claimed.timestamp() if claimed else None,
        "received" in message,
        head.stored if head.stored and 0 < head.stored < _LAST_TIME else None,
    )


def _parsed(data: bytes) -> Message:
    """Only the headers that a listing needs, which is several times quicker than all."""
    if not _PROPER_HEAD.fullmatch(data):
        return mime.parse_headers(data)
    message = mime.MimePart()
    for name, value in _FIELD.findall(b"\n" + data):
        message.set_raw(name.decode(), value.decode("ascii", "surrogateescape").strip())
    return message


def _with_progress(items: Iterable[Item], total: int) -> Iterable[Item]:
    if total < LONG_JOB:
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, "Indexing mail", total, console=Console(file=sys.stderr))
