"""Finds words that ELVIS can tell a caller to say, by trying them on the state's grammar."""

from collections.abc import Iterator
from dataclasses import dataclass

from elvis.apps.mail import names, subjects
from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.selection import Filter
from elvis.apps.mail.summaries import shortened
from elvis.grammar import Grammar
from elvis.grammar.words import number_words
from elvis.mailbox.store import Envelope

MAX_PICKS = 4
_EXAMPLE_MESSAGES = 10
_MAX_HANDLE_WORDS = 2


@dataclass(frozen=True)
class Pick:
    sender: str
    subject: str
    handle: str
    """The words that pick this message out of the selection."""


def picks(agent: MailAgent, grammar: Grammar) -> list[Pick]:
    found = []
    for number, message in enumerate(agent.selection.messages[:MAX_PICKS], 1):
        ways = (*_short_names(message), *_short_subjects(message))
        handles = (way for way in ways if _picks_only(agent, grammar, way, message))
        handle = next(handles, f"the {number_words(number, ordinal=True)}")
        found.append(Pick(message.sender, shortened(subjects.topic_of(message.subject)), handle))
    return found


def example(agent: MailAgent, grammar: Grammar, slot: str, before: str) -> str | None:
    """A sender or subject that is understood as such after the words `before`."""
    for message in agent.everything.messages[:_EXAMPLE_MESSAGES]:
        for way in _short_names(message) if slot == "sender" else _short_subjects(message):
            meaning = grammar.match(f"{before} {way}")
            if meaning and meaning.slots.keys() == {slot} and not meaning.free_slots:
                return way
    return None


def _picks_only(agent: MailAgent, grammar: Grammar, words: str, message: Envelope) -> bool:
    meaning = grammar.match(words)
    if meaning is None or meaning.intent != "read":
        return False
    request, *others = agent.interpretations([meaning])
    wanted = Filter.of(request.slots)
    if others or not wanted or (wanted.sender and agent.selection.filter.sender):
        return False
    return wanted.apply(agent.selection.messages, agent.clock()) == (message,)


def _short_names(message: Envelope) -> Iterator[str]:
    whole, *parts = names.ways_to_say(message.sender)
    return _sayable((*parts, whole))


def _short_subjects(message: Envelope) -> Iterator[str]:
    whole, *parts = subjects.ways_to_say(subjects.topic_of(message.subject))
    return _sayable((*parts[:3], whole))


def _sayable(ways: tuple[str, ...]) -> Iterator[str]:
    plain = (way for way in ways if way.replace(" ", "").isalpha())
    return (way for way in plain if len(way.split()) <= _MAX_HANDLE_WORDS)
