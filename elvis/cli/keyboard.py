"""Typed turns from standard input, and the keys and signals that hang up."""

import signal
import sys
from collections.abc import Callable, Iterator


def on_hang_up(handler: Callable[..., object]) -> None:
    """For Ctrl-C, `kill`, a closed terminal, and Ctrl-Break on Windows."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if number := getattr(signal, name, None):
            signal.signal(number, handler)


class Keyboard:
    """Ctrl-C ends the lines. It waits for the turn under way, so that the log stays whole."""

    def __init__(self) -> None:
        self._waiting = self._interrupted = False
        on_hang_up(self._interrupt)

    def __iter__(self) -> Iterator[str]:
        while line := self._read():
            yield line.decode(sys.stdin.encoding, "replace").removeprefix("\ufeff")

    def _read(self) -> bytes:
        if sys.stdin.isatty():
            print("You: ", end="", file=sys.stderr, flush=True)
        try:
            self._waiting = True
            return b"" if self._interrupted else sys.stdin.buffer.readline()
        finally:
            self._waiting = False

    def _interrupt(self, *_: object) -> None:
        self._interrupted = True
        if self._waiting:
            raise KeyboardInterrupt
