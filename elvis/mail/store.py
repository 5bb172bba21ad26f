"""What the mail application needs of a place where mail is kept."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Protocol, Self

from elvis.errors import ElvisError
from elvis.mail.senders import SenderKind

if TYPE_CHECKING:
    from email.message import Message

    from elvis.mail.accounts import Account
    from elvis.mail.drafts import Draft
    from elvis.mail.files import Memory
    from elvis.mail.joined_outbox import JoinedOutbox
    from elvis.mail.outbox import Outbox

INBOX = "Inbox"


class Status(StrEnum):
    """Whether a message has been heard or read."""

    NEW = "new"
    """Not yet heard, and came since the last call."""
    UNREAD = "unread"
    """Not yet heard, and older."""
    READ = "read"


class Place(StrEnum):
    """The purpose of a folder, whatever its provider calls it."""

    ARCHIVE = "archive"
    TRASH = "trash"
    DRAFTS = "drafts"
    SENT = "sent"
    JUNK = "junk"


@dataclass(frozen=True, slots=True)
class Envelope:
    """What a listing knows of a message, without its body."""

    id: str
    """Names this message and never another, in any folder of its store."""
    folder: str
    sender: str
    """A name fit for the ear, given name first; never empty."""
    address: str
    subject: str
    """One line, with any "Re:" or "Fwd:"; empty if there is none."""
    date: datetime | None
    """When it arrived, with a time zone. The sender's clock counts only if nothing else tells."""
    status: Status
    flagged: bool = False
    kind: SenderKind = SenderKind.PERSON
    list_name: str = ""
    failed_check: bool = False
    """The receiving server found that the message is not from the address that it gives."""
    message_id: str = ""
    fingerprint: str = ""
    """A digest of its headers, by which it is known again after it has moved."""
    account: str = ""
    """The name of its account, in a call that has several."""


@dataclass(frozen=True)
class Body:
    """Paragraphs, one a line, as written. Never empty: it says so if there is nothing to read."""

    text: str
    """What the sender wrote, and what came attached."""
    whole: str
    """The same with quoted history, signature and footers."""
    reply_to: str
    """The address that a reply would go to; empty if there is none."""
    readable: bool = True
    """False if the text only says why the message cannot be read."""
    headings: frozenset[str] = frozenset()
    """Those lines of `whole` that are headings."""


@dataclass(frozen=True)
class Counts:
    """How many messages there are, and how many of them are new, or older and unread."""

    total: int = 0
    new: int = 0
    unread: int = 0

    def __bool__(self) -> bool:
        return self.total > 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.total + other.total, self.new + other.new, self.unread + other.unread)


class Listing(tuple[Envelope, ...]):
    """A folder's messages, latest arrival first. That of a large, distant folder grows by steps."""

    unlisted: Mapping[str, Counts]
    """By account: the messages that the server has counted, and whose headers have yet to come."""
    left_out: tuple[str, ...]
    """The accounts that could not be asked."""

    def __new__(
        cls,
        messages: Iterable[Envelope] = (),
        unlisted: Mapping[str, Counts] | None = None,
        left_out: tuple[str, ...] = (),
    ) -> Self:
        listing = super().__new__(cls, messages)
        listing.unlisted = {name: counts for name, counts in (unlisted or {}).items() if counts}
        listing.left_out = left_out
        return listing


def is_whole(messages: Sequence[Envelope]) -> bool:
    """False for a listing that lacks some of its folder's messages."""
    return not (isinstance(messages, Listing) and (messages.unlisted or messages.left_out))


class Trouble(StrEnum):
    """Why a store could not do what it was asked."""

    UNREACHABLE = "unreachable"
    """The server is down, dropped the connection or is too slow."""
    GONE = "gone"
    """The message was removed or renumbered since it was listed."""
    READ_ONLY = "read-only"
    REFUSED = "refused"
    """The server or the disk said no."""


class MailError(ElvisError):
    """A store's failure, with a message for the terminal and a `trouble` for the dialogue."""

    def __init__(self, trouble: Trouble, message: str) -> None:
        super().__init__(message)
        self.trouble = trouble


class Delivery(StrEnum):
    """What became of a reply."""

    SENT = "sent"
    DRAFTED = "drafted"
    """Certainly not sent; kept as a draft."""
    UNSURE = "unsure"
    """The connection broke at the last moment; kept as a draft, and may have gone out."""


class Action(StrEnum):
    """A change that a caller can ask for, and take back."""

    FLAG = "flag"
    UNFLAG = "unflag"
    MARK_READ = "mark_read"
    MARK_UNREAD = "mark_unread"
    ARCHIVE = "archive"
    DELETE = "delete"
    MOVE = "move"


@dataclass(frozen=True)
class Outcome:
    """What an act or its undoing really did. Each message stands in exactly one of five groups."""

    changed: Mapping[str, Envelope] = field(default_factory=dict)
    """Each message as it is now, under the id that it had before."""
    already: tuple[Envelope, ...] = ()
    """They had that mark, or were in that folder."""
    gone: tuple[Envelope, ...] = ()
    """Another program had removed or moved them."""
    failed: tuple[Envelope, ...] = ()
    """They are as they were."""
    unsure: tuple[Envelope, ...] = ()
    """The order went out, and the server could not be asked what came of it. Undo covers them."""
    trouble: Trouble | None = None
    """Why some have failed or are unsure."""
    serial: int = 0
    """Not 0 while the act is on its way to a distant server. A `Setback` tells if it goes wrong."""


@dataclass(frozen=True)
class Setback:
    """A pending act that has not gone as the caller was led to expect."""

    action: Action | None
    """None for the mark that a message gets by being heard."""
    sender: str
    fate: str
    """The group of an `Outcome` in which the message has ended up."""
    trouble: Trouble | None = None
    in_this_call: bool = True
    serial: int = 0
    """That of the act's `Outcome`."""


@dataclass(frozen=True)
class Wanted:
    """Messages as a server can look for them. It may find more than are meant."""

    senders: Sequence[str] = ()
    """Any one of these is part of the From header."""
    subject: Sequence[str] = ()
    """Each of these is part of the subject."""
    unread: bool = False
    flagged: bool = False
    since: datetime | None = None
    until: datetime | None = None
    account: str = ""


@dataclass(frozen=True)
class Credentials:
    """What another process needs to open one of a store's accounts."""

    name: str
    account: "Account"
    secret: str = field(repr=False)


@dataclass(frozen=True)
class Act:
    """An act that can be taken back."""

    action: Action
    messages: tuple[Envelope, ...]
    """Those that it changed or may have changed, as they were before."""
    folder: str
    """Where a move took them; empty for a mark."""
    time: datetime
    in_this_call: bool


@dataclass(frozen=True)
class Outage:
    """An account that cannot be used just now. Its store keeps trying."""

    account: str
    """Its name, which is empty for a mailbox that has none."""
    trouble: Trouble
    message: str = field(default="", compare=False)
    """For the terminal."""


class Store(Protocol):
    """One call's view of a mailbox. Any method may raise MailError, and none blocks for long."""

    private: bool
    """False only for the bundled samples."""
    home: str
    """The folder in which a call starts."""
    account: "Account"
    """Of several, the first on a server, or else the first."""
    accounts: tuple[str, ...]
    """Their names, if there are several."""
    memory: "Memory | None"
    """Where notes on the mailbox are kept. A sample has none."""

    @property
    def writable(self) -> bool: ...

    @property
    def can_send(self) -> bool: ...

    @property
    def outbox(self) -> "Outbox | JoinedOutbox": ...

    def credentials(self) -> Sequence[Credentials]: ...

    def folders(self) -> Sequence[str]: ...

    def places(self) -> Mapping[Place, str]:
        """The folder for each purpose that has one now, such as "Deleted Items" for the trash."""

    def envelopes(self, folder: str) -> Sequence[Envelope]:
        """The folder as it is now, latest arrival first. Quick when little has changed."""

    def glance(self, folder: str, *, patient: bool = False) -> Sequence[Envelope] | None:
        """As `envelopes`, but new mail stays new. Unless patient, None if that would take long."""

    def has_changed(self, folder: str) -> bool:
        """Whether `envelopes` may differ from its last answer. It never waits for the network."""

    def arrivals(self) -> Sequence[Envelope]:
        """Unread mail that has come to the home folder since it was first listed, oldest first.

        Each is given once, and stays new. It never waits for the network, and raises nothing.
        """

    def outages(self) -> Sequence[Outage]:
        """What is wrong now. It never waits for the network, and raises nothing."""

    def backlog(self, envelopes: Sequence[Envelope]) -> Sequence[Envelope]:
        """Of messages that a listing has gained, those that were there all along."""

    def is_listing(self) -> bool:
        """Whether a folder's headers are still being fetched behind the caller's back."""

    def gather(self, folder: str, wanted: Wanted, most: int, *, oldest: bool = False) -> bool:
        """Adds these messages to a listing that is not whole, ahead of their turn.

        It takes the `most` newest or oldest, for a few seconds. True if no others can be lacking.
        """

    def expect(self, envelopes: Sequence[Envelope]) -> None:
        """The caller may soon ask for these bodies, the first most likely. It returns at once."""

    def setbacks(self, *, wait: bool = False) -> Sequence[Setback]:
        """Each is given once. With `wait`, all pending acts are first seen through."""

    def has_setbacks(self) -> bool:
        """Whether one of an act waits to be told."""

    def search(self, folder: str, words: Sequence[str]) -> Sequence[Envelope]:
        """The newest few that the server finds to hold all the words. Files have no server."""

    def is_partial(self, folder: str) -> bool:
        """Whether the server showed only the newest part of this folder when it was listed."""

    def fresh(self, envelopes: Sequence[Envelope]) -> Sequence[Envelope]:
        """Those that are still there, in the same order, with the marks that they have now."""

    def body(self, envelope: Envelope) -> Body:
        """Marks nothing as read."""

    def message(self, envelope: Envelope) -> "Message":
        """Its headers and text. Attachments may be empty. It may raise OverLimitError."""

    def raw(self, envelope: Envelope) -> bytes:
        """The whole message, with its attachments. It may raise OverLimitError."""

    def file_name(self, envelope: Envelope) -> str | None:
        """The base name of its file, where it has one of its own."""

    def act(self, action: Action, envelopes: Sequence[Envelope], to: Place | str = "") -> Outcome:
        """Changes messages of any folders, and records that for undo. `to` is for Action.MOVE.

        It raises no MailError: the outcome says what happened to each message, or is to happen.
        """

    def last_act(self) -> Act | None:
        """What `undo` would take back, be it of this call or an earlier one."""

    def undo(self) -> Outcome:
        """Takes back the last act, as far as it can. What fails or is unsure stays the last act.

        It raises no MailError. `changed` is keyed by the ids in the act's `messages`.
        """

    def mark_heard(self, envelope: Envelope) -> None:
        """Marks a message as read because it was heard, which is not an act to undo."""

    def draft(self, envelope: Envelope) -> "Draft":
        """An empty reply to this message; or, if it is in the Drafts folder, that draft."""

    def close(self, keep_new: bool = False) -> None:
        """Ends the call. Unless `keep_new`, what is here now is no longer new next time."""
