import threading
from unittest.mock import Mock

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

from elvis.audio.pcm import RATE, level
from elvis.errors import ElvisError
from elvis.tts import pyttsx3
from elvis.tts.clauses import MAX_OPENING_WORDS, MAX_WORDS, clauses
from elvis.tts.voice import CachedVoice, load_voice


@pytest.fixture(scope="module", params=["piper", "pyttsx3"])
def voice(request):
    return load_voice(request.param, steady=True)


def test_a_voice_starts_at_once_and_prints_nothing(voice, capfd):
    sound = voice.say("Two messages from Kim.")
    assert 0.8 < len(sound) / RATE < 3
    assert level(sound[: RATE // 25]) > -55
    assert capfd.readouterr().out == ""


def test_speed_shortens_speech(voice):
    text = "The meeting today is at ten thirty."
    assert len(voice.say(text, 1.5)) < 0.9 * len(voice.say(text))


def test_clauses_in_quick_succession_all_sound(voice):
    assert all(len(voice.say("no")) for _ in range(40))


def test_brackets_are_never_phonemes(voice):
    assert len(voice.say("[[banana]]")) == pytest.approx(len(voice.say("banana")), rel=0.05)


def test_nothing_to_say_is_no_sound(voice):
    assert len(voice.say("")) == 0


@pytest.mark.parametrize("choice", [("siri",), ("piper", "nowhere"), ("pyttsx3", "nobody")])
def test_an_unknown_voice_is_named(choice):
    with pytest.raises(ElvisError, match=choice[-1]):
        load_voice(*choice)


def test_a_broken_model_is_named(tmp_path):
    (tmp_path / "voice.onnx").write_text("broken")
    with pytest.raises(ElvisError, match=r"voice\.onnx"):
        load_voice("piper", str(tmp_path))


def test_clauses_are_spoken_forms_cut_where_a_person_would():
    sentence = "Dr. Lee wrote yesterday about the meeting at 10:30, twice."
    assert list(clauses(sentence, opening=True)) == [
        "Doctor Lee wrote yesterday,",
        "about the meeting at ten thirty,",
        "twice.",
    ]


def test_brief_clauses_open_with_words_that_other_calls_share():
    cut = clauses("2 messages from Kim Walsh.", opening=True, brief=True)
    assert list(cut) == ["2 messages,", "from Kim Walsh."]


@given(
    st.lists(st.sampled_from(["read", "and", "mail,", "from", "Kim", "now."]), max_size=60),
    st.booleans(),
)
def test_clauses_are_short_and_lose_no_word(words, brief):
    cut = [clause.split() for clause in clauses(" ".join(words), opening=True, brief=brief)]
    assert [word.strip(",.") for clause in cut for word in clause] == [w.strip(",.") for w in words]
    assert all(len(clause) <= MAX_WORDS for clause in cut)
    assert all(len(clause) <= MAX_OPENING_WORDS for clause in cut[:1])


class CountingVoice:
    def __init__(self):
        self.said = []

    def say(self, clause, speed=1.0):
        self.said.append(clause)
        threading.Event().wait(0.01)
        return np.ones(RATE, np.float32)


def test_the_cache_forgets_the_least_recently_used():
    inner = CountingVoice()
    cache = CachedVoice(inner, max_seconds=2)
    for clause in "abacab":
        cache.say(clause)
    assert inner.said == list("abcb")
    assert cache.ready("b", 1.5) is None


def test_calls_that_want_one_clause_share_its_synthesis():
    inner = CountingVoice()
    cache = CachedVoice(inner)
    threads = [threading.Thread(target=cache.say, args=["hello"]) for _ in range(5)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert inner.said == ["hello"]


def test_the_voice_of_windows_is_not_awaited_since_it_sends_no_event(monkeypatch):
    engine = Mock(driver_name="sapi5")
    engine.save_to_file = lambda _, path: soundfile.write(path, np.ones(80) / 2, 8000, format="WAV")
    monkeypatch.setattr(threading.Event, "wait", lambda *_: pytest.fail("it waited"))
    samples, rate = pyttsx3._synthesize(engine, "Hello.", 1.0)
    assert (len(samples), rate) == (80, 8000)


@pytest.mark.parametrize(
    ("clause", "times"),
    [
        ("You have 12 new messages.", 1),
        ("from Kim Larsen.", 2),
        ("You have 4 8 1 5.", 2),
        ("You have новости.", 2),
    ],
)
def test_people_share_only_clauses_in_elviss_own_words(clause, times):
    inner = CountingVoice()
    cache = CachedVoice(inner, prompts=["You have {{ count }} new messages from"])
    for owner in ("ann", "ann", "bob", "bob"):
        cache.of(owner).say(clause)
    assert inner.said == [clause] * times
