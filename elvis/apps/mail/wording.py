"""A meaning from open wording is tidied into the slots that the mail application works with."""

import re
from dataclasses import replace
from typing import Any

from elvis.apps.mail.agent.folder import WRITES
from elvis.apps.mail.times import MONTHS, SLOTS, slots_of
from elvis.nlu import OTHER, SPARE, Grammar, Meaning, words_of

PEOPLE = ("sender", "recipient", "person")

_NOBODY = frozenset(words_of("anyone anybody someone somebody me my i you the a an this that new"))
_ARTICLE = re.compile(r"^(?:the|my|our|an?) (?=\S)", re.IGNORECASE)
_FORMS = ("by", "part", "scope")
"""Slots that say how to answer, and are no parameters."""
_THIS_SENDER = re.compile(
    r"(?i)they(?:['’](?:ve|d))?|s?he|th(?:is|at|ese) (?:sender|person|people|company|guy|address)"
)


def refine(meaning: Meaning, grammar: Grammar) -> Meaning | None:
    """None if it has more than system initiative takes in this turn."""
    if "later" in meaning.slots and meaning.intent not in WRITES:
        return Meaning(OTHER, {"mood": "later"}, inferred=True)
    said = meaning.slots
    slots = _tidied({k: v for k, v in said.items() if not k.startswith(SPARE)}, meaning, grammar)
    spared = {k.removeprefix(SPARE): v for k, v in said.items() if k.startswith(SPARE)}
    for slot, value in _tidied(spared, meaning, grammar).items():
        if meaning.intent in WRITES and slot not in PEOPLE:
            slots.setdefault(slot, value)  # As in "email Tom, not Kim, about the roof".
        elif not (slot in PEOPLE and slot in slots):  # "From Tom, not Kim" needs no exception.
            slots[SPARE + slot] = value
    if meaning.intent == "mark_unread" and slots == {"status": "unread"}:
        meaning = replace(meaning, intent="read")  # Nobody asks for what is so already.
    if meaning.intent == "reply" and "recipient" in slots:
        slots.setdefault("sender", slots.pop("recipient"))  # A reply goes to whoever wrote.
    if slots.get("scope") == "open" or (slots.get("scope") == "these" and _names_mail(slots)):
        del slots["scope"]
    if grammar.context.get("initiative") == "system" and meaning.intent in grammar.intents:
        parameters = slots.keys() - _FORMS
        if len(parameters) > 1 or not parameters <= grammar.slots(meaning.intent):
            return None
    free = {slot for slot in meaning.free_slots & slots.keys() if slot in (*PEOPLE, "subject")}
    free -= {slot for slot in free - {"subject"} if grammar.supplied["sender"].value(slots[slot])}
    return replace(meaning, slots=slots, free_slots=frozenset(free))


def _tidied(slots: dict[str, Any], meaning: Meaning, grammar: Grammar) -> dict[str, Any]:
    for slot in slots.keys() & PEOPLE:
        if name := _name(slots.pop(slot), grammar):
            slots[slot] = name
    senders = grammar.supplied["sender"]
    # "July" is a person if one has written, and otherwise a month.
    if "sender" not in slots and senders.value(slots.get("day", "")):
        slots["sender"] = slots.pop("day")
    elif (said := slots.get("sender", "")).lower() in MONTHS and not senders.value(said):
        # The model may have taken only its preposition for the time.
        slots["day"] = f"{slots.get('day', '')} {slots.pop('sender')}".lstrip()
    if " and " in slots.get("folder", "") and not grammar.value("folder", slots["folder"]):
        # In "move the Amazon receipts to receipts", only the last is where they go.
        named, _, slots["folder"] = slots["folder"].rpartition(" and ")
        slots.setdefault("subject", named)
    if "day" in slots:
        slots |= slots_of(slots.pop("day"))
    if isinstance(slots.get("age"), str):
        slots["until"] = f"before {slots.pop('age')} ago"
    if "subject" in slots:
        about = "topic" if meaning.intent in ("search", "ask", "watch") else "subject"
        said = slots.pop("subject")
        slots[about] = said if meaning.intent == "compose" else _ARTICLE.sub("", said)
    is_of_list = grammar.match("the last") and not _names_mail(slots)
    if slots.get("position") == "last" and not is_of_list:
        slots["position"] = "newest"  # With no list in view, "my last e-mail" is the latest.
    return slots


def _names_mail(slots: dict[str, Any]) -> bool:
    return bool(slots.keys() & {"sender", "subject", "status", "kind", "age", *SLOTS})


def _name(said: str, grammar: Grammar) -> str:
    """Without a possessive, which a transcript may have written as in "Kims"."""
    name = re.sub(r"['’]s$", "", said)
    if _THIS_SENDER.fullmatch(name):
        return "them"
    if {*words_of(name)} <= _NOBODY:
        return ""
    senders = grammar.supplied["sender"]
    bare = _ARTICLE.sub("", name)
    is_possessive = name.endswith("s") and not senders.value(bare) and senders.value(bare[:-1])
    return name[:-1] if is_possessive else name
