"""People go on saying the wake phrase when ELVIS is awake. This takes it off their requests."""

from collections.abc import Callable, Sequence

from elvis.asr.dictation import Phrase, TakesDictation
from elvis.asr.recognizer import Recognizer
from elvis.asr.wake import WakePhrase
from elvis.audio.pcm import Samples, length
from elvis.nlu import Grammar, Recognition, Verdict

_OPENING = 0.8
"""Seconds, beside the phrase's own, in which it is looked for."""
_SHORTEST_REST = 0.35


class _Stripping:
    def __init__(self, inner: Recognizer, phrase: WakePhrase, on_bare: Callable[[], None]) -> None:
        self._inner, self._phrase, self._on_bare = inner, phrase, on_bare

    def prepare(self, grammar: Grammar) -> None:
        self._inner.prepare(grammar)

    def recognize(self, audio: Samples, grammar: Grammar) -> Recognition:
        heard, phrase = self._inner.recognize(audio, grammar), self._phrase
        words = heard.transcript or heard.text
        is_command = (meaning := grammar.match(words)) and not meaning.free_slots
        if is_command or not phrase.may_begin(words):
            return heard
        opening = phrase.scorer.transcribe(audio[: length(phrase.span + _OPENING)])
        if not (found := phrase.find(opening)):
            return heard
        if len(rest := audio[found.end :]) >= length(_SHORTEST_REST):
            heard = self._inner.recognize(rest, grammar)
            if heard.verdict is not Verdict.NOISE:
                return heard
        self._on_bare()
        return Recognition("", Verdict.NOISE, confidence=0.0)


class _StrippingWithDictation(_Stripping):
    """Dictation is left whole: there the phrase may be a word of the message."""

    def __init__(self, inner: Recognizer, phrase: WakePhrase, on_bare: Callable[[], None]) -> None:
        super().__init__(inner, phrase, on_bare)
        assert isinstance(inner, TakesDictation)
        self._dictation = inner

    def prepare_dictation(self, *, wait: bool = False) -> None:
        self._dictation.prepare_dictation(wait=wait)

    def transcribe(self, audio: Samples, vocabulary: Sequence[str], before: str) -> Phrase:
        return self._dictation.transcribe(audio, vocabulary, before)


def without_phrase(
    recognizer: Recognizer, phrase: WakePhrase, on_bare: Callable[[], None]
) -> Recognizer:
    """The phrase with nothing after it is no turn. `on_bare` is told of it, on any thread."""
    kind = _StrippingWithDictation if isinstance(recognizer, TakesDictation) else _Stripping
    return kind(recognizer, phrase, on_bare)
