"""Trains the phoneme head that ships with ELVIS, by CTC, on SYNTHETIC speech.

python -m benchmarks.asr.train_phoneme_head

It needs the programs flite and espeak-ng, and about four minutes of one core. The voices vary at
random, so no two runs give quite the same head.
"""

import argparse
from collections.abc import Sequence
from itertools import cycle, groupby, islice, pairwise
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from onnx import TensorProto
from scipy.special import softmax

from benchmarks.asr.phoneme_corpus import VOICES, distorted, say, texts
from elvis.asr.g2p import PHONEMES, phonemes_of
from elvis.asr.whisper.model import Floats, open_model
from elvis.asr.whisper.phoneme_head import head_path
from elvis.graphs import Graph

BLANK = len(PHONEMES)
_TEXTS, _COPIES = 1260, 3
_WIDTH, _CONTEXT = 128, 5
_BATCH, _EPOCHS, _RATE, _DECAY, _DROPOUT = 8, 6, 4e-3, 0.05, 0.25
_EARLY_STEPS, _PAUSE_FRAMES = 200, 8


class Example(NamedTuple):
    features: Floats
    phonemes: str


class Head:
    """A layer for each frame, a layer over a few frames, and the logits."""

    def __init__(self, inputs: int, rng: np.random.Generator) -> None:
        shapes = (inputs, _WIDTH), (_CONTEXT * _WIDTH, _WIDTH), (_WIDTH, BLANK + 1)
        self.weights = [rng.standard_normal(s, np.float32) * s[0] ** -0.5 for s in shapes]
        self.biases = [np.zeros(s[1], np.float32) for s in shapes]

    def forward(self, features: Floats) -> list[Floats]:
        """Each layer's input, then the logits."""
        first = np.maximum(features @ self.weights[0] + self.biases[0], 0)
        padded = np.pad(first, [(_CONTEXT // 2,) * 2, (0, 0)])
        wide = sliding_window_view(padded.ravel(), _CONTEXT * _WIDTH)[::_WIDTH].copy()
        second = np.maximum(wide @ self.weights[1] + self.biases[1], 0)
        return [features, wide, second, second @ self.weights[2] + self.biases[2]]

    def gradients(self, inputs: Sequence[Floats], of_logits: Floats) -> list[Floats]:
        """Of the weights, then of the biases."""
        of_second = of_logits @ self.weights[2].T * (inputs[2] > 0)
        of_wide = (of_second @ self.weights[1].T * (inputs[1] > 0)).reshape(-1, _CONTEXT, _WIDTH)
        of_first = np.zeros((len(of_wide) + _CONTEXT - 1, _WIDTH), np.float32)
        for shift in range(_CONTEXT):
            of_first[shift : shift + len(of_wide)] += of_wide[:, shift]
        outputs = of_first[_CONTEXT // 2 : -(_CONTEXT // 2)], of_second, of_logits
        of_weights = [x.T @ y for x, y in zip(inputs, outputs, strict=True)]
        return of_weights + [y.sum(axis=0) for y in outputs]


def occupancy(chances: Sequence[Floats], labels: Sequence[str], pull: float) -> Floats:
    """CTC's forward-backward pass: how likely each frame is to be each symbol, given the labels.

    `pull` draws the labels towards an even pace, which gives an untrained head its start.
    """
    paths = [np.full(2 * len(each) + 1, BLANK) for each in labels]
    for path, phonemes in zip(paths, labels, strict=True):
        path[1::2] = list(map(PHONEMES.index, phonemes))
    emitted = [each[:, path] + 1e-12 for each, path in zip(chances, paths, strict=True)]
    for each in emitted if pull else ():
        due = np.linspace(-_PAUSE_FRAMES, len(each) - _PAUSE_FRAMES, len(each))
        due /= len(each) - 2 * _PAUSE_FRAMES
        off = due.clip(0, 1)[:, None] - np.linspace(0, 1, each.shape[1])
        each *= np.exp(-pull * off**2) + 1e-12
    passes = _forward([*emitted, *(each[::-1, ::-1] for each in emitted)])
    shares = []
    for path, own, before, after in zip(paths, emitted, passes, passes[len(paths) :], strict=False):
        both = before * after[::-1, ::-1] / own
        both /= both.sum(axis=1, keepdims=True) + 1e-300
        shares.append(both @ np.eye(BLANK + 1)[path])
    return np.concatenate(shares, dtype=np.float32)


def _forward(emitted: Sequence[Floats]) -> list[Floats]:
    """No label repeats, so a path may always skip a blank. Each frame is scaled to sum to one."""
    frames, states = np.max([each.shape for each in emitted], axis=0)
    table = np.zeros((frames, len(emitted), states))
    for n, each in enumerate(emitted):
        table[: len(each), n, : each.shape[1]] = each
    table[0, :, 2:] = 0
    for last, row in pairwise(table):
        reached = last.copy()
        reached[:, 1:] += last[:, :-1]
        reached[:, 3::2] += last[:, 1:-2:2]
        row *= reached
        row /= row.sum(axis=1, keepdims=True) + 1e-300
    return [table[: len(each), n, : each.shape[1]] for n, each in enumerate(emitted)]


def train(examples: Sequence[Example], rng: np.random.Generator, epochs: int = _EPOCHS) -> Head:
    """By AdamW, on whitened features. The whitening ends up in the first layer."""
    sample = np.concatenate([each.features for each in examples[::8]], dtype=np.float32)
    mean, (spread, axes) = sample.mean(axis=0), np.linalg.eigh(np.cov(sample.T))
    whiten = ((axes / np.sqrt(spread + spread.mean())) @ axes.T).astype(np.float32)
    examples = sorted(examples, key=lambda each: len(each.features))
    batches = [examples[n : n + _BATCH] for n in range(0, len(examples), _BATCH)]
    inputs = [
        ((np.concatenate([each.features for each in batch]) - mean) @ whiten).astype(np.float32)
        for batch in batches
    ]
    head = Head(len(mean), rng)
    values = head.weights + head.biases
    moments, squares = ([np.zeros_like(each) for each in values] for _ in range(2))
    order = np.concatenate([rng.permutation(len(batches)) for _ in range(epochs)])
    for step, n in enumerate(order, 1):
        kept = rng.integers(256, size=inputs[n].shape, dtype=np.uint8) >= 256 * _DROPOUT
        *layers, logits = head.forward(inputs[n] * kept)
        chances = softmax(logits, axis=1)
        ends = np.cumsum([len(each.features) for each in batches[n]])[:-1]
        early = max(1 - step / _EARLY_STEPS, 0)
        # Common symbols are held back, most of all at first. Otherwise the blank takes over.
        evened = chances / (chances.mean(axis=0) + 1e-3) ** (0.3 + 0.5 * early)
        wanted = occupancy(
            np.split(evened, ends), [each.phonemes for each in batches[n]], 60 * early
        )
        gradients = head.gradients(layers, (chances - wanted) / len(chances) ** 0.5)
        rate = _RATE * min(step / 30, 1 - step / len(order))
        for value, moment, square, gradient in zip(
            values, moments, squares, gradients, strict=True
        ):
            moment += 0.1 * (gradient - moment)
            square += max(0.01, 1 / step) * (gradient**2 - square)
            value -= rate * (moment / (np.sqrt(square) + 1e-8) + _DECAY * value)
    head.weights[0] = whiten @ head.weights[0] * (1 - _DROPOUT)
    head.biases[0] -= mean @ head.weights[0]
    return head


def as_onnx(head: Head) -> bytes:
    """With 16-bit weights, which onnxruntime widens when it runs."""
    g = Graph({})

    def layer(x: str, n: int, *shape: int) -> str:
        kernel = head.weights[n].reshape(*shape, head.weights[n].shape[1]).T.astype(np.float16)
        wide = g.op("Cast", kernel, to=TensorProto.FLOAT)
        return g.op("Conv", x, wide, head.biases[n], pads=[shape[0] // 2] * 2)

    x = g.op("Unsqueeze", g.op("Transpose", g.input("features", "frames", "width")), [0])
    x = g.op("Relu", layer(g.op("Relu", layer(x, 0, 1, -1)), 1, _CONTEXT, -1))
    logits = g.op("Transpose", g.op("Squeeze", layer(x, 2, 1, -1), [0]))
    return g.model([g.op("Softmax", logits)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--asr-model", help="another Whisper model to give a head")
    parser.add_argument("--texts", type=int, default=_TEXTS)
    options = parser.parse_args()
    (network, speller), rng = open_model(options.asr_model), np.random.default_rng(0)
    examples = []
    for text, voice in islice(zip(texts(speller, rng), cycle(VOICES)), options.texts):
        speech = say(voice, text, rng)
        labels = "".join(phoneme for phoneme, _ in groupby(phonemes_of(text)))
        for _ in range(_COPIES):
            _, features = network.encode_with_features(distorted(speech, rng))
            examples.append(Example(features, labels))
    head_path(network).write_bytes(as_onnx(train(examples, rng)))
    print(f"Wrote {head_path(network)}")


if __name__ == "__main__":
    main()
