"""Reads a request to write in the light of what went before: who "her" is, and what "this" is."""

import re
from dataclasses import replace

from elvis.apps.mail.agent import WRITING, MailAgent
from elvis.apps.mail.people import Sender
from elvis.apps.mail.times import SLOTS
from elvis.apps.mail.writing import addressing
from elvis.apps.mail.writing.breaking_off import broken_off
from elvis.apps.mail.writing.resuming import picked
from elvis.nlu import Meaning, Recognition, Verdict
from elvis.nlu.open_wording import plain_answer

_PRONOUN = re.compile(r"(?i)\b(?:him|her)\b")
_PASSING_ON = re.compile(
    r"(?i)(?:[\w']+,? ){0,4}?(?:send|pass|shoot|forward|share|fire|ping|bounce|flip|get|"
    r"ask(?= \w+ along))"  # A recogniser often writes "ask that along" for "pass that along".
    r" (?:(?P<first>(?:my )?\w+) (?:a copy of )?th(?:is|at)(?: one| e-?mail| message)?"
    r"|(?:a copy of )?(?:it|th(?:is|at)(?: one| e-?mail| message)?)(?: over| on| along| across)? "
    r"(?:to|with) (?P<who>.+?))"
    r"(?:[,.]? (?:and |then |but |to )?"
    r"(?:(?P<reported>(?:tell|ask|let|remind|see if|find out)\w* .+)|"
    r"(?:(?:with|add|put|include) (?:an?|the) (?:\w+ )?(?:note|message|line|comment)"
    r"(?: saying| that says| to say)?|say|saying|write|add|mention)[,:]? (?P<note>.+)))"
)
_REPORTED = re.compile(r"(?i)(?:find out|\w+) (?:(?:him|her|them)\b,? )?(?:know )?")
_SHOULD_SEE = re.compile(
    r"(?i)((?:my )?\w+) (?:should|(?:needs |ought )?to) (?:see|have|get|read) "
    r"th(?:is|at)\b(?=[,.]| and| so|$)"
)
_FOR = re.compile(r"(?i)\W*(?:(?:and |but )?(?:send|forward) it |it's )?(?:to|for) ")
_TO_BOTH = re.compile(
    r"(?i)(?:(?:okay|oh|right|now|please|just|can you|could you),? )*"
    r"(?:write back|get back|reply|respond|answer)(?: to)? "
    r"(?:both(?: of them)?|them (?:both|all)|all of them|the two of them)"
    r"(?:(?:,? (?:saying|to say|and say|with)[,:]?|[,:.]) (?P<body>.+?))?\.?"
)
_SUBJECT_CUE = re.compile(r"(?i)\b(?:about|re|regarding|concerning|subject|titled?|called|on)\b")
_ARTICLE = re.compile(r"(?i)\b(?:the|my|our|your|an?) $")
_NAMES_MAIL = re.compile(
    r"(?i)(?P<subject>(?:\w+ ){0,3}?)(?:e-?mail|mail|message|note) "
    r"(?:with|saying|to say|and say)[,:]? (?P<body>.+)"
)


def in_context(agent: MailAgent, heard: Recognition) -> Recognition:
    intent = heard.meaning.intent if heard.meaning else ""
    if agent.state in WRITING:
        return broken_off(agent, heard)
    meaning = _passed_on(agent, heard.text) or _accepted(agent, heard.text)
    meaning = meaning or _to_both(agent, heard.text) or picked(agent, heard)
    if meaning:
        return Recognition(heard.text, Verdict.COMPLETE, meaning, transcript=heard.transcript)
    if heard.meaning and heard.meaning.inferred and intent in ("reply", "reply_all", "compose"):
        heard = replace(heard, meaning=_with_whole_body(heard.meaning, heard.text))
    if heard.meaning and intent in ("forward", "compose") and _SHOULD_SEE.search(heard.text):
        return replace(heard, meaning=_for_whom(agent, heard.meaning, heard.text))
    if heard.meaning and intent in ("reply", "compose"):
        return replace(heard, meaning=_to_the_person_named(agent, heard.meaning, heard.text))
    return heard


def _passed_on(agent: MailAgent, text: str) -> Meaning | None:
    """ "Send this to Kim and ask what she thinks" is a forward with a note, whoever Kim may be."""
    found = _PASSING_ON.fullmatch(text) if agent.selection.current else None
    if not found or re.search(r"(?i)n['’]t\b|\b(?:not|never|did)\b", text[: found.end("who") + 1]):
        return None
    who = found["who"] or found["first"]
    if addressing.COPY.search(text) or (found["first"] and not addressing.names_people(agent, who)):
        return None
    body = found["note"] or _REPORTED.sub("", found["reported"], count=1)
    slots = {"recipient": who, "body": body.rstrip(".")}
    return Meaning("forward", slots, inferred=True, dictated=frozenset({"body"}))


def _to_both(agent: MailAgent, text: str) -> Meaning | None:
    if not (agent.selection.current and (found := _TO_BOTH.fullmatch(text))):
        return None
    slots = {"body": found["body"]} if found["body"] else {}
    return Meaning("reply_all", slots, inferred=True, dictated=frozenset(slots))


def _with_whole_body(meaning: Meaning, text: str) -> Meaning:
    """The model may start or end the message's words a little too early or too late."""
    slots, free = dict(meaning.slots), meaning.free_slots
    if not (body := slots.get("body")) or body not in text:
        return meaning
    lead, _, rest = text.rpartition(body)
    if meaning.intent == "compose":
        # Nothing in "the fence panels have arrived" says that the fence is the subject.
        opening = f"{slots.get('subject', '')} "
        if "subject" in slots and lead.endswith(opening) and not _SUBJECT_CUE.search(lead):
            article = "".join(_ARTICLE.findall(lead.removesuffix(opening)))
            body, free = article + opening + body, free - {"subject"}
            del slots["subject"]
    elif lead.endswith(("'s ", "’s ")) and (named := _NAMES_MAIL.fullmatch(body)):
        body = named["body"]  # "Answer Kim's lunch email with yes."
        if subject := named["subject"].strip():
            slots["subject"], free = subject, free | {"subject"}
    for slot in slots.keys() & SLOTS:  # A time that goes on from the words is one of them.
        if time := re.match(rf" (?:(?:by|at|on|until) )?{re.escape(str(slots[slot]))}", rest):
            body += time[0]
            del slots[slot]
    return replace(meaning, slots={**slots, "body": body}, free_slots=free)


def _for_whom(agent: MailAgent, meaning: Meaning, text: str) -> Meaning:
    """In "Kim should see this, forward it", the name stands in a clause of its own."""
    found = _SHOULD_SEE.search(text)
    is_in_the_note = found and found[0] in meaning.slots.get("body", "")
    if is_in_the_note or not (
        found and agent.selection.current and addressing.names_people(agent, found[1])
    ):
        return meaning
    slots = {name: said for name, said in meaning.slots.items() if name != "sender"}
    slots["recipient"] = found[1]
    free = meaning.free_slots - {"sender"}
    return replace(meaning, intent="forward", slots=slots, free_slots=free)


def _accepted(agent: MailAgent, text: str) -> Meaning | None:
    """ "Yes, to Kim" takes up the offer of a forward or a message, and says whom it is for."""
    offered, (answer, rest) = agent.request, plain_answer(text)
    lead = _FOR.match(rest)
    if not (answer and lead and offered.intent in ("forward", "compose")):
        return None
    slots = {**offered.slots, "recipient": rest[lead.end() :].rstrip(".!")}
    return replace(offered, slots=slots, inferred=True)


def _to_the_person_named(agent: MailAgent, meaning: Meaning, text: str) -> Meaning:
    """ "Her" is whoever was last named, though somebody else's message is still open."""
    slots = {name: said for name, said in meaning.slots.items() if not _is_pronoun(said)}
    lead = text.partition(slots["body"])[0] if "body" in slots else text
    if not _PRONOUN.search(lead) or slots.keys() & {"sender", "recipient", "subject", "position"}:
        return meaning
    current, free = agent.selection.current, meaning.free_slots - {"sender", "recipient"}
    if written := agent.turn.draft:
        is_other = len(written.to) == 1 and not (current and written.answers == current.id)
        named = written.to[0] if is_other else ""
    else:
        named = "" if agent.contact_in_mind else agent.request.slots.get("sender", "")
    senders = [named] if isinstance(named, Sender) else agent.people.called(named) if named else []
    if not named or _is_pronoun(named) or (current and any(s.wrote([current]) for s in senders)):
        return meaning
    has_mail = not written and any(one.wrote(agent.everything.messages) for one in senders)
    if meaning.intent == "reply" and has_mail:
        return replace(meaning, slots={**slots, "sender": named}, free_slots=free)
    slots["recipient"] = str(named)
    return replace(meaning, intent="compose", slots=slots, free_slots=free)


def _is_pronoun(said: object) -> bool:
    return str(said).lower() in ("him", "her", "he", "she", "them")
