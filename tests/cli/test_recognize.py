import json

import numpy as np
import pytest
import soundfile
from typer.testing import CliRunner

from elvis.audio.files import read_audio
from elvis.audio.pcm import RATE, resample
from elvis.cli import app
from elvis.data import GRAMMARS
from elvis.errors import ElvisError
from tests.rigs.hearing import grammar_of, said


def recognize(grammar, *arguments):
    arguments = map(str, ["recognize", "--json", "--grammar", grammar, *arguments])
    output = CliRunner().invoke(app, list(arguments), catch_exceptions=False).stdout
    return [json.loads(line) for line in output.splitlines()]


@pytest.mark.parametrize(("name", "step"), [("coffee", 30), ("names", 10), ("digits", 13)])
def test_real_voices(shared, name, step):
    labels = json.loads((shared / "speech/labels.json").read_bytes())
    files = [file for file in labels if file.startswith(name)][::step]
    paths = [str(shared / "speech" / file) for file in files]
    rows = recognize(shared / f"speech/{name}.yaml", *paths)
    assert [row["file"] for row in rows] == paths
    wrong = [row for row, file in zip(rows, files, strict=True) if row["slots"] != labels[file]]
    assert len(wrong) <= 1


def test_other_speech_and_noise_are_rejected(shared):
    speech = shared / "speech"
    paths = [speech / "kitchen.flac", speech / "names/jarvis-01.flac"]
    for row in recognize(speech / "digits.yaml", *paths):
        assert (row["rejected"], row["intent"], row["slots"]) == (True, None, {})


def test_finds_the_speech_in_a_long_stereo_file_at_another_rate(tmp_path):
    grammar_of(tmp_path, {"next": ["next message"], "stop": ["stop"]})
    sound = resample(np.pad(said("Next message."), (31 * RATE, 5 * RATE)), RATE, 44_100)
    soundfile.write(tmp_path / "long.wav", np.stack([sound, sound], axis=1), 44_100)
    assert len(read_audio(tmp_path / "long.wav")) > 36 * RATE
    (row,) = recognize(tmp_path / "grammar.yaml", tmp_path / "long.wav")
    assert (row["intent"], row["rejected"], row["rivals"]) == ("next", False, [])


def test_a_mailbox_fills_the_lists_of_elvis_s_own_grammars(tmp_path):
    soundfile.write(tmp_path / "kim.wav", said("Read my messages from Kim."), RATE)
    (row,) = recognize(GRAMMARS / "mail/inbox.yaml", "--mailbox", "inbox1", tmp_path / "kim.wav")
    assert (row["intent"], row["slots"]) == ("read", {"sender": "Kim"})


def test_a_broken_file_is_named(tmp_path):
    grammar_of(tmp_path, {"stop": ["stop"]})
    (tmp_path / "broken.wav").write_text("not sound")
    with pytest.raises(ElvisError, match=r"broken\.wav"):
        recognize(tmp_path / "grammar.yaml", tmp_path / "broken.wav")


def test_dictation_needs_no_grammar(tmp_path):
    paths = [str(tmp_path / name) for name in ("words.wav", "silence.wav")]
    soundfile.write(paths[0], said("Please ask Kathryn about it."), RATE)
    soundfile.write(paths[1], np.zeros(RATE), RATE)
    arguments = ["recognize", "--dictation", "--vocabulary", "Kathryn", "--json", *paths]
    output = CliRunner().invoke(app, arguments, catch_exceptions=False).stdout
    rows = [(row["text"], row["rejected"]) for row in map(json.loads, output.splitlines())]
    assert rows == [("Please ask Kathryn about it.", False), ("", True)]
    with pytest.raises(ElvisError, match="--grammar FILE, --dictation or --wake"):
        CliRunner().invoke(app, ["recognize", *paths], catch_exceptions=False)
