"""Keeps one store open through a day's mail and faults, with no waiting in between.

    python -m benchmarks.mail.all_day [--messages 1000]

Each message is delivered, told as an arrival, read, marked and archived. Before one in fifty, the
network is lost without a word to either end, and comes back.
"""

import argparse
import gc
import os
import tempfile
import threading
import time
import tracemalloc
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from typing import TypeVar
from unittest.mock import patch

from elvis.mail.accounts import save_accounts
from elvis.mail.store import Action, Store
from elvis.mail.stores import open_store
from elvis.mail.stores.imap import connection
from elvis.mail.stores.remote import watcher
from tests.rigs.dovecot import PASSWORD, running_dovecot
from tests.rigs.proxy import Relay, serving

Found = TypeVar("Found")


def _soon(look: Callable[[], Found]) -> Found:
    until = time.monotonic() + 60
    while not (found := look()):
        assert time.monotonic() < until, "the store has not recovered"
        time.sleep(0.01)
    return found


def _deal_with(number: int, store: Store) -> None:
    (come,) = _soon(store.arrivals)
    store.expect(store.envelopes(store.home))
    assert f"Number {number}." in store.body(come).text
    store.mark_heard(come)
    assert store.act(Action.ARCHIVE, [come]).changed
    assert not store.setbacks(wait=True)


def _kilobytes() -> int:
    gc.collect()
    snapshot = tracemalloc.take_snapshot().filter_traces([tracemalloc.Filter(False, "*/tests/*")])
    return sum(trace.size for trace in snapshot.traces) // 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, default=1000)
    count = parser.parse_args().messages
    with (
        tempfile.TemporaryDirectory() as home,
        running_dovecot("mailbox_idle_check_interval = 1s\n") as server,
        serving(Relay(server.port, 0, 1e9)) as relay,
        patch.object(connection, "NEAR", 0),
        patch.multiple(watcher, HEARTBEAT=0.01, RETRIES=(0.1,)),
    ):
        os.environ.update(ELVIS_HOME=home, ELVIS_PASSWORD_TEST=PASSWORD)
        user = server.new_user()
        save_accounts({"test": replace(server.account(user, port=relay.port), timeout=2)})
        with closing(open_store("test")) as store, server.client(user) as other:
            store.envelopes(store.home)
            tracemalloc.start()
            print("| Messages | Outages | Python's memory (kB) | Threads |\n|" + " --- |" * 4)
            for number in range(1, count + 1):
                if number % 50 == 25:
                    relay.cut()
                    _soon(store.outages)
                    relay.is_cut = False
                text = f"Number {number}. " + "Some more words. " * 100
                other.append("INBOX", f"From: a@example.com\nSubject: {number}\n\n{text}".encode())
                _deal_with(number, store)
                if number % (count // 4) == 0:
                    threads = sum(one.name.startswith("imap-") for one in threading.enumerate())
                    print(f"| {number} | {relay.era} | {_kilobytes()} | {threads} |", flush=True)


if __name__ == "__main__":
    main()
