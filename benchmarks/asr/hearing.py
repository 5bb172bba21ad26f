"""Recognition of real people's recordings, by the same code as `elvis recognize`.

python -m benchmarks.asr.hearing [--part tuning] [--only TEXT] [--repeats N]
"""

import argparse
import json
import statistics
import time
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from elvis.asr.recognizer import Recognizer, load_recognizer
from elvis.audio.files import read_audio
from elvis.audio.pcm import RATE, Samples
from elvis.audio.room import add_noise, with_peak
from elvis.audio.telephone import through_phone
from elvis.audio.vad import speech_in
from elvis.nlu import Recognition, load_grammar

ROOT = Path(__file__).parents[2]
SETS = "coffee", "names", "digits"
LEVELS = range(6, 25, 3)
NOISE_CLIPS = 50
# From github.com/Picovoice/speech-to-intent-benchmark, on the whole coffee set.
PUBLISHED = {
    "Picovoice Rhino": (0.96, 0.97, 0.98, 0.99, 0.99, 0.99, 0.99),
    "Microsoft LUIS": (0.86, 0.89, 0.90, 0.91, 0.92, 0.93, 0.93),
    "IBM Watson": (0.72, 0.84, 0.89, 0.93, 0.95, 0.95, 0.96),
    "Amazon Lex": (0.80, 0.84, 0.85, 0.87, 0.87, 0.87, 0.88),
    "Google Dialogflow": (0.70, 0.78, 0.78, 0.80, 0.81, 0.82, 0.83),
}


@dataclass(frozen=True)
class Condition:
    sound: str
    grammar: str
    db: int | None = None
    phone: bool = False

    def __str__(self) -> str:
        if self.sound != self.grammar:
            return f"{self.sound} under the {self.grammar} grammar"
        line = ", phone" if self.phone else ""
        return f"{self.sound}{line}, {'clean' if self.db is None else f'{self.db} dB'}"


IN_THE_KITCHEN = [Condition("coffee", "coffee", db) for db in LEVELS]
CONDITIONS = [
    *(Condition(name, name) for name in SETS),
    *IN_THE_KITCHEN,
    Condition("coffee", "coffee", 9, phone=True),
    *(Condition("names", "names", db, phone=True) for db in (9, 15)),
    *(Condition(one, other) for one in (*SETS, "noise") for other in SETS if one != other),
]


class Recordings:
    def __init__(self, folder: Path, part: str, repeats: int = 1) -> None:
        self.folder, self._part, self._repeats = folder, part, repeats
        self._labels: dict[str, dict[str, str]] = json.loads((folder / "labels.json").read_bytes())
        self._noise = read_audio(folder / "kitchen.flac")

    def under(self, condition: Condition) -> Iterator[tuple[Samples, dict[str, str] | None]]:
        """Each sound with the slots that it must yield, or with None if it must be rejected."""
        rng = np.random.default_rng(zlib.crc32(f"{condition}{self._part}".encode()))
        for _ in range(NOISE_CLIPS if condition.sound == "noise" else 0):
            size = rng.integers(RATE // 2, 4 * RATE)
            yield with_peak(self._noise[rng.integers(len(self._noise) - size) :][:size]), None
        for name in list(self._names(condition.sound)) * self._repeats:
            audio = read_audio(self.folder / name)
            if condition.db is not None:
                audio = add_noise(audio, self._noise, condition.db, rng)
            slots = self._labels[name] if condition.sound == condition.grammar else None
            yield through_phone(audio) if condition.phone else audio, slots

    def _names(self, sound: str) -> Iterator[str]:
        """Only the digits name their speakers. Of the other sets, every second file is held out."""
        for number, name in enumerate(name for name in self._labels if name.startswith(sound)):
            held_out = "george" in name if sound == "digits" else number % 2 == 1
            if self._part in ("all", "held-out" if held_out else "tuning"):
                yield name


def is_right(heard: Recognition, slots: dict[str, str] | None) -> bool:
    if heard.meaning is None or slots is None:
        return heard.meaning is None and slots is None
    return all(heard.meaning.slots.get(slot) == value for slot, value in slots.items())


def measure(recognizer: Recognizer, recordings: Recordings, condition: Condition) -> float:
    """Prints the condition's row, and gives its accuracy."""
    grammar = load_grammar(recordings.folder / f"{condition.grammar}.yaml")
    recognizer.prepare(grammar)
    right, asked, seconds, cpu = [], [], [], []
    for audio, slots in recordings.under(condition):
        speech, start = speech_in(audio), time.thread_time()
        heard = recognizer.recognize(speech, grammar)
        cpu.append(1000 * (time.thread_time() - start))
        seconds.append(len(speech) / RATE)
        right.append(is_right(heard, slots))
        asked.append(bool(heard.n_best))
    accuracy = statistics.mean(right)
    passed = f" ({sum(map(bool, seconds))} passed the VAD)" if condition.sound == "noise" else ""
    print(
        f"| {condition}{passed} | {sum(right)} of {len(right)} | {accuracy:.3f} | {sum(asked)} "
        f"| {statistics.median(seconds):.1f} | {statistics.median(cpu):.0f} |",
        flush=True,
    )
    return accuracy


def plot(accuracies: list[float], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4.2), layout="constrained")
    axes = figure.subplots()
    axes.plot(LEVELS, accuracies, "o-", color="black", linewidth=2.5, label="ELVIS (a sample)")
    for name, published in PUBLISHED.items():
        axes.plot(LEVELS, published, ".--", linewidth=1.2, label=f"{name} (published)")
    axes.set(title="Coffee orders in kitchen noise", xticks=LEVELS, ylim=(0.68, 1.01))
    axes.set(xlabel="Speech above noise (dB)", ylabel="Orders with every slot right")
    axes.grid(alpha=0.3)
    figure.legend(loc="outside lower center", ncols=3, fontsize="small", frameon=False)
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--speech", type=Path, default=ROOT.parent / "shared" / "speech")
    parser.add_argument("--part", choices=["held-out", "tuning", "all"], default="held-out")
    parser.add_argument("--only", default="", help="the conditions whose names hold this text")
    parser.add_argument("--repeats", type=int, default=1, help="each with other noise")
    parser.add_argument("--asr", default="whisper")
    parser.add_argument("--asr-model")
    parser.add_argument("--plot", type=Path, default=ROOT / "docs/benchmarks/hearing-noise.png")
    options = parser.parse_args()
    if not options.speech.is_dir():
        parser.error(f"the recordings are not in {options.speech}: name their folder with --speech")
    recognizer = load_recognizer(options.asr, options.asr_model)
    recordings = Recordings(options.speech, options.part, options.repeats)
    print("| Condition | Right | Share | Asked | Sound, s | CPU, ms |\n" + "| --- " * 6 + "|")
    results = {c: measure(recognizer, recordings, c) for c in CONDITIONS if options.only in str(c)}
    if all(condition in results for condition in IN_THE_KITCHEN):
        curve = [results[condition] for condition in IN_THE_KITCHEN]
        print(f"| coffee, mean of 6 to 24 dB | | {statistics.mean(curve):.3f} | | | |")
        plot(curve, options.plot)


if __name__ == "__main__":
    main()
