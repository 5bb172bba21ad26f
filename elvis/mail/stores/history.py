"""The record of a mailbox's latest acts, from which undo works, in this call or a later one.

Each act is one owner-only file. It is written before the mailbox is touched and again afterwards,
so a process that dies in between leaves an act whose effect is looked up later.
"""

import secrets
import time
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from elvis.mail.files import Memory
from elvis.mail.senders import SenderKind
from elvis.mail.store import Act, Action, Envelope, Status
from elvis.mail.stores.index import envelope_id

MAX_ACTS = 20
MAX_AGE = 30 * 24 * 3600
"""Of earlier calls, so many acts are kept for so many seconds. The trash is emptied by then."""
MAX_OWN_ACTS = 200
"""So many of a call's own acts can be taken back, though the call lasts all day."""


@dataclass
class ActRecord:
    """One message of an act."""

    before: Envelope
    key: str = ""
    """Its key where the act left it, if that is known."""
    is_sure: bool = False
    """False while the act, or its undoing, may or may not have reached it."""


@dataclass(eq=False)
class Record:
    """An act, as the history keeps it."""

    action: Action
    folder: str
    entries: list[ActRecord]
    time: float = field(default_factory=time.time)
    name: str = field(default_factory=lambda: secrets.token_hex(8))
    in_this_call: bool = True

    def as_act(self) -> Act:
        messages = tuple(entry.before for entry in self.entries)
        when = datetime.fromtimestamp(self.time, UTC)
        return Act(self.action, messages, self.folder, when, self.in_this_call)


class ActHistory:
    """A stack of acts. With no memory, it ends with the call."""

    def __init__(self, memory: Memory | None) -> None:
        self._memory = memory and memory.within("undo")
        self._own: list[Record] = []

    @cached_property
    def _earlier(self) -> list[Record]:
        """Read only when undo needs them, since one act may be on thousands of messages."""
        return _load(self._memory, {record.name for record in self._own}) if self._memory else []

    def last(self) -> Record | None:
        return next(reversed(self._own or self._earlier), None)

    def push(self, record: Record) -> None:
        self._own.append(record)
        if len(self._own) > MAX_OWN_ACTS:
            oldest = self._own.pop(0)
            self._earlier = []  # Undo must not skip an act.
            if self._memory:
                self._memory.drop("data", oldest.name)
        self.save(record)

    def close(self) -> None:
        """Drops the records that are too many or too old."""
        if self._memory:
            _load(self._memory, ())

    def save(self, record: Record) -> None:
        """One without entries leaves the history."""
        if not record.entries:
            (self._own if record.in_this_call else self._earlier).remove(record)
        if self._memory and record.entries:
            self._memory.save("data", record.name, _written(record))
        elif self._memory:
            self._memory.drop("data", record.name)

    def follow(self, folder: str, keys: Mapping[str, str]) -> None:
        """Undo has brought messages back to this folder under new keys, which earlier acts need."""
        for record in (*self._earlier, *self._own):
            here = [e for e in record.entries if (record.folder or e.before.folder) == folder]
            if renamed := [entry for entry in here if keys.get(entry.key, entry.key) != entry.key]:
                for entry in renamed:
                    entry.key = keys[entry.key]
                    if entry.key and not record.folder:
                        entry.before = replace(entry.before, id=envelope_id(folder, entry.key))
                self.save(record)


def _load(memory: Memory, except_names: Collection[str]) -> list[Record]:
    records = []
    for notes in memory.load_all("data"):
        with suppress(KeyError, TypeError, ValueError):
            records.append(_read(notes))
    records = sorted((r for r in records if r.name not in except_names), key=lambda r: r.time)
    kept = [record for record in records[-MAX_ACTS:] if time.time() - record.time < MAX_AGE]
    for record in records[: len(records) - len(kept)]:
        memory.drop("data", record.name)
    return kept


def _written(record: Record) -> dict[str, Any]:
    names = [column.name for column in fields(Envelope) if column.name != "account"]
    entries = [
        {name: getattr(entry.before, name) for name in names}
        | {"date": entry.before.date and entry.before.date.isoformat()}
        | {"key": entry.key, "is_sure": entry.is_sure}
        for entry in record.entries
    ]
    head = {"name": record.name, "time": record.time, "action": record.action}
    return {**head, "folder": record.folder, "entries": entries}


def _read(notes: dict[str, Any]) -> Record:
    entries = []
    for written in notes["entries"]:
        key, is_sure, date = written.pop("key"), written.pop("is_sure"), written["date"]
        # What was new in that call is no longer so in this one.
        status = Status.READ if written["status"] == Status.READ else Status.UNREAD
        before = replace(Envelope(**written), status=status, kind=SenderKind(written["kind"]))
        entries.append(
            ActRecord(replace(before, date=date and datetime.fromisoformat(date)), key, is_sure)
        )
    action, when = Action(notes["action"]), float(notes["time"])
    return Record(action, notes["folder"], entries, when, notes["name"], in_this_call=False)
