"""The real model, hearing a synthetic caller."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from elvis.audio.pcm import RATE, silence
from elvis.audio.room import SOUNDS
from elvis.audio.telephone import through_phone
from elvis.data import GRAMMARS
from elvis.nlu import Meaning, Verdict, load_grammar, words_of
from tests.rigs.hearing import grammar_of, said, whisper

INTENTS = {
    "read": ["read my messages from ({sender}|{stranger:sender})", "read message {number}"],
    "delete": ["delete [it]"],
    "goodbye": ["bye"],
}
SENDERS = ["Kim", "Noah", "Siobhan", "Nguyen", "Наталья", "Catherine", "Kathryn"]


@pytest.fixture(scope="module")
def grammar(tmp_path_factory):
    numbers = ["two", "twelve", "twenty one", "first", "third", "thirty first"]
    folder = tmp_path_factory.mktemp("grammar")
    return grammar_of(folder, INTENTS, sender=SENDERS, stranger=3, number=numbers)


def hear(text, grammar):
    return whisper().recognize(said(text), grammar)


@pytest.mark.parametrize("name", ["Kim", "Noah"])
def test_a_clear_request_needs_no_question(grammar, name):
    heard = hear(f"Read my messages from {name}.", grammar)
    assert (heard.meaning, heard.n_best) == (Meaning("read", {"sender": name}), ())
    assert 0.8 < heard.confidence <= 1


@pytest.mark.parametrize("name", ["Siobhan", "Nguyen", "Наталья"])
def test_a_listed_name_beats_the_wildcard_however_whisper_would_spell_it(grammar, name):
    assert hear(f"Read my messages from {name}.", grammar).meaning.slots == {"sender": name}


@pytest.mark.parametrize("name", ["Tim", "Bob", "Jim", "Nora"])
def test_an_absent_person_never_silently_becomes_a_listed_one(grammar, name):
    heard = hear(f"Read my messages from {name}.", grammar)
    assert any(meaning.free_slots for meaning in (heard.meaning, *heard.n_best))


@pytest.mark.parametrize(("said_as", "listed"), [("Sigrid", "Sigrid"), ("Christoph", "Kristof")])
def test_another_spelling_of_a_listed_name_needs_no_question(tmp_path, said_as, listed):
    grammar = grammar_of(tmp_path, INTENTS, sender=["Kim", listed], stranger=3, number=["two"])
    heard = hear(f"Read my messages from {said_as}.", grammar)
    assert (heard.meaning, heard.n_best) == (Meaning("read", {"sender": listed}), ())


def test_the_phoneme_head_tells_made_up_words_apart():
    words = ["zobrick", "plimsa", "shandoo", "gaffney"]
    for word in words:
        _, features = whisper().network.encode_with_features(through_phone(said(word)))
        fits = whisper().phoneme_head(features).fits(words)
        assert words[np.argmax(fits)] == word


def test_a_model_with_no_phoneme_head_still_hears(grammar, monkeypatch):
    monkeypatch.setattr(whisper(), "phoneme_head", None)
    assert hear("Read my messages from Siobhan.", grammar).meaning.slots == {"sender": "Siobhan"}


def test_names_that_sound_the_same_are_rivals(grammar):
    heard = hear("Read my messages from Catherine.", grammar)
    names = {meaning.slots["sender"] for meaning in (heard.meaning, *heard.n_best)}
    assert names == {"Catherine", "Kathryn"}


@pytest.mark.parametrize("number", ["two", "twelve", "twenty one", "thirty first"])
def test_numbers_are_heard_in_words_or_figures(grammar, number):
    assert hear(f"Read message {number}.", grammar).meaning.slots == {"number": number}


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Read my messages from", Verdict.UNFINISHED),
        ("What is the weather like?", Verdict.OUTSIDE),
        ("Delete my account.", Verdict.OUTSIDE),
        ("Um", Verdict.NOISE),
        ("Uh-huh.", Verdict.NOISE),
        ("Okay.", Verdict.NOISE),
    ],
)
def test_what_is_no_sentence_is_not_forced_into_one(grammar, text, verdict):
    heard = hear(text, grammar)
    assert (heard.verdict, heard.meaning) == (verdict, None)


@pytest.mark.parametrize("name", SOUNDS)
def test_other_sounds_are_noise_even_in_dictation(grammar, tmp_path, name):
    sound = np.concatenate([silence(0.3), SOUNDS[name](np.random.default_rng(0))[:RATE]])
    for each in grammar, grammar_of(tmp_path, {"dictate": ["{text}"]}, text=0):
        assert whisper().recognize(sound, each).verdict is Verdict.NOISE


@pytest.mark.parametrize("seconds", [0, 0.001, 2])
def test_silence_is_noise(grammar, seconds):
    assert whisper().recognize(silence(seconds), grammar).verdict is Verdict.NOISE


def test_dictation_keeps_case_and_punctuation_up_to_the_limit(tmp_path):
    grammar = grammar_of(tmp_path, {"dictate": ["{text}"], "cancel": ["cancel"]}, text=0)
    assert hear("Cancel.", grammar).meaning == Meaning("cancel")
    speech = said("Could you bring the report? I will see you on Thursday.")
    longest = np.pad(speech, (30 * RATE - len(speech), 0))
    for sound in speech, longest:
        heard = whisper().recognize(sound, grammar)
        assert heard.text == "Could you bring the report? I will see you on Thursday."
    assert whisper().recognize(np.pad(longest, 1), grammar).verdict is Verdict.OUTSIDE


def test_long_dictation_is_not_cut_short(tmp_path):
    sentences = ["Thank you for the report.", "I read it on the train.", "The figures look right."]
    pause = silence(1)
    speech = np.concatenate([part for text in sentences for part in (said(text), pause)])
    heard = whisper().recognize(speech, grammar_of(tmp_path, {"dictate": ["{text}"]}, text=0))
    assert words_of(heard.text) == words_of(" ".join(sentences))


def test_a_very_short_word_is_heard_over_the_phone(grammar):
    word = said("Bye")
    hiss = np.random.default_rng(0).normal(0, 5e-4, len(word)).astype(np.float32)
    assert whisper().recognize(through_phone(word + hiss), grammar).meaning == Meaning("goodbye")


def test_a_sentence_of_the_prompt_is_heard_when_it_is_said(tmp_path):
    grammar = grammar_of(tmp_path, {"read": ["what did {sender} say"]}, sender=2)
    assert hear("What did Esteban say?", grammar).meaning.slots == {"sender": "Esteban"}


def test_digits_that_whisper_writes_as_one_number_are_heard_one_by_one():
    grammar = load_grammar(GRAMMARS / "access" / "digits.yaml")
    heard = hear("One five oh one nine one.", grammar)
    assert "".join(heard.meaning.slots[place] for place in "abcdef") == "150191"


def test_loudness_does_not_matter(grammar):
    assert whisper().recognize(said("Delete it.") / 300, grammar).meaning == Meaning("delete")


def test_threads_share_one_recogniser(grammar):
    sounds = [said(text) for text in ("Bye.", "Delete it.", "Read my messages from Bob.")] * 2
    alone = [whisper().recognize(sound, grammar) for sound in sounds]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda sound: whisper().recognize(sound, grammar), sounds)) == alone


@pytest.mark.parametrize(
    "text", ["Why delete it?", "Did you delete it?", "Don't delete it.", "Read my mail from Kim."]
)
def test_words_that_change_the_meaning_are_neither_dropped_nor_taken_for_fillers(tmp_path, text):
    path = tmp_path / "near.yaml"
    path.write_text(
        "skip_words: [hi, just, could you]\n"
        "intents: {act: {data: [{sentences: [delete it, read my mail]}]}}"
    )
    assert hear(text, load_grammar(path)).rejected


@pytest.mark.parametrize(("name", "listed"), [("Brian", "Ryan"), ("Derek", "Eric")])
def test_with_no_wildcard_an_absent_name_is_in_doubt(tmp_path, name, listed):
    grammar = grammar_of(
        tmp_path, {"read": ["{sender}", "about {topic}"]}, sender=[listed], topic=3
    )
    absent = hear(f"{name}.", grammar)
    assert absent.rejected or absent.confidence < 0.5
    assert hear(f"{listed}.", grammar).confidence > 0.5


@pytest.mark.parametrize("cut", [0.5, 0.6, 0.7, 0.8])
def test_speech_whose_start_is_cut_off_is_handed_over_as_words(grammar, cut):
    speech = said("Could you tell me how to keep a window from fogging up in winter?")
    heard = whisper().recognize(speech[round(cut * RATE) :], grammar)
    assert heard.verdict is Verdict.OUTSIDE
    assert "winter" in heard.transcript
