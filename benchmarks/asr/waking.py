"""Misses and false wakes on real people's recordings, by the code of `elvis recognize --wake`.

python -m benchmarks.asr.waking [--part tuning|held-out] [--speech FOLDER] [--talk FILE]
"""

import argparse
import time
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from elvis.asr.wake import SpeechWindows, WakeDetector, WakePhrase, wakes_in
from elvis.asr.whisper.model import open_model
from elvis.audio.files import read_audio
from elvis.audio.pcm import RATE, Samples, length, silence
from elvis.audio.room import add_noise, noise_gain, with_peak
from elvis.tts.voice import load_voice

SHARED = Path(__file__).parents[3] / "shared"
RECORDED = {
    "tuning": ("alexa", "snowboy", "smart mirror"),
    "held-out": ("computer", "jarvis", "view glass"),
}
UNSAID = {
    "tuning": ("hey elvis", "okay postman", "hey siri"),
    "held-out": ("hello elvis", "mail time", "hey butler", "wake up please"),
}
SOUND_ALIKES = {
    "alexa": "alexis",
    "snowboy": "snowball",
    "smart mirror": "smart money",
    "computer": "commuter",
    "jarvis": "travis",
    "view glass": "new class",
}
TUNING_EVERY = {"coffee": 6, "accents": 2, "digits": 4}
"""Of the other speech, these files and the first 50 s of the talk were used in tuning."""
NOISE_DB = 10
_TUNING_TALK = length(50)
_BETWEEN, _LATE = length(3), 1.0


class Bench:
    def __init__(self, speech: Path, talk: Path, part: str) -> None:
        self._speech, self._part = speech, part
        self._model, self._voice = open_model(), load_voice(steady=True)
        self._kitchen = read_audio(speech / "kitchen.flac")
        self._talk = np.split(read_audio(talk), [_TUNING_TALK])[part == "held-out"]
        self._rng = np.random.default_rng(zlib.crc32(part.encode()))

    def misses(self, text: str, draws: int) -> Counter[str]:
        phrase, tally = self._phrase(text), Counter[str]()
        alike = self._phrase(SOUND_ALIKES[text])
        for clip in (clips := self._said(text)):
            tally["recordings"] += 1
            tally["missed clean"] += not wakes_in([clip], phrase)
            noisy = add_noise(clip, self._kitchen, NOISE_DB, np.random.default_rng(len(clip)))
            tally["woke a sound-alike"] += bool(wakes_in([clip], alike))
            tally["woke a sound-alike in noise"] += bool(wakes_in([noisy], alike))
            for _ in range(draws):
                wakes = wakes_in([add_noise(clip, self._kitchen, NOISE_DB, self._rng)], phrase)
                tally.update({"in noise": 1, "missed in noise": not wakes, "twice": len(wakes) > 1})
        for name, background in ("kitchen", self._kitchen), ("talk", self._talk):
            stream, spans = self._amid(clips, background)
            wakes = wakes_in([stream], phrase)
            found = sum(any(a <= wake <= b + _LATE for wake in wakes) for a, b in spans)
            tally[f"missed in a stream of {name}"] += len(spans) - found
            tally["extra in streams"] += len(wakes) - found
        return tally

    def false_wakes(self) -> None:
        """Every phrase is judged on one encoding of each window, cut for the longest phrase."""
        texts = *chain(*RECORDED.values()), *UNSAID[self._part]
        phrases = [self._phrase(text) for text in texts]
        seconds, wakes = 0.0, 0
        for name, sound in self._other_speech():
            detectors = {
                p: WakeDetector(p) for p in phrases if p.text.replace(" ", "-") not in name
            }
            seconds += len(sound) / RATE * len(detectors)
            windows = SpeechWindows(max(phrase.span for phrase in phrases))
            for window in windows.add(np.concatenate([sound, silence(1)])):
                heard = phrases[0].scorer.transcribe(window.audio)
                for phrase, detector in detectors.items():
                    if wake := detector.judge(window, heard):
                        wakes += 1
                        print(f"  '{phrase.text}' woke in {name} at {wake.end / RATE:.1f} s")
        print(f"{wakes} false wakes: {len(phrases)} phrases, {seconds / 3600:.1f} hours in all")

    def cost(self) -> None:
        phrase = self._phrase("hey elvis")
        for name, sound in ("kitchen noise", self._kitchen), ("talk", self._talk):
            start = time.process_time()
            wakes_in([sound], phrase)
            print(f"{(time.process_time() - start) * RATE / len(sound):.1%} of a core in {name}")

    def _phrase(self, text: str) -> WakePhrase:
        return WakePhrase(text, *self._model, self._voice)

    def _said(self, text: str) -> list[Samples]:
        return list(map(read_audio, sorted(self._speech.glob(f"names/{text.replace(' ', '-')}-*"))))

    def _amid(
        self, clips: list[Samples], background: Samples
    ) -> tuple[Samples, list[tuple[float, float]]]:
        """The clips in one long recording, over a background that never stops."""
        stream = np.resize(background, sum(len(clip) + _BETWEEN for clip in clips) + _BETWEEN)
        spans, start = [], _BETWEEN
        for clip in clips:
            under = stream[start : start + len(clip)]
            under += clip / noise_gain(clip, under, NOISE_DB)
            spans.append((start / RATE, (start + len(clip)) / RATE))
            start += len(clip) + _BETWEEN
        return with_peak(stream), spans

    def _other_speech(self) -> Iterator[tuple[str, Samples]]:
        yield "the talk", self._talk
        paths = [
            path
            for folder, every in TUNING_EVERY.items()
            for number, path in enumerate(sorted(self._speech.glob(f"{folder}/*.flac")))
            if (number % every == 0) == (self._part == "tuning")
        ]
        for text in RECORDED[self._part]:
            paths += sorted(self._speech.glob(f"names/{text.replace(' ', '-')}-*"))
        for path in paths:
            yield f"{path.parent.name}/{path.name}", read_audio(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=RECORDED, default="held-out")
    parser.add_argument("--speech", type=Path, default=SHARED / "speech")
    parser.add_argument("--talk", type=Path, default=SHARED / "faults/calls/talk.flac")
    parser.add_argument("--draws", type=int, default=5, help="stretches of noise for each clip")
    arguments = parser.parse_args()
    bench = Bench(arguments.speech, arguments.talk, arguments.part)
    for text in RECORDED[arguments.part]:
        print(text, dict(bench.misses(text, arguments.draws)), flush=True)
    bench.false_wakes()
    bench.cost()


if __name__ == "__main__":
    main()
