"""How often a spoken PIN is heard rightly on the phone.

python -m benchmarks.asr.pins [--seed N] [--synthetic]

Each PIN is six real recordings of single digits by one speaker, joined with short pauses.
With --synthetic, a Piper voice says it in one breath.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.asr.hearing import ROOT
from benchmarks.asr.hearing_mail import say, voices_of
from elvis import data
from elvis.asr.recognizer import load_recognizer
from elvis.audio.files import read_audio
from elvis.audio.pcm import Samples, silence
from elvis.audio.telephone import through_phone
from elvis.nlu.words import number_words
from elvis.server.people import PIN_DIGITS
from elvis.server.pin_gate import Wording, digits_of

PINS = 60


def joined(recordings: list[Path], rng: Random) -> Iterator[tuple[str, str, Samples]]:
    """Speakers, PINs and their sounds, from files that are named digit_speaker_take."""
    while True:
        speaker = rng.choice(recordings).name.split("_")[1]
        chosen = rng.choices([each for each in recordings if speaker in each.name], k=PIN_DIGITS)
        parts = [part for each in chosen for part in (silence(0.2), read_audio(each))]
        yield speaker, "".join(each.name[0] for each in chosen), np.pad(np.concatenate(parts), 1600)


def synthetic(rng: Random) -> Iterator[tuple[str, str, Samples]]:
    for voice in cycle(voices_of("fresh")):
        digits = rng.choices(range(10), k=PIN_DIGITS)
        text = " ".join(map(number_words, digits)).replace("zero", rng.choice(["zero", "oh"]))
        yield "synthetic voices", "".join(map(str, digits)), say(voice, f"{text}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--speech", type=Path, default=ROOT.parent / "shared" / "speech")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--synthetic", action="store_true")
    options = parser.parse_args()
    recordings, rng = sorted(options.speech.glob("digits/?_*_*.flac")), Random(options.seed)
    if not (recordings or options.synthetic):
        parser.error(f"the recordings are not in {options.speech}: name their folder with --speech")
    grammar, recognizer = Wording(data.GRAMMARS, data.PROMPTS).grammar, load_recognizer()
    outcomes = defaultdict[str, Counter[str]](Counter)
    for speaker, pin, sound in islice(
        synthetic(rng) if options.synthetic else joined(recordings, rng), PINS
    ):
        meaning = recognizer.recognize(through_phone(sound), grammar).meaning
        heard = digits_of(meaning) if meaning else ""
        miss = "wrong" if len(heard) == PIN_DIGITS else "asked again"
        outcomes[speaker]["right" if heard == pin else miss] += 1
    for name, tally in (*sorted(outcomes.items()), ("All", sum(outcomes.values(), Counter[str]()))):
        print(f"{name}:", ", ".join(f"{n} {outcome}" for outcome, n in tally.most_common()))


if __name__ == "__main__":
    main()
