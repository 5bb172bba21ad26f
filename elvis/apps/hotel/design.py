"""The hotel dialogue: after each answer, the policy chooses the next act."""

from collections.abc import Iterator
from itertools import combinations

from elvis.apps.hotel.acts import ACTS, CHOICE, GREET, QUERY, SLOTS, features_of, sensible_acts
from elvis.apps.hotel.agent import HotelAgent, facts_of
from elvis.apps.hotel.booking import Booking
from elvis.apps.hotel.keypad import KEY
from elvis.apps.hotel.view import HotelView
from elvis.dialogue.design import GOODBYE, PROCEED, Choice, Design, Junction, Route, State, chose
from elvis.dialogue.policies import Situation

ACT = Choice(CHOICE, tuple(ACTS), default=GREET.name)
_CHOOSING = "choosing"
_ASKING = ("ask", "ask_all", "confirm_and_ask")


def _has_content(agent: HotelAgent) -> bool:
    """A bare yes or no answers nothing unless a value was read back."""
    return bool(agent.request.slots or agent.act.confirms)


DESIGN = Design(
    name="hotel",
    states=(
        Junction(_CHOOSING, choice=ACT),
        State("greeting"),
        State("ask"),
        State("ask_all"),
        State("confirm"),
        State("confirm_and_ask"),
        State(GOODBYE),
    ),
    routes=(
        Route(PROCEED, "greeting", _CHOOSING, when=chose(ACT, GREET.name), do=HotelAgent.greet),
        Route(PROCEED, GOODBYE, _CHOOSING, when=chose(ACT, QUERY.name), do=HotelAgent.book),
        Route(PROCEED, "ask_all", _CHOOSING, when=lambda agent: len(agent.act.asks) > 1),
        Route(PROCEED, "ask", _CHOOSING, when=lambda agent: not agent.act.confirms),
        Route(PROCEED, "confirm", _CHOOSING, when=lambda agent: not agent.act.asks),
        Route(PROCEED, "confirm_and_ask", _CHOOSING),
        Route("inform", _CHOOSING, do=HotelAgent.take_answer),
        Route("yes", _CHOOSING, "greeting", do=HotelAgent.take_answer),
        Route("yes", _CHOOSING, when=_has_content, do=HotelAgent.take_answer),
        Route("no", _CHOOSING, when=_has_content, do=HotelAgent.take_answer),
        Route("change", _CHOOSING, do=HotelAgent.change),
        *(Route(KEY, state, state, do=HotelAgent.take_digits) for state in _ASKING),
        Route(GOODBYE, GOODBYE),
    ),
    view=HotelView,
    features=features_of(SLOTS),
)


def situations() -> Iterator[Situation]:
    """The start, and every state of the booking after a greeting."""
    yield _situation(Booking(), first_turn=True)
    for known in _subsets(SLOTS):
        for confirmed in _subsets(known):
            yield _situation(Booking(dict.fromkeys(known), frozenset(confirmed)), first_turn=False)


def _situation(booking: Booking, *, first_turn: bool) -> Situation:
    facts = facts_of(booking, greeted=not first_turn)
    return Situation(ACT, sensible_acts(facts, first_turn=first_turn), _CHOOSING, facts, 0)


def _subsets(slots: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    return (subset for size in range(len(slots) + 1) for subset in combinations(slots, size))
