"""Plays one prompt, synthesising it only just ahead of the ear."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial

import numpy as np

from elvis.audio.samples import FRAME, RATE, Samples, length
from elvis.call import timing
from elvis.call.engines import Crowd, Engines
from elvis.dialogue.prompt import Prompt, Sentence
from elvis.speech.clauses import clauses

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
    def __init__(self, prompt: Prompt, engines: Engines) -> None:
        self.prompt = prompt
        self.progress = 0.0
        """How many sentences have been heard: 2.5 is half-way through the third."""
        self._engines = engines
        self._unread = _clauses(prompt.sentences, engines.crowd)
        self._queue: deque[_Clause] = deque()
        self._position = 0  # in the first clause of the queue; negative in the gap before it
        self._sounding = self._hushed = False
        self._look_ahead()

    @property
    def finished(self) -> bool:
        return not self._queue

    def frame(self, *, hushed: bool, held: bool = False) -> Samples:
        """Both silence it. After `hushed` it starts the clause again; after `held` it goes on."""
        silent = hushed or held
        frame = np.zeros(FRAME, np.float32)
        if silent and self._sounding:
            frame = self._advance() * _FADE_OUT
            self._sounding = False
        elif self._position < 0:
            self._position = min(self._position + FRAME, 0)
        elif not silent and self._queue and self._queue[0].sound is not None:
            frame = self._advance()
        if hushed and not self._hushed:
            self._rewind()
            self.stop()  # the rest will most likely be dropped
        self._hushed = hushed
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
            gap = timing.GAP_CLAUSE if clause.end % 1 else timing.GAP_SENTENCE
            self._position = -length(gap / self.prompt.speed)
        return np.pad(part, (0, FRAME - len(part))) if len(part) < FRAME else part

    def _rewind(self) -> None:
        if self._position > 0 and self._queue[0].rewinds < timing.MAX_REWINDS:
            self._queue[0].rewinds += 1
            self._position = 0

    def _look_ahead(self) -> None:
        """Keeps one clause in the making until enough sound lies ready."""
        ready = -self._position
        for clause in self._queue:
            if clause.sound is None and not self._hushed:
                clause.sound = self._synthesize(clause, max(ready, 0) / RATE)
            if clause.sound is None:
                return
            ready += len(clause.sound)
            if ready > length(timing.SYNTHESIZE_AHEAD):
                return
        if following := next(self._unread, None):
            self._queue.append(following)
            self._look_ahead()
        elif not self._queue:
            self.progress = len(self.prompt.sentences)

    def _synthesize(self, clause: _Clause, within: float) -> Samples | None:
        """None while it is in the making."""
        voice, words = self._engines.voice, (clause.text, self.prompt.speed)
        if not clause.job:
            if (kept := voice.ready(*words)) is not None:
                return kept
            clause.job = self._engines.workers.submit(partial(voice.say, *words), within)
        return clause.job.result() if clause.job.done() else None


def _clauses(sentences: Sequence[Sentence], crowd: Crowd) -> Iterator[_Clause]:
    for number, sentence in enumerate(sentences):
        texts = list(clauses(sentence.text, opening=number == 0, brief=bool(crowd)))
        letters, said = sum(map(len, texts)), 0
        for text in texts:
            yield _Clause(text, number + said / letters, number + (said + len(text)) / letters)
            said += len(text)
