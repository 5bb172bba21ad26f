"""The Python interface: `Elvis` places calls, and a call answers each turn with a `Reply`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from functools import cached_property
from os import PathLike, fspath
from pathlib import Path
from time import monotonic, sleep
from typing import TYPE_CHECKING, Any, Self

from elvis.call.events import NOTICE_INTERVAL
from elvis.call.filler import filling
from elvis.call.session import Conversation, Span
from elvis.dialogue.policies import Policy
from elvis.dialogue.prompt import Prompt
from elvis.dialogue.templates import usual_fillers
from elvis.errors import ElvisError, describe
from elvis.log.records import Turn, UserTurn
from elvis.options import CallOptions
from elvis.sessions import PYTHON_LINE, FileName, SessionFactory, mailbox_name

if TYPE_CHECKING:
    from elvis.asr.recognizer import Recognizer
    from elvis.audio.pcm import Samples
    from elvis.tts.voice import Voice


@dataclass(frozen=True)
class Reply:
    """What ELVIS said in one turn, and how it took the request that came before."""

    text: str
    state: str
    kind: str
    """One of "initial", "help", "rejection" and "timeout"."""
    final: bool
    """The call has ended."""
    heard: str | None = None
    """The caller's words or key. The greeting and the answer to a silence have none."""
    intent: str | None = None
    slots: Mapping[str, Any] = field(default_factory=dict)
    rejected: bool = False


class Elvis:
    """An application with its policy, log and speech engines, on which calls are placed.

    It takes the options of `elvis talk` by keyword. A policy, a recogniser (`asr`) and a voice
    (`tts`) may be given by name or as objects. Speech models load only once sound is asked for.
    `on_wait` gets what ELVIS says while an answer is slow to come, on another thread.
    """

    def __init__(
        self,
        *,
        strategy: Mapping[str, str | Sequence[str]] | Sequence[str] = (),
        policy: FileName | Policy | None = None,
        asr: "FileName | Recognizer | None" = None,
        tts: "FileName | Voice | None" = None,
        on_wait: Callable[[str], None] | None = None,
        **options: Any,
    ) -> None:
        self.on_wait = on_wait
        if isinstance(several := options.get("mailbox"), list | tuple):
            options["mailbox"] = mailbox_name(several)
        self._objects: dict[str, Any] = {}
        for name, method, given in (
            ("policy", "choose", policy),
            ("asr", "recognize", asr),
            ("tts", "say", tts),
        ):
            if hasattr(given, method):
                self._objects[name], given = given, f"object:{type(given).__name__}"
            options[name] = given
        self.options = _checked({**options, "strategy": _as_flags(strategy)})
        self._open_calls: set[ElvisCall] = set()
        self._closed = False
        with _own_errors():
            self._sessions = SessionFactory(self.options, policy=self._objects.get("policy"))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def call(
        self, mailbox: FileName | Sequence[FileName] | None = None, *, line: str = PYTHON_LINE
    ) -> "ElvisCall":
        """Starts a call, whose greeting is ready at once. The log names it by its `line`."""
        if self._closed:
            raise ElvisError("This Elvis is closed. Make a new one.")
        name = mailbox_name(mailbox)
        if name and self.options.mailbox not in (None, name):
            raise ElvisError(
                f"This Elvis was made for the mailbox {self.options.mailbox}. "
                "Leave that option out to give each call a mailbox of its own."
            )
        with _own_errors(), filling(usual_fillers(), self.on_wait):
            conversation = self._sessions.connect(line=line, mailbox=name)
        return ElvisCall(conversation, self, self._open_calls)

    @cached_property
    def recognizer(self) -> "Recognizer":
        from elvis.asr.recognizer import load_recognizer

        options = self.options
        return self._objects.get("asr") or load_recognizer(options.asr, options.asr_model)

    @cached_property
    def voice(self) -> "Voice":
        from elvis.tts.voice import load_voice

        return self._objects.get("tts") or load_voice(self.options.tts, self.options.tts_model)

    def synthesize(self, text: str, speed: float = 1.0) -> "Samples":
        """Written text in ELVIS's voice, as mono float32 samples at 16 kHz."""
        from elvis.tts.voice import synthesize

        with _own_errors():
            return synthesize(self.voice, text, speed)

    def close(self) -> None:
        """Hangs up any call that is still open, and closes the log."""
        self._closed = True
        with self._sessions:
            for call in list(self._open_calls):
                call.hang_up()


class ElvisCall:
    """One call, taken a turn at a time. Each reply counts as heard to its end."""

    def __init__(
        self, conversation: Conversation, system: Elvis, open_calls: set["ElvisCall"]
    ) -> None:
        self.id = conversation.id
        self._conversation, self._system, self._open_calls = conversation, system, open_calls
        self._began = monotonic()
        self._fillers = usual_fillers()
        open_calls.add(self)
        self.greeting = self._turn(conversation.open)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.hang_up()

    @property
    def ended(self) -> bool:
        return self not in self._open_calls

    @property
    def turns(self) -> Sequence[Turn]:
        """Both sides' turns so far, with nothing withheld."""
        return tuple(self._conversation.turns)

    @property
    def choices(self) -> dict[str, str]:
        """The strategy last taken for each choice."""
        return dict(self._conversation.strategy)

    def say(self, text: str) -> Reply:
        """Types a turn. Text with nothing in it is a silence."""
        if not isinstance(text, str):
            raise ElvisError(f"`say` takes text, not {type(text).__name__}. For sound, use `play`.")
        if not text.strip():
            return self.wait()
        return self._turn(lambda: self._conversation.type(text, self._now()))

    def play(self, audio: "FileName | Samples", rate: int = 16_000) -> Reply:
        """Speaks a turn, from a WAV or FLAC file, or from mono samples at `rate`."""
        from elvis.audio.files import read_audio
        from elvis.audio.vad import speech_in

        self._require_open()
        with _own_errors():
            is_file = isinstance(audio, str | PathLike)
            speech = speech_in(read_audio(Path(str(audio))) if is_file else _samples(audio, rate))
            heard = self._system.recognizer.recognize(speech, self._conversation.grammar)
        return self._turn(lambda: self._conversation.hear(heard, self._now()))

    def press(self, key: str) -> Reply:
        """Presses one key of a telephone's keypad."""
        if key not in tuple("0123456789*#"):
            raise ElvisError(f"{key!r} is no key. Give one of 0 to 9, * and #, as text.")
        return self._turn(lambda: self._conversation.press(key, self._now().end))

    def wait(self) -> Reply:
        """Stays silent until ELVIS prompts again. No real time passes. On hold it says nothing."""
        return self._turn(self._conversation.time_out)

    def news(self, seconds: float = 0.0) -> Reply | None:
        """What ELVIS says unprompted within so many real seconds, if it has anything to say."""
        self._require_open()
        deadline = monotonic() + seconds
        with _own_errors():
            while not self._conversation.has_notice():
                if (left := deadline - monotonic()) <= 0:
                    return None
                sleep(min(left, NOTICE_INTERVAL))
        return self._turn(self._conversation.speak_up)

    def hang_up(self, ending: str = "hang-up") -> None:
        """Ends the call, if it has not ended. The log keeps `ending` as the reason."""
        self._open_calls.discard(self)
        with _own_errors():
            self._conversation.close(ending, self._now().end)

    def _now(self) -> Span:
        seconds = monotonic() - self._began
        return Span(seconds, seconds)

    def _require_open(self) -> None:
        if self.ended:
            raise ElvisError("This call has ended. Start another with `call()`.")

    def _turn(self, answer: Callable[[], Prompt]) -> Reply:
        self._require_open()
        conversation, before = self._conversation, len(self._conversation.turns)
        try:
            with _own_errors(), filling(self._fillers, self._system.on_wait):
                prompt = answer()
                self._fillers = prompt.fillers
                conversation.played(len(prompt.sentences), self._now())
        except Exception:
            self.hang_up("error")
            raise
        if prompt.final:
            self.hang_up("goodbye")
        said = prompt.text, prompt.state, prompt.kind.value, prompt.final
        for turn in conversation.turns[before:]:
            if isinstance(turn, UserTurn):
                return Reply(*said, turn.text, turn.intent, turn.slots, turn.rejected)
        return Reply(*said)


@contextmanager
def _own_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ElvisError(describe(error)) from error


def _as_flags(strategy: Mapping[str, str | Sequence[str]] | Sequence[str]) -> Any:
    if not isinstance(strategy, Mapping):
        return [strategy] if isinstance(strategy, str) else strategy
    return [
        f"{name}={','.join(map(str, value)) if isinstance(value, list | tuple) else value}"
        for name, value in strategy.items()
    ]


def _checked(given: Mapping[str, Any]) -> CallOptions:
    from pydantic import TypeAdapter, ValidationError

    known = [each.name for each in fields(CallOptions)]
    if unknown := sorted(given.keys() - set(known)):
        raise ElvisError(f"Unknown option '{unknown[0]}'. Use any of: {', '.join(known)}.")
    plain = {k: fspath(v) if isinstance(v, PathLike) else v for k, v in given.items()}
    try:
        return TypeAdapter(CallOptions).validate_python(
            {name: value for name, value in plain.items() if value is not None}
        )
    except ValidationError as error:
        fault = error.errors()[0]
        raise ElvisError(f"The option '{fault['loc'][0]}' is wrong: {fault['msg']}.") from None


def _samples(audio: object, rate: int) -> "Samples":
    import numpy as np

    from elvis.audio.files import MAX_SECONDS
    from elvis.audio.pcm import from_pcm, resample

    array = np.asarray(audio)
    samples = from_pcm(array) if array.dtype == np.int16 else array
    is_sound = samples.ndim == 1 and samples.dtype.kind == "f" and np.isfinite(samples).all()
    if not (is_sound and 0 < len(samples) <= MAX_SECONDS * rate):
        raise ElvisError(
            f"Give up to {MAX_SECONDS} s of mono samples, as floats from -1 to 1 or as int16, "
            "or the name of a WAV or FLAC file."
        )
    return resample(samples.astype(np.float32), rate)
