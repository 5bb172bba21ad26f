"""A private PulseAudio server with a virtual microphone and loudspeaker."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from elvis.audio.pcm import RATE, Samples, from_pcm, length, level, to_pcm

_RAW = ["--raw", f"--rate={RATE}", "--channels=1", "--format=s16le", "--latency-msec=20"]
_STEP = 0.02
_QUIET_DB = -45


def _sink(name: str) -> list[str]:
    return ["module-null-sink", f"sink_name={name}", f"rate={RATE}", "channels=1", "norewinds=1"]


class SoundServer:
    def __init__(self, folder: Path) -> None:
        self.environment = os.environ | {
            "XDG_RUNTIME_DIR": str(folder),
            "PULSE_SERVER": f"unix:{folder}/socket",
            "PULSE_SINK": "speaker",
            "PULSE_SOURCE": "microphone.monitor",
        }
        self._folder = folder
        self.start()

    def start(self) -> None:
        """Also after `close`, as a sound server that is restarted."""
        folder, sinks = self._folder, (" ".join(_sink(name)) for name in ("speaker", "microphone"))
        (folder / "socket").unlink(missing_ok=True)
        modules = [f"module-native-protocol-unix socket={folder}/socket auth-anonymous=1", *sinks]
        options = "-n --daemonize=no --exit-idle-time=-1 --use-pid-file=no --disable-shm"
        self.process = subprocess.Popen(
            ["pulseaudio", *options.split(), *(f"--load={module}" for module in modules)],
            env=self.environment | {"HOME": str(folder)},
            stderr=subprocess.DEVNULL,
        )
        while not (folder / "socket").exists() and self.process.poll() is None:
            time.sleep(0.02)
        self._ear = self._listen()

    def speak(self, sound: Samples) -> None:
        command = ["paplay", "-d", "microphone", *_RAW]
        subprocess.run(command, input=to_pcm(sound).tobytes(), env=self.environment, check=True)

    def unplug(self, device: str) -> None:
        modules = self._control("list", "short", "modules").splitlines()
        (module,) = (line.split()[0] for line in modules if f"sink_name={device}" in line)
        self._control("unload-module", module)

    def plug_in(self, device: str) -> None:
        self._control("load-module", *_sink(device))

    def await_sound(self, patience: float = 60) -> None:
        if not any(self._is_loud() for _ in range(round(patience / _STEP))):
            raise TimeoutError("the loudspeaker stayed silent")

    def await_quiet(self, lasting: float) -> float:
        """Returns the seconds of sound that came before the quiet."""
        heard = quiet = 0.0
        while quiet < lasting:
            heard += _STEP
            quiet = 0 if self._is_loud() else quiet + _STEP
        return heard - quiet

    def await_turn(self) -> None:
        """Until the loudspeaker has been quiet for a while, counted from now."""
        self._ear.kill()
        self._ear.communicate()
        self._ear = self._listen()
        self.await_quiet(2)

    def close(self) -> None:
        for process in (self._ear, self.process):
            if process.returncode is None:
                process.kill()
                process.communicate()

    def _listen(self) -> "subprocess.Popen[bytes]":
        command = ["parec", "-d", "speaker.monitor", *_RAW]
        return subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE)

    def _control(self, *arguments: str) -> str:
        return subprocess.check_output(["pactl", *arguments], env=self.environment, text=True)

    def _is_loud(self) -> bool:
        assert self._ear.stdout
        if not (pcm := self._ear.stdout.read(2 * length(_STEP))):
            raise EOFError("the sound server has gone")
        return level(from_pcm(np.frombuffer(pcm, "<i2"))) > _QUIET_DB


@contextmanager
def sound_server(folder: Path) -> Iterator[SoundServer]:
    server = SoundServer(folder)
    try:
        yield server
    finally:
        server.close()
