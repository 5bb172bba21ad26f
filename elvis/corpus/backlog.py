"""Keeps each call's rows until the log has them, so that no fault of the log reaches a caller."""

import logging
import os
import tempfile
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from threading import Event, Lock, Thread

from elvis.corpus.database import LOCK_WAIT_SECONDS, LogError
from elvis.corpus.logfile import LogFile, Statement

MAX_WAITING_ROWS = 100_000
"""Past this, new calls are refused. Those in progress go on."""
RETRY_SECONDS = 0.5
_WAIT_DURING_CALL_SECONDS = 0.05

_logger = logging.getLogger(__name__)


class Backlog:
    """Commits each write at once, from any thread.

    Once a write has failed, the log is stuck: rows only gather here, and a thread keeps trying.
    It writes every call from its start, as the file may by then be another, so a call's statements
    must be safe to repeat.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file = LogFile(path, _WAIT_DURING_CALL_SECONDS)
        self._going: dict[str, list[Statement]] = {}
        self._ended: dict[str, list[Statement]] = {}
        self._stuck = False
        self._lock, self._retrying, self._closed = Lock(), Lock(), Event()

    def begin(self, call: str) -> None:
        with self._lock:
            if sum(map(len, self._ended.values())) > MAX_WAITING_ROWS:
                raise LogError(f"Too many turns are waiting for the log {self._path}. Mend it.")
            self._going[call] = []

    def write(self, call: str, statements: Sequence[Statement], *, last: bool = False) -> None:
        with self._lock:
            if call in self._going and not last:
                self._going[call] += statements
            else:
                self._ended.setdefault(call, self._going.pop(call, [])).extend(statements)
            if not self._stuck:
                self._commit(statements)

    def flush(self) -> None:
        """Writes all that waits, or raises the reason why it cannot."""
        with self._retrying:
            if self._closed.is_set():
                return
            with self._lock:
                if not self._stuck and self._commit(()):
                    return
            try:
                self._catch_up()
            except LogError as error:
                if error.damaged:
                    self._file.close()  # So that the file can be replaced.
                raise

    def close(self) -> None:
        try:
            self._keep_trying(round(LOCK_WAIT_SECONDS / RETRY_SECONDS))
        finally:
            with self._retrying, self._lock:
                self._closed.set()
                self._file.close()
        if self._stuck and (calls := self._ended | self._going):
            raise LogError(_rescue(calls, self._path))

    def _commit(self, statements: Sequence[Statement]) -> bool:
        try:
            self._file.write(statements)
            if self._ended:
                self._file.read_back(self._ended)
                self._ended.clear()
        except LogError as error:
            self._stuck = True
            _logger.warning("%s Calls go on, and their turns wait in memory.", error)
            Thread(target=self._keep_trying, name="log retries", daemon=True).start()
        return not self._stuck

    def _keep_trying(self, times: float = float("inf")) -> None:
        while times > 0:
            with suppress(LogError):
                return self.flush()
            times -= 1
            self._closed.wait(RETRY_SECONDS)
        return None

    def _catch_up(self) -> None:
        """Callers are held up only while the calls in progress are written."""
        self._file.reopen()
        while True:
            with self._lock:
                if not self._ended:
                    self._file.write([row for rows in self._going.values() for row in rows])
                    self._stuck = False
                    break
                call, rows = next(iter(self._ended.items()))
                written = rows.copy()
            self._file.write(written)
            self._file.read_back([call])
            with self._lock:
                if len(rows) == len(written):
                    del self._ended[call]
        _logger.warning("The log %s works again, and has every turn that waited.", self._path)


def _rescue(calls: dict[str, list[Statement]], log: Path) -> str:
    """Saves the calls in a log of their own, and says what became of them."""
    for folder in (log.parent, None):
        with suppress(OSError):
            descriptor, name = tempfile.mkstemp(".db", f"{log.stem}-unsaved-", folder)
            os.close(descriptor)
            with suppress(LogError), closing(LogFile(Path(name))) as spare:
                spare.write([row for rows in calls.values() for row in rows])
                return (
                    f"The log is still stuck, so the calls that waited are in {name}. "
                    f"Once it is mended, run 'elvis merge {name} --db {log}' and delete that file."
                )
            for suffix in ("", "-wal", "-shm"):
                Path(name + suffix).unlink(missing_ok=True)
    return f"Neither {log} nor a spare log can be written. Calls that lost turns: {len(calls)}."
