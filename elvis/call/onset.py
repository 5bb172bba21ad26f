"""Notices a sudden sound within 20 ms, where the voice detector needs 60 to 100."""

from collections import deque

from elvis.audio.echo import Cleaned
from elvis.audio.samples import FRAME, length, level
from elvis.call import timing

_RISE = 8
"""The latest frames, which may hold the sound's own soft start."""


class Onset:
    """Only a sound louder than all recent noise counts, so a clattering room causes no stutter."""

    def __init__(self) -> None:
        self._levels = deque[float](maxlen=length(timing.ONSET_MEMORY) // FRAME)
        self._loud_frames = self._frames_left = 0

    @property
    def suspected(self) -> bool:
        return self._frames_left > 0

    def add(self, frame: Cleaned) -> None:
        """Takes every frame that is outside an utterance."""
        now = level(frame.samples)
        self._levels.append(now)
        self._frames_left = max(self._frames_left - 1, 0)
        loud = not frame.own and self.stands_out(now)
        self._loud_frames = self._loud_frames + 1 if loud else 0
        if self._loud_frames == 2 and not self.suspected:
            self._frames_left = length(timing.ONSET_WAIT) // FRAME

    def confirm(self) -> None:
        """The sound was speech, so it is not remembered as noise."""
        self._frames_left = 0
        for _ in range(min(length(timing.LEAD_IN) // FRAME, len(self._levels))):
            self._levels.pop()

    def stands_out(self, db: float) -> bool:
        if db < timing.ONSET_QUIETEST_DB:
            return False
        return db > max(list(self._levels)[:-_RISE], default=0.0) + timing.ONSET_ABOVE_NOISE_DB
