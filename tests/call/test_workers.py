import threading

import pytest

from elvis.call.workers import WHEN_IDLE, Inline, Threads


def test_the_most_urgent_work_goes_first_and_closing_loses_none():
    workers, gate, done = Threads(1), threading.Event(), []
    workers.submit(gate.wait)
    jobs = [workers.submit(lambda s=s: done.append(s), s) for s in (WHEN_IDLE, 60, 0, 30)]
    jobs.pop().cancel()
    workers.close()
    gate.set()
    for job in jobs:
        job.result(10)
    assert done == [0, 60, WHEN_IDLE]


def test_inline_work_keeps_its_failure_and_skips_guesses():
    assert Inline().submit(pytest.fail, WHEN_IDLE).cancelled()
    assert isinstance(Inline().submit(lambda: 1 / 0).exception(), ZeroDivisionError)
