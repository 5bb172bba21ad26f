"""The computer's own microphone and loudspeaker, through PortAudio."""

import contextlib
import logging
import math
import os
import time
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, Literal, NoReturn

import numpy as np
import soxr

from elvis.audio.pcm import FRAME, RATE, Samples, frames_of, length, silence
from elvis.call.call import Call, Floor
from elvis.errors import ElvisError
from elvis.lines import notices
from elvis.tts.voice import Voice, synthesize

if TYPE_CHECKING:
    from elvis.lines.hands_free import Standby

Direction = Literal["input", "output"]
Choices = tuple[str | None, str | None]
"""The microphone and the loudspeaker, as the user named them."""

_LATENCY = 0.04
_BLOCK = 0.01
_LOOK_EVERY, _FLOWING, _UNPLUGGED_AFTER = 0.05, 0.5, 3.0
_WITHOUT_SOUND = (
    "Call from a browser with `elvis serve`, or try `elvis demo` or `elvis talk --text`."
)
_MUTE_AFTER = 8.0
"""Seconds of listening. A noise gate gives zeros too, so the caller first gets two prompts."""
_RETRY_EVERY, _REOPEN_MUTE_EVERY = 3.0, 15.0
_SLEPT = 8.0
"""Seconds between two looks which show that the computer has been asleep."""

log = logging.getLogger(__name__)


class DeviceError(ElvisError):
    """A sound device is missing, or has stopped working."""

    def __init__(self, direction: Direction, message: str) -> None:
        super().__init__(message)
        self.notice = notices.NO_MICROPHONE if direction == "input" else notices.NO_LOUDSPEAKER
        """The same for the ear."""


class Device:
    """A microphone or loudspeaker, opened at ELVIS's rate and in mono if it allows that."""

    def __init__(self, direction: Direction, choice: str | None = None) -> None:
        info = _find(direction, choice)
        self.name: str = info["name"]
        self._direction = direction
        self._settings = _accepted_settings(direction, info)
        self.rate: int = self._settings["samplerate"]
        self._idle_looks = 0
        self._moved_at = -math.inf

    @property
    def is_flowing(self) -> bool:
        return time.monotonic() - self._moved_at < _FLOWING

    @contextlib.contextmanager
    def stream(self, move: Callable[[Samples], None]) -> Iterator[None]:
        """`move` reads or fills each block, on PortAudio's thread."""
        portaudio = _portaudio()

        # The status of a block is passed over: the call takes lost sound as silence, and the
        # canceller finds a shifted echo again.
        def hear(block: Any, *_: object) -> None:
            self._idle_looks, self._moved_at = 0, time.monotonic()
            move(block.mean(axis=1) if block.shape[1] > 1 else block[:, 0].copy())

        def play(block: Any, *_: object) -> None:
            self._idle_looks, self._moved_at = 0, time.monotonic()
            move(block[:, 0])
            if block.shape[1] > 1:
                block[:, 1:] = block[:, :1]

        kind, callback = portaudio.OutputStream, play
        if self._direction == "input":
            kind, callback = portaudio.InputStream, hear
        timing = {"blocksize": round(_BLOCK * self.rate), "latency": _LATENCY}
        with contextlib.ExitStack() as stack:
            try:
                stream = kind(callback=callback, **timing, **self._settings)
                stack.callback(stream.close)
                stream.start()
            except portaudio.PortAudioError as error:
                problem = f"Cannot open the sound device '{self.name}': {error.args[0]}."
                raise DeviceError(self._direction, f"{problem} {_WITHOUT_SOUND}") from None
            yield

    def check_alive(self) -> None:
        """PortAudio may just stop calling. A clock would also blame a process that was paused."""
        self._idle_looks += 1
        if self._idle_looks * _LOOK_EVERY > _UNPLUGGED_AFTER:
            problem = f"The sound device '{self.name}' stopped working. Plug it in again."
            raise DeviceError(self._direction, problem)


def _find(direction: Direction, choice: str | None) -> dict[str, Any]:
    portaudio = _portaudio()
    with contextlib.suppress(ValueError, OverflowError, portaudio.PortAudioError):
        try:
            wanted = int(choice) if choice and choice.isdecimal() else choice
            return dict(portaudio.query_devices(wanted, direction))
        except ValueError:  # Windows lists each device once for each of its sound systems
            usual = portaudio.query_hostapis(portaudio.default.hostapi)["name"]
            return dict(portaudio.query_devices(f"{choice} {usual}", direction))
    if choice is None:
        raise DeviceError(direction, f"There is no sound {direction} device. {_WITHOUT_SOUND}")
    raise DeviceError(
        direction,
        f"'{choice}' is not exactly one {direction} device. "
        "Give a number from `elvis talk --list-devices`.",
    )


def _accepted_settings(direction: Direction, info: dict[str, Any]) -> dict[str, Any]:
    """If the device accepts none, it says why when it is opened."""
    portaudio = _portaudio()
    rates = RATE, round(info["default_samplerate"])
    settings = {"device": info["index"], "dtype": "float32"}
    for channels, rate in product((1, 2, info[f"max_{direction}_channels"]), rates):
        settings |= {"channels": channels, "samplerate": rate}
        with contextlib.suppress(portaudio.PortAudioError):
            getattr(portaudio, f"check_{direction}_settings")(**settings)
            break
    return settings


def list_devices() -> str:
    if not (devices := _portaudio().query_devices()):
        raise ElvisError(f"There is no sound device. {_WITHOUT_SOUND}")
    return str(devices)


def carry(
    call: Call,
    microphone: Device,
    speaker: Device,
    refresh: Callable[[], None],
    voice: Voice | None = None,
) -> None:
    """Runs the call on the loudspeaker's clock. However it ends, its log is whole on return.

    With a `voice`, a mute microphone is reported aloud as well as in print.
    """
    convert, watch = _converter(microphone.rate, RATE), _MuteWatch(call, voice)
    playback = _Playback(watch.step, speaker.rate)
    try:
        with (
            microphone.stream(lambda block: watch.receive(convert(block))),
            speaker.stream(playback.fill),
        ):
            while call.floor is not Floor.OVER:
                microphone.check_alive()
                speaker.check_alive()
                watch.check()
                refresh()
                time.sleep(_LOOK_EVERY)
            time.sleep(5 * _LATENCY)  # The last word is still on its way out.
    except Exception:
        call.hang_up("error")
        raise
    finally:
        call.hang_up().result()
    if playback.failure:
        raise playback.failure


def carry_all_day(
    standby: "Standby",
    choices: Choices,
    refresh: Callable[[], None],
    voice: Voice,
) -> NoReturn:
    """Runs the standby until the process is stopped, and opens its devices again as need be.

    While either is lost ELVIS says only that, so that mail meant for a headset is not heard in
    the room.
    """
    try:
        while True:
            try:
                _stand_by(standby, *_devices(choices), refresh)
            except DeviceError as error:
                standby.hang_up("line lost")
                refresh()
                log.warning("%s", error)
                with _without_stderr():
                    _await_devices(choices, error.notice, voice)
                standby.sound_is_back()
    finally:
        if closing := standby.hang_up():
            closing.exception()


def _stand_by(
    standby: "Standby", microphone: Device, speaker: Device, refresh: Callable[[], None]
) -> None:
    """Returns when the devices should be opened afresh."""
    convert = _converter(microphone.rate, RATE)
    with (
        microphone.stream(lambda block: standby.receive(convert(block))),
        speaker.stream(_Playback(standby.step, speaker.rate).fill),
    ):
        # The wall clock, since the monotonic one stands still while the computer sleeps.
        looked = opened = time.time()
        while (now := time.time()) - looked < _SLEPT:
            looked = now
            microphone.check_alive()
            speaker.check_alive()
            if standby.hears_nothing and standby.is_idle and now - opened > _REOPEN_MUTE_EVERY:
                return  # A sound server may have moved the stream, and does not move it back.
            refresh()
            time.sleep(_LOOK_EVERY)
    standby.hang_up("line lost")  # The lid may have been opened anywhere, so nothing is read on.
    _rescan()


def _devices(choices: Choices) -> tuple[Device, Device]:
    return Device("input", choices[0]), Device("output", choices[1])


def _await_devices(choices: Choices, notice: str, voice: Voice) -> None:
    """Says the notice once, as soon as there is anything to say it on."""
    is_told = False
    while True:
        _rescan()
        with contextlib.suppress(DeviceError):
            microphone, speaker = _devices(choices)
            with microphone.stream(lambda _: None), playing(silence(0), speaker):
                time.sleep(_FLOWING)
                if microphone.is_flowing and speaker.is_flowing:
                    return
        is_told = is_told or say_aloud(notice, voice, choices[1])
        time.sleep(_RETRY_EVERY)


@contextlib.contextmanager
def _without_stderr() -> Iterator[None]:
    """PortAudio and ALSA print some twenty lines for each attempt that fails."""
    kept = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


def say_aloud(text: str, voice: Voice, choice: str | None = None) -> bool:
    """Outside a call, on the chosen loudspeaker or else the default. False if neither works."""
    for each in dict.fromkeys([choice, None]):
        with contextlib.suppress(ElvisError):
            _rescan()
            speaker, sound = Device("output", each), frames_of(synthesize(voice, text)).ravel()
            with playing(sound, speaker):
                time.sleep(len(sound) / RATE + 5 * _LATENCY)
                if speaker.is_flowing:
                    return True
    return False


def _rescan() -> None:
    """PortAudio lists the devices only as it starts. No stream may be open."""
    portaudio = _portaudio()
    for action in portaudio._terminate, portaudio._initialize:
        with contextlib.suppress(portaudio.PortAudioError):
            action()


@contextlib.contextmanager
def playing(samples: Samples, speaker: Device) -> Iterator[None]:
    frames = iter(samples.reshape(-1, FRAME))
    playback = _Playback(lambda: next(frames, np.zeros(FRAME, np.float32)), speaker.rate)
    with speaker.stream(playback.fill):
        yield


class _MuteWatch:
    """Says aloud, once, that the microphone has given nothing but zeros.

    A muted microphone gives them, and so does macOS, with no error, to a program that lacks its
    permission. The call stands still during the notice, which any sound cuts short.
    """

    def __init__(self, call: Call, voice: Voice | None) -> None:
        self._call, self._voice = call, voice
        self._has_sound = self._has_told = False
        self._listened = 0
        self._notice: Iterator[Samples] = iter(())

    def receive(self, samples: Samples) -> None:
        self._has_sound |= bool(samples.any())
        self._call.receive(samples)

    def step(self) -> Samples:
        if not self._has_sound and (frame := next(self._notice, None)) is not None:
            return frame
        self._listened += FRAME * (self._call.floor is Floor.OPEN)
        return self._call.step()

    def check(self) -> None:
        """Call it off the audio thread, since it may synthesise."""
        if not (self._has_sound or self._has_told) and self._listened > length(_MUTE_AFTER):
            self._has_told = True
            notice = notices.mute_microphone()
            log.warning(notice)
            sound = synthesize(self._voice, notice) if self._voice else silence(0)
            self._notice = iter(frames_of(sound))


class _Playback:
    """Fills the loudspeaker's blocks from a source of frames."""

    def __init__(self, source: Callable[[], Samples], rate: int) -> None:
        self.failure: Exception | None = None
        self._source = source
        self._convert = _converter(RATE, rate)
        self._ready = np.zeros(0, np.float32)

    def fill(self, block: Samples) -> None:
        while len(self._ready) < len(block):
            try:
                self._ready = np.concatenate([self._ready, self._convert(self._source())])
            except Exception as error:  # PortAudio would print it and carry on
                self.failure = error
                block[:] = 0
                return
        block[:], self._ready = self._ready[: len(block)], self._ready[len(block) :]


def _converter(rate: int, to_rate: int) -> Callable[[Samples], Samples]:
    if rate == to_rate:
        return lambda samples: samples
    stream = soxr.ResampleStream(rate, to_rate, 1, quality="LQ")  # 20 ms, half of HQ's delay
    return lambda samples: np.asarray(stream.resample_chunk(samples))


def _portaudio() -> ModuleType:
    try:
        import sounddevice
    except OSError:
        raise ElvisError(
            f"PortAudio is missing. Install it (apt install libportaudio2). {_WITHOUT_SOUND}"
        ) from None
    except Exception as error:  # its own error class cannot be imported when this happens
        raise ElvisError(f"The sound system did not start: {error}. {_WITHOUT_SOUND}") from None
    return sounddevice  # type: ignore[no-any-return]
