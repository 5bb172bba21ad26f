"""The mail application's dialogue state: what ELVIS remembers during one call."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from time import monotonic
from typing import Self

from elvis.apps.mail import interpreting, listings
from elvis.apps.mail.lexicon import MailLexicon, lexicon_of
from elvis.apps.mail.outcomes import (
    Attached,
    Batch,
    Change,
    Match,
    ObstacleError,
    Part,
    TurnReport,
    Writing,
)
from elvis.apps.mail.passages import passage_of
from elvis.apps.mail.people import Correspondents, Origin, origin_of
from elvis.apps.mail.profile import Bookmark, Profile, ProfileFile, Reading, mark_of
from elvis.apps.mail.selection import MailFilter, Messages, Selection
from elvis.apps.mail.watches import Hit, Watcher
from elvis.dialogue.agent import Agent, Features
from elvis.dialogue.playback import Playhead
from elvis.dialogue.prompt import DialogueAct, Sentence
from elvis.errors import ElvisError
from elvis.mail.contacts import Contact
from elvis.mail.drafts import Draft
from elvis.mail.search import Search
from elvis.mail.search.query import Query
from elvis.mail.sentences import topic_of
from elvis.mail.store import (
    Act,
    Action,
    Body,
    Counts,
    Delivery,
    Envelope,
    MailError,
    Outage,
    Status,
    Store,
    Trouble,
    is_whole,
)
from elvis.mail.triage import Assessment
from elvis.nlu import Meaning, Phrases

MARKS = ("flag", "unflag", "mark_read", "mark_unread")
ACTS = tuple(action.value for action in Action)
POLICY_FEATURES = ("matches", "senders", "messages_heard")
WRITING = ("dictation", "confirm_send", "doubt", "person")
"""The states in which a draft is open."""
MAX_PICKS = 4
ALL_ACCOUNTS = "*"
WRITES = ("compose", "reply", "reply_all", "forward")
ALWAYS_FRESH = 2_000
"""A larger folder is slow to list, so it is polled only every `_POLL_SECONDS`."""

_POLL_SECONDS = 30
_ASKED_IF_FAINT = (*MARKS, "archive", "undo", "discard", "start_over", "goodbye")
_HARMLESS = (
    *("read", "summarize", "count", "who", "when", "search", "ask", "contact"),
    *("next", "previous", "open_folder", "list_watches"),
)
_ASKS = {
    "read_by": "by",
    "read_sender": "sender",
    "read_subject": "subject",
    "read_order": "position",
    "summary_by": "by",
    "dictation": "body",
    "person": "recipient",
}
_ON_A_PERSON = ("contact", "spelling")
_AFTER_WRITING = ("sending", "contact", "drafts", "unsubscribed", "trouble", "goodbye")
_RECENT_SENTENCES = 200
_READING = ("reading", "conversation", "gist", "attachment")
_ANSWERS = (
    "found",
    "answer",
    "overview",
    "matches",
    "pick",
    "no_match",
    "summary",
    "count",
    "who",
    "when",
)
_BETWEEN_MESSAGES = (*_ANSWERS[:-2], "inbox", "reading", "list_end", "done", "confirm_batch")
"""The states whose prompts tell of new mail."""
_WITH_NEWS = (*_BETWEEN_MESSAGES, *_AFTER_WRITING, "setback", "accounts")


@dataclass(eq=False, kw_only=True)
class MailAgent(Agent):
    """One call's place in the mailbox, and whatever it has in hand."""

    store: Store
    search: Search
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
    served: bool = False
    """The caller has got something that they asked for."""
    rehearsing: bool = False

    body: Body | None = None
    """Of the current message."""
    recent: tuple[Sentence, ...] = ()
    """What has been heard of the current message, or else of the last prompt."""
    spelt: tuple[str, ...] = ()
    heard_ids: frozenset[str] = frozenset()
    opened_ids: frozenset[str] = frozenset()
    """Also of those that were not heard to the end."""
    touching: Envelope | None = None
    """The message that the store was last asked about."""
    unmarked: bool = False
    """A message was heard, but the store could not mark it."""
    warn_unmarked: bool = False

    summary_by: str = ""
    """What the caller asked the last summary to go by."""
    summary_page: int = 0

    query: Query | None = None
    matches: Mapping[str, Match] = field(default_factory=dict)
    """What the last search or question found, by message and best first."""
    assessments: Mapping[str, Assessment] = field(default_factory=dict)
    parts: tuple[Part, ...] = ()
    """The messages of the conversation that is being read."""
    parts_heard: int = 0
    parts_left: int = 0
    """Those of a long thread that come after them."""
    attached: Attached | None = None

    batch: Batch | None = None
    changes: tuple[Change, ...] = ()
    marked_ids: frozenset[str] = frozenset()
    """Of the messages that the last act marked."""
    to_undo: Act | None = None

    draft: Draft | None = None
    """The message in hand."""
    writing: Writing = field(default_factory=Writing)
    contact_in_mind: Contact | None = None
    """Whom "her" means, just after she has been looked up."""
    listed_drafts: tuple[Draft, ...] = ()
    reported_ids: frozenset[str] = frozenset()
    """Of the drafts whose failure to go has been told."""
    left_drafts: tuple[Draft, ...] = ()
    """Those that the caller left in this call, latest last."""
    earlier_drafts: tuple[Draft, ...] = ()
    """Those of earlier calls that the greeting told of, until they are taken up."""
    unsaved_ids: frozenset[str] = frozenset()
    to_announce: tuple[Draft, ...] = ()
    """Those whose fate this prompt tells. Unless it is heard, the next call tells it again."""

    profile: ProfileFile
    watcher: Watcher
    remembered: Profile = field(default_factory=Profile)
    """As it was when this call last read or wrote it."""
    bookmark: Bookmark | None = None
    reading: Reading | None = None
    added_watch: str = ""
    alerts: tuple[Hit, ...] = ()
    """What the last alert told of."""
    alerted_ids: frozenset[str] = frozenset()
    left_overs_told: bool = False

    @classmethod
    def on(cls, store: Store, clock: Callable[[], datetime] | None = None) -> Self:
        news = tuple(store.outbox.news())
        agent = cls(
            profile=(profile := ProfileFile()),
            watcher=Watcher(store, profile),
            store=store,
            search=Search(store),
            clock=clock or (lambda: datetime.now().astimezone()),
            folders=store.folders(),
            folder=store.home,
            private=store.private,
            earlier_drafts=news,
            to_announce=news,
        )
        agent.refresh()
        agent.search.prepare(len(agent.everything.messages))
        return agent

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
        slots = dict(self.request.slots)
        named = slots.pop("account", None)
        if self.request.intent != "send_from" and named in (*self.store.accounts, ALL_ACCOUNTS):
            self.request = replace(self.request, slots=slots)
            account = "" if named == ALL_ACCOUNTS else named
            if account != self.account and self.request.intent not in WRITES:
                self.account, self.selections, self.unannounced = account, (), ()
                self.gathered, self.everything = (
                    frozenset(),
                    Selection(self._shown(self.listing or ())),
                )
                self._renew_lexicon(self.lexicon.met)
            self.note(named_account=account)
        if not self.rehearsing:
            self.store.outbox.prefer(self.turn.named_account or self.account)

    def can_send(self) -> bool:
        return self.store.outbox.can_send(self.draft) if self.draft else self.store.can_send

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

    def write(self, **facts: object) -> None:
        self.writing = replace(self.writing, **facts)  # type: ignore[arg-type]

    def sentences_to_read_back(self) -> Sequence[Sentence]:
        """A forward may have no words of the user's, and is then known by its subject."""
        draft = self.draft or Draft()
        return passage_of(draft.text or topic_of(draft.subject) * draft.is_forward)

    def held_draft(self) -> Draft | None:
        """The message that "undo" would stop now."""
        sent = self.changes[-1].sent if self.changes else None
        return sent if sent and self.store.outbox.holds(sent) else None

    def vocabulary(self) -> tuple[str, ...]:
        return self.writing.vocabulary if self.draft else self.lexicon.names

    def leave_draft(self) -> None:
        """Files the draft in hand. It never fails, so a full disk cannot hold the caller there."""
        draft, doubtful = self.draft, self.writing.doubtful
        if draft and len(doubtful) > 1:  # More was dictated after the words that were asked about.
            draft = replace(
                draft, text=" ".join((draft.text, *(p.words for p in doubtful))).strip()
            )
        self.draft = None
        self.write(wanted=(), doubtful=())
        if draft and draft.is_begun and not (self.rehearsing or self.writing.is_request):
            self.left_drafts += (draft,)
            try:
                self.store.outbox.shelve(draft)
                self.to_announce += (draft,)
                self.note(draft_kept=True)
            except MailError:
                self.unsaved_ids |= {draft.id}
                self.note(draft_unsaved=True)

    def lists(self) -> Mapping[str, Phrases]:
        return self.lexicon.lists

    def private_topics(self) -> Sequence[str]:
        return [watch.about for watch in (*self.turn.watches, *(h.watch for h in self.alerts))]

    def features(self) -> Features:
        messages = self.selection.messages
        values = len(messages), len({m.address for m in messages}), len(self.heard_ids)
        return dict(zip(POLICY_FEATURES, values, strict=True))

    def interpretations(self, readings: Sequence[Meaning]) -> Sequence[Meaning]:
        if self.state in WRITING and readings[0].free_slots and not readings[0].dictated:
            return [Meaning("dictate")]  # No rival reading may take dictated words for an order.
        if readings[0].intent in ("search", "ask"):
            return readings[:1]  # What the mail says tells namesakes apart.
        if (
            self.state == "sending"
            and readings[0].intent in ("stop", "cancel")
            and self.held_draft()
        ):
            return [Meaning("undo")]
        if any("sender" in meaning.free_slots for meaning in readings):
            with suppress(MailError):
                saved = self.store.outbox.address_book.read().contacts
                readings = [interpreting.by_nickname(m, saved, self.people) for m in readings]
        meanings = interpreting.requests(readings, self.people, self.everything, self.selection)
        is_open = self.strategy["understanding"] == "open"
        return interpreting.with_sound_alikes(meanings, self.people) if is_open else meanings

    def combined(self, meanings: Sequence[Meaning]) -> Meaning | None:
        return interpreting.for_all_senders(meanings)

    def needs_certainty(self, meaning: Meaning) -> bool:
        if meaning.slots and meaning.intent in ACTS:
            return False  # The batch's own question says what was heard.
        named = "sender" in meaning.slots or "subject" in meaning.slots
        return named or meaning.intent in _ASKED_IF_FAINT

    def is_urgent(self, meaning: Meaning) -> bool:
        return meaning.intent == "undo" and bool(self.held_draft())

    def is_harmless(self, meaning: Meaning) -> bool:
        return meaning.intent in _HARMLESS

    def hangs_up_on_misses(self) -> bool:
        """Only a study on the grammar alone does, as the system of 1998 did."""
        return bool(self.goals) and self.strategy["understanding"] == "grammar"

    def dialogue_act(self) -> DialogueAct:
        if self.state in _ASKS:
            return DialogueAct(asks=(_ASKS[self.state],))
        if self.state == "confirm_batch" and self.batch:
            return DialogueAct(confirms={"act": self.batch.act, "count": len(self.batch.messages)})
        if self.state.startswith("confirm_"):
            return DialogueAct(confirms={"act": self.state.removeprefix("confirm_")})
        places = range(1, min(len(self.selection.messages), MAX_PICKS) + 1)
        offers = (Meaning("read", {"position": n}) for n in places if self.state == "pick")
        return DialogueAct(offers=tuple(offers))

    def guesses(self) -> Sequence[Meaning]:
        return interpreting.likely_requests(self.selection, self.everything)

    def rehearsal(self) -> Self:
        return replace(self, rehearsing=True)

    def begin_turn(self) -> None:
        self.turn, self.touching, self.to_announce = TurnReport(), None, ()
        self.warn_unmarked, self.unmarked = self.unmarked, False
        if not self.rehearsing:
            self.store.outbox.collect()

    def settled(self) -> None:
        if self.state not in WRITING:
            self.leave_draft()
        self.listed_drafts = self.listed_drafts if self.state == "drafts" else ()
        self.contact_in_mind = self.contact_in_mind if self.state in _ON_A_PERSON else None
        if self.state in _WITH_NEWS and not self.rehearsing:
            self._report_deliveries()
            self._report_setbacks()
        self.served = self.served or self.state in _ANSWERS or bool(self.turn.acted)
        current = self.selection.current
        is_after_message = self.state in _ANSWERS and current and current.id in self.heard_ids
        if self.state in _BETWEEN_MESSAGES or is_after_message:
            if not self.turn.trouble:
                try:
                    self.poll()
                except MailError:  # The request itself has been served.
                    self.note(counts_are_stale=True)
            self.note(arrived=tuple(map(self.named, self.unannounced)))
            self.unannounced = ()
        if self.store.account.imap and not self.rehearsing:
            self.store.expect(listings.likely_next(self.selection, self.everything.messages))

    def heard(self, sentences: Sequence[Sentence], cut: Sentence | None) -> None:
        said = (*sentences, cut) if cut else tuple(sentences)
        if content := tuple(sentence for sentence in said if sentence.in_passage):
            earlier = (sentence for sentence in self.recent if sentence.in_passage)
            self.recent, self.spelt = (*earlier, *content)[-_RECENT_SENTENCES:], ()
            self.served = self.served or self.state in _READING
        elif said:
            self.recent, self.spelt = said, ()
        current = self.selection.current
        if current and any(sentence.cue == current.id for sentence in sentences):
            self._mark_heard(current)
        cues = {sentence.cue for sentence in sentences} if self.parts else set()
        for place, part in enumerate(self.parts, 1):
            if part.envelope.id in cues:
                self.parts_heard = place
                if part.envelope.id not in self.heard_ids:
                    self._mark_heard(part.envelope)
        self._note_drafts_heard(sentences, cut)

    def recall(self) -> None:
        self.profile = ProfileFile(self.store.memory)
        self.watcher = Watcher(self.store, self.profile)
        self.remembered = kept = self.profile.read()
        self.manner, self.bookmark = kept.manner, kept.bookmark
        self.practised = frozenset(kept.practised)

    def stopped_at(self, playhead: Playhead) -> None:
        self._move_bookmark(playhead)
        if self.request.intent == "stop" or self.manner != self.remembered.manner:
            self._remember()
        if len(self.turn.arrived) == 1 and playhead.finished and self.folder == self.store.home:
            self.watcher.sender_told(self.turn.arrived[0], self.listing or ())

    def told(self) -> None:
        self.watcher.told(self.alerts if self.state.startswith("alert") else ())
        for draft in self.to_announce:
            self.store.outbox.announced(draft)

    def _move_bookmark(self, playhead: Playhead) -> None:
        current, reading, acted_on = self.selection.current, self.reading, self.turn.acted_on
        is_same = reading and playhead.sentences is reading.sentences
        if self.state == "reading" and current and not is_same:
            self.reading = reading = Reading(mark_of(current), playhead.sentences, self.turn.whole)
            is_same = True
        if reading and is_same and current and mark_of(current) == reading.message:
            self.bookmark = Bookmark.within(self.selection, playhead.place, whole=reading.whole)
        elif reading and acted_on and not current and mark_of(acted_on) == reading.message:
            self.bookmark = Bookmark.within(self.selection, None, whole=False)

    def _remember(self) -> None:
        now = Profile(self.manner, tuple(self.practised), self.bookmark)
        self.profile.change(lambda kept: kept.updated(self.remembered, now))
        self.remembered = now

    def recover(self, error: ElvisError) -> None:
        reason = error.trouble.value if isinstance(error, MailError) else Trouble.REFUSED.value
        self.note(outcome=str(error) if isinstance(error, ObstacleError) else reason)
        if reason == Trouble.GONE and self.touching:
            self.update({self.touching.id: None})

    def suggestions(self, state: str) -> Sequence[str]:
        if state == "confirm_send":
            return (*["yes"] * self.can_send(), "save it", "add more", "start over", "discard")
        if state.startswith("confirm_") or state == "doubt":
            return "yes", "no"
        if state not in ("reading", "done", "sending", "who", "when", "spelling"):
            return ()
        selection, writable = self.selection, self.store.writable
        possible = {
            "next": selection.following < len(selection.messages),
            "undo": self.held_draft() or (self.changes and not self.changes[-1].sent),
            "reply": selection.current,
            "archive": selection.current and writable,
            "delete": selection.current and writable,
            "back to the inbox": True,
        }
        return [request for request, works in possible.items() if works]

    def form(self) -> Mapping[str, str]:
        if (draft := self.draft) is None:
            return {}
        fields = {"To": draft.to, "Cc": draft.cc, "Bcc": draft.bcc}
        addressed = {
            label: ", ".join(addresses) for label, addresses in fields.items() if addresses
        }
        return {**addressed, "Subject": draft.subject, "Message": draft.text}

    def succeeded(self) -> bool:
        return super().succeeded() if self.goals else self.served

    def close(self) -> None:
        try:
            self.leave_draft()
            for draft in self.left_drafts:
                if draft.id in self.unsaved_ids:
                    self.store.outbox.shelve(draft)
        finally:
            self._remember()
            self.search.close(self.folder, self._whole_listing())
            with suppress(MailError):  # The caller has gone, and nothing of theirs is at stake.
                self.store.close(keep_new=not (self.greets or self.served))

    def _note_drafts_heard(self, sentences: Sequence[Sentence], cut: Sentence | None) -> None:
        if self.state == "confirm_send":
            read = {s.text for s in sentences} & {s.text for s in self.sentences_to_read_back()}
            self.write(heard=self.writing.heard | read)
        if self.state == "sending" and self.turn.draft and sentences:
            self.store.outbox.prolong(self.turn.draft)  # The caller has only now been told.
        if sentences and not cut:
            for draft in self.to_announce:
                self.store.outbox.announced(draft)

    def _report_deliveries(self) -> None:
        """At a goodbye, what waits is sent at once, so that the caller hears if it fails."""
        failed = tuple(
            replace(draft, may_have_gone=draft.may_have_gone or delivery is Delivery.UNSURE)
            for draft, delivery in self.store.outbox.collect(now=self.state == "goodbye")
            if delivery is not Delivery.SENT and draft.id not in self.reported_ids
        )
        self.reported_ids |= {draft.id for draft in failed}
        self.left_drafts += failed
        self.to_announce += failed
        self.note(undelivered=failed, draft_kept=self.turn.draft_kept or bool(failed))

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
