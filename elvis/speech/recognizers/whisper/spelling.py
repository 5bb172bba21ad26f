"""Whisper's tokens, and the ways in which it might write a word with them."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

from tokenizers import Tokenizer

from elvis.grammar import words_of
from elvis.speech.lexicon import Form
from elvis.speech.recognizers.whisper.features import Floats
from elvis.speech.recognizers.whisper.network import Tokens
from elvis.speech.sounds import in_latin

_SOUND_LABEL = re.compile(r"\[[^]]*]?|\([^)]*\)?|\*[^*]*\*?|♪[^♪]*♪?")
_SHORT_FORMS = {
    "doctor": "Dr",
    "email": "e-mail",
    "emails": "e-mails",
    "mister": "Mr",
    "ok": "okay",
    "okay": "OK",
    "ounce": "oz",
    "ounces": "oz",
    "percent": "%",
    "pound": "lb",
    "pounds": "lbs",
}


class Speller:
    def __init__(self, path: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(path)).compile()
        self.end = self._special("endoftext")[0]
        self.no_speech = self._special("nospeech", "nocaptions")[0]
        self.previous = self._special("startofprev")[0]
        english = self._special("en", "transcribe") if self.end > 50_256 else ()  # multilingual
        self.opening = (
            *self._special("startoftranscript"),
            *english,
            *self._special("notimestamps"),
        )
        self.pauses = [self.tokens(mark)[0] for mark in (",", ".", "?", "!", "...", "-", ":")]
        self.labels = [self.tokens(f" {mark}")[0] for mark in "[(*♪"]
        """The tokens that open a label for another sound."""

    def tokens(self, text: str) -> Tokens:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def text(self, tokens: Sequence[int]) -> str:
        return str(self._tokenizer.decode(list(tokens)))

    def likeliest(self, odds: Floats) -> int:
        """Of the tokens for text and its end: those above them are time stamps and the like."""
        return int(odds[: self.end + 1].argmax())

    def words(self, tokens: Sequence[int]) -> list[Tokens]:
        """The tokens in groups, one for each word."""
        starts = [n for n, token in enumerate(tokens) if not n or self.text([token])[:1] == " "]
        return [tuple(tokens[a:b]) for a, b in pairwise([*starts, len(tokens)])]

    def speech(self, tokens: Sequence[int]) -> str:
        """The text without Whisper's labels for other sounds, such as "(coughs)"."""
        return " ".join(_SOUND_LABEL.sub(" ", self.text(tokens)).split())

    def spellings(self, word: str, written: Sequence[str]) -> list[Form[int]]:
        """Only the usual ones: given every path, Whisper spells wrong names letter by letter."""
        if word.startswith("'"):
            return [(self.tokens(word), word)]
        forms = {*written, *map(in_latin, written)}
        forms |= {form.lower() for form in forms} | {form[:1].upper() + form[1:] for form in forms}
        texts = {gap + form for form in forms if form for gap in " -"}
        if short := _SHORT_FORMS.get(word):
            texts |= {short, f" {short}", f"-{short}"}
        said = dict.fromkeys(sorted(texts), word)
        said |= {gap + text: words for text, words in _numerals().get(word, ()) for gap in " -"}
        return [(self.tokens(text), words) for text, words in said.items()]

    def _special(self, *names: str) -> Tokens:
        found = (self._tokenizer.token_to_id(f"<|{name}|>") for name in names)
        return tuple(token for token in found if token is not None)


@cache
def _numerals() -> dict[str, list[tuple[str, str]]]:
    """By first word, the figures under a hundred with their words: "31st", "thirty first"."""
    numerals: dict[str, list[tuple[str, str]]] = {}
    for number in range(100):
        ending = "th" if 10 < number < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
        for text in str(number), f"{number}{ending}":
            words = words_of(text)
            numerals.setdefault(words[0], []).append((text, " ".join(words)))
    return numerals
