"""Before anyone takes part."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from elvis.cli.study.arguments import Count, File
from elvis.errors import ElvisError
from elvis.options import CallOptions
from elvis.plaintext import one_line


class Form(StrEnum):
    INITIATIVE = "initiative"
    PRESENTATION = "presentation"


def new(
    file: File, design: Annotated[Form, Option(help="Which 1998 experiment.")] = Form.INITIATIVE
) -> None:
    """Write a study file that is ready to run."""
    from elvis.study.design import shipped_parts

    try:
        with file.open("xb") as output:
            output.writelines(part.read_bytes() for part in shipped_parts(design))
    except OSError as error:
        raise ElvisError(f"Cannot write {file}: {error.strerror}. Name a new file.") from None
    print(
        f"Wrote {file}. Try it with 'elvis study rehearse {file}'. "
        "Add your details to its consent text before 'elvis study invite'."
    )


def check(file: File) -> None:
    """Check a study file, and list its keys and conditions."""
    from elvis.study.assignment import label, sequences
    from elvis.study.checks import read_study

    design = read_study(file)
    for name, task in design.calls.items():
        print(one_line(f"{name} ({task.mailbox}): {'; '.join(map(', '.join, task.goals))}"))
    for number, plan in enumerate(sequences(design)):
        print(f"Sequence {number}: {' | '.join(map(label, plan.values()))}")


def rehearse(
    file: File,
    count: Count = 18,
    population: Annotated[
        str, Option(metavar="novices|experts|noisy-mix", help="Who takes part.")
    ] = "novices",
    policy: Annotated[
        str | None, Option(metavar="random|online|FILE", help="Makes the other choices.")
    ] = None,
    grammars: Annotated[Path | None, Option(metavar="DIR", help="Your copy of grammars/.")] = None,
    prompts: Annotated[Path | None, Option(metavar="DIR", help="Your copy of prompts/.")] = None,
) -> None:
    """Have synthetic participants take the study, apart from its real data."""
    from rich.console import Console
    from rich.progress import track

    from elvis.simulation import rehearsal
    from elvis.simulation.populations import population_named
    from elvis.study.results import analyse, as_text

    options = CallOptions(policy=policy, grammars=grammars, prompts=prompts)
    users, lab = population_named(population), rehearsal.fresh_lab(file)
    console, finished = Console(stderr=True), rehearsal.rehearse(lab, count, users, options)
    list(track(finished, "Rehearsing", count, console=console, disable=not console.is_terminal))
    print(as_text(analyse(lab)))
    print(f"\nAdd --rehearsal to results, export or serve, or run 'elvis learn --db {lab.path}'.")
