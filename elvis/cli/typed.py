"""A typed call, for `elvis talk --text`: one turn a line in, and one line for each answer out."""

import sys
from contextlib import suppress
from queue import Empty, Queue
from threading import Thread

from elvis import process
from elvis.api import Elvis, ElvisCall, Reply
from elvis.call.events import NOTICE_INTERVAL
from elvis.options import CallOptions
from elvis.plaintext import one_line

_LINES_AHEAD = 16


class Keyboard:
    """The lines of standard input, which Ctrl-C ends once the turn under way is logged."""

    def __init__(self) -> None:
        self._lines: Queue[bytes] = Queue(_LINES_AHEAD)
        self._waiting = self._interrupted = False
        process.on_stop_signal(self._interrupt)
        Thread(target=self._read, daemon=True).start()

    def line(self, seconds: float) -> str | None:
        """None if nothing was typed in that time. Raises EOFError at the end of the input."""
        try:
            self._waiting = True
            line = b"" if self._interrupted else self._lines.get(timeout=seconds)
        except Empty:
            return None
        finally:
            self._waiting = False
        if not line:
            raise EOFError
        return line.decode(sys.stdin.encoding, "replace").removeprefix("\ufeff")

    def _read(self) -> None:
        # A file of its own: Python cannot exit while a thread holds the lock of sys.stdin.
        with suppress(OSError), open(sys.stdin.fileno(), "rb", closefd=False) as typed:
            for line in typed:
                self._lines.put(line)
        self._lines.put(b"")

    def _interrupt(self, *_: object) -> None:
        self._interrupted = True
        if self._waiting:
            raise KeyboardInterrupt


def typed_call(options: CallOptions) -> None:
    keyboard = Keyboard()
    with Elvis(**vars(options)) as system:
        # Before the greeting a program may expect nothing on standard error but one line of fault.
        system.on_wait = _show_wait if sys.stderr.isatty() else None
        with system.call(line="text") as call, suppress(EOFError):
            system.on_wait = _show_wait
            reply = call.greeting
            while _show(reply):
                reply = _next_reply(call, keyboard)


def _next_reply(call: ElvisCall, keyboard: Keyboard) -> Reply:
    if sys.stdin.isatty():
        print("You: ", end="", file=sys.stderr, flush=True)
    while (line := keyboard.line(NOTICE_INTERVAL)) is None:
        if reply := call.news():
            print(end="\n" * sys.stdin.isatty(), file=sys.stderr)
            return reply
    return call.say(line)


def _show(reply: Reply) -> bool:
    """Whether the call goes on."""
    print(one_line(f"ELVIS: {reply.text}"), flush=True)
    return not reply.final


def _show_wait(words: str) -> None:
    print(f"ELVIS: {words}", file=sys.stderr, flush=True)
