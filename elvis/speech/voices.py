"""The voices by name."""

from elvis.errors import ElvisError
from elvis.speech.voice import Voice


def load_voice(name: str = "piper", model: str | None = None, *, steady: bool = False) -> Voice:
    """A `steady` voice says the same words in the same way each time, as a script needs."""
    if name == "piper":
        from elvis.speech.piper import DEFAULT_MODEL, Piper

        return Piper(model or DEFAULT_MODEL, steady=steady)
    if name == "pyttsx3":
        from elvis.speech.pyttsx3 import SystemVoice

        return SystemVoice(model)
    raise ElvisError(f"There is no voice '{name}'. Choose piper or pyttsx3.")
