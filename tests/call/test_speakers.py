"""Who is taken for the caller. Levels are in dB and pitches in semitones."""

import numpy as np
import pytest

from elvis.audio.aec import Cleaned
from elvis.audio.pcm import RATE, frames_of, silence
from elvis.call.segmenter import SpeechSegmenter
from elvis.call.speakers import Attribution, Remark, Speakers

CALLER, UNCLEAR, OTHERS = Attribution


def says(speakers, db, what="command", pitch=80, *, over_prompt=False, seconds=1):
    asks, levels = what != "chat", [db] * round(31 * seconds)
    remark = Remark(
        levels, pitch, over_prompt, asks, asks, False, is_brief=True, is_grave=what == "yes"
    )
    return speakers.judge(remark, distant=speakers.is_distant(db))


def room(caller=None, talk=None):
    speakers = Speakers()
    if caller:
        says(speakers, caller)
    speakers.hear_talk([talk] * 150 if talk else [])
    return speakers


@pytest.mark.parametrize(
    ("known", "said", "attribution"),
    [
        ({}, (-50, "yes"), CALLER),  # a quiet caller in a quiet room
        ({}, (-50, "chat"), CALLER),  # ... who is told when not understood
        ({"talk": -55}, (-40, "yes"), CALLER),
        ({"talk": -32}, (-32, "command"), OTHERS),
        ({"talk": -32}, (-27, "yes"), OTHERS),
        ({"caller": -16}, (-33, "command"), CALLER),  # the caller has turned away
        ({"caller": -16}, (-33, "yes"), UNCLEAR),
        ({"caller": -16}, (-33, "chat"), UNCLEAR),
        ({"caller": -16}, (-33, "command", 92), OTHERS),
        ({"caller": -16}, (-19, "yes", 92), CALLER),  # a second person takes over
        ({"caller": -16, "talk": -40}, (-30, "command"), CALLER),
        ({"caller": -16, "talk": -40}, (-30, "yes"), OTHERS),
        ({"caller": -16, "talk": -31}, (-24, "yes", 92), OTHERS),
        ({"caller": -16, "talk": -31}, (-18, "yes"), CALLER),
        ({"caller": -16, "talk": -16}, (-16, "command"), CALLER),
        ({"caller": -16, "talk": -16}, (-16, "command", 92), OTHERS),
    ],
)
def test_level_voice_and_words_decide_together(known, said, attribution):
    assert says(room(**known), *said) is attribution


def test_a_caller_who_stays_further_away_is_trusted_again():
    speakers = room(caller=-16)
    for _ in range(3):
        says(speakers, -33)
    assert says(speakers, -33, "yes") is CALLER


def test_faint_commands_from_before_the_greeting_earn_no_trust():
    speakers = Speakers()
    command = Remark([-32] * 31, 80, True, True, True, False, is_brief=False, is_grave=False)
    speakers.judge(command, distant=speakers.is_distant(-32, out_of_turn=True))
    assert says(speakers, -32, "yes") is OTHERS


def test_loud_talk_through_every_answer_stops_being_answered():
    speakers = Speakers()
    verdicts = [says(speakers, -16, "chat", over_prompt=True, seconds=4) for _ in range(4)]
    assert verdicts == [CALLER, CALLER, CALLER, OTHERS]


def test_talk_that_has_stopped_masks_nobody():
    speakers = room(talk=-32)
    for _ in range(350):
        speakers.tick()
    assert says(speakers, -45, "yes") is CALLER


def utterance_in(*parts):
    segmenter = SpeechSegmenter(Speakers())
    for frame in frames_of(np.concatenate(parts)):
        segmenter.add(Cleaned(frame))
    return segmenter.utterance.start / RATE, segmenter.utterance.end / RATE


def test_the_caller_is_cut_out_of_talk_that_never_pauses(word):
    talk, seconds = np.tile(word, 3) * np.float32(0.1), len(word) / RATE
    assert utterance_in(talk, word, talk) == pytest.approx((3 * seconds, 4 * seconds), abs=0.25)


def test_talk_that_starts_after_the_caller_does_not_hold_the_turn_open(word):
    _, end = utterance_in(silence(1), word, np.tile(word, 4) * np.float32(0.1))
    assert end == pytest.approx(1 + len(word) / RATE, abs=0.25)
