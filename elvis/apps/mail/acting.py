"""Actions that change a message, and their undoing."""

from dataclasses import replace

from elvis.apps.mail.agent import Change, MailAgent, ObstacleError
from elvis.mailbox.store import Envelope, Place, Status, Trouble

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
    if change.act == "send":
        raise ObstacleError("already_sent")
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
    return Change(change.act, replace(change.before, id=new.id), replace(change.after, id=new.id))


def _bring_back(agent: MailAgent, message: Envelope) -> None:
    """Makes a restored message the current one, where the caller now is in the list."""
    if message.folder != agent.folder:
        return
    selection = agent.selection
    everything = agent.everything.messages
    agent.everything = replace(agent.everything, messages=(message, *everything))
    if message in selection.filter.apply([message], agent.clock()) or selection.filter.status:
        place = selection.following
        messages = (*selection.messages[:place], message, *selection.messages[place:])
        agent.move_to(replace(selection, messages=messages).at(place))
    else:
        agent.move_to(replace(selection, current=None))
    agent.body = None
