"""Finds a Whisper model by name or folder, and keeps its converted form in the cache."""

import hashlib
import shutil
import sys
import tempfile
from pathlib import Path

from elvis.errors import ElvisError
from elvis.speech.models import cache, fetch

DEFAULT_MODEL = "openai/whisper-base.en"

_FORMAT = 1
_WEIGHTS, TOKENIZER = "model.safetensors", "tokenizer.json"
_REVISIONS = {
    "openai/whisper-tiny.en": "87c7102498dcde7456f24cfd30239ca606ed9063",
    "openai/whisper-base.en": "911407f4214e0e1d82085af863093ec0b66f9cd6",
    "openai/whisper-small.en": "e8727524f962ee844a7319d92be39ac1bd25655a",
    "openai/whisper-base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "openai/whisper-small": "973afd24965f72e36ca33b3055d56a652f456b4d",
}


def converted(model: str) -> Path:
    """The folder of a model that is ready to run."""
    source = _source(model)
    weights = (source / _WEIGHTS).stat()
    identity = hashlib.sha256(repr((source, weights.st_size, weights.st_mtime_ns)).encode())
    folder = cache() / f"whisper-{_FORMAT}" / identity.hexdigest()[:16]
    if not folder.is_dir():
        print(f"Preparing {model} for this machine, once.", file=sys.stderr)
        try:
            _convert(source, folder)
        except OSError as error:
            raise ElvisError(f"Cannot write {folder}: {error.strerror}. Make room there.") from None
        except (ValueError, KeyError) as error:
            raise ElvisError(
                f"{source / _WEIGHTS} is not a whole Whisper model. Delete it and fetch it again."
            ) from error
    return folder


def _source(model: str) -> Path:
    path = Path(model).expanduser()
    if all((path / name).is_file() for name in (_WEIGHTS, TOKENIZER)):
        return path.resolve()
    repo, _, revision = model.partition("@")
    if path.exists() or repo.count("/") != 1 or repo[0] in "./~":
        raise ElvisError(
            f"There is no Whisper model '{model}'. Give a name such as {DEFAULT_MODEL}, "
            f"or a folder with {_WEIGHTS} and {TOKENIZER}."
        )
    return fetch(repo, revision or _REVISIONS.get(repo, "main"), [TOKENIZER, _WEIGHTS])


def _convert(source: Path, folder: Path) -> None:
    """The folder appears only when it is whole, even if several processes work at once."""
    from elvis.speech.whisper.convert import convert  # onnx is slow to import

    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "draft")
        draft.mkdir()
        convert(source / _WEIGHTS, draft)
        shutil.copy(source / TOKENIZER, draft)
        if not folder.is_dir():
            draft.rename(folder)
