"""Scores a wake phrase against a window of speech with Whisper, and finds where the phrase ends.

No phrase is trained. Whisper transcribes the window freely, and is then asked how likely the
phrase is in place of the words that come nearest to it, both unprompted and told to expect it.
"""

import math
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from elvis.asr import g2p
from elvis.asr.whisper.model import FRAME, Decoding, Floats, Network, Sound, Speller, Tokens
from elvis.audio.pcm import RATE, Samples, silence
from elvis.nlu.words import written_words

_PROMPT = " Well, we can try. {0}, is that what you want? No. {0}."
"""The other words keep Whisper from writing the phrase for any sound at all."""
_SPARE_TOKENS, _TOKENS_PER_SECOND = 6, 5
_SPARE_WORDS = 3

NEAR = 0.4
"""Words within this distance, for each phoneme, may be the phrase misheard."""

# Scores are natural logarithms of odds, set on the tuning part of benchmarks/asr/waking.py.
_THRESHOLD, _PROMPTED = 6.5, 1.5
_COMMONEST, _RAREST = 10.5, 21.0
"""Without these bounds "good morning" could never wake, and half of a long phrase could."""
_LEAST_FIRST_TOKEN = -7.0

_STEP_COSTS = 0.05, 0.0, 0.05, 0.1
"""For moving on by so many frames of the window in one frame of the example."""


def phonemes_of(text: str) -> str:
    return "".join(g2p.phonemes(written) for _, written in written_words(text))


class Transcribed:
    """A window's encoding and free transcript, on which any number of phrases can be scored."""

    def __init__(self, audio: Samples, sound: Sound, plain: Decoding, speller: Speller) -> None:
        self.audio, self.sound, self.plain = audio, sound, plain
        tokens: Tokens = ()
        while len(tokens) < _SPARE_TOKENS + _TOKENS_PER_SECOND * len(audio) // RATE:
            if (token := speller.likeliest(plain.after([tokens])[0])) == speller.end:
                break
            tokens += (token,)
        words = speller.words(tokens) if tokens else []
        self.starts: list[Tokens] = list(accumulate(words, initial=()))
        """The text before each word, and lastly all of it."""
        self.phonemes = [phonemes_of(speller.text(word)) for word in words]


class Match(NamedTuple):
    """The likeliest place of the phrase in a transcript."""

    log_odds: float
    """Above zero if the phrase was said."""
    before: int
    after: int
    """Both count the phonemes of the other words."""


class PhraseScorer:
    """Judges one phrase. It keeps nothing of what it hears, and any thread may use it."""

    def __init__(self, phrase: str, network: Network, speller: Speller) -> None:
        self._network, self._speller = network, speller
        words = phrase.split()
        title = " ".join(word[0].upper() + word[1:] for word in words)
        forms = {phrase, title, phrase.lower(), phrase.capitalize(), title.replace(" ", ", ", 1)}
        self._spellings = [speller.tokens(f" {form}") for form in sorted(forms)]
        self._phonemes = g2p.Sounds([phonemes_of(phrase)])
        self._most_words = len(words) + _SPARE_WORDS
        self._silence = network.encode(silence(0))
        self._unprimed = network.prime((), self._silence)
        prompt = speller.previous, *speller.tokens(_PROMPT.format(title))
        self._primed = network.prime(prompt, self._silence)

    def transcribe(self, audio: Samples) -> Transcribed:
        sound = self._network.encode(audio)
        return Transcribed(audio, sound, self._plain(sound), self._speller)

    def best_match(self, heard: Transcribed) -> Match:
        nearest = [self.nearest(heard.phonemes[n:]) for n in range(len(heard.starts))]
        firsts = [spelling[0] for spelling in self._spellings]
        opens = [odds[firsts].max() for odds in heard.plain.after(heard.starts)]
        matches = [Match(-math.inf, 0, 0)]
        for place in {nearest.index(min(nearest)), int(np.argmax(opens))}:
            distance, words = nearest[place]
            if opens[place] > _LEAST_FIRST_TOKEN or distance < NEAR:
                around = heard.phonemes[:place], heard.phonemes[place + words :]
                before, after = (sum(map(len, side)) for side in around)
                log_odds = self._log_odds_after(heard.starts[place], heard)
                matches.append(Match(log_odds, before, after))
        return max(matches)

    def nearest(self, words: list[str]) -> tuple[float, int]:
        """Of the run of first words that sounds most like the phrase: its distance, and length."""
        words = words[: self._most_words]
        distances = self._phonemes.distances("".join(words))[:, 0] / self._phonemes.lengths[0]
        ends = accumulate(map(len, words), initial=0)
        return min((float(distances[end]), count) for count, end in enumerate(ends))

    def _log_odds_after(self, before: Tokens, heard: Transcribed) -> float:
        plain = np.logaddexp.reduce(self._scores(heard.plain, before))
        if plain + _RAREST < _THRESHOLD:
            return -math.inf
        # What Whisper would write in silence shows how rare it thinks the phrase.
        rarity = -np.logaddexp.reduce(self._scores(self._plain(self._silence), before))
        evidence = plain + np.clip(rarity, _COMMONEST, _RAREST)
        decoding = Decoding(self._network, heard.sound, self._primed, self._speller.opening)
        scores = self._scores(decoding, before)
        said = before + self._spellings[np.argmax(scores)]
        prompted = np.logaddexp.reduce(scores) + self._word_ends(decoding, said)
        return float(evidence + _PROMPTED * prompted - _THRESHOLD)

    def _word_ends(self, decoding: Decoding, said: Tokens) -> float:
        """The log-probability that the last word does not go on, as "Alexa" does in "Alexander"."""
        odds = decoding.after([said])[0]
        token = self._speller.likeliest(odds)
        goes_on = token != self._speller.end and self._speller.text([token])[:1].isalpha()
        return math.log1p(-0.999 * math.exp(odds[token])) if goes_on else 0.0

    def _scores(self, decoding: Decoding, before: Tokens) -> list[float]:
        """The log-probability of each spelling."""
        texts = [before + spelling for spelling in self._spellings]
        return [sum(scores[len(before) :]) for scores in decoding.scores(texts)]

    def _plain(self, sound: Sound) -> Decoding:
        return Decoding(self._network, sound, self._unprimed, self._speller.opening)


def align(example: Floats, heard: Floats) -> tuple[int, int]:
    """The first frame of `heard` that fits the example, and the one after its last.

    This is subsequence dynamic time warping, on rows of Whisper's encoding. That hardly depends on
    the speaker, so a synthetic voice can give the example.
    """
    centred = (rows - rows.mean(axis=0) for rows in (example, heard))
    units = (rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-9) for rows in centred)
    costs = 1 - np.einsum("ed,hd->eh", *units)
    frames = np.arange(len(heard))
    sources = frames - np.arange(len(_STEP_COSTS))[:, None]
    step_costs = np.where(sources < 0, np.inf, np.array(_STEP_COSTS)[:, None])
    sources = sources.clip(0)
    totals, starts = costs[0], frames
    for row in costs[1:]:
        ways = totals[sources] + step_costs
        totals, starts = row + ways.min(axis=0), starts[sources[ways.argmin(axis=0), frames]]
    last = int(totals.argmin())
    return int(starts[last]), last + 1


def rows_of(sound: Sound, audio: Samples) -> Floats:
    """One row for each of the encoder's frames of the audio."""
    values = sound["sound_values0"][:, : len(audio) // FRAME]
    return np.concatenate(list(values), axis=1)
