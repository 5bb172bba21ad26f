"""A mailbox on an IMAP server. A key is the folder's UIDVALIDITY and the message's UID."""

from collections.abc import Iterator, Mapping, Sequence
from email.message import Message
from functools import partial
from typing import Any

from imapclient import IMAPClient

from elvis.mailbox.accounts.account import Server
from elvis.mailbox.accounts.login import Login
from elvis.mailbox.store import INBOX, MailError, Trouble
from elvis.mailbox.stores import source
from elvis.mailbox.stores.imap.connection import Connection
from elvis.mailbox.stores.imap.folders import Folders
from elvis.mailbox.stores.imap.selection import Selection
from elvis.mailbox.stores.imap.skeleton import skeleton
from elvis.mailbox.stores.source import Source, gone

_FLAGS = {source.READ: b"\\Seen", source.FLAGGED: b"\\Flagged"}
_ENVELOPE_FIELDS = "BODY.PEEK[HEADER.FIELDS (FROM SENDER SUBJECT DATE CONTENT-TYPE)]"
_BATCH = 500


class Imap(Source):
    writable = True

    def __init__(self, server: Server, login: Login) -> None:
        self._connection = Connection(server, login)
        self._folders = Folders(self._connection)
        self._selection = Selection()
        try:
            self.home = self._folders.named(server.folder or INBOX)
        except MailError:
            self.close()
            raise

    def folders(self) -> Sequence[str]:
        return self._folders.names()

    def special_folder(self, purpose: str) -> str:
        return self._folders.special(purpose)

    def listing(self, folder: str) -> Mapping[str, int]:
        return self._connection.run(partial(self._selection.listing, self._folders.path(folder)))

    def heads(self, folder: str, keys: Sequence[str]) -> Iterator[tuple[str, bytes]]:
        for start in range(0, len(keys), _BATCH):
            yield from self._connection.run(
                partial(self._heads, folder, keys[start : start + _BATCH])
            )

    def message(self, folder: str, key: str) -> Message:
        def read(client: IMAPClient) -> Message:
            uid = self._select(client, folder, key)
            found = _fetch(client, uid, ["BODYSTRUCTURE", "RFC822.SIZE"])
            fetch = partial(_sections, client, uid)
            return skeleton(found[b"BODYSTRUCTURE"], found[b"RFC822.SIZE"], fetch)

        return self._connection.run(read)

    def mark(self, folder: str, key: str, mark: int, on: bool) -> None:
        def store(client: IMAPClient) -> None:
            uid = self._select_present(client, folder, key)
            (client.add_flags if on else client.remove_flags)([uid], [_FLAGS[mark]], silent=True)

        self._connection.run(store)

    def move(self, folder: str, key: str, to: str) -> str:
        target = self._folders.path(to)
        uid = self._connection.run(lambda client: self._select_present(client, folder, key))
        return self._connection.run_once(lambda client: _move(client, uid, target))

    def add(self, folder: str, message: bytes, is_draft: bool) -> None:
        path, flags = self._folders.path(folder), [b"\\Seen", *[b"\\Draft"] * is_draft]
        self._connection.run(partial(self._selection.enter, path))
        self._connection.run_once(lambda client: client.append(path, message, flags))

    def close(self) -> None:
        self._connection.close()

    def _heads(
        self, folder: str, keys: Sequence[str], client: IMAPClient
    ) -> list[tuple[str, bytes]]:
        self._select(client, folder, keys[0])
        by_uid = {int(key.partition(".")[2]): key for key in keys}
        return [
            (by_uid[uid], value or b"")
            for uid, found in client.fetch(list(by_uid), [_ENVELOPE_FIELDS]).items()
            for name, value in found.items()
            if name.startswith(b"BODY[")
        ]

    def _select(self, client: IMAPClient, folder: str, key: str, readonly: bool = True) -> int:
        """The key's UID, once it is sure that the server has not renumbered the folder."""
        validity, _, uid = key.partition(".")
        if self._selection.enter(self._folders.path(folder), client, readonly) != int(validity):
            raise gone()
        return int(uid)

    def _select_present(self, client: IMAPClient, folder: str, key: str) -> int:
        """A server says OK to a command on a message that is not there."""
        uid = self._select(client, folder, key, readonly=False)
        _fetch(client, uid, ["FLAGS"])
        return uid


def _fetch(client: IMAPClient, uid: int, items: list[str]) -> dict[bytes, Any]:
    if found := client.fetch([uid], items).get(uid):
        return dict(found)
    raise gone()


def _sections(client: IMAPClient, uid: int, sections: Sequence[str]) -> dict[str, bytes]:
    found = _fetch(client, uid, [f"BODY.PEEK[{section}]" for section in sections])
    return {section: found.get(f"BODY[{section}]".encode()) or b"" for section in sections}


def _move(client: IMAPClient, uid: int, target: str) -> str:
    if not client.has_capability("UIDPLUS"):
        message = "This server cannot move one message safely. Use your mail program for that."
        raise MailError(Trouble.REFUSED, message)
    can_move = client.has_capability("MOVE")
    (client.move if can_move else client.copy)([uid], target)
    # The new UID comes in a response code, which only imaplib keeps.
    copied = client._imap.response("COPYUID")[1][-1]
    if not copied:
        raise gone()
    if not can_move:
        client.delete_messages([uid], silent=True)
        client.uid_expunge([uid])
    validity, _, new_uid = copied.decode().split()
    return f"{validity}.{new_uid}"
