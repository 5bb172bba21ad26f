"""A small network on the encoder's word vectors classifies the intent and tags the slots."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from elvis.encoder import Floats

Weights: TypeAlias = dict[str, Floats]
Integers: TypeAlias = NDArray[np.int64]

UNLABELLED = -1
"""As a target: this intent or tag is not to be learned from."""

_WIDTH = 96
_LAYERS = ("context1", "context2")
_VIEWS = 5
_EPOCHS, _MIN_STEPS, _BATCH = 6, 600, 32
_RATE, _DECAY = 3e-3, 0.1
_DROPOUT, _WORD_DROPOUT, _SMOOTHING = 0.3, 0.06, 0.03
_AVERAGING = 0.99


class TrainingExample(NamedTuple):
    """One sentence's word vectors, with its right intent and tags."""

    vectors: Floats
    label: int
    tags: Sequence[int]


class _Pass(NamedTuple):
    """What a forward pass leaves for the backward one: each layer's input and output."""

    inputs: dict[str, Floats]
    outputs: dict[str, Floats]
    words: Floats


def predict(weights: Weights, vectors: Floats) -> tuple[Floats, Floats]:
    """The probability of each label, and of each tag for each word."""
    outputs = _forward(weights, vectors[None]).outputs
    return _softmax(outputs["label"])[0], _softmax(outputs["tag"])[0]


def fit(lessons: Sequence[TrainingExample], labels: int, tags: int, seed: int = 0) -> Weights:
    """Trains by AdamW, and returns a running average of the weights, which is steadier."""
    rng = np.random.default_rng(seed)
    weights = _initial_weights(lessons[0].vectors.shape[1], labels, tags, rng)
    average = {name: values.copy() for name, values in weights.items()}
    moments = {name: (values * 0, values * 0) for name, values in weights.items()}
    batches: list[list[TrainingExample]] = []
    for epoch in range(_MIN_STEPS):
        if epoch < _EPOCHS or len(batches) < _MIN_STEPS:
            batches += _batches(lessons, rng)
    for step, batch in enumerate(batches, 1):
        rate = _RATE * min(step / 100, 1.05 - step / len(batches))
        for name, gradient in _gradients(weights, batch, rng).items():
            mean, square = moments[name]
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            weights[name] -= rate * (mean / (np.sqrt(square) + 1e-6) + _DECAY * weights[name])
            average[name] += (1 - _AVERAGING) * (weights[name] - average[name])
    return average


def _initial_weights(size: int, labels: int, tags: int, rng: np.random.Generator) -> Weights:
    shapes = {
        "word": (size, _WIDTH),
        **dict.fromkeys(_LAYERS, (_VIEWS * _WIDTH, _WIDTH)),
        "label": (_WIDTH + size, labels),
        "tag": (_WIDTH, tags),
    }
    weights = {name: rng.normal(0, shape[0] ** -0.5, shape) for name, shape in shapes.items()}
    weights["label"] *= 0
    weights |= {f"{name}_bias": np.zeros(shape[1]) for name, shape in shapes.items()}
    return {name: values.astype(np.float32) for name, values in weights.items()}


def _batches(
    lessons: Sequence[TrainingExample], rng: np.random.Generator
) -> Iterator[list[TrainingExample]]:
    """Sentences of one length go together, so that nothing is padded."""
    by_length: dict[int, list[TrainingExample]] = {}
    for number in rng.permutation(len(lessons)):
        by_length.setdefault(len(lessons[number].tags), []).append(lessons[number])
    batches = [
        same[at : at + _BATCH] for same in by_length.values() for at in range(0, len(same), _BATCH)
    ]
    return (batches[number] for number in rng.permutation(len(batches)))


@cache
def _views(length: int) -> Floats:
    """What a word sees: itself, each neighbour, and the means of all before and all after it."""
    before = np.tri(length, k=-1) / np.maximum(np.arange(length), 1)[:, None]
    views = [np.eye(length, k=k) for k in (0, -1, 1)] + [before, before[::-1, ::-1]]
    return np.stack(views, 1).reshape(length * _VIEWS, length).astype(np.float32)


def _forward(weights: Weights, vectors: Floats) -> _Pass:
    inputs, outputs = {}, {}

    def layer(name: str, values: Floats) -> Floats:
        inputs[name] = values.reshape(-1, values.shape[-1])
        result = inputs[name] @ weights[name] + weights[f"{name}_bias"]
        outputs[name] = result.reshape(*values.shape[:-1], -1)
        return outputs[name]

    count, length, _ = vectors.shape
    words = np.maximum(layer("word", vectors), 0)
    for name in _LAYERS:
        seen = (_views(length) @ words).reshape(count, length, -1)
        words = words + np.maximum(layer(name, seen), 0)
    layer("label", np.concatenate([words.max(1), vectors.mean(1)], -1))
    layer("tag", words)
    return _Pass(inputs, outputs, words)


def _gradients(
    weights: Weights, batch: Sequence[TrainingExample], rng: np.random.Generator
) -> Weights:
    vectors = np.stack([lesson.vectors for lesson in batch], dtype=np.float32)
    count, length, size = vectors.shape
    vectors *= (rng.random((count, 1, size), np.float32) > _DROPOUT) / np.float32(1 - _DROPOUT)
    vectors *= rng.random((count, length, 1)) > _WORD_DROPOUT
    inputs, outputs, words = _forward(weights, vectors)
    gradients = {}

    def through(name: str, error: Floats) -> Floats:
        flat = error.reshape(-1, error.shape[-1])
        gradients[name], gradients[f"{name}_bias"] = inputs[name].T @ flat, flat.sum(0)
        return flat

    def back(name: str, error: Floats) -> Floats:
        return (through(name, error) @ weights[name].T).reshape(*error.shape[:-1], -1)

    pooled = back("label", _error(outputs["label"], np.array([each.label for each in batch])))
    error = back("tag", _error(outputs["tag"], np.array([each.tags for each in batch])))
    error += (words == words.max(1, keepdims=True)) * pooled[:, None, :_WIDTH]
    for name in reversed(_LAYERS):
        seen = back(name, error * (outputs[name] > 0)).reshape(count, length * _VIEWS, _WIDTH)
        error = error + _views(length).T @ seen
    through("word", error * (outputs["word"] > 0))
    return gradients


def _error(scores: Floats, targets: Integers) -> Floats:
    """The gradient of the cross-entropy, with smoothed targets."""
    classes = scores.shape[-1]
    right = np.eye(classes, dtype=np.float32)[targets] * (1 - _SMOOTHING) + _SMOOTHING / classes
    error: Floats = (_softmax(scores) - right) * (targets != UNLABELLED)[..., None] / _BATCH
    return error


def _softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True), np.float32)
