"""Ranks the meanings that some transcripts have under a grammar.

Whisper likes common words, but to ELVIS a rare name in the inbox is as likely as any other. What
Whisper would write in silence shows that habit, so it can be taken out of the scores.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from elvis.grammar import Grammar, Meaning, words_of
from elvis.speech.lexicon import walk
from elvis.speech.recognizers.whisper.network import Decoding
from elvis.speech.recognizers.whisper.search import Transcript
from elvis.speech.recognizers.whisper.spelling import Speller
from elvis.speech.spoken import romanized

# Scores are natural logarithms of odds.
_HABIT = 0.6  # the share of it that is taken out
_RAREST_WORD = 14.0
_RAREST_WILD_WORD = 9.0  # or a wildcard would gain by spelling a listed name oddly
_CHOICE = 0.3  # for each word, times the logarithm of the number of words on offer
_WILD_WORD, _WILD_WORDS_PAID = 3.5, 3
_UNHEARD_FILLER = 2.0  # or "Tamar" would become "Tim, er"
_UNFINISHED = 1.5

_CONTENDERS, _OUT_OF_REACH = 8, 8.0
_WILD_CONTENDERS = 4  # or a name's misspellings would crowd out the name
_CLOSE, _STILL_IN_REACH = 4.0, 5.0


class Reading(NamedTuple):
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

    def gap(self, other: Transcript) -> float:
        """By how much Whisper itself prefers another text."""
        return other.score - self.transcript.score


@dataclass(frozen=True)
class Opinion:
    """Whisper under one prompt."""

    speller: Speller
    of_sound: Decoding
    of_silence: Decoding

    def weigh(self, readings: Sequence[Reading]) -> list[Reading]:
        """Scores by the tokens alone."""
        texts = [reading.transcript.tokens for reading in readings]
        odds = zip(self.of_sound.scores(texts), self.of_silence.scores(texts), strict=True)
        return [
            reading._replace(
                score=sum(heard) + _HABIT * self._rarity(reading, habit),
                evidence=reading.transcript.score - sum(habit),
            )
            for reading, (heard, habit) in zip(readings, odds, strict=True)
        ]

    def _rarity(self, reading: Reading, habit: list[float]) -> float:
        wild, marks = set(reading.wild), {*self.speller.pauses, self.speller.end}
        total, chances = 0.0, iter(habit)
        for word in self.speller.words(reading.transcript.tokens):
            rarity = -sum(c for token, c in zip(word, chances, strict=False) if token not in marks)
            is_wild = wild.intersection(words_of(self.speller.text(word)))
            total += min(rarity, _RAREST_WILD_WORD if is_wild else _RAREST_WORD)
        return total


def rank(
    free: Transcript, found: Sequence[Transcript], grammar: Grammar, opinion: Opinion
) -> list[Reading]:
    """One reading for each meaning, best first."""
    best: dict[str, Reading] = {}
    for reading in opinion.weigh(_contenders(free, found, grammar)):
        transcript = reading.transcript
        # The search also counted other spellings, or charged for a sound-alike.
        from_search = transcript.score - sum(*opinion.of_sound.scores([transcript.tokens]))
        score = reading.score + from_search - _cost(reading, grammar)
        # The first has the words that Whisper liked best, which is all that a wildcard can go by.
        first = best.get(gist := _gist(reading), reading._replace(score=score))
        best[gist] = first._replace(score=max(score, first.score))
    return _best_first(list(best.values()))


def reconsider(ranked: list[Reading], first: Opinion, second: Opinion) -> list[Reading]:
    """In a close call, two opinions count equally. They share the costly work of the encoder."""
    if len(ranked) < 2 or ranked[1].score < ranked[0].score - _CLOSE:
        return ranked
    close = [reading for reading in ranked if reading.score > ranked[0].score - _STILL_IN_REACH]
    pairs = zip(first.weigh(close), second.weigh(close), strict=True)
    changes = [(new.score - old.score) / 2 for old, new in pairs]
    changes += changes[:1] * (len(ranked) - len(close))  # the rest keep their distance
    return _best_first(
        [r._replace(score=r.score + c) for r, c in zip(ranked, changes, strict=True)]
    )


def _best_first(readings: list[Reading]) -> list[Reading]:
    return sorted(readings, key=lambda reading: -reading.score)


def _contenders(free: Transcript, found: Sequence[Transcript], grammar: Grammar) -> list[Reading]:
    contenders: list[Reading] = []
    floor = -math.inf
    for transcript in sorted(found, key=lambda transcript: -transcript.score):
        if transcript.score < floor or len(contenders) == _CONTENDERS:
            break
        meaning = grammar.match(transcript.text)
        if meaning or (words_of(transcript.text) and grammar.position(transcript.text)):
            reading = _reading(transcript, meaning, grammar, words_of(free.text))
            if not reading.wild or sum(bool(r.wild) for r in contenders) < _WILD_CONTENDERS:
                contenders.append(reading)
        if meaning:
            floor = max(floor, transcript.score - _OUT_OF_REACH)
    return contenders


def _reading(
    transcript: Transcript, meaning: Meaning | None, grammar: Grammar, heard: list[str]
) -> Reading:
    way = list(walk(grammar, transcript.text))
    wild = [word for position, word in way if not position.lists(word)]
    if meaning:
        wild = [word for slot in meaning.free_slots for word in words_of(meaning.slots[slot])]
    padding = sum(
        position.lists(word) and not any(word in words for words in (heard, *position.vocabularies))
        for position, word in way
    )
    return Reading(transcript, meaning, tuple(wild), padding)


def _cost(reading: Reading, grammar: Grammar) -> float:
    """How unlikely the grammar makes a reading."""
    cost = _WILD_WORD * min(len(reading.wild), _WILD_WORDS_PAID) + _UNHEARD_FILLER * reading.padding
    for position, word in walk(grammar, reading.transcript.text):
        if sizes := [len(words) for words in position.vocabularies if word in words]:
            cost += _CHOICE * math.log(min(sizes))
    return cost if reading.meaning else cost + _UNFINISHED


def _gist(reading: Reading) -> str:
    """Equal for readings that it would be pointless to ask the caller to choose between."""
    if (meaning := reading.meaning) is None:
        return ""
    slots = {**meaning.slots, **dict.fromkeys(meaning.free_slots)}
    return romanized(repr((meaning.intent, sorted(slots.items())))).casefold()
