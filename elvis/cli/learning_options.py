"""The flags that `paradise`, `learn` and `evaluate` share."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from elvis.plaintext import one_line

Db = Annotated[Path, Option(metavar="FILE", help="The SQLite log.")]
App = Annotated[str, Option(metavar="NAME", help="Whose calls to take: mail, hotel or FILE.py.")]
Callers = Annotated[
    str,
    Option(metavar="A,B", help="Kinds of caller to mix. Default: person, or else simulated."),
]
Published = Annotated[
    bool, Option("--published", help="Use the 1998 performance function even with surveys.")
]
AllCalls = Annotated[bool, Option("--all-calls", help="Also take calls made under a fixed policy.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]


def names(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, text.split(",")))))


def show(as_json: bool, report: dict[str, Any], lines: Iterable[str]) -> None:
    if as_json:
        print(json.dumps(report, allow_nan=False))
    else:
        # Names come from files, and must not steer the terminal. Spaces line up the columns.
        print("\n".join(line if line.isprintable() else one_line(line) for line in lines))
