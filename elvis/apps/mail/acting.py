"""Actions that change a message, and their undoing."""

from dataclasses import replace

from elvis.apps.mail.agent import Change, MailAgent, ObstacleError
from elvis.apps.mail.selection import index_of
from elvis.mailbox.store import Delivery, Envelope, Place, Status, Trouble

_PLACES = {"archive": Place.ARCHIVE, "delete": Place.TRASH}


def changeable_message(agent: MailAgent) -> Envelope:
    if not agent.store.writable:
        raise ObstacleError(Trouble.READ_ONLY.value)
    return agent.require_current()


def check_changeable(agent: MailAgent) -> None:
    changeable_message(agent)


def mark(agent: MailAgent) -> None:
    message, act = changeable_message(agent), agent.request.intent
    if act in ("flag", "unflag"):
        marked = replace(message, flagged=act == "flag")
    else:
        marked = replace(message, status=Status.READ if act == "mark_read" else Status.UNREAD)
    _store_marks(agent, act, marked)
    _remember(agent, Change(act, message, marked))


def archive(agent: MailAgent) -> None:
    _move(agent, "archive")


def delete(agent: MailAgent) -> None:
    _move(agent, "delete")


def undo(agent: MailAgent) -> None:
    if not agent.changes:
        raise ObstacleError("nothing_to_undo")
    *earlier, change = agent.changes
    if change.act in (Delivery.SENT, Delivery.UNSURE):
        raise ObstacleError(f"already_{change.act}")
    if change.act in _PLACES:
        restored = agent.store.move(change.after, change.before.folder)
        earlier = [_renamed(older, change.before, restored) for older in earlier]
        _bring_back(agent, restored)
    else:
        _store_marks(agent, change.act, change.before)
    agent.changes = tuple(earlier)
    agent.note(outcome=f"undo_{change.act}", acted_on=change.before)


def _move(agent: MailAgent, act: str) -> None:
    message = changeable_message(agent)
    moved = agent.store.move(message, _PLACES[act])
    if moved.folder == message.folder:
        raise ObstacleError("already_there")
    if moved.folder not in agent.folders:
        agent.folders = (*agent.folders, moved.folder)
    agent.update(message, None)
    _remember(agent, Change(act, message, moved))


def _store_marks(agent: MailAgent, act: str, message: Envelope) -> None:
    """Sets only the mark that `act` is about: the other may have changed since."""
    shown = next((m for m in agent.everything.messages if m.id == message.id), message)
    if act in ("flag", "unflag"):
        agent.store.set_flagged(message, message.flagged)
        agent.update(message, replace(shown, flagged=message.flagged))
    else:
        agent.store.set_read(message, message.status is Status.READ)
        agent.update(message, replace(shown, status=message.status))


def _remember(agent: MailAgent, change: Change) -> None:
    agent.changes += (change,)
    agent.note(outcome=change.act, acted_on=change.before)


def _renamed(change: Change, old: Envelope, new: Envelope) -> Change:
    """A message that is moved back gets a new id, which older changes must follow."""
    if change.before.id != old.id:
        return change
    return replace(
        change, before=replace(change.before, id=new.id), after=replace(change.after, id=new.id)
    )


def _bring_back(agent: MailAgent, message: Envelope) -> None:
    """Makes a restored message the current one, in its old place in every list."""
    if message.folder != agent.folder:
        return
    now = agent.clock()
    lists = agent.selections or (agent.everything,)
    agent.everything = agent.everything.including(message)
    agent.selections = tuple(s.including(message) if s.admits(message, now) else s for s in lists)
    selection = agent.selection
    place = index_of(selection.messages, message)
    agent.move_to(replace(selection, current=None) if place is None else selection.at(place))
    agent.body = None
