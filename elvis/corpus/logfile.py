"""A log that is held open for writing, and notices when its file is taken away."""

from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeAlias

from sqlite_utils import Database

from elvis.corpus.database import (
    LogError,
    explaining,
    open_for_reading,
    open_for_writing,
    writing,
)

Statement: TypeAlias = tuple[str, Sequence[object]]


class LogFile:
    """Each method does all of its work, or raises a LogError. For one thread at a time."""

    def __init__(self, path: Path, wait: float = 60.0) -> None:
        """`wait` is how many seconds a write waits for a lock."""
        self._path, self._wait = path, wait
        self._files = [Path(f"{path.resolve()}{suffix}") for suffix in ("", "-wal", "-shm")]
        self._db: Database | None = None
        self._held: list[int | None] = []
        self.reopen()

    def write(self, statements: Sequence[Statement]) -> None:
        # SQLite would go on writing, without an error, to a file that nobody can open again.
        if not self._db or self._inodes() != self._held:
            raise LogError(
                f"The log {self._path} was deleted or moved while in use, so it is being "
                "written again. To remove it for good, stop ELVIS first."
            )
        if statements:
            with explaining(self._path), writing(self._db):
                for sql, values in statements:
                    self._db.conn.execute(sql, values)

    def read_back(self, calls: Iterable[str]) -> None:
        """Through a new connection, since the pages cached by ours can hide a damaged file."""
        sql = "SELECT max(text) FROM calls LEFT JOIN turns ON call_id = id WHERE id = ?"
        with closing(open_for_reading(self._path)) as db, explaining(self._path):
            if not db.table("calls").exists():
                raise LogError(f"The log {self._path} was emptied while in use.", damaged=True)
            for call in calls:
                db.conn.execute(sql, [call]).fetchall()

    def reopen(self) -> None:
        """Makes sure that the file which is held is the one at the path."""
        with explaining(self._path):
            if self._db and self._inodes() != self._held:
                self._hand_over(self._db)
            if not self._db:
                self._db = open_for_writing(self._path)
                self._held = self._inodes()
                self._db.execute(f"PRAGMA busy_timeout = {round(self._wait * 1000)}")

    def close(self) -> None:
        if self._db:
            self._db.close()
            self._db = None

    def _hand_over(self, old: Database) -> None:
        """What was deleted can still be read through the open file, and is copied back."""
        log = self._files[0]
        log.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with TemporaryDirectory(dir=log.parent) as folder:
            (copy := Path(folder, log.name)).touch(mode=0o600)
            if not log.exists():
                old.conn.execute("VACUUM INTO ?", [str(copy)])
            old.conn.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # A moved file is then whole.
            now = self._inodes()
            if now[0] != self._held[0] and now[1] == self._held[1]:
                for side_file in self._files[1:]:  # They would be taken for the new file's.
                    side_file.unlink(missing_ok=True)
            if not log.exists():
                copy.rename(log)
        self.close()

    def _inodes(self) -> list[int | None]:
        return [_inode(file) for file in self._files]


def _inode(file: Path) -> int | None:
    with suppress(OSError):
        return file.stat().st_ino
    return None
