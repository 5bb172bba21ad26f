"""Ranks the meanings that some transcripts have under a grammar."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from elvis.grammar import Grammar, Meaning, words_of
from elvis.speech.lexicon import walk
from elvis.speech.spoken import romanized
from elvis.speech.whisper.network import Decoding
from elvis.speech.whisper.search import Transcript
from elvis.speech.whisper.spelling import Speller

# All are natural logarithms of odds, or weights for them.
HABIT = 0.6
"""The share of Whisper's own liking for a text that is taken out of its score."""
CHOICE = 0.3
"""The weight of the grammar's liking, which is less where it offers more words."""
WILD_WORD = 3.5
"""What a wildcard pays for each of its first words."""
_WILD_WORDS_PAID = 3
RAREST, RAREST_WILD = 99.0, 9.0
FILLER = 2.0
UNFINISHED = 1.5
"""What the start of a sentence pays."""

_CONTENDERS = 8
_OUT_OF_REACH = 8.0


class Reading(NamedTuple):
    transcript: Transcript
    meaning: Meaning | None
    """None for the start of a sentence."""
    score: float = 0.0
    evidence: float = 0.0
    """How much likelier the text is with this sound than with silence."""


def rank(
    free: Transcript, found: Sequence[Transcript], grammar: Grammar, in_silence: Decoding, speller: Speller
) -> list[Reading]:
    """The best reading of each meaning, best first.

    Whisper likes common words, but to ELVIS a rare name in the inbox is as likely as any other.
    What Whisper would write in silence shows that habit.
    """
    contenders = _contenders(found, grammar)
    habits = in_silence.scores([reading.transcript.tokens for reading in contenders])
    best: dict[str, Reading] = {}
    for (transcript, meaning, *_), habit in zip(contenders, habits, strict=True):
        rarity = _rarity(transcript, _wild_words(meaning), habit, speller)
        score = transcript.score + HABIT * rarity + _prior(transcript.text, meaning, grammar, free)
        reading = Reading(transcript, meaning, score, transcript.score - sum(habit))
        # The first has the words that Whisper liked best, which is all that a wildcard can go by.
        first = best.setdefault(_gist(meaning), reading)
        if score > first.score:
            best[_gist(meaning)] = first._replace(score=score)
    return sorted(best.values(), key=lambda reading: -reading.score)


def _contenders(found: Sequence[Transcript], grammar: Grammar) -> list[Reading]:
    contenders: list[Reading] = []
    floor = -math.inf
    for transcript in sorted(found, key=lambda transcript: -transcript.score):
        if transcript.score < floor or len(contenders) == _CONTENDERS:
            break
        meaning = grammar.match(transcript.text)
        if meaning or (words_of(transcript.text) and grammar.position(transcript.text)):
            contenders.append(Reading(transcript, meaning))
        if meaning:
            floor = max(floor, transcript.score - _OUT_OF_REACH)
    return contenders


def _wild_words(meaning: Meaning | None) -> list[str]:
    slots = meaning.free_slots if meaning else ()
    return [word for slot in slots if meaning for word in words_of(meaning.slots[slot])]


def _rarity(transcript: Transcript, wild: list[str], habit: list[float], speller: Speller) -> float:
    """How far Whisper is from writing these words unprompted by sound."""
    total, chances, marks = 0.0, iter(habit), {*speller.pauses, speller.end}
    for tokens in speller.words(transcript.tokens):
        rarity = -sum(c for t, c in zip(tokens, chances, strict=False) if t not in marks)
        # A wildcard must not gain by spelling a listed name oddly.
        is_wild = not set(wild).isdisjoint(words_of(speller.text(tokens)))
        total += min(rarity, RAREST_WILD if is_wild else RAREST)
    return total


def _gist(meaning: Meaning | None) -> str:
    """Equal for readings that it would be pointless to ask the caller to choose between."""
    if meaning is None:
        return ""
    slots = {**meaning.slots, **dict.fromkeys(meaning.free_slots)}
    return romanized(repr((meaning.intent, sorted(slots.items())))).casefold()


def _prior(text: str, meaning: Meaning | None, grammar: Grammar, free: Transcript) -> float:
    cost = WILD_WORD * min(len(_wild_words(meaning)), _WILD_WORDS_PAID) if meaning else UNFINISHED
    heard = words_of(free.text)
    for position, word in walk(grammar, text):
        if sizes := [len(words) for words in position.vocabularies if word in words]:
            cost += CHOICE * math.log(min(sizes))
        elif word not in heard and any(word in words for words in position.fillers):
            cost += FILLER  # or "Tamar" becomes "Tim, er"
    return -cost
