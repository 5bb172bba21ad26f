import json
from dataclasses import replace

import pandas as pd
import pytest

from benchmarks.lab.learning.winners import SHAPES, winners
from elvis.errors import ElvisError
from elvis.lab.importing import import_table
from elvis.lab.learning import evaluate, learn
from elvis.lab.paradise import paradise
from elvis.log.reader import read_table

CLEAN = """dialogue,participant,choice,value,probability,seconds,satisfaction,line
a,Zoë,greet,long,0.5,61.5,4,noisy
a,Zoë,confirm,none,0.25,61.5,4,noisy
b,Al,greet,short,0.5,20,,clean
b,Al,confirm,always,0.75,20,2,clean
"""


@pytest.fixture
def imported(tmp_path):
    def imported(text, db="log.db", encoding="utf-8"):
        (tmp_path / "corpus.csv").write_bytes(text.encode(encoding))
        return import_table(tmp_path / "corpus.csv", tmp_path / db)

    return imported


def test_rows_become_calls_with_choices_measures_and_features(imported, tmp_path):
    assert imported(CLEAN).dialogues == 2
    measures = read_table(tmp_path / "log.db", "measures")
    assert [(m["participant"], m["et"], m["satisfaction"], m["user_turns"]) for m in measures] == [
        ("Zoë", 61.5, 4, None),
        ("Al", 20, 2, None),
    ]
    second = read_table(tmp_path / "log.db", "choices")[1]
    assert (second["value"], second["probability"]) == ("none", 0.25)
    assert second["features"] == {"line": "noisy", "greet": "long"}
    assert (imported(CLEAN).dialogues, imported(CLEAN).already_there) == (0, 2)
    with pytest.raises(ElvisError, match="already has another dialogue 'b'"):
        imported(CLEAN.replace("a,Zoë", "c,Zoë").replace("always", "none"))
    assert len(read_table(tmp_path / "log.db", "calls")) == 2


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN.replace(",", ";").replace(".", ",").replace("\n", "\r\n"), "cp1252"),
        ("Our corpus\n\n" + CLEAN.replace("dialogue,", " Dialogue ID ,") + ",,,\n", "utf-8-sig"),
        (CLEAN.replace(",", "\t").replace("0.25", "25%").replace("\t\t", "\tNA\t"), "utf-16"),
        (CLEAN.replace("Al,greet", "Al,Ｇreet.").replace("short", "short\0"), "utf-8"),
        ("\n".join(CLEAN.splitlines()[n] for n in (0, 1, 3, 2, 4)), "utf-8"),
    ],
)
def test_a_table_as_people_save_it_gives_the_same_log(imported, tmp_path, text, encoding):
    imported(CLEAN, "clean.db")
    imported(text, encoding=encoding)
    for name in ("choices", "measures"):
        assert read_table(tmp_path / "log.db", name) == read_table(tmp_path / "clean.db", name)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("value", "option", "no column 'value'"),
        ("0.25", "25", "line 3: 'probability' is 25"),
        ("0.25", "0", "line 3: 'probability' is 0"),
        ("0.25", "often", "line 3: 'often' under 'probability' is not a number"),
        ("20,,", "20,5,", "line 5: dialogue 'b' has another 'satisfaction' than on line 4"),
        ("b,Al", "a,Al", "line 4: dialogue 'a' has another 'participant'"),
        ("short", "", "line 4: 'value' is empty"),
        ("line\n", "et\n", "two columns for 'seconds'"),
    ],
)
def test_a_faulty_table_is_refused_and_leaves_no_log(imported, tmp_path, old, new, fault):
    with pytest.raises(ElvisError, match=fault):
        imported(CLEAN.replace(old, new))
    assert not (tmp_path / "log.db").exists()


@pytest.mark.parametrize(("steps", "length"), [((5, 30, 40), 40), ((5, 30, 10), 45)])
def test_seconds_may_be_a_clock_or_the_length_of_each_step(imported, tmp_path, steps, length):
    done = imported("dialogue,choice,value,seconds\n" + "".join(f"1,act,ask,{s}\n" for s in steps))
    assert read_table(tmp_path / "log.db", "calls")[0]["seconds"] == length
    assert "taken as a dialogue's length" in done.notes[0]


def test_the_same_table_with_its_columns_in_another_order_is_already_there(imported):
    imported(CLEAN)
    turned = "\n".join(",".join(line.split(",")[::-1]) for line in CLEAN.splitlines())
    assert imported(turned).already_there == 2


def test_too_many_cells_are_refused_before_they_are_split(imported):
    with pytest.raises(ElvisError, match="over 5,000,000 cells"):
        imported(CLEAN + "a," * 5_000_001)


def test_a_corpus_with_no_outcome_teaches_nothing_and_says_why(imported, tmp_path):
    imported("dialogue,choice,value\n" + "".join(f"d{n},act,{'xy'[n % 2]}\n" for n in range(40)))
    result = learn(tmp_path / "log.db").as_json()
    assert (result["choices"]["act"]["best"], result["participants"]) == (None, None)
    assert "No call says whether it succeeded" in json.dumps(result, allow_nan=False)


def test_an_imported_corpus_is_fitted_learned_and_valued_in_tables_for_pandas(tmp_path):
    replace(SHAPES["240 calls, one choice, a third rated"], effect=1).write(tmp_path / "t.csv", 0)
    import_table(tmp_path / "t.csv", db := tmp_path / "log.db")
    (lesson := learn(db)).save(tmp_path / "policy.yaml")
    assert pd.DataFrame(lesson.utilities).query("best").value.tolist() == ["s1"]
    assert pd.DataFrame(lesson.rules)["take"].tolist() == ["s1"]
    ratings = pd.DataFrame(lesson.dialogues).groupby("c0").satisfaction.mean()
    assert ratings.to_dict() == pytest.approx(lesson.as_json()["satisfaction"]["c0"])
    assert pd.DataFrame(paradise(db).factors).set_index("factor").weight["success"] > 0.4
    value = pd.DataFrame(evaluate(tmp_path / "policy.yaml", db=db).policies).value[0]
    assert value == pytest.approx(26, abs=1)


def test_a_policy_is_not_valued_on_a_guess_at_the_other_systems_default(imported, tmp_path):
    imported(CLEAN)
    (policy := tmp_path / "policy.yaml").write_text("version: 1\nrules: [take: {greet: long}]")
    with pytest.raises(ElvisError, match="leaves 'confirm' to a default"):
        evaluate(policy, db=tmp_path / "log.db")


def test_noise_seldom_has_a_winner_and_a_real_gap_mostly_has():
    shape = SHAPES["60 calls, one choice of 2"]
    assert sum(bool(winners(shape, seed)) for seed in range(20)) <= 1
    assert sum(winners(replace(shape, effect=1), seed).get("c0") == "s1" for seed in range(10)) >= 8
