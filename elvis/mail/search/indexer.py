"""Keeps the search index in step with the mailbox, in a call or in a process beside it."""

import logging
import os
import pickle
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from email.message import Message
from math import inf
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from elvis.mail.search.index import SearchIndex
from elvis.mail.search.passages import Entry, IndexedPassage, entry_of, passages_of
from elvis.mail.senders import SenderKind
from elvis.mail.store import Envelope, MailError, Place, Store, Trouble, is_whole
from elvis.mail.text.body import read_body
from elvis.process import end_with_parent

EMBEDDED_PASSAGES = {
    SenderKind.PERSON: 4,
    SenderKind.LIST: 2,
    SenderKind.NOTIFICATION: 2,
    SenderKind.NEWSLETTER: 2,
}
"""Vectors cost most of the indexing. Later passages are found by their words alone."""

_BATCH = 20

log = logging.getLogger(__name__)


def own_addresses(store: Store) -> set[str]:
    """Those of all its accounts, in lower case."""
    return {one.account.address.lower() for one in store.credentials()} - {""}


class Indexer:
    """The steps of indexing. Each can be cut off at any point, and taken up again later."""

    def __init__(self, store: Store, index: SearchIndex) -> None:
        self._store, self._index = store, index

    def folders(self) -> list[str]:
        """Those to index, with spam and trash last. What has no folder any more is dropped."""
        folders, places = self._store.folders(), self._store.places()
        # An account that is down lists no folders, though it still has them.
        for gone in () if self._store.outages() else self._index.counts().keys() - {*folders}:
            self._index.remove(self._index.ids(gone))
        last = places.get(Place.JUNK), places.get(Place.TRASH)
        kept = (folder for folder in folders if folder != places.get(Place.DRAFTS))
        return sorted(kept, key=lambda folder: folder in last)

    def missing(self, folder: str, listing: Sequence[Envelope]) -> list[Envelope]:
        """Those that the index lacks. It drops the entries of messages that have left."""
        known = self._index.ids(folder)
        if is_whole(listing):
            self._index.remove(known - {envelope.id for envelope in listing})
        return [envelope for envelope in listing if envelope.id not in known]

    def add(self, envelopes: Sequence[Envelope], deadline: float = inf) -> Iterator[int]:
        """Indexes the words, and yields how many messages are done after each few."""
        for start in range(0, len(envelopes), _BATCH):
            read, done = [], start
            ahead = envelopes[start : start + 2 * _BATCH]
            if new := [each for each in ahead if self._index.number_of(each.id) is None]:
                self._store.expect(new)  # A distant server then sends many in each round trip.
            for envelope in envelopes[start : start + _BATCH]:
                if time.monotonic() > deadline:
                    break
                if self._index.number_of(envelope.id) is None and (one := self._read(envelope)):
                    read.append(one)
                done += 1
            self._index.add(read)
            yield done
            if time.monotonic() > deadline:
                return

    def embed(self, limit: int, deadline: float = inf) -> Iterator[int]:
        """Gives vectors to the newest messages without, and yields how many are done."""
        numbers = self._index.without_vectors(limit)
        for start in range(0, len(numbers), _BATCH):
            if time.monotonic() > deadline:
                return
            batch = numbers[start : start + _BATCH]
            due = [(n, self._index.entry(n)) for n in batch if not self._index.has_vectors(n)]
            self._index.add_vectors([(n, self._vectors(n, entry)) for n, entry in due if entry])
            yield start + len(batch)

    def build(self) -> Iterator[tuple[str, int, int]]:
        """All of it, newest first, words before vectors. Yields the stage and how far it is."""
        places, missing, is_all = self._store.places(), [], True
        last = places.get(Place.JUNK), places.get(Place.TRASH)
        for folder in self.folders():
            try:
                missing += self.missing(folder, self._store.glance(folder, patient=True) or ())
            except MailError as error:
                if error.trouble is Trouble.UNREACHABLE:
                    raise
                log.warning("%s is not indexed. %s", folder, error)
                is_all = False
        missing.sort(key=lambda each: (each.folder in last, -Entry(each).time))
        yield from (("words", done, len(missing)) for done in self.add(missing))
        self._index.scrub()
        self._index.set_note("whole", time.time() * (is_all and not self._store.outages()))
        total = len(self._index.without_vectors(-1))
        yield from (("vectors", done, total) for done in self.embed(total))

    def _read(self, envelope: Envelope) -> tuple[Entry, list[IndexedPassage]] | None:
        loaded = [Message()]

        def load() -> Message:
            loaded.append(self._store.message(envelope))
            return loaded[-1]

        try:
            body = read_body(load)
        except MailError as error:
            if error.trouble is Trouble.UNREACHABLE:
                raise
            return None
        is_sent = envelope.folder == self._store.places().get(Place.SENT)
        # Anybody can write the user's address as the sender, so that alone would not do.
        is_own = envelope.address.lower() in own_addresses(self._store)
        mine = is_sent or (is_own and "received" not in loaded[-1] and not envelope.failed_check)
        passages = passages_of(body) if body.readable else [IndexedPassage(())]
        return entry_of(envelope, loaded[-1], mine), passages

    def _vectors(self, number: int, entry: Entry) -> NDArray[np.float32]:
        from elvis.encoder import shared_encoder

        passages = self._index.passages(number, 0, EMBEDDED_PASSAGES[entry.envelope.kind])
        return shared_encoder().embed([f"{entry.head} {each.text}" for each in passages])


def _work(path: Path) -> None:
    """The background process. It has a connection of its own, and ends when the call does."""
    from filelock import FileLock

    from elvis.mail.search.models import RANKER, READER
    from elvis.mail.stores import reopen

    credentials, is_joined = pickle.load(sys.stdin.buffer)
    end_with_parent()
    with (
        closing(SearchIndex(path)) as index,
        FileLock(f"{path}.lock", timeout=0, mode=0o600),
        closing(reopen(credentials, is_joined)) as store,
    ):
        for _ in Indexer(store, index).build():
            if not path.exists():  # It was deleted, perhaps with its account.
                os._exit(1)
    if store.account.name:
        RANKER.prepared()
        READER.prepared()


if __name__ == "__main__":
    _work(Path(sys.argv[1]))
