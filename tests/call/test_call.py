"""The call's promises to its partner, which is scripted here. Real speech is in the scenarios."""

import threading
from contextlib import closing

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elvis.audio.samples import FRAME, RATE, silence
from elvis.call import timing
from elvis.call.call import Call, Floor
from elvis.call.engines import Engines
from elvis.call.workers import Inline, Threads
from elvis.dialogue.prompt import Kind, Prompt, Sentence
from elvis.errors import ElvisError
from elvis.grammar import Meaning, Recognition, Verdict
from elvis.speech.cache import CachedVoice
from elvis.speech.voices import load_voice


class Beeper:
    def say(self, clause, speed=1.0):
        return np.full(RATE // 2, 0.1, np.float32)


class Agreeable:
    def prepare(self, grammar):
        pass

    def recognize(self, audio, grammar):
        return Recognition("yes that is quite right", Verdict.COMPLETE, Meaning("yes"))


class Diary:
    recording = grammar = earlier_grammar = None

    def __init__(self, *, patient=False, lasting=False):
        self.events, self.spans = [], []
        self.is_lasting = lambda _: lasting
        self.likely_sentences = list
        self._prompt = Prompt("s", Kind.INITIAL, (Sentence("Well?"),), timeout=1, patient=patient)

    def open(self, *_, **__):
        self.events.append("prompt")
        return self._prompt

    press = time_out = open

    def hear(self, recognition, span, **_):
        self.spans.append(span)
        return self.open()

    def played(self, sentences, span):
        self.events.append("played")

    def close(self, ending, at):
        self.events.append(ending)


@pytest.fixture(scope="module")
def word():
    return load_voice("piper", "en_US-john-medium", steady=True).say("that is right")


def call_to(partner):
    return Call(lambda: partner, Engines(Agreeable(), CachedVoice(Beeper()), Inline()))


def feed(call, sound):
    for frame in np.pad(sound, (0, -len(sound) % FRAME)).reshape(-1, FRAME):
        call.receive(frame)
        call.step()


@settings(max_examples=25)
@given(st.lists(st.sampled_from(["key", "word", 0.01, 0.3, 2.0]), max_size=6))
def test_every_prompt_is_reported_once_whenever_the_caller_hangs_up(word, acts):
    call = call_to(diary := Diary())
    for act in acts:
        if act == "key":
            call.press("1")
        else:
            feed(call, word if act == "word" else silence(act))
    call.hang_up().result()
    assert diary.events == ["prompt", "played"] * (len(diary.events) // 2) + ["hang-up"]


@pytest.mark.parametrize(
    ("kind", "pause"),
    [
        ({}, timing.PAUSE_COMPLETE),
        ({"lasting": True}, timing.PAUSE_LASTING),
        ({"patient": True}, timing.PAUSE_PATIENT),
    ],
)
def test_the_pause_that_ends_a_turn_grows_with_what_is_at_stake(word, kind, pause):
    call = call_to(diary := Diary(**kind))
    feed(call, np.concatenate([silence(1), word]))
    while not diary.spans:
        feed(call, silence(0.01))
    assert call.seconds - diary.spans[0].end == pytest.approx(pause + 0.025, abs=0.03)


def test_sound_keeps_moving_while_the_partner_is_slow():
    diary, answer = Diary(), threading.Event()
    with closing(Threads(1)) as workers:
        engines = Engines(Agreeable(), CachedVoice(Beeper()), workers)
        call = Call(lambda: answer.wait(30) and diary, engines)
        feed(call, silence(1))
        assert call.floor is Floor.WORKING
        closed = call.hang_up()
        answer.set()
        closed.result(30)
    assert diary.events == ["prompt", "played", "hang-up"]


def test_a_failure_ends_the_call_and_closes_its_log():
    def locked():
        raise ElvisError("locked")

    call = call_to(diary := Diary())
    diary.time_out = locked
    with pytest.raises(ElvisError, match="locked"):
        feed(call, silence(2))
    assert diary.events == ["prompt", "played", "error"]
