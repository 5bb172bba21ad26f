"""E-mail by voice."""

from elvis.apps import App
from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.design import DESIGN
from elvis.mailbox.stores import open_store


def _open_agent(mailbox: str) -> MailAgent:
    return MailAgent.on(open_store(mailbox))


def _is_private(mailbox: str) -> bool:
    """Opens the mailbox, leaving no trace, so that a fault in it shows before the first call."""
    store = open_store(mailbox, remember=False)
    store.close()
    return store.private


APP = App(DESIGN, _open_agent, _is_private)
