"""Finds the mail that a caller means by "the power bill" or "the one from the school".

Such words need not be a subject's or a sender's own. They are tried as a sender with a subject,
as a description of a sender, and last as a search. Whatever ELVIS then does, it names the message.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from elvis.apps.mail.agent import ACTS, MailAgent
from elvis.apps.mail.interpreting import by_nickname
from elvis.apps.mail.lexicon import about, telling_words
from elvis.apps.mail.searching import finder_for, query_of
from elvis.apps.mail.times import period_of, slots_of
from elvis.apps.mail.trades import ALIKE, most_like
from elvis.apps.mail.writing.acquaintances import Acquaintances, nickname_in
from elvis.mail.search.query import Query, is_description, is_question
from elvis.mail.search.query import telling_words as query_words
from elvis.mail.senders import SenderKind
from elvis.mail.sentences import topic_of
from elvis.nlu import OTHER, SPARE, Meaning, Recognition, Verdict, words_of

_ON_A_MESSAGE = (
    *(*ACTS, "forward", "reply", "reply_all", "rsvp", "unsubscribe"),
    *("gist", "read_thread", "read_attachment"),
)
_LOOKING = ("read", "count", "summarize", "who", "when")
_NEVER_GUESSED = ("goodbye", "yes", "no", "search", "ask")
_ARTICLE = re.compile(r"(?i)\b(?:the|my|our|that) ")
_A_MESSAGE = re.compile(r"(?i)mail|\b(?:messages?|ones?|inbox|thread|conversation)\b")
_MERE_MAIL = frozenset(("stuff", "thing", "things", "ones", "emails", "note", "newsletter"))
FAINT = 0.4
"""A confidence at which ELVIS offers a request before serving it."""
_THEIR_MAIL = re.compile(
    r"(?i)\b(?:(?:his|her|their) (?:\w+ ){0,2}(?:(?:e-?)?mails?|messages?|ones?|stuff|newsletters)"
    r"|(?:they|s?he)(?:['’]\w+| ha(?:ve|s))? (?:ever )?sent(?! (?:it|that|this))"
    r"|from (?:him|her|them))\b"
)
_THE_SAME = re.compile(
    r"(?i)(?:(?:and|now|okay|oh),? )*"
    r"(?:(?:do )?(?:the )?same (?:thing )?(?:for|with) (.+?)(?: too)?"
    r"|(.+?)(?: can go)? (?:too|as well))\W*"
)
_MAX_WORDS, _MAX_SIGNED = 6, 25
_FITTING = -6.0
"""The least score of a search's best message, for it to be the one that was named."""


def grounded(agent: MailAgent, heard: Recognition) -> Recognition:
    """With its sender and subject in the mailbox's own words, where those can be found."""
    first = heard.meaning
    if again := _once_more(agent, heard):
        return again
    if first and first.intent in (*ACTS, *_LOOKING, "ask", "unsubscribe"):
        heard = replace(heard, meaning=(first := _with_implied(agent, first, heard.text)))
    if is_description(heard.text) and not (first and first.intent in _ON_A_MESSAGE):
        return heard
    if first is None or first.intent == OTHER:
        return _if_it_names_mail(agent, heard)
    if first.intent not in (*_ON_A_MESSAGE, *_LOOKING, "contact"):
        return heard
    heard = _with_described(agent, heard, first)
    heard = _without_mere_words(agent, heard)
    then = heard.then and _with_message(agent, heard.then, heard.text)
    return replace(
        heard, meaning=_with_message(agent, heard.meaning or first, heard.text), then=then
    )


def _without_mere_words(agent: MailAgent, heard: Recognition) -> Recognition:
    """A word that seemed left over may be the rest of the sender's name, or mean just "mail"."""
    said = heard.meaning.slots.get("sender") if heard.meaning else None
    name = words_of(" ".join(agent.people.called(str(said)))) if said else []
    known = {word.removesuffix("s") for word in (*name, *_MERE_MAIL)}
    lost = (word for word in heard.unplaced.split() if word.lower().removesuffix("s") not in known)
    return replace(heard, unplaced=" ".join(lost))


def _with_message(agent: MailAgent, first: Meaning, text: str) -> Meaning:
    said = str(first.slots.get("subject", ""))
    is_reply = said and first.intent in ("reply", "reply_all")
    if is_reply and re.search(rf"(?i)\bask\w* (?:\w+ ){{0,3}}{re.escape(said)}", text):
        # "Reply asking for the slides" names no message by them.
        slots = {"topic" if slot == "subject" else slot: v for slot, v in first.slots.items()}
        return replace(first, slots=slots, free_slots=first.free_slots - {"subject"})
    meaning = _in_its_words(agent, first, text)
    if first.intent in _ON_A_MESSAGE and "subject" in meaning.slots and not _exists(agent, meaning):
        meaning = _searched(agent, meaning)
        is_of_mail = _A_MESSAGE.search(text) or "sender" in meaning.slots
        if first.intent in ACTS and not (is_of_mail or _exists(agent, meaning)):
            return Meaning(OTHER, {"mood": "unanswered"}, inferred=True)
    return meaning


def _with_described(agent: MailAgent, heard: Recognition, meaning: Meaning) -> Recognition:
    """With the sender whom "the dentist" describes. ELVIS asks first if that is only a guess."""
    slot = "person" if meaning.intent == "contact" else "sender"
    said = _ARTICLE.sub("", str(meaning.slots.get(slot, "")))
    if not said or agent.people.called(said) or Acquaintances(agent).called(f"my {said}"):
        return heard
    is_described = said.islower() and re.search(rf"{_ARTICLE.pattern}{re.escape(said)}", heard.text)
    alike = _signing_as(agent, said) or (most_like(agent, said) if is_described else None)
    alike = alike or (_speaking_of(agent, said) if is_described else None)
    if not alike:
        return heard
    slots, free = {**meaning.slots, slot: str(alike[0])}, meaning.free_slots - {slot}
    # An act has a question of its own, and a contact is answered by name.
    is_asked = alike[1] < ALIKE and meaning.intent in _LOOKING
    confidence = min(heard.confidence, FAINT) if is_asked else heard.confidence
    found = replace(meaning, slots=slots, free_slots=free, inferred=True)
    return replace(heard, meaning=found, confidence=confidence)


def _signing_as(agent: MailAgent, said: str) -> tuple[str, float] | None:
    """Who ends a message with "Mum". Anybody could, so it is never more than a guess."""
    if not (relation := nickname_in(said)):
        return None
    people = (m for m in agent.everything.messages if m.kind is SenderKind.PERSON)
    query = query_of(agent, Meaning("search"), f"{said} {relation}")
    is_said = finder_for(agent).has_words(query, 0.5)
    for message in islice(people, _MAX_SIGNED if is_said else 0):
        signed = words_of(agent.store.body(message).text)[-2:]
        if relation in map(nickname_in, signed):
            return message.sender, 0
    return None


def _speaking_of(agent: MailAgent, trade: str) -> tuple[str, float] | None:
    """Whose mail has the word, as a recruiter's has "recruiting". It is only a guess."""
    query = query_of(agent, Meaning("search"), trade)
    finder = finder_for(agent, query.folders)
    hits = finder.search(query) if not nickname_in(trade) and finder.has_words(query, 1) else []
    return next(((hit.entry.envelope.sender, 0) for hit in hits[:1] if not hit.entry.mine), None)


def _with_implied(agent: MailAgent, meaning: Meaning, text: str) -> Meaning:
    """With what a pronoun or the open thread says of whose mail is meant."""
    slots, current = dict(meaning.slots), agent.selection.current
    said = str(slots.get("sender", ""))
    if not said and _THEIR_MAIL.search(text.removesuffix(slots.get("body", ""))):
        return replace(meaning, slots={"sender": "them"} | slots)
    if said == "them" and meaning.intent in _LOOKING and not (current or agent.selection.filter):
        del slots["sender"]  # Nobody is in mind, as in "who wrote, and what did they say".
        return replace(meaning, slots=slots, free_slots=meaning.free_slots - {"sender"})
    if "sender" in meaning.free_slots and not agent.people.called(said) and " " in said:
        times = slots_of(said)  # A wildcard takes "from before Christmas" for a sender.
        if all(period_of(slot, words, agent.clock()) for slot, words in times.items()):
            del slots["sender"]
            return replace(meaning, slots=slots | times, free_slots=frozenset())
    is_of_words = meaning.intent in ("ask", "read") and slots.keys() == {"sender"}
    if current and is_of_words and is_question(text) and len(query_words(text)) <= 3:
        # "And what did Tom think?" asks for his part in the thread.
        topic = topic_of(current.subject)
        thread = [m for m in about(topic, agent.everything.messages) if m.id != current.id]
        if taking_part := [one for one in agent.people.called(said) if one.wrote(thread)]:
            named = {"sender": str(taking_part[0]), "subject": topic}
            return Meaning("read", named)
    return meaning


def _once_more(agent: MailAgent, heard: Recognition) -> Recognition | None:
    """The last act again, for another sender: "same for Groupon", "and Groupon too"."""
    act, said = agent.changes[-1].act if agent.changes else "", _THE_SAME.fullmatch(heard.text)
    words = telling_words(said[1] or said[2]) if said and act in ACTS else []
    name = " ".join(word for word in words if word.lower() not in _MERE_MAIL)
    if not (name and agent.people.called(name)):
        return None
    folder = {"folder": agent.batch.folder} if act == "move" and agent.batch else {}
    meaning = Meaning(act, {"sender": name, **folder}, inferred=True)
    return Recognition(heard.text, Verdict.COMPLETE, meaning, transcript=heard.transcript)


def _if_it_names_mail(agent: MailAgent, heard: Recognition) -> Recognition:
    """What sounded like other talk is a request if it names mail or a person that is here.

    In the middle of a call it takes less, since little else is said there.
    """
    other = heard.otherwise
    if not (other and other.meaning) or other.unplaced or other.meaning.intent in _NEVER_GUESSED:
        return heard
    meaning, is_order = _in_its_words(agent, other.meaning, heard.text), not is_question(heard.text)
    names = (str(meaning.slots.get(slot, "")) for slot in ("sender", "recipient", "person"))
    is_likely = agent.served or any(map(agent.people.called, filter(None, names)))
    if is_order and "subject" in meaning.slots and _exists(agent, meaning):
        other = replace(other, confidence=max(other.confidence, FAINT))
    elif not is_likely or meaning.free_slots & {"sender", "subject"}:
        return heard
    found = replace(other, meaning=meaning, transcript=heard.transcript)
    return found if found.confidence >= FAINT else heard


def _in_its_words(agent: MailAgent, meaning: Meaning, text: str) -> Meaning:
    saved = agent.store.outbox.address_book.read().contacts
    if by_nickname(meaning, saved, agent.people) is not meaning:
        return meaning
    slots, free = dict(meaning.slots), set(meaning.free_slots)
    for prefix in ("", SPARE):
        said = {slot: str(slots.get(prefix + slot, "")) for slot in ("sender", "subject")}
        if (found := _sorted_out(agent, said["sender"], said["subject"], text)) is None:
            continue
        for slot, words in zip(said, found, strict=True):
            slots.pop(prefix + slot, None)
            slots |= {prefix + slot: words} if words else {}
            free -= {prefix + slot} if words != said[slot] else set()
    return replace(meaning, slots=slots, free_slots=frozenset(free))


def _sorted_out(agent: MailAgent, sender: str, subject: str, text: str) -> tuple[str, str] | None:
    """Which of the words are a sender's and which a subject's. None if they stand as they are."""
    messages, people = agent.everything.messages, agent.people
    if sender and not people.called(sender):
        is_plainly_sender = re.search(rf"(?i)\b(?:from|by|to) {re.escape(sender)}", text)
        if is_plainly_sender or subject or f"{sender}'s" in text or is_question(text):
            return None
        return ("", sender) if about(sender, messages) else _split(agent, telling_words(sender))
    if not subject or sender or about(subject, messages):
        return None
    words = [word for word in telling_words(subject) if word.lower() not in _MERE_MAIL]
    if re.search(rf"(?i)\b(?:about|regarding|on) (?:\w+ )?{re.escape(subject)}", text):
        return _split(agent, words) if len(words) > 1 else None
    if (found := _split(agent, words)) or len(words) > 1 or not words:
        return found
    alike = most_like(agent, words[0].lower())  # As in "the dentist one".
    return (str(alike[0]), "") if alike and alike[1] > ALIKE else None


def _split(agent: MailAgent, words: Sequence[str]) -> tuple[str, str] | None:
    """The first words as a sender's name, and any others as a subject of theirs."""
    for cut in range(len(words) if len(words) <= _MAX_WORDS else 0, 0, -1):
        name, rest = " ".join(words[:cut]), " ".join(words[cut:])
        for sender in agent.people.called(name):
            if not rest or about(rest, sender.wrote(agent.everything.messages)):
                return name, rest
    return None


def _exists(agent: MailAgent, meaning: Meaning) -> bool:
    messages = about(str(meaning.slots["subject"]), agent.everything.messages)
    if said := meaning.slots.get("sender"):
        return any(one.wrote(messages) for one in agent.people.called(str(said)))
    return bool(messages)


def _searched(agent: MailAgent, meaning: Meaning) -> Meaning:
    slots: dict[str, Any] = dict(meaning.slots)
    said = str(slots["subject"]) + (f" from {slots['sender']}" if "sender" in slots else "")
    query = query_of(agent, Meaning("search", slots), said)
    finder = finder_for(agent, query.folders)
    has_some = finder.has_words(Query(str(slots["subject"]), folders=query.folders), 0.5)
    hits = finder.search(query) if has_some else []
    if not (hits and hits[0].fits and hits[0].score > _FITTING):
        return meaning
    message = hits[0].entry.envelope
    slots |= {"sender": message.sender, "subject": topic_of(message.subject)}
    return replace(meaning, slots=slots, free_slots=meaning.free_slots - {"sender", "subject"})
