"""Measures the simulator's error rates on the real recogniser, and compares its two modes.

python -m benchmarks.learning.hearing measure quiet|noisy  # updates the simulator's rates
python -m benchmarks.learning.hearing compare
"""

import json
from collections import Counter
from random import Random

import typer

from benchmarks.learning.runs import measures_in, run, scratch
from elvis.audio.samples import RATE
from elvis.corpus.reader import read_calls
from elvis.learning.statistics import Estimate
from elvis.simulation.audio import VOICES
from elvis.simulation.channel import MEASURED
from elvis.simulation.populations import POPULATIONS
from elvis.speech.spoken import spoken
from elvis.speech.voices import load_voice

COMPARED = ("comp", "mrs", "et", "user_turns", "rejections")
_PACE_SAMPLE = 25

app = typer.Typer(add_completion=False)


@app.command()
def measure(line: str, dialogues: int = 72) -> None:
    populations = [name for name, each in POPULATIONS.items() if each.line == line]
    hearings = Counter[tuple[str, str]]()
    with scratch() as folder:
        db = folder / "audio.db"
        for name in populations:
            hearings += run(db, name, dialogues // len(populations), seed=1, audio=True).hearings
        turns = [turn for call in read_calls(db) for turn in call["turns"] if turn["text"]]
    outcomes: dict[str, dict[str, int]] = {}
    for (kind, outcome), count in sorted(hearings.items()):
        outcomes.setdefault(kind, {})[outcome] = count
    measured = json.loads(MEASURED.read_bytes())
    measured["outcomes"][line] = outcomes
    measured["seconds_per_character"] = {
        speaker: _pace(voice, [turn["text"] for turn in turns if turn["speaker"] == speaker])
        for speaker, voice in (("elvis", None), ("user", VOICES[0]))
    }
    MEASURED.write_text(json.dumps(measured, indent=2) + "\n", encoding="utf-8")
    print(outcomes, measured["seconds_per_character"])


@app.command()
def compare(population: str = "noisy-mix", dialogues: int = 72, seed: int = 2) -> None:
    """The same users and strategies in both modes, and not those that the rates came from."""
    with scratch() as folder:
        run(folder / "text.db", population, dialogues, seed)
        run(folder / "audio.db", population, dialogues, seed, audio=True)
        text, participants = measures_in(folder / "text.db", COMPARED)
        audio, _ = measures_in(folder / "audio.db", COMPARED)
    print("measure: text, audio, difference")
    for name in COMPARED:
        gap = Estimate.of_mean(audio[name] - text[name], participants)
        print(f"{name}: {text[name].mean():.2f}, {audio[name].mean():.2f}, {gap}")


def _pace(model: str | None, texts: list[str]) -> float:
    voice, sample = load_voice("piper", model, steady=True), Random(0).sample(texts, _PACE_SAMPLE)
    samples = sum(len(voice.say(spoken(text))) for text in sample)
    return round(samples / RATE / sum(map(len, sample)), 4)


if __name__ == "__main__":
    app()
