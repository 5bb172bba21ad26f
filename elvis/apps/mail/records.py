"""What the mail actions leave behind: for this turn's prompt, for a yes, and for undo."""

from dataclasses import dataclass

from elvis.apps.mail.drafts import Draft
from elvis.apps.mail.selection import Filter, Messages
from elvis.errors import ElvisError
from elvis.mailbox.store import Envelope

MARKS = ("flag", "unflag", "mark_read", "mark_unread")
ACTS = (*MARKS, "archive", "delete", "move")


class ObstacleError(ElvisError):
    """A request that cannot be served. Its message is a key in prompts/mail/trouble.yaml."""


@dataclass(frozen=True)
class Turn:
    wanted: Filter = Filter()  # noqa: RUF009 (immutable)
    found: int = 0
    index: int | None = None
    """Of the message to open."""
    sums_up: bool = False
    """The selection is new, so the prompt says what is in it."""
    whole: bool = False
    outcome: str = ""
    acted_on: Envelope | None = None
    """The message that the outcome is about, or the first of them."""
    acted: int = 0
    missed: int = 0
    """Messages that were counted, but had gone or could not be moved."""
    arrived: Messages = ()
    draft_kept: bool = False
    draft_unsaved: bool = False


@dataclass(frozen=True)
class Batch:
    """An act that waits for a yes. It touches these messages, whatever has come since."""

    act: str
    messages: Messages
    which: str = ""
    """How they were picked from a list: "first", "newest", "oldest" or "other"."""
    folder: str | None = None
    """Where a move takes them."""
    depth: int = 0
    """How many selections the caller was in before naming these."""
    spared: Filter = Filter()  # noqa: RUF009 (immutable)
    """What came after "except"."""

    @property
    def senders(self) -> list[str]:
        return list(dict.fromkeys(message.sender for message in self.messages))

    @property
    def flagged(self) -> int:
        return sum(message.flagged for message in self.messages)


@dataclass(frozen=True)
class Change:
    """Something done, for undo."""

    act: str
    messages: Messages = ()
    """With their marks as they were, under their ids as they are now."""
    folder: str = ""
    """Where the act left them."""
    origin: str | None = None
    """The folder from which they were moved."""
    discarded: Draft | None = None
