"""Looks for an echo, and cancels it once there is one. A line without echo is left untouched."""

from collections import deque
from typing import NamedTuple

from elvis.audio.echo.delay import MAX_DELAY, WINDOW, find_delay
from elvis.audio.echo.path import FRAMES, EchoPath
from elvis.audio.echo.residue import Residue
from elvis.audio.filters import History
from elvis.audio.samples import FRAME, RATE, Samples, level

_TRIAL = MAX_DELAY // FRAME + 35
"""Frames, from the first sound played, in which any sound heard may be the first echo."""
_HELD_IN_TRIAL = 12
_SEARCH_EVERY = 10
_SETTLING = 200
_MAX_MISFIT = 15
_SILENT = -60.0


class Cleaned(NamedTuple):
    samples: Samples
    own: bool = False
    """Nothing in the frame is louder than ELVIS's echo could be."""
    new_echo: bool = False
    """An echo has just been found, so the frames before this one held it uncancelled."""


class EchoCanceller:
    def __init__(self) -> None:
        self._heard = History(WINDOW)
        self._played = History(2 * MAX_DELAY + WINDOW)
        self._model: tuple[EchoPath, Residue] | None = None
        self._held: deque[Cleaned] = deque()
        self._frames = 0  # since the first sound was played
        self._found_at = self._played_at = self._heard_at = -RATE

    @property
    def tail(self) -> float:
        """Seconds for which played sound goes on coming back."""
        return (self._model[0].delay + FRAMES * FRAME) / RATE if self._model else 0.0

    def clean(self, heard: Samples, played: Samples) -> list[Cleaned]:
        """Takes a frame of each. Gives every frame back, a little late as a call begins."""
        self._heard.add(heard)
        self._played.add(played)
        if played.any():
            self._played_at = self._frames
        self._frames += self._played_at >= 0
        if self._should_search() and self._search():
            self._held = deque(Cleaned(frame.samples * 0, True, True) for frame in self._held)
            self._held.append(self._cancel(heard)._replace(new_echo=True))
        else:
            self._held.append(self._cancel(heard))
        misfit = self._model and self._model[1].misfit
        if (misfit or not self._held[-1].own) and level(heard) > _SILENT:
            self._heard_at = self._frames
        keep = _HELD_IN_TRIAL if self._on_trial else 0
        return [self._held.popleft() for _ in range(len(self._held) - keep)]

    @property
    def _on_trial(self) -> bool:
        return not self._model and 0 < self._frames < _TRIAL

    def _should_search(self) -> bool:
        if self._model and self._frames - self._found_at < _SETTLING:
            return False
        every = _SEARCH_EVERY // 3 if self._on_trial else _SEARCH_EVERY
        could_echo = (self._frames - self._played_at) * FRAME < MAX_DELAY
        return could_echo and self._frames - self._heard_at <= every and self._frames % every == 0

    def _search(self) -> bool:
        """Starts a new model if there is an echo that the present one does not fit."""
        if self._model and self._model[1].misfit > _MAX_MISFIT:
            self._model = None
        unlikely = self._found_at < 0 and not self._on_trial
        delay = find_delay(self._heard.past, self._played.past, unlikely=unlikely)
        if delay is None or (self._model and 0 < delay - self._model[0].delay < 2 * FRAME):
            return False
        source = self._played.past[-WINDOW - delay :][:WINDOW]
        gain = 2 * 10 ** ((level(self._heard.past[-WINDOW:]) - level(source)) / 10)
        self._model = EchoPath(delay, gain), Residue(gain)
        self._found_at = self._frames
        for ago in range(WINDOW - FRAME, 0, -FRAME):
            self._cancel(self._heard.past[-ago - FRAME : -ago], ago)
        return True

    def _cancel(self, heard: Samples, ago: int = 0) -> Cleaned:
        if not self._model:
            return Cleaned(heard)
        path, residue = self._model
        played = self._played.read(path.delay + ago)
        rest = path.subtract(heard, played)
        return Cleaned(rest, residue.explains(rest, heard - rest, played, path.unexplained))
