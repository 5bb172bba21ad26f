"""What ELVIS remembers of a person from call to call: their manner, place, habits and watches.

It is one owner-only JSON file beside the other notes on their mailbox. It holds no mail: a message
is known by its fingerprint.
"""

import json
import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from operator import attrgetter
from pathlib import Path
from typing import Self

from pydantic import TypeAdapter

from elvis.apps.mail.selection import Selection
from elvis.dialogue.manner import SPEED, VOLUME, Manner
from elvis.dialogue.prompt import Sentence
from elvis.mail.files import Memory, write_private
from elvis.mail.store import Envelope

FORMAT = 1
_MAX_BOOKMARKED = 100
_LOCK_SECONDS = 2

log = logging.getLogger(__name__)


def mark_of(message: Envelope) -> str:
    """What a message is known by in a later call."""
    return message.fingerprint or message.id


@dataclass(frozen=True)
class Reading:
    """The prompt that read out the message last opened, which the bookmark follows."""

    message: str
    sentences: tuple[Sentence, ...]
    whole: bool


@dataclass(frozen=True)
class Bookmark:
    """Where "go on" resumes in a later call."""

    folder: str
    messages: tuple[str, ...]
    """The one to resume, and those that followed it in the caller's list."""
    sentence: int | None = None
    """How many sentences of the first were heard; None if it was not opened."""
    whole: bool = False
    """It was being read with its quoted history."""

    def __post_init__(self) -> None:
        if not self.messages or (self.sentence or 0) < 0:
            raise ValueError("a bookmark must name a message, and a place within it")

    @classmethod
    def within(cls, selection: Selection, sentence: int | None, *, whole: bool) -> Self | None:
        """At that sentence of the open message, or else at the next message, if there is one."""
        is_open = bool(selection.current) and sentence is not None
        ahead = selection.messages[selection.following - is_open :][:_MAX_BOOKMARKED]
        if not ahead:
            return None
        marks = tuple(mark_of(each) for each in ahead if each.folder == ahead[0].folder)
        return cls(ahead[0].folder, marks, sentence if is_open else None, whole and is_open)


@dataclass(frozen=True)
class Watch:
    """A standing request to be told of new mail. With no details, any will do."""

    id: str
    who: str = ""
    """The senders, as ELVIS names them."""
    senders: tuple[tuple[str, str], ...] = ()
    """Each as a name and an address. Without an address, the name alone counts."""
    about: str = ""
    strangers: bool = False
    """Only senders who have no other mail in the inbox, and were never written to."""
    known: dict[str, float] = field(default_factory=dict)
    """The arrival time of each message that was there before, or has been told of."""
    horizon: float = 0.0
    """Mail that arrived no later than this counts as known."""


@dataclass(frozen=True)
class Profile:
    """All that is kept about one person."""

    manner: Manner = field(default_factory=Manner)
    practised: tuple[str, ...] = ()
    bookmark: Bookmark | None = None
    watches: tuple[Watch, ...] = ()

    def updated(self, before: "Profile", after: "Profile") -> Self:
        """With what one call has changed, and otherwise with what another call may have."""
        speed, volume, bookmark = (
            field_of(self if field_of(before) == field_of(after) else after)
            for field_of in map(attrgetter, ("manner.speed", "manner.volume", "bookmark"))
        )
        practised = tuple(sorted({*self.practised, *after.practised}))
        return replace(self, manner=Manner(speed, volume), practised=practised, bookmark=bookmark)


class ProfileFile:
    """A profile that several calls and programs may change at once. No fault in it ends a call.

    Without a memory, or where the file cannot be written, changes last as long as this object.
    """

    def __init__(self, memory: Memory | None = None) -> None:
        self._path = memory.file("data", "profile.json") if memory else None
        self._profile = Profile()
        self._read_from: tuple[int, int] | None = None

    @property
    def lasts(self) -> bool:
        """Whether the changes so far will be there in the next call."""
        return self._path is not None

    def read(self) -> Profile:
        """The same object for as long as the file is unchanged."""
        if path := self._path:
            try:
                self._load(path)
            except FileNotFoundError:
                self._profile = self._profile if self._read_from is None else Profile()
                self._read_from = None
            except (OSError, ValueError, RecursionError) as error:
                self._give_up(error)
        return self._profile

    def change(self, edit: Callable[[Profile], Profile]) -> None:
        """`edit` gets the profile as it is now, so that nothing of another call's is lost."""
        if path := self._path:
            from filelock import FileLock

            try:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                with FileLock(path.with_suffix(".lock"), _LOCK_SECONDS, mode=0o600):
                    self._read_from = None
                    edited = edit(before := self.read())
                    if self._path and edited != before:
                        saved = {"format": FORMAT, **_PROFILE.dump_python(edited, mode="json")}
                        write_private(path, json.dumps(saved).encode())
                    self._profile = edited
                    return
            except OSError as error:  # A lock that is not given up in time is one too.
                self._give_up(error)
        self._profile = edit(self._profile)

    def _load(self, path: Path) -> None:
        status = path.stat()
        if self._read_from == (version := (status.st_ino, status.st_mtime_ns)):
            return
        saved = json.loads(path.read_bytes())
        if not isinstance(saved, dict) or saved.get("format") != FORMAT:
            raise ValueError("it is not in a format that this version knows")
        profile = _PROFILE.validate_python(saved)
        manner = Manner(SPEED.moved(profile.manner.speed), VOLUME.moved(profile.manner.volume))
        self._profile, self._read_from = replace(profile, manner=manner), version

    def _give_up(self, error: Exception) -> None:
        """The file is left as it is, since a later version or a repair may make sense of it."""
        cause = getattr(error, "strerror", None) or str(error).partition("\n")[0]
        log.warning(
            "Cannot use %s: %s. Until it is mended or removed, your pace, place and alerts "
            "last for one call only.",
            *(self._path, cause.rstrip(".")),
        )
        self._path = None


_PROFILE = TypeAdapter(Profile)
