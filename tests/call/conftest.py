import pytest

from elvis.tts.voice import load_voice


@pytest.fixture(scope="package")
def word():
    return load_voice("piper", "en_US-john-medium", steady=True).say("that is right")
