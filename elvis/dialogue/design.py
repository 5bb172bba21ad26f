"""An application declares its dialogue with these states, routes and choices."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

from elvis.dialogue.manner import Manner
from elvis.nlu import Recognition
from elvis.nlu.open_wording import Refiner

ANYWHERE = "*"
"""As a route's source: every state that speaks."""
PROCEED = "proceed"
"""The event that leads out of a junction."""
FAIL = "fail"
"""The event that follows an ElvisError in an action."""
NOTICE = "notice"
"""The event by which ELVIS speaks unprompted, once a route's condition holds.

The conditions are tried about once a second, while nobody speaks and no question is open. They
must be cheap and change nothing, and the route's action must make its condition false.
"""
RESUME = "resume"
"""The event that "go on" tries first when no passage is under way, for an earlier call's place."""
GOODBYE = "goodbye"
"""The intent that ends a call, and the state in which it does."""
WHICH = "which"
"""The state that asks which of some close readings was meant. Without it, the best is taken."""


@dataclass(frozen=True)
class Choice:
    """A choice among strategies. The policy makes it each time that its state is entered."""

    name: str
    options: tuple[str, ...]
    default: str


UNDERSTANDING = Choice("understanding", ("open", "grammar"), default="open")
"""Whether wording outside the grammar is understood. It is made once, as the call starts."""
CONFIRMATION = Choice("confirmation", ("none", "implicit", "explicit"), default="none")
"""How a harmless request in open wording is checked. It is made for each such request."""


@dataclass(frozen=True)
class State:
    """A state speaks and listens. Its grammar and its prompts are the files of its name."""

    name: str
    choice: Choice | None = None
    timeout: float | Callable[[Any], float] = 6.0
    """Seconds of silence that earn a timeout prompt, or a function from the agent to them."""
    dictation: bool = False
    """What the caller says here is private, and may hold long pauses."""
    guarded: bool = False
    """A yes here does something grave, so it counts only if clear and said after the prompt."""
    silences: int = 0
    """How many timeouts in a row it bears, if more than it has prompts. The last is repeated."""


@dataclass(frozen=True)
class Junction:
    """A junction is a state that says nothing: its PROCEED routes lead straight on."""

    name: str
    choice: Choice | None = None


@dataclass(frozen=True)
class Route:
    """A route is a transition. An event takes the first whose source and condition fit."""

    event: str
    to: str
    source: str | Sequence[str] = ANYWHERE
    when: Callable[[Any], object] | None = None
    do: Callable[[Any], object] | None = None
    aside: bool = False
    """A passage that this interrupts can be resumed afterwards."""
    lasting: bool = False
    """The action changes something outside the call, so the turn cannot be amended."""


class Lookout(Protocol):
    """A lookout keeps watch for a person between their calls."""

    @property
    def manner(self) -> Manner:
        """The pace and volume that they last chose."""

    def has_news(self) -> bool:
        """Whether a call would now open with a notice. It may block, or raise ElvisError."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class Design:
    """A design is the whole of an application's dialogue, but for its wording."""

    name: str
    states: Sequence[State | Junction]
    """The call starts in the first."""
    routes: Sequence[Route]
    view: Callable[..., object]
    """A class built from (agent, grammar), whose public attributes are the prompts' variables."""
    view_parts: Sequence[type] = ()
    """The classes of those variables, so that a misspelt attribute is found at load."""
    lists: Sequence[str] = ()
    """The grammar lists that the agent supplies."""
    features: Sequence[str] = ()
    """The names of the features that the agent gives a policy."""
    engine_choices: Sequence[Choice] = ()
    """Which of UNDERSTANDING and CONFIRMATION a policy makes. Without them, open and none."""
    refine: Refiner | None = None
    """Tidies or refuses a meaning from open wording. It sees the grammar, but not the agent."""
    reconsider: Callable[[Any, Recognition], Recognition] | None = None
    """Reads an utterance again with the agent at hand, before it is logged and answered."""
    qualifier: Callable[[Any, Recognition], tuple[str, Mapping[str, Any]] | None] | None = None
    """Takes off words that may go with any request. It gives the rest, and the slots they fill."""
    lookout: Callable[[str], Lookout] | None = None
    """Makes one from the value of --mailbox."""

    @cached_property
    def choices(self) -> dict[str, Choice]:
        own = (state.choice for state in self.states if state.choice)
        return {choice.name: choice for choice in (*own, *self.engine_choices)}


def chose(choice: Choice, *values: str) -> Callable[[Any], bool]:
    """A route's condition: the strategy last chosen is one of these."""
    assert set(values) <= set(choice.options)
    return lambda agent: agent.strategy[choice.name] in values
