"""Plays prompts, with TTS just ahead of the ear, and reports how much of each was heard."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from elvis.asr.dictation import prepare_dictation
from elvis.audio.pcm import FRAME, RATE, Samples, length
from elvis.call import settings
from elvis.call.barge_in import BargeInState
from elvis.call.dialogue_worker import DialogueWorker
from elvis.call.engines import Engines, LoadMonitor
from elvis.call.events import DialogueReply, Span
from elvis.call.filler import schedule
from elvis.call.workers import WHEN_IDLE
from elvis.dialogue.prompt import Kind, Prompt, Sentence
from elvis.dialogue.templates import usual_fillers
from elvis.tts.clauses import clauses
from elvis.tts.manner import in_manner

_FADE_OUT = np.linspace(1, 0, FRAME, dtype=np.float32) ** 4


@dataclass
class _Clause:
    text: str
    start: float
    end: float
    """Both count the prompt's sentences."""
    job: Future[Samples] | None = None
    sound: Samples | None = None
    rewinds: int = 0


class Player:
    """Turns one prompt into frames, clause by clause, and gives way to barge-in."""

    def __init__(self, prompt: Prompt, engines: Engines) -> None:
        self.prompt = prompt
        self.progress = 0.0
        """How many sentences have been heard: 2.5 is half-way through the third."""
        self._engines = engines
        self._unread = _clauses(prompt.sentences, engines.load_monitor)
        self._queue: deque[_Clause] = deque()
        self._position = 0  # in the first clause of the queue; negative in the gap before it
        self._begun = self._sounding = self._yielding = False

    @property
    def finished(self) -> bool:
        return self._begun and not self._queue

    def frame(self, barge_in: BargeInState) -> Samples:
        silent, yields = barge_in.silences_prompt, barge_in.hears_caller
        if not self._begun:
            self._begun = True
            self._look_ahead()
        frame = np.zeros(FRAME, np.float32)
        if silent and self._sounding:
            frame = self._advance() * _FADE_OUT
            self._sounding = False
        elif self._position < 0:
            self._position = min(self._position + FRAME, 0)
        elif not silent and self._queue and self._queue[0].sound is not None:
            frame = self._advance()
        if yields and not self._yielding:
            self._rewind()
            self.stop()  # the rest will most likely be dropped
        self._yielding = yields
        self._look_ahead()
        return frame

    def stop(self) -> None:
        """Withdraws synthesis that has not begun."""
        for clause in self._queue:
            if clause.job and clause.job.cancel():
                clause.job = None

    def _advance(self) -> Samples:
        clause = self._queue[0]
        sound = clause.sound
        assert sound is not None
        part = sound[self._position : self._position + FRAME]
        self._position += FRAME
        self._sounding = self._position < len(sound)
        share = self._position / len(sound) if self._sounding else 1.0
        self.progress = max(self.progress, clause.end - (1 - share) * (clause.end - clause.start))
        if not self._sounding:
            self._queue.popleft()
            gap = settings.GAP_CLAUSE if clause.end % 1 else settings.GAP_SENTENCE
            self._position = -length(gap / self.prompt.speed)
        return np.pad(part, (0, FRAME - len(part))) if len(part) < FRAME else part

    def _rewind(self) -> None:
        if self._position > 0 and self._queue[0].rewinds < settings.MAX_REWINDS:
            self._queue[0].rewinds += 1
            self._position = 0

    def _look_ahead(self) -> None:
        """Keeps one clause in the making until enough sound lies ready."""
        ready = -self._position
        for clause in self._queue:
            if clause.sound is None and not self._yielding:
                clause.sound = self._synthesize(clause, max(ready, 0) / RATE)
            if clause.sound is None:
                return
            ready += len(clause.sound)
            if ready > length(settings.SYNTHESIZE_AHEAD):
                return
        if following := next(self._unread, None):
            self._queue.append(following)
            self._look_ahead()
        elif not self._queue:
            self.progress = len(self.prompt.sentences)

    def _synthesize(self, clause: _Clause, within: float) -> Samples | None:
        """None while it is in the making."""
        voice, manner = self._engines.voice, (self.prompt.speed, self.prompt.volume)
        if not clause.job:
            if manner == (1, 1) and (kept := voice.ready(clause.text, 1.0)) is not None:
                return kept
            clause.job = self._engines.workers.submit(
                lambda: in_manner(voice.say(clause.text), *manner), within
            )
        return clause.job.result() if clause.job.done() else None


def _clauses(sentences: Sequence[Sentence], load_monitor: LoadMonitor) -> Iterator[_Clause]:
    for number, sentence in enumerate(sentences):
        texts = list(clauses(sentence.text, opening=number == 0, brief=bool(load_monitor)))
        letters, said = sum(map(len, texts)), 0
        for text in texts:
            yield _Clause(text, number + said / letters, number + (said + len(text)) / letters)
            said += len(text)


class Playout:
    """One prompt's life in a call, from the dialogue's reply to the report of what was heard."""

    def __init__(
        self, reply: DialogueReply, engines: Engines, dialogue_worker: DialogueWorker
    ) -> None:
        self.reply = reply
        self.end: int | None = None
        """The sample at which its sound ended, once it is over."""
        self._dialogue_worker = dialogue_worker
        self._player = Player(reply.prompt, engines)
        self._prefetch = TtsPrefetch(reply, engines, dialogue_worker)
        self._sounded: tuple[int, int] | None = None

    @property
    def progress(self) -> float:
        return self._player.progress

    def frame(self, now: int, barge_in: BargeInState) -> Samples:
        if self.end is not None and not self._player.finished:  # it was shown instead
            return np.zeros(FRAME, np.float32)
        frame = self._player.frame(barge_in)
        if frame.any():
            self._sounded = (self._sounded[0] if self._sounded else now), now + FRAME
        if self._player.finished:
            self._report(now)
        if self._sounded and not barge_in.hears_caller and not self.reply.prompt.final:
            self._prefetch.step()
        return frame

    def show(self, now: int) -> None:
        """Counts the whole prompt as heard, since the caller has it on a screen."""
        self._player.progress = len(self.reply.prompt.sentences)
        self.stop(now)

    def stop(self, now: int) -> None:
        self._player.stop()
        self._prefetch.stop()
        self._report(now)

    def _report(self, now: int) -> None:
        if self.end is None:
            start, self.end = self._sounded or (now, now)
            self._dialogue_worker.played(self._player.progress, Span(start / RATE, self.end / RATE))


class Filler:
    """Says a word when a reply is slow to come. It is no turn, and is not logged."""

    def __init__(self, engines: Engines) -> None:
        self._engines = engines
        self._player: Player | None = None
        self.reset(Prompt("", Kind.INITIAL, ()))

    @property
    def sounding(self) -> bool:
        """A word has begun, and the reply waits for its end."""
        return bool(self._player and self._player.progress and not self._player.finished)

    def reset(self, prompt: Prompt) -> None:
        """The wait is over. The next is filled in the manner of this prompt."""
        if self._player:
            self._player.stop()
        self._prompt, self._player, self._waited = prompt, None, 0
        self._schedule = schedule(prompt.fillers or usual_fillers())
        self._next = next(self._schedule)

    def frame(self, *, caller_speaks: bool) -> Samples:
        """One more frame of the wait."""
        self._waited += FRAME
        at, words = self._next
        if caller_speaks:
            self._player = None
        elif self._waited >= length(at):
            self._player = Player(
                replace(self._prompt, sentences=(Sentence(words),)), self._engines
            )
            self._next = next(self._schedule)
        if self._player:
            return self._player.frame(BargeInState.CLEAR)
        return np.zeros(FRAME, np.float32)


class TtsPrefetch:
    """Uses idle time to synthesise the openings of the likeliest next prompts.

    It keeps at most one job under way, so that a worker stays free for what is urgent. A job that
    fails costs only time: a real fault shows when the caller asks for the same thing.
    """

    def __init__(
        self, reply: DialogueReply, engines: Engines, dialogue_worker: DialogueWorker
    ) -> None:
        self._jobs = _jobs(reply, engines, dialogue_worker)
        self._job: Future[Any] | None = None

    def step(self) -> None:
        if not self._job or self._job.done():
            self._job = next(self._jobs, None)

    def stop(self) -> None:
        if self._job:
            self._job.cancel()


def _jobs(
    reply: DialogueReply, engines: Engines, dialogue_worker: DialogueWorker
) -> Iterator[Future[Any]]:
    submit, voice = engines.workers.submit, engines.voice
    yield submit(partial(engines.recognizer.prepare, reply.listening.grammar), within=1.0)
    if reply.listening.dictation:
        yield submit(partial(prepare_dictation, engines.recognizer), within=1.0)
    if engines.load_monitor:
        return
    yield (likely := dialogue_worker.likely_sentences())
    if likely.cancelled() or likely.exception():
        return
    for sentence in (*likely.result(), *reply.prompt.fillers[:1]):
        for clause in islice(clauses(sentence, opening=True), 1):
            if voice.ready(clause, 1.0) is None:
                yield submit(partial(voice.say, clause), WHEN_IDLE)
