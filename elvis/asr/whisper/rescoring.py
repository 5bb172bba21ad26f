"""Rescores the search's transcripts, and decides on a verdict, a confidence and an n-best list.

Whisper likes common words, but a rare name in a list is as likely as any other. What Whisper would
write in silence shows that habit, so it can be taken out of the scores.
"""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from elvis.asr.g2p import contrast, phoneme_count
from elvis.asr.lexicon import lists_of, walk
from elvis.asr.whisper.beam_search import Transcript
from elvis.asr.whisper.model import Decoding, Speller
from elvis.nlu import Grammar, Meaning, Recognition, Verdict, words_of
from elvis.tts.text_normalization import romanized

# Scores are natural logarithms of odds.
_HABIT = 0.6  # the share of it that is taken out
_RAREST_WORD = 14.0
_RAREST_WILD_WORD = 9.0  # or a wildcard would gain by spelling a listed name oddly
_CHOICE = 0.3  # for each word, times the logarithm of the number of words on offer
_WILD_WORD, _WILD_WORDS_PAID = 3.5, 3
_UNHEARD_FILLER = 2.0  # or "Tamar" would become "Tim, er"
_UNFINISHED = 1.5
_FIT, _WORST_FIT = 0.2, 35.0  # a name may not be said as espeak would say it
_SLIGHT_FIT = 0.07  # in pruning, and for the common words of a grammar with no long list

_CONTENDERS, _OUT_OF_REACH = 8, 8.0
_WILD_CONTENDERS = 3  # or a name's misspellings would crowd out the name
_CLOSE, _STILL_IN_REACH = 4.0, 5.0

# Weights for the log-odds that a hypothesis was said, set on the tuning recordings.
_ALLOWANCE = 3.0
_EVIDENCE = 0.65
_MOST_EVIDENCE, _MOST_EVIDENCE_PER_PHONEME = 8.5, 1.3
_NO_SPEECH = 8.0
_LEFT_OUT_WORD, _SPARE_WORDS = 0.5, 1
_LEFT_OUT_PHONEME, _SPARE_PHONEMES = 1.3, 2
_DISSENT, _USUAL_DISSENT = 1.6, 0.2
_SURPLUS_FIT, _FIT_PER_DISTANCE, _LEAST_BY_FIT, _MOST_BY_FIT = 0.11, 10.0, -1.5, 4.5

_AS_CLEAR = 1.5
_PROBABLY_NO_SPEECH, _SURELY_NO_SPEECH = 0.4, 0.8
_FLUENT_WORDS, _FLUENT_SCORE = 4, -0.75  # for each token
# Whisper's stock word for a wordless sound is "you".
_MURMUR = re.compile(r"[hm]+|u+[hm]+|[aeo]+h+|e+r+m*|hu[hm]|ugh|ahem|a?(ha)+|sh+|you")
_NODS = frozenset({"ok", "okay", "right", "yeah", "yep", "sure"})
_DENIAL = re.compile(r"\b(not|cannot|never|\w+n['’]t)\b", re.IGNORECASE)

# In log-odds, set on the tuning recordings. Shares and distances are those of `contrast`.
_RIVAL = 1.5
_UNLISTED_RIVAL, _UNLISTED_RIVAL_PER_SHARE = 2.2, 8.0
_NAMESAKE, _NAMESAKE_SHARE = 3.5, 0.28
_REHEARD_NAMESAKE = 2.2
SAME_SOUND = 0.4
_UNSURE_OF_NAME, _UNSURE_OF_TEXT = 0.9, 0.7
_PER_DISTANCE = 0.3

Fits: TypeAlias = Mapping[Transcript, float | None]
"""Transcripts, each with its `Hypothesis.fit`."""


class Hypothesis(NamedTuple):
    """A transcript with its meaning under the grammar, and its score."""

    transcript: Transcript
    meaning: Meaning | None
    """None for the start of a sentence."""
    wild: tuple[str, ...] = ()
    """The words that a wildcard took."""
    padding: int = 0
    """How many of its fillers the free transcript lacks."""
    score: float = 0.0
    evidence: float = 0.0
    """How much likelier the text is with this sound than with silence."""
    fit: float | None = None
    """How much better its phonemes fit the sound than the free transcript's, if that is known."""
    reheard: bool = False
    """Its distance from others that were reheard is the log-odds between them."""

    def gap(self, other: Transcript) -> float:
        """By how much Whisper itself prefers another text."""
        return other.score - self.transcript.score


@dataclass(frozen=True)
class Rescorer:
    """Scores hypotheses with Whisper under one prompt, against the sound and against silence."""

    speller: Speller
    of_sound: Decoding
    of_silence: Decoding

    def weigh(self, guesses: Sequence[Hypothesis]) -> list[Hypothesis]:
        """Scores by the tokens alone."""
        texts = [guess.transcript.tokens for guess in guesses]
        odds = zip(self.of_sound.scores(texts), self.of_silence.scores(texts), strict=True)
        return [
            guess._replace(
                score=sum(heard) + _HABIT * self._rarity(guess, habit),
                evidence=guess.transcript.score - sum(habit),
            )
            for guess, (heard, habit) in zip(guesses, odds, strict=True)
        ]

    def _rarity(self, guess: Hypothesis, habit: list[float]) -> float:
        wild, marks = set(guess.wild), {*self.speller.pauses, self.speller.end}
        total, chances = 0.0, iter(habit)
        for word in self.speller.words(guess.transcript.tokens):
            rarity = -sum(c for token, c in zip(word, chances, strict=False) if token not in marks)
            is_wild = wild.intersection(words_of(self.speller.text(word)))
            total += min(rarity, _RAREST_WILD_WORD if is_wild else _RAREST_WORD)
        return total


def rank(free: Transcript, found: Fits, grammar: Grammar, rescorer: Rescorer) -> list[Hypothesis]:
    """One hypothesis for each meaning, best first."""
    best: dict[str, Hypothesis] = {}
    contenders = _contenders(free, found, grammar)
    weight = _FIT if lists_of(grammar) else _SLIGHT_FIT
    least_fit = max((guess.fit or 0 for guess in contenders), default=0) - _WORST_FIT
    for guess in rescorer.weigh(contenders):
        transcript = guess.transcript
        # The search also counted other spellings, or charged for a sound-alike.
        from_search = transcript.score - sum(*rescorer.of_sound.scores([transcript.tokens]))
        from_fit = weight * max(guess.fit or 0, least_fit)
        score = guess.score + from_search + from_fit - _cost(guess, grammar)
        # The first has the words that Whisper liked best, which is all that a wildcard can go by.
        first = best.get(gist := _gist(guess), guess._replace(score=score))
        best[gist] = first._replace(score=max(score, first.score))
    return best_first(list(best.values()))


def reconsider(ranked: list[Hypothesis], first: Rescorer, second: Rescorer) -> list[Hypothesis]:
    """In a close call, two rescorers count equally. They share the encoder's costly work."""
    if len(ranked) < 2 or ranked[1].score < ranked[0].score - _CLOSE:
        return ranked
    close = [guess for guess in ranked if guess.score > ranked[0].score - _STILL_IN_REACH]
    pairs = zip(first.weigh(close), second.weigh(close), strict=True)
    changes = [(new.score - old.score) / 2 for old, new in pairs]
    changes += changes[:1] * (len(ranked) - len(close))  # the rest keep their distance
    return best_first([g._replace(score=g.score + c) for g, c in zip(ranked, changes, strict=True)])


def best_first(guesses: list[Hypothesis]) -> list[Hypothesis]:
    return sorted(guesses, key=lambda guess: -guess.score)


def _contenders(free: Transcript, found: Fits, grammar: Grammar) -> list[Hypothesis]:
    contenders: list[Hypothesis] = []
    floor = listed_floor = -math.inf
    promise = {each: each.score + _SLIGHT_FIT * (fit or 0) for each, fit in found.items()}
    for transcript in sorted(promise, key=lambda transcript: -promise[transcript]):
        if promise[transcript] < listed_floor or len(contenders) == _CONTENDERS:
            break
        meaning = grammar.match(transcript.text)
        if meaning or (words_of(transcript.text) and grammar.position(transcript.text)):
            guess = _hypothesis(transcript, meaning, grammar, words_of(free.text))
            is_crowded = sum(bool(g.wild) for g in contenders) >= _WILD_CONTENDERS
            if not guess.wild or (promise[transcript] >= floor and not is_crowded):
                contenders.append(guess._replace(fit=found[transcript]))
        if meaning:
            floor = max(floor, promise[transcript] - _OUT_OF_REACH)
            reach = _OUT_OF_REACH + _WILD_WORD * bool(meaning.free_slots)
            listed_floor = max(listed_floor, promise[transcript] - reach)
    return contenders


def _hypothesis(
    transcript: Transcript, meaning: Meaning | None, grammar: Grammar, heard: list[str]
) -> Hypothesis:
    way = list(walk(grammar, transcript.text))
    wild = [word for position, word in way if not position.lists(word)]
    if meaning:
        wild = [word for slot in meaning.free_slots for word in words_of(meaning.slots[slot])]
    padding = sum(
        position.lists(word) and not any(word in words for words in (heard, *position.vocabularies))
        for position, word in way
    )
    return Hypothesis(transcript, meaning, tuple(wild), padding)


def _cost(guess: Hypothesis, grammar: Grammar) -> float:
    """How unlikely the grammar makes a hypothesis."""
    cost = _WILD_WORD * min(len(guess.wild), _WILD_WORDS_PAID) + _UNHEARD_FILLER * guess.padding
    for position, word in walk(grammar, guess.transcript.text):
        if sizes := [len(words) for words in position.vocabularies if word in words]:
            cost += _CHOICE * math.log(min(sizes))
    return cost if guess.meaning else cost + _UNFINISHED


def _gist(guess: Hypothesis) -> str:
    """Equal for guesses that it would be pointless to ask the caller to choose between."""
    if (meaning := guess.meaning) is None:
        return ""
    slots = {**meaning.slots, **dict.fromkeys(meaning.free_slots)}
    return romanized(repr((meaning.intent, sorted(slots.items())))).casefold()


def real_words(text: str) -> list[str]:
    """Those that are no murmur."""
    return [word for word in words_of(text) if not _MURMUR.fullmatch(word)]


def is_fluent(free: Transcript) -> bool:
    is_long = len(set(real_words(free.text))) >= _FLUENT_WORDS
    return is_long and free.score > _FLUENT_SCORE * len(free.tokens)


def decide(free: Transcript, guesses: Sequence[Hypothesis], no_speech: float) -> Recognition:
    """`free` is what Whisper wrote with no grammar, and `no_speech` the belief in no words."""
    words = real_words(free.text)
    if not words:  # a murmur may be a listed word, but it fills no wildcard
        guesses = [g for g in guesses if g.meaning and not g.wild and g.gap(free) < _AS_CLEAR]
    odds = _log_odds(guesses[0], free, no_speech) if guesses and free.text else -math.inf
    if odds > 0 and (best := guesses[0]).meaning:
        n_best = tuple(g.meaning for g in guesses[1:] if g.meaning and _is_rival(g, best))
        sure = _confidence(guesses, free, odds)
        return Recognition(best.transcript.text, Verdict.COMPLETE, best.meaning, sure, n_best)
    # Whisper also doubts real speech whose start is cut off, but then writes it fluently.
    if not words or no_speech > (_SURELY_NO_SPEECH if is_fluent(free) else _PROBABLY_NO_SPEECH):
        return Recognition(free.text, Verdict.NOISE, confidence=0.0)
    clarity = math.exp(free.score / (len(words) + 1))
    if _NODS.issuperset(words):
        return Recognition(free.text, Verdict.NOISE, confidence=clarity)
    if odds > 0:
        return Recognition(guesses[0].transcript.text, Verdict.UNFINISHED, confidence=clarity)
    return Recognition(free.text, Verdict.OUTSIDE, confidence=clarity)


def _log_odds(guess: Hypothesis, free: Transcript, no_speech: float) -> float:
    text, gap = guess.transcript.text, max(guess.gap(free), 0)
    most, size, words = _MOST_EVIDENCE, phoneme_count(text), words_of(text)
    adds_nod = [word for word in words_of(free.text) if word not in _NODS] == words
    apart = 0.0 if adds_nod else contrast(text, free.text).distance
    by_fit = 0.0 if adds_nod else _by_fit(guess, apart, size)
    drops_denial = _DENIAL.search(free.text) and not _DENIAL.search(text)
    if drops_denial and gap > _AS_CLEAR and by_fit < _MOST_BY_FIT:
        return -math.inf
    if words != words_of(free.text):  # a short word is easily forced onto any sound
        most = min(most, _MOST_EVIDENCE_PER_PHONEME * size)
    # Mishearing changes a little of a sentence. Other speech differs all through.
    dissent = min(apart / max(size, 1), 1)
    weight = 1 + _DISSENT * (dissent - _USUAL_DISSENT)
    if guess.padding:  # "why delete it" is not "hi, delete it"
        weight = max(weight, 1) + 1
    support = _ALLOWANCE + _EVIDENCE * min(guess.evidence, most) + by_fit
    return support - weight * gap - _NO_SPEECH * no_speech - _left_out(text, free)


def _by_fit(guess: Hypothesis, apart: float, size: int) -> float:
    """Had the free transcript been said, a text so far from it would fit much worse than it does.

    That saves a name that Whisper took for a common word. No bare command gains by it.
    """
    if guess.fit is None:
        return 0.0
    surplus = guess.fit + _FIT_PER_DISTANCE * min(apart, size / 2)
    most = _MOST_BY_FIT if guess.meaning and guess.meaning.slots and not guess.padding else 0.0
    return min(max(_SURPLUS_FIT * surplus, _LEAST_BY_FIT), most)


def _left_out(text: str, free: Transcript) -> float:
    """Whisper skips words too readily: "read my messages from Kim" is not "read my messages"."""
    # Each word counts once, since a free transcript can run in circles.
    kept, heard = ({*words_of(each)} - _NODS for each in (text, free.text))
    words = len(heard) - len(kept) - _SPARE_WORDS
    sounds = sum(map(phoneme_count, heard)) - sum(map(phoneme_count, kept)) - _SPARE_PHONEMES
    sureness = math.exp(free.score / len(free.tokens))
    return max(_LEFT_OUT_WORD * words, _LEFT_OUT_PHONEME * sureness * sounds, 0)


def _is_rival(other: Hypothesis, best: Hypothesis) -> bool:
    behind = best.score - other.score
    if bool(other.wild) == bool(best.wild):
        return behind < _RIVAL
    if other.reheard and best.reheard:
        return behind < (_REHEARD_NAMESAKE if best.wild else _RIVAL)
    apart = contrast(other.transcript.text, best.transcript.text)
    if best.wild:  # "Did you mean Padraig?" does less harm than a false "nothing from Patrick"
        return behind < (_NAMESAKE if apart.share <= _NAMESAKE_SHARE else _RIVAL)
    # A listed name never wins unasked against another that Whisper heard, and was sure of.
    clearer = best.gap(other.transcript) + _UNSURE_OF_NAME * other.transcript.score
    if clearer > 0 and apart.distance > SAME_SOUND:
        return True
    return behind < max(_UNLISTED_RIVAL, _UNLISTED_RIVAL_PER_SHARE * apart.share)


def _confidence(guesses: Sequence[Hypothesis], free: Transcript, odds: float) -> float:
    """The chance of the best hypothesis against a rejection, the rest and the free transcript."""
    best, *others = guesses
    against = [-odds, *(other.score - best.score for other in others)]
    distance = contrast(best.transcript.text, free.text).distance
    # Where no wildcard stands beside a list, the free transcript speaks for unlisted words.
    wildcard = any(g.wild and g.meaning and (g.reheard or g.gap(free) < _RIVAL) for g in guesses)
    if (distance > SAME_SOUND or best.padding) and not wildcard:
        against.append(best.gap(free) + _UNSURE_OF_TEXT * free.score + _PER_DISTANCE * distance)
    return 1 / (1 + sum(math.exp(min(each, 50)) for each in against))
