"""A mailbox's senders, subjects and folders as grammar lists."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from elvis.apps.mail import names, subjects
from elvis.grammar import Phrases, words_of
from elvis.mailbox.store import Envelope

# Longer lists are heard less well. Older mail is reached through the grammar's wildcards.
MAX_SENDERS = 500
MAX_SUBJECTS = 300

LISTS = ("sender", "subject", "folder")

_JUNK = re.compile(r"(?:spam|junk|bulk)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Lexicon:
    people: tuple[str, ...]
    """Every sender, latest first."""
    lists: dict[str, Phrases]

    def people_called(self, said: str) -> list[str]:
        found = {name.casefold(): name for name in self.people if names.is_called(name, said)}
        return list(found.values())


def lexicon_of(messages: Sequence[Envelope], folders: Sequence[str]) -> Lexicon:
    people = tuple(dict.fromkeys(message.sender for message in messages))
    latest = islice(dict.fromkeys(message.subject for message in messages), MAX_SUBJECTS)
    lists = (
        _phrases(people[:MAX_SENDERS], names.ways_to_say),
        _phrases(tuple(map(subjects.topic_of, latest)), subjects.ways_to_say),
        _phrases(tuple(folders), _folder_names),
    )
    return Lexicon(people, dict(zip(LISTS, lists, strict=True)))


def find_folder(folders: Sequence[str], said: str) -> str | None:
    """The folder of that name, or else the first with those words: "sent" is "Sent Items"."""
    words = words_of(said)
    exact = (name for name in folders if words in map(words_of, _folder_names(name)))
    loose = (name for name in folders if {*words} <= {*words_of(name)})
    return next(exact, None) or next(loose, None)


@lru_cache(maxsize=128)
def _phrases(items: tuple[str, ...], ways_to_say: Callable[[str], Iterable[str]]) -> Phrases:
    """Cached so that calls on the same mail share their grammars."""
    return Phrases((way, way) for item in items for way in ways_to_say(item))


def _folder_names(folder: str) -> Iterator[str]:
    yield folder
    yield (own := re.split(r"[/.]", folder)[-1])
    if _JUNK.match(own):
        yield from ("spam", "junk")
