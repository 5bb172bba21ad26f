"""The call's promises to its dialogue, which is scripted here. Real speech is in the scenarios."""

import gc
import threading
import weakref
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elvis.audio.pcm import RATE, silence
from elvis.call import settings as timing
from elvis.call.barge_in import may_be_echo
from elvis.call.call import Call, Floor
from elvis.call.endpointer import Speech, decide
from elvis.call.engines import Engines
from elvis.call.events import DialogueReply, Listening
from elvis.call.segmenter import Utterance
from elvis.call.workers import Inline, Threads
from elvis.dialogue.prompt import Kind, Prompt, Sentence
from elvis.errors import ElvisError
from elvis.nlu import Meaning, Recognition, Verdict
from elvis.tts.voice import CachedVoice
from tests.conftest import need

NO_GRAMMAR = SimpleNamespace(position=lambda _: None)


class Beeper:
    def say(self, clause, speed=1.0):
        return np.full(RATE // 2, 0.1, np.float32)


class Agreeable:
    def prepare(self, grammar):
        pass

    def recognize(self, audio, grammar):
        return Recognition("yes that is quite right", Verdict.COMPLETE, Meaning("yes"))


class Diary:
    recording = earlier_listening = None

    def __init__(self, *, patient=False, lasting=False):
        self.events, self.spans = [], []
        self.listening = Listening(NO_GRAMMAR, frozenset(["yes"] * lasting))
        self.likely_sentences = list
        self.prompt = Prompt("s", Kind.INITIAL, (Sentence("Well?"),), timeout=1, patient=patient)

    def open(self, *_, **__):
        self.events.append("prompt")
        return self.prompt

    press = type = time_out = open

    def hear(self, recognition, span, **_):
        self.spans.append(span)
        return self.open()

    def played(self, sentences, span):
        self.events.append("played")
        self.last_played = sentences

    def close(self, ending, at):
        self.events.append(ending)


def call_to(session, **given):
    parts = Agreeable(), CachedVoice(Beeper()), Inline()
    return Call(lambda: session, Engines(*parts, turn_taking=timing.TurnTaking(**given)))


@settings(max_examples=25)
@given(st.lists(st.sampled_from(["key", "word", 0.01, 0.3, 2.0]), max_size=6))
def test_every_prompt_is_reported_once_whenever_the_caller_hangs_up(word, acts):
    call = call_to(diary := Diary())
    for act in acts:
        if act == "key":
            call.press("1")
        else:
            call.feed(word if act == "word" else silence(act))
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
    call.feed(np.concatenate([silence(1), word]))
    while not diary.spans:
        call.feed(silence(0.01))
    assert call.seconds - diary.spans[0].end == pytest.approx(pause + 0.025, abs=0.03)


@pytest.mark.parametrize("share", [0.5, 1])
def test_a_request_begun_before_the_call_is_served_in_place_of_the_greeting(word, share):
    diary, cut = Diary(), int(share * len(word))
    engines = Engines(Agreeable(), CachedVoice(Beeper()), Inline())
    call = Call(lambda: diary, engines)
    call.catch_up_with(word[:cut], caller_sample=word)
    assert not call.feed(word[cut:]).any()
    call.feed(silence(0.3))
    (span,) = diary.spans
    assert (span.start, span.end) == pytest.approx((0, len(word) / RATE), abs=0.15)


def test_a_slow_speaker_is_given_longer_pauses(word):
    call = call_to(diary := Diary(), extra_pause=1.5)
    call.feed(np.concatenate([silence(1), word, silence(1.2), word, silence(1.5)]))
    assert not diary.spans
    call.feed(silence(0.3))
    assert len(diary.spans) == 1


@pytest.mark.parametrize(("given", "prompts"), [({}, 3), ({"silence_timeout": 5}, 1)])
def test_the_silence_timeout_can_be_set(given, prompts):
    call_to(diary := Diary(), **given).feed(silence(4))
    assert diary.events.count("prompt") == prompts


def test_without_barge_in_speech_is_heard_only_after_the_prompt(word):
    diary = Diary()
    diary.prompt = replace(diary.prompt, sentences=(Sentence("Well?"),) * 4)
    call = call_to(diary, barge_in=False)
    call.feed(np.concatenate([silence(0.5), word, silence(3 - len(word) / RATE)]))
    assert (call.hushes, diary.spans, diary.last_played) == (0, [], 4)
    call.feed(np.concatenate([word, silence(1)]))
    assert len(diary.spans) == 1


@pytest.mark.parametrize("given", [{"extra_pause": -1}, {"silence_timeout": float("nan")}])
def test_a_setting_out_of_range_is_refused_by_name(given):
    with pytest.raises(ElvisError, match=next(iter(given))):
        timing.TurnTaking(**given)


@pytest.mark.parametrize("spoken_for", [0, 0.2])
def test_with_the_voice_off_a_prompt_counts_as_heard_at_once(spoken_for):
    call = call_to(diary := Diary())
    call.feed(silence(spoken_for))
    assert call.progress == pytest.approx(spoken_for / 0.5)
    call.voice_off = True
    assert not call.feed(silence(0.01)).any()
    assert (call.floor, diary.last_played) == (Floor.OPEN, 1)
    call.voice_off = False
    assert not call.feed(silence(0.5)).any()


def test_typing_holds_off_the_timeout():
    call = call_to(diary := Diary())
    for _ in range(8):
        call.feed(silence(0.5))
        call.postpone_timeout()
    assert diary.events == ["prompt", "played"]


def test_a_doubtful_word_in_a_wildcard_waits_like_an_unfinished_command():
    meaning = Meaning("read", {"sender": "us"}, frozenset({"sender"}))
    doubtful = Recognition("read it from us", Verdict.COMPLETE, meaning, confidence=0.7)
    recognizer = SimpleNamespace(recognize=lambda *_: doubtful)
    reply = DialogueReply(Diary().open(), Listening(NO_GRAMMAR))
    speech = Speech(silence(1), 0, RATE, 1.0, barge_in=False)
    assert decide(recognizer, speech, reply, None).pause == timing.PAUSE_UNFINISHED


def test_sound_keeps_moving_while_the_dialogue_is_slow():
    diary, answer = Diary(), threading.Event()
    with closing(Threads(1)) as workers:
        engines = Engines(Agreeable(), CachedVoice(Beeper()), workers)
        call = Call(lambda: answer.wait(30) and diary, engines)
        call.feed(silence(1))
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
        call.feed(silence(2))
    assert diary.events == ["prompt", "played", "error"]


@pytest.mark.parametrize("place", ["/dev/full", "/dev/null/audio/call.wav"])
def test_a_recording_that_fails_is_reported_once_and_the_call_goes_on(place, caplog):
    need(Path("/dev/full").exists(), "a device that is always full")
    diary = Diary()
    diary.recording = Path(place)
    call = call_to(diary)
    call.feed(silence(4))
    call.hang_up().result()
    assert diary.events[-3:] == ["prompt", "played", "hang-up"]
    assert caplog.text.count("goes on unrecorded") == 1


def test_a_finished_call_is_freed_without_the_garbage_collector(word):
    line = []
    engines = Engines(Agreeable(), CachedVoice(Beeper()), Inline())
    line.append(Call(Diary, engines, lambda _, line=line: None))
    line[0].feed(np.concatenate([word, silence(1)]))
    call = weakref.ref(line[0])
    gc.disable()
    try:
        line[0].hang_up().result()
        del line
        assert call() is None
    finally:
        gc.enable()


@pytest.mark.parametrize(("said", "obeyed"), [("stop", True), ("help", False)])
def test_a_scrap_amid_echo_is_obeyed_only_if_the_prompt_cannot_have_said_it(said, obeyed):
    scrap = Utterance(0, 0, [], 0, [-20, -20], amid_echo=True)
    prompt = Prompt("s", Kind.INITIAL, (Sentence('Say "help".'),))
    sure = Recognition(said, Verdict.COMPLETE, Meaning(said), confidence=0.9)
    assert may_be_echo(scrap, sure, prompt) is not obeyed
    assert may_be_echo(scrap, replace(sure, confidence=0.5), prompt)
