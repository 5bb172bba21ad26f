"""The IMAP client, with what a distant server needs: fewer round trips, and a dependable IDLE."""

import imaplib
import socket
import ssl
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from imapclient import IMAPClient

MAX_LINE = 20_000_000
"""A search's answer is one line, and imaplib's own limit would end at about 140,000 messages."""

_NEWS = ("EXISTS", "EXPUNGE", "FETCH", "BYE")
_TICK = 0.25
_SLEPT = 20
"""A tick that takes so many seconds shows that the machine was asleep."""
_SAMPLES = 16


class _Line(imaplib.IMAP4):
    """Reads through a buffer of its own, since imaplib's hides what has come from a poll."""

    def __init__(self, host: str, port: int, tls: ssl.SSLContext | None, timeout: float) -> None:
        self._tls, self._buffer = tls, bytearray()
        self._filled_from: socket.socket | None = None
        super().__init__(host, port, timeout)

    def _create_socket(self, timeout: float) -> socket.socket:
        plain = socket.create_connection((self.host, self.port), timeout)
        # Pipelined commands and the end of an APPEND would otherwise wait for a round trip.
        plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return self._tls.wrap_socket(plain, server_hostname=self.host) if self._tls else plain

    def capability(self) -> Any:
        """Most servers list them in their greeting, which counts only if it came under TLS."""
        told = self.untagged_responses.pop("CAPABILITY", None)
        return ("OK", told) if told and self._tls else super().capability()

    def read(self, size: int) -> bytes:
        while len(self._unread()) < size and self._fill():
            pass
        data = bytes(self._buffer[:size])
        del self._buffer[:size]
        return data

    def readline(self) -> bytes:
        searched = 0
        while (end := self._unread().find(b"\n", searched)) < 0:
            if (searched := len(self._buffer)) > MAX_LINE:
                raise ValueError("an endless line")
            if not self._fill():
                return b""
        return self.read(end + 1)

    def has_spoken(self, seconds: float) -> bool:
        """Whether the server sends anything, or hangs up, in this time."""
        if self._unread():
            return True
        timeout = self.sock.gettimeout()
        self.sock.settimeout(seconds)
        try:
            self._fill()
        except TimeoutError:
            return False
        finally:
            self.sock.settimeout(timeout)
        return True

    def _unread(self) -> bytearray:
        if self._filled_from is not self.sock:  # Nothing from before STARTTLS is to be trusted.
            self._buffer, self._filled_from = bytearray(), self.sock
        return self._buffer

    def _fill(self) -> bool:
        data = self.sock.recv(65536)
        self._buffer += data
        return bool(data)


class Client(IMAPClient):  # type: ignore[misc]
    """It times its commands, to know how far away the server is."""

    def __init__(self, host: str, port: int, tls: ssl.SSLContext | None, timeout: float) -> None:
        self._tls = tls
        self.timings: deque[float] = deque(maxlen=_SAMPLES)
        super().__init__(host, port, ssl=bool(tls), timeout=timeout)
        # The library would give every time the offset that the local zone has today.
        self.normalise_times = False
        # A name that is not proper UTF-7 must still go back as it came.
        self.folder_encode = False

    def send(self, command: str, *arguments: str) -> bytes:
        """Returns its tag without waiting for the answer (RFC 3501, 5.5)."""
        return bytes(self._imap._command(command, *arguments))

    def finish(self, tag: bytes) -> bool:
        """Waits for the answer to a command, and says whether it is OK."""
        return bool(self._imap._get_tagged_response(tag)[0] == "OK")

    def finish_any(self, tags: list[bytes]) -> bytes:
        """Reads on until one of these commands is answered. A server may take them in any order."""
        while not (tag := next((tag for tag in tags if self._imap.tagged_commands[tag]), None)):
            self._imap._check_bye()
            self._imap._get_response()
        return tag

    def take(self, kind: str) -> list[Any]:
        """The untagged responses of this kind that have come since they were last taken."""
        return list(self._imap.untagged_responses.pop(kind, ()))

    def has_news(self) -> bool:
        """Whether the server has told of a change in the open folder that nobody has taken."""
        return any(kind in self._imap.untagged_responses for kind in _NEWS)

    def noop(self) -> None:
        self._command_and_check("noop")

    def idle_until(self, is_over: Callable[[], bool]) -> bool:
        """Waits for news in IDLE (RFC 2177). False if the server will not."""
        line, tag = self._imap, self.send("IDLE")
        while line._get_response() is not None:  # News may come before the invitation.
            if line.tagged_commands[tag]:
                self.finish(tag)
                return False
        while not (self.has_news() or line.tagged_commands[tag] or is_over()):
            before = time.time()
            if line.has_spoken(_TICK):
                line._get_response()
            if time.time() - before > _SLEPT:
                raise ConnectionAbortedError("the machine has been asleep")
        if not line.tagged_commands[tag]:
            line.send(b"DONE\r\n")
        return self.finish(tag)

    def _create_IMAP4(self) -> _Line:  # noqa: N802 (the library's name)
        return _Line(self.host, self.port, self._tls, self._timeout.connect)

    def _command_and_check(self, command: str, *arguments: Any, **options: bool) -> Any:
        start = time.monotonic()
        answer = super()._command_and_check(command, *arguments, **options)
        self.timings.append(time.monotonic() - start)
        return answer
