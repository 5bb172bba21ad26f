"""What is known of a booking, and what one utterance says about it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Self

from elvis.apps.hotel import dates
from elvis.apps.hotel.dates import UnfitError

MAX_NIGHTS = 30
_UNTIL = "until_"


@dataclass(frozen=True)
class Booking:
    values: Mapping[str, Any] = field(default_factory=dict)
    confirmed: frozenset[str] = frozenset()

    def told(self, values: Mapping[str, Any]) -> Self:
        """A value that changes is no longer confirmed."""
        changed = {slot for slot in values if values[slot] != self.values.get(slot)}
        return type(self)({**self.values, **values}, self.confirmed - changed)

    def without(self, slots: Iterable[str]) -> Self:
        gone = set(slots)
        kept = {slot: value for slot, value in self.values.items() if slot not in gone}
        return type(self)(kept, self.confirmed - gone)

    def confirming(self, slot: str) -> Self:
        return type(self)(self.values, self.confirmed | {slot})


@dataclass(frozen=True)
class Answer:
    values: Mapping[str, Any]
    problems: Mapping[str, str]
    """By slot, why what was said cannot be booked."""

    @property
    def slots(self) -> set[str]:
        return {*self.values, *self.problems}


def read_answer(said: Mapping[str, Any], booking: Booking, today: date) -> Answer:
    values: dict[str, Any] = {"room": said["room"]} if "room" in said else {}
    problems: dict[str, str] = {}

    def take(slot: str, read: Callable[[], object]) -> None:
        try:
            values[slot] = read()
        except UnfitError as error:
            problems[slot] = str(error)

    until = {key.removeprefix(_UNTIL): said[key] for key in said if key.startswith(_UNTIL)}
    if said.keys() & dates.DATE_PARTS:
        take("date", lambda: dates.check_in(_with_month_of(until, said), today))
    if "nights" in said:
        take("nights", lambda: _bookable(said["nights"]))
    elif until and "date" not in problems:
        arrival = values.get("date") or booking.values.get("date")
        take("nights", lambda: _nights_until(until, arrival))
    return Answer(values, problems)


def _with_month_of(until: Mapping[str, Any], said: Mapping[str, Any]) -> Mapping[str, Any]:
    """In "from the third to the sixth of March", one month stands for both days."""
    if "month" not in until or "month" in said or "day" not in said:
        return said
    month = until["month"] if said["day"] < until["day"] else (until["month"] - 2) % 12 + 1
    return {**said, "month": month}


def _nights_until(until: Mapping[str, Any], arrival: date | None) -> int:
    if arrival is None:
        raise UnfitError("no_arrival")
    return _bookable((dates.check_out(until, arrival) - arrival).days)


def _bookable(nights: int) -> int:
    if not 1 <= nights <= MAX_NIGHTS:
        raise UnfitError("length")
    return nights
