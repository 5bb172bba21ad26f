"""How often a request is understood when it follows the wake phrase at once, or a little later.

python -m benchmarks.lines.same_breath

The callers are synthetic, and the simulated room has an echo.
"""

import tempfile
from collections import Counter
from itertools import cycle, product
from pathlib import Path

import numpy as np

from benchmarks.lines.all_day import room_with
from elvis.asr.wake import WakePhrase
from elvis.asr.whisper import Whisper
from elvis.audio.pcm import silence
from elvis.call.engines import script_engines
from elvis.options import CallOptions
from elvis.tts.voice import CachedVoice, load_voice

VOICES = "en_US-john-medium", "en_US-kristin-medium"
PHRASES = "hey Elvis", "computer", "okay postman"
GAPS = None, 0.3, 0.7
"""Seconds between the phrase and the request. With None they are one sentence."""
REQUESTS = {
    "read my messages from Kim": "read",
    "summarize": "summarize",
    "how many messages do I have": "count",
    "any new mail": "count",
    "who wrote to me": "summarize",
}


def main() -> None:
    engines, tally = script_engines(CallOptions()), Counter[tuple[float | None, bool]]()
    asr, requests = engines.recognizer, cycle(REQUESTS)
    assert isinstance(asr, Whisper)
    callers = [CachedVoice(load_voice("piper", name, steady=True)) for name in VOICES]
    with tempfile.TemporaryDirectory() as folder:
        options = CallOptions(db=Path(folder) / "calls.db")
        for text in PHRASES:
            phrase = WakePhrase(text, asr.network, asr.speller, engines.voice)
            with room_with(options, engines, phrase) as (room, heard):
                for caller, gap, _ in product(callers, GAPS, range(2)):
                    request = next(requests)
                    parts = [caller.say(f"{text} {request}")]
                    if gap:
                        parts = [caller.say(text), silence(gap), caller.say(request)]
                    heard.requests.clear()
                    room.wait(1)
                    room.hear(0.4 * np.concatenate(parts))
                    room.wait(2)
                    room.standby.hang_up()
                    turns = [(turn.text, turn.intent) for turn in heard.requests]
                    is_right = bool(turns) and turns[-1][1] == REQUESTS[request]
                    tally[gap, is_right] += 1
                    if not is_right:
                        print(f"  {text}, {gap}, {request}: {turns}", flush=True)
    for gap in GAPS:
        print(f"gap {gap}: {tally[gap, True]} right, {tally[gap, False]} wrong")


if __name__ == "__main__":
    main()
