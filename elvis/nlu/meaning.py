"""These records say what an utterance meant, whether it was spoken, typed or keyed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

OTHER = "other"
"""The intent of a request for something that the application does not do."""
SPARE = "spare_"
"""Before a slot's name, makes it part of an exception, as in "all but Kim's"."""


@dataclass(frozen=True)
class Meaning:
    """A meaning is an intent with its slots."""

    intent: str
    slots: Mapping[str, Any] = field(default_factory=dict)
    free_slots: frozenset[str] = frozenset()
    """The slots that a wildcard filled, with words that the grammar does not list."""
    inferred: bool = field(default=False, compare=False)
    """It came from open wording, and not from a sentence of the grammar."""
    dictated: frozenset[str] = field(default=frozenset(), compare=False)
    """The slots that hold text for ELVIS to write, which is as private as a message."""


class Verdict(StrEnum):
    """A verdict says how an utterance stands to the grammar."""

    COMPLETE = "complete"
    """A whole sentence of the grammar."""
    UNFINISHED = "unfinished"
    """The start of a sentence, such as "read my messages from": more must come."""
    OUTSIDE = "outside"
    """Speech that the grammar does not hold."""
    NOISE = "noise"
    """No words: a cough, a door, "mm-hm"."""


@dataclass(frozen=True)
class Recognition:
    """A recognition is the result of hearing one utterance."""

    text: str
    verdict: Verdict
    meaning: Meaning | None = None
    """Present exactly when the verdict is COMPLETE."""
    confidence: float = 1.0
    n_best: tuple[Meaning, ...] = ()
    """Other meanings, best first, that fit the sound so nearly as well that ELVIS should ask."""
    transcript: str = ""
    """What the recogniser wrote with no grammar to guide it."""
    then: Meaning | None = None
    """A second request in the same utterance."""
    unplaced: str = ""
    """Words that open wording put in no slot, and does not know as wording of this intent."""
    otherwise: "Recognition | None" = field(default=None, compare=False)
    """What the words ask if they are a request after all, and not dictation, other talk or the
    start of a longer sentence."""

    @property
    def via(self) -> str | None:
        """Which way the meaning came: "grammar" or "open"."""
        return ("open" if self.meaning.inferred else "grammar") if self.meaning else None

    @property
    def rejected(self) -> bool:
        return self.meaning is None
