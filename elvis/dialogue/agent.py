"""The agent is an application's side of one call, and this is what the engine asks of it."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any, Self, TypeAlias

from elvis.dialogue.design import Choice
from elvis.dialogue.manner import Manner
from elvis.dialogue.playback import Playhead
from elvis.dialogue.prompt import DialogueAct, Sentence
from elvis.errors import ElvisError
from elvis.nlu import Meaning, Phrases

Features: TypeAlias = Mapping[str, str | int | bool]


@dataclass(eq=False, kw_only=True)
class Agent:
    """An application's memory of one call, on which its routes' conditions and actions work.

    Actions replace a field's value and never change it in place. A shallow copy is then a
    snapshot, which is how a turn is taken back or rehearsed.
    """

    state: str = ""
    strategy: Mapping[str, str] = field(default_factory=dict)
    """The value last taken for each choice."""
    request: Meaning = field(default_factory=lambda: Meaning(""))
    utterance: str = ""
    """The request in the caller's own words."""
    private: bool = False
    """The call touches a person's own data."""
    keypad: bool = False
    """The caller's last turn was a key, so prompts should name keys."""
    facts: Features = field(default_factory=dict)
    """What is known of the caller from outside the call, for the policy."""
    goals: tuple[tuple[str, ...], ...] = ()
    """In a study: for each scenario, the phrases that must be played for it to be done."""
    phrases_played: frozenset[str] = frozenset()
    greets: bool = True
    """False where ELVIS was woken or has something to announce, and says no more than is asked."""
    manner: Manner = field(default_factory=Manner)
    practised: frozenset[str] = frozenset()
    """The intents that the caller has used, and needs no hint about."""
    resume_at: int = 0
    """An action sets this to have the next prompt's passage begin so many sentences in."""

    @property
    def phase(self) -> int:
        """How many scenarios are done."""
        return sum(self.phrases_played.issuperset(goal) for goal in self.goals)

    def note_progress(self, sentences: Sequence[Sentence]) -> None:
        """Only passages count: a subject in a summary is not yet the message."""
        text = " ".join(each.text for each in sentences if each.in_passage).casefold()
        self.phrases_played |= {p for goal in self.goals for p in goal if p.casefold() in text}

    def lists(self) -> Mapping[str, Phrases]:
        """The grammar lists as they stand; the same objects while they have not changed."""
        return {}

    def vocabulary(self) -> tuple[str, ...]:
        """Names and rare words that the caller may dictate, as they are spelt, likeliest first."""
        return ()

    def private_topics(self) -> Sequence[str]:
        """Words from earlier calls that a prompt may say, and the log of private data may not."""
        return ()

    def features(self) -> Features:
        """What a policy may want to know when it chooses."""
        return {}

    def options(self, choice: Choice, allowed: tuple[str, ...]) -> tuple[str, ...]:
        """Those of the allowed strategies that make sense now; at least one."""
        return allowed

    def interpretations(self, readings: Sequence[Meaning]) -> Sequence[Meaning]:
        """The different requests that these readings of one utterance may be, best first."""
        return readings

    def combined(self, meanings: Sequence[Meaning]) -> Meaning | None:
        """One request for all of these, when the caller answers "both", if there can be one."""
        return None

    def needs_certainty(self, meaning: Meaning) -> bool:
        """Whether to ask first if this was heard only faintly."""
        return False

    def is_urgent(self, meaning: Meaning) -> bool:
        """Whether it only holds something back, and a question about it would come too late."""
        return False

    def is_harmless(self, meaning: Meaning) -> bool:
        """Whether a mistake about this request costs only time, so that CONFIRMATION applies."""
        return False

    def hangs_up_on_misses(self) -> bool:
        """Whether the call ends after the last rejection prompt, or that prompt is repeated."""
        return True

    def recall(self) -> None:
        """Takes up what is kept about the caller. Studies, scripts and simulations leave it out."""

    def begin_turn(self) -> None:
        """Forget whatever was to be said only once."""

    def begin_request(self) -> None:
        """`request` has been set, and its route is next."""

    def settled(self) -> None:
        """The turn's routes have led to `state`, whose prompt is next."""

    def heard(self, sentences: Sequence[Sentence], cut: Sentence | None) -> None:
        """These were played whole, and `cut` was playing when the caller broke in."""

    def stopped_at(self, playhead: Playhead) -> None:
        """A prompt is over, and "go on" would resume from here."""

    def told(self) -> None:
        """The notice that the last NOTICE route led to has been heard."""

    def recover(self, error: ElvisError) -> None:
        """An action raised this; the FAIL route is next."""

    def dialogue_act(self) -> DialogueAct:
        """What the prompts of the present state ask, read back or offer."""
        return DialogueAct()

    def suggestions(self, state: str) -> Sequence[str]:
        """Requests for a screen to offer. With none, it offers those that the help quotes."""
        return ()

    def form(self) -> Mapping[str, str]:
        """By label, what is being written or filled in, for a screen to show."""
        return {}

    def key_label(self, meaning: Meaning) -> str:
        """A word or two for what a key with this meaning does now; none if it does nothing."""
        return " ".join(map(str, meaning.slots.values())) or meaning.intent.replace("_", " ")

    def guesses(self) -> Sequence[Meaning]:
        """What the caller may well ask next, likeliest first."""
        return []

    def rehearsal(self) -> Self:
        """A copy on which guesses can be tried at once and without a trace."""
        return copy(self)

    def result(self) -> Mapping[str, Any] | None:
        """What the call achieved, for the log."""
        return {"scenarios_done": self.phase, "scenarios": len(self.goals)} if self.goals else None

    def succeeded(self) -> bool:
        """Whether the caller got what they called for. Giving up is never success."""
        return self.phase == len(self.goals) if self.goals else self.result() is not None

    def close(self) -> None:
        """The call has ended, perhaps in the middle of something."""
