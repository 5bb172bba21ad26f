"""Decides between a listed name and a wildcard's: is Whisper's "Niren" the sender Niran?

Whisper spells an unusual name badly, unless it has just read it. So it is shown the listed name,
and hears the sound again. If it still will not write that name, somebody else was meant.
"""

from collections.abc import Callable
from typing import NamedTuple

from elvis.asr.g2p import contrast, in_latin, phoneme_count
from elvis.asr.whisper.model import Speller
from elvis.asr.whisper.rescoring import SAME_SOUND, Hypothesis, best_first
from elvis.nlu import words_of

_PROMPT = "{0} is here. Hello, {0}. This is from {0}."
_CLEAR_LEAD, _PLAIN_SCORE = 6.0, 0.4

# A logistic regression for the log-odds of the listed name, fitted to the tuning voices.
_PRIOR, _SCORE, _REHEARD, _PHONEME, _EXTRA_TOKEN = 0.2, 0.33, 0.39, 0.39, 0.37
_LEAST_REHEARD, _MOST_PHONEMES, _EXTRA_TOKENS = -14.0, 10, (-2, 3)

_ASK, _SERVE, _BEYOND_DOUBT = 1.0, 2.5, 4.0
"""Log-odds. Between -_ASK and _ASK a call is sure to ask, and at _SERVE it is sure not to."""
_SURE_OF_WORDS, _CLOSE, _FAR_APART = -1.0, 2.0, 1.5


def settle(
    ranked: list[Hypothesis], speller: Speller, rehear: Callable[[str, str], float]
) -> list[Hypothesis] | None:
    """The hypotheses ranked anew, or None if they hold no such doubt.

    `rehear` takes a prompt and a text, and gives the text's log-probability.
    """
    wild = next((g for g in ranked if g.meaning and len(g.meaning.free_slots) == 1), None)
    if not (wild and wild.meaning):
        return None
    (slot,) = wild.meaning.free_slots
    names = [g for g in ranked if g.meaning and not g.wild and slot in g.meaning.slots]
    if not names or ranked[0] not in (wild, names[0]):
        return None
    rest = [g for g in ranked if g not in (wild, *names)]
    listed, *others = _by_plain_score(names)
    if listed.gap(wild.transcript) < 0 and listed.score - wild.score > _CLEAR_LEAD:
        return None
    contest = _Contest(listed, wild, _name(listed, slot), _name(wild, slot), speller)
    reheard = rehear(_PROMPT.format(contest.name), _latin(listed.transcript.text))
    odds, top = contest.log_odds(reheard), ranked[0].score
    # Other names keep their distance from the listed one. Nothing else gains by what was learnt.
    shifts = {False: top + min(odds, 0) - listed.score, True: top - max(odds, 0) - wild.score}
    return best_first(
        [g._replace(score=g.score + shifts[bool(g.wild)], reheard=True) for g in (listed, wild)]
        + [g._replace(score=g.score + shifts[False]) for g in others]
        + [g._replace(score=g.score + min(shifts[bool(g.wild)], 0)) for g in rest]
    )


def _by_plain_score(names: list[Hypothesis]) -> list[Hypothesis]:
    """Among many rare names, some gain too much by their rarity: "Padraig Kang" over "Padraig"."""
    scores = [g.score + _PLAIN_SCORE * g.transcript.score for g in names]
    pairs = zip(names, scores, strict=True)
    return best_first([g._replace(score=names[0].score + s - max(scores)) for g, s in pairs])


class _Contest(NamedTuple):
    listed: Hypothesis
    wild: Hypothesis
    name: str
    wild_name: str
    speller: Speller

    def log_odds(self, reheard: float) -> float:
        lead = self.listed.score - self.wild.score
        fewest, most = _EXTRA_TOKENS
        extra_tokens = self._size(self.name) - self._size(self.wild_name)
        odds = (
            _PRIOR
            + _SCORE * lead
            + _REHEARD * max(reheard, _LEAST_REHEARD)
            + _PHONEME * min(phoneme_count(self.name), _MOST_PHONEMES)
            + _EXTRA_TOKEN * min(max(extra_tokens, fewest), most)
        )
        apart = contrast(self.listed.transcript.text, self.wild.transcript.text).distance
        is_other = self._is_other_name(apart)
        if is_other and apart > _FAR_APART:
            odds = min(odds, -_ASK / 2)
        elif self.listed.padding or (is_other and odds < _BEYOND_DOUBT):
            odds = min(odds, _ASK)  # with padding, "Njeri" would be "and Jerry"
        elif not apart:  # nobody could hear which is meant, and only one of them has written
            odds = max(odds, _SERVE)
        # Noise lowers the second hearing of any text, which is no reason to deny a sender's mail.
        return max(odds, -_ASK) if lead > -_CLOSE else odds

    def _is_other_name(self, apart: float) -> bool:
        """Whether Whisper may well have heard a name that it knows, and misspelt nothing."""
        if not self.wild_name[:1].isupper() or not apart:
            return False
        is_sure = self.wild.transcript.score > _SURE_OF_WORDS
        if self._size(self.wild_name) > 1:
            return is_sure and apart > _FAR_APART
        is_runner_up = 0 < self.wild.gap(self.listed.transcript) < _CLOSE
        return is_sure or (is_runner_up and apart > SAME_SOUND)

    def _size(self, name: str) -> int:
        return len(self.speller.tokens(f" {name}"))


def _name(guess: Hypothesis, slot: str) -> str:
    """The words that fill the slot, or all of them if its value is something else."""
    value, text = str(guess.meaning.slots[slot]) if guess.meaning else "", guess.transcript.text
    return _latin(value if {*words_of(value)} <= {*words_of(text)} else text)


def _latin(text: str) -> str:
    return " ".join(map(in_latin, text.strip('".?!').split()))
