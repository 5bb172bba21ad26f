"""The default ASR engine: Whisper, decoded under a grammar. See docs/reference/speech.md."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from elvis.asr import g2p
from elvis.asr.dictation import Phrase
from elvis.asr.homophones import namesakes, pronounced, sound_alikes
from elvis.asr.lexicon import Lexicon, examples, walk
from elvis.asr.recognizer import MAX_SECONDS
from elvis.asr.whisper.beam_search import GrammarConstraint, Transcript, search
from elvis.asr.whisper.dictation_model import DictationModel
from elvis.asr.whisper.model import Cache, Decoding, Sound, Speller, Tokens, open_model
from elvis.asr.whisper.rescoring import Rescorer, decide, rank, reconsider
from elvis.asr.whisper.transcription import Transcriber
from elvis.audio.pcm import RATE, Samples, silence
from elvis.audio.vad import VoiceActivityDetector
from elvis.nlu import Grammar, Recognition, Verdict, words_of
from elvis.process import give_back

_EXAMPLES = 150
_MAX_TOKENS = 128
_ANY_NAME = "Next. The one from Akiko. Stop. Is that Bogdan Mehta? What did Esteban say?"
"""Primes a grammar that has wildcards, and no prompt of its own, to expect unusual names."""
_SHORTEST_SOUND = 0.05
_CLIPPED_SOUND, _MARGIN = 0.75, 0.2
_SPARE_TOKENS, _TOKENS_PER_SECOND = 12, 7
_NO_DOUBT = 0.05
_LABEL, _USUAL_LABEL = 3.0, 0.12
_REHEARSED_SENTENCES = 20
_SHARED_PROMPTS = 48
_LONG_PHRASE = 8
_SOUND_ALIKE, _SOUND_ALIKE_SHARE = 5.0, 22.0
"""What a sentence pays, in log-odds, for its distance from a transcript, or for that share."""


class Whisper:
    """A recogniser that searches the grammar's sentences beside a free transcript."""

    def __init__(self, model: str | None = None) -> None:
        self.network, self.speller = open_model(model)
        self._silence = self.network.encode(silence(0))
        self._spellings = Lexicon(self.speller.spellings)
        self._sounds = Lexicon(g2p.pronunciations)
        self._prompts: WeakKeyDictionary[Grammar, Tokens] = WeakKeyDictionary()
        self._primed = lru_cache(_SHARED_PROMPTS)(self._prime)
        self._transcriber = Transcriber(self.network, self.speller)
        self._larger = None if model else DictationModel()  # a model that is named does all

    def prepare(self, grammar: Grammar) -> None:
        if grammar not in self._prompts:
            sentences = examples(grammar, _REHEARSED_SENTENCES)
            for position in {at for sentence in sentences for at, _ in walk(grammar, sentence)}:
                self._spellings.at(grammar, position)
                self._sounds.at(grammar, position)
                for phrases in position.beside_wildcard:
                    pronounced(phrases)
            self._prompts[grammar] = _prompt(grammar, self.speller)
        self._primed(self._prompts[grammar])

    def recognize(self, audio: Samples, grammar: Grammar) -> Recognition:
        seconds = len(audio) / RATE
        if seconds < _SHORTEST_SOUND or not audio.any():
            return Recognition("", Verdict.NOISE, confidence=0.0)
        if seconds > MAX_SECONDS:
            return Recognition("", Verdict.OUTSIDE, confidence=0.0)
        if seconds < _CLIPPED_SOUND:  # Whisper distrusts a word that starts in the first frame
            audio = np.concatenate([silence(_MARGIN), audio])
        self.prepare(grammar)
        sound = self.network.encode(audio)
        prompted, plain = self._rescorer(sound, self._prompts[grammar]), self._rescorer(sound, ())
        paths = GrammarConstraint(grammar, self.speller, self._spellings, self._sounds)
        limit = _SPARE_TOKENS + round(_TOKENS_PER_SECOND * seconds)
        free, found = search(prompted.of_sound, paths, limit)
        found = [free, *found, *self._by_sound(free, found, grammar)]
        ranked = reconsider(rank(free, found, grammar, prompted), prompted, plain)
        heard = decide(free, ranked, self._no_speech(prompted, plain, audio))
        return replace(heard, transcript=free.text)

    def prepare_dictation(self, *, wait: bool = False) -> None:
        if self._larger:
            self._larger.load(wait=wait)

    def transcribe(self, audio: Samples, vocabulary: Sequence[str], before: str) -> Phrase:
        larger = self._larger and self._larger.transcriber
        if self._larger and not larger:
            self._larger.fetch()
        phrase = (larger or self._transcriber).transcribe(audio, vocabulary, before)
        if len(audio) > _LONG_PHRASE * RATE:
            give_back()  # or the holes that its tensors leave in the heap would add up
        return phrase

    def _rescorer(self, sound: Sound, prompt: Tokens) -> Rescorer:
        start = self._primed(prompt), self.speller.opening
        decodings = (Decoding(self.network, heard, *start) for heard in (sound, self._silence))
        return Rescorer(self.speller, *decodings)

    def _no_speech(self, prompted: Rescorer, plain: Rescorer, audio: Samples) -> float:
        """Whisper's belief that nobody spoke. If in doubt, it is checked in two more ways."""
        doubt = math.exp(prompted.of_sound.first()[self.speller.no_speech])
        if doubt < _NO_DOUBT:
            return doubt
        unvoiced = 1 - max(VoiceActivityDetector()(np.concatenate([audio, silence(_MARGIN)])))
        # With no prompt to lead it, Whisper describes other sounds: "(dishes clatter)".
        label = float(np.exp(plain.of_sound.after([()])[0][self.speller.labels]).sum())
        return doubt + unvoiced + _LABEL * max(label - _USUAL_LABEL, 0)

    def _prime(self, prompt: Tokens) -> Cache:
        # A prompt read once, in silence, works as well as one read anew with each sound.
        return self.network.prime(prompt, self._silence)

    def _by_sound(
        self, free: Transcript, found: list[Transcript], grammar: Grammar
    ) -> Iterator[Transcript]:
        """Sentences that Whisper may have heard rightly, and spelt in its own way."""
        meaning = grammar.match(free.text)
        if not (meaning and meaning.free_slots):
            for text, distance in sound_alikes(free.text, grammar, self._sounds).items():
                if words_of(text) != words_of(free.text):
                    yield Transcript(text, free.score - _SOUND_ALIKE * distance, free.tokens)
        for heard in {tuple(words_of(each.text)): each for each in (free, *found[:1])}.values():
            for text in namesakes(heard.text, grammar):
                apart = g2p.contrast(text, heard.text)
                charge = min(_SOUND_ALIKE * apart.distance, _SOUND_ALIKE_SHARE * apart.share)
                yield Transcript(text, heard.score - charge, heard.tokens)


Engine = Whisper


def _prompt(grammar: Grammar, speller: Speller) -> Tokens:
    """The text that tells Whisper what to expect: the grammar's own, or else example sentences.

    Examples would give listed names a head start, so a grammar with wildcards gets none.
    """
    if grammar.recognizer_prompt:
        return (speller.previous, *speller.tokens(f" {grammar.recognizer_prompt}")[:_MAX_TOKENS])
    left: dict[Tokens, set[str]] = {}
    for text in examples(grammar, _EXAMPLES):
        if any(position.open for position, _ in walk(grammar, text)):
            return (speller.previous, *speller.tokens(f" {_ANY_NAME}"))
        left[speller.tokens(f" {text[0].upper()}{text[1:]}.")] = set(words_of(text))
    chosen: Tokens = ()
    while left := {t: new for t, new in left.items() if new and len(chosen + t) <= _MAX_TOKENS}:
        best = max(left, key=lambda tokens: len(left[tokens]) / len(tokens))
        chosen = best + chosen
        left = {tokens: new - left[best] for tokens, new in left.items()}
    return (speller.previous, *chosen)
