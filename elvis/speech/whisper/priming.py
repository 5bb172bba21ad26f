"""A text that tells Whisper what kind of sentence to expect."""

from elvis.grammar import words_of
from elvis.speech.whisper.network import Tokens
from elvis.speech.whisper.spelling import Speller

MAX_TOKENS = 128


def prompt(sentences: list[str], speller: Speller) -> Tokens:
    """The sentences that show the most words in the fewest tokens."""
    left = {speller.tokens(f" {s[0].upper()}{s[1:]}."): set(words_of(s)) for s in sentences}
    chosen: Tokens = ()
    while left := {t: new for t, new in left.items() if new and len(chosen + t) <= MAX_TOKENS}:
        best = max(left, key=lambda tokens: len(left[tokens]) / len(tokens))
        chosen = best + chosen
        left = {tokens: new - left[best] for tokens, new in left.items()}
    return (speller.previous, *chosen) if chosen else ()
