"""Single characters: those that must go, those that a voice cannot read, and their names."""

import re
import unicodedata

from elvis.plaintext import one_line
from elvis.speech.spoken.rule import digits

_TERMINAL_ESCAPE = re.compile(r"\x1b\[[0-9;?]{0,20}[A-Za-z]")
_INVISIBLE = re.compile(
    r"[\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ud800-\uf8ff"
    r"\ufe00-\ufe0f\ufeff\ufff9-\ufffd\U000e0000-\U000e01ef]"
)
_FANCY_LETTERS = re.compile(
    r"[\u2103\u2109\u3380-\u33df\ufb00-\ufb06\uff01-\uff5e\U0001d400-\U0001d7ff]+"
)
# Normalising a run of combining marks takes quadratic time, and no script needs over 30 (UAX 15).
_PILE_OF_MARKS = re.compile(r"([^\w\s\x00-\x7f]{30})[^\w\s\x00-\x7f]+")
# The English voice knows Latin letters up to U+017F and Hangul. It recites other letters' names.
_FOREIGN = re.compile(r"[^\W\x00-\u017f\uac00-\ud7a3]+")
_SIGN_NAMES = {
    "@": "at",
    ".": "dot",
    "-": "dash",
    "_": "underscore",
    "/": "slash",
    "\\": "backslash",
    "#": "hash",
    "*": "star",
    "'": "apostrophe",
    "’": "apostrophe",
    '"': "quote",
    "^": "caret",
    "`": "backtick",
    "|": "bar",
}


def printable(text: str) -> str:
    """`one_line`, and also without what only decorates text or hides in it."""
    text = _PILE_OF_MARKS.sub(r"\1", _INVISIBLE.sub("", _TERMINAL_ESCAPE.sub("", text)))
    text = _FANCY_LETTERS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return one_line(unicodedata.normalize("NFC", text))


def romanized(text: str) -> str:
    """The same words in letters that an English voice can pronounce."""
    if not _FOREIGN.search(text):
        return text
    from anyascii import anyascii

    return _FOREIGN.sub(lambda found: anyascii(found[0]).replace("[", "").replace("`", ""), text)


def spelled(text: str) -> str:
    """Each character by name. The commas make a voice say "A" as a letter."""
    return ", ".join(_name(character) for character in printable(text))


def _name(character: str) -> str:
    if character.isdecimal():
        return digits(character)
    if character.isascii() and character.isalpha():
        return character.upper()
    if character in _SIGN_NAMES:
        return _SIGN_NAMES[character]
    name = unicodedata.name(character, "unknown sign").lower()
    if latin := re.fullmatch(r"latin \w+ letter (\w)( .*)", name):
        return latin[1].upper() + latin[2]
    return re.sub(r"(small |capital )?letter ", "", name)
