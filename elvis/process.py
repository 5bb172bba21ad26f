"""What concerns the whole process: its heap, its signals and its helper processes.

Only the commands tune it or take its signals, never the library.
"""

import ctypes
import gc
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable

_M_ARENA_MAX = -8
_SWITCH_SECONDS = 0.0001


def cores() -> int:
    """How many cores this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)  # only Linux has it
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def tune_for_audio() -> None:
    """Call it before the engines load, since it must precede their threads."""
    # The audio thread waits this long each time that it wants the interpreter back from a worker.
    sys.setswitchinterval(_SWITCH_SECONDS)
    # With a heap for each thread, each would stay as large as the largest tensors it ever held.
    _call_glibc("mallopt", _M_ARENA_MAX, 1)


def freeze_heap() -> None:
    """Call it once the engines have loaded. A collection that walked them would stall all calls."""
    gc.freeze()
    # Young objects are walked often, so that they are never many, and old ones all but never.
    gc.set_threshold(4_000, 1, 5_000)


def give_back() -> None:
    """Returns freed memory to the operating system, which glibc would otherwise keep."""
    _call_glibc("malloc_trim", 0)


def on_stop_signal(handler: Callable[..., object]) -> None:
    """Handles Ctrl-C, `kill`, Windows's Ctrl-Break and, except under nohup, a closed terminal."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
            signal.signal(number, handler)


def python_process(
    module: str, *arguments: str, output: int = subprocess.DEVNULL, **variables: str
) -> "subprocess.Popen[bytes]":
    """Runs a module of ELVIS with a pipe for its input, and with no password in its environment."""
    kept = {name: value for name, value in os.environ.items() if "ELVIS_PASSWORD" not in name}
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=subprocess.DEVNULL,
        env=kept | variables | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
    )


def end_with_parent() -> None:
    """In a helper process: its input closes when ELVIS ends, however that came about."""

    def wait() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def _call_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
