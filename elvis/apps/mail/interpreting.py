"""Turns what was heard into what may have been meant, given the mail that is there."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, product
from typing import Any

from elvis.apps.mail.lexicon import about, telling_words
from elvis.apps.mail.people import Correspondents, Sender, is_called
from elvis.apps.mail.selection import Messages, Selection
from elvis.apps.mail.times import MONTHS
from elvis.mail.contacts import Contact
from elvis.mail.sentences import topic_of
from elvis.mail.store import Action
from elvis.nlu import Meaning

ABSENT = "absent_sender"
"""The slot for those of several senders who have no mail here."""

_SENDER_SLOTS = ("sender", "spare_sender")
_CONJUNCTION = re.compile(r" (?:and|or) ", re.IGNORECASE)
_AFTERTHOUGHT = re.compile(r" (?:for|to|if|as|again|today|first|next|too|right|mate)\b.*", re.I)
_PRONOUNS = ("he", "him", "his", "she", "her", "they", "them", "it", "that")
_NAMESAKE = "the other address"
_MAX_COMBINATIONS = 16
_GUESSED_MESSAGES = 5
_MAX_SEARCHED_ON_A_GUESS = 5_000


def requests(
    readings: Sequence[Meaning], people: Correspondents, everything: Selection, selection: Selection
) -> list[Meaning]:
    """One request for each sender who may be meant, and none twice in other words."""
    meanings = [_with_nearest_subject(meaning, everything.messages) for meaning in readings]
    for slot in _SENDER_SLOTS:
        meanings = [
            m for one in meanings for m in _with_senders(one, slot, people, everything, selection)
        ]
    if len(meanings) == 1:
        return meanings
    distinct: dict[object, Meaning] = {}
    for meaning in meanings:
        # "The message from Kim" and "the messages from Kim" sound too alike to ask about.
        slots = {name: value for name, value in meaning.slots.items() if value != "one"}
        if "subject" in slots:
            found = about(str(slots["subject"]), everything.messages)
            slots["subject"] = [message.id for message in found]
            if slots["subject"]:
                meaning = replace(meaning, free_slots=meaning.free_slots - {"subject"})
        distinct.setdefault((meaning.intent, repr(sorted(slots.items()))), meaning)
    return list(distinct.values())


def with_sound_alikes(meanings: Sequence[Meaning], people: Correspondents) -> Sequence[Meaning]:
    """A name that fits nobody may be misspelt. Whoever it sounds like is asked about."""
    if len(meanings) > 1 or "sender" not in meanings[0].free_slots:
        return meanings
    said, free = meanings[0].slots, meanings[0].free_slots - {"sender"}
    alike = people.sounding_like(said["sender"])
    return [*meanings, *(Meaning(meanings[0].intent, {**said, "sender": s}, free) for s in alike)]


def for_all_senders(meanings: Sequence[Meaning]) -> Meaning | None:
    """One request, if these differ only in their sender."""
    senders = [m.slots["sender"] for m in meanings if isinstance(m.slots.get("sender"), Sender)]
    if len(senders) < len(meanings):
        return None
    joined = Sender.joined(senders)
    first, *others = (replace(m, slots={**m.slots, "sender": joined}) for m in meanings)
    return first if all(other == first for other in others) else None


def by_nickname(meaning: Meaning, saved: Sequence[Contact], people: Correspondents) -> Meaning:
    """With "my boss" as the sender at the address that the user gave for them."""
    said = str(meaning.slots.get("sender", ""))
    keys = {one.key for one in saved if any(is_called(name, said) for name in one.nicknames)}
    own = [one for one in people.all if one.origins[0].address.lower() in keys and not one.suspect]
    if not own:
        return meaning
    slots = {**meaning.slots, "sender": Sender.joined(own)}
    return replace(meaning, slots=slots, free_slots=meaning.free_slots - {"sender"})


def nearest_subject(said: str, messages: Messages) -> str:
    """Those of the words that some subject has, if none has them all."""
    if about(said, messages):
        return said
    found = " ".join(word for word in telling_words(said) if about(word, messages))
    return found if found and about(found, messages) else said


def _with_nearest_subject(meaning: Meaning, messages: Messages) -> Meaning:
    """Open wording is loose about a topic. An act takes only the mail that fits it whole."""
    if (
        not meaning.inferred
        or "subject" not in meaning.free_slots
        or meaning.intent in (*Action, "compose")
    ):
        return meaning
    subject = nearest_subject(meaning.slots["subject"], messages)
    return replace(meaning, slots={**meaning.slots, "subject": subject})


def likely_requests(selection: Selection, everything: Selection) -> list[Meaning]:
    small = len(everything.messages) <= _MAX_SEARCHED_ON_A_GUESS
    latest = everything.messages[:_GUESSED_MESSAGES] if small else ()
    return [
        Meaning("next"),
        *([Meaning("delete")] if selection.current else []),
        *(Meaning("read", {"sender": name}) for name in dict.fromkeys(m.sender for m in latest)),
        Meaning("summarize"),
        Meaning("read"),
        Meaning("read", {"status": "new"}),
        Meaning("read", {"scope": "all"}),
        *map(Meaning, ("help", "count", "stop", "inbox", "goodbye")),
        *([Meaning("previous"), Meaning("who"), Meaning("when")] if selection.current else []),
    ]


def _with_senders(
    meaning: Meaning, slot: str, people: Correspondents, everything: Selection, selection: Selection
) -> Iterator[Meaning]:
    if slot not in meaning.slots or isinstance(meaning.slots[slot], Sender):
        yield meaning
        return
    own = [name for name in (slot, f"{slot}2", f"{slot}3") if name in meaning.slots]
    names = [str(meaning.slots[name]) for name in own]

    def having(**slots: Any) -> Meaning:
        rest = {name: value for name, value in meaning.slots.items() if name not in own}
        return replace(meaning, slots=slots | rest, free_slots=meaning.free_slots - {*own})

    # Before an act every namesake is asked about. Otherwise suspects are only mentioned.
    careful = meaning.intent in tuple(Action)
    called = partial(_senders, people, everything, selection, careful=careful)
    choices = list(map(called, names))
    if choices == [[]] and len(parts := _CONJUNCTION.split(names[0])) > 1:
        names, choices = parts, list(map(called, parts))
    if choices == [[]] and names[0].lower() in MONTHS:
        yield having(**{slot.replace("sender", "day"): names[0].title()})
        return
    # A request for two people may go on with the one who has mail, but no exception is dropped.
    if slot == "sender" and meaning.slots.get("scope") != "except" and any(choices):
        if absent := [name for name, found in zip(names, choices, strict=True) if not found]:
            meaning = replace(meaning, slots={**meaning.slots, ABSENT: " or ".join(absent)})
        choices = [*filter(None, choices)]
    if not all(choices):
        yield replace(meaning, free_slots=meaning.free_slots | {slot})
        # "Kim for us" may be Kim, and both readings get a question.
        shorter = _AFTERTHOUGHT.sub("", names[0])
        choices = [people.called(shorter) if shorter != names[0] else []]
    for several in islice(product(*choices), _MAX_COMBINATIONS):
        yield having(**{slot: Sender.joined(list(dict.fromkeys(several)))})


def _senders(
    people: Correspondents, everything: Selection, selection: Selection, said: str, careful: bool
) -> list[Sender]:
    in_mind = selection.filter.sender
    if said.lower() in _PRONOUNS and selection.current:
        return [people.at_address_of(selection.current)]
    if isinstance(in_mind, Sender) and said.lower() in _PRONOUNS:
        return [in_mind]
    if isinstance(in_mind, Sender) and said == _NAMESAKE:
        return people.namesakes(in_mind)
    found = people.called(said)
    if not careful:
        found = [one for one in found if not one.suspect] or found
    if len(found) > 1 and selection.current and not careful:
        # In the middle of a thread, a first name means the one who takes part in it.
        thread = about(topic_of(selection.current.subject), everything.messages)
        taking_part = [one for one in found if one.wrote(thread)]
        found = taking_part if len(taking_part) == 1 and len(thread) > 1 else found
    if len(found) < 2 or not selection.filter or in_mind:
        return found
    # Among mail on one subject, a first name that fits only one of its senders is enough.
    here = [one for one in found if one.wrote(selection.messages)]
    return here if len(here) == 1 else found
