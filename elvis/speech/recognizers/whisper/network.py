"""Runs the converted model: sound in, then the odds of each next token for a tree of texts."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias

import numpy as np
import onnxruntime

from elvis.audio.samples import Samples
from elvis.speech.recognizers.whisper.features import FRAME, MAX_FRAMES, Floats, log_mel

Tokens: TypeAlias = tuple[int, ...]
Sound: TypeAlias = dict[str, Floats]
"""An encoded utterance, as the decoder's inputs."""
Cache: TypeAlias = dict[str, Floats]
"""The decoder's keys and values for the tokens so far."""

_TAIL_FRAMES = 15


def open_session(model: Path | bytes) -> onnxruntime.InferenceSession:
    """A session that works on its caller's thread alone, and keeps no memory between runs."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])


class Network:
    def __init__(self, folder: Path) -> None:
        self._encoder = open_session(folder / "encoder.onnx")
        self._decoder = open_session(folder / "decoder.onnx")
        self._tokens = np.load(folder / "tokens.npy", mmap_mode="r")
        self._positions = np.load(folder / "positions.npy").astype(np.float32)
        self._bands = self._encoder.get_inputs()[0].shape[1]
        inputs = self._decoder.get_inputs()
        self._sound_names = [i.name for i in inputs if i.name.startswith("sound")]
        self._no_past = {
            i.name: np.zeros([0 if size == "past" else size for size in i.shape], np.float32)
            for i in inputs
            if i.name.startswith("past")
        }

    def encode(self, audio: Samples) -> Sound:
        frames = min(len(audio) // FRAME + _TAIL_FRAMES, MAX_FRAMES)
        encoded = self._encoder.run(None, {"mel": log_mel(audio, frames, self._bands)})
        return dict(zip(self._sound_names, encoded, strict=True))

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


class Decoding:
    """The decoder's work on one utterance. Texts that start alike share it."""

    def __init__(self, network: Network, sound: Sound, prompt: Cache, opening: Tokens) -> None:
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
