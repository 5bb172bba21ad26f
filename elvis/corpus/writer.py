"""Writes calls to the log: each turn as it ends, or simulated calls many at a time."""

import json
import logging
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any, TypeAlias

from elvis.corpus.database import LOCK_WAIT_SECONDS, explaining, open_for_writing, writing
from elvis.corpus.records import (
    AnswerRecord,
    CallRecord,
    ChoiceRecord,
    SurveyRecord,
    TranscriptRecord,
    Turn,
)
from elvis.corpus.schema import JSON_COLUMNS
from elvis.errors import ElvisError

Statement: TypeAlias = tuple[str, Sequence[object]]

_WAIT_DURING_CALL_SECONDS = 0.05
_MAX_PENDING = 100_000
_LABEL_TABLES = {TranscriptRecord: "transcripts", AnswerRecord: "answers", SurveyRecord: "surveys"}

_logger = logging.getLogger(__name__)
_to_json = json.JSONEncoder(ensure_ascii=False, default=dict).encode


class LogFile:
    """Commits each write, from any thread.

    If the database is locked or the disk is full in mid-call, the call goes on: its rows wait in
    memory and go in with the next write that succeeds.
    """

    def __init__(self, path: Path, *, patient: bool = False) -> None:
        """A patient writer has no caller to keep waiting, so it waits longer for a lock."""
        self._path = path
        self._db = open_for_writing(path)
        self._lock = Lock()
        self._pending: list[Statement] = []
        self._wait_for_locks(LOCK_WAIT_SECONDS if patient else _WAIT_DURING_CALL_SECONDS)

    def write(self, statements: Sequence[Statement]) -> None:
        with self._lock:
            first_failure = not self._pending
            self._pending += statements
            try:
                self._flush()
            except ElvisError as error:
                if len(self._pending) >= _MAX_PENDING:
                    raise
                if first_failure:
                    _logger.warning("%s Until then, turns wait in memory.", error)

    def close(self) -> None:
        with self._lock:
            self._wait_for_locks(LOCK_WAIT_SECONDS)
            try:
                if self._pending:
                    self._flush()
            finally:
                self._db.close()

    def _flush(self) -> None:
        with explaining(self._path), writing(self._db):
            for sql, values in self._pending:
                self._db.conn.execute(sql, values)
        self._pending.clear()

    def _wait_for_locks(self, seconds: float) -> None:
        self._db.execute(f"PRAGMA busy_timeout = {round(seconds * 1000)}")


class Batch:
    """Holds writes for a LogFile, perhaps on another machine, to commit all at once."""

    def __init__(self) -> None:
        self.statements: list[Statement] = []

    def write(self, statements: Sequence[Statement]) -> None:
        self.statements += statements

    def take(self) -> list[Statement]:
        taken, self.statements = self.statements, []
        return taken

    def close(self) -> None:
        """Nothing is open."""


class LogWriter:
    """The one writer that all of a process's calls share. With a batch, it opens no file."""

    def __init__(self, path: Path, batch: Batch | None = None) -> None:
        self.path = path
        self._target = batch or LogFile(path)

    def begin(self, call: CallRecord) -> None:
        self._target.write([_insert("calls", vars(call))])

    def add_turn(self, call_id: str, number: int, turn: Turn) -> None:
        self._target.write([_insert("turns", {"call_id": call_id, "number": number, **vars(turn)})])

    def add_choices(
        self, call_id: str, first: int, turn: int, choices: Sequence[ChoiceRecord]
    ) -> None:
        """`turn` is the number of the turn in which ELVIS acts on them."""
        if choices:
            rows = (
                {"call_id": call_id, "number": number, "turn": turn, **vars(choice)}
                for number, choice in enumerate(choices, first)
            )
            self._target.write([_insert("choices", row) for row in rows])

    def add_label(
        self, call_id: str, label: TranscriptRecord | AnswerRecord | SurveyRecord
    ) -> None:
        row = {"call_id": call_id, **vars(label)}
        self._target.write([_insert(_LABEL_TABLES[type(label)], row)])

    def take_back(self, call_id: str, turn: int) -> None:
        """Removes this turn, those after it, and the choices that they led to."""
        self._target.write(
            [
                ("DELETE FROM turns WHERE call_id = ? AND number >= ?", (call_id, turn)),
                ("DELETE FROM choices WHERE call_id = ? AND turn > ?", (call_id, turn)),
            ]
        )

    def end(
        self, call_id: str, ending: str, seconds: float, result: Mapping[str, Any] | None
    ) -> None:
        sql = "UPDATE calls SET ending = ?, seconds = ?, result = ? WHERE id = ?"
        outcome = None if result is None else _to_json(result)
        self._target.write([(sql, (ending, seconds, outcome, call_id))])

    def close(self) -> None:
        self._target.close()


def _insert(table: str, row: Mapping[str, Any]) -> Statement:
    values = [
        _to_json(value) if name in JSON_COLUMNS and value is not None else value
        for name, value in row.items()
    ]
    return _insert_sql(table, tuple(row)), values


@cache
def _insert_sql(table: str, columns: tuple[str, ...]) -> str:
    names = ", ".join(f'"{name}"' for name in columns)
    return f"INSERT INTO {table} ({names}) VALUES ({', '.join('?' * len(columns))})"
