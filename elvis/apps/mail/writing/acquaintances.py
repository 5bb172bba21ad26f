"""Whom the user knows: saved contacts, those whom they write to, and those whom they hear from."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.people import Origin, is_called, origin_of, sounds_like
from elvis.mail import senders
from elvis.mail.contacts import Contact
from elvis.mail.senders import SenderKind
from elvis.mail.store import Envelope, MailError, Place
from elvis.mail.text.headers import PLAIN_ADDRESS, UNKNOWN_SENDER, person
from elvis.nlu import words_of

_RELATION = re.compile(
    r"(?:(?:big|little|older|younger|best|line) )?(?:mom|dad|wife|husband|spouse|partner|son|"
    r"daughter|sister|brother|boss|manager|supervisor|(?:girl|boy)friend|fiancee?|aunt|uncle|cousin|"
    r"grand(?:ma|pa|mother|father|son|daughter)|granny|niece|nephew|assistant|secretary|doctor|"
    r"dentist|lawyer|accountant|landlord|landlady|teacher|coach|bro|sis|best friend)(?: in law)?"
)
_ANYBODY = re.compile(
    r"(?:(?:this|that|the|an?|new) )*(?:friend|co ?worker|colleague|neighbou?r|client|customer|"
    r"contact|person|(?:e ?mail )?address|e ?mail|family member|relative|someone|somebody)s?"
)
_SAME_RELATION = {"mum": "mom", "mother": "mom", "mommy": "mom", "mummy": "mom"}
_SAME_RELATION |= {"father": "dad", "daddy": "dad"}
_OWNED = re.compile(r"(?i)(?:my|our) ")
_FILLERS = frozenset(words_of("the one at dot my with from address"))
_LEAVES_A_LIST = re.compile(r"(?i)unsub|leave|opt.?out|remove")
_NOT_HEARD_FROM = (Place.JUNK, Place.TRASH, Place.SENT, Place.DRAFTS)
_MAX_SOUNDED = 2_000


def nickname_in(said: str) -> str:
    """The relation in "Mom" or "my piano teacher"; empty for a name, or for just any "friend"."""
    words = words_of(said)[bool(_OWNED.match(said)) :]
    relation = " ".join(_SAME_RELATION.get(word, word) for word in words)
    is_relation = _RELATION.fullmatch(relation) or (_OWNED.match(said) and name_in(said) == said)
    return relation if is_relation and not names_nobody(said) else ""


def names_nobody(said: str) -> bool:
    words = " ".join(words_of(said)[bool(_OWNED.match(said)) :])
    return not words or bool(_ANYBODY.fullmatch(words))


def name_in(said: str) -> str:
    """The name in "my friend Rohit"."""
    words = said.split()[bool(_OWNED.match(said)) :]
    first = " ".join(words_of(" ".join(words[:1])))
    is_described = _RELATION.fullmatch(first) or _ANYBODY.fullmatch(first)
    has_name = len(words) > 1 and not _RELATION.fullmatch(" ".join(words).lower())
    return " ".join(words[1:]) if is_described and has_name else said


def fits(contact: Contact, said: str) -> bool:
    """By name, or by name and address together, as in "Kim at Northwind"."""
    wanted = {*words_of(said)} - _FILLERS
    return is_called(contact.name, said) or (
        bool(wanted) and wanted <= {*words_of(f"{contact.name} {contact.address}")}
    )


def contact_of(message: Envelope) -> Contact:
    is_named = "@" not in message.sender and message.sender != UNKNOWN_SENDER
    return Contact(message.sender if is_named else "", message.address)


class Acquaintances:
    """Everybody whom one turn may take a name for. No sender who may be forged is among them."""

    def __init__(self, agent: MailAgent) -> None:
        entries = agent.store.outbox.address_book.read()
        self.saved = entries.contacts
        trusted = [*self.saved, *_written_to(agent)]
        heard = _heard_from(agent, trusted)
        self._firms = {
            one.address.lower()
            for one in heard
            if one.kind not in (SenderKind.PERSON, SenderKind.LIST)
        }
        self._firms -= {one.key for one in trusted}
        found: dict[str, Contact] = {}
        for one in (
            *trusted,
            *(Contact(o.sender * ("@" not in o.sender), o.address) for o in heard),
        ):
            known = found.setdefault(one.key, one)
            found[one.key] = known if known.name else replace(known, name=one.name)
        for key in entries.forgotten:
            found.pop(key, None)
        self.all = list(found.values())
        self.people = [one for one in self.all if one.name and one.key not in self._firms]

    def at(self, address: str) -> Contact | None:
        return next((one for one in self.all if one.key == address.lower()), None)

    def called(self, said: str) -> list[Contact]:
        """A relation fits only whom the user said, since anyone can sign a message "Mom"."""
        nickname = nickname_in(said)
        wanted = nickname or " ".join(words_of(said))
        nicknamed = [
            one
            for one in self.saved
            if any(wanted in (nickname_in(own), " ".join(words_of(own))) for own in one.nicknames)
        ]
        if nickname:
            return nicknamed or [one for one in self.saved if is_called(one.name, nickname)]
        said = name_in(said)
        named = [one for one in self.all if one in nicknamed or is_called(one.name, said)]
        found = named or [one for one in self.all if fits(one, said)]
        return [one for one in found if one.key not in self._firms] or found

    def like(self, said: str) -> list[Contact]:
        """Those who are worth a question, where nobody is `called` so."""
        return [one for one in self.all[:_MAX_SOUNDED] if sounds_like(one.name, name_in(said))]


def _written_to(agent: MailAgent) -> Iterator[Contact]:
    with suppress(MailError):  # The others can still be named.
        for name, address in agent.store.outbox.correspondents():
            if PLAIN_ADDRESS.fullmatch(address) and (name or not _LEAVES_A_LIST.search(address)):
                name = person(f'"{name}" <{address}>')[0]
                yield Contact("" if "@" in name else name, address)


def _heard_from(agent: MailAgent, trusted: Sequence[Contact]) -> list[Origin]:
    store, places = agent.store, agent.store.places()
    messages: list[Envelope] = []
    for folder in dict.fromkeys(
        filter(None, (agent.folder, store.home, places.get(Place.ARCHIVE)))
    ):
        if folder not in map(places.get, _NOT_HEARD_FROM):
            with suppress(MailError):
                is_open = folder == agent.folder
                messages += agent.everything.messages if is_open else store.glance(folder) or ()
    messages.sort(key=lambda message: -message.date.timestamp() if message.date else 0)
    heard = [Origin(*origin) for origin in dict.fromkeys(map(origin_of, messages))]
    senior = [Origin(one.name, one.address, "", False, SenderKind.PERSON) for one in trusted]
    directory = senders.SenderDirectory([*heard, *senior], [one.address for one in trusted])
    suspects = {o for sender in agent.people.all if sender.suspect for o in sender.origins}
    return [
        one
        for one in heard
        if PLAIN_ADDRESS.fullmatch(one.address)
        and not (one.failed_check or directory.usual_address(one) or one in suspects)
        # A list or a service that writes under somebody's name is not that person.
        and not (senders.via(one) or " via " in one.sender or one.sender == UNKNOWN_SENDER)
    ]
