import asyncio
from itertools import count
from unittest.mock import Mock

import numpy as np
import pytest

from elvis.audio.pcm import FRAME, RATE
from elvis.call.engines import LoadMonitor
from elvis.lines.line import Channel, Limits, Line, pace


class Recorder(Line):
    rate = RATE

    def __init__(self, channel):
        self.channel, self.bursts, self.packets = channel, [], []

    async def listen(self, channel):
        pass

    async def send(self, samples):
        self.packets.append(samples)

    async def send_several(self, packets):
        await super().send_several(packets)
        self.bursts.append(len(packets))
        if len(self.bursts) == 6:
            self.channel.hang_up()


@pytest.mark.parametrize(("calls", "burst"), [(1, 1), (10_000, 2)])
def test_a_crowded_server_sends_the_same_packets_two_at_a_time(calls, burst):
    frames, load_monitor = count(1), LoadMonitor()
    load_monitor.count = lambda: calls
    channel = Channel(Mock(hushes=0, step=lambda: np.full(FRAME, next(frames), np.float32)))
    line = Recorder(channel)
    asyncio.run(pace(line, channel, Limits(1, 60, 60), load_monitor, Mock()))
    assert max(line.bursts) == burst
    assert {len(packet) for packet in line.packets} == {2 * FRAME}
    assert list(np.concatenate(line.packets)[::FRAME]) == list(range(1, next(frames)))
