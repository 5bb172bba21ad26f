"""Moves messages so that, wherever the line breaks, none is lost and no other is touched."""

import re
import secrets
from collections.abc import Iterator
from contextlib import suppress

from imapclient import IMAPClient

from elvis.mailbox.store import MailError
from elvis.mailbox.stores.imap.connection import Connection
from elvis.mailbox.stores.imap.selection import Batch, Selection, header_fields

_MESSAGE_ID = re.compile(rb"<[\w.@+=$#/&!~-]{1,250}>")


class Move:
    def __init__(self, connection: Connection, selection: Selection, batch: Batch, to: str) -> None:
        self._connection, self._selection, self._batch, self._to = connection, selection, batch, to
        self._ids: dict[int, bytes] = {}
        self._new_keys: dict[int, str] = {}

    def run(self) -> Iterator[tuple[str, str]]:
        can_move = self._connection.run(self._look)
        if not self._ids:
            return
        if can_move:
            # A second MOVE finds nothing left to move, but a second COPY would make a double.
            self._connection.run(self._move)
        else:
            self._connection.run_once(self._copy)
            self._connection.run(self._remove)
        if self._ids.keys() - self._new_keys.keys():
            with suppress(MailError):
                self._connection.run(self._find)
        for uid in self._ids:
            yield self._batch.key(uid), self._new_keys.get(uid) or f".{secrets.token_hex(8)}"

    def _look(self, client: IMAPClient) -> bool:
        self._selection.check(self._batch, client, readonly=False)
        self._ids = header_fields(client, self._batch.uids, "MESSAGE-ID")
        return bool(client.has_capability("MOVE"))

    def _move(self, client: IMAPClient) -> None:
        self._selection.check(self._batch, client, readonly=False)
        client.move(list(self._ids), self._to)
        self._note_new_keys(client)

    def _copy(self, client: IMAPClient) -> None:
        client.copy(list(self._ids), self._to)
        self._note_new_keys(client)

    def _remove(self, client: IMAPClient) -> None:
        """A plain EXPUNGE would take other mail along, so without UIDPLUS the flag must do."""
        self._selection.check(self._batch, client, readonly=False)
        client.delete_messages(list(self._ids), silent=True)
        if client.has_capability("UIDPLUS"):
            client.uid_expunge(list(self._ids))

    def _note_new_keys(self, client: IMAPClient) -> None:
        # They come in response codes (RFC 4315), which only imaplib keeps.
        for code in filter(None, client._imap.response("COPYUID")[1]):
            validity, old, new = code.decode().split()
            for uid, new_uid in zip(_uids(old), _uids(new), strict=False):
                self._new_keys[uid] = f"{validity}.{new_uid}"

    def _find(self, client: IMAPClient) -> None:
        """For a server that does not tell where they went, or whose answer was lost."""
        validity = self._selection.enter(self._to, client)
        for uid, head in sorted(self._ids.items(), reverse=True):
            if uid not in self._new_keys and (name := _MESSAGE_ID.search(head)):
                found = client.search(["UNDELETED", "HEADER", "Message-ID", name[0]])
                keys = (f"{validity}.{new_uid}" for new_uid in sorted(found, reverse=True))
                free = (key for key in keys if key not in self._new_keys.values())
                self._new_keys[uid] = next(free, "")


def _uids(written: str) -> Iterator[int]:
    """Those of a set such as "3,7:9", in which "9:7" means the same."""
    for piece in written.split(","):
        ends = sorted(map(int, piece.split(":")))
        yield from range(ends[0], ends[-1] + 1)
