"""A small network that reads phonemes from the middle of Whisper's encoder.

A head fits one model only. `benchmarks/asr/train_phoneme_head.py` makes the one that ships here.
"""

from pathlib import Path

from elvis.asr.posteriorgram import Posteriorgram
from elvis.asr.whisper.model import Floats, Network, open_session


class PhonemeHead:
    """Turns the encoder's features into a posteriorgram."""

    def __init__(self, path: Path) -> None:
        self._session = open_session(path)

    def __call__(self, features: Floats) -> Posteriorgram:
        return Posteriorgram(self.chances(features))

    def chances(self, features: Floats) -> Floats:
        """A row for each frame, and a column for each of `g2p.PHONEMES` and then for a pause."""
        chances: Floats = self._session.run(None, {"features": features})[0]
        return chances


def head_path(network: Network) -> Path:
    return Path(__file__).with_name(f"phoneme-head-{network.name}.onnx")


def open_phoneme_head(network: Network) -> PhonemeHead | None:
    """None for a model that has no head, which then hears by its tokens alone."""
    return PhonemeHead(path) if (path := head_path(network)).exists() else None
