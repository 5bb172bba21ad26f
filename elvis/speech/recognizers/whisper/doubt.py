"""How sure an accepted reading is, and which others are worth a question."""

import math
from collections.abc import Sequence

from elvis.speech.recognizers.whisper.readings import Reading
from elvis.speech.recognizers.whisper.search import Transcript
from elvis.speech.sounds import contrast

# In log-odds, set on the tuning recordings. Shares and distances are those of `contrast`.
_RIVAL = 1.5
_UNLISTED_RIVAL, _UNLISTED_RIVAL_PER_SHARE = 2.2, 8.0
_NAMESAKE, _NAMESAKE_SHARE = 3.5, 0.28
_SAME_SOUND = 0.4
_UNSURE_OF_NAME, _UNSURE_OF_TEXT = 0.9, 0.7
_PER_DISTANCE = 0.3


def is_rival(other: Reading, best: Reading) -> bool:
    behind = best.score - other.score
    if bool(other.wild) == bool(best.wild):
        return behind < _RIVAL
    apart = contrast(other.transcript.text, best.transcript.text)
    if best.wild:  # "Did you mean Padraig?" does less harm than a false "nothing from Patrick"
        return behind < (_NAMESAKE if apart.share <= _NAMESAKE_SHARE else _RIVAL)
    # A listed name never wins unasked against another that Whisper heard, and was sure of.
    clearer = best.gap(other.transcript) + _UNSURE_OF_NAME * other.transcript.score
    if clearer > 0 and apart.distance > _SAME_SOUND:
        return True
    return behind < max(_UNLISTED_RIVAL, _UNLISTED_RIVAL_PER_SHARE * apart.share)


def confidence(readings: Sequence[Reading], free: Transcript, odds: float) -> float:
    """The chance of the first reading against a rejection, the others, and the free transcript."""
    best, *others = readings
    against = [-odds, *(other.score - best.score for other in others)]
    distance = contrast(best.transcript.text, free.text).distance
    # Where no wildcard stands beside a list, the free transcript speaks for unlisted words.
    wildcard = any(r.wild and r.meaning and r.gap(free) < _RIVAL for r in readings)
    if distance > _SAME_SOUND and not wildcard:
        against.append(best.gap(free) + _UNSURE_OF_TEXT * free.score + _PER_DISTANCE * distance)
    return 1 / (1 + sum(math.exp(min(each, 50)) for each in against))
