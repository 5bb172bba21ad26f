"""What passes between a call and its dialogue: events one way, and replies the other.

All of it is immutable, so the audio thread and the workers share no live state.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from elvis.dialogue.prompt import Prompt
from elvis.nlu import Grammar, Meaning, Recognition

NOTICE_INTERVAL = 1.0
"""Seconds between two questions to the dialogue whether it has something to say unprompted."""


@dataclass(frozen=True)
class Span:
    """A stretch of a call, in seconds since it began."""

    start: float
    end: float


@dataclass(frozen=True)
class CallOpened:
    """The caller is connected, and waits for the greeting."""


@dataclass(frozen=True)
class SpeechHeard:
    """The caller has finished a spoken turn. One that `amends` replaces the turn before it."""

    recognition: Recognition
    span: Span
    barge_in: bool
    amends: bool


@dataclass(frozen=True)
class KeyPressed:
    """The caller has pressed a DTMF key."""

    key: str
    at: float = 0.0
    barge_in: bool = False


@dataclass(frozen=True)
class TextTyped:
    """The caller has typed a turn."""

    text: str
    at: float = 0.0
    barge_in: bool = False


@dataclass(frozen=True)
class TimedOut:
    """The caller has let the prompt go unanswered."""


@dataclass(frozen=True)
class FloorFree:
    """Nobody speaks, so ELVIS may say what it has: the line's `text`, or the dialogue's notice."""

    text: str = ""


Event: TypeAlias = CallOpened | SpeechHeard | KeyPressed | TextTyped | TimedOut | FloorFree


@dataclass(frozen=True)
class Listening:
    """A snapshot of what the dialogue listens for in one turn."""

    grammar: Grammar
    lasting: frozenset[str] = frozenset()
    """The intents that cannot be rolled back once they are served."""
    is_partial: Callable[[Meaning], bool] | None = None
    """Whether more must follow a whole sentence of the grammar, as after half of a PIN."""
    understander: Callable[[Recognition], Recognition] | None = None
    """Infers the meaning of open wording, which the grammar does not hold."""
    dictation: bool = False
    """Whatever is no command is text to write, and may go on for minutes."""
    vocabulary: tuple[str, ...] = ()
    """Names and rare words that the caller may dictate, as they should be spelt."""


@dataclass(frozen=True)
class DialogueReply:
    """The dialogue's answer to an event: what to say, and what to listen for."""

    prompt: Prompt
    listening: Listening
    earlier_listening: Listening | None = None
    """That of the last spoken turn, while the turn can still be amended."""
