"""Runs a call's partner on a worker of its own, since a mail server may keep it waiting."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass

from elvis.audio.samples import FRAME, RATE, Samples
from elvis.call.conversation import Span
from elvis.call.partner import Partner
from elvis.call.recorder import Recorder
from elvis.call.workers import WHEN_IDLE, Workers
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
    def __init__(self, connect: Callable[[], Partner], workers: Workers) -> None:
        self._worker = workers.serial()
        self._recorder = Recorder()
        self._frames: list[tuple[Samples, Samples]] = []
        self._unreported = False
        self._failure: Exception | None = None
        self._partner = self._worker.submit(connect)
        self._tell(lambda partner: self._recorder.start(partner.recording))

    def ask(self, question: Callable[[Partner], Prompt]) -> Future[Reply]:
        def work() -> Reply:
            partner = self._partner.result()
            if self._failure:
                raise self._failure
            prompt = question(partner)
            self._unreported = True
            grammars = partner.grammar, partner.earlier_grammar
            return Reply(prompt, *grammars, partner.is_lasting)

        return self._worker.submit(work)

    def likely_sentences(self) -> Future[list[str]]:
        return self._worker.submit(lambda: self._partner.result().likely_sentences(), WHEN_IDLE)

    def played(self, sentences: float, span: Span) -> None:
        self._tell(lambda partner: self._report(partner, sentences, span))

    def record(self, heard: Samples, played: Samples) -> None:
        self._frames.append((heard, played))
        if len(self._frames) == _FRAMES_PER_WRITE:
            self._write_frames()

    def close(self, ending: str, at: float) -> Future[None]:
        def work() -> None:
            if self._partner.exception():
                return
            partner = self._partner.result()
            try:
                self._report(partner, 0, Span(at, at))
            finally:
                self._recorder.close()
                partner.close(ending, at)
            if self._failure and ending != "error":
                raise self._failure

        self._write_frames()
        closed = self._worker.submit(work)
        self._worker.close()
        return closed

    def _tell(self, news: Callable[[Partner], None]) -> None:
        """Nobody waits for this work, so its failure is raised by the next that is waited for."""

        def work() -> None:
            try:
                news(self._partner.result())
            except Exception as error:
                self._failure = error

        self._worker.submit(work)

    def _report(self, partner: Partner, sentences: float, span: Span) -> None:
        if self._unreported:
            self._unreported = False
            partner.played(sentences, span)

    def _write_frames(self) -> None:
        frames, self._frames = self._frames, []
        self._tell(lambda _: self._recorder.add(frames))
