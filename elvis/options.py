"""What a user can set about calls, whichever line carries them."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path
from typing import TypeAlias

from elvis.call.settings import TurnTaking

FileName: TypeAlias = str | PathLike[str]

DEFAULT_DB = Path("logs/elvis.db")
"""In the working folder."""


def personal_log() -> Path:
    """The default log of calls about a person's own mail."""
    from elvis.mail.files import user_folder

    return user_folder("data") / DEFAULT_DB


def mailbox_name(given: FileName | Sequence[FileName] | None) -> str | None:
    """The one name of a mailbox, or of several that a call takes together."""
    if given is None or isinstance(given, str | PathLike):
        return None if given is None else fspath(given)
    from elvis.mail.stores import joined

    return joined([fspath(name) for name in given]) if given else None


@dataclass(frozen=True)
class CallOptions:
    """The options that `elvis talk`, `run` and `serve` take as flags, and `Elvis` by keyword."""

    app: str = "mail"
    mailbox: str | None = None
    strategy: Sequence[str] = ()
    """Each as NAME=VALUE or NAME=A,B."""
    policy: str | None = None
    seed: int | None = None
    asr: str = "whisper"
    asr_model: str | None = None
    tts: str = "piper"
    tts_model: str | None = None
    db: Path | None = None
    record: bool = False
    grammars: Path | None = None
    prompts: Path | None = None
    extra_pause: float = TurnTaking.extra_pause
    silence_timeout: float | None = TurnTaking.silence_timeout
    max_utterance: float = TurnTaking.max_utterance
    barge_in: bool = TurnTaking.barge_in

    def __post_init__(self) -> None:
        _ = self.turn_taking  # A value out of range is refused before any call.

    @property
    def turn_taking(self) -> TurnTaking:
        return TurnTaking(
            extra_pause=self.extra_pause,
            silence_timeout=self.silence_timeout,
            max_utterance=self.max_utterance,
            barge_in=self.barge_in,
        )
