"""Times calls to Dovecot through a relay with a round trip of 200 ms and 100 kB/s.

    python -m benchmarks.mail.distant [--mailboxes 6000:600 60000:5000] [--ways python text]

A mailbox is given as its size and how many are unread. Each call is in a fresh process. A later
call finds the headers in ELVIS's cache, and has the search indexer at work beside it. Afterwards
the server must hold just what ELVIS said that it was doing.
"""

import argparse
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from itertools import cycle, islice, product
from multiprocessing import get_context
from pathlib import Path

from elvis.mail.stores import open_store
from tests.rigs.dovecot import PASSWORD, Dovecot, running_dovecot
from tests.rigs.proxy import Relay, serving

_GIVEN = ("Kim", "Owen", "Nadia", "Victor", "Grace", "Henry", "Alice", "Peter", "Laura", "Simon")
_FAMILY = ("Parker", "Baker", "Rahman", "Stone", "Miller", "Foster", "Hughes", "Ward", "Price")
_SENDERS = [f"{given} {family}" for given, family in product(_GIVEN, _FAMILY)]
_LINE = "This line of the message is about as long as mail programs make them.\n"
_FILE = "Content-Type: application/pdf; name=plan.pdf\nContent-Transfer-Encoding: base64\n\n"
_ROUND = ("next", "flag it", "next", "archive it", "next", "next")
_BACK = "back to the inbox"
_COLUMNS = (
    *("Messages", "Unread", "Call", "Way", "Listens (s)"),
    *("Greeting (s)", "Median (s)", "Worst (s)", "Any sender (s)"),
)

Turn = Callable[[str], str]
Times = tuple[float, list[tuple[str, str, float]], str]
"""The greeting's seconds; each turn's words, answer and seconds; and the greeting."""


def _message(number: int, has_file: bool) -> bytes:
    chance = random.Random(number)
    date = format_datetime(datetime(2020, 1, 1, tzinfo=UTC) + timedelta(minutes=30 * number))
    sender, text = chance.choice(_SENDERS), _LINE * chance.randint(5, 50)
    head = (
        f"Received: from a.example.com by b.example.com; {date}\nDate: {date}\n"
        f"From: {sender} <{sender.replace(' ', '.').lower()}@example.com>\nTo: robin@example.com\n"
        f"Subject: Matter {number}\nMessage-ID: <{number}@example.com>\n"
    )
    if not has_file:
        return f"{head}\n{text}".encode()
    parts = f"--b\n\n{text}--b\n{_FILE}" + ("QUJD" * 19 + "\n") * 26_000 + "--b--\n"
    return f"{head}Content-Type: multipart/mixed; boundary=b\n\n{parts}".encode()


def _fill(server: Dovecot, size: int, unread: int) -> str:
    """The unread mail is scattered. Of the newest 100, one in ten has an attachment of 2 MB."""
    user = server.new_user()
    folder, unseen = server.maildir(user), set(random.Random(1).sample(range(size), unread))
    for place in ("cur", "new", "tmp"):
        (folder / place).mkdir(parents=True, exist_ok=True)
    for number in range(size):
        name = f"{1577836800 + number}.M{number}P1.example:2,{'' if number in unseen else 'S'}"
        has_file = number >= size - 100 and number % 10 == 5
        (folder / "cur" / name).write_bytes(_message(number, has_file))
    for place in ("..", ".", "cur", "new", "tmp"):
        shutil.chown(folder / place, server.owner.pw_name)
    with server.client(user) as client:  # A server in use has indexed its mail long ago.
        client.select_folder("INBOX")
    return user


def _talk(turn: Turn, greet: Callable[[], str], listens: float, turns: int) -> Times:
    start = time.perf_counter()
    greeting = greet()
    waited, done = time.perf_counter() - start, list[tuple[str, str, float]]()
    half = list(islice(cycle(_ROUND), turns // 2 - 2))
    plan = ("read my new messages", *half, _BACK, "read the latest message", *half, _BACK)
    for words in (*plan, "read my messages from {named}", _BACK, "read my messages from {other}"):
        said = " ".join(answer for _, answer, _ in done)
        names = {
            "named": max(_SENDERS, key=lambda name: done[0][1].find(name)) if done else "",
            "other": next((name for name in _SENDERS if name not in said), _SENDERS[0]),
        }
        time.sleep(listens)
        start = time.perf_counter()
        answer = turn(words.format(**names))
        done.append((words, answer, time.perf_counter() - start))
    done.append(("goodbye", turn("goodbye"), 0))
    return waited, done, greeting


def _by_python(mailbox: str, listens: float, turns: int) -> Times:
    from elvis import Elvis

    with Elvis() as system:
        system.call("inbox1").hang_up()  # Start-up is not counted.
        calls = []

        def greet() -> str:
            calls.append(system.call(mailbox))
            return calls[0].greeting.text

        return _talk(lambda words: calls[0].say(words).text, greet, listens, turns)


@contextmanager
def _typing_to(mailbox: str) -> Iterator[tuple[Turn, Callable[[], str]]]:
    command = [sys.executable, "-m", "elvis", "talk", "--text", "--mailbox", mailbox]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, bufsize=1, **pipes) as process:  # type: ignore[call-overload]

        def turn(words: str) -> str:
            print(words, file=process.stdin)
            return str(process.stdout.readline())

        yield turn, process.stdout.readline


def _by_text(mailbox: str, listens: float, turns: int) -> Times:
    """Start-up is the time to the greeting on a sample."""
    with _typing_to("inbox1") as (_, greet):
        start = time.perf_counter()
        greet()
        start_up = time.perf_counter() - start
    with _typing_to(mailbox) as (turn, greet):
        waited, done, greeting = _talk(turn, greet, listens, turns)
    return waited - start_up, done, greeting


def _state(server: Dovecot, user: str) -> tuple[int, int, int]:
    with server.client(user) as client:
        total = client.select_folder("INBOX", readonly=True)[b"EXISTS"]
        flagged, unread = len(client.search("FLAGGED")), len(client.search("UNSEEN"))
        if client.folder_exists("Archive"):
            client.select_folder("Archive", readonly=True)
            flagged += len(client.search("FLAGGED"))
        return total, flagged, unread


def _measure(server: Dovecot, user: str, call: str, way: str, listens: float, turns: int) -> Times:
    total, flagged, unread = _state(server, user)
    with tempfile.TemporaryDirectory() as home, serving(Relay(server.port)) as relay:
        os.environ["ELVIS_HOME"] = home
        place, url = {"python": _by_python, "text": _by_text}[way], server.url(user, relay.port)
        if call == "later":
            link, relay.round_trip, relay.rate = (relay.round_trip, relay.rate), 0, 1e9
            with closing(open_store(url)) as store:
                store.glance(store.home, patient=True)
            relay.round_trip, relay.rate = link
        with ProcessPoolExecutor(1, get_context("spawn"), os.chdir, (home,)) as pool:
            times = pool.submit(place, url, listens, turns).result()
    said = " ".join(answer for _, answer, _ in times[1])
    expected = total - said.count("Archiving"), flagged + said.count("Flagging")
    assert f"You have {unread} new messages" in times[2], times[2]
    assert _state(server, user)[:2] == expected != (total, flagged), said
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mailboxes", nargs="+", default=["6000:600"])
    parser.add_argument("--calls", nargs="+", choices=["first", "later"], default=["first"])
    parser.add_argument("--ways", nargs="+", choices=["python", "text"], default=["python", "text"])
    parser.add_argument("--listens", nargs="+", type=float, default=[3, 0])
    parser.add_argument("--turns", type=int, default=26)
    parser.add_argument("--verbose", action="store_true", help="Print every turn.")
    options = parser.parse_args()
    print(f"| {' | '.join(_COLUMNS)} |\n|{' --- |' * len(_COLUMNS)}")
    os.environ["PYTHONPATH"] = str(Path(__file__).parents[2])
    with running_dovecot() as server:
        os.environ.update(ELVIS_PASSWORD=PASSWORD, ELVIS_CA_FILE=str(server.certificates.ca_file))
        for mailbox in options.mailboxes:
            size, unread = map(int, mailbox.split(":"))
            user = _fill(server, size, unread)
            for call, way, listens in product(options.calls, options.ways, options.listens):
                greeting, done, _ = _measure(server, user, call, way, listens, options.turns)
                for words, answer, seconds in done if options.verbose else ():
                    print(f"{seconds:5.2f} {words}: {answer[:130].strip()}", file=sys.stderr)
                *waits, any_sender = (each for words, _, each in done[:-1] if words != _BACK)
                median, worst = statistics.median(waits), max(waits)
                row = f"{size:,} | {unread:,} | {call} | {way} | {listens:g} | {greeting:.1f}"
                print(f"| {row} | {median:.2f} | {worst:.2f} | {any_sender:.2f} |", flush=True)


if __name__ == "__main__":
    main()
