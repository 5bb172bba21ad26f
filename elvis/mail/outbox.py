"""Keeps and sends a user's drafts, so that no dictation is lost and nothing goes out twice.

A draft stays on this machine until it is sent, is discarded, or the Drafts folder has taken it.
Six notes outlast it. Each holds the digest of the draft as it was when it was `filed` in that
folder, when the user said yes to it (`promised`), when a server may have had it (`unsure`), when it
was `sent`, when it was `copied` to the Sent folder, or when the user was `told` of its fate.
"""

import logging
import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from email.message import Message
from typing import TYPE_CHECKING

from elvis.mail.accounts import Account
from elvis.mail.contacts import AddressBook
from elvis.mail.draft_files import DraftFiles, DraftsInMemory
from elvis.mail.drafts import MAX_RECIPIENTS, Draft
from elvis.mail.providers import files_sent_mail
from elvis.mail.store import Delivery, Envelope, MailError
from elvis.mail.text.headers import PLAIN_ADDRESS, addresses

if TYPE_CHECKING:
    from elvis.mail.login import Login
    from elvis.mail.stores.filing import Filing

UNDO_SECONDS = 10.0

_RECIPIENTS = "recipients"

log = logging.getLogger(__name__)


@dataclass
class _Held:
    """A message that has had its yes, and waits in case the user takes that back."""

    draft: Draft
    timer: threading.Timer
    delivery: Delivery | None = None


class Outbox:
    """One call's way to write. A sample's is not `private`: it leaves no file and sends no mail."""

    def __init__(
        self, account: Account, login: "Login | None", filing: "Filing", private: bool = True
    ) -> None:
        self._account, self._login, self._filing, self._private = account, login, filing, private
        self._files = DraftFiles(account) if private else DraftsInMemory()
        self._held: dict[str, _Held] = {}
        self._fates: dict[str, tuple[Draft, Delivery]] = {}
        self._handing_over = threading.Lock()
        self.address_book = AddressBook(account.identity if private else None)

    @property
    def full_name(self) -> str:
        return self._account.full_name

    def can_send(self, draft: Draft) -> bool:
        return bool(self._login and self._account.smtp) or not self._private

    def account_of(self, draft: Draft) -> str:
        return self._account.name

    def prefer(self, account: str, *, is_ordered: bool = False) -> None:
        """Chooses the account for new messages, where there are several."""

    def own_addresses(self, message: Message) -> list[str]:
        """The account's, and the one at which this message reached the user, in lower case.

        Without an account, also those that the mailbox shows to be the user's.
        """
        own = [self._account.address, *addresses(message, "delivered-to")[:1]]
        if not self._account.address:
            with suppress(MailError):
                own += self._filing.likely_own_addresses()
        return list(dict.fromkeys(address.lower() for address in own if address))

    def whole_message(self, envelope: Envelope) -> Message:
        return self._filing.whole_message(envelope)

    def correspondents(self) -> list[tuple[str, str]]:
        """Whom the user has lately written to, by name and address."""
        return self._filing.correspondents()

    def signed(self, draft: Draft) -> Draft:
        return draft.signed(self._account.signature)

    def begin(self, message: Message, envelope: Envelope) -> Draft:
        """A reply to this message; or, if it is in the Drafts folder, the draft that it is."""
        if not (draft := self._filing.draft_at(envelope)):
            return self.signed(Draft.reply(message, envelope.id))
        # Words that were dictated since are in the file, and not yet in the folder.
        draft = self._files.read(draft.id) or draft
        return self._with_fate(replace(draft, stored=envelope.id))

    def keep(self, draft: Draft) -> None:
        """Writes it to disk, with no use of the network. Call it whenever the draft has changed."""
        self._files.claim(draft)
        if draft.may_have_gone and not self._files.notes(draft.id).get("unsure"):
            self._files.note(draft.id, unsure=draft.digest)
        self._files.write(draft)

    def shelve(self, draft: Draft) -> None:
        """Puts it in the Drafts folder; if that is refused, it is `waiting`."""
        self._files.claim(draft)
        try:
            self.keep(draft)
        except MailError:
            if not self._file_in_drafts(draft):
                raise
        else:
            if self._file_in_drafts(draft):
                self._drop_file_if_settled(draft)
        self._files.release(draft)

    def discard(self, draft: Draft) -> None:
        """Its copy in the Drafts folder goes to the trash, or MailError says why it stays.

        `keep` brings the draft back.
        """
        self._files.claim(draft)
        if self._is_filed(draft):
            self._filing.trash_draft(draft)
        self._files.delete(draft)
        self._files.release(draft)

    def send(self, draft: Draft, again: bool = False) -> Delivery:
        """Hands it to the server once. One that may have gone is sent only with `again`."""
        self._files.claim(draft)
        if self._with_fate(draft).may_have_gone and not again and not self._was_sent(draft):
            return self._file(draft, Delivery.UNSURE)
        return self._file(draft, self._deliver(draft))

    def hold(self, draft: Draft) -> None:
        """Sends it in `UNDO_SECONDS`, unless it is recalled. `collect` tells what came of that."""
        self._files.claim(draft)
        with suppress(MailError):
            self.keep(draft)
        self._files.note(draft.id, promised=draft.digest, told="")
        self._fates.pop(draft.id, None)
        with self._handing_over:
            self._held[draft.id] = _Held(draft, self._countdown(draft))

    def prolong(self, draft: Draft) -> None:
        """Starts its seconds afresh."""
        if held := self._held.get(draft.id):
            held.timer.cancel()
            held.timer = self._countdown(draft)

    def recall(self, draft: Draft) -> bool:
        """Stops a held message, and says whether that was in time."""
        with self._handing_over:
            held = self._held.get(draft.id)
            if not held or held.delivery:
                return False
            self._held.pop(draft.id).timer.cancel()
        self._files.note(draft.id, promised="")
        return True

    def holds(self, draft: Draft) -> bool:
        return draft.id in self._held

    def collect(self, now: bool = False) -> list[tuple[Draft, Delivery]]:
        """Files the held messages whose time has come, and gives the fate of all such in this call.

        With `now`, those that wait are sent first. The timer only talks to the SMTP server,
        since the mailbox belongs to the call's thread.
        """
        for held in list(self._held.values()):
            if now:
                self._hand_over(held.draft)
            if held.delivery:
                self._held.pop(held.draft.id).timer.cancel()
                self._fates[held.draft.id] = held.draft, held.delivery
                try:
                    self._file(held.draft, held.delivery)
                except MailError as error:
                    log.warning("%s", error)
        return list(self._fates.values())

    def waiting(self) -> list[Draft]:
        """Newest first: those of a call that died, that the mailbox refused, or that may have gone.

        A draft that is open in a call, this one or another, is not waiting.
        """
        found = []
        for draft in self._files.idle():
            if self._was_sent(draft):  # Its call died before it could be filed.
                self._file(draft, Delivery.SENT)
            elif not (draft.is_begun or draft.attachments):
                self._files.delete(draft)
            else:
                found.append(self._with_fate(draft))
        return found

    def news(self) -> list[Draft]:
        """Those waiting of which the user has not been told."""
        return [
            one for one in self.waiting() if self._files.notes(one.id).get("told") != one.digest
        ]

    def announced(self, draft: Draft) -> None:
        self._files.note(draft.id, told=draft.digest)
        self._drop_file_if_settled(draft)

    def is_new(self, address: str) -> bool:
        """Whether the user has never written to it. In doubt it is new, and so is read out."""
        address = address.lower()
        if address not in self.written_to():
            with suppress(MailError):
                self._filing.search_sent(address)
        return address not in self.written_to()

    def written_to(self) -> set[str]:
        """The addresses that the user is known to have written to, with no use of the network."""
        return self._filing.recipients | self._files.notes(_RECIPIENTS).keys()

    def close(self) -> None:
        """Nobody can say "undo" any more, so what is held goes now."""
        try:
            self.collect(now=True)
        finally:
            self._files.close()

    def _countdown(self, draft: Draft) -> threading.Timer:
        timer = threading.Timer(UNDO_SECONDS, self._hand_over, [draft])
        timer.start()
        return timer

    def _hand_over(self, draft: Draft) -> None:
        with self._handing_over:
            if (held := self._held.get(draft.id)) and not held.delivery:
                delivery = Delivery.UNSURE  # Whatever goes wrong, it is not tried again.
                try:
                    delivery = self._deliver(held.draft)
                finally:
                    held.delivery = delivery

    def _was_sent(self, draft: Draft) -> bool:
        return self._files.notes(draft.id).get("sent") == draft.digest

    def _file(self, draft: Draft, delivery: Delivery) -> Delivery:
        if delivery is Delivery.SENT:
            self._record_sent(draft)
            self._clear_away(draft)
            return delivery
        try:
            self.shelve(draft)
        except MailError as error:
            # An error would invite the caller to send again what may have gone out.
            if delivery is Delivery.DRAFTED:
                raise
            log.warning("%s", error)
        return delivery

    def _with_fate(self, draft: Draft) -> Draft:
        is_unsure = draft.may_have_gone or bool(self._files.notes(draft.id).get("unsure"))
        return replace(draft, may_have_gone=is_unsure)

    def _drop_file_if_settled(self, draft: Draft) -> None:
        notes = self._files.notes(draft.id)
        may_seem_sent = notes.get("unsure") or notes.get("promised")
        is_owed_a_warning = may_seem_sent and notes.get("told") != draft.digest
        is_on_disk = (kept := self._files.read(draft.id)) and kept.digest == draft.digest
        if notes.get("filed") == draft.digest and is_on_disk and not is_owed_a_warning:
            self._files.delete(draft)

    def _deliver(self, draft: Draft) -> Delivery:
        if self._was_sent(draft):
            return Delivery.SENT
        recipients = draft.recipients
        if not (
            0 < len(recipients) <= MAX_RECIPIENTS and all(map(PLAIN_ADDRESS.fullmatch, recipients))
        ):
            log.warning("A message needs 1 to %d recipients, with plain addresses.", MAX_RECIPIENTS)
            return Delivery.DRAFTED
        if not self._private:
            return Delivery.SENT
        if not (self._login and self._account.smtp):
            return Delivery.DRAFTED
        from elvis.mail import smtp

        with suppress(MailError):
            self.keep(draft)
        unsure_before = self._files.notes(draft.id).get("unsure", "")
        delivery = smtp.send(
            self._login,
            draft.recipients,
            draft.as_bytes(self._account, draft.digest, bcc=False),
            before_text=lambda: self._files.note(draft.id, unsure=draft.digest, told=""),
        )
        if delivery is Delivery.DRAFTED:
            self._files.note(draft.id, unsure=unsure_before)
        elif delivery is Delivery.SENT:
            self._files.note(draft.id, sent=draft.digest, unsure="")
        return delivery

    def _record_sent(self, draft: Draft) -> None:
        if self._files.notes(draft.id).get("copied") == draft.digest:
            return
        self._files.note(draft.id, sent=draft.digest, copied=draft.digest)
        self._files.note(_RECIPIENTS, **{address.lower(): "" for address in draft.recipients})
        if not files_sent_mail(self._account.smtp):
            copy = draft.as_bytes(self._account, draft.digest)
            try:
                self._filing.add_sent(copy, draft.digest)
            except MailError:
                self._files.write_sent(draft, copy)
        with suppress(MailError):
            self._filing.mark_answered(draft)

    def _clear_away(self, draft: Draft) -> None:
        self._files.delete(draft)
        if self._is_filed(draft):
            with suppress(MailError):
                self._filing.remove_draft(draft)
        self._files.release(draft)

    def _file_in_drafts(self, draft: Draft) -> bool:
        # The answer may be lost though the copy was made.
        self._files.note(draft.id, filed="perhaps")
        try:
            self._filing.add_draft(draft)
        except MailError as error:
            log.warning("The draft stays on this machine. %s", error)
            return False
        self._files.note(draft.id, filed=draft.digest)
        return True

    def _is_filed(self, draft: Draft) -> bool:
        return bool(draft.stored or self._files.notes(draft.id).get("filed"))
