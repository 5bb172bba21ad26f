"""Decides whether the best reading is what was said."""

import math
import re
from collections.abc import Sequence

from elvis.grammar import Recognition, Verdict, words_of
from elvis.speech.recognizers.whisper.doubt import confidence, is_rival
from elvis.speech.recognizers.whisper.readings import Reading
from elvis.speech.recognizers.whisper.search import Transcript
from elvis.speech.sounds import contrast, phoneme_count

# Weights for the log-odds that a reading was said, set on the tuning recordings.
_ALLOWANCE = 3.0
_EVIDENCE = 0.65
_MOST_EVIDENCE, _MOST_EVIDENCE_PER_PHONEME = 8.5, 1.3
_NO_SPEECH = 8.0
_LEFT_OUT_WORD, _SPARE_WORDS = 0.5, 1
_LEFT_OUT_PHONEME, _SPARE_PHONEMES = 1.3, 2
_DISSENT, _USUAL_DISSENT = 1.6, 0.2

_AS_CLEAR = 1.5
_PROBABLY_NO_SPEECH = 0.4
# Whisper's stock word for a wordless sound is "you".
_MURMUR = re.compile(r"[hm]+|u+[hm]+|[aeo]+h+|e+r+m*|hu[hm]|ugh|ahem|a?(ha)+|sh+|you")
_NODS = frozenset({"ok", "okay", "right", "yeah", "yep", "sure"})
_DENIAL = re.compile(r"\b(not|cannot|never|\w+n['’]t)\b", re.IGNORECASE)


def decide(free: Transcript, readings: Sequence[Reading], no_speech: float) -> Recognition:
    """`free` is what Whisper wrote with no grammar, and `no_speech` the belief in no words."""
    words = [word for word in words_of(free.text) if not _MURMUR.fullmatch(word)]
    if not words:  # a murmur may be a listed word, but it fills no wildcard
        readings = [r for r in readings if r.meaning and not r.wild and r.gap(free) < _AS_CLEAR]
    odds = _log_odds(readings[0], free, no_speech) if readings and free.text else -math.inf
    if odds > 0 and (best := readings[0]).meaning:
        rivals = tuple(r.meaning for r in readings[1:] if r.meaning and is_rival(r, best))
        sure = confidence(readings, free, odds)
        return Recognition(best.transcript.text, Verdict.COMPLETE, best.meaning, sure, rivals)
    if _NODS.issuperset(words) or no_speech > _PROBABLY_NO_SPEECH:
        return Recognition(free.text, Verdict.NOISE, confidence=0.0)
    if odds > 0:
        return Recognition(readings[0].transcript.text, Verdict.UNFINISHED, confidence=0.0)
    return Recognition(free.text, Verdict.OUTSIDE, confidence=0.0)


def _log_odds(reading: Reading, free: Transcript, no_speech: float) -> float:
    text, gap = reading.transcript.text, max(reading.gap(free), 0)
    if gap > _AS_CLEAR and _DENIAL.search(free.text) and not _DENIAL.search(text):
        return -math.inf
    most, size = _MOST_EVIDENCE, phoneme_count(text)
    if words_of(text) != words_of(free.text):  # a short word is easily forced onto any sound
        most = min(most, _MOST_EVIDENCE_PER_PHONEME * size)
    # Mishearing changes a little of a sentence. Other speech differs all through.
    dissent = min(contrast(text, free.text).distance / max(size, 1), 1)
    weight = 1 + _DISSENT * (dissent - _USUAL_DISSENT)
    if reading.padding:  # "why delete it" is not "hi, delete it"
        weight = max(weight, 1) + 1
    support = _ALLOWANCE + _EVIDENCE * min(reading.evidence, most)
    return support - weight * gap - _NO_SPEECH * no_speech - _left_out(text, free)


def _left_out(text: str, free: Transcript) -> float:
    """Whisper skips words too readily: "read my messages from Kim" is not "read my messages"."""
    # Each word counts once, since a free transcript can run in circles.
    kept, heard = ({*words_of(each)} - _NODS for each in (text, free.text))
    words = len(heard) - len(kept) - _SPARE_WORDS
    sounds = sum(map(phoneme_count, heard)) - sum(map(phoneme_count, kept)) - _SPARE_PHONEMES
    sureness = math.exp(free.score / len(free.tokens))
    return max(_LEFT_OUT_WORD * words, _LEFT_OUT_PHONEME * sureness * sounds, 0)
