"""The files that a guide prints, and the measures of a simulated log."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from elvis.lab.statistics import Floats, Integers
from elvis.log.reader import read_table

GUIDES = Path(__file__).parents[3] / "docs/guides"
_FILE = re.compile(r"^(?:`(\S+)`:\n\n```\w+|```\w+\n# (\S+\.\w+))\n(.*?)```", re.S | re.M)


def write_files(guide: str, folder: Path) -> None:
    """Those that a guide prints, each with its name above it or in its first line."""
    page = (GUIDES / guide).read_text("utf-8")
    for above, within, text in _FILE.findall(page):
        name = above or within
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def measures_of(db: Path, names: Sequence[str]) -> tuple[dict[str, Floats], Integers]:
    """In the order of the calls' numbers, with each call's user."""
    rows = sorted(read_table(db, "measures"), key=lambda row: row["call_id"])
    users = np.unique([row["participant"] for row in rows], return_inverse=True)[1]
    return {name: np.array([row[name] for row in rows], float) for name in names}, users
