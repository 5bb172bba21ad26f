"""A cafe that takes an order for coffee. The question for research is whether to read it back.

docs/guides/researchers.md simulates it and runs a study on it.
"""

from dataclasses import dataclass

from elvis.apps import App
from elvis.dialogue.agent import Agent
from elvis.dialogue.design import GOODBYE, PROCEED, Choice, Design, Junction, Route, State, chose
from elvis.nlu import Grammar


@dataclass(eq=False, kw_only=True)
class CafeAgent(Agent):
    """The agent remembers one call's order."""

    drink: str = ""
    size: str = ""
    ordered: bool = False

    def take(self) -> None:
        self.drink = self.request.slots.get("drink", self.drink)
        self.size = self.request.slots.get("size", self.size)

    def order(self) -> None:
        self.ordered = True

    def result(self) -> dict[str, str] | None:
        """What the call achieved. A call with no result has failed."""
        return {"drink": self.drink, "size": self.size} if self.ordered else None


class CafeView:
    """The view's public attributes are the prompts' variables."""

    def __init__(self, agent: CafeAgent, grammar: Grammar) -> None:
        self._agent = agent

    @property
    def order(self) -> str:
        return f"{self._agent.size} {self._agent.drink}"


CHECKING = Choice("checking", ("always", "never"), default="never")

DESIGN = Design(
    name="cafe",
    states=(
        State("drink"),
        State("size"),
        Junction("complete", choice=CHECKING),
        State("check"),
        State(GOODBYE),
    ),
    routes=(
        Route("drink", "size", "drink", do=CafeAgent.take),
        Route("size", "complete", "size", do=CafeAgent.take),
        Route(PROCEED, "check", "complete", when=chose(CHECKING, "always")),
        Route(PROCEED, GOODBYE, "complete", do=CafeAgent.order),
        Route("yes", GOODBYE, "check", do=CafeAgent.order),
        Route("no", "drink", "check"),
        Route(GOODBYE, GOODBYE),
    ),
    view=CafeView,
)

APP = App(DESIGN, CafeAgent)
