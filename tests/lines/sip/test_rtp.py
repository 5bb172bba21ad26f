"""RFC 3550, 3551 and 4733, packet by packet, with no network."""

import struct
from unittest.mock import Mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from elvis.lines.address import Address
from elvis.lines.sip import rtp as module
from elvis.lines.sip.rtp import DtmfEvents, key_in_info
from elvis.lines.sip.sdp import MediaAgreement

PEER = Address("127.0.0.1", 4000)
SOUND, QUIET = np.full(160, 0.1, np.float32), np.zeros(160, np.float32)


class Rig:
    def __init__(self, peer=PEER):
        self.socket, self.channel = Mock(), Mock(too_early=-1)
        self.media = module.RtpStream(self.socket, [PEER.host], self.channel)
        self.media.agree(MediaAgreement(0, 0, (101,), peer, "sendrecv"))
        self.media.confirm()

    def get(self, number, payload=b"\x10" * 160, kind=0, stream=1, source=PEER):
        head = struct.pack(">BBHII", 0x80, kind, number, 0, stream)
        self.media.datagram_received(head + payload, source)

    def heard(self):
        return [len(call.args[0]) for call in self.channel.receive.call_args_list]


@pytest.fixture
def clock(monkeypatch):
    clock = Mock(now=0.0)
    monkeypatch.setattr(module, "time", Mock(monotonic=lambda: clock.now))
    return clock


def test_any_packet_time_a_wrap_and_a_new_stream_are_heard():
    rig = Rig()
    for number, size, stream in [(65535, 80, 1), (0, 240, 1), (65530, 480, 2), (65531, 160, 2)]:
        rig.get(number, b"\x10" * size, stream=stream)
    assert rig.heard() == [80, 240, 480, 160]


@pytest.mark.parametrize(("kind", "lost", "packets"), [(0, 1, 4), (0, 90, 8), (13, 1, 2)])
def test_a_gap_is_filled_briefly_and_never_after_comfort_noise(clock, kind, lost, packets):
    rig = Rig()
    rig.get(1)
    rig.get(2, kind=kind)
    rig.get(3 + lost)
    clock.now = 1
    rig.media.send(QUIET)
    assert rig.heard() == [160] * packets


def test_only_the_callers_host_is_heard_and_a_stranger_gets_no_sound():
    rig, behind_nat = Rig(Address("127.0.0.2", 4000)), PEER._replace(port=5000)
    rig.get(1, source=("127.0.0.3", 4000))
    rig.get(2, source=behind_nat)
    rig.get(3, source=PEER._replace(port=6000))
    rig.media.send(SOUND)
    assert (rig.heard(), rig.socket.sendto.call_args.args[1]) == ([160], behind_nat)


def test_timestamps_follow_the_clock_but_late_speech_stays_in_one_piece(clock):
    rig = Rig()
    for clock.now, samples in [(0, SOUND), (0.1, SOUND), (0.1, SOUND), (1.001, QUIET)]:
        rig.media.send(samples)
    sent = [struct.unpack_from(">xBHI", call.args[0]) for call in rig.socket.sendto.call_args_list]
    _, first, start = sent[0]
    steps = [(marker >> 7, number - first, at - start) for marker, number, at in sent]
    assert steps == [(1, 0, 0), (0, 1, 160), (0, 2, 320), (1, 3, 8000)]


def event(code, duration=160, ended=False):
    return struct.pack(">BBH", code, 0x80 * ended, duration)


@pytest.mark.parametrize(
    ("packets", "keys"),
    [
        ([(0, event(1)), (0, event(1, 800, True)), (900, event(1, 800, True))], "11"),
        ([(0, event(1, 80, True)), (90, event(2)), (0, event(1, 80, True)), (90, event(2))], "12"),
        ([(0, event(5, 0xFFFF)), (0xFFFF, event(5)), (0xFFFF, event(5, 800, True))], "5"),
        ([(0, event(10, 800, True) + event(11)), (800, event(11, 800, True))], "*#"),
        ([(0, event(16)), (9, b"\x01")], ""),
    ],
    ids=["twice", "late end", "held for 8 s", "packed", "no key"],
)
def test_each_press_counts_once(packets, keys):
    events = DtmfEvents()
    assert "".join(key for packet in packets for key in events(*packet)) == keys


STARTS = [b"", b"\x80\x00", b"\x80\x65", b"\xb1\x00", b"\x90\x08" + bytes(10) + b"\xbe\xde\x00\x01"]


@given(st.lists(st.tuples(st.sampled_from(STARTS), st.binary(max_size=40)), max_size=20))
def test_junk_from_the_caller_gives_only_sound_and_real_keys(datagrams):
    rig = Rig()
    for start, rest in datagrams:
        rig.media.datagram_received(start + rest, PEER)
    assert all(0 < size <= 40 + 6 for size in rig.heard())
    assert all(call.args[0] in "0123456789*#ABCD" for call in rig.channel.press.call_args_list)


@pytest.mark.parametrize(
    ("body", "key"),
    [
        ("Signal=5\r\nDuration=160", "5"),
        ("Duration=160\r\nSignal= #", "#"),
        ("d=2", "2"),
        ("p=Digit-Collection\r\ny=Digits\r\nd = 11", "#"),
        ("D", "D"),
        pytest.param("\n" * 60_000 + "Signal=5", "5", id="blank lines"),
        ("a=1\r\nb=2", None),
    ],
)
def test_the_key_in_an_info_is_a_value_and_never_a_name(body, key):
    assert key_in_info(body) == key
