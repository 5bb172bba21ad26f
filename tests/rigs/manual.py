"""The pages of the manual, and the code blocks in them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
README = ROOT / "README.md"
CAFE = ROOT / "examples/cafe"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]


def title(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page):
    """Each block's language and text."""
    return re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def commands(language, text):
    lines = [re.sub(r"\s+# .*", "", line) for line in text.replace("\\\n", " ").splitlines()]
    if language == "console":
        return [line[2:] for line in lines if line.startswith("$ ")]
    return [line for line in lines if language == "sh" and line and not line.startswith("#")]
