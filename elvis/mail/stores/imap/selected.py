"""The folder that a connection has open, and the cheapest way to learn what is in it."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from elvis.mail.store import Counts, MailError, Trouble
from elvis.mail.stores import source
from elvis.mail.stores.imap import commands
from elvis.mail.stores.imap.client import Client
from elvis.mail.stores.imap.commands import UidBatch

WINDOW = 10_000
"""Yahoo and AOL show only so many of a folder's newest messages."""
SPAN = 2_000
"""A folder is listed about so many messages at a time, so that no answer holds up the line."""

# Most mail is read, unflagged and not deleted, so the exceptions are asked for.
_EXCEPTIONS = {"UNSEEN": source.READ, "FLAGGED": source.FLAGGED, "DELETED": source.DELETED}
_MARKS = {b"\\seen": source.READ, b"\\flagged": source.FLAGGED, b"\\deleted": source.DELETED}

State = Mapping[bytes, Any]


@dataclass(frozen=True)
class Preview:
    """The newest part of a listing."""

    listing: Mapping[str, int]
    counts: Counts | None = None
    """Of the whole folder. None if the listing is whole."""


@dataclass(frozen=True)
class _Known:
    """What a listing of a folder showed. Any connection can go on from it."""

    state: State = field(default_factory=dict)
    marks: Mapping[int, int] = field(default_factory=dict)
    listing: Mapping[str, int] = field(default_factory=dict)


class SelectedFolder:
    """One connection's open folder."""

    def __init__(self, known: dict[str, _Known] | None = None) -> None:
        self._open: tuple[Client, str] | None = None
        self._readonly = True
        self._state: State = {}
        self._just_listed: Mapping[str, int] | None = None
        self._known = {} if known is None else known

    def twin(self) -> "SelectedFolder":
        return SelectedFolder(self._known)

    def enter(self, path: str, client: Client, readonly: bool = True) -> int:
        """Returns the folder's UIDVALIDITY, which cannot change while the folder stays open."""
        # A server tells of changes in its answer to any command, where they go unnoticed.
        self._just_listed = None
        if self.is_open(path, client, readonly):
            client.noop()
            _drop_news(client)
        else:
            self._select(path, client, readonly)
        return self.validity

    @property
    def validity(self) -> int:
        return int(self._state[b"UIDVALIDITY"])

    def count(self, path: str, client: Client) -> int:
        """Opens the folder anew, and says how many messages it holds."""
        return int(self._select(path, client, readonly=True)[b"EXISTS"])

    def is_open(self, path: str, client: Client, readonly: bool = True) -> bool:
        return self._open == (client, path) and (readonly or not self._readonly)

    def check(self, batch: UidBatch, client: Client, readonly: bool = True) -> None:
        """Enters the batch's folder, and makes sure that the server has not renumbered it."""
        if self.enter(batch.path, client, readonly) != batch.validity:
            raise source.gone()

    def reach(self, batch: UidBatch, client: Client) -> None:
        """As `check`, but with no round trip for messages that the open folder is known to have."""
        self._just_listed = None
        is_open = self.is_open(batch.path, client) and self.validity == batch.validity
        if not is_open or batch.uids[-1] >= self._state.get(b"UIDNEXT", 0):
            self.check(batch, client)
            self._state = {**self._state, b"UIDNEXT": max(self._next_uid(), batch.uids[-1] + 1)}

    @property
    def permanent_flags(self) -> Collection[bytes] | None:
        return self._state.get(b"PERMANENTFLAGS")

    def is_partial(self, path: str) -> bool:
        return path in self._known and len(self._known[path].marks) == WINDOW

    def listing(self, path: str, client: Client) -> Mapping[str, int]:
        if self.is_open(path, client) and (listing := self._just_listed) is not None:
            client.noop()
            if not client.has_news():
                return listing
        return self._list(path, self._reopen(path, client), client)

    def preview(self, path: str, seen: str, client: Client) -> Preview:
        state = self._reopen(path, client)
        spans = list(_spans(state))
        if len(spans) == 1 or path in self._known:
            return Preview(self._list(path, state, client))
        validity, _, uid = seen.partition(".")
        last_seen = int(uid) if validity == str(self.validity) else 0
        # "n:*" would take in the last message even if its UID is below n.
        old = f"UNDELETED UNSEEN UID 1:{last_seen}"
        counted = ["UNDELETED", "UNDELETED UNSEEN", *[old] * bool(last_seen)]
        found, (total, unseen, *before) = commands.searches(client, _criteria(spans[0]), counted)
        marks = _marked(found)
        for span in spans[1:]:
            marks = marks or _marked(commands.searches(client, _criteria(span))[0])
        return Preview(self._keyed(marks), Counts(total, unseen - sum(before), sum(before)))

    def fitting(self, path: str, criteria: str, client: Client) -> Mapping[str, int]:
        if not self.is_open(path, client):
            self.enter(path, client)
        return self._keyed(_marked(commands.searches(client, _criteria(criteria))[0]))

    def wait(self, path: str, is_over: Callable[[], bool], client: Client) -> bool:
        if not client.has_capability("IDLE"):
            return False
        if self._just_listed is None or not self.is_open(path, client) or client.has_news():
            return True
        return client.idle_until(is_over)

    def _list(self, path: str, state: State, client: Client) -> Mapping[str, int]:
        known = self._known.get(path, _Known())
        is_same_folder = known.state.get(b"UIDVALIDITY") == self.validity
        counter = state.get(b"HIGHESTMODSEQ")
        if (
            _has_same_messages(known.state, state)
            and counter == known.state.get(b"HIGHESTMODSEQ", 0) != 0
        ):
            marks = known.marks
        elif is_same_folder and len(list(_spans(state))) > 1:
            marks = _brought_up_to_date(known, state, client)
        else:
            marks = {}
            for span in _spans(state):
                marks = _marked(commands.searches(client, _criteria(span))[0]) | marks
        is_same = is_same_folder and marks == known.marks
        self._just_listed = listing = known.listing if is_same else self._keyed(marks)
        self._known[path] = _Known(state, marks, listing)
        return listing

    def _keyed(self, marks: Mapping[int, int]) -> dict[str, int]:
        validity = self.validity
        return {f"{validity}.{uid}": marks[uid] for uid in sorted(marks)}

    def _next_uid(self) -> int:
        return int(self._state.get(b"UIDNEXT", 0))

    def _reopen(self, path: str, client: Client) -> State:
        return self._select(path, client, self._readonly or not self.is_open(path, client))

    def _select(self, path: str, client: Client, readonly: bool) -> State:
        self._open, self._just_listed = None, None
        state = dict(client.select_folder(path, readonly))
        # The folder that was open before may have had news of its own, which came first.
        state[b"EXISTS"] = int(client.take("EXISTS")[-1])
        _drop_news(client)
        if b"NO" in state and not state[b"EXISTS"]:
            # Dovecot shows a folder that it cannot read as empty, with a warning.
            raise MailError(Trouble.REFUSED, "The server cannot open that folder. Try again later.")
        self._open, self._readonly, self._state = (client, path), readonly, state
        return state


def _drop_news(client: Client) -> None:
    for kind in ("EXISTS", "EXPUNGE", "FETCH", "RECENT", "FLAGS"):
        client.take(kind)


def _has_same_messages(before: State, now: State) -> bool:
    """In Yahoo's window, an older message takes the place of each that leaves."""
    names = (b"UIDVALIDITY", b"UIDNEXT", b"EXISTS")
    return now[b"EXISTS"] != WINDOW and all(before.get(name, -1) == now.get(name) for name in names)


def _spans(state: State) -> Iterator[str]:
    """Criteria that between them take in the folder, newest first."""
    end, count = state.get(b"UIDNEXT", 0), state[b"EXISTS"]
    if count <= SPAN or count == WINDOW or end <= count:
        yield "ALL"
        return
    width = end * SPAN // count
    for top in range(end - 1, 0, -width):
        yield f"UID {max(1, top - width + 1)}:{top}"


def _criteria(span: str) -> list[str]:
    return [span, *(f"{span} {exception}" for exception in _EXCEPTIONS)]


def _marked(found: list[list[int]]) -> dict[int, int]:
    marks = dict.fromkeys(found[0], source.READ)
    for uids, mark in zip(found[1:], _EXCEPTIONS.values(), strict=True):
        for uid in marks.keys() & uids:
            marks[uid] ^= mark
    return marks


def _brought_up_to_date(known: _Known, state: State, client: Client) -> dict[int, int]:
    """For a large folder, at the cost of what has changed, which is mostly near its top."""
    marks = dict(known.marks)
    if not _has_same_messages(known.state, state):
        for span in _spans(state):
            low, _, high = span.removeprefix("UID ").partition(":")
            marks = {uid: m for uid, m in marks.items() if not int(low) <= uid <= int(high)}
            marks |= _marked(commands.searches(client, _criteria(span))[0])
            # Beneath the old top nothing can have come, so a right count shows that none has left.
            if int(low) <= known.state.get(b"UIDNEXT", 0) and len(marks) == state[b"EXISTS"]:
                break
    if not ((since := known.state.get(b"HIGHESTMODSEQ")) and state.get(b"HIGHESTMODSEQ")):
        return _marked([list(marks), *commands.searches(client, list(_EXCEPTIONS))[0]])
    changes = commands.responses(client, "FETCH", "1:*", "(FLAGS)", f"(CHANGEDSINCE {since})")
    for uid, flags in commands.flags_in(commands.parsed(changes)).items():  # RFC 7162, 3.1.4.1.
        if uid in marks:
            marks[uid] = sum(mark for flag, mark in _MARKS.items() if flag in flags)
    return marks
