"""The tokens that a grammar allows after a text."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np

from elvis.grammar import Grammar, Position
from elvis.grammar.words import join_words
from elvis.speech.lexicon import Lexicon, Tree
from elvis.speech.recognizers.whisper.features import Floats
from elvis.speech.recognizers.whisper.network import Tokens
from elvis.speech.recognizers.whisper.spelling import Speller
from elvis.speech.sounds import phonemes

# Whisper gives stopping some chance even in mid-speech, however much would be left out.
_PLAUSIBLE_STOP = 4.0
_WILD_STARTS = 2
WIDEST = 9.0
"""How far a text's log-probability may ever fall behind the best one of the grammar."""


class Path(NamedTuple):
    position: Position
    score: float = 0.0
    tokens: Tokens = ()
    said: tuple[str | int, ...] = ()
    """The grammar's words, and the tokens that a wildcard took."""
    wild: bool = False
    within: Tree[int] | None = None
    """Set in the middle of a listed word."""
    paused: bool = False
    """The last token was punctuation."""

    def then(self, token: int, chance: float) -> "Path":
        score, tokens = self.score + float(chance), (*self.tokens, token)
        return Path(self.position, score, tokens, self.said, self.wild)


@dataclass(frozen=True)
class Paths:
    grammar: Grammar
    speller: Speller
    spellings: Lexicon[int]
    sounds: Lexicon[str]

    @property
    def start(self) -> Path:
        return Path(self.grammar.start)

    @cached_property
    def _takes_dictation(self) -> bool:
        """Then the free transcript is the wildcard's text, and no shorter one may replace it."""
        position = self.grammar.start.after_any()
        return bool(position and position.complete and position.after_any() is position)

    def grow(self, path: Path, odds: Floats, floor: float, width: int) -> list[Path]:
        """The paths one token longer that score above the floor."""
        grown = list(self._spell(path, odds, floor, width))
        if not path.within:
            best = self.speller.likeliest(odds)
            grown += self._stop(path, odds, odds[best] - _PLAUSIBLE_STOP)
            grown += self._same_sound(path, best, odds[best])
            grown += () if self._takes_dictation else self._wildcard(path, odds, best)
        return [new for new in grown if new.score > floor]

    def text(self, path: Path) -> str:
        words = []
        for kind, items in groupby(path.said, type):
            if kind is int:
                words.append(self.speller.speech([int(token) for token in items]))
            else:
                words += [self.grammar.written(str(word))[0] for word in items]
        return join_words(words)

    def _spell(self, path: Path, odds: Floats, floor: float, width: int) -> Iterator[Path]:
        trees = [path.within] if path.within else self.spellings.at(self.grammar, path.position)
        least = floor - path.score
        for tree in trees:
            tokens = np.fromiter(tree.following, int)
            least = max(least, float(odds[tokens].max(initial=-np.inf)) - WIDEST)
            tokens = tokens[odds[tokens] > least]
            for token in tokens[np.argsort(-odds[tokens])[: 2 * width]].tolist():
                longer, branch = path.then(token, odds[token]), tree.following[token]
                if branch.following:
                    yield longer._replace(within=branch)
                yield from _after_words(longer, branch.words)

    def _stop(self, path: Path, odds: Floats, least: float) -> Iterator[Path]:
        end, marks = self.speller.end, self.speller.pauses
        if path.said and odds[end] > least:
            yield path.then(end, odds[end])
        if path.said and not path.paused and (any_mark := np.logaddexp.reduce(odds[marks])) > least:
            yield path.then(marks[odds[marks].argmax()], float(any_mark))._replace(paused=True)

    def _same_sound(self, path: Path, token: int, chance: float) -> Iterator[Path]:
        """Whisper's "for" is as good as a listed "four"."""
        text = self.speller.text([token])
        if text.startswith(" "):
            for tree in self.sounds.at(self.grammar, path.position):
                yield from _after_words(path.then(token, chance), tree.find(phonemes(text[1:])))

    def _wildcard(self, path: Path, odds: Floats, best: int) -> Iterator[Path]:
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


def _after_words(path: Path, choices: tuple[str, ...]) -> Iterator[Path]:
    for words in map(str.split, choices):
        position: Position | None = path.position
        for word in words:
            position = position and position.after(word)
        if position:
            yield path._replace(position=position, said=(*path.said, *words))
