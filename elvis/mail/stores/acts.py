"""Carries out acts on a source and takes them back, and tells what became of each message."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from elvis.mail.store import Act, Action, Envelope, MailError, Outcome, Place, Status, Trouble
from elvis.mail.stores import source
from elvis.mail.stores.history import ActHistory, ActRecord, Record
from elvis.mail.stores.index import Index, envelope_id, key_of
from elvis.mail.stores.source import Effect, Source, Trace

MARKS = {
    Action.FLAG: (source.FLAGGED, True),
    Action.UNFLAG: (source.FLAGGED, False),
    Action.MARK_READ: (source.READ, True),
    Action.MARK_UNREAD: (source.READ, False),
}
_FLAGGING = (Action.FLAG, Action.UNFLAG)
PLACES = {Action.ARCHIVE: Place.ARCHIVE, Action.DELETE: Place.TRASH}


class _Tally:
    """Gathers an `Outcome` from the effects in several folders."""

    def __init__(self) -> None:
        self.changed: dict[str, Envelope] = {}
        self.already: list[Envelope] = []
        self.gone: list[Envelope] = []
        self.failed: list[Envelope] = []
        self.unsure: list[Envelope] = []
        self._trouble = Trouble.REFUSED

    def add_unchanged(self, envelope: Envelope, key: str, effect: Effect) -> None:
        cause = effect.error and effect.error.trouble
        if key in effect.already:
            self.already.append(envelope)
        elif key in effect.unsure:
            self.unsure.append(envelope)
        elif key in effect.gone:
            self.gone.append(envelope)
        else:
            self.failed.append(envelope)
        self._trouble = cause or self._trouble

    def outcome(self) -> Outcome:
        return Outcome(
            self.changed,
            tuple(self.already),
            tuple(self.gone),
            tuple(self.failed),
            tuple(self.unsure),
            self._trouble if self.failed or self.unsure else None,
        )


@dataclass(frozen=True)
class Order:
    """An act that is to be done."""

    action: Action
    envelopes: Sequence[Envelope]
    to: Place | str
    time: float


@dataclass
class _Job:
    """An order under way."""

    record: Record | None = None
    entries: list[ActRecord] = field(default_factory=list)
    tally: _Tally = field(default_factory=_Tally)


class Acts:
    """The part of a store that changes mail. `Store` describes its methods."""

    def __init__(self, origin: Source, history: ActHistory, index: Callable[[str], Index]) -> None:
        self._source, self._history, self._index = origin, history, index

    def act(self, orders: Sequence[Order]) -> list[Outcome]:
        """Each is an act of its own for undo, but those of one kind share their commands.

        Marks are made before moves. No two orders may set the same mark on the same message.
        """
        jobs = list(map(self._begin, orders))
        shared = defaultdict(list)
        for job in jobs:
            for origin, group in _by_origin(job.entries).items():
                assert job.record
                shared[job.record.folder, job.record.action, origin].append((job, group))
        for (folder, action, origin), parts in sorted(shared.items(), key=lambda s: bool(s[0][0])):
            entries = [entry for _, group in parts for entry in group]
            effect = self._change(action, origin, entries, folder)
            for job, group in parts:
                self._note(job, origin, group, effect)
        return list(map(self._finish, jobs))

    def last_act(self) -> Act | None:
        """An earlier call's act may never have happened, and then is not worth naming."""
        while (record := self._history.last()) and not record.in_this_call:
            with source.disk_troubles():
                untouched = {entry.before.id for entry in self._untouched(record, record.entries)}
            if not untouched:
                break
            record.entries = [e for e in record.entries if e.before.id not in untouched]
            self._history.save(record)
        return record.as_act() if record else None

    def undo(self) -> Outcome:
        record, tally = self._history.last(), _Tally()
        if record:
            for origin, group in _by_origin(record.entries).items():
                self._take_back(record, origin, group, tally)
            left = {envelope.id for envelope in (*tally.failed, *tally.unsure)}
            record.entries = [entry for entry in record.entries if entry.before.id in left]
            self._history.save(record)
        return tally.outcome()

    def _destination(self, to: Place | str) -> str:
        if not self._source.writable:
            raise source.read_only()
        with source.disk_troubles():
            return self._source.special_folder(to) if isinstance(to, Place) else to

    def _begin(self, order: Order) -> _Job:
        job, action = _Job(), order.action
        if not order.envelopes:
            return job
        try:
            folder = self._destination(PLACES.get(action, order.to))
        except MailError as error:
            for envelope in order.envelopes:
                job.tally.add_unchanged(envelope, "", Effect(error=error))
            return job
        job.entries = [ActRecord(e, key_of(e) if action in MARKS else "") for e in order.envelopes]
        likely = [entry for entry in job.entries if would_change(action, entry.before, folder)]
        job.record = Record(action, folder, likely or job.entries, order.time)
        self._history.push(job.record)
        return job

    def _finish(self, job: _Job) -> Outcome:
        if record := job.record:
            reached = job.tally.changed.keys() | {envelope.id for envelope in job.tally.unsure}
            record.entries = [entry for entry in job.entries if entry.before.id in reached]
            self._history.save(record)
        return job.tally.outcome()

    def _change(self, action: Action, origin: str, entries: list[ActRecord], to: str) -> Effect:
        traces = [_trace(entry, key_of(entry.before)) for entry in entries]
        keys = [trace.key for trace in traces]
        if action in MARKS:
            return self._source.mark(origin, keys, *MARKS[action])
        return Effect(already=set(keys)) if origin == to else self._source.move(origin, traces, to)

    def _note(self, job: _Job, origin: str, entries: list[ActRecord], effect: Effect) -> None:
        record, tally, keys = job.record, job.tally, [key_of(entry.before) for entry in entries]
        assert record
        is_new = {}
        for entry, key in zip(entries, keys, strict=True):
            if key in effect.done:
                entry.key, entry.is_sure = effect.done[key], True
                tally.changed[entry.before.id] = after = after_act(
                    record.action, entry.before, record.folder, entry.key
                )
                is_new[entry.key] = after.status is Status.NEW
            else:
                tally.add_unchanged(entry.before, key, effect)
        if record.action is Action.MARK_UNREAD:
            is_new |= dict.fromkeys(effect.already, False)
        if record.action not in _FLAGGING:
            self._index(record.folder or origin).set_new(is_new)

    def _take_back(
        self, record: Record, origin: str, entries: list[ActRecord], tally: _Tally
    ) -> None:
        """Its effect is keyed by envelopes' ids, since some entries have no key."""
        with Effect().catching() as effect:
            untouched = self._untouched(record, entries)
            effect.already = {entry.before.id for entry in untouched}
            if rest := [entry for entry in entries if entry.before.id not in effect.already]:
                self._reverse(record, origin, rest, effect)
        is_lost = effect.error and effect.error.trouble is Trouble.GONE
        back, is_new = {}, {}
        for before in (entry.before for entry in entries):
            if before.id in effect.done:
                back[key_of(before)] = key = effect.done[before.id]
                is_new[key] = before.status is Status.NEW
            if before.id in effect.done and before.id not in effect.already:
                tally.changed[before.id] = _at(before, origin, effect.done[before.id])
            elif is_lost and before.id not in effect.already:
                tally.gone.append(before)
            else:
                tally.add_unchanged(before, before.id, effect)
        if record.action not in _FLAGGING:
            self._index(origin).set_new(is_new)
        self._history.follow(origin, back)

    def _reverse(
        self, record: Record, origin: str, entries: list[ActRecord], total: Effect
    ) -> None:
        folder, was_sure = record.folder or origin, {e.before.id for e in entries if e.is_sure}
        keys = self._source.find(folder, [_trace(e, e.key) for e in entries], record.time)
        found = {key: entry for key, entry in zip(keys, entries, strict=True) if key}
        for key, entry in found.items():
            entry.key, entry.is_sure = key, False
        self._history.save(record)
        if record.action in MARKS:
            mark, on = MARKS[record.action]
            effect = self._source.mark(folder, list(found), mark, not on)
        else:
            effect = self._source.move(folder, [_trace(e, k) for k, e in found.items()], origin)
        total.error, missing = effect.error, []
        for key, entry in zip(keys, entries, strict=True):
            name = entry.before.id
            entry.is_sure = name in was_sure and key not in effect.unsure
            if key in effect.done:
                total.done[name] = effect.done[key]
            elif key in effect.already:
                total.already.add(name)
            elif key in effect.unsure:
                total.unsure.add(name)
            elif not key or key in effect.gone:
                missing.append(entry)
        # An earlier undo whose answer was lost may have brought these back.
        if doubtful := [entry for entry in missing if record.folder and not entry.is_sure]:
            home = self._source.find(origin, [_trace(e, "") for e in doubtful], record.time)
            returned = {e.before.id: key for e, key in zip(doubtful, home, strict=True) if key}
            total.done |= returned
            total.already |= returned.keys()
        total.gone = {entry.before.id for entry in missing} - total.already

    def _untouched(self, record: Record, entries: list[ActRecord]) -> list[ActRecord]:
        """Of those that the act may have reached, the ones that are as they were before it."""
        mark, on = MARKS.get(record.action, (source.DELETED, True))
        found = []
        for origin, group in _by_origin(entry for entry in entries if not entry.is_sure).items():
            listing = self._source.listing(origin) if origin in self._source.folders() else {}
            marks = ((entry, listing.get(key_of(entry.before))) for entry in group)
            found += [entry for entry, now in marks if now is not None and bool(now & mark) != on]
        return found


def _by_origin(entries: Iterable[ActRecord]) -> dict[str, list[ActRecord]]:
    """Oldest first, so that messages of the same second keep their order when they move."""
    groups = defaultdict(list)
    for entry in reversed(list(entries)):
        groups[entry.before.folder].append(entry)
    return groups


def _trace(entry: ActRecord, key: str) -> Trace:
    return Trace(key, entry.before.fingerprint, entry.before.message_id)


def would_change(action: Action, envelope: Envelope, folder: str) -> bool:
    if action not in MARKS:
        return envelope.folder != folder
    mark, on = MARKS[action]
    return on != (envelope.flagged if mark == source.FLAGGED else envelope.status is Status.READ)


def after_act(action: Action, before: Envelope, folder: str = "", key: str = "") -> Envelope:
    if action not in MARKS:
        return _at(before, folder, key)
    mark, on = MARKS[action]
    if mark == source.FLAGGED:
        return replace(before, flagged=on)
    return replace(before, status=Status.READ if on else Status.UNREAD)


def _at(envelope: Envelope, folder: str, key: str) -> Envelope:
    """One that could not be followed gets an id that names nothing."""
    return replace(envelope, id=envelope_id(folder, key or f".{envelope.id}"), folder=folder)
