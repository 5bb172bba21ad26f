"""Each module here is a voice. Its `Engine(model, steady=...)` makes a `Voice`."""

from elvis.speech.engines import engine_class
from elvis.speech.voice import Voice


def load_voice(name: str = "piper", model: str | None = None, *, steady: bool = False) -> Voice:
    """A `steady` voice says the same words in the same way each time, as a script needs."""
    voice: Voice = engine_class(__name__, name, "voice")(model, steady=steady)
    return voice
