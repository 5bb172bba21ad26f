"""Lets a caller leave a draft, or a question about a person, in words of their own."""

from dataclasses import replace

from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.writing import addressing, dictating
from elvis.apps.mail.writing.commands import likely_command
from elvis.mail.search.query import is_question
from elvis.nlu import OTHER, Meaning, Recognition, words_of

_SURE = 0.8
_ENDINGS = {
    "discard": ("discard", "discard scrap delete throw chuck rid bin trash ditch forget cancel"),
    "no": ("save", "save keep later draft drafts hold hang park aside yet send leave"),
}
"""The model alone never ends a draft: one of these words must have been said."""
_PRIVATE = frozenset({"text"})
"""The words may have been meant for the message after all, so the log withholds them."""


def broken_off(agent: MailAgent, heard: Recognition) -> Recognition:
    """The request that the words make, or else the dictation as it was heard."""
    text, request = heard.text, heard.otherwise
    if heard.meaning and heard.meaning.intent == "no":  # The words in doubt were a command.
        ending = ending_in(agent, agent.writing.doubtful[0].words)
        return replace(heard, meaning=Meaning(ending)) if ending else heard
    if agent.state == "person":
        is_request = request and (is_question(text) or _is_clear(request))
        is_name = addressing.may_be_answer(agent, text)
        return _privately(request) if request and is_request and not is_name else heard
    if dictating.is_set_phrase(agent, text):
        return heard
    if ending := ending_in(agent, text):
        return replace(heard, meaning=Meaning(ending, dictated=_PRIVATE))
    command, is_sure = likely_command(agent, text)
    if not (command and is_sure):
        return heard
    if command.intent == "elsewhere":
        return _privately(request) if request and _is_clear(request) else heard
    sending = "unclear_yes" if agent.state == "confirm_send" else "read_back"
    intent = sending if command.intent == "send" else command.intent
    if intent not in ("stop", "help", sending) or agent.state == "doubt":
        return heard
    return replace(heard, meaning=Meaning(intent, dictated=_PRIVATE))


def ending_in(agent: MailAgent, text: str) -> str:
    """ "save" or "discard", if the words or their last clause ask for that.

    Either can be taken back, and ELVIS says what it did, so a likely reading is enough.
    """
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


def _privately(request: Recognition) -> Recognition:
    meaning = request.meaning
    return replace(
        request, meaning=meaning and replace(meaning, dictated=meaning.dictated | _PRIVATE)
    )
