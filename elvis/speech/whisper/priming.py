"""A text that tells Whisper what kind of sentence to expect."""

from random import Random

from elvis.errors import ElvisError
from elvis.grammar import Grammar, words_of
from elvis.speech.whisper.network import Tokens
from elvis.speech.whisper.spelling import Speller

MAX_TOKENS = 128
_SAMPLES = 150


def examples(grammar: Grammar) -> list[str]:
    """The same sentences each time, without those in which a wildcard took made-up words."""
    rng = Random(0)
    try:
        sentences = dict.fromkeys(grammar.sample(rng) for _ in range(_SAMPLES))
    except ElvisError:
        return []
    return [s for s in sentences if (meaning := grammar.match(s)) and not meaning.free_slots]


def prompt(sentences: list[str], speller: Speller) -> Tokens:
    """The sentences that show the most words in the fewest tokens."""
    left = {speller.tokens(f" {s[0].upper()}{s[1:]}."): set(words_of(s)) for s in sentences}
    chosen: Tokens = ()
    while left := {t: new for t, new in left.items() if new and len(chosen + t) <= MAX_TOKENS}:
        best = max(left, key=lambda tokens: len(left[tokens]) / len(tokens))
        chosen = best + chosen
        left = {tokens: new - left[best] for tokens, new in left.items()}
    return (speller.previous, *chosen) if chosen else ()
