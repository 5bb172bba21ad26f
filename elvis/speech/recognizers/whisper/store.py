"""Finds a Whisper model by name or folder, and keeps its converted form in the cache."""

import json
import shutil
import sys
from functools import partial
from pathlib import Path

from elvis.errors import ElvisError
from elvis.speech.models import cache, fetch, fingerprint, made
from elvis.speech.recognizers.whisper.network import Network
from elvis.speech.recognizers.whisper.spelling import Speller

DEFAULT_MODEL = "openai/whisper-base.en"

_FORMAT = 1
_WEIGHTS, _TOKENIZER = "model.safetensors", "tokenizer.json"
_REVISIONS = {
    "openai/whisper-tiny.en": "87c7102498dcde7456f24cfd30239ca606ed9063",
    "openai/whisper-base.en": "911407f4214e0e1d82085af863093ec0b66f9cd6",
    "openai/whisper-small.en": "e8727524f962ee844a7319d92be39ac1bd25655a",
    "openai/whisper-base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "openai/whisper-small": "973afd24965f72e36ca33b3055d56a652f456b4d",
}


def open_model(model: str | None = None) -> tuple[Network, Speller]:
    source = _source(model or DEFAULT_MODEL)
    folder = cache() / f"whisper-{_FORMAT}" / fingerprint(source / _WEIGHTS)
    made(folder, partial(_convert, source))
    try:
        return Network(folder), Speller(folder / _TOKENIZER)
    except Exception as error:  # the errors of onnxruntime and tokenizers share no base class
        raise ElvisError(
            f"Cannot load the Whisper model in {folder} ({type(error).__name__}). "
            "If memory is not short, delete that folder and try again."
        ) from error


def _source(model: str) -> Path:
    path = Path(model).expanduser()
    if all((path / name).is_file() for name in (_WEIGHTS, _TOKENIZER)):
        return path.resolve()
    repo, _, revision = model.partition("@")
    if path.exists() or repo.count("/") != 1 or repo[0] in "./~":
        raise ElvisError(
            f"There is no Whisper model '{model}'. Give a name such as {DEFAULT_MODEL}, "
            f"or a folder with {_WEIGHTS} and {_TOKENIZER}."
        )
    return fetch(repo, revision or _REVISIONS.get(repo, "main"), [_TOKENIZER, _WEIGHTS])


def _convert(source: Path, folder: Path) -> None:
    from elvis.speech.recognizers.whisper.convert import convert  # onnx is slow to import

    print("Preparing the Whisper model for this machine, once.", file=sys.stderr)
    try:
        json.loads((source / _TOKENIZER).read_bytes())
        convert(source / _WEIGHTS, folder)
    except (ValueError, KeyError) as error:
        raise ElvisError(
            f"{source} is not a whole Whisper model in 16- or 32-bit floats. "
            "Delete it and fetch it again."
        ) from error
    shutil.copy(source / _TOKENIZER, folder)
