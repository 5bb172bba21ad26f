"""Converts published Whisper or GPT-2 weights, once, into ONNX graphs with 8-bit weights."""

from collections import ChainMap
from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from elvis.asr.whisper.model import MAX_FRAMES, Floats, log_mel, open_session
from elvis.audio.pcm import silence
from elvis.graphs import Graph, Weights

HEAD = 64
"""Numbers in one attention head, in every size of Whisper."""
_CLUSTERS = 32
_ROUNDS = 8
_WIDEST_EXACT = 512
"""A wider model's probe would take over 2 GB of memory if its weights were not rounded."""
_GPT2_ENDS = {
    "embed_tokens.weight": "wte.weight",
    "embed_positions.weight": "wpe.weight",
    "layer_norm.weight": "ln_f.weight",
    "layer_norm.bias": "ln_f.bias",
}
_GPT2_LAYER = {
    "self_attn_layer_norm": "ln_1",
    "self_attn.out_proj": "attn.c_proj",
    "final_layer_norm": "ln_2",
    "fc1": "mlp.c_fc",
    "fc2": "mlp.c_proj",
}


class Padding(NamedTuple):
    """What one attention layer finds in the silence that fills Whisper's 30 s window."""

    keys: Floats  # heads, HEAD, clusters
    values: Floats  # heads, clusters, HEAD
    log_sizes: Floats  # frames of sound, heads, 1, clusters


class _Graph(Graph):
    def heads(self, x: str, name: str) -> str:
        """One projection of attention, head by head. Keys come transposed and queries scaled."""
        projected = self.linear(x, name, HEAD**-0.5 if name.endswith("q_proj") else 1.0)
        order = [1, 2, 0] if name.endswith("k_proj") else [1, 0, 2]
        return self.op("Transpose", self.op("Reshape", projected, [0, -1, HEAD]), perm=order)

    def attend(self, x: str, name: str, normed: str, keys: str, values: str, bias: str) -> str:
        scores = self.op("MatMul", self.heads(normed, f"{name}.q_proj"), keys)
        shares = self.op("Softmax", self.op("Add", scores, bias))
        mixed = self.op("Transpose", self.op("MatMul", shares, values), perm=[1, 0, 2])
        joined = self.op("Reshape", mixed, [0, -1])
        return self.op("Add", x, self.linear(joined, f"{name}.out_proj"))

    def feed_forward(self, x: str, layer: str) -> str:
        hidden = self.linear(self.norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1")
        return self.op("Add", x, self.linear(self.op("Gelu", hidden), f"{layer}.fc2"))

    def memory(self, x: str, name: str, padding: Padding, frames: str) -> list[str]:
        """Keys, values and bias for attention to the sound and to the silence after it."""
        keys = self.op("Concat", self.heads(x, f"{name}.k_proj"), padding.keys, axis=2)
        values = self.op("Concat", self.heads(x, f"{name}.v_proj"), padding.values, axis=1)
        log_sizes = self.op("Squeeze", self.op("Gather", padding.log_sizes, frames), [0])
        zeros_before = self.op("Concat", [0, 0], frames, [0, 0, 0], axis=0)
        return [keys, values, self.op("Pad", log_sizes, zeros_before)]


def layers(weights: Mapping[str, Floats], part: str) -> list[str]:
    count = sum(name.startswith(part) and name.endswith("fc1.bias") for name in weights)
    return [f"{part}.layers.{number}" for number in range(count)]


def encoder(weights: Mapping[str, Floats], paddings: Sequence[Padding], probe: bool) -> bytes:
    """From a spectrogram of any length to keys, values and bias for each layer of the decoder.

    A probe first gives those of the encoder's own layers too. `paddings` are in that order.
    Any other graph ends with the features of a middle layer, where phonemes show most clearly.
    """
    exact = probe and len(weights["encoder.layer_norm.bias"]) <= _WIDEST_EXACT
    g, padding = _Graph(weights, exact=exact), iter(paddings)
    x = g.input("mel", "rows", weights["encoder.conv1.weight"].shape[1])
    x = g.op("Unsqueeze", g.op("Transpose", x), [0])
    for name, stride in ("encoder.conv1", 1), ("encoder.conv2", 2):
        kernel, bias = (weights[f"{name}.{k}"].astype(np.float32) for k in ("weight", "bias"))
        x = g.op("Gelu", g.op("Conv", x, kernel, bias, pads=[1, 1], strides=[stride]))
    x = g.op("Transpose", g.op("Squeeze", x, [0]))
    frames = g.op("Shape", x, end=1)
    places = weights["encoder.embed_positions.weight"].astype(np.float32)
    x = g.op("Add", x, g.op("Slice", places, [0], frames))
    outputs, features = [], []
    for layer in layers(weights, "encoder"):
        features.append(normed := g.norm(x, f"{layer}.self_attn_layer_norm"))
        memory = g.memory(normed, f"{layer}.self_attn", next(padding), frames)
        x = g.feed_forward(g.attend(x, f"{layer}.self_attn", normed, *memory), layer)
        outputs += memory if probe else []
    x = g.norm(x, "encoder.layer_norm")
    for layer in layers(weights, "decoder"):
        outputs += g.memory(x, f"{layer}.encoder_attn", next(padding), frames)
    return g.model(outputs if probe else [*outputs, features[2 * len(features) // 3]])


def decoder(weights: Mapping[str, Floats]) -> bytes:
    """From new tokens to the log-probabilities of what follows them, and the grown cache.

    All hypotheses lie in one sequence and share one cache; `mask` shows each its own past.
    """
    g = _Graph(ChainMap(_output_layer(weights), weights))  # type: ignore[arg-type]
    width = len(weights["decoder.layer_norm.bias"])
    heads = width // HEAD
    x, mask = g.input("embedded", "new", width), g.input("mask", "new", "all")
    outputs = []
    for number, layer in enumerate(layers(weights, "decoder")):
        name, normed = f"{layer}.self_attn", g.norm(x, f"{layer}.self_attn_layer_norm")
        past_keys = g.input(f"past_keys{number}", heads, HEAD, "past")
        past_values = g.input(f"past_values{number}", heads, "past", HEAD)
        keys = g.op("Concat", past_keys, g.heads(normed, f"{name}.k_proj"), axis=2)
        values = g.op("Concat", past_values, g.heads(normed, f"{name}.v_proj"), axis=1)
        x = g.attend(x, name, normed, keys, values, mask)
        if f"{layer}.encoder_attn.q_proj.weight" in weights:  # a language model has none
            sound = (
                g.input(f"sound_keys{number}", heads, HEAD, "frames"),
                g.input(f"sound_values{number}", heads, "frames", HEAD),
                g.input(f"sound_bias{number}", heads, 1, "frames"),
            )
            normed = g.norm(x, f"{layer}.encoder_attn_layer_norm")
            x = g.attend(x, f"{layer}.encoder_attn", normed, *sound)
        x = g.feed_forward(x, layer)
        outputs += [keys, values]
    logits = g.linear(g.norm(x, "output_norm"), "output")
    return g.model([g.op("LogSoftmax", logits), *outputs])


def _output_layer(weights: Mapping[str, Floats]) -> dict[str, Floats]:
    """The same probabilities from evenly spread weights, which lose far less when rounded."""
    tokens = weights["decoder.embed_tokens.weight"].astype(np.float32)
    tokens -= tokens.mean(axis=0)  # softmax ignores what all tokens share
    tokens /= (spread := tokens.std(axis=0))
    return {
        "output_norm.weight": weights["decoder.layer_norm.weight"] * spread,
        "output_norm.bias": weights["decoder.layer_norm.bias"] * spread,
        "output.weight": tokens,
    }


def convert(safetensors: Path, folder: Path) -> None:
    weights: Mapping[str, Floats] = Weights(safetensors, "model.")
    if _GPT2_ENDS["embed_tokens.weight"] in weights:
        weights = _as_decoder(weights)
    else:
        (folder / "encoder.onnx").write_bytes(encoder(weights, _paddings(weights), probe=False))
    (folder / "decoder.onnx").write_bytes(decoder(weights))
    for name in "tokens", "positions":
        np.save(folder / name, weights[f"decoder.embed_{name}.weight"].astype(np.float16))


def _as_decoder(gpt2: Mapping[str, Floats]) -> dict[str, Floats]:
    """GPT-2 is Whisper's decoder without the attention to sound, under other names."""
    weights = {f"decoder.{ours}": gpt2[theirs] for ours, theirs in _GPT2_ENDS.items()}
    count = sum(name.endswith("ln_1.bias") for name in gpt2)
    for number, kind in product(range(count), ("weight", "bias")):
        parts = {ours: gpt2[f"h.{number}.{its}.{kind}"].T for ours, its in _GPT2_LAYER.items()}
        joined = np.split(gpt2[f"h.{number}.attn.c_attn.{kind}"].T, 3)
        parts |= {f"self_attn.{name}_proj": part for name, part in zip("qkv", joined, strict=True)}
        weights |= {f"decoder.layers.{number}.{name}.{kind}": p for name, p in parts.items()}
    return weights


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
    count = len(layers(weights, "encoder") + layers(weights, "decoder"))
    probe = encoder(weights, [nothing] * count, probe=True)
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
