"""What all network lines must do alike."""

import os
import random
import socket
from contextlib import ExitStack, suppress

import numpy as np
import pytest

from elvis.audio.pcm import RATE, to_pcm
from elvis.lines.audiosocket import Type, pack
from elvis.lines.entrance import MAX_WAITING
from tests.rigs.server import ALL_LINES, LINES, requests_in, said_in, serving, speech, until


@pytest.mark.parametrize("line", LINES)
def test_a_call_greets_unasked_obeys_speech_and_keys_and_hangs_up(server, line):
    call = server.next_call()
    with server.dial(line) as caller:
        caller.await_speech()
        caller.say("read my messages from Kim")
        (request,) = until(lambda: requests_in(call()))
        assert (request["intent"], request["barge_in"]) == ("read", True)
        assert "Kim" in request["slots"]["sender"]
        caller.await_speech()
        caller.press("669")
        caller.await_hang_up()
    assert [turn["intent"] for turn in requests_in(call())] == ["read", "next", "next", "goodbye"]
    assert "Lunch" in said_in(call())
    assert (call()["line"], call()["ending"]) == (line, "goodbye")


@pytest.mark.parametrize("line", LINES)
def test_a_caller_can_hang_up_in_mid_prompt(server, line):
    call = server.next_call()
    with server.dial(line) as caller:
        caller.await_speech()
    assert until(lambda: call()["ending"]) == "hang-up"
    assert call()["turns"][0]["interrupted"]


def test_audiosocket_answers_wideband_in_kind(server):
    call = server.next_call()
    with server.dial("audiosocket") as caller:
        caller.await_speech()
        caller.wire.socket.sendall(pack(Type.AUDIO_16K, to_pcm(speech("help", RATE)).tobytes()))
        assert until(lambda: requests_in(call()))[0]["intent"] == "help"
        until(lambda: len(caller.heard[-1]) == RATE // 50)


@pytest.mark.parametrize(
    ("line", "junk"),
    [
        ("audiosocket", b"GET / HTTP/1.1\r\n"),
        ("audiosocket", pack(Type.AUDIO_8K, b"odd")),
        ("audiosocket", pack(Type.KEY, b"")),
        ("audiosocket", pack(Type.UUID, b"x")),
        ("browser", b"odd"),
        ("browser", "[" * 50_000),
        ("browser", '{"type": "key", "key": "12"}'),
        ("browser", '{"type": "text", "text": null}'),
        ("twilio", b"binary"),
        ("twilio", '{"event": "media", "media": {"payload": "?"}}'),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_a_malformed_frame_ends_its_call(server, line, junk):
    call = server.next_call()
    with server.dial(line) as caller:
        caller.wire.socket.send(junk)
        caller.await_hang_up()
    assert until(lambda: call()["ending"]) == "error"


def test_junk_and_idle_connections_on_every_port_harm_no_call(server):
    rng, call = random.Random(0), server.next_call()
    with server.dial("sip") as bystander, ExitStack() as connections:
        with socket.socket(type=socket.SOCK_DGRAM) as stranger:
            bystander.wire.press("5")
            for _ in range(200):
                for target in (bystander.wire.server, bystander.wire.far_end):
                    stranger.sendto(b"\x80\x60" + rng.randbytes(rng.randrange(2000)), target)
        ports = [server.port(line) for line in ("audiosocket", "browser")]
        opened = [
            connections.enter_context(socket.create_connection(("127.0.0.1", ports[n % 2]), 60))
            for n in range(MAX_WAITING + 40)
        ]
        for connection in opened[-20:]:
            with suppress(OSError):
                connection.sendall(b"x" + rng.randbytes(70_000))
        with suppress(ConnectionResetError):
            assert opened[0].recv(1) == b""
        with server.dial("audiosocket") as newcomer:
            newcomer.await_speech()
        bystander.press("9")
        bystander.await_hang_up()
    assert [turn["intent"] for turn in requests_in(call())] == ["repeat", "goodbye"]


def test_it_fills_up_gives_a_busy_signal_and_closes_every_log_on_sigterm(tmp_path):
    most = min(20 * len(os.sched_getaffinity(0)), 40)
    with serving(tmp_path, *ALL_LINES, "--no-pin", "--idle-seconds", "300") as full:
        callers = []
        for line in ["sip"] * (most - len(LINES)) + list(LINES):
            callers.append(caller := full.dial(line))
            caller.await_speech()
            if line == "sip":  # on hold, it cannot time out while the others connect
                caller.wire.invite(caller.wire.sdp(direction="sendonly"))
        with pytest.raises(ConnectionRefusedError, match="486 Busy Here"):
            full.dial("sip")
        refused = {line: full.dial(line) for line in ("audiosocket", "browser", "twilio")}
        for caller in refused.values():
            caller.await_hang_up()
        tone = np.abs(np.fft.rfft(np.concatenate(refused["audiosocket"].heard), 8000))
        assert sorted(np.argsort(tone)[-2:]) == [480, 620]
        assert {refused[line].wire.socket.close_code for line in ("browser", "twilio")} == {1013}
        assert full.stop() == 0
        for caller in callers:
            caller.await_hang_up()
    assert [call["ending"] for call in full.calls()] == ["shutdown"] * most
    assert all(call["turns"] for call in full.calls())


def test_calls_that_fall_silent_or_run_too_long_end_while_a_stopping_server_drains(tmp_path):
    limits = ("--idle-seconds", "2", "--max-call-seconds", "6", "--drain-seconds", "200")
    with serving(
        tmp_path, *ALL_LINES, "--no-pin", "--sip-advertise", "127.0.0.9:7", *limits
    ) as strict:
        held = strict.dial("sip")
        answer = held.wire.invite(held.wire.sdp(direction="sendonly"))
        assert "Contact: <sip:elvis@127.0.0.9:7>" in answer
        assert "c=IN IP4 127.0.0.9" in answer
        silent = [strict.dial(line) for line in LINES]
        until(lambda: len(strict.calls()) == 1 + len(LINES))
        strict.process.terminate()
        for caller in silent:
            caller.await_hang_up()
        with pytest.raises(ConnectionRefusedError, match="503"):
            strict.dial("sip")
        held.await_hang_up()
        assert strict.process.wait(60) == 0
    assert [call["ending"] for call in strict.calls()] == ["time limit"] + ["line lost"] * 4
