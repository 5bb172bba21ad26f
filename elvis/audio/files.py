"""Reads and writes sound files."""

import math
import wave
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import soundfile
import soxr

from elvis.audio.pcm import RATE, Samples, length, to_pcm
from elvis.errors import ElvisError

MAX_SECONDS = 600
_UNKNOWN_LENGTH = 2**63 - 1


def read_audio(path: Path) -> Samples:
    """A WAV or FLAC file of any rate and channel count, up to `MAX_SECONDS` long."""
    samples = np.concatenate(list(read_blocks(path, MAX_SECONDS)))
    return np.asarray(samples / max(1.0, float(np.abs(samples).max())))


def read_blocks(path: Path, max_seconds: float = math.inf) -> Iterator[Samples]:
    """The same a second at a time, so that the file may be of any length."""
    is_empty = True
    try:
        with path.open("rb") as file, soundfile.SoundFile(file) as sound:
            if sound.frames == _UNKNOWN_LENGTH:  # a FLAC file that was written to a pipe
                raise ElvisError(f"{path} does not state its length. Save it again, to a file.")
            if sound.frames > max_seconds * sound.samplerate:
                raise ElvisError(f"{path} is over the limit of {max_seconds} s. Cut it shorter.")
            for block in _at_our_rate(sound):
                if not np.isfinite(block).all():
                    raise ElvisError(
                        f"{path} holds samples that are not numbers. Save it as 16-bit WAV."
                    )
                is_empty &= not len(block)
                yield block
    except OSError as error:
        raise ElvisError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except soundfile.LibsndfileError as error:
        cause = error.error_string.rstrip(".")
        raise ElvisError(f"Cannot decode {path}: {cause}. Save it as WAV or FLAC.") from None
    if is_empty:
        raise ElvisError(f"{path} holds no sound. Record it again.")


def _at_our_rate(sound: soundfile.SoundFile) -> Iterator[Samples]:
    """Block by block, so that memory does not grow with the file's rate or channels."""
    stream = soxr.ResampleStream(sound.samplerate, RATE, 1)
    for block in sound.blocks(length(1), dtype="float32", always_2d=True, frames=sound.frames):
        yield stream.resample_chunk(block.mean(axis=1))
    yield stream.resample_chunk(np.zeros(0, np.float32), last=True)


class Recording:
    """An owner-only stereo WAV of a call: the caller on the left, ELVIS on the right.

    The file is whole after each addition, so a crash or a full disk loses none of what came before.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._writing():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(0o600)
            if path.is_file():
                path.chmod(0o600)
            self._file = path.open("wb")
        self._wave = wave.Wave_write(self._file)
        self._wave.setparams((2, 2, RATE, 0, "NONE", ""))

    def add(self, caller: Samples, elvis: Samples) -> None:
        with self._writing():
            self._wave.writeframes(to_pcm(np.stack([caller, elvis], axis=1)).tobytes())

    def close(self) -> None:
        with self._writing(), self._file:
            self._wave.close()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise ElvisError(
                f"Cannot write {self._path}: {error.strerror}. Make room, or choose another place."
            ) from None
