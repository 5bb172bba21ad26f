"""One call's way through a design: the routes that it takes, and the choices made on them."""

from collections.abc import Mapping
from dataclasses import dataclass

from elvis.dialogue.agent import Agent
from elvis.dialogue.design import FAIL, PROCEED, Choice, Junction, Route
from elvis.dialogue.machine import StateMachine
from elvis.dialogue.policies import Decision, Policy, Situation
from elvis.dialogue.tally import Tally
from elvis.errors import ElvisError


@dataclass
class Course:
    machine: StateMachine
    policy: Policy
    options: Mapping[str, tuple[str, ...]]
    """For each choice, the strategies that the experimenter left open."""
    decisions: tuple[Decision, ...] = ()

    def follow(self, event: str, agent: Agent, tally: Tally) -> Route | None:
        """Leads the agent to the next state that speaks. None if no route takes the event."""
        source = agent.state
        try:
            if not (route := self.machine.fire(event, agent)):
                return None
            self.settle(agent, tally)
        except ElvisError as error:
            agent.state = source
            agent.recover(error)
            if not (route := self.machine.fire(FAIL, agent)):
                raise
        agent.settled()
        return route

    def settle(self, agent: Agent, tally: Tally) -> None:
        """Passes through junctions, and makes the choice of each state on the way."""
        while True:
            state = self.machine.states[agent.state]
            if state.choice:
                self._choose(state.choice, agent, tally)
            if not isinstance(state, Junction):
                return
            self.machine.fire(PROCEED, agent)

    def _choose(self, choice: Choice, agent: Agent, tally: Tally) -> None:
        features = {**agent.facts, **agent.strategy, **agent.features()}
        features |= tally.features(agent.phase)
        options = agent.options(choice, self.options[choice.name])
        situation = Situation(choice, options, agent.state, features, len(self.decisions))
        decision = self.policy.choose(situation)
        self.decisions += (decision,)
        agent.strategy = {**agent.strategy, choice.name: decision.value}
