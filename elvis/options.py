"""What a user can set about calls, whichever line carries them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

DEFAULT_DB = Path("logs/elvis.db")


@dataclass(frozen=True)
class CallOptions:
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
    db: Path = DEFAULT_DB
    record: bool = False
    grammars: Path | None = None
    prompts: Path | None = None
