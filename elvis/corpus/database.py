"""Opens the log: owner-only, of a known version, and with one clear line for each failure."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlite_utils import Database

from elvis.corpus.schema import APPLICATION_ID, MIGRATIONS, VERSION
from elvis.errors import ElvisError

LOCK_WAIT_SECONDS = 3.0

_ADVICE = {
    sqlite3.SQLITE_BUSY: "Close the program that holds it",
    sqlite3.SQLITE_READONLY: "Make it and its folder writable",
    sqlite3.SQLITE_FULL: "Free some space",
}


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        advice = _ADVICE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "Check the path")
        raise ElvisError(
            f"Cannot use the log {path}: {cause}. {advice}, or name another with --db."
        ) from None


@contextmanager
def writing(db: Database) -> Iterator[None]:
    """Takes the write lock at once: one taken after a read would fail without waiting."""
    db.conn.execute("BEGIN IMMEDIATE")
    with db.conn:
        yield


def open_for_writing(path: Path) -> Database:
    with explaining(path):
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)  # SQLite gives its side files the same mode.
        db = _connect(path, "rw")
        _version(db, path)  # Leaves another program's database as it is.
        db.enable_wal()
        db.execute("PRAGMA synchronous = NORMAL")
        with writing(db):
            if (version := _version(db, path)) == 0:
                path.chmod(0o600)
            for migrate in MIGRATIONS[version:]:
                migrate(db)
            # Also proves, before any call starts, that the file can be written.
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {VERSION}")
    return db


def open_for_reading(path: Path) -> Database:
    if not path.is_file():
        raise ElvisError(f"There is no log at {path}. Make a call first, or name one with --db.")
    with explaining(path):
        db = _connect(path, "ro")
        _version(db, path)
    return db


def _connect(path: Path, mode: str) -> Database:
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    connection = sqlite3.connect(uri, LOCK_WAIT_SECONDS, uri=True, check_same_thread=False)
    return Database(connection, execute_plugins=False)


def _version(db: Database, path: Path) -> int:
    (owner,) = db.execute("PRAGMA application_id").fetchone()
    if owner != APPLICATION_ID:
        if db.table_names():
            raise ElvisError(f"{path} is another program's database. Name a log with --db.")
        return 0
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise ElvisError(f"{path} was written by a newer ELVIS (format {version}). Upgrade ELVIS.")
    return int(version)
