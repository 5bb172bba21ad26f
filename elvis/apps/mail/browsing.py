"""Actions that move among messages, selections and folders. None changes the mailbox."""

from dataclasses import replace

from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.lexicon import find_folder
from elvis.apps.mail.records import ObstacleError
from elvis.mailbox.store import Body

ALWAYS_FRESH = 2_000
"""A larger folder is slow to list, so it is listed again only for new mail or a failed search."""


def has_next(agent: MailAgent) -> bool:
    return agent.selection.following < len(agent.selection.messages)


def has_previous(agent: MailAgent) -> bool:
    return agent.selection.preceding >= 0


def open_chosen(agent: MailAgent) -> None:
    _open(agent, agent.turn.index or 0)


def open_next(agent: MailAgent) -> None:
    _open(agent, agent.selection.following)


def open_previous(agent: MailAgent) -> None:
    _open(agent, agent.selection.preceding)


def open_again(agent: MailAgent) -> None:
    """With no message open, "read it" can only mean the one that is next."""
    selection, whole = agent.selection, agent.request.intent == "read_whole"
    if selection.current is None and not has_next(agent):
        raise ObstacleError("no_message")
    _open(agent, selection.following - bool(selection.current))
    agent.note(whole=whole)


def _open(agent: MailAgent, index: int) -> None:
    agent.touching = message = agent.selection.messages[index]
    agent.body = Body("", "", "") if agent.rehearsing else agent.store.body(message)
    agent.move_to(agent.selection.at(index))
    agent.opened_ids |= {message.id}


def leave_selection(agent: MailAgent) -> None:
    agent.selections = agent.selections[:-1]
    if agent.selections:
        # The outer list's message is not the one last heard: nothing may act on it.
        agent.move_to(replace(agent.selection, current=None))


def is_nested(agent: MailAgent) -> bool:
    return len(agent.selections) > 1


def go_home(agent: MailAgent) -> None:
    if agent.folder != agent.store.home:
        agent.refresh(agent.store.home)
    elif len(agent.everything.messages) <= ALWAYS_FRESH:
        agent.refresh()
    agent.selections = ()


def names_a_folder(agent: MailAgent) -> bool:
    said = agent.request.slots.get("folder")
    return bool(said and find_folder(agent.folders, str(said)))


def open_folder(agent: MailAgent) -> None:
    agent.refresh(find_folder(agent.folders, str(agent.request.slots["folder"])))
