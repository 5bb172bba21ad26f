"""Sound files, read and written."""

import os
from pathlib import Path

import numpy as np
import soundfile

from elvis.audio.samples import RATE, Samples, resample, to_pcm
from elvis.errors import ElvisError

MAX_SECONDS = 600
_BLOCK = 65_536


def read_audio(path: Path) -> Samples:
    """A WAV or FLAC file of any rate and channel count, up to `MAX_SECONDS` long."""
    try:
        with path.open("rb") as file, soundfile.SoundFile(file) as sound:
            if sound.frames > MAX_SECONDS * sound.samplerate:
                raise ElvisError(f"{path} is over the limit of {MAX_SECONDS} s. Cut it shorter.")
            blocks = sound.blocks(_BLOCK, dtype="float32", always_2d=True, frames=sound.frames)
            mono = [block.mean(axis=1) for block in blocks]
    except OSError as error:
        raise ElvisError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except soundfile.LibsndfileError as error:
        cause = error.error_string.rstrip(".")
        raise ElvisError(f"Cannot decode {path}: {cause}. Save it as WAV or FLAC.") from None
    if not mono:
        raise ElvisError(f"{path} holds no sound. Record it again.")
    samples = np.concatenate(mono)
    if not np.isfinite(samples).all():
        raise ElvisError(f"{path} holds samples that are not numbers. Save it as 16-bit WAV.")
    return resample(samples / max(1.0, float(np.abs(samples).max())), sound.samplerate)


class Recording:
    """An owner-only stereo WAV of a call: the caller on the left, ELVIS on the right."""

    def __init__(self, path: Path) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(0o600)
            if path.is_file():
                path.chmod(0o600)
            self._sound = soundfile.SoundFile(os.fsencode(path), "w", RATE, 2, format="WAV")
        except (OSError, soundfile.LibsndfileError) as error:
            cause = error.strerror if isinstance(error, OSError) else error.error_string
            raise ElvisError(f"Cannot write {path}: {cause}. Choose another place.") from None

    def add(self, caller: Samples, elvis: Samples) -> None:
        self._sound.write(np.stack([to_pcm(caller), to_pcm(elvis)], axis=1))

    def close(self) -> None:
        self._sound.close()
