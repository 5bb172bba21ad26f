"""Model files: downloaded once into the user's cache, and from then on used offline."""

import logging
import sys
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_cache_path

from elvis.errors import ElvisError


def cache() -> Path:
    return user_cache_path("elvis", appauthor=False)


def fetch(repo: str, revision: str, files: Sequence[str]) -> Path:
    """The folder that holds these files of a Hugging Face repository."""
    folder = cache() / "models" / repo.replace("/", "--") / revision
    for name in files:
        # The hub's client moves a file into place only when it is whole.
        if not (folder / name).is_file():
            _download(repo, revision, name, folder)
    return folder


def _download(repo: str, revision: str, name: str, folder: Path) -> None:
    from huggingface_hub import hf_hub_download  # slow to import, and needed only once

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # it warns at every retry
    if sys.stderr.isatty():
        print(f"Downloading {name} of {repo}, once.", file=sys.stderr)
    try:
        hf_hub_download(repo, name, revision=revision, local_dir=folder)
    except Exception as error:  # the client lets through errors of several libraries
        cause = (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")
        raise ElvisError(
            f"Could not download {name} of {repo} ({cause}). "
            f"Check the name, the network and the space in {cache()}, then try again."
        ) from error
