"""From the parts of a date as a caller gave them to a day in the calendar."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any

from elvis.errors import ElvisError

DATE_PARTS = frozenset({"days_ahead", "weeks_ahead", "weekday", "day", "month"})
MAX_DAYS_AHEAD = 730
RECENT_DAYS = 60
"""A day and month this shortly before today is taken as a slip, not as next year's."""


class UnfitError(ElvisError):
    """A value that cannot be booked. Its message is a key in the `problem` phrase."""


def check_in(parts: Mapping[str, Any], today: date) -> date:
    day = _named_day(parts, today)
    if day < today:
        raise UnfitError("past")
    if (day - today).days > MAX_DAYS_AHEAD:
        raise UnfitError("too_far")
    _check_weekday(parts, day)
    return day


def check_out(parts: Mapping[str, Any], arrival: date) -> date:
    """The first such day after the arrival."""
    day = _named_day(parts, arrival + timedelta(days=1))
    _check_weekday(parts, day)
    return day


def _named_day(parts: Mapping[str, Any], today: date) -> date:
    if "month" in parts:
        return _with_month(parts, today)
    if "day" in parts:
        return _day_of_month(parts, today)
    if "weekday" in parts:
        return _day_of_week(parts, today)
    return today + timedelta(days=parts.get("days_ahead", 0), weeks=parts.get("weeks_ahead", 0))


def _with_month(parts: Mapping[str, Any], today: date) -> date:
    month, day = parts["month"], parts["day"]
    if "year" in parts:
        return _real_date(2000 + parts["year"] % 2000, month, day)
    if "years_ahead" in parts:
        return _real_date(today.year + parts["years_ahead"], month, day)
    earliest = today - timedelta(days=RECENT_DAYS)
    return _real_date(earliest.year + ((month, day) < (earliest.month, earliest.day)), month, day)


def _day_of_month(parts: Mapping[str, Any], today: date) -> date:
    months_ahead = parts.get("months_ahead", parts["day"] < today.day)
    years, month = divmod(today.month - 1 + months_ahead, 12)
    return _real_date(today.year + years, month + 1, parts["day"])


def _day_of_week(parts: Mapping[str, Any], today: date) -> date:
    """Weeks start on Monday, which is weekday 0."""
    offset = parts["weekday"] - today.weekday()
    coming = offset % 7
    ahead = {
        "this": coming,
        "next": coming or 7,
        "last": coming - 7,
        "this week": offset,
        "next week": offset + 7,
        "after next": (coming or 7) + 7,
    }
    return today + timedelta(days=ahead[parts.get("which", "this")])


def _real_date(year: int, month: int, day: int) -> date:
    try:
        return date(year, month, day)
    except ValueError:
        raise UnfitError("no_such_date") from None


def _check_weekday(parts: Mapping[str, Any], day: date) -> None:
    if parts.get("weekday", day.weekday()) != day.weekday():
        raise UnfitError("wrong_weekday")
