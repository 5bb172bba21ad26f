"""The default recogniser."""

import math
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from elvis.audio.detector import VoiceDetector
from elvis.audio.samples import RATE, Samples, silence
from elvis.errors import ElvisError
from elvis.grammar import Grammar, Recognition, Verdict, words_of
from elvis.speech import sounds
from elvis.speech.lexicon import Lexicon, examples, walk
from elvis.speech.recognizer import MAX_SECONDS
from elvis.speech.whisper import priming, store
from elvis.speech.whisper.network import Cache, Decoding, Network, Sound, Tokens
from elvis.speech.whisper.paths import Paths
from elvis.speech.whisper.readings import Opinion, rank, reconsider
from elvis.speech.whisper.search import Transcript, search
from elvis.speech.whisper.spelling import Speller
from elvis.speech.whisper.verdict import decide

_SHORTEST_SOUND = 0.05
_CLIPPED_SOUND, _MARGIN = 0.75, 0.2
_SPARE_TOKENS, _TOKENS_PER_SECOND = 12, 7
_NO_DOUBT = 0.05
_REHEARSED_SENTENCES = 20
_SHARED_PROMPTS = 48
_SOUND_ALIKE = 5.0
"""What a sentence pays, in log-odds, for each unit of distance from the transcript."""


class Whisper:
    def __init__(self, model: str | None = None) -> None:
        folder = store.converted(model or store.DEFAULT_MODEL)
        try:
            self._network = Network(folder)
            self._speller = Speller(folder / store.TOKENIZER)
        except Exception as error:  # the errors of onnxruntime and tokenizers share no base class
            raise ElvisError(
                f"The Whisper model in {folder} is damaged. Delete that folder and try again."
            ) from error
        self._silence = self._network.encode(silence(0))
        self._spellings = Lexicon(self._speller.spellings)
        self._sounds = Lexicon(sounds.pronunciations)
        self._prompts: WeakKeyDictionary[Grammar, Tokens] = WeakKeyDictionary()
        self._primed = lru_cache(_SHARED_PROMPTS)(self._prime)

    def prepare(self, grammar: Grammar) -> None:
        if grammar not in self._prompts:
            sentences = examples(grammar, _REHEARSED_SENTENCES)
            for position in {at for sentence in sentences for at, _ in walk(grammar, sentence)}:
                self._spellings.at(grammar, position)
                self._sounds.at(grammar, position)
            self._prompts[grammar] = priming.prompt(grammar, self._speller)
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
        sound = self._network.encode(audio)
        prompted, plain = self._opinion(sound, self._prompts[grammar]), self._opinion(sound, ())
        paths = Paths(grammar, self._speller, self._spellings, self._sounds)
        limit = _SPARE_TOKENS + round(_TOKENS_PER_SECOND * seconds)
        free, found = search(prompted.of_sound, paths, limit)
        ranked = rank(free, [free, *found, *self._sound_alikes(free, grammar)], grammar, prompted)
        ranked = reconsider(ranked, prompted, plain)
        return decide(free, ranked, self._no_speech(prompted.of_sound, audio))

    def _opinion(self, sound: Sound, prompt: Tokens) -> Opinion:
        start = self._primed(prompt), self._speller.opening
        decodings = (Decoding(self._network, heard, *start) for heard in (sound, self._silence))
        return Opinion(self._speller, *decodings)

    def _no_speech(self, decoding: Decoding, audio: Samples) -> float:
        """Whisper's belief that nobody spoke. If it has doubts, the voice detector adds its own."""
        doubt = math.exp(decoding.first()[self._speller.no_speech])
        if doubt < _NO_DOUBT:
            return doubt
        return doubt + 1 - max(VoiceDetector()(np.concatenate([audio, silence(_MARGIN)])))

    def _prime(self, prompt: Tokens) -> Cache:
        # A prompt read once, in silence, works as well as one read anew with each sound.
        return self._network.prime(prompt, self._silence)

    def _sound_alikes(self, heard: Transcript, grammar: Grammar) -> list[Transcript]:
        alikes = sounds.sound_alikes(heard.text, grammar, self._sounds)
        return [
            Transcript(text, heard.score - _SOUND_ALIKE * distance, heard.tokens)
            for text, distance in alikes.items()
            if words_of(text) != words_of(heard.text)
        ]
