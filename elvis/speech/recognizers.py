"""The recognisers by name."""

from elvis.errors import ElvisError
from elvis.speech.recognizer import Recognizer


def load_recognizer(name: str = "whisper", model: str | None = None) -> Recognizer:
    """`model` is a published model's name, or a folder."""
    if name == "whisper":
        from elvis.speech.whisper.recognizer import Whisper

        return Whisper(model)
    if name == "vosk":
        from elvis.speech.vosk import Vosk

        return Vosk(model)
    raise ElvisError(f"There is no recogniser '{name}'. Choose whisper or vosk.")
