"""Turns calls into SQL: committed turn by turn, or for simulated calls many at a time."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from elvis.corpus.backlog import Backlog
from elvis.corpus.logfile import Statement
from elvis.corpus.records import (
    AnswerRecord,
    CallRecord,
    ChoiceRecord,
    SurveyRecord,
    TranscriptRecord,
    Turn,
)
from elvis.corpus.schema import JSON_COLUMNS

_LABEL_TABLES = {TranscriptRecord: "transcripts", AnswerRecord: "answers", SurveyRecord: "surveys"}

_to_json = json.JSONEncoder(ensure_ascii=False, default=dict).encode


class Batch:
    """Holds writes for a LogFile, perhaps on another machine, to commit all at once."""

    def __init__(self) -> None:
        self.statements: list[Statement] = []

    def begin(self, call: str) -> None:
        """Calls are not told apart."""

    def write(self, call: str, statements: Sequence[Statement], *, last: bool = False) -> None:
        self.statements += statements

    def take(self) -> list[Statement]:
        taken, self.statements = self.statements, []
        return taken

    def close(self) -> None:
        """Nothing is open."""


class LogWriter:
    """The one writer that all of a process's calls share. With a batch, it opens no file."""

    def __init__(self, path: Path, target: Backlog | Batch | None = None) -> None:
        self.path = path
        self._target = target or Backlog(path)

    def begin(self, call: CallRecord) -> None:
        self._target.begin(call.id)
        self._target.write(call.id, [_insert("calls", vars(call))])

    def add_turn(self, call_id: str, number: int, turn: Turn) -> None:
        row = {"call_id": call_id, "number": number, **vars(turn)}
        self._target.write(call_id, [_insert("turns", row)])

    def add_choices(
        self, call_id: str, first: int, turn: int, choices: Sequence[ChoiceRecord]
    ) -> None:
        """`turn` is the number of the turn in which ELVIS acts on them."""
        if choices:
            rows = (
                {"call_id": call_id, "number": number, "turn": turn, **vars(choice)}
                for number, choice in enumerate(choices, first)
            )
            self._target.write(call_id, [_insert("choices", row) for row in rows])

    def add_label(
        self, call_id: str, label: TranscriptRecord | AnswerRecord | SurveyRecord
    ) -> None:
        row = {"call_id": call_id, **vars(label)}
        self._target.write(call_id, [_insert(_LABEL_TABLES[type(label)], row)])

    def take_back(self, call_id: str, turn: int) -> None:
        """Removes this turn, those after it, and the choices that they led to."""
        self._target.write(
            call_id,
            [
                ("DELETE FROM turns WHERE call_id = ? AND number >= ?", (call_id, turn)),
                ("DELETE FROM choices WHERE call_id = ? AND turn > ?", (call_id, turn)),
            ],
        )

    def end(
        self, call_id: str, ending: str, seconds: float, result: Mapping[str, Any] | None
    ) -> None:
        sql = "UPDATE calls SET ending = ?, seconds = ?, result = ? WHERE id = ?"
        outcome = None if result is None else _to_json(result)
        self._target.write(call_id, [(sql, (ending, seconds, outcome, call_id))], last=True)

    def close(self) -> None:
        self._target.close()


def _insert(table: str, row: Mapping[str, Any]) -> Statement:
    values = [
        _to_json(value) if name in JSON_COLUMNS and value is not None else value
        for name, value in row.items()
    ]
    return _insert_sql(table, tuple(row)), [
        # SQLite refuses half a surrogate pair, and the row would then block all that wait with it.
        each.encode(errors="replace").decode() if type(each) is str and not each.isascii() else each
        for each in values
    ]


@cache
def _insert_sql(table: str, columns: tuple[str, ...]) -> str:
    names = ", ".join(f'"{name}"' for name in columns)
    return f"INSERT OR IGNORE INTO {table} ({names}) VALUES ({', '.join('?' * len(columns))})"
