"""Right words that the voice would say wrongly, spelt for its ear. No reader sees these."""

import re

from elvis.speech.spoken.characters import romanized
from elvis.speech.spoken.rule import rule

# The voice makes a word of each: "eater" for ETA, "am" for AM.
_INITIALS = "AM CI COB EOD EOM EOW EOY ETA OOO PO PTO ROI SLA SOW UAT UPS"
_SMALL_WORD = re.compile(r" (?:AND|ARE|AT|FOR|IN|IS|NOT|OF|ON|THE|THIS|TO|WE|YOUR?)\b")


def _unshouted(found: re.Match[str]) -> str:
    """In capitals, "IT" and "US" are spelt out. A small word tells a shout from initials."""
    return found[0].lower() if _SMALL_WORD.search(found[0]) else found[0]


_RULES = (
    rule(r"(?<=\b[AP]M) (?=[A-Z]{2,3}T\b|UTC\b)", ", "),  # Else a time zone runs into the PM.
    rule(r"\b[A-Z]{1,20}(?: [A-Z]{2,20}){2,30}\b", _unshouted),
    rule(rf"(?<!\bI )\b(?:{_INITIALS.replace(' ', '|')})\b", lambda found: "-".join(found[0])),
    rule(r"(?i)(\bmark(?:ed)? (?:.{0,200}? )??as |\bmark )read\b", r"\1red"),
    rule(r"(?i)\bread(?=-only\b)", "reed"),
    rule(r'(?<=\w") (?=or ")', ", "),  # Else "next" or "help" is "next door help".
)


def respelled(text: str) -> str:
    """The last step before sound."""
    for pattern, say in _RULES:
        text = pattern.sub(say, text)
    return romanized(text)
