"""Times a study's pages and measures, on a made-up corpus of synthetic calls.

python -m benchmarks.study [--calls 10000]
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from urllib.request import ProxyHandler, Request, build_opener

from sqlite_utils import Database

from elvis.access.credentials import new_token
from elvis.study.design import shipped_parts
from elvis.study.lab import Lab
from elvis.study.roster import Roster

EXCHANGES = 25
"""As many turns on each side as in the 1998 study's longer dialogues."""
REPEATS = 5

_STUDY = (sys.executable, "-m", "elvis", "study")
_PROMPT = "The meeting today is at 10:30 in room 2D516. Please bring your notes on the new design."
_TURNS = """
WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 2 * :exchanges)
INSERT INTO turns (
    call_id, number, speaker, state, text, start, "end",
    kind, intent, slots, barge_in, rejected, keyed
)
SELECT
    id, n, iif(n % 2, 'elvis', 'user'), 'reading', iif(n % 2, :prompt, 'next'), 5 * n, 5 * n + 4,
    iif(n % 2, iif(random() % 9, 'initial', 'timeout'), NULL),
    iif(n % 2, NULL, iif(random() % 20, 'next', 'help')), '{}',
    iif(n % 2, NULL, random() % 5 = 0), iif(n % 2, NULL, random() % 15 = 0), 0
FROM calls CROSS JOIN numbers
"""
_TRANSCRIPTS = """
INSERT INTO transcripts
SELECT call_id, number, text, '{"intent": "next"}', random() % 8 != 0, 'person' FROM turns
WHERE speaker = 'user' AND call_id != :last
"""


def fill(roster: Roster, calls: int) -> tuple[str, str]:
    """Gives the last call, which alone is not transcribed, and the link of someone in a task."""
    lab, rng = roster.lab, Random(1)
    tasks = list(lab.study.tasks)
    people = roster.invite(-(-calls // len(tasks)), "synthetic")
    with lab.writing() as db:
        db.execute(
            "UPDATE participants SET sequence = rowid % ?, step = 3, consented_at = datetime()",
            [len(lab.plans)],
        )
        pairs = [(name, task) for name in people for task in tasks][:calls]
        ids = [_add_call(db, lab, *pair, rng) for pair in pairs]
        db.execute(_TURNS, {"exchanges": EXCHANGES, "prompt": _PROMPT})
        db.execute(_TRANSCRIPTS, {"last": ids[-1]})
    return ids[-1], f"p/{people[pairs[-1][0]]}"


def _add_call(db: Database, lab: Lab, participant: str, task: str, rng: Random) -> str:
    call = rng.randbytes(8).hex()
    db.conn.execute(
        "INSERT INTO calls (id, participant, task, seconds, started_at, line, caller, ending, "
        "recording) VALUES (?, ?, ?, ?, datetime(), 'browser', 'synthetic', 'goodbye', 'none.wav')",
        [call, participant, task, rng.gauss(280, 40)],
    )
    db.conn.executemany(
        "INSERT INTO answers VALUES (?, ?, ?, ?, 'an answer', ?, 'rule')",
        [
            (call, number, name, fact.key, rng.choices([1, 0, None], [90, 9, 1])[0])
            for number, scenario in enumerate(lab.study.tasks[task].scenarios, 1)
            for name, fact in scenario.key.items()
        ],
    )
    survey = call, rng.random() < 0.8, rng.randint(10, 32)
    db.conn.execute("INSERT INTO surveys VALUES (?, ?, ?, '{}', '')", survey)
    return call


@contextmanager
def serving(file: Path) -> Iterator[Callable[[str], object]]:
    """Gives a function that loads a page."""
    token, opener = new_token(), build_opener(ProxyHandler({}))
    command = [*_STUDY, "serve", str(file), "--web", "127.0.0.1:0"]
    environment = os.environ | {"ELVIS_WEB_TOKEN": token}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as server:
        try:
            assert server.stderr
            url = next(m[0] for line in server.stderr if (m := re.search(r"http://[^/]+/", line)))
            cookie = {"Cookie": f"elvis_researcher={token}"}
            yield lambda page: opener.open(Request(url + page, headers=cookie)).read()
        finally:
            server.terminate()


def report(name: str, work: Callable[[], object], repeats: int = REPEATS) -> None:
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    print(f"{name:32} {max(times):6.2f} s, the slowest of {repeats}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=10_000)
    calls = parser.parse_args().calls
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "study.yaml")
        file.write_bytes(b"".join(part.read_bytes() for part in shipped_parts("presentation")))
        call, link = fill(Roster(Lab(file)), calls)
        pages = {
            "Participant's task": link,
            "Progress": "researcher/",
            "Timeline": f"researcher/calls/{call}",
            "Transcription": "researcher/transcribe",
            "Doubtful answers": "researcher/answers",
            "Results, without its tables": "researcher/results",
        }
        with serving(file) as load:
            for name, page in pages.items():
                report(name, partial(load, page))
            report("Results' tables", partial(load, "researcher/results/tables"), 2)
        results = partial(subprocess.check_output, [*_STUDY, "results", str(file)])
        report("elvis study results", results, 1)


if __name__ == "__main__":
    main()
