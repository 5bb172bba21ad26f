"""How the xcsf library does on the hotel task: with its own learning loop, and on ELVIS's replay.

uv run --with xcsf python -m benchmarks.lab.xcs.xcsf [EXPERIMENT...]

With xcsf 1.5, user B and 2,500 dialogues, the best of the settings here earned 100% of the optimum
in experiment 1, 98% in 2b and 66% in 4.
"""

import sys
import time
from collections.abc import Callable
from importlib import import_module
from typing import Any

import numpy as np

from elvis.apps.hotel.acts import QUERY
from elvis.lab.xcs.hotel_task import (
    GOAL_REWARD,
    MAX_TURNS,
    START,
    Floats,
    HotelTask,
    Ints,
    Strategy,
)
from elvis.lab.xcs.training import Training, mean_payoff

DIALOGUES = 2_500
SEEDS = range(2)
REPLAYS = 150


def learner(task: HotelTask, seed: int, wildcards: float) -> Any:
    return import_module("xcsf").XCS(
        x_dim=len(task.features),
        n_actions=len(task.acts),
        omp_num_threads=1,
        random_state=seed,
        pop_init=False,
        pop_size=250 * len(task.features),
        beta=0.2,
        e0=0.001,  # A tenth of a turn, with rewards in units of one goal.
        p_explore=0.5,
        condition={"type": "ternary", "args": {"bits": 1, "p_dontcare": wildcards}},
        prediction={"type": "constant"},
        action={"type": "integer"},
    )


def inputs(task: HotelTask, states: Ints) -> Floats:
    return (states[:, None] >> np.arange(len(task.features)) & 1).astype(float)


def own_loop(task: HotelTask, seed: int, wildcards: float) -> Any:
    xcs, rng = learner(task, seed, wildcards), np.random.default_rng(seed)
    for _ in range(DIALOGUES):
        xcs.init_trial()
        state = np.array([START])
        for turn in range(MAX_TURNS):
            xcs.init_step()
            act = xcs.decision(inputs(task, state)[0], True)
            state = task.step(state, np.array([act]), turn, rng)
            done = task.acts[act] == QUERY or turn == MAX_TURNS - 1
            xcs.update(task.payoff(state, turn + 1)[0] / GOAL_REWARD if done else 0, done)
            xcs.end_step()
            if done:
                break
        xcs.end_trial()
    return xcs


def on_replay(task: HotelTask, seed: int, wildcards: float) -> Any:
    """It is handed the dialogues that ELVIS's XCS explored, and the same replayed payoffs."""
    training = Training(task, seed)
    training.run(DIALOGUES)
    memory, xcs = training.memory, learner(task, seed, wildcards)
    states, niches = inputs(task, memory.states), np.argwhere(memory.tries)
    rng = np.random.default_rng(seed)
    for _ in range(REPLAYS):
        targets = memory.targets(memory.values(xcs.predict(states) * GOAL_REWARD)) / GOAL_REWARD
        for row, act in rng.permutation(niches):
            xcs.fit(states[row], int(act), targets[row, act])
    return xcs


def greedy(task: HotelTask, xcs: Any) -> Strategy:
    best = xcs.predict(inputs(task, np.arange(1 << len(task.features)))).argmax(axis=1)
    return lambda states: np.asarray(best[states])


def measure(
    experiment: str, wildcards: float, train: Callable[[HotelTask, int, float], Any]
) -> str:
    task, began = HotelTask(experiment, "B"), time.process_time()
    trained = [train(task, seed, wildcards) for seed in SEEDS]
    seconds = (time.process_time() - began) / len(SEEDS)
    payoffs = [mean_payoff(task, greedy(task, xcs), 0) for xcs in trained]
    size = np.mean([xcs.pset_size() for xcs in trained])
    return f"{np.mean(payoffs) / task.optimum():.2%}, {size:.0f} classifiers, {seconds:.1f} s"


if __name__ == "__main__":
    print("| Experiment | Wildcards | Its own loop | On the replay |\n" + "| --- " * 4 + "|")
    for name in sys.argv[1:] or ("1", "2b", "4"):
        for chance in (0.33, 0.0):
            cells = (measure(name, chance, train) for train in (own_loop, on_replay))
            print(f"| {name} | {chance} | {' | '.join(cells)} |", flush=True)
