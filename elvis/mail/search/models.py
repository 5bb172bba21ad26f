"""The two models that judge a passage at query time. They are fetched when first needed."""

import logging
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from elvis.bert import Bert, Published
from elvis.errors import ElvisError
from elvis.process import end_with_parent, python_process

RANKER = Published(
    "cross-encoder/ms-marco-MiniLM-L12-v2", "7b0235231ca2674cb8ca8f022859a6eba2b1c968"
)
"""A cross-encoder: it scores how well a passage fits a query."""
READER = Published("deepset/tinyroberta-squad2", "12b287c9df677e28b07f0a023850dba68c997dbf")
"""An extractive reader: it points at the answer in a passage, or says that there is none."""

Model: TypeAlias = Callable[[str, tuple[str, ...]], tuple[NDArray[np.float32], list[int]]]
"""`Bert.run`."""

_PATIENCE = 60.0
_RETRY_SECONDS = 600

WORKERS = ThreadPoolExecutor(2, "search")
"""Passages are judged two at a time, however many calls are searching."""

_lock = threading.Lock()
_loading: dict[Published, tuple[float, "Future[Bert | None]"]] = {}


def at_hand() -> bool:
    """Whether both are on this machine, so that a question starts no download."""
    return RANKER.folder.exists() and READER.folder.exists()


def loaded(*models: Published) -> list[Bert | None]:
    """None for one that cannot be had, or whose download has gone on for over a minute."""
    jobs, found = [_job(model) for model in models], list[Bert | None]()
    for started, future in jobs:
        try:
            found.append(future.result(max(started + _PATIENCE - time.monotonic(), 0)))
        except TimeoutError:
            found.append(None)
    return found


def _job(model: Published) -> tuple[float, "Future[Bert | None]"]:
    with _lock:
        now, job = time.monotonic(), _loading.get(model)
        if not job or (job[1].done() and not job[1].result() and now > job[0] + _RETRY_SECONDS):
            job = _loading[model] = now, Future()
            threading.Thread(target=_load, args=(model, job[1]), daemon=True).start()
        return job


def _load(model: Published, future: "Future[Bert | None]") -> None:
    bert = None
    try:
        if not model.folder.exists():
            _prepare_apart(model)
        bert = Bert(model.prepared())
    except ElvisError as error:
        logging.getLogger(__name__).warning("Search will be less exact. %s", error)
    finally:
        future.set_result(bert)


def _prepare_apart(model: Published) -> None:
    """Converting takes several hundred megabytes and the interpreter's lock, which a call needs."""
    with python_process(__name__, *model, output=subprocess.PIPE) as process:
        assert process.stdout
        if complaint := process.stdout.read().decode(errors="replace").strip():
            raise ElvisError(complaint)


if __name__ == "__main__":
    end_with_parent()
    try:
        Published(*sys.argv[1:]).prepared()
    except ElvisError as error:
        print(error, flush=True)
