import json
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.asr.real_voices import recordings, right_choices
from elvis import data
from elvis.audio.pcm import level, silence
from elvis.call.engines import script_engines
from elvis.errors import ElvisError
from elvis.lab.scripts import runner
from elvis.lab.scripts.checks import check
from elvis.lab.scripts.runner import ScriptFile
from elvis.lab.scripts.script import Expectations, Script, ScriptStep
from elvis.log.reader import read_calls
from elvis.options import CallOptions
from elvis.sessions import SessionFactory
from tests.rigs.command import elvis

SCENARIOS = [
    path
    for pattern in ("*.yaml", "strategies/*.yaml", "turn-taking/*.yaml")
    for path in sorted(data.SCENARIOS.glob(pattern))
]


@pytest.fixture(scope="module")
def engines():
    return script_engines(CallOptions())


@pytest.fixture
def perform(engines, tmp_path):
    def run(path):
        file = ScriptFile.read(path)
        with SessionFactory(
            CallOptions(file.script.app, db=tmp_path / "calls.db")
        ) as session_factory:
            return check(file.script, file.run(session_factory, engines))

    return run


@pytest.fixture
def script(tmp_path):
    def write(text):
        (tmp_path / "script.yaml").write_text(text)
        return tmp_path / "script.yaml"

    return write


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_scenario(perform, path):
    checks = perform(path)
    assert checks
    assert [each for each in checks if not each.passed] == []


def test_every_kind_of_expectation_can_fail(perform, script):
    wrong = """{intent: next, slots: {sender: Kim}, rejected: yes, barge_in: no, turns: 2,
        interrupted: no, resumes: yes, state: reading, kind: timeout, says: zebra, never_says: say,
        plays: zebra, never_plays: say, answers_within: 0, answers_after: 5, quiet_within: 0,
        ends: yes}"""
    checks = perform(script(f"turns: [{{say: help, barge_in: 1, expect: {wrong}}}]"))
    assert [each.passed for each in checks] == [False] * 17


def test_values_may_be_typed_loosely(perform, script):
    text = """
        strategy: {Initiative: MIXED}
        turns:
          - {keys: 1, barge_in: 0, expect: {intent: READ, says: [TEN THIRTY, 2d516, five messages]}}
          - {hang_up: yes, barge_in: 0}
    """
    assert [each.passed for each in perform(script(text))] == [True] * 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("mailbox: inbox1", "turns"),
        ("turns: [{say: a, wait: 1}]", "turns.1: give exactly one"),
        ("turns: [{sya: a}]", "sya: unknown key"),
        ("turns: [{keys: x}]", "give keys"),
        ("turns:\n- keys: #", "give keys"),
        ("turns: [{wait: .inf}]", "wait"),
        ("turns: [{audio: lost.wav}]", "lost.wav"),
        ("turns: [{sound: sneeze}]", "cough"),
        ('turns: [{audio: "a\\0"}]', "NUL"),
        ("turns: [{say: ...}]", "at least one word"),
        (f"turns: [{{keys: {'1' * 101}}}]", "at most 100"),
        (f"turns: [{'{sound: fan},' * 361}]", "over the limit of 3600 s"),
        ("{turns: [], app: shop}", "'mail' or 'hotel'"),
        ("{turns: [], strategy: {read: backwards}}", "backwards"),
        ("{turns: [{say: a}], voice: nobody}", "nobody"),
    ],
    ids=lambda text: text[:40],
)
def test_a_broken_script_is_named_with_its_fault(perform, script, text, cause):
    with pytest.raises(ElvisError, match=rf"script\.yaml.*{cause}"):
        perform(script(text))


KEYS = st.sampled_from(
    [*Script.model_fields, *ScriptStep.model_fields, *Expectations.model_fields, "db", "delay"]
)
TEXTS = st.sampled_from(["", "1", "-1", "nan", "1e999", "yes", "help", "\0", "#"]) | st.text()
VALUES = st.recursive(TEXTS, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner))
MAPPINGS = st.dictionaries(KEYS, VALUES, max_size=2)


@settings(max_examples=100)
@given(MAPPINGS, st.lists(MAPPINGS, max_size=2))
def test_any_script_is_read_or_refused_in_one_line(tmp_path_factory, call, turns):
    path = tmp_path_factory.getbasetemp() / "any.yaml"
    path.write_text(json.dumps({"turns": turns} | call))
    try:
        assert all(step.title for step in ScriptFile.read(path).script.turns)
    except ElvisError as error:
        assert str(error).startswith(str(path))  # noqa: PT017


def test_each_script_calls_its_own_application(tmp_path):
    for app, word in (("hotel", "hotel"), ("mail", "Elvis")):
        text = f"{{app: {app}, expect: {{says: {word}}}, turns: [{{hang_up: yes, barge_in: 0}}]}}"
        (tmp_path / f"{app}.yaml").write_text(text)
    db = tmp_path / "calls.db"
    assert elvis("run", *sorted(tmp_path.glob("*.yaml")), "--db", db).returncode == 0
    assert [call["app"] for call in read_calls(db)] == ["hotel", "mail"]


def test_saving_never_overwrites_a_recording_that_is_played(script, tmp_path):
    (tmp_path / "script.wav").write_text("precious")
    result = elvis("run", script("turns: [{audio: script.wav}]"), "--save", tmp_path)
    assert "would overwrite" in result.stderr
    assert (tmp_path / "script.wav").read_text() == "precious"


def test_run_reports_a_failure_and_keeps_what_was_asked_for(script, tmp_path):
    path = script("turns: [{say: goodbye, barge_in: 1, expect: {intent: goodbye, says: zebra}}]")
    db, junit, wav = (tmp_path / name for name in ("calls.db", "junit.xml", "call.wav"))
    result = elvis("run", path, "--db", db, "--junit", junit, "--save", wav, "--record")
    assert result.returncode == 1
    assert "FAIL turn 1 (say goodbye): says: zebra" in result.stdout
    assert [len(case) for case in ElementTree.parse(junit).iter("testcase")] == [0, 1]
    (call,) = json.loads(elvis("log", "--db", db, "--json").stdout)
    assert call["caller"] == "synthetic"
    kept = tmp_path / call["recording"]
    assert kept.stat().st_mode & 0o777 == 0o600
    sound, rate = soundfile.read(kept, dtype="float32")
    for turn in call["turns"]:
        side = sound[round(turn["start"] * rate) : round(turn["end"] * rate)]
        assert level(side[:, int(turn["speaker"] == "elvis")]) > -30
    assert soundfile.info(wav).duration == pytest.approx(len(sound) / rate, abs=0.1)


def test_the_demo_saves_a_call_with_a_barge_in_and_no_other_audio(tmp_path):
    result = elvis("demo", "--save", tmp_path / "call.wav", "--db", tmp_path / "calls.db")
    assert "[interrupted]" in result.stdout
    assert soundfile.info(tmp_path / "call.wav").duration > 15
    assert len(list(tmp_path.rglob("*.wav"))) == 1


def test_real_voices_choose_the_sender(shared, tmp_path):
    names = dict(list(recordings(shared / "speech").items())[::12])
    assert right_choices(names, tmp_path) >= 0.9 * len(names)


def test_a_long_say_reaches_the_voice_whole_but_in_pieces(monkeypatch, tmp_path):
    asked = []
    voice = SimpleNamespace(say=lambda words: asked.append(words) or silence(0.1))
    monkeypatch.setattr(runner, "_voice", lambda _: voice)
    text = "read my messages from Kim " * 38
    runner._ScriptedCaller(Script(turns=[ScriptStep(say=text)]), tmp_path).sounds()
    assert " ".join(asked).split() == text.split()
    assert max(map(len, asked)) <= 120
