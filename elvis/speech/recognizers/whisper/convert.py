"""Turns published Whisper weights into the files that `Network` runs. This is done once."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from elvis.audio.samples import silence
from elvis.speech.recognizers.whisper import graphs
from elvis.speech.recognizers.whisper.features import MAX_FRAMES, Floats, log_mel
from elvis.speech.recognizers.whisper.graphs import HEAD, Padding
from elvis.speech.recognizers.whisper.network import open_session

_CLUSTERS = 32
_ROUNDS = 8
_TYPES = {"F32": "<f4", "F16": "<f2"}


class _Weights(Mapping[str, Floats]):
    """A safetensors file. Each tensor is mapped into memory only while it is in use."""

    def __init__(self, path: Path) -> None:
        data = np.memmap(path, np.uint8, "r")
        self._path, self._start = path, 8 + int.from_bytes(data[:8].tobytes(), "little")
        header = json.loads(data[8 : self._start].tobytes())
        self._entries = {name.removeprefix("model."): entry for name, entry in header.items()}

    def __getitem__(self, name: str) -> Floats:
        entry = self._entries[name]
        offset, shape = self._start + entry["data_offsets"][0], tuple(entry["shape"])
        return np.asarray(np.memmap(self._path, _TYPES[entry["dtype"]], "r", offset, shape))

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


def convert(safetensors: Path, folder: Path) -> None:
    weights = _Weights(safetensors)
    (folder / "encoder.onnx").write_bytes(graphs.encoder(weights, _paddings(weights), probe=False))
    (folder / "decoder.onnx").write_bytes(graphs.decoder(weights))
    for name in "tokens", "positions":
        np.save(folder / name, weights[f"decoder.embed_{name}.weight"].astype(np.float16))


def _paddings(weights: Mapping[str, Floats]) -> list[Padding]:
    """Listens to a whole window of silence, and sums up what each attention layer saw.

    Whisper was trained on 30 s windows and hears worse in shorter ones. The padding hardly
    depends on the speech before it, so this summary can stand in for it.
    """
    width, bands, _ = weights["encoder.conv1.weight"].shape
    heads = width // HEAD
    nothing = Padding(
        np.zeros((heads, HEAD, 1), np.float32),
        np.zeros((heads, 1, HEAD), np.float32),
        np.full((MAX_FRAMES + 1, heads, 1, 1), -1e4, np.float32),
    )
    count = len(graphs.layers(weights, "encoder") + graphs.layers(weights, "decoder"))
    probe = graphs.encoder(weights, [nothing] * count, probe=True)
    seen = open_session(probe).run(None, {"mel": log_mel(silence(0), MAX_FRAMES, bands)})
    pairs = zip(seen[::3], seen[1::3], strict=True)
    return [_summarise(k[:, :, :-1].swapaxes(1, 2), v[:, :-1]) for k, v in pairs]


def _summarise(keys: Floats, values: Floats) -> Padding:
    """K-means on each head's keys. A cluster weighs as many frames as it has after the sound."""
    centres = keys[:, np.linspace(0, MAX_FRAMES - 1, _CLUSTERS).astype(int)]
    for _ in range(_ROUNDS):
        distances = np.square(centres).sum(axis=2)[:, None] - 2 * keys @ centres.swapaxes(1, 2)
        members = np.eye(_CLUSTERS, dtype=np.float32)[distances.argmin(axis=2)]
        shares = (members / (members.sum(axis=1, keepdims=True) + 1e-9)).swapaxes(1, 2)
        centres = shares @ keys
    sizes = np.pad(members[:, ::-1].cumsum(axis=1)[:, ::-1], [(0, 0), (0, 1), (0, 0)])
    log_sizes = np.log(sizes + 1e-30).swapaxes(0, 1)[:, :, None]
    return Padding(centres.swapaxes(1, 2), shares @ values, log_sizes)
