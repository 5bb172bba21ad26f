"""Where a mailbox's search index is kept, if anywhere, and the process that builds it there."""

import os
import pickle
import threading
import time
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import ClassVar

from elvis.mail.files import Memory
from elvis.mail.store import Store
from elvis.process import python_process

SWITCH = "ELVIS_NO_INDEX"
"""With this variable set, no index is written for any mailbox."""
FEW = 1_000
"""A search first indexes what is missing, if that is no more than so many messages."""

_FILE = "search.db"
_CHOICE = "search index"
_LOWEST_PRIORITY = 19
_FRESH_SECONDS = 600


def index_path(memory: Memory | None) -> Path | None:
    """None if the index is to be held in memory, and only for the call."""
    if not memory or os.environ.get(SWITCH):
        return None
    if any(one.load("data", _CHOICE) == "off" for one in memory.members):
        return None
    return memory.file("cache", _FILE)


def allow_index(memory: Memory, allowed: bool) -> None:
    for one in memory.members:
        one.save("data", _CHOICE, "on" if allowed else "off")


def delete_index(memory: Memory) -> bool:
    """Also those that it shares with other accounts. False if there was none."""
    own = [one.file("cache", _FILE) for one in memory.members]
    shared = [folder / _FILE for one in memory.members for folder in one.joint_folders()]
    paths = {path for path in (*own, *shared) if path and path.exists()}
    for path in paths:
        delete(path)
    return bool(paths)


def delete(path: Path) -> None:
    for suffix in ("", "-wal", "-shm"):
        Path(f"{path}{suffix}").unlink(missing_ok=True)


class Background:
    """Indexing beside a call. A thread would hold the interpreter's lock, so it is a process.

    ELVIS runs one such process at a time, and calls wait their turn. It ends with its call.
    """

    _turn = threading.Lock()
    _finished: ClassVar[dict[Path, float]] = {}

    def __init__(self, store: Store) -> None:
        self._store = store
        self._stopped = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, delay: float = 0) -> None:
        """Once in a call, and not if the index has just been brought up to date."""
        if self._thread or not (path := index_path(self._store.memory)):
            return
        if not path.exists() or time.monotonic() - self._finished.get(path, -inf) > _FRESH_SECONDS:
            self._thread = threading.Thread(target=self._wait, args=(path, delay), daemon=True)
            self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        if self._thread:
            self._thread.join()

    def _wait(self, path: Path, delay: float) -> None:
        while not self._stopped.wait(delay):
            if self._may_start() and self._turn.acquire(blocking=False):
                try:
                    with suppress(OSError):  # A search then indexes what it can by itself.
                        self._run(path)
                finally:
                    self._turn.release()
                return
            delay = 1

    def _may_start(self) -> bool:
        """It would fetch the same headers again, or drop those of an account that is down."""
        return not (self._store.is_listing() or self._store.outages())

    def _run(self, path: Path) -> None:
        store = self._store
        with python_process("elvis.mail.search.indexer", str(path)) as process:
            try:
                if hasattr(os, "setpriority"):
                    os.setpriority(os.PRIO_PROCESS, process.pid, _LOWEST_PRIORITY)
                assert process.stdin
                pickle.dump((store.credentials(), bool(store.accounts)), process.stdin)
                process.stdin.flush()
                while process.poll() is None and not self._stopped.wait(1):
                    pass
            finally:
                process.kill()
        if process.returncode == 0:
            self._finished[path] = time.monotonic()
