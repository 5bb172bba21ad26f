"""The marks of Thunderbird's copy of an IMAP folder, which only its summary file (.msf) holds.

That file is in Mork: dictionaries of names and values, then tables of rows whose cells refer to
them, and then each later change appended in the same form.
"""

import re
from pathlib import Path

from elvis.mail.stores.source import DELETED, FLAGGED, READ

MAX_BYTES = 200_000_000

_MESSAGES = b"ns:msg:db:row:scope:msgs:all"
_MARKS = {0x1: READ, 0x4: FLAGGED, 0x8: DELETED, 0x200000: DELETED}
_TOKEN = re.compile(
    rb"\((?P<cell>(?:[^)\\]++|\\.)*+)\)|//[^\n]*|@\$\$[{}][^@]*@"
    rb"|(?P<id>-?[0-9A-Fa-f]+(?::\^?\w+)?)|(?P<sign>[<>\[\]{}])|(?P<minus>-)",
    re.DOTALL,
)
_CELL = re.compile(rb"\s*(\^?\w+)\s*([=^])(.*)", re.DOTALL)
_ESCAPE = re.compile(rb"\\\r?\n|\\(.)|\$([0-9A-Fa-f]{2})", re.DOTALL)


def summary_of(mbox: Path) -> Path:
    return mbox.with_name(f"{mbox.name}.msf")


def marks_by_message_id(summary: Path) -> dict[str, int] | None:
    """Of the messages that are in the folder. None if the summary is missing or makes no sense."""
    try:
        data = summary.read_bytes() if summary.stat().st_size <= MAX_BYTES else b""
        rows = _Mork(data).messages()
        flags = {row.get(b"message-id", b""): int(row.get(b"flags") or b"0", 16) for row in rows}
    except (OSError, ValueError, LookupError):
        return None
    return {
        f"<{name.decode('latin-1')}>": sum({mark for bit, mark in _MARKS.items() if bits & bit})
        for name, bits in flags.items()
    } or None


class _Mork:
    """Replays a file, keeping of each message only the cells that are needed."""

    def __init__(self, data: bytes) -> None:
        self._names: dict[bytes, bytes] = {}
        self._values: dict[bytes, bytes] = {}
        self._rows: dict[bytes, dict[bytes, bytes]] = {}
        self._members: dict[bytes, None] = {}
        self._row: dict[bytes, bytes] = {}
        self._scope, self._is_the_folder, self._are_names = b"", False, False
        within, is_first, is_removal = b"", False, False
        for token in _TOKEN.finditer(_committed(data)):
            if (sign := token["sign"]) and sign in b"<[{":
                within, is_first = within + sign, True
                self._are_names &= within != b"<"
            elif sign:
                within, is_first = within[:-1], False
            elif token["id"]:
                self._take_id(token["id"], within, is_first, is_removal)
                is_first = is_removal = False
            elif token["minus"]:
                is_removal = True
            elif token["cell"] and (cell := _CELL.match(token["cell"])):
                self._take_cell(cell[1], cell[2], cell[3], within)

    def messages(self) -> list[dict[bytes, bytes]]:
        return [self._rows[key] for key in self._members if key in self._rows]

    def _take_id(self, written: bytes, within: bytes, is_first: bool, is_removal: bool) -> None:
        """A minus empties a table or a row. Before a row in a table, it takes the row out."""
        is_cut = written.startswith(b"-")
        key, _, scope = written.removeprefix(b"-").partition(b":")
        scope = self._names.get(scope.removeprefix(b"^"), scope)
        if within == b"{" and is_first:
            # The other tables with messages in them are threads.
            self._scope, self._is_the_folder = scope, (key, scope) == (b"1", _MESSAGES)
            if is_cut and self._is_the_folder:
                self._members.clear()
            return
        is_message = (scope or self._scope) == _MESSAGES
        if within.endswith(b"[") and is_first:
            self._row = self._rows.setdefault(key, {}) if is_message else {}
            if is_cut:
                self._row.clear()
        if is_message and self._is_the_folder and within in (b"{", b"{["):
            if is_removal or (is_cut and within == b"{"):
                self._members.pop(key, None)
            else:
                self._members[key] = None

    def _take_cell(self, name: bytes, kind: bytes, value: bytes, within: bytes) -> None:
        if within == b"<<":
            self._are_names |= (name, value) == (b"a", b"c")
        elif within == b"<":
            (self._names if self._are_names else self._values)[name] = _unescaped(value)
        elif within.endswith(b"["):
            column = self._names.get(name[1:]) if name.startswith(b"^") else name
            if column in (b"message-id", b"flags"):
                self._row[column] = (
                    self._values[value.strip()] if kind == b"^" else _unescaped(value)
                )


def _committed(data: bytes) -> bytes:
    """Without a last change that Thunderbird is still writing."""
    begun = data.rfind(b"@$${")
    return data[:begun] if begun > data.rfind(b"@$$}") else data


def _unescaped(value: bytes) -> bytes:
    return _ESCAPE.sub(lambda m: bytes([int(m[2], 16)]) if m[2] else m[1] or b"", value)
