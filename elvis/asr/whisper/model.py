"""The Whisper model: its features, its ONNX network and its tokens, and where it is found."""

import hashlib
import json
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from typing import TypeAlias

import numpy as np
import onnxruntime
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from tokenizers import Tokenizer

from elvis.asr.g2p import in_latin
from elvis.asr.lexicon import Form
from elvis.audio.pcm import RATE, Samples
from elvis.errors import ElvisError
from elvis.models import cache_folder, fetch, fingerprint, folder_of, is_whole, made
from elvis.nlu import words_of
from elvis.tts.text_normalization.units import UNITS, unit_name

Floats: TypeAlias = NDArray[np.float32]

_WINDOW, _HOP = 400, 160
FRAME = 2 * _HOP
"""Samples in one frame of the encoder."""
MAX_FRAMES = 30 * RATE // FRAME
"""Whisper's window."""

_HANN = np.hanning(_WINDOW + 1)[:-1].astype(np.float32)
# In powers of ten. Every utterance is brought to one level, so silence always looks the same.
_PEAK, _RANGE = 1.2, 8.0

Tokens: TypeAlias = tuple[int, ...]
Sound: TypeAlias = dict[str, Floats]
"""An encoded utterance, as the decoder's inputs."""
Cache: TypeAlias = dict[str, Floats]
"""The decoder's keys and values for the tokens so far."""

_TAIL_FRAMES = 15

_SOUND_LABEL = re.compile(r"\[[^]]*]?|\([^)]*\)?|\*[^*]*\*?|♪[^♪]*♪?")
_ABBREVIATIONS = {"doctor": "Dr", "mister": "Mr", "ok": "okay", "okay": "OK", "percent": "%"}

DEFAULT_MODEL = "openai/whisper-base.en"
DICTATION_MODEL, LANGUAGE_MODEL = "openai/whisper-small.en", "openai-community/gpt2"

_FORMAT = 2
_FILES = _TOKENIZER, _WEIGHTS = "tokenizer.json", "model.safetensors"
_REVISIONS = {
    "openai/whisper-tiny.en": "87c7102498dcde7456f24cfd30239ca606ed9063",
    "openai/whisper-base.en": "911407f4214e0e1d82085af863093ec0b66f9cd6",
    "openai/whisper-small.en": "e8727524f962ee844a7319d92be39ac1bd25655a",
    "openai/whisper-base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "openai/whisper-small": "973afd24965f72e36ca33b3055d56a652f456b4d",
    LANGUAGE_MODEL: "607a30d783dfa663caf39e06633721c8d4cfcd7e",
}


def log_mel(audio: Samples, frames: int, bands: int) -> Floats:
    """Two rows for each of the encoder's frames, padded with silence."""
    padded = np.pad(audio, (_WINDOW // 2, frames * FRAME + _WINDOW - len(audio)))
    windows = sliding_window_view(padded, _WINDOW)[::_HOP][: 2 * frames]
    power = np.abs(np.fft.rfft(windows * _HANN)) ** 2
    # einsum, unlike @, starts no BLAS threads to spin on the other core.
    level = np.log10(np.einsum("tf,bf->tb", power, _filters(bands)) + 1e-30)
    level = np.maximum(level - max(level.max(), -10), -_RANGE) + _PEAK
    return np.asarray((level + 4) / 4, np.float32)


@cache
def _filters(bands: int) -> Floats:
    """Triangles of equal area on Slaney's mel scale: linear to 1 kHz, logarithmic above."""
    mels = np.linspace(0, 15 + 27 * np.log(RATE / 2000) / np.log(6.4), bands + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * 6.4 ** ((mels - 15) / 27))
    hertz = np.fft.rfftfreq(_WINDOW, 1 / RATE)
    triangles = [
        np.interp(hertz, e, [0, 2 / (e[2] - e[0]), 0]) for e in sliding_window_view(edges, 3)
    ]
    return np.array(triangles, np.float32)


def open_session(model: Path | bytes) -> onnxruntime.InferenceSession:
    """A session that works on its caller's thread alone, and keeps no memory between runs."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])


class Decoder:
    """Runs a converted decoder: Whisper's, or a language model, which takes no sound."""

    def __init__(self, folder: Path) -> None:
        self._decoder = open_session(folder / "decoder.onnx")
        self._tokens = np.load(folder / "tokens.npy", mmap_mode="r")
        self._positions = np.load(folder / "positions.npy").astype(np.float32)
        inputs = self._decoder.get_inputs()
        self._sound_names = [i.name for i in inputs if i.name.startswith("sound")]
        self._no_past = {
            i.name: np.zeros([0 if size == "past" else size for size in i.shape], np.float32)
            for i in inputs
            if i.name.startswith("past")
        }

    def prime(self, prompt: Tokens, sound: Sound) -> Cache:
        """The cache after a prompt."""
        decoding = Decoding(self, sound, self._no_past, ())
        decoding.after([prompt] if prompt else [])
        return decoding.cache

    def decode(
        self, tokens: list[int], places: list[int], inputs: dict[str, Floats]
    ) -> list[Floats]:
        """The log-probabilities of what follows each token, then the grown cache."""
        embedded = self._tokens[tokens] + self._positions[places]
        return list(self._decoder.run(None, {"embedded": embedded, **inputs}))


class Network(Decoder):
    """Runs Whisper's converted encoder and decoder."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._encoder = open_session(folder / "encoder.onnx")
        self.name = hashlib.sha256(self._positions.tobytes()).hexdigest()[:12]
        """The same for every copy of a model, and different once it has been fine-tuned."""
        self._bands = self._encoder.get_inputs()[0].shape[1]

    def encode(self, audio: Samples) -> Sound:
        return self.encode_with_features(audio)[0]

    def encode_with_features(self, audio: Samples) -> tuple[Sound, Floats]:
        """The features are for the phoneme head, a row for each frame."""
        frames = min(len(audio) // FRAME + _TAIL_FRAMES, MAX_FRAMES)
        *encoded, features = self._encoder.run(None, {"mel": log_mel(audio, frames, self._bands)})
        heard = features[: len(audio) // FRAME + _TAIL_FRAMES // 3]
        return dict(zip(self._sound_names, encoded, strict=True)), heard


class Decoding:
    """The decoder's work on one utterance. Texts that start alike share it."""

    def __init__(self, network: Decoder, sound: Sound, prompt: Cache, opening: Tokens) -> None:
        self._network, self._sound, self._opening = network, sound, opening
        self.cache = prompt
        self._prompted = prompt["past_values0"].shape[1]
        self._rows: dict[Tokens, list[int]] = {(): []}  # where in the cache each text's tokens are
        self._odds: dict[Tokens, Floats] = {}

    def after(self, texts: Sequence[Tokens]) -> list[Floats]:
        """For each text, the log-probability of every token that might follow it."""
        whole = [self._opening + text for text in texts]
        starts = dict.fromkeys(text[: n + 1] for text in whole for n in range(len(text)))
        if new := [start for start in starts if start not in self._odds]:
            self._feed(new)
        return [self._odds[text] for text in whole]

    def step(self, texts: Sequence[Tokens]) -> list[Floats]:
        """As `after`, for texts that are never asked about again: their odds are not kept."""
        odds = self.after(texts)
        self._odds |= {self._opening + text: np.empty(0, np.float32) for text in texts}
        return odds

    def first(self) -> Floats:
        """The log-probabilities after the very first token, where Whisper says "no speech"."""
        self.after([()])
        return self._odds[self._opening[:1]]

    def scores(self, texts: Sequence[Tokens]) -> list[list[float]]:
        """The log-probability of each token of each text, all in one step."""
        self.after([text[:-1] for text in texts])
        return [
            [float(self._odds[self._opening + text[:n]][token]) for n, token in enumerate(text)]
            for text in texts
        ]

    def _feed(self, texts: Sequence[Tokens]) -> None:
        past = self._prompted + len(self._odds)
        mask = np.zeros((len(texts), past + len(texts)), np.float32)
        mask[:, self._prompted :] = -np.inf
        for row, text in enumerate(texts):
            self._rows[text] = [*self._rows[text[:-1]], past + row]
            mask[row, self._rows[text]] = 0
        odds, *cache = self._network.decode(
            [text[-1] for text in texts],
            [self._prompted + len(text) - 1 for text in texts],
            {"mask": mask, **self.cache, **self._sound},
        )
        self.cache = dict(zip(self.cache, cache, strict=True))
        self._odds.update(zip(texts, odds, strict=True))


class Speller:
    """Whisper's tokenizer, and the ways in which Whisper might spell a word."""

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
        for short in _abbreviations().get(word, ()):
            texts |= {short, f" {short}", f"-{short}"}
        said = dict.fromkeys(sorted(texts), word)
        said |= {gap + text: words for text, words in _numerals().get(word, ()) for gap in " -"}
        return [(self.tokens(text), words) for text, words in said.items()]

    def _special(self, *names: str) -> Tokens:
        found = (self._tokenizer.token_to_id(f"<|{name}|>") for name in names)
        return tuple(token for token in found if token is not None)


@cache
def _abbreviations() -> dict[str, set[str]]:
    """How Whisper may shorten a word. The units are those that text normalisation reads out."""
    short = {word: {form} for word, form in _ABBREVIATIONS.items()}
    for sign in (sign for sign in UNITS if len(sign) > 1 and sign.islower()):
        for is_one in True, False:
            short.setdefault(unit_name(sign, is_one), set()).add(sign)
    return short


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


def is_prepared(repo: str) -> bool:
    """Whether a pinned model can be opened with no download and no conversion."""
    source = folder_of(repo, _REVISIONS[repo])
    return all(is_whole(source / name) for name in _FILES) and is_whole(_converted(source))


def prepared(model: str) -> Path:
    """The folder of the converted model."""
    source = _source(model)
    return made(_converted(source), partial(_convert, source))


def open_model(model: str | None = None) -> tuple[Network, Speller]:
    folder = prepared(model or DEFAULT_MODEL)
    with _loading(folder):
        return Network(folder), Speller(folder / _TOKENIZER)


def open_language_model() -> Decoder:
    """It has the same tokens as Whisper's English models."""
    with _loading(folder := prepared(LANGUAGE_MODEL)):
        return Decoder(folder)


@contextmanager
def _loading(folder: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the errors of onnxruntime and tokenizers share no base class
        raise ElvisError(
            f"Cannot load the Whisper model in {folder} ({type(error).__name__}). "
            "If memory is not short, delete that folder and try again."
        ) from error


def _converted(source: Path) -> Path:
    return cache_folder() / f"whisper-{_FORMAT}" / fingerprint(source / _WEIGHTS)


def _source(model: str) -> Path:
    path = Path(model).expanduser()
    if all((path / name).is_file() for name in _FILES):
        return path.resolve()
    repo, _, revision = model.partition("@")
    if path.exists() or repo.count("/") != 1 or repo[0] in "./~":
        raise ElvisError(
            f"There is no Whisper model '{model}'. Give a name such as {DEFAULT_MODEL}, "
            f"or a folder with {_WEIGHTS} and {_TOKENIZER}."
        )
    return fetch(repo, revision or _REVISIONS.get(repo, "main"), _FILES)


def _convert(source: Path, folder: Path) -> None:
    from elvis.asr.whisper.convert import convert  # onnx is slow to import

    print("Preparing a model for this machine, once.", file=sys.stderr)
    try:
        json.loads((source / _TOKENIZER).read_bytes())
        convert(source / _WEIGHTS, folder)
    except (ValueError, KeyError) as error:
        raise ElvisError(
            f"{source} is not a whole Whisper model in 16- or 32-bit floats. "
            "Delete it and fetch it again."
        ) from error
    shutil.copy(source / _TOKENIZER, folder)
