"""Marks, moves and deletes messages, and undoes that. ELVIS says only what the store really did."""

from contextlib import suppress
from dataclasses import dataclass, replace

from elvis.apps.mail.agent import MARKS, MailAgent
from elvis.apps.mail.feature import Feature, View
from elvis.apps.mail.outcomes import Change, ObstacleError
from elvis.apps.mail.selection import Messages, index_of
from elvis.dialogue.design import PROCEED, Junction, Route, State
from elvis.mail.sentences import topic_of
from elvis.mail.store import Action, Envelope, MailError, Outcome, Trouble

REFUSALS = ("no", "cancel", "back", "undo")


@dataclass(frozen=True)
class PastAct:
    """An act of an earlier call, as ELVIS names it before undoing it."""

    act: str
    count: int
    senders: list[str]
    subject: str
    """Of the first message."""
    folder: str
    days_ago: int


def check_writable(agent: MailAgent) -> None:
    if not agent.store.writable:
        raise ObstacleError(Trouble.READ_ONLY.value)


def act_on(agent: MailAgent, act: str, messages: Messages, folder: str | None = None) -> None:
    """Raises an obstacle if nothing changed, so that no prompt can claim that something did."""
    outcome = agent.store.act(Action(act), messages, folder or "")
    if outcome.changed or outcome.unsure:
        agent.changes += (Change(act, outcome.serial),)
    is_mark = act in MARKS
    agent.note(elsewhere=messages[0].folder != agent.folder, is_pending=bool(outcome.serial))
    agent.marked_ids = frozenset(message.id for message in messages if is_mark)
    agent.update({**outcome.changed} if is_mark else dict.fromkeys(outcome.changed))
    agent.update(dict.fromkeys(message.id for message in outcome.gone))
    if not is_mark:
        new = {message.folder for message in outcome.changed.values()} - {*agent.folders}
        agent.folders = (*agent.folders, *new)
    if outcome.already and not (outcome.changed or outcome.trouble or outcome.gone):
        agent.note(already=len(outcome.already), acted_on=outcome.already[0])
        raise ObstacleError(f"already_{act}" if is_mark else "already_there")
    _report(agent, act, outcome)


def _report(agent: MailAgent, name: str, outcome: Outcome) -> None:
    changed = outcome.changed
    # A message that is moved gets a new id.
    agent.opened_ids |= {changed[old].id for old in agent.opened_ids & changed.keys()}
    trouble = outcome.trouble.value if outcome.trouble else ""
    counts = {group: len(getattr(outcome, group)) for group in ("gone", "failed", "unsure")}
    agent.note(acted=len(changed), already=len(outcome.already), trouble=trouble, **counts)
    if not changed:
        raise ObstacleError(trouble or (Trouble.GONE.value if outcome.gone else "already_undone"))
    agent.note(outcome=name, acted_on=agent.named(next(iter(changed.values()))))


def _changeable_message(agent: MailAgent) -> Envelope:
    check_writable(agent)
    return agent.require_current()


def _act_on_current(agent: MailAgent) -> None:
    act_on(agent, agent.request.intent, (_changeable_message(agent),))


def _delete_current(agent: MailAgent) -> None:
    act_on(agent, "delete", (_changeable_message(agent),))


def _find_last_act(agent: MailAgent) -> None:
    agent.to_undo = agent.store.last_act()
    if agent.store.has_setbacks():  # The caller may mean an act that has not happened.
        raise ObstacleError("setback")
    if agent.to_undo is None:
        raise ObstacleError("nothing_to_undo")


def _is_of_earlier_call(agent: MailAgent) -> bool:
    return bool(agent.to_undo and not agent.to_undo.in_this_call)


def _undo(agent: MailAgent) -> None:
    act = agent.to_undo
    assert act
    outcome = agent.store.undo()
    if act.in_this_call and not (outcome.failed or outcome.unsure):
        agent.changes = agent.changes[:-1]
    agent.marked_ids, back = frozenset(), tuple(outcome.changed.values())
    if act.action in MARKS:
        agent.update({message.id: message for message in back})
    elif back:
        if agent.selection.filter.folder or act.folder == agent.folder:
            agent.selections = ()  # The caller may be among the messages that have left.
        _put_back(agent, tuple(message for message in back if message.folder == agent.folder))
        with suppress(MailError):
            agent.refresh()
    _report(agent, f"undo_{act.action}", outcome)


def _put_back(agent: MailAgent, messages: Messages) -> None:
    """In their old places in every list. A single one becomes the open message."""
    listed = {message.id for message in agent.everything.messages}
    messages = tuple(message for message in messages if message.id not in listed)
    now, lists = agent.clock(), agent.selections or (agent.everything,)
    agent.everything = agent.everything.including(messages, now)
    agent.selections = tuple(selection.including(messages, now) for selection in lists)
    if len(messages) == 1:
        selection = agent.selection
        place = index_of(selection.messages, messages[0])
        agent.move_to(replace(selection, current=None) if place is None else selection.at(place))
        agent.body = None


def _keep(agent: MailAgent) -> None:
    agent.note(outcome="kept")


class ChangingView(View):
    """What a prompt may say of undo."""

    @property
    def changes(self) -> int:
        return len(self._agent.changes)

    @property
    def past_act(self) -> PastAct | None:
        if (act := self._agent.to_undo) is None:
            return None
        senders = list(dict.fromkeys(map(str, self._agent.people.of_each(act.messages))))
        days = self._agent.clock().astimezone().date() - act.time.astimezone().date()
        subject = topic_of(act.messages[0].subject)
        return PastAct(act.action.value, len(act.messages), senders, subject, act.folder, days.days)


FEATURE = Feature(
    states=(
        State("confirm_delete", guarded=True),
        Junction("undoing"),
        State("confirm_undo", guarded=True),
        State("done"),
    ),
    routes=(
        *(Route(act, "done", do=_act_on_current, aside=True, lasting=True) for act in MARKS),
        Route("archive", "done", do=_act_on_current, lasting=True),
        Route("delete", "confirm_delete", do=_changeable_message),
        Route("yes", "done", "confirm_delete", do=_delete_current, lasting=True),
        *(Route(intent, "done", "confirm_delete", do=_keep) for intent in REFUSALS),
        Route("yes", "done", "confirm_undo", do=_undo, lasting=True),
        *(Route(intent, "done", "confirm_undo", do=_keep) for intent in ("no", "cancel", "back")),
        # "Go ahead" is no clear yes, but neither is it a wish for the next message.
        *(Route("go_on", state, state) for state in ("confirm_delete", "confirm_undo")),
        Route("undo", "undoing", do=_find_last_act, lasting=True),
        Route(PROCEED, "confirm_undo", "undoing", when=_is_of_earlier_call),
        Route(PROCEED, "done", "undoing", do=_undo),
    ),
    view=ChangingView,
    view_parts=(PastAct,),
)
