"""The default recogniser."""

import math
from random import Random

from elvis.audio.samples import RATE, Samples
from elvis.grammar import Grammar, Recognition, Verdict, words_of
from elvis.speech.whisper import judge, sounds
from elvis.speech.whisper.features import MAX_SECONDS
from elvis.speech.whisper.lexicon import Lexicon
from elvis.speech.whisper.network import Decoding, Network
from elvis.speech.whisper.search import Search, Transcript
from elvis.speech.whisper.spelling import Speller
from elvis.speech.whisper.store import TOKENIZER, converted


class Whisper:
    def __init__(self, model: str) -> None:
        folder = converted(model)
        self._network = Network(folder)
        self._speller = Speller(folder / TOKENIZER)
        self._spellings = Lexicon(self._speller.spellings)
        self._sounds = Lexicon(sounds.pronunciations)

    def prepare(self, grammar: Grammar) -> None:
        self._spellings.at(grammar, grammar.start)
        self._sounds.at(grammar, grammar.start)

    def recognize(self, audio: Samples, grammar: Grammar) -> Recognition:
        if len(audio) > MAX_SECONDS * RATE:
            return Recognition("", Verdict.OUTSIDE, confidence=0.0)
        decoding = Decoding(self._network, self._network.encode(audio), self._speller.opening)
        search = Search(decoding, self._speller, self._spellings, grammar)
        free, found = search.run(12 + 7 * len(audio) // RATE)
        said = judge.words_only(free.text)
        alikes = sounds.SoundAlikes(said, grammar, self._sounds).within(sounds.MAX_DISTANCE)
        found += [Transcript(text, free.score - 0.1 - 7 * d, ()) for text, d in alikes.items()]
        ranked = judge.readings([free._replace(text=said), *found], grammar)
        return judge.judge(free, ranked, math.exp(decoding.first()[self._speller.no_speech]))
