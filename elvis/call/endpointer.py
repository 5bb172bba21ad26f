"""The second half of endpointing: decides when the caller's turn is over.

Recognition starts early in every pause. What has been said so far sets how long the pause must be.
"""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

import numpy as np

from elvis.asr.dictation import Dictation, TakesDictation, breaks_off
from elvis.asr.recognizer import Recognizer
from elvis.audio.pcm import FRAME, RATE, Samples, length
from elvis.audio.pitch import median_pitch
from elvis.audio.vad import CHUNK
from elvis.call import settings
from elvis.call.barge_in import is_backchannel, is_turn, may_be_echo
from elvis.call.engines import Engines
from elvis.call.events import DialogueReply, Listening, Span, SpeechHeard
from elvis.call.pauses import Pace, ending_pause, is_broad
from elvis.call.segmenter import SpeechSegmenter, Utterance
from elvis.call.speakers import Attribution, Remark, Speakers
from elvis.call.understanding import is_doubtful, understand
from elvis.nlu import OTHER, Meaning, Recognition, Verdict, words_of

_NOT_HEARD = Recognition("", Verdict.OUTSIDE, confidence=0.0)


@dataclass(frozen=True)
class Speech:
    """A snapshot of an utterance so far, which a worker can recognise."""

    audio: Samples
    start: int
    end: int
    voiced: float
    barge_in: bool
    audio_end: int = 0

    @classmethod
    def of(cls, utterance: Utterance, barge_in: bool) -> "Speech":
        audio, start, end = utterance.audio(), utterance.start, utterance.end
        audio_end = utterance.frames_start + len(audio)
        return cls(audio, start, end, utterance.voiced, barge_in, audio_end)

    @property
    def span(self) -> Span:
        return Span(self.start / RATE, self.end / RATE)

    def joined(self, rest: "Speech") -> "Speech":
        """After a short pause the two overlap, and a word must not be heard twice."""
        overlap = max(len(rest.audio) - (rest.audio_end - self.audio_end), 0)
        audio = np.concatenate([self.audio, rest.audio[overlap:]])
        voiced = self.voiced + rest.voiced
        return replace(rest, audio=audio, start=self.start, voiced=voiced, barge_in=self.barge_in)


@dataclass(frozen=True)
class EndpointDecision:
    """What some speech means, and the pause after which it counts as finished."""

    speech: Speech
    recognition: Recognition
    pause: float
    amends: bool = False
    is_turn: bool = True
    is_broad: bool = False
    """The caller may yet narrow it, so the pause depends on their pace."""
    pitch: float | None = None


def decide(
    recognizer: Recognizer, speech: Speech, reply: DialogueReply, before: EndpointDecision | None
) -> EndpointDecision:
    """`before` is the last turn, if this speech came soon enough to be the rest of it."""
    listening = reply.listening
    heard = recognizer.recognize(speech.audio, listening.grammar)
    alone = understand(heard, listening, barge_in=speech.barge_in)
    is_request = _is_request(alone)
    if speech.barge_in and is_backchannel(alone, reply.prompt, is_request=is_request):
        return EndpointDecision(speech, alone, settings.PAUSE_NOISE, is_turn=False)
    if before and (earlier := reply.earlier_listening) and alone.verdict is not Verdict.NOISE:
        whole = before.speech.joined(speech)
        joined = understand(recognizer.recognize(whole.audio, earlier.grammar), earlier)
        if _continues(before.recognition, joined, alone):
            return EndpointDecision(whole, joined, ending_pause(joined, earlier), amends=True)
    verdict = Verdict.OUTSIDE if is_doubtful(alone) else alone.verdict
    counts = is_turn(verdict, speech.voiced, barge_in=speech.barge_in)
    patient = reply.prompt.patient and counts
    pause = settings.PAUSE_PATIENT if patient else ending_pause(alone, listening)
    alone = _with_clearer_text(recognizer, speech, alone, listening)
    broad, pitch = is_broad(alone, listening.grammar), median_pitch(speech.audio)
    return EndpointDecision(speech, alone, pause, is_turn=counts, is_broad=broad, pitch=pitch)


def decide_dictation(
    dictation: Dictation, speech: Speech, listening: Listening
) -> EndpointDecision:
    heard = understand(dictation.recognize(speech.audio), listening, barge_in=speech.barge_in)
    if not is_turn(heard.verdict, speech.voiced, barge_in=speech.barge_in):
        return EndpointDecision(speech, heard, ending_pause(heard, listening), is_turn=False)
    # One word, such as "no", may be the start of a sentence of the message.
    is_whole = len(words_of(heard.text)) > 1 and not breaks_off(heard.text)
    ends = is_whole and heard.meaning and heard.meaning.intent not in listening.lasting
    pause = settings.PAUSE_DICTATED if ends else settings.PAUSE_PATIENT
    pitch = median_pitch(speech.audio[: length(settings.LONGEST)])
    return EndpointDecision(speech, heard, pause, pitch=pitch)


def _is_request(heard: Recognition) -> bool:
    return not (heard.rejected or is_doubtful(heard))


def _is_bent(heard: Recognition) -> bool:
    """Whether the grammar drew the recogniser far from what it wrote unguided."""
    forced, free = (" ".join(words_of(t)) for t in (heard.text, heard.transcript or heard.text))
    return SequenceMatcher(None, forced, free).ratio() < settings.LIKE_TRANSCRIPT


def _remark(utterance: Utterance, decision: EndpointDecision, reply: DialogueReply) -> Remark:
    heard, meaning = decision.recognition, decision.recognition.meaning
    sure = settings.SURE_IF_DISTANT_AND_OPEN if heard.via == "open" else settings.SURE_IF_DISTANT
    changes = meaning and (meaning.dictated or meaning.intent in reply.listening.lasting)
    is_loose = heard.via == "open" or _is_bent(heard)
    return Remark(
        utterance.levels,
        decision.pitch,
        over_prompt=decision.speech.barge_in,
        is_request=_is_request(heard),
        is_sure=_is_request(heard) and heard.confidence >= sure and not _is_bent(heard),
        is_guess=heard.confidence < (sure if is_loose else settings.MUMBLED),
        is_brief=len(words_of(heard.text)) <= settings.BRIEF_WORDS,
        is_grave=bool(changes) or reply.prompt.patient,
    )


def _with_clearer_text(
    recognizer: Recognizer, speech: Speech, heard: Recognition, listening: Listening
) -> Recognition:
    """A request that holds text to write, "tell Kim that I'm late", is heard again as dictation."""
    meaning = heard.meaning
    if not (meaning and meaning.dictated and isinstance(recognizer, TakesDictation)):
        return heard
    text, confidence = recognizer.transcribe(speech.audio, listening.vocabulary, "")
    free = Recognition(text, Verdict.OUTSIDE, confidence=confidence, transcript=text)
    again = understand(free, listening, barge_in=speech.barge_in)
    agrees = again.meaning and _outline(again.meaning) == _outline(meaning)
    return again if agrees else heard


def _outline(meaning: Meaning) -> tuple[str, set[str], set[str]]:
    return meaning.intent, set(meaning.slots), set(meaning.free_slots)


def _continues(first: Recognition, joined: Recognition, alone: Recognition) -> bool:
    if len(words_of(joined.text)) <= len(words_of(first.text)):
        return False
    if joined.meaning and joined.meaning.inferred:
        return _adds_detail(first, joined.meaning, alone)
    if not alone.meaning or is_doubtful(alone):
        return joined.verdict in (Verdict.COMPLETE, Verdict.UNFINISHED)
    # A wildcard would swallow any new command.
    if not joined.meaning or joined.meaning.free_slots - alone.meaning.free_slots:
        return False
    return joined.confidence >= alone.confidence - settings.AMEND_CONFIDENCE


def _adds_detail(first: Recognition, joined: Meaning, alone: Recognition) -> bool:
    """Open wording finds a meaning in any words, so the second part must have changed it."""
    if joined == first.meaning or joined.intent == OTHER:
        return False
    if alone.meaning and not is_doubtful(alone):
        # A bare command, or a second value for a slot, is a request of its own.
        filled = first.meaning.slots.keys() if first.meaning else set()
        if not alone.meaning.slots or filled & alone.meaning.slots.keys():
            return False
    return not first.meaning or is_doubtful(first) or joined.intent == first.meaning.intent


def _is_wordy(utterance: Utterance) -> bool:
    """Whether it is surely a voice, and more than a cough or a grunt."""
    return utterance.belief * CHUNK > length(settings.LONGEST_STRAY_SOUND)


class _OpenDictation:
    """An utterance that is being transcribed while it grows."""

    def __init__(self, utterance: Utterance, listening: Listening, engines: Engines) -> None:
        self.utterance, self._listening, self._workers = utterance, listening, engines.workers
        self.barge_in = False
        self._dictation = Dictation(engines.recognizer, listening.grammar, listening.vocabulary)
        self._job: Future[None] | None = None
        self._frames = 0

    def keep_up(self) -> None:
        frames, step = self.utterance.frames, settings.DICTATION_STEP
        if (len(frames) - self._frames) * FRAME < length(step):
            return
        if not self._job or self._job.done():  # if one fails, so will the decision, and say why
            self._frames = count = len(frames)
            self._job = self._workers.submit(
                lambda: self._dictation.catch_up(np.concatenate(frames[:count])), step
            )

    def decision(self) -> Callable[[], EndpointDecision]:
        """Work for another thread, on the speech so far."""
        speech = Speech.of(self.utterance, self.barge_in)
        return lambda: decide_dictation(self._dictation, speech, self._listening)


class Endpointer:
    """Closes the segmenter's open utterance once its pause is long enough for what it says."""

    def __init__(self, segmenter: SpeechSegmenter, speakers: Speakers, engines: Engines) -> None:
        self._segmenter = segmenter
        self._speakers = speakers
        self._engines = engines
        self._turn_taking = engines.turn_taking
        self._job: Future[EndpointDecision] | None = None
        self._job_end = -1
        self._last: EndpointDecision | None = None
        self._pace = Pace()
        self._dictation: _OpenDictation | None = None

    @property
    def is_overdue(self) -> bool:
        """Whether dictation has gone on for so long that it should be taken as a turn."""
        if not (utterance := self._segmenter.utterance):
            return False
        pausing = self._segmenter.pause >= settings.PAUSE_TO_DECODE_DICTATION
        longest = settings.LONG_DICTATION if pausing else settings.LONGEST_DICTATION
        return utterance.end - utterance.start > length(longest)

    @property
    def is_late(self) -> bool:
        """Whether the caller has long finished, and the recogniser has not."""
        waiting = self._job and not self._job.done() and self._segmenter.utterance
        return bool(waiting) and self._segmenter.pause > settings.PAUSE_UNFINISHED

    def cut_dictation(self) -> Callable[[], SpeechHeard] | None:
        """Ends dictation that is under way. Gives the work that makes a turn of it."""
        dictation, utterance = self._dictation, self._segmenter.utterance
        if not dictation or dictation.utterance is not utterance or self._segmenter.is_distant:
            return None
        if dictation.utterance.voiced < settings.SHORTEST_KEPT_DICTATION:
            return None
        work = dictation.decision()
        self.forget()

        def heard() -> SpeechHeard:
            decision = work()
            speech = decision.speech
            return SpeechHeard(decision.recognition, speech.span, speech.barge_in, False)

        return heard

    def take(
        self, utterance: Utterance, reply: DialogueReply, *, barge_in: bool
    ) -> SpeechHeard | None:
        """The open utterance, once it has ended as a turn."""
        if self._job and utterance.end != self._job_end:
            self._job.cancel()
            self._job = None
        if self._runs_on(utterance, reply, barge_in):
            self._speakers.hear_talk(utterance.levels)
            self.forget()
        elif reply.listening.dictation:
            self._follow_dictation(utterance, reply.listening, barge_in)
        elif self._is_too_long(utterance, reply.prompt.patient):
            speech = Speech.of(utterance, barge_in)
            heard = self._close(utterance, EndpointDecision(speech, _NOT_HEARD, 0), reply)
            self.forget(until_pause=True)
            return heard
        elif not self._job and self._segmenter.pause >= self._pause_to_decode(utterance, reply):
            self._start_deciding(Speech.of(utterance, barge_in), reply)
        if not self._job or not self._job.done() or not self._segmenter.utterance:
            return None
        decision = self._job.result()
        # A crowded server's answer is late enough for the caller to narrow a request before it.
        waits = decision.is_broad and not self._engines.load_monitor.is_crowded()
        if waits and decision.pause < self._pace.pause:
            decision = replace(decision, pause=self._pace.pause)
        extra = self._turn_taking.extra_pause * decision.is_turn
        if self._segmenter.pause < decision.pause + extra + self._hidden_by_talk:
            return None
        return self._close(utterance, decision, reply)

    def ignore(self, utterance: Utterance) -> None:
        """For speech that may not interrupt. What outlasts the prompt is still heard whole."""
        if self._segmenter.pause > settings.PAUSE_NOISE or self._is_too_long(utterance, False):
            if self._speakers.is_faint(utterance.peak) and _is_wordy(utterance):
                self._speakers.hear_talk(utterance.levels)
            self.forget()

    def forget(self, *, until_pause: bool = False) -> None:
        """Drops the open utterance, and lets nothing amend the last turn."""
        self._segmenter.drop(until_pause=until_pause)
        self._last = self._dictation = None
        if self._job:
            self._job.cancel()

    @property
    def _hidden_by_talk(self) -> float:
        return settings.PAUSE_IN_TALK * self._speakers.in_talk

    def _runs_on(self, utterance: Utterance, reply: DialogueReply, barge_in: bool) -> bool:
        """Whether this is talk, which need never pause."""
        if utterance.end - utterance.start < length(settings.LONGEST_DISTANT):
            return False
        faint = self._speakers.is_faint(utterance.peak)
        if reply.listening.dictation:
            return faint and self._segmenter.is_distant and self._speakers.in_talk
        return self._segmenter.is_distant or (faint and barge_in and not self._speakers.in_talk)

    def _close(
        self, utterance: Utterance, decision: EndpointDecision, reply: DialogueReply
    ) -> SpeechHeard | None:
        speech, recognition = decision.speech, decision.recognition
        distant = self._segmenter.is_distant
        self._segmenter.drop()
        self._dictation = None
        if may_be_echo(utterance, recognition, reply.prompt):
            return None
        if not decision.is_turn:
            has_words = recognition.verdict is not Verdict.NOISE
            if distant and (_is_wordy(utterance) or (utterance.out_of_turn and has_words)):
                self._speakers.hear_talk(utterance.levels)
            return None
        remark = _remark(utterance, decision, reply)
        match self._speakers.judge(remark, distant=distant):
            case Attribution.OTHERS:
                return None
            case Attribution.UNCLEAR:
                self._last = None
                return SpeechHeard(_NOT_HEARD, speech.span, speech.barge_in, False)
        if remark.is_request and not reply.prompt.patient:
            hesitated = utterance.longest_pause >= settings.HESITATION + self._hidden_by_talk
            self._pace.learn(hesitated=hesitated or decision.amends, broad=decision.is_broad)
        self._last = None if reply.prompt.patient else decision
        return SpeechHeard(recognition, speech.span, speech.barge_in, decision.amends)

    def _follow_dictation(self, utterance: Utterance, listening: Listening, barge_in: bool) -> None:
        if not self._dictation or self._dictation.utterance is not utterance:
            self._dictation = _OpenDictation(utterance, listening, self._engines)
        self._dictation.barge_in = barge_in
        if self._segmenter.pause < settings.PAUSE_TO_DECODE_DICTATION:
            self._dictation.keep_up()
        elif not self._job:
            self._job = self._engines.workers.submit(self._dictation.decision())
            self._job_end = utterance.end

    def _is_too_long(self, utterance: Utterance, patient: bool) -> bool:
        longest = settings.LONGEST_PATIENT if patient else self._turn_taking.max_utterance
        return utterance.end - utterance.start > length(longest)

    def _pause_to_decode(self, utterance: Utterance, reply: DialogueReply) -> float:
        if reply.prompt.patient:
            return settings.PAUSE_TO_DECODE_PATIENT
        if self._speakers.in_talk or self._segmenter.is_distant:
            return settings.MARGIN_IN_TALK
        if self._engines.load_monitor:
            return settings.PAUSE_TO_DECODE_IN_CROWD
        silent = self._segmenter.level <= self._segmenter.quiet
        short = utterance.end - utterance.start < length(settings.LONGEST_DECODED_EARLY)
        return settings.PAUSE_TO_DECODE_SILENT if silent and short else settings.PAUSE_TO_DECODE

    def _start_deciding(self, speech: Speech, reply: DialogueReply) -> None:
        recognizer, before = self._engines.recognizer, self._last
        within = settings.AMEND_WITHIN + self._turn_taking.extra_pause
        if before and (
            self._segmenter.is_distant
            or (speech.start - before.speech.end) / RATE > before.pause + within
            or speech.end - before.speech.start > length(self._turn_taking.max_utterance)
        ):
            before = None
        self._job = self._engines.workers.submit(lambda: decide(recognizer, speech, reply, before))
        self._job_end = speech.end
