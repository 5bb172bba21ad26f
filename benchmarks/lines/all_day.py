"""Memory, threads and open files over a simulated day of `elvis talk --wake`, on Linux.

python -m benchmarks.lines.all_day [--hours 8]

A synthetic caller wakes ELVIS every five minutes in a quiet room, mail arrives in a Maildir, and
a synthetic television talks now and then. Audio time runs as fast as the machine can go.
"""

import argparse
import mailbox
import os
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import closing, contextmanager
from dataclasses import replace
from email.utils import formatdate, make_msgid
from itertools import cycle
from pathlib import Path
from typing import TypeVar

import numpy as np

from elvis import process
from elvis.asr.wake import WakePhrase
from elvis.asr.whisper import Whisper
from elvis.audio.pcm import FRAME, RATE, Samples, frames_of, length
from elvis.call.call import Floor
from elvis.call.engines import Engines, live_engines
from elvis.call.session import Conversation
from elvis.call.workers import WHEN_IDLE, Workers
from elvis.dialogue.prompt import Prompt
from elvis.lines.hands_free import Standby
from elvis.lines.mail_watch import LOOK_EVERY, MailWatch
from elvis.log.records import UserTurn
from elvis.options import CallOptions
from elvis.sessions import SessionFactory
from elvis.tts.voice import load_voice, synthesize

T = TypeVar("T")

PHRASE = "hey Elvis"
REQUESTS = (
    "how many messages do I have",
    "read my new messages",
    "tell me when Kim writes",
    "summarize my messages",
    "read my messages from Kim",
)
TELEVISION = (
    "Rain will spread from the west this evening, and tomorrow starts cold. In other news, the "
    "council has voted to repair the old bridge, and the work should be finished by the spring."
)
_SENDERS = "Kim Lee", "Owen Park", "Maria Costa"
_HISS = 10 ** (-75 / 20) * np.random.default_rng(0).standard_normal((100, FRAME), np.float32)
_ECHO_FRAMES, _ECHO_GAIN = 8, 0.2
_EVERY = 300


class Room:
    """A sleeping ELVIS, with a loudspeaker that its microphone hears. Time is audio time."""

    def __init__(self, standby: Standby, watch: MailWatch, *, echo: float = _ECHO_GAIN) -> None:
        self.standby, self._watch, self._gain = standby, watch, echo
        self._frames = 0
        self._echo = [_HISS[0] * 0] * _ECHO_FRAMES

    @property
    def seconds(self) -> float:
        return self._frames * FRAME / RATE

    def hear(self, sound: Samples) -> None:
        for frame in frames_of(sound):
            self._step(frame)

    def wait(self, seconds: float) -> None:
        for _ in range(length(seconds) // FRAME):
            self._step(0.0)

    def await_turn(self) -> None:
        """Until ELVIS has answered, and listens or sleeps."""
        self.wait(2.5)
        while (call := self.standby.awake_call) and call.floor is not Floor.OPEN:
            self.wait(0.1)

    def _step(self, sound: Samples | float) -> None:
        if self._frames % (length(LOOK_EVERY) // FRAME) == 0:
            self._watch.look(self.seconds)
        self._frames += 1
        self.standby.receive(_HISS[self._frames % len(_HISS)] + sound + self._echo.pop(0))
        self._echo.append(self.standby.step() * self._gain)


class Heard:
    """What passed between ELVIS and the room."""

    def __init__(self) -> None:
        self.prompts: list[str] = []
        self.requests: list[UserTurn] = []

    def on_prompt(self, prompt: Prompt) -> None:
        self.prompts.append(prompt.text)

    def on_turn(self, turn: object) -> None:
        if isinstance(turn, UserTurn):
            self.requests.append(turn)


@contextmanager
def room_with(
    options: CallOptions, engines: Engines, phrase: WakePhrase
) -> Iterator[tuple[Room, Heard]]:
    heard = Heard()

    def connect() -> Conversation:
        conversation = factory.connect(line="microphone", greets=False)
        conversation.on_turn = heard.on_turn
        return conversation

    standby = Standby(phrase, connect, engines, heard.on_prompt)
    with (
        SessionFactory(options) as factory,
        factory.lookout() as lookout,
        closing(MailWatch(standby, lookout, options.mailbox, factory.tidy)) as watch,
    ):
        try:
            yield Room(standby, watch), heard
        finally:
            if closed := standby.hang_up():
                closed.result()


def deliver(maildir: Path, sender: str, number: int) -> None:
    address = sender.split(maxsplit=1)[0].lower()
    mailbox.Maildir(maildir).add(
        f"From: {sender} <{address}@example.org>\nSubject: Order {number}\nDate: {formatdate()}\n"
        f"Message-ID: {make_msgid(domain='example.org')}\n\n"
        f"Order {number} left the depot today. It weighs {3 * number + 7} pounds.\n"
    )


class _Lockstep:
    """Real threads, whose work takes no audio time."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers

    def submit(self, work: Callable[[], T], within: float = 0.0) -> Future[T]:
        future = self._workers.submit(work, within)
        if within != WHEN_IDLE or not future.cancel():
            wait([future])
        return future

    def serial(self) -> Workers:
        return _Lockstep(self._workers.serial())

    def close(self) -> None:
        self._workers.close()


def _usage() -> str:
    resident = int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    files = len(list(Path("/proc/self/fd").iterdir()))
    return f"{resident / 1e6:.0f} | {threading.active_count()} | {files}"


def simulate(hours: int, folder: Path) -> None:
    deliver(maildir := folder / "Maildir", _SENDERS[1], 0)
    options = CallOptions(mailbox=str(maildir), db=folder / "calls.db")
    caller = load_voice("piper", "en_US-john-medium", steady=True)
    requests = cycle([0.4 * caller.say(f"{PHRASE}, {request}") for request in REQUESTS])
    goodbye = 0.4 * caller.say(f"{PHRASE}, goodbye")
    television = 0.05 * synthesize(caller, TELEVISION)
    del caller
    process.tune_for_audio()
    with live_engines(options) as live:
        engines, asr = replace(live, workers=_Lockstep(live.workers)), live.recognizer
        assert isinstance(asr, Whisper)
        phrase = WakePhrase(PHRASE, asr.network, asr.speller, engines.voice)
        process.freeze_heap()
        with room_with(options, engines, phrase) as (room, heard):
            print("| Hour | Requests understood | Calls | MB | Threads | Open files | CPU s |")
            for number in range(1, hours * 3600 // _EVERY + 1):
                deliver(maildir, _SENDERS[number % len(_SENDERS)], number)
                room.wait(20)
                room.hear(next(requests))
                room.await_turn()
                room.wait(60)
                if number % 3 == 0:
                    room.hear(goodbye)
                    room.await_turn()
                room.hear(television)
                room.wait(number * _EVERY - room.seconds)
                if number * _EVERY % 3600 == 0:
                    served = sum(not turn.rejected for turn in heard.requests)
                    counts = f"{served} of {number + number // 3} | {room.standby.calls_ended}"
                    hour, cpu = number * _EVERY // 3600, time.process_time()
                    print(f"| {hour} | {counts} | {_usage()} | {cpu:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=int, default=8)
    hours = parser.parse_args().hours
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ELVIS_HOME"] = folder
        simulate(hours, Path(folder))


if __name__ == "__main__":
    main()
