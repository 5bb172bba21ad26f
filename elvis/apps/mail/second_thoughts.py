"""Reads an utterance again, now with the call and the mail at hand.

Wording alone cannot tell an order from a line of a letter, "delete the power bill" from "delete
the shopping list", or "how big is the loan" from "how big is the moon".
"""

from dataclasses import replace

from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.consulting import SEARCHES, as_search, consulted
from elvis.apps.mail.following_up import followed_up, of_those_acted_on
from elvis.apps.mail.referring import grounded
from elvis.apps.mail.searching import is_offered
from elvis.apps.mail.small_words import GRAVE, checked, owning_up
from elvis.apps.mail.writing.following import in_context
from elvis.errors import ElvisError
from elvis.mail.search.query import is_question
from elvis.mail.store import MailError
from elvis.nlu import OTHER, Meaning, Recognition, Verdict, words_of
from elvis.nlu.open_wording import plain_answer
from elvis.nlu.words import DANGLING

_OPENINGS = ("next", "stop", "cancel", "repeat", "go_on")
_POINTING = frozenset(words_of("it that them those these all of ones the both right now"))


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
    heard = followed_up(agent, heard) or of_those_acted_on(agent, _with_the_mail(agent, heard))
    return _kept_private(agent, heard)


def _with_the_mail(agent: MailAgent, heard: Recognition) -> Recognition:
    first = heard.meaning
    if first and (first.intent == "dictate" or not (first.inferred or first.free_slots)):
        return heard
    heard = checked(agent, heard)
    if is_offered(agent):
        try:
            heard = consulted(agent, grounded(agent, heard))
        except MailError:  # A question then fails as any search would, and ELVIS says why.
            is_open = not heard.meaning or heard.meaning.intent == OTHER
            heard = as_search(heard, "ask") if is_open and is_question(heard.text) else heard
        except ElvisError:  # Such as a model that cannot be had. The first reading stands.
            pass
    return owning_up(heard)


def _without_opening(heard: Recognition) -> Recognition:
    """In "not interested, delete it", the first words ask for nothing by themselves."""
    first, second = heard.meaning, heard.then
    if not (first and second) or {"and", "then"} & {*words_of(heard.text)}:
        return heard
    is_opening = first.intent in _OPENINGS and second.intent != OTHER
    return replace(heard, meaning=second, then=None) if is_opening else heard


def _agrees(agent: MailAgent, heard: Recognition) -> bool:
    """A plain yes that goes on only to say the act in question again: "yes, get rid of them"."""
    answer, rest = plain_answer(heard.text)
    asked = agent.batch.act if agent.batch and agent.state == "confirm_batch" else None
    asked, meaning = asked or agent.request.intent, heard.meaning
    if answer != "yes" or asked not in GRAVE or agent.state in ("done", "confirm_send"):
        return False
    if meaning and meaning.intent == "yes" and not meaning.inferred:
        return False
    is_same = meaning and meaning.intent == asked and not (heard.unplaced or heard.then)
    adds_nothing = meaning and meaning.slots.items() <= {("scope", "these")}
    # To a question about many, "yes, that one" is no yes.
    is_of_one = agent.state != "confirm_batch" or len(agent.selection.messages) == 1
    pointing = _POINTING | {"this", "one"} if is_of_one else _POINTING
    return bool(is_same and adds_nothing) or (bool(rest) and {*words_of(rest)} <= pointing)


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
