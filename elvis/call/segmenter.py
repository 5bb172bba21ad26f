"""The first half of endpointing: finds utterances in the stream of sound, by VAD and level.

endpointer.py decides when one is over. Positions count the call's samples.
"""

from collections import deque
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from elvis.audio.aec import Cleaned
from elvis.audio.pcm import FRAME, RATE, Samples, length, level
from elvis.audio.pitch import WINDOW, is_vowel
from elvis.audio.vad import CHUNK, VoiceActivityDetector
from elvis.call import settings
from elvis.call.speakers import Speakers

_FRAMES_IN_CHUNK = CHUNK // FRAME
_RISE = 8
"""The latest frames, which may hold the sound's own soft start."""
_ATTACK = 2
"""The frames in which a bang reaches its full level."""
_SOFT_FRAMES, _AUDIBLE_DB = 20, 12.0
"""Where, before the VAD fires, a first consonant may lie, and how far above the noise."""
_MUTED = np.zeros(FRAME, np.float32)


class OnsetDetector:
    """Notices the start of a vowel in about 50 ms, where the VAD needs 100.

    A vowel swells and has a pitch. A bang, a clink or a cough is loudest as it begins.
    """

    def __init__(self) -> None:
        self._levels = deque[float](maxlen=length(settings.ONSET_MEMORY) // FRAME)
        self._window = deque([_MUTED] * (WINDOW // FRAME), maxlen=WINDOW // FRAME)
        self._noise_db: float | None = None
        self._attack_db, self._swelled = 0.0, False
        self._loud_frames = self._sudden_for = self._vowel_for = 0

    @property
    def sudden(self) -> bool:
        """A sound that is louder than all recent noise has just begun."""
        return self._sudden_for > 0

    @property
    def vowel(self) -> bool:
        return self._vowel_for > 0

    @property
    def belief(self) -> float:
        """What the way in which the sound began says for or against a voice."""
        if self.vowel:
            return settings.BELIEF_IN_VOWEL
        return settings.BELIEF_IN_BANG if self.sudden and not self._swelled else 0.0

    def add(self, frame: Cleaned) -> None:
        """Takes every frame until the sound is confirmed as speech."""
        now = level(frame.samples)
        self._levels.append(now)
        self._window.append(frame.samples)
        self._noise_db = None
        self._sudden_for -= 1
        self._vowel_for -= 1
        loud = not frame.is_echo and self.stands_out(now)
        self._loud_frames = self._loud_frames + 1 if loud else 0
        if self._loud_frames == _ATTACK and not self.sudden:
            self._sudden_for = length(settings.ONSET_WAIT) // FRAME
            self._attack_db, self._swelled = max(now, self._levels[-2]), now < settings.BANG_DB
        swells = loud and self.sudden and now > self._attack_db + settings.VOWEL_SWELLS_DB
        self._swelled |= swells
        if swells and not self.vowel and is_vowel(np.concatenate(self._window)):
            self._vowel_for = length(settings.ONSET_WAIT) // FRAME

    def confirm(self) -> None:
        """The sound was speech, so it is not remembered as noise."""
        self._sudden_for = self._vowel_for = 0
        self._noise_db = None
        for _ in range(min(length(settings.LEAD_IN) // FRAME, len(self._levels))):
            self._levels.pop()

    def stands_out(self, db: float) -> bool:
        if db < settings.ONSET_QUIETEST_DB:
            return False
        if self._noise_db is None:
            earlier = islice(self._levels, max(len(self._levels) - _RISE, 0))
            self._noise_db = max(earlier, default=0.0)
        return db > self._noise_db + settings.ONSET_ABOVE_NOISE_DB


@dataclass
class Utterance:
    """A stretch of speech, which grows until the endpointer closes it."""

    start: int
    end: int
    """Where its latest voiced sound ended."""
    frames: list[Samples]
    frames_start: int
    levels: list[float] = field(default_factory=list)
    """Of its voiced chunks, in dB."""
    peak: float = -100.0
    amid_echo: bool = False
    out_of_turn: bool = False
    """It was under way as the call began."""
    belief: float = 0.0
    """How sure the VAD has been of it, summed over its chunks."""
    tilts: list[float] = field(default_factory=list)
    """The treble's share at each of its first loud moments, in dB."""
    vowels: int = 0
    """How many of its first chunks held one."""
    longest_pause: float = 0.0
    lead_out: float = settings.LEAD_OUT

    @property
    def voiced(self) -> float:
        """Seconds."""
        return len(self.levels) * CHUNK / RATE

    @property
    def is_wordless(self) -> bool:
        """Words soon hold a vowel, which a clatter lacks, and change timbre, as a hum does not."""
        if self.voiced > settings.LONGEST_STRAY_SOUND:
            return False
        timbre = max(self.tilts, default=0) - min(self.tilts, default=0)
        return self.vowels < settings.FEWEST_VOWEL_CHUNKS or timbre < settings.ARTICULATED_DB

    def audio(self) -> Samples:
        return np.concatenate(self.frames)[: self.end + length(self.lead_out) - self.frames_start]

    def mute(self, start: int, end: int) -> None:
        """Keeps other people's words, between the caller's, from the recogniser."""
        first, last = (max((at - self.frames_start) // FRAME, 0) for at in (start, end))
        self.frames[first:last] = [_MUTED] * len(self.frames[first:last])


def _tilt(sound: Samples) -> float:
    return level(np.diff(sound)) - level(sound)


class SpeechSegmenter:
    """Opens an utterance when somebody starts to speak, and measures the pauses in it."""

    def __init__(self, speakers: Speakers) -> None:
        self.utterance: Utterance | None = None
        self.level = -100.0
        self.quiet = settings.QUIETEST_DB
        """The level below which sound is only the line's steady noise."""
        self.onset = OnsetDetector()
        self._speakers = speakers
        self._vad = VoiceActivityDetector(settings.QUIETEST_DB, on_line=True)
        self._recent: deque[Cleaned] = deque(maxlen=length(settings.LEAD_IN) // FRAME)
        self._levels = deque([self.level], maxlen=length(settings.NOISE_MEMORY) // CHUNK)
        self._heard = self._judged = self._voiced_at = self._loud_at = self._soft_chunks = 0
        self._awaits_pause = False

    @property
    def pause(self) -> float:
        """Seconds since the last voiced sound."""
        return (self._judged - self._voiced_at) / RATE

    @property
    def is_distant(self) -> bool:
        """Whether the open utterance is, so far, likelier to be someone else's."""
        if not (utterance := self.utterance):
            return False
        return self._speakers.is_distant(utterance.peak, out_of_turn=utterance.out_of_turn)

    def add(self, frame: Cleaned, *, over_prompt: bool = False) -> None:
        if frame.new_echo:
            self.drop()
            self._recent.clear()
        self._heard += FRAME
        self._recent.append(frame)
        if self.utterance:
            self.utterance.frames.append(frame.samples)
        else:
            self.onset.add(frame)
        for probability in self._vad(frame.samples):
            self._judged += CHUNK
            self._judge(probability, over_prompt)

    def drop(self, *, until_pause: bool = False) -> None:
        """Closes the utterance. With `until_pause`, the rest of it opens no new one."""
        self.utterance = None
        self._awaits_pause = until_pause

    def _judge(self, probability: float, over_prompt: bool) -> None:
        self.level = self._vad.level
        self._levels.append(self.level)
        self.quiet = max(min(self._levels) + settings.ABOVE_NOISE_DB, settings.QUIETEST_DB)
        self._vad.silent_db = self.quiet
        self._speakers.tick()
        if self.level > self.quiet:
            latest = islice(reversed(self._recent), _FRAMES_IN_CHUNK)
            not_echo = sum(not frame.is_echo for frame in latest) > 1
            if (not_echo or self._near_peak()) and self._is_voiced(probability, over_prompt):
                if not self._is_talk():
                    if not self._awaits_pause:
                        self._extend(probability, not_echo)
                    self._voiced_at = self._judged if not self._trails_off() else self._loud_at
                    return
                if not self.utterance and self.pause > settings.PAUSE_NOISE:
                    self._speakers.hear_talk([self.level])
        if self.pause > settings.PAUSE_NOISE:
            self._awaits_pause = False

    def _near_peak(self) -> bool:
        """Once the caller has been told from the echo, sound about as loud is the caller's too."""
        return self.level > self.utterance.peak - settings.NEAR_PEAK_DB if self.utterance else False

    def _is_voiced(self, probability: float, over_prompt: bool) -> bool:
        if self.utterance:
            if self._near_peak() and self.onset.stands_out(self.level):
                return True
            audible = self.level > self.utterance.peak - settings.BELOW_PEAK_DB
            return audible and probability >= settings.SPEECH_GOES_ON
        if self.onset.sudden:
            return probability >= settings.SPEECH_STARTS_SUDDENLY
        in_noise = over_prompt and not self._speakers.in_talk
        return probability >= (
            settings.SPEECH_STARTS_IN_NOISE if in_noise else settings.SPEECH_STARTS
        )

    def _is_talk(self) -> bool:
        if self.utterance:
            return self.level < self._speakers.least_in(self.utterance.peak)
        return self.level < self._speakers.gate_db

    def _extend(self, probability: float, not_echo: bool) -> None:
        if self.utterance and not_echo and (earlier := self._talked_over(self.utterance)):
            self._speakers.hear_talk(earlier)
            self.utterance = None
        utterance = self.utterance = self.utterance or self._open()
        if utterance.levels:
            utterance.longest_pause = max(utterance.longest_pause, self.pause - CHUNK / RATE)
            if self._speakers.least_in(utterance.peak) > self.quiet:
                margin = length(settings.MARGIN_IN_TALK)
                utterance.mute(utterance.end + margin, self._judged - margin)
        utterance.end = self._judged
        if probability >= settings.SPEECH_STARTS:
            utterance.belief += probability
        if not_echo:
            utterance.levels.append(self.level)
            utterance.peak = max(utterance.peak, self.level)
        if utterance.is_wordless:
            window = np.concatenate(utterance.frames[-WINDOW // FRAME :])
            utterance.vowels += len(window) == WINDOW and is_vowel(window)
            piece = np.concatenate(utterance.frames[-2:])
            if level(piece) > utterance.peak - settings.HUM_FADES_DB:
                utterance.tilts.append(_tilt(piece))

    def _open(self) -> Utterance:
        lead_in = [frame.samples for frame in self._recent]
        start = max(self._judged - 2 * CHUNK, 0)  # the VAD is about a chunk late
        utterance = Utterance(start, start, lead_in, self._heard - len(lead_in) * FRAME)
        utterance.amid_echo = any(frame.is_echo for frame in self._recent)
        utterance.out_of_turn = start < length(settings.BEFORE_GREETING)
        utterance.belief, utterance.vowels = self.onset.belief, int(self.onset.vowel)
        for at in range(max(len(lead_in) - _SOFT_FRAMES, 0), len(lead_in) - 1, 2):
            if level(piece := np.concatenate(lead_in[at : at + 2])) > self.quiet + _AUDIBLE_DB:
                utterance.tilts.append(_tilt(piece))
        self.onset.confirm()
        if self._speakers.in_talk:
            utterance.lead_out = settings.MARGIN_IN_TALK
            utterance.mute(0, self._judged - length(settings.MARGIN_IN_TALK))
        return utterance

    def _talked_over(self, utterance: Utterance) -> list[float]:
        """The levels of the utterance so far, if a far louder voice has just cut in on it."""
        if self.level <= utterance.peak:
            return []
        rising = max(length(settings.SOFT_START) - (self._judged - utterance.end), 0) // CHUNK
        earlier = utterance.levels[: max(len(utterance.levels) - rising, 0)]
        if len(earlier) * CHUNK < length(settings.SOFT_START):
            return []
        peak = max(earlier)
        cuts_in = self.level > peak + settings.DISTANT_DB - 3 * self._speakers.in_talk
        return earlier if cuts_in and self._speakers.is_faint(peak) else []

    def _trails_off(self) -> bool:
        """Ends the utterance at its last loud sound, once a far softer voice has run on from it."""
        if not (utterance := self.utterance):
            return False
        # A cough can be the peak, so what is known of the caller counts too.
        peak = utterance.peak + min(self._speakers.below_caller(utterance.peak), 0)
        if self.level > peak - settings.OTHER_TALKER_DB or len(utterance.levels) < 2:
            self._loud_at, self._soft_chunks = self._judged, 0
            return False
        self._soft_chunks += 1
        if self._soft_chunks * CHUNK < length(settings.LONGEST_SOFT_ENDING):
            return False
        self._speakers.hear_talk(utterance.levels[-self._soft_chunks :])
        del utterance.levels[-self._soft_chunks :]
        utterance.end, self._soft_chunks = self._loud_at, 0
        return True
