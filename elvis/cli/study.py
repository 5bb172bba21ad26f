"""`elvis study`: experiments with people."""

import inspect
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from elvis.cli.options import CallOptions, with_call_options
from elvis.cli.serve import DEFAULT_WEB, with_server_settings
from elvis.errors import ElvisError

if TYPE_CHECKING:
    from elvis.server import Settings
    from elvis.study.roster import Roster

MAX_INVITATIONS = 10_000
_SET_BY_THE_FILE = ("app", "mailbox", "strategy", "seed", "db", "record")

study = typer.Typer(help="Run an experiment with people, and export its corpus.")

File = Annotated[Path, Argument(metavar="FILE", help="The study's YAML file.")]
Name = Annotated[str, Argument(metavar="PARTICIPANT", help="A pseudonym, such as P001.")]
Url = Annotated[str, Option(metavar="URL", help="Where participants reach the server.")]
Synthetic = Annotated[bool, Option("--synthetic", help="Pilots and scripts, not people.")]
Device = Annotated[str | None, Option(metavar="DEVICE", help="A number or part of a name.")]


class Form(StrEnum):
    INITIATIVE = "initiative"
    PRESENTATION = "presentation"


def _with_engine_options(command: Callable[..., None]) -> Callable[..., None]:
    command = with_call_options(command)
    flags = inspect.signature(command).parameters
    kept = [flag for name, flag in flags.items() if name not in _SET_BY_THE_FILE]
    command.__signature__ = inspect.Signature(kept)  # type: ignore[attr-defined]
    return command


@contextmanager
def _open(file: Path) -> Iterator["Roster"]:
    from elvis.study.lab import Lab
    from elvis.study.roster import Roster

    with closing(Lab(file)) as lab:
        yield Roster(lab)


@study.command()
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
    print(f"Wrote {file}. Add your details to its consent text, then run 'elvis study invite'.")


@study.command()
def check(file: File) -> None:
    """Check a study file, and list its keys and conditions."""
    from elvis.plaintext import one_line
    from elvis.study.assignment import label, sequences
    from elvis.study.checks import read_study

    design = read_study(file)
    for name, task in design.calls.items():
        print(one_line(f"{name} ({task.mailbox}): {'; '.join(map(', '.join, task.goals))}"))
    for number, plan in enumerate(sequences(design)):
        print(f"Sequence {number}: {' | '.join(map(label, plan.values()))}")


@study.command()
def invite(
    file: File,
    count: Annotated[int, Argument(metavar="N", min=1, max=MAX_INVITATIONS)] = 1,
    url: Url = f"http://{DEFAULT_WEB}",
    synthetic: Synthetic = False,
    renew: Annotated[
        str | None, Option(metavar="PARTICIPANT", help="Replace a lost link instead.")
    ] = None,
) -> None:
    """Print a pseudonym and a private link for each new participant. Links are shown only once."""
    with _open(file) as roster:
        if renew:
            participant = roster.named(renew)
            tokens = {participant.id: roster.renew(participant)}
        else:
            tokens = roster.invite(count, "synthetic" if synthetic else "person")
    for name, token in tokens.items():
        print(f"{name}\t{url.rstrip('/')}/p/{token}")


@study.command()
@_with_engine_options
@with_server_settings
def serve(options: CallOptions, file: File, settings: "Settings") -> None:
    """Serve the pages, the calls and the dashboard."""
    from elvis.study.site.server import serve_study

    with _open(file) as roster:
        serve_study(roster, options, settings)


@study.command()
@_with_engine_options
def call(
    options: CallOptions,
    file: File,
    participant: Name,
    input_device: Device = None,
    output_device: Device = None,
) -> None:
    """Make a participant's call on this machine's microphone."""
    from elvis.call.call import Call
    from elvis.call.engines import live_engines
    from elvis.lines import microphone
    from elvis.study.calls import open_reception

    with _open(file) as roster:
        name = roster.named(participant).id
        devices = (
            microphone.Device("input", input_device),
            microphone.Device("output", output_device),
        )
        with open_reception(roster, options) as reception, live_engines(options) as engines:
            conversation = reception.connect(line="microphone", mailbox=name)
            live, ending = Call(lambda: conversation, engines), "error"
            print("On the line. Ctrl-C hangs up.", file=sys.stderr)
            try:
                with suppress(KeyboardInterrupt):
                    microphone.carry(live, *devices, refresh=lambda: None)
                ending = "hang-up"
            finally:
                live.hang_up(ending).result()


@study.command()
def draft(
    file: File,
    model: Annotated[str | None, Option(metavar="NAME", help="Another Whisper model.")] = None,
    grammars: Annotated[Path | None, Option(metavar="DIR", help="As given to serve.")] = None,
) -> None:
    """Draft every missing transcript now."""
    from rich.console import Console
    from rich.progress import track

    from elvis.study.transcription import Transcriber

    with _open(file) as roster:
        transcriber = Transcriber(roster.lab, grammars, model)
        utterances = transcriber.undrafted()
        for utterance in track(utterances, "Drafting", console=Console(stderr=True)):
            transcriber.draft(*utterance)
    print(f"New model-labelled drafts: {len(utterances)}.")


@study.command()
def results(
    file: File,
    synthetic: Synthetic = False,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """Print the measures by condition, with their statistics."""
    from elvis.study.results import analyse, as_text

    with _open(file) as roster:
        found = analyse(roster.lab, "synthetic" if synthetic else None)
    print(json.dumps(asdict(found)) if as_json else as_text(found))


@study.command()
def export(
    file: File,
    folder: Annotated[Path, Argument(metavar="FOLDER", help="A new folder.")],
    synthetic: Synthetic = False,
    audio: Annotated[bool, Option(help="Whether to copy the recordings.")] = True,
) -> None:
    """Write the corpus: CSV, JSON Lines, audio and a data card."""
    from elvis.study.export import export

    with _open(file) as roster:
        roster.finish_withdrawals()
        calls = export(roster.lab, folder, "synthetic" if synthetic else None, audio=audio)
    print(f"Calls exported: {calls}. See {folder / 'README.md'}.")


@study.command()
def withdraw(file: File, participant: Name) -> None:
    """Erase a participant's rows and audio, at their request."""
    with _open(file) as roster:
        name = roster.named(participant).id
        if not typer.confirm(f"Erase {name} for good?", err=True):
            return
        roster.erase(name)
    print(f"Erased {name}. Delete any exports and backups that hold them.")
