import numpy as np
import pytest

from elvis.audio.aec import Cleaned
from elvis.audio.pcm import frames_of, silence
from elvis.audio.room import SOUNDS
from elvis.call.barge_in import barge_in_state, is_backchannel
from elvis.call.segmenter import SpeechSegmenter
from elvis.call.speakers import Speakers
from elvis.dialogue.prompt import Kind, Prompt, Sentence
from elvis.nlu import Meaning, Recognition, Verdict

MESSAGE = Prompt("s", Kind.INITIAL, (Sentence("We meet at ten.", in_passage=True),))
QUESTION = Prompt("s", Kind.INITIAL, (Sentence("Send it?"),), patient=True)


def states(sound):
    """The state's initial for each 10 ms of the sound."""
    segmenter, seen = SpeechSegmenter(Speakers()), ""
    for frame in frames_of(np.concatenate([silence(0.7), sound])):
        segmenter.add(Cleaned(frame), over_prompt=True)
        seen += barge_in_state(segmenter).name[0]
    return seen[70:]


@pytest.mark.parametrize("gain", [1, 0.03])
def test_a_prompt_gives_way_to_a_voice_at_once_however_quiet(word, gain):
    seen = states(word * np.float32(gain))
    assert "C" not in seen[15:]
    assert set(seen[25:]) == {"Y"}


@pytest.mark.parametrize("name", ["door", "knock", "beep", "cough"])
def test_a_prompt_plays_on_through_a_noise(name):
    assert set(states(SOUNDS[name](np.random.default_rng(0)))) == {"C"}


@pytest.mark.parametrize(
    ("words", "intent", "prompt", "reads_on"),
    [
        ("Oh, I see.", None, MESSAGE, True),
        ("Sounds good.", "yes", MESSAGE, True),
        ("Okay, that makes sense.", "other", MESSAGE, True),
        ("Mm-hmm.", None, MESSAGE, True),
        ("Oh, really?", None, MESSAGE, True),
        ("Poor old Kim.", "other", MESSAGE, True),
        ("Okay, next.", "next", MESSAGE, False),
        ("Will it rain in Lisbon?", "other", MESSAGE, False),
        ("Sounds good.", "yes", QUESTION, False),
    ],
)
def test_a_remark_over_a_message_is_a_backchannel(words, intent, prompt, reads_on):
    verdict = Verdict.COMPLETE if intent else Verdict.OUTSIDE
    heard = Recognition(words, verdict, intent and Meaning(intent), transcript=words)
    assert is_backchannel(heard, prompt, is_request=intent not in (None, "other")) is reads_on
