"""One spoken call. It does no I/O and reads no clock: a line hands it sound and takes frames."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from enum import StrEnum

import numpy as np

from elvis.audio.aec import Cleaned, EchoCanceller, EchoReference
from elvis.audio.pcm import FRAME, RATE, Samples, frames_of, length
from elvis.call import settings
from elvis.call.barge_in import BargeInState, barge_in_state
from elvis.call.dialogue_worker import DialogueSession, DialogueWorker
from elvis.call.endpointer import Endpointer
from elvis.call.engines import Engines
from elvis.call.events import CallOpened, DialogueReply, Event, KeyPressed, TextTyped, TimedOut
from elvis.call.playout import Filler, Playout
from elvis.call.segmenter import SpeechSegmenter
from elvis.call.speakers import Speakers
from elvis.dialogue.prompt import Prompt


class Floor(StrEnum):
    """Who has the turn."""

    ELVIS = "ELVIS speaks"
    OPEN = "your turn"
    CALLER = "hearing you"
    WORKING = "working"
    OVER = "call over"


class Call:
    """A call's audio loop: echo cancellation, VAD, barge-in, endpointing and playout.

    Call `step` and `hang_up` from one thread. The caller's input may come from another.
    """

    def __init__(
        self,
        connect: Callable[[], DialogueSession],
        engines: Engines,
        on_prompt: Callable[[Prompt], None] | None = None,
    ) -> None:
        self.hushes = 0
        """How often a sound has made ELVIS go quiet."""
        self.voice_off = False
        """Prompts are shown on a screen: none is synthesised, and each counts as heard at once."""
        self._engines = engines
        self._on_prompt = on_prompt
        self._now = self._busy_at = self._caught_up_at = 0
        self._echo_reference = EchoReference()
        self._aec = EchoCanceller()
        self._speakers = Speakers()
        self._segmenter = SpeechSegmenter(self._speakers)
        self._endpointer = Endpointer(self._segmenter, self._speakers, engines)
        self._entries: deque[KeyPressed | TextTyped] = deque()
        self._playout: Playout | None = None
        self._filler = Filler(engines)
        self._closed: Future[None] | None = None
        self._dialogue = DialogueWorker(connect, engines.workers)
        self._awaited: Future[DialogueReply] | None = self._dialogue.send(CallOpened())

    @property
    def seconds(self) -> float:
        return self._now / RATE

    @property
    def input_level(self) -> float:
        return self._segmenter.level

    @property
    def hears_speech(self) -> bool:
        """An utterance is open. It may be too distant to take the floor."""
        return self._segmenter.utterance is not None

    @property
    def progress(self) -> float:
        """How many sentences of the present prompt are played: 2.5 is half of the third."""
        return playout.progress if (playout := self._playout) else 0.0

    @property
    def floor(self) -> Floor:
        playout = self._playout
        if self._closed:
            return Floor.OVER
        if playout and playout.end is None and not self._barge_in_state.hears_caller:
            return Floor.ELVIS
        if self._hears_caller:
            return Floor.CALLER
        return Floor.OPEN if playout else Floor.WORKING

    def receive(self, samples: Samples) -> None:
        """Sound from the caller, of any length, whenever it arrives."""
        self._echo_reference.receive(samples)

    def catch_up_with(self, sound: Samples, caller_sample: Samples | None = None) -> None:
        """Takes sound that was heard while the call stood still, such as after a wake phrase.

        Speech in it interrupts nothing, and is served in place of a greeting. `caller_sample` is
        sound that is known to be the caller's. Call it from the thread that steps.
        """
        if caller_sample is not None:
            self._speakers.meet(caller_sample)
        for frame in frames_of(np.pad(sound, (-len(sound) % FRAME, 0))):
            self._dialogue.record(frame, np.zeros_like(frame))
            self._segmenter.add(Cleaned(frame))
            self._now += FRAME
        self._caught_up_at = self._now
        if self._segmenter.utterance:
            self._segmenter.utterance.out_of_turn = False

    def press(self, key: str) -> None:
        self._enter(KeyPressed(key))

    def type(self, text: str) -> None:
        self._enter(TextTyped(text))

    def announce(self, text: str) -> None:
        """Has ELVIS say this once nobody speaks. It is logged, and the dialogue stays as it is."""
        self._dialogue.announce(text)

    def postpone_timeout(self) -> None:
        """The caller is silent but busy, such as with typing."""
        self._busy_at = self._now

    def step(self) -> Samples:
        """Moves the call on by one frame, and returns what ELVIS plays in it."""
        if self._closed:
            return np.zeros(FRAME, np.float32)
        try:
            self._listen()
            if self._playout:
                self._take_turns(self._playout)
            frame = self._speak()
        except Exception:
            self.hang_up("error")
            raise
        self._echo_reference.play(frame)
        self._now += FRAME
        return frame

    def feed(self, sound: Samples) -> Samples:
        """For a caller with no clock: steps through its sound, and returns what ELVIS played."""
        played = [sound[:0]]
        for frame in frames_of(sound):
            self.receive(frame)
            played.append(self.step())
        return np.concatenate(played)

    def hang_up(self, ending: str = "hang-up") -> Future[None]:
        """The future is done once the log is whole. Only the first ending counts."""
        if not self._closed:
            last_words = self._endpointer.cut_dictation()
            self._endpointer.forget()
            self._stop_prompt()
            if last_words:
                self._dialogue.keep_dictation(last_words)
            # A server seldom collects garbage, so no cycle through the line may keep the call.
            self._on_prompt = None
            self._closed = self._dialogue.close(ending, self.seconds)
        return self._closed

    @property
    def _barge_in_state(self) -> BargeInState:
        listens = self._engines.turn_taking.barge_in
        return barge_in_state(self._segmenter) if listens else BargeInState.CLEAR

    @property
    def _hears_caller(self) -> bool:
        is_talk = self._speakers.in_steady_talk and self._segmenter.is_distant
        return self.hears_speech and not is_talk

    def _enter(self, entry: KeyPressed | TextTyped) -> None:
        if len(self._entries) < settings.MAX_WAITING_KEYS:
            self._entries.append(entry)

    def _listen(self) -> None:
        before, playout = self._barge_in_state, self._playout
        over_prompt = bool(playout and playout.end is None) and not before.hears_caller
        for heard, played in self._echo_reference.pairs():
            self._dialogue.record(heard, played)
            for frame in self._aec.clean(heard, played):
                self._segmenter.add(frame, over_prompt=over_prompt)
        if over_prompt and not before.silences_prompt:
            self.hushes += self._barge_in_state.silences_prompt
        if not self._segmenter.utterance:
            tolerated = settings.BACKLOG_WITH_ECHO if self._aec.tail else 0.0
            self._echo_reference.catch_up(self._segmenter.quiet, tolerated)

    def _take_turns(self, playout: Playout) -> None:
        prompt, end, turn_taking = playout.reply.prompt, playout.end, self._engines.turn_taking
        if prompt.final:
            self._endpointer.forget()
            if end is not None:
                self.hang_up("goodbye")
        elif (self._entries or self._endpointer.is_overdue) and (
            dictated := self._endpointer.cut_dictation()
        ):
            # A key only ends the dictation, or it could send words that were not read back.
            self._entries = deque(e for e in self._entries if isinstance(e, TextTyped))
            self._send(dictated)
        elif self._entries:
            self._endpointer.forget()
            self._send(replace(self._entries.popleft(), at=self.seconds, barge_in=end is None))
        elif utterance := self._segmenter.utterance:
            barge_in = end is None or utterance.start < end + length(self._aec.tail)
            barge_in &= utterance.start >= self._caught_up_at
            if barge_in and end is None and not turn_taking.barge_in:
                self._endpointer.ignore(utterance)
            elif heard := self._endpointer.take(utterance, playout.reply, barge_in=barge_in):
                self._send(heard)
        elif end is not None:
            self._break_silence(prompt, (self._now - max(end, self._busy_at)) / RATE)

    def _break_silence(self, prompt: Prompt, quiet: float) -> None:
        turn_taking = self._engines.turn_taking
        timeout = turn_taking.silence_timeout or prompt.timeout + turn_taking.extra_pause
        if floor_free := self._dialogue.unprompted(self.seconds, quiet):
            self._send(floor_free)
        elif quiet >= timeout and not prompt.on_hold:
            self._send(TimedOut())

    def _send(self, event: Event | Callable[[], Event]) -> None:
        self._stop_prompt()
        self._awaited = self._dialogue.send(event)

    def _speak(self) -> Samples:
        if self._awaited and self._awaited.done() and not self._filler.sounding:
            reply, self._awaited = self._awaited.result(), None
            self._playout = Playout(reply, self._engines, self._dialogue)
            self._filler.reset(reply.prompt)
            if self._on_prompt and reply.prompt.sentences:
                self._on_prompt(reply.prompt)
        if self._playout and not self.voice_off:
            is_late = self._endpointer.is_late and self._hears_caller
            if self._playout.end is not None and (is_late or self._filler.sounding):
                return self._filler.frame(caller_speaks=False)
            return self._playout.frame(self._now, self._barge_in_state)
        if self._playout:
            self._playout.show(self._now)
        elif not self.voice_off:
            return self._filler.frame(caller_speaks=self._hears_caller)
        return np.zeros(FRAME, np.float32)

    def _stop_prompt(self) -> None:
        if self._playout:
            self._playout.stop(self._now)
        self._playout = None
