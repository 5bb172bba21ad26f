"""A study file with its database. Once someone has consented, the two may not drift apart."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Lock
from typing import Any

from sqlite_utils import Database

from elvis import data
from elvis.corpus.database import explaining, open_for_reading, open_for_writing, writing
from elvis.corpus.schema import CALL_PARTS
from elvis.errors import ElvisError
from elvis.options import CallOptions
from elvis.study.assignment import label, sequences
from elvis.study.checks import mail_folder, read_study

_MAY_CHANGE = {"title", "phone", "dropout_hours"}
# Someone may withdraw in the middle of a call that another process is logging.
_NO_STRAYS = """
CREATE TRIGGER no_stray_{table} BEFORE INSERT ON {table}
WHEN NEW.call_id NOT IN (SELECT id FROM calls) BEGIN SELECT RAISE(IGNORE); END
"""


class Lab:
    """May be used from any thread."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.study = read_study(file)
        self.plans = sequences(self.study)
        self.path = file.with_name(f"{file.stem}-data") / "study.db"
        self._db = open_for_writing(self.path)
        self._lock = Lock()
        self._register()

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def reading(self) -> Iterator[Database]:
        """One snapshot, whatever is written meanwhile."""
        with closing(open_for_reading(self.path)) as db, explaining(self.path):
            db.conn.execute("BEGIN")
            yield db

    @contextmanager
    def writing(self) -> Iterator[Database]:
        with self._lock, explaining(self.path), writing(self._db):
            yield self._db

    def scrub(self) -> None:
        """Deleted rows would otherwise linger in free pages and in the write-ahead log."""
        with self._lock, explaining(self.path):
            self._db.conn.execute("VACUUM")
            self._db.conn.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def pin_setup(self, options: CallOptions) -> None:
        """Another voice, prompt or message would be another condition too."""
        folders = {
            f"{name}.mailbox": mail_folder(t, self.file) for name, t in self.study.calls.items()
        }
        folders["--grammars"] = (options.grammars or data.GRAMMARS) / "mail"
        folders["--prompts"] = (options.prompts or data.PROMPTS) / "mail"
        setup: dict[str, object] = {name: _digest(folder) for name, folder in folders.items()}
        for name in ("asr", "asr_model", "tts", "tts_model", "policy"):
            setup[f"--{name.replace('_', '-')}"] = getattr(options, name)
        if options.policy and Path(options.policy).is_file():
            setup["--policy"] = _digest(Path(options.policy))
        with self.writing() as db:
            self._pin(db, "setup", setup, started=db.table("calls").count > 0)

    def _register(self) -> None:
        design = self.study.model_dump(mode="json", exclude=_MAY_CHANGE)
        with self.writing() as db:
            if not db.table("study").count:
                db.table("study").insert({"invited": 0})
                for table in CALL_PARTS:
                    db.execute(_NO_STRAYS.format(table=table))
            started = db.table("participants").count_where("consented_at IS NOT NULL") > 0
            self._pin(db, "design", design, started=started)
            if not started:
                db.execute("DELETE FROM conditions")
                db.table("conditions").insert_all(
                    {"sequence": number, "task": task, "condition": label(condition)}
                    for number, plan in enumerate(self.plans)
                    for task, condition in plan.items()
                )

    def _pin(self, db: Database, column: str, now: Mapping[str, Any], *, started: bool) -> None:
        (before,) = db.execute(f"SELECT {column} FROM study").fetchone()
        if started and before and (key := _difference(json.loads(before), now)) is not None:
            raise ElvisError(
                f"{self.file}: {'.'.join(key)} has changed since the study began, which would mix "
                "conditions. Change it back, or copy the file to a new name for a new study."
            )
        db.execute(f"UPDATE study SET {column} = ?", [json.dumps(now)])


def _difference(before: object, now: object) -> list[str] | None:
    """The path to the first value that differs. Order counts, as it does among tasks."""
    if isinstance(before, list) and isinstance(now, list):
        before, now = dict(enumerate(before, 1)), dict(enumerate(now, 1))
    if not (isinstance(before, dict) and isinstance(now, dict)):
        return None if before == now else []
    for key in before | now:
        if (rest := _difference(before.get(key), now.get(key))) is not None:
            return [str(key), *rest]
    return None if list(before) == list(now) else []


def _digest(path: Path) -> str:
    files = [path] if path.is_file() else sorted([*path.glob("*.eml"), *path.glob("*.yaml")])
    return hashlib.sha256(b"\0".join(file.read_bytes() for file in files)).hexdigest()
