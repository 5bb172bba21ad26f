"""The logged calls that can be learned from, and their measures."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sqlite_utils import Database

from elvis.corpus.database import explaining, open_for_reading
from elvis.errors import ElvisError
from elvis.learning.statistics import Floats, Integers

USABLE = """
    calls.app = :app AND calls.ending NOT IN ('error', 'shutdown', 'line lost')
    AND calls.task IS NOT 'tutorial'
"""
"""A call that is still going, or that a fault ended, says nothing of its strategies."""
_PREFERRED_CALLERS = ("person", "simulated")


@dataclass(frozen=True)
class Calls:
    """In the order in which they were logged. The table temp.chosen lists them, by `place`."""

    db: Database
    ids: list[str]
    participant: Integers
    callers: dict[str, int]
    left_out: dict[str, int]
    """Calls by the other kinds of caller."""

    def measures(self, names: Sequence[str]) -> dict[str, Floats]:
        """NaN is a measure that the log lacks."""
        places = {call_id: place for place, call_id in enumerate(self.ids)}
        rows = self.db.execute(f"SELECT call_id, {', '.join(names)} FROM measures")
        kept = sorted((places[row[0]], *row[1:]) for row in rows if row[0] in places)
        return dict(zip(names, np.array(kept, float).T[1:], strict=True))

    def values(self, expression: str, places: Integers) -> Floats:
        """Of an SQL expression over `calls`, for some of them."""
        sql = f"""
            SELECT {expression} FROM json_each(?) AS wanted
            JOIN chosen ON place = wanted.value JOIN calls ON calls.id = chosen.id
            ORDER BY wanted.key
        """
        return np.array(self.db.execute(sql, [str(places.tolist())]).fetchall(), float).ravel()

    def with_drafts(self) -> int:
        """How many have a transcript that no person has checked."""
        return self._having("transcripts WHERE source = 'model'")

    def with_ratings(self) -> int:
        return self._having("surveys WHERE satisfaction IS NOT NULL")

    def _having(self, rows: str) -> int:
        sql = f"SELECT count(*) FROM chosen WHERE id IN (SELECT call_id FROM {rows})"
        return int(self.db.execute(sql).fetchone()[0])

    @property
    def label(self) -> str:
        kinds = ("people" if kind == "person" else f"{kind} users" for kind in self.callers)
        return " and ".join(kinds)


@contextmanager
def reading_calls(path: Path, app: str, callers: Sequence[str] = ()) -> Iterator[Calls]:
    """Kinds of caller are mixed only if named. Otherwise people come first."""
    with closing(open_for_reading(path)) as db, explaining(path):
        db.execute("BEGIN")  # One view of a log that calls are still adding to.
        counts = _counts(db, app)
        if not counts:
            raise ElvisError(
                f"{path} has no finished call to the {app} application. "
                "Make some, with 'elvis simulate' or 'elvis study'."
            )
        for kind in callers:
            if kind not in counts:
                known = ", ".join(counts)
                raise ElvisError(f"{path} has no call by '{kind}'. Use --callers from: {known}.")
        kinds = callers or [next(kind for kind in (*_PREFERRED_CALLERS, *counts) if kind in counts)]
        sql = (
            f"SELECT id, coalesce(participant, id), caller FROM calls WHERE {USABLE} ORDER BY rowid"
        )
        rows = [row for row in db.execute(sql, {"app": app}) if row[2] in kinds]
        ids = [row[0] for row in rows]
        db.execute("CREATE TEMP TABLE chosen (place INTEGER PRIMARY KEY, id TEXT)")
        db.conn.executemany("INSERT INTO chosen VALUES (?, ?)", enumerate(ids))
        numbers: dict[str, int] = {}
        participant = np.array([numbers.setdefault(row[1], len(numbers)) for row in rows])
        used = {kind: counts.pop(kind) for kind in dict.fromkeys(kinds)}
        yield Calls(db, ids, participant, used, counts)


def _counts(db: Database, app: str) -> dict[str, int]:
    if not db.table("calls").exists():
        return {}
    sql = f"SELECT caller, count(*) FROM calls WHERE {USABLE} GROUP BY 1 ORDER BY 2 DESC"
    return dict(db.execute(sql, {"app": app}).fetchall())
