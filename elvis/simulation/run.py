"""Runs many simulated calls, here or on workers. Each depends on the seed and its number alone."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from hashlib import blake2b
from random import Random
from threading import Lock

from joblib import Parallel, delayed, parallel_config

from elvis.corpus.database import open_for_writing
from elvis.corpus.logfile import LogFile, Statement
from elvis.corpus.writer import Batch, LogWriter
from elvis.errors import ElvisError
from elvis.extras import needing
from elvis.options import CallOptions
from elvis.simulation.call import SimulatedCall, Tally
from elvis.simulation.channel import Channel, MeasuredChannel
from elvis.simulation.populations import population_named
from elvis.study.design import shipped_study
from elvis.switchboard import ONLINE, Stamp, Switchboard

CALLER = "simulated"
_CALLS_IN_A_BATCH = 150
_CALLS_IN_AN_AUDIO_BATCH = 3
_CONNECT_SECONDS = 10


@dataclass(frozen=True)
class Plan:
    options: CallOptions
    """With a seed, and with its strategies as a tuple."""
    population: str = "noisy-mix"
    audio: bool = False
    started: datetime = field(default_factory=lambda: datetime.now(UTC))


def simulate(
    plan: Plan, dialogues: int, workers: int = 1, scheduler: str | None = None
) -> Iterator[Tally]:
    """Logs the calls, and gives the totals so far after each commit."""
    online = plan.options.policy == ONLINE
    if online and (workers > 1 or scheduler):
        raise ElvisError("An on-line policy learns from each call in turn. Use one worker.")
    _simulator(plan)  # A faulty option fails here, before the log or any worker is touched.
    with closing(open_for_writing(plan.options.db)) as db:
        earlier = db.table("calls").count
    size = 1 if online else _CALLS_IN_AN_AUDIO_BATCH if plan.audio else _CALLS_IN_A_BATCH
    batches = (range(first, min(first + size, dialogues)) for first in range(0, dialogues, size))
    total = Tally()
    with _backend(workers, scheduler), closing(LogFile(plan.options.db)) as log:
        jobs = (delayed(_run_batch)(plan, numbers, earlier) for numbers in batches)
        for statements, tally in Parallel(return_as="generator", batch_size=1)(jobs):
            log.write(statements)
            total.add(tally)
            yield total


@contextmanager
def _backend(workers: int, scheduler: str | None) -> Iterator[None]:
    if not scheduler:
        with parallel_config(n_jobs=workers):
            yield
        return
    with needing("cluster"):
        from distributed import Client
    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS)  # type: ignore[no-untyped-call]
    except (OSError, ValueError):
        raise ElvisError(f"No Dask scheduler answers at {scheduler}. Check the address.") from None
    with client, parallel_config("dask", n_jobs=-1):
        yield


def _run_batch(plan: Plan, numbers: range, earlier: int) -> tuple[list[Statement], Tally]:
    simulator, tally = _simulator(plan), Tally()
    with simulator.lock:  # A Dask worker may have several threads.
        for number in numbers:
            simulator.call(number, earlier, tally)
        return simulator.batch.take(), tally


class _Simulator:
    def __init__(self, plan: Plan) -> None:
        self.batch, self.lock = Batch(), Lock()
        self._plan = plan
        self._population = population_named(plan.population)
        self._tasks = list(shipped_study().tasks.items())
        self._log = LogWriter(plan.options.db, self.batch)
        self._switchboard = Switchboard(plan.options, self._log)
        measured = MeasuredChannel()
        self._pace = measured.seconds_per_character["elvis"]
        self._channel = _audio_channel(plan.options) if plan.audio else measured

    def call(self, number: int, earlier: int, tally: Tally) -> None:
        """Each user takes the tasks in order. `earlier` calls are in the log already."""
        plan, (person, calls_made) = self._plan, divmod(number, len(self._tasks))
        participant = f"{CALLER}-{plan.population}-{plan.options.seed}-{person}"
        traits = self._population.member(Random(participant), calls_made)
        name, task = self._tasks[calls_made]
        conversation = self._switchboard.connect(
            line="simulated audio" if plan.audio else "text",
            caller=CALLER,
            mailbox=task.mailbox,
            goals=task.goals,
            facts={"experience": traits.experience},
            participant=participant,
            task=name,
            stamp=self._stamp(number, earlier),
        )
        rng = Random(f"{participant}/{name}")
        call = SimulatedCall(conversation, self._log, self._channel, traits, rng, self._pace, tally)
        call.run(task.scenarios)

    def _stamp(self, number: int, earlier: int) -> Stamp:
        plan, options = self._plan, self._plan.options
        run = (plan.population, plan.audio, options.seed, options.policy, options.strategy, earlier)
        # Ids that rise keep the log's indexes quick to write and to read.
        call_id = f"{blake2b(repr(run).encode(), digest_size=5).hexdigest()}{number:06x}"
        return Stamp(number, call_id, plan.started + timedelta(microseconds=number))


_simulator = lru_cache(maxsize=1)(_Simulator)


def _audio_channel(options: CallOptions) -> Channel:
    from elvis.simulation.audio import AudioChannel
    from elvis.speech.recognizers import load_recognizer

    return AudioChannel(load_recognizer(options.asr, options.asr_model))
