"""Where the caller is in a long prompt, so that they can stop, go on, skip and go back."""

from dataclasses import dataclass, replace
from typing import Self

from elvis.dialogue.prompt import Sentence

CONTROLS = frozenset(
    {"help", "repeat", "stop", "go_on", "faster", "slower", "skip_ahead", "rewind", "back"}
)
"""The intents that the engine serves itself. A route may take `go_on` and `back` at the end."""

_SKIP_SENTENCES = 3
_REWIND_SENTENCES = 2


@dataclass(frozen=True)
class Playhead:
    sentences: tuple[Sentence, ...] = ()
    index: int = 0
    """The first sentence not yet heard to its end."""

    @property
    def finished(self) -> bool:
        return self.index >= self._content.stop

    @property
    def within_passage(self) -> bool:
        return self._content.start < self.index < self._content.stop and self.has_passage

    @property
    def rest(self) -> tuple[Sentence, ...]:
        return () if self.finished else self.sentences[self.index :]

    def advanced(self, sentences: int) -> Self:
        return replace(self, index=self.index + sentences)

    def skipped(self) -> Self:
        """The last sentence is always said, so that the caller knows where the end is."""
        last = self._content.stop - 1
        ahead = max(min(self.index + _SKIP_SENTENCES, last), self.index + 1)
        return replace(self, index=ahead)

    def rewound(self) -> Self:
        return replace(self, index=max(min(self.index, self._content.stop) - _REWIND_SENTENCES, 0))

    @property
    def has_passage(self) -> bool:
        return any(sentence.private for sentence in self.sentences)

    @property
    def _content(self) -> range:
        """A passage without the words around it, or else the whole prompt."""
        places = [place for place, sentence in enumerate(self.sentences) if sentence.private]
        return range(places[0], places[-1] + 1) if places else range(len(self.sentences))
