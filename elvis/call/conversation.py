"""One dialogue and its log, as every line sees them."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from elvis.call.timing import MAX_LIKELY_SENTENCES
from elvis.call.transcript import Span, Transcript
from elvis.corpus.records import CallRecord, Turn
from elvis.corpus.writer import LogWriter
from elvis.dialogue.dialogue import Dialogue
from elvis.dialogue.prompt import Prompt
from elvis.grammar import Grammar, Meaning, Recognition, Verdict

__all__ = ["Conversation", "Span"]


@dataclass(frozen=True)
class _Checkpoint:
    dialogue: Dialogue
    grammar: Grammar
    turns: int


class Conversation:
    """Call its methods from one thread at a time, never the one that moves audio."""

    def __init__(self, dialogue: Dialogue, log: LogWriter, call: CallRecord) -> None:
        self.id = call.id
        self.recording: Path | None = log.path.parent / call.recording if call.recording else None
        """Where the call's audio belongs, if it is to be kept."""
        self.on_turn: Callable[[Turn], None] = lambda _: None
        self.grammar: Grammar
        """What the caller may say now."""
        self._dialogue = dialogue
        withhold = dialogue.agent.private and not call.recorded
        self._transcript = Transcript(log, call, withhold=withhold)
        self._playing: Prompt | None = None
        self._checkpoint: _Checkpoint | None = None
        self._closed = False

    @property
    def turns(self) -> list[Turn]:
        return self._transcript.turns

    @property
    def earlier_grammar(self) -> Grammar | None:
        """The grammar of the last spoken turn, while that turn can still be amended."""
        checkpoint = self._checkpoint
        return checkpoint.grammar if checkpoint else None

    def open(self) -> Prompt:
        return self._reply(self._dialogue.start())

    def hear(
        self, recognition: Recognition, span: Span, *, barge_in: bool = False, amends: bool = False
    ) -> Prompt:
        """With `amends`, this replaces the last turn, which the caller had not finished."""
        if amends and (earlier := self._checkpoint):
            self._dialogue, self.grammar = earlier.dialogue, earlier.grammar
            self._transcript.take_back(earlier.turns, len(earlier.dialogue.decisions))
        dialogue = self._dialogue
        self._checkpoint = None
        if not (recognition.meaning and self.is_lasting(recognition.meaning)):
            self._checkpoint = _Checkpoint(dialogue.fork(), self.grammar, len(self.turns))
        self._transcript.heard(dialogue.state, recognition, span, barge_in=barge_in, keyed=False)
        self.on_turn(self.turns[-1])
        return self._reply(dialogue.hear(recognition, barge_in=barge_in))

    def press(self, key: str, at: float, *, barge_in: bool = False) -> Prompt:
        self._checkpoint = None
        meaning = self.grammar.key(key)
        recognition = Recognition(key, Verdict.COMPLETE if meaning else Verdict.OUTSIDE, meaning)
        state = self._dialogue.state
        self._transcript.heard(state, recognition, Span(at, at), barge_in=barge_in, keyed=True)
        self.on_turn(self.turns[-1])
        return self._reply(self._dialogue.hear(recognition, keyed=True))  # Never an echo.

    def type(self, text: str, span: Span, *, barge_in: bool = False) -> Prompt:
        """A line of text. One that is only a key, and means nothing as a word, presses it."""
        text = text.strip()
        recognition = self.grammar.recognize(text)
        if recognition.rejected and self.grammar.key(text):
            return self.press(text, span.end, barge_in=barge_in)
        prompt = self.hear(recognition, span, barge_in=barge_in)
        self._checkpoint = None  # Speech that follows is no continuation of it.
        return prompt

    def time_out(self) -> Prompt:
        self._checkpoint = None
        return self._reply(self._dialogue.time_out())

    def played(self, sentences: float, span: Span) -> None:
        """Report once for each prompt how much was heard: 2.5 is half-way through the third."""
        prompt, self._playing = self._playing, None
        if prompt:
            self._transcript.said(prompt, sentences, span)
            self.on_turn(self.turns[-1])
            self._dialogue.played(sentences)

    def is_lasting(self, meaning: Meaning) -> bool:
        """Such a request cannot be amended, so the caller must surely have finished."""
        return self._dialogue.is_lasting(meaning)

    def likely_sentences(self) -> list[str]:
        """How the likeliest next prompts begin, likeliest first, for synthesis ahead of time."""
        agent = self._dialogue.agent
        guesses = [Recognition("", Verdict.COMPLETE, meaning) for meaning in agent.guesses()]
        openings: dict[str, None] = {}
        for recognition in (*guesses, Recognition("", Verdict.OUTSIDE)):
            prompt = self._dialogue.fork(agent.rehearsal()).hear(recognition, keyed=agent.keypad)
            openings |= dict.fromkeys(sentence.text for sentence in prompt.sentences[:1])
            if len(openings) == MAX_LIKELY_SENTENCES:
                break
        return list(openings)

    def close(self, ending: str, at: float) -> None:
        if not self._closed:
            self._closed = True
            self.on_turn = lambda _: None  # as in Call.hang_up
            try:
                self._dialogue.agent.close()
            finally:
                self._transcript.end(ending, at, self._dialogue.agent.result())

    def _reply(self, prompt: Prompt) -> Prompt:
        self._transcript.chose(self._dialogue.decisions)
        self.grammar = self._dialogue.grammar
        self._playing = prompt
        return prompt
