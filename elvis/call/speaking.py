"""One prompt's life in a call, from the dialogue's reply to the report of what was heard."""

from elvis.audio.samples import FRAME, RATE, Samples
from elvis.call.conversation import Span
from elvis.call.engines import Engines
from elvis.call.player import Player
from elvis.call.rehearsal import Rehearsal
from elvis.call.relay import Relay, Reply


class Speaking:
    """Positions count the call's samples."""

    def __init__(self, reply: Reply, engines: Engines, relay: Relay) -> None:
        self.reply = reply
        self.end: int | None = None
        """Where its sound ended, once it is over."""
        self._relay = relay
        self._player = Player(reply.prompt, engines)
        self._rehearsal = Rehearsal(reply, engines, relay)
        self._sounded: tuple[int, int] | None = None

    def frame(self, now: int, *, hushed: bool, held: bool) -> Samples:
        frame = self._player.frame(hushed=hushed, held=held)
        if frame.any():
            self._sounded = (self._sounded[0] if self._sounded else now), now + FRAME
        if self._player.finished:
            self._report(now)
        if self._sounded and not hushed and not self.reply.prompt.final:
            self._rehearsal.step()
        return frame

    def stop(self, now: int) -> None:
        self._player.stop()
        self._rehearsal.stop()
        self._report(now)

    def _report(self, now: int) -> None:
        if self.end is None:
            start, self.end = self._sounded or (now, now)
            self._relay.played(self._player.progress, Span(start / RATE, self.end / RATE))
