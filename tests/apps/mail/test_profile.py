import stat
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from elvis.apps.mail.profile import ProfileFile
from elvis.mail.stores import memory_of
from elvis.options import CallOptions
from elvis.sessions import SessionFactory
from tests.rigs.caller import Caller
from tests.rigs.letters import mail, maildir


@pytest.fixture
def box(tmp_path):
    letters = [
        mail("Kim Larsen", "Lunch", "One. Two. Three."),
        mail("Noah Reed", "Roof", "It leaks.", days=2),
        mail("Kim Larsen", "Trip", "Pack well.", days=3),
    ]
    return maildir(tmp_path / "mail", letters)


def path_of(box):
    return memory_of(str(box)).file("data", "profile.json")


def hang_up_before(caller, sentence):
    caller.hang_up(after=[each.text for each in caller.prompt.sentences].index(sentence) + 0.5)


@pytest.mark.parametrize(
    ("turns", "said", "speed", "volume"),
    [
        ("faster|louder", "Louder.", 1.2, 1.6),
        ("much faster|normal speed", "Normal speed.", 1, 1),
        ("speak at 600 words a minute|faster", "That's as fast as I go.", 3, 1),
        ("double speed|quieter|turn it down", "Quieter.", 2, 0.25),
        ("full volume|louder", "That's as loud as I go.", 1, 2.8),
        ("louder|normal volume", "Normal volume.", 1, 1),
    ],
)
def test_pace_and_volume_hold_in_the_next_call(call, box, turns, said, speed, volume):
    caller = call(box)
    assert caller.say(*turns.split("|")) == said
    caller.hang_up()
    greeting = call(box).prompt
    assert (greeting.speed, greeting.volume) == (speed, volume)


@pytest.mark.parametrize("over_greeting", [None, 1])
def test_go_on_resumes_at_the_sentence_and_in_the_list(call, box, over_greeting):
    (caller := call(box)).say("read my messages from Kim")
    hang_up_before(caller, "Two.")
    caller = call(box)
    assert '"go on"' in caller.prompt.text
    said = caller.say("go on", after=over_greeting)
    assert "From Kim Larsen. About: Lunch. Two. Three." in said
    assert "One. Two." in caller.say("repeat")
    caller.hang_up()
    assert "Pack well." in call(box).say("go on")


def test_a_message_that_has_gone_is_not_replaced_by_another(call, box):
    (caller := call(box)).say("next")
    hang_up_before(caller, "Two.")
    next(p for p in box.glob("*/*") if b"Lunch" in p.read_bytes()).unlink()
    caller = call(box)
    assert caller.say("go on").startswith("The message that you were hearing is no longer in your")
    assert "It leaks." in caller.say("next")


def test_a_message_that_the_caller_put_away_is_not_missed(call, box):
    (caller := call(box)).say("next")
    caller.say("archive", after=3)
    caller.hang_up()
    assert "It leaks." in call(box).say("go on")


def test_a_hint_fades_once_its_command_has_been_used(call, box):
    caller = call(box)
    assert '"go on"' in caller.say("read my messages from Kim", "stop")
    assert caller.say("go on", "stop") == "Stopped."
    caller.hang_up()
    caller = call(box)
    assert '"read"' not in caller.prompt.text
    assert '"read"' in caller.wait()
    assert '"read"' in call(box, initiative="system").prompt.text


@pytest.mark.parametrize("who", [{"caller": "synthetic"}, {"participant": "p1"}])
def test_scripts_and_studies_neither_read_nor_change_a_profile(box, tmp_path, who):
    with SessionFactory(CallOptions(mailbox=str(box), db=tmp_path / "log.db")) as factory:
        for details, words in (({}, "faster"), (who, "louder")):
            caller = Caller(factory.connect(line="text", **details))
            assert caller.prompt.speed == 1
            caller.say(words)
            caller.hang_up()
        assert factory.manner().volume == 1


def test_callers_to_a_sample_share_nothing(call):
    greeting = (caller := call()).prompt
    caller.say("faster", "tell me when Kim writes", "read my messages from Kim")
    caller.hang_up(after=4)
    caller = call()
    assert caller.prompt == greeting
    assert caller.say("list my alerts") == "I'm not watching for anything."


def test_two_calls_at_once_keep_each_others_changes(call, box):
    one, other = call(box), call(box)
    one.say("faster")
    other.say("louder")
    other.hang_up()
    one.hang_up()
    assert (call(box).prompt.speed, call(box).prompt.volume) == (1.2, 1.6)
    assert stat.S_IMODE(path_of(box).stat().st_mode) == 0o600

    def add(word):
        file = ProfileFile(memory_of(str(box)))
        file.change(lambda kept: replace(kept, practised=(*kept.practised, word)))

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(add, "abcd"))
    assert {*"abcd"} <= {*ProfileFile(memory_of(str(box))).read().practised}


@pytest.mark.parametrize("content", ["{", '{"format": 2}', '{"format": 1, "watches": 3}'])
def test_a_profile_that_cannot_be_read_is_left_alone_and_the_caller_is_told(call, box, content):
    (path := path_of(box)).parent.mkdir(parents=True)
    path.write_text(content)
    caller = call(box)
    assert "can't keep that after this call" in caller.say("faster", "tell me when Kim writes")
    caller.hang_up()
    assert path.read_text() == content
