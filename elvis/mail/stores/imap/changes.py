"""Marks and moves messages on an IMAP server, and finds out what really happened to them.

An OK proves little, since servers say it of messages that are gone and of changes that the user
has no right to. A lost answer proves nothing. So each order is followed by a look at the messages,
unless its answer has shown their state. Wherever the line breaks, no message is lost.
"""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial

from elvis.mail.store import MailError, Trouble
from elvis.mail.stores import identity
from elvis.mail.stores.imap import commands
from elvis.mail.stores.imap.client import Client
from elvis.mail.stores.imap.commands import UidBatch, uid_set
from elvis.mail.stores.imap.connection import Connection
from elvis.mail.stores.imap.selected import SelectedFolder
from elvis.mail.stores.source import Effect, Head, Trace

DELETED = b"\\Deleted"

_ATTEMPTS = 2
_RECENT = 50
"""So many other messages may have come to a folder after those that were moved there."""
_NO_ID = 'NOT HEADER Message-ID "@"'
_COPYUID = re.compile(rb"(\d+) ([\d,:]+) ([\d,:]+)")

Order = Callable[[list[int], Client], bool]
"""Sends a command about these UIDs. True if the answer shows that it has reached them all."""
Look = Callable[[list[int], Client], list[int]]
"""Those of the UIDs that the order has not reached."""
Begun = dict[tuple[str, str, str], int]
"""For a message's folder, key and destination: the latter's UIDNEXT before its first COPY.

By this, a move that was cut off and is asked for again finds the copy, and makes no second one.
"""


class ImapChange:
    """One change to one batch of messages, whose result goes into an `Effect`."""

    def __init__(
        self,
        connection: Connection,
        selection: SelectedFolder,
        batch: UidBatch,
        effect: Effect,
        begun: Begun,
    ) -> None:
        self._connection, self._selection = connection, selection
        self._batch, self._effect, self._begun = batch, effect, begun
        self._flags: dict[int, set[bytes]] = {}
        self._kept_flags: Collection[bytes] | None = None
        """Noted while the folder is open, since another thread may open another at any time."""
        self._was_answered = True
        self._can_move = False
        self._copies: list[tuple[int, list[int], list[int]]] = []
        """From each COPYUID: the new folder's UIDVALIDITY, the old UIDs and the new ones."""

    def mark(self, flag: bytes, on: bool) -> None:
        def unreached(uids: list[int]) -> list[int]:
            return [u for u in uids if u in self._flags and (flag.lower() in self._flags[u]) != on]

        def order(uids: list[int], client: Client) -> bool:
            sign, listed = "+FLAGS" if on else "-FLAGS", f"({flag.decode()})"
            answer = commands.responses(client, "STORE", uid_set(uids), sign, listed)
            self._flags |= commands.flags_in(commands.parsed(answer, uids))
            return not unreached(uids)

        def look(uids: list[int], client: Client) -> list[int]:
            self._read_flags(uids, client)
            return unreached(uids)

        present = self._present()
        wanted = unreached(present)
        self._effect.already |= self._batch.keys(set(present) - set(wanted))
        if wanted:
            self._check_right(flag)
            reached = self._batch.keys(self._insist(wanted, order, look))
            self._effect.gone |= reached - self._batch.keys(self._flags)
            self._effect.done |= {key: key for key in reached - self._effect.gone}

    def move(self, to: str, traces: Mapping[str, Trace], leaves: bool = True) -> None:
        """Unless it `leaves`, a message that is moved also stays, as in Gmail's All Mail."""
        if not (uids := self._present()):
            return
        if not self._can_move:
            self._copy_and_remove(uids, to, traces)
            return

        def order(uids: list[int], client: Client) -> bool:
            client.take("EXPUNGE")
            self._transfer(client.move, uids, to, client)
            expunged = client.take("EXPUNGE")
            return not leaves or len(expunged) == len(uids) == len(self._copied())

        left = self._insist(uids, order, self._remaining)
        self._effect.done |= dict.fromkeys(self._batch.keys(left), "")
        with suppress(MailError):  # They have moved, and undo will search for them again.
            new_keys = self._connection.run(partial(self._follow, to, traces, left))
            # With no word of it from the server, a message that is nowhere was taken by another.
            is_trusted = self._was_answered and not self._copies
            copied = self._copied()
            for uid in left:
                if uid in new_keys or uid in copied or is_trusted:
                    self._effect.done[self._batch.key(uid)] = new_keys.get(uid, "")
                else:
                    del self._effect.done[self._batch.key(uid)]
                    self._effect.gone.add(self._batch.key(uid))

    def remove(self) -> None:
        if uids := self._present():
            self._check_right(DELETED)
            self._insist(uids, self._delete, self._remaining)

    def _copy_and_remove(self, uids: list[int], to: str, traces: Mapping[str, Trace]) -> None:
        """An original is removed only when its copy has been seen."""
        new_keys: dict[int, str] = {}

        def order(uids: list[int], client: Client) -> bool:
            self._transfer(client.copy, uids, to, client)
            return False

        def look(uids: list[int], client: Client) -> list[int]:
            found = self._follow(to, traces, uids, client).items()
            new_keys.update((uid, key) for uid, key in found if int(key.split(".")[1]) >= first_new)
            return [uid for uid in uids if uid not in new_keys]

        self._check_right(DELETED)
        # An older message with the same headers must not pass for the copy.
        status = self._connection.run(lambda client: client.folder_status(to, ["UIDNEXT"]))
        names = [(self._batch.path, self._batch.key(uid), to) for uid in uids]
        is_repeated = not self._begun.keys().isdisjoint(names)
        first_new = min(self._begun.setdefault(name, status.get(b"UIDNEXT", 0)) for name in names)
        uncopied = self._connection.run(partial(look, uids)) if is_repeated else uids
        self._insist(uncopied, order, look)
        self._effect.unsure -= self._batch.keys(uids)  # The originals are where they were.
        for uid in self._insist(sorted(new_keys), self._delete, self._remaining):
            self._effect.done[self._batch.key(uid)] = new_keys[uid]

    def _insist(self, uids: list[int], order: Order, look: Look) -> list[int]:
        """Returns those that the order has reached. It is sent again if it was lost on its way."""
        pending, error, may_be_late = uids, None, False
        for _ in range(_ATTEMPTS):
            if not pending:
                break
            try:
                is_shown = self._connection.run_once(partial(self._send, order, pending))
                error = None
            except MailError as failure:
                error, is_shown = failure, False
                self._was_answered = False
                may_be_late |= isinstance(failure.__cause__, TimeoutError)
            try:
                pending = [] if is_shown else self._connection.run(partial(look, pending))
            except MailError as failure:
                error, may_be_late = failure, True
                break
            if not error or error.trouble is not Trouble.UNREACHABLE:
                break
        if pending:
            self._effect.error = error or _no_right()
            if may_be_late:
                self._effect.unsure |= self._batch.keys(pending)
        return sorted(set(uids) - set(pending))

    def _send(self, order: Order, uids: list[int], client: Client) -> bool:
        if not self._selection.is_open(self._batch.path, client, readonly=False):
            self._selection.check(self._batch, client, readonly=False)
        return order(uids, client)

    def _present(self) -> list[int]:
        """Those that are still there. The others are noted as gone."""
        try:
            uids = self._connection.run(partial(self._remaining, self._batch.uids))
        except MailError as error:
            if error.trouble is not Trouble.GONE:
                raise
            uids = []
        self._effect.gone |= self._batch.keys(set(self._batch.uids) - set(uids))
        return uids

    def _remaining(self, uids: list[int], client: Client) -> list[int]:
        self._read_flags(uids, client)
        self._can_move = bool(client.has_capability("MOVE"))
        there = (uid for uid in uids if uid in self._flags)
        return [uid for uid in there if DELETED.lower() not in self._flags[uid]]

    def _read_flags(self, uids: list[int], client: Client) -> None:
        self._selection.check(self._batch, client, readonly=False)
        self._kept_flags = self._selection.permanent_flags
        found = commands.flags_in(commands.fetch(client, uids, "FLAGS"))
        for uid in uids:
            self._flags.pop(uid, None)
        self._flags |= found

    def _check_right(self, flag: bytes) -> None:
        """A server may say OK to a flag that the user has no right to, and keep it for a while."""
        if self._kept_flags is not None and flag.lower() not in map(bytes.lower, self._kept_flags):
            raise _no_right()

    def _delete(self, uids: list[int], client: Client) -> bool:
        """A plain EXPUNGE would take other mail along, so without UIDPLUS the flag must do."""
        client.delete_messages(uid_set(uids), silent=True)
        if client.has_capability("UIDPLUS"):
            client.uid_expunge(uid_set(uids))
        return False

    def _transfer(
        self, command: Callable[[str, str], object], uids: list[int], to: str, client: Client
    ) -> None:
        # COPYUID is a response code (RFC 4315), which only imaplib keeps. Outlook's may be empty.
        client.take("COPYUID")
        command(uid_set(uids), to)
        for code in client.take("COPYUID"):
            if parts := _COPYUID.fullmatch(bytes(code or b"")):
                old, new = (commands.uids_in(parts[n], len(uids)) for n in (2, 3))
                self._copies.append((int(parts[1]), old, new))

    def _copied(self) -> set[int]:
        return {uid for _, old, _ in self._copies for uid in old}

    def _follow(
        self, to: str, traces: Mapping[str, Trace], uids: list[int], client: Client
    ) -> dict[int, str]:
        """Each new key that can be found. Yahoo's COPYUID has the right UIDs in a wrong order."""
        told = [(validity, uid) for validity, _, new in self._copies for uid in new]
        if len(told) == 1 and [*self._copied()] == uids:
            return {uids[0]: "{}.{}".format(*told[0])}
        wanted = [traces[self._batch.key(uid)] for uid in uids]
        if self._was_answered and self._copies:
            wanted_heads = _heads(self._selection, to, [uid for _, uid in told], client)
            keys = identity.paired(wanted, wanted_heads)
        else:
            keys = search(self._selection, to, wanted, client) if wanted else []
        return {uid: key for uid, key in zip(uids, keys, strict=True) if key}


def search(
    selection: SelectedFolder, path: str, traces: Sequence[Trace], client: Client
) -> list[str]:
    """The key of each message in this folder, or "": among the latest, or else by Message-ID."""
    count = selection.count(path, client)
    latest = f"{max(1, count - len(traces) - _RECENT)}:*"
    uids = set(client.search(f"{latest} UNDELETED") if count else ())
    heads = _heads(selection, path, uids, client)
    keys = identity.paired(traces, heads)
    if count <= len(traces) + _RECENT + 1:
        return keys
    lost = {trace.message_id for trace, key in zip(traces, keys, strict=True) if not key}
    tests = (f"HEADER Message-ID {commands.quoted(one)}" if one else _NO_ID for one in lost)
    more: set[int] = set()
    for chunk in commands.chunks(tests):
        found = client.search("UNDELETED " + "OR " * (len(chunk) - 1) + " ".join(chunk))
        more.update(sorted(found)[-commands.MAX_BATCH :])
    return identity.paired(traces, _heads(selection, path, more - uids, client) + heads)


def _heads(
    selection: SelectedFolder, path: str, uids: Collection[int], client: Client
) -> list[Head]:
    validity = (
        selection.validity if selection.is_open(path, client) else selection.enter(path, client)
    )
    section = commands.fields_section(identity.HEADERS)
    batches = commands.batches(path, validity, uids)
    return [head for batch in batches for head in commands.fetch_heads(client, batch, section)]


def _no_right() -> MailError:
    return MailError(
        Trouble.REFUSED, "The server does not allow that here. Ask the folder's owner."
    )
