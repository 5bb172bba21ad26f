"""Studies of the guide's application and of a variant of the mail, their checks and their power."""

import csv
import shutil
from pathlib import Path

import numpy as np
import pytest
from statsmodels.stats.power import TTestIndPower, TTestPower

from benchmarks.lab.simulation.runs import write_files
from elvis.apps.mail import APP
from elvis.apps.variants import add_choice
from elvis.dialogue.design import Choice
from elvis.errors import ElvisError
from elvis.lab.learning import learn
from elvis.lab.simulation import plan_of, rehearsal
from elvis.lab.study.design import sequences, shipped_study
from elvis.lab.study.export import export
from elvis.lab.study.lab import read_study
from elvis.lab.study.power import power_of
from elvis.lab.study.results import analyse, anova
from elvis.log.reader import read_table
from tests.rigs.manual import CAFE
from tests.rigs.study import running, write_study

STUDY = Path("study.yaml")


@pytest.fixture(autouse=True)
def _among_the_guides_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(CAFE, tmp_path, dirs_exist_ok=True)
    write_files("../reference/strategies.md", tmp_path)


def order(desk, name, *words):
    caller = desk.dial(name)
    caller.say(*words)
    if caller.state == "check":
        caller.say("yes")
    caller.hang_up()
    desk.send(name)
    desk.send(name, **{"rating.ease": "3", "rating.trust": "4"})


def exported(lab):
    export(lab, Path("corpus"))
    with Path("corpus/dialogues.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def rehearsed(count):
    lab = rehearsal.fresh_lab(STUDY)
    list(rehearsal.rehearse(lab, count, plan_of(recognition=1, population="experts")))
    return lab


def test_a_task_succeeds_only_with_the_result_that_it_asks_for():
    with running(STUDY) as desk:
        name = desk.join(until=2)
        order(desk, name, "a latte", "large")
        order(desk, name, "a tea", "large")
    assert [(row["task"], row["success"]) for row in exported(desk.lab)] == [
        ("first", "1"),
        ("second", "0"),
    ]
    wrong = desk.rows("SELECT attribute, key, given FROM answers WHERE NOT correct")
    assert wrong == [{"attribute": "size", "key": "small", "given": "large"}]


def test_a_result_is_not_judged_while_the_call_goes_on():
    with running(STUDY) as desk:
        caller = desk.dial(name := desk.join(until=2))
        caller.say("a latte")
        with pytest.raises(ElvisError, match="Finish the call first"):
            desk.send(name)


def test_a_dialogue_that_never_met_its_condition_is_counted_and_not_tested():
    with running(STUDY) as desk:
        for last in ("small", "small", "small", "goodbye"):
            order(desk, name := desk.join(until=2), "a latte", "large")
            order(desk, name, "a tea", last)
    results = analyse(desk.lab)
    assert (sum(results.sizes["Dialogues assigned"]), sum(results.sizes["Dialogues"])) == (8, 7)
    assert "Only 7 of 8 dialogues reached the choice checking." in " ".join(results.notes)
    assert [each.mean for each in results.measures["success"].estimates] == [1, 1]
    assert [row["checking_met"] for row in exported(desk.lab)] == ["1"] * 7 + ["0"]


def test_exclusion_keeps_the_data_and_gives_its_reason():
    lab = rehearsed(4)
    roster = rehearsal.Roster(lab)
    roster.exclude(roster.named("P001"), "a fire alarm")
    roster.exclude(roster.named("P002"), "misread the task", "first")
    results = analyse(lab)
    assert (results.dialogues, learn(lab.path).as_json()["dialogues"]) == (5, 5)
    assert "Dialogues of P001 left out (a fire alarm): 2." in results.notes
    assert [row["excluded"] for row in exported(lab)][1:4] == [
        "a fire alarm",
        "misread the task",
        "",
    ]
    with pytest.raises(ElvisError, match="made no call for 'third'"):
        roster.exclude(roster.named("P001"), "no such task", "third")
    for name in ("P001", "P002"):
        roster.exclude(roster.named(name), None)
    assert [each.mean for each in analyse(lab).measures["success"].estimates] == [1, 1]
    assert analyse(lab).dialogues == 8


def test_the_application_is_fixed_once_calls_are_made():
    with running(STUDY) as desk:
        order(desk, desk.join(until=2), "a latte", "large")
    with pytest.raises(ElvisError, match="--extra-pause has"), running(STUDY, extra_pause=1):
        pass
    Path("cafe.py").write_text(Path("cafe.py").read_text() + "# Changed.\n")
    with pytest.raises(ElvisError, match="app has changed"), running(STUDY):
        pass


def test_the_presentation_study_reaches_both_choices_in_both_scenarios():
    write_study(Path(), "presentation")
    choices = read_table(rehearsed(3).path, "choices")
    calls = {c["call_id"] for c in choices if c["features"]["experience"]}  # Not the tutorial.
    reached = {(c["call_id"], c["choice"], c["features"]["phase"]) for c in choices}
    assert len(calls) == 9
    assert {(c, n, p) for c in calls for n in ("read", "summarize") for p in (0, 1)} <= reached


def test_a_timeout_can_be_a_condition_of_a_study_of_mail():
    write_study(
        Path(),
        "initiative",
        ("initiative: [system, mixed]", "wait: [short, long]\napp: patient.py"),
    )
    with running(STUDY) as desk:
        waits = {desk.dial(desk.join()).prompt.timeout for _ in range(2)}
    assert waits == {3, 10}
    with pytest.raises(ElvisError, match="Remove --silence"), running(STUDY, silence_timeout=5):
        pass
    with pytest.raises(ElvisError, match="has no state 'nowhere'"):
        add_choice(APP, Choice("tone", ("plain", "warm"), "plain"), before="nowhere")


def test_power_agrees_with_statsmodels():
    (between,) = power_of(shipped_study(), 0.5, 36, correlation=0.25)
    assert between.power == pytest.approx(TTestIndPower().power(0.5 / 0.5**0.5, 18, 0.05))
    (within,) = power_of(read_study(STUDY), 0.5)
    assert within.participants == pytest.approx(
        TTestPower().solve_power(0.5, None, 0.05, 0.8), abs=1
    )


def test_power_is_how_often_the_studys_own_test_finds_the_effect():
    study, rng = shipped_study("presentation"), np.random.default_rng(0)
    who, task = np.divmod(np.arange(18 * 3), 3)
    met = [condition for plan in sequences(study) * 2 for condition in plan.values()]
    codes = {n: np.array([v.index(c[n]) for c in met]) for n, v in study.within.items()}

    def is_found():
        noise = (rng.normal(size=18)[who] + rng.normal(size=len(who))) / 2**0.5
        return anova(0.3 * codes["read"] + noise, who, task, {}, codes)["read"].p < 0.05

    found = np.mean([is_found() for _ in range(400)])
    assert found == pytest.approx(power_of(study, 0.6, 18)[0].power, abs=0.06)
