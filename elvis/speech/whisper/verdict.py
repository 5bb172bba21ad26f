"""Decides whether the best reading is what was said."""

import math
import re
from collections.abc import Sequence

from elvis.grammar import Recognition, Verdict, words_of
from elvis.speech.sounds import phonemes
from elvis.speech.whisper.readings import Reading
from elvis.speech.whisper.search import Transcript

# Weights for the log-odds that a reading was said, from a logistic fit on the tuning recordings.
_ALLOWANCE = 3.0
_EVIDENCE = 0.65
_MOST_EVIDENCE, _MOST_EVIDENCE_PER_PHONEME = 8.5, 1.3
_NO_SPEECH = 8.0
_LEFT_OUT_WORD = 0.5

_RIVAL = 1.5  # a meaning whose score is this close to the best is worth a question
_CLEARER = 2.0
_UNLISTED = 4.0
_PROBABLY_NO_SPEECH = 0.4
# Whisper's stock word for a wordless sound is "you".
_MURMUR = re.compile(r"[hm]+|u+[hm]+|[aeo]+h+|e+r+m*|hu[hm]|ugh|ahem|a?(ha)+|sh+|you")
_NODS = frozenset({"ok", "okay", "right", "yeah", "yep", "sure"})


def decide(free: Transcript, readings: Sequence[Reading], no_speech: float) -> Recognition:
    """`free` is what Whisper wrote with no grammar, and `no_speech` the belief in no words."""
    words = [word for word in words_of(free.text) if not _MURMUR.fullmatch(word)]
    if not words:  # a murmur may be a listed word, but it fills no wildcard
        readings = [r for r in readings if _is_listed(r) and _gap(r, free) < _RIVAL]
    odds = _log_odds(readings[0], free, no_speech) if readings and free.text else -math.inf
    if odds > 0 and readings[0].meaning:
        return _accept(readings, free, odds)
    if _NODS.issuperset(words) or no_speech > _PROBABLY_NO_SPEECH:
        return Recognition(free.text, Verdict.NOISE, confidence=0.0)
    if odds > 0:
        return Recognition(readings[0].transcript.text, Verdict.UNFINISHED, confidence=0.0)
    return Recognition(free.text, Verdict.OUTSIDE, confidence=0.0)


def _log_odds(reading: Reading, free: Transcript, no_speech: float) -> float:
    words = words_of(reading.transcript.text)
    most = _MOST_EVIDENCE
    if words != words_of(free.text):  # a short word is easily forced onto any sound
        most = min(most, _MOST_EVIDENCE_PER_PHONEME * len("".join(map(phonemes, words))))
    left_out = max(len(words_of(free.text)) - len(words) - 1, 0)
    support = _ALLOWANCE + _EVIDENCE * min(reading.evidence, most)
    return support - _gap(reading, free) - _NO_SPEECH * no_speech - _LEFT_OUT_WORD * left_out


def _accept(readings: Sequence[Reading], free: Transcript, odds: float) -> Recognition:
    best, *others = readings
    rivals = tuple(other.meaning for other in others if other.meaning and _is_rival(other, best))
    against = [-odds, *(other.score - best.score for other in others)]
    against.append(_gap(best, free) + free.score - _UNLISTED)  # Whisper is sure of other words
    confidence = 1 / (1 + sum(map(math.exp, against)))
    return Recognition(best.transcript.text, Verdict.COMPLETE, best.meaning, confidence, rivals)


def _is_rival(other: Reading, best: Reading) -> bool:
    # A listed name may win on its merits, but never unasked against one heard far more clearly.
    clearer = other.transcript.score > best.transcript.score + _CLEARER
    return other.score > best.score - _RIVAL or (clearer and _wildcards(other) > _wildcards(best))


def _gap(reading: Reading, free: Transcript) -> float:
    return free.score - reading.transcript.score


def _is_listed(reading: Reading) -> bool:
    return reading.meaning is not None and not reading.meaning.free_slots


def _wildcards(reading: Reading) -> int:
    return len(reading.meaning.free_slots) if reading.meaning else 0
