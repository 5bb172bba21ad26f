"""Reads a table of dialogues, as spreadsheets save one."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from bs4 import UnicodeDammit

from elvis.errors import ElvisError
from elvis.learning.paradise.numbers import MISSING, is_number, read_numbers
from elvis.learning.statistics import Floats

MAX_BYTES = 200_000_000
MAX_COLUMNS = 500
_DELIMITERS = ",;\t|"
_SNIFFED_CHARACTERS = 100_000
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SUMMARY = re.compile(r"(grand |sub)?(totals?|sum|mean|average):?", re.IGNORECASE)

Row = tuple[int, list[str]]
"""A line's number, and its cells."""


@dataclass(frozen=True)
class Table:
    path: Path
    names: list[str]
    rows: list[Row]

    @classmethod
    def read(cls, path: Path) -> Self:
        rows = _rows(path, _text(path))
        start = _header_index(rows)
        if start is None:
            raise ElvisError(
                f"{path} has no row of column names with rows of numbers under it. "
                "Give a CSV file with a header, and one row for each dialogue."
            )
        names = rows[start][1]
        if len(names) > MAX_COLUMNS:
            raise ElvisError(f"{path} has over {MAX_COLUMNS} columns. Remove some.")
        body = [row for row in rows[start + 1 :] if row[1] != names and not _is_total(row[1])]
        while body and _is_note(body[-1][1]):
            body.pop()
        for line, cells in body:
            if len(cells) > len(names):
                raise ElvisError(
                    f"{path}, line {line}: {len(cells)} cells under {len(names)} column names. "
                    "Name every column, and quote any cell that holds the separator."
                )
            cells += [""] * (len(names) - len(cells))
        return cls(path, names, body)

    def find(self, name: str) -> str:
        """The column's own spelling of its name."""
        found = [own for own in self.names if _plain(own) == _plain(name)]
        if len(found) > 1:
            raise ElvisError(f"{self.path} has {len(found)} columns named '{name}'. Rename one.")
        if not found:
            known = ", ".join(filter(None, self.names))
            raise ElvisError(f"{self.path} has no column '{name}'. Use one of: {known}.")
        return found[0]

    def texts(self, name: str) -> list[str]:
        index = self.names.index(name)
        return [cells[index] for _, cells in self.rows]

    def is_numeric(self, name: str) -> bool:
        """Mostly, so that a slip in a column of numbers is reported and not passed over."""
        filled = [cell for cell in self.texts(name) if cell.lower() not in MISSING]
        return 2 * sum(map(is_number, filled)) > len(filled)

    def numbers(self, names: Sequence[str]) -> dict[str, Floats]:
        cells = {name: self.texts(name) for name in names}
        try:
            columns = read_numbers(cells, [line for line, _ in self.rows])
        except ElvisError as error:
            raise ElvisError(f"{self.path}, {error}") from None
        return {name: np.array(values) for name, values in columns.items()}


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", name).strip().casefold()


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ElvisError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(data) > MAX_BYTES:
        raise ElvisError(f"{path} is over {MAX_BYTES // 10**6} MB. Remove unused columns.")
    if data.startswith(_WORKBOOKS):
        raise ElvisError(f"{path} is a workbook. Save its sheet as CSV.")
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def _rows(path: Path, text: str) -> list[Row]:
    def split(text: str, delimiter: str) -> list[Row]:
        lines = io.StringIO(text, newline=None)
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        rows = ((reader.line_num, _trimmed(cells)) for cells in reader)
        return [(line, cells) for line, cells in rows if cells]

    def width(delimiter: str) -> int:
        """Of the header, since a decimal comma splits only the rows under it."""
        rows = split(text[:_SNIFFED_CHARACTERS], delimiter)
        start = _header_index(rows)
        return 0 if start is None else len(rows[start][1])

    try:
        return split(text, max(_DELIMITERS, key=width))
    except csv.Error as error:
        raise ElvisError(f"{path} is not a table: {error}. Save it as CSV.") from None


def _trimmed(cells: list[str]) -> list[str]:
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _header_index(rows: Sequence[Row]) -> int | None:
    """The first row that is words and as wide as the data: any before it are titles."""
    widths = Counter(len(cells) for _, cells in rows[:1000] if any(map(is_number, cells)))
    if not widths:
        return None
    usual = widths.most_common(1)[0][0]
    for index, (_, cells) in enumerate(rows):
        if len(cells) >= max(usual, 2):
            return None if 2 * sum(map(is_number, cells)) >= len(cells) else index
    return None


def _is_total(cells: Sequence[str]) -> bool:
    return bool(_SUMMARY.fullmatch(next(filter(None, cells))))


def _is_note(cells: Sequence[str]) -> bool:
    first, *others = filter(None, cells)
    return not (others or is_number(first))
