import pytest

from elvis import data, sessions
from elvis.dialogue.application import Application
from elvis.lab.simulation import call
from elvis.lab.study import transcription

_loaded = {}


def _application(design, grammars, prompts, *own):
    if any(own) or (grammars, prompts) != (data.GRAMMARS, data.PROMPTS):
        return Application(design, grammars, prompts, *own)
    if id(design) not in _loaded:  # The application keeps its design alive, and so the id its own.
        _loaded[id(design)] = Application(design, grammars, prompts)
    return _loaded[id(design)]


@pytest.fixture(autouse=True)
def _bundled_wording_is_loaded_once(monkeypatch):
    """Tests share it as a server's calls do. Loading it would be most of their cost."""
    for module in (sessions, call, transcription):
        monkeypatch.setattr(module, "Application", _application)
