"""A model of open wording is fitted to an application's grammars and examples.

The bundled applications come with theirs. Any other is fitted once, and kept in the user's cache.
"""

import hashlib
import json
import pickle
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any, Self

import numpy as np
from pydantic import BaseModel

from elvis.encoder import REVISION, Encoder, Floats, shared_encoder
from elvis.errors import ElvisError
from elvis.models import cache_folder, made
from elvis.nlu import network
from elvis.nlu.examples import ASIDE, THEN, Sample, Sampler
from elvis.nlu.meaning import OTHER
from elvis.nlu.nfa import Block
from elvis.nlu.words import DANGLING
from elvis.process import python_process

FITTED = "fitted"
"""The folder, beside an application's grammars, for models that come with it."""

_FACTS, _WEIGHTS = "facts.json", "weights.npz"
_CODE = ("examples", "network", "training", "words")
_DECLARED = ("dictated", "free_slots", "alike", "synonyms")
_KNOWN, _KNOWN_BY_CHANCE, _LISTED = 0.6, 0.03, 4.0
_IDLE = 0.4
_NEAR, _TOO_NEAR = 0.55, 0.75
_CHUNK = 2_000


class Facts(BaseModel):
    """These are the names of a network's outputs, and what its training sentences showed."""

    labels: list[tuple[str, dict[str, Any]]]
    """Each is an intent with some fixed slots."""
    slots: list[str]
    """Tag 0 is no slot. Slot n begins with the tag 2n + 1, and goes on with 2n + 2."""
    companions: dict[str, dict[str, set[str]]]
    """For each intent and each of its slots, the slots that were always there with it."""
    lists: list[str]
    """The lists that the program supplies. A word that is in one is marked for the network."""
    dictated: set[str]
    free_slots: set[str]
    alike: list[list[str]]
    synonyms: dict[str, dict[str, str]]
    vocabulary: dict[str, set[str]]
    """For each intent, the words that stood outside its slots, unless they mostly filled one."""
    endings: set[tuple[str, ...]]
    """The last two words of those sentences that end as if more must come."""


@dataclass(frozen=True)
class WordingModel:
    """A model is a fitted network, with the encoder that feeds it."""

    encoder: Encoder
    weights: network.Weights
    facts: Facts
    folder: Path

    @classmethod
    def of(
        cls, blocks: Sequence[Block], lists: Sequence[str], grammars: Path, examples: Sequence[Path]
    ) -> Self:
        """The first of the `examples` is the file that all applications share."""
        encoder, digest = shared_encoder(), hashlib.sha256(repr((lists, REVISION)).encode())
        code = [Path(__file__).with_name(f"{name}.py") for name in _CODE]
        for path in (*code, *sorted(grammars.glob("*.yaml")), *examples):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))

        def make(draft: Path) -> None:
            sampler = Sampler(blocks, examples[0], examples[1:], encoder.words())
            declared = {name: getattr(sampler, name) for name in _DECLARED} | {"lists": lists}
            _fit_apart((*sampler.samples(), declared, draft))

        name = digest.hexdigest()[:16]
        if not (folder := grammars / FITTED / name).is_dir():
            folder = made(cache_folder() / "wording" / name, make)
        with np.load(folder / _WEIGHTS) as saved:
            weights = {name: values.astype(np.float32) for name, values in saved.items()}
        facts = Facts.model_validate_json((folder / _FACTS).read_bytes())
        return cls(encoder, weights, facts, folder)

    @cached_property
    def vocabulary(self) -> set[str]:
        """That of all its intents."""
        return set().union(*self.facts.vocabulary.values())

    def predict(self, words: Sequence[str], listed: Sequence[Sequence[bool]]) -> tuple[Floats, ...]:
        """`listed` says of each word which of the program's lists hold it."""
        return network.predict(self.weights, _marked(self.encoder.encode([words])[0], listed))


def _marked(vectors: Floats, listed: Sequence[Sequence[bool]]) -> Floats:
    return np.concatenate([vectors, np.array(listed) * _LISTED], 1, dtype=np.float32)


def _fit_apart(job: object) -> None:
    """A process of its own gives all memory back, and leaves this one's threads alone."""
    if sys.stderr.isatty():
        print("Learning this application's wording, once.", file=sys.stderr)
    with python_process(__name__, output=subprocess.PIPE, OPENBLAS_NUM_THREADS="1") as process:
        cause = process.communicate(pickle.dumps(job))[0].decode(errors="replace").strip()
    if process.returncode:
        raise ElvisError(f"Could not learn the application's wording ({cause or 'killed'}).")


def _fit(own: list[Sample], common: list[Sample], declared: dict[str, Any], folder: Path) -> None:
    samples = [sample for sample in own if sample.words]
    vectors = _encoded(samples)
    requests = [v for v, each in zip(vectors, samples, strict=True) if each.intent != OTHER]
    served = np.stack([*map(_gist, requests)])
    # Where the author has not drawn the line with examples of `other`, it is drawn generously.
    has_line = any(sample.intent == OTHER and not sample.fixed for sample in samples)
    values = {
        word for each in samples for word, piece, _ in each.words if piece.within and not has_line
    }
    for sample, rows in zip(common, _encoded(common), strict=True):
        # "Book me a taxi" is beyond most applications, but not beyond a taxi line.
        is_near = (served @ _gist(rows)).max() > (_TOO_NEAR if has_line else _NEAR)
        if sample.intent != OTHER or not (is_near or values & {w for w, _, _ in sample.words}):
            samples.append(sample)
            vectors.append(rows)
    facts, rng = _facts(samples, declared), Random(0)
    for number, sample in enumerate(samples):
        vectors[number] = _marked(vectors[number], _listed(sample, facts.lists, rng)).astype(
            np.float16
        )
    lessons = [_lesson(*pair, facts) for pair in zip(samples, vectors, strict=True)]
    weights: dict[str, Any] = network.fit(lessons, len(facts.labels), 2 * len(facts.slots) + 1)
    np.savez(folder / _WEIGHTS, **{name: w.astype(np.float16) for name, w in weights.items()})
    (folder / _FACTS).write_text(facts.model_dump_json(), "utf-8")


def _encoded(samples: Sequence[Sample]) -> list[Any]:
    """In half precision, and a part at a time, to save memory."""
    sentences = [[word for word, _, _ in sample.words] for sample in samples]
    chunks = (sentences[at : at + _CHUNK] for at in range(0, len(sentences), _CHUNK))
    return [rows.astype(np.float16) for chunk in chunks for rows in shared_encoder().encode(chunk)]


def _gist(rows: Floats) -> Floats:
    """The sentence as a unit vector, from the encoder's last layer."""
    mean = rows[:, rows.shape[1] // 2 :].mean(0, dtype=np.float32)
    return np.asarray(mean / np.linalg.norm(mean))


def _listed(sample: Sample, lists: Sequence[str], rng: Random) -> list[list[bool]]:
    """A caller names only some of the time what the program's lists hold."""
    known = {piece for piece in sample.pieces if rng.random() < _KNOWN}
    return [
        [
            piece in known and rng.random() < 0.9
            if name in piece.within or piece.slot == name
            else rng.random() < _KNOWN_BY_CHANCE
            for name in lists
        ]
        for _, piece, _ in sample.words
    ]


def _facts(samples: Sequence[Sample], declared: dict[str, Any]) -> Facts:
    labels = {json.dumps([s.intent, s.fixed], sort_keys=True) for s in samples if s.intent}
    requests = [sample for sample in samples if sample.intent != OTHER]
    companions: dict[str, dict[str, set[str]]] = {}
    for sample in requests:
        filled = {piece.slot for piece in sample.pieces if piece.slot}
        seen = companions.setdefault(sample.intent, {})
        given = filled | sample.fixed.keys()
        for slot in ("", *filled):
            seen[slot] = seen.get(slot, given) & given
    endings = (tuple(word for word, _, _ in sample.words[-2:]) for sample in requests)
    return Facts(
        labels=[json.loads(label) for label in sorted(labels)],
        slots=sorted({THEN}.union(*companions.values()) - {""}),
        companions=companions,
        **declared,
        vocabulary=_idle_words(requests, {ASIDE, *declared["dictated"]}),
        endings={ending for ending in endings if ending[-1] in DANGLING},
    )


def _idle_words(samples: Sequence[Sample], any_words: Collection[str]) -> dict[str, set[str]]:
    outside, inside, by_intent = Counter[str](), Counter[str](), defaultdict(set)
    for sample in samples:
        for word, piece, _ in sample.words if sample.intent else ():
            if not piece.source:
                outside[word] += 1
                by_intent[sample.intent].add(word)
            elif piece.slot and piece.slot not in any_words:
                inside[word] += 1
    idle = {word for word, count in outside.items() if count > _IDLE * inside[word]}
    return {intent: words & idle for intent, words in by_intent.items()}


def _lesson(sample: Sample, vectors: Floats, facts: Facts) -> network.TrainingExample:
    if sample.intent == OTHER:
        tags = [network.UNLABELLED] * len(vectors)
    else:
        tags = [
            2 * facts.slots.index(piece.slot) + 2 - first if piece.slot else 0
            for _, piece, first in sample.words
        ]
    label = sample.intent, dict(sample.fixed)
    number = facts.labels.index(label) if sample.intent else network.UNLABELLED
    return network.TrainingExample(vectors, number, tags)


if __name__ == "__main__":
    try:
        _fit(*pickle.load(sys.stdin.buffer))
    except Exception as error:
        print(error)
        raise
