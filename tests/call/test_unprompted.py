"""What ELVIS says without being asked: notices, a line's announcements, and words for a wait."""

import math
import threading
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

import numpy as np

from elvis.audio.pcm import RATE, silence
from elvis.call import filler
from elvis.call.call import Call
from elvis.call.engines import Engines
from elvis.call.workers import Inline
from elvis.tts.voice import CachedVoice
from tests.call.test_call import Agreeable, Beeper, Diary, call_to


class Talkative(Diary):
    due = False

    def __init__(self):
        super().__init__()
        self.prompt = replace(self.prompt, timeout=math.inf)

    def has_notice(self):
        return self.due

    def speak_up(self, text=""):
        self.due = False
        self.events.append(text or "notice")
        return self.prompt


class Late(Inline):
    """The dialogue's work waits until `finish`."""

    def __init__(self):
        self.jobs = []

    def serial(self):
        worker = Inline()
        worker.submit = self._later
        return worker

    def _later(self, work, within=0.0):
        self.jobs.append((work, future := Future()))
        return future

    def finish(self):
        for work, future in self.jobs:
            future.set_result(work())


def test_a_notice_waits_for_the_prompt_and_a_pause():
    call = call_to(session := Talkative())
    session.due = True
    call.feed(silence(1.1))
    assert session.events == ["prompt", "played"]
    call.feed(silence(2))
    assert session.events[2:] == ["notice", "played"]


def test_a_lines_announcements_are_said_in_order():
    call = call_to(session := Talkative())
    call.announce("One.")
    call.announce("Two.")
    call.feed(silence(2))
    assert session.events == ["prompt", "played", "One.", "played", "Two.", "played"]


def test_a_hold_outlasts_the_users_own_timeout():
    call = call_to(session := Talkative(), silence_timeout=1)
    call.feed(silence(3))
    assert session.events == ["prompt", "played"]


def test_a_slow_opening_is_filled_once_and_again_when_it_gets_long():
    workers, diary = Late(), Diary()
    call = Call(lambda: diary, Engines(Agreeable(), CachedVoice(Beeper()), workers))
    played = call.feed(silence(filler.SECOND + 0.2))
    starts = np.flatnonzero(np.diff(played) > 0) / RATE
    assert np.allclose(starts, [filler.FIRST, filler.SECOND], atol=0.03)
    workers.finish()
    assert call.feed(silence(0.25)).all()  # The word is not cut off.
    assert call.progress == 0


def test_without_sound_only_a_slow_answer_is_filled(monkeypatch):
    said, filled = [], threading.Event()
    fill = partial(filler.filling, ("Working.", "Still."), lambda w: (said.append(w), filled.set()))
    with fill():
        pass
    monkeypatch.setattr(filler, "FIRST", 0.0)
    with fill():
        assert filled.wait(30)
    assert said == ["Working."]
