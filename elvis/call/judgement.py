"""What an utterance means so far, and how long a pause must be to end it."""

from dataclasses import dataclass

import numpy as np

from elvis.audio.samples import Samples
from elvis.call import timing
from elvis.call.relay import Reply
from elvis.grammar import Grammar, Position, Recognition, Verdict, words_of
from elvis.speech.recognizer import Recognizer


@dataclass(frozen=True)
class Speech:
    audio: Samples
    start: int
    end: int
    voiced: float
    barge_in: bool

    def joined(self, rest: "Speech") -> "Speech":
        audio = np.concatenate([self.audio, rest.audio])
        return Speech(audio, self.start, rest.end, self.voiced + rest.voiced, self.barge_in)


@dataclass(frozen=True)
class Judgement:
    speech: Speech
    recognition: Recognition
    pause: float
    amends: bool = False
    is_turn: bool = True


def judge(
    recognizer: Recognizer, speech: Speech, reply: Reply, before: Judgement | None
) -> Judgement:
    """`before` is the last turn, if this speech came soon enough to be the rest of it."""
    alone = recognizer.recognize(speech.audio, reply.grammar)
    if before and (grammar := reply.earlier_grammar) and alone.verdict is not Verdict.NOISE:
        whole = before.speech.joined(speech)
        joined = recognizer.recognize(whole.audio, grammar)
        if _continues(before.recognition, joined, alone):
            return Judgement(whole, joined, _pause(joined, grammar, reply), amends=True)
    is_turn = _is_turn(alone.verdict, speech)
    pause = _pause(alone, reply.grammar, reply)
    if reply.prompt.patient and is_turn:
        pause = timing.PAUSE_PATIENT
    return Judgement(speech, alone, pause, is_turn=is_turn)


def _continues(first: Recognition, joined: Recognition, alone: Recognition) -> bool:
    if len(words_of(joined.text)) <= len(words_of(first.text)):
        return False
    if not alone.meaning:
        return joined.verdict in (Verdict.COMPLETE, Verdict.UNFINISHED)
    # A wildcard would swallow any new command.
    if not joined.meaning or joined.meaning.free_slots - alone.meaning.free_slots:
        return False
    return joined.confidence >= alone.confidence - timing.AMEND_CONFIDENCE


def _is_turn(verdict: Verdict, speech: Speech) -> bool:
    """A long mumble is a turn. A moment's stray sound over a prompt is none."""
    match verdict:
        case Verdict.NOISE:
            return speech.voiced > timing.LONGEST_NOISE
        case Verdict.OUTSIDE if speech.barge_in:
            return speech.voiced > timing.LONGEST_STRAY_SOUND
        case Verdict.UNFINISHED if speech.barge_in:
            return speech.voiced > timing.LONGEST_FALSE_START
    return True


def _pause(recognition: Recognition, grammar: Grammar, reply: Reply) -> float:
    if not (meaning := recognition.meaning):
        return {
            Verdict.NOISE: timing.PAUSE_NOISE,
            Verdict.OUTSIDE: timing.PAUSE_OUTSIDE,
            Verdict.UNFINISHED: timing.PAUSE_UNFINISHED,
        }[recognition.verdict]
    if meaning.free_slots and recognition.confidence < timing.SURE_OF_FREE_WORDS:
        return timing.PAUSE_UNFINISHED
    if reply.is_lasting(meaning):
        return timing.PAUSE_LASTING
    short = len(words_of(recognition.text)) <= timing.MAX_OPEN_ENDED_WORDS
    if (short or meaning.free_slots) and _leads_to_list(grammar.position(recognition.text)):
        return timing.PAUSE_OPEN_ENDED
    return timing.PAUSE_COMPLETE


def _leads_to_list(position: Position | None) -> bool:
    """Whether one more word, such as "from", could bring in a name or a subject."""
    if not position or not position.extendable:
        return False
    steps = (position.after(word) for words in position.vocabularies[:1] for word in words)
    return position.open or any(step and len(step.vocabularies) > 1 for step in steps)
