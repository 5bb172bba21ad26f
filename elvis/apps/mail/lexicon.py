"""The lexicon holds the words by which callers name senders, subjects and folders."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import islice
from weakref import WeakValueDictionary

from elvis.apps.mail.people import Correspondents, Origin, origin_of, people_of, ways_to_say_name
from elvis.mail.sentences import topic_of
from elvis.mail.store import Envelope, Place
from elvis.nlu import Phrases, words_of
from elvis.nlu.words import join_words, written_words
from elvis.tts.text_normalization import romanized

LISTS = ("sender", "subject", "folder", "account")

# Longer lists are heard less well. Older mail is reached through the grammar's wildcards.
MAX_SENDERS = 500
MAX_ALIASES = 100
MAX_SUBJECTS = 300
MAX_SUBJECT_WORDS = 12
_MAX_RUN_WORDS = 4

_COMMON = frozenset(
    words_of(
        "a about an and are as at be by can do for from has have how I in is it its me my no not "
        "of on or our please so that the this to us was we what will with you your 's "
        "all mail email message messages new one"
    )
)
_SITE = re.compile(r"[\w ]+(?:\.[a-z]{2,}){1,2}")
_ENDING = re.compile(r"(?:\.[a-z]{2,}){1,2}$")
_PLACES = {
    **{place.value: place for place in Place},
    **dict.fromkeys(("bin", "deleted", "deleted items"), Place.TRASH),
    "archives": Place.ARCHIVE,
    "spam": Place.JUNK,
}


@dataclass(frozen=True)
class MailLexicon:
    """One folder's senders, and the grammar lists that are made from its mail."""

    people: Correspondents
    lists: dict[str, Phrases]
    met: tuple[Origin, ...]
    """Every sender that the call has come across, oldest first."""

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The words of the latest senders' names, for a recogniser to spell them by."""
        words = (
            word for one in self.people.all[:MAX_ALIASES] for word in one.origins[0].sender.split()
        )
        return tuple(dict.fromkeys(w for w in words if len(w) > 2 and w.isalpha()))[:MAX_ALIASES]


def lexicon_of(
    messages: Sequence[Envelope],
    folders: Sequence[str],
    met: tuple[Origin, ...] = (),
    known: frozenset[str] = frozenset(),
    accounts: tuple[str, ...] = (),
) -> MailLexicon:
    origins = list(map(origin_of, messages))
    met = tuple(dict.fromkeys((*met, *reversed(origins))))
    people = people_of(tuple(dict.fromkeys(origins)), met, known)
    latest = islice(dict.fromkeys(message.subject for message in messages), MAX_SUBJECTS)
    lists = (
        _sender_phrases(people),
        _phrases(tuple(map(topic_of, latest)), ways_to_say_subject),
        _phrases(tuple(folders), _folder_names),
        _account_phrases(accounts),
    )
    return MailLexicon(people, dict(zip(LISTS, lists, strict=True)), met)


def account_name(name: str) -> str:
    """As it is said: "side job" for side_job."""
    return re.sub(r"_|(?<=[a-z])(?=\d)", " ", name)


def place_called(said: str) -> Place | None:
    return _PLACES.get(" ".join(words_of(said)))


def find_folder(folders: Sequence[str], places: Mapping[Place, str], said: str) -> str | None:
    """The folder with that purpose or name, or else the first with those words in its name."""
    words, place = words_of(said), place_called(said)
    exact = (name for name in folders if words in map(words_of, _folder_names(name)))
    loose = (name for name in folders if {*words} <= {*words_of(name)})
    special = places.get(place) if place else None
    # ELVIS itself says "the trash", so that word must lead to where deleted mail went.
    if special and words == [place]:
        return special
    return next(exact, None) or special or next(loose, None)


def ways_to_say_subject(topic: str) -> Iterator[str]:
    """The whole, then each short run that starts and ends on a telling word, shortest first."""
    for form in dict.fromkeys([topic, romanized(topic)]):
        words = written_words(form)[:MAX_SUBJECT_WORDS]
        yield join_words(text for _, text in words)
        telling = [place for place, (word, _) in enumerate(words) if _tells_subject(word)]
        runs = [(first, last) for first in telling for last in telling]
        for first, last in sorted(runs, key=lambda run: run[1] - run[0]):
            if 0 <= last - first < _MAX_RUN_WORDS:
                yield join_words(text for _, text in words[first : last + 1])


def about(said: str, messages: Sequence[Envelope]) -> list[Envelope]:
    """The messages whose subjects hold every telling word said."""
    words = words_of(said)
    wanted = {_stem(word) for word in [word for word in words if _tells_subject(word)] or words}
    # Splitting 50,000 subjects into words takes half a second, and this spares most of them.
    for probe in sorted(wanted - _number_stems(), key=len, reverse=True):
        messages = [
            message
            for message in messages
            if probe in (subject := message.subject).lower().replace("'", "")
            or not subject.isascii()
        ]
    return [message for message in messages if wanted <= _stems(message.subject)]


def telling_words(said: str) -> list[str]:
    return [written for word, written in written_words(said) if _tells_subject(word)]


def _tells_subject(word: str) -> bool:
    return word not in _COMMON and not (word.isascii() and len(word) < 2)


def _stem(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 else word


@lru_cache(maxsize=10_000)
def _stems(subject: str) -> frozenset[str]:
    return frozenset(map(_stem, words_of(f"{subject} {romanized(subject)}")))


@cache
def _number_stems() -> frozenset[str]:
    """The words that a subject may hold in other letters than their own."""
    return _stems(" ".join(f"{number} {number}th" for number in range(100)) + " & x's")


@lru_cache(maxsize=32)
def _sender_phrases(people: Correspondents) -> Phrases:
    senders = people.all[:MAX_SENDERS]
    origins = [origin for sender in senders for origin in sender.origins]
    names = dict.fromkeys(origin.sender for origin in origins)
    aliases = islice(dict.fromkeys(a for origin in origins for a in origin.aliases), MAX_ALIASES)
    labels = dict.fromkeys(way for one in senders for way in (one, _ENDING.sub("", one)))
    ways = (*(way for name in names for way in ways_to_say_name(name)), *labels, *aliases)
    spoken = ((way.replace(".", " dot "), str(way)) for way in ways if _SITE.fullmatch(way))
    return Phrases((*((way, str(way)) for way in ways), *spoken))


_in_use = WeakValueDictionary[object, Phrases]()


def _phrases(items: tuple[str, ...], ways_to_say: Callable[[str], Iterable[str]]) -> Phrases:
    """Kept while a grammar has them, so that calls on the same mail share their grammars."""
    if (phrases := _in_use.get(key := (items, ways_to_say))) is None:
        ways = ((way, way) for item in items for way in ways_to_say(item))
        phrases = _in_use.setdefault(key, Phrases(ways))
    return phrases


@lru_cache(maxsize=128)
def _account_phrases(names: tuple[str, ...]) -> Phrases:
    return Phrases(
        (way, name) for name in names for way in {account_name(name), name.replace("_", " ")}
    )


def _folder_names(folder: str) -> Iterator[str]:
    yield folder
    yield re.split(r"[/.]", folder)[-1]
