"""The part of the agent that holds a draft, and sees that none is lost or goes untold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from elvis.apps.mail.agent.folder import FolderAgent
from elvis.apps.mail.outcomes import (
    Writing,
)
from elvis.apps.mail.passages import passage_of
from elvis.dialogue.prompt import Sentence
from elvis.mail.contacts import Contact
from elvis.mail.drafts import Draft
from elvis.mail.sentences import topic_of
from elvis.mail.store import (
    Delivery,
    MailError,
)
from elvis.nlu import Meaning


@dataclass(eq=False, kw_only=True)
class DraftsAgent(FolderAgent):
    """The message in hand, and those that this call has left or sent."""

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

    def can_send(self) -> bool:
        return self.store.outbox.can_send(self.draft) if self.draft else self.store.can_send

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

    def is_urgent(self, meaning: Meaning) -> bool:
        return meaning.intent == "undo" and bool(self.held_draft())

    def form(self) -> Mapping[str, str]:
        if (draft := self.draft) is None:
            return {}
        fields = {"To": draft.to, "Cc": draft.cc, "Bcc": draft.bcc}
        addressed = {
            label: ", ".join(addresses) for label, addresses in fields.items() if addresses
        }
        return {**addressed, "Subject": draft.subject, "Message": draft.text}

    def _account_in_use(self) -> str:
        return self.store.outbox.account_of(self.draft) if self.draft else self.account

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
