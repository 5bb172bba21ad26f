"""A sleeping ELVIS in a simulated room with an echo, and a synthetic caller."""

from contextlib import ExitStack
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest
import soundfile

from benchmarks.lines.all_day import PHRASE, deliver, room_with
from elvis.asr.wake import WakePhrase
from elvis.audio.pcm import FRAME, silence
from elvis.call.engines import script_engines
from elvis.errors import ElvisError
from elvis.lines import hands_free, mail_watch, notices
from elvis.mail.store import MailError, Outage, Trouble
from elvis.options import CallOptions
from tests.rigs.hearing import said, whisper


@pytest.fixture(scope="module")
def parts():
    engines = script_engines(CallOptions(), recognizer=(asr := whisper()))
    return engines, WakePhrase(PHRASE, asr.network, asr.speller, engines.voice)


@pytest.fixture
def home(parts, tmp_path):
    engines, phrase = parts
    deliver(maildir := tmp_path / "Maildir", "Owen Park", 1)
    options = CallOptions(mailbox=str(maildir), db=tmp_path / "calls.db", record=True)
    with ExitStack() as stack:
        room, heard = stack.enter_context(room_with(options, engines, phrase))

        def say(words):
            room.hear(0.5 * said(words))
            room.await_turn()

        yield SimpleNamespace(
            room=room, heard=heard, say=say, maildir=maildir, standby=room.standby, end=stack.close
        )


def test_it_serves_a_request_in_the_same_breath_sleeps_and_goes_on_with_the_call(home, tmp_path):
    home.say("how many messages do I have")
    assert not home.heard.prompts
    assert not list(tmp_path.glob("audio/*"))
    home.say("hey Elvis, how many messages do I have")
    (answer,) = home.heard.prompts
    assert "one" in answer.lower() or "1" in answer
    home.room.wait(15)
    assert home.standby.is_idle
    awake = home.room.seconds
    home.say("the secret is a purple giraffe")
    home.room.wait(20)
    assert home.heard.prompts == [answer]
    awake -= home.room.seconds
    home.say("hey Elvis")
    assert home.heard.prompts == [answer, notices.YES]
    home.say("hey Elvis, how many messages do I have")
    assert [turn.intent for turn in home.heard.requests] == ["count", "count"]
    assert not any("elvis" in turn.text.lower() for turn in home.heard.requests)
    home.say("goodbye")
    assert not home.standby.awake_call
    home.end()
    (recording,) = tmp_path.glob("audio/*.wav")
    assert soundfile.info(recording).duration < awake + home.room.seconds
    assert not any(b"giraffe" in path.read_bytes() for path in tmp_path.glob("calls.db*"))


def test_asleep_it_tells_only_of_the_mail_that_was_asked_for(home):
    home.say("hey Elvis, tell me when Kim writes")
    home.room.wait(15)
    home.heard.prompts.clear()
    deliver(home.maildir, "Maria Costa", 2)
    home.room.wait(5)
    assert not home.heard.prompts
    deliver(home.maildir, "Kim Lee", 3)
    home.room.wait(30)
    (notice,) = home.heard.prompts
    assert "Kim" in notice
    assert "Maria" not in notice
    assert home.standby.is_idle


def test_its_own_voice_does_not_wake_it(home, parts):
    home.standby.say(notices.ready(PHRASE))
    home.room.wait(5)
    assert (home.heard.prompts, home.standby.awake_call) == ([notices.ready(PHRASE)], None)
    home.room.hear(0.2 * parts[0].voice.say(PHRASE))  # The same voice would, were it not its own.
    home.room.wait(0.8)
    assert home.standby.awake_call


def test_a_call_that_fails_is_explained_and_elvis_sleeps_on(home):
    home.maildir.rename(home.maildir.with_name("gone"))
    home.say("hey Elvis")
    assert "no mailbox" in home.heard.prompts[-1]
    assert not home.standby.awake_call


@pytest.mark.parametrize(
    ("stretches", "told"),
    [
        ([0, 0, 0], ["no sound"]),
        ([1, 0, 0, 1], ["no sound", "again"]),
        ([0, 1, 0, 0, 0], []),  # a noise gate
        ([0, 1, 1, 1, 1, 0, 0], ["no sound"]),
    ],
)
def test_a_dead_microphone_is_told_from_a_noise_gate(stretches, told):
    said = []
    watch = hands_free._ZeroWatch(said.append)
    for frame in np.concatenate([silence(6) + 1e-4 * on for on in stretches]).reshape(-1, FRAME):
        watch.add(frame)
    assert all(words in notice for words, notice in zip(told, said, strict=True))


def test_a_mailbox_out_of_reach_is_told_of_once_and_a_short_outage_never(monkeypatch):
    down, store = MailError(Trouble.UNREACHABLE, "No route."), Mock(outages=list)
    monkeypatch.setattr(mail_watch, "open_store", Mock(side_effect=[down, down, down, store]))
    standby = Mock(is_idle=True, calls_ended=0)
    watch = mail_watch.MailWatch(standby, Mock(has_news=bool), "home", Mock())
    for now in range(0, 100, 2):
        is_down = 20 <= now < 30 or 50 <= now < 80
        store.outages = Mock(return_value=[Outage("", Trouble.UNREACHABLE)] * is_down)
        watch.look(now)
    lost = notices.outage(Trouble.UNREACHABLE)
    assert [call.args[0] for call in standby.say.mock_calls] == [lost, notices.MAIL_IS_BACK] * 2


def test_a_mailbox_that_will_never_open_ends_the_run(tmp_path):
    with pytest.raises(ElvisError, match="no mailbox"):
        mail_watch.MailWatch(Mock(), Mock(), str(tmp_path / "nowhere"), Mock())
