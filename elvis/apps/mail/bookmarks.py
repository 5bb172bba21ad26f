"""What an earlier call left: the place at which "go on" resumes, and news of unsent mail."""

from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.feature import Feature, View
from elvis.apps.mail.profile import Bookmark, mark_of
from elvis.apps.mail.reading import open_message
from elvis.apps.mail.selection import MailFilter, Selection
from elvis.dialogue.design import NOTICE, PROCEED, RESUME, Junction, Route, State
from elvis.mail.store import is_whole


def _may_resume(agent: MailAgent) -> bool:
    """Once the caller has asked for other mail, "go on" is about that."""
    is_explicit = agent.request.slots.get("mood") == "back"
    return bool(agent.bookmark and not agent.opened_ids and (is_explicit or not agent.selections))


def _find(agent: MailAgent, bookmark: Bookmark) -> Selection:
    """What is left of the list that the caller was in."""
    if bookmark.folder not in agent.folders:
        return Selection(())
    agent.refresh(bookmark.folder if bookmark.folder != agent.folder else None)
    here = {mark_of(message): message for message in agent.everything.messages}
    if bookmark.messages[0] not in here and not is_whole(agent.listing or ()):
        here = {mark_of(m): m for m in agent.store.glance(bookmark.folder, patient=True) or ()}
    left = tuple(here[mark] for mark in bookmark.messages if mark in here)
    return Selection(left, MailFilter(handpicked=True))


def _resume(agent: MailAgent) -> None:
    bookmark = agent.bookmark
    assert bookmark
    selection = _find(agent, bookmark)
    agent.selections = (selection,) if selection.messages else ()
    was_open = bookmark.sentence is not None
    first = selection.messages[0] if selection.messages else None
    if first and (mark_of(first) == bookmark.messages[0] or not was_open):
        open_message(agent, 0)
        agent.resume_at = bookmark.sentence or 0
        agent.note(outcome="resumed" if was_open else "resumed_list", whole=bookmark.whole)
    else:
        agent.bookmark = Bookmark.within(selection, None, whole=False)
        agent.note(outcome="gone" if was_open else "list_gone", searched=(bookmark.folder,))


def _has_left_overs(agent: MailAgent) -> bool:
    """They wait until the caller has spoken, since a call with no greeting may be a false wake."""
    is_untold = not (agent.greets or agent.left_overs_told or agent.held_draft())
    return bool(is_untold and agent.request.intent and agent.earlier_drafts)


def _tell_left_overs(agent: MailAgent) -> None:
    agent.to_announce, agent.left_overs_told = agent.earlier_drafts, True


class BookmarkView(View):
    """What a prompt may say of the caller's place."""

    @property
    def woken(self) -> bool:
        """ELVIS was asleep before this call, and will be again after it."""
        return not self._agent.greets

    @property
    def stopped_in_message(self) -> bool:
        """An earlier call ended in the middle of a message."""
        bookmark = self._agent.bookmark
        return bool(bookmark and bookmark.sentence is not None)


FEATURE = Feature(
    states=(Junction("resuming"), State("place_gone"), State("left_over")),
    routes=(
        Route(RESUME, "resuming", when=_may_resume, do=_resume),
        Route(PROCEED, "reading", "resuming", when=lambda agent: agent.selection.current),
        Route(PROCEED, "place_gone", "resuming"),
        Route(NOTICE, "left_over", when=_has_left_overs, do=_tell_left_overs, aside=True),
    ),
    view=BookmarkView,
)
