"""What open wording costs: loading its model, memory, and the time of a typed turn.

python -m benchmarks.nlu.cost
"""

import json
import statistics
import tempfile
from pathlib import Path
from resource import RUSAGE_SELF, getrusage
from time import perf_counter

from elvis import Elvis

REQUESTS = Path(__file__).with_name("requests.jsonl")


def peak_megabytes() -> float:
    return getrusage(RUSAGE_SELF).ru_maxrss / 1024


def milliseconds(system: Elvis, text: str) -> float:
    with system.call() as call:
        began = perf_counter()
        call.say(text)
        return (perf_counter() - began) * 1000


def main() -> None:
    texts = [json.loads(line)["text"] for line in REQUESTS.read_text().splitlines()]
    with tempfile.TemporaryDirectory() as folder, Elvis(db=Path(folder, "log.db")) as system:
        milliseconds(system, "read my messages from Kim")
        before = peak_megabytes()
        print(f"First turn, with loading: {milliseconds(system, 'check for new mail'):.0f} ms")
        turns = [milliseconds(system, text) for text in texts]
        slow = statistics.quantiles(turns, n=20)[-1]
        print(f"Later turns: median {statistics.median(turns):.1f} ms, 95% under {slow:.1f} ms")
        print(f"Added memory: {peak_megabytes() - before:.0f} MB")


if __name__ == "__main__":
    main()
