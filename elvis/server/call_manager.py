"""Admits calls from every network line, and carries each from its PIN to its end."""

import asyncio
import gc
import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol

from elvis import process
from elvis.call.call import Call
from elvis.call.engines import Engines
from elvis.call.session import Conversation
from elvis.dialogue.prompt import Prompt
from elvis.errors import ElvisError
from elvis.lines.browser import Browser
from elvis.lines.entrance import Lobby
from elvis.lines.line import PACKET_SECONDS, Channel, Limits, Line, pace
from elvis.log.records import Turn
from elvis.plaintext import one_line
from elvis.server.metrics import Metrics
from elvis.server.pin_gate import PinGate

MAX_PIN_SECONDS = 180
"""So that nobody can keep a line without a PIN."""

_SWEEP_AFTER_SECONDS = 0.5
_ENDED_WHILE_BUSY = 100
"""A sweep can be heard as a gap, so while calls go on it waits until this many have ended."""

log = logging.getLogger(__name__)


class _Sweeper:
    """Frees what ended calls leave in reference cycles, such as a line and its channel.

    A server all but turns Python's own full collections off, since one stops every call.
    """

    def __init__(self, is_busy: Callable[[], bool]) -> None:
        self._is_busy = is_busy
        self._ended = 0
        self._timer: asyncio.TimerHandle | None = None

    def sweep_soon(self) -> None:
        """Call it as each call ends."""
        self._ended += 1
        if not self._timer:
            self._timer = asyncio.get_running_loop().call_later(_SWEEP_AFTER_SECONDS, self._sweep)

    def _sweep(self) -> None:
        self._timer = None
        if self._is_busy() and self._ended < _ENDED_WHILE_BUSY:
            return
        self._ended = 0
        gc.collect()
        if not self._is_busy():
            process.give_back()


class Connect(Protocol):
    """Opens the dialogue of a new call."""

    def __call__(self, *, line: str, mailbox: str | None) -> Conversation: ...


@dataclass(frozen=True)
class CallGrant:
    """Whose mail a call may reach. None is the application's default."""

    mailbox: str | None


class CallManager:
    """Holds a server's calls: their admission, their limits and their shutdown."""

    def __init__(
        self,
        connect: Connect,
        engines: Engines,
        limits: Limits,
        phone_access: CallGrant | Callable[[], PinGate],
    ) -> None:
        self.lobby = Lobby()
        self.metrics = Metrics()
        self.limits = limits
        self.stopping = False
        self._connect = connect
        self._engines = engines
        self._phone_access = phone_access
        self._channels: set[Channel] = set()
        self._grants: dict[Channel, CallGrant] = {}
        self._carrying: set[asyncio.Task[str]] = set()
        self._sweeper = _Sweeper(lambda: self.calls > 0)
        self.metrics.active.set_function(lambda: self.calls)
        self.metrics.capacity.set(limits.calls)

    @property
    def calls(self) -> int:
        return len(self._channels)

    @property
    def has_room(self) -> bool:
        return not self.stopping and self.calls < self.limits.calls

    def admits(self, line: str) -> bool:
        """If not, the line must give its busy signal."""
        if not self.has_room:
            self.metrics.busy.labels(line).inc()
        return self.has_room

    def note_registration(self, registered: bool) -> None:
        self.metrics.registered.set(registered)

    def carry(self, line: Line, grant: CallGrant | None = None) -> asyncio.Task[str]:
        """Starts a call that was just admitted. The task gives its ending once the log is whole.

        A caller who comes with no grant is a phone caller.
        """
        access = grant or self._phone_access
        if isinstance(access, CallGrant):
            gate, channel = None, Channel(self._call(line, access))
            self._grants[channel] = access
        else:
            gate = new_gate = access()
            channel = Channel(Call(lambda: new_gate, self._engines))
        self._channels.add(channel)
        task = asyncio.create_task(self._carry(line, channel, gate))
        self._carrying.add(task)
        task.add_done_callback(self._carrying.discard)
        return task

    async def hang_up(self, grant: CallGrant) -> None:
        """Ends the calls of this grant, and waits until their logs and recordings are closed."""
        while channels := [channel for channel, own in self._grants.items() if own == grant]:
            for channel in channels:
                channel.hang_up()
            await asyncio.sleep(PACKET_SECONDS)

    async def close(self) -> None:
        """Hangs up every call, and waits until their logs are whole."""
        self.stopping = True
        for channel in self._channels:
            channel.hang_up("shutdown")
        if self._carrying:
            await asyncio.wait(self._carrying)

    async def _carry(self, line: Line, channel: Channel, gate: PinGate | None) -> str:
        listening = asyncio.create_task(_listen(line, channel))
        try:
            if gate:
                ending = await self._through_gate(line, channel, gate)
            else:
                ending = await self._converse(line, channel, self.limits)
        finally:
            listening.cancel()
            self._channels.remove(channel)
            self._grants.pop(channel, None)
        await asyncio.wait([listening])
        del channel.call  # the channel may linger in a cycle, and its call is large
        self._sweeper.sweep_soon()
        self.metrics.ended.labels(line.name, ending).inc()
        return ending

    async def _through_gate(self, line: Line, channel: Channel, gate: PinGate) -> str:
        brief = replace(self.limits, call_seconds=min(self.limits.call_seconds, MAX_PIN_SECONDS))
        ending = await self._converse(line, channel, brief)
        self.metrics.wrong_pins.inc(gate.wrong)
        if ending == "goodbye" and not gate.person:
            return "no PIN"
        if gate.person and not (ending := channel.ending or ""):
            grant = self._grants[channel] = CallGrant(gate.person.mailbox)
            channel.call = self._call(line, grant)
            ending = await self._converse(line, channel, self.limits)
        if ending == "error" and not channel.ending:  # such as a mailbox that does not open
            gate.has_failed = True
            channel.call = Call(lambda: gate, self._engines)
            await self._converse(line, channel, brief)
        return ending

    async def _converse(self, line: Line, channel: Channel, limits: Limits) -> str:
        """Carries the channel's present call, and gives its ending once the log is whole."""
        ending = "error"
        try:
            try:
                load_monitor = self._engines.load_monitor
                await pace(line, channel, limits, load_monitor, self.metrics.stalled.inc)
                ending = channel.ending or "goodbye"
            finally:
                await asyncio.wrap_future(channel.call.hang_up(ending))
        except Exception as error:  # one call's failure must not reach the others
            log.error("A call failed: %s", one_line(str(error)))
            if isinstance(line, Browser) and isinstance(error, ElvisError):
                line.show_failure(str(error))
            return "error"
        return ending

    def _call(self, line: Line, grant: CallGrant) -> Call:
        loop = asyncio.get_running_loop()
        soon = loop.call_soon_threadsafe
        count = self.metrics.turn_counter(line.name)
        turns = 0

        def connect() -> Conversation:
            conversation = self._connect(line=line.name, mailbox=grant.mailbox)

            def on_turn(turn: Turn) -> None:
                nonlocal turns
                turns = len(conversation.turns)
                count(turn)
                soon(line.show, turns, turn)

            conversation.on_turn = on_turn
            if isinstance(line, Browser):
                conversation.on_reply = partial(_show_display, conversation, line, loop)
            return conversation

        def on_prompt(prompt: Prompt) -> None:
            soon(line.show, turns + 1, prompt)

        engines = replace(self._engines, voice=self._engines.voice.of(grant))
        return Call(connect, engines, on_prompt)


def _show_display(
    conversation: Conversation, line: Browser, loop: asyncio.AbstractEventLoop
) -> None:
    loop.call_soon_threadsafe(line.show_display, conversation.display())


async def _listen(line: Line, channel: Channel) -> None:
    ending = "error"
    try:
        await line.listen(channel)
        ending = "hang-up"
    except (OSError, EOFError):
        ending = "hang-up"
    except ValueError:  # its text could hold what the caller sent
        log.warning("Ended a call on the %s line that sent a malformed frame.", line.name)
    finally:
        if not (task := asyncio.current_task()) or not task.cancelling():
            channel.hang_up(ending)
