"""Writes calls to the log, committing each turn as it ends."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from threading import Lock
from typing import Any

from sqlite_utils import Database

from elvis.corpus.database import LOCK_WAIT_SECONDS, explaining, open_for_writing, writing
from elvis.corpus.records import CallRecord, ChoiceRecord, Turn
from elvis.errors import ElvisError

_WAIT_DURING_CALL_SECONDS = 0.05
_MAX_PENDING = 100_000

_logger = logging.getLogger(__name__)


class LogWriter:
    """The one writer that all of a process's calls share, from any thread.

    If the database is locked or the disk is full in mid-call, the call goes on: its rows wait in
    memory and go in with the next write that succeeds.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._db = open_for_writing(path)
        self._lock = Lock()
        self._pending: list[Callable[[Database], object]] = []
        self._wait_for_locks(_WAIT_DURING_CALL_SECONDS)

    def begin(self, call: CallRecord) -> None:
        self._write(lambda db: db.table("calls").insert(asdict(call)))

    def add_turn(self, call_id: str, number: int, turn: Turn) -> None:
        row = {"call_id": call_id, "number": number, **asdict(turn)}
        self._write(lambda db: db.table("turns").insert(row))

    def add_choices(
        self, call_id: str, first: int, turn: int, choices: Sequence[ChoiceRecord]
    ) -> None:
        """`turn` is the number of the turn in which ELVIS acts on them."""
        rows = [
            {"call_id": call_id, "number": number, "turn": turn, **asdict(choice)}
            for number, choice in enumerate(choices, first)
        ]
        if rows:
            self._write(lambda db: db.table("choices").insert_all(rows))

    def take_back(self, call_id: str, turn: int) -> None:
        """Removes this turn, those after it, and the choices that they led to."""

        def remove(db: Database) -> None:
            db.table("turns").delete_where("call_id = ? AND number >= ?", [call_id, turn])
            db.table("choices").delete_where("call_id = ? AND turn > ?", [call_id, turn])

        self._write(remove)

    def end(
        self, call_id: str, ending: str, seconds: float, result: Mapping[str, Any] | None
    ) -> None:
        outcome = {"ending": ending, "seconds": seconds, "result": result and dict(result)}
        self._write(lambda db: db.table("calls").update(call_id, outcome))

    def close(self) -> None:
        with self._lock:
            self._wait_for_locks(LOCK_WAIT_SECONDS)
            try:
                if self._pending:
                    self._flush()
            finally:
                self._db.close()

    def _write(self, change: Callable[[Database], object]) -> None:
        with self._lock:
            self._pending.append(change)
            try:
                self._flush()
            except ElvisError as error:
                if len(self._pending) >= _MAX_PENDING:
                    raise
                if len(self._pending) == 1:
                    _logger.warning("%s Until then, turns wait in memory.", error)

    def _flush(self) -> None:
        with explaining(self.path), writing(self._db):
            for change in self._pending:
                change(self._db)
        self._pending.clear()

    def _wait_for_locks(self, seconds: float) -> None:
        self._db.execute(f"PRAGMA busy_timeout = {round(seconds * 1000)}")
