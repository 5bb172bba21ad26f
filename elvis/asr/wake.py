"""Wake-phrase detection: finds a phrase of the user's choice in an endless stream of sound.

The VAD picks short windows of speech, and wake_scoring.py judges each. Only the last few seconds
of sound are held, in memory. Positions count the stream's samples.
"""

import logging
import re
import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np

from elvis.asr.g2p import in_latin
from elvis.asr.wake_scoring import NEAR, PhraseScorer, Transcribed, align, phonemes_of, rows_of
from elvis.asr.whisper.model import FRAME, Network, Speller
from elvis.audio.pcm import RATE, Samples, length, silence
from elvis.audio.vad import CHUNK, VoiceActivityDetector
from elvis.errors import ElvisError
from elvis.tts.voice import Voice, synthesize

_FEWEST_PHONEMES, _SAFE_PHONEMES, _MOST_PHONEMES = 4, 6, 36
_MOST_CHARACTERS = 100
_SPARE_WORDS = 1
_FRAMES_PER_PHONEME = 3
"""Of the encoder, in fast speech."""
_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
_NO_VOWEL = re.compile(r"[b-df-hj-np-tv-xz]{4,}|.*(\D)\1{3}.*")
_ADVICE = 'Choose three to six syllables, such as "hey Elvis".'

_VOICED = 0.2
_SILENT_DB = -70.0
# In seconds
_LEAD_IN = 0.7
"""In noise the VAD can miss the whole first syllable."""
_PAUSE = 0.28
_APART = 0.9
"""Speech after a shorter gap may be the rest of the phrase: "hey ... Elvis"."""
_HOP = 1.5
"""How often speech without a pause is judged."""
_LEAST_VOICE = 0.09
_SPAN, _SPAN_PER_PHONEME = 1.0, 0.1
_EDGE, _BEYOND_EDGE = 0.15, 0.4
_SHORTEST_WINDOW = 0.4
_SAME_WAKE = 0.6

log = logging.getLogger(__name__)


def checked_phrase(text: str) -> str:
    """The words of a wake phrase. One that cannot work is refused, and a risky one warned of."""
    if len(text) > _MOST_CHARACTERS:
        raise ElvisError(f"The wake phrase is too long. {_ADVICE}")
    words = [in_latin(word) for word in _WORD.findall(unicodedata.normalize("NFC", text))]
    if not words:
        raise ElvisError(f"The wake phrase has no words. {_ADVICE}")
    for word in words:
        if not phonemes_of(word) or _NO_VOWEL.fullmatch(word if word.isupper() else word.lower()):
            raise ElvisError(
                f"ELVIS cannot tell how to say '{word}' in the wake phrase. Spell it as it sounds."
            )
    phrase = " ".join(words)
    size = len(phonemes_of(phrase))
    if not _FEWEST_PHONEMES <= size <= _MOST_PHONEMES:
        fault = "long" if size > _MOST_PHONEMES else "short to tell from other speech"
        raise ElvisError(f"The wake phrase '{phrase}' is too {fault}. {_ADVICE}")
    if size < _SAFE_PHONEMES:
        log.warning(
            "The wake phrase '%s' is short, so other words may wake ELVIS. %s", phrase, _ADVICE
        )
    return phrase


class Found(NamedTuple):
    """The samples at which the phrase starts and ends."""

    start: int
    end: int


class WakePhrase:
    """A checked phrase, with all that is needed to find it in sound. Any thread may use it."""

    def __init__(self, text: str, network: Network, speller: Speller, voice: Voice) -> None:
        self.text = text
        self.span = _SPAN + _SPAN_PER_PHONEME * len(phonemes_of(text))
        """Seconds that a slow speaker may take to say it."""
        self.scorer = PhraseScorer(text, network, speller)
        lead_in, said = silence(_LEAD_IN), np.trim_zeros(synthesize(voice, text))
        example = self.scorer.transcribe(np.concatenate([lead_in, said]))
        self._example = rows_of(example.sound, example.audio)[len(lead_in) // FRAME :]
        if not len(self._example):
            raise ElvisError(f"The voice cannot say the wake phrase '{text}'. {_ADVICE}")
        if self.scorer.best_match(example).log_odds <= 0:
            log.warning(
                "'%s' is hard to recognise, so ELVIS may sleep through it. %s", text, _ADVICE
            )

    def may_be_in(self, text: str) -> bool:
        """Whether some of these words sound near enough to be taken for the phrase."""
        words = list(map(phonemes_of, text.split()))
        return any(self.scorer.nearest(words[n:])[0] <= NEAR for n in range(len(words)))

    def may_begin(self, text: str) -> bool:
        return self.may_be_in(" ".join(text.split()[: len(self.text.split()) + _SPARE_WORDS]))

    def find(self, heard: Transcribed) -> Found | None:
        match = self.scorer.best_match(heard)
        if match.log_odds <= 0:
            return None
        rows = rows_of(heard.sound, heard.audio)
        # The other words need their time, unless that would leave none for the phrase.
        before, after = (_FRAMES_PER_PHONEME * count for count in (match.before, match.after))
        if before + after + len(self._example) > len(rows):
            before, after = min(before, max(len(rows) - len(self._example), 0)), 0
        start, end = align(self._example, rows[before : len(rows) - after])
        return Found((before + start) * FRAME, (before + end) * FRAME)


@dataclass(frozen=True)
class Window:
    """A stretch of speech to be searched for the phrase."""

    audio: Samples
    start: int
    ends_in_pause: bool


class SpeechWindows:
    """Cuts speech into windows that overlap, so that any `span` seconds lie whole in one."""

    def __init__(self, span: float) -> None:
        self._vad = VoiceActivityDetector(_SILENT_DB)
        self._span = length(span)
        self._chunks = deque[Samples](maxlen=length(span + _HOP + _PAUSE) // CHUNK + 1)
        # Whisper distrusts a word that starts in the first frame.
        self._chunks.extend(np.zeros((length(_LEAD_IN) // CHUNK + 1, CHUNK), np.float32))
        self._part = np.zeros(0, np.float32)
        self._now = self._start = self._voice = 0
        self._voiced_at = -length(_APART)
        self._unjudged: int | None = None
        """Where the speech begins that no window has held yet."""

    def add(self, samples: Samples) -> Iterator[Window]:
        joined = np.concatenate([self._part, samples])
        whole = len(joined) - len(joined) % CHUNK
        self._part = joined[whole:]
        for chunk in joined[:whole].reshape(-1, CHUNK):
            self._chunks.append(chunk)
            self._now += CHUNK
            if window := self._follow(self._vad(chunk)[0] >= _VOICED):
                yield window

    def _follow(self, voiced: bool) -> Window | None:
        if voiced:
            if self._now - self._voiced_at > length(_APART):
                self._start, self._voice = self._now - CHUNK - length(_LEAD_IN), 0
            self._voiced_at = self._now
            self._voice += CHUNK
            self._unjudged = self._unjudged or self._now
        if self._unjudged is None:
            return None
        pauses = self._now - self._voiced_at >= length(_PAUSE)
        if not pauses and not (voiced and self._now - self._unjudged >= length(_HOP)):
            return None
        start = max(self._start, self._unjudged - self._span)
        self._unjudged = None if pauses else self._now
        if self._voice < length(_LEAST_VOICE):
            return None
        audio = np.concatenate(self._chunks)[start - self._now :]
        return Window(audio, self._now - len(audio), pauses)


@dataclass(frozen=True)
class Wake:
    """One saying of the phrase."""

    sound: Samples
    end: int


class WakeDetector:
    """Follows one stream. `windows` is cheap enough for the audio thread, and `judge` is not."""

    def __init__(self, phrase: WakePhrase) -> None:
        self._phrase = phrase
        self.windows = SpeechWindows(phrase.span).add
        self._woke_at = -RATE
        self._cut_short: Window | None = None

    def judge(self, window: Window, heard: Transcribed | None = None) -> Wake | None:
        """Takes the windows in order. `heard` spares the work of transcribing this one again."""
        cut, self._cut_short = self._cut_short, None
        if cut and (overlap := cut.start + len(cut.audio) - window.start) >= 0:
            audio = np.concatenate([cut.audio, window.audio[overlap:][: length(_BEYOND_EDGE)]])
            if wake := self._judge(Window(audio, cut.start, ends_in_pause=True)):
                return wake
        return self._judge(window, heard)

    def _judge(self, window: Window, heard: Transcribed | None = None) -> Wake | None:
        audio, offset = window.audio, window.start
        if (used := self._woke_at - offset) > 0:
            audio, offset, heard = audio[used:], self._woke_at, None
        if len(audio) < length(_SHORTEST_WINDOW):
            return None
        if not (found := self._phrase.find(heard or self._phrase.scorer.transcribe(audio))):
            return None
        start, end = found
        if not window.ends_in_pause and not self._is_whole(audio, found):
            self._cut_short = window  # The word may go on, so it is judged with what follows.
            return None
        is_new, self._woke_at = offset + end - self._woke_at > length(_SAME_WAKE), offset + end
        return Wake(audio[start:end], offset + end) if is_new else None

    def _is_whole(self, audio: Samples, found: Found) -> bool:
        """A phrase that the window's edge has cut is found at that edge, or at a wrong place."""
        if len(audio) - found.end < length(_EDGE):
            return False
        around = audio[max(found.start - length(_LEAD_IN), 0) : found.end + length(_EDGE)]
        scorer = self._phrase.scorer
        return scorer.best_match(scorer.transcribe(around)).log_odds > 0


def wakes_in(blocks: Iterable[Samples], phrase: WakePhrase) -> list[float]:
    """The seconds of a recording at which the phrase has just been said."""
    detector = WakeDetector(phrase)
    windows = chain.from_iterable(map(detector.windows, chain(blocks, [silence(_APART)])))
    return [wake.end / RATE for wake in map(detector.judge, windows) if wake]
