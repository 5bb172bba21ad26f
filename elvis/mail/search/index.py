"""The search index of one mailbox: an SQLite file with FTS5 and a vector for each passage.

It is a cache. Every write is a transaction, so a kill loses only the last few messages, and a file
that is damaged or of another format is begun again.
"""

import json
import os
import re
import sqlite3
from collections.abc import Collection, Iterable, Sequence
from contextlib import closing
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from elvis.mail.search.passages import MAX_PASSAGES, Entry, IndexedPassage
from elvis.mail.search.query import words_of
from elvis.mail.search.storage import delete
from elvis.mail.senders import SenderKind
from elvis.mail.sentences import topic_of
from elvis.mail.store import Envelope, Status

FORMAT = 1
WIDTH = 384

_SPAN = MAX_PASSAGES + 1
"""A passage's row is its message's number times this, plus its place in the message."""
_SCALE = 400
"""Vectors are kept in 8 bits. No component of a unit vector of MiniLM is much above 0.3."""
_CHUNK = 2048
_TRADE = re.compile(r"([a-z]{4,})(?:(?<![ls])ist|(?<=c)ian)s?")
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS messages (
    number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT UNIQUE, folder TEXT, date REAL, mine INTEGER,
    sender TEXT, recipients TEXT, topic TEXT, has_files INTEGER);
CREATE INDEX IF NOT EXISTS by_folder ON messages (folder, date, id);
CREATE INDEX IF NOT EXISTS by_topic ON messages (topic);
CREATE INDEX IF NOT EXISTS by_mine ON messages (date) WHERE mine;
CREATE TABLE IF NOT EXISTS entries (
    number INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE, entry TEXT);
CREATE TABLE IF NOT EXISTS citations (
    number INTEGER REFERENCES messages ON DELETE CASCADE, message_id TEXT,
    PRIMARY KEY (number, message_id)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS by_message_id ON citations (message_id);
CREATE TABLE IF NOT EXISTS vectors (
    serial INTEGER PRIMARY KEY AUTOINCREMENT,
    number INTEGER UNIQUE REFERENCES messages ON DELETE CASCADE, data BLOB);
CREATE VIRTUAL TABLE IF NOT EXISTS passages USING fts5 (
    head, text, author UNINDEXED, unspoken UNINDEXED,
    tokenize = 'porter unicode61 remove_diacritics 2');
CREATE TABLE IF NOT EXISTS notes (name TEXT PRIMARY KEY, value);
PRAGMA user_version = {FORMAT};
"""


class Location(NamedTuple):
    """Where a passage is in the index."""

    number: int
    """Of its message."""
    position: int


class Nearness:
    """The cosine between a query and each passage with a vector. Some may have gone since."""

    def __init__(self, rows: NDArray[np.int64], cosines: NDArray[np.float32]) -> None:
        self._rows, self._cosines = rows, cosines

    def best(self, limit: int, among: Collection[int] | None = None) -> list[Location]:
        rows, scores = self._rows, self._cosines
        if among is not None:
            wanted = np.isin(rows // _SPAN, list(among))
            rows, scores = rows[wanted], scores[wanted]
        best = (
            np.argpartition(-scores, limit)[:limit] if len(rows) > limit else np.arange(len(rows))
        )
        return [Location(*divmod(int(row), _SPAN)) for row in rows[best[np.argsort(-scores[best])]]]

    def of(self, location: Location) -> float | None:
        found = self._cosines[self._rows == location.number * _SPAN + location.position]
        return float(found[0]) if len(found) else None


class SearchIndex:
    """One connection to the index, for one thread at a time. With no path it is in memory."""

    def __init__(self, path: Path | None) -> None:
        try:
            self._db = _connect(path)
        except sqlite3.DatabaseError as error:
            if path is None or isinstance(error, sqlite3.OperationalError):
                raise
            delete(path)
            self._db = _connect(path)
        self._chunks: list[tuple[NDArray[np.int64], NDArray[np.int8]]] = []
        self._last_serial = 0

    def close(self) -> None:
        self._db.close()

    def ids(self, folder: str) -> set[str]:
        return {
            id for (id,) in self._db.execute("SELECT id FROM messages WHERE folder=?", [folder])
        }

    def counts(self) -> dict[str, int]:
        return dict(self._db.execute("SELECT folder, count(*) FROM messages GROUP BY folder"))

    def note(self, name: str) -> float:
        found = self._db.execute("SELECT value FROM notes WHERE name = ?", [name]).fetchone()
        return found[0] if found else 0

    def set_note(self, name: str, value: float) -> None:
        with self._db:
            self._db.execute("REPLACE INTO notes VALUES (?, ?)", [name, value])

    def add(self, messages: Iterable[tuple[Entry, Sequence[IndexedPassage]]]) -> None:
        with self._db:
            for entry, passages in messages:
                self._add(entry, passages)

    def remove(self, ids: Collection[str]) -> None:
        with self._db:
            for id in ids:
                gone = self._db.execute("DELETE FROM messages WHERE id = ? RETURNING number", [id])
                for (number,) in gone.fetchall():
                    self._db.execute(
                        "DELETE FROM passages WHERE rowid BETWEEN ? AND ?", _rows(number)
                    )
                    self._db.execute("REPLACE INTO notes VALUES ('removed', 1)")

    def scrub(self) -> None:
        """FTS5 only marks a removed message's words. This rewrites the file without them."""
        if self.note("removed"):
            with self._db:
                self._db.execute("INSERT INTO passages (passages) VALUES ('optimize')")
                self._db.execute("DELETE FROM notes WHERE name = 'removed'")
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def without_vectors(self, limit: int) -> list[int]:
        """Newest first."""
        query = "SELECT number FROM messages WHERE number NOT IN (SELECT number FROM vectors)"
        return self._numbers(f"{query} ORDER BY date DESC LIMIT ?", limit)

    def lacking_vectors(self) -> int:
        counts = "(SELECT count(*) FROM messages) - (SELECT count(number) FROM vectors)"
        return self._numbers(f"SELECT {counts}")[0]

    def has_vectors(self, number: int) -> bool:
        return bool(self._numbers("SELECT number FROM vectors WHERE number = ?", number))

    def add_vectors(self, vectors: Iterable[tuple[int, NDArray[np.float32]]]) -> None:
        """For each message, those of its first passages."""
        rows = [(np.clip(v * _SCALE, -127, 127).round().astype(np.int8), n) for n, v in vectors]
        with self._db:
            self._db.executemany(
                "INSERT OR IGNORE INTO vectors (number, data) "
                "SELECT number, ? FROM messages WHERE number = ?",
                [(data.tobytes(), number) for data, number in rows],
            )

    def number_of(self, id: str) -> int | None:
        return next(iter(self._numbers("SELECT number FROM messages WHERE id = ?", id)), None)

    def entry(self, number: int) -> Entry | None:
        found = self._db.execute("SELECT entry FROM entries WHERE number = ?", [number]).fetchone()
        return _entry(found[0]) if found else None

    def passages(self, number: int, first: int = 0, count: int = _SPAN) -> list[IndexedPassage]:
        start, end = _rows(number)
        rows = self._db.execute(
            "SELECT text, author, unspoken FROM passages WHERE rowid BETWEEN ? AND ?",
            [start + first, min(start + first + count - 1, end)],
        )
        return [IndexedPassage(tuple(text.splitlines()), by, bool(rest)) for text, by, rest in rows]

    def select(
        self,
        folders: Collection[str],
        *,
        account: str = "",
        sender: Sequence[str] = (),
        recipient: Sequence[str] = (),
        mine: bool = False,
        with_files: bool = False,
        since: datetime | None = None,
        until: datetime | None = None,
    ) -> list[int]:
        """Newest first. Each word of a person's name must begin a word of a name or address."""
        tests: list[tuple[str, object]] = [
            ("folder IN (SELECT value FROM json_each(?))", json.dumps(list(folders))),
            *[("instr(id, ?) = 1", f"{account}/")] * bool(account),
            *(("instr(sender, ?)", f" {word}") for word in sender),
            *(("instr(recipients, ?)", f" {word}") for word in recipient),
            *[("mine AND ?", 1)] * mine,
            *[("has_files AND ?", 1)] * with_files,
            *([("date >= ?", since.timestamp())] if since else []),
            *([("date < ?", until.timestamp())] if until else []),
        ]
        where = " AND ".join(test for test, _ in tests)
        query = f"SELECT number FROM messages WHERE {where} ORDER BY date DESC"
        return self._numbers(query, *(value for _, value in tests))

    def citing(self, message_ids: Collection[str]) -> list[int]:
        """The messages that have or answer one of these Message-IDs."""
        query = "SELECT number FROM citations WHERE message_id IN (SELECT value FROM json_each(?))"
        return self._numbers(query, json.dumps(list(message_ids)))

    def titled(self, subject: str, limit: int) -> list[int]:
        """The newest messages with this subject, whatever their "Re:"."""
        query = "SELECT number FROM messages WHERE topic = ? ORDER BY date DESC LIMIT ?"
        return self._numbers(query, topic_of(subject).casefold(), limit)

    def size(self) -> int:
        """In passages."""
        return self._numbers("SELECT count(*) FROM passages_docsize")[0]

    def frequency(self, word: str) -> int:
        query = "SELECT count(*) FROM passages WHERE passages MATCH ?"
        return int(self._db.execute(query, [_quoted(word)]).fetchone()[0])

    def has_word(self, number: int, word: str) -> bool:
        query = "SELECT 1 FROM passages WHERE passages MATCH ? AND rowid BETWEEN ? AND ?"
        return bool(self._db.execute(query, [_quoted(word), *_rows(number)]).fetchone())

    def by_words(
        self,
        words: Sequence[str],
        limit: int,
        folders: Collection[str],
        among: Collection[int] | None = None,
    ) -> list[Location]:
        """The passages that have any of the words in any inflection, by BM25."""
        if not words:
            return []
        column, allowed = ("folder", folders) if among is None else ("number", among)
        rows = self._numbers(
            f"SELECT p.rowid FROM passages p CROSS JOIN messages ON number = p.rowid / {_SPAN} "
            f"WHERE passages MATCH ? AND +{column} IN (SELECT value FROM json_each(?)) "
            "ORDER BY bm25(passages), date DESC LIMIT ?",
            *(" OR ".join(map(_quoted, words)), json.dumps(list(allowed)), limit),
        )
        return [Location(*divmod(row, _SPAN)) for row in rows]

    def nearness(self, vector: NDArray[np.float32]) -> Nearness | None:
        self._load_vectors()
        if not self._chunks:
            return None
        rows = np.concatenate([rows for rows, _ in self._chunks])
        # `@` would start BLAS's threads, which spin and so take the core that a call needs.
        cosines = [np.vecdot(data.astype(np.float32), vector) / _SCALE for _, data in self._chunks]
        return Nearness(rows, np.concatenate(cosines))

    def _load_vectors(self) -> None:
        query = "SELECT serial, number, data FROM vectors WHERE serial > ? ORDER BY serial"
        with closing(self._db.execute(query, [self._last_serial])) as cursor:
            while batch := cursor.fetchmany(_CHUNK):
                rows = [n * _SPAN + at for _, n, data in batch for at in range(len(data) // WIDTH)]
                data = np.frombuffer(b"".join(data for _, _, data in batch), np.int8)
                self._chunks.append((np.array(rows, np.int64), data.reshape(-1, WIDTH)))
                self._last_serial = batch[-1][0]

    def _numbers(self, query: str, *values: object) -> list[int]:
        return [number for (number,) in self._db.execute(query, values)]

    def _add(self, entry: Entry, passages: Sequence[IndexedPassage]) -> None:
        envelope, db = entry.envelope, self._db
        date = envelope.date and envelope.date.timestamp()
        sender, to = _names(envelope.sender, envelope.address), _names(*entry.recipients, *entry.to)
        topic = topic_of(envelope.subject).casefold()
        row = (
            envelope.id,
            envelope.folder,
            date,
            entry.mine,
            sender,
            to,
            topic,
            bool(entry.attachments),
        )
        added = db.execute("INSERT OR IGNORE INTO messages VALUES (NULL,?,?,?,?,?,?,?,?)", row)
        if not added.rowcount or not (number := added.lastrowid):
            return  # Another process was quicker.
        saved = asdict(entry)
        saved["envelope"]["date"] = date
        db.execute("INSERT INTO entries VALUES (?, ?)", [number, json.dumps(saved)])
        cited = {envelope.message_id, *entry.references} - {""}
        db.executemany("INSERT INTO citations VALUES (?, ?)", [(number, each) for each in cited])
        head = f"{to if entry.mine else sender} {envelope.subject}"
        db.executemany(
            "INSERT INTO passages (rowid, head, text, author, unspoken) VALUES (?, ?, ?, ?, ?)",
            [
                (number * _SPAN + at, head, "\n".join(each.sentences), each.author, each.unspoken)
                for at, each in enumerate(passages)
            ],
        )


def _connect(path: Path | None) -> sqlite3.Connection:
    if path:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():  # SQLite gives its journal the same rights.
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    db = sqlite3.connect(path or ":memory:", timeout=10, check_same_thread=False)
    try:
        version = db.execute("PRAGMA user_version").fetchone()[0]
        if version not in (0, FORMAT):
            raise sqlite3.DatabaseError(f"The index has format {version}.")
        for setting in ("synchronous = NORMAL", "foreign_keys = ON", "secure_delete = ON"):
            db.execute(f"PRAGMA {setting}")
        if not version:
            db.execute("PRAGMA journal_mode = WAL")
            db.executescript(f"BEGIN IMMEDIATE; {_SCHEMA} COMMIT;")
    except sqlite3.Error:
        db.close()
        raise
    return db


def _entry(saved: str) -> Entry:
    entry = json.loads(saved)
    fields = entry.pop("envelope")
    date = None if fields["date"] is None else datetime.fromtimestamp(fields["date"], UTC)
    fields |= {"date": date, "status": Status(fields["status"]), "kind": SenderKind(fields["kind"])}
    return Entry(Envelope(**fields), **entry)


def _rows(number: int) -> tuple[int, int]:
    return number * _SPAN, (number + 1) * _SPAN - 1


def _names(*written: str) -> str:
    return "".join(f" {word}" for word in dict.fromkeys(words_of(" ".join(written))))


def _quoted(word: str) -> str:
    """As an FTS5 string, in which nothing is an operator.

    The stemmer takes "plumber" to "plumbing", but not "dentist" to "dental".
    """
    if trade := _TRADE.fullmatch(word):
        return f'"{trade[1]}"*'
    return '"{}"'.format(word.replace('"', '""'))
