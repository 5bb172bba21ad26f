"""Decides between a listed name and a wildcard's: is Whisper's "Niren" the sender Niran?

Whisper spells an unusual name badly, unless it has just read it. So it is shown the few names in
question, listed or not, and hears the sound again.
"""

from collections.abc import Callable

from elvis.asr.g2p import contrast, in_latin, phoneme_count
from elvis.asr.whisper.model import Speller
from elvis.asr.whisper.rescoring import SAME_SOUND, Hypothesis, best_first
from elvis.nlu import words_of

Rehearing = Callable[[str, list[str]], list[float]]
"""Given a prompt, the log-probability of each text."""

_LISTED, _BEHIND = 3, 5.0
_CLEAR_LEAD = 6.0
_AMONG_LISTED = 0.5

# A logistic regression for the log-odds of the listed name, fitted to the tuning voices.
_SCORE, _REHEARD, _PHONEME = 0.25, 0.35, 0.35
_LEAST_REHEARD, _MOST_REHEARD, _MOST_PHONEMES = -14.0, 4.0, 10

_ASK, _SERVE, _BEYOND_DOUBT = 1.0, 2.5, 4.0
_SURE_OF_WORDS, _OWN_LEAD = -1.0, 2.0


def settle(
    ranked: list[Hypothesis], rehear: Rehearing, speller: Speller
) -> list[Hypothesis] | None:
    """The hypotheses ranked anew, or None if they hold no such doubt."""
    wild = next((g for g in ranked if g.meaning and len(g.meaning.free_slots) == 1), None)
    if not (wild and wild.meaning):
        return None
    (slot,) = wild.meaning.free_slots
    listed = [g for g in ranked if g.meaning and not g.wild and slot in g.meaning.slots][:_LISTED]
    if not listed or ranked[0] not in (wild, listed[0]):
        return None
    if listed[0].gap(wild.transcript) < 0 and listed[0].score - wild.score > _CLEAR_LEAD:
        return None
    listed = [g for g in listed if g.score > listed[0].score - _BEHIND]
    prompt = ", ".join(sorted({_name(g, slot) for g in (wild, *listed)})) + "."
    *again, wild_again = rehear(prompt, [_latin(g.transcript.text) for g in (*listed, wild)])
    scores = [g.score + _AMONG_LISTED * new for g, new in zip(listed, again, strict=True)]
    place = scores.index(max(scores))
    odds = _log_odds(listed[place], wild, slot, again[place] - wild_again)
    if odds < _BEYOND_DOUBT and _is_other_name(wild, listed[place], slot, speller):
        odds = min(odds, _ASK)
    top = ranked[0].score + min(odds, 0)  # that of the best listed name
    settled = [
        *(g._replace(score=top + s - max(scores)) for g, s in zip(listed, scores, strict=True)),
        wild._replace(score=top - odds),
    ]
    # Whatever else was in the running stays behind the one of its own kind.
    falls = {False: max(listed[0].score - top, 0), True: max(wild.score - top + odds, 0)}
    rest = [g for g in ranked if g not in (wild, *listed)]
    return best_first(
        [g._replace(reheard=True) for g in settled]
        + [g._replace(score=g.score - falls[bool(g.wild)]) for g in rest]
    )


def _log_odds(listed: Hypothesis, wild: Hypothesis, slot: str, reheard: float) -> float:
    odds = (
        _SCORE * (listed.score - wild.score)
        + _REHEARD * min(max(reheard, _LEAST_REHEARD), _MOST_REHEARD)
        + _PHONEME * min(phoneme_count(_name(listed, slot)), _MOST_PHONEMES)
    )
    if contrast(listed.transcript.text, wild.transcript.text).distance:
        return odds
    return max(odds, _SERVE)  # nobody could hear which is meant, and only one of them has written


def _is_other_name(wild: Hypothesis, listed: Hypothesis, slot: str, speller: Speller) -> bool:
    """Whether Whisper may well have heard a common name, which is then no misspelling."""
    name, lead = _name(wild, slot), -listed.gap(wild.transcript)
    is_common = name[:1].isupper() and len(speller.tokens(f" {name}")) == 1
    is_heard = wild.transcript.score > _SURE_OF_WORDS or 0 < lead < _OWN_LEAD
    apart = contrast(listed.transcript.text, wild.transcript.text).distance
    return is_common and is_heard and apart > SAME_SOUND


def _name(guess: Hypothesis, slot: str) -> str:
    """The words that fill the slot, or all of them if its value is something else."""
    value, text = str(guess.meaning.slots[slot]) if guess.meaning else "", guess.transcript.text
    return _latin(value if {*words_of(value)} <= {*words_of(text)} else text)


def _latin(text: str) -> str:
    return " ".join(map(in_latin, text.strip('".?!').split()))
