"""What a simulated user makes of one of ELVIS's sentences, from its words alone."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache


class Cue(Enum):
    GREETING = auto()
    SETBACK = auto()
    ASKS_WHICH = auto()
    ASKS_READ_BY = auto()
    ASKS_SUMMARY_BY = auto()
    ASKS_SENDER = auto()
    ASKS_SUBJECT = auto()
    AT_INBOX = auto()
    LIST = auto()
    SUMMARY = auto()
    PICK = auto()
    MESSAGE = auto()
    LIST_END = auto()
    EXAMPLE = auto()
    ADVICE = auto()
    OTHER = auto()


_PATTERNS = {
    Cue.GREETING: r"^hello",
    Cue.SETBACK: r"^sorry|^i didn't hear|^are you still|^what would you like",
    Cue.ASKS_WHICH: r"^did you mean",
    Cue.ASKS_READ_BY: r'"order of arrival"',
    Cue.ASKS_SUMMARY_BY: r'"both"',
    Cue.ASKS_SENDER: r"^which sender|^whose messages|^say a first name",
    Cue.ASKS_SUBJECT: r"^which subject|^say (the subject|a word from)",
    Cue.AT_INBOX: r"^back in your inbox",
    Cue.LIST: r"^\d+ (\w+ )?messages?\b",
    Cue.SUMMARY: r"^(from [^:]+: )?\d+ (from|about) ",
    Cue.PICK: r'^for .*, say "',
    Cue.MESSAGE: r"^(first, )?(about|re|fwd?): ",
    Cue.LIST_END: r"^there are no more|^that was the last|^you have nothing",
    Cue.EXAMPLE: r'"read my messages from',
    Cue.ADVICE: r'"',
}


@dataclass(frozen=True)
class Impression:
    cue: Cue
    text: str
    """In lower case."""
    offers: tuple[str, ...]
    """The words that the caller was told to say."""

    def mentions(self, *phrases: str) -> bool:
        return any(phrase.lower() in self.text for phrase in phrases)


@lru_cache(maxsize=4096)
def impression_of(sentence: str) -> Impression:
    text = sentence.lower()
    cue = next((cue for cue, pattern in _PATTERNS.items() if re.search(pattern, text)), Cue.OTHER)
    return Impression(cue, text, tuple(re.findall(r'"([^"]+)"', sentence)))
