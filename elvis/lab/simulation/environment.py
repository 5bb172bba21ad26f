"""A Gymnasium environment, whose episodes are simulated calls and whose steps are their choices.

- An observation is a vector, whose parts `env.unwrapped.features` names: the choice to make, and
  its features. A word has a 0 or 1 for each value, and a count n is n / (n + 1). Features and
  values that 60 random calls never show are left out.
- An action is the number of an option in `info["options"]`. `info["action_mask"]` says which are
  on offer, and any other gives way to the default. A choice with one option is no step.
- The reward comes at the end, and is that of `elvis learn` for an unrated call. `reward=` takes a
  function of the outcome's `success`, `user_turns`, `system_turns` and `seconds`.

The environment takes the options of `simulate`, but for `policy` and `db`. It logs nothing.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from queue import SimpleQueue
from random import Random
from threading import Thread
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete
from numpy.typing import NDArray

from elvis.dialogue.policies import Decision, DefaultPolicy, Situation
from elvis.errors import ElvisError
from elvis.lab.learning.rewards import DISCOUNT, SECONDS_PER_DISCOUNT
from elvis.lab.simulation import plan_of
from elvis.lab.simulation.call import CallOutcome
from elvis.lab.simulation.run import Simulator

_SURVEY_CALLS = 60
"""Random calls from which the features, and their values, are found."""
_MAX_EMPTY_CALLS = 1000
_CALL_NUMBERS = 2**31

Observation: TypeAlias = NDArray[np.float32]


def discounted_success(outcome: CallOutcome) -> float:
    """The reward that `elvis learn` gives a call with no rating."""
    discounts = outcome.system_turns + outcome.seconds / SECONDS_PER_DISCOUNT
    return float(outcome.success * DISCOUNT**discounts)


class _AbandonedError(Exception):
    """The learner has left this episode."""


@dataclass
class _Handover:
    """The policy of a call that runs on a thread of its own, and waits there for each action."""

    events: SimpleQueue[Situation | CallOutcome | BaseException] = field(
        default_factory=SimpleQueue
    )
    decisions: SimpleQueue[Decision | None] = field(default_factory=SimpleQueue)

    def choose(self, situation: Situation) -> Decision:
        self.events.put(situation)
        if decision := self.decisions.get():
            return decision
        raise _AbandonedError


class ElvisEnv(gymnasium.Env[Observation, np.int64]):
    """An action is the number of an option. The options are those of `simulate`, and `reward`."""

    def __init__(
        self, reward: Callable[[CallOutcome], float] = discounted_success, **options: Any
    ) -> None:
        if options.pop("render_mode", None) or {"policy", "db"} & options.keys():
            raise ElvisError("The environment takes no policy, db or render_mode. Remove it.")
        self._handover, self._reward = _Handover(), reward
        self._simulator = Simulator(plan_of(**{"seed": 0, **options}), policy=self._handover)
        self._thread: Thread | None = None
        self._situation: Situation | None = None
        choices = self._simulator.callers.app.design.choices
        if not choices:
            raise ElvisError("The application has no choice to learn. Declare a Choice on a state.")
        self.action_space = Discrete(max(len(choice.options) for choice in choices.values()))
        self._columns = list(dict.fromkeys([*(("choice", n) for n in choices), *self._survey()]))
        self.features = [name if v is None else f"{name}={v}" for name, v in self._columns]
        """What each number of an observation stands for."""
        self.observation_space = Box(-1, 1, (len(self._columns),), np.float32)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        for _ in range(_MAX_EMPTY_CALLS):  # A caller may hang up before any choice.
            if isinstance(self._start(int(self.np_random.integers(_CALL_NUMBERS))), Situation):
                return self._observation(), self._info()
        raise ElvisError("No simulated call reaches a choice with two options. Check `strategy`.")

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An option that is not on offer gives way to the default one."""
        if not (situation := self._situation):
            raise gymnasium.error.ResetNeeded("The call is over. Call reset() for the next.")
        offered = 0 <= action < len(situation.choice.options) and self.action_masks()[action]
        value = situation.choice.options[action] if offered else None
        event = self._decide(situation, value)
        if isinstance(event, CallOutcome):
            return self._observation(), float(self._reward(event)), True, False, vars(event).copy()
        return self._observation(), 0.0, False, False, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are on offer, under the name that masking learners look for."""
        assert isinstance(self.action_space, Discrete)
        mask = np.zeros(self.action_space.n, bool)
        if situation := self._situation:
            mask[[*map(situation.choice.options.index, situation.options)]] = True
        return mask

    def close(self) -> None:
        if self._thread:
            if self._situation:
                self._handover.decisions.put(None)
            self._thread.join()
        self._thread = self._situation = None
        self._simulator.batch.take()

    def _start(self, number: int) -> Situation | CallOutcome:
        def call() -> None:
            try:
                with suppress(_AbandonedError):
                    self._handover.events.put(self._simulator.call(number))
            except BaseException as error:  # It is raised again in the learner's thread.
                self._handover.events.put(error)

        self.close()
        self._thread = Thread(target=call, name="simulated call", daemon=True)
        self._thread.start()
        return self._next()

    def _decide(self, situation: Situation, value: str | None) -> Situation | CallOutcome:
        decision = Decision(situation, value, 1) if value else DefaultPolicy().choose(situation)
        self._handover.decisions.put(decision)
        return self._next()

    def _next(self) -> Situation | CallOutcome:
        """The next choice that has more than one option, or the end of the call."""
        self._situation, event = None, self._handover.events.get()
        if isinstance(event, BaseException):
            raise event
        if isinstance(event, Situation):
            if len(event.options) == 1:
                return self._decide(event, None)
            self._situation = event
        return event

    def _survey(self) -> list[tuple[str, str | None]]:
        """A column for each number, and for each value of any other feature."""
        choices, rng = self._simulator.callers.app.design.choices, Random(0)
        columns: set[tuple[str, str | None]] = set()
        columns.update((name, value) for name, each in choices.items() for value in each.options)
        for number in range(_SURVEY_CALLS):
            event = self._start(number)
            while isinstance(event, Situation):
                columns.update(_columns_of(event.features))
                event = self._decide(event, rng.choice(event.options))
        self.close()
        return sorted(columns, key=str)

    def _observation(self) -> Observation:
        """A count n is n / (n + 1). Once the call is over, all are 0."""
        situation = self._situation
        known = _columns_of(situation.features) if situation else {}
        known |= {("choice", situation.choice.name): 1} if situation else {}
        return np.array([known.get(column, 0) for column in self._columns], np.float32)

    def _info(self) -> dict[str, Any]:
        assert self._situation
        choice, features = self._situation.choice, dict(self._situation.features)
        mask = self.action_masks().astype(np.int8)
        return {
            "choice": choice.name,
            "options": choice.options,
            "features": features,
            "action_mask": mask,
        }


def _columns_of(features: Mapping[str, Any]) -> dict[tuple[str, str | None], float]:
    columns: dict[tuple[str, str | None], float] = {}
    for name, value in features.items():
        if isinstance(value, bool):
            columns[name, None] = value
        elif isinstance(value, int | float):
            columns[name, None] = value / (abs(value) + 1)
        else:
            columns[name, str(value)] = 1
    return columns
