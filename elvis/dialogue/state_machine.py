"""A design runs as a `transitions` state machine, with the policy's choices made on the way."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, Self, TypeAlias, cast

from transitions import Event, Machine, Transition

from elvis.dialogue.agent import Agent
from elvis.dialogue.design import (
    ANYWHERE,
    FAIL,
    GOODBYE,
    PROCEED,
    WHICH,
    Choice,
    Design,
    Junction,
    Route,
    State,
)
from elvis.dialogue.policies import Decision, Policy, Situation
from elvis.dialogue.prompt import Kind
from elvis.errors import ElvisError

ENGINE_FEATURES = ("turns", "helps", "rejections", "timeouts", "phase")


Guard: TypeAlias = Callable[[Route], bool]


class ForbiddenRouteError(Exception):
    """A guard stopped an event before the action of one of its routes."""


class _Transition(Transition):
    """A route from one of its sources."""

    def __init__(self, source: str, route: Route) -> None:
        when = route.when
        holds: Any = [lambda agent, _: bool(when(agent))] if when else None
        super().__init__(source, route.to, conditions=holds, before=self._act)
        self.route = route

    def _act(self, agent: Agent, on_route: Callable[[Route], None]) -> None:
        on_route(self.route)
        if self.route.do:
            self.route.do(agent)


class StateMachine:
    """One state machine serves all calls, since each agent carries its own state."""

    def __init__(self, design: Design) -> None:
        self.states = {state.name: state for state in design.states}
        self.spoken = {name: s for name, s in self.states.items() if isinstance(s, State)}
        self._start = design.states[0].name
        self._machine = Machine(None, list(self.states), self._start, auto_transitions=False)
        for route in design.routes:
            event = self._machine.events.setdefault(route.event, Event(route.event, self._machine))
            for source in self._sources(route):
                event.add_transition(_Transition(source, route))
        self._check(design.name)
        self.events, self.lasting_events = cache(self._events), cache(self._lasting_events)

    def fire(self, event: str, agent: Agent, forbids: Guard | None = None) -> Route | None:
        """Takes the first route that fits, if any."""
        taken: list[Route] = []

        def on_route(route: Route) -> None:
            if forbids and forbids(route):
                raise ForbiddenRouteError
            taken.append(route)

        if self.routes(event, agent.state):
            self._machine.events[event].trigger(agent, agent, on_route)
        return taken[0] if taken else None

    def takes(self, event: str, agent: Agent) -> bool:
        """Whether some route would take the event now."""
        return any(not r.when or r.when(agent) for r in self.routes(event, agent.state))

    def routes(self, event: str, state: str) -> list[Route]:
        known = self._machine.events.get(event)
        leaving = known.transitions.get(state, []) if known else []
        return [cast(_Transition, transition).route for transition in leaving]

    def _events(self, state: str) -> list[str]:
        """Those that have a route from this state."""
        return [event for event in self._machine.events if self.routes(event, state)]

    def _lasting_events(self, state: str) -> frozenset[str]:
        routes = (route for event in self.events(state) for route in self.routes(event, state))
        return frozenset(route.event for route in routes if route.lasting)

    def mermaid(self) -> str:
        """The state graph. Routes that hold in every state start from one node, "any state"."""
        edges: dict[tuple[str, str], dict[str, None]] = {}
        for transition in self._transitions():
            route = transition.route
            source = "anywhere" if route.source == ANYWHERE else f"_{transition.source}"
            edges.setdefault((source, route.to), {})[route.event] = None
        # The underscore keeps a state called "end" from being a word of Mermaid's.
        lines = ["flowchart LR", "anywhere([any state])", f"start((start)) --> _{self._start}"]
        for name, state in self.states.items():
            label = f'"{name}: {state.choice.name}?"' if state.choice else f'"{name}"'
            lines.append(f"_{name}[{label}]" if name in self.spoken else f"_{name}{{{label}}}")
        for (source, target), events in edges.items():
            lines.append(f'{source} -->|"{", ".join(events)}"| _{target}')
        return "\n    ".join(lines)

    def _transitions(self) -> list[_Transition]:
        return cast(list[_Transition], self._machine.get_transitions())

    def _sources(self, route: Route) -> list[str]:
        if route.source == ANYWHERE:
            return [name for name in self.spoken if name != GOODBYE]
        return [route.source] if isinstance(route.source, str) else list(route.source)

    def _check(self, dialogue: str) -> None:
        edges = {(each.source, each.route.to) for each in self._transitions()}
        for name in sorted({GOODBYE}.union(*edges) - self.states.keys()):
            raise ElvisError(f"The {dialogue} dialogue must declare the state '{name}'.")
        reached, frontier = {WHICH}, {self._start}
        while frontier:
            reached |= frontier
            frontier = {target for source, target in edges if source in frontier} - reached
        for name, state in self.states.items():
            if name not in reached:
                raise ElvisError(f"No route of the {dialogue} dialogue leads to '{name}'.")
            if isinstance(state, Junction) and all(r.when for r in self.routes(PROCEED, name)):
                raise ElvisError(f"The junction '{name}' needs a last route with no condition.")


class Tally(NamedTuple):
    """A tally counts a call's turns and reprompts, for the policy and for escalating help."""

    turns: int = 0
    kinds: tuple[Kind, ...] = ()
    """Every help, rejection and timeout so far."""
    in_a_row: tuple[Kind, ...] = ()
    """The rejections and timeouts since the caller was last understood."""

    def turned(self) -> Self:
        return self._replace(turns=self.turns + 1)

    def without(self, kind: Kind) -> Self:
        return self._replace(in_a_row=tuple(each for each in self.in_a_row if each != kind))

    def understood(self) -> Self:
        return self._replace(in_a_row=())

    def prompted(self, kind: Kind) -> Self:
        return self._replace(kinds=(*self.kinds, kind), in_a_row=(*self.in_a_row, kind))

    def features(self, phase: int) -> dict[str, int]:
        counts = map(self.kinds.count, (Kind.HELP, Kind.REJECTION, Kind.TIMEOUT))
        return dict(zip(ENGINE_FEATURES, (self.turns, *counts, phase), strict=True))


@dataclass
class Course:
    """A course is one call's way through the state machine, with the choices made on it."""

    machine: StateMachine
    policy: Policy
    options: Mapping[str, tuple[str, ...]]
    """For each choice, the strategies that the experimenter left open."""
    decisions: tuple[Decision, ...] = ()

    def follow(
        self, event: str, agent: Agent, tally: Tally, forbids: Guard | None = None
    ) -> Route | None:
        """Leads the agent to the next state that speaks. None if no route takes the event."""
        source = agent.state
        try:
            if not (route := self.machine.fire(event, agent, forbids)):
                return None
            self.settle(agent, tally, forbids)
        except ElvisError as error:
            agent.state = source
            agent.recover(error)
            if not (route := self.machine.fire(FAIL, agent)):
                raise
        agent.settled()
        return route

    def settle(self, agent: Agent, tally: Tally, forbids: Guard | None = None) -> None:
        """Passes through junctions, and makes the choice of each state on the way."""
        while True:
            state = self.machine.states[agent.state]
            if state.choice:
                self.choose(state.choice, agent, tally)
            if not isinstance(state, Junction):
                return
            self.machine.fire(PROCEED, agent, forbids)

    def choose(self, choice: Choice, agent: Agent, tally: Tally) -> str:
        features = {**agent.facts, **agent.strategy, **agent.features()}
        features |= tally.features(agent.phase)
        options = agent.options(choice, self.options[choice.name])
        situation = Situation(choice, options, agent.state, features, len(self.decisions))
        decision = self.policy.choose(situation)
        self.decisions += (decision,)
        agent.strategy = {**agent.strategy, choice.name: decision.value}
        return decision.value
