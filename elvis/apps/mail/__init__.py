"""E-mail by voice."""

from elvis.apps import App
from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.design import DESIGN
from elvis.mail.stores import open_store


def _open_agent(mailbox: str) -> MailAgent:
    store = open_store(mailbox)
    try:
        return MailAgent.on(store)
    except BaseException:
        store.close(keep_new=True)
        raise


APP = App(DESIGN, _open_agent, takes_mailbox=True)
