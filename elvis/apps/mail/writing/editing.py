"""What dictation does to a text: spoken punctuation, and changes to what is already there."""

import re
from collections.abc import Iterator

from jellyfish import jaro_winkler_similarity

from elvis.apps.mail.people import sound_alike
from elvis.apps.mail.times import MONTHS, WEEKDAYS
from elvis.mail.sentences import sentences_of
from elvis.nlu.words import DANGLING, tokens_of, words_of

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
_BEFORE_OLD = re.compile(r"(?i)\b(?:not|change|replace|swap|switch|from|of|than)(?: the)? $")
_LARGE = re.compile(r"(?i)\d{3}|hundred|thousand|million")
_RUN_TOGETHER = re.compile(
    r"(?i)(?P<lead>\b(?:at|until|till|about|around|by|before|after|from|to|or|say) |)"
    r"(?<![\w,.:#-])(?P<hour>1[0-2]|[1-9])(?P<minute>15|30|45|(?<=1[0-2])[1-5][05])"
    r"(?=(?P<half> ?[ap]\.?m\b)|[,.?!](?!\d)|$| (?:on|in|at|to|or|and|if|then|"
    rf"works|would|is|instead|sharp|today|tomorrow|tonight|this|next|{'|'.join(WEEKDAYS)})\b)"
)
_CLOCK = re.compile(r"(?i)\d:\d|noon|thirty$|^(?:1[0-2]|\d)$")
_OF_TIME = re.compile(
    rf"(?i)\b(?:{'|'.join(WEEKDAYS)}|today|tomorrow|tonight|morning|afternoon|evening|lunch|dinner|"
    r"meet\w*|call|there|free|arrive|start|leave)\b"
)
_OF_MONEY = re.compile(
    r"(?i)[$£€]|\b(?:dollars?|pounds|euros?|price\w*|costs?|pay|paid|rent|sell|offer|budget|total)\b"
)
_JOINT = re.compile(
    r"(?i)(?:,? (?:and|but|so|because|though)|[,;]) (?=(?:I|we|you|s?he|they|it|there|please)\b|"
    r"(?:the|my|our|your) (?:\w+ ){1,2}(?:is|are|was|were|will|has|have|can|may|might)\b)"
)
_DEPENDENT = re.compile(r"(?i)(?:if|when|once|unless|as|since|although|because|while|after)\b")
_MAX_SUBJECT_WORDS = 8
_LOOSE_END = re.compile(r"(?i)(?: (?:a|an|the|to|at|in|on|for|of|with|and|or|my|your|by|is|be))+$")
_MIN_LIKENESS = 0.7

Span = tuple[int, int]


def extended(text: str, words: str) -> str:
    """The text with dictated words at its end, and their spoken punctuation as marks."""
    start, words = 0, with_clock_times(words)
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
    if _GREETING.fullmatch(f"{opening},"):
        return f"{opening},\n\n{text}"
    return f"{opening}{'.' * (opening[-1:] not in '?!')} {text}".rstrip()


def corrected(text: str, new: str) -> str | None:
    """What "make that Friday" makes of the text. None if nothing in it is like the new words."""
    changed, rest, spans = text, new, []
    for kind in _KINDS:
        if (said := kind.search(rest)) and (span := _likest_of_kind(changed, kind, said[0])):
            spans.append(span)
            changed, rest = replaced(changed, span, said[0]), rest.replace(said[0], "", 1)
    strange = {*words_of(rest)} - {*words_of(text), "at", "on", "the"}
    if spans and not strange:
        return changed
    if len(spans) == 1 and len(strange) <= 2:
        return replaced(text, spans[0], new)
    # "Make that the blue room" changes the run of words that it most resembles.
    tokens, wanted = tokens_of(text), [token.word for token in tokens_of(new)]
    runs = [tokens[start : start + len(wanted)] for start in range(len(tokens) - len(wanted) + 1)]
    for run in reversed(runs if len(wanted) > 1 else []):
        same = [word for word, token in zip(wanted, run, strict=True) if word == token.word]
        if len(same) == len(wanted) - 1 and {*same} - DANGLING:
            return replaced(text, (run[0].start, run[-1].end), new)
    return None


def new_values(text: str, said: str) -> str:
    """The days, times and numbers that were said and that the text lacks, with what joins them."""
    spans = []
    for kind in _KINDS:
        new = [found for found in kind.finditer(said) if not places(text, found[0])]
        # In "change Monday to Friday", Monday is to be replaced, though the text has none.
        if len(new) > 1 or any(_BEFORE_OLD.search(said[: found.start()]) for found in new):
            return ""
        spans += [found.span() for found in new]
    return said[min(spans)[0] : max(end for _, end in spans)] if spans else ""


def _likest_of_kind(text: str, kind: re.Pattern[str], said: str) -> Span | None:
    """The last of its kind, but a large number rather than a small one for a large one."""
    found = list(kind.finditer(text))
    alike = [one for one in found if bool(_LARGE.search(one[0])) == bool(_LARGE.search(said))]
    return (alike or found)[-1].span() if found else None


def with_clock_times(words: str) -> str:
    """A recogniser may write "twelve thirty" as 1230."""

    def as_time(found: re.Match[str]) -> str:
        is_time = found["half"] or found["lead"].lower() in ("at ", "until ", "till ")
        is_time = is_time or (found["lead"] and _OF_TIME.search(words))
        return f"{found['lead']}{found['hour']}:{found['minute']}" if is_time else found[0]

    return words if _OF_MONEY.search(words) else _RUN_TOGETHER.sub(as_time, words)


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
    first, last = (new.split() or [""])[0], new.rpartition(" ")[2]
    if " " in new:  # "Fourteen thousand, not twelve" says again a word that is there already.
        before = re.sub(rf"(?i)\b{re.escape(first)} $", "", before)
        after = re.sub(rf"(?i)^ {re.escape(last)}\b", "", after)
    opens_sentence = before.rstrip(" ")[-1:] in ("", *".?!\n")
    if not new:
        after = after.lstrip(",.?! ") if opens_sentence else after
        before = before if opens_sentence else before.rstrip(" " if after[:1] == " " else ", ")
    if new[:1] in "$£€" and before.endswith(new[:1]):
        new = new[1:]
    if _RUN_TOGETHER.fullmatch(new) and _CLOCK.search(text[slice(*span)]):
        new = with_clock_times(f"at {new}").removeprefix("at ")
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


def greeting_of(text: str) -> str:
    return found[0] if (found := _GREETING.match(text)) else ""


def without_greeting(text: str) -> str:
    return replaced(text, found.span(), "") if (found := _GREETING.match(text)) else text


def sentence_spans(text: str) -> list[Span]:
    spans, words = [], list(re.finditer(r"\S+", text))
    for sentence in (one for line in text.splitlines() for one in sentences_of(line)):
        own, words = words[: len(sentence.split())], words[len(sentence.split()) :]
        spans += [(own[0].start(), own[-1].end())] if own else []
    return spans


def clause_at(text: str, sentence: Span, at: int) -> Span:
    """What to cut for the clause at this place to go, and the rest of its sentence to stand."""
    start, end = sentence
    joints = [one.span() for one in _JOINT.finditer(text, start, end)]
    if _DEPENDENT.match(text, start):
        del joints[:1]  # "If it rains" is nothing by itself.
    before, after = [j for j in joints if j[0] <= at], [j for j in joints if j[0] > at]
    if before:
        return before[-1][0], after[0][0] if after else len(text[:end].rstrip(".?!"))
    return (start, after[0][1]) if after else sentence


def proposed_subject(text: str) -> str:
    """The first clause after any greeting, cut to a few words."""
    opening = (_GREETING.sub("", text) or text).strip().partition("\n")[0]
    sentence = next(sentences_of(opening), "").rstrip(".")
    clause = re.split(r"(?<=.{12})(?:[,;:] | (?:because|but|so|and) )", sentence)[0]
    words = clause.split()
    subject = " ".join(words[:_MAX_SUBJECT_WORDS])
    subject = _LOOSE_END.sub("", subject) if len(words) > _MAX_SUBJECT_WORDS else subject
    return (subject[:1].upper() + subject[1:]).rstrip(",")
