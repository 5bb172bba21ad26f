"""Under the strategies of 1998 there is no search, and ELVIS says so."""

from elvis.apps.mail.feature import Feature, View
from elvis.dialogue.design import Route, State


class UpcomingView(View):
    """What a prompt may say of a request that is not served."""

    @property
    def requested(self) -> str:
        return self._agent.request.intent


FEATURE = Feature(
    states=(State("not_yet"),),
    routes=[Route(intent, "not_yet", aside=True) for intent in ("search", "ask")],
    view=UpcomingView,
)
