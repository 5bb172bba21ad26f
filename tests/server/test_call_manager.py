import asyncio
import gc
import weakref
from concurrent.futures import Future
from unittest.mock import AsyncMock, Mock

from elvis.call.engines import Engines
from elvis.lines.line import Limits
from elvis.server import call_manager


def test_the_pin_has_a_short_time_and_an_ended_call_is_freed(monkeypatch):
    allowed, calls, closed = [], [], Future()
    closed.set_result(None)

    async def pace(line, channel, limits, *_):
        allowed.append(limits.call_seconds)
        calls.append(weakref.ref(channel.call))

    monkeypatch.setattr(call_manager, "pace", pace)
    monkeypatch.setattr(call_manager, "Call", lambda *_: Mock(hang_up=Mock(return_value=closed)))
    monkeypatch.setattr(call_manager, "_SWEEP_AFTER_SECONDS", 0)
    line = AsyncMock(listen=lambda _: asyncio.Event().wait())

    async def call():
        engines, limits = Engines(Mock(), Mock(), Mock()), Limits(1, 7200, 30)
        desk = call_manager.CallManager(Mock(), engines, limits, lambda: Mock(wrong=0))
        assert await desk.carry(line) == "goodbye"
        await asyncio.sleep(0.01)

    gc.disable()  # each Mock is a cycle, so only a sweep frees it
    try:
        asyncio.run(call())
        assert (allowed, [each() for each in calls]) == ([180, 7200], [None, None])
    finally:
        gc.enable()
