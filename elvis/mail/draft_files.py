"""Holds unsent drafts on this machine, with notes on what has become of each.

A draft is an .eml file in the user's data folder. A call locks those that it has open, and the
system frees the locks of a call that dies, so its drafts are found by the next.
"""

import json
import logging
import threading
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

from elvis.mail.accounts import Account
from elvis.mail.drafts import Draft
from elvis.mail.files import user_folder, write_private
from elvis.mail.store import MailError, Trouble
from elvis.mail.text import headers, mime

if TYPE_CHECKING:
    from filelock import BaseFileLock

DRAFT_FORMAT = "2"
"""Version 1 named no mailbox, and had no notes."""
NOTES_FORMAT = 1

log = logging.getLogger(__name__)


class DraftsInMemory:
    """Drafts and notes that last for one call, as a sample's do."""

    def __init__(self) -> None:
        self._drafts: dict[str, Draft] = {}
        self._notes: dict[str, dict[str, str]] = {}
        self._open: set[str] = set()

    def claim(self, draft: Draft) -> None:
        """Makes it this call's, until `release`."""
        self._open.add(draft.id)

    def release(self, draft: Draft) -> None:
        self._open.discard(draft.id)

    def read(self, draft_id: str) -> Draft | None:
        return self._drafts.get(draft_id)

    def write(self, draft: Draft) -> None:
        self._drafts[draft.id] = draft

    def delete(self, draft: Draft) -> None:
        self._drafts.pop(draft.id, None)

    def idle(self) -> list[Draft]:
        """Those that no call has open, newest first."""
        return [draft for draft in reversed(self._drafts.values()) if draft.id not in self._open]

    def notes(self, topic: str) -> dict[str, str]:
        return self._notes.get(topic, {})

    def note(self, topic: str, /, **facts: str) -> None:
        self._notes[topic] = self.notes(topic) | facts

    def write_sent(self, draft: Draft, message: bytes) -> None:
        """Keeps a sent message that the mailbox would not take."""

    def close(self) -> None:
        self._open.clear()


class DraftFiles(DraftsInMemory):
    """One mailbox's drafts and notes, in owner-only files."""

    def __init__(self, account: Account) -> None:
        super().__init__()
        self._account = account
        self._mailbox = sha256(ascii(account.identity).encode()).hexdigest()[:24]
        self._folder = user_folder("data") / "drafts"
        self._notes_folder = user_folder("data") / "outbox" / self._mailbox
        self._locks: dict[str, BaseFileLock] = {}
        self._noting = threading.RLock()

    def claim(self, draft: Draft) -> None:
        from filelock import FileLock, Timeout

        if draft.id in self._locks:
            return
        lock = FileLock(self._notes_folder / f"{draft.id}.lock", mode=0o600, thread_local=False)
        try:
            self._notes_folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock.acquire(blocking=False)
        except Timeout:
            message = "That draft is open in another call. End that call first."
            raise MailError(Trouble.REFUSED, message) from None
        except OSError:
            return  # Where nothing can be written, no other call can find the draft.
        self._locks[draft.id] = lock

    def release(self, draft: Draft) -> None:
        if lock := self._locks.pop(draft.id, None):
            lock.release()

    def read(self, draft_id: str) -> Draft | None:
        return self._read(self._path(draft_id), draft_id)

    def write(self, draft: Draft) -> None:
        own = {
            "X-Elvis-Format": DRAFT_FORMAT,
            "X-Elvis-Mailbox": self._mailbox,
            "X-Elvis-Answers": quote(draft.answers, errors="replace"),
            "X-Elvis-Stored": quote(draft.stored, errors="replace"),
        }
        try:
            write_private(self._path(draft.id), draft.as_bytes(self._account, draft.id, own))
        except OSError as error:
            cause = f"Cannot keep the draft in {self._folder}: {error.strerror}. Check the folder."
            raise MailError(Trouble.REFUSED, cause) from None

    def delete(self, draft: Draft) -> None:
        with suppress(OSError):
            self._path(draft.id).unlink()

    def idle(self) -> list[Draft]:
        found = []
        for path in self._folder.glob("*.eml"):
            if "." not in path.stem and self._read(path, path.stem):  # Version 1 named it so.
                with suppress(OSError):
                    path.rename(self._path(path.stem))
        for path in self._folder.glob(self._path("*").name):
            draft_id = path.name.partition(".")[0]
            if draft_id not in self._locks and (draft := self.read(draft_id)):
                with suppress(MailError, OSError):
                    written = path.stat().st_mtime_ns
                    self.claim(draft)
                    self.release(draft)
                    found.append((written, draft))
        return [draft for _, draft in sorted(found, key=lambda pair: -pair[0])]

    def notes(self, topic: str) -> dict[str, str]:
        with suppress(OSError, ValueError, KeyError, TypeError):
            saved = json.loads((self._notes_folder / f"{topic}.json").read_bytes())
            if saved["format"] == NOTES_FORMAT:
                return dict(saved["notes"]) | super().notes(topic)
        return super().notes(topic)

    def note(self, topic: str, /, **facts: str) -> None:
        """What the disk refuses still holds for this call."""
        with self._noting:
            super().note(topic, **facts)
            saved = json.dumps({"format": NOTES_FORMAT, "notes": self._notes[topic]})
            try:
                write_private(self._notes_folder / f"{topic}.json", saved.encode())
            except OSError as error:
                log.warning("Cannot keep notes in %s: %s.", self._notes_folder, error.strerror)
            else:
                del self._notes[topic]

    def write_sent(self, draft: Draft, message: bytes) -> None:
        path = user_folder("data") / "sent" / f"{draft.digest}.eml"
        try:
            write_private(path, b"X-Elvis-Format: %s\r\n%s" % (DRAFT_FORMAT.encode(), message))
        except OSError as error:
            log.warning("The message was sent, but no copy could be kept: %s.", error.strerror)
        else:
            log.warning("The message was sent. Its copy is in %s.", path)

    def close(self) -> None:
        while self._locks:
            self._locks.popitem()[1].release()

    def _path(self, draft_id: str) -> Path:
        """An id may come from a message, so two people's drafts can have the same."""
        return self._folder / f"{draft_id}.{self._mailbox}.eml"

    def _read(self, path: Path, draft_id: str) -> Draft | None:
        """None if there is no such file, or it is another mailbox's."""
        try:
            data = path.read_bytes()
        except OSError:
            return None
        head = mime.parse_headers(data)
        version, mailbox, answers, stored = (
            unquote(headers.raw_header(head, f"x-elvis-{name}"))
            for name in ("format", "mailbox", "answers", "stored")
        )
        if version == "1" and self._is_own(headers.sender(head)[1]):
            return replace(Draft.parse(data), id=draft_id, may_have_gone=bool(self._account.smtp))
        if version == DRAFT_FORMAT and mailbox == self._mailbox:
            return replace(Draft.parse(data), id=draft_id, answers=answers, stored=stored)
        return None

    def _is_own(self, sender: str) -> bool:
        """Where several people call, a draft with no sender could be anybody's."""
        has_people = (user_folder("config") / "people.db").exists()
        return sender == self._account.address and bool(sender or not has_people)
