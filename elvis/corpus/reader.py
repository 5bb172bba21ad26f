"""Reads calls back from the log."""

import json
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import fields
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from elvis.corpus.database import explaining, open_for_reading
from elvis.corpus.records import ElvisTurn, UserTurn
from elvis.corpus.schema import BOOLEAN_COLUMNS, JSON_COLUMNS

_TURN_COLUMNS = {
    kind.speaker: ["number", *(field.name for field in fields(kind))]
    for kind in (ElvisTurn, UserTurn)
}


def read_calls(
    path: Path, *, id_prefix: str = "", last: int | None = None
) -> Iterator[dict[str, Any]]:
    """Each call with its turns and choices, oldest first, one in memory at a time."""
    with closing(open_for_reading(path)) as db, explaining(path):
        if not db.table("calls").exists():
            return
        newest = "SELECT rowid FROM calls WHERE instr(id, ?) = 1 ORDER BY started_at DESC LIMIT ?"
        arguments = [id_prefix, -1 if last is None else last]
        for call in db.table("calls").rows_where(
            f"rowid IN ({newest})", arguments, order_by="started_at, rowid"
        ):
            yield whole_call(db, call)


def whole_call(db: Database, call: Mapping[str, Any]) -> dict[str, Any]:
    """A row of `calls` with its turns and choices."""
    turns = [
        {name: turn[name] for name in _TURN_COLUMNS[turn["speaker"]]}
        for turn in rows_of(db, "turns", call["id"])
    ]
    return {**_decoded(call), "turns": turns, "choices": rows_of(db, "choices", call["id"])}


def labels_of(db: Database, call_id: str) -> dict[str, Any]:
    """What a study adds to a call."""
    return {
        "transcripts": rows_of(db, "transcripts", call_id),
        "answers": rows_of(db, "answers", call_id),
        "survey": next(iter(rows_of(db, "surveys", call_id)), None),
    }


def rows_of(db: Database, table: str, call_id: str) -> list[dict[str, Any]]:
    order = "number" if table in ("turns", "choices", "transcripts") else "rowid"
    rows = db.query(f"SELECT * FROM {table} WHERE call_id = ? ORDER BY {order}", [call_id])
    return [_decoded(row) for row in rows]


def _decoded(row: Mapping[str, Any]) -> dict[str, Any]:
    decoded = {name: value for name, value in row.items() if name != "call_id"}
    for name, value in decoded.items():
        if value is not None and name in JSON_COLUMNS:
            decoded[name] = json.loads(value)
        elif value is not None and name in BOOLEAN_COLUMNS:
            decoded[name] = bool(value)
    return decoded
