"""The store that a call uses, on any kind of source."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from email.message import Message
from typing import TYPE_CHECKING

from elvis.mailbox.accounts.account import Account
from elvis.mailbox.files import Memory
from elvis.mailbox.sending.reply import Original
from elvis.mailbox.store import Body, Delivery, Envelope, MailError, Place, Status, Trouble
from elvis.mailbox.stores import source
from elvis.mailbox.stores.index import Index, envelope_id, key_of
from elvis.mailbox.text.body import read_body
from elvis.mailbox.text.limits import OverLimitError

if TYPE_CHECKING:
    from elvis.mailbox.accounts.login import Login


class MailStore:
    """See `Store`. A sample has no memory."""

    def __init__(
        self, origin: source.Source, account: Account, memory: Memory | None, login: "Login | None"
    ) -> None:
        self._source, self._account, self._memory, self._login = origin, account, memory, login
        self._indexes: dict[str, Index] = {}
        self._originals: dict[str, Original] = {}
        self.private = memory is not None
        self.writable = origin.writable
        self.can_send = bool(login and account.smtp)
        self.home = origin.home

    def folders(self) -> Sequence[str]:
        with _disk_troubles():
            return self._source.folders()

    def envelopes(self, folder: str) -> Sequence[Envelope]:
        if folder not in self._indexes and folder not in (known := self.folders()):
            raise source.no_folder(folder, known)
        with _disk_troubles():
            return self._index(folder).envelopes()

    def body(self, envelope: Envelope) -> Body:
        return read_body(lambda: self._message(envelope))

    def file_name(self, envelope: Envelope) -> str | None:
        with _disk_troubles():
            return self._source.file_name(envelope.folder, key_of(envelope))

    def set_read(self, envelope: Envelope, read: bool) -> None:
        self._mark(envelope, source.READ, read)
        self._index(envelope.folder).age(key_of(envelope))

    def set_flagged(self, envelope: Envelope, flagged: bool) -> None:
        self._mark(envelope, source.FLAGGED, flagged)

    def move(self, envelope: Envelope, to: Place | str) -> Envelope:
        with _disk_troubles():
            folder = self._source.special_folder(to) if isinstance(to, Place) else to
            if folder == envelope.folder:
                return envelope
            key = self._source.move(envelope.folder, key_of(envelope), folder)
        moved = replace(envelope, id=envelope_id(folder, key), folder=folder)
        if envelope.status is not Status.NEW:
            self._index(folder).age(key)
        if envelope.id in self._originals:
            self._originals[moved.id] = self._originals[envelope.id]
        return moved

    def send_reply(self, envelope: Envelope, text: str) -> Delivery:
        from elvis.mailbox.sending import outbox

        if not (self.can_send or self.writable):
            raise source.read_only()
        original = self._original(envelope)
        if self._login and self.can_send and original and original.reply_to:
            return outbox.send_reply(self._login, self._source, original, text)
        self.save_draft(envelope, text)
        return Delivery.DRAFTED

    def save_draft(self, envelope: Envelope, text: str) -> None:
        from elvis.mailbox.sending import outbox

        if not self.private:
            raise source.read_only()
        original = self._original(envelope) or Original("", envelope.subject)
        outbox.save_draft(self._account, self._source, original, text)

    def close(self) -> None:
        for index in self._indexes.values():
            index.close()
        self._source.close()

    def _index(self, folder: str) -> Index:
        if folder not in self._indexes:
            self._indexes[folder] = Index(self._source, folder, self._memory)
        return self._indexes[folder]

    def _mark(self, envelope: Envelope, mark: int, on: bool) -> None:
        with _disk_troubles():
            self._source.mark(envelope.folder, key_of(envelope), mark, on)

    def _message(self, envelope: Envelope) -> Message:
        with _disk_troubles():
            message = self._source.message(envelope.folder, key_of(envelope))
        self._originals[envelope.id] = Original.of(message)
        return message

    def _original(self, envelope: Envelope) -> Original | None:
        """As it was when the caller heard it, so a reply goes to the address that was read out."""
        if envelope.id not in self._originals:
            with suppress(MailError, OverLimitError):
                self._message(envelope)
        return self._originals.get(envelope.id)


@contextmanager
def _disk_troubles() -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise source.gone() from None
    except OSError as error:
        message = f"Cannot use {error.filename}: {error.strerror}. Check the disk and permissions."
        raise MailError(Trouble.REFUSED, message) from None
