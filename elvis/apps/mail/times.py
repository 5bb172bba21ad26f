"""Times as callers give them, such as "since noon" or "in November", become bounds on a date."""

import re
from calendar import monthrange
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import NamedTuple

from elvis.nlu.words import number_words, words_of

SLOTS = ("day", "since", "until")
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)

_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)
_EARLIEST, _LATEST = datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)
_UNITS = {"minute": _HOUR / 60, "min": _HOUR / 60, "hour": _HOUR, "day": _DAY, "week": 7 * _DAY}
_UNITS |= {"fortnight": 14 * _DAY, "month": 30 * _DAY, "year": 365 * _DAY}
_COUNTS = {"": 1, "a": 1, "an": 1, "half": 0.5, "couple": 2, "few": 3, "several": 5}
_PARTS_OF_DAY = {
    "morning": (0, 12),
    "afternoon": (12, 18),
    "evening": (17, 24),
    "night": (18, 30),
    "breakfast": (8, 9),
    "lunch": (12, 13),
    "lunchtime": (12, 13),
    "dinner": (18, 19),
}
_SYNONYMS = {
    "tonight": "today evening",
    "overnight": "yesterday night",
    "last night": "yesterday night",
    "last evening": "yesterday evening",
    "day before yesterday": "2 days ago",
    "christmas": "december 25",
    "new years?": "january 1",
    "noon": "12 pm",
    "midday": "12 pm",
    "midnight": "12 am",
    "half an": "half",
    "a half": "half",
    "a couple": "couple",
    "a few": "few",
    "this past": "last",
    "previous": "last",
    "a m": "am",
    "p m": "pm",
}
_NOISE = frozenset(
    words_of("the of on in at from to for during over within around about earlier 's")
)
_BOUND = re.compile(r"\b(?!(?<=day )before yesterday)(since|after|before|until|till)\b", re.I)
_LENGTH = rf"(?:(\d+|{'|'.join(filter(None, _COUNTS))}) )?({'|'.join(_UNITS)})s?"
_CLOCK = re.compile(r"\b(\d\d?)(?: ?([0-5]\d))? ?(am|pm|oclock)\b|^(\d\d?)(?: ([0-5]\d))?\b(?!th)")
_PART = re.compile(rf"\b(?:this )?({'|'.join(_PARTS_OF_DAY)})\b")
_MONTH = re.compile(rf"\b(?:last |this )?({'|'.join(f'{m[:3]}(?:{m[3:]})?' for m in MONTHS)})\b")


class Period(NamedTuple):
    """A period runs from its start up to, but not including, its end."""

    start: datetime
    end: datetime

    def holds(self, moment: datetime) -> bool:
        return self.start <= moment < self.end


def slots_of(said: str) -> dict[str, str]:
    """The words, shared out among the slots `day`, `since` and `until` as a prompt says them."""
    if both := re.fullmatch(r"(?:between|from) (.+) (?:and|to|until|till) (.+)", said, re.I):
        return {"since": f"from {both[1]}", "until": f"to {both[2]}"}
    if onwards := re.fullmatch(r"(?:from )?(.+) on(?:wards?)?", said, re.I):
        return {"since": f"since {onwards[1]}"}
    if found := _BOUND.search(said):
        return {"since" if found[1].lower() in ("since", "after") else "until": said}
    return {"day": re.sub(r"^(?:on|in|at|from|for|during|over|within) ", "", said, flags=re.I)}


def period_of(slot: str, said: str, now: datetime) -> Period | None:
    """The time that a slot's words allow, or None if they name none."""
    bound = _BOUND.search(said)
    text = _plain(_BOUND.sub("", said))
    try:
        if not (period := _period(text, now.astimezone().replace(tzinfo=None))):
            return None
        # Each end takes the offset that the local zone has on its own day.
        start, end = (moment.astimezone() for moment in period)
    except (ValueError, OverflowError):  # As for "the 31st of June".
        return None
    word, is_instant = bound[1].lower() if bound else "", end - start <= _HOUR
    if slot == "since":
        return Period(end if word == "after" and not is_instant else start, _LATEST)
    if slot == "until":
        return Period(_EARLIEST, start if word == "before" or is_instant else end)
    return Period(start, end)


def _plain(said: str) -> str:
    """Lower-case words, with numbers as figures and ordinals ending in "th"."""
    said = re.sub(
        r"\bthe last\b(?= (?:week|month|year)$)", "past", said, flags=re.I
    )  # Not the calendar's.
    text = " ".join(word for word in words_of(said) if word not in _NOISE)
    for phrase, plain in _SYNONYMS.items():
        text = re.sub(rf"\b{phrase}\b", plain, text)
    figures = _figures()
    return re.sub(rf"\b(?:{'|'.join(figures)})\b", lambda found: figures[found[0]], text)


@cache
def _figures() -> dict[str, str]:
    """Larger numbers come first, so that "twenty one" is not read as two."""
    return {
        " ".join(words_of(number_words(number, ordinal=bool(suffix)))): f"{number}{suffix}"
        for number in range(99, -1, -1)
        for suffix in ("th", "")
    }


def _period(text: str, now: datetime) -> Period | None:
    if days := _days(text, now):
        return days
    if recent := re.fullmatch(rf"(?:last |past |this )?{_LENGTH}( ago| back)?", text):
        if text.removesuffix("s") in _UNITS:
            return None
        count, unit = recent[1] or "", _UNITS[recent[2]]
        then = now - unit * (int(count) if count.isdigit() else _COUNTS[count])
        if not recent[3]:
            return Period(then, now + _HOUR)  # A sender's clock may be a little ahead.
        if unit == _DAY:
            return _day(then)
        margin = max(unit, (now - then) / 2) / 2
        return Period(then - margin, then + margin)
    return _within_day(text, now)


def _within_day(text: str, now: datetime) -> Period | None:
    part = _PART.search(text)
    text = _PART.sub("", text).strip()
    clock = _CLOCK.search(text)
    rest = " ".join(_CLOCK.sub("", text).split())
    day = _days(rest, now) if rest else _day(now)
    if not day:
        return None
    if not clock:
        return part and Period(*(day.start + hour * _HOUR for hour in _PARTS_OF_DAY[part[1]]))
    hour, minute = int(clock[1] or clock[4]), int(clock[2] or clock[5] or 0)
    if hour > 12 or clock[3] in ("am", "pm") or part:
        is_late = hour > 12 or clock[3] == "pm" or bool(part and part[1] != "morning")
        hours = [hour if hour > 12 else hour % 12 + 12 * is_late]
    else:
        hours = [hour % 12, hour % 12 + 12] if not rest else [hour + 12 * (hour < 7)]
    times = [day.start.replace(hour=each, minute=minute) for each in hours]
    if not rest:
        times = [time if time <= now else time - _DAY for time in times]
    return Period(max(times), max(times) + _HOUR)


def _days(text: str, now: datetime) -> Period | None:
    """A period of the calendar: a day, a weekend, a week, a month or a year."""
    today = _day(now).start
    monday, month = today - now.weekday() * _DAY, today.replace(day=1)
    saturday, year = today - (now.weekday() - 5) % 7 * _DAY, month.replace(month=1)
    last_saturday = monday - 2 * _DAY
    named = {
        "today": _day(now),
        "yesterday": _day(now - _DAY),
        "this week": Period(monday, monday + 7 * _DAY),
        "last week": Period(monday - 7 * _DAY, monday),
        "weekend": Period(saturday, saturday + 2 * _DAY),
        "this weekend": Period(saturday, saturday + 2 * _DAY),
        "last weekend": Period(last_saturday, monday),
        "this month": _month(month),
        "last month": _month((month - _DAY).replace(day=1)),
        "this year": Period(year, year.replace(year=year.year + 1)),
        "last year": Period(year.replace(year=year.year - 1), year),
    }
    if text in named:
        return named[text]
    if weekday := re.fullmatch(rf"(last |this )?({'|'.join(WEEKDAYS)})", text):
        back = (now.weekday() - WEEKDAYS.index(weekday[2])) % 7
        return _day(now - (back or 7 * (weekday[1] == "last ")) * _DAY)
    return _date(text, today)


def _date(text: str, today: datetime) -> Period | None:
    month = _MONTH.search(text)
    rest = " ".join(_MONTH.sub("", text).split())
    found = re.fullmatch(r"(?:(\d\d?)(th)?\b)? ?((?:19|20)\d\d)?", rest)
    if not found or not (month or found[2] or found[3]):
        return None
    day, year = int(found[1] or 1), int(found[3] or today.year)
    if month:
        number = [name[:3] for name in MONTHS].index(month[1][:3]) + 1
        year -= not found[3] and (number, day) > (today.month, today.day)
        start = today.replace(year, number, day)
        return _day(start) if found[1] else _month(start)
    if found[3]:
        return Period(today.replace(year, 1, 1), today.replace(year + 1, 1, 1))
    return _day((today if day <= today.day else today.replace(day=1) - _DAY).replace(day=day))


def _day(moment: datetime) -> Period:
    start = moment.replace(hour=0, minute=0, second=0, microsecond=0)
    return Period(start, start + _DAY)


def _month(first: datetime) -> Period:
    return Period(first, first + monthrange(first.year, first.month)[1] * _DAY)
