"""What ELVIS keeps about a person's mail: owner-only files, each with a format version."""

import json
import logging
import os
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal

FORMAT = 1

log = logging.getLogger(__name__)


def user_folder(kind: Literal["config", "data", "cache"]) -> Path:
    if home := os.environ.get("ELVIS_HOME"):
        return Path(home) / kind
    import platformdirs

    folders = platformdirs.PlatformDirs("elvis", appauthor=False)
    return Path(getattr(folders, f"user_{kind}_dir"))


def write_private(path: Path, content: bytes, *, sync: bool = True) -> None:
    """All or nothing, so that a crash or a second call leaves a whole file.

    Without `sync` it does not wait for the disk, and the file may not outlast a loss of power.
    """
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, partial = tempfile.mkstemp(dir=path.parent, prefix=".")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            if sync:
                os.fsync(descriptor)
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)


class Memory:
    """ELVIS's notes on one mailbox. They hold no mail, so no fault here ends a call."""

    def __init__(self, mailbox: str, may_write: bool = True, subfolder: str = "") -> None:
        self._mailbox, self._may_write, self._subfolder = mailbox, may_write, subfolder

    @property
    def members(self) -> Sequence["Memory"]:
        """The memory of each mailbox that it is about."""
        return [self]

    def joint_folders(self) -> list[Path]:
        """The caches that it shares with other mailboxes, each from calls with the same ones."""
        return list((user_folder("cache") / "mail").glob(f"joint*-{_digest(self._mailbox)[:12]}*"))

    def within(self, subfolder: str) -> "Memory":
        """Notes of one sort, which `load_all` finds without knowing their topics."""
        return Memory(self._mailbox, self._may_write, subfolder)

    def load(self, kind: Literal["data", "cache"], topic: str) -> Any:
        """None if there are no such notes in this format."""
        return _notes_in(self._path(kind, topic))

    def load_all(self, kind: Literal["data", "cache"]) -> list[Any]:
        return list(filter(None, map(_notes_in, self._folder(kind).glob("*.json"))))

    def save(
        self, kind: Literal["data", "cache"], topic: str, notes: object, *, sync: bool = True
    ) -> None:
        if not self._may_write:
            return
        path = self._path(kind, topic)
        try:
            write_private(path, json.dumps({"format": FORMAT, "notes": notes}).encode(), sync=sync)
        except OSError as error:
            log.warning("Cannot keep notes on the mailbox in %s: %s.", path.parent, error.strerror)

    def drop(self, kind: Literal["data", "cache"], topic: str) -> None:
        if self._may_write:
            with suppress(OSError):
                self._path(kind, topic).unlink()

    def file(self, kind: Literal["data", "cache"], name: str) -> Path | None:
        """Where to keep a file that goes when the mailbox is forgotten, if one may be written."""
        return self._folder(kind) / name if self._may_write else None

    def forget(self) -> None:
        for one in self.members:
            for folder in (one._folder("data"), one._folder("cache"), *one.joint_folders()):
                shutil.rmtree(folder, ignore_errors=True)

    def _folder(self, kind: Literal["data", "cache"]) -> Path:
        return user_folder(kind) / "mail" / _digest(self._mailbox) / self._subfolder

    def _path(self, kind: Literal["data", "cache"], topic: str) -> Path:
        return self._folder(kind) / f"{_digest(topic)}.json"


class JointMemory(Memory):
    """Of several mailboxes in one call. Notes are the first one's, and caches belong to all."""

    def __init__(
        self, mailboxes: Sequence[str], names: Sequence[str], may_write: bool = True
    ) -> None:
        super().__init__(mailboxes[0], may_write)
        self._members = [Memory(mailbox, may_write) for mailbox in mailboxes]
        # The names are part of the ids that a cache holds.
        named = _digest(repr(sorted(zip(mailboxes, names, strict=True))))[:8]
        self._name = "-".join(["joint", *sorted(_digest(one)[:12] for one in mailboxes), named])

    @property
    def members(self) -> Sequence[Memory]:
        return self._members

    def _folder(self, kind: Literal["data", "cache"]) -> Path:
        return user_folder(kind) / "mail" / self._name if kind == "cache" else super()._folder(kind)


def _notes_in(path: Path) -> Any:
    try:
        saved = json.loads(path.read_bytes())
        return saved["notes"] if saved["format"] == FORMAT else None
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _digest(name: str) -> str:
    return sha256(os.fsencode(name)).hexdigest()[:24]
