"""Scores `elvis preview` on the public messages: python -m benchmarks.mail_text [FOLDER]

A message is right if every required phrase is spoken, no forbidden one is, and its sender and
subject are as expected. Phrases are compared on words, ignoring case and punctuation.
"""

import json
import re
import sys
from pathlib import Path

from elvis.cli.preview import spoken_messages


def _holds(text: str | None, phrase: str) -> bool:
    words, wanted = (" ".join(re.findall(r"\w+", (one or "").lower())) for one in (text, phrase))
    return f" {wanted} " in f" {words} "


def faults(folder: Path) -> dict[str, list[str]]:
    """For each message, what is wrong with it."""
    expected = json.loads((folder / "expected.json").read_bytes())
    heard = {message["file"]: message for message in spoken_messages(str(folder / "messages"))}
    found = {}
    for name, want in expected.items():
        said = heard[name]
        found[name] = [
            *(f"lost: {one}" for one in want["must_say"] if not _holds(said["body"], one)),
            *(f"said: {one}" for one in want["must_not_say"] if _holds(said["body"], one)),
            *(
                key
                for key in ("sender", "subject")
                if want[key] and not _holds(said[key], want[key])
            ),
        ]
    return found


def main() -> None:
    found = faults(Path(sys.argv[1] if len(sys.argv) > 1 else "../shared/mail"))
    wrong = {name: listed for name, listed in found.items() if listed}
    for name, listed in wrong.items():
        print(f"{name}: {'; '.join(listed)}")
    losing = sum(listed[0].startswith("lost") for listed in wrong.values())
    print(f"{len(found) - len(wrong)} of {len(found)} right; {losing} lose text")


if __name__ == "__main__":
    main()
