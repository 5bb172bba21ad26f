"""What a call needs of a recogniser."""

from typing import Protocol

from elvis.audio.samples import Samples
from elvis.grammar import Grammar, Recognition

MAX_SECONDS = 30
"""Longer sound is rejected as outside the grammar."""


class Recognizer(Protocol):
    """One instance serves every call, from any thread."""

    def prepare(self, grammar: Grammar) -> None:
        """Do ahead of time whatever would slow the first recognition under this grammar."""

    def recognize(self, audio: Samples, grammar: Grammar) -> Recognition:
        """Hear one utterance, or as much of it as has been said so far."""
