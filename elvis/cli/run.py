"""`elvis run`: scripted audio calls."""

from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from elvis.cli.options import CallOptions, open_switchboard, with_call_options
from elvis.errors import ElvisError
from elvis.plaintext import one_line

if TYPE_CHECKING:
    from elvis.lines.script.checks import Check


@with_call_options
def run(
    options: CallOptions,
    scripts: Annotated[list[Path], Argument(metavar="SCRIPT...", help="YAML files.")],
    save: Annotated[
        Path | None,
        Option(metavar="FILE.wav|DIR", help="Save both sides; for several scripts, in a folder."),
    ] = None,
    junit: Annotated[Path | None, Option(metavar="FILE", help="Write JUnit XML.")] = None,
    transcript: Annotated[bool, Option("--transcript", help="Print each call's turns.")] = False,
) -> None:
    """Play scripted calls through real audio, and check what they expect."""
    from elvis.audio.files import Recording
    from elvis.call.engines import script_engines
    from elvis.cli.view import transcript_line
    from elvis.lines.script.checks import check
    from elvis.lines.script.junit import write_junit
    from elvis.lines.script.runner import ScriptFile

    files = [ScriptFile.read(path) for path in scripts]
    wavs = _wav_paths(scripts, save)
    results = []
    with open_switchboard(options) as switchboard:
        engines = script_engines(options)
        for file, wav in zip(files, wavs, strict=True):
            with ExitStack() as stack:
                listen = stack.enter_context(closing(Recording(wav))).add if wav else None
                outcome = file.run(switchboard, engines, listen)
            checks = check(file.script, outcome)
            results.append((str(file.path), checks))
            _report(file.path, [*map(transcript_line, outcome.turns)] if transcript else [], checks)
    if junit:
        write_junit(junit, results)
    verdicts = [each.passed for _, checks in results for each in checks]
    print(f"{sum(verdicts)} of {len(verdicts)} expectations met")
    if not all(verdicts):
        raise Exit(1)


def _wav_paths(scripts: list[Path], save: Path | None) -> list[Path | None]:
    if save is None:
        return [None] * len(scripts)
    is_file = save.suffix.lower() == ".wav"
    paths: list[Path | None] = [save if is_file else save / f"{each.stem}.wav" for each in scripts]
    if len(set(paths)) < len(paths):
        raise ElvisError(
            "Two calls would share one WAV. Give a folder, and scripts of unlike names."
        )
    return paths


def _report(script: Path, turns: list[str], checks: list["Check"]) -> None:
    lines = [
        f"pass {each.step}: {each.expected}"
        if each.passed
        else f"FAIL {each.step}: {each.expected}, but found {each.found}"
        for each in checks
    ]
    print(*map(one_line, [str(script), *turns, *lines]), sep="\n  ", flush=True)
