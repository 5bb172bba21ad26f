from benchmarks.load.voices import likeness
from elvis.speech.lighter import lighter_model
from elvis.speech.voices.piper import DEFAULT_MODEL, Piper, find_model


def test_the_lighter_voice_is_smaller_and_sounds_nearly_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr("elvis.speech.lighter.cache", lambda: tmp_path)
    models = [full := find_model(DEFAULT_MODEL), lighter_model(full)]
    assert models[1].stat().st_size < 0.7 * full.stat().st_size
    sounds = [Piper(str(model), steady=True).say("Lunch is on Thursday.") for model in models]
    assert abs(len(sounds[0]) - len(sounds[1])) < 400
    assert likeness(*sounds) > 18
