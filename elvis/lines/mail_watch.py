"""Keeps the mailbox open while ELVIS sleeps, and has it tell of outages and of awaited mail."""

import gc
import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from elvis.dialogue.design import Lookout
from elvis.errors import ElvisError
from elvis.lines import notices
from elvis.lines.hands_free import Standby
from elvis.mail.store import MailError, Outage, Store, Trouble
from elvis.mail.stores import open_store
from elvis.process import give_back

LOOK_EVERY = 2.0
GRACE = 15.0
"""A shorter outage goes unmentioned, such as while a laptop finds its network again."""
_AFTER_NO_ANSWER, _AFTER_REFUSAL = 5.0, 900.0
"""A server locks an account after a few wrong passwords."""
_NEWS_AGAIN = 20.0
"""News that is still due has failed to be told, and is not tried again at once."""

log = logging.getLogger(__name__)


class MailWatch:
    """Looks after a sleeping line's mailbox. Use it from one thread, which may wait for servers."""

    def __init__(
        self, standby: Standby, lookout: Lookout, mailbox: str | None, tidy: Callable[[], None]
    ) -> None:
        """A mailbox that is only out of reach is tried again later. Any other fault is raised.

        `tidy` is called after each call, to let go of what was built for the mail of that moment.
        """
        self._tidy, self._tidied_after = tidy, 0
        self._standby, self._lookout, self._mailbox = standby, lookout, mailbox
        self._store: Store | None = None
        self._failure: Outage | None = None
        self._since: dict[Outage, float] = {}
        self._told: set[Outage] = set()
        self._reopen_at = self._news_at = 0.0
        standby.manner = lookout.manner
        try:
            self._open()
        except MailError as error:
            if error.trouble is not Trouble.UNREACHABLE:
                raise
            self._failure = _outage(error)
            self._since[self._failure] = -GRACE

    def look(self, now: float) -> None:
        """`now` is in seconds, on any clock that only goes forward."""
        standby = self._standby
        if not standby.is_idle:
            return  # A call tells of both by itself.
        if self._tidied_after != standby.calls_ended:
            self._tidied_after = standby.calls_ended
            self._tidy()
            gc.collect()
            give_back()
        standby.manner = self._lookout.manner
        self._report(self._outages(now), now)
        if self._failure or now < self._news_at:
            return
        calls = standby.calls_ended
        try:
            has_news = self._lookout.has_news()
        except ElvisError as error:  # The outages say why.
            self._news_at = now + _wait_after(error)
            return
        if has_news and standby.is_idle and standby.calls_ended == calls:
            standby.tell_news()
            self._news_at = now + _NEWS_AGAIN

    def close(self) -> None:
        if self._store:
            self._store.close(keep_new=True)

    @contextmanager
    def running(self) -> Iterator[None]:
        """On a thread of its own, which closes the mailbox in the end."""
        stop = threading.Event()

        def run() -> None:
            while not stop.is_set():
                try:
                    self.look(time.monotonic())
                except Exception:
                    log.exception("Could not look for mail.")
                stop.wait(LOOK_EVERY)
            self.close()

        # A daemon, so that a server that has stopped answering cannot hold up the exit.
        (thread := threading.Thread(target=run, daemon=True)).start()
        try:
            yield
        finally:
            stop.set()
            thread.join(LOOK_EVERY)

    def _open(self) -> None:
        if self._mailbox:
            with ExitStack() as on_failure:
                store = open_store(self._mailbox, remember=False)
                on_failure.callback(store.close, keep_new=True)
                store.envelopes(store.home)
                on_failure.pop_all()
            self._store = store

    def _outages(self, now: float) -> set[Outage]:
        if self._failure and now >= self._reopen_at:
            try:
                self._open()
                self._failure = None
            except ElvisError as error:
                self._failure, self._reopen_at = _outage(error), now + _wait_after(error)
        if not (store := self._store):
            return {self._failure} if self._failure else set()
        store.has_changed(store.home)  # A store follows its server only once it is asked this.
        return set(store.outages())

    def _report(self, outages: set[Outage], now: float) -> None:
        self._since = {outage: self._since.get(outage, now) for outage in outages}
        for outage, since in self._since.items():
            if now - since >= GRACE and outage not in self._told:
                self._told.add(outage)
                log.warning("%s", outage.message)
                self._standby.say(notices.outage(outage.trouble, outage.account))
        if self._told and not outages:
            self._told.clear()
            self._standby.say(notices.MAIL_IS_BACK)


def _outage(error: ElvisError) -> Outage:
    return Outage(
        "", error.trouble if isinstance(error, MailError) else Trouble.REFUSED, str(error)
    )


def _wait_after(error: ElvisError) -> float:
    return _AFTER_NO_ANSWER if _outage(error).trouble is Trouble.UNREACHABLE else _AFTER_REFUSAL
