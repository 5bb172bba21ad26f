"""Runs a call's dialogue on a thread of its own, so that a slow server never stops the sound."""

import logging
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Protocol, runtime_checkable

import numpy as np

from elvis.audio.files import Recording
from elvis.audio.pcm import FRAME, RATE, Samples
from elvis.call import events
from elvis.call.events import DialogueReply, Listening, Span
from elvis.call.workers import WHEN_IDLE, Workers
from elvis.dialogue.prompt import Prompt
from elvis.errors import ElvisError
from elvis.nlu import Recognition

POLITE_PAUSE = 0.7
"""Seconds after a prompt that are left to the caller, before ELVIS speaks unprompted."""
_FRAMES_PER_WRITE = RATE // FRAME


class DialogueSession(Protocol):
    """Whatever answers a call. It is usually a Conversation, which explains each member."""

    @property
    def recording(self) -> Path | None: ...

    @property
    def listening(self) -> Listening: ...

    @property
    def earlier_listening(self) -> Listening | None: ...

    def open(self) -> Prompt: ...

    def hear(
        self, recognition: Recognition, span: Span, *, barge_in: bool = False, amends: bool = False
    ) -> Prompt: ...

    def press(self, key: str, at: float, *, barge_in: bool = False) -> Prompt: ...

    def type(self, text: str, span: Span, *, barge_in: bool = False) -> Prompt: ...

    def time_out(self) -> Prompt: ...

    def played(self, sentences: float, span: Span) -> None: ...

    def likely_sentences(self) -> list[str]: ...

    def close(self, ending: str, at: float) -> None: ...


@runtime_checkable
class SpeaksUnprompted(Protocol):
    """A session that may take the floor by itself."""

    def has_notice(self) -> bool: ...

    def speak_up(self, text: str = "") -> Prompt: ...


class DialogueWorker:
    """Hands a call's events to its session in order. No other thread touches the session."""

    def __init__(self, connect: Callable[[], DialogueSession], workers: Workers) -> None:
        self._worker = workers.serial()
        self._recorder = _Recorder()
        self._frames: list[tuple[Samples, Samples]] = []
        self._unreported = False
        self._failure: Exception | None = None
        self._announcements: deque[str] = deque()
        self._has_notice: Future[bool] | None = None
        self._asked_at = 0.0
        self._session = self._worker.submit(connect)
        self._tell(lambda session: self._recorder.start(session.recording))

    def send(self, event: events.Event | Callable[[], events.Event]) -> Future[DialogueReply]:
        """An event that is slow to make, such as speech still to be recognised, is a function."""
        self._has_notice = None
        return self._worker.submit(lambda: self._answer(event() if callable(event) else event))

    def announce(self, text: str) -> None:
        """Any thread may call this."""
        self._announcements.append(text)

    def unprompted(self, now: float, quiet: float) -> events.FloorFree | None:
        """The event to send if there is something to say, after `quiet` seconds of a free floor."""
        if self._announcements:
            return events.FloorFree(self._announcements.popleft())
        if quiet < POLITE_PAUSE or ((asked := self._has_notice) and not asked.done()):
            return None
        if asked and asked.result():
            return events.FloorFree()
        if not asked or now >= self._asked_at + events.NOTICE_INTERVAL:
            self._has_notice, self._asked_at = self._worker.submit(self._ask_for_notice), now
        return None

    def keep_dictation(self, last_words: Callable[[], events.SpeechHeard]) -> None:
        """For speech that a hang-up cut short. Its text is taken down, but no command is obeyed."""

        def keep(session: DialogueSession) -> None:
            heard = last_words()
            if (meaning := heard.recognition.meaning) and meaning.free_slots:
                session.hear(heard.recognition, heard.span, barge_in=heard.barge_in)

        self._tell(keep)

    def likely_sentences(self) -> Future[list[str]]:
        return self._worker.submit(lambda: self._session.result().likely_sentences(), WHEN_IDLE)

    def played(self, sentences: float, span: Span) -> None:
        self._tell(lambda session: self._report(session, sentences, span))

    def record(self, heard: Samples, played: Samples) -> None:
        self._frames.append((heard, played))
        if len(self._frames) == _FRAMES_PER_WRITE:
            self._write_frames()

    def close(self, ending: str, at: float) -> Future[None]:
        def work() -> None:
            if self._session.exception():
                return
            session = self._session.result()
            try:
                self._report(session, 0, Span(at, at))
            finally:
                self._recorder.close()
                session.close(ending, at)
            if self._failure and ending != "error":
                raise self._failure

        self._write_frames()
        closed = self._worker.submit(work)
        self._worker.close()
        return closed

    def _answer(self, event: events.Event) -> DialogueReply:
        session = self._session.result()
        if self._failure:
            raise self._failure
        match event:
            case events.CallOpened():
                prompt = session.open()
            case events.SpeechHeard(recognition, span, barge_in, amends):
                prompt = session.hear(recognition, span, barge_in=barge_in, amends=amends)
            case events.KeyPressed(key, at, barge_in):
                prompt = session.press(key, at, barge_in=barge_in)
            case events.TextTyped(text, at, barge_in):
                prompt = session.type(text, Span(at, at), barge_in=barge_in)
            case events.TimedOut():
                prompt = session.time_out()
            case events.FloorFree(text):
                assert isinstance(session, SpeaksUnprompted)
                prompt = session.speak_up(text)
        self._unreported = True
        return DialogueReply(prompt, session.listening, session.earlier_listening)

    def _ask_for_notice(self) -> bool:
        session = self._session.result()
        return isinstance(session, SpeaksUnprompted) and session.has_notice()

    def _tell(self, news: Callable[[DialogueSession], None]) -> None:
        """Nobody waits for this work, so its failure is raised by the next that is waited for."""

        def work() -> None:
            try:
                news(self._session.result())
            except Exception as error:
                self._failure = error

        self._worker.submit(work)

    def _report(self, session: DialogueSession, sentences: float, span: Span) -> None:
        if self._unreported:
            self._unreported = False
            session.played(sentences, span)

    def _write_frames(self) -> None:
        frames, self._frames = self._frames, []
        self._tell(lambda _: self._recorder.add(frames))


class _Recorder:
    """Keeps a call's sound, once started. A failure costs the recording, never the call."""

    def __init__(self) -> None:
        self._recording: Recording | None = None

    def start(self, path: Path | None) -> None:
        with self._forgiven():
            self._recording = Recording(path) if path else None

    def add(self, frames: Sequence[tuple[Samples, Samples]]) -> None:
        if self._recording and frames:
            with self._forgiven():
                self._recording.add(*np.concatenate(frames, axis=1))

    def close(self) -> None:
        recording, self._recording = self._recording, None
        if recording:
            with self._forgiven():
                recording.close()

    @contextmanager
    def _forgiven(self) -> Iterator[None]:
        try:
            yield
        except ElvisError as error:
            logging.getLogger(__name__).warning("%s This call goes on unrecorded.", error)
            recording, self._recording = self._recording, None
            if recording:
                with suppress(ElvisError):
                    recording.close()
