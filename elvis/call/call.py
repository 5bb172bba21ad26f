"""One spoken call. It does no I/O and reads no clock: a line hands it sound and takes frames."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from enum import StrEnum
from functools import partial

import numpy as np

from elvis.audio.echo import EchoCanceller
from elvis.audio.samples import FRAME, RATE, Samples, length
from elvis.call import timing
from elvis.call.conversation import Span
from elvis.call.engines import Engines
from elvis.call.inlet import Inlet
from elvis.call.judgement import Judgement
from elvis.call.listener import Listener
from elvis.call.partner import Partner
from elvis.call.relay import Relay, Reply
from elvis.call.speaking import Speaking
from elvis.call.turns import Turns
from elvis.dialogue.prompt import Prompt


class Floor(StrEnum):
    """Who has the turn."""

    ELVIS = "ELVIS speaks"
    OPEN = "your turn"
    CALLER = "hearing you"
    WORKING = "working"
    OVER = "call over"


class Call:
    """Call `step` and `hang_up` from one thread. The caller's input may come from another."""

    def __init__(
        self,
        connect: Callable[[], Partner],
        engines: Engines,
        on_prompt: Callable[[Prompt], None] = lambda _: None,
    ) -> None:
        self.hushes = 0
        """How often a sound has made ELVIS go quiet."""
        self._engines = engines
        self._on_prompt = on_prompt
        self._now = self._typing_at = 0
        self._inlet = Inlet()
        self._echo = EchoCanceller()
        self._listener = Listener()
        self._turns = Turns(self._listener, engines)
        self._entries: deque[Callable[[float, bool, Partner], Prompt]] = deque()
        self._speaking: Speaking | None = None
        self._closed: Future[None] | None = None
        self._relay = Relay(connect, engines.workers)
        self._awaited: Future[Reply] | None = self._relay.ask(lambda partner: partner.open())

    @property
    def seconds(self) -> float:
        return self._now / RATE

    @property
    def input_level(self) -> float:
        return self._listener.level

    @property
    def floor(self) -> Floor:
        if self._closed:
            return Floor.OVER
        if self._speaking and self._speaking.end is None and not self._listener.hears_caller:
            return Floor.ELVIS
        if self._listener.utterance:
            return Floor.CALLER
        return Floor.OPEN if self._speaking else Floor.WORKING

    def receive(self, samples: Samples) -> None:
        """Sound from the caller, of any length, whenever it arrives."""
        self._inlet.receive(samples)

    def press(self, key: str) -> None:
        self._enter(lambda at, barge_in, partner: partner.press(key, at, barge_in=barge_in))

    def type(self, text: str) -> None:
        self._enter(
            lambda at, barge_in, partner: partner.type(text, Span(at, at), barge_in=barge_in)
        )

    def postpone_timeout(self) -> None:
        """The caller is silent but busy, such as with typing."""
        self._typing_at = self._now

    def step(self) -> Samples:
        """Moves the call on by one frame, and returns what ELVIS plays in it."""
        if self._closed:
            return np.zeros(FRAME, np.float32)
        try:
            self._listen()
            if self._speaking:
                self._take_turns(self._speaking)
            frame = self._speak()
        except Exception:
            self.hang_up("error")
            raise
        self._inlet.play(frame)
        self._now += FRAME
        return frame

    def hang_up(self, ending: str = "hang-up") -> Future[None]:
        """The future is done once the log is whole. Only the first ending counts."""
        if not self._closed:
            self._turns.forget()
            self._stop_prompt()
            # A server seldom collects garbage, so no cycle through the line may keep the call.
            self._on_prompt = lambda _: None
            self._closed = self._relay.close(ending, self.seconds)
        return self._closed

    @property
    def _yields(self) -> bool:
        return self._listener.hears_caller or self._listener.onset.suspected

    def _enter(self, entry: Callable[[float, bool, Partner], Prompt]) -> None:
        if len(self._entries) < timing.MAX_WAITING_KEYS:
            self._entries.append(entry)

    def _listen(self) -> None:
        over_prompt, yielded = self.floor is Floor.ELVIS, self._yields
        for heard, played in self._inlet.pairs():
            self._relay.record(heard, played)
            for frame in self._echo.clean(heard, played):
                self._listener.add(frame, over_prompt=over_prompt)
        self.hushes += over_prompt and self._yields and not yielded
        if not self._listener.utterance:
            tolerated = timing.BACKLOG_WITH_ECHO if self._echo.tail else 0.0
            self._inlet.catch_up(self._listener.quiet, tolerated)

    def _take_turns(self, speaking: Speaking) -> None:
        prompt, end = speaking.reply.prompt, speaking.end
        if prompt.final:
            self._turns.forget()
            if end is not None:
                self.hang_up("goodbye")
        elif self._entries:
            self._turns.forget()
            self._ask(partial(self._entries.popleft(), self.seconds, end is None))
        elif utterance := self._listener.utterance:
            barge_in = end is None or utterance.start < end + length(self._echo.tail)
            if turn := self._turns.take(utterance, speaking.reply, barge_in=barge_in):
                self._ask(partial(_hear, turn))
        elif end is not None and self._now >= max(end, self._typing_at) + length(prompt.timeout):
            self._ask(lambda partner: partner.time_out())

    def _ask(self, question: Callable[[Partner], Prompt]) -> None:
        self._stop_prompt()
        self._awaited = self._relay.ask(question)

    def _speak(self) -> Samples:
        if self._awaited and self._awaited.done():
            reply, self._awaited = self._awaited.result(), None
            self._speaking = Speaking(reply, self._engines, self._relay)
            self._on_prompt(reply.prompt)
        if not self._speaking:
            return np.zeros(FRAME, np.float32)
        hushed, held = self._listener.hears_caller, self._listener.onset.suspected
        return self._speaking.frame(self._now, hushed=hushed, held=held)

    def _stop_prompt(self) -> None:
        if self._speaking:
            self._speaking.stop(self._now)
        self._speaking = None


def _hear(turn: Judgement, partner: Partner) -> Prompt:
    speech = turn.speech
    span = Span(speech.start / RATE, speech.end / RATE)
    return partner.hear(turn.recognition, span, barge_in=speech.barge_in, amends=turn.amends)
