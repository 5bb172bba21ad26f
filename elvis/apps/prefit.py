"""Fits the bundled applications' models of open wording, and puts them beside their grammars.

Run `python -m elvis.apps.prefit` after changing a grammar, its examples or the code that fits.
"""

import shutil
from collections.abc import Iterator
from pathlib import Path

from elvis.apps import APPS, load_app
from elvis.apps.mail.writing.commands import WORDING
from elvis.dialogue.application import Application
from elvis.nlu.open_wording import OpenWording
from elvis.nlu.training import FITTED


def bundled_wordings() -> Iterator[tuple[OpenWording, Path]]:
    """Each with the folder in which its fitted model belongs."""
    for name in APPS:
        app = load_app(name)
        folder = app.grammars / app.design.name / FITTED
        yield Application(app.design, app.grammars, app.prompts).wording, folder
        if name == "mail":
            yield WORDING, folder


def main() -> None:
    current = set()
    for wording, folder in bundled_wordings():
        if not (model := wording.model):
            raise SystemExit(1)
        current.add(target := folder / model.folder.name)
        if model.folder != target:
            shutil.copytree(model.folder, target, ignore=shutil.ignore_patterns("*.size"))
    for stale in {each for target in current for each in target.parent.iterdir()} - current:
        shutil.rmtree(stale)


if __name__ == "__main__":
    main()
