"""python -m benchmarks.call.delay [--elvis-only | --audio-time] [--each]"""

import argparse
import json
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np

from benchmarks.call.delay.call import Exchange, converse
from benchmarks.call.delay.phone import Handset, Phone, ScriptedPhone
from benchmarks.call.delay.plan import CALLERS, Caller, Request, fluent_requests, trials
from benchmarks.call.delay.servers import (
    ELVIS,
    elvis_command,
    peak_megabytes,
    pipecat_command,
    serving,
)
from benchmarks.lines.wires import AudioSocketWire
from elvis.call.call import Call
from elvis.call.engines import script_engines
from elvis.options import CallOptions
from elvis.sessions import SessionFactory

_KINDS = {"In the grammar": False, "Open wording": True}
_TIMED_CALLERS = 2
Dial: TypeAlias = Callable[[], Handset]


@dataclass
class System:
    """A system under test, and what has been measured of it."""

    name: str
    timed: list[Exchange] = field(default_factory=list)
    tried: list[Exchange] = field(default_factory=list)
    """Requests with a pause inside, and noises."""
    cpu_seconds: float = 0.0
    megabytes: float = 0.0

    def call(self, caller: Caller, plans: Sequence[Sequence[Request]]) -> list[Exchange]:
        """Each caller has a server of their own, so no answer is cached from an earlier one."""
        with self._serving(pipecat_command()) as dial:
            return converse(dial(), [request for plan in plans for request in plan])

    @contextmanager
    def _serving(self, command: Sequence[str | Path]) -> Iterator[Dial]:
        with serving(command) as server:
            before = server.cpu_seconds()
            yield lambda: Phone(AudioSocketWire(server.port))
            self.cpu_seconds += server.cpu_seconds() - before
            self.megabytes = max(self.megabytes, peak_megabytes(server.pid))

    def understood(self, exchanges: list[Exchange]) -> str:
        return "any words"

    def prompts_lost(self, noises: list[Exchange]) -> str:
        """It never takes up a prompt again."""
        return _share(each.quiet is not None for each in noises)

    def milliseconds(self, measure: str, percentile: int, kinds: Iterable[bool]) -> float:
        values = (getattr(each, measure) for kind in kinds for each in self._timed(kind))
        return 1000 * float(np.percentile([v for v in values if v is not None], percentile))

    def counts(self) -> dict[str, str]:
        """Each is out of the cases in which it could have happened."""
        paused = [each for each in self.tried if each.request.intent]
        noises = [each for each in self.tried if each.talked_over and not each.request.intent]
        requests = self.timed + paused
        return {
            "Cut off, with a pause inside": _share(each.cut_off for each in paused),
            "Cut off, with no pause": _share(each.cut_off for each in self.timed),
            "No answer": _share(each.reply is None for each in requests),
            "Noises that paused a prompt": _share(each.quiet is not None for each in noises),
            "Noises that ended a prompt": self.prompts_lost(noises),
            **{
                f"{kind}: understood": self.understood(self._timed(_KINDS[kind])) for kind in _KINDS
            },
            "With a pause inside: understood": self.understood(paused),
            "CPU per turn": f"{1000 * self.cpu_seconds / len(requests):,.0f} ms",
            "Peak memory": f"{self.megabytes:,.0f} MB",
        }

    def _timed(self, open_wording: bool) -> list[Exchange]:
        return [each for each in self.timed if each.request.open_wording == open_wording]


@dataclass
class Elvis(System):
    """ELVIS, whose log shows what it heard."""

    heard: dict[int, list[dict[str, object]]] = field(default_factory=dict)
    """By the id of each exchange, the turns that were logged for it."""

    def call(self, caller: Caller, plans: Sequence[Sequence[Request]]) -> list[Exchange]:
        """Each plan is a new call, so that ELVIS cannot learn that this caller hesitates."""
        with tempfile.TemporaryDirectory() as folder:
            db = Path(folder, "calls.db")
            with self._line(caller.mailbox, db) as dial:
                calls = [converse(dial(), plan) for plan in plans]
            logs = json.loads(subprocess.check_output([ELVIS, "log", "--db", db, "--json"]))
        for exchanges, log in zip(calls, logs, strict=True):
            turns = [turn for turn in log["turns"] if turn["speaker"] == "user"]
            for each in exchanges:
                self.heard[id(each)] = [
                    t for t in turns if each.start - 0.3 < t["start"] < each.end
                ]
        return [each for exchanges in calls for each in exchanges]

    def _line(self, mailbox: str, db: Path) -> AbstractContextManager[Dial]:
        return self._serving(elvis_command(mailbox, db))

    def understood(self, exchanges: list[Exchange]) -> str:
        ways = []
        for each in exchanges:
            if len(turns := self.heard[id(each)]) == 1 and each.request.fits(turns[0]):
                ways.append(turns[0]["via"])
            else:
                print(f"Misheard {each.request.text!r} as {[turn['text'] for turn in turns]}")
        return f"{len(ways)} of {len(exchanges)}; {ways.count('grammar')} by the grammar"

    def prompts_lost(self, noises: list[Exchange]) -> str:
        return _share(bool(self.heard[id(each)]) for each in noises)


class ElvisInAudioTime(Elvis):
    """ELVIS with no clock, for tuning on a busy machine."""

    _engines = staticmethod(cache(lambda: script_engines(CallOptions())))

    def counts(self) -> dict[str, str]:
        dips = _share(each.dipped for each in self.tried if not each.request.intent)
        counts = {title: count for title, count in super().counts().items() if " of " in count}
        return counts | {"Noises that stopped a prompt, however briefly": dips}

    @contextmanager
    def _line(self, mailbox: str, db: Path) -> Iterator[Dial]:
        with SessionFactory(CallOptions(db=db, mailbox=mailbox)) as factory:
            yield lambda: ScriptedPhone(
                Call(lambda: factory.connect(line="script", caller="synthetic"), self._engines())
            )


def _share(cases: Iterable[bool]) -> str:
    outcomes = list(cases)
    return f"{sum(outcomes)} of {len(outcomes)}"


def _print_table(systems: Sequence[System]) -> None:
    rows = [["Measure", *(each.name for each in systems), "Ratio"], ["---"] * (len(systems) + 2)]
    measures = [(f"{kind}: end of speech to answer", "reply", [_KINDS[kind]]) for kind in _KINDS]
    for title, measure, kinds in (*measures, ("Start to quiet", "quiet", [False, True])):
        for name, percentile in (("median", 50), ("p95", 95)):
            values = [each.milliseconds(measure, percentile, kinds) for each in systems]
            cells = [f"{value:,.0f} ms" for value in values]
            rows.append([f"{title}, {name}", *cells, f"{values[-1] / values[0]:.1f}"])
    counts = [each.counts() for each in systems]
    rows += [[title, *(each[title] for each in counts), ""] for title in counts[0]]
    print(*(f"| {' | '.join(row)} |" for row in rows), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description="Delay and mistakes beside Pipecat.")
    parser.add_argument("--elvis-only", action="store_true")
    parser.add_argument("--audio-time", action="store_true", help="ELVIS alone, with no clock")
    parser.add_argument("--callers", type=int, default=len(CALLERS), help="fewer, for a trial")
    parser.add_argument("--each", action="store_true", help="also print every exchange")
    arguments = parser.parse_args()
    systems: list[System] = [(ElvisInAudioTime if arguments.audio_time else Elvis)("ELVIS")]
    if not (arguments.elvis_only or arguments.audio_time):
        systems.append(System("Pipecat"))
    callers = CALLERS[: arguments.callers]
    for caller in callers[:_TIMED_CALLERS]:  # one system at a time, with the machine to itself
        plan = fluent_requests(caller)
        for system in systems:
            system.timed += system.call(caller, [plan])
    for caller in callers:  # both at once, since these are counted and not timed
        plans = trials(caller)
        with ThreadPoolExecutor() as pool:
            jobs = [pool.submit(system.call, caller, plans) for system in systems]
        for system, job in zip(systems, jobs, strict=True):
            system.tried += job.result()
    for system in systems if arguments.each else ():
        for each in system.timed + system.tried:
            times = ("    -" if t is None else f"{1000 * t:5.0f}" for t in (each.quiet, each.reply))
            notes = "(cut off)" * each.cut_off + "(in silence)" * (not each.talked_over)
            print(system.name, *times, each.request.text, notes)
    _print_table(systems)


if __name__ == "__main__":
    main()
