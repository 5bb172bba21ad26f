"""Actions that change messages, and their undoing."""

from collections.abc import Mapping
from dataclasses import replace

from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.records import MARKS, Change, ObstacleError
from elvis.apps.mail.selection import Messages, index_of
from elvis.mailbox.store import Delivery, Envelope, MailError, Place, Status, Trouble

_FLAGS = ("flag", "unflag")
_PLACES = {"archive": Place.ARCHIVE, "delete": Place.TRASH}


def check_writable(agent: MailAgent) -> None:
    if not agent.store.writable:
        raise ObstacleError(Trouble.READ_ONLY.value)


def changeable_message(agent: MailAgent) -> Envelope:
    check_writable(agent)
    return agent.require_current()


def act_on_current(agent: MailAgent) -> None:
    act_on(agent, agent.request.intent, (changeable_message(agent),))


def delete_current(agent: MailAgent) -> None:
    act_on(agent, "delete", (changeable_message(agent),))


def act_on(agent: MailAgent, act: str, messages: Messages, folder: str | None = None) -> None:
    if act in MARKS:
        _mark(agent, act, messages)
    else:
        _move(agent, act, messages, folder or _PLACES[act])


def undo(agent: MailAgent) -> None:
    if not agent.changes:
        raise ObstacleError("nothing_to_undo")
    change = agent.changes[-1]
    agent.changes = agent.changes[:-1]
    if change.act in (Delivery.SENT, Delivery.UNSURE):
        raise ObstacleError(f"already_{change.act}")
    # Some may have been moved on, and lost there.
    here = tuple(message for message in change.messages if message.folder == change.folder)
    change = replace(change, messages=here)
    if not change.messages:
        raise ObstacleError(Trouble.GONE.value)
    try:
        if change.origin:
            _move_back(agent, change, change.origin)
        else:
            _store_marks(agent, change.act, change.messages)
            _report(agent, f"undo_{change.act}", change.messages)
    except MailError as error:
        if error.trouble is not Trouble.GONE:  # Else it would bar the way to earlier changes.
            agent.changes += (change,)
        raise


def _mark(agent: MailAgent, act: str, messages: Messages) -> None:
    status = Status.READ if act == "mark_read" else Status.UNREAD
    marked = tuple(replace(m, flagged=act == "flag", status=status) for m in messages)
    changes = (*agent.changes, Change(act, messages, agent.folder))
    if len(messages) > 1:  # The line may break when some are marked, and undo must cover those.
        agent.changes = changes
    _store_marks(agent, act, marked)
    agent.changes = changes
    _report(agent, act, messages)


def _store_marks(agent: MailAgent, act: str, messages: Messages) -> None:
    """Sets only the mark that `act` is about: the other may have changed since."""
    flags, store = act in _FLAGS, agent.store
    for on in (True, False):
        some = [m for m in messages if on == (m.flagged if flags else m.status is Status.READ)]
        if len(messages) == len(some) == 1:  # Only this way does a store tell that it has gone.
            (store.set_flagged if flags else store.set_read)(some[0], on)
        elif some:
            store.mark_all(some, **{"flagged" if flags else "read": on})
    wanted = {message.id: message for message in messages}
    agent.update(
        {
            m.id: replace(m, flagged=new.flagged) if flags else replace(m, status=new.status)
            for m in agent.everything.messages
            if (new := wanted.get(m.id))
        }
    )


def _move(agent: MailAgent, act: str, messages: Messages, to: Place | str) -> None:
    moved = agent.store.move_all(messages, to)
    if not moved:
        agent.update(dict.fromkeys(message.id for message in messages))
        raise ObstacleError(Trouble.GONE.value)
    there = tuple(moved.values())
    folder = there[0].folder
    if folder == agent.folder:
        raise ObstacleError("already_there")
    if folder not in agent.folders:
        agent.folders = (*agent.folders, folder)
    agent.update(dict.fromkeys(moved))
    _follow(agent, moved)
    agent.changes += (Change(act, there, folder, agent.folder),)
    _report(agent, act, there, missed=len(messages) - len(there))


def _move_back(agent: MailAgent, change: Change, origin: str) -> None:
    moved = agent.store.move_all(change.messages, origin)
    _follow(agent, moved)
    if not moved:
        raise ObstacleError(Trouble.GONE.value)
    if left := tuple(message for message in change.messages if message.id not in moved):
        agent.changes += (replace(change, messages=left),)
    back = tuple(moved.values())
    agent.update(dict.fromkeys(moved))  # The caller may be in the folder that they leave.
    if origin == agent.folder:
        _put_back(agent, back)
    _report(agent, f"undo_{change.act}", back, missed=len(left))


def _follow(agent: MailAgent, moved: Mapping[str, Envelope]) -> None:
    """A message that is moved gets a new id, which all that is remembered of it must follow."""

    def followed(message: Envelope) -> Envelope:
        new = moved.get(message.id)
        return replace(message, id=new.id, folder=new.folder) if new else message

    agent.changes = tuple(
        replace(change, messages=tuple(map(followed, change.messages))) for change in agent.changes
    )
    agent.opened_ids |= {moved[old].id for old in agent.opened_ids & moved.keys()}


def _put_back(agent: MailAgent, messages: Messages) -> None:
    """In their old places in every list. A single one becomes the open message."""
    now, lists = agent.clock(), agent.selections or (agent.everything,)
    agent.everything = agent.everything.including(messages, now)
    agent.selections = tuple(selection.including(messages, now) for selection in lists)
    if len(messages) == 1:
        selection = agent.selection
        place = index_of(selection.messages, messages[0])
        agent.move_to(replace(selection, current=None) if place is None else selection.at(place))
        agent.body = None


def _report(agent: MailAgent, outcome: str, messages: Messages, missed: int = 0) -> None:
    agent.note(outcome=outcome, acted_on=messages[0], acted=len(messages), missed=missed)
