"""What is known here of a folder on a server. Any thread may add to it, and readers never wait."""

import threading
import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, count
from math import inf

from elvis.mail.files import Memory
from elvis.mail.store import Action, Counts, Envelope, Listing
from elvis.mail.stores import source
from elvis.mail.stores.acts import MARKS, after_act
from elvis.mail.stores.imap import Imap
from elvis.mail.stores.index import Index, envelope_id, key_of, row_of

FIRST = 12
"""So many of the newest messages, and of the newest unread, are listed before all others."""
_GROWTH = 0.5
"""A listing is given out anew when it has grown by this share, since each costs a pass over all."""


@dataclass(eq=False)
class Expectation:
    """A change that is on its way to the server, and that listings show already."""

    action: Action
    key: str
    until: float = inf
    """A listing with a later ticket shows the change by itself."""


@dataclass(frozen=True)
class _Published:
    by_key: Mapping[str, Envelope] = field(default_factory=dict)
    """Oldest first."""
    unlisted: Counts = field(default_factory=Counts)
    top: str = ""
    """The highest key."""


class Mirror(Index):
    """An index that is filled by steps: first the keys and marks, and then the headers."""

    def __init__(self, imap: Imap, folder: str, memory: Memory) -> None:
        super().__init__(imap, folder, memory)
        self.folder, self.listed_at = folder, -inf
        self.is_whole = False
        """All keys are known, though not all headers."""
        self._keys: Mapping[str, int] = {}
        self._beyond = Counts()
        """Of the messages whose keys are not yet known."""
        self._missing: dict[str, None] = {}
        """The keys whose headers are wanted, most urgent first."""
        self._unshown = 0
        self._tickets, self._ticket = count(1), 0
        self._seen_up_to: str = memory.load("data", f"seen up to {folder}") or ""
        self._first_shown = ""
        """Old mail may slide into a server's window beneath this key."""
        self._writing, self._viewing = threading.RLock(), threading.Lock()
        self._published = _Published()
        self._expected: list[Expectation] = []
        self._view: Listing | None = None
        self._view_keys: Mapping[str, Envelope] = {}
        self._told: Listing | None = None
        self._top = self._top_at_first = self._told_top = ""

    @property
    def has_begun(self) -> bool:
        return self._ticket > 0

    @property
    def is_published(self) -> bool:
        return self._view is not None

    @property
    def missing(self) -> int:
        """About how many headers have yet to be fetched."""
        if self.is_whole:
            return len(self._missing)
        return max(len(self._missing), len(self._keys) + self._beyond.total - len(self._rows))

    def preview(self, imap: Imap) -> None:
        """Learns the newest keys, and how many more there are."""
        ticket = next(self._tickets)
        seen = self._seen_up_to or max(self._seen_before or (), key=_order, default="")
        preview = imap.preview(self._folder, seen)
        with self._writing:
            if preview.counts and not self.has_begun:
                self._beyond, self._ticket, self.listed_at = (
                    preview.counts,
                    ticket,
                    time.monotonic(),
                )
                self.learn(preview.listing)
            elif not preview.counts:
                self._take(preview.listing, ticket)

    def relist(self, imap: Imap) -> None:
        ticket = next(self._tickets)
        listing = imap.listing(self._folder)
        with self._writing:
            self._take(listing, ticket)

    def learn(self, some: Mapping[str, int]) -> None:
        """Takes in keys that a search has found, ahead of the whole listing."""
        with self._writing:
            if not self.is_whole:
                new = {key: marks for key, marks in some.items() if key not in self._keys}
                found, beyond = self._counts(new, new), self._beyond
                left = (max(a - b, 0) for a, b in zip(_parts(beyond), _parts(found), strict=True))
                self._beyond = Counts(*left)
                self._set_keys(dict(sorted({**self._keys, **new}.items(), key=_by_key)))
                self._unshown += len(new)

    def wanted(self, most: int, *, unread_only: bool = False) -> list[str]:
        with self._writing:
            keys = (k for k in self._missing if not (unread_only and self._keys[k] & source.READ))
            return [key for key, _ in zip(keys, range(most), strict=False)]

    def first(self) -> list[str]:
        """Those that are lacking of the newest and of the newest unread."""
        return self.lacking({*self.keys()[-FIRST:], *self.keys(unread_only=True)[-FIRST:]})

    def newest_lacking(self) -> list[str]:
        """Those that have come since the folder was first listed."""
        keys = self.wanted(len(self._missing))
        return [key for key in keys if not _is_up_to(key, self._top_at_first)]

    def keys(self, *, unread_only: bool = False) -> list[str]:
        """Oldest first."""
        unwanted = source.DELETED | source.READ * unread_only
        return [key for key, marks in self._keys.items() if not marks & unwanted]

    def lacking(self, keys: Iterable[str]) -> list[str]:
        return [key for key in keys if key in self._missing]

    def hides_unread(self) -> bool:
        """Whether the newest unread mail lies beneath the keys that are known."""
        return bool(self._beyond.new + self._beyond.unread and not self.keys(unread_only=True))

    def fetch(self, imap: Imap, keys: Iterable[str]) -> None:
        """Reads the headers of those that lack them. `publish` makes them known."""
        keys = self.lacking(keys)
        rows = {head.key: row_of(head) for head in imap.heads(self._folder, keys)}
        with self._writing:
            for key in keys:
                if key in self._missing:  # One with no row has just gone.
                    del self._missing[key]
                    self._unshown += 1
                    if key in rows:
                        self._rows[key], self._unsaved = rows[key], True

    def publish(self, *, if_worth_it: bool = False) -> None:
        with self._writing:
            is_settled = any(each.until < self._ticket for each in tuple(self._expected))
            least = _GROWTH * len(self._by_key) if if_worth_it and self._missing else 0
            if self._unshown <= least and not is_settled and self._view is not None:
                return
            was_partial, is_done = self._published.unlisted, self.is_whole and not self._missing
            if was_partial and is_done:  # Only all messages together tell when each arrived.
                self._listing, self._by_key = {}, {}
            here = {key: marks for key, marks in self._keys.items() if key in self._rows}
            gone = self._rows.keys() - self._keys.keys() if self.is_whole else ()
            self._show(here, gone)
            self._unshown = 0
            unlisted = self._beyond + self._counts(self._missing, self._keys)
            with self._viewing:
                self._published = _Published(dict(self._by_key), unlisted, self._top)
                self._expected = [e for e in self._expected if e.until > self._ticket]
                self._renew_view()
            if was_partial and is_done:
                self._save()

    def envelopes(self) -> Listing:
        with self._viewing:
            self._told, self._shown = self.view(), self._listing
            self._told_top = self._published.top or self._told_top
            return self._told

    def view(self) -> Listing:
        return Listing() if self._view is None else self._view

    def by_key(self) -> Mapping[str, Envelope]:
        return self._view_keys

    def has_changed(self) -> bool:
        return self._view is not self._told

    def has(self, key: str) -> bool:
        return key in self._keys or not self.is_whole

    def backlog(self, envelopes: Iterable[Envelope]) -> list[Envelope]:
        """Those that were there when the folder was first listed, if only counted."""
        validity, last = _order(self._top_at_first)
        start = envelope_id(self._folder, f"{validity}.")
        return [e for e in envelopes if e.id.startswith(start) and int(e.id[len(start) :]) <= last]

    def expect(self, action: Action, envelope: Envelope) -> Expectation:
        expectation = Expectation(action, key_of(envelope))
        with self._viewing:
            was_told = self._view is self._told
            self._expected.append(expectation)
            self._renew_view()
            self._told = self._view if was_told else self._told
        return expectation

    def assume(self, action: Action, envelopes: Iterable[Envelope]) -> None:
        """Shows an act that is done, until a listing does."""
        with self._viewing:
            ticket = next(self._tickets)
            self._expected += [Expectation(action, key_of(one), ticket) for one in envelopes]
            self._renew_view()

    def settle(self, expectation: Expectation, *, came_true: bool) -> None:
        with self._viewing:
            if came_true:
                expectation.until = next(self._tickets)
            else:
                self._expected.remove(expectation)
                self._renew_view()

    def set_new(self, is_new: Mapping[str, bool]) -> None:
        with self._writing:
            super().set_new(is_new)
            self._unshown += bool(is_new)

    def close(self, keep_new: bool = False) -> None:
        with self._writing:
            if self._shown is not None and not (self.is_whole and not self._missing):
                self._shown = {**dict.fromkeys(self._seen_before or (), 0), **self._shown}
            super().close(keep_new)
            if self._memory and not keep_new and self._told_top not in ("", self._seen_up_to):
                self._memory.save("data", f"seen up to {self._folder}", self._told_top)

    def _take(self, listing: Mapping[str, int], ticket: int) -> None:
        """Of two listings that were under way together, the one that began later counts."""
        if ticket < self._ticket and self.is_whole:
            return
        is_same = listing is self._keys
        self._ticket, self.listed_at = ticket, time.monotonic()
        if not is_same:
            self.is_whole, self._beyond = True, Counts()
            self._first_shown = self._first_shown or next(iter(listing), "")
            self._set_keys(listing)
            self._unshown += 1

    def _set_keys(self, keys: Mapping[str, int]) -> None:
        self._keys = keys
        self._top = [*keys][-1] if keys else ""
        if self._view is None:
            self._top_at_first = self._top
        lacking = [k for k, m in keys.items() if k not in self._rows and not m & source.DELETED]
        lacking.reverse()
        unread = [key for key in lacking if not keys[key] & source.READ]
        in_turn = chain.from_iterable(zip(unread, lacking, strict=False))
        self._missing = dict.fromkeys((*in_turn, *lacking))

    def _renew_view(self) -> None:
        published = self._published
        by_key = dict(published.by_key)
        for expectation in self._expected:
            if (before := by_key.get(expectation.key)) and expectation.action in MARKS:
                by_key[expectation.key] = after_act(expectation.action, before)
            elif before:
                del by_key[expectation.key]
        view = Listing(reversed(by_key.values()), {"": published.unlisted})
        if self._view is None or view.unlisted != self._view.unlisted or view != self._view:
            self._view = view
        self._view_keys = by_key

    def _counts(self, keys: Collection[str], marks: Mapping[str, int]) -> Counts:
        present = [key for key in keys if not marks[key] & source.DELETED]
        unread = [key for key in present if not marks[key] & source.READ]
        old = {*self._backlog(unread), *(k for k in unread if k in (self._seen_before or ()))}
        return Counts(len(present), len(unread) - len(old), len(old))

    def _backlog(self, added: Collection[str]) -> Collection[str]:
        """A server numbers messages as they come, so one key tells old mail from new."""
        if self._seen_up_to:
            return [key for key in added if _is_up_to(key, self._seen_up_to)]
        return self._source.backlog(added, self._seen_before or [self._first_shown])


def _order(key: str) -> tuple[int, int]:
    validity, _, uid = key.partition(".")
    return (int(validity), int(uid)) if uid.isdigit() and validity.isdigit() else (0, 0)


def _by_key(item: tuple[str, int]) -> tuple[int, int]:
    return _order(item[0])


def _is_up_to(key: str, limit: str) -> bool:
    (validity, uid), (same, last) = _order(key), _order(limit)
    return validity == same and uid <= last


def _parts(counts: Counts) -> Sequence[int]:
    return counts.total, counts.new, counts.unread
