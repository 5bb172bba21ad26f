"""Decides whether the best reading is what was said."""

import math
import re
from collections.abc import Sequence

from elvis.grammar import Recognition, Verdict, words_of
from elvis.speech.whisper.readings import Reading
from elvis.speech.whisper.search import Transcript

# The log-odds that a reading was said, with weights from a logistic fit, rounded.
_ALLOWANCE = 3.0
_EVIDENCE, _MOST_EVIDENCE = 0.65, 10.0
_NO_SPEECH = 10.0
_LEFT_OUT_WORD = 0.5

RIVAL = 1.5
"""A meaning whose score is this close to the best is worth a question."""
CLEARER = 2.5
_PROBABLY_NO_SPEECH = 0.4
_MURMUR = re.compile(r"[hm]+|u+[hm]+|[aeo]+h+|e+r+m*|huh|hum|ugh|ahem|(ha)+|sh+|you")


def decide(free: Transcript, readings: Sequence[Reading], no_speech: float) -> Recognition:
    """`free` is what Whisper wrote with no grammar, and `no_speech` its belief in no words."""
    murmur = all(map(_MURMUR.fullmatch, words_of(free.text)))
    if murmur:  # it may be a listed word, but it starts no sentence and fills no wildcard
        readings = [r for r in readings if r.meaning and not r.meaning.free_slots]
    if not (free.text and readings) or (odds := _log_odds(readings[0], free, no_speech)) < 0:
        is_noise = murmur or no_speech > _PROBABLY_NO_SPEECH
        return Recognition(free.text, Verdict.NOISE if is_noise else Verdict.OUTSIDE, None, 0.0)
    best, *others = readings
    if best.meaning is None:
        return Recognition(best.transcript.text, Verdict.UNFINISHED, None, 0.0)
    rivals = tuple(other.meaning for other in others if other.meaning and _rivals(other, best))
    doubt = math.exp(-odds) + sum(math.exp(other.score - best.score) for other in others)
    # The grammar may simply lack what Whisper is sure of.
    doubt += math.exp(2 * free.score - best.transcript.score - _ALLOWANCE - 1)
    return Recognition(
        best.transcript.text, Verdict.COMPLETE, best.meaning, 1 / (1 + doubt), rivals
    )


def _rivals(other: Reading, best: Reading) -> bool:
    if other.score > best.score - RIVAL:
        return True
    # A listed name may win on its merits, but never unasked against one heard far more clearly.
    unlisted = other.meaning and best.meaning and other.meaning.free_slots - best.meaning.free_slots
    return bool(unlisted) and other.transcript.score > best.transcript.score + CLEARER


def _log_odds(reading: Reading, free: Transcript, no_speech: float) -> float:
    left_out = len(words_of(free.text)) - len(words_of(reading.transcript.text))
    return (
        _ALLOWANCE
        + reading.transcript.score
        - free.score
        + _EVIDENCE * min(reading.evidence, _MOST_EVIDENCE)
        - _NO_SPEECH * no_speech
        - _LEFT_OUT_WORD * max(left_out - 1, 0)
    )
