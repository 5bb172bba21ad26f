"""Learns from the log before each call. The log is all of its memory, so a restart loses none."""

import logging
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from threading import Lock

import numpy as np
from sqlite_utils import Database

from elvis.corpus.database import explaining, open_for_reading
from elvis.dialogue.design import Choice, Design
from elvis.errors import ElvisError
from elvis.learning.logged.calls import USABLE
from elvis.learning.logged.stand_ins import STAND_INS
from elvis.learning.online.thompson import NEVER, ChancePolicy, History, chances
from elvis.learning.paradise.function import PUBLISHED, performance

REMEMBERED = 1000
"""Only the latest calls count, so that learning stays quick and follows a change in callers."""
_MEASURES = {"et": "seconds", "comp": STAND_INS["comp"].sql, "mrs": STAND_INS["mrs"].sql}
_LATEST = f"""
    SELECT id FROM calls WHERE caller = :caller AND {USABLE} ORDER BY rowid DESC LIMIT {REMEMBERED}
"""


@dataclass(frozen=True)
class PastCall:
    task: str
    measures: tuple[float | None, ...]
    option: tuple[int, ...]
    order: tuple[int, ...]


class OnlineLearner:
    def __init__(self, path: Path, design: Design) -> None:
        self._path, self._app = path, design.name
        self._choices = list(design.choices.values())
        self._calls: dict[str, dict[str, PastCall]] = {}
        self._lock = Lock()

    def policy(self, caller: str, seed: str) -> ChancePolicy:
        """Each kind of caller is learned apart: simulated calls never steer a person's."""
        with self._lock:
            try:
                self._catch_up(caller)
            except ElvisError as error:
                logging.getLogger(__name__).warning("%s Until then, nothing is learned.", error)
            calls = list(self._calls.get(caller, {}).values())
        return ChancePolicy(chances(self._choices, history_of(calls, len(self._choices))), seed)

    def _catch_up(self, caller: str) -> None:
        known = self._calls.get(caller, {})
        with closing(open_for_reading(self._path)) as db, explaining(self._path):
            db.execute("BEGIN")
            latest = db.execute(_LATEST, {"caller": caller, "app": self._app}).fetchall()
            self._calls[caller] = {
                call_id: known.get(call_id) or read_call(db, call_id, self._choices)
                for (call_id,) in latest
            }


def read_call(db: Database, call_id: str, choices: Sequence[Choice]) -> PastCall:
    sql = f"SELECT coalesce(task, ''), {', '.join(_MEASURES.values())} FROM calls WHERE id = ?"
    task, *measures = db.execute(sql, [call_id]).fetchone()
    sql = "SELECT choice, value, min(number) FROM choices WHERE call_id = ? GROUP BY choice"
    first = {(name, value): number for name, value, number in db.execute(sql, [call_id])}

    def taken(choice: Choice) -> tuple[int, int]:
        found = ((i, first.get((choice.name, value))) for i, value in enumerate(choice.options))
        return next(((i, number) for i, number in found if number), (NEVER, NEVER))

    pairs = list(map(taken, choices))
    return PastCall(task, tuple(measures), tuple(i for i, _ in pairs), tuple(n for _, n in pairs))


def history_of(calls: Sequence[PastCall], choices: int) -> History:
    measures = np.array([call.measures for call in calls], float).reshape(-1, len(_MEASURES))
    return History(
        performance(PUBLISHED, dict(zip(_MEASURES, measures.T, strict=True))),
        np.unique([call.task for call in calls], return_inverse=True)[1],
        np.array([call.option for call in calls], int).reshape(len(calls), choices),
        np.array([call.order for call in calls], int).reshape(len(calls), choices),
    )
