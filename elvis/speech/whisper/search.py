"""Beam search under a grammar, with Whisper's own free transcript decoded alongside."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from elvis.grammar import Grammar, Position
from elvis.speech.lexicon import Lexicon, Tree
from elvis.speech.sounds import phonemes
from elvis.speech.whisper.features import Floats
from elvis.speech.whisper.network import Decoding, Tokens
from elvis.speech.whisper.spelling import Speller

# Scores are natural logarithms of probabilities.
WIDTH = 5
WILD_WIDTH = 2
BEAM = 8.0
"""How far a text may fall behind the best one of the grammar."""
HOPELESS = 25.0
"""How far it may fall behind the free transcript."""


class Transcript(NamedTuple):
    text: str
    score: float
    tokens: Tokens


class _Path(NamedTuple):
    score: float
    tokens: Tokens
    said: tuple[str | int, ...]
    """The grammar's words, and the tokens that a wildcard took."""
    position: Position
    within: Tree[int] | None = None
    """Set in the middle of a word."""
    paused: bool = False
    """The last token was punctuation."""

    @property
    def wild(self) -> bool:
        return any(isinstance(item, int) for item in self.said)


class Search:
    def __init__(
        self,
        decoding: Decoding,
        speller: Speller,
        lexicon: Lexicon[int],
        sounds: Lexicon[str],
        grammar: Grammar,
    ) -> None:
        self._decoding, self._speller, self._lexicon = decoding, speller, lexicon
        self._sounds, self._grammar = sounds, grammar

    def run(self, max_tokens: int) -> tuple[Transcript, list[Transcript]]:
        """The free transcript, and the likeliest sentences and starts of sentences."""
        end = self._speller.end
        free: Tokens = ()
        free_score = 0.0
        live, ended = [_Path(0.0, (), (), self._grammar.start)], list[_Path]()
        for _ in range(max_tokens):
            free_is_live = free[-1:] != (end,)
            texts = [path.tokens for path in live] + [free] * free_is_live
            if not texts:
                break
            odds = self._decoding.after(texts)
            if free_is_live:
                free += (self._likeliest(odds[-1]),)
                free_score += float(odds[-1][free[-1]])
            floor = free_score - HOPELESS
            grown = [
                new for p, o in zip(live, odds, strict=False) for new in self._grow(p, o, floor)
            ]
            ended += [path for path in grown if path.tokens[-1] == end]
            live = _prune([path for path in grown if path.tokens[-1] != end], ended)
        found = [Transcript(self._text(path), path.score, path.tokens) for path in _merge(ended)]
        return Transcript(self._speller.speech(free), free_score, free), found

    def _likeliest(self, odds: Floats) -> int:
        return int(odds[: self._speller.end + 1].argmax())

    def _grow(self, path: _Path, odds: Floats, floor: float) -> Iterator[_Path]:
        trees = [path.within] if path.within else self._lexicon.at(self._grammar, path.position)
        for tree in trees:
            tokens = np.fromiter(tree.following, int)
            scores = path.score + odds[tokens]
            for best in np.argsort(-scores)[: 2 * WIDTH]:
                if scores[best] > floor:
                    token = int(tokens[best])
                    longer = path._replace(score=float(scores[best]), tokens=(*path.tokens, token))
                    yield from _enter(longer, tree.following[token])
        if not path.within:
            yield from (new for new in self._between_words(path, odds) if new.score > floor)

    def _between_words(self, path: _Path, odds: Floats) -> Iterator[_Path]:
        def by(token: int, chance: float) -> _Path:
            score, tokens = path.score + float(chance), (*path.tokens, token)
            return path._replace(score=score, tokens=tokens, paused=token in pauses)

        end, pauses = self._speller.end, self._speller.pauses
        if path.said:
            yield by(end, odds[end])
        if path.said and not path.paused:
            # One mark stands for them all.
            yield by(pauses[odds[pauses].argmax()], np.logaddexp.reduce(odds[pauses]))
        token = self._likeliest(odds)
        if token != end and token not in pauses:
            for said, position in self._takers(path, token):
                yield by(token, odds[token])._replace(said=(*path.said, said), position=position)

    def _takers(self, path: _Path, token: int) -> Iterator[tuple[str | int, Position]]:
        """What can take Whisper's own choice of token: a wildcard, or a word with its sound."""
        text = self._speller.text([token])
        if not text.startswith(" "):
            if path.said and path.said[-1] == path.tokens[-1]:
                yield token, path.position
            return
        if path.position.open and (position := path.position.after_any()):
            yield token, position
        for tree in self._sounds.at(self._grammar, path.position):
            for word in tree.find(phonemes(text.strip())):
                if position := path.position.after(word):
                    yield word, position

    def _text(self, path: _Path) -> str:
        text = ""
        for kind, items in groupby(path.said, type):
            if kind is int:
                text += self._speller.text([int(token) for token in items])
            else:
                text += "".join(" " + self._grammar.written(str(word))[0] for word in items)
        return text.replace(" 's", "'s").strip()


def _enter(path: _Path, tree: Tree[int]) -> Iterator[_Path]:
    if tree.following:
        yield path._replace(within=tree, paused=False)
    for word in tree.words:
        if position := path.position.after(word):
            yield path._replace(
                said=(*path.said, word), position=position, within=None, paused=False
            )


def _merge(paths: Iterable[_Path]) -> list[_Path]:
    """Spellings of the same words go on as the likeliest of them, with the odds of all."""
    alike: dict[object, dict[Tokens, _Path]] = {}
    for path in sorted(paths, key=lambda path: -path.score):
        key = path.said, path.within, path.paused
        alike.setdefault(key, {}).setdefault(path.tokens, path)
    merged = []
    for spellings in alike.values():
        first, *others = spellings.values()
        scores = [first.score, *(other.score for other in others)]
        merged.append(first._replace(score=float(np.logaddexp.reduce(scores))) if others else first)
    return sorted(merged, key=lambda path: -path.score)


def _prune(paths: Iterable[_Path], ended: Iterable[_Path]) -> list[_Path]:
    """Wildcards can follow Whisper anywhere, so they compete apart from the listed words."""
    merged = _merge(paths)
    best = max((p.score for p in ended if p.position.complete and not p.wild), default=-np.inf)
    kept = []
    for wild, width in (False, WIDTH), (True, WILD_WIDTH):
        group = [path for path in merged if path.wild == wild]
        best = max([best, *(path.score for path in group[:1])])
        texts = list(dict.fromkeys(p.tokens for p in group if p.score > best - BEAM))[:width]
        kept += [path for path in group if path.tokens in texts]
    return kept
