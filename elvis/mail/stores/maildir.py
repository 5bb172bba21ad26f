"""A Maildir with its other folders. Every change is one rename, so no crash loses a message."""

import os
import re
import secrets
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from elvis.mail.files import write_private
from elvis.mail.store import INBOX, MailError, Place
from elvis.mail.stores import disk, identity, source
from elvis.mail.stores.folder_names import readable_name, short_names
from elvis.mail.stores.source import HEADERS, Effect, Head, Source, Trace, gone

_LETTERS = {source.READ: "S", source.FLAGGED: "F", source.DELETED: "T", source.ANSWERED: "R"}
_PARTS = ("tmp", "new", "cur")
_INBOX_NAMES = ("INBOX", INBOX, "inbox")
_MBSYNC_FILES = (".mbsyncstate", ".uidvalidity", ".isyncuidmap.db")
_MAX_DEPTH = 6
_CLOCK_TICK = 2


def is_maildir(path: Path) -> bool:
    return os.path.isdir(path / "cur") or os.path.isdir(path / "new")  # noqa: PTH112 (never raises)


def inbox_of(root: Path) -> Path | None:
    """mbsync and OfflineIMAP put the inbox beside the other folders."""
    return next(filter(is_maildir, (root, *(root / name for name in _INBOX_NAMES))), None)


def root_of(path: Path) -> Path:
    """The top of the tree, if `path` is one folder of it: mail must move within that tree."""
    if not is_maildir(path):
        return path
    if path.name.startswith(".") and is_maildir(path.parent):
        return path.parent
    is_synced = any((path / name).exists() for name in _MBSYNC_FILES)
    if path.name == "INBOX" or (is_synced and path.name in _INBOX_NAMES):
        has_siblings = any(path not in (one, one.parent) for one in _maildirs_in(path.parent, 2))
        is_alone = not any(_maildirs_in(path, 1))
        return path.parent if has_siblings or (is_synced and is_alone) else path
    tops = (top for top in path.parents[:_MAX_DEPTH] if not is_maildir(top) and inbox_of(top))
    return next(tops, path) if is_synced else path


def _maildirs_in(top: Path, depth: int) -> Iterator[Path]:
    with suppress(PermissionError):
        for path in sorted(top.iterdir()):
            if is_maildir(path):
                yield path
            if depth > 1 and path.name[0] != "." and path.name not in _PARTS and path.is_dir():
                yield from _maildirs_in(path, depth - 1)


class _Folder:
    """One Maildir, with the name that each key's file had when it was last seen."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._stamp: tuple[int, ...] | None = None
        self._names: dict[str, str] = {}
        self._listing: dict[str, int] = {}

    def listing(self) -> Mapping[str, int]:
        # A message that moves on from new/ during the scan is then found in cur/.
        places = [path for path in (self.path / "new", self.path / "cur") if path.is_dir()]
        stamp = disk.stamp(*places or [self.path])
        if stamp is None or stamp != self._stamp:
            self._stamp, self._names, self._listing = stamp, {}, {}
            for place in places:
                self._scan(place)
        return self._listing

    def _scan(self, place: Path) -> None:
        prefix, age = f"{place.name}/", source.OLD * (place.name == "cur")
        for name in os.listdir(place):  # noqa: PTH208 (a Path for each name costs five times as much)
            if name[0] != ".":
                key, _, letters = _split(name)
                self._names[key] = prefix + name
                self._listing[key] = _marks(letters) | age

    def file(self, key: str) -> Path:
        """Looks again if another program has renamed or removed it."""
        if key not in self._names or not (self.path / self._names[key]).exists():
            self.listing()
        if key not in self._names:
            raise gone()
        return self.path / self._names[key]

    def live_files(self, keys: Sequence[str], effect: Effect) -> Iterator[tuple[str, Path]]:
        """Each key with its file at that moment. Those without one go to `effect.gone`."""
        listing = self.listing()
        for key in keys:
            file = None
            with suppress(MailError):
                file = self.file(key) if key in listing else None
            if file and not _marks(_split(file.name)[2]) & source.DELETED:
                yield key, file
            else:
                effect.gone.add(key)

    def take(self, file: Path, key: str, name: str) -> bool:
        """Gives a file this name here. False if another program has just taken it away."""
        (self.path / name).parent.mkdir(mode=0o700, exist_ok=True)
        try:
            file.rename(self.path / name)
        except FileNotFoundError:
            return False
        self._names[key] = name
        return True


class Maildir(Source):
    """A key is a file's name without its flags. Folders are Maildir++'s, or lie in a tree."""

    def __init__(self, path: Path) -> None:
        self._root = root_of(path)
        self._inbox = inbox_of(self._root) or path
        self._folders = {INBOX: _Folder(self._inbox)}
        self.home = next((name for name in self.folders() if self._path(name) == path), INBOX)
        self.writable = os.access(self._path(self.home), os.W_OK)

    def folders(self) -> Sequence[str]:
        paths = {str(self._inbox): [INBOX]}
        for path in _maildirs_in(self._root, 1 if self._inbox == self._root else _MAX_DEPTH):
            steps = re.findall(r"[^./]+", path.relative_to(self._root).as_posix())
            paths.setdefault(str(path), list(map(readable_name, steps or [path.name])))
        # A folder beside the inbox has the first right to its name, before one hidden within it.
        by_depth = dict(sorted(paths.items(), key=lambda path: len(path[1])))
        for name, written in short_names(by_depth).items():
            self._folders.setdefault(name, _Folder(Path(written)))
        return [name for name, folder in self._folders.items() if folder.path.is_dir()]

    def places(self) -> Mapping[Place, str]:
        places = dict(super().places())
        if "All Mail" in self._folders and re.search(r"\[G.*\]", str(self._path("All Mail"))):
            places.setdefault(Place.ARCHIVE, "All Mail")
        return places

    def listing(self, folder: str) -> Mapping[str, int]:
        return self._folder(folder).listing()

    def heads(
        self, folder: str, keys: Sequence[str], names: Sequence[str] = HEADERS
    ) -> Iterator[Head]:
        for key in keys:
            with suppress(MailError):
                yield disk.file_head(key, self._folder(folder).file(key))

    def raw(self, folder: str, key: str) -> bytes:
        return disk.file_bytes(self._folder(folder).file(key))

    def file_name(self, folder: str, key: str) -> str:
        return self._folder(folder).file(key).name

    def find(self, folder: str, traces: Sequence[Trace], since: float) -> list[str]:
        # mbsync and Dovecot add their own notes to a name, after a comma.
        listing, file = self.listing(folder), self._folder(folder).file
        by_stem = {key.partition(",")[0]: key for key in listing}
        keys = [t.key if t.key in listing else by_stem.get(t.key.split(",")[0], "") for t in traces]
        if lost := [trace for trace, key in zip(traces, keys, strict=True) if not key]:
            # A file that has not been touched since then can only be an older copy.
            others = sorted(listing.keys() - set(keys))
            touched = [key for key in others if file(key).stat().st_ctime > since - _CLOCK_TICK]
            found = iter(identity.paired(lost, self.heads(folder, touched)))
            keys = [key or next(found) for key in keys]
        return keys

    def mark(self, folder: str, keys: Sequence[str], mark: int, on: bool) -> Effect:
        with Effect().catching() as effect:
            here = self._folder(folder)
            for key, file in here.live_files(keys, effect):
                _, separator, letters = _split(file.name)
                changed = "".join(sorted(set(letters) ^ {_LETTERS[mark]}))
                if (_LETTERS[mark] in letters) == on:
                    effect.already.add(key)
                elif here.take(file, key, f"cur/{key}{separator}2,{changed}"):
                    effect.done[key] = key
        return effect

    def move(self, folder: str, traces: Sequence[Trace], to: str) -> Effect:
        with Effect().catching() as effect:
            there, taken = self._folder(to), set(self.listing(to))
            for key, file in self._folder(folder).live_files([t.key for t in traces], effect):
                # mbsync's number holds in one folder only. Elsewhere it names another message.
                new_key = re.sub(r",U=\d+", "", key)
                new_key = _new_key() if new_key in taken else new_key
                if there.take(
                    file, new_key, f"{file.parent.name}/{new_key}{file.name[len(key) :]}"
                ):
                    taken.add(new_key)
                    effect.done[key] = new_key
        return effect

    def add(self, folder: str, message: bytes, is_draft: bool) -> None:
        key = _new_key()
        file = self._path(folder) / "tmp" / key
        write_private(file, message.replace(b"\r\n", b"\n"))
        self._folder(folder).take(file, key, f"cur/{key}{_split(key)[1]}2,{'D' * is_draft}S")

    def remove(self, folder: str, keys: Sequence[str]) -> None:
        for _, file in self._folder(folder).live_files(keys, Effect()):
            file.unlink(missing_ok=True)

    def _create(self, name: str) -> str:
        is_nested = self._inbox == self._root
        path = self._root / (f".{name}" if is_nested else name)
        for place in (path, *(path / part for part in _PARTS)):
            place.mkdir(mode=0o700, exist_ok=True)
        if is_nested:
            (path / "maildirfolder").touch(mode=0o600)
        self._folders[name] = _Folder(path)
        return name

    def _path(self, name: str) -> Path:
        return self._folder(name).path

    def _folder(self, name: str) -> _Folder:
        if name not in self._folders:
            self._check(name)
        return self._folders[name]


def _split(name: str) -> tuple[str, str, str]:
    """The key, the mark that ends it, and the letters. Where a name cannot hold ":", programs
    write ";" or "!", and such a folder may be copied to any system."""
    start, _, letters = name.rpartition("2,")
    if start.endswith((":", ";", "!")):
        return start[:-1], start[-1], letters
    return name, ";" if os.name == "nt" else ":", ""


@cache
def _marks(letters: str) -> int:
    return sum(mark for mark, letter in _LETTERS.items() if letter in letters)


def _new_key() -> str:
    return f"{int(time.time())}.R{secrets.token_hex(8)}.elvis"
