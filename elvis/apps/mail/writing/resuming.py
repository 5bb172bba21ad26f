"""Lists the drafts that wait, on this machine or in the Drafts folder, and takes one up again."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.feature import Feature, View
from elvis.apps.mail.lexicon import place_called
from elvis.apps.mail.outcomes import ObstacleError
from elvis.apps.mail.writing.acquaintances import Acquaintances, fits, nickname_in
from elvis.apps.mail.writing.addressing import seek
from elvis.apps.mail.writing.editing import greeting_of, places
from elvis.apps.mail.writing.in_hand import DraftView, take_up
from elvis.apps.mail.writing.sending import discard
from elvis.dialogue.design import PROCEED, Junction, Route, State
from elvis.mail.contacts import Contact
from elvis.mail.drafts import Draft
from elvis.mail.store import Envelope, MailError, Place
from elvis.nlu import OTHER, Meaning, Recognition, words_of

MAX_LISTED = 5
_MAX_OPENED = 20
_OPENING, _DISCARDING = ("read", "read_again"), ("discard_draft", "delete")
_ADDRESSING = re.compile(r"(?i)\b(?:send|address|meant|should go)\b")
_POINTING = frozenset(
    words_of(
        "the that this my one draft reply note to for about on with where I I'd say said mention "
        "oh no yes okay please let's 's like want open read continue resume finish edit send "
        "discard delete scrap bin throw away get rid of"
    )
)
"""The words around those that tell one draft from another."""


def unsent(agent: MailAgent) -> list[Draft]:
    """This call's drafts and those that only this machine has, each as it last was."""
    known = (*agent.earlier_drafts, *agent.store.outbox.waiting(), *agent.left_drafts)
    drafts = {draft.id: draft for draft in known}
    left = [draft.id for draft in agent.left_drafts]
    # The one that was just left comes last, so that asking again leads through them all.
    return sorted(drafts.values(), key=lambda d: left.index(d.id) if d.id in left else -1)


def resume(agent: MailAgent, draft: Draft) -> None:
    take_up(agent, draft)
    agent.note(outcome="resumed")


def _filed(agent: MailAgent) -> Sequence[Envelope]:
    folder = agent.store.places().get(Place.DRAFTS)
    return agent.store.envelopes(folder) if folder else ()


def _all_drafts(agent: MailAgent) -> list[Draft]:
    """Latest first. Of the Drafts folder, only the latest are opened."""
    drafts = {draft.id: draft for draft in (*reversed(agent.left_drafts), *unsent(agent))}
    for envelope in _filed(agent)[:_MAX_OPENED]:
        with suppress(MailError):
            draft = agent.store.draft(envelope)
            drafts.setdefault(draft.id, draft)
    return [draft for draft in drafts.values() if not agent.store.outbox.holds(draft)]


def _find(agent: MailAgent) -> None:
    """Notes the drafts that the request may mean."""
    slots, current = agent.request.slots, agent.selection.current
    is_general = agent.request.intent != "list_drafts" and not slots
    if is_general and current and current.folder == agent.store.places().get(Place.DRAFTS):
        agent.listed_drafts = (agent.store.draft(current),)
        return
    is_of_list = agent.listed_drafts and ("position" in slots or is_general)
    found = list(agent.listed_drafts) if is_of_list else _all_drafts(agent)
    if not (candidates := found):
        raise ObstacleError("no_such_draft" if slots else "no_drafts")
    is_final = agent.request.intent in _DISCARDING
    if said := slots.get("person"):
        found = _written_to(agent, found, said)
        if not (found or is_final):
            found = _greeting(candidates, said) or _to_be_addressed(agent)
    if said := slots.get("topic"):
        named = [d for d in found if places(d.subject, said) or _holds(_heading(d), said)]
        found = named or [d for d in found if not is_final and _holds(_wording(d), said)]
    if position := slots.get("position"):
        last = len(found) if is_of_list else 1
        number = {"newest": 1, "oldest": len(found), "last": last}.get(position, position)
        found = found[number - 1 : number]
    if not found:
        agent.note(outcome="none_fits")
    agent.listed_drafts = tuple(found or candidates)


def _written_to(agent: MailAgent, drafts: Sequence[Draft], said: str) -> list[Draft]:
    related = {one.key for one in Acquaintances(agent).called(said)} if nickname_in(said) else ()
    return [
        d
        for d in drafts
        if any(
            a.lower() in related or fits(Contact(d.names.get(a, ""), a), said) for a in d.recipients
        )
    ]


def _greeting(drafts: Sequence[Draft], said: str) -> list[Draft]:
    """Those that open as "Hi Mum" does."""
    return [draft for draft in drafts if _holds(greeting_of(draft.text), said)]


def _to_be_addressed(agent: MailAgent) -> list[Draft]:
    """ "Send that note to Kim" means the one that was just left with no recipient."""
    left = [draft for draft in agent.left_drafts[-1:] if not draft.recipients]
    if not (left and _ADDRESSING.search(agent.utterance)):
        return []
    agent.note(outcome="unaddressed")
    return left


def _heading(draft: Draft) -> str:
    return " ".join((draft.subject, *(draft.names.get(a, a) for a in draft.recipients)))


def _wording(draft: Draft) -> str:
    return f"{_heading(draft)} {draft.text}"


def _holds(text: str, said: str) -> bool:
    wanted = {*words_of(said)} - _POINTING
    return bool(wanted) and wanted <= {*words_of(text)}


def picked(agent: MailAgent, heard: Recognition) -> Meaning | None:
    """Just after the list, "the lunch one" is a draft, though other mail has that subject too."""
    first = heard.meaning or Meaning(OTHER)
    is_pointing = first.intent in (*_OPENING, *_DISCARDING, "open_draft", "search", OTHER)
    is_declined = first.intent == OTHER and first.slots.get("mood") == "negation"
    if not is_pointing or is_declined or "position" in first.slots:
        return None
    if not any(_holds(_wording(draft), heard.text) for draft in agent.listed_drafts):
        return None
    intent = "discard_draft" if first.intent in _DISCARDING else "open_draft"
    return Meaning(intent, {"topic": heard.text}, dictated=frozenset({"topic"}))


def _is_meant(*intents: str) -> Callable[[MailAgent], bool]:
    def is_meant(agent: MailAgent) -> bool:
        is_one = len(agent.listed_drafts) == 1 and agent.turn.outcome != "none_fits"
        return is_one and agent.request.intent in intents

    return is_meant


def _open_found(agent: MailAgent) -> None:
    is_unaddressed = agent.turn.outcome == "unaddressed"
    resume(agent, agent.listed_drafts[0])
    if is_unaddressed:
        seek(agent, "to", agent.request.slots["person"])


def _discard_found(agent: MailAgent) -> None:
    _open_found(agent)
    discard(agent)


def _is_about_the_list(agent: MailAgent) -> bool:
    return agent.request.slots.keys() <= {"position", "scope"}


def _folder_lacks_a_draft(agent: MailAgent) -> bool:
    """The caller asks for the Drafts folder, and has not yet heard one that is not in it."""
    if place_called(str(agent.request.slots.get("folder", ""))) is not Place.DRAFTS:
        return False
    left = {draft.id for draft in agent.left_drafts}
    waiting = {draft.id for draft in agent.store.outbox.waiting()}
    return bool(waiting - left or (waiting and Place.DRAFTS not in agent.store.places()))


def _means_unsent(agent: MailAgent) -> bool:
    """Plain "open my draft" means the one that ELVIS has just told of."""
    return not (agent.request.slots or agent.listed_drafts) and bool(unsent(agent))


def _resume_unsent(agent: MailAgent) -> None:
    resume(agent, unsent(agent)[0])


class ResumingView(View):
    """What a prompt may say of the drafts that were found."""

    @property
    def drafts(self) -> list[DraftView]:
        return [DraftView.of(draft) for draft in self._agent.listed_drafts[:MAX_LISTED]]

    @property
    def draft_count(self) -> int:
        return len(self._agent.listed_drafts)

    @property
    def has_older_drafts(self) -> bool:
        return self.draft_count >= _MAX_OPENED


FEATURE = Feature(
    states=(Junction("drafts_found"), State("drafts")),
    routes=(
        Route("open_draft", "addressing", when=_means_unsent, do=_resume_unsent),
        Route("open_folder", "addressing", when=_folder_lacks_a_draft, do=_resume_unsent),
        *(Route(intent, "drafts_found", do=_find) for intent in ("open_draft", "list_drafts")),
        Route("discard_draft", "drafts_found", do=_find, lasting=True),
        *(Route(i, "drafts_found", "drafts", when=_is_about_the_list, do=_find) for i in _OPENING),
        Route("delete", "drafts_found", "drafts", when=_is_about_the_list, do=_find, lasting=True),
        Route(
            PROCEED,
            "addressing",
            "drafts_found",
            when=_is_meant("open_draft", *_OPENING),
            do=_open_found,
        ),
        Route(
            PROCEED,
            "done",
            "drafts_found",
            when=_is_meant(*_DISCARDING),
            do=_discard_found,
        ),
        Route(PROCEED, "drafts", "drafts_found"),
    ),
    view=ResumingView,
)
