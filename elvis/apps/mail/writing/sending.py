"""Reads a draft back, and sends it after a yes and ten seconds in which "undo" stops it."""

from elvis.apps.mail.agent import WRITING, MailAgent
from elvis.apps.mail.feature import Feature, View
from elvis.apps.mail.outcomes import Change, ObstacleError
from elvis.apps.mail.passages import passage_of
from elvis.apps.mail.writing.dictating import DICTATING
from elvis.apps.mail.writing.in_hand import DraftView, in_hand, keep, take_up, unheard
from elvis.dialogue.design import Route, State
from elvis.dialogue.prompt import Passage
from elvis.dialogue.templates import listed
from elvis.mail.drafts import Draft
from elvis.mail.store import Delivery

_MAX_FILES_NAMED = 5
_WHOLE_IF_MENDED, _WHOLE_IF_ADDED_TO = 2, 3
"""A text of so few sentences is read back whole. Of others, only what is new."""


def _send(agent: MailAgent) -> None:
    draft = in_hand(agent)
    agent.store.outbox.hold(draft)  # The question has warned of a draft that may have gone.
    agent.draft, agent.served = None, True
    agent.reported_ids -= {draft.id}
    agent.changes += (Change("send", sent=draft),)
    agent.note(outcome="sent", draft=draft)


def _keep_as_draft(agent: MailAgent) -> None:
    agent.note(outcome="not_sent")


def _last_sent(agent: MailAgent) -> Draft | None:
    return agent.changes[-1].sent if agent.changes else None


def _stop(agent: MailAgent) -> None:
    draft, outbox = _last_sent(agent), agent.store.outbox
    assert draft
    agent.changes = agent.changes[:-1]
    if not outbox.recall(draft):
        agent.reported_ids |= {draft.id}
        fates = {one.id: delivery for one, delivery in outbox.collect()}
        delivery = fates.get(draft.id, Delivery.DRAFTED)  # With none, it had been stopped already.
        if delivery is not Delivery.DRAFTED:
            raise ObstacleError(f"already_{delivery}")
    take_up(agent, draft)
    agent.note(outcome="stopped")


def _has_nothing_to_scratch(agent: MailAgent) -> bool:
    return bool(agent.held_draft() and not in_hand(agent).text)


def discard(agent: MailAgent) -> None:
    draft = in_hand(agent)
    agent.store.outbox.discard(draft)
    if draft.is_begun:
        agent.changes += (Change("discard", discarded=draft),)
    agent.draft = None
    agent.note(outcome="discarded", draft=draft)


def _recover_discarded(agent: MailAgent) -> None:
    draft, agent.changes = agent.changes[-1].discarded, agent.changes[:-1]
    assert draft
    take_up(agent, draft)
    keep(agent)


def _is_begun(agent: MailAgent) -> bool:
    return in_hand(agent).is_begun


class SendingView(View):
    """What a prompt may say of drafts."""

    @property
    def reply(self) -> DraftView | None:
        """The one in hand, or else the one that this turn dealt with."""
        draft = self._agent.draft or self.turn.draft
        return DraftView.of(draft, self._agent.writing) if draft else None

    @property
    def new_part(self) -> Passage | None:
        """Of a long text that has been read back, what has changed, or else its end."""
        agent = self._agent
        text = agent.sentences_to_read_back()
        most = _WHOLE_IF_MENDED if self.turn.outcome.startswith("mended") else _WHOLE_IF_ADDED_TO
        if len(text) <= most or not agent.writing.heard or self.turn.outcome == "whole":
            return None
        return unheard(agent) or Passage(text[-1:])

    @property
    def taken_out(self) -> Passage | None:
        """The sentences that the last change cut from before the text's end."""
        versions, text = self._agent.writing.versions, self._agent.sentences_to_read_back()
        before = passage_of(versions[-1].text) if versions and self.turn.outcome == "mended" else ()
        kept = {sentence.text for sentence in text}
        if not (before and before[-1].text in kept):
            return None
        return Passage(one for one in before if one.text not in kept)

    @property
    def is_minor_change(self) -> bool:
        """At most the text has changed, and the caller has heard whom it goes to."""
        outcome = self.turn.outcome
        is_of_text = outcome.startswith("mended") or outcome in ("added", "rewritten")
        return is_of_text and bool(self._agent.writing.heard)

    @property
    def attached_files(self) -> Passage:
        draft = self._agent.draft
        return passage_of(listed(draft.file_names[:_MAX_FILES_NAMED]) if draft else "")

    @property
    def is_heard(self) -> bool:
        return not unheard(self._agent)

    @property
    def stoppable(self) -> DraftView | None:
        draft = self._agent.held_draft()
        return DraftView.of(draft) if draft else None

    @property
    def undelivered(self) -> list[DraftView]:
        """Those that had their yes, and then did not go, or may not have."""
        return [DraftView.of(draft) for draft in self.turn.undelivered]

    @property
    def old_drafts(self) -> list[DraftView]:
        """Those that an earlier call left behind without saying so."""
        return [DraftView.of(draft) for draft in self._agent.to_announce]


FEATURE = Feature(
    states=(State("sending", timeout=12),),
    routes=(
        Route(
            "yes",
            "done",
            "confirm_send",
            when=lambda a: not a.can_send(),
            do=lambda a: a.note(outcome="cannot_send"),
            lasting=True,
        ),
        Route(
            "yes",
            "confirm_send",
            "confirm_send",
            when=unheard,
            do=lambda a: a.note(outcome="unheard"),
        ),
        Route("yes", "sending", "confirm_send", do=_send, lasting=True),
        Route("no", "done", DICTATING, do=_keep_as_draft, lasting=True),
        Route("save", "done", WRITING, do=_keep_as_draft, lasting=True),
        Route(
            "unclear_yes", "confirm_send", "confirm_send", do=lambda a: a.note(outcome="unclear")
        ),
        Route("cancel", "confirm_send", "dictation", when=_is_begun),
        Route("cancel", "done", "dictation", do=discard),
        Route("discard", "done", WRITING, do=discard, lasting=True),
        Route("scratch", "confirm_send", "dictation", when=_has_nothing_to_scratch, do=_stop),
        Route("undo", "confirm_send", when=_last_sent, do=_stop, lasting=True),
        Route(
            "undo",
            "confirm_send",
            when=lambda a: a.changes and a.changes[-1].discarded,
            do=_recover_discarded,
        ),
    ),
    view=SendingView,
    view_parts=(DraftView,),
)
