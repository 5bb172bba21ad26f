"""`elvis merge`: several workers' logs into one."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from elvis.options import DEFAULT_DB
from elvis.plaintext import one_line


def merge(
    logs: Annotated[list[Path], Argument(help="The workers' logs, which stay as they are.")],
    db: Annotated[Path, Option(metavar="FILE", help="The log to add them to.")] = DEFAULT_DB,
) -> None:
    """Add the calls and recordings of other logs to one. Merging twice changes nothing."""
    from elvis.corpus.merge import merge_logs

    for log, count in zip(logs, merge_logs(logs, db), strict=True):
        print(one_line(f"{log}: {count} new or updated {'call' if count == 1 else 'calls'}"))
