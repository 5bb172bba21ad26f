"""Checks open wording's reading against the small words that would turn it round.

The model sees a sentence as a whole, and can take "did I delete it" for "delete it". Each check
here gives the reading to use in its place, or None.
"""

import re
from dataclasses import replace

from elvis.apps.mail.agent import ACTS, MailAgent
from elvis.apps.mail.consulting import as_search
from elvis.apps.mail.referring import FAINT
from elvis.apps.mail.searching import is_offered
from elvis.mail.search.query import is_question, is_request_to_look, telling_words
from elvis.nlu import OTHER, Meaning, Recognition, Verdict
from elvis.nlu.open_wording import plain_answer

_ANSWERING = ("rsvp", "unsubscribe")
GRAVE = (*ACTS, *_ANSWERING, "undo")

_REGRET = re.compile(
    r"(?i)\b(?:(?:stop|cancel|recall) (?:that|the|my) (?:e-?mail|mail|message|reply|forward)"
    r"|(?:don't|do not) send|wrong (?:person|address|recipient)|wait\b.*\b(?:add|change|forgot))\b"
)
_DID_I = re.compile(
    r"(?i)\W*(?:did|have) (?:I|you) (?:just |already )?"
    r"(?P<act>(?:delet|archiv|flag|mov|mark)\w* (?:it|th\w+)\W*$)?"
)
_OF_A_CHANGE = re.compile(
    r"(?i)\b(?:delet|archiv|flag|mov|mark|remov|eras|trash|forward|accept|declin|answer|rsvp|unsub"
    r"|chang|just|last|happen|work|through)"
)
_ASKS_FOR_A_FACT = re.compile(r"(?i)\W*(?:how (?:much|many)|which|who|when|where|what(?! about))\b")
_PAST_TENSE = re.compile(r"(?i)\b(?:did|was|ago|sent|came|got|\w+ed|date|old|recent)\b")
_NEW_FOLDER = re.compile(r"(?i)\b(?:(?:make|create) (?:me )?a|a new) folder\b")
_PASSING_ON = re.compile(
    r"(?i)(?:\w+,? ){0,3}(?:send|pass) (?:this|that|it)(?: over| on| along)? to "
)
_NEGATED = re.compile(r"(?i)n['’]t\b|\b(?:not|cannot|never|unable)\b")
_ASKING_NOTHING = telling_words(
    "thanks thank fine okay ok good right wait hang hold leave keep sorry worries need now nothing"
)


def checked(agent: MailAgent, heard: Recognition) -> Recognition:
    checks = (_regret, _of_the_past, _no_order, _of_the_future, _beyond, _passing_on, _refusal)
    found = (check(agent, heard, heard.meaning or Meaning("")) for check in checks)
    return next(filter(None, found), heard)


def owning_up(heard: Recognition) -> Recognition:
    """What was half understood gets no "all right", and sets no alert without a question."""
    first, (answer, rest) = heard.meaning or Meaning(""), plain_answer(heard.text)
    if first.intent == "watch" and heard.unplaced:
        return replace(heard, confidence=min(heard.confidence, FAINT))
    asks_more = {*telling_words(rest)} - {*_ASKING_NOTHING} and not _NEGATED.search(heard.text)
    if first.slots.get("mood") == "negation" and answer and asks_more:
        return _as(heard, OTHER, mood="unclear", words=rest.strip(" ,.!"))
    return heard


def _regret(agent: MailAgent, heard: Recognition, first: Meaning) -> Recognition | None:
    """While a message waits to go, "wait, don't" and "wrong person" stop it."""
    is_no = agent.state == "sending" and first.slots.get("mood") == "negation"
    is_regret = (is_no or _REGRET.search(heard.text)) and not first.dictated
    return _as(heard, "undo") if is_regret and agent.held_draft() else None


def _of_the_past(_: MailAgent, heard: Recognition, first: Meaning) -> Recognition | None:
    """ "Did I delete it" asks about a change, and "have I been invited" does not."""
    if (past := _DID_I.match(heard.text)) and (past["act"] or first.intent in GRAVE):
        return _as(heard, OTHER, mood="question")
    is_mistaken = first.slots.get("mood") == "question" and not _OF_A_CHANGE.search(heard.text)
    return _as(heard, OTHER) if is_mistaken else None


def _no_order(_: MailAgent, heard: Recognition, first: Meaning) -> Recognition | None:
    """ "How much is junk" moves nothing, and to ask for an invitation is not to accept it."""
    text = heard.text
    if first.intent in ACTS and _ASKS_FOR_A_FACT.match(text):
        return _as(heard, None)
    if first.intent == "rsvp" and (is_request_to_look(text) or is_question(text)):
        return as_search(heard, "search")
    is_to_hear = first.intent == "unsubscribe" and re.match(r"(?i)\W*(?:read|open)\b", text)
    return as_search(heard, "search") if is_to_hear else None


def _of_the_future(agent: MailAgent, heard: Recognition, first: Meaning) -> Recognition | None:
    """ "When can he come" does not ask when the message came."""
    is_of_text = first.intent == "when" and not (first.slots or _PAST_TENSE.search(heard.text))
    return as_search(heard, "ask") if is_of_text and is_offered(agent) else None


def _beyond(_: MailAgent, heard: Recognition, first: Meaning) -> Recognition | None:
    """A move to a folder that must first be made is declined as a whole."""
    is_wanted = _NEW_FOLDER.search(heard.text) and not first.dictated
    return _as(heard, OTHER, mood="folder") if is_wanted else None


def _passing_on(agent: MailAgent, heard: Recognition, first: Meaning) -> Recognition | None:
    """With a message open, "send this to Kim" forwards it."""
    is_forward = first.intent == "compose" and _PASSING_ON.match(heard.text)
    forward = replace(heard, meaning=replace(first, intent="forward"))
    return forward if is_forward and agent.selection.current else None


def _refusal(_: MailAgent, heard: Recognition, first: Meaning) -> Recognition | None:
    """ "I won't accept" is never an acceptance."""
    lead = heard.text.removesuffix(str(first.slots.get("body", "")))
    is_negated = first.slots.get("answer") == "accept" and _NEGATED.search(lead)
    return _as(heard, None) if is_negated else None


def _as(heard: Recognition, intent: str | None, **slots: str) -> Recognition:
    meaning = Meaning(intent, slots, inferred=True) if intent else None
    verdict = Verdict.COMPLETE if meaning else Verdict.OUTSIDE
    return Recognition(heard.text, verdict, meaning, transcript=heard.transcript)
