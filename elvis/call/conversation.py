"""One dialogue and its log, as every line sees them."""

from dataclasses import dataclass

from elvis.dialogue.prompt import Prompt
from elvis.grammar import Grammar, Recognition


@dataclass(frozen=True)
class Span:
    """Seconds since the call began."""

    start: float
    end: float


class Conversation:
    """Call its methods from one thread at a time, never the one that moves audio."""

    id: str
    grammar: Grammar
    """What the caller may say now."""
    earlier_grammar: Grammar | None
    """The grammar of the last spoken turn, while that turn can still be amended."""

    def open(self) -> Prompt: ...

    def hear(
        self, recognition: Recognition, span: Span, *, barge_in: bool = False, amends: bool = False
    ) -> Prompt:
        """With `amends`, this replaces the last turn, which the caller had not finished."""

    def press(self, key: str, at: float, *, barge_in: bool = False) -> Prompt: ...

    def time_out(self) -> Prompt: ...

    def played(self, sentences: float, span: Span) -> None:
        """Report once for each prompt how much was heard: 2.5 is half-way through the third."""

    def likely_sentences(self) -> list[str]:
        """How the likeliest next prompts begin, likeliest first, for synthesis ahead of time."""

    def close(self, ending: str, at: float) -> None: ...
