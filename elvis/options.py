"""What a user can set about calls, whichever line carries them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from elvis.call.settings import TurnTaking

DEFAULT_DB = Path("logs/elvis.db")
"""In the working folder; for calls about a person's own mail, in their data folder."""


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
