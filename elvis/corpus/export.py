"""Files for other people's tools: CSV that is safe in a spreadsheet, and audio with a manifest."""

import csv
import hashlib
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

import soundfile

from elvis.corpus.clips import CHANNELS, explaining_audio

TYPED_COLUMNS = ("given", "comment")
"""A participant wrote these. Without a leading apostrophe, "10.30" would turn into a number."""
MANIFEST_COLUMNS = ("call_id", "file", "seconds", "rate", "left", "right", "sha256")

_FORMULA_STARTS = tuple("=+-@\t\r")


def write_csv(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """With a byte-order mark, without which Excel misreads UTF-8. A missing value is empty."""
    typed = [name in TYPED_COLUMNS for name in columns]
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        writer.writerows(map(_cell, row, typed) for row in rows)


def copy_audio(recordings: Iterable[tuple[str, Path]], folder: Path) -> int:
    """Takes each call's id and recording, and gives how many of the files were there."""
    folder.mkdir()
    rows = []
    for call_id, source in recordings:
        if source.is_file():
            copy = shutil.copyfile(source, folder / f"{call_id}.wav")
            with copy.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
            with explaining_audio(source):
                info = soundfile.info(copy)
            seconds = round(info.duration, 3)
            rows.append((call_id, copy.name, seconds, info.samplerate, *CHANNELS, digest))
    write_csv(folder / "manifest.csv", MANIFEST_COLUMNS, rows)
    return len(rows)


def _cell(value: object, typed: bool) -> object:
    if isinstance(value, str) and value and (typed or value.startswith(_FORMULA_STARTS)):
        return f"'{value}"
    return value
