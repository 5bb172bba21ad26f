"""What ELVIS remembers during one call, and how it answers the dialogue engine's hooks.

The open folder, the drafts and the person's habits each have a base class in this package.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Self

from elvis.apps.mail import interpreting, listings
from elvis.apps.mail.agent.drafts import DraftsAgent
from elvis.apps.mail.agent.habits import HabitsAgent
from elvis.apps.mail.outcomes import (
    Attached,
    Batch,
    Match,
    Part,
    TurnReport,
)
from elvis.apps.mail.profile import ProfileFile
from elvis.apps.mail.watches import Watcher
from elvis.dialogue.agent import Features
from elvis.dialogue.prompt import DialogueAct, Sentence
from elvis.mail.search import Search
from elvis.mail.search.query import Query
from elvis.mail.store import (
    Act,
    Action,
    MailError,
    Store,
)
from elvis.mail.triage import Assessment
from elvis.nlu import Meaning

MARKS = ("flag", "unflag", "mark_read", "mark_unread")
ACTS = tuple(action.value for action in Action)
POLICY_FEATURES = ("matches", "senders", "messages_heard")
WRITING = ("dictation", "confirm_send", "doubt", "person")
"""The states in which a draft is open."""
MAX_PICKS = 4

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
class MailAgent(DraftsAgent, HabitsAgent):
    """One call, with what its features keep in mind from turn to turn."""

    search: Search
    served: bool = False
    """The caller has got something that they asked for."""
    recent: tuple[Sentence, ...] = ()
    """What has been heard of the current message, or else of the last prompt."""
    spelt: tuple[str, ...] = ()
    opened_ids: frozenset[str] = frozenset()
    """Also of those that were not heard to the end."""

    summary_by: str = ""
    """What the caller asked the last summary to go by."""
    summary_page: int = 0

    query: Query | None = None
    matches: Mapping[str, Match] = field(default_factory=dict)
    """What the last search or question found, by message and best first."""
    answers: int = 0
    """How many questions the mail has been asked."""
    assessments: Mapping[str, Assessment] = field(default_factory=dict)
    parts: tuple[Part, ...] = ()
    """The messages of the conversation that is being read."""
    parts_heard: int = 0
    parts_left: int = 0
    """Those of a long thread that come after them."""
    attached: Attached | None = None

    batch: Batch | None = None
    marked_ids: frozenset[str] = frozenset()
    """Of the messages that the last act marked."""
    to_undo: Act | None = None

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

    def told(self) -> None:
        self.watcher.told(self.alerts if self.state.startswith("alert") else ())
        for draft in self.to_announce:
            self.store.outbox.announced(draft)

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
