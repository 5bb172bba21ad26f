"""One IMAP connection, which is opened again when it drops, with every failure as a MailError."""

import logging
import re
import socket
import ssl
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from imapclient.exceptions import (
    IMAPClientAbortError,
    IMAPClientError,
    IMAPClientReadOnlyError,
    LoginError,
    ProtocolError,
)

from elvis.mail.accounts import Server
from elvis.mail.login import Login, untrusted
from elvis.mail.store import MailError, Trouble
from elvis.mail.stores.imap.client import Client
from elvis.tts.text_normalization.words import printable

# At the debug level the library logs mail and tokens.
logging.getLogger("imapclient").setLevel(logging.WARNING)

# All that imaplib's LOGIN can carry: it does not quote the user, as "DOMAIN\ann" would need.
_ATOM, _QUOTABLE = re.compile(r"[\w.@+=-]+", re.ASCII), re.compile(r"[ -~]+")
_MAX_QUOTED = 300
_CHECK_IMAP = "Check that IMAP is switched on for this mailbox."
_CHECK_PASSWORD = "Check the password; it may need an app password."

NEAR = 0.02
"""A server that answers within so many seconds is asked, and waited for, whenever it matters."""
_SURELY_FAR, _PROBES = 0.12, 4
TRUSTED_SECONDS = 120
"""A router or a sleeping laptop may silently drop a connection that rests for longer."""

Result = TypeVar("Result")


class Connection:
    """Runs pieces of work on a client that is logged in, one at a time and from any thread."""

    def __init__(self, server: Server, login: Login) -> None:
        self._server, self._login = server, login
        self._client: Client | None = None
        self._lock = threading.RLock()
        self._users = 0
        self._used_at = 0.0
        """By the wall clock, which unlike the monotonic one goes on while the machine sleeps."""
        self._has_ended = False
        self.round_trip = 0.0
        """The seconds that the quickest of the latest commands took."""

    @property
    def is_far(self) -> bool:
        return self.round_trip > NEAR

    @property
    def is_busy(self) -> bool:
        return self._users > 0

    def measure(self) -> None:
        """Times commands that are no work, where a near server may only have been busy so far."""
        for _ in range(_PROBES):
            if NEAR < self.round_trip < _SURELY_FAR:
                self.run(Client.noop)

    def twin(self) -> "Connection":
        """Another to the same server, which connects when it is first used."""
        twin = Connection(self._server, self._login)
        twin.round_trip = self.round_trip
        return twin

    def distrust(self) -> None:
        """The network has failed, so the next work connects anew and does not wait to find out."""
        self._used_at = 0

    def end(self) -> None:
        """Hangs up for good. Work that another thread has under way fails at once."""
        self._has_ended = True
        if client := self._client:
            with suppress(OSError):  # Beneath TLS, which is not safe for two threads.
                socket.socket.shutdown(client.socket(), socket.SHUT_RDWR)
        if self._lock.acquire(blocking=False):
            self.close()
            self._lock.release()

    def run(self, work: Callable[[Client], Result]) -> Result:
        """For work that does no harm if done twice. A server may have hung up on an idle line."""
        was_open = self._client is not None
        try:
            return self.run_once(work)
        except MailError as error:
            was_slow = isinstance(error.__cause__, TimeoutError)
            if error.trouble is not Trouble.UNREACHABLE or was_slow or not was_open:
                raise
        return self.run_once(work)

    def run_once(self, work: Callable[[Client], Result]) -> Result:
        with self._lock:
            self._users += 1
            try:
                if time.time() - self._used_at > TRUSTED_SECONDS:
                    self.close()
                return self._attempt(work)
            finally:
                self._users -= 1
                self._used_at = time.time()
                if self._client and self._client.timings:
                    self.round_trip = min(self._client.timings)
                if self._has_ended:
                    self.close()

    def _attempt(self, work: Callable[[Client], Result]) -> Result:
        host = self._server.host
        try:
            return work(self._client or self._open())
        except ssl.SSLCertVerificationError as error:
            raise untrusted(host, error) from None
        except LoginError as error:
            if "[UNAVAILABLE]" in str(error):
                raise MailError(
                    Trouble.UNREACHABLE, f"{host} is out of order. Try later."
                ) from None
            said = self._words_of(error)
            self._login.drop_token()
            advice = _CHECK_IMAP if self._login.account.oauth else _CHECK_PASSWORD
            message = f"{host} refused the login. {advice} It said: {said}"
            raise MailError(Trouble.REFUSED, message) from None
        except IMAPClientReadOnlyError:
            self.close()
            message = f"{host} lets nobody change that folder from here. Ask its owner."
            raise MailError(Trouble.READ_ONLY, message) from None
        except (OSError, IMAPClientAbortError) as error:
            self.close()
            if getattr(error, "reason", "") == "WRONG_VERSION_NUMBER":
                message = f"{host}:{self._server.port} does not start with TLS. "
                message += "Write imap:// for STARTTLS, as Proton Bridge needs, or try port 993."
                raise MailError(Trouble.REFUSED, message) from None
            fault = "is too slow" if isinstance(error, TimeoutError) else "cannot be reached"
            message = (
                f"{host}:{self._server.port} {fault}. Check the server's name and the network."
            )
            raise MailError(Trouble.UNREACHABLE, message) from error
        except (ProtocolError, ValueError, LookupError):
            self.close()
            message = f"{host} gave an answer that is not IMAP. Check the server's name and port."
            raise MailError(Trouble.REFUSED, message) from None
        except IMAPClientError as error:
            message = f"{host} refused: {self._words_of(error)}"
            raise MailError(Trouble.REFUSED, message) from None

    def close(self) -> None:
        """Just hangs up: LOGOUT would wait for the server, and CLOSE would expunge."""
        if self._client:
            with suppress(OSError):
                self._client.shutdown()
        self._client = None

    def _words_of(self, error: Exception) -> str:
        text = re.sub(r"^b(['\"])(.*)\1$", r"\2", str(error))  # The library may pass on a repr.
        return printable(self._login.without_secrets(text))[:_MAX_QUOTED]

    def _open(self) -> Client:
        server, login = self._server, self._login
        if self._has_ended:
            raise ConnectionAbortedError
        tls = None if server.starttls else login.tls
        client = self._client = Client(server.host, server.port, tls, login.account.timeout)
        try:
            if server.starttls:
                _start_tls(client, login.tls, server)
            if login.account.oauth:
                client.oauth2_login(server.user, login.access_token())
            elif _ATOM.fullmatch(server.user) and _QUOTABLE.fullmatch(login.secret):
                client.login(server.user, login.secret)
            else:
                client.plain_login(server.user, login.secret)
            if client.has_capability("CONDSTORE") and client.has_capability("ENABLE"):
                client.send("ENABLE", "CONDSTORE")  # RFC 5161 lets the next follow at once.
        except BaseException as error:
            self.close()
            # The library reports a line that drops during the login as a wrong password.
            if isinstance(error, LoginError) and isinstance(
                error.__context__, IMAPClientAbortError
            ):
                raise error.__context__ from None
            raise
        return client


def _start_tls(client: Client, tls: ssl.SSLContext, server: Server) -> None:
    if not client.has_capability("STARTTLS"):
        message = f"{server.host}:{server.port} offers no STARTTLS, so no password was sent."
        raise MailError(Trouble.REFUSED, f"{message} Try imaps:// and port 993.")
    client.starttls(tls)
