"""Lets a caller leave a draft, or a question about a person, in words of their own."""

import re
from dataclasses import replace

from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.writing import addressing, dictating
from elvis.apps.mail.writing.commands import likely_command, set_command
from elvis.apps.mail.writing.instructions import ENDINGS, bare
from elvis.mail.search.query import is_question
from elvis.nlu import OTHER, Meaning, Recognition, words_of
from elvis.nlu.open_wording import plain_answer

_LIKELY, _SURE = 0.5, 0.8
_MAX_REMARK_WORDS = 6
_ENDINGS = {
    "discard": ("discard", "discard scrap delete throw chuck rid bin trash ditch forget cancel"),
    "no": ("save", "save keep later draft drafts hold hang park aside yet send now"),
}
"""The model alone never ends a draft: one of these words must have been said."""
_TO_ELVIS = re.compile(
    r"(?i)(?:that|it|I)(?:'s|'m| was| is| am)(?: meant| talking| speaking)? (?:for|to) "
    r"(?:you|some.*)|(?:don't (?:write|add|put|include)|ignore|forget|drop) that(?: in| down)?"
)
"""A no to "Is that part of the message?", which anywhere else would take back the last words."""
_PRIVATE = frozenset({"text"})
"""The words may have been meant for the message after all, so the log withholds them."""


def broken_off(agent: MailAgent, heard: Recognition) -> Recognition:
    """The request that the words make while a draft is open, or else what was heard."""
    text, intent = heard.text, heard.meaning and heard.meaning.intent
    if agent.state == "doubt" and intent == "no":
        return _answered(agent, heard, "no")
    if agent.state == "person" and (ending := _plain_ending(agent, text)):
        return replace(heard, meaning=Meaning(ending, dictated=_PRIVATE))
    if agent.state == "person" and intent == "read" and addressing.describes_one(agent, text):
        return replace(heard, meaning=Meaning("dictate", dictated=_PRIVATE))
    is_refusal = agent.state == "confirm_send" and intent in ("start_over", "no")
    if is_refusal and dictating.is_complaint(text):
        return replace(heard, meaning=Meaning("dictate", dictated=_PRIVATE))
    return _out_of_dictation(agent, heard) if intent == "dictate" else heard


def _out_of_dictation(agent: MailAgent, heard: Recognition) -> Recognition:
    text, request = heard.text, heard.otherwise
    if agent.state == "person":
        is_request = request and (is_question(text) or _is_clear(request) or _has_body(request))
        is_name = addressing.may_be_answer(agent, text)
        return _privately(request) if request and is_request and not is_name else heard
    if agent.state == "doubt" and _TO_ELVIS.fullmatch(bare(text)):
        return _answered(agent, heard, "no")
    if dictating.is_set_phrase(agent, text):
        return heard
    if ending := ending_in(agent, text):
        return replace(heard, meaning=Meaning(ending, dictated=_PRIVATE))
    command, is_sure = likely_command(agent, text)
    answer, rest = plain_answer(text) if agent.state == "doubt" else ("", "")
    is_more = (is_sure and command and command.slots.keys() & {"words", "new", "wish"}) or (
        (request and _is_clear(request))
        or (answer == "yes" and len(rest.split()) > _MAX_REMARK_WORDS)
    )
    if answer and not is_more:
        return _answered(agent, heard, answer)
    if not (command and is_sure):
        return heard
    if command.intent == "elsewhere":
        return _privately(request) if request and _is_clear(request) else heard
    sending = "unclear_yes" if agent.state == "confirm_send" else "read_back"
    intent = sending if command.intent == "send" else command.intent
    if intent not in ("stop", "help", sending) or agent.state == "doubt":
        return heard
    return replace(heard, meaning=Meaning(intent, dictated=_PRIVATE))


def _answered(agent: MailAgent, heard: Recognition, answer: str) -> Recognition:
    """After a no, the words in doubt may turn out to have ended the draft."""
    ending = answer == "no" and ending_in(agent, agent.writing.doubtful[0].words, is_asked=True)
    return replace(heard, meaning=Meaning(ending or answer, dictated=_PRIVATE))


def _plain_ending(agent: MailAgent, text: str, *, is_asked: bool = False) -> str:
    """Of "scrap it, I've got to go", the first counts: a goodbye would keep the draft."""
    if not agent.draft or (
        agent.state == "dictation" and len(text.split()) > 2 * _MAX_REMARK_WORDS
    ):
        return ""
    found = {
        one.meaning.intent for one in dictating.readings_of(agent, text) if one.is_whole or is_asked
    }
    # By itself, "talk to you later" ends a letter.
    is_to_elvis = agent.state == "doubt" or not text.startswith(bare(text))
    is_leaving = "leaving" in found or ("farewell" in found and is_to_elvis)
    if is_leaving and "save" not in found and agent.state != "dictation":
        found.add("goodbye")
    if agent.state == "dictation" and not agent.draft.is_begun:
        found &= {"discard"} if not re.search(r"[,.] ", bare(text)) else set()
    return next((ending for ending in ENDINGS if ending in found), "")


def ending_in(agent: MailAgent, text: str, *, is_asked: bool = False) -> str:
    """One of `ENDINGS`, if the words or a clause of them ask for it.

    None loses the draft for good, and ELVIS says what it did, so a likely reading is enough.
    """
    if ending := _plain_ending(agent, text, is_asked=is_asked):
        return ending
    if (named := set_command(text)) and named.intent == "delete":
        return ""  # It names words, which may have been misheard.
    for words in dict.fromkeys((text, text.rpartition(", ")[2])):
        command, _ = likely_command(agent, words)
        ending, telling = _ENDINGS.get(command.intent if command else "", ("", ""))
        if {*telling.split()} & {*words_of(words)}:
            return ending
    return ""


def _is_clear(request: Recognition) -> bool:
    meaning = request.meaning
    is_served = meaning and meaning.intent not in (OTHER, "yes", "no")
    return bool(is_served) and request.confidence > _SURE and not request.unplaced


def _has_body(request: Recognition) -> bool:
    """Words to write are no name, so a likely request for another message is enough."""
    return (
        bool(request.meaning and "body" in request.meaning.slots) and request.confidence > _LIKELY
    )


def _privately(request: Recognition) -> Recognition:
    meaning = request.meaning
    return replace(
        request, meaning=meaning and replace(meaning, dictated=meaning.dictated | _PRIVATE)
    )
