"""Simulated calls for the benchmarks, and their measures."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from elvis.learning.logged.calls import reading_calls
from elvis.learning.statistics import Floats, Integers
from elvis.options import CallOptions
from elvis.simulation.call import Tally
from elvis.simulation.run import Plan, simulate


@contextmanager
def scratch() -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        yield Path(folder)


def run(
    db: Path,
    population: str,
    dialogues: int,
    seed: int,
    *,
    policy: str = "random",
    strategy: Sequence[str] = (),
    audio: bool = False,
) -> Tally:
    options = CallOptions(db=db, seed=seed, policy=policy, strategy=tuple(strategy))
    *_, tally = simulate(Plan(options, population, audio), dialogues)
    return tally


def measures_in(db: Path, names: Sequence[str]) -> tuple[dict[str, Floats], Integers]:
    """And each call's participant."""
    with reading_calls(db, "mail") as calls:
        return calls.measures(names), calls.participant
