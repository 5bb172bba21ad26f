"""What the mail actions leave behind: for this turn's prompt, for a yes, and for undo."""

from collections.abc import Sequence
from dataclasses import dataclass

from elvis.apps.mail.profile import Watch
from elvis.apps.mail.selection import MailFilter, Messages, Selection
from elvis.dialogue.prompt import Passage
from elvis.errors import ElvisError
from elvis.mail.attachments import Document
from elvis.mail.contacts import Contact, Entries
from elvis.mail.drafts import Draft
from elvis.mail.store import Envelope, Outage, Setback
from elvis.mail.unsubscribe import Link


class ObstacleError(ElvisError):
    """A request that cannot be served. Its message is a key in prompts/mail/trouble.yaml."""


@dataclass(frozen=True)
class TurnReport:
    """What this turn's actions found and did, for its prompt."""

    wanted: MailFilter = MailFilter()  # noqa: RUF009 (immutable)
    found: int = 0
    searched: tuple[str, ...] = ()
    """The folders in which nothing was found."""
    instead: Selection | None = None
    """What comes closest to a request that found nothing: unread mail, or another folder's."""
    index: int | None = None
    """Of the message to open."""
    sums_up: bool = False
    """The selection is new, so the prompt says what is in it."""
    end: str = ""
    """The message to open was asked for as the "newest" or "oldest"."""
    whole: bool = False
    outcome: str = ""
    acted_on: Envelope | None = None
    """The message that the outcome is about, or the first of them."""
    elsewhere: bool = False
    """The messages acted on were not in the open folder."""
    acted: int = 0
    already: int = 0
    gone: int = 0
    failed: int = 0
    unsure: int = 0
    spared: int = 0
    """Messages that were counted, and whose marks had changed by the yes."""
    trouble: str = ""
    """Why some failed or are unsure."""
    is_pending: bool = False
    """The act is on its way to the server."""
    setbacks: tuple[Setback, ...] = ()
    outages: tuple[Outage, ...] = ()
    """Those of which the caller has not yet heard."""
    restored: tuple[Outage, ...] = ()
    """Those of which they have, and that are over."""
    named_account: str = ""
    """The one from which the caller wants to write."""
    unknown_account: str = ""
    """One that the request names, and that the call does not have."""
    counts_are_stale: bool = False
    """The folder could not be listed after the act, so nobody knows how many are left."""
    listed: bool = False
    """The store was asked for the folder, so there is no need to poll it."""
    arrived: Messages = ()
    watches: tuple[Watch, ...] = ()
    """Those that the outcome is about."""
    draft: Draft | None = None
    """The one that the outcome is about."""
    undelivered: tuple[Draft, ...] = ()
    """Those that had their yes in an earlier turn, and did not go, or may not have."""
    contact: Contact | None = None
    """The one that the outcome is about."""
    learnt: Contact | None = None
    """One whom this turn has put in the address book."""
    nickname: str = ""
    addressees: tuple[str, ...] = ()
    """Those whom the open message went to."""
    dropped_doubt: bool = False
    """Other words have taken the place of those that ELVIS asked about."""
    draft_kept: bool = False
    draft_unsaved: bool = False
    incomplete: bool = False
    """A search or an overview did not take in every message."""

    @property
    def missed(self) -> int:
        return self.gone + self.failed + self.unsure


@dataclass(frozen=True)
class Batch:
    """An act that waits for a yes. It touches no other messages, whatever has come since."""

    act: str
    messages: Messages
    senders: Sequence[str]
    which: str = ""
    """How they were picked from a list: "first", "newest", "oldest" or "other"."""
    folder: str | None = None
    """Where a move takes them."""
    depth: int = 0
    """How many selections the caller was in before naming these."""
    status: str | None = None
    """The mark by which they were named, which they must still have at the yes."""
    exceptions: tuple[MailFilter, ...] = ()
    """What came after "except", and fits some message."""
    idle_exceptions: tuple[MailFilter, ...] = ()
    """What came after "except" and fits none, though it may by the yes."""
    spares_flagged: bool = False
    spared_end: str = ""
    """Which it leaves out by their place: the "newest", the "oldest 2" or the "open" one."""

    @property
    def spared(self) -> MailFilter:
        return self.exceptions[0] if self.exceptions else MailFilter()

    @property
    def flagged(self) -> int:
        return sum(message.flagged for message in self.messages)


@dataclass(frozen=True)
class Change:
    """Something done in this call. The store keeps what is needed to undo its own acts."""

    act: str
    serial: int = 0
    """That of a pending act's outcome."""
    discarded: Draft | None = None
    sent: Draft | None = None
    contacts: tuple[Entries, Entries] | None = None
    """The address book before it, and after."""


@dataclass(frozen=True)
class Wanted:
    """Somebody whom a request named, until ELVIS knows who that is."""

    role: str
    """A header's name, or "look_up", "number", "add" or "forget"."""
    said: str = ""
    answer: str = ""
    """What the caller last said when asked who that is."""
    candidates: tuple[Contact, ...] = ()
    chosen: Contact | None = None
    is_spoken: bool = False
    """The candidate's address is as it was heard, and is nowhere in the mail."""
    is_suspect: bool = False
    lacks_address: bool = False


@dataclass(frozen=True)
class Piece:
    """A run of dictated words, or what may be a command among them."""

    words: str
    alone: bool = False
    """Nothing around it suggests that it is part of the message."""


@dataclass(frozen=True)
class Writing:
    """What ELVIS keeps in mind about the draft in hand, or about its question on a person."""

    versions: tuple[Draft, ...] = ()
    """The draft as it was before each change."""
    heard: frozenset[str] = frozenset()
    """The sentences that have been read back since its recipients or subject last changed."""
    wanted: tuple[Wanted, ...] = ()
    doubtful: tuple[Piece, ...] = ()
    """Dictation that waits on a question about its first piece."""
    shown: str = ""
    """The word that was last spelt."""
    familiar: frozenset[tuple[str, str]] = frozenset()
    """The names and addresses under which the user has written before."""
    spelt: frozenset[str] = frozenset()
    """The addresses that the caller said, which the read-back spells."""
    suspect: bool = False
    """It answers a message that may be forged."""
    to_list: bool = False
    vocabulary: tuple[str, ...] = ()
    unmet: frozenset[str] = frozenset()
    """What was asked of it that ELVIS cannot do: to go "later", or in some "manner"."""
    is_request: bool = False
    """It only asks to unsubscribe, and is not worth keeping as a draft."""
    link: Link | None = None
    """Where a request to unsubscribe would go."""


@dataclass(frozen=True)
class Match:
    """A message that a search or a question has found."""

    envelope: Envelope
    is_sure: bool
    """Otherwise it is only the closest."""
    recipients: Sequence[str] = ()
    mine: bool = False
    """The caller wrote it."""
    quote: tuple[str, ...] = ()
    author: str = ""
    """Of the words that matched, if the message only passes them on."""
    unspoken: bool = False
    """They are in its history or small print."""
    attachment: str = ""
    corrects: bool = False
    afterword: "Match | None" = None
    """A later message that tells of a change."""


@dataclass(frozen=True)
class Part:
    """One message of a conversation, without what the earlier ones have said."""

    envelope: Envelope
    mine: bool
    text: Passage
    usual_address: str = ""


@dataclass(frozen=True)
class Attached:
    """A message's attachments, and the one that was opened."""

    message_id: str
    names: Sequence[str]
    is_listing: bool = False
    """The caller asked only what they are."""
    number: int = 0
    document: Document | None = None
