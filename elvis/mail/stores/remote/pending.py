"""Takes acts to a distant server behind the caller's back, and keeps those that fail to be told.

Each is noted on disk until it is done or its failure has been told. So the next call can tell of
one that failed at the hang-up, or whose process died.
"""

import secrets
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from elvis.mail.files import Memory
from elvis.mail.store import Action, Envelope, Outcome, Setback, Trouble
from elvis.mail.stores import source
from elvis.mail.stores.acts import MARKS, Acts, Order
from elvis.mail.stores.index import key_of
from elvis.mail.stores.remote.mirror import Expectation, Mirror
from elvis.mail.stores.source import Source

_ABANDONED = 120
"""Notes that nobody has closed belong to a call under way, until they are so many seconds old."""
_FATES = ("unsure", "failed", "gone", "already")
_serials = count(1)


@dataclass(eq=False)
class _Pending:
    action: Action | None
    """None for the mark that a message gets by being heard."""
    envelope: Envelope
    order: Order
    mirror: Mirror
    expectation: Expectation
    serial: int

    @property
    def touches(self) -> tuple[str, int]:
        """The message, and its mark or else its place."""
        return self.envelope.id, MARKS.get(self.order.action, (0,))[0]


class PendingActs:
    """A queue of acts on single messages. Those that wait together share their commands."""

    def __init__(
        self, origin: Source, acts: Acts, memory: Memory, on_done: Callable[[], None]
    ) -> None:
        self._source, self._acts, self._on_done = origin, acts, on_done
        self._memory, self._name = memory.within("pending"), secrets.token_hex(8)
        self._change = threading.Condition()
        self._queue: deque[_Pending] = deque()
        self._is_working = False
        self.setbacks: list[Setback] = []

    def recall_earlier(self) -> None:
        """Takes over what earlier calls left untold."""
        for notes in self._memory.load_all("data"):
            with suppress(KeyError, TypeError, ValueError), self._change:
                if notes["is_closed"] or time.time() - notes["time"] > _ABANDONED:
                    self.setbacks += [_earlier(**written) for written in notes["setbacks"]]
                    self._save()
                    self._memory.drop("data", notes["name"])

    def add(self, order: Order, mirror: Mirror, *, is_act: bool = True) -> int:
        """Returns the order's serial number."""
        (envelope,), action = order.envelopes, order.action if is_act else None
        expectation, serial = mirror.expect(order.action, envelope), next(_serials)
        with self._change:
            self._queue.append(_Pending(action, envelope, order, mirror, expectation, serial))
            if action:
                self._save()
            if not self._is_working:
                self._is_working = True
                # No daemon: a program that ends without hanging up still finishes its acts.
                threading.Thread(target=self._work, name="imap-acts", daemon=False).start()
        return serial

    def finish(self) -> None:
        with self._change:
            self._change.wait_for(lambda: not self._is_working)

    def take_setbacks(self) -> list[Setback]:
        with self._change:
            taken, self.setbacks = self.setbacks, []
            if taken:
                self._save()
        return taken

    def close(self) -> None:
        self.finish()
        if self.setbacks:
            self._save(is_closed=True)

    def _work(self) -> None:
        try:
            while batch := self._next_batch():
                outcomes = self._carry_out(batch)
                self._record(batch, outcomes)
                if any(outcome.trouble is Trouble.UNREACHABLE for outcome in outcomes):
                    self._give_up(Trouble.UNREACHABLE)
                self._on_done()
        except BaseException:
            self._give_up(Trouble.REFUSED)
            self._next_batch()
            raise

    def _next_batch(self) -> list[_Pending]:
        """The longest run in which no act could undo another. They stay queued until done."""
        with self._change:
            batch: dict[tuple[str, int], _Pending] = {}
            for pending in self._queue:
                if batch.setdefault(pending.touches, pending) is not pending:
                    break
            self._is_working = bool(batch)
            self._change.notify_all()
            return list(batch.values())

    def _carry_out(self, batch: list[_Pending]) -> list[Outcome]:
        outcomes, heard = {}, defaultdict(list)
        for pending in (one for one in batch if not one.action):
            heard[pending.mirror, pending.envelope.folder].append(pending)
        for (mirror, folder), group in heard.items():
            keys = [key_of(pending.envelope) for pending in group]
            effect = self._source.mark(folder, keys, source.READ, True)
            reached = effect.done.keys() | effect.already | effect.gone
            mirror.set_new(dict.fromkeys(reached, False))
            trouble = effect.error.trouble if effect.error else Trouble.REFUSED
            for pending, key in zip(group, keys, strict=True):
                failure = Outcome(failed=(pending.envelope,), trouble=trouble)
                outcomes[pending] = Outcome() if key in reached else failure
        orders = {one: one.order for one in batch if one.action}
        outcomes.update(zip(orders, self._acts.act(list(orders.values())), strict=True))
        return [outcomes[pending] for pending in batch]

    def _give_up(self, trouble: Trouble) -> None:
        """The caller is to hear of it now, and not after each has had its own time to fail."""
        with self._change:
            rest = list(self._queue)
        self._record(rest, [Outcome(failed=(one.envelope,), trouble=trouble) for one in rest])

    def _record(self, batch: Sequence[_Pending], outcomes: Sequence[Outcome]) -> None:
        setbacks = []
        for one, outcome in zip(batch, outcomes, strict=True):
            fate = next((name for name in _FATES if getattr(outcome, name)), "")
            one.mirror.settle(one.expectation, came_true=fate not in ("unsure", "failed"))
            if fate:
                sender = one.envelope.sender
                setbacks.append(
                    Setback(one.action, sender, fate, outcome.trouble, True, one.serial)
                )
        with self._change:
            for _ in batch:
                self._queue.popleft()
            self.setbacks += setbacks
            if any(one.action for one in batch):
                self._save()

    def _save(self, *, is_closed: bool = False) -> None:
        waiting = [Setback(one.action, one.envelope.sender, "unsure") for one in self._queue]
        owed = [one for one in (*self.setbacks, *waiting) if one.action and one.fate != "already"]
        if not owed:
            self._memory.drop("data", self._name)
            return
        written = [{"action": one.action, "sender": one.sender, "fate": one.fate} for one in owed]
        head = {"name": self._name, "time": time.time(), "is_closed": is_closed}
        self._memory.save("data", self._name, {**head, "setbacks": written}, sync=is_closed)


def _earlier(action: str, sender: str, fate: str) -> Setback:
    return Setback(Action(action), sender, fate, in_this_call=False)
