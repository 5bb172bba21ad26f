"""How callers name people: by any of a name's words, in its own script or in Latin letters."""

import re
from collections.abc import Iterator
from functools import lru_cache

from elvis.grammar import words_of
from elvis.grammar.words import written_words
from elvis.speech.spoken import romanized

MAX_NAME_WORDS = 8

_TITLES = frozenset({"mr", "mrs", "ms", "miss", "mister", "dr", "doctor", "prof", "professor"})
_PARTICLES = frozenset(words_of("the of and at for from via de da di la le van von der al bin 's"))
_SITE = re.compile(r"\w+(?:\.[a-z]{2,3}){1,2}")
_SHORT_FORMS = {"mister": "mr", "doctor": "dr", "professor": "prof"}


def ways_to_say(name: str) -> Iterator[str]:
    """The whole name, its first and last words together, and each word alone."""
    for form in dict.fromkeys([name, romanized(name)]):
        words = written_words(form)[:MAX_NAME_WORDS]
        telling = [text for word, text in words if _is_telling(word)]
        yield form if len(words) < MAX_NAME_WORDS else " ".join(text for _, text in words)
        if _SITE.fullmatch(form):
            yield form.replace(".", " dot ")
        if len(telling) > 2:
            yield f"{telling[0]} {telling[-1]}"
        yield from telling


def is_called(name: str, said: str) -> bool:
    """Every word said must fit: "Kim Smith" is not Kim Larsen, nor "Mrs Lee" Mr Lee."""
    known, wanted = _name_words(name), _words(said)
    if not known & _TITLES:
        wanted -= _TITLES
    wanted -= {"the", "dot"} - known
    return bool(wanted) and (wanted <= known or "".join(words_of(said)) in known)


def _is_telling(word: str) -> bool:
    return word not in _TITLES and word not in _PARTICLES and not (word.isascii() and len(word) < 2)


@lru_cache(maxsize=20_000)
def _name_words(name: str) -> frozenset[str]:
    """With the name run together too, since "snow boy" and "Snowboy" sound alike."""
    return _words(name) | _words(romanized(name)) | {"".join(words_of(name))}


@lru_cache(maxsize=64)
def _words(text: str) -> frozenset[str]:
    return frozenset(_SHORT_FORMS.get(word, word) for word in words_of(text))
