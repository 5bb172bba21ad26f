"""What a spoken call needs of whoever answers it."""

from pathlib import Path
from typing import Protocol

from elvis.call.conversation import Span
from elvis.dialogue.prompt import Prompt
from elvis.grammar import Grammar, Meaning, Recognition


class Partner(Protocol):
    """Usually a Conversation, which explains each member."""

    @property
    def recording(self) -> Path | None: ...

    @property
    def grammar(self) -> Grammar: ...

    @property
    def earlier_grammar(self) -> Grammar | None: ...

    def open(self) -> Prompt: ...

    def hear(
        self, recognition: Recognition, span: Span, *, barge_in: bool = False, amends: bool = False
    ) -> Prompt: ...

    def press(self, key: str, at: float, *, barge_in: bool = False) -> Prompt: ...

    def type(self, text: str, span: Span, *, barge_in: bool = False) -> Prompt: ...

    def time_out(self) -> Prompt: ...

    def played(self, sentences: float, span: Span) -> None: ...

    def is_lasting(self, meaning: Meaning) -> bool: ...

    def likely_sentences(self) -> list[str]: ...

    def close(self, ending: str, at: float) -> None: ...
