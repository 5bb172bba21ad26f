"""From calls to figures and a corpus."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from elvis.cli.study.arguments import File, Rehearsal, Synthetic, roster_of


def draft(
    file: File,
    model: Annotated[str | None, Option(metavar="NAME", help="Another Whisper model.")] = None,
    grammars: Annotated[Path | None, Option(metavar="DIR", help="As given to serve.")] = None,
) -> None:
    """Draft every missing transcript now."""
    from rich.console import Console
    from rich.progress import track

    from elvis.study.transcription import Transcriber

    transcriber = Transcriber(roster_of(file).lab, grammars, model)
    utterances = track(transcriber.undrafted(), "Drafting", console=Console(stderr=True))
    print(f"New model-labelled drafts: {transcriber.draft_all(utterances)}.")


def results(
    file: File,
    rehearsal: Rehearsal,
    synthetic: Synthetic = False,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """Print the measures by condition, with their statistics."""
    from elvis.study.results import analyse, as_text
    from elvis.study.roster import SYNTHETIC

    found = analyse(roster_of(file, rehearsal).lab, SYNTHETIC if synthetic else None)
    print(json.dumps(asdict(found)) if as_json else as_text(found))


def export(
    file: File,
    folder: Annotated[Path, Argument(metavar="FOLDER", help="A new folder.")],
    rehearsal: Rehearsal,
    synthetic: Synthetic = False,
    audio: Annotated[bool, Option(help="Whether to copy the recordings.")] = True,
) -> None:
    """Write the corpus: CSV, JSON Lines, audio and a data card."""
    from elvis.study.export import export
    from elvis.study.roster import SYNTHETIC

    roster = roster_of(file, rehearsal)
    roster.finish_withdrawals()
    calls = export(roster.lab, folder, SYNTHETIC if synthetic else None, audio=audio)
    print(f"Calls exported: {calls}. See {folder / 'README.md'}.")
