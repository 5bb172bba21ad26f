"""Lets a caller leave a draft, or a question about a person, in words of their own."""

from dataclasses import replace

from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.writing import addressing, dictating
from elvis.apps.mail.writing.commands import likely_command
from elvis.mail.search.query import is_question
from elvis.nlu import OTHER, Meaning, Recognition, words_of

_SURE = 0.8
_TELLING_WORDS = {
    "discard": "discard scrap delete throw chuck rid bin trash ditch dump forget cancel abandon",
    "no": "save keep later draft drafts hold hang park aside yet send leave wait",
}
"""The model alone never ends a draft: one of these must have been said."""
_PRIVATE = frozenset({"text"})
"""The words may have been meant for the message after all, so the log withholds them."""


def broken_off(agent: MailAgent, heard: Recognition) -> Recognition:
    """The request that the words make, or else the dictation as it was heard."""
    text, request = heard.text, heard.otherwise
    if agent.state == "person":
        is_request = request and (is_question(text) or _is_clear(request))
        is_name = addressing.may_be_answer(agent, text)
        return _privately(request) if request and is_request and not is_name else heard
    command, is_sure = likely_command(agent, text)
    if not (command and is_sure) or dictating.is_set_phrase(agent, text):
        return heard
    if command.intent == "elsewhere":
        return _privately(request) if request and _is_clear(request) else heard
    if agent.state == "doubt":
        return heard
    sending = "unclear_yes" if agent.state == "confirm_send" else "read_back"
    intent = sending if command.intent == "send" else command.intent
    if intent not in ("no", "discard", "stop", "help", sending):
        return heard
    if intent in _TELLING_WORDS and not {*_TELLING_WORDS[intent].split()} & {*words_of(text)}:
        return heard
    # All of these can be taken back, and ELVIS says what it did.
    return replace(heard, meaning=Meaning(intent, dictated=_PRIVATE))


def _is_clear(request: Recognition) -> bool:
    meaning = request.meaning
    is_served = meaning and meaning.intent not in (OTHER, "yes", "no")
    return bool(is_served) and request.confidence > _SURE and not request.unplaced


def _privately(request: Recognition) -> Recognition:
    meaning = request.meaning
    return replace(
        request, meaning=meaning and replace(meaning, dictated=meaning.dictated | _PRIVATE)
    )
