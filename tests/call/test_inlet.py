import numpy as np

from elvis.audio.samples import FRAME
from elvis.call.inlet import Inlet


def steps(inlet, count):
    """The first sample of each frame heard while `count` frames are played."""
    heard = []
    for _ in range(count):
        inlet.play(np.zeros(FRAME, np.float32))
        heard += [int(frame[0]) for frame, _ in inlet.pairs()]
    return heard


def frames(*values):
    return np.repeat(np.float32(values), FRAME)


def test_a_silent_peer_is_heard_as_silence():
    assert steps(Inlet(), 3) == [0, 0, 0]


def test_jitter_leaves_no_hole():
    inlet = Inlet()
    inlet.receive(frames(1, 2)[:-50])
    assert steps(inlet, 8) == [1]
    inlet.receive(frames(2, 3, 4)[FRAME - 50 :])
    assert steps(inlet, 1) == [2, 3, 4]


def test_audio_that_stops_is_made_up_with_silence():
    inlet = Inlet()
    inlet.receive(frames(1))
    assert steps(inlet, 30) == [1] + [0] * 29


def test_a_backlog_loses_only_its_silence():
    inlet = Inlet()
    inlet.receive(frames(*[0] * 50, 1, 2, 3, 4, 5))
    inlet.catch_up(quiet=-60)
    assert steps(inlet, 5) == [1, 2, 3, 4, 5]
