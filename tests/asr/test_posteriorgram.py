import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from elvis.asr.g2p import PHONEMES, phonemes_of
from elvis.asr.posteriorgram import Posteriorgram
from tests.rigs.hearing import grammar_of

NAMES = ["Kim", "Tim", "Kimberly", "Jarvis", "Noah Fischer", "Noah", "Olga", "Ben", "Priya", "Sven"]
NAMES += ["Amara", "Wei", "Thabo", "Lucy"]


def clearly(*words, frames=3):
    """A perfect posteriorgram of these words, with a pause around each."""
    symbols = "_" + "_".join(map(phonemes_of, words)) + "_"
    columns = [f"{PHONEMES}_".index(symbol) for symbol in symbols]
    return Posteriorgram(np.eye(len(PHONEMES) + 1, dtype=np.float32)[np.repeat(columns, frames)])


@given(st.lists(st.sampled_from(NAMES), min_size=1, max_size=3), st.integers(1, 5))
def test_what_was_said_fits_perfectly_at_any_pace_and_beside_any_other_text(words, frames):
    said = " ".join(words)
    others = ["", f"{said} Jarvis", " ".join(words[1:])]
    *worse, fit = clearly(*words, frames=frames).fits([*others, said])
    assert fit == pytest.approx(0, abs=1e-3)
    assert max(worse) < -1


def test_a_near_sound_costs_less_than_a_far_one():
    right, near, far = clearly("Kim").fits(["Kim", "Kin", "Kill"])
    assert right > near > far


@pytest.mark.parametrize(
    ("heard", "said"),
    [
        ("from target", "from Jarvis"),
        ("from no official today", "from Noah Fischer today"),
        ("from Tim today", "from Kim today"),
    ],
)
def test_the_name_that_was_said_replaces_what_was_written(tmp_path, heard, said):
    intents = {"read": ["from ({name}|{other:name}) [today]"]}
    grammar = grammar_of(tmp_path, intents, name=NAMES, other=3)
    assert clearly(*said.split()).substitutions(heard, grammar)[0] == said


def test_a_sound_too_short_for_the_words_fits_nothing(tmp_path):
    grammar = grammar_of(tmp_path, {"read": ["read my messages from {name}"]}, name=NAMES)
    sounds = clearly("a", frames=1)
    assert sounds.fits(["read my messages from Kim"])[0] < -1000
    assert all(map(grammar.match, sounds.substitutions("read my messages from Kim", grammar)))


def test_a_list_with_nothing_short_enough_for_a_name_proposes_nothing(tmp_path):
    titles = [f"{name} and the very long title" for name in NAMES]
    grammar = grammar_of(tmp_path, {"read": ["about {title}"]}, title=titles)
    assert clearly("about", "Kim").substitutions("about Kim", grammar) == []
