"""A feature is one module of the mail application, with its states, routes and prompt variables.

To add one, write a module that ends in `FEATURE = Feature(...)`, list it in design.py, and give
each new state a file in grammars/mail and in prompts/mail.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.listings import counts_of
from elvis.apps.mail.outcomes import TurnReport
from elvis.apps.mail.selection import MailFilter
from elvis.dialogue.design import Junction, Route, State
from elvis.mail.sentences import topic_of
from elvis.mail.store import INBOX, Counts, Envelope
from elvis.nlu import Grammar


class View:
    """The prompt variables that all features share. Each feature's subclass adds its own."""

    def __init__(self, agent: MailAgent, grammar: Grammar) -> None:
        self._agent = agent
        self._grammar = grammar

    @property
    def turn(self) -> TurnReport:
        return self._agent.turn

    @property
    def keypad(self) -> bool:
        return self._agent.keypad

    @property
    def guiding(self) -> bool:
        """The caller is to be told what to say without asking."""
        return self._agent.strategy["initiative"] != "mixed" and not self.keypad

    @property
    def sample(self) -> bool:
        """The mailbox is a sample, whose changes last for this call and which sends nothing."""
        return not self._agent.store.private

    @property
    def writable(self) -> bool:
        return self._agent.store.writable

    @property
    def can_send(self) -> bool:
        return self._agent.can_send()

    @property
    def folder(self) -> str | None:
        """None in the inbox."""
        return None if self._agent.folder.casefold() == INBOX.casefold() else self._agent.folder

    @property
    def folders(self) -> Sequence[str]:
        return self._agent.folders

    @property
    def counts(self) -> Counts:
        return counts_of(self._agent.everything.messages, self._agent.unlisted)

    @property
    def selected(self) -> MailFilter:
        return self._agent.selection.filter

    @property
    def count(self) -> int:
        return len(self._agent.selection.messages)

    @property
    def number(self) -> int:
        return self._agent.selection.following

    @property
    def message(self) -> Envelope | None:
        current = self._agent.selection.current
        return current and self._agent.named(current)

    @property
    def topic(self) -> str:
        """The message's subject without "Re:" or "Fwd:"."""
        return topic_of(self.message.subject) if self.message else ""

    @property
    def last_change(self) -> str:
        """The act that "undo" would take back, if it is of this call."""
        return self._agent.changes[-1].act if self._agent.changes else ""

    @property
    def part(self) -> str:
        """What a question was about, such as "subject"."""
        return str(self._agent.request.slots.get("part", ""))

    def understands(self, words: str) -> bool:
        meaning = self._grammar.match(words)
        return bool(meaning and not meaning.free_slots)

    def key_does(self, key: str) -> str:
        """The intent that a key stands for now."""
        meaning = self._grammar.key(key)
        return meaning.intent if meaning else ""


@dataclass(frozen=True)
class Feature:
    """One module's share of the dialogue."""

    states: Sequence[State | Junction]
    routes: Sequence[Route]
    view: type[View]
    view_parts: Sequence[type] = ()
    """The classes of its prompt variables, so that a misspelt attribute is found at load."""
