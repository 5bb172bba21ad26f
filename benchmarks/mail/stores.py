"""Times each kind of store on synthetic mail, a tenth of it unread.

    python -m benchmarks.mail.stores [--sizes 500 5000 50000] [--stores eml mbox maildir imap]

Each call is a fresh process, with the files in the system's cache. IMAP is Dovecot on loopback.
"""

import argparse
import os
import resource
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from multiprocessing import get_context
from pathlib import Path

from elvis.mail.store import Action
from elvis.mail.stores import open_store

_RELAYS = "Received: from a.example.com by b.example.com; Sun, 1 Mar 2026 09:00:00 +0000\n" * 20
_TEXT = "This line of the message is about as long as mail programs make them.\n" * 30
_COLUMNS = (
    "first index",
    "open and list",
    "after new mail",
    "list again",
    "body",
    "mark and list",
    "move 200",
)


def _message(number: int) -> bytes:
    date = format_datetime(datetime(2020, 1, 1, tzinfo=UTC) + timedelta(hours=number))
    status = "Status: RO\n" if number % 10 else ""
    return (
        f"{_RELAYS}From: Person {number % 997} <p{number % 997}@example.com>\nDate: {date}\n"
        f"Subject: Matter number {number}\nMessage-ID: <{number}@example.com>\n{status}\n{_TEXT}"
    ).encode()


def deliver(kind: str, path: Path, numbers: range) -> None:
    if kind == "mbox":
        with path.open("ab") as file:
            for number in numbers:
                file.write(b"From a@example.com Sun Mar  1 09:00:00 2026\n%s\n" % _message(number))
        return
    for folder in ("",) if kind == "eml" else ("cur", "new", "tmp"):
        (path / folder).mkdir(parents=True, exist_ok=True)
    for number in numbers:
        name = f"cur/{1577836800 + number}.M{number}P1.example:2,{'S' if number % 10 else ''}"
        (path / (f"{number}.eml" if kind == "eml" else name)).write_bytes(_message(number))


def _milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def _call(name: str, size: int, moves: bool) -> dict[str, float]:
    start = time.perf_counter()
    with closing(open_store(name)) as store:
        store.glance(store.home, patient=True)
        envelopes = store.envelopes(store.home)
        times = {"open and list": (time.perf_counter() - start) * 1000}
        assert len(envelopes) == size, f"listed {len(envelopes)} of {size}"
        again = [_milliseconds(lambda: store.envelopes(store.home)) for _ in range(9)]
        times["list again"] = statistics.median(again)
        times["body"] = _milliseconds(lambda: store.body(envelopes[0]))
        if store.writable:
            action = Action.UNFLAG if envelopes[0].flagged else Action.FLAG
            marking = _milliseconds(lambda: store.act(action, envelopes[:1]))
            times["mark and list"] = marking + _milliseconds(lambda: store.envelopes(store.home))
        if store.writable and moves:
            start = time.perf_counter()
            store.act(Action.DELETE, envelopes[:200])
            times["move 200"] = (time.perf_counter() - start) * 1000
            store.undo()
    return times | {"MB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024}


def _fresh_call(name: str, size: int, moves: bool = False) -> dict[str, float]:
    # Dovecot and ELVIS both rescan a folder whose last change is very recent.
    time.sleep(2 if "://" in name else 0.1)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_call, name, size, moves).result()


def _measure(kind: str, size: int) -> dict[str, float]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        os.environ["ELVIS_HOME"] = str(folder / "home")
        path = folder / "mail"
        name, owner = str(path), ""
        if kind == "imap":
            from tests.rigs.dovecot import PASSWORD, running_dovecot

            server = stack.enter_context(running_dovecot())
            user = server.new_user()
            name, path, owner = server.url(user), server.maildir(user), server.owner.pw_name
            os.environ.update(
                ELVIS_PASSWORD=PASSWORD, ELVIS_CA_FILE=str(server.certificates.ca_file)
            )
        deliver(kind, path, range(size))
        for place in ("..", ".", "cur", "new", "tmp") if owner else ():
            shutil.chown(path / place, owner)
        first, later = _fresh_call(name, size), _fresh_call(name, size)
        deliver(kind, path, range(size, size + 10))
        last = _fresh_call(name, size + 10, moves=True)
        return (
            last
            | later
            | {
                "first index": first["open and list"],
                "after new mail": last["open and list"],
                "MB": max(first["MB"], later["MB"]),
            }
        )


def _rows(kinds: list[str], sizes: list[int]) -> Iterator[list[str]]:
    yield ["Store", "Messages", *(f"{column} (ms)" for column in _COLUMNS), "peak MB"]
    yield ["---"] * (len(_COLUMNS) + 3)
    for kind in kinds:
        for size in sizes:
            found = _measure(kind, size)
            figures = [found.get(column) for column in (*_COLUMNS, "MB")]
            shown = ["" if n is None else f"{n:,.{2 if n < 1 else 0}f}" for n in figures]
            yield [kind, f"{size:,}", *shown]


def main() -> None:
    kinds = ["eml", "mbox", "maildir", "imap"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[500, 5000, 50000])
    parser.add_argument("--stores", nargs="+", choices=kinds, default=kinds)
    options = parser.parse_args()
    for row in _rows(options.stores, options.sizes):
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
