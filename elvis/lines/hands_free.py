"""A line that sleeps until it hears its wake phrase, and goes back to sleep in place of hanging up.

Like a call, it does no I/O and reads no clock: microphone.py hands it sound and takes frames.
"""

import logging
import math
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import replace
from enum import Enum, auto

import numpy as np

from elvis.asr.wake import Wake, WakeDetector, WakePhrase, Window
from elvis.asr.wake_stripping import without_phrase
from elvis.audio.pcm import FRAME, RATE, Samples, frames_of, length, silence
from elvis.call.barge_in import BargeInState
from elvis.call.call import Call, Floor
from elvis.call.dialogue_worker import DialogueSession
from elvis.call.engines import Engines
from elvis.call.playout import Player
from elvis.dialogue.manner import Manner
from elvis.dialogue.prompt import Kind, Prompt, Sentence
from elvis.errors import ElvisError
from elvis.lines import notices

ASLEEP = "asleep"
"""How the log names the end of a call that nobody came back to."""

# In seconds
CALL_KEPT = 300.0
"""Woken within this time, ELVIS goes on with the same call, so that "reply" has its message."""
LONGEST_HOLD = 600.0
_AWAITS_REQUEST = 0.5
"""The silence after the phrase that earns a "Yes?"."""
_AWAITS_NEWS = 3.0
_BEFORE_TIMEOUT = 0.3
_ECHO = 0.7
"""For so long after ELVIS has spoken, the microphone may still carry its voice."""
_REMEMBERED = 12.0
"""So much sound is held, for a request that goes on while a slow machine judges the phrase."""
_MUTE_AFTER, _WHILE = 10.0, 3.0
_SHORTEST_GATING, _LONGEST_BURST = 1.0, 20.0

_FRAMES_AT_ONCE = 8
"""Asleep, sound is taken in batches, which costs far less."""
_MOST_WAITING_WINDOWS = 4
_NO_SOUND = np.zeros(FRAME, np.float32)
_SILENCE = Prompt("", Kind.INITIAL, ())

log = logging.getLogger(__name__)


class _State(Enum):
    ASLEEP = auto()
    """The microphone goes to the wake detector, and any call stands still."""
    TELLING = auto()
    """The same, but a call is saying what the user asked to be told."""
    AWAKE = auto()


class Standby:
    """Sleeps, wakes into a call, and says between calls what it must.

    Call `step` and `hang_up` from one thread. The rest may come from others.
    """

    def __init__(
        self,
        phrase: WakePhrase,
        connect: Callable[[], DialogueSession],
        engines: Engines,
        on_prompt: Callable[[Prompt], None] = lambda _: None,
    ) -> None:
        """`connect` opens a session that does not greet."""
        self.manner = Manner()
        self.calls_ended = 0
        self._phrase, self._connect, self._on_prompt = phrase, connect, on_prompt
        recognizer = without_phrase(engines.recognizer, phrase, self._owe_answer)
        self._engines = replace(engines, recognizer=recognizer)
        self._listener = _Listener(phrase, engines)
        self._mute = _ZeroWatch(self.say)
        self._state = _State.ASLEEP
        self._call: Call | None = None
        self._closing: Future[None] | None = None
        self._prompt = _SILENCE
        self._arrived = deque[Samples](maxlen=length(_REMEMBERED) // FRAME)
        self._notices = deque[str]()
        self._speech: Iterator[Samples] | None = None
        self._has_news = self._owes_answer = self._may_wake_itself = False
        self._now = self._active_at = self._deaf_until = self._spoke_until = 0

    @property
    def awake_call(self) -> Call | None:
        return self._call if self._state is _State.AWAKE else None

    @property
    def is_idle(self) -> bool:
        """Whether it is asleep, with nothing to say and no log still being written."""
        closes = self._closing and not self._closing.done()
        busy = closes or self._speech or self._notices or self._has_news
        return self._state is _State.ASLEEP and not busy

    @property
    def hears_nothing(self) -> bool:
        """Whether the microphone has given only zeros for a while."""
        return self._mute.zeros >= length(_WHILE)

    def receive(self, samples: Samples) -> None:
        self._arrived.append(samples)

    def say(self, text: str) -> None:
        """Words of the line's own, said once it is asleep. They are not logged."""
        self._notices.append(text)

    def sound_is_back(self) -> None:
        """The devices were lost, and work again."""
        self._mute = _ZeroWatch(self.say)
        self.say(notices.SOUND_IS_BACK)

    def tell_news(self) -> None:
        """Has a call say what the user asked to be told. Nobody is listened to in it."""
        self._has_news = True

    def step(self) -> Samples:
        """Moves on by one frame, and returns what ELVIS plays in it. No failure gets out."""
        self._now += FRAME
        try:
            self._listen()
            frame = self._sleep_step() if self._state is _State.ASLEEP else self._call_step()
        except Exception as error:
            was_asked = self._state is _State.AWAKE
            self.hang_up("error")
            _report(error)
            if was_asked:
                self.say(notices.about(error))
            return _NO_SOUND
        if frame is not _NO_SOUND and frame.any():
            self._spoke_until = self._now + length(_ECHO)
            if self._may_wake_itself or self._state is not _State.ASLEEP:
                self._deaf_until = self._spoke_until
        return frame

    def hang_up(self, ending: str = "hang-up") -> Future[None] | None:
        """Ends any call, and sleeps. The future is done once the latest call's log is whole."""
        call, self._call = self._call, None
        self._fall_asleep()
        if call:
            self._closing = call.hang_up(ending)
            self._closing.add_done_callback(_after_call)
            self.calls_ended += 1
        return self._closing

    def _listen(self) -> None:
        if call := self.awake_call:
            while self._arrived:
                call.receive(self._arrived.popleft())
        elif self._now % (_FRAMES_AT_ONCE * FRAME) == 0:
            blocks = [self._arrived.popleft() for _ in range(len(self._arrived))]
            samples = np.concatenate([_NO_SOUND[:0], *blocks])
            self._listener.add(samples * 0 if self._now < self._deaf_until else samples)
            if self._now >= self._spoke_until:
                self._mute.add(samples)
            if wake := self._listener.wake():
                self._wake_up(wake)

    def _wake_up(self, wake: Wake) -> None:
        rest = self._listener.take_from(wake.end)
        call = self._begin(_State.AWAKE)
        self._owes_answer, self._mute.is_mute = True, False
        call.catch_up_with(rest, caller_sample=wake.sound)
        call.postpone_timeout()

    def _begin(self, state: _State) -> Call:
        self._state, self._active_at, self._speech = state, self._now, None
        self._has_news = False  # Any call tells it.
        self._prompt = self._prompt if self._call else _SILENCE
        self._call = self._call or Call(self._connect, self._engines, self._follow)
        return self._call

    def _fall_asleep(self) -> None:
        self._state, self._active_at, self._owes_answer = _State.ASLEEP, self._now, False

    def _sleep_step(self) -> Samples:
        if self._speech:
            if (frame := next(self._speech, None)) is not None:
                return frame
            self._speech = None
        elif self._notices:
            self._speech = self._spoken(self._notices.popleft())
        elif self._has_news:
            self.hang_up(ASLEEP)
            self._begin(_State.TELLING)
        elif self._call and self._now - self._active_at > length(CALL_KEPT):
            self.hang_up(ASLEEP)
        return _NO_SOUND

    def _call_step(self) -> Samples:
        call, was_awake = self._call, self._state is _State.AWAKE
        assert call
        frame, floor = call.step(), call.floor
        quiet = (self._now - self._active_at) / RATE
        if floor is Floor.ELVIS and frame.any():
            self._active_at, self._owes_answer = self._now, False
        elif floor is Floor.OVER:
            self.hang_up()
        elif floor is Floor.OPEN and self._owes_answer and quiet >= _AWAITS_REQUEST:
            self._owes_answer = False
            call.announce(notices.YES)
        elif floor is Floor.OPEN and quiet >= LONGEST_HOLD:
            self.hang_up(ASLEEP)
        elif floor is Floor.OPEN and quiet >= self._patience():
            self._fall_asleep()
        if was_awake and self._state is _State.ASLEEP:
            self._speech, self._may_wake_itself = iter(_chime(self.manner.volume)), False
        return frame

    def _patience(self) -> float:
        """Seconds after a prompt at which ELVIS sleeps, just before the call would nag."""
        prompt, turn_taking = self._prompt, self._engines.turn_taking
        if self._state is _State.TELLING:
            return _AWAITS_NEWS
        act = prompt.act
        if prompt.on_hold or prompt.patient or act.asks or act.confirms or act.offers:
            return math.inf  # A question must not lie open for whoever wakes ELVIS next.
        timeout = turn_taking.silence_timeout or prompt.timeout + turn_taking.extra_pause
        return timeout - _BEFORE_TIMEOUT

    def _follow(self, prompt: Prompt) -> None:
        self._prompt, self._active_at, self._owes_answer = prompt, self._now, False
        self._on_prompt(prompt)

    def _owe_answer(self) -> None:
        """A call hears the phrase sooner than the detector does, so it waits a little longer."""
        self._owes_answer, self._active_at = True, self._now + length(_AWAITS_REQUEST)

    def _spoken(self, text: str) -> Iterator[Samples]:
        speed, volume = self.manner.speed, self.manner.volume
        prompt = replace(_SILENCE, sentences=(Sentence(text),), speed=speed, volume=volume)
        self._on_prompt(prompt)
        self._may_wake_itself = self._phrase.may_be_in(text)
        player = Player(prompt, self._engines)
        while not player.finished:
            yield player.frame(BargeInState.CLEAR)


class _Listener:
    """Runs the wake detector on a worker, and holds the sound that comes in the meantime."""

    def __init__(self, phrase: WakePhrase, engines: Engines) -> None:
        self._detector, self._workers = WakeDetector(phrase), engines.workers
        self._windows = deque[Window](maxlen=_MOST_WAITING_WINDOWS)
        self._job: Future[Wake | None] | None = None
        self._recent = deque[Samples](maxlen=length(_REMEMBERED) // (_FRAMES_AT_ONCE * FRAME))
        self._heard = 0

    def add(self, samples: Samples) -> None:
        self._heard += len(samples)
        self._recent.append(samples)
        self._windows.extend(self._detector.windows(samples))

    def wake(self) -> Wake | None:
        if self._job and self._job.done():
            job, self._job = self._job, None
            return job.result()
        if self._windows and not self._job:
            window = self._windows.popleft()
            self._job = self._workers.submit(lambda: self._detector.judge(window))
        return None

    def take_from(self, position: int) -> Samples:
        """The sound since then. All that was heard is forgotten."""
        sound = np.concatenate(self._recent)
        rest = sound[max(len(sound) - (self._heard - position), 0) :]
        self.add(silence(_REMEMBERED))
        self._windows.clear()
        self._recent.clear()
        return rest


class _ZeroWatch:
    """Says once that the microphone gives only zeros, as when a sound server has lost it.

    A noise gate gives zeros between words, so a microphone that is heard in bursts is left alone.
    """

    def __init__(self, say: Callable[[str], None]) -> None:
        self.is_mute = False
        self._say = say
        self._is_gated = self._after_zeros = False
        self.zeros = self._sound = 0

    def add(self, samples: Samples) -> None:
        if samples.any():
            self._after_zeros |= self.zeros > length(_SHORTEST_GATING)
            self.zeros, self._sound = 0, self._sound + len(samples)
            self._is_gated = self._after_zeros and self._sound < length(_LONGEST_BURST)
        elif len(samples):
            self.zeros, self._sound = self.zeros + len(samples), 0
        if self.is_mute and self._sound >= length(_WHILE):
            self.is_mute = False
            self._say(notices.SOUND_IS_BACK)
        elif not (self.is_mute or self._is_gated) and self.zeros >= length(_MUTE_AFTER):
            self.is_mute = True
            self._say(notices.mute_microphone())


def _chime(volume: float) -> Samples:
    """Two falling notes, which say that ELVIS has stopped listening."""
    time = np.arange(length(0.11)) / RATE
    notes = [np.sin(2 * np.pi * hertz * time) * np.hanning(len(time)) for hertz in (660, 440)]
    return frames_of((0.15 * volume * np.concatenate(notes)).astype(np.float32))


def _after_call(closed: Future[None]) -> None:
    if error := closed.exception():
        _report(error)


def _report(error: BaseException) -> None:
    log.warning("%s", error, exc_info=None if isinstance(error, ElvisError) else error)
