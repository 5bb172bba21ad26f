"""A prompt is what the dialogue asks a line to say."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from elvis.nlu import Meaning


class Kind(StrEnum):
    """The kind of a prompt says why it is spoken."""

    INITIAL = "initial"
    HELP = "help"
    REJECTION = "rejection"
    TIMEOUT = "timeout"


@dataclass(frozen=True)
class Sentence:
    """A sentence is the unit in which a prompt is played, resumed and logged."""

    text: str
    """As written, such as "at 10:30". A voice works out the spoken form."""
    private: bool = False
    """It is kept out of the log unless the call is recorded."""
    cue: str | None = None
    """The application is told of this once the sentence has been heard to its end."""
    in_passage: bool = False
    """It is part of a passage, and not of ELVIS's own words around one."""
    opens_paragraph: bool = False
    """A screen starts a new paragraph here, and a caller can move to it."""
    heading: bool = False


class Passage(tuple[Sentence, ...]):
    """A passage is content, such as a message body, that a template inserts untouched.

    The caller can move within it and resume it, and only passages count towards a study's goals.
    """


@dataclass(frozen=True)
class DialogueAct:
    """A dialogue act is what a prompt does, for a program that should not read its wording."""

    asks: tuple[str, ...] = ()
    """The slots that it asks for."""
    confirms: Mapping[str, Any] = field(default_factory=dict)
    """The values that it reads back."""
    offers: tuple[Meaning, ...] = ()
    """The requests among which it invites the caller to pick."""


@dataclass(frozen=True)
class Display:
    """A display is what a screen shows beside the transcript."""

    suggestions: tuple[str, ...] = ()
    """Short requests that work now, typed as they stand."""
    keys: Mapping[str, str] = field(default_factory=dict)
    """A word or two for each key that does something now."""
    draft: Mapping[str, str] = field(default_factory=dict)
    """By label, what is being written or filled in."""


@dataclass(frozen=True)
class Prompt:
    """A prompt is one turn of ELVIS, with the way to listen for the answer.

    One without sentences only listens, and is no turn.
    """

    state: str
    kind: Kind
    sentences: tuple[Sentence, ...]
    speed: float = 1.0
    """The caller's chosen rate of speech; 1 is the voice's own."""
    timeout: float = 6.0
    """Seconds of silence after the prompt that earn a timeout. On hold it is infinite."""
    patient: bool = False
    """The answer is dictation or cannot be taken back, so a short pause must not end it."""
    final: bool = False
    """The call ends once this has been said."""
    act: DialogueAct = field(default_factory=DialogueAct)
    volume: float = 1.0
    """The caller's chosen gain."""
    fillers: tuple[str, ...] = ()
    """What to say if the next answer is slow to come, and if it is very slow."""

    @property
    def on_hold(self) -> bool:
        """The caller has asked ELVIS to wait, so no silence earns a timeout."""
        return self.timeout == math.inf

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    def up_to(self, played: float) -> tuple[Sentence, ...]:
        """What was said in the first `played` sentences; a part of one is cut at a word."""
        whole = self.sentences[: int(played)]
        if played >= len(self.sentences):
            return whole
        cut = self.sentences[int(played)]
        words = cut.text.split()
        said = words[: round(played % 1 * len(words))]
        return (*whole, replace(cut, text=" ".join(said), cue=None)) if said else whole
