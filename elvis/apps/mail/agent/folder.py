"""The part of the agent that keeps the open folder listed, and the caller's place in it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from time import monotonic

from elvis.apps.mail import listings
from elvis.apps.mail.lexicon import MailLexicon, lexicon_of
from elvis.apps.mail.outcomes import (
    Change,
    ObstacleError,
    TurnReport,
)
from elvis.apps.mail.people import Correspondents, Origin, origin_of
from elvis.apps.mail.selection import MailFilter, Messages, Selection
from elvis.dialogue.agent import Agent
from elvis.errors import ElvisError
from elvis.mail.store import (
    Body,
    Counts,
    Envelope,
    MailError,
    Outage,
    Status,
    Store,
    Trouble,
    is_whole,
)
from elvis.nlu import Phrases

ALL_ACCOUNTS = "*"
WRITES = ("compose", "reply", "reply_all", "forward")
ALWAYS_FRESH = 2_000
"""A larger folder is slow to list, so it is polled only every `_POLL_SECONDS`."""

_POLL_SECONDS = 30


@dataclass(eq=False, kw_only=True)
class FolderAgent(Agent):
    """One call's view of the store, and what the call has changed there."""

    store: Store
    clock: Callable[[], datetime]
    folders: Sequence[str]
    folder: str
    listing: Sequence[Envelope] | None = None
    """The folder as the store last gave it."""
    listed_at: float = 0
    account: str = ""
    """Of several, the one that the call keeps to."""
    gathered: frozenset[MailFilter] = frozenset()
    """All that fits these is listed, though the folder may not be."""
    told_outages: tuple[Outage, ...] = ()
    everything: Selection = field(default_factory=lambda: Selection(()))
    lexicon: MailLexicon = field(default_factory=lambda: lexicon_of((), ()))
    selections: tuple[Selection, ...] = ()
    """Each within the one before."""
    unannounced: Messages = ()
    """Mail that has come in this call, and waits for a gap between messages."""
    turn: TurnReport = field(default_factory=TurnReport)
    rehearsing: bool = False

    body: Body | None = None
    """Of the current message."""
    heard_ids: frozenset[str] = frozenset()
    touching: Envelope | None = None
    """The message that the store was last asked about."""
    unmarked: bool = False
    """A message was heard, but the store could not mark it."""
    warn_unmarked: bool = False
    changes: tuple[Change, ...] = ()

    @property
    def selection(self) -> Selection:
        return self.selections[-1] if self.selections else self.everything

    @property
    def people(self) -> Correspondents:
        return self.lexicon.people

    def named(self, message: Envelope) -> Envelope:
        """The message under the name that tells its sender from the others."""
        return replace(message, sender=self.people.of(message))

    def require_current(self) -> Envelope:
        if self.selection.current is None:
            raise ObstacleError("no_message")
        self.touching = self.selection.current
        return self.touching

    def take_the_hint(self) -> None:
        """After "1 message from Kim", "it" and "she" mean her latest, though it is not yet open."""
        within = self.selection
        is_one = len(within.messages) == 1 or (within.messages and within.filter.sender)
        if within.filter and is_one and not (within.current or within.following):
            self.move_to(within.at(0))
            self.body = None

    def note(self, **facts: object) -> None:
        self.turn = replace(self.turn, **facts)  # type: ignore[arg-type]

    def move_to(self, selection: Selection) -> None:
        """Replaces the innermost selection."""
        self.selections = (*self.selections[:-1], selection)

    def refresh(self, folder: str | None = None) -> bool:
        """Lists the folder again, or opens another, and says whether anything changed."""
        if self.rehearsing:
            return False
        self.note(listed=True)
        listing, self.listed_at = self.store.envelopes(folder or self.folder), monotonic()
        if listing is self.listing and not folder:
            return False
        messages = self._shown(listing)
        if folder:
            self.gathered = frozenset()
            self.folder, self.selections, self.unannounced = folder, (), ()
        elif self.listing is not None:
            self._catch_up(messages)
        self.listing, self.everything = listing, Selection(messages)
        self._renew_lexicon(self.lexicon.met)
        return True

    @property
    def unlisted(self) -> Counts:
        return listings.unlisted_in(self.listing, self.account)

    def lacking(self, selection: Selection) -> int | None:
        """How many more messages belong in it than are listed. None if nobody knows yet."""
        return listings.lacking(selection, self.unlisted, self.gathered)

    def gather(self, wanted: MailFilter, most: int, *, oldest: bool = False) -> None:
        """Has up to so many more of these messages listed now, ahead of their turn."""
        if most and not self.rehearsing:
            search, is_sure = listings.for_the_server(wanted, self.clock(), self.account)
            has_all = self.store.gather(self.folder, search, most, oldest=oldest)
            self.refresh()
            self.gathered |= {wanted} if has_all and is_sure else set()

    def begin_request(self) -> None:
        """A request that names an account is served within it, and so are the next."""
        slots, names = dict(self.request.slots), self.store.accounts
        if named := slots.pop("account", None):
            self.request = replace(self.request, slots=slots)
            in_use = self._account_in_use()
            others = [name for name in names if name != in_use]
            named = others[0] if named == "other" and len(others) == 1 else named
            if named not in (*names, ALL_ACCOUNTS, self.store.account.name):
                self.note(unknown_account=named)
            elif self.request.intent in (*WRITES, "send_from"):
                self.note(named_account=named.strip(ALL_ACCOUNTS))
            elif names:
                self._keep_to(named.strip(ALL_ACCOUNTS))
        if not self.rehearsing:
            ordered = self.turn.named_account
            self.store.outbox.prefer(ordered or self.account, is_ordered=bool(ordered))

    def learn_names(self, elsewhere: Messages) -> None:
        """Senders from `elsewhere` are told apart like those here, but are not listened for."""
        origins = tuple(map(origin_of, reversed(elsewhere)))
        if not {*origins} <= {*self.lexicon.met}:
            self._renew_lexicon((*self.lexicon.met, *origins))

    def _renew_lexicon(self, met: tuple[Origin, ...]) -> None:
        known = frozenset(self.store.outbox.written_to())
        self.lexicon = lexicon_of(
            self.everything.messages, self.folders, met, known, self.store.accounts
        )

    def poll(self) -> None:
        """Looks for new mail, if that is cheap or due."""
        small = len(self.everything.messages) <= ALWAYS_FRESH
        is_due = small or monotonic() - self.listed_at > _POLL_SECONDS
        if self.unlisted:  # A list that waits for a yes must not grow.
            is_due = self.state != "confirm_batch" and (
                is_due or self.store.has_changed(self.folder)
            )
        if is_due and not self.turn.listed:
            self.refresh()

    def update(self, changed: Mapping[str, Envelope | None]) -> None:
        self.everything = self.everything.updated(changed)
        self.selections = tuple(selection.updated(changed) for selection in self.selections)

    def lists(self) -> Mapping[str, Phrases]:
        return self.lexicon.lists

    def recover(self, error: ElvisError) -> None:
        reason = error.trouble.value if isinstance(error, MailError) else Trouble.REFUSED.value
        self.note(outcome=str(error) if isinstance(error, ObstacleError) else reason)
        if reason == Trouble.GONE and self.touching:
            self.update({self.touching.id: None})

    def _report_setbacks(self) -> None:
        """At a goodbye, pending acts are waited for, so that the caller hears if one fails."""
        setbacks = self.store.setbacks(wait=self.state == "goodbye")
        self.warn_unmarked |= any(not setback.action for setback in setbacks)
        if of_acts := tuple(setback for setback in setbacks if setback.action):
            undone = {one.serial for one in of_acts if one.serial and one.fate != "unsure"}
            self.changes = tuple(change for change in self.changes if change.serial not in undone)
            with suppress(MailError):
                self.refresh()
        outages, told = tuple(self.store.outages()), self.told_outages
        down = {outage.account for outage in outages}
        self.told_outages = outages
        self.note(
            setbacks=of_acts,
            outages=tuple(outage for outage in outages if outage not in told),
            restored=tuple(outage for outage in told if outage.account not in down),
        )

    def _keep_to(self, account: str) -> None:
        if account != self.account:
            self.account, self.selections, self.unannounced = account, (), ()
            self.gathered, self.everything = frozenset(), Selection(self._shown(self.listing or ()))
            self._renew_lexicon(self.lexicon.met)

    def _account_in_use(self) -> str:
        return self.account

    def _shown(self, listing: Sequence[Envelope]) -> Messages:
        messages = tuple(listing)
        if self.account:
            messages = tuple(m for m in messages if m.account == self.account)
        if self.heard_ids and not self.store.writable:
            messages = tuple(_as_read(m) if m.id in self.heard_ids else m for m in messages)
        return messages

    def _whole_listing(self) -> Sequence[Envelope]:
        """Of every account, and without what this call has since moved away."""
        if self.account or not is_whole(self.listing or ()):
            return self.listing or ()
        return self.everything.messages

    def _catch_up(self, messages: Messages) -> None:
        """Brings the selections up to date with a new listing."""
        listing = {message.id: message for message in messages}
        known = {message.id for message in self.everything.messages}
        gained = [message for message in messages if message.id not in known]
        older = {message.id for message in self.store.backlog(gained)}
        come = tuple(m for m in gained if m.status is Status.NEW and m.id not in older)
        self.unannounced = (*(m for m in self.unannounced if m.id in listing), *come)
        now = self.clock()
        self.selections = tuple(
            listings.with_older(s.refreshed(listing), older, messages, now).extended(come, now)
            for s in self.selections
        )

    def _mark_heard(self, message: Envelope) -> None:
        self.heard_ids |= {message.id}
        try:
            if self.store.writable and message.status is not Status.READ:
                self.store.mark_heard(message)
            self.update({message.id: _as_read(message)})
        except MailError as error:
            self.unmarked = error.trouble is not Trouble.GONE


def _as_read(message: Envelope) -> Envelope:
    return replace(message, status=Status.READ)
