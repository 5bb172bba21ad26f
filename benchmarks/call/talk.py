"""python -m benchmarks.call.talk: calls amid other people's real speech."""

import argparse
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import soundfile

from benchmarks.asr.real_voices import SPEECH, recordings, write_inbox
from benchmarks.call.room import VOICES
from benchmarks.call.scripted import outcomes
from elvis.audio.files import read_audio
from elvis.audio.pcm import RATE, Samples, silence
from elvis.audio.room import with_peak
from elvis.audio.vad import speech_in
from elvis.lab.scripts.checks import check
from elvis.lab.scripts.runner import ScriptOutcome
from elvis.lab.scripts.script import Script
from elvis.log.records import UserTurn

_SECONDS = 50
_STRATEGY = {"initiative": "mixed", "read": "first"}
_HANG_UP = {"hang_up": True, "barge_in": 0.1}
_LONGEST_WAIT = 240


@dataclass(frozen=True)
class Scene:
    """The conditions of one call."""

    seed: int
    half: int
    folder: Path
    db: float
    phone: bool

    def script(self, *turns: dict[str, Any], **rest: Any) -> Script:
        noise = {"audio": self._background(), "db": self.db}
        voice = VOICES[self.seed % len(VOICES)]
        given = {"noise": noise, "phone": self.phone, "seed": self.seed, "voice": voice}
        return Script.model_validate({"strategy": _STRATEGY, "turns": turns} | given | rest)

    def _background(self) -> Path:
        """By turns: read sentences, spoken orders, and both with every pause taken out."""
        path = self.folder / f"talk-{self.seed}.wav"
        if not path.exists():
            rng, kind = np.random.default_rng(self.seed), self.seed % 3
            folders = (["accents"], ["coffee"], ["accents", "coffee"])[kind]
            files = [
                f
                for name in folders
                for f in sorted((SPEECH / name).glob("*.flac"))[self.half :: 2]
            ]
            parts: list[Samples] = []
            while sum(map(len, parts)) < _SECONDS * RATE:
                speech = with_peak(speech_in(read_audio(files[rng.integers(len(files))])))
                gap = silence(rng.uniform(0, 2))
                parts += [speech[RATE // 3 : -RATE // 3]] if kind == 2 else [speech, gap]
            soundfile.write(path, np.concatenate(parts), RATE)
        return path


def synthetic_caller(scene: Scene) -> Script:
    """Half of the callers talk over the greeting. Each then moves on in mid-message."""
    start = 1 + scene.seed % 5 / 3 if scene.seed % 2 else None
    read = {"intent": "read", "slots": {"sender": "Kim"}, "turns": 1, "plays": ["new design"]}
    return scene.script(
        {"say": "read my messages from Kim", "barge_in": start, "expect": read},
        {"say": "read the first message", "expect": {"intent": "read", "turns": 1}},
        {"say": "go to the next message", "barge_in": 2, "expect": {"intent": "next", "turns": 1}},
        _HANG_UP,
    )


def real_caller(scene: Scene) -> Script:
    """A real person names a sender over the summary."""
    names = recordings(SPEECH)
    if not (inbox := scene.folder / "inbox").exists():
        write_inbox(sorted(set(names.values())), inbox)
    half = list(names.items())[scene.half :: 2]
    audio, name = half[(7 * scene.seed + round(scene.db) + scene.phone) % len(half)]
    expect = {"says": [f"from {name}. About hello"], "turns": 1}
    steps = (
        {"keys": "*2", "expect": {"turns": 2}},
        {"audio": audio, "barge_in": 1, "expect": expect},
    )
    return scene.script(*steps, _HANG_UP, mailbox=str(inbox))


def nobody(scene: Scene) -> Script:
    """The call must end by itself, having taken no talk for a request."""
    return scene.script({"wait": _LONGEST_WAIT, "expect": {"ends": True}})


def _is_met(script: Script, outcome: ScriptOutcome) -> bool:
    failed = [
        f"{c.step}: {c.expected}, found {c.found[:60]}"
        for c in check(script, outcome)
        if not c.passed
    ]
    heard = [turn for turn in outcome.turns if isinstance(turn, UserTurn) and not turn.keyed]
    served = [turn for turn in heard if turn.intent not in (None, "other")]
    if len(served) > sum(bool(step.say or step.audio) for step in script.turns):
        failed.append("talk was obeyed")
    if failed:
        words = [turn.text[:50] for turn in heard]
        print(f"  Call {script.seed} ({script.voice}): {failed[0]}; heard {words}")
    return not failed


CALLERS: dict[str, Callable[[Scene], Script]] = {
    "synthetic": synthetic_caller,
    "real": real_caller,
    "nobody": nobody,
}


def _rows(arguments: argparse.Namespace, folder: Path) -> Iterator[tuple[str, Script]]:
    for caller in arguments.callers:
        for db in arguments.db:
            for seed in range(arguments.seed, arguments.seed + arguments.calls):
                scene = Scene(seed, arguments.half, folder, db, phone=seed // 2 % 2 == 1)
                line = "by phone" if scene.phone else "wideband"
                yield f"Caller: {caller}; talk {db:g} dB below; {line}", CALLERS[caller](scene)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=12, help="of each kind, half by phone")
    parser.add_argument("--seed", type=int, default=100, help="of the first call")
    parser.add_argument("--half", type=int, default=1, help="of the recordings: 0 was tuned on")
    parser.add_argument("--db", type=float, nargs="+", default=[25, 15, 10])
    parser.add_argument("--callers", nargs="+", choices=CALLERS, default=list(CALLERS))
    results: dict[str, Counter[bool]] = {}
    with tempfile.TemporaryDirectory() as folder:
        titles, scripts = zip(*_rows(parser.parse_args(), Path(folder)), strict=True)
        for title, done in zip(titles, outcomes(scripts), strict=True):
            results.setdefault(title, Counter())[_is_met(*done)] += 1
    for title, counts in results.items():
        print(f"{title}: {counts[True]} of {counts.total()}")


if __name__ == "__main__":
    main()
