"""Beam search under a grammar, with Whisper's own free transcript decoded alongside."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from elvis.grammar import words_of
from elvis.speech.recognizers.whisper.network import Decoding, Tokens
from elvis.speech.recognizers.whisper.paths import WIDEST, Path, Paths

_WILD_WIDTH = 2
_HOPELESS = 16.0
"""How far a text's log-probability may fall behind that of the free transcript."""
_NEAR_MISS = 1.5, 6.0


class _Beam(NamedTuple):
    width: int
    slack: float

    def floor(self, best: float) -> float:
        """The beam widens as the best text loses ground, so clear speech costs little."""
        return best - min(self.slack - best, WIDEST)


_USUAL, _THOROUGH = _Beam(7, 5.0), _Beam(10, 8.0)


class Transcript(NamedTuple):
    text: str
    score: float
    """The log-probability of the tokens."""
    tokens: Tokens


def search(decoding: Decoding, paths: Paths, limit: int) -> tuple[Transcript, list[Transcript]]:
    """The free transcript, and the likeliest sentences and starts of sentences."""
    free, found = _search(decoding, paths, limit, _USUAL)
    if found and _skips_words(found[0], free):  # the beam may have followed a wrong start
        return _search(decoding, paths, limit, _THOROUGH)
    return free, found


def _skips_words(best: Transcript, free: Transcript) -> bool:
    least, most = _NEAR_MISS
    shorter = len(words_of(best.text)) < len(words_of(free.text)) - 1
    return shorter and least < free.score - best.score < most


def _search(
    decoding: Decoding, paths: Paths, limit: int, beam: _Beam
) -> tuple[Transcript, list[Transcript]]:
    speller = paths.speller
    free: Tokens = ()
    free_score = 0.0
    live, ended = [paths.start], list[Path]()
    for _ in range(limit):
        free_goes_on = free[-1:] != (speller.end,)
        if not (texts := [path.tokens for path in live] + [free] * free_goes_on):
            break
        odds = decoding.after(texts)
        if free_goes_on:
            free += (speller.likeliest(odds[-1]),)
            free_score += float(odds[-1][free[-1]])
        grown, floor = list[Path](), free_score - _HOPELESS
        for path, chances in zip(live, odds, strict=False):
            grown += (longer := paths.grow(path, chances, floor, beam.width))
            floor = max([floor, *(beam.floor(new.score) for new in longer if not new.wild)])
        ended += [path for path in grown if path.tokens[-1] == speller.end]
        live = _prune([path for path in grown if path.tokens[-1] != speller.end], ended, beam)
    found = [Transcript(paths.text(path), path.score, path.tokens) for path in _merge(ended)]
    return Transcript(speller.speech(free), free_score, free), found


def _merge(paths: Iterable[Path]) -> list[Path]:
    """Spellings of the same words go on as the likeliest of them, with the odds of all."""
    alike: dict[object, dict[Tokens, Path]] = {}
    for path in sorted(paths, key=lambda path: -path.score):
        alike.setdefault((path.said, path.within, path.paused), {}).setdefault(path.tokens, path)
    merged = []
    for first, *others in (spellings.values() for spellings in alike.values()):
        scores = [first.score, *(other.score for other in others)]
        merged.append(first._replace(score=float(np.logaddexp.reduce(scores))) if others else first)
    return sorted(merged, key=lambda path: -path.score)


def _prune(paths: Iterable[Path], ended: Sequence[Path], beam: _Beam) -> list[Path]:
    """Wildcards can follow Whisper anywhere, so they compete apart from the listed words."""
    merged = _merge(paths)
    best = max((p.score for p in ended if p.position.complete and not p.wild), default=-math.inf)
    kept = []
    for wild, width in (False, beam.width), (True, _WILD_WIDTH):
        group = [path for path in merged if path.wild == wild]
        best = max([best, *(path.score for path in group[:1])])
        texts = list(dict.fromkeys(p.tokens for p in group if p.score > beam.floor(best)))[:width]
        kept += [path for path in group if path.tokens in texts]
    return kept
