"""The outboxes and address books of several accounts as one. Each draft belongs to one account."""

import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from email.message import Message
from functools import partial

from elvis.mail.contacts import AddressBook, Entries
from elvis.mail.drafts import Draft
from elvis.mail.outbox import Outbox
from elvis.mail.store import Delivery, Envelope, MailError


class JoinedAddressBook:
    """A contact stays in the books that have it, and a new one goes into the preferred book."""

    def __init__(self, books: Mapping[str, AddressBook], preferred: Callable[[], str]) -> None:
        self._books, self._preferred = books, preferred

    def read(self) -> Entries:
        each = [book.read() for book in self._books.values()]
        known = Entries().adding(contact for entries in each for contact in entries.contacts)
        forgotten = {key for entries in each for key in entries.forgotten}
        kept = {contact.key for contact in known.contacts}
        return replace(known, forgotten=tuple(sorted(forgotten - kept)))

    def change(self, edit: Callable[[Entries], Entries]) -> None:
        before = self.read()
        after = edit(before)
        for name, book in self._books.items():
            is_first = name == self._preferred()
            book.change(partial(Entries.following, before=before, after=after, takes_new=is_first))


class JoinedOutbox:
    """`Outbox` describes most methods. They go to the account that the draft belongs to."""

    def __init__(
        self,
        mailboxes: Mapping[str, str | None],
        outboxes: Callable[[], Mapping[str, Outbox]],
        locate: Callable[[Envelope], tuple[str, Envelope]],
    ) -> None:
        """`outboxes` gives the open ones, and `locate` a message as its own account has it."""
        self._outboxes, self._locate = outboxes, locate
        self._owners: dict[str, str] = {}
        self._preferred = self._ordered = ""
        books = {name: AddressBook(mailbox) for name, mailbox in mailboxes.items()}
        self.address_book = JoinedAddressBook(books, self._default)

    def prefer(self, account: str, *, is_ordered: bool = False) -> None:
        """New messages leave from this account, or else from the first that can send.

        Replies and forwards leave from the one that was written to, unless this `is_ordered`.
        """
        self._preferred, self._ordered = account, account * is_ordered

    def reply(self, account: str, draft: Draft) -> Draft:
        """One that this account has begun."""
        self.owned_by(account, draft)
        is_elsewhere = self._ordered != account and self._ordered in self._outboxes()
        return self._as_of(self._ordered, draft) if is_elsewhere and not draft.stored else draft

    def owned_by(self, account: str, draft: Draft) -> Draft:
        self._owners[draft.id] = account
        return draft

    def account_of(self, draft: Draft) -> str:
        return self._owners.setdefault(draft.id, self._default())

    def moved(self, draft: Draft, account: str) -> Draft:
        """The same words as another account's draft, which is kept before the old one goes."""
        self.keep(moved := self._as_of(account, draft))
        with suppress(MailError):  # A copy then stays among the old account's drafts.
            self.discard(draft)
        return moved

    @property
    def full_name(self) -> str:
        return self._outboxes()[self._default()].full_name

    def can_send(self, draft: Draft) -> bool:
        return self._of(draft).can_send(draft)

    def own_addresses(self, message: Message) -> list[str]:
        """Those of every account, the preferred one's first."""
        boxes = self._outboxes()
        names = dict.fromkeys((self._default(), *boxes))
        return [address for name in names for address in boxes[name].own_addresses(message)]

    def whole_message(self, envelope: Envelope) -> Message:
        """What is made of it next, such as a forward, leaves from the account that has it."""
        account, own = self._locate(envelope)
        self._preferred = self._ordered or account
        return self._outboxes()[account].whole_message(own)

    def correspondents(self) -> list[tuple[str, str]]:
        found = []
        for outbox in self._outboxes().values():
            with suppress(MailError):
                found += outbox.correspondents()
        return found

    def signed(self, draft: Draft) -> Draft:
        return self._of(draft).signed(draft)

    def keep(self, draft: Draft) -> None:
        self._of(draft).keep(draft)

    def shelve(self, draft: Draft) -> None:
        self._of(draft).shelve(draft)

    def discard(self, draft: Draft) -> None:
        self._of(draft).discard(draft)

    def hold(self, draft: Draft) -> None:
        self._of(draft).hold(draft)

    def prolong(self, draft: Draft) -> None:
        self._of(draft).prolong(draft)

    def recall(self, draft: Draft) -> bool:
        return self._of(draft).recall(draft)

    def holds(self, draft: Draft) -> bool:
        return self._of(draft).holds(draft)

    def announced(self, draft: Draft) -> None:
        self._of(draft).announced(draft)

    def collect(self, now: bool = False) -> list[tuple[Draft, Delivery]]:
        return [fate for outbox in self._outboxes().values() for fate in outbox.collect(now)]

    def waiting(self) -> list[Draft]:
        boxes = self._outboxes().items()
        return [self.owned_by(name, draft) for name, outbox in boxes for draft in outbox.waiting()]

    def news(self) -> list[Draft]:
        boxes = self._outboxes().items()
        return [self.owned_by(name, draft) for name, outbox in boxes for draft in outbox.news()]

    def is_new(self, address: str) -> bool:
        is_known = address.lower() in self.written_to()
        return not is_known and all(box.is_new(address) for box in self._outboxes().values())

    def written_to(self) -> set[str]:
        return {address for outbox in self._outboxes().values() for address in outbox.written_to()}

    def _as_of(self, account: str, draft: Draft) -> Draft:
        """The ids that it holds mean nothing in the other account, and the signature changes."""
        tail = draft.tail.removeprefix(self._of(draft).signed(Draft()).tail).lstrip("\n")
        new = replace(draft, id=secrets.token_hex(12), tail=tail, answers="", stored="")
        return self.signed(self.owned_by(account, new))

    def _default(self) -> str:
        boxes = self._outboxes()
        if self._preferred in boxes:
            return self._preferred
        return next((name for name in boxes if boxes[name].can_send(Draft())), next(iter(boxes)))

    def _of(self, draft: Draft) -> Outbox:
        return self._outboxes()[self.account_of(draft)]
