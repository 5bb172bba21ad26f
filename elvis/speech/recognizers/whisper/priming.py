"""A text that tells Whisper what kind of sentence to expect."""

from elvis.grammar import Grammar, words_of
from elvis.speech.lexicon import examples, walk
from elvis.speech.recognizers.whisper.network import Tokens
from elvis.speech.recognizers.whisper.spelling import Speller

_EXAMPLES = 150
_MAX_TOKENS = 128
_ANY_NAME = (
    " Next. Play the one from Akiko. Stop. Is there a note from Bogdan Mehta? What did Esteban say?"
)


def prompt(grammar: Grammar, speller: Speller) -> Tokens:
    """The example sentences that show the most of the grammar's words in the fewest tokens.

    A grammar with wildcards must hear unlisted names as well as listed ones, so it gets a fixed
    text instead, which every call shares.
    """
    left: dict[Tokens, set[str]] = {}
    for text in examples(grammar, _EXAMPLES):
        if any(position.open for position, _ in walk(grammar, text)):
            return (speller.previous, *speller.tokens(_ANY_NAME))
        left[speller.tokens(f" {text[0].upper()}{text[1:]}.")] = set(words_of(text))
    chosen: Tokens = ()
    while left := {t: new for t, new in left.items() if new and len(chosen + t) <= _MAX_TOKENS}:
        best = max(left, key=lambda tokens: len(left[tokens]) / len(tokens))
        chosen = best + chosen
        left = {tokens: new - left[best] for tokens, new in left.items()}
    return (speller.previous, *chosen)
