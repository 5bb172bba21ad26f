"""Runs a call's Conversation on a worker of its own, since a mail server may keep it waiting."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass

import numpy as np

from elvis.audio.files import Recording
from elvis.audio.samples import FRAME, RATE, Samples
from elvis.call.conversation import Conversation, Span
from elvis.call.workers import Workers
from elvis.dialogue.prompt import Prompt
from elvis.grammar import Grammar, Meaning

_FRAMES_PER_WRITE = RATE // FRAME


@dataclass(frozen=True)
class Reply:
    prompt: Prompt
    grammar: Grammar
    earlier_grammar: Grammar | None
    is_lasting: Callable[[Meaning], bool]


class Relay:
    def __init__(self, connect: Callable[[], Conversation], workers: Workers) -> None:
        self._worker = workers.serial()
        self._recording: Recording | None = None
        self._frames: list[tuple[Samples, Samples]] = []
        self._unreported = False
        self._failure: Exception | None = None
        self._conversation = self._worker.submit(connect)
        self._tell(self._start_recording)

    def ask(self, question: Callable[[Conversation], Prompt]) -> Future[Reply]:
        def work() -> Reply:
            conversation = self._conversation.result()
            if self._failure:
                raise self._failure
            prompt = question(conversation)
            self._unreported = True
            grammars = conversation.grammar, conversation.earlier_grammar
            return Reply(prompt, *grammars, conversation.is_lasting)

        return self._worker.submit(work)

    def likely_sentences(self) -> Future[list[str]]:
        return self._worker.submit(lambda: self._conversation.result().likely_sentences())

    def played(self, sentences: float, span: Span) -> None:
        self._tell(lambda conversation: self._report(conversation, sentences, span))

    def record(self, heard: Samples, played: Samples) -> None:
        self._frames.append((heard, played))
        if len(self._frames) == _FRAMES_PER_WRITE:
            self._write_frames()

    def close(self, ending: str, at: float) -> Future[None]:
        def work() -> None:
            if self._conversation.exception():
                return
            conversation = self._conversation.result()
            try:
                self._report(conversation, 0, Span(at, at))
            finally:
                conversation.close(ending, at)
                if self._recording:
                    self._recording.close()
            if self._failure and ending != "error":
                raise self._failure

        self._write_frames()
        closed = self._worker.submit(work)
        self._worker.close()
        return closed

    def _tell(self, news: Callable[[Conversation], None]) -> None:
        """Nobody waits for this work, so its failure is raised by the next that is waited for."""

        def work() -> None:
            try:
                news(self._conversation.result())
            except Exception as error:
                self._failure = error

        self._worker.submit(work)

    def _report(self, conversation: Conversation, sentences: float, span: Span) -> None:
        if self._unreported:
            self._unreported = False
            conversation.played(sentences, span)

    def _start_recording(self, conversation: Conversation) -> None:
        self._recording = Recording(conversation.recording) if conversation.recording else None

    def _write_frames(self) -> None:
        frames, self._frames = self._frames, []

        def write(_: Conversation) -> None:
            if self._recording and frames:
                self._recording.add(*np.concatenate(frames, axis=1))

        self._tell(write)
