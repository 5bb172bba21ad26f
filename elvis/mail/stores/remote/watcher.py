"""Keeps the mirrors of a server's folders up to date, on a thread and a connection of its own.

It lists what is still lacking, waits in IDLE, and connects again after any failure.
"""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from elvis.mail.store import MailError, Trouble
from elvis.mail.stores.imap import Imap
from elvis.mail.stores.remote.mirror import FIRST, Mirror

HEARTBEAT = 30.0
"""Seconds between looks while in IDLE. Only a command finds out that a connection is half open."""
POLL = 10.0
"""Seconds between looks without IDLE."""
RETRIES = (1.0, 2.0, 4.0, 8.0, 15.0)
"""Seconds between attempts to connect. The last is repeated."""
AFTER_REFUSAL = 900.0
"""A server may lock an account whose password is tried too often."""

log = logging.getLogger(__name__)


class Watcher:
    """A server may allow only one connection, so the store's main one stands in for its own."""

    def __init__(
        self, main: Imap, home: Mirror, give_way: Callable[[], None], *, unread_only: bool
    ) -> None:
        self.error: MailError | None = None
        """Why the home folder cannot be listed now."""
        self.other: Mirror | None = None
        """A second folder to follow."""
        self.on_break: Callable[[], None] = lambda: None
        self._main, self._home, self._give_way = main, home, give_way
        self._unread_only = unread_only
        self._own = main.twin()
        self._own_failures, self._own_again_at = 0, 0.0
        self._nudged, self._progress = threading.Event(), threading.Condition()
        self._is_stopped = False
        self._thread = threading.Thread(target=self._run, name="imap-watcher", daemon=True)

    def start(self) -> None:
        if not self._thread.ident and not self._is_stopped:
            self._thread.start()

    def nudge(self) -> None:
        """Has the folders listed again at once."""
        self._nudged.set()

    def take_over(self, error: MailError | None) -> None:
        """Goes on from another thread's attempt to list the home folder."""
        self.error = error
        self.start()
        self.nudge()

    def wait_for(self, is_so: Callable[[], object], seconds: float) -> None:
        with self._progress:
            self._progress.wait_for(is_so, seconds)

    def stop(self) -> None:
        """Work on the main connection goes on until that is closed."""
        self._is_stopped = True
        self._nudged.set()
        self._own.close()

    def join(self) -> None:
        if self._thread.ident:
            self._thread.join(2)  # One that is still connecting ends by itself.

    def _run(self) -> None:
        failures = 0
        with suppress(MailError):
            self._own.enter(self._own.home)
        while not (self._home.is_published or self._is_stopped):
            time.sleep(0.05)  # The first listing has the line to itself.
        while not self._is_stopped:
            is_own = not self.error and time.monotonic() >= self._own_again_at
            try:
                self._round(self._own if is_own else self._main)
                self._own_failures = 0 if is_own else self._own_failures
            except Exception as fault:  # A mirror that nobody updated would mislead the caller.
                if self._is_stopped:  # The line was cut on purpose, so the others are still good.
                    return
                error = _as_mail_error(fault)
                if is_own:
                    self._give_up_own(error)
                else:
                    is_same = self.error and self.error.trouble is error.trouble
                    failures = failures + 1 if is_same else 0
                    self._rest(error, failures)

    def _give_up_own(self, error: MailError) -> None:
        self._own_again_at = time.monotonic() + _delay(error, self._own_failures)
        self._own_failures += 1
        if self._own_failures == 1 and error.trouble is Trouble.UNREACHABLE:
            self.on_break()

    def _rest(self, error: MailError, failures: int) -> None:
        if not self.error:
            log.info("%s", error)
        self._report(error)
        until = time.monotonic() + _delay(error, failures)
        while (left := until - time.monotonic()) > 0 and not self._is_stopped:
            self._nudged.clear()
            if self._is_stopped or not self._nudged.wait(left):
                return
            if error.trouble is Trouble.UNREACHABLE or not self.error:
                return

    def _report(self, error: MailError | None) -> None:
        with self._progress:
            self.error = error
            self._progress.notify_all()

    def _round(self, imap: Imap) -> None:
        """Lists the folders, and then works or waits until they should be listed again."""
        self._nudged.clear()
        if other := self.other:
            try:
                self._list(other, imap)
                self._fill(other, imap)
            except MailError as error:
                if error.trouble is Trouble.UNREACHABLE:
                    raise
                self.other = None  # The caller's next look at it gets the error.
        self._list(self._home, imap)
        if self._fill(self._home, imap) or (self.other and self._wanted(self.other, 1)):
            return
        until = time.monotonic() + HEARTBEAT

        def is_over() -> bool:
            return self._nudged.is_set() or self._is_stopped or time.monotonic() > until

        if imap is self._own and imap.wait(imap.home, is_over):
            return
        if not self._is_stopped:
            back = self._own_again_at - time.monotonic()
            self._nudged.wait(POLL if imap is self._own else max(0, min(POLL, back)))

    def _list(self, mirror: Mirror, imap: Imap) -> None:
        mirror.relist(imap)
        if mirror.missing <= 2 * FIRST:  # What has just come is published with its headers.
            mirror.fetch(imap, self._wanted(mirror, 2 * FIRST))
        mirror.publish()
        self._report(None if mirror is self._home else self.error)

    def _fill(self, mirror: Mirror, imap: Imap) -> bool:
        """Fetches headers until the folder is due to be listed again. False if none are wanted."""
        until, has_worked = time.monotonic() + POLL, False
        while self._wanted(mirror, 1) and time.monotonic() < until and not self._is_stopped:
            self._give_way()
            mirror.fetch(
                imap, self._wanted(mirror, imap.batch_size if imap.connection.is_far else 500)
            )
            mirror.publish(if_worth_it=True)
            self._report(self.error)
            has_worked = True
        return has_worked

    def _wanted(self, mirror: Mirror, most: int) -> list[str]:
        return mirror.wanted(most, unread_only=self._unread_only)


def _as_mail_error(fault: Exception) -> MailError:
    if isinstance(fault, MailError):
        return fault
    log.error("Cannot follow the mailbox.", exc_info=fault)
    return MailError(Trouble.UNREACHABLE, "The server's answer makes no sense. Try later.")


def _delay(error: MailError, failures: int) -> float:
    """One refusal may be a server's passing fault."""
    if error.trouble is not Trouble.UNREACHABLE and failures:
        return AFTER_REFUSAL
    return RETRIES[min(failures, len(RETRIES) - 1)]
