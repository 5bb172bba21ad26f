"""A text that tells Whisper what kind of sentence to expect."""

from collections.abc import Iterable

from elvis.grammar import Grammar, words_of
from elvis.speech.lexicon import walk
from elvis.speech.whisper.network import Tokens
from elvis.speech.whisper.spelling import Speller

MAX_TOKENS = 128
SHARE = 0.6


def prompt(sentences: list[str], grammar: Grammar, speller: Speller) -> Tokens:
    """Many of the grammar's words in few tokens, ending on sentences with names in them."""
    naming = [s for s in sentences if any(at.open for at, _ in walk(grammar, s))]
    chosen = _richest(naming, speller, round(SHARE * MAX_TOKENS))
    others = (sentence for sentence in sentences if sentence not in naming)
    chosen = _richest(others, speller, MAX_TOKENS - len(chosen)) + chosen
    return (speller.previous, *chosen) if chosen else ()


def _richest(sentences: Iterable[str], speller: Speller, room: int) -> Tokens:
    left = {speller.tokens(f" {s[0].upper()}{s[1:]}."): set(words_of(s)) for s in sentences}
    chosen: Tokens = ()
    while left := {t: new for t, new in left.items() if new and len(chosen + t) <= room}:
        best = max(left, key=lambda tokens: len(left[tokens]) / len(tokens))
        chosen = best + chosen
        left = {tokens: new - left[best] for tokens, new in left.items()}
    return chosen
