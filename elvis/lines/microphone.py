"""The computer's own microphone and loudspeaker, through PortAudio."""

import contextlib
import time
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any, Literal

import numpy as np
import soxr

from elvis.audio.samples import FRAME, RATE, Samples
from elvis.call.call import Call, Floor
from elvis.errors import ElvisError

Direction = Literal["input", "output"]

_LATENCY = 0.04
_BLOCK = 0.01
_UNPLUGGED_AFTER = 3.0
_WITHOUT_SOUND = (
    "Call from a browser with `elvis serve`, or try `elvis demo` or `elvis talk --text`."
)


class Device:
    """Opened at ELVIS's rate if it can be, and otherwise at its own."""

    def __init__(self, direction: Direction, choice: str | None = None) -> None:
        portaudio = _portaudio()
        self.direction = direction
        self.last_active = time.monotonic()
        try:
            wanted = int(choice) if choice and choice.isdecimal() else choice
            info = portaudio.query_devices(wanted, direction)
        except (ValueError, portaudio.PortAudioError):
            if choice is None:
                raise ElvisError(
                    f"There is no sound {direction} device. {_WITHOUT_SOUND}"
                ) from None
            raise ElvisError(
                f"'{choice}' is not exactly one {direction} device. "
                "Give a number from `elvis talk --list-devices`."
            ) from None
        self.name: str = info["name"]
        self._settings = {"device": info["index"], "channels": 1, "dtype": "float32"}
        self.rate = RATE
        try:
            getattr(portaudio, f"check_{direction}_settings")(samplerate=RATE, **self._settings)
        except portaudio.PortAudioError:
            self.rate = round(info["default_samplerate"])

    @contextlib.contextmanager
    def stream(self, move: Callable[[Samples], None]) -> Iterator[None]:
        """`move` reads or fills each block, on PortAudio's thread."""
        portaudio = _portaudio()

        def callback(block: Any, *_: object) -> None:
            self.last_active = time.monotonic()
            move(block[:, 0])

        kind = portaudio.InputStream if self.direction == "input" else portaudio.OutputStream
        timing = {"blocksize": round(_BLOCK * self.rate), "latency": _LATENCY}
        try:
            stream = kind(self.rate, callback=callback, **timing, **self._settings)
            stream.start()
        except portaudio.PortAudioError as error:
            raise ElvisError(
                f"Cannot open the sound device '{self.name}': {error.args[0]}. {_WITHOUT_SOUND}"
            ) from None
        self.last_active = time.monotonic()
        with contextlib.closing(stream):
            yield

    def check_alive(self) -> None:
        if time.monotonic() - self.last_active > _UNPLUGGED_AFTER:
            raise ElvisError(
                f"The sound device '{self.name}' stopped working. Plug it in and call again."
            )


def list_devices() -> str:
    if not (devices := _portaudio().query_devices()):
        raise ElvisError(f"There is no sound device. {_WITHOUT_SOUND}")
    return str(devices)


def carry(call: Call, microphone: Device, speaker: Device, refresh: Callable[[], None]) -> None:
    """Runs the call to its end, on the loudspeaker's clock."""
    hear = _converter(microphone.rate, RATE)
    mouth = _Mouth(call.step, speaker.rate)
    with microphone.stream(lambda block: call.receive(hear(block))), speaker.stream(mouth.fill):
        while call.floor is not Floor.OVER:
            microphone.check_alive()
            speaker.check_alive()
            refresh()
            time.sleep(0.05)
        time.sleep(5 * _LATENCY)  # the last word is still on its way out
    if mouth.failure:
        raise mouth.failure


@contextlib.contextmanager
def playing(samples: Samples, speaker: Device) -> Iterator[None]:
    frames = iter(samples.reshape(-1, FRAME))
    mouth = _Mouth(lambda: next(frames, np.zeros(FRAME, np.float32)), speaker.rate)
    with speaker.stream(mouth.fill):
        yield


class _Mouth:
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
        block[:], self._ready = np.split(self._ready, [len(block)])


def _converter(rate: int, to_rate: int) -> Callable[[Samples], Samples]:
    if rate == to_rate:
        return np.copy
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
