"""Files the user's own messages in a mailbox's Drafts and Sent folders, and finds them there."""

import re
import secrets
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from email import message_from_bytes
from email.message import Message
from email.parser import BytesHeaderParser

from elvis.mail.accounts import Account
from elvis.mail.drafts import Draft, people_in
from elvis.mail.store import Envelope, MailError, Place, Trouble
from elvis.mail.stores import identity
from elvis.mail.stores.index import envelope_id, key_of
from elvis.mail.stores.source import ANSWERED, Source, Trace, disk_troubles
from elvis.mail.text import headers, mime

_OWN_COPY = re.compile(r"<elvis-draft\.([\w-]{1,64})\.")
_MAX_SEARCHED = 5000
_MAX_CORRESPONDED = 1000
_MAX_ANSWERABLE = 200
_BATCH = 10
_SAMPLED = 50


class Filing:
    """The mailbox as the outbox uses it. Any method may raise MailError."""

    def __init__(self, source: Source, account: Account) -> None:
        self._source, self._account = source, account
        self._searched: set[str] = set()
        self._addressees: dict[str, list[tuple[str, str]]] = {}
        self.recipients: set[str] = set()
        """Those of the sent messages that have been looked at, in lower case."""

    @disk_troubles()
    def draft_at(self, envelope: Envelope) -> Draft | None:
        """None for a message outside the Drafts folder."""
        if envelope.folder != self._source.places().get(Place.DRAFTS):
            return None
        with _limits():
            data = self._source.raw(envelope.folder, key_of(envelope))
        draft = Draft.parse(data)
        own = _OWN_COPY.match(
            headers.raw_header(BytesHeaderParser().parsebytes(data), "message-id")
        )
        return replace(draft, id=own[1] if own else draft.id)

    @disk_troubles()
    def whole_message(self, envelope: Envelope) -> Message:
        """With its attachments, and with headers of any length."""
        with _limits():
            return mime.with_files(self._source.raw(envelope.folder, key_of(envelope)), _as_written)

    @disk_troubles()
    def correspondents(self) -> list[tuple[str, str]]:
        """The names and addresses that the latest sent messages went to, latest first."""
        if not (folder := self._source.places().get(Place.SENT)):
            return []
        keys = list(self._source.listing(folder))[-_MAX_CORRESPONDED:]
        unread = [key for key in keys if key not in self._addressees]
        for head in self._source.heads(folder, unread, ("to", "cc")):
            message = BytesHeaderParser().parsebytes(head.data)
            self._addressees[head.key] = people_in(message, "to") + people_in(message, "cc")
        found = [person for key in reversed(keys) for person in self._addressees.get(key, ())]
        self.recipients.update(address.lower() for _, address in found)
        return found

    @disk_troubles()
    def likely_own_addresses(self) -> list[str]:
        """The login, the senders of sent mail, and the one address that most mail comes to."""
        server, sent = self._account.imap, self._source.places().get(Place.SENT)
        found = [server.user] if server and "@" in server.user else []
        found += [one for each in (self._latest(sent, "from") if sent else ()) for one in each]
        received = self._latest(self._source.home, "to", "cc")
        ranked = Counter(one for each in received for one in each).most_common(2)
        (usual, count), (_, next_count), *_ = (*ranked, ("", 0), ("", 0))
        return [*found, usual] if count > max(next_count, len(received) / 2, 1) else found

    @disk_troubles()
    def add_draft(self, draft: Draft) -> None:
        """Earlier copies go only once the new one is there."""
        earlier = self._copies(draft)
        # Gmail takes messages with one id for one message, so every copy has its own.
        copy = draft.as_bytes(self._account, f"elvis-draft.{draft.id}.{secrets.token_hex(4)}")
        self._source.add(self._source.special_folder(Place.DRAFTS), copy, is_draft=True)
        with suppress(MailError, OSError):
            self._remove(earlier)

    @disk_troubles()
    def remove_draft(self, draft: Draft) -> None:
        self._remove(self._copies(draft))

    @disk_troubles()
    def trash_draft(self, draft: Draft) -> None:
        self._trash(self._copies(draft))

    @disk_troubles()
    def add_sent(self, message: bytes, message_id: str) -> None:
        """Unless the server has just filed its own copy, as some do that ELVIS does not know."""
        folder = self._source.special_folder(Place.SENT)
        newest = list(self._source.listing(folder))[-_BATCH:]
        if not any(message_id in trace.message_id for trace in self._traces(folder, newest)):
            self._source.add(folder, message, is_draft=False)

    @disk_troubles()
    def mark_answered(self, draft: Draft) -> None:
        if draft.in_reply_to and not draft.answers:  # A draft from the Drafts folder has no id.
            home = self._source.home
            latest = self._traces(home, list(self._source.listing(home))[-_MAX_ANSWERABLE:])
            if keys := [trace.key for trace in latest if trace.message_id == draft.in_reply_to]:
                self._source.mark(home, keys, ANSWERED, True)
        # Of the folders "Work" and "Work:2024", the longer is meant.
        for folder in sorted(self._source.folders(), key=len, reverse=True):
            if draft.answers.startswith(prefix := envelope_id(folder, "")):
                self._source.mark(folder, [draft.answers.removeprefix(prefix)], ANSWERED, True)
                return

    @disk_troubles()
    def search_sent(self, address: str) -> None:
        """Reads the Sent folder, newest first, until `recipients` has this address."""
        if not (folder := self._source.places().get(Place.SENT)):
            return
        keys = self._source.addressed_to(folder, address)[-_MAX_SEARCHED:]
        unread = [key for key in reversed(keys) if key not in self._searched]
        for start in range(0, len(unread), _BATCH):
            for head in self._source.heads(folder, unread[start : start + _BATCH], ("to", "cc")):
                self._searched.add(head.key)
                message = BytesHeaderParser().parsebytes(head.data)
                for name in ("to", "cc"):
                    self.recipients.update(map(str.lower, headers.addresses(message, name)))
            if address in self.recipients:
                return

    def _latest(self, folder: str, *names: str) -> list[set[str]]:
        """The addresses in these headers of each of the folder's latest messages."""
        keys = list(self._source.listing(folder))[-_SAMPLED:]
        messages = (
            mime.parse_headers(head.data) for head in self._source.heads(folder, keys, names)
        )
        return [{a.lower() for name in names for a in headers.addresses(m, name)} for m in messages]

    def _copies(self, draft: Draft) -> list[Trace]:
        """In the Drafts folder: those that ELVIS wrote, and the one that the draft continues."""
        if not (folder := self._source.places().get(Place.DRAFTS)):
            return []
        return [
            trace
            for trace in self._traces(folder, list(self._source.listing(folder)))
            if trace.message_id.startswith(f"<elvis-draft.{draft.id}.")
            or envelope_id(folder, trace.key) == draft.stored
        ]

    def _remove(self, copies: list[Trace]) -> None:
        """Another program's copy may hold formatting that ELVIS's lacks, so it is not destroyed."""
        if own := [trace.key for trace in copies if _OWN_COPY.match(trace.message_id)]:
            self._source.remove(self._source.special_folder(Place.DRAFTS), own)
        self._trash([trace for trace in copies if trace.key not in own])

    def _trash(self, copies: list[Trace]) -> None:
        if copies:
            drafts, trash = map(self._source.special_folder, (Place.DRAFTS, Place.TRASH))
            if error := self._source.move(drafts, copies, trash).error:
                raise error

    def _traces(self, folder: str, keys: Sequence[str]) -> Iterator[Trace]:
        return map(identity.trace_of, self._source.heads(folder, keys, identity.HEADERS))


@contextmanager
def _limits() -> Iterator[None]:
    try:
        yield
    except mime.OverLimitError as limit:
        raise MailError(Trouble.REFUSED, f"Cannot use that message: {limit}.") from None


def _as_written(data: bytes) -> Message:
    mended, whole = mime.parse(data), message_from_bytes(data)
    return whole if whole.keys() else mended
