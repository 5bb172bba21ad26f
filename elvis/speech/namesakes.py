"""Listed phrases that sound like the words which a wildcard took: Padraig for "Patrick".

A beam search drops a rare name at its first token, and a walk by sound gives up on a long one.
Here the words are compared with every phrase of the lists beside the wildcard.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

import numpy as np

from elvis.grammar import Grammar, Phrases
from elvis.grammar.words import join_words, written_words
from elvis.speech.lexicon import walk
from elvis.speech.sounds import Sounds, phonemes

_MAX_SHARE = 0.3
"""The distance for each phoneme."""
_MAX_WORDS, _MAX_PHONEMES = 4, 24
_MAX_FOUND = 3
_LISTS_KEPT = 128


def namesakes(text: str, grammar: Grammar) -> list[str]:
    """Sentences with a listed phrase in place of the text's unlisted words, nearest first."""
    found = dict.fromkeys(sentence for _, sentence in sorted(_replacements(text, grammar)))
    whole = [each for each in found if (end := grammar.position(each)) and end.complete]
    return whole[:_MAX_FOUND]


@lru_cache(_LISTS_KEPT)
def pronounced(phrases: Phrases) -> tuple[list[str], Sounds]:
    """The phrases that are short enough to be a name, and how they sound."""
    short = (words for words in phrases if len(words) <= _MAX_WORDS)
    runs = {join_words(words): "".join(map(phonemes, words)) for words in short}
    runs = {text: run for text, run in runs.items() if 0 < len(run) <= _MAX_PHONEMES}
    return list(runs), Sounds(list(runs.values()))


def _replacements(text: str, grammar: Grammar) -> Iterator[tuple[float, str]]:
    words = [written for _, written in written_words(text)]
    way = list(walk(grammar, text))
    stray = next((n for n, (position, word) in enumerate(way) if not position.lists(word)), -1)
    # The phrase may start before the first unlisted word, as in "Zuri Essaboda".
    for start in range(max(stray - _MAX_WORDS + 1, 0), stray + 1):
        for phrases in way[start][0].beside_wildcard:
            for share, phrase, count in _nearest(words[start : start + _MAX_WORDS], phrases):
                if start + count > stray:
                    yield share, join_words([*words[:start], phrase, *words[start + count :]])


def _nearest(words: Sequence[str], phrases: Phrases) -> Iterator[tuple[float, str, int]]:
    """Phrases that sound like the first few words: how nearly, and like how many of them."""
    texts, sounds = pronounced(phrases)
    heard = list(map(phonemes, words))
    distances = sounds.distances("".join(heard))
    for count, size in enumerate(accumulate(map(len, heard)), 1):
        shares = distances[size] / np.maximum(sounds.lengths, size)
        for n in np.argsort(shares)[:_MAX_FOUND]:
            if shares[n] <= _MAX_SHARE:
                yield shares[n], texts[n], count
