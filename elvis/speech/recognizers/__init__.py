"""Each module here is a recogniser. Its `Engine(model)` makes a `Recognizer`."""

from elvis.speech.engines import engine_class
from elvis.speech.recognizer import Recognizer


def load_recognizer(name: str = "whisper", model: str | None = None) -> Recognizer:
    """`model` is a published model's name, or a folder."""
    recognizer: Recognizer = engine_class(__name__, name, "recogniser")(model)
    return recognizer
