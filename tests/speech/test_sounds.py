import pytest
from hypothesis import given
from hypothesis import strategies as st

from elvis.speech.alikes import sound_alikes
from elvis.speech.lexicon import Lexicon
from elvis.speech.sounds import pronunciations
from tests.rigs.hearing import grammar_of

LEXICON = Lexicon(pronunciations)


@pytest.fixture(scope="module")
def grammar(tmp_path_factory):
    names = ["Siobhan", "Kim", "Jon", "John", "Snowboy", "Иван"]
    intents = {"read": ["[next] mail from {name}"]}
    return grammar_of(tmp_path_factory.mktemp("grammar"), intents, name=names)


@pytest.mark.parametrize(
    ("heard", "meant", "farthest"),
    [
        ("male from Shivon", "mail from Siobhan", 0.3),
        ("mail from snow boy", "mail from Snowboy", 0),
        ("necks mail from Ivan", "next mail from Иван", 0),
        ("mail from John", "mail from Jon", 0),
    ],
)
def test_finds_what_sounds_the_same(grammar, heard, meant, farthest):
    assert sound_alikes(heard, grammar, LEXICON)[meant] <= farthest


def test_another_consonant_is_far_and_another_name_out_of_reach(grammar):
    assert sound_alikes("mail from Tim", grammar, LEXICON)["mail from Kim"] == 1
    assert sound_alikes("mail from Alexander", grammar, LEXICON) == {}


@given(st.text(max_size=12))
def test_any_text_gives_only_sentences_of_the_grammar(grammar, text):
    assert all(map(grammar.match, sound_alikes(f"mail from Kim{text}", grammar, LEXICON)))
