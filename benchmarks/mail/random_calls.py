"""Checks over many random turns that a mailbox is always as ELVIS has said.

    python -m benchmarks.mail.random_calls [--steps 10000] [--seed 0] [--mailboxes Maildir Yahoo]

The steps are shared among the kinds of mailbox, in games that each start with a fresh one. A game
ends at its first mismatch, which is printed with the turns before it. The exit status is then 1.
"""

import argparse
import sys
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle
from pathlib import Path

from tests.rigs.dovecot import running_dovecot
from tests.rigs.random_calls import MAILBOXES, Mismatch, play

_GAME = 250
_COLUMNS = (
    *("steps", "calls", "acts", "messages", "undos", "later_undos", "changes_by_other"),
    *("stalls", "drops", "outages", "partly", "unsure", "pending", "setbacks"),
    *("doubles", "rejected", "mismatches"),
)


def _play(kind: str, seed: int, steps: int, timeout: float) -> tuple[str, Counter[str]]:
    with running_dovecot() as dovecot, tempfile.TemporaryDirectory() as folder:
        try:
            return kind, play(kind, seed, steps, Path(folder), dovecot, timeout)
        except Mismatch as mismatch:
            print(f"{mismatch}\n", file=sys.stderr, flush=True)
            return kind, Counter(mismatches=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--mailboxes", nargs="+", choices=MAILBOXES, default=list(MAILBOXES))
    parser.add_argument("--timeout", type=float, default=0.5, help="seconds that a stall lasts")
    parser.add_argument("--jobs", type=int, default=4, help="games at once; they mostly wait")
    options = parser.parse_args()
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    starts = zip(range(0, options.steps, _GAME), cycle(options.mailboxes))
    games = [
        (kind, seed, min(_GAME, options.steps - played), options.timeout)
        for seed, (played, kind) in enumerate(starts, options.seed)
    ]
    with ProcessPoolExecutor(options.jobs) as pool:
        for kind, counts in pool.map(_play, *zip(*games, strict=True)):
            totals[kind] += counts
    totals["all"] = sum(totals.values(), Counter())
    print("| |", " | ".join(totals), "|\n|" + " --- |" * (len(totals) + 1))
    for name in _COLUMNS:
        print(f"| {name} |", " | ".join(f"{counts[name]:,}" for counts in totals.values()), "|")
    sys.exit(bool(totals["all"]["mismatches"]))


if __name__ == "__main__":
    main()
