"""Judges what a participant wrote. Only the plainly right or wrong is decided by rule."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from elvis.grammar.words import number_words
from elvis.study.design import Fact

_FILLERS = {"a", "at", "before", "by", "in", "is", "it", "its", "on", "the", "room", "number"}
_NO_ANSWER = {"unknown", "dont know", "i dont know", "no idea", "n a"}
_HEDGES = {"no", "not", "didnt", "or", "maybe"}
_DAYS = {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}
_PARTS_OF_AN_HOUR = {"half": "30", "quarter": "15"}
_TIME = re.compile(
    r"(?:(?:at|before|by) )?(?:a )?"
    r"(?:(?P<offset>half|quarter|[1-5]?\d) (?:minutes )?(?P<way>past|after|to) (?P<base>1?\d)"
    r"|(?P<hour>[0-2]?\d)(?: ?(?:h )?(?P<minute>[0-5]\d|0 \d))?(?: o ?clock)?)"
    r"(?: (?:in the )?(?:(?P<am>a ?m|morning)|(?P<pm>p ?m|afternoon|evening)))?"
)


class Time(NamedTuple):
    minutes: int
    """Since twelve o'clock."""
    pm: bool | None


def judge(fact: Fact, given: str) -> bool | None:
    """None leaves it to the researcher."""
    if not re.search(r"[^\s?.-]", given) or " ".join(_words(given)) in _NO_ANSWER:
        return False
    rule = {"text": _text, "time": _time, "code": _code, "mention": _mention}[fact.kind]
    verdicts = {rule(key, given) for key in (fact.key, *fact.also)}
    return True if True in verdicts else None if None in verdicts else False


def read_time(text: str) -> Time | None:
    words = re.sub(r"\b(12 )?noon\b", "12 pm", " ".join(_words(text)))
    if not (found := _TIME.fullmatch(words)):
        return None
    hour, minute = int(found["hour"] or found["base"]), (found["minute"] or "0").replace(" ", "")
    offset = int(_PARTS_OF_AN_HOUR.get(found["offset"], found["offset"] or 0))
    if hour > 23:
        return None
    pm = True if found["pm"] or hour > 12 else False if found["am"] or hour == 0 else None
    return Time((hour * 60 + int(minute) + (-offset if found["way"] == "to" else offset)) % 720, pm)


def _time(key: str, given: str) -> bool | None:
    right, answer = read_time(key), read_time(given)
    if not (right and answer):
        return _text(key, given)
    if right.minutes != answer.minutes:
        return False
    if right.pm is None:
        return None if answer.pm else True  # A bare "10:30" is taken for the morning.
    return answer.pm in (None, right.pm)


def _code(key: str, given: str) -> bool | None:
    right, answer = ("".join(_telling(text, keep="a")) for text in (key, given))
    if right == answer:
        return True
    return False if _shape(right) == _shape(answer) else None


def _text(key: str, given: str) -> bool | None:
    right, answer = ("".join(_telling(text)) for text in (key, given))
    if right == answer:
        return True
    return False if {right, answer} <= _DAYS else None


def _mention(key: str, given: str) -> bool | None:
    words = set(_words(given))
    return True if words >= set(_words(key)) and not words & _HEDGES else None


def _shape(code: str) -> list[bool]:
    return [character.isdigit() for character in code]


def _telling(text: str, keep: str = "") -> list[str]:
    return [word for word in _words(text) if word == keep or word not in _FILLERS]


def _words(text: str) -> list[str]:
    """Without case or punctuation, and with numbers under 100 as digits."""
    text = re.sub(r"['’](s\b)?", "", unicodedata.normalize("NFKC", text).casefold())
    spaced = " ".join(re.findall(r"\d+|[^\W\d_]+", text))
    pattern, numerals = _spelt_numbers()
    return pattern.sub(lambda found: numerals[found[0]], spaced).split()


@cache
def _spelt_numbers() -> tuple[re.Pattern[str], dict[str, str]]:
    numerals = {number_words(n).replace("-", " "): str(n) for n in reversed(range(100))}
    numerals["oh"] = "0"
    return re.compile(rf"\b({'|'.join(numerals)})\b"), numerals
