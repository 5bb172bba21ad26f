"""python -m benchmarks.call.room [--rounds N]: ELVIS on a loudspeaker, talked over by callers."""

import argparse
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import soundfile

from benchmarks.asr.real_voices import HALVES, SPEECH, recordings, write_inbox
from benchmarks.call.scripted import outcomes
from elvis.audio.files import read_audio
from elvis.audio.pcm import RATE
from elvis.audio.room import Acoustics, with_peak
from elvis.lab.scripts.checks import check
from elvis.lab.scripts.script import Expectations, Script, ScriptStep
from elvis.log.records import ElvisTurn, UserTurn

VOICES = [f"en_US-{name}-medium" for name in ("john", "kristin", "bryce", "norman", "ljspeech")]
ALL_VOICES = [*VOICES, "en_GB-cori-high", "pyttsx3"]
KEYS = "021650204"
"""With the greeting, ten prompts that are full of command words."""
REQUESTS = (
    ("summarize my messages", "summarize"),
    ("help", "help"),
    ("read my messages from Kim", "read"),
    ("next", "next"),
    ("stop", "stop"),
)
_HANG_UP = ScriptStep(hang_up=True, barge_in=0.1)
_SYNTHETIC_PEAK = 0.7


def rooms(count: int) -> Iterator[tuple[int, Acoustics]]:
    for seed in range(count):
        draw = np.random.default_rng(seed).uniform
        delay, reverberation, gain, drift = draw((0.03, 0.2, -10, -200), (0.35, 0.6, 6, 200))
        yield seed, Acoustics(delay=delay, reverberation=reverberation, gain=gain, drift=drift)


def listen_only(count: int) -> None:
    """The caller only presses keys, so anything that ELVIS hears is its own voice."""
    steps = [ScriptStep(keys=key) for key in KEYS]
    prompts = hushes = turns = 0
    for _, outcome in outcomes(Script(room=room, seed=s, turns=steps) for s, room in rooms(count)):
        prompts += sum(isinstance(turn, ElvisTurn) for turn in outcome.turns)
        hushes += sum(scene.hushes for scene in outcome.scenes)
        turns += sum(isinstance(turn, UserTurn) and not turn.keyed for turn in outcome.turns)
    print(f"In {prompts} prompts: {turns} turns taken from its echo, {hushes} stops for its echo")


def synthetic_calls(count: int) -> Iterator[Script]:
    for seed, room in rooms(count):
        starts = np.random.default_rng(seed).uniform(1, 3, len(REQUESTS))
        steps = [
            ScriptStep(say=text, barge_in=start, expect=Expectations(intent=intent))
            for (text, intent), start in zip(REQUESTS, starts, strict=True)
        ]
        voice = ALL_VOICES[seed % len(ALL_VOICES)]
        yield Script(room=room, seed=seed, voice=voice, turns=[*steps, _HANG_UP])


def real_calls(count: int, folder: Path) -> Iterator[Script]:
    """Real people name a sender over the summary, as loudly as the synthetic callers speak."""
    names = recordings(SPEECH)
    write_inbox(sorted(set(names.values())), folder / "inbox")
    for seed, room in rooms(count):
        steps, rng = [], np.random.default_rng(seed)
        for audio, name in list(names.items())[seed::20]:
            louder = folder / audio.name
            soundfile.write(louder, with_peak(read_audio(audio), _SYNTHETIC_PEAK), RATE)
            expect = Expectations(says=[f"from {name}. About hello"])
            steps += [
                ScriptStep(keys="*2", barge_in=2),
                ScriptStep(audio=louder, barge_in=rng.uniform(1, 3), expect=expect),
            ]
        yield Script(mailbox=str(folder / "inbox"), room=room, seed=seed, turns=[*steps, _HANG_UP])


def talk_over(callers: str, scripts: Iterable[Script], *, echo: bool) -> None:
    """Without `echo`, the same calls show what is missed anyway."""
    results: Counter[bool] = Counter()
    misses: Counter[str] = Counter()
    for each, outcome in outcomes(
        s if echo else s.model_copy(update={"room": None}) for s in scripts
    ):
        for result in check(each, outcome):
            results[result.passed] += 1
            if not result.passed:
                misses[each.voice] += each.turns[0].say is not None
                print(f"  Missed {result.step} in room {each.seed}: found {result.found}")
    where = "with" if echo else "without"
    print(f"{callers} understood {where} echo: {results[True]} of {results.total()}", flush=True)
    if +misses:
        print("  Misses by voice:", dict(misses))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="calls by each synthetic voice")
    parser.add_argument("--without-echo", action="store_true", help="also the same with no echo")
    arguments = parser.parse_args()
    listen_only(10)
    with tempfile.TemporaryDirectory() as folder:
        for echo in (True, False)[: 1 + arguments.without_echo]:
            scripts = list(synthetic_calls(arguments.rounds * len(ALL_VOICES)))
            talk_over("Synthetic voices", scripts, echo=echo)
        if SPEECH.is_dir():
            scripts = list(real_calls(20, Path(folder)))
            for first, part in enumerate(HALVES):  # a call's recordings are all of one half
                talk_over(f"Real voices, {part},", scripts[first::2], echo=True)


if __name__ == "__main__":
    main()
