"""Reading: the read strategies, opening a message, and moving from one to the next."""

from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.feature import Feature, View
from elvis.apps.mail.outcomes import ObstacleError
from elvis.apps.mail.passages import passage_of
from elvis.apps.mail.selecting import PRESENTING_STATES, found_nothing, go_to_position, select
from elvis.apps.mail.selection import index_of
from elvis.apps.mail.summaries import menu
from elvis.dialogue.design import PROCEED, Choice, Junction, Route, State, chose
from elvis.dialogue.prompt import Passage
from elvis.mail.store import Body
from elvis.nlu import Meaning

READ = Choice("read", ("first", "summary-only", "choice-prompt"), default="first")


def _lacks_parameters(agent: MailAgent) -> bool:
    """A bare "read" that ELVIS should ask about, since nothing is selected."""
    slots = dict(agent.request.slots)
    if agent.strategy["initiative"] == "system" and slots.get("scope") == "all":
        del slots["scope"]
    elif agent.selection.filter or agent.state in PRESENTING_STATES:
        return False
    return not slots and agent.strategy["initiative"] != "mixed"


def _select_for_reading(agent: MailAgent) -> None:
    """Also settles which message to open, unless that is for the read strategy to decide."""
    before, depth, slots = agent.selection, len(agent.selections), agent.request.slots
    select(agent)
    if not agent.turn.found:
        return
    selection = agent.selection
    just_presented = agent.state in PRESENTING_STATES and selection.filter == before.filter
    if "amount" in slots:
        agent.note(index=0)
    elif "position" in slots:
        go_to_position(agent, slots["position"])
    elif agent.turn.found == 1 and len(agent.selections) > depth > 0:
        # One of a list was picked: stay in the list, so that "next" moves on in it.
        agent.selections = agent.selections[:-1]
        agent.note(index=index_of(before.messages, selection.messages[0]), sums_up=False)
    elif agent.turn.found == 1:
        agent.note(index=0)
    elif not agent.turn.sums_up or (just_presented and "sender" not in slots):
        agent.note(index=max(selection.following - 1, 0), sums_up=False)


def _is_on_menu(agent: MailAgent) -> bool:
    slots = agent.request.slots
    return int(slots["key"]) <= len(menu(agent, slots["menu"]))


def _select_from_menu(agent: MailAgent) -> None:
    slots = agent.request.slots
    chosen = menu(agent, slots["menu"])[slots["key"] - 1]
    agent.request = Meaning("read", {slots["menu"]: chosen, "scope": "all"})
    _select_for_reading(agent)


def _has_next(agent: MailAgent) -> bool:
    return agent.selection.following < len(agent.selection.messages)


def _has_previous(agent: MailAgent) -> bool:
    return agent.selection.preceding >= 0


def _open_chosen(agent: MailAgent) -> None:
    open_message(agent, agent.turn.index or 0)


def _open_next(agent: MailAgent) -> None:
    open_message(agent, agent.selection.following)


def _open_previous(agent: MailAgent) -> None:
    open_message(agent, agent.selection.preceding)


def _open_again(agent: MailAgent) -> None:
    """With no message open, "read it" can only mean the one that is next."""
    selection, whole = agent.selection, agent.request.intent == "read_whole"
    if selection.current is None and not _has_next(agent):
        raise ObstacleError("no_message")
    open_message(agent, selection.following - bool(selection.current))
    agent.note(whole=whole)


def open_message(agent: MailAgent, index: int) -> None:
    agent.touching = message = agent.selection.messages[index]
    agent.body = Body("", "", "") if agent.rehearsing else agent.store.body(message)
    agent.move_to(agent.selection.at(index))
    agent.opened_ids |= {message.id}
    agent.recent = ()


class ReadingView(View):
    """What a prompt may say of the open message."""

    @property
    def body(self) -> Passage:
        body, message = self._agent.body, self.message
        if body is None or message is None:
            return Passage()
        # Without the cue, a message that could not be read is not marked as heard.
        cue = message.id if body.readable else None
        return passage_of(body.whole if self.turn.whole else body.text, cue, body.headings)

    @property
    def usual_address(self) -> str:
        """Where the message has a known name on a strange address, that name's own address."""
        current = self._agent.selection.current
        return self._agent.people.usual_address(current) if current else ""

    def hint(self, intent: str) -> bool:
        """Whether to tell of a command unasked: not once it has been used, except in a study."""
        agent = self._agent
        is_fixed = agent.goals or agent.strategy["initiative"] == "system"
        return self.guiding and bool(is_fixed or intent not in agent.practised)

    @property
    def messages_heard(self) -> int:
        return len(self._agent.heard_ids)

    @property
    def unmarked(self) -> bool:
        return self._agent.warn_unmarked

    @property
    def menu(self) -> list[str]:
        """The senders or subjects that the keys from 1 up stand for."""
        return menu(self._agent, "sender" if self._agent.state == "read_sender" else "subject")


FEATURE = Feature(
    states=(
        *map(State, ("read_by", "read_sender", "read_subject", "read_order")),
        Junction("selected"),
        Junction("several", choice=READ),
        *map(State, ("matches", "pick", "reading", "list_end")),
        Junction("advancing"),
    ),
    routes=(
        Route("read", "read_by", when=_lacks_parameters),
        Route("read", "selected", do=_select_for_reading),
        Route("menu_key", "selected", when=_is_on_menu, do=_select_from_menu),
        Route("by_sender", "read_sender"),
        Route("by_subject", "read_subject"),
        Route("by_order", "read_order"),
        Route(PROCEED, "no_match", "selected", when=found_nothing),
        Route(PROCEED, "several", "selected", when=lambda agent: agent.turn.index is None),
        Route(PROCEED, "reading", "selected", do=_open_chosen),
        Route(PROCEED, "matches", "several", when=chose(READ, "summary-only")),
        Route(PROCEED, "pick", "several", when=chose(READ, "choice-prompt")),
        Route(PROCEED, "reading", "several", do=_open_chosen),
        Route("read_again", "reading", do=_open_again),
        Route("read_whole", "reading", do=_open_again),
        Route("next", "advancing", do=MailAgent.poll),
        Route("go_on", "advancing", do=MailAgent.poll),
        Route(PROCEED, "reading", "advancing", when=_has_next, do=_open_next),
        Route(PROCEED, "list_end", "advancing", do=lambda agent: agent.note(outcome="end")),
        Route("previous", "reading", when=_has_previous, do=_open_previous),
        Route("previous", "list_end", do=lambda agent: agent.note(outcome="start")),
        Route("back", "reading", "reading", when=_has_previous, do=_open_previous),
    ),
    view=ReadingView,
)
