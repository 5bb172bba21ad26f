"""Actions that take a dictated reply, and send it or keep it."""

from dataclasses import replace

from elvis.apps.mail.agent import Change, Draft, MailAgent, ObstacleError
from elvis.mailbox.store import Delivery, MailError


def begin(agent: MailAgent) -> None:
    if not agent.store.can_send:
        raise ObstacleError("cannot_send")
    message = agent.require_current()
    address = (agent.body or agent.store.body(message)).reply_to
    if not address:
        raise ObstacleError("no_address")
    agent.keep_draft()
    agent.draft = Draft(message, address)


def has_text(agent: MailAgent) -> bool:
    return bool(agent.draft and agent.draft.text)


def take_down(agent: MailAgent) -> None:
    assert agent.draft
    text = f"{agent.draft.text} {agent.utterance}".strip()
    agent.draft = replace(agent.draft, text=text)


def start_over(agent: MailAgent) -> None:
    assert agent.draft
    agent.draft = replace(agent.draft, text="")


def send(agent: MailAgent) -> None:
    draft = agent.draft
    assert draft
    try:
        delivery = agent.store.send_reply(draft.answers, draft.text)
    except MailError:
        agent.store.save_draft(draft.answers, draft.text)
        delivery = Delivery.DRAFTED
    agent.draft = None
    if delivery is Delivery.SENT:
        agent.changes += (Change("send", draft.answers, draft.answers),)
    agent.note(outcome=delivery.value, acted_on=draft.answers)


def hold(agent: MailAgent) -> None:
    agent.keep_draft()
    agent.note(outcome="not_sent")


def discard(agent: MailAgent) -> None:
    agent.draft = None
    agent.note(outcome="discarded")
