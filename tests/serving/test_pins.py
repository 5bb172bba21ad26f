"""A server for two people, who must give a PIN or hold a link."""

import re
import subprocess

import pytest
import soundfile

from elvis.audio.samples import level
from tests.rigs.server import ALL_LINES, ELVIS, requests_in, said_in, serving, until

PEOPLE = {"ann": ("inbox2", "481592"), "bob": ("inbox3", "730264"), "eve": ("inbox1", "905137")}


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    home, links = tmp_path_factory.mktemp("guarded"), {}
    for name, (mailbox, pin) in PEOPLE.items():
        command = [ELVIS, "people", "add", name, "--mailbox", mailbox, "--own-pin"]
        shown = subprocess.check_output(command, input=pin, text=True, env={"ELVIS_HOME": home})
        links[name] = re.search(r"token=(\w+)", shown)[1]
    with serving(home, *ALL_LINES, "--record", "--mailbox", "tutorial") as server:
        server.port("browser")
        server.links = links
        yield server
    kept = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    for secret in (*links.values(), *(pin for _, pin in PEOPLE.values())):
        assert secret.encode() not in kept


def await_pause(caller):
    """The end of the gate's prompt."""
    caller.await_speech()
    until(lambda: all(level(packet) < -50 for packet in caller.heard[-40:]))


@pytest.mark.parametrize(
    ("line", "number", "name"),
    [("audiosocket", 101, "ann"), ("sip", 102, "bob"), ("twilio", 101, "ann")],
)
def test_a_keyed_pin_opens_its_owners_mail_and_keys_drive_the_call(guarded, line, number, name):
    mailbox, pin = PEOPLE[name]
    call = guarded.next_call()
    with guarded.dial(line) as caller:
        caller.press(f"{number}#{pin}#")
        assert call()["mailbox"] == mailbox
        caller.press("9")
        caller.await_hang_up()
    assert [turn["intent"] for turn in requests_in(call())] == ["goodbye"]


def test_a_spoken_pin_is_neither_logged_nor_recorded(guarded):
    call = guarded.next_call()
    with guarded.dial("audiosocket") as caller:
        caller.press("102")
        await_pause(caller)
        caller.say("seven three zero two six four")
        assert call()["mailbox"] == "inbox3"
        caller.await_speech()
    until(lambda: call()["ending"])
    assert not requests_in(call())
    until(lambda: (guarded.db.parent / call()["recording"]).stat().st_size > 1000)
    recording, _ = soundfile.read(guarded.db.parent / call()["recording"])
    assert level(recording[:, 0]) < -60


def test_wrong_guesses_add_up_across_calls_and_open_nothing(guarded):
    before, right = len(guarded.calls()), PEOPLE["eve"][1]
    others = [PEOPLE["ann"][1], "000001", "000002"]
    for guesses in (others, ["000003", "000004", right]):
        with guarded.dial("audiosocket") as caller:
            caller.press("".join(f"103{guess}" for guess in guesses))
            caller.await_hang_up()
    assert len(guarded.calls()) == before
    assert "locked" in guarded.output


def test_a_link_opens_only_its_owners_mail(guarded):
    for name, senders in (("ann", "Emma"), ("bob", "Sarah"), (None, "Alice")):
        call = guarded.next_call()
        with guarded.dial("browser", *([guarded.links[name]] if name else [])) as caller:
            caller.wire.socket.send('{"type": "text", "text": "summarize by sender"}')
            caller.press("9")
            until(lambda call=call: len(call()["turns"]) > 3)
        assert {each for each in ("Emma", "Sarah", "Alice") if each in said_in(call())} == {senders}
