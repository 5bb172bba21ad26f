"""Fetches the bodies that the caller is likely to ask for, while ELVIS talks."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from email.message import Message

from elvis.mail.store import Envelope, MailError, Trouble
from elvis.mail.stores.imap import Imap
from elvis.mail.stores.imap.bodystructure import Outline
from elvis.mail.stores.index import key_of
from elvis.mail.text.mime import OverLimitError

MAX_EXPECTED = 40
MAX_KEPT = 100
"""Messages, of which those used longest ago are dropped."""
MAX_COST = 100_000
"""A message with more bytes of text would hold up the others, and waits until it is asked for."""

_OUTLINED = 12
_BATCH_BYTES = 12_000
_BATCHES = range(2, 13)
_KEEP_ALIVE = 60.0
_AFTER_FAILURE = 5.0


class Prefetcher:
    """It has a thread and a connection of its own, so that no body waits behind an act."""

    def __init__(self, main: Imap, is_down: Callable[[], object]) -> None:
        self._main, self._own, self._is_down = main, main.twin(), is_down
        self._change = threading.Condition()
        self._expected: list[Envelope] = []
        self._kept: OrderedDict[str, Message | Outline | None] = OrderedDict()
        """By id: a message, the first step towards it, or None where the careful way is needed."""
        self._under_way: set[str] = set()
        self._batch = 4
        self._is_ready = self._is_stopped = False
        self._thread = threading.Thread(target=self._run, name="imap-prefetcher", daemon=True)

    def start(self) -> None:
        if not self._thread.ident and not self._is_stopped:
            self._thread.start()

    def expect(self, envelopes: Sequence[Envelope]) -> None:
        with self._change:
            self._expected = list({one.id: one for one in envelopes}.values())[:MAX_EXPECTED]
            for one in reversed(self._expected):
                if one.id in self._kept:
                    self._kept.move_to_end(one.id)
            self._change.notify_all()

    def message(self, envelope: Envelope) -> Message:
        """From whichever connection has it soonest."""
        name, folder, key = envelope.id, envelope.folder, key_of(envelope)
        with self._change:
            if self._main.connection.is_busy and self._is_ready:
                self._expected.insert(0, envelope)
                self._change.notify_all()
                self._change.wait_for(lambda: not (self._is_ready and self._is_due(envelope)))
            self._change.wait_for(lambda: name not in self._under_way)
            found = self._kept.get(name)
            is_new = name not in self._kept
        if is_new:
            with _unless_unreachable():
                found = self._main.outlines(folder, [key]).get(key)
        if isinstance(found, Outline):
            message = self._main.completed(folder, key, found)
            self._keep({name: message if found.cost <= MAX_COST else found})
            return message
        return self._main.message(folder, key) if found is None else found

    def give_way(self) -> None:
        """For other background work to wait its turn, though not for ever."""
        with self._change:
            self._change.wait_for(lambda: not (self._is_ready and self._next()), 1)

    def distrust(self) -> None:
        self._own.connection.distrust()

    def stop(self) -> None:
        with self._change:
            self._is_stopped, self._is_ready = True, False
            self._change.notify_all()
        self._own.close()

    def join(self) -> None:
        if self._thread.ident:
            self._thread.join(2)

    def _is_due(self, envelope: Envelope) -> bool:
        found = self._kept.get(envelope.id, False)
        return found is False or (isinstance(found, Outline) and found.cost <= MAX_COST)

    def _next(self) -> list[Envelope]:
        """What one round trip is to fetch: the rest of one message, or the start of several."""
        due = list({one.id: one for one in self._expected if self._is_due(one)}.values())
        if not due or due[0].id in self._kept:
            return due[:1]
        alike = (one for one in due if one.folder == due[0].folder and one.id not in self._kept)
        return list(alike)[: self._batch]

    def _run(self) -> None:
        while not self._is_stopped:
            rest: float | None = 0
            try:
                self._step()
            except MailError as error:
                # A server that refuses one more connection is not asked again in this call.
                rest = _AFTER_FAILURE if error.trouble is Trouble.UNREACHABLE else None
            except BaseException:
                rest, self._is_stopped = None, True
                raise
            finally:
                with self._change:
                    self._under_way, self._is_ready = set(), self._is_ready and rest == 0
                    self._change.notify_all()
            with self._change:
                while not self._change.wait_for(lambda: self._is_stopped, rest) and self._is_down():
                    rest, self._is_ready = _AFTER_FAILURE, False
                    self._change.notify_all()

    def _step(self) -> None:
        if not self._is_ready:
            self._own.enter(self._own.home)
            self._is_ready = not self._is_stopped
        with self._change:
            self._change.wait_for(lambda: self._is_stopped or self._next(), _KEEP_ALIVE)
            some = self._next()
            self._under_way = {one.id for one in some}
            outline = self._kept.get(some[0].id) if some else None
        if self._is_stopped:
            return
        if not some:
            self._own.enter(self._own.home)
            self._main.enter(self._main.home)
            return
        found: dict[str, Message | Outline | None] = dict.fromkeys(self._under_way)
        with _unless_unreachable(), suppress(OverLimitError):
            if isinstance(outline, Outline):
                found[some[0].id] = self._own.completed(some[0].folder, key_of(some[0]), outline)
            else:
                found |= self._outlines(some)
        self._keep(found)

    def _outlines(self, some: list[Envelope]) -> dict[str, Message | Outline | None]:
        folder, due = some[0].folder, self._expected[:_OUTLINED]
        later = [e for e in due if e.folder == folder and e not in some and e.id not in self._kept]
        ids = {key_of(one): one.id for one in (*some, *later)}
        outlines = self._own.outlines(folder, [*map(key_of, some)], [*map(key_of, later)])
        size = sum(outline.size for outline in outlines.values()) or _BATCH_BYTES
        self._batch = min(max(len(some) * _BATCH_BYTES // size, _BATCHES[0]), _BATCHES[-1])
        return {
            ids[key]: outline if outline.root else self._own.completed(folder, key, outline)
            for key, outline in outlines.items()
        }

    def _keep(self, found: dict[str, Message | Outline | None]) -> None:
        with self._change:
            self._kept.update(found)
            while len(self._kept) > MAX_KEPT:
                self._kept.popitem(last=False)


@contextmanager
def _unless_unreachable() -> Iterator[None]:
    """Any other failure of the quick way is left for the careful way to meet and to name."""
    try:
        yield
    except MailError as error:
        if error.trouble is Trouble.UNREACHABLE:
            raise
