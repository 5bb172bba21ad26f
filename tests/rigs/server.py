"""A real `elvis serve` with every line open, and a caller for any of them."""

import os
import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import numpy as np
from websockets.exceptions import ConnectionClosed

from benchmarks.wires import PUBLIC_URL, AudioSocketWire, BrowserWire, SipWire, TwilioWire
from elvis.audio.samples import RATE, level, resample, silence
from elvis.corpus.reader import read_calls
from elvis.speech.voices import load_voice

ELVIS = Path(sys.executable).with_name("elvis")
TOKEN = "a-token-for-these-tests-only"
TWILIO_TOKEN = "12345"
ANY_PORT = "127.0.0.1:0"
LINES = ("audiosocket", "sip", "twilio", "browser")
ALL_LINES = ("--audiosocket", ANY_PORT, "--sip", ANY_PORT, "--web", ANY_PORT, "--twilio")
PACKET = 160


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


class Server:
    def __init__(self, folder, arguments, environment):
        self.db, self._output = folder / "calls.db", folder / "stderr.txt"
        if "--twilio" in arguments:
            arguments = (*arguments, "--public-url", PUBLIC_URL)
        secrets = {"ELVIS_WEB_TOKEN": TOKEN, "TWILIO_AUTH_TOKEN": TWILIO_TOKEN}
        with self._output.open("w") as output:
            self.process = subprocess.Popen(
                [ELVIS, "serve", "--db", self.db, *arguments],
                stderr=output,
                env=os.environ | {"ELVIS_HOME": str(folder)} | secrets | environment,
            )

    @property
    def output(self):
        return self._output.read_text()

    def port(self, line):
        def find():
            assert self.process.poll() is None, self.output
            return re.search(rf"(?i){line} calls on \S+:(\d+)", self.output)

        return int(until(find, 200)[1])

    def wire(self, line, token=TOKEN):
        if line == "browser":
            return BrowserWire(self.port(line), token)
        if line == "twilio":
            return TwilioWire(self.port("browser"), TWILIO_TOKEN)
        return {"audiosocket": AudioSocketWire, "sip": SipWire}[line](self.port(line))

    def dial(self, line, token=TOKEN):
        return Caller(self.wire(line, token))

    def calls(self):
        return list(read_calls(self.db))

    def next_call(self):
        """Gives a function that reads the log of the call that is placed next."""
        self.port("")
        number = len(self.calls())
        return lambda: until(lambda: self.calls()[number:])[0]

    def stop(self):
        self.process.terminate()
        return self.process.wait(60)


@contextmanager
def serving(folder, *arguments, **environment):
    folder.mkdir(exist_ok=True)
    server = Server(folder, arguments, environment)
    try:
        yield server
        server.stop()
        assert "Traceback" not in server.output, server.output
    finally:
        server.process.kill()
        server.process.wait()


def requests_in(call):
    return [turn for turn in call["turns"] if turn["speaker"] == "user"]


def said_in(call):
    """With what ELVIS had no time to say."""
    elvis = (turn for turn in call["turns"] if turn["speaker"] == "elvis")
    return " ".join(turn["planned"] or turn["text"] for turn in elvis)


@cache
def _voice():
    return load_voice("piper", "en_US-john-medium", steady=True)


def speech(text, rate=8000):
    """By a synthetic caller."""
    return resample(np.concatenate([silence(0.3), _voice().say(text), silence(0.5)]), RATE, rate)


class Caller:
    """Listens all the time. It talks in one burst, so a busy machine puts no pause in its words."""

    def __init__(self, wire):
        self.wire = wire
        self.heard = []
        self._listening = threading.Thread(target=self._listen, daemon=True)
        self._listening.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.wire.close()

    def say(self, sound):
        sound = speech(sound) if isinstance(sound, str) else sound
        for packet in np.pad(sound, (0, -len(sound) % PACKET)).reshape(-1, PACKET):
            self.wire.send(packet)
            time.sleep(0.002)

    def press(self, keys):
        for key in keys:
            self.wire.press(key)

    def await_speech(self):
        since = len(self.heard)
        until(lambda: any(level(packet) > -40 for packet in self.heard[since:]))

    def await_hang_up(self):
        until(lambda: not self._listening.is_alive())

    def _listen(self):
        with suppress(ConnectionClosed, OSError):
            while (packet := self.wire.receive()) is not None:
                self.heard.append(packet)
