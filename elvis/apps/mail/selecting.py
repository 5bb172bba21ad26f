"""Finds the messages that a request names, and moves among selections and folders.

"Nothing" is a claim: it is made only on a fresh listing, and after a look in the other folders.
"""

import re
from contextlib import suppress
from dataclasses import replace
from time import monotonic

from elvis.apps.mail.agent import ACTS, MailAgent
from elvis.apps.mail.feature import Feature, View
from elvis.apps.mail.interpreting import ABSENT
from elvis.apps.mail.lexicon import find_folder, place_called
from elvis.apps.mail.listings import worth_fetching
from elvis.apps.mail.outcomes import ObstacleError
from elvis.apps.mail.people import Correspondents, Sender, origin_of, people_of
from elvis.apps.mail.selection import MailFilter, Selection
from elvis.dialogue.design import Route, State
from elvis.mail.store import MailError, Place, Status
from elvis.nlu import SPARE, words_of

PRESENTING_STATES = ("matches", "pick", "summary", "count", "found_several", "overview")
"""Those in which ELVIS has just said what the selection holds."""

_QUESTIONS = ("read_by", "read_sender", "read_subject", "read_order", "summary_by")
_SEARCH_SECONDS = 3
_MAX_NAME_WORDS = 3
_THESE = frozenset(words_of("these those them here ones only"))
_MINE = frozenset(words_of("I I've my inbox altogether"))
_ALL = frozenset(words_of("all every everything anything any anyone anybody did has"))


def select(agent: MailAgent, *, here_only: bool = False) -> None:
    """Narrows the selection by the request, or else starts again from the whole folder.

    Mail that only another folder has is selected too, unless `here_only`.
    """
    slots = agent.request.slots
    _check_times(agent)
    if "amount" in slots and agent.selection.filter.handpicked:
        leave_selection(agent)
    if slots.get("status") == Status.NEW and not agent.turn.listed:
        agent.refresh()
    agent.poll()
    if agent.unlisted:
        _list_what_is_asked_for(agent)
    _select(agent)
    if not (agent.turn.found or agent.turn.listed) and agent.refresh():
        _select(agent)
    if not agent.turn.found:
        _look_further(agent, here_only)
    if agent.turn.found and "amount" in slots:
        _take_some(agent)


def select_within(agent: MailAgent) -> None:
    """Narrows the selection by the request, and never looks outside it."""
    _check_times(agent)
    within, wanted = agent.selection, wanted_by(agent)
    if not (found := wanted.apply(within.messages, agent.clock())):
        raise ObstacleError("none_of_those")
    agent.selections += (Selection(found, within.filter.narrowed(wanted), within.oldest_first),)
    _note_selected(agent)


def is_guessed_name(said: str, utterance: str) -> bool:
    """Whether words were taken for a sender, though neither written nor placed as a name is."""
    name = re.escape(said)
    as_a_name = (
        rf"(?i)\b(?:from|by|but|except|did|does|has|have) (?:the |my |our )?{name}\b"
        rf"|\b{name}(?:['’]?s\b| (?:e-?mails?|mail|messages?|stuff)\b)"
    )
    is_said = said.casefold() in utterance.casefold()
    return is_said and not (_is_written_as_name(said) or re.search(as_a_name, utterance))


def _is_written_as_name(said: str) -> bool:
    words = said.split()
    return len(words) <= _MAX_NAME_WORDS and all(word[0].isupper() for word in words)


def _check_times(agent: MailAgent) -> None:
    filters = (MailFilter.of(agent.request.slots, prefix) for prefix in ("", SPARE))
    if any(None in each.periods(agent.clock()) for each in filters):
        raise ObstacleError("unknown_time")


def names_mail(agent: MailAgent) -> bool:
    return bool(MailFilter.of(agent.request.slots)) or "position" in agent.request.slots


def point_at(agent: MailAgent) -> None:
    """Makes the message that the request names, or the latest of them, the open one, unread."""
    select(agent)
    if agent.turn.found:
        go_to_position(agent, agent.request.slots.get("position", "newest"))
        agent.move_to(agent.selection.at(agent.turn.index or 0))
        agent.body = None


def wanted_by(agent: MailAgent, prefix: str = "") -> MailFilter:
    """What the request names. Its sender may be one whose first message has only just come."""
    wanted = _among(agent.people, MailFilter.of(agent.request.slots, prefix))
    if prefix or agent.request.intent in ACTS:  # A batch reckons with its exceptions itself.
        return wanted
    return replace(wanted, without=tuple(wanted_by(agent, SPARE).with_new().apart()))


def is_of_whole_folder(agent: MailAgent) -> bool:
    """Whether the request's wording looks past the selection, as "do I have any" does."""
    said, intent, slots = {*words_of(agent.utterance)}, agent.request.intent, agent.request.slots
    wanted = MailFilter.of(slots)
    if said & _THESE or "in there" in agent.utterance or slots.get("scope") not in (None, "one"):
        return False
    is_by_date = wanted and slots.get("position") in ("newest", "oldest")
    if agent.selection.filter.gathered and (
        is_by_date or replace(wanted, sender=None, subject=None)
    ):
        return True  # What a search found is no folder to look for today's mail in.
    if intent in ACTS:
        is_many = slots.get("scope") != "one" and "position" not in slots
        return bool(wanted) and is_many and agent.state not in PRESENTING_STATES
    if (said & _ALL and slots) or (intent == "summarize" and "me" in said and "by" in slots):
        return True
    picks = intent == "read" and (wanted.sender or wanted.subject or not slots)
    return not picks and bool(said & _MINE) and not isinstance(slots.get("position"), int)


def found_nothing(agent: MailAgent) -> bool:
    return not agent.turn.found


def go_to_position(agent: MailAgent, position: object) -> None:
    if position in ("newest", "oldest"):
        agent.move_to(agent.selection.ordered(oldest_first=position == "oldest"))
        agent.note(end=position)
        position = 1
    count = len(agent.selection.messages)
    number = count if position == "last" else position
    if not isinstance(number, int) or not 1 <= number <= count:
        raise ObstacleError("too_few")
    agent.note(index=number - 1, sums_up=False)


def leave_selection(agent: MailAgent) -> None:
    agent.selections = agent.selections[:-1]
    if agent.selections:
        # The outer list's message is not the one last heard: nothing may act on it.
        agent.move_to(replace(agent.selection, current=None))


def named_folder(agent: MailAgent) -> str | None:
    said = agent.request.slots.get("folder")
    return find_folder(agent.folders, agent.store.places(), str(said)) if said else None


def _list_what_is_asked_for(agent: MailAgent) -> None:
    """A distant folder is listed by steps, and the request may need more than has come."""
    wanted, within = wanted_by(agent), agent.selection.filter
    if not wanted and agent.request.slots.get("scope") != "all":
        wanted = within
    listed = Selection(wanted.apply(agent.everything.messages, agent.clock()), wanted)
    most = worth_fetching(agent.request, len(listed.messages), agent.lacking(listed))
    agent.gather(wanted, most, oldest=agent.request.slots.get("position") in ("oldest", "last"))
    if not isinstance(wanted.sender, Sender) and isinstance(wanted_by(agent).sender, Sender):
        _list_what_is_asked_for(agent)  # The name has turned out to be somebody's.


def _among(people: Correspondents, wanted: MailFilter) -> MailFilter:
    if not wanted.sender or isinstance(wanted.sender, Sender):
        return wanted
    called = people.called(wanted.sender)
    trusted = [one for one in called if not one.suspect] or called
    return replace(wanted, sender=Sender.joined(trusted)) if trusted else wanted


def _select(agent: MailAgent) -> None:
    slots, within, wanted = agent.request.slots, agent.selection, wanted_by(agent)
    # "What's new" is about the whole folder, whatever came before it.
    is_general = agent.request.intent == "summarize" and wanted == MailFilter(status=Status.NEW)
    afresh = is_general or slots.get("scope") == "all" or (wanted.sender and within.filter.sender)
    afresh = afresh or is_of_whole_folder(agent)
    if not afresh and _means_this_list(agent, wanted):
        agent.note(wanted=within.filter, found=len(within.messages))
    elif (within.filter and not afresh and _narrow(agent, wanted)) or _start_again(agent, wanted):
        _note_selected(agent)
    else:
        agent.note(wanted=wanted, found=0)


def _note_selected(agent: MailAgent) -> None:
    agent.note(wanted=agent.selection.filter, found=len(agent.selection.messages), sums_up=True)


def _means_this_list(agent: MailAgent, wanted: MailFilter) -> bool:
    """As in "read them", or "the second new message" while in the new ones."""
    within = agent.selection
    if not within.messages or within.filter.narrowed(wanted) != within.filter:
        return False
    return "position" in agent.request.slots or bool(within.filter and not wanted)


def _narrow(agent: MailAgent, wanted: MailFilter) -> bool:
    within, now = agent.selection, agent.clock()
    narrowed = within.filter.narrowed(wanted)
    if narrowed != within.filter:
        if found := wanted.apply(within.messages, now):
            agent.selections += (Selection(found, narrowed, within.oldest_first),)
        return bool(found)
    if narrowed.handpicked or narrowed.folder:
        return False
    if found := narrowed.apply(agent.everything.messages, now):
        # The same request again: what has been heard is no longer new, and more may have come.
        renewed = Selection(found, narrowed).ordered(oldest_first=within.oldest_first)
        if renewed.messages != within.messages:
            agent.move_to(renewed)
    return bool(found)


def _start_again(agent: MailAgent, wanted: MailFilter) -> bool:
    if found := wanted.apply(agent.everything.messages, agent.clock()):
        agent.selections = (Selection(found, wanted),)
    return bool(found)


def _take_some(agent: MailAgent) -> None:
    """As in "the first two" or "the oldest ten"."""
    slots, selection = agent.request.slots, agent.selection
    if slots["position"] != 1:
        selection = selection.ordered(oldest_first=slots["position"] == "oldest")
    some = selection.only(selection.messages[: slots["amount"]])
    agent.selections += (some,)
    agent.note(found=len(some.messages), sums_up=True)


def _look_further(agent: MailAgent, here_only: bool) -> None:
    wanted = agent.turn.wanted
    agent.note(searched=(agent.folder,))
    if wanted.status == Status.NEW:
        # Mail stops being new when a call ends, heard or not.
        unread = replace(wanted, status=Status.UNREAD)
        if found := unread.apply(agent.everything.messages, agent.clock()):
            agent.note(instead=Selection(found, unread))
            agent.selections = agent.selections if here_only else (Selection(found, unread),)
    elif (wanted.sender or wanted.subject) and not agent.rehearsing:
        elsewhere = _search_other_folders(agent, _among(agent.people, wanted))
        if elsewhere and here_only:
            agent.note(instead=elsewhere, searched=(agent.folder,))
        elif elsewhere:
            agent.selections = (elsewhere,)
            agent.learn_names(elsewhere.messages)
            _note_selected(agent)


def _search_other_folders(agent: MailAgent, wanted: MailFilter) -> Selection | None:
    """The matches in the first folder that has any. Only those really searched are noted."""
    places, deadline = agent.store.places(), monotonic() + _SEARCH_SECONDS
    skipped = {agent.folder, places.get(Place.DRAFTS), places.get(Place.SENT)}
    rank = {places.get(Place.JUNK): 2, places.get(Place.TRASH): 1, places.get(Place.ARCHIVE): -1}
    rank[agent.store.home] = -2
    for folder in sorted(agent.folders, key=lambda name: rank.get(name, 0)):
        if folder in skipped or monotonic() > deadline:
            continue
        with suppress(MailError):
            if (messages := agent.store.glance(folder)) is None:
                continue
            messages = [m for m in messages if agent.account in ("", m.account)]
            origins = tuple(dict.fromkeys(map(origin_of, messages)))
            people = people_of(origins, (*agent.lexicon.met, *reversed(origins)))
            there = replace(_among(people, wanted), folder=folder)
            if found := there.apply(messages, agent.clock()):
                return Selection(found, there)
            agent.note(searched=(*agent.turn.searched, folder))
    return None


def _go_home(agent: MailAgent) -> None:
    if agent.folder != agent.store.home:
        agent.refresh(agent.store.home)
    agent.poll()
    agent.selections = ()


def _open_folder(agent: MailAgent) -> None:
    if folder := named_folder(agent):
        agent.refresh(folder)
    else:
        raise ObstacleError("no_folder")


def _names_a_folder(agent: MailAgent) -> bool:
    said = str(agent.request.slots.get("folder", ""))
    return bool(said and (place_called(said) or named_folder(agent)))


def _is_nested(agent: MailAgent) -> bool:
    return len(agent.selections) > 1


class SelectingView(View):
    """What a prompt may say of a search."""

    @property
    def sought(self) -> MailFilter:
        """What was not found, without any words that ELVIS did not understand."""
        wanted = self.turn.wanted
        return replace(
            wanted,
            sender=None if self.unknown_sender else wanted.sender,
            subject=None if "subject" in self._agent.request.free_slots else wanted.subject,
        )

    @property
    def whole_folder(self) -> bool:
        """A bare question was about all the mail, and not about the selection."""
        return not self._agent.request.slots and is_of_whole_folder(self._agent)

    @property
    def also_new(self) -> int:
        """How many new messages the selection would hold, but for its asking for unread ones."""
        agent, wanted = self._agent, self.selected
        if wanted.status != Status.UNREAD or agent.selection.messages[0].status is Status.NEW:
            return 0
        new = replace(wanted, status=Status.NEW)
        return len(new.apply(agent.everything.messages, agent.clock()))

    @property
    def absent_sender(self) -> str:
        return str(self._agent.request.slots.get(ABSENT, ""))

    @property
    def partial(self) -> bool:
        """The server shows only the newest part of a folder that was searched."""
        return any(map(self._agent.store.is_partial, self.turn.searched))

    @property
    def unknown_sender(self) -> bool:
        """The words for the sender are in no list, and are not written as a name either."""
        said = self.turn.wanted.sender
        if not said or isinstance(said, Sender):
            return False
        return not _is_written_as_name(said)

    @property
    def guessed_sender(self) -> bool:
        """Nor did the caller put them as a name, so they may have meant something else."""
        agent, said = self._agent, str(self.turn.wanted.sender)
        is_open = agent.strategy["understanding"] == "open" and self.unknown_sender
        return is_open and is_guessed_name(said, agent.utterance)

    @property
    def namesakes(self) -> int:
        """How many messages bear the selected sender's name, and come from another address."""
        sender, agent = self.selected.sender, self._agent
        if not isinstance(sender, Sender) or sender.suspect:
            return 0
        others = agent.people.namesakes(sender)
        return len(Sender.joined(others).wrote(agent.everything.messages)) if others else 0


FEATURE = Feature(
    states=(State("inbox"), State("folders"), State("no_match")),
    routes=(
        *(
            route
            for intent in ("back", "cancel")
            for route in (
                Route(intent, "matches", _QUESTIONS, when=lambda agent: agent.selection.filter),
                Route(intent, "matches", when=_is_nested, do=leave_selection),
                Route(intent, "inbox", do=leave_selection),
            )
        ),
        Route("inbox", "inbox", do=_go_home),
        Route("open_folder", "inbox", when=_names_a_folder, do=_open_folder),
        Route("open_folder", "folders", aside=True),
    ),
    view=SelectingView,
    view_parts=(Selection,),
)
