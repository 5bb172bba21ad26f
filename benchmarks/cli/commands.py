"""Each command on a usual input, and on ten times that.

python -m benchmarks.cli.commands [ELVIS]
"""

import itertools
import os
import random
import shlex
import statistics
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable, Iterator
from pathlib import Path

import soundfile
import yaml
from tabulate import tabulate

from benchmarks.call.delay.servers import ELVIS
from benchmarks.mail.messy_inbox import messy_inbox
from elvis import Elvis
from elvis.audio.pcm import RATE
from elvis.data import GRAMMARS
from elvis.tts.voice import load_voice

REQUESTS = ("read my messages", "next", "summarize", "repeat", "who sent it", "cancel", "help")
# In a small process of its own, since a child inherits its parent's peak memory.
TIMER = """
import resource, subprocess, sys, time
began = time.monotonic()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(f"{time.monotonic() - began:.1f} s, {peak / 1000:.0f} MB")
"""


def jobs(times: int) -> Iterator[tuple[str, str]]:
    """What each command is given, and its arguments. Later ones read what earlier ones wrote."""
    digits = shlex.quote(str(GRAMMARS / "access/digits.yaml"))
    yield f"{20 * times} turns", "talk --text --mailbox inbox"
    yield f"{200 * times:,} messages", "preview inbox"
    yield "", "demo --save demo.wav"
    yield f"{5 * times} turns", "run script.yaml"
    yield f"{10 * times} files", f"recognize --grammar {digits}" + " pin.wav" * 10 * times
    yield f"{10 * times} files", "recognize --dictation" + " pin.wav" * 10 * times
    yield f"{10 * times} files", "recognize --wake 'hello Elvis'" + " pin.wav" * 10 * times
    yield f"{200 * times:,} messages", "index inbox"
    yield f"{500 * times:,} cards", "contacts import cards.vcf --mailbox inbox"
    yield f"{5000 * times:,} rows", "import table.csv --db imported.db"
    yield "", "graph"
    yield "", "people add robin --mailbox inbox1"
    dialogues = f"{1000 * times:,} dialogues"
    yield dialogues, f"simulate --dialogues {1000 * times} --seed 27 --db sim.db"
    yield dialogues, "log --db sim.db --json"
    yield dialogues, "merge sim.db --db all.db"
    yield dialogues, "paradise sim.db --target kappa"
    yield dialogues, "learn --db sim.db --save policy.yaml --report report.html"
    yield dialogues, "evaluate policy.yaml --db sim.db"
    yield dialogues, f"evolve --experiment 4 --train A --test B --dialogues {1000 * times}"
    people = f"{36 * times} participants"
    yield "", "study new study.yaml"
    yield people, f"study invite study.yaml {36 * times}"
    yield people, f"study rehearse study.yaml {36 * times}"
    yield people, "study results study.yaml --rehearsal"
    yield people, "study export study.yaml corpus --rehearsal"


def write_inputs(folder: Path, times: int) -> None:
    requests = random.Random(times).choices(REQUESTS, k=20 * times)
    (folder / "typed.txt").write_text("\n".join(requests))
    turns = [{"say": request, "barge_in": 1.0} for request in requests[: 5 * times]]
    (folder / "script.yaml").write_text(yaml.safe_dump({"turns": turns}))
    voice = load_voice("piper", "en_US-john-medium", steady=True)
    soundfile.write(folder / "pin.wav", voice.say("four eight one five nine two"), RATE)
    card = "BEGIN:VCARD\nVERSION:3.0\nFN:Person {0}\nEMAIL:p{0}@example.com\nEND:VCARD\n"
    (folder / "cards.vcf").write_text("".join(map(card.format, range(500 * times))))
    rows = (f"{row // 5},step{row % 5},way{row % 3}\n" for row in range(5000 * times))
    (folder / "table.csv").write_text("dialogue,choice,value\n" + "".join(rows))
    (folder / "inbox").mkdir()
    for number, (message, _) in enumerate(messy_inbox(200 * times)):
        (folder / f"inbox/{number}.eml").write_bytes(message)


def cost(command: list[str], folder: Path) -> str:
    timed = subprocess.run(
        [sys.executable, "-c", TIMER, *command],
        cwd=folder,
        env=os.environ | {"ELVIS_HOME": str(folder)},
        input=(folder / "typed.txt").read_text(),
        capture_output=True,
        text=True,
    )
    if timed.returncode:
        sys.exit(timed.stderr)
    return timed.stdout.strip()


def python_calls(folder: Path) -> Iterator[tuple[str, str]]:
    """The first use of each call of the Python interface, and the median of 20 more."""

    def timed(work: Callable[[], object]) -> str:
        first, *later = timeit.repeat(work, number=1, repeat=21)
        return f"{1000 * first:,.0f} ms, then {1000 * statistics.median(later):,.0f} ms"

    requests = itertools.cycle(REQUESTS)
    with Elvis(db=folder / "python.db", mailbox=str(folder / "inbox")) as system:
        yield "call", timed(lambda: system.call().hang_up())
        yield "synthesize", timed(lambda: system.synthesize(next(requests)))
        with system.call() as call:
            yield "say", timed(lambda: call.say(next(requests)))
            yield "play", timed(lambda: call.play(system.synthesize(next(requests))))


def main() -> None:
    elvis = sys.argv[1] if sys.argv[1:] else str(ELVIS)
    rows: dict[str, list[str]] = {}
    for times in (1, 10):
        with tempfile.TemporaryDirectory() as folder:
            write_inputs(Path(folder), times)
            for size, arguments in jobs(times):
                words = shlex.split(arguments)
                has_kinds = words[0] in ("study", "people", "contacts", "recognize")
                name = " ".join(words[: 1 + has_kinds])
                figures = cost([elvis, *words], Path(folder))
                rows.setdefault(f"`{name}`", [size]).append(figures if size or times == 1 else "")
            os.environ["ELVIS_HOME"] = folder
            for name, figures in python_calls(Path(folder)):
                rows.setdefault(f"Python's `{name}`", ["200 messages"]).append(figures)
    table = [[name, *row] for name, row in rows.items()]
    print(tabulate(table, ["Command", "Usual input", "Usual", "Ten times"], "github"))


if __name__ == "__main__":
    main()
