import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest

from benchmarks.lines.asleep import sleeping
from benchmarks.lines.pulse import sound_server
from elvis.audio.pcm import FRAME, RATE
from elvis.call.call import Floor
from elvis.lines import notices
from elvis.lines.microphone import Device, _MuteWatch, _Playback
from elvis.tts.voice import load_voice
from tests.conftest import need
from tests.rigs.command import elvis


@pytest.fixture
def server(tmp_path_factory):
    need(shutil.which("pulseaudio") and shutil.which("parec"), "PulseAudio and its utilities")
    with sound_server(tmp_path_factory.mktemp("pulse")) as server:
        yield server


@contextmanager
def talking(environment, db, *arguments):
    command = [sys.executable, "-m", "elvis", "talk", "--db", db, *arguments]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=environment, text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def only_call(db):
    (call,) = json.loads(elvis("log", "--db", db, "--json").stdout)
    return call


def test_it_answers_goes_quiet_when_interrupted_and_hangs_up_whole(server, tmp_path):
    caller = load_voice("piper", "en_US-john-medium", steady=True)
    request, stop = caller.say("summarize"), caller.say("stop reading")
    with talking(server.environment, tmp_path / "calls.db") as process:
        server.await_sound()
        server.await_quiet(1.5)
        server.speak(request)
        server.await_sound()
        server.speak(stop)
        assert server.await_quiet(0.6) < 6  # the whole answer would take 10 s
        assert any("Stopped" in line for line in process.stdout)
        process.send_signal(signal.SIGHUP)
        assert process.wait(30) == 0
    call = only_call(tmp_path / "calls.db")
    _, asked, answer, stopped, _ = call["turns"]
    assert (asked["intent"], stopped["intent"], stopped["barge_in"]) == ("summarize", "stop", True)
    assert answer["interrupted"]
    assert "Kim" in answer["planned"]
    assert call["ending"] == "hang-up"


def test_a_device_that_goes_away_ends_the_call_with_one_line(server, tmp_path):
    with talking(server.environment, tmp_path / "calls.db", "--input-device", "pulse") as process:
        server.await_sound()
        server.process.kill()
        _, errors = process.communicate(timeout=60)
    assert process.returncode == 2
    assert "stopped working" in errors.splitlines()[-1]
    assert only_call(tmp_path / "calls.db")["ending"] == "error"


def test_asleep_it_outlasts_the_sound_server_and_wakes_afterwards(server, tmp_path):
    with sleeping(server, tmp_path / "calls.db") as sleeper:
        server.await_sound()
        server.close()
        sleeper.expect("stopped working")
        server.start()
        sleeper.expect(notices.SOUND_IS_BACK)
        assert "messages" in sleeper.ask("how many messages do I have")
        sleeper.process.terminate()
        assert sleeper.process.wait(30) == 0
    assert only_call(tmp_path / "calls.db")["turns"][0]["intent"] == "count"


def test_devices_are_listed_and_an_unknown_one_is_named(server, tmp_path):
    with talking(server.environment, tmp_path / "calls.db", "--list-devices") as process:
        assert "pulse" in process.stdout.read()
    with talking(server.environment, tmp_path / "calls.db", "--output-device", "kazoo") as process:
        assert "'kazoo'" in process.stderr.read()


def test_without_portaudio_it_names_the_other_ways(tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    with talking(os.environ | {"PYTHONPATH": str(tmp_path)}, tmp_path / "calls.db") as process:
        (line,) = process.stderr.readlines()
    assert all(words in line for words in ("libportaudio2", "elvis demo", "--text"))


@pytest.mark.parametrize("rate", [44100, 48000])
def test_a_device_of_another_rate_gets_an_unbroken_tone(rate):
    tone = np.sin(2 * np.pi * 500 * np.arange(2 * RATE) / RATE).astype(np.float32)
    playback = _Playback(iter(tone.reshape(-1, FRAME)).__next__, rate)
    blocks = np.empty((100, rate // 100), np.float32)
    for block in blocks:
        playback.fill(block)
    expected = np.sin(2 * np.pi * 500 * np.arange(rate) / rate)
    np.testing.assert_allclose(blocks.ravel()[500:], expected[500:], atol=0.02)


def test_a_headset_as_windows_lists_it_that_takes_only_48_khz_stereo(monkeypatch):
    def query(name, _):
        if name != "headset MME":
            raise ValueError("Multiple devices found")
        return {"name": name, "index": 3, "default_samplerate": 48e3, "max_output_channels": 8}

    def check(channels, samplerate, **_):
        if (channels, samplerate) != (2, 48000):
            raise RuntimeError

    portaudio = SimpleNamespace(
        PortAudioError=RuntimeError,
        default=SimpleNamespace(hostapi=0),
        query_hostapis=lambda _: {"name": "MME"},
        query_devices=query,
        check_output_settings=check,
        OutputStream=Mock(),
    )
    monkeypatch.setitem(sys.modules, "sounddevice", portaudio)
    with Device("output", "headset").stream(lambda block: block.fill(0.5)):
        settings = portaudio.OutputStream.call_args.kwargs
    block = np.zeros((settings["blocksize"], settings["channels"]), np.float32)
    settings["callback"](block)
    assert block.tolist() == [[0.5, 0.5]] * 480


@pytest.mark.parametrize(("faintest_sound", "notices"), [(0.0, 1), (1e-5, 0)])
def test_a_microphone_that_gives_only_zeros_is_reported_aloud_once(
    faintest_sound, notices, monkeypatch
):
    monkeypatch.setattr(sys, "platform", "darwin")
    clauses, quiet = [], np.zeros(FRAME, np.float32)
    voice = SimpleNamespace(say=lambda clause, _: clauses.append(clause) or quiet + 1)
    watch = _MuteWatch(Mock(floor=Floor.OPEN, step=lambda: quiet), voice)
    played = 0
    for _ in range(3000):
        watch.receive(quiet + faintest_sound)
        played += watch.step().sum()
        watch.check()
    assert " ".join(clauses).count("Privacy and Security") == notices
    assert played == FRAME * len(clauses)
