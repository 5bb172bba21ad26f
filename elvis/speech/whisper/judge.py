"""Weighs what the search found, and gives the verdict."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

from elvis.grammar import Grammar, Meaning, Recognition, Verdict, words_of
from elvis.speech.whisper.search import Transcript

WILDCARD = 3.0
UNFINISHED = 1.5
RIVAL = 1.5
ALLOWANCE = 6.0
ALLOWANCE_PER_WORD = 0.7

_SOUND_LABEL = re.compile(r"\[[^]]*]?|\([^)]*\)?|\*[^*]*\*?|♪[^♪]*♪?")
_MURMUR = re.compile(r"[hm]+|u+[hm]+|a+h+|o+h+|e+[hr]m*|huh|ugh|ahem|(ha)+|you|sh+")


class Reading(NamedTuple):
    score: float
    text: str
    meaning: Meaning | None


def words_only(text: str) -> str:
    return " ".join(_SOUND_LABEL.sub(" ", text).split())


def readings(found: Iterable[Transcript], grammar: Grammar) -> list[Reading]:
    best: dict[str, Reading] = {}
    for text, score, _ in found:
        if meaning := grammar.match(text):
            reading = Reading(score - WILDCARD * len(meaning.free_slots), text, meaning)
            key = repr(
                (
                    meaning.intent,
                    sorted(i for i in meaning.slots.items() if i[0] not in meaning.free_slots),
                    sorted(meaning.free_slots),
                )
            )
        elif words_of(text) and grammar.position(text):
            reading, key = Reading(score - UNFINISHED, text, None), ""
        else:
            continue
        if key not in best or reading.score > best[key].score:
            best[key] = reading
    return sorted(best.values(), key=lambda reading: -reading.score)


def judge(free: Transcript, ranked: list[Reading], no_speech: float) -> Recognition:
    said = words_only(free.text)
    murmur = all(map(_MURMUR.fullmatch, words_of(said)))
    if (
        ranked
        and no_speech < 0.95
        and not (murmur and (not ranked[0].meaning or ranked[0].meaning.free_slots))
    ):
        best, *others = ranked
        room = best.score - free.score + ALLOWANCE + ALLOWANCE_PER_WORD * len(words_of(best.text))
        if room > 0:
            rivals = tuple(r.meaning for r in others if r.meaning and r.score > best.score - RIVAL)
            confidence = 1 / (math.exp(-room) + sum(math.exp(r.score - best.score) for r in ranked))
            if best.meaning:
                return Recognition(best.text, Verdict.COMPLETE, best.meaning, confidence, rivals)
            return Recognition(best.text, Verdict.UNFINISHED, confidence=0.0)
    return Recognition(
        said, Verdict.NOISE if murmur or no_speech >= 0.95 else Verdict.OUTSIDE, confidence=0.0
    )
