"""Begins a new message, a reply, a forward or an answer to an invitation, with what was said of it.

The junction "drafting" then asks for whatever is missing.
"""

import re
from contextlib import suppress
from dataclasses import replace

from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.feature import Feature, View
from elvis.apps.mail.outcomes import ObstacleError
from elvis.apps.mail.people import Sender
from elvis.apps.mail.searching import gather, invitations, is_offered, query_of
from elvis.apps.mail.selecting import found_nothing, names_mail, point_at, wanted_by
from elvis.apps.mail.writing import addressing
from elvis.apps.mail.writing.editing import extended, places
from elvis.apps.mail.writing.in_hand import in_hand, revise, take_up, to_everyone, without_recipient
from elvis.apps.mail.writing.reported_speech import in_own_words
from elvis.apps.mail.writing.resuming import resume, unsent
from elvis.dialogue.design import PROCEED, Junction, Route
from elvis.mail.drafts import Draft
from elvis.mail.senders import SenderKind
from elvis.mail.store import Envelope, MailError, Place
from elvis.mail.text.headers import addresses
from elvis.nlu import SPARE

_ON_A_MESSAGE = ("reply", "reply_all", "forward", "rsvp")
_ANSWERING = re.compile(r"(?i)\b(?:repl|answer|respon|back)")
_OF_INVITATIONS = re.compile(r"(?i)accept|decline|rsvp|tentative|\bsay (?:yes|no|maybe)\b")
_IN_OWN_WORDS = re.compile(r"(?i)\W*(?:I|we|count me)\b")
_ATTENDING = r"(?:be there|be coming|come(?: along)?|attend|make it|join(?: you| them)?)"
_ATTENDANCE = re.compile(
    rf"(?i)(?:that )?(?:(?:yes,? )?(?P<accept>I(?:'ll| will| can) {_ATTENDING}|I(?:'m| am) coming)|"
    rf"(?:(?:no|sorry),? )*(?P<decline>I (?:can't|cannot|won't(?: be able to)?) {_ATTENDING}|"
    r"I(?:'m| am) not coming))(?:,? (?:thanks|thank you|sorry))?[.!]?"
)
"""Words that answer an invitation with no condition."""


def _compose(agent: MailAgent) -> None:
    subject = str(agent.request.slots.get("subject", "")).removeprefix("the ")
    take_up(agent, agent.store.outbox.signed(Draft(subject=subject[:1].upper() + subject[1:])))
    _take_body(agent)
    _seek_recipients(agent)


def _begin(agent: MailAgent) -> None:
    intent, slots = agent.request.intent, agent.request.slots
    agent.take_the_hint()
    if intent == "reply" and not names_mail(agent):
        # "Tell her that I'm late" answers the open message, unless she was just looked up.
        is_open = agent.selection.current and not agent.contact_in_mind
        if not (is_open or _ANSWERING.search(_lead(agent))):
            agent.request = replace(agent.request, slots={**slots, "recipient": "them"})
            _compose(agent)
            return
        if not (agent.selection.current or slots) and (drafts := unsent(agent)):
            resume(agent, drafts[0])
            return
    if intent == "rsvp" and not (agent.selection.current or names_mail(agent)):
        _point_at_invitation(agent)
    message = agent.require_current()
    named = slots.get("sender")
    if named is not None and not (isinstance(named, Sender) and named.wrote([message])):
        raise ObstacleError("other_sender")
    if intent == "reply" and (answer := _answer_in_body(agent, message)):
        intent, agent.request = "rsvp", replace(agent.request, slots={**slots, "answer": answer})
    {"forward": _forward, "rsvp": _answer_invitation}.get(intent, _reply)(agent, message)
    _take_body(agent)
    _seek_recipients(agent)


def _reply(agent: MailAgent, message: Envelope) -> None:
    """A reply that was begun goes on, and so does a message in the Drafts folder."""
    outbox, draft = agent.store.outbox, agent.store.draft(message)
    is_own = message.folder == agent.store.places().get(Place.SENT)
    if is_own and not draft.stored:
        # A reply to the user's own message follows it up, and goes where that went.
        whole = outbox.whole_message(message)
        sent = Draft.reply_to_all(whole, message.id, [message.address.lower()])
        first = {*map(str.lower, addresses(whole, "to"))}
        to = tuple(address for address in sent.to if address.lower() in first)
        draft = replace(draft, to=to or draft.to, names=sent.names)
    if draft.stored:
        agent.note(outcome="continued")
    elif begun := [one for one in unsent(agent) if _answer_the_same(one, draft)]:
        draft = begun[-1]
        agent.note(outcome="resumed")
    if agent.request.intent == "reply_all" and agent.turn.outcome != "continued":
        draft = to_everyone(agent, draft, message)
    if not (draft.to or draft.stored):
        raise ObstacleError("no_address")
    if said := agent.request.slots.get(SPARE + "recipient"):
        draft = without_recipient(draft, said) or draft  # The read-back names all who are left.
    take_up(agent, draft)
    is_to_others = {*map(str.lower, draft.recipients)} != {message.address.lower()}
    if not draft.stored:
        agent.write(
            suspect=agent.people.of(message).suspect,
            to_list=message.kind is SenderKind.LIST and (is_to_others or " via " in message.sender),
        )


def _answer_the_same(one: Draft, other: Draft) -> bool:
    """A message's id changes when it is moved, and its Message-ID does not."""
    same_thread = one.in_reply_to and (one.in_reply_to, one.to) == (other.in_reply_to, other.to)
    is_same_kind = one.is_calendar_reply == other.is_calendar_reply
    return is_same_kind and bool(same_thread or one.answers == other.answers != "")


def _forward(agent: MailAgent, message: Envelope) -> None:
    outbox = agent.store.outbox
    take_up(agent, outbox.signed(Draft.forward(outbox.whole_message(message))))


def _point_at_invitation(agent: MailAgent) -> None:
    """With no message open, the latest invitation is meant. The read-back names it."""
    if is_offered(agent) and (found := invitations(agent, query_of(agent, agent.request, ""))):
        gather(agent, found, "invitation")


def _answer_in_body(agent: MailAgent, message: Envelope) -> str:
    """ "Tell her I'll be there" accepts, if she has sent an invitation of her own."""
    body, outbox = agent.request.slots.get("body", ""), agent.store.outbox
    words = in_own_words(agent.utterance, body) if body else None
    if not (found := _ATTENDANCE.fullmatch(words or "")):
        return ""
    from elvis.mail.itip import Invitation

    answer = "accept" if found["accept"] else "decline"
    with suppress(MailError):  # A plain reply can still be written.
        whole = outbox.whole_message(message)
        if (invitation := Invitation.within(whole)) and (own := outbox.own_addresses(whole)):
            organizer = invitation.answer(answer, own, "").to
            return answer if message.address.lower() in map(str.lower, organizer) else ""
    return ""


def _answer_invitation(agent: MailAgent, message: Envelope) -> None:
    from elvis.mail.itip import Invitation  # It brings icalendar.

    outbox = agent.store.outbox
    whole = outbox.whole_message(message)
    if not (invitation := Invitation.within(whole)):
        if not _IN_OWN_WORDS.match(agent.utterance) or _OF_INVITATIONS.search(agent.utterance):
            raise ObstacleError("no_invitation")
        # "I can't come" answers a plain message that invites, too.
        agent.request = replace(agent.request, slots={"body": agent.utterance})
        _reply(agent, message)
        return
    if not (own := outbox.own_addresses(whole)):
        raise ObstacleError("no_own_address")
    draft = invitation.answer(agent.request.slots["answer"], own, outbox.full_name)
    draft = outbox.signed(replace(draft, answers=message.id))
    earlier = next((one for one in unsent(agent) if _answer_the_same(one, draft)), draft)
    take_up(agent, replace(draft, id=earlier.id))
    agent.write(suspect=agent.people.of(message).suspect)


def _take_body(agent: MailAgent) -> None:
    slots, draft = agent.request.slots, in_hand(agent)
    agent.write(unmet=frozenset(slots.keys() & {"later", "manner"}))
    if body := slots.get("body"):
        if addressing.COPY.match(agent.utterance.partition(body)[2]):
            body = body.removesuffix(" and")
        named = slots.get("recipient") or slots.get("sender") or ""
        if words := in_own_words(agent.utterance, body, named):
            revise(agent, replace(draft, text=extended(draft.text, words)))
        else:  # They are asked for once ELVIS knows whom it is for.
            agent.write(unmet=agent.writing.unmet | {"words"})
        agent.note(outcome="")


def _lead(agent: MailAgent) -> str:
    """The request without the words that are to be written."""
    body = agent.request.slots.get("body")
    return agent.utterance.replace(body, "") if body else agent.utterance


def _seek_recipients(agent: MailAgent) -> None:
    """They are read off the request itself, since "and" may stand on either side of a "copy"."""
    slots, lead, is_addressed = agent.request.slots, _lead(agent), bool(in_hand(agent).to)
    named = ("copy", "blind") if is_addressed else ("recipient", "copy", "blind")
    words = [word for slot in named for word in slots.get(slot, "").split() if word != "and"]
    spans = [span for word in words for span in places(lead, word)[:1]]
    copying = addressing.COPY.search(lead)
    if copying and spans and max(spans)[1] > copying.end():
        # Other words may stand between the two, as in "Kim a note, and copy Noah".
        before = [span for span in spans if span[1] <= copying.start()]
        to = lead[min(before)[0] : max(before)[1]] if before else ""
        addressing.seek(agent, "to", to + lead[copying.start() : max(spans)[1]])
    elif not is_addressed:
        pronoun = "".join(re.findall(r"(?i)\b(?:him|her)\b", lead)[:1])
        is_new = agent.request.intent == "compose"
        addressing.seek(agent, "to", slots.get("recipient", pronoun * is_new))


def _names_another_message(agent: MailAgent) -> bool:
    if agent.strategy["understanding"] != "open" or not names_mail(agent):
        return False
    current, wanted = agent.selection.current, wanted_by(agent)
    fits = current and wanted.apply([current], agent.clock())
    return not fits or "position" in agent.request.slots


def _point_at(agent: MailAgent) -> None:
    """ "My last e-mail" is the latest, though "the last one" ends a list."""
    slots = agent.request.slots
    if slots.get("position") == "last" and "last one" not in agent.utterance.lower():
        agent.request = replace(agent.request, slots={**slots, "position": "newest"})
    point_at(agent)


def _needs_words(agent: MailAgent) -> bool:
    return not in_hand(agent).is_begun or agent.turn.outcome in ("continued", "go_on")


def _ask_for_own_words(agent: MailAgent) -> None:
    agent.write(unmet=agent.writing.unmet - {"words"})
    agent.note(outcome="own_words")


class ComposingView(View):
    """What a prompt may say of the message that a draft answers."""

    @property
    def answers_suspect(self) -> bool:
        return self._agent.writing.suspect

    @property
    def to_list(self) -> bool:
        return self._agent.writing.to_list


FEATURE = Feature(
    states=(Junction("pointed_at"), Junction("drafting")),
    routes=(
        Route("compose", "addressing", do=_compose),
        *(Route(i, "pointed_at", when=_names_another_message, do=_point_at) for i in _ON_A_MESSAGE),
        Route(PROCEED, "no_match", "pointed_at", when=found_nothing),
        Route(PROCEED, "addressing", "pointed_at", do=_begin),
        *(Route(intent, "addressing", do=_begin) for intent in _ON_A_MESSAGE),
        Route(PROCEED, "doubt", "drafting", when=lambda agent: agent.writing.doubtful),
        Route(
            PROCEED,
            "dictation",
            "drafting",
            when=lambda agent: "words" in agent.writing.unmet,
            do=_ask_for_own_words,
        ),
        Route(PROCEED, "dictation", "drafting", when=_needs_words),
        Route(PROCEED, "confirm_send", "drafting"),
    ),
    view=ComposingView,
)
