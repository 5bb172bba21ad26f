"""A study file with its database. Once someone has consented, the two may not drift apart."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlite_utils import Database

from elvis.corpus.database import (
    LogError,
    explaining,
    open_existing,
    open_for_reading,
    open_for_writing,
    writing,
)
from elvis.corpus.schema import CALL_PARTS, VERSION
from elvis.errors import ElvisError
from elvis.options import CallOptions
from elvis.study.assignment import label, sequences
from elvis.study.checks import read_study
from elvis.study.fingerprints import (
    REWORDED,
    WORDING,
    design_of,
    difference,
    rewordings,
    setup_of,
    stored_setup,
)

# Someone may withdraw in the middle of a call that another process is logging.
_STRAYS = {
    "calls": "NEW.participant GLOB 'P[0-9]*' "
    "AND NOT EXISTS (SELECT 1 FROM participants WHERE id = NEW.participant AND token NOT NULL)",
    **dict.fromkeys(CALL_PARTS, "NEW.call_id NOT IN (SELECT id FROM calls)"),
}
_NO_STRAYS = """
CREATE TRIGGER IF NOT EXISTS no_stray_{table} BEFORE INSERT ON {table}
WHEN {stray} BEGIN SELECT RAISE(IGNORE); END
"""
# With these, the next call to transcribe is found without reading any turn.
_INDEXES = (
    "spoken_turns ON turns (call_id) WHERE speaker = 'user' AND NOT keyed",
    "confirmed_transcripts ON transcripts (call_id) WHERE source = 'person'",
)
_WAIT_FOR_READERS_MS = 1000


def database_of(file: Path, *, rehearsal: bool = False) -> Path:
    return file.with_name(f"{file.stem}-data") / ("rehearsal.db" if rehearsal else "study.db")


class Lab:
    """Holds nothing open, and may be used from any thread."""

    def __init__(self, file: Path, *, rehearsal: bool = False) -> None:
        self.file = file
        self.study = read_study(file)
        self.plans = sequences(self.study)
        self.path = database_of(file, rehearsal=rehearsal)
        self._rehearsal = rehearsal
        self._pinned = {"design": design_of(self.study)}
        if not self._is_registered():
            self._register()

    @contextmanager
    def reading(self) -> Iterator[Database]:
        """One snapshot, whatever is written meanwhile."""
        with closing(open_for_reading(self.path)) as db, explaining(self.path):
            db.conn.execute("BEGIN")
            yield db

    @contextmanager
    def writing(self) -> Iterator[Database]:
        with closing(open_existing(self.path)) as db, explaining(self.path):
            db.conn.execute("PRAGMA secure_delete = ON")
            with writing(db):
                yield db

    def scrub(self, *, rewrite: bool) -> None:
        """Deleted rows linger in the write-ahead log, and copies of them in pages that split."""
        with closing(open_existing(self.path)) as db, explaining(self.path):
            db.conn.execute(f"PRAGMA busy_timeout = {_WAIT_FOR_READERS_MS}")
            self._empty_wal(db)
            if rewrite:
                db.conn.execute("VACUUM")
                self._empty_wal(db)

    def pin_setup(self, options: CallOptions) -> None:
        setup = setup_of(self.study, self.file, options)
        with self.writing() as db:
            if times := rewordings(db):
                setup[REWORDED] = times
            self._pinned["setup"] = json.dumps(setup)
            self._pin(db, "setup", started=db.table("calls").count > 0)

    def accept_wording(self, options: CallOptions) -> None:
        """Lets a study go on with other grammars or prompts, and notes since when."""
        now = setup_of(self.study, self.file, options)
        with self.writing() as db:
            before = stored_setup(db)
            after = before | {key: now[key] for key in WORDING}
            if before and after != before and db.table("calls").count:
                after[REWORDED] = [*rewordings(db), datetime.now(UTC).isoformat()]
                db.execute("UPDATE study SET setup = ?", [json.dumps(after)])

    def check_pins(self, db: Database) -> None:
        """Until the study begins, another command may change what this one was started with."""
        if not self._pins_hold(db):
            raise ElvisError(
                f"{self.file} or its options have changed since this server started. Restart it."
            )

    def _empty_wal(self, db: Database) -> None:
        blocked, *_ = db.conn.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if blocked:
            raise LogError(
                f"Another program is reading {self.path}, which keeps erased rows on the disk. "
                "Close it, and try again."
            )

    def _pins_hold(self, db: Database) -> bool:
        rows = db.execute(f"SELECT {', '.join(self._pinned)} FROM study").fetchall()
        return rows == [tuple(self._pinned.values())]

    def _is_registered(self) -> bool:
        """Most commands then need not write, and so work on a locked or archived study."""
        if not self.path.exists():
            return False
        with self.reading() as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            return version == VERSION and len(db.triggers) >= len(_STRAYS) and self._pins_hold(db)

    def _register(self) -> None:
        open_for_writing(self.path).close()
        with self.writing() as db:
            if not db.table("study").count:
                db.table("study").insert({"invited": 0})
            for table, stray in _STRAYS.items():
                db.execute(_NO_STRAYS.format(table=table, stray=stray))
            for index in _INDEXES:
                db.execute(f"CREATE INDEX IF NOT EXISTS {index}")
            started = db.table("participants").count_where("consented_at IS NOT NULL") > 0
            self._pin(db, "design", started=started)
            if not started:
                db.execute("DELETE FROM conditions")
                db.table("conditions").insert_all(
                    {"sequence": number, "task": task, "condition": label(condition)}
                    for number, plan in enumerate(self.plans)
                    for task, condition in plan.items()
                )

    def _pin(self, db: Database, column: str, *, started: bool) -> None:
        (before,), now = db.execute(f"SELECT {column} FROM study").fetchone(), self._pinned[column]
        key = difference(json.loads(before), json.loads(now)) if started and before else None
        if key is not None:
            raise ElvisError(f"{self.file}: {'.'.join(key)} has changed since {self._advice(key)}")
        db.execute(f"UPDATE study SET {column} = ?", [now])

    def _advice(self, key: list[str]) -> str:
        if self._rehearsal:
            return "the rehearsal. Run 'elvis study rehearse' again."
        undo = "Change it back"
        if key and key[0] in WORDING:
            undo = "Add --accept-new-wording to go on and have that noted, as after an upgrade"
        return (
            f"the study began, which would mix conditions. {undo}, "
            "or copy the file to a new name for a new study."
        )
