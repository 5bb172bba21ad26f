"""python -m benchmarks.room [--calls N]: ELVIS on a loudspeaker, with synthetic callers."""

import argparse
from collections import Counter
from collections.abc import Iterator

import numpy as np

from benchmarks.scripted import outcomes
from elvis.audio.room import Acoustics
from elvis.corpus.records import ElvisTurn, UserTurn
from elvis.lines.script.checks import check
from elvis.lines.script.schema import Expectations, Script, Step

VOICES = [f"en_US-{name}-medium" for name in ("john", "kristin", "bryce", "norman")]
KEYS = "021650204"
"""With the greeting, ten prompts that are full of command words."""
REQUESTS = (
    ("summarize my messages", "summarize"),
    ("help", "help"),
    ("read my messages from Kim", "read"),
    ("next", "next"),
    ("stop", "stop"),
)


def rooms(count: int) -> Iterator[tuple[int, Acoustics]]:
    for seed in range(count):
        draw = np.random.default_rng(seed).uniform
        delay, reverberation, gain, drift = draw((0.03, 0.2, -10, -200), (0.35, 0.6, 6, 200))
        yield seed, Acoustics(delay=delay, reverberation=reverberation, gain=gain, drift=drift)


def listen_only(count: int) -> None:
    """The caller only presses keys, so anything that ELVIS hears is its own voice."""
    steps = [Step(keys=key) for key in KEYS]
    prompts = hushes = turns = 0
    for _, outcome in outcomes(Script(room=room, seed=s, turns=steps) for s, room in rooms(count)):
        prompts += sum(isinstance(turn, ElvisTurn) for turn in outcome.turns)
        hushes += sum(scene.hushes for scene in outcome.scenes)
        turns += sum(isinstance(turn, UserTurn) and not turn.keyed for turn in outcome.turns)
    print(f"In {prompts} prompts: {turns} turns taken from its echo, {hushes} stops for its echo")


def talk_over(count: int, *, echo: bool = True) -> None:
    """Without `echo`, the same calls show what is missed anyway."""

    def script(seed: int, room: Acoustics) -> Script:
        starts = np.random.default_rng(seed).uniform(1, 3, len(REQUESTS))
        steps = [
            Step(say=text, barge_in=start, expect=Expectations(intent=intent))
            for (text, intent), start in zip(REQUESTS, starts, strict=True)
        ]
        voice = VOICES[seed % len(VOICES)]
        return Script(room=room if echo else None, seed=seed, voice=voice, turns=steps)

    results: Counter[bool] = Counter()
    for each, outcome in outcomes(script(*room) for room in rooms(count)):
        for result in check(each, outcome):
            results[result.passed] += 1
            if not result.passed:
                print(f"Missed {result.step} in room {each.seed}: found {result.found}")
    where = "with" if echo else "without"
    print(f"Talk-over understood {where} echo: {results[True]} of {results.total()}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=10, help="rooms, each with ten prompts")
    count = parser.parse_args().calls
    listen_only(count)
    talk_over(2 * count)
    talk_over(2 * count, echo=False)


if __name__ == "__main__":
    main()
