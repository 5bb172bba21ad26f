"""A mailbox on an IMAP server."""

import re
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from email.message import Message
from functools import partial
from typing import Self

from elvis.mail.accounts import Server
from elvis.mail.login import Login
from elvis.mail.store import INBOX, MailError, Place
from elvis.mail.stores import source
from elvis.mail.stores.imap import bodystructure, changes, commands
from elvis.mail.stores.imap.bodystructure import Outline
from elvis.mail.stores.imap.changes import ImapChange
from elvis.mail.stores.imap.client import Client
from elvis.mail.stores.imap.commands import UidBatch
from elvis.mail.stores.imap.connection import Connection
from elvis.mail.stores.imap.folders import Folders
from elvis.mail.stores.imap.selected import Preview, SelectedFolder
from elvis.mail.stores.source import HEADERS, Effect, Head, Source, Trace, gone
from elvis.mail.text import mime

_FLAGS = {source.READ: b"\\Seen", source.FLAGGED: b"\\Flagged", source.ANSWERED: b"\\Answered"}
_KEY = re.compile(r"(\d+)\.(\d+)")
_UNSUBSCRIBE = re.compile(rb"(?im)^list-unsubscribe:")
_FEW = 20
"""For so few messages, all their headers cost less than a second command would."""
_FIRST_BATCH = 32
_PIECE = 20_000


class Imap(Source):
    """A key is the folder's UIDVALIDITY and the message's UID."""

    writable = True
    share = 0.2
    """The seconds for which one answer may fill a distant line, which others need too."""

    def __init__(self, server: Server, login: Login) -> None:
        self._connection = Connection(server, login)
        self.batch_size = _FIRST_BATCH
        """So many messages' headers lately came in that time."""
        self._folders = Folders(self._connection)
        self._selection = SelectedFolder()
        self._begun: changes.Begun = {}
        self._omits_fields: bool | None = None
        """Whether the server leaves List-Unsubscribe out of HEADER.FIELDS, once that is known."""
        try:
            self.home = self._folders.named(server.folder or INBOX)
        except MailError:
            self.close()
            raise

    @property
    def connection(self) -> Connection:
        return self._connection

    def twin(self) -> Self:
        """The same mailbox over another connection, which shares what is known of its folders."""
        twin = copy(self)
        twin.share, twin.batch_size = Imap.share, _FIRST_BATCH
        twin._connection, twin._selection = self._connection.twin(), self._selection.twin()
        return twin

    def folders(self) -> Sequence[str]:
        return self._folders.names()

    def places(self) -> Mapping[Place, str]:
        return self._folders.places()

    def listing(self, folder: str) -> Mapping[str, int]:
        return self._connection.run(partial(self._selection.listing, self._folders.path(folder)))

    def preview(self, folder: str, seen: str) -> Preview:
        """The newest part of the listing. What came after the key `seen` is counted apart."""
        path = self._folders.path(folder)
        return self._connection.run(partial(self._selection.preview, path, seen))

    def fitting(self, folder: str, criteria: str) -> Mapping[str, int]:
        """The part of the listing that fits the criteria of an IMAP SEARCH."""
        path = self._folders.path(folder)
        return self._connection.run(partial(self._selection.fitting, path, criteria))

    def wait(self, folder: str, is_over: Callable[[], bool]) -> bool:
        """Returns when the folder may have changed since it was listed. False without IDLE."""
        path = self._folders.path(folder)
        return self._connection.run_once(partial(self._selection.wait, path, is_over))

    def enter(self, folder: str) -> None:
        """Connects and opens the folder, or else keeps the connection alive."""
        self._connection.run(partial(self._selection.enter, self._folders.path(folder)))

    def is_partial(self, folder: str) -> bool:
        return self._selection.is_partial(self._folders.path(folder))

    def backlog(self, keys: Collection[str], seen: Collection[str]) -> Collection[str]:
        lowest = {validity: min(uids) for validity, uids in _by_validity(seen).items()}
        listed = _by_validity(keys).items()
        return [f"{v}.{uid}" for v, uids in listed for uid in uids if uid < lowest.get(v, 0)]

    def heads(
        self, folder: str, keys: Sequence[str], names: Sequence[str] = HEADERS
    ) -> Iterator[Head]:
        path, reserved = self._folders.path(folder), len(commands.fields_section(names))
        for validity, uids in _by_validity(keys).items():
            for batch in commands.batches(path, validity, uids, reserved):
                waiting = batch.uids
                while waiting:
                    size = self.batch_size if self._connection.is_far else len(waiting)
                    some, waiting = replace(batch, uids=waiting[:size]), waiting[size:]
                    yield from self._connection.run(partial(self._paced_heads, some, names))

    def outlines(
        self, folder: str, keys: Sequence[str], later: Sequence[str] = ()
    ) -> dict[str, Outline]:
        """For a few messages, in one round trip. One that is left out needs `message`."""

        def read(batch: UidBatch, client: Client) -> dict[int, Outline]:
            self._selection.reach(batch, client)
            now = [uid for uid in batch.uids if batch.key(uid) in keys]
            return bodystructure.outlines(client, now, sorted({*batch.uids} - {*now}))

        if not (batch := next(self._batches(folder, [*keys, *later]), None)):
            return {}
        found = self._connection.run(partial(read, batch))
        return {batch.key(uid): outline for uid, outline in found.items()}

    def completed(self, folder: str, key: str, outline: Outline) -> Message:
        """As `message`, mostly in one round trip, and for a short message in none."""

        def read(client: Client) -> Message:
            self._selection.reach(self._one(folder, key), client)
            return bodystructure.completed(client, outline)

        return self._connection.run(read) if outline.whole is None else mime.parse(outline.whole)

    def raw(self, folder: str, key: str) -> bytes:
        batch = self._one(folder, key)

        def read(client: Client) -> bytes:
            self._selection.check(batch, client)
            sizes = commands.fetch(client, batch.uids, "RFC822.SIZE").values()
            mime.check_size(
                sum(one.get(b"RFC822.SIZE", 0) for one in sizes), mime.MAX_MESSAGE_BYTES
            )
            return bodystructure.sections(client, batch.uids[0], [""])[""]

        return self._connection.run(read)

    def message(self, folder: str, key: str) -> Message:
        batch = self._one(folder, key)
        piece = _PIECE if self._connection.is_far and self.share < 1 else 0

        def read(client: Client) -> Message:
            self._selection.check(batch, client)
            return bodystructure.without_attachments(client, batch.uids[0], piece)

        return self._connection.run(read)

    def addressed_to(self, folder: str, address: str) -> Sequence[str]:
        def search(client: Client) -> list[str]:
            validity = self._selection.enter(path, client)
            uids = client.search("OR TO {0} CC {0}".format(commands.quoted(address)))
            return [f"{validity}.{uid}" for uid in uids]

        path = self._folders.path(folder)
        is_plain = address.isascii() and address.isprintable()
        return self._connection.run(search) if is_plain else super().addressed_to(folder, address)

    def search(self, folder: str, words: Sequence[str]) -> Sequence[str]:
        def search(client: Client) -> list[str]:
            validity = self._selection.enter(path, client)
            return [f"{validity}.{uid}" for uid in sorted(client.search(f"UNDELETED {terms}"))]

        path = self._folders.path(folder)
        plain = (word for word in words if word.isascii() and word.isalnum())
        terms = " ".join(f"TEXT {commands.quoted(word)}" for word in plain)
        return self._connection.run(search) if terms else ()

    def find(self, folder: str, traces: Sequence[Trace], since: float) -> list[str]:
        def look(client: Client) -> list[str]:
            if not self._selection.is_open(path, client):
                self._selection.enter(path, client, readonly=False)
            # While its UID holds, a message that is not under it has left, and a copy is another.
            valid = f"{self._selection.validity}."
            keys = [trace.key if trace.key.startswith(valid) else "" for trace in traces]
            lost = [trace for trace, key in zip(traces, keys, strict=True) if not key]
            found = iter(changes.search(self._selection, path, lost, client) if lost else ())
            return [key or next(found) for key in keys]

        path = self._folders.path(folder)
        return self._connection.run(look)

    def mark(self, folder: str, keys: Sequence[str], mark: int, on: bool) -> Effect:
        return self._change(folder, keys, lambda change: change.mark(_FLAGS[mark], on))

    def move(self, folder: str, traces: Sequence[Trace], to: str) -> Effect:
        def move(change: ImapChange) -> None:
            leaves = self._folders.path(folder) != self._folders.all_mail
            change.move(self._folders.path(to), by_key, leaves)

        by_key = {trace.key: trace for trace in traces}
        return self._change(folder, list(by_key), move)

    def add(self, folder: str, message: bytes, is_draft: bool) -> None:
        path, flags = self._folders.path(folder), [b"\\Seen", *[b"\\Draft"] * is_draft]
        self._connection.run(partial(self._selection.enter, path))
        self._connection.run_once(lambda client: client.append(path, message, flags))

    def remove(self, folder: str, keys: Sequence[str]) -> None:
        if error := self._change(folder, keys, ImapChange.remove).error:
            raise error

    def close(self) -> None:
        self._connection.end()

    def _create(self, name: str) -> str:
        return self._folders.create(name)

    def _change(
        self, folder: str, keys: Sequence[str], make: Callable[[ImapChange], None]
    ) -> Effect:
        with Effect(gone={key for key in keys if not _KEY.fullmatch(key)}).catching() as effect:
            for batch in self._batches(folder, keys):
                make(ImapChange(self._connection, self._selection, batch, effect, self._begun))
                if effect.error:
                    break
        return effect

    def _paced_heads(self, batch: UidBatch, names: Sequence[str], client: Client) -> list[Head]:
        self._selection.reach(batch, client)
        start = time.monotonic()
        heads = self._heads(batch, names, client)
        if 2 * len(heads) >= self.batch_size:
            busy = max(time.monotonic() - start - self._connection.round_trip, self.share / 4)
            self.batch_size = max(4, min(int(len(heads) * self.share / busy), commands.MAX_BATCH))
        return heads

    def _heads(self, batch: UidBatch, names: Sequence[str], client: Client) -> list[Head]:
        """Yahoo leaves List-Unsubscribe out of chosen fields, so it is asked for whole headers."""
        are_few = len(batch.uids) <= _FEW and not self._connection.is_far
        if client.has_capability("XYMHIGHESTMODSEQ") or self._omits_fields or are_few:
            return commands.fetch_heads(client, batch, "HEADER")
        if self._omits_fields is False or "list-unsubscribe" not in names:
            return commands.fetch_heads(client, batch, commands.fields_section(names))
        client.take("SEARCH")
        criteria = f'UID {commands.uid_set(batch.uids)} HEADER List-Unsubscribe ""'
        probe = client.send("UID", "SEARCH", criteria)
        heads = commands.fetch_heads(client, batch, commands.fields_section(names))
        found = b" ".join(client.take("SEARCH")).split() if client.finish(probe) else []
        if any(_UNSUBSCRIBE.search(head.data) for head in heads):
            self._omits_fields = False
        elif sample := [int(uid) for uid in found[:_FEW] if uid.isdigit()]:
            whole = commands.fetch_heads(client, replace(batch, uids=sample), "HEADER")
            if any(_UNSUBSCRIBE.search(head.data) for head in whole):
                self._omits_fields = True
                return commands.fetch_heads(client, batch, "HEADER")
        return heads

    def _one(self, folder: str, key: str) -> UidBatch:
        if not (batch := next(self._batches(folder, [key]), None)):
            raise gone()
        return batch

    def _batches(self, folder: str, keys: Sequence[str]) -> Iterator[UidBatch]:
        for validity, uids in _by_validity(keys).items():
            yield from commands.batches(self._folders.path(folder), validity, uids)


def _by_validity(keys: Collection[str]) -> dict[int, list[int]]:
    """A key of another form is that of a message that could not be followed."""
    uids = defaultdict(list)
    for parts in filter(None, map(_KEY.fullmatch, keys)):
        uids[int(parts[1])].append(int(parts[2]))
    return uids
