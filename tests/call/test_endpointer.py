"""Endpointing of open wording, with the recogniser's and the understander's results given."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from elvis.audio.pcm import RATE, silence
from elvis.call import settings
from elvis.call.endpointer import Speech, decide
from elvis.call.events import DialogueReply, Listening
from elvis.dialogue.prompt import Kind, Prompt
from elvis.nlu import Meaning, Verdict
from tests.rigs.hearing import grammar_of

INFERRED = {
    "any post": ("read", {}, 0.9),
    "any post from Kim": ("read", {"sender": "Kim"}, 0.9),
    "any post from Noah": ("read", {"sender": "Noah"}, 0.9),
    "any post from Kim any post from Noah": ("read", {"sender": "Kim and Noah"}, 0.9),
    "any post next": ("read", {"topic": "next"}, 0.9),
    "any post from": ("read", {}, 0.9),
    "maybe post": ("read", {}, 0.4),
    "oh really": ("other", {}, 0.9),
    "bin it": ("archive", {}, 0.9),
    "tell Kim hello": ("compose", {"body": "hello"}, 0.9),
}


def infer(heard):
    if heard.meaning or heard.text not in INFERRED:
        return heard
    intent, slots, confidence = INFERRED[heard.text]
    meaning = Meaning(intent, slots, inferred=True, dictated=frozenset({"body"} & slots.keys()))
    return replace(heard, verdict=Verdict.COMPLETE, meaning=meaning, confidence=confidence)


@pytest.fixture
def listening(tmp_path):
    grammar = grammar_of(tmp_path, {"read": ["read my mail"], "next": ["next"]})
    return Listening(grammar, frozenset({"archive"}), understander=infer)


def decided(listening, *texts, before=None, barge_in=False):
    """The texts are the speech alone, and then joined to that of `before`."""
    heard = iter(map(listening.grammar.recognize, texts))
    recognizer = SimpleNamespace(recognize=lambda *_: next(heard))
    reply = DialogueReply(Prompt("s", Kind.INITIAL, ()), listening, listening)
    return decide(recognizer, Speech(silence(1), 0, RATE, 0.5, barge_in), reply, before)


@pytest.mark.parametrize(
    ("text", "pause"),
    [
        ("any post", settings.PAUSE_COMPLETE),
        ("maybe post", settings.PAUSE_OUTSIDE),
        ("oh really", settings.PAUSE_OUTSIDE),
        ("tell Kim hello", settings.PAUSE_OUTSIDE),
        ("any post from", settings.PAUSE_UNFINISHED),
        ("bin it", settings.PAUSE_LASTING),
    ],
)
def test_only_a_sure_and_harmless_open_wording_is_answered_early(listening, text, pause):
    assert decided(listening, text).pause == pause


def test_a_short_remark_over_a_prompt_is_no_turn(listening):
    assert not decided(listening, "oh really", barge_in=True).is_turn
    assert decided(listening, "any post", barge_in=True).is_turn


@pytest.mark.parametrize(("rest", "amends"), [("from Kim", True), ("next", False), ("uh", False)])
def test_what_follows_an_early_answer_amends_it_only_with_a_detail(listening, rest, amends):
    first = decided(listening, "any post")
    joined = f"any post {rest}" if f"any post {rest}" in INFERRED else "any post"
    assert decided(listening, rest, joined, before=first).amends is amends


def test_a_quick_second_request_is_not_merged_into_the_first(listening):
    one, two = "any post from Kim", "any post from Noah"
    assert not decided(listening, two, f"{one} {two}", before=decided(listening, one)).amends


@pytest.mark.parametrize(
    ("second", "joined"), [((6, 14), range(14)), ((12, 14), [*range(10), 12, 13])]
)
def test_joined_speech_holds_no_sound_twice(second, joined):
    first, rest = (Speech(np.arange(a, b), a, b, 1, False, b) for a, b in ((0, 10), second))
    assert list(first.joined(rest).audio) == list(joined)
