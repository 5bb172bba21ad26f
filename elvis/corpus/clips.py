"""One turn's sound, cut from its call's recording."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import soundfile

from elvis.audio.samples import Samples, length
from elvis.errors import ElvisError

CHANNELS = ("user", "elvis")
_MARGIN = 0.25


class GoneError(ElvisError):
    """One call's data cannot be had. That of others may be whole."""


def read_clip(recording: Path, turn: Mapping[str, Any]) -> Samples:
    """Only the side of the turn's speaker; the caller's, if it names none."""
    start, stop = length(max(turn["start"] - _MARGIN, 0)), length(turn["end"] + _MARGIN)
    with suppress(OSError, soundfile.LibsndfileError), recording.open("rb") as file:
        sides, _ = soundfile.read(file, start=start, stop=stop, dtype="float32")
        if len(sides):
            return np.ascontiguousarray(sides[:, CHANNELS.index(turn.get("speaker", "user"))])
    raise GoneError(f"The recording {recording} is missing, damaged or cut short. Restore it.")
