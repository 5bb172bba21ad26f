"""One dialogue and its log, as every line sees them, whether the call is spoken or typed."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from pathlib import Path

from elvis.call.events import Listening, Span
from elvis.call.settings import MAX_LIKELY_SENTENCES
from elvis.call.understanding import is_doubtful, understand
from elvis.dialogue.agent import Agent
from elvis.dialogue.design import State
from elvis.dialogue.hold import Addressee
from elvis.dialogue.manager import DialogueManager
from elvis.dialogue.policies import Decision
from elvis.dialogue.prompt import Display, Prompt, Sentence
from elvis.log.records import CallRecord, ChoiceRecord, ElvisTurn, Turn, UserTurn
from elvis.log.writer import LogWriter
from elvis.nlu import OTHER, Grammar, Recognition, Verdict
from elvis.plaintext import one_line

__all__ = ["Conversation", "Span"]

WITHHELD = "[not logged]"
MAX_TEXT = 10_000
"""Of what a caller typed, and of the part of a prompt that was never played."""
_TOPICS_KEPT = 20


class _Transcript:
    """Turns what happens in one call into log rows, and keeps private text out of them."""

    def __init__(self, log: LogWriter, call: CallRecord, *, withhold: bool) -> None:
        self.turns: list[Turn] = []
        """As they happened, with nothing withheld."""
        self._log = log
        self._id = call.id
        self._withhold = withhold
        self._choices = 0
        self._last_logged = ""
        self._false_start: str | None = None
        self._topics: deque[str] = deque(maxlen=_TOPICS_KEPT)
        log.begin(call)

    def said(self, prompt: Prompt, played: float, span: Span, topics: Iterable[str]) -> None:
        """`topics` are the application's, which are withheld as the caller's own are."""

        def turn(text: Callable[[Iterable[Sentence]], str]) -> ElvisTurn:
            interrupted = played < len(prompt.sentences)
            said = text(prompt.up_to(played))
            return ElvisTurn(
                state=prompt.state,
                kind=prompt.kind.value,
                text=said,
                planned=text(prompt.sentences)[: len(said) + MAX_TEXT] if interrupted else None,
                interrupted=interrupted,
                start=round(span.start, 3),
                end=round(span.end, 3),
            )

        whole = turn(_whole)
        without_private = partial(_without_private, topics=(*self._topics, *topics))
        self._add(whole, turn(without_private) if self._withhold else whole)

    def heard(
        self, state: State, recognition: Recognition, span: Span, *, barge_in: bool, keyed: bool
    ) -> None:
        meaning = recognition.meaning
        turn = logged = UserTurn(
            state=state.name,
            text=one_line(recognition.text[:MAX_TEXT]),
            start=round(span.start, 3),
            end=round(span.end, 3),
            intent=meaning.intent if meaning else None,
            slots=dict(meaning.slots) if meaning else {},
            rejected=recognition.rejected,
            verdict=recognition.verdict.value,
            confidence=round(recognition.confidence, 4) if meaning else 0.0,
            rivals=[{"intent": m.intent, "slots": dict(m.slots)} for m in recognition.n_best],
            barge_in=barge_in,
            keyed=keyed,
            false_start=self._false_start,
            via="key" if keyed and meaning else recognition.via,
        )
        self._false_start = None
        if self._withhold and not keyed:
            logged = _without_dictation(turn, recognition, state)
            if topics := _topics(recognition):
                self._topics.extend(topics.values())
                slots = {k: WITHHELD if k in topics else v for k, v in logged.slots.items()}
                logged = replace(logged, text=WITHHELD, slots=slots, rivals=[])
        self._add(turn, logged)

    def chose(self, decisions: Sequence[Decision]) -> None:
        """Logs those of the call's decisions that are not logged yet."""
        records = [_choice_record(decision) for decision in decisions[self._choices :]]
        self._log.add_choices(self._id, self._choices + 1, len(self.turns) + 1, records)
        self._choices = len(decisions)

    def take_back(self, turns_kept: int, choices_kept: int) -> None:
        answered = isinstance(self.turns[-1], ElvisTurn)
        self._false_start = self._last_logged if answered else ""
        self._log.take_back(self._id, turns_kept + 1)
        del self.turns[turns_kept:]
        self._choices = choices_kept

    def end(self, ending: str, at: float, agent: Agent) -> None:
        self._log.end(self._id, ending, round(at, 3), agent.result(), success=agent.succeeded())

    def _add(self, turn: Turn, logged: Turn) -> None:
        self.turns.append(turn)
        self._last_logged = logged.text
        self._log.add_turn(self._id, len(self.turns), logged)


def _whole(sentences: Iterable[Sentence]) -> str:
    return " ".join(sentence.text for sentence in sentences)


def _without_private(sentences: Iterable[Sentence], topics: Sequence[str]) -> str:
    runs = groupby(sentences, lambda sentence: sentence.private)
    text = " ".join(WITHHELD if private else _whole(run) for private, run in runs)
    for topic in sorted(filter(None, topics), key=len, reverse=True):
        text = re.sub(rf"(?i)(?<!\w){re.escape(topic)}(?!\w)", WITHHELD, text)
    return text


def _topics(heard: Recognition) -> dict[str, str]:
    """By slot, the caller's own words for what mail is about, which may tell what it says."""
    return {
        slot: str(words)
        for meaning in filter(None, (heard.then, heard.meaning))
        for slot, words in meaning.slots.items()
        if slot.endswith("topic")
        or (slot in meaning.free_slots and (slot.endswith("subject") or _is_guess(heard)))
    }


def _is_guess(heard: Recognition) -> bool:
    """Words that open wording is unsure of are as private as those that it rejects."""
    return heard.via == "open" and (is_doubtful(heard) or bool(heard.unplaced))


def _without_dictation(turn: UserTurn, heard: Recognition, state: State) -> UserTurn:
    """Words that were not understood may be dictation begun too early, or a message's echo."""
    meaning, may_dictate = heard.meaning, state.dictation or state.guarded
    if meaning is None or meaning.intent == OTHER or (may_dictate and meaning.free_slots):
        return replace(turn, text=WITHHELD, slots={}, rivals=[])
    if meaning.dictated or (heard.then and heard.then.dictated):
        slots = {**turn.slots, **dict.fromkeys(meaning.dictated, WITHHELD)}
        return replace(turn, text=WITHHELD, slots=slots, rivals=[])
    if _is_guess(heard):
        return replace(turn, text=WITHHELD, rivals=[])
    return replace(turn, rivals=[]) if may_dictate else turn


def _choice_record(decision: Decision) -> ChoiceRecord:
    situation = decision.situation
    return ChoiceRecord(
        state=situation.state,
        choice=situation.choice.name,
        value=decision.value,
        probability=decision.probability,
        options=situation.options,
        features=situation.features,
    )


@dataclass(frozen=True)
class _Checkpoint:
    dialogue: DialogueManager
    listening: Listening
    turns: int


class Conversation:
    """A call's dialogue, which logs every turn and can take back one that was ended too soon.

    Call its methods from one thread at a time, never the one that moves audio.
    """

    def __init__(self, dialogue: DialogueManager, log: LogWriter, call: CallRecord) -> None:
        self.id = call.id
        self.recording: Path | None = log.path.parent / call.recording if call.recording else None
        """Where the call's audio belongs, if it is to be kept."""
        self.on_turn: Callable[[Turn], None] = lambda _: None
        self.on_reply: Callable[[], None] = lambda: None
        self.listening: Listening
        """What the caller may say now."""
        self._dialogue = dialogue
        withhold = dialogue.agent.private and not call.recorded
        self._transcript = _Transcript(log, call, withhold=withhold)
        self._playing: Prompt | None = None
        self._checkpoint: _Checkpoint | None = None
        self._closed = False

    @property
    def turns(self) -> list[Turn]:
        return self._transcript.turns

    @property
    def agent(self) -> Agent:
        """The application's memory of the call, for a simulator to read."""
        return self._dialogue.agent

    @property
    def strategy(self) -> dict[str, str]:
        """The latest value of each choice."""
        return {each.situation.choice.name: each.value for each in self._dialogue.decisions}

    @property
    def grammar(self) -> Grammar:
        return self.listening.grammar

    @property
    def earlier_listening(self) -> Listening | None:
        """That of the last spoken turn, while the turn can still be amended."""
        return self._checkpoint.listening if self._checkpoint else None

    def open(self) -> Prompt:
        return self._reply(self._dialogue.start())

    def hear(
        self, recognition: Recognition, span: Span, *, barge_in: bool = False, amends: bool = False
    ) -> Prompt:
        """With `amends`, this replaces the last turn, which the caller had not finished."""
        if amends and (earlier := self._checkpoint):
            self._dialogue, self.listening = earlier.dialogue, earlier.listening
            self._transcript.take_back(earlier.turns, len(earlier.dialogue.decisions))
        self._checkpoint = None
        recognition = understand(recognition, self.listening, barge_in=barge_in)
        addressee, recognition = self._dialogue.addressed(recognition, span.start)
        if addressee is not Addressee.ELVIS:  # Words for other people are no turn, nor logged.
            return self._reply(self._dialogue.keep_holding(addressee, span.end))
        if not (recognition.meaning and recognition.meaning.intent in self.listening.lasting):
            self._checkpoint = _Checkpoint(self._dialogue.fork(), self.listening, len(self.turns))
        self._log_heard(recognition, span, barge_in)
        return self._reply(self._dialogue.hear(recognition, barge_in=barge_in))

    def press(self, key: str, at: float, *, barge_in: bool = False) -> Prompt:
        self._checkpoint = None
        meaning = self.grammar.key(key)
        recognition = Recognition(key, Verdict.COMPLETE if meaning else Verdict.OUTSIDE, meaning)
        self._log_heard(recognition, Span(at, at), barge_in, keyed=True)
        return self._reply(self._dialogue.hear(recognition, keyed=True))

    def type(self, text: str, span: Span, *, barge_in: bool = False) -> Prompt:
        """A line of text. One that is only a key, and means nothing as a word, presses it."""
        recognition = self.grammar.recognize(text := text.strip())
        if recognition.rejected and self.grammar.key(text):
            return self.press(text, span.end, barge_in=barge_in)
        self._checkpoint, recognition = None, understand(recognition, self.listening)
        recognition = self._dialogue.reconsidered(recognition)
        self._log_heard(recognition, span, barge_in)
        # Like a key, text is never an echo of the prompt, so even a yes counts at once.
        return self._reply(self._dialogue.hear(recognition))

    def time_out(self) -> Prompt:
        self._checkpoint = None
        return self._reply(self._dialogue.time_out())

    def has_notice(self) -> bool:
        """Whether the application has something to say unprompted."""
        return self._dialogue.has_notice

    def speak_up(self, text: str = "") -> Prompt:
        """Takes the floor, to say the line's own `text`, or else the application's notice."""
        self._checkpoint = None
        return self._reply(self._dialogue.announce(text) if text else self._dialogue.notice())

    def played(self, sentences: float, span: Span) -> None:
        """Report once for each prompt how much was heard: 2.5 is half-way through the third."""
        prompt, self._playing = self._playing, None
        if prompt and prompt.sentences:
            self._transcript.said(prompt, sentences, span, self.agent.private_topics())
            self.on_turn(self.turns[-1])
            self._dialogue.played(sentences)

    def display(self) -> Display:
        return self._dialogue.display()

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
            self.on_turn, self.on_reply = lambda _: None, lambda: None  # as in Call.hang_up
            try:
                self._dialogue.agent.close()
            finally:
                self._transcript.end(ending, at, self._dialogue.agent)

    def _log_heard(
        self, recognition: Recognition, span: Span, barge_in: bool, *, keyed: bool = False
    ) -> None:
        state = self._dialogue.state
        self._transcript.heard(state, recognition, span, barge_in=barge_in, keyed=keyed)
        self.on_turn(self.turns[-1])

    def _reply(self, prompt: Prompt) -> Prompt:
        dialogue = self._dialogue
        self._transcript.chose(dialogue.decisions)
        self.listening = Listening(
            dialogue.grammar,
            dialogue.lasting_intents,
            understander=dialogue.understander,
            dictation=dialogue.state.dictation,
            vocabulary=dialogue.agent.vocabulary(),
        )
        self._playing = prompt
        self.on_reply()
        return prompt
