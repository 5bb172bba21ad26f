import json
import socket
import subprocess
import time
from contextlib import ExitStack

import numpy as np
import pytest

from benchmarks.delay.servers import ELVIS, elvis_command, serving
from elvis import data
from elvis.audio.samples import RATE, from_pcm, level, resample, silence, to_pcm
from elvis.cli.serve import loopback_address
from elvis.errors import ElvisError
from elvis.lines.audiosocket import HEADER, MAX_CALLS, Type, pack
from elvis.speech.voices import load_voice


class Peer:
    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=30)
        self.stream = self.socket.makefile("rb")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stream.close()
        self.socket.close()

    def frame(self):
        kind, size = HEADER.unpack(self.stream.read(HEADER.size))
        return kind, self.stream.read(size)

    def await_speech(self, wanted=Type.AUDIO_8K):
        while True:
            kind, payload = self.frame()
            assert kind != Type.HANG_UP
            if kind == wanted and level(from_pcm(np.frombuffer(payload, "<i2"))) > -40:
                return

    def await_hang_up(self):
        while self.frame()[0] != Type.HANG_UP:
            pass


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    return tmp_path_factory.mktemp("audiosocket") / "calls.db"


@pytest.fixture(scope="module")
def port(db):
    with serving(elvis_command("inbox1", db)) as server:
        yield server.port


def calls_in(db):
    return json.loads(subprocess.check_output([ELVIS, "log", "--db", db, "--json"]))


def first_request(db):
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        for turn in calls_in(db)[-1]["turns"]:
            if turn["speaker"] == "user":
                return turn
    pytest.fail("the caller was not heard")


@pytest.mark.parametrize(("kind", "rate"), [(Type.AUDIO_8K, 8000), (Type.AUDIO_16K, 16000)])
def test_it_greets_unasked_and_obeys_speech_at_either_rate(port, db, kind, rate):
    voice = load_voice("piper", "en_US-john-medium", steady=True)
    speech = np.concatenate([silence(0.3), voice.say("read my messages from Kim")])
    with Peer(port) as peer:
        peer.await_speech()
        peer.socket.sendall(pack(Type.UUID, bytes(16)))
        for part in np.array_split(to_pcm(resample(speech, RATE, rate)), 77):
            peer.socket.sendall(pack(kind, part.tobytes()))
        request = first_request(db)
        assert (request["intent"], request["barge_in"]) == ("read", True)
        assert "Kim" in request["slots"]["sender"]
        peer.await_speech(kind)


def test_a_key_can_end_the_call(port, db):
    with Peer(port) as peer:
        peer.await_speech()
        peer.socket.sendall(pack(Type.KEY, b"9"))
        peer.await_hang_up()
    assert first_request(db)["intent"] == "goodbye"


@pytest.mark.parametrize(
    "junk",
    [
        b"GET / HTTP/1.1\r\n",
        pack(Type.AUDIO_8K, b"odd"),
        pack(Type.KEY, b""),
        pack(Type.UUID, b"x"),
    ],
)
def test_a_malformed_frame_ends_only_its_own_call(port, junk):
    with Peer(port) as bystander, Peer(port) as offender:
        offender.socket.sendall(junk)
        offender.await_hang_up()
        bystander.socket.sendall(pack(Type.AUDIO_16K, bytes(640)))
        bystander.await_speech(Type.AUDIO_16K)


def test_it_fills_up_refuses_the_next_and_closes_every_log_when_terminated(tmp_path):
    assert MAX_CALLS >= 40
    with ExitStack() as peers, serving(elvis_command("inbox1", tmp_path / "calls.db")) as server:
        for peer in [peers.enter_context(Peer(server.port)) for _ in range(MAX_CALLS)]:
            peer.await_speech()
        assert peers.enter_context(Peer(server.port)).frame()[0] == Type.HANG_UP
    calls = calls_in(tmp_path / "calls.db")
    assert [call["ending"] for call in calls] == ["shutdown"] * MAX_CALLS
    assert all(call["turns"] for call in calls)


def test_only_loopback_is_an_address_to_listen_on():
    with pytest.raises(ElvisError, match="not loopback"):
        loopback_address("0.0.0.0:9092")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--audiosocket", "127.0.0.1:port"], "not an address"),
        (["--audiosocket", "127.0.0.1:PORT"], "Cannot listen"),
        (["--audiosocket", "127.0.0.1:0", "--mailbox", "OWN"], "--no-pin"),
    ],
)
def test_serve_refuses(port, tmp_path, arguments, cause):
    own = tmp_path / "own.eml"
    own.write_bytes(next((data.MAILBOXES / "inbox1").glob("*.eml")).read_bytes())
    arguments = [each.replace("PORT", str(port)).replace("OWN", str(own)) for each in arguments]
    command = [ELVIS, "serve", "--db", tmp_path / "calls.db", *arguments]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 2
    assert cause in result.stderr
