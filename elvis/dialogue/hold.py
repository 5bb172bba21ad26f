"""After "stop" or "hold on" the call is on hold, and what is said may be meant for other people."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from typing import Self

from elvis.dialogue.agent import Agent
from elvis.dialogue.design import GOODBYE
from elvis.dialogue.playback import CONTROLS
from elvis.nlu import OTHER, Grammar, Recognition, Verdict, load_grammar, words_of
from elvis.nlu.open_wording import COMMON

NAME = "elvis"
TALK_LASTS = 10.0
"""Seconds after overheard words in which the caller is taken to be still in conversation."""
_SURE = 0.5


class Addressee(Enum):
    """Whom an utterance was meant for."""

    ELVIS = auto()
    OTHERS = auto()
    UNCLEAR = auto()
    """It is a command that would change something, so ELVIS only says how to give it."""


@dataclass(frozen=True)
class Hold:
    """A hold lasts until a request is served, however long that takes."""

    away: bool
    """The caller said "hold on" and so turned to something else. "Stop" only ends a prompt."""
    overheard_at: float | None = None
    """When words for other people were last heard, in seconds of the call."""

    @classmethod
    def after(cls, words: str) -> Self:
        return cls(away=not _grammar().match(words))

    @property
    def has_attention(self) -> bool:
        return not self.away and self.overheard_at is None

    def overhearing(self, at: float) -> Self:
        return replace(self, overheard_at=at)

    def addressee(self, heard: Recognition, agent: Agent, at: float) -> Addressee:
        meaning = heard.meaning
        if NAME in words_of(f"{heard.text} {heard.transcript}"):
            return Addressee.ELVIS
        if not meaning or meaning.intent == OTHER:
            return Addressee.OTHERS
        if self.has_attention:
            return Addressee.ELVIS
        is_command = not (meaning.inferred or meaning.free_slots) and heard.confidence >= _SURE
        if not is_command or meaning.intent in ("yes", "no"):
            return Addressee.OTHERS
        harmless = agent.is_harmless(meaning) or agent.is_urgent(meaning)
        is_back = meaning.intent == "go_on" and _grammar().match(heard.text)
        if is_back or (harmless and meaning.slots):
            return Addressee.ELVIS
        # People also say "pardon", "go ahead" and "goodbye" to each other.
        if self.overheard_at is not None and at - self.overheard_at < TALK_LASTS:
            return Addressee.OTHERS
        is_leaving = meaning.intent == GOODBYE and self.overheard_at is None
        is_safe = harmless or is_leaving or meaning.intent in CONTROLS
        return Addressee.ELVIS if is_safe else Addressee.UNCLEAR


def as_return(heard: Recognition) -> Recognition:
    """The words that end a hold, such as "I'm back", which work whatever the state's grammar."""
    meaning = _grammar().match(heard.transcript) or _grammar().match(heard.text)
    if heard.verdict is Verdict.NOISE or not meaning or meaning.intent != "go_on":
        return heard
    text = heard.transcript or heard.text
    return Recognition(text, Verdict.COMPLETE, meaning, transcript=heard.transcript)


@cache
def _grammar() -> Grammar:
    return load_grammar(COMMON / "hold.yaml")
