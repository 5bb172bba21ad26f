"""Decides whether an utterance is a search or a question, by what the first reading leaves over.

A reading that accounts for every telling word stands. Where words are left over, or there is no
reading at all, the mail is consulted: if it has an answer, the caller was asking for that.
"""

from dataclasses import replace
from itertools import pairwise

from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.lexicon import about
from elvis.apps.mail.searching import (
    IN_A_FOLDER,
    asks_whether_answered,
    finder_for,
    message_in_mind,
    query_of,
)
from elvis.apps.mail.selecting import is_guessed_name
from elvis.apps.mail.skimming import IN_A_FILE, is_in_attachment
from elvis.apps.mail.times import SLOTS
from elvis.apps.mail.writing.acquaintances import Acquaintances
from elvis.mail.search.query import (
    KINDS_OF_MAIL,
    Query,
    is_description,
    is_question,
    is_request_to_look,
    words_of,
)
from elvis.nlu import OTHER, Meaning, Recognition, Verdict

SEARCHES = ("search", "ask")

_LOOKING = ("read", "read_again", "count", "summarize", "who", "when", "gist")
_A_MESSAGE = frozenset(("email", "mail", "message", "note", "one", *KINDS_OF_MAIL.split("|")))
_OF_THE_MAIL_ITSELF = frozenset(
    words_of(
        "email emails emailed mail mails mailed mailbox message messages inbox sender senders "
        "subject subjects folder folders unread contact contacts write wrote written reply replied "
        "replies hear heard"
    )
)
_POINTING = frozenset(words_of("it that this he she they his her their"))
_PERSONAL = frozenset(words_of("my our we i"))
_KEPT = ("sender", "recipient", "topic", "position", "having", *SLOTS)
_LONG_TOPIC = 3
_NEAR_ANSWER, _NEAR_TOPIC, _NEAR_MATCH = -4.0, -6.0, -9.5
_SOME, _HALF, _MOST = 1 / 3, 0.5, 0.6
"""Shares of a query's words that one message may hold."""


def consulted(agent: MailAgent, heard: Recognition) -> Recognition:
    text, first = heard.text, heard.meaning or Meaning("")
    if heard.meaning and not (first.inferred or first.free_slots):
        return heard
    if "having" in first.slots and is_description(text):  # It only speaks of files or invitations.
        slots = {slot: said for slot, said in first.slots.items() if slot != "having"}
        return as_search(replace(heard, meaning=replace(first, slots=slots)), "search")
    name = str(first.slots["sender"]) if "sender" in first.free_slots else ""
    is_on_a_topic = first.intent in ("read", "count", "summarize") and "subject" in first.slots
    if is_on_a_topic and name and is_guessed_name(name, text) and not agent.people.called(name):
        return as_search(heard, "search")  # As in "any parents been in touch about lice".
    has_form = is_description(text) or is_question(text) or is_request_to_look(text)
    intent = _Reading(agent, heard).better_intent() if has_form else ""
    if intent == OTHER:
        unanswered = Meaning(OTHER, {"mood": "unanswered"}, inferred=True)
        return replace(heard, verdict=Verdict.COMPLETE, meaning=unanswered)
    return as_search(heard, intent or first.intent) if intent or first.intent in SEARCHES else heard


def as_search(heard: Recognition, intent: str) -> Recognition:
    """A search takes the caller's whole words, so none is left over."""
    first = heard.meaning or Meaning("")
    then = heard.then if first.intent in SEARCHES and not is_description(heard.text) else None
    if intent == "ask" and Query(heard.text, is_question=True).parts[1:]:
        then = None  # Both parts are answered together.
    meaning = Meaning(intent, _kept(first), inferred=True)
    return Recognition(
        heard.text, Verdict.COMPLETE, meaning, transcript=heard.transcript, then=then
    )


def _kept(meaning: Meaning) -> dict[str, str]:
    slots = {("topic" if slot == "subject" else slot): said for slot, said in meaning.slots.items()}
    return {slot: slots[slot] for slot in _KEPT if slot in slots}


class _Reading:
    """One utterance, as it was first understood and as a query."""

    def __init__(self, agent: MailAgent, heard: Recognition) -> None:
        self._agent, self._heard, self._text = agent, heard, heard.text
        self._first = first = heard.meaning or Meaning("")
        self._topic = str(first.slots.get("subject", ""))
        self._query = query_of(agent, Meaning("search", _kept(first)), heard.text)
        self._said = words_of(heard.text.casefold().replace("mail address", "address"))
        self._is_question = is_question(heard.text)
        self._is_of_mail = bool(_OF_THE_MAIL_ITSELF.intersection(self._said))
        placed = {*words_of(" ".join(str(first.slots.get(slot, "")) for slot in SLOTS))}
        if "sender" in first.slots and agent.people.called(str(first.slots["sender"])):
            placed |= {*words_of(str(first.slots["sender"]))}
        self._words = [w for w in replace(self._query, mine=True).topic_words if w not in placed]

    def better_intent(self) -> str:
        """Empty if the first reading stands. OTHER if the mail was consulted in vain."""
        first = self._first
        if plain := self._by_its_form():
            return plain
        if not self._words or "having" in first.slots:
            return ""
        is_stray = first.intent == "gist" and "sender" in first.free_slots and not self._is_of_mail
        if first.intent in ("", OTHER) or is_stray:
            return self._instead_of_nothing()
        if first.intent in _LOOKING:
            return self._instead_of_looking()
        if is_description(self._text) and (first.intent in SEARCHES or self._names_a_message()):
            return "search"
        if first.intent == "ask" and not self._is_question and is_request_to_look(self._text):
            return "" if {"tell", "see", "out"} & {*self._said} else "search"
        if self._heard.then or self._is_of_mail or not self._is_question:
            return ""
        if first.intent in SEARCHES:
            return "" if "recipient" in first.slots else "ask"
        return "ask" if self._is_doubtful() and self._has_answer() else ""

    def _by_its_form(self) -> str:
        """Some questions are for the mail, whatever the first reading was."""
        first = self._first
        if asks_whether_answered(self._text) and not first.slots.get("mood"):
            return "search"
        if not self._words or "having" in first.slots:
            return ""
        # "When and where is it" is no pair of requests.
        is_double = not self._is_of_mail and replace(self._query, is_question=True).parts[1:]
        # "Is there a deadline on it?" looks for no other message.
        is_of_this = self._said[0] in ("is", "are") and self._said[-1] in ("it", "that", "this")
        is_of_this &= first.intent in ("", OTHER, *SEARCHES) and self._points_at_message()
        return "ask" if is_double or is_of_this else ""

    def _instead_of_nothing(self) -> str:
        text, is_long = self._text, len(self._words) >= _LONG_TOPIC
        if IN_A_FILE.search(text) or IN_A_FOLDER.search(text):
            return "ask" if self._is_question else "search"
        if is_description(text):
            return "search"
        mood = self._first.slots.get("mood")
        if mood and not (is_long and (mood != "unclear" or self._is_question)):
            return ""  # "Did I delete it?" has an answer of its own.
        if self._is_question and (self._is_of_the_call() or self._has_answer()):
            return "ask"
        names_mail = self._names_a_message() and (is_long or not self._first.intent)
        is_found = self._has_words(1) or (is_request_to_look(text) and self._is_near())
        if is_found or (names_mail and not self._is_question):
            return "search"
        return "" if self._said[:2] in (["i", "want"], ["i", "need"]) else OTHER

    def _instead_of_looking(self) -> str:
        intent, is_long = self._first.intent, len(self._words) >= _LONG_TOPIC
        if not self._topic and self._first.slots.keys() & {"status", "kind"}:
            return ""  # No fact in a message is new, or unread.
        is_titled = self._topic and about(self._topic, self._agent.everything.messages)
        is_of_fact = self._is_question and not self._is_of_mail and intent != "gist"
        asks_for_words = intent == "read" and not {"when", "where", "how"} & {*self._said}
        is_whole = is_titled and not self._heard.unplaced and (asks_for_words or not is_of_fact)
        if is_whole and not (is_description(self._text) and self._beyond_the_topic()):
            return ""
        if is_description(self._text) and len(self._words) > 1 and not self._picks():
            return "search"
        if self._heard.then or intent == "gist":
            return ""
        if self._is_question and not (intent == "count" and self._topic and self._is_of_mail):
            is_loose = self._topic or (self._heard.unplaced and is_of_fact)
            is_asked = is_loose or (is_of_fact and self._is_doubtful() and self._has_answer())
            return "ask" if is_asked else ""
        if self._topic:
            return "search" if is_long or (not is_titled and self._is_in_a_body()) else ""
        return "search" if is_long and not self._picks() and self._is_near() else ""

    def _beyond_the_topic(self) -> bool:
        """In "the one that mentions dinner on Friday", the day may be part of what it says."""
        return bool(self._query.time) or len({*self._words} - {*words_of(self._topic)}) > 1

    def _picks(self) -> bool:
        """It names mail by kind, mark or exception, and has no words left over."""
        slots = self._first.slots.keys() - {"sender", "subject", "position", *SLOTS}
        return bool(slots) and not self._heard.unplaced

    def _names_a_message(self) -> bool:
        """As in "the note" and "that long one", and not in "email Kim"."""
        pointed = (at for at, word in enumerate(self._said) if word in ("the", "that", "which"))
        is_named = any(_A_MESSAGE.intersection(self._said[at + 1 : at + 3]) for at in pointed)
        return is_named or bool({"someone", "somebody"}.intersection(self._said))

    def _is_doubtful(self) -> bool:
        """Even with every word placed, "when is the parcel coming" is not about its mail."""
        first, person = self._first, str(self._first.slots.get("person", ""))
        if first.intent == "contact" and (person or "live" in self._said):
            is_postal = any(b == "address" and a != "s" for a, b in pairwise(self._said))
            is_postal |= "live" in self._said
            is_known = Acquaintances(self._agent).called(person)
            return bool(self._heard.unplaced) or is_postal or not is_known
        is_bare = not first.slots and first.intent in _LOOKING
        return bool(self._heard.unplaced) or is_bare or first.intent == "when"

    def _has_words(self, share: float) -> bool:
        return finder_for(self._agent, self._query.folders).has_words(self._query, share)

    def _may_load_models(self) -> bool:
        """What may not be about mail at all must not start their download."""
        from elvis.mail.search.models import at_hand

        return at_hand() or self._has_words(_MOST)

    def _is_in_a_body(self) -> bool:
        """If another folder has that subject, the request as it stands will find all such mail."""
        finder = finder_for(self._agent, self._query.folders)
        has_all = self._has_words(1)
        hits = finder.search(self._query)[:1] if has_all or self._may_load_models() else []
        near = (hit for hit in hits if hit.fits and (has_all or hit.score > _NEAR_TOPIC))
        return any(not about(self._topic, [hit.entry.envelope]) for hit in near)

    def _is_near(self) -> bool:
        is_likely = len(self._words) > _LONG_TOPIC or self._has_words(_SOME)
        if not (is_likely and self._may_load_models()):
            return False
        hits = finder_for(self._agent, self._query.folders).search(self._query)[:1]
        return any(hit.score > _NEAR_MATCH for hit in hits)

    def _is_of_the_call(self) -> bool:
        """In the middle of a call, the closest answer is better than none."""
        agent = self._agent
        is_personal = agent.served and _PERSONAL.intersection(self._said)
        is_likely = agent.state == "attachment" or self._points_at_message() or is_personal
        return bool(is_likely) and self._may_load_models()

    def _points_at_message(self) -> bool:
        return bool(message_in_mind(self._agent) and _POINTING.intersection(self._said[1:]))

    def _has_answer(self) -> bool:
        if is_in_attachment(self._agent, self._words):
            return True
        in_mind = message_in_mind(self._agent)
        is_own = _PERSONAL.intersection(self._said) or self._points_at_message()
        if not ((is_own or self._has_words(_SOME)) and self._may_load_models()):
            return False
        share = _SOME if len(self._words) > _LONG_TOPIC else _HALF
        is_close = len(self._words) >= _LONG_TOPIC and self._has_words(share)
        query, near = replace(self._query, is_question=True), [_NEAR_ANSWER, _NEAR_MATCH][is_close]
        best = finder_for(self._agent, query.folders).ask(query, in_mind)[:1]
        is_seen = any(each.margin > 0 and each.hit.score > _NEAR_MATCH for each in best)
        is_detailed = is_own and (is_seen or len(self._words) > _LONG_TOPIC)
        return any(a.is_sure or (a.quote and (is_detailed or a.hit.score > near)) for a in best)
