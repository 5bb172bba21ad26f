import json
import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pytest

from elvis.apps.mail.design import DESIGN
from elvis.corpus.reader import read_calls
from elvis.errors import ElvisError
from elvis.learning.logged.corpus import read_corpus
from elvis.learning.report.lesson import Lesson
from elvis.learning.report.page import write_report
from elvis.learning.report.summary import as_object
from tests.rigs.command import elvis


@pytest.fixture(scope="module")
def simulated(tmp_path_factory):
    path = tmp_path_factory.mktemp("simulated") / "log.db"
    assert elvis("simulate", "--dialogues", 450, "--seed", 1, "--db", path).returncode == 0
    return path


@pytest.fixture
def changed(simulated, tmp_path):
    def changed(script):
        path = shutil.copyfile(simulated, tmp_path / "changed.db")
        with closing(sqlite3.connect(path)) as db:
            db.executescript(script)
        return path

    return changed


def test_a_learned_policy_answers_a_call(simulated, tmp_path):
    policy, report, log = tmp_path / "policy.yaml", tmp_path / "report.html", tmp_path / "log.db"
    flags = ("--db", simulated, "--features", "initiative,experience", "--json")
    learned = json.loads(elvis("learn", *flags, "--save", policy, "--report", report).stdout)
    assert {name: tuple(each) for name, each in learned["utilities"].items()} == {
        name: choice.options for name, choice in DESIGN.choices.items()
    }
    assert (learned["function"], learned["callers"]) == ("published", {"simulated": 450})
    assert all(state["sentence"] in report.read_text("utf-8") for state in learned["states"])
    assert "simulated users" in policy.read_text("utf-8")

    call = elvis("talk", "--text", "--policy", policy, "--db", log)
    assert (call.returncode, call.stderr) == (0, "")
    assert next(read_calls(log))["choices"][0]["value"] == learned["states"][0]["best"]
    assert json.loads(elvis("evaluate", policy, "--db", simulated, "--json").stdout)["value"] > 0


def test_surveys_bring_the_fitted_function(changed, tmp_path):
    path = changed("""UPDATE surveys SET satisfaction =
        (SELECT 30 - seconds / 5 + calls.rowid % 2 FROM calls WHERE id = call_id)""")
    corpus = read_corpus(path, DESIGN)
    assert corpus.rewards.source == "fitted"
    assert corpus.rewards.weights["et"] == pytest.approx(-1, abs=0.1)
    assert json.loads(elvis("paradise", path, "--json").stdout)["weights"] == corpus.rewards.weights
    write_report(tmp_path / "report.html", Lesson.learn(corpus, [], [["phase"]]))
    assert "cross-validated 0.9" in (tmp_path / "report.html").read_text("utf-8")


def test_stand_ins_are_named_and_follow_what_they_stand_for(simulated, changed):
    bare = read_corpus(changed("DELETE FROM surveys; DELETE FROM transcripts"), DESIGN).rewards
    whole = read_corpus(simulated, DESIGN).rewards
    assert (set(bare.stand_ins), whole.stand_ins) == ({"comp", "mrs"}, {})
    assert np.corrcoef(bare.values, whole.values)[0, 1] > 0.7


def test_people_and_simulated_users_are_mixed_only_if_asked(changed):
    path = changed("UPDATE calls SET caller = 'person' WHERE rowid <= 30")
    assert read_corpus(path, DESIGN).callers == {"person": 30}
    assert len(read_corpus(path, DESIGN, ["person", "simulated"]).episodes.reward) == 450


def test_unfinished_calls_and_tutorials_are_left_out_and_one_call_is_enough(changed, tmp_path):
    path = changed("""UPDATE calls SET ending = NULL WHERE rowid > 9;
        UPDATE calls SET task = 'tutorial' WHERE rowid > 1 AND rowid <= 9""")
    lesson = Lesson.learn(read_corpus(path, DESIGN), ["phase"])
    lesson.save(tmp_path / "policy.yaml")
    write_report(tmp_path / "report.html", lesson)
    result = json.loads(json.dumps(as_object(lesson), allow_nan=False))
    assert (result["dialogues"], result["choices"]["initiative"]["best"]) == (1, None)


def test_logged_text_stays_text_in_the_report_and_the_policy(changed, tmp_path):
    path = changed("UPDATE calls SET caller = '<script>' || char(10) || 'rules:'")
    lesson = Lesson.learn(read_corpus(path, DESIGN), [])
    write_report(tmp_path / "report.html", lesson)
    lesson.save(tmp_path / "policy.yaml")
    assert "<script>" not in (tmp_path / "report.html").read_text("utf-8")
    assert (tmp_path / "policy.yaml").read_text("utf-8").count("\nrules:") == 1


def test_faults_are_named(simulated, changed):
    with pytest.raises(ElvisError, match=r"no feature 'mood'.*phase"):
        Lesson.learn(read_corpus(simulated, DESIGN), ["mood"])
    with pytest.raises(ElvisError, match="no finished call"):
        read_corpus(changed("DELETE FROM calls"), DESIGN)
    assert "same file" in elvis("learn", "--db", simulated, "--save", simulated).stderr
    refusal = elvis("paradise", simulated)
    assert (refusal.returncode, "has a value for 'satisfaction'" in refusal.stderr) == (2, True)
