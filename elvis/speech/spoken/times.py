"""Times of day and dates."""

import re

from elvis.speech.spoken.rule import END, START, number, rule

_MONTHS = [
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
]
_WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
_IN_FULL = {name[:3]: name for name in _MONTHS + _WEEKDAYS}

_MONTH = rf"(?:{'|'.join(_MONTHS)}|(?:Sept|{'|'.join(name[:3] for name in _MONTHS)}))\b"
_WEEKDAY = "|".join([*_WEEKDAYS, "Mon|Tues?|Wed|Thu(?:rs?)?|Fri|Sat|Sun"])
_DAY = r"(?P<day>[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
# A dot that also ends the sentence stays.
_HALF = r"(?P<half>[AaPp])(?:[Mm]\b|\.[Mm]\b(?:\.(?!$| [A-Z][a-z]))?)"
_CLOCK = r"\d\d?(?::\d\d)?(?: ?[AaPp]\.?[Mm]\b\.?)?"


def _time(found: re.Match[str]) -> str:
    part = found.groupdict()
    hour, minute, second = int(part["hour"]), int(part["minute"] or 0), int(part.get("second") or 0)
    said = number(hour)
    if minute:
        said += f" oh {number(minute)}" if minute < 10 else f" {number(minute)}"
    elif not part.get("half"):
        said = "midnight" if hour == 0 else said + (" o'clock" if hour <= 12 else " hundred")
    if part.get("half"):
        said += f" {part['half'].upper()}M"
    return f"{said} and {number(second)} second{'s' * (second > 1)}" if second else said


def _date(found: re.Match[str]) -> str:
    part = found.groupdict()
    month = part["month"]
    month = _MONTHS[int(month) - 1] if month.isdecimal() else _IN_FULL[month[:3]]
    day = number(part["day"], "ordinal")
    said = f"{month} {day}"
    if found.start("day") < found.start("month"):
        has_article = found.string[max(found.start() - 4, 0) : found.start()].lower() == "the "
        said = f"{'' if has_article else 'the '}{day} of {month}"
    return f"{said}, {number(part['year'], 'year')}" if part["year"] else said


def _figures_date(found: re.Match[str]) -> str:
    """Where day and month could be either way round, the listener gets them as written."""
    first, second, year = int(found[1]), int(found[3]), number(found[4], "year")
    if 12 < first <= 31 and 1 <= second <= 12:
        return f"the {number(first, 'ordinal')} of {_MONTHS[second - 1]}, {year}"
    if 12 < second <= 31 and 1 <= first <= 12:
        return f"{_MONTHS[first - 1]} {number(second, 'ordinal')}, {year}"
    return f"{number(first)}, {number(second)}, {year}"


RULES = (
    rule(
        rf"\b({_WEEKDAY})(?:[-–]| [-–] | to )({_WEEKDAY})\b",
        lambda found: f"{_IN_FULL[found[1][:3]]} to {_IN_FULL[found[2][:3]]}",
    ),
    rule(
        r"\b((?:[Oo]n|[Bb]y|[Nn]ext|[Tt]his|[Uu]ntil) )(Mon|Wed|Sat|Sun)\b(?! [A-Z])",
        lambda found: found[1] + _IN_FULL[found[2]],
    ),
    rule(
        rf"\b(Mon|Tues?|Wed|Thu(?:rs?)?|Fri|Sat|Sun)\b\.?(?=,? (?:{_MONTH}|\d))",
        lambda found: _IN_FULL[found[1][:3]],
    ),
    rule(r"\b(Tues?|Thu(?:rs?)?|Fri)\b", lambda found: _IN_FULL[found[1][:3]]),
    rule(r"(?<=\d{4}-\d\d-\d\d)T(?=\d\d:)", " at "),
    rule(rf"{START}{_YEAR}[-/](?P<month>0?[1-9]|1[0-2])[-/]{_DAY}{END}", _date),
    rule(rf"{START}(\d\d?)([/.-])(\d\d?)\2((?:19|20)\d\d|(?<=/)\d\d){END}", _figures_date),
    rule(rf"\b(?P<month>{_MONTH})\.? {_DAY}(?:,? {_YEAR})?(?!\w|[.,:/]\d)", _date),
    rule(rf"{START}{_DAY}(?: of |[ -])(?P<month>{_MONTH})(?:(?:,? |-){_YEAR}{END})?", _date),
    rule(
        rf"\b({_MONTH}|[Ii]n|[Ss]ince|[Uu]ntil) {_YEAR}{END}",
        lambda found: f"{found[1]} {number(found['year'], 'year')}",
    ),
    rule(r"\b((?:19|20)[2-9]0)'?s\b", lambda found: number(found[1], "year")[:-1] + "ies"),
    rule(rf"{START}({_CLOCK}) ?[-–] ?(?=\d\d?(?::\d\d| ?[AaPp]\.?[Mm]\b))", r"\1 to "),
    rule(
        rf"{START}(?P<hour>1[0-2]|0?\d)"
        rf"(?:[:.](?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?)? ?{_HALF}",
        _time,
    ),
    rule(
        rf"{START}(?P<hour>2[0-3]|[01]?\d):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?{END}"
        r"(?: o'clock)?",
        _time,
    ),
)
