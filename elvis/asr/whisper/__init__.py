"""The default ASR engine: Whisper, decoded under a grammar. See docs/reference/speech.md."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from weakref import WeakKeyDictionary

import numpy as np

from elvis.asr import g2p
from elvis.asr.dictation import Phrase
from elvis.asr.homophones import namesakes, pronounced, sound_alikes
from elvis.asr.lexicon import Lexicon, examples, lists_of, walk
from elvis.asr.posteriorgram import Posteriorgram
from elvis.asr.recognizer import MAX_SECONDS
from elvis.asr.whisper.beam_search import GrammarConstraint, Transcript, search
from elvis.asr.whisper.dictation_model import DictationModel
from elvis.asr.whisper.model import Cache, Decoding, Sound, Speller, Tokens, open_model
from elvis.asr.whisper.phoneme_head import open_phoneme_head
from elvis.asr.whisper.rescoring import Fits, Rescorer, decide, is_fluent, rank, reconsider
from elvis.asr.whisper.transcription import Transcriber
from elvis.asr.whisper.unlisted import settle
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
_NO_DOUBT, _NO_DOUBT_IF_FLUENT = 0.05, 0.2
_LABEL, _USUAL_LABEL = 3.0, 0.12
_SHARED_PROMPTS = 48
_LONG_PHRASE = 8
_WORSE_FIT = 20.0
_SHORTEST_ECHO, _UNHEARD_TOKEN = 4, -2.5
_SOUND_ALIKE, _SOUND_ALIKE_SHARE = 5.0, 22.0
"""What a sentence pays, in log-odds, for its distance from a transcript, or for that share."""


class Whisper:
    """A recogniser that searches the grammar's sentences beside a free transcript."""

    def __init__(self, model: str | None = None) -> None:
        self.network, self.speller = open_model(model)
        self.phoneme_head = open_phoneme_head(self.network)
        self._silence = self.network.encode(silence(0))
        self._spellings = Lexicon(self.speller.spellings)
        self._sounds = Lexicon(g2p.pronunciations)
        self._prompts: WeakKeyDictionary[Grammar, Tokens] = WeakKeyDictionary()
        self._primed = lru_cache(_SHARED_PROMPTS)(self._prime)
        self._transcriber = Transcriber(self.network, self.speller)
        self._larger = None if model else DictationModel()  # a model that is named does all

    def prepare(self, grammar: Grammar) -> None:
        if grammar not in self._prompts:
            lists = lists_of(grammar)
            first_words = [*grammar.start.vocabularies, *grammar.start.fillers, *lists]
            self._spellings.trees(grammar, first_words)
            self._sounds.trees(grammar, first_words)
            for phrases in lists.values():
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
        sound, features = self.network.encode_with_features(audio)
        prompted, plain = self._rescorer(sound, self._prompts[grammar]), self._rescorer(sound, ())
        paths = GrammarConstraint(grammar, self.speller, self._spellings, self._sounds)
        limit = _SPARE_TOKENS + round(_TOKENS_PER_SECOND * seconds)
        # Most of a wide beam would go on an application's names, which the head finds for less.
        narrow = bool(self.phoneme_head and grammar.supplied)
        free, found = search(prompted.of_sound, paths, limit, narrow=narrow)
        if self._echoes_prompt(free, self._prompts[grammar], plain):
            return Recognition("", Verdict.NOISE, confidence=0.0)
        free = _digit_by_digit(free, grammar)
        heard = [free, *(each for each in found[:1] if words_of(each.text) != words_of(free.text))]
        fits: Fits = dict.fromkeys([free, *found, *self._by_sound(free, heard, grammar)])
        if self.phoneme_head:
            fits = self._fitted(list(fits), heard, grammar, prompted, self.phoneme_head(features))
        ranked = rank(free, fits, grammar, prompted)
        settled = settle(ranked, self.speller, partial(self._rehear, sound, free))
        ranked = settled or reconsider(ranked, prompted, plain)
        decision = decide(free, ranked, self._no_speech(free, prompted, plain, audio))
        return replace(decision, transcript=free.text)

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

    def _echoes_prompt(self, free: Transcript, prompt: Tokens, plain: Rescorer) -> bool:
        """For faint speech Whisper may copy its prompt. Unprompted, it hears no such words."""
        words, shown = words_of(free.text), words_of(self.speller.text(prompt[1:]))
        if len(words) < _SHORTEST_ECHO or f" {' '.join(words)} " not in f" {' '.join(shown)} ":
            return False
        (chances,) = plain.of_sound.scores([free.tokens])
        return sum(chances) < _UNHEARD_TOKEN * len(chances)

    def _no_speech(
        self, free: Transcript, prompted: Rescorer, plain: Rescorer, audio: Samples
    ) -> float:
        """Whisper's belief that nobody spoke. If in doubt, it is checked in two more ways."""
        doubt = math.exp(prompted.of_sound.first()[self.speller.no_speech])
        if doubt < (_NO_DOUBT_IF_FLUENT if is_fluent(free) else _NO_DOUBT):
            return doubt
        unvoiced = 1 - max(VoiceActivityDetector()(np.concatenate([audio, silence(_MARGIN)])))
        # With no prompt to lead it, Whisper describes other sounds: "(dishes clatter)".
        label = float(np.exp(plain.of_sound.after([()])[0][self.speller.labels]).sum())
        return doubt + unvoiced + _LABEL * max(label - _USUAL_LABEL, 0)

    def _prime(self, prompt: Tokens) -> Cache:
        # A prompt read once, in silence, works as well as one read anew with each sound.
        return self.network.prime(prompt, self._silence)

    def _by_sound(
        self, free: Transcript, heard: list[Transcript], grammar: Grammar
    ) -> Iterator[Transcript]:
        """Sentences that Whisper may have heard rightly, and spelt in its own way."""
        meaning = grammar.match(free.text)
        if not (meaning and meaning.free_slots):
            for text, distance in sound_alikes(free.text, grammar, self._sounds).items():
                if words_of(text) != words_of(free.text):
                    yield Transcript(text, free.score - _SOUND_ALIKE * distance, free.tokens)
        for each in heard:
            yield from (_respelt(each, text) for text in namesakes(each.text, grammar))

    def _fitted(
        self,
        found: list[Transcript],
        heard: list[Transcript],
        grammar: Grammar,
        rescorer: Rescorer,
        sounds: Posteriorgram,
    ) -> Fits:
        """Each text with its fit, and so too those that fit well but that the search missed."""
        proposed = {t: each for each in heard for t in sounds.substitutions(each.text, grammar)}
        texts = list(dict.fromkeys([*(each.text for each in found), *proposed]))
        fits = dict(zip(texts, sounds.fits(texts), strict=True))
        known = {tuple(words_of(each.text)) for each in found}
        least = max(fits[text] for text in (*proposed, heard[-1].text)) - _WORSE_FIT
        new = [t for t in proposed if fits[t] > least and tuple(words_of(t)) not in known]
        spelt = [self._as_written(text, proposed[text]) for text in new]
        scores = map(sum, rescorer.of_sound.scores(spelt))
        found = [*found, *map(Transcript, new, scores, spelt)]
        found += [_respelt(proposed[text], text) for text in new]
        return {each: fits[each.text] - fits[heard[0].text] for each in found}

    def _rehear(self, sound: Sound, free: Transcript, prompt: str, text: str) -> float:
        primed = self._prime((self.speller.previous, *self.speller.tokens(f" {prompt}")))
        decoding = Decoding(self.network, sound, primed, self.speller.opening)
        return sum(*decoding.scores([self._as_written(text, free)]))

    def _as_written(self, text: str, like: Transcript) -> Tokens:
        """The tokens of a sentence, with the punctuation that ends another."""
        ending = [token for token in like.tokens[-2:] if token in self.speller.pauses]
        return *self.speller.tokens(f" {text[:1].upper()}{text[1:]}"), *ending, self.speller.end


Engine = Whisper


def _digit_by_digit(free: Transcript, grammar: Grammar) -> Transcript:
    """Whisper writes digits that are said in one breath as one number."""
    spaced = re.sub(r"(?<=\d)(?=\d)", " ", free.text)
    meaning = spaced != free.text and not grammar.match(free.text) and grammar.match(spaced)
    return free._replace(text=spaced) if meaning and not meaning.free_slots else free


def _respelt(heard: Transcript, text: str) -> Transcript:
    apart = g2p.contrast(text, heard.text)
    charge = min(_SOUND_ALIKE * apart.distance, _SOUND_ALIKE_SHARE * apart.share)
    return Transcript(text, heard.score - charge, heard.tokens)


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
