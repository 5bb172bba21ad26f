"""Abbreviations and signs."""

import re

from elvis.speech.spoken.rule import rule

# The voice ends a sentence at each of these dots.
_TITLES = {"Dr": "Doctor", "Prof": "Professor", "Mr": "Mr", "Mrs": "Mrs", "Ms": "Miz"}
_SHORT_FORMS = {
    "approx.": "approximately",
    "apt.": "apartment",
    "b/c": "because",
    "co.": "Co",
    "corp.": "Corp",
    "e.g.": "for example",
    "i.e.": "that is",
    "inc.": "Inc",
    "ltd.": "Limited",
    "pls": "please",
    "plz": "please",
    "thx": "thanks",
    "appt.": "appointment",
    "attn:": "attention:",
    "dept.": "department",
    "ext.": "extension",
    "incl.": "including",
    "tel.": "telephone",
    "vs.": "versus",
    "w/o": "without",
    "w/": "with",
}
_STREETS = {"St": "Street", "Ave": "Avenue", "Rd": "Road", "Blvd": "Boulevard", "Dr": "Drive"}
_QUARTERS = {"NE": "Northeast", "NW": "Northwest", "SE": "Southeast", "SW": "Southwest"}
_SMILEYS = {")": "smiley", "D": "smiley", "(": "sad face"}

ABBREVIATION_RULES = (
    rule(r"(?i)\b(?:fwd?: ?)+", "Forwarded: "),
    rule(r"(?i)(?<![\w'’])(?:re(?:\[\d{1,3}\])?: ?)+", "Regarding: "),
    rule(r"^(?:(?:AW|SV|Antw): ?)+", "Regarding: "),
    rule(r"^(?:(?:WG|TR|RV): ?)+", "Forwarded: "),
    rule(
        rf"(\b\d{{1,5}} (?:[A-Z0-9]\w{{1,20}} ){{1,3}})({'|'.join(_STREETS)})\b(?:\.(?=,| [a-z]))?",
        lambda found: found[1] + _STREETS[found[2]],
    ),
    rule(rf"\b({'|'.join(_TITLES)})\.(?= [A-Z])", lambda found: _TITLES[found[1]]),
    rule(r"(?<![a-z] )\bSt\.(?= [A-Z])|(?<=\b(?:in|at|to|of) )St\.(?= [A-Z])", "Saint"),
    rule(
        rf"(?ai)(?<![\w/.])({'|'.join(map(re.escape, _SHORT_FORMS))})(?=,? )",
        lambda found: _SHORT_FORMS[found[1].lower()],
    ),
    rule(r"(?<=Street |Avenue )[NS][EW]\b", lambda found: _QUARTERS[found[0]]),
    rule(r"\bNo\. ?(?=\d)", "number "),
)
SIGN_RULES = (
    rule(r"#(?=\d)", "number "),
    rule(r"~ ?(?=\d)", "about "),
    rule(r"(?<= )<(?= ?\d)", "less than "),
    rule(r"(?<= )>(?= ?\d)", "more than "),
    rule(r"(?<=\d) ?\* ?(?=\d)", " times "),
    rule(r"(?<!\S)[:;]-?([)(D])(?![^\s.,!])", lambda found: _SMILEYS[found[1]]),
    rule(r"(?<= )(?:--?>|=>|→)(?= )", "to"),
    # Piper takes what stands in double brackets for phonemes.
    rule(r"[\[\]{}<>*~`•·▪●■\u2500-\u259f]|[-=_#+]{3,}|(?<!\S)#+(?= )", " "),
    rule(r" \|+ ", ", "),
    rule(r"([^\w\s.])\1{2,}", r"\1"),
    rule(r"\.{4,}", "..."),
    rule(r"(?<! ) +(?=[.,;:!?](?: |$))", ""),
)
