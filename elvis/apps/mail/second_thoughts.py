"""Reads an utterance again, now with the call and the mail at hand.

Wording alone cannot tell an order from a line of a letter, "delete the power bill" from "delete
the shopping list", or "how big is the loan" from "how big is the moon".
"""

import re
from dataclasses import replace

from elvis.apps.mail.agent import ACTS, MailAgent
from elvis.apps.mail.consulting import SEARCHES, as_search, consulted
from elvis.apps.mail.referring import grounded
from elvis.apps.mail.searching import is_offered
from elvis.apps.mail.writing.following import in_context
from elvis.errors import ElvisError
from elvis.mail.search.query import is_question, is_request_to_look
from elvis.mail.store import MailError
from elvis.nlu import OTHER, Meaning, Recognition, Verdict, words_of
from elvis.nlu.open_wording import plain_answer
from elvis.nlu.words import DANGLING

_ANSWERING = ("rsvp", "unsubscribe")
_GRAVE = (*ACTS, *_ANSWERING, "undo")
_OF_THE_PAST = re.compile(
    r"(?i)\W*(?:did|have) (?:I|you) (?:just |already )?"
    r"(?P<act>(?:delet|archiv|flag|mov|mark)\w* (?:it|th\w+)\W*$)?"
)
_REGRET = re.compile(
    r"(?i)\b(?:(?:stop|cancel|recall) (?:that|the|my) (?:e-?mail|mail|message|reply|forward)"
    r"|(?:don't|do not) send|wrong (?:person|address|recipient)|wait\b.*\b(?:add|change|forgot))\b"
)
_ASKS_FOR_A_FACT = re.compile(r"(?i)\W*(?:how (?:much|many)|which|who|when|where|what(?! about))\b")
_NEW_FOLDER = re.compile(r"(?i)\b(?:(?:make|create) (?:me )?a|a new) folder\b")
_PASSING_ON = re.compile(
    r"(?i)(?:\w+,? ){0,3}(?:send|pass) (?:this|that|it)(?: over| on| along)? to "
)
_OF_THE_PAST_TENSE = re.compile(r"(?i)\b(?:did|was|ago|sent|came|got|\w+ed|date|old|recent)\b")
_OF_A_CHANGE = re.compile(
    r"(?i)\b(?:delet|archiv|flag|mov|mark|remov|eras|trash|forward|accept|declin|answer|rsvp|unsub"
    r"|chang|just|last|happen|work|through)"
)
_NEGATED = re.compile(r"(?i)n['’]t\b|\b(?:not|cannot|never|unable)\b")
_POINTING = frozenset(words_of("it that this them those these all of one ones the both right now"))


def reconsidered(agent: MailAgent, heard: Recognition) -> Recognition:
    if agent.strategy["understanding"] != "open" or heard.verdict is Verdict.NOISE:
        return heard
    heard = in_context(agent, heard)
    heard = _without_opening(heard)
    is_cut_short = heard.verdict is Verdict.UNFINISHED and {*words_of(heard.text)[-1:]} <= DANGLING
    if is_cut_short and heard.otherwise:  # It seemed that more would come, and none has.
        heard = replace(heard.otherwise, transcript=heard.transcript)
    if _agrees(agent, heard):
        return replace(heard, verdict=Verdict.COMPLETE, meaning=Meaning("yes"), unplaced="")
    first = heard.meaning
    if first and (first.intent == "dictate" or not (first.inferred or first.free_slots)):
        return _kept_private(agent, heard)
    heard = _made_safe(agent, heard)
    if is_offered(agent):
        try:
            heard = consulted(agent, grounded(agent, heard))
        except MailError:  # A question then fails as any search would, and ELVIS says why.
            is_open = not heard.meaning or heard.meaning.intent == OTHER
            heard = as_search(heard, "ask") if is_open and is_question(heard.text) else heard
        except ElvisError:  # Such as a model that cannot be had. The first reading stands.
            pass
    return _kept_private(agent, heard)


def _without_opening(heard: Recognition) -> Recognition:
    """In "not interested, delete it", the first words ask for nothing by themselves."""
    first, second = heard.meaning, heard.then
    if not (first and second) or {"and", "then"} & {*words_of(heard.text)}:
        return heard
    is_opening = (
        first.intent in ("next", "stop", "cancel", "repeat", "go_on") and second.intent != OTHER
    )
    return replace(heard, meaning=second, then=None) if is_opening else heard


def _agrees(agent: MailAgent, heard: Recognition) -> bool:
    """A plain yes that goes on only to say the act in question again: "yes, get rid of them"."""
    answer, rest = plain_answer(heard.text)
    asked = agent.batch.act if agent.batch and agent.state == "confirm_batch" else None
    asked, meaning = asked or agent.request.intent, heard.meaning
    if answer != "yes" or asked not in _GRAVE or agent.state in ("done", "confirm_send"):
        return False
    if meaning and meaning.intent == "yes" and not meaning.inferred:
        return False
    is_same = meaning and meaning.intent == asked and not (heard.unplaced or heard.then)
    adds_nothing = meaning and meaning.slots.items() <= {("scope", "these")}
    return bool(is_same and adds_nothing) or (bool(rest) and {*words_of(rest)} <= _POINTING)


def _made_safe(agent: MailAgent, heard: Recognition) -> Recognition:
    """The model can miss one small word, so a grave reading is checked against the words."""
    first, text = heard.meaning or Meaning(""), heard.text
    is_regret = agent.state == "sending" and first.slots.get("mood") == "negation"
    if (is_regret or _REGRET.search(text)) and not first.dictated and agent.held_draft():
        return _meaning(heard, Meaning("undo", inferred=True))
    if (past := _OF_THE_PAST.match(text)) and (past["act"] or first.intent in _GRAVE):
        return _meaning(heard, Meaning(OTHER, {"mood": "question"}, inferred=True))
    if first.slots.get("mood") == "question" and not _OF_A_CHANGE.search(text):
        return _meaning(heard, Meaning(OTHER, inferred=True))
    if first.intent == "when" and not (first.slots or _OF_THE_PAST_TENSE.search(text)):
        return as_search(heard, "ask") if is_offered(agent) else heard  # "When can he come?"
    if _NEW_FOLDER.search(text) and not first.dictated:
        return _meaning(heard, Meaning(OTHER, {"mood": "folder"}, inferred=True))
    if first.intent in ACTS and _ASKS_FOR_A_FACT.match(text):
        return Recognition(text, Verdict.OUTSIDE, transcript=heard.transcript)
    if first.intent == "compose" and agent.selection.current and _PASSING_ON.match(text):
        return replace(heard, meaning=replace(first, intent="forward"))
    if first.intent in _ANSWERING and (is_request_to_look(text) or is_question(text)):
        is_of_list = first.intent == "unsubscribe" and not re.match(r"(?i)\W*(?:read|open)", text)
        return heard if is_of_list else as_search(heard, "search")
    lead = text.removesuffix(str(first.slots.get("body", "")))
    if first.slots.get("answer") == "accept" and _NEGATED.search(lead):
        return Recognition(text, Verdict.OUTSIDE, transcript=heard.transcript)
    return heard


def _meaning(heard: Recognition, meaning: Meaning) -> Recognition:
    return Recognition(heard.text, Verdict.COMPLETE, meaning, transcript=heard.transcript)


def _kept_private(agent: MailAgent, heard: Recognition) -> Recognition:
    """The log withholds what may tell of a message's text, as it does dictation."""
    if not (meaning := heard.meaning):
        return heard
    # Words after "reply" that name nobody may have been meant as the reply itself.
    is_unnamed = meaning.intent in ("reply", "reply_all") and "sender" in meaning.free_slots
    private = {"topic"} if meaning.intent in SEARCHES else {"sender"} if is_unnamed else set()
    if private:  # The model may have taken any word of a question for a name.
        names = meaning.slots.keys() & {"sender", "recipient"}
        private |= {slot for slot in names if not agent.people.called(str(meaning.slots[slot]))}
    return replace(heard, meaning=replace(meaning, dictated=meaning.dictated | private))
