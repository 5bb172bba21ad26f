"""What dictation does to a text: spoken punctuation, and changes to what is already there."""

import re
from collections.abc import Iterator

from jellyfish import jaro_winkler_similarity

from elvis.apps.mail.people import sound_alike
from elvis.apps.mail.times import MONTHS, WEEKDAYS
from elvis.mail.sentences import sentences_of
from elvis.nlu.words import tokens_of, words_of

_MARKS = {
    "comma": ",",
    "period": ".",
    "full stop": ".",
    "question mark": "?",
    "colon": ":",
    "exclamation mark": "!",
    "exclamation point": "!",
    "semicolon": ";",
    "semi-colon": ";",
    "new paragraph": "\n\n",
    "next paragraph": "\n\n",
    "new line": "\n",
    "newline": "\n",
    "open quote": " “",
    "close quote": "”",
    "end quote": "”",
    "unquote": "”",
    "hyphen": "-",
    **{f"open {name}": " (" for name in ("parenthesis", "parentheses", "bracket")},
    **{f"close {name}": ")" for name in ("parenthesis", "parentheses", "bracket")},
}
_MARK = re.compile(rf"(?i)([,.?!]? *)\b({'|'.join(_MARKS)})\b[,.?!]? *")
# A mark's name is an ordinary noun in "a long period" and "our new line of chairs".
_BEFORE_NOUN = re.compile(r"(?i)\b(?:an?|the|my|our|your|his|their|each|every|another|no|any)$")
_BEFORE_PERIOD = re.compile(
    r"(?i)\b(?:this|that|trial|grace|notice|time|waiting|billing|probation\w*|reporting|holiday|"
    r"long|short|same|first|second|third|last|next|busy|review|rental|warranty|\w+-(?:day|week|month|year))$"
)
_AFTER_NOUN = re.compile(r"(?:of|ends|ended|starts|began|expires|cancer|surgery)\b")
_GREETING = re.compile(r"(?i)^(?:hi|hello|hey|dear|good \w+)\b[^,.!\n]{0,30}[,.!\n]\s*")
_FIGURE = (
    r"(?:\d+(?:[:,.]\d+)*|noon|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)"
)
_NUMBER = rf"{_FIGURE}(?:[ -](?:{_FIGURE}|one|hundred|thousand|million))*"
_KINDS = [
    re.compile(rf"(?i)\b(?:{words})\b")
    for words in (
        rf"(?:next |this )?(?:{'|'.join(WEEKDAYS)})|today|tomorrow|tonight|next week",
        rf"(?:{'|'.join(month for month in MONTHS if month != 'may')})(?: \d\d?\w*)?",
        rf"(?:(?:half|quarter) past )?{_NUMBER}(?: ?[ap]m| o'clock)?",
        "morning|afternoon|evening",
    )
]
_MAX_SUBJECT_WORDS = 8
_LOOSE_END = re.compile(r"(?i)(?: (?:a|an|the|to|at|in|on|for|of|with|and|or|my|your|by|is|be))+$")
_MIN_LIKENESS = 0.7

Span = tuple[int, int]


def extended(text: str, words: str) -> str:
    """The text with dictated words at its end, and their spoken punctuation as marks."""
    start = 0
    for found in _MARK.finditer(words):
        if not _is_noun(words, found):
            mark = _MARKS[found[2].lower()]
            text = _with_words(text, words[start : found.start()], after_mark=start > 0)
            if mark.isspace():
                text = (text + found[1].strip() * text[-1:].isalnum()).rstrip() + mark
            else:
                text = (text.rstrip(",.?! ") if mark in ",.?!:;" else text) + mark
            start = found.end()
    return _with_words(text, words[start:], after_mark=start > 0).lstrip()


def has_spoken_mark(words: str) -> bool:
    return any(not _is_noun(words, found) for found in _MARK.finditer(words))


def preceded(text: str, words: str) -> str:
    """The text with a greeting, or a sentence, before it."""
    opening = extended("", words).rstrip(",.")
    return f"{opening},\n\n{text}" if _GREETING.match(f"{opening},") else f"{opening}. {text}"


def same_kind(text: str, new: str) -> str:
    """The text's last day, month or number, whichever `new` is: what "make that Friday" changes."""
    kinds = (kind for kind in _KINDS if kind.search(new))
    return next((found[-1] for kind in kinds if (found := kind.findall(text))), "")


def _is_noun(words: str, mark: re.Match[str]) -> bool:
    before = words[max(mark.start() - 30, 0) : mark.start()]
    if mark[1].strip():
        return False
    is_compound = mark[2].lower() == "period" and _BEFORE_PERIOD.search(before)
    return bool(is_compound or _BEFORE_NOUN.search(before) or _AFTER_NOUN.match(words, mark.end()))


def _with_words(text: str, words: str, *, after_mark: bool) -> str:
    if not (words := re.sub(r"(?<!\S)i(?=['’ ]|$)", "I", words.strip())):
        return text
    if text[-1:].isalnum() and words[0].isupper() and not after_mark:
        text += "."
    if (
        (not text or text[-1] in ".?!\n")
        and "@" not in words.split()[0]
        and words.split()[0].islower()
    ):
        words = words[0].upper() + words[1:]
    return text + " " * bool(text and text[-1] not in "\n(“-") + words


def places(text: str, said: str) -> list[Span]:
    """Where the text has these words, however it writes them; or else one that sounds like them."""
    wanted, tokens = "".join(words_of(said)), tokens_of(text)
    written = ["".join(words_of(text[token.start : token.end])) for token in tokens]
    found = []
    for first in range(len(tokens) if wanted else 0):
        run, last = written[first], first
        while wanted.startswith(run) and run != wanted and last + 1 < len(tokens):
            last += 1
            run += written[last]
        if run == wanted:
            found.append((tokens[first].start, tokens[last].end))
    alike = (
        t for t, w in zip(tokens, written, strict=True) if w.isalpha() and sound_alike(w, wanted)
    )
    return found or [(token.start, token.end) for token in alike if " " not in said.strip()]


def likest(text: str, word: str) -> Span | None:
    """Where the text has the word that this spelling is most likely meant to put right."""

    def likeness(span: Span) -> float:
        written = text[slice(*span)].lower()
        return jaro_winkler_similarity(written, word) + sound_alike(written, word)

    best = max(
        ((token.start, token.end) for token in reversed(tokens_of(text))),
        key=likeness,
        default=None,
    )
    return best if best and likeness(best) >= _MIN_LIKENESS else None


def splits(said: str, joints: str) -> Iterator[tuple[str, str]]:
    """Each way to read "A to B", the longest A first, since A may itself hold a "to"."""
    for joint in reversed(list(re.finditer(rf"(?i),? (?:{joints}),? ", said))):
        yield said[: joint.start()], said[joint.end() :]


def replaced(text: str, span: Span, new: str) -> str:
    """The capital of a sentence is kept. With nothing `new`, no stray space or comma is left."""
    before, after = text[: span[0]], text[span[1] :]
    opens_sentence = before.rstrip(" ")[-1:] in ("", *".?!\n")
    if not new:
        after = after.lstrip(",.?! ") if opens_sentence else after
        before = before if opens_sentence else before.rstrip(" " if after[:1] == " " else ", ")
    rest = new + after
    return (before + (rest[:1].upper() + rest[1:] if opens_sentence else rest)).strip(" ")


def without_last(text: str, unit: str) -> str:
    """`unit` is "word", "sentence" or "paragraph"."""
    text = text.rstrip()
    before, _, paragraph = text.rpartition("\n")
    if unit == "paragraph" or not text:
        return before.rstrip()
    count = 1 if unit == "word" else len(list(sentences_of(paragraph))[-1].split())
    return text[: [word.start() for word in re.finditer(r"\S+", text)][-count]].rstrip(" ")


def proposed_subject(text: str) -> str:
    """The first clause after any greeting, cut to a few words."""
    opening = (_GREETING.sub("", text) or text).strip().partition("\n")[0]
    sentence = next(sentences_of(opening), "").rstrip(".")
    clause = re.split(r"(?<=.{12})(?:[,;:] | (?:because|but|so|and) )", sentence)[0]
    words = clause.split()
    subject = " ".join(words[:_MAX_SUBJECT_WORDS])
    subject = _LOOSE_END.sub("", subject) if len(words) > _MAX_SUBJECT_WORDS else subject
    return (subject[:1].upper() + subject[1:]).rstrip(",")
