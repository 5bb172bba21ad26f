"""Whole calls with other people's speech in the background."""

import numpy as np
import pytest
import soundfile

from benchmarks.call.scripted import outcomes
from benchmarks.call.talk import Scene
from elvis.audio.pcm import RATE
from elvis.lab.scripts.checks import check
from elvis.lab.scripts.script import Script
from elvis.tts.voice import load_voice


def failures(script):
    ((_, outcome),) = outcomes([script])
    return [each for each in check(script, outcome) if not each.passed]


@pytest.mark.usefixtures("shared")
def test_talk_that_never_pauses_is_not_obeyed_and_keeps_no_call_going(tmp_path):
    script = Scene(5, 0, tmp_path, db=15, phone=False).script(
        {"say": "summarize the mail from Kim", "barge_in": 1, "expect": {"says": "lunch"}},
        {"wait": 120, "expect": {"turns": 0, "resumes": False, "ends": True}},
    )
    assert failures(script) == []


def test_a_distant_yes_deletes_nothing_even_in_the_callers_voice(tmp_path):
    voice = load_voice("piper", "en_US-john-medium", steady=True)
    for word in ("yes", "next"):
        soundfile.write(tmp_path / f"{word}.wav", voice.say(word) * np.float32(0.1), RATE)
    turns = [
        {"say": "read my messages from Kim", "barge_in": 0.5},
        {"audio": tmp_path / "next.wav", "barge_in": 1, "expect": {"intent": "next"}},
        {"say": "delete this message", "barge_in": 1, "expect": {"intent": "delete"}},
        {"audio": tmp_path / "yes.wav", "expect": {"rejected": True}},
        {"say": "yes please", "expect": {"intent": "yes", "kind": "initial"}},
        {"hang_up": True, "barge_in": 0.1},
    ]
    assert failures(Script(turns=turns)) == []
