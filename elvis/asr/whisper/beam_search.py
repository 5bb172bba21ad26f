"""Beam search over the tokens that a grammar allows, beside Whisper's own free transcript."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, islice, product
from typing import NamedTuple

import numpy as np

from elvis.asr.g2p import phonemes
from elvis.asr.lexicon import Lexicon, Tree
from elvis.asr.whisper.model import Decoding, Floats, Speller, Tokens
from elvis.nlu import DfaState, Grammar, words_of
from elvis.nlu.words import join_words

# Whisper gives stopping some chance even in mid-speech, however much would be left out.
_PLAUSIBLE_STOP = 4.0
_WILD_STARTS = 2
_WIDEST = 9.0
"""How far a text's log-probability may ever fall behind the best one of the grammar."""
_WILD_WIDTH = 2
_SPARE_SPELLINGS = 3
"""Beyond the beam's width, since spellings of one word will merge."""
_HOPELESS = 16.0
"""How far a text's log-probability may fall behind that of the free transcript."""
_NEAR_MISS = 1.5, 6.0


class _Path(NamedTuple):
    """One path of the beam: some tokens, and where they lead in the grammar."""

    position: DfaState
    score: float = 0.0
    tokens: Tokens = ()
    said: tuple[str | int, ...] = ()
    """The grammar's words, and the tokens that a wildcard took."""
    wild: bool = False
    within: Tree[int] | None = None
    """Set in the middle of a listed word."""
    paused: bool = False
    """The last token was punctuation."""

    def then(self, token: int, chance: float) -> "_Path":
        score, tokens = self.score + float(chance), (*self.tokens, token)
        return _Path(self.position, score, tokens, self.said, self.wild)


@dataclass(frozen=True)
class GrammarConstraint:
    """Extends a path with the tokens that a grammar allows after it."""

    grammar: Grammar
    speller: Speller
    spellings: Lexicon[int]
    sounds: Lexicon[str]

    @property
    def start(self) -> _Path:
        return _Path(self.grammar.start)

    @cached_property
    def _takes_dictation(self) -> bool:
        """Then the free transcript is the wildcard's text, and no shorter one may replace it."""
        position = self.grammar.start.after_any()
        return bool(position and position.complete and position.after_any() is position)

    def grow(self, path: _Path, odds: Floats, floor: float, beam: "_Beam") -> list[_Path]:
        """The paths one token longer that score above the floor."""
        grown = list(self._spell(path, odds, floor, beam))
        if not path.within:
            best = self.speller.likeliest(odds)
            grown += self._stop(path, odds, odds[best] - _PLAUSIBLE_STOP)
            grown += self._same_sound(path, best, odds[best])
            grown += () if self._takes_dictation else self._wildcard(path, odds, best)
        return [new for new in grown if new.score > floor]

    def text(self, path: _Path) -> str:
        words = []
        for kind, items in groupby(path.said, type):
            if kind is int:
                words.append(self.speller.speech([int(token) for token in items]))
            else:
                words += [self.grammar.written(str(word))[0] for word in items]
        return join_words(words)

    def _spell(self, path: _Path, odds: Floats, floor: float, beam: "_Beam") -> Iterator[_Path]:
        trees = [path.within] if path.within else self.spellings.at(self.grammar, path.position)
        if not trees:
            return
        tokens = np.concatenate([tree.tokens() for tree in trees])
        scores = odds[tokens] + path.score
        tokens = tokens[scores > max(floor, beam.floor(float(scores.max(initial=-np.inf))))]
        likeliest = dict.fromkeys(tokens[np.argsort(-odds[tokens])].tolist())
        for token, tree in product(islice(likeliest, beam.width + _SPARE_SPELLINGS), trees):
            if branch := tree.following.get(token):
                longer = path.then(token, odds[token])
                if branch.following:
                    yield longer._replace(within=branch)
                yield from _after_words(longer, branch.words)

    def _stop(self, path: _Path, odds: Floats, least: float) -> Iterator[_Path]:
        end, marks = self.speller.end, self.speller.pauses
        if path.said and odds[end] > least:
            yield path.then(end, odds[end])
        if path.said and not path.paused and (any_mark := np.logaddexp.reduce(odds[marks])) > least:
            yield path.then(marks[odds[marks].argmax()], float(any_mark))._replace(paused=True)

    def _same_sound(self, path: _Path, token: int, chance: float) -> Iterator[_Path]:
        """Whisper's "for" is as good as a listed "four"."""
        text = self.speller.text([token])
        if text.startswith(" "):
            for tree in self.sounds.at(self.grammar, path.position):
                yield from _after_words(path.then(token, chance), tree.find(phonemes(text[1:])))

    def _wildcard(self, path: _Path, odds: Floats, best: int) -> Iterator[_Path]:
        in_word = path.wild and path.said[-1] == path.tokens[-1]
        tokens = [best]
        if path.position.open and not path.wild:  # the likeliest may be a listed name
            tokens = np.argpartition(-odds[: self.speller.end], _WILD_STARTS)[
                :_WILD_STARTS
            ].tolist()
        for token in tokens if path.position.open or in_word else ():
            if token == self.speller.end or token in self.speller.pauses:
                continue
            starts_word = self.speller.text([token]).startswith(" ")
            position = path.position.after_any() if starts_word else path.position
            if position and (starts_word or in_word):
                longer = path.then(token, odds[token])
                yield longer._replace(position=position, said=(*path.said, token), wild=True)


def _after_words(path: _Path, choices: tuple[str, ...]) -> Iterator[_Path]:
    for words in map(str.split, choices):
        position: DfaState | None = path.position
        for word in words:
            position = position and position.after(word)
        if position:
            yield path._replace(position=position, said=(*path.said, *words))


class _Beam(NamedTuple):
    width: int
    slack: float

    def floor(self, best: float) -> float:
        """The beam widens as the best text loses ground, so clear speech costs little."""
        return best - min(self.slack - best, _WIDEST)


_NARROW, _USUAL, _THOROUGH = _Beam(4, 5.0), _Beam(7, 5.0), _Beam(10, 8.0)


class Transcript(NamedTuple):
    """A text that the search found."""

    text: str
    score: float
    """The log-probability of the tokens."""
    tokens: Tokens


def search(
    decoding: Decoding, paths: GrammarConstraint, limit: int, *, narrow: bool
) -> tuple[Transcript, list[Transcript]]:
    """The free transcript, and the likeliest sentences and starts of sentences."""
    free, found = _search(decoding, paths, limit, _NARROW if narrow else _USUAL)
    if found and _skips_words(found[0], free):  # the beam may have followed a wrong start
        return _search(decoding, paths, limit, _THOROUGH)
    return free, found


def _skips_words(best: Transcript, free: Transcript) -> bool:
    least, most = _NEAR_MISS
    shorter = len(words_of(best.text)) < len(words_of(free.text)) - 1
    return shorter and least < free.score - best.score < most


def _search(
    decoding: Decoding, paths: GrammarConstraint, limit: int, beam: _Beam
) -> tuple[Transcript, list[Transcript]]:
    speller = paths.speller
    free: Tokens = ()
    free_score = 0.0
    live, ended = [paths.start], list[_Path]()
    for _ in range(limit):
        free_goes_on = free[-1:] != (speller.end,)
        if not (texts := [path.tokens for path in live] + [free] * free_goes_on):
            break
        odds = decoding.after(texts)
        if free_goes_on:
            free += (speller.likeliest(odds[-1]),)
            free_score += float(odds[-1][free[-1]])
        grown, floor = list[_Path](), free_score - _HOPELESS
        for path, chances in zip(live, odds, strict=False):
            grown += (longer := paths.grow(path, chances, floor, beam))
            floor = max([floor, *(beam.floor(new.score) for new in longer if not new.wild)])
        ended += [path for path in grown if path.tokens[-1] == speller.end]
        live = _prune([path for path in grown if path.tokens[-1] != speller.end], ended, beam)
    found = [Transcript(paths.text(path), path.score, path.tokens) for path in _merge(ended)]
    return Transcript(speller.speech(free), free_score, free), found


def _merge(paths: Iterable[_Path]) -> list[_Path]:
    """Spellings of the same words go on as the likeliest of them, with the odds of all."""
    alike: dict[object, dict[Tokens, _Path]] = {}
    for path in sorted(paths, key=lambda path: -path.score):
        alike.setdefault((path.said, path.within, path.paused), {}).setdefault(path.tokens, path)
    merged = []
    for first, *others in (spellings.values() for spellings in alike.values()):
        scores = [first.score, *(other.score for other in others)]
        merged.append(first._replace(score=float(np.logaddexp.reduce(scores))) if others else first)
    return sorted(merged, key=lambda path: -path.score)


def _prune(paths: Iterable[_Path], ended: Sequence[_Path], beam: _Beam) -> list[_Path]:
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
