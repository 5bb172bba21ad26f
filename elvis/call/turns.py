"""Decides when the caller's turn is over. Recognition starts in every pause, before that."""

from concurrent.futures import Future

from elvis.audio.samples import RATE, length
from elvis.call import timing
from elvis.call.engines import Engines
from elvis.call.judgement import Judgement, Speech, judge
from elvis.call.listener import Listener, Utterance
from elvis.call.relay import Reply
from elvis.dialogue.prompt import Prompt
from elvis.grammar import Recognition, Verdict, words_of


class Turns:
    def __init__(self, listener: Listener, engines: Engines) -> None:
        self._listener = listener
        self._engines = engines
        self._job: Future[Judgement] | None = None
        self._job_end = -1
        self._last: Judgement | None = None
        self._hesitations: set[str] = set()

    def take(self, utterance: Utterance, reply: Reply, *, barge_in: bool) -> Judgement | None:
        """The open utterance, once it has ended as a turn."""
        pause = self._listener.pause
        if self._job and utterance.end != self._job_end:
            self._job.cancel()
            self._job = None
        patient = reply.prompt.patient
        if utterance.end - utterance.start > _longest(reply):
            self.forget(until_pause=True)
            too_long = Recognition("", Verdict.OUTSIDE, confidence=0.0)
            return Judgement(_speech(utterance, barge_in), too_long, pause)
        if not self._job and pause >= self._pause_to_decode(utterance, patient):
            self._start_judging(_speech(utterance, barge_in), reply)
        if not self._job or not self._job.done():
            return None
        judgement = self._job.result()
        words = judgement.recognition.text
        if pause < max(judgement.pause, timing.PAUSE_HESITANT if words in self._hesitations else 0):
            return None
        self._listener.drop()
        if not judgement.is_turn or may_be_echo(utterance, judgement.recognition, reply.prompt):
            return None
        self._hesitations.discard(words)
        if judgement.amends and self._last:
            self._hesitations.add(self._last.recognition.text)
        self._last = None if patient else judgement
        return judgement

    def forget(self, *, until_pause: bool = False) -> None:
        """Drops the open utterance, and lets nothing amend the last turn."""
        self._listener.drop(until_pause=until_pause)
        self._last = None
        if self._job:
            self._job.cancel()

    def _pause_to_decode(self, utterance: Utterance, patient: bool) -> float:
        if patient:
            return timing.PAUSE_TO_DECODE_PATIENT
        if self._engines.crowd:
            return timing.PAUSE_TO_DECODE_IN_CROWD
        silent = self._listener.level <= self._listener.quiet
        short = utterance.end - utterance.start < length(timing.LONGEST_DECODED_EARLY)
        return timing.PAUSE_TO_DECODE_SILENT if silent and short else timing.PAUSE_TO_DECODE

    def _start_judging(self, speech: Speech, reply: Reply) -> None:
        recognizer, before = self._engines.recognizer, self._last
        if before and (
            (speech.start - before.speech.end) / RATE > before.pause + timing.AMEND_WITHIN
            or speech.end - before.speech.start > length(timing.LONGEST)
        ):
            before = None
        self._job = self._engines.workers.submit(lambda: judge(recognizer, speech, reply, before))
        self._job_end = speech.end


def _speech(utterance: Utterance, barge_in: bool) -> Speech:
    return Speech(utterance.audio(), utterance.start, utterance.end, utterance.voiced, barge_in)


def may_be_echo(utterance: Utterance, recognition: Recognition, prompt: Prompt) -> bool:
    if not utterance.amid_echo or utterance.voiced >= timing.SHORTEST_AMID_ECHO:
        return False
    unsure = recognition.rejected or recognition.confidence < timing.SURE_AMID_ECHO
    return unsure or set(words_of(recognition.text)) <= set(words_of(prompt.text))


def _longest(reply: Reply) -> int:
    return length(timing.LONGEST_PATIENT if reply.prompt.patient else timing.LONGEST)
