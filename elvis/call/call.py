"""One spoken call. It does no I/O and reads no clock: a line hands it sound and takes frames."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from elvis.audio.echo import EchoCanceller
from elvis.audio.samples import FRAME, RATE, Samples, length
from elvis.call import timing
from elvis.call.conversation import Conversation, Span
from elvis.call.engines import Engines
from elvis.call.inlet import Inlet
from elvis.call.judgement import Judgement
from elvis.call.listener import Listener
from elvis.call.player import Player
from elvis.call.rehearsal import Rehearsal
from elvis.call.relay import Relay, Reply
from elvis.call.turns import Turns
from elvis.dialogue.prompt import Prompt


class Floor(StrEnum):
    """Who has the turn."""

    ELVIS = "ELVIS speaks"
    OPEN = "your turn"
    CALLER = "hearing you"
    WORKING = "working"
    OVER = "call over"


@dataclass
class _Speaking:
    """The latest prompt. Positions count samples."""

    reply: Reply
    player: Player
    rehearsal: Rehearsal
    start: int | None = None
    end: int | None = None
    reported: bool = False


class Call:
    """Use it from one thread. Only `receive` and `press` may come from another."""

    def __init__(
        self,
        connect: Callable[[], Conversation],
        engines: Engines,
        on_prompt: Callable[[Prompt], None] = lambda _: None,
    ) -> None:
        self.hushes = 0
        """How often a sound has made ELVIS go quiet."""
        self._engines = engines
        self._on_prompt = on_prompt
        self._now = 0
        self._inlet = Inlet()
        self._echo = EchoCanceller()
        self._listener = Listener()
        self._turns = Turns(self._listener, engines)
        self._keys: deque[str] = deque()
        self._hushed = False
        self._speaking: _Speaking | None = None
        self._closed: Future[None] | None = None
        self._relay = Relay(connect, engines.workers)
        self._awaited: Future[Reply] | None = self._relay.ask(Conversation.open)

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
        if self._listener.utterance:
            return Floor.CALLER
        if not (speaking := self._speaking):
            return Floor.WORKING
        return Floor.OPEN if speaking.player.finished else Floor.ELVIS

    def receive(self, samples: Samples) -> None:
        """Sound from the caller, of any length, whenever it arrives."""
        self._inlet.receive(samples)

    def press(self, key: str) -> None:
        if len(self._keys) < timing.MAX_WAITING_KEYS:
            self._keys.append(key)

    def step(self) -> Samples:
        """Moves the call on by one frame, and returns what ELVIS plays in it."""
        if self._closed:
            return np.zeros(FRAME, np.float32)
        try:
            self._listen()
            if self._speaking:
                self._take_turns(self._speaking)
            if self._awaited and self._awaited.done():
                self._begin(self._awaited.result())
            frame = self._speak(self._speaking) if self._speaking else np.zeros(FRAME, np.float32)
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
            self._closed = self._relay.close(ending, self.seconds)
        return self._closed

    def _listen(self) -> None:
        for heard, played in self._inlet.pairs():
            self._relay.record(heard, played)
            for frame in self._echo.clean(heard, played):
                self._listener.add(frame)
        if not self._listener.utterance:
            self._inlet.catch_up(self._listener.quiet)

    def _take_turns(self, speaking: _Speaking) -> None:
        prompt, utterance = speaking.reply.prompt, self._listener.utterance
        if prompt.final:
            self._turns.forget()
        elif self._keys:
            key, at, barge_in = self._keys.popleft(), self.seconds, not speaking.player.finished
            self._turns.forget()
            self._ask(lambda conversation: conversation.press(key, at, barge_in=barge_in))
        elif turn := self._turns.take(speaking.reply, barge_in=self._barges_in(speaking)):
            self._ask(lambda conversation: _hear(conversation, turn))
        elif not utterance and speaking.reported and self._idle(speaking) >= prompt.timeout:
            self._ask(Conversation.time_out)

    def _barges_in(self, speaking: _Speaking) -> bool:
        if not speaking.reported or not (utterance := self._listener.utterance):
            return True
        return utterance.start < (speaking.end or 0) + length(self._echo.tail)

    def _idle(self, speaking: _Speaking) -> float:
        return (self._now - (speaking.end or 0)) / RATE

    def _ask(self, question: Callable[[Conversation], Prompt]) -> None:
        self._stop_prompt()
        self._awaited = self._relay.ask(question)

    def _begin(self, reply: Reply) -> None:
        likely = self._relay.likely_sentences()
        rehearsal = Rehearsal(self._engines, reply.grammar, likely, reply.prompt.speed)
        self._speaking = _Speaking(reply, Player(reply.prompt, self._engines), rehearsal)
        self._awaited = None
        self._on_prompt(reply.prompt)

    def _speak(self, speaking: _Speaking) -> Samples:
        hushed = self._listener.utterance is not None
        self.hushes += hushed and not self._hushed and not speaking.reported
        self._hushed = hushed
        frame = speaking.player.frame(hushed=hushed)
        if frame.any():
            speaking.start = self._now if speaking.start is None else speaking.start
            speaking.end = self._now + FRAME
        if speaking.start is not None and not hushed:
            speaking.rehearsal.step()
        if speaking.player.finished:
            self._report(speaking)
            if speaking.reply.prompt.final:
                self.hang_up("goodbye")
        return frame

    def _stop_prompt(self) -> None:
        if self._speaking:
            self._speaking.player.stop()
            self._report(self._speaking)
        self._speaking = None

    def _report(self, speaking: _Speaking) -> None:
        if not speaking.reported:
            speaking.reported = True
            if speaking.start is None or speaking.end is None:
                speaking.start = speaking.end = self._now
            span = Span(speaking.start / RATE, speaking.end / RATE)
            self._relay.played(speaking.player.progress, span)


def _hear(conversation: Conversation, turn: Judgement) -> Prompt:
    speech = turn.speech
    span = Span(speech.start / RATE, speech.end / RATE)
    return conversation.hear(turn.recognition, span, barge_in=speech.barge_in, amends=turn.amends)
