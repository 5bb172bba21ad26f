import numpy as np
import pytest

from elvis.audio.pcm import RATE
from elvis.dialogue.manner import SPEED, VOLUME
from elvis.tts.manner import CEILING, amplified, in_manner, stretched

TIME = np.arange(RATE) / RATE
TONE = (0.5 * np.sin(2 * np.pi * 190 * TIME)).astype(np.float32)


@pytest.mark.parametrize("speed", SPEED.steps)
def test_a_pace_changes_the_length_and_keeps_pitch_and_level(speed):
    sound = stretched(TONE, speed)
    assert len(sound) == round(RATE / speed)
    assert np.abs(np.fft.rfft(sound, RATE)).argmax() == pytest.approx(190, abs=3)
    assert sound.std() == pytest.approx(TONE.std(), rel=0.05)


def test_each_louder_step_is_louder_and_none_clips():
    fading = np.sin(2 * np.pi * 2 * TIME) ** 4 * np.exp(-3 * TIME)
    syllables = (1.9 * TONE * fading).astype(np.float32)
    sounds = [amplified(syllables, volume) for volume in VOLUME.steps]
    assert min(np.diff([np.log10(sound.std()) * 20 for sound in sounds])) > 1
    assert np.abs(sounds[-1]).max() <= CEILING + 1e-6
    spectrum = np.abs(np.fft.rfft(sounds[-1])) ** 2
    assert spectrum[500:].sum() < 1e-4 * spectrum.sum()  # Clipping would add harmonics.


@pytest.mark.parametrize("samples", [0, 1, 79, 300])
@pytest.mark.parametrize("speed", [SPEED.steps[0], SPEED.steps[-1]])
def test_a_scrap_of_sound_survives(samples, speed):
    assert len(in_manner(TONE[:samples], speed, 2.8)) == round(samples / speed)
