"""Leaves the open message's list, after a yes to a question that names where the request goes."""

from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.changing import REFUSALS
from elvis.apps.mail.feature import Feature, View
from elvis.apps.mail.outcomes import Change, ObstacleError
from elvis.apps.mail.selecting import found_nothing, names_mail, point_at
from elvis.apps.mail.writing.in_hand import take_up
from elvis.dialogue.design import PROCEED, Junction, Route, State
from elvis.mail import unsubscribe


def _find_way(agent: MailAgent) -> None:
    """A request by mail is a message like any other, which is read back and can be stopped."""
    envelope = agent.require_current()
    if envelope.failed_check:
        raise ObstacleError("unsubscribe_forged")
    message = agent.store.outbox.whole_message(envelope)
    if link := unsubscribe.one_click_link(message):
        agent.write(link=link)
    elif draft := unsubscribe.request_by_mail(message):
        take_up(agent, draft)
        agent.write(is_request=True)
        agent.note(outcome="unsubscribe")
    else:
        raise ObstacleError("unsubscribe_by_hand" if "list-unsubscribe" in message else "no_list")


def _request(agent: MailAgent) -> None:
    link, outcome = agent.writing.link, "unsubscribed"
    assert link
    try:
        if agent.store.private:
            unsubscribe.unsubscribe(link)
    except unsubscribe.UnsubscribeError as error:
        outcome = str(error)
    if outcome in ("unsubscribed", "unanswered"):
        agent.changes += (Change("unsubscribe"),)
        agent.served = True
    agent.note(outcome=outcome)


def _was_last(agent: MailAgent) -> bool:
    return bool(agent.changes) and agent.changes[-1].act == "unsubscribe"


def _refuse_undo(agent: MailAgent) -> None:
    agent.changes = agent.changes[:-1]  # So that it does not bar the way to earlier acts.
    agent.note(outcome="too_late")


class UnsubscribingView(View):
    """What a prompt may say of a request to unsubscribe."""

    @property
    def unsubscribe_host(self) -> str:
        return link.host if (link := self._agent.writing.link) else ""


FEATURE = Feature(
    states=(
        Junction("list_named"),
        Junction("list_found"),
        State("confirm_unsubscribe", guarded=True),
        State("unsubscribed"),
    ),
    routes=(
        Route("unsubscribe", "list_named", when=names_mail, do=point_at),
        Route(PROCEED, "no_match", "list_named", when=found_nothing),
        Route(PROCEED, "list_found", "list_named", do=_find_way),
        Route("unsubscribe", "list_found", do=_find_way),
        Route(
            PROCEED, "confirm_send", "list_found", when=lambda a: a.turn.outcome == "unsubscribe"
        ),
        Route(PROCEED, "confirm_unsubscribe", "list_found"),
        Route("yes", "unsubscribed", "confirm_unsubscribe", do=_request, lasting=True),
        *(
            Route(i, "done", "confirm_unsubscribe", do=lambda a: a.note(outcome="kept"))
            for i in REFUSALS
        ),
        Route("go_on", "confirm_unsubscribe", "confirm_unsubscribe"),
        Route("undo", "unsubscribed", when=_was_last, do=_refuse_undo),
    ),
    view=UnsubscribingView,
)
