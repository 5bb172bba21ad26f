"""Tells the caller from other people's talk, by level, by voice and by what the words are for.

The caller's level and pitch are learned from requests. The level of the talk is learned from speech
that was no request. In a room where there has been none, every voice is heard, however quiet.
"""

import math
from collections import deque
from collections.abc import Sequence
from enum import Enum, auto
from statistics import median
from typing import NamedTuple

from elvis.audio.pcm import RATE, Samples, level
from elvis.audio.pitch import median_pitch
from elvis.audio.vad import CHUNK
from elvis.call import settings

_CHUNKS_IN_STRETCH = round(0.5 * RATE / CHUNK)


class Remark(NamedTuple):
    """What is known of a finished utterance, as far as it shows who spoke and to whom."""

    levels: Sequence[float]
    """Of its voiced chunks, in dB."""
    pitch: float | None
    """In semitones."""
    over_prompt: bool
    is_request: bool
    is_sure: bool
    """The words leave no doubt that they are for ELVIS."""
    is_guess: bool
    """It is unsure, and was inferred, or made by the grammar out of other words."""
    is_brief: bool
    """It has so few words that any talk may hold them."""
    is_grave: bool
    """Serving it could change mail, or put words into a message."""


class Attribution(Enum):
    """Whether an utterance was the caller speaking to ELVIS."""

    CALLER = auto()
    UNCLEAR = auto()
    """It may be the caller's, but is too faint to act on. It earns a rejection."""
    OTHERS = auto()


class Speakers:
    """What one call knows of who is in the room. Levels are those of the loudest 32 ms."""

    def __init__(self) -> None:
        self.in_talk = False
        """Other people have been heard lately."""
        self._caller_db: float | None = None
        self._caller_pitch: float | None = None
        self._requests = 0
        self._talk = deque[float](maxlen=settings.TALK_STRETCHES)
        """The peak of each half second of other people's voices."""
        self._talk_db = -math.inf
        self._talk_chunks = self._chunks_since_talk = 0
        self._unanswerable: list[float] = []
        """Loud speech over prompts since the last request."""

    @property
    def in_steady_talk(self) -> bool:
        """There has been too much of it to be a slip of the caller's."""
        return self.in_talk and len(self._talk) >= settings.STEADY_TALK_STRETCHES

    @property
    def gate_db(self) -> float:
        """Speech below this is steady talk, and is not even recognised."""
        if not self.in_steady_talk:
            return -math.inf
        return min(self._talk_db + settings.ABOVE_TALK_DB, self._faint_db)

    @property
    def _faint_db(self) -> float:
        expected = -math.inf if self._caller_db is None else self._caller_db
        if self._requests < settings.REQUESTS_TO_KNOW_CALLER:  # it may have been the television
            expected = max(expected, settings.USUAL_CALLER_DB)
        return expected - settings.FAINT_DB

    def tick(self) -> None:
        """A chunk has passed."""
        self._chunks_since_talk += 1
        self.in_talk &= self._chunks_since_talk * CHUNK < settings.TALK_MEMORY * RATE

    def is_faint(self, db: float) -> bool:
        return db < self._faint_db

    def below_caller(self, db: float) -> float:
        """In dB, and 0 while the caller is unknown."""
        return 0.0 if self._caller_db is None else self._caller_db - db

    def is_distant(self, peak: float, *, out_of_turn: bool = False) -> bool:
        """Whether speech of this level is likelier to be someone else's than the caller's."""
        if self.below_caller(peak) > settings.DISTANT_DB:
            return True
        if not self.in_talk:
            return out_of_turn and self.is_faint(peak)
        margin = settings.CLEAR_OF_TALK_DB if self.is_faint(peak) else settings.ABOVE_TALK_DB
        return peak < self._talk_db + margin

    def least_in(self, peak: float) -> float:
        """The level below which sound inside an utterance is taken for the talk."""
        if not self.in_talk:
            return -math.inf
        if peak < self._talk_db + settings.ABOVE_TALK_DB:
            return -math.inf  # talk is heard whole, since a piece of it can pass for a command
        if self.in_steady_talk:
            return min(self._talk_db, peak - settings.FAINT_DB)
        return min(self._talk_db + settings.CLEAR_OF_TALK_DB, peak - settings.OTHER_TALKER_DB)

    def hear_talk(self, levels: Sequence[float]) -> None:
        """Takes the levels of voiced chunks that were not for ELVIS."""
        for db in levels:
            if self._talk_chunks % _CHUNKS_IN_STRETCH == 0 or not self._talk:
                self._talk.append(db)
            self._talk[-1] = max(self._talk[-1], db)
            self._talk_chunks += 1
        if levels:
            self._talk_db, self._chunks_since_talk, self.in_talk = max(self._talk), 0, True

    def meet(self, sample: Samples) -> None:
        """Starts afresh from sound that is known to be the caller's."""
        if peaks := [level(sample[at : at + CHUNK]) for at in range(0, len(sample) - CHUNK, CHUNK)]:
            self._caller_db = self._caller_pitch = None
            self.in_talk, self._requests = False, settings.REQUESTS_TO_KNOW_CALLER
            self._hear_caller(max(peaks), median_pitch(sample))

    def _hear_caller(self, peak: float, pitch: float | None) -> None:
        """A louder voice takes over at once, and a quieter one only step by step."""
        known = self._caller_db
        if known is None or peak > known + settings.FAINT_DB:
            self._caller_db = peak
        else:
            self._caller_db = max((known + peak) / 2, known - settings.CALLER_FADES_DB)
        if pitch and self.below_caller(peak) < settings.NEAR_CALLER_DB:
            self._caller_pitch = pitch
        self._unanswerable = []
        self._requests += 1
        if not self.in_talk and self._talk_db > peak - settings.FAINT_DB:
            self._talk.clear()
            self._talk_db = -math.inf

    def judge(self, remark: Remark, *, distant: bool) -> Attribution:
        """Decides on an utterance, and learns from it."""
        peak = max(remark.levels, default=-math.inf)
        attribution = (self._judge_distant if distant else self._judge_close)(remark, peak)
        # Speech that was under way before the greeting stays suspect, even if it is obeyed.
        is_early = distant and self._caller_db is None and not self.in_talk
        if attribution is Attribution.OTHERS or is_early:
            self.hear_talk(remark.levels)
        elif attribution is Attribution.CALLER and remark.is_request and remark.levels:
            is_suspect = self.in_talk or self.is_faint(peak)
            if not (distant and self.in_talk) and (remark.is_sure or not is_suspect):
                # A cough may be the peak.
                usual_peak = median(remark.levels) + settings.PEAK_OVER_MEDIAN_DB
                self._hear_caller(min(peak, usual_peak), remark.pitch)
        elif remark.over_prompt:
            # A caller waits for answers. A voice that keeps talking through them is no caller's.
            self._unanswerable += remark.levels
            if len(self._unanswerable) * CHUNK > settings.LONGEST_UNANSWERABLE * RATE:
                self.hear_talk(self._unanswerable)
                self._unanswerable = []
        return attribution

    def _judge_distant(self, remark: Remark, peak: float) -> Attribution:
        if self._is_other_voice(remark):
            return Attribution.OTHERS
        if not remark.is_sure:
            return Attribution.OTHERS if self.in_talk or remark.over_prompt else Attribution.UNCLEAR
        is_near = self._caller_db is not None and self.below_caller(peak) < settings.NEAR_CALLER_DB
        is_near &= not self.is_faint(peak)
        is_masked = self.in_steady_talk and peak < self._talk_db + settings.ABOVE_TALK_DB
        if is_masked and not is_near and (self.is_faint(peak) or remark.is_brief):
            return Attribution.OTHERS
        if is_near or not remark.is_grave:
            return Attribution.CALLER
        return Attribution.OTHERS if self.in_talk else Attribution.UNCLEAR

    def _judge_close(self, remark: Remark, peak: float) -> Attribution:
        stranger = self._is_other_voice(remark)
        stray = remark.over_prompt and self.is_faint(peak) and not self.in_steady_talk
        if stray and remark.is_guess:
            return Attribution.OTHERS
        if not remark.is_request:
            is_talk = stray or (stranger and self.in_talk)
            return Attribution.OTHERS if is_talk else Attribution.CALLER
        if stranger and self.below_caller(peak) > settings.NEAR_CALLER_DB:
            if self.in_talk and (remark.is_grave or not remark.is_sure):
                return Attribution.OTHERS
            if remark.is_grave:
                return Attribution.UNCLEAR
        return Attribution.CALLER

    def _is_other_voice(self, remark: Remark) -> bool:
        if not (remark.pitch and self._caller_pitch):
            return False
        apart = settings.OTHER_VOICE_IF_BRIEF if remark.is_brief else settings.OTHER_VOICE_SEMITONES
        return abs(remark.pitch - self._caller_pitch) > apart
