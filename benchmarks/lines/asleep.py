"""What a sleeping `elvis talk --wake` costs, as a whole process on PulseAudio. It needs Linux.

python -m benchmarks.lines.asleep [--seconds 25] [--talk FILE]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import Empty, SimpleQueue

import numpy as np

from benchmarks.asr.waking import SHARED
from benchmarks.lines.all_day import PHRASE
from benchmarks.lines.pulse import SoundServer, sound_server
from elvis.audio.files import read_audio
from elvis.audio.pcm import Samples, length
from elvis.audio.room import with_peak
from elvis.lines import notices
from elvis.tts.voice import CachedVoice, load_voice

_PATIENCE = 120


class Sleeper:
    """A running `elvis talk --wake`, and a caller in front of its microphone."""

    def __init__(self, process: "subprocess.Popen[str]", server: SoundServer) -> None:
        self.process, self._server = process, server
        self._caller = CachedVoice(load_voice("piper", "en_US-john-medium", steady=True))
        self._lines = SimpleQueue[str]()
        threading.Thread(target=self._read, daemon=True).start()

    def expect(self, words: str) -> str:
        """The next line that it prints with these words."""
        try:
            while words not in (line := self._lines.get(timeout=_PATIENCE)):
                pass
        except Empty:
            raise TimeoutError(f"ELVIS never said '{words}'") from None
        return line

    def ask(self, request: str) -> str:
        """Waits for quiet, says the phrase and the request, and returns the answer."""
        self._server.await_turn()
        self._server.speak(self._caller.say(f"{PHRASE}, {request}"))
        self.expect("Caller:")
        return self.expect("ELVIS:")

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def _read(self) -> None:
        for line in self.process.stdout or ():
            print(f"  {line}", end="", flush=True)
            self._lines.put(line)


@contextmanager
def sleeping(server: SoundServer, db: Path, *options: str, **variables: str) -> Iterator[Sleeper]:
    command = [sys.executable, "-m", "elvis", "talk", "--wake", PHRASE, "--db", str(db), *options]
    with subprocess.Popen(
        command,
        env=server.environment | variables,
        text=True,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        try:
            yield Sleeper(process, server)
        finally:
            process.kill()


def cost(server: SoundServer, folder: Path, seconds: float, talk: Samples) -> None:
    with sleeping(server, folder / "calls.db") as elvis:
        elvis.expect(notices.ready(PHRASE))
        server.speak(_hiss(6))
        for room, sound in ("a quiet room", _hiss(seconds)), ("talk", talk[: length(seconds)]):
            used, began = elvis.cpu_seconds(), time.monotonic()
            server.speak(sound)
            share = (elvis.cpu_seconds() - used) / (time.monotonic() - began)
            print(f"{share:.1%} of a core in {room}")


def _hiss(seconds: float) -> Samples:
    """At -55 dB, which is loud enough to keep the VAD at work."""
    return 0.0018 * np.random.default_rng(0).standard_normal(length(seconds), np.float32)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=25)
    parser.add_argument("--talk", type=Path, default=SHARED / "faults/calls/talk.flac")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        os.environ["ELVIS_HOME"] = name
        with sound_server(folder := Path(name)) as server:
            cost(server, folder, arguments.seconds, with_peak(read_audio(arguments.talk), 0.2))


if __name__ == "__main__":
    main()
