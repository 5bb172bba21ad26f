"""Keys, as the requests that a caller would otherwise speak."""

from elvis.grammar import Meaning

KEY = "key"
"""The intent of a key that is part of a number, or that clears one."""
ROOMS = {"1": "single room", "2": "double room", "3": "twin room", "4": "family room", "5": "suite"}
_MAX_DIGITS = 4
_NOTHING = Meaning("unclear")


def meaning_of_key(key: str, digits: str, asking: str, *, confirming: bool) -> Meaning:
    """`digits` were keyed before it. A leading 0 is help, so 0303 still comes to March 3."""
    if not digits and key in "0*":
        return Meaning("help" if key == "0" else "no" if confirming else "change")
    if asking == "room":
        return Meaning("inform", {"room": ROOMS[key]}) if key in ROOMS else _NOTHING
    if key == "#":
        return _number(int(digits), asking) if digits else _NOTHING
    if key == "*":
        return Meaning(KEY, {"digits": ""})
    return Meaning(KEY, {"digits": digits + key}) if len(digits) < _MAX_DIGITS else _NOTHING


def _number(number: int, asking: str) -> Meaning:
    if asking == "nights":
        return Meaning("inform", {"nights": number})
    month, day = divmod(number, 100)
    return Meaning("inform", {"month": month, "day": day} if month else {"day": day})
