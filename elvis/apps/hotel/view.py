"""The variables of the hotel prompts. docs/reference/hotel.md lists them."""

from datetime import timedelta

from elvis.apps.hotel.acts import SLOTS
from elvis.apps.hotel.agent import HotelAgent
from elvis.apps.hotel.booking import MAX_NIGHTS
from elvis.grammar import Grammar
from elvis.grammar.words import number_words


class HotelView:
    max_nights = MAX_NIGHTS

    def __init__(self, agent: HotelAgent, grammar: Grammar) -> None:
        self._agent = agent
        self._values = agent.booking.values

    @property
    def check_in(self) -> str:
        return self._spoken(days_later=0)

    @property
    def check_out(self) -> str:
        return self._spoken(days_later=self.nights)

    @property
    def nights(self) -> int:
        return int(self._values.get("nights", 0))

    @property
    def room(self) -> str:
        return str(self._values.get("room", ""))

    @property
    def missing(self) -> list[str]:
        return [slot for slot in SLOTS if slot not in self._values]

    @property
    def asking(self) -> str | None:
        return self._agent.asking

    @property
    def keypad(self) -> bool:
        return self._agent.keypad

    @property
    def digit(self) -> str:
        """Just keyed, as part of a number."""
        return self._agent.digits[-1:]

    @property
    def confirming(self) -> str | None:
        return self._agent.act.confirms

    @property
    def problems(self) -> list[str]:
        return list(self._agent.problems.values())

    @property
    def corrected(self) -> bool:
        return self._agent.corrected

    @property
    def opening(self) -> bool:
        """The caller has made no request yet."""
        return not self._agent.request.intent

    @property
    def booked(self) -> bool:
        return self._agent.booked

    def _spoken(self, days_later: int) -> str:
        if "date" not in self._values:
            return ""
        day = self._values["date"] + timedelta(days=days_later)
        year = "" if day.year == self._agent.today().year else f", {day.year}"
        return f"{day:%A} the {number_words(day.day, ordinal=True)} of {day:%B}{year}"
