"""Requests that lean on what ELVIS has just said: "scrap that", "the other one", "just today's".

Open wording sees one sentence at a time, and so takes them to be about the open message. Each
function here gives the meaning to use in its place, or None.
"""

import re
from dataclasses import replace

from elvis.apps.mail.agent import ACTS, WRITING, MailAgent
from elvis.apps.mail.batches import ASKING, WITHIN
from elvis.apps.mail.searching import WHETHER_GONE, is_offered
from elvis.apps.mail.selection import MailFilter, index_of
from elvis.mail.store import Status
from elvis.nlu import OTHER, Meaning, Recognition, Verdict, words_of

_LOOKING = ("read", "read_again", "count", "summarize", "who", "when", "gist")
_FILLERS = frozenset(
    words_of("no and now oh ok okay so actually sorry please thanks then just can could you I me")
)
_ALERT = frozenset(words_of("alert alerts watch watches notification notifications"))
_SEVERAL = frozenset(words_of("those these them both either all alerts watches notifications"))
_ONE = frozenset(words_of("it that this one"))
_AROUND_AN_ALERT = frozenset(words_of("the my of for any more anymore longer after again two"))
_DROPPING = re.compile(
    r"(?i)\b(?:scrap|scratch|cancel|drop|ditch|kill|clear|forget|stop|end|lose|remove|get rid"
    r"|(?P<of_mail>delete|bin)|(?:turn|switch|take)(?=.* off\b)|off"
    r"|(?:(?:do|wo)n['’]?t|do not|no longer) (?:need|want)|no need)\b"
)
_THE_OTHER = re.compile(r"(?i)(.*)\b(the|his|her|their) other (?:one|message|e-?mail)\b(.*)")
_AROUND_THE_OTHER = frozenset(
    words_of("not that this one meant mean want read play open hear let's what what's about to")
)
_NOT_OF_MESSAGES = ("spelling", "drafts", "accounts", "contact", "attachment", "watches", "folders")
_ONLY = re.compile(r"(?i)\W*(?:(?:no|actually|sorry|wait)\W+)*(?:just|only) (?:the|those|\w+['’]s)")
_THE_NEW = re.compile(
    r"(?i)\bthe new (?:one|message|e-?mail)\b|\b(?:what|that)(?:['’]s| has)? just "
    r"(?:came|come|arrived|landed)\b"
)
_AN_ORDER = re.compile(r"(?i)\W*(?:the )?(?:newest|latest|most recent|(oldest|earliest)) first\W*$")
_THEM = ("them", "they", "him", "her")


def followed_up(agent: MailAgent, heard: Recognition) -> Recognition | None:
    first = heard.meaning or Meaning("")
    is_answer = first.intent == "pick" or (first.intent in ("yes", "no") and not first.inferred)
    if agent.state in WRITING or first.dictated or is_answer:
        return None
    readers = (_of_alerts, _of_the_batch, _of_the_other, _of_the_new, _of_the_order, _of_the_sent)
    if not (meaning := next(filter(None, (r(agent, heard.text, first) for r in readers)), None)):
        return None
    meaning = replace(meaning, inferred=True)
    if meaning.intent == first.intent and first.inferred and heard.then:
        return replace(heard, meaning=meaning)
    return Recognition(heard.text, Verdict.COMPLETE, meaning, transcript=heard.transcript)


def of_those_acted_on(agent: MailAgent, heard: Recognition) -> Recognition:
    """Just after an act on a sender's mail, "them" is that sender, whatever message is open."""
    first, acted_on, current = heard.meaning, agent.turn.acted_on, agent.selection.current
    if not (first and acted_on and agent.turn.acted) or (current and current.id == acted_on.id):
        return heard
    is_bare = first.intent == "unsubscribe" and not first.slots
    is_bare = is_bare and not (current and {"this", "it"} & {*words_of(heard.text)})
    is_pronoun = str(first.slots.get("sender", "")).lower() in _THEM
    if not (is_bare or (is_pronoun and first.intent in ("unsubscribe", *ACTS, *_LOOKING))):
        return heard
    if agent.turn.acted > 1 and not (agent.batch and len(agent.batch.senders) == 1):
        unclear = Meaning(OTHER, {"mood": "whom"}, inferred=True)
        return replace(heard, meaning=unclear, then=None) if is_bare else heard
    slots, free = {**first.slots, "sender": acted_on.sender}, first.free_slots - {"sender"}
    return replace(heard, meaning=replace(first, slots=slots, free_slots=free))


def _is_exact(meaning: Meaning) -> bool:
    return bool(meaning.intent) and not (meaning.inferred or meaning.free_slots)


def _of_alerts(agent: MailAgent, text: str, first: Meaning) -> Meaning | None:
    """Words of dropping, with nothing but "that" or "those", after alerts were set or listed."""
    dropping, said = _DROPPING.search(text), {*words_of(_DROPPING.sub(" ", text))}
    pointing = said & (_ALERT | _SEVERAL | _ONE)
    if not (dropping and pointing) or said - pointing - _FILLERS - _AROUND_AN_ALERT:
        return None
    in_view = agent.turn.watches if agent.turn.outcome != "cancelled" else ()
    is_of_message = dropping["of_mail"] and agent.selection.current and pointing <= _ONE
    if is_of_message or (_is_exact(first) and first.intent != "delete"):
        return None
    if not (in_view or (said & _ALERT and first.intent in ("", OTHER))):
        return None
    ids = [watch.id for watch in agent.profile.read().watches]
    if len(in_view) == 1 and in_view[0].id in ids and not said & _SEVERAL:
        return Meaning("cancel_watch", {"position": ids.index(in_view[0].id) + 1})
    return Meaning("cancel_watch", {"scope": "all"} if said & _SEVERAL else {})


def _of_the_batch(agent: MailAgent, text: str, first: Meaning) -> Meaning | None:
    """ "Just the one from today" answers "archive 2 messages?", and the act stays the same."""
    batch = agent.batch
    if not (batch and agent.state == ASKING and first.intent in _LOOKING and _ONLY.match(text)):
        return None
    slots = {slot: said for slot, said in first.slots.items() if slot != "scope"}
    if MailFilter.of(slots) and "amount" not in slots:
        slots["scope"] = WITHIN
    elif MailFilter.of(slots) or "position" not in slots:
        return None
    slots |= {"folder": batch.folder} if batch.folder else {}
    return replace(first, intent=batch.act, slots=slots)


def _of_the_other(agent: MailAgent, text: str, _: Meaning) -> Meaning | None:
    """The other of a list of two, or else the latest other message from the same sender."""
    found, selection = _THE_OTHER.fullmatch(text), agent.selection
    is_elsewhere = agent.state in _NOT_OF_MESSAGES or agent.state.startswith("confirm_")
    if not (found and (current := selection.current)) or is_elsewhere:
        return None
    if {*words_of(f"{found[1]} {found[3]}")} - _FILLERS - _AROUND_THE_OTHER:
        return None
    sender, is_theirs = agent.people.at_address_of(current), found[2].lower() != "the"
    at = index_of(selection.messages, current) if len(selection.messages) == 2 else None
    if at is not None and (not is_theirs or len(sender.wrote(selection.messages)) == 2):
        return Meaning("read", {"position": 2 - at})
    theirs = sender.wrote(agent.everything.messages)
    others = [place for place, message in enumerate(theirs, 1) if message.id != current.id]
    if others and (is_theirs or len(others) == 1):
        return Meaning("read", {"sender": sender, "position": others[0], "scope": "all"})
    return Meaning(OTHER, {"mood": "no_other" if is_theirs else "which"})


def _of_the_new(agent: MailAgent, text: str, first: Meaning) -> Meaning | None:
    """ "The new one" and "what just came in" are the new mail, unless it has just been opened."""
    if not (first.inferred and first.intent in _LOOKING and _THE_NEW.search(text)) or first.slots:
        return None
    has_new = any(message.status is Status.NEW for message in agent.everything.messages)
    intent = "read" if first.intent == "read_again" else first.intent
    return Meaning(intent, {"status": "new"}) if has_new or not agent.selection.current else None


def _of_the_order(agent: MailAgent, text: str, _: Meaning) -> Meaning | None:
    """ "Newest first" answers the question how to read, and the one that would follow it."""
    if not (agent.state == "read_by" and is_offered(agent) and (order := _AN_ORDER.match(text))):
        return None
    return Meaning("read", {"position": "oldest" if order[1] else "newest"})


def _of_the_sent(agent: MailAgent, text: str, _: Meaning) -> Meaning | None:
    """ "Did my reply go" is answered from the mail that has gone, or is about to."""
    return Meaning("search") if WHETHER_GONE.match(text) and is_offered(agent) else None
