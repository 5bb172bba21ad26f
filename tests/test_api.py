import doctest
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from elvis import Elvis, ElvisError
from elvis.log.reader import read_calls
from tests.rigs.command import elvis
from tests.rigs.manual import ROOT

MESSAGE = "From: Ines Duarte <ines@example.com>\nSubject: Keys\n\nThey are under the mat.\n"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_manuals_examples_hold():
    failed, tried = doctest.testfile(str(ROOT / "docs/reference/python.md"), module_relative=False)
    assert (failed, tried > 5) == (0, True)


def test_replies_are_what_the_log_holds_and_closing_hangs_up():
    with Elvis(db="log.db") as system:
        call = system.call()
        replies = [call.greeting, call.say("summarize"), call.say("  "), call.press("5")]
    (logged,) = read_calls(Path("log.db"))
    said = [(t["text"], t["state"], t["kind"]) for t in logged["turns"] if t["speaker"] == "elvis"]
    assert said == [(reply.text, reply.state, reply.kind) for reply in replies]
    assert [reply.intent for reply in replies] == [None, "summarize", None, "repeat"]
    assert (logged["id"], logged["ending"], call.ended) == (call.id, "hang-up", True)


def test_calls_on_many_threads_stay_apart():
    def listen(name):
        with system.call() as call:
            return call.say(f"read my messages from {name}").slots["sender"].split()[0]

    names = ["Kim", "Noah", "Owen", "Michael"] * 5
    with Elvis(db="log.db") as system, ThreadPoolExecutor(8) as pool:
        assert list(pool.map(listen, names)) == names
    assert [call["ending"] for call in read_calls(Path("log.db"))] == ["hang-up"] * 20


@pytest.mark.parametrize(
    ("options", "act", "cause"),
    [
        ({"mailbx": "inbox1"}, None, "Unknown option 'mailbx'"),
        ({"seed": "many"}, None, "'seed' is wrong"),
        ({"policy": 7}, None, "'policy' is wrong"),
        ({"extra_pause": -1}, None, "pause"),
        ({"mailbox": "inbox2"}, lambda system: system.call("inbox1"), "made for the mailbox"),
        ({}, lambda system: system.call("nowhere"), "no mailbox"),
        ({}, lambda system: system.call().press("12"), "no key"),
        ({}, lambda system: system.call().say(b"help"), "takes text"),
        ({}, lambda system: system.call().play("missing.wav"), "Cannot read"),
        ({}, lambda system: system.call().play(np.zeros((2, 2))), "mono"),
        ({}, lambda system: [(c := system.call()).say("goodbye"), c.say("help")], "has ended"),
        ({}, lambda system: [system.close(), system.call()], "is closed"),
    ],
)
def test_a_mistake_raises_elviss_own_error(options, act, cause):
    with pytest.raises(ElvisError, match=cause), Elvis(db="log.db", **options) as system:
        act(system)


def test_own_mail_is_logged_in_the_data_folder_where_elvis_log_finds_it(tmp_path):
    (mail := tmp_path / "keys.eml").write_text(MESSAGE)
    assert elvis("talk", "--text", "--mailbox", mail, typed="read\n").returncode == 0
    assert list(tmp_path.iterdir()) == [mail]
    (own,) = Path(os.environ["ELVIS_HOME"]).rglob("elvis.db")
    with Elvis() as system:
        system.call()
        system.call(mail)
    assert len(list(read_calls(own))) == 2
    everything = json.loads(elvis("log", "--json").stdout)
    assert [call["mailbox"] for call in everything] == [str(mail), "inbox1", str(mail)]
    assert json.loads(elvis("log", "--json", "--last", 2).stdout) == everything[1:]


HOST = """
import gc, logging, os, signal, sys, threading
def state():
    signals = [signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)]
    collector = gc.get_threshold(), gc.get_freeze_count(), gc.isenabled()
    return signals, collector, sys.getswitchinterval(), logging.root.handlers[:], dict(os.environ)
import elvis
before = state()
with elvis.Elvis(db="log.db") as system:
    assert system.call().play(system.synthesize("Summarize my messages.")).intent == "summarize"
assert state() == before
assert [each for each in threading.enumerate() if not each.daemon] == [threading.main_thread()]
"""


def test_a_spoken_call_leaves_the_host_process_as_it_was():
    result = subprocess.run([sys.executable, "-c", HOST], capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
