"""`elvis demo`: a bundled call with a synthetic caller."""

import sys
import time
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from elvis import data
from elvis.cli.options import CallOptions, open_switchboard
from elvis.errors import ElvisError

if TYPE_CHECKING:
    from elvis.audio.samples import Samples
    from elvis.corpus.records import Turn

_WITHOUT_LOUDSPEAKER = Path("elvis-demo.wav")


def demo(
    save: Annotated[
        Path | None, Option(metavar="FILE.wav", help="Save the call instead of playing it.")
    ] = None,
    db: Annotated[Path, Option(metavar="FILE", help="The SQLite log.")] = CallOptions.db,
) -> None:
    """Hear a synthetic caller ask for mail and interrupt ELVIS. Needs no microphone."""
    import numpy as np

    from elvis.audio.files import Recording
    from elvis.call.engines import script_engines
    from elvis.cli.view import transcript_line
    from elvis.lines.script.runner import ScriptFile

    print("Making a call with a synthetic caller.", file=sys.stderr)
    options = CallOptions(db=db)
    frames: list[tuple[Samples, Samples]] = []
    with open_switchboard(options) as switchboard:
        file = ScriptFile.read(data.SCENARIOS / "demo.yaml")
        outcome = file.run(switchboard, script_engines(options), lambda *f: frames.append(f))
    caller, elvis = np.concatenate(frames, axis=1)
    if save or not _play((caller + elvis) * 0.7, outcome.turns):
        print(*map(transcript_line, outcome.turns), sep="\n")
        with closing(Recording(save or _WITHOUT_LOUDSPEAKER)) as recording:
            recording.add(caller, elvis)
        print(f"Saved the call as {save or _WITHOUT_LOUDSPEAKER}.", file=sys.stderr)


def _play(sound: "Samples", turns: list["Turn"]) -> bool:
    """Prints each turn as it is heard. False if there is no loudspeaker to play on."""
    from elvis.audio.samples import RATE
    from elvis.cli.view import transcript_line
    from elvis.lines.microphone import Device, playing

    try:
        with playing(sound, Device("output")):
            began = time.monotonic()
            for turn in turns:
                time.sleep(max(began + turn.start - time.monotonic(), 0))
                print(transcript_line(turn), flush=True)
            time.sleep(max(began + len(sound) / RATE + 0.3 - time.monotonic(), 0))
    except ElvisError:
        print("There is no loudspeaker to play it on.", file=sys.stderr)
        return False
    return True
