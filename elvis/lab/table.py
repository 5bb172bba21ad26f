"""This module reads CSV tables and their numbers, in the many ways that spreadsheets save them."""

import csv
import io
import math
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Self

import numpy as np
from bs4 import UnicodeDammit

from elvis.errors import ElvisError
from elvis.lab.statistics import Floats

MISSING = frozenset({"", "-", "–", "—", ".", "?", "na", "n/a", "#n/a", "nan", "null", "none"})
_WORDS = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}
_TIDY = str.maketrans({"−": "-", "–": "-", "\u00a0": " ", "\u202f": " ", "’": "'"})
_PLAIN = re.compile(r"-?\d{1,20}(\.\d*)?", re.ASCII)
_CLOCK = re.compile(r"(\d{1,4}):([0-5]\d):([0-5]\d)")
_STYLES = {
    mark: re.compile(
        rf"'?([+-]?(?:(?:[1-9]\d{{0,2}}(?:[{grouping} ']\d{{3}})+|\d+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:[eE][+-]?\d+)?) ?(%?)"
    )
    for mark, grouping in (".,", ",.")
}
MAX_BYTES = 50_000_000
MAX_LINES = 500_000
MAX_CELLS = 5_000_000
MAX_COLUMNS = 500
_DELIMITERS = ",;\t|"
_SNIFFED_CHARACTERS = 100_000
_SAMPLED_ROWS = 1000
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SUMMARY = re.compile(
    r"(.{,40} )?(grand |sub)?(totals?|sum|mean|average|avg|median|count|variance|minimum|maximum"
    r"|sd|std|st\.? ?dev|standard deviation)\.?( ?\(.*\))?:?",
    re.IGNORECASE,
)

HeaderTest = Callable[[Sequence[str]], bool]
Row = tuple[int, list[str]]
"""A line's number, and its cells."""


def is_number(cell: str) -> bool:
    return any(_number(cell, mark) is not None for mark in _STYLES)


def read_numbers(
    columns: Mapping[str, Sequence[str]], lines: Sequence[int], continental: bool = False
) -> dict[str, list[float]]:
    """The decimal mark is the point, unless some cell can only be read with a comma.

    In a `continental` table, such as one with semicolons, a point may well group thousands.
    A missing value is NaN.
    """
    distinct = dict.fromkeys(cell for cells in columns.values() for cell in cells)
    gaps = {cell: math.nan for cell in distinct if cell.lower() in MISSING}
    values = {cell: _number(cell, ".") for cell in distinct}
    comma = next((cell for cell, v in values.items() if v is None and is_number(cell)), None)
    if comma:
        values = {cell: _number(cell, ",") for cell in distinct}
    numbers = {cell: value for cell, value in values.items() if value is not None}
    unsure = not comma and all(_number(cell, ",") is not None for cell in numbers)
    numbers |= gaps
    for name, cells in columns.items():
        # Were every cell to have the point, either reading would give the same z-scores.
        mark = "." if continental and not all("." in c or c in gaps for c in cells) else ","
        for line, cell in zip(lines, cells, strict=True):
            if cell not in numbers:
                raise ElvisError(f"line {line}: {_fault(name, cell, comma)}")
            if unsure and cell not in gaps and ("," in cell or mark in cell):
                raise ElvisError(
                    f"line {line}: '{cell}' under '{name}' may have decimals or thousands. "
                    "Add a 0 to the decimals, or remove the thousands separator."
                )
    return {name: [numbers[cell] for cell in cells] for name, cells in columns.items()}


def _fault(name: str, cell: str, comma: str | None) -> str:
    if is_number(cell):
        return f"'{cell}' has a decimal point, but '{comma}' a decimal comma. Use one of them."
    return f"'{cell[:40]}' under '{name}' is not a number. Correct it, or leave it empty."


def _number(cell: str, mark: str) -> float | None:
    if mark == "." and _PLAIN.fullmatch(cell):
        return float(cell)
    if match := _STYLES[mark].fullmatch(cell.translate(_TIDY)):
        digits = re.sub(rf"[^\d{mark}eE+-]", "", match[1]).replace(mark, ".")
        value = float(digits) / (100 if match[2] else 1)
        return value if math.isfinite(value) else None
    if clock := _CLOCK.fullmatch(cell):
        return 3600.0 * int(clock[1]) + 60 * int(clock[2]) + int(clock[3])
    return _WORDS.get(cell.lower())


@dataclass(frozen=True)
class Table:
    """A table is the column names and the rows of a CSV file, without titles, totals and notes."""

    path: Path
    names: list[str]
    rows: list[Row]
    summaries: list[int]
    """The lines that were passed over as totals or means."""
    delimiter: str

    @classmethod
    def read(cls, path: Path, is_header: HeaderTest | None = None) -> Self:
        """Without `is_header`, the header is the row of words above the rows of numbers."""
        rows, delimiter = _rows(path, _text(path), is_header)
        start = _header_index(rows, is_header)
        if start is None:
            wanted = "such as dialogue, choice and value" if is_header else "above rows of numbers"
            raise ElvisError(
                f"{path} has no row of column names {wanted}. Give a CSV file with a header."
            )
        names = rows[start][1]
        if len(names) > MAX_COLUMNS or len(names) * len(rows) > MAX_CELLS:
            raise ElvisError(
                f"{path} has over {MAX_COLUMNS} columns or {MAX_CELLS:,} cells. Remove some."
            )
        body = [row for row in rows[start + 1 :] if row[1] != names]
        while body and _is_note(body[-1][1]):
            body.pop()
        summaries = _summaries(body)
        body = [row for row in body if row[0] not in summaries]
        for line, cells in body:
            if len(cells) > len(names):
                raise ElvisError(
                    f"{path}, line {line}: {len(cells)} cells under {len(names)} column names. "
                    "Name every column, and quote any cell that holds the separator."
                )
            cells += [""] * (len(names) - len(cells))
        return cls(path, names, body, sorted(summaries), delimiter)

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
        cells = (cell for cell in self.texts(name) if cell.lower() not in MISSING)
        sample = list(islice(cells, _SAMPLED_ROWS))
        return 2 * sum(map(is_number, sample)) > len(sample)

    def numbers(self, names: Sequence[str]) -> dict[str, Floats]:
        cells = {name: self.texts(name) for name in names}
        try:
            columns = read_numbers(cells, [line for line, _ in self.rows], self.delimiter == ";")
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
    if max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
        raise ElvisError(f"{path} has over {MAX_LINES:,} lines. Fit to a sample of them.")
    if data.startswith(_WORKBOOKS):
        raise ElvisError(f"{path} is a workbook. Save its sheet as CSV.")
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def _rows(path: Path, text: str, is_header: HeaderTest | None) -> tuple[list[Row], str]:
    def split(text: str, delimiter: str, *, strict: bool = False) -> list[Row]:
        lines = io.StringIO(text, newline=None)
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
        rows = ((reader.line_num, _trimmed(cells)) for cells in reader)
        return [(line, cells) for line, cells in rows if cells]

    def width(delimiter: str) -> int:
        """Of the header, since a decimal comma splits only the rows under it."""
        rows = split(text[:_SNIFFED_CHARACTERS], delimiter)
        start = _header_index(rows, is_header)
        return 0 if start is None else len(rows[start][1])

    try:
        delimiter = max(_DELIMITERS, key=width)
        # A spreadsheet may pad each row with thousands of empty cells.
        lines = (line.rstrip(f"{delimiter}\r\n") for line in io.StringIO(text, newline=None))
        if sum(line.count(delimiter) for line in lines) > MAX_CELLS:
            raise ElvisError(f"{path} has over {MAX_CELLS:,} cells. Remove some.")
        # Unless strict, a quotation mark left open would swallow the rows after it.
        return split(text, delimiter, strict=True), delimiter
    except csv.Error as error:
        raise ElvisError(f"{path} is not CSV: {error}. Check its quotation marks.") from None


def _trimmed(cells: list[str]) -> list[str]:
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _header_index(rows: Sequence[Row], is_header: HeaderTest | None) -> int | None:
    """The first row that is words and as wide as the data: any before it are titles."""
    if is_header:
        return next(
            (i for i, (_, cells) in enumerate(rows[:_SAMPLED_ROWS]) if is_header(cells)), None
        )
    widths = Counter(len(cells) for _, cells in rows[:_SAMPLED_ROWS] if any(map(is_number, cells)))
    if not widths:
        return None
    usual = widths.most_common(1)[0][0]
    for index, (_, cells) in enumerate(rows):
        if len(cells) >= max(usual, 2):
            return None if 2 * sum(map(is_number, cells)) >= len(cells) else index
    return None


def _summaries(rows: Sequence[Row]) -> set[int]:
    """The lines of totals and the like. But Max may be a person, and average a group of them."""
    labels = {line: next(filter(None, cells)).lower() for line, cells in rows}
    counts = Counter(labels.values())
    words = {label for label in counts if _SUMMARY.fullmatch(label)}
    words -= {label for label in words if label.endswith("average") and counts[label] > 1}
    if words or counts["min"] == counts["max"] == 1:
        words |= {label for label in ("min", "max", "n") if counts[label] == 1}
    return {line for line, label in labels.items() if label in words}


def _is_note(cells: Sequence[str]) -> bool:
    first, *others = filter(None, cells)
    return not (others or is_number(first))
