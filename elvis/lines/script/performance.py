"""Plays a script against a call, frame by frame."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from elvis.audio.samples import FRAME, RATE, Samples, silence
from elvis.call.call import Call, Floor
from elvis.call.conversation import Conversation
from elvis.call.engines import Engines
from elvis.corpus.records import Turn
from elvis.lines.script.caller import Caller
from elvis.lines.script.schema import Script, Step

_BEAT = 0.4
"""How long a polite caller lets ELVIS's last word die away."""
_BETWEEN_KEYS = 0.2
_SILENCE = silence(FRAME / RATE)


@dataclass
class Scene:
    """One step of the script and ELVIS's response, up to the next step. Times are seconds."""

    start: float
    sound_end: float
    end: float = float("inf")
    hushes: int = 0
    quiet_at: float | None = None
    ended_call: bool = False


@dataclass(frozen=True)
class Outcome:
    turns: list[Turn]
    scenes: list[Scene]
    """The greeting, then each step that began before the call ended."""


class Performance:
    def __init__(self, script: Script, folder: Path) -> None:
        """Makes every sound first, so that a faulty script fails before its call starts."""
        self._script = script
        self._caller = Caller(script, folder)
        self._sounds = self._caller.sounds()
        self._played = _SILENCE
        self._floor = Floor.WORKING
        self._floor_since = self._prompt_since = 0.0
        self._scenes = [Scene(0, 0)]

    def run(
        self,
        conversation: Conversation,
        engines: Engines,
        listen: Callable[[Samples, Samples], None] | None = None,
    ) -> Outcome:
        """`listen` is given each frame of the caller's side and of ELVIS's."""
        self._call = Call(lambda: conversation, engines, lambda _: self._prompt_began())
        self._listen = listen
        try:
            for step, sound in zip(self._script.turns, self._sounds, strict=True):
                self._await_cue(step.barge_in)
                if self._call.floor is not Floor.OVER:
                    self._act(step, sound)
            self._await_cue(None)
            self._scenes[-1].ended_call = self._call.floor is Floor.OVER
        finally:
            self._call.hang_up().result()
        return Outcome(conversation.turns, self._scenes)

    def _await_cue(self, barge_in: float | None) -> None:
        room = self._script.room
        beat = _BEAT + (room.delay + room.reverberation if room else 0)
        while (floor := self._call.floor) is not Floor.OVER:
            now = self._call.seconds
            if barge_in is None:
                if floor is Floor.OPEN and now - self._floor_since >= beat:
                    return
            elif floor in (Floor.ELVIS, Floor.OPEN) and now - self._prompt_since >= barge_in:
                return
            self._tick()

    def _act(self, step: Step, sound: Samples) -> None:
        now = self._scenes[-1].end = self._call.seconds
        self._scenes.append(Scene(now, now + len(sound) / RATE))
        for key in step.keys or "":
            self._call.press(key)
            self._make(silence(_BETWEEN_KEYS))
        self._make(silence(step.wait) if step.wait else sound)
        self._make(silence(0.15))  # the detector may not have noticed a very short sound yet
        if step.hang_up:
            self._call.hang_up()

    def _make(self, sound: Samples) -> None:
        for frame in np.pad(sound, (0, -len(sound) % FRAME)).reshape(-1, FRAME):
            if self._call.floor is Floor.OVER:
                return
            self._tick(frame)

    def _tick(self, frame: Samples = _SILENCE) -> None:
        call, scene = self._call, self._scenes[-1]
        heard = self._caller.carry(frame, self._played)
        hushes = call.hushes
        call.receive(heard)
        self._played = call.step()
        if self._listen:
            self._listen(heard, self._played)
        scene.hushes += call.hushes - hushes
        if call.floor is not self._floor:
            self._floor, self._floor_since = call.floor, call.seconds
            if call.floor is Floor.ELVIS:
                self._prompt_began()
        if scene.quiet_at is None and (scene.hushes or call.floor is not Floor.ELVIS):
            scene.quiet_at = call.seconds

    def _prompt_began(self) -> None:
        self._prompt_since = self._call.seconds
