"""Simulated users on the guides' applications, the hotel and the mail."""

import json
import shutil
from collections import Counter
from itertools import pairwise, product
from pathlib import Path

import pytest

from elvis import data
from elvis.apps.mail.design import INITIATIVE, READ, SUMMARIZE
from elvis.errors import ElvisError
from elvis.lab.learning import learn
from elvis.lab.simulation import User, simulate
from elvis.log.reader import read_calls, read_table
from elvis.nlu import Meaning
from tests.rigs.command import elvis

FAULTLESS = {"recognition": 1, "population": "experts"}


def calls_of(dialogues, db="log.db", **options):
    simulate(dialogues, db=db, **{"seed": 1, **options})
    return list(read_calls(Path(db)))


def said(call):
    return [turn for turn in call["turns"] if turn["speaker"] == "user"]


def edit(file, old, new):
    text = Path(file).read_text()
    assert old in text
    Path(file).write_text(text.replace(old, new))


@pytest.mark.parametrize(("app", "results"), [("taxi.py", 3), ("cafe.py", 8), ("hotel", 8)])
def test_with_no_errors_every_goal_is_reached_under_any_strategy(app, results):
    calls = calls_of(20 if app == "hotel" else 60, app=app, **FAULTLESS)
    assert all(call["success"] for call in calls)
    assert len({str(call["result"]) for call in calls}) >= results


def test_with_no_errors_experts_find_their_mail_under_every_strategy():
    calls = calls_of(450, **FAULTLESS)
    choices = (c for call in calls for c in call["choices"] if c["choice"] in ("read", "summarize"))
    met = {(c["features"]["initiative"], c["value"]) for c in choices}
    assert met == set(product(INITIATIVE.options, READ.options + SUMMARIZE.options))
    assert {call["result"]["scenarios_done"] for call in calls} == {2}


@pytest.mark.parametrize(("recognition", "best"), [(0.85, "always"), (1, "never")])
def test_reading_back_pays_only_where_there_are_errors(recognition, best):
    simulate(1500, app="cafe.py", seed=1, recognition=recognition, db="log.db")
    assert learn("log.db").findings.choices["checking"].best == best


def test_a_taxi_to_the_wrong_place_is_a_failure_unless_it_is_corrected():
    options = {"app": "taxi.py", "recognition": 0.8, "rejections": 0, "population": "experts"}
    unchecked = calls_of(200, "never.db", strategy="checking=never", **options)
    wanted = {row["call_id"]: row["concepts"] for row in read_table("never.db", "transcripts")}
    right = [call["result"]["place"] == wanted[call["id"]]["place"] for call in unchecked]
    assert [bool(call["success"]) for call in unchecked] == right
    assert sum(right) == pytest.approx(120, abs=20)
    checked = calls_of(200, "always.db", strategy="checking=always", **options)
    answers = Counter(t["intent"] for call in checked for t in said(call) if t["state"] == "check")
    assert min(answers["yes"], answers["no"], answers["go"]) > 10
    assert sum(call["success"] for call in checked) > sum(right)


def test_users_rephrase_turn_to_keys_and_give_up():
    calls = calls_of(90, recognition=0.4, rejections=1)
    words = {(r["call_id"], r["number"]): r["words"] for r in read_table("log.db", "transcripts")}
    turns = ([t | {"text": words.get((c["id"], t["number"]))} for t in said(c)] for c in calls)
    again = [(a, b) for own in turns for a, b in pairwise(own) if a["rejected"]]
    assert sum(a["text"] == b["text"] for a, b in again) < len(again) / 5
    assert sum(b["keyed"] for _, b in again) > 10
    assert sum(call["ending"] == "hang-up" and not call["success"] for call in calls) > 10


def test_the_recognition_score_is_the_one_that_was_set_for_that_strategy():
    rates = {"initiative=system": 0.88, "initiative=mixed": 0.72}
    calls = calls_of(450, recognition=rates, population="experts")
    initiative = {call["id"]: call["choices"][1]["value"] for call in calls}
    rows = read_table("log.db", "transcripts")
    for condition, score in rates.items():
        own = [r["recognised"] for r in rows if initiative[r["call_id"]] in condition]
        assert sum(own) / len(own) == pytest.approx(score, abs=0.04)


def test_new_wording_changes_nothing_that_users_say():
    prompts = shutil.copytree(data.PROMPTS / "mail", Path("reworded/mail"))
    for file in prompts.glob("*.yaml"):
        text = file.read_text().replace("about:", "subject:").replace("Sorry", "Pardon")
        file.write_text(text.replace("Which sender", "From whom").replace("Hello", "Greetings"))
    before, after = calls_of(45), calls_of(45, "after.db", prompts="reworded")
    assert "Subject: " in str(after)
    assert [[t["text"] for t in said(c)] for c in before] == [
        [t["text"] for t in said(c)] for c in after
    ]


def test_a_confirmation_that_is_added_to_the_mail_is_answered():
    for folder in (data.GRAMMARS, data.PROMPTS):
        shutil.copytree(folder / "mail", Path(folder.name, "mail"))
    Path("prompts/mail/sure.yaml").write_text("like: inbox\ninitial: Shall I read it?")
    Path("grammars/mail/sure.yaml").write_text(
        "include: [_commands.yaml]\nintents: {'yes': {data: [{sentences: ['yes']}]}}"
    )
    Path("sure.py").write_text("""
from dataclasses import replace
from elvis.apps.mail import APP
from elvis.dialogue.design import Route, State
old = APP.design
routes = [replace(r, to="sure") if (r.source, r.to) == ("selected", "reading") else r
          for r in old.routes]
routes = (Route("yes", "reading", "sure"), *routes)
APP = replace(APP, design=replace(old, states=(*old.states, State("sure")), routes=routes))
""")
    calls = calls_of(15, app="sure.py", **FAULTLESS)
    answers = [t["intent"] for call in calls for t in said(call) if t["state"] == "sure"]
    assert set(answers) == {"yes"}
    assert all(call["success"] for call in calls)


def test_a_question_that_is_ended_by_no_and_a_slot_that_is_used_twice():
    edit("cafe.py", '"yes", GOODBYE, "check"', '"no", GOODBYE, "check"')
    edit("cafe.py", '"no", "drink", "check"', '"yes", "drink", "check"')
    edit("grammars/cafe/size.yaml", "{size}", "{size:drink}")
    taking = 'lambda agent: setattr(agent, "size", agent.request.slots["drink"])'
    edit("cafe.py", '"size", do=CafeAgent.take', f'"size", do={taking}')
    calls = calls_of(30, app="cafe.py", strategy="checking=always", **FAULTLESS)
    assert {(len(said(call)), call["success"]) for call in calls} == {(3, 1)}


def test_an_act_with_no_answer_stops_the_run_and_is_named():
    act = """def dialogue_act(self):
        from elvis.dialogue.prompt import DialogueAct
        return DialogueAct(asks=("passengers",) * (self.state == "check"))

    def order("""
    edit("taxi.py", "def order(", act)
    with pytest.raises(ElvisError, match="state 'check', which asks for passengers"):
        calls_of(30, app="taxi.py")


def test_an_application_that_never_succeeds_is_told_so():
    edit("taxi.py", "def result(", "def outcome(")
    with pytest.raises(ElvisError, match=r"found a way to success.*Agent\.result"):
        calls_of(1, app="taxi.py")


def test_a_user_of_ones_own():
    Path("mine.py").write_text("""
from elvis.lab.simulation import User
from elvis.nlu import Meaning
class USER(User):
    def intentions(self, scene):
        return [Meaning("yes"), Meaning("go", {"place": "station"})]
""")
    calls = calls_of(9, app="taxi.py", user="mine.py", **FAULTLESS)
    assert [call["result"] for call in calls] == [{"place": "station"}] * 9

    class Lost(User):
        def intentions(self, scene):
            return [Meaning("go", {"place": "beach"})]

    with pytest.raises(ElvisError, match="state 'destination', which listens for go"):
        calls_of(1, app="taxi.py", user=Lost)


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"recognition": 88}, "from 0 to 1"),
        ({"recognition": ["tone=warm:0.8"]}, "Unknown strategy 'tone'"),
        ({"rejections": float("nan")}, "from 0 to 1"),
        ({"population": "crowd"}, "Use one of: novices"),
        ({"user": "taxi.py"}, "must set the name `USER`"),
        ({"audio": True, "recognition": 0.8}, "its own errors"),
    ],
)
def test_a_faulty_option_is_named_before_the_log_is_made(options, fault):
    with pytest.raises(ElvisError, match=fault):
        calls_of(1, app="taxi.py", **options)
    assert not Path("log.db").exists()


def test_a_user_orders_a_taxi_through_sound():
    calls = calls_of(3, app="taxi.py", audio=True, population="experts")
    assert {(call["asr"], call["caller"]) for call in calls} == {("whisper", "simulated")}
    assert any(call["success"] for call in calls)


def test_the_commands_take_the_taxi_from_simulation_to_a_policy():
    flags = ("--app", "taxi.py", "--dialogues", 900, "--seed", 1)
    errors = ("--recognition", 0.85, "--rejections", 0.2)
    assert "900 simulated dialogues" in elvis("simulate", *flags, *errors).stdout
    assert json.loads(elvis("learn", "--json").stdout)["choices"]["checking"]["best"] == "always"
    evolved = elvis("evolve", "--app", "taxi.py", "--db", "logs/elvis.db", "--save", "evolved.yaml")
    assert "checking" in evolved.stdout
    assert len(calls_of(3, app="taxi.py", policy="evolved.yaml")) == 3
