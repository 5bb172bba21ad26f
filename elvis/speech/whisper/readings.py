"""Ranks the meanings that some transcripts have under a grammar."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from elvis.grammar import Grammar, Meaning, words_of
from elvis.speech.lexicon import walk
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
UNFINISHED = 1.5
"""What the start of a sentence pays."""

_CONTENDERS = 8
_OUT_OF_REACH = 10.0


class Reading(NamedTuple):
    transcript: Transcript
    meaning: Meaning | None
    """None for the start of a sentence."""
    score: float = 0.0
    evidence: float = 0.0
    """How much likelier the text is with this sound than with silence."""


def rank(
    found: Sequence[Transcript], grammar: Grammar, in_silence: Decoding, speller: Speller
) -> list[Reading]:
    """The best reading of each meaning, best first.

    Whisper likes common words, but to ELVIS a rare name in the inbox is as likely as any other.
    What Whisper would write in silence shows that habit.
    """
    contenders = _contenders(found, grammar)
    habits = in_silence.scores([reading.transcript.tokens for reading in contenders])
    marks = {*speller.pauses, speller.end}
    best: dict[str, Reading] = {}
    for (transcript, meaning, *_), habit in zip(contenders, habits, strict=True):
        liking = sum(h for t, h in zip(transcript.tokens, habit, strict=True) if t not in marks)
        score = transcript.score - HABIT * liking + _prior(transcript.text, meaning, grammar)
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


def _gist(meaning: Meaning | None) -> str:
    """Equal for readings that it would be pointless to ask the caller to choose between."""
    if meaning is None:
        return ""
    slots = {**meaning.slots, **dict.fromkeys(meaning.free_slots)}
    return repr((meaning.intent, sorted(slots.items())))


def _prior(text: str, meaning: Meaning | None, grammar: Grammar) -> float:
    choices = 0.0
    for position, word in walk(grammar, text):
        offers = position.vocabularies + position.fillers
        choices += math.log(min((len(words) for words in offers if word in words), default=1))
    if meaning is None:
        return -CHOICE * choices - UNFINISHED
    wild = sum(len(words_of(meaning.slots[slot])) for slot in meaning.free_slots)
    return -CHOICE * choices - WILD_WORD * min(wild, _WILD_WORDS_PAID)
