"""Numbers as spreadsheets write them, with a decimal point or a decimal comma."""

import math
import re
from collections.abc import Mapping, Sequence

from elvis.errors import ElvisError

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


def is_number(cell: str) -> bool:
    return any(_number(cell, mark) is not None for mark in _STYLES)


def read_numbers(
    columns: Mapping[str, Sequence[str]], lines: Sequence[int], continental: bool = False
) -> dict[str, list[float]]:
    """The decimal mark is the point, unless some cell can only be read with a comma.

    In a `continental` table, such as one with semicolons, a point may well group thousands.
    """
    distinct = dict.fromkeys(cell for cells in columns.values() for cell in cells)
    values = {cell: _number(cell, ".") for cell in distinct}
    comma = next((cell for cell, v in values.items() if v is None and is_number(cell)), None)
    if comma:
        values = {cell: _number(cell, ",") for cell in distinct}
    numbers = {cell: value for cell, value in values.items() if value is not None}
    unsure = not comma and all(_number(cell, ",") is not None for cell in numbers)
    for name, cells in columns.items():
        # Were every cell to have the point, either reading would give the same z-scores.
        mark = "." if continental and not all("." in cell for cell in cells) else ","
        for line, cell in zip(lines, cells, strict=True):
            if cell not in numbers:
                raise ElvisError(f"line {line}: {_fault(name, cell, comma)}")
            if unsure and ("," in cell or mark in cell):
                raise ElvisError(
                    f"line {line}: '{cell}' under '{name}' may have decimals or thousands. "
                    "Add a 0 to the decimals, or remove the thousands separator."
                )
    return {name: [numbers[cell] for cell in cells] for name, cells in columns.items()}


def _fault(name: str, cell: str, comma: str | None) -> str:
    if cell.lower() in MISSING:
        return f"the cell under '{name}' is missing. Fill it in, or remove the row."
    if is_number(cell):
        return f"'{cell}' has a decimal point, but '{comma}' a decimal comma. Use one of them."
    return f"'{cell[:40]}' under '{name}' is not a number. Correct it, or name other --factors."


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
