"""Money, measures, fractions and ranges."""

import re

from elvis.speech.spoken.rule import END, START, digits, number, rule

_CENTS = ("cent", "cents")
_CURRENCIES = {
    "$": ("dollar", "dollars", *_CENTS),
    "£": ("pound", "pounds", "penny", "pence"),
    "€": ("euro", "euros", *_CENTS),
    "¥": ("yen", "yen", "sen", "sen"),
    "₹": ("rupee", "rupees", "paisa", "paise"),
    "CHF": ("Swiss franc", "Swiss francs", "centime", "centimes"),
    "USD": ("US dollar", "US dollars", *_CENTS),
    "CAD": ("Canadian dollar", "Canadian dollars", *_CENTS),
    "AUD": ("Australian dollar", "Australian dollars", *_CENTS),
}
_SYNONYMS = {"GBP": "£", "EUR": "€", "JPY": "¥", "INR": "₹", "US$": "USD", "C$": "CAD", "A$": "AUD"}
_SCALES = {"k": "thousand", "m": "million", "b": "billion", "bn": "billion"}
_UNITS = {
    "kg": "kilogram",
    "mg": "milligram",
    "km": "kilometer",
    "cm": "centimeter",
    "mm": "millimeter",
    "ml": "milliliter",
    "lb": "pound",
    "lbs": "pound",
    "oz": "ounce",
    "KB": "kilobyte",
    "kB": "kilobyte",
    "MB": "megabyte",
    "GB": "gigabyte",
    "TB": "terabyte",
    "ms": "millisecond",
    "min": "minute",
    "mins": "minute",
    "hr": "hour",
    "hrs": "hour",
}
_UNVARYING_UNITS = {"ft": "foot", "mph": "miles an hour", "km/h": "kilometers an hour"}
_PERIODS = {"hr": "hour", "wk": "week", "mo": "month", "yr": "year"}
_FRACTIONS = {"1/2": "one half", "1/4": "one quarter", "3/4": "three quarters"}

_SIGN = rf"(?P<sign>{'|'.join(re.escape(sign) for sign in [*_SYNONYMS, *_CURRENCIES])})"
_AMOUNT = (
    r"(?P<whole>[1-9]\d{0,2}(?:,\d{3}){1,4}|[1-9]\d{0,2}(?:\.\d{3}){1,4}(?=,\d\d| ?€)|\d{1,15})"
    r"(?:[.,](?P<part>\d{1,6}))?"
    r"(?P<scale>[kKmMB]|bn| (?:thousand|million|billion|trillion))?"
)


def _money(found: re.Match[str]) -> str:
    one, many, cent, cents = _CURRENCIES[_SYNONYMS.get(found["sign"], found["sign"])]
    whole, part = int(re.sub(r"\D", "", found["whole"])), found["part"] or ""
    scale = (found["scale"] or "").strip().lower()
    if scale or len(part) > 2:
        point = f" point {digits(part)}" if part else ""
        return f"{number(whole)}{point} {_SCALES.get(scale, scale)} {many}"
    change = int(part.ljust(2, "0"))
    large = f"{number(whole)} {one if whole == 1 else many}"
    small = f"{number(change)} {cent if change == 1 else cents}"
    return f"{large} and {small}" if whole and change else small if change else large


def _measure(found: re.Match[str]) -> str:
    return f"{found[1]} {_UNITS[found[2]]}{'' if found[1] == '1' else 's'}"


MONEY_RULES = (
    rule(
        rf"(?<=\d) ?/ ?({'|'.join([*_PERIODS, *_PERIODS.values(), 'day', 'night'])})\b",
        lambda found: f" per {_PERIODS.get(found[1], found[1])}",
    ),
    rule(rf"([$£€])(\d{{1,6}})[-–](?=\d{{1,6}}{END})", r"\2 to \1"),
    rule(r"(?<=\d) ?[-–] ?(?=[$£€]\d)", " to "),
    rule(r"(?<!\S)[-−](?=[$£€] ?\d)", "minus "),
    rule(rf"(?<!\w){_SIGN} ?{_AMOUNT}(?!\w|[.,]\d)", _money),
    rule(rf"{START}{_AMOUNT} ?{_SIGN}(?!\w)", _money),
)
MEASURE_RULES = (
    rule(rf"{START}(\d{{1,4}}) ?– ?(?=\d{{1,4}}{END})", r"\1 to "),
    rule(
        rf"{START}([1-9]\d{{0,2}})-([1-9]\d{{0,2}}){END}",
        lambda found: f"{found[1]} to {found[2]}" if int(found[1]) < int(found[2]) else found[0],
    ),
    rule(
        rf"(?<=\d) ?({'|'.join(_UNVARYING_UNITS)})\b",
        lambda found: f" {_UNVARYING_UNITS[found[1]]}",
    ),
    rule(rf"{START}([1-9]\d{{0,3}}) ?[x×] ?(?=\d{{1,4}}{END})", r"\1 by "),
    rule(rf"{START}(\d\.\d)/(?=(?:5|10){END})", r"\1 out of "),
    rule(rf"{START}(\d[\d,.]{{0,15}}) ?({'|'.join(_UNITS)})\b", _measure),
    rule(r"° ?C\b", " degrees Celsius"),
    rule(r"° ?F\b", " degrees Fahrenheit"),
    rule(rf"{START}24/7{END}", "twenty-four seven"),
    rule(
        rf"{START}(1/2|[13]/4)(?= (?:of|an?|cups?|inch|mile|hour|price|off)\b)",
        lambda found: _FRACTIONS[found[1]],
    ),
)
