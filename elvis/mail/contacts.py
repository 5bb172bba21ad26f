"""One person's address book: the contacts that they saved, and what they call them.

It is an owner-only JSON file for each mailbox. Those whom the user merely writes to or hears from
are found in the mail itself, so the book holds only which of them were told to be forgotten.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from email.message import Message
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

from elvis.errors import ElvisError
from elvis.mail.drafts import contents
from elvis.mail.files import user_folder, write_private
from elvis.mail.store import MailError, Trouble
from elvis.mail.text import headers
from elvis.tts.text_normalization.words import printable

FORMAT = 1
MAX_VCARD_BYTES = 50_000_000
MAX_CONTACTS = 20_000
MAX_CARD_FIELDS = 100
"""Names, addresses and numbers on one card."""
MAX_FIELD_CHARACTERS = 2_000

_CARD = re.compile(r"(?ims)^BEGIN:VCARD\b.*?(?:^END:VCARD|(?=^BEGIN:VCARD)|\Z)")
_USED_PROPERTY = re.compile(r"(?i)(?:[\w-]+\.)?(?:FN|N|NICKNAME|ORG|EMAIL|TEL)[;:]")
_SOFT_BREAK = re.compile(r"(?im)^(?=[^:\n]*QUOTED-PRINTABLE)[^:\n]*+:(?:.*=\n)+")
_HISTORY = re.compile(
    r"(?im)^[ \t]*+(?:>|On .{0,200}(?:\n.{0,200})?wrote:|From: "
    r"|-{2,} ?(?:Original|Forwarded)|Begin forw)"
)
_NUMBER = re.compile(r"(?<![\w/=#-])(?!\d{4}-\d\d-\d\d)\+?\(?\d(?:[ ().-]{0,2}\d){6,14}(?![\w/])")
_NUMBER_LABEL = re.compile(
    r"(?i)(?:^|[|,•·]|\b(?:tel|(?:tele)?phone|mobile?|cell|office|direct|work|ph|[tmpcod])\b)\W*$"
)
_SIGNATURE_LINES = 12


@dataclass(frozen=True)
class Contact:
    """Somebody to write to. A person with two addresses is two contacts with one name."""

    name: str
    address: str
    """Empty if only a number is known."""
    numbers: tuple[str, ...] = ()
    nicknames: tuple[str, ...] = ()
    """What else the user calls them, such as "boss" or "mom"."""

    @property
    def key(self) -> str:
        return self.address.lower() or self.name.casefold()


@dataclass(frozen=True)
class Entries:
    """What an address book holds."""

    contacts: tuple[Contact, ...] = ()
    forgotten: tuple[str, ...] = ()
    """Addresses that the mail may not make contacts again."""

    def adding(self, new: Iterable[Contact]) -> Self:
        """One who is there already keeps their numbers and nicknames."""
        kept = {contact.key: contact for contact in self.contacts}
        for contact in new:
            old = kept.get(contact.key, contact)
            kept[contact.key] = Contact(
                contact.name or old.name,
                contact.address,
                tuple(dict.fromkeys((*contact.numbers, *old.numbers))),
                tuple(dict.fromkeys((*contact.nicknames, *old.nicknames))),
            )
        forgotten = tuple(key for key in self.forgotten if key not in kept)
        return replace(self, contacts=tuple(kept.values()), forgotten=forgotten)

    def without(self, contact: Contact) -> Self:
        contacts = tuple(other for other in self.contacts if other.key != contact.key)
        return replace(self, contacts=contacts, forgotten=(*self.forgotten, contact.key))

    def following(self, before: "Entries", after: "Entries", takes_new: bool = True) -> Self:
        """With the change that led from `before` to `after`, and otherwise as it is."""
        old, new = ({one.key: one for one in entries.contacts} for entries in (before, after))
        own = {one.key: one for one in self.contacts}
        added = {key: one for key, one in new.items() if takes_new and key not in old}
        kept = (
            one if old.get(key) == new.get(key) else new.get(key)
            for key, one in (own | added).items()
        )
        remembered = {*before.forgotten} - {*after.forgotten}
        newly = (key for key in after.forgotten if key not in before.forgotten)
        forgotten = tuple(key for key in (*self.forgotten, *newly) if key not in remembered)
        return replace(self, contacts=tuple(filter(None, kept)), forgotten=forgotten)

    def without_nickname(self, nickname: str) -> Self:
        contacts = (
            replace(one, nicknames=tuple(other for other in one.nicknames if other != nickname))
            for one in self.contacts
        )
        return replace(self, contacts=tuple(contacts))


class AddressBook:
    """The entries of one mailbox's owner. A sample has no `mailbox`, and its book lasts a call."""

    def __init__(self, mailbox: str | None) -> None:
        name = sha256(ascii(mailbox).encode()).hexdigest()[:24]
        self.path = user_folder("data") / "contacts" / f"{name}.json" if mailbox else None
        self._in_memory = Entries()
        self._parsed = lru_cache(1)(_entries)

    def read(self) -> Entries:
        if not self.path:
            return self._in_memory
        try:
            return self._parsed(self.path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return Entries()
        except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
            message = f"Cannot read the contacts in {self.path} ({error}). Mend or move that file."
            raise MailError(Trouble.REFUSED, message) from None

    def change(self, edit: Callable[[Entries], Entries]) -> None:
        """Under a lock, so that two calls of one person lose nothing of each other's."""
        if not self.path:
            self._in_memory = edit(self._in_memory)
            return
        from filelock import FileLock

        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.path.with_suffix(".lock"), timeout=5, mode=0o600):
                entries = edit(self.read())
                if len(entries.contacts) > MAX_CONTACTS:
                    message = f"An address book holds {MAX_CONTACTS:,} contacts. Import fewer."
                    raise MailError(Trouble.REFUSED, message)
                saved = json.dumps({"format": FORMAT, **asdict(entries)}, indent=1)
                write_private(self.path, saved.encode())
        except OSError as error:
            message = f"Cannot keep contacts in {self.path}: {error}. Check the folder."
            raise MailError(Trouble.REFUSED, message) from None


def _entries(data: bytes) -> Entries:
    saved = json.loads(data)
    if saved["format"] != FORMAT:
        raise ValueError("another version of ELVIS wrote it")
    contacts = (
        Contact(one["name"], one["address"], (*one["numbers"],), (*one["nicknames"],))
        for one in saved["contacts"]
    )
    return Entries(tuple(contacts), tuple(saved["forgotten"]))


def read_vcards(path: Path) -> tuple[list[Contact], list[str]]:
    """The contacts in a file of vCard 2.1, 3 or 4, and a line on each thing that was left out."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_VCARD_BYTES + 1)
    except OSError as error:
        raise ElvisError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(data) > MAX_VCARD_BYTES:
        raise ElvisError(f"{path} is over {MAX_VCARD_BYTES // 10**6} MB. Export it without photos.")
    text = re.sub(r"\r\n?", "\n", headers.decoded(data)).replace("\ufeff", "")
    if not (cards := _CARD.findall(text)):
        raise ElvisError(f"{path} has no line BEGIN:VCARD. Export the contacts as vCard (.vcf).")
    if len(cards) > MAX_CONTACTS:
        raise ElvisError(f"{path} has over {MAX_CONTACTS:,} cards. Export fewer.")
    contacts: list[Contact] = []
    faults: list[str] = []
    for number, card in enumerate(cards, 1):
        try:
            found = list(_contacts_in(card))
        except ValueError as error:
            faults.append(f"Card {number} was left out: {error}.")
            continue
        for one in found:
            if one.address and not headers.PLAIN_ADDRESS.fullmatch(one.address):
                faults.append(f"Card {number}: {one.address} is not an address that ELVIS can use.")
            else:
                contacts.append(one)
    return contacts, faults


def _contacts_in(card: str) -> Iterator[Contact]:
    fields = _fields(card)

    def texts(name: str) -> list[str]:
        values = (line.value for line in fields.get(name, ()))
        parts = (" ".join(value) if isinstance(value, list) else str(value) for value in values)
        return [text for part in parts if (text := " ".join(printable(part).split()))]

    name = next(iter([*texts("fn"), *texts("n"), *texts("org")]), "")
    numbers = tuple(number.removeprefix("tel:") for number in texts("tel"))
    nicknames = tuple(one.strip() for text in texts("nickname") for one in text.split(","))
    addresses = [address.removeprefix("mailto:") for address in texts("email")]
    if not (addresses or (name and numbers)):
        raise ValueError(f"{name or 'it'} has no address or number")
    for address in addresses or [""]:
        yield Contact("" if "@" in name else name, address, numbers, nicknames)


def _fields(card: str) -> Any:
    """Only those that ELVIS uses are parsed, so a photo or a program's own field does no harm."""
    import vobject

    if not card.upper().endswith("END:VCARD"):
        raise ValueError("it has no line END:VCARD")
    unfolded = re.sub(r"\n[ \t]", "", _SOFT_BREAK.sub(lambda m: m[0].replace("=\n", ""), card))
    used = list(filter(_USED_PROPERTY.match, unfolded.split("\n")))
    if len(used) > MAX_CARD_FIELDS or any(len(line) > MAX_FIELD_CHARACTERS for line in used):
        raise ValueError(
            f"it has over {MAX_CARD_FIELDS} names, addresses and numbers, "
            f"or one of over {MAX_FIELD_CHARACTERS:,} characters"
        )
    try:
        fields = vobject.readOne("\n".join(["BEGIN:VCARD", *used, "END:VCARD"])).contents
    except (vobject.base.VObjectError, LookupError, TypeError) as error:
        raise ValueError(" ".join(str(error).split())) from None
    for line in fields.get("tel", [])[:]:
        if "fax" in str([line.params, line.singletonparams]).lower():
            fields["tel"].remove(line)
    return fields


def numbers_in_signature(message: Message) -> list[str]:
    """The phone numbers below the sender's name, and none from the text or from what it quotes."""
    written = contents(message)[0][:100_000]
    history = _HISTORY.search(written)
    own = written[: history.start() if history else None]
    lines = [line.strip()[:200] for line in own.splitlines() if line.strip()][-_SIGNATURE_LINES:]
    names = set(re.findall(r"\w+", headers.sender(message)[0].casefold()))
    for place, line in enumerate(lines):
        if line == "--" or names.intersection(re.findall(r"\w+", line.casefold())[:1]):
            return [
                found[0]
                for below in lines[place:]
                for found in _NUMBER.finditer(below)
                if _NUMBER_LABEL.search(below[: found.start()])
                and not below[found.end() :].lower().lstrip(" (").startswith("fax)")
            ]
    return []
