"""Saying what matters first: the overview, what needs an answer, and why."""

import re
from dataclasses import dataclass, replace
from datetime import timedelta

from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.feature import Feature, View
from elvis.apps.mail.outcomes import ObstacleError
from elvis.apps.mail.searching import finder_for, gather, is_offered, quoted, short_topic
from elvis.apps.mail.selecting import wanted_by
from elvis.dialogue.design import Choice, Route, State
from elvis.dialogue.prompt import Passage
from elvis.mail.senders import SenderKind
from elvis.mail.store import Status
from elvis.mail.triage import Assessment

OVERVIEW = Choice("overview", ("names", "counts", "quotes"), default="names")
"""Whether ELVIS names what matters, only counts it, or also quotes what is asked."""
MAX_ASSESSED = 500

_BUSY = 20
"""With so much unheard mail, "what's new" gets the overview and not a list of senders."""
_RECENT = timedelta(days=14)
_NAMED_CHARACTERS = 230
"""Keeps the overview under half a minute."""
_QUOTED = 2
_TOPIC_WORDS = 5
_FOR_AN_OVERVIEW = re.compile(r"(?i)\b(?:overview|catch me up|brief|rundown|headlines)")


def _is_busy_morning(agent: MailAgent) -> bool:
    slots = {name: value for name, value in agent.request.slots.items() if name != "scope"}
    is_general = slots == {"status": Status.NEW} or (
        not slots and not agent.selection.filter and _FOR_AN_OVERVIEW.search(agent.utterance)
    )
    if not is_general or agent.rehearsing or agent.goals or not is_offered(agent):
        return False
    return sum(m.status is not Status.READ for m in agent.everything.messages) >= _BUSY


def _triage(agent: MailAgent) -> None:
    """Takes in unheard mail. What has been read may still wait for an answer, for two weeks."""
    finder, now = finder_for(agent), agent.clock()
    for_answers = agent.request.slots.get("need") == "answer"
    wanted = replace(wanted_by(agent), status=None, subject=None)
    messages = wanted.apply(agent.everything.messages, now)
    unheard = [m for m in messages if m.status is not Status.READ]
    recent = [m for m in messages if m.status is Status.READ and m.date and m.date > now - _RECENT]
    looked_at = [*unheard, *(recent if for_answers or not unheard else ())]
    assessed = finder.triage(looked_at[:MAX_ASSESSED])
    pressing = [each for each in assessed if (each.needs_answer if for_answers else each.matters)]
    agent.assessments = {each.envelope.id: each for each in assessed}
    is_cut = len(looked_at) > MAX_ASSESSED or any(each.unexamined for each in assessed)
    is_cut |= bool(agent.unlisted.new or agent.unlisted.unread)
    agent.note(found=len(pressing), incomplete=is_cut, wanted=wanted)
    agent.selections, agent.summary_page = (), 0
    if pressing:
        gather(agent, [each.envelope for each in pressing], "pressing", at=None)


def _explain(agent: MailAgent) -> None:
    selection = agent.selection
    if not selection.current and selection.filter.gathered == "pressing":
        number = agent.request.slots.get("position", 1)
        if not isinstance(number, int) or not 0 < number <= len(selection.messages):
            raise ObstacleError("too_few")
        agent.move_to(selection.at(number - 1))
    message = agent.require_current()
    if message.id not in agent.assessments:
        agent.assessments = {message.id: finder_for(agent).triage([message])[0]}


@dataclass(frozen=True)
class Pressing:
    """A message that matters, as the overview names it."""

    sender: str
    topic: str
    asks: bool
    has_deadline: bool
    words: Passage


def _named(agent: MailAgent) -> list[Pressing]:
    """As many as there is time to name."""
    named, room = list[Pressing](), _NAMED_CHARACTERS
    for message in agent.selection.messages[agent.summary_page :]:
        reasons = agent.assessments[message.id]
        sender, topic = agent.named(message).sender, short_topic(message, _TOPIC_WORDS)
        # A digit or a sign takes a whole word to say.
        signs = len(re.findall(r"[^\w\s]|\d", sender + topic))
        room -= len(sender + topic) + 5 * signs + 15 * (1 + bool(reasons.deadline))
        if named and room < 0:
            break
        words = quoted(list(filter(None, [reasons.request or reasons.deadline])))
        named.append(Pressing(sender, topic, reasons.needs_answer, bool(reasons.deadline), words))
    return named[:_QUOTED] if agent.strategy.get(OVERVIEW.name) == "quotes" else named


def _name_more(agent: MailAgent) -> None:
    is_of_pressing = agent.selection.filter.gathered == "pressing"
    agent.summary_page += len(_named(agent)) if is_of_pressing else 0
    if not is_of_pressing or agent.summary_page >= len(agent.selection.messages):
        raise ObstacleError("nothing_else")
    agent.note(found=len(agent.selection.messages))


@dataclass(frozen=True)
class TriageCounts:
    """How much unheard mail there is of each kind."""

    total: int
    people: int
    notifications: int
    bulk: int


class PrioritizingView(View):
    """What a prompt may say of what matters."""

    @property
    def for_answers(self) -> bool:
        return self._agent.request.slots.get("need") == "answer"

    @property
    def tally(self) -> TriageCounts:
        messages = self.turn.wanted.apply(self._agent.everything.messages, self._agent.clock())
        kinds = [message.kind for message in messages if message.status is not Status.READ]
        people, notifications = kinds.count(SenderKind.PERSON), kinds.count(SenderKind.NOTIFICATION)
        return TriageCounts(len(kinds), people, notifications, len(kinds) - people - notifications)

    @property
    def pressing(self) -> list[Pressing]:
        return _named(self._agent) if self.turn.found else []

    @property
    def passed(self) -> int:
        """How many of those that matter were named before the caller asked for more."""
        return self._agent.summary_page

    @property
    def reasons(self) -> Assessment | None:
        current = self._agent.selection.current
        return self._agent.assessments.get(current.id) if current else None

    @property
    def reason_words(self) -> Passage:
        reasons = self.reasons
        sentences = (reasons.request, reasons.deadline) if reasons and reasons.matters else ()
        return quoted(list(filter(None, dict.fromkeys(sentences))))


FEATURE = Feature(
    states=(State("overview", choice=OVERVIEW), State("why")),
    routes=(
        Route("triage", "overview", when=is_offered, do=_triage),
        Route("summarize", "overview", when=_is_busy_morning, do=_triage),
        Route("summarize_more", "overview", "overview", do=_name_more),
        Route("why", "why", when=is_offered, do=_explain, aside=True),
    ),
    view=PrioritizingView,
    view_parts=(Assessment, Pressing, TriageCounts),
)
