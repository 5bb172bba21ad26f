"""Turns what happens in one call into log rows, and keeps private text out of them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from elvis.corpus.records import CallRecord, ChoiceRecord, ElvisTurn, Turn, UserTurn
from elvis.corpus.writer import LogWriter
from elvis.dialogue.design import State
from elvis.dialogue.policies import Decision
from elvis.dialogue.prompt import Prompt, Sentence
from elvis.grammar import Recognition
from elvis.plaintext import one_line

WITHHELD = "[not logged]"
MAX_TEXT = 10_000
"""Of what a caller typed, and of the part of a prompt that was never played."""


@dataclass(frozen=True)
class Span:
    """Seconds since the call began."""

    start: float
    end: float


class Transcript:
    def __init__(self, log: LogWriter, call: CallRecord, *, withhold: bool) -> None:
        self.turns: list[Turn] = []
        """As they happened, with nothing withheld."""
        self._log = log
        self._id = call.id
        self._withhold = withhold
        self._choices = 0
        self._last_logged = ""
        self._false_start: str | None = None
        log.begin(call)

    def said(self, prompt: Prompt, played: float, span: Span) -> None:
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
        self._add(whole, turn(_without_private) if self._withhold else whole)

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
            confidence=round(recognition.confidence, 4),
            rivals=[{"intent": m.intent, "slots": dict(m.slots)} for m in recognition.rivals],
            barge_in=barge_in,
            keyed=keyed,
            false_start=self._false_start,
        )
        self._false_start = None
        if self._withhold and not keyed:
            # Rejected words may be dictation begun too early, or the echo of a message.
            may_dictate = state.dictation or state.guarded
            if meaning is None or (may_dictate and meaning.free_slots):
                logged = replace(logged, text=WITHHELD, slots={})
            if may_dictate:
                logged = replace(logged, rivals=[])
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

    def end(self, ending: str, at: float, result: Mapping[str, Any] | None) -> None:
        self._log.end(self._id, ending, round(at, 3), result)

    def _add(self, turn: Turn, logged: Turn) -> None:
        self.turns.append(turn)
        self._last_logged = logged.text
        self._log.add_turn(self._id, len(self.turns), logged)


def _whole(sentences: Iterable[Sentence]) -> str:
    return " ".join(sentence.text for sentence in sentences)


def _without_private(sentences: Iterable[Sentence]) -> str:
    runs = groupby(sentences, lambda sentence: sentence.private)
    return " ".join(WITHHELD if private else _whole(run) for private, run in runs)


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
