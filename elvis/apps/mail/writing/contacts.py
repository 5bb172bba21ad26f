"""Says what is known of a contact, lists the contacts, and undoes a change to them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.feature import Feature, View
from elvis.apps.mail.passages import passage_of
from elvis.apps.mail.writing.acquaintances import Acquaintances
from elvis.dialogue.design import Route, State
from elvis.dialogue.prompt import Passage
from elvis.mail.contacts import numbers_in_signature
from elvis.mail.store import Envelope, MailError

_MAX_LISTED = 8
_MAX_SIGNATURES = 3
_GIVES_A_NUMBER = re.compile(
    r"(?i)\b(?:call|ring|phone|cell|mobile|text|reach|tel|my (?:\w+ )?number)\b"
    r".{0,40}?\d(?:[ ().-]{0,2}\d){6}"
)


@dataclass(frozen=True)
class Card:
    """What is known of a contact."""

    name: str
    addresses: Sequence[str]
    numbers: Passage
    from_signature: bool
    mention: Passage
    """If no number is known: a sentence of theirs that gives one."""


def _restore_book(agent: MailAgent) -> None:
    assert agent.changes[-1].contacts
    before, after = agent.changes[-1].contacts
    agent.store.outbox.address_book.change(lambda now: now.following(after, before))
    agent.changes = agent.changes[:-1]
    agent.note(outcome="restored")


class ContactsView(View):
    """What a prompt may say of contacts."""

    @property
    def card(self) -> Card | None:
        if not (contact := self.turn.contact):
            return None
        known = Acquaintances(self._agent).all
        same = [one for one in known if contact.name and one.name == contact.name] or [contact]
        addresses = [one.address for one in same if one.address]
        saved = list(dict.fromkeys(number for one in same for number in one.numbers))
        numbers = saved or self._signed_numbers(addresses)
        name = contact.name or contact.address
        is_wanted = not numbers and self.turn.outcome == "number"
        mention = passage_of(self._mention(addresses) if is_wanted else "")
        return Card(name, addresses, passage_of(", or ".join(numbers)), not saved, mention)

    @property
    def contact_names(self) -> list[str]:
        return self._contact_names()[:_MAX_LISTED]

    @property
    def contact_count(self) -> int:
        return len(self._contact_names())

    def _contact_names(self) -> list[str]:
        return list(
            dict.fromkeys(one.name or one.address for one in Acquaintances(self._agent).people)
        )

    def _signed_numbers(self, addresses: Sequence[str]) -> list[str]:
        for message in self._latest_from(addresses):
            with suppress(MailError):
                if numbers := numbers_in_signature(self._agent.store.outbox.whole_message(message)):
                    return numbers
        return []

    def _mention(self, addresses: Sequence[str]) -> str:
        """It is quoted whole, since the number may be somebody else's."""
        for message in self._latest_from(addresses):
            with suppress(MailError):
                sentences = (each.text for each in passage_of(self._agent.store.body(message).text))
                if found := next(filter(_GIVES_A_NUMBER.search, sentences), None):
                    return found
        return ""

    def _latest_from(self, addresses: Sequence[str]) -> list[Envelope]:
        wanted = {*map(str.lower, addresses)}
        own = (m for m in self._agent.everything.messages if m.address.lower() in wanted)
        return list(islice((m for m in own if not m.failed_check), _MAX_SIGNATURES))


FEATURE = Feature(
    states=(State("contact"),),
    routes=(
        Route(
            "undo",
            "contact",
            when=lambda a: a.changes and a.changes[-1].contacts,
            do=_restore_book,
            lasting=True,
        ),
    ),
    view=ContactsView,
    view_parts=(Card,),
)
