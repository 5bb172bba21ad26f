import json

import numpy as np
import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from elvis.asr import wake
from elvis.asr.wake import SpeechWindows, checked_phrase
from elvis.audio.files import read_audio
from elvis.audio.pcm import RATE, silence
from elvis.audio.room import add_noise
from elvis.audio.vad import CHUNK
from elvis.cli import app
from elvis.errors import ElvisError


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no words"),
        (" ?! ", "no words"),
        ("Kim", "too short"),
        ("hey", "too short"),
        ("hey xkqzt", "how to say 'xkqzt'"),
        ("aaaaaaaa", "how to say"),
        ("would you be so very kind as to wake up and read me my messages", "too long"),
        ("la " * 10_000, "too long"),
    ],
    ids=lambda value: value[:12],
)
def test_a_phrase_that_cannot_work_is_refused(text, cause):
    with pytest.raises(ElvisError, match=cause):
        checked_phrase(text)


def test_a_phrase_is_taken_as_people_type_it_and_a_short_one_is_warned_of(caplog):
    assert checked_phrase('  "Hey,  Elvis!" ') == "Hey Elvis"
    assert checked_phrase("okay R2D2") == "okay R2D2"
    assert not caplog.messages
    assert checked_phrase("echo") == "echo"
    assert "short" in caplog.text


@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(0, 60), st.integers(3, 150)), max_size=5))
def test_any_stretch_of_speech_as_long_as_the_phrase_lies_whole_in_a_window(runs):
    voiced = [flag for gap, talk in runs for flag in [0] * gap + [1] * talk] + [0] * 40
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(wake, "VoiceActivityDetector", lambda _: lambda chunk: [chunk[0]])
        windows = list(SpeechWindows(1.5).add(np.repeat(np.float32(voiced), CHUNK)))
    spans = [(window.start, window.start + len(window.audio)) for window in windows]
    assert all(end - start < 3.5 * RATE for start, end in spans)
    for first in np.flatnonzero(voiced):
        last = first + min(voiced[first:].index(0), int(1.4 * RATE / CHUNK))
        assert any(start <= first * CHUNK and last * CHUNK <= end for start, end in spans)


def test_real_people_are_found_amid_talk_and_noise_in_a_file_of_any_length(shared, tmp_path):
    speech, rng = shared / "speech", np.random.default_rng(0)
    kitchen, talk = read_audio(speech / "kitchen.flac"), read_audio(speech / "accents/002.flac")
    first, second, other = (
        add_noise(read_audio(speech / f"names/{name}.flac"), kitchen, 10, rng)
        for name in ("snowboy-01", "snowboy-05", "smart-mirror-01")
    )
    parts = [talk, first, other, silence(600), second, talk]
    soundfile.write(long := tmp_path / "long.flac", np.concatenate(parts), RATE)
    soundfile.write(short := tmp_path / "short.wav", other, RATE)
    command = ["recognize", "--wake", "snowboy", "--json", str(long), str(short)]
    lines = CliRunner().invoke(app, command, catch_exceptions=False).stdout.splitlines()
    found, nothing = map(json.loads, lines)
    ends = np.cumsum([len(part) / RATE for part in parts])
    assert np.searchsorted(ends, found["wakes"]).tolist() == [1, 4]
    assert nothing == {"file": str(short), "wakes": []}
