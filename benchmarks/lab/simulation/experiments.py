"""Experiments with simulated users, as docs/benchmarks/laboratory.md reports them.

python -m benchmarks.lab.simulation.experiments initiative
python -m benchmarks.lab.simulation.experiments adaptation
python -m benchmarks.lab.simulation.experiments adaptation --planted
python -m benchmarks.lab.simulation.experiments evolution
python -m benchmarks.lab.simulation.experiments speed
"""

from itertools import product
from pathlib import Path
from time import process_time
from typing import Any

import numpy as np
import typer

from benchmarks.lab.learning.runs import scratch
from benchmarks.lab.simulation.runs import measures_of, write_files
from elvis.apps.mail.design import DESIGN
from elvis.lab.learning import learn
from elvis.lab.learning.corpus import read_corpus
from elvis.lab.simulation import Brief, Scene, plan_of, simulate
from elvis.lab.simulation.environment import discounted_success
from elvis.lab.simulation.mail_user import MailUser
from elvis.lab.simulation.population import NOISY
from elvis.lab.simulation.run import CALLS_OF_A_USER, Simulator
from elvis.lab.statistics import Estimate, Floats
from elvis.lab.xcs.applications import evolve_rules
from elvis.log.reader import read_table

SCORE_OF_SYSTEM, SCORE_OF_MIXED = 0.88, 0.72
AS_IN_1998 = {"initiative": "system,mixed", "read": "first", "summarize": "system"}
LEARNED = ("initiative", "confirmation", "read")

commands = typer.Typer(add_completion=False)


class Particular(MailUser):
    """The planted case. Each dislike makes the user hang up half of the time.

    An expert dislikes being guided, and a novice being left alone. On a noisy line a user
    dislikes a message read unasked, and on a quiet one having to pick from a list. No feature
    gives the line: only the call's rejections show it.
    """

    def __init__(self, brief: Brief) -> None:
        super().__init__(brief)
        self._judged: set[str] = set()
        self._is_put_off = False

    @property
    def gives_up(self) -> bool:
        return self._is_put_off or super().gives_up

    def listen(self, scene: Scene) -> int:
        strategy, traits = scene.agent.strategy, self.traits
        dislikes = {
            "initiative": (strategy["initiative"] == "mixed") != (traits.experience >= 10),
            "read": (strategy.get("read") == "first") == (traits.line == NOISY),
        }
        for name in sorted(dislikes.keys() & strategy.keys() - self._judged):
            self._judged.add(name)
            self._is_put_off |= dislikes[name] and self.rng.random() < 0.5
        return 0 if self._is_put_off else super().listen(scene)


@commands.command()
def initiative(
    dialogues: int = 1500,
    scores: list[float] = [SCORE_OF_MIXED, 0.5, 0.6, 0.8, SCORE_OF_SYSTEM],  # noqa: B006
) -> None:
    """Novices, as in 1998, with system initiative heard at .88 and mixed at each of `scores`."""
    strategy = AS_IN_1998 | {"understanding": "grammar"}
    leads: dict[str, list[float]] = {"published": [], "success": []}
    for score in sorted(scores):
        rates = {"initiative=system": SCORE_OF_SYSTEM, "initiative=mixed": score}
        with scratch() as folder:
            db = folder / "log.db"
            simulate(
                dialogues, db=db, seed=1, population="novices", strategy=strategy, recognition=rates
            )
            for reward, lead in leads.items():
                found = learn(db, reward=reward, features=[]).as_json()["choices"]["initiative"]
                lead.append(found["utilities"]["mixed"] - found["utilities"]["system"])
                print(f"mixed at {score}, {reward}: {found['utilities']}; best: {found['best']}")
            if score == SCORE_OF_MIXED:
                _describe(db)
    for reward, lead in leads.items():
        turn = np.interp(0, lead, sorted(scores), np.nan, np.nan)
        print(f"{reward}: the preference turns at {turn:.2f}")


@commands.command()
def adaptation(
    planted: bool = False, dialogues: int = 9000, fresh: int = 3000, screen: int = 300
) -> None:
    """A learned policy against the best of the fixed ones, on the same fresh users.

    Every fixed combination is screened, and the best three are run in full. The best of those on
    the fresh users is the rival, which can only flatter it.
    """
    users: dict[str, Any] = {"user": Particular, "recognition": {NOISY: 0.6}} if planted else {}
    rest = {"summarize": "system", "understanding": "open"}
    with scratch() as folder:
        simulate(dialogues, db=folder / "log.db", seed=1, strategy=rest, **users)
        lesson = learn(folder / "log.db")
        lesson.save(folder / "policy.yaml")
        print(*(rule["sentence"] for rule in lesson.rules), sep="\n")
        learned = _rewards(fresh, seed=3, policy=folder / "policy.yaml", strategy=rest, **users)
    fixed = [
        rest | dict(zip(LEARNED, values, strict=True))
        for values in product(*(DESIGN.choices[name].options for name in LEARNED))
    ]
    fixed.sort(key=lambda each: -_rewards(screen, seed=2, strategy=each, **users).mean())
    print(f"learned: {_mean(learned)}")
    for each in fixed[:3]:
        rewards = _rewards(fresh, seed=3, strategy=each, **users)
        print(f"{each}: {_mean(rewards)}; the learned policy leads by {_mean(learned - rewards)}")


@commands.command()
def evolution(dialogues: int = 6000, fresh: int = 1500, recognition: float = 0.8) -> None:
    """XCS on random calls to three applications, with its rules run on fresh users."""
    with scratch() as folder:
        write_files("developers.md", folder)
        for number, app in enumerate([str(folder / "taxi.py"), "hotel", "mail"]):
            db, users = folder / f"{number}.db", dict[str, Any](app=app, recognition=recognition)
            simulate(dialogues, db=db, seed=1, **users)
            evolved = evolve_rules(read_corpus(db, app))
            evolved.save(folder / "evolved.yaml")
            learn(db, app=app).save(folder / "learned.yaml")
            print(Path(app).name, *(rule.sentence for rule in evolved.learned), sep="\n  ")
            for policy in (folder / "evolved.yaml", folder / "learned.yaml", Path("random")):
                print(f"  {policy.stem}: {_mean(_rewards(fresh, seed=2, policy=policy, **users))}")


@commands.command()
def speed(dialogues: int = 9000) -> None:
    """Turns in a second of one core, with loading, finding goals and writing the log."""
    with scratch() as folder:
        write_files("developers.md", folder)
        for app in ("mail", "hotel", str(folder / "taxi.py")):
            start = process_time()
            simulate(dialogues, app=app, seed=1, db=(db := folder / f"{Path(app).stem}.db"))
            seconds = process_time() - start
            turns = measures_of(db, ["user_turns"])[0]["user_turns"].sum()
            print(f"{Path(app).name}: {turns / seconds:,.0f} user turns a second")


def _rewards(calls: int, **options: Any) -> Floats:
    simulator, rewards = Simulator(plan_of(**options)), []
    for number in range(calls):
        rewards.append(discounted_success(simulator.call(number)))
        simulator.batch.take()
    return np.array(rewards)


def _mean(values: Floats) -> str:
    found = Estimate.of_mean(values, np.arange(len(values)) // CALLS_OF_A_USER)
    return f"{found.value:+.3f} ({found.low:+.3f} to {found.high:+.3f})"


def _describe(db: Path) -> None:
    chosen = {
        c["call_id"]: c["value"] for c in read_table(db, "choices") if c["choice"] == "initiative"
    }
    names = ("mrs", "success", "user_turns", "et", "rejections", "timeouts")
    measures, _ = measures_of(db, names)
    is_system = np.array([chosen[call] == "system" for call in sorted(chosen)])
    for name, values in measures.items():
        print(
            f"  {name}: {np.nanmean(values[is_system]):.2f}, {np.nanmean(values[~is_system]):.2f}"
        )


if __name__ == "__main__":
    commands()
