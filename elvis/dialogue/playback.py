"""Playback tracks the caller's place in a prompt, so that they can stop, go on, skip and rewind."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self, TypeAlias

from elvis.dialogue.manner import MANNER_CONTROLS
from elvis.dialogue.prompt import Sentence

CONTROLS = MANNER_CONTROLS | (
    {"help", "repeat", "stop", "go_on", "skip_ahead", "rewind", "back"}
    | {"next_paragraph", "previous_paragraph", "next_heading", "previous_heading"}
)
"""The intents that the engine serves itself. A route may take `go_on` and `back` at the end."""

_SKIP_SENTENCES = 3
_REWIND_SENTENCES = 2
NEARLY_WHOLE = 0.1
"""Callers often start to answer in a sentence's last syllable, and have still heard it."""

Sentences: TypeAlias = tuple[Sentence, ...]


@dataclass(frozen=True)
class Playhead:
    """A playhead is a place among the sentences of a prompt."""

    sentences: tuple[Sentence, ...] = ()
    index: int = 0
    """The first sentence not yet heard to its end."""

    @property
    def finished(self) -> bool:
        return self.index >= self.content.stop

    @property
    def within_passage(self) -> bool:
        return self.content.start < self.index < self.content.stop and self.has_passage

    @property
    def place(self) -> int | None:
        """How many sentences of the passage lie behind. None without one, or at its end."""
        if self.finished or not self.has_passage:
            return None
        return max(self.index - self.content.start, 0)

    @property
    def rest(self) -> tuple[Sentence, ...]:
        return () if self.finished else self.sentences[self.index :]

    def advanced(self, sentences: int) -> Self:
        return replace(self, index=self.index + sentences)

    def skipped(self) -> Self:
        """The last sentence is always said, so that the caller knows where the end is."""
        last = self.content.stop - 1
        ahead = max(min(self.index + _SKIP_SENTENCES, last), self.index + 1)
        return replace(self, index=ahead)

    def rewound(self) -> Self:
        return replace(self, index=max(min(self.index, self.content.stop) - _REWIND_SENTENCES, 0))

    def moved(self, *, forward: bool, by_heading: bool) -> Self | None:
        """To the start of the next paragraph or section, or of the one before this.

        Headings in a row open one section. Where there are none, paragraphs stand in for them.
        """
        content, sentences = self.content, self.sentences
        starts = [
            at for at in content if sentences[at].opens_paragraph and sentences[at].in_passage
        ]
        headed = [
            at
            for before, at in zip([None, *starts], starts, strict=False)
            if sentences[at].heading and (before is None or not sentences[before].heading)
        ]
        starts = headed if by_heading and headed else starts
        if forward or not starts:
            return next((replace(self, index=at) for at in starts if at > self.index), None)
        begun = [content.start, *(at for at in starts if at <= self.index)]
        return replace(self, index=begun[-1 if self.finished or len(begun) < 2 else -2])

    @property
    def has_passage(self) -> bool:
        return any(sentence.in_passage for sentence in self.sentences)

    @property
    def content(self) -> range:
        """A passage without the words around it, or else the whole prompt."""
        places = [place for place, sentence in enumerate(self.sentences) if sentence.in_passage]
        return range(places[0], places[-1] + 1) if places else range(len(self.sentences))


@dataclass(frozen=True)
class Playback:
    """Playback is what will be said next: a remark, then perhaps the rest of a prompt."""

    playhead: Playhead = Playhead()
    remark: Sentences = ()
    """Said first, and never resumed: help, an aside, "Faster."."""
    resumes: bool = False
    """The rest of the playhead's sentences follow the remark."""
    repeatable: Sentences = ()
    """A remark that "repeat" brings back in place of the playhead's sentences."""

    @property
    def sentences(self) -> Sentences:
        return self.remark + (self.playhead.rest if self.resumes else ())

    @classmethod
    def starting(cls, sentences: Sentences, place: int = 0) -> Self:
        """Given a `place` in its passage, what leads up to the passage is followed by the rest."""
        playhead = Playhead(sentences)
        if not (place and playhead.has_passage):
            return cls(playhead, resumes=True)
        start = playhead.content.start
        return cls(playhead.advanced(start + place), sentences[:start], resumes=True)

    def remarking(self, remark: Sentences, *, repeatable: bool = False) -> Self:
        kept = remark if repeatable else self.repeatable
        return replace(self, remark=remark, resumes=False, repeatable=kept)

    def played(self, count: float) -> tuple[Self, Sentences, Sentence | None]:
        """The state after `count` sentences, those heard whole, and the one cut short."""
        rest = self.playhead.rest if self.resumes else ()
        whole = int(count + NEARLY_WHOLE) - len(self.remark)
        heard = rest[: max(whole, 0)]
        cut = rest[whole] if 0 <= whole < len(rest) else None
        moved = replace(self, playhead=self.playhead.advanced(len(heard)), resumes=False)
        return moved, heard, cut

    def obeying(self, intent: str, phrase: Callable[[str], Sentences]) -> Self | None:
        """None if the intent is no playback control, or there is nothing for it to move in."""
        playhead = self.playhead
        match intent:
            case "stop":
                return self.remarking(phrase("stopped"))
            case "repeat" if self.repeatable:
                return self.remarking(self.repeatable)
            case "repeat":
                return self._from(Playhead(playhead.sentences))
            case "go_on" if not playhead.finished:
                return self._from(playhead)
            case "skip_ahead" if playhead.skipped().finished:
                ended = replace(self, playhead=playhead.skipped())
                return ended.remarking(phrase("nothing_further"))
            case "skip_ahead":
                return self._from(playhead.skipped())
            case "next_paragraph" | "previous_paragraph" | "next_heading" | "previous_heading":
                way, unit = intent.split("_")
                moved = playhead.moved(forward=way == "next", by_heading=unit == "heading")
                return self._from(moved) if moved else self.remarking(phrase(f"no_next_{unit}"))
            case "rewind" | "back" if intent == "rewind" or playhead.within_passage:
                return self._from(playhead.rewound())
        return None

    def _from(self, playhead: Playhead) -> Self:
        return replace(self, playhead=playhead, remark=(), resumes=True, repeatable=())
