"""What the study's commands share."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from elvis.cli.options import with_call_options
from elvis.errors import ElvisError

if TYPE_CHECKING:
    from elvis.study.roster import Roster

MAX_INVITATIONS = 10_000
_SET_BY_THE_FILE = ("app", "mailbox", "strategy", "seed", "db", "record")

File = Annotated[Path, Argument(metavar="FILE", help="The study's YAML file.")]
Count = Annotated[int, Argument(metavar="N", min=1, max=MAX_INVITATIONS, help="Participants.")]
Synthetic = Annotated[bool, Option("--synthetic", help="Pilots and scripts, not people.")]
Rehearsal = Annotated[
    bool,
    Option(
        "--rehearsal",
        default_factory=bool,
        show_default=False,
        help="The last rehearsal, not the study.",
    ),
]


def with_engine_options(command: Callable[..., None]) -> Callable[..., None]:
    command = with_call_options(command)
    flags = inspect.signature(command).parameters
    kept = [flag for name, flag in flags.items() if name not in _SET_BY_THE_FILE]
    command.__signature__ = inspect.Signature(kept)  # type: ignore[attr-defined]
    return command


def roster_of(file: Path, rehearsal: bool = False) -> "Roster":
    from elvis.study.lab import Lab, database_of
    from elvis.study.roster import Roster

    if rehearsal and not database_of(file, rehearsal=True).exists():
        raise ElvisError(f"{file} has had no rehearsal. Run 'elvis study rehearse {file}'.")
    return Roster(Lab(file, rehearsal=rehearsal))
