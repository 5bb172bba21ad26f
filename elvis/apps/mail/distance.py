"""A distant server: mail that is still being listed, acts that fail late, and a lost connection."""

from dataclasses import replace

from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.feature import Feature, View
from elvis.apps.mail.listings import SOME
from elvis.dialogue.design import NOTICE, Route, State
from elvis.mail.store import Outage, Setback


def _has_notice(agent: MailAgent) -> bool:
    return agent.store.has_setbacks() or {*agent.store.outages()} != {*agent.told_outages}


def _is_at_the_edge(agent: MailAgent) -> bool:
    """The list goes on, but its next message is not yet known."""
    selection = agent.selection
    return selection.following >= len(selection.messages) and agent.lacking(selection) != 0


def _list_more(agent: MailAgent) -> None:
    agent.refresh()
    if _is_at_the_edge(agent):
        selection = agent.selection
        agent.gather(selection.filter, SOME, oldest=selection.oldest_first)


class DistanceView(View):
    """What a prompt may say of the way to the server."""

    @property
    def lacking(self) -> int | None:
        """How many of the selection's messages are not yet listed. None if nobody knows."""
        return self._agent.lacking(self._agent.selection)

    @property
    def batch_is_short(self) -> bool:
        """Messages that are not yet listed may have been meant too."""
        selection, batch = self._agent.selection, self._agent.batch
        if (
            not batch
            or batch.which in ("first", "newest")
            or "position" in self._agent.request.slots
        ):
            return False
        is_single = selection.filter.handpicked and not batch.which
        named = replace(selection, filter=replace(selection.filter, handpicked=False))
        return not is_single and self._agent.lacking(named) != 0

    @property
    def may_have_missed(self) -> bool:
        """What was not found may be among the messages that are not yet listed."""
        agent = self._agent
        return agent.lacking(replace(agent.everything, messages=(), filter=self.turn.wanted)) != 0


FEATURE = Feature(
    states=(State("setback"),),
    routes=(
        Route(NOTICE, "setback", when=_has_notice, aside=True),
        *(Route(i, "advancing", when=_is_at_the_edge, do=_list_more) for i in ("next", "go_on")),
    ),
    view=DistanceView,
    view_parts=(Outage, Setback),
)
