"""`elvis run`: scripted audio calls."""

from collections.abc import Sequence
from contextlib import ExitStack, closing, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from elvis.cli.options import CallOptions, open_switchboard, with_call_options
from elvis.errors import ElvisError
from elvis.plaintext import one_line

if TYPE_CHECKING:
    from elvis.lines.script.checks import Check
    from elvis.lines.script.runner import ScriptFile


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
    wavs = _wav_paths(files, save)
    apps = [file.script.app if options.app == CallOptions.app else options.app for file in files]
    results = []
    with ExitStack() as stack:
        switchboards = {
            app: stack.enter_context(open_switchboard(replace(options, app=app)))
            for app in dict.fromkeys(apps)
        }
        engines = script_engines(options)
        for file, app, wav in zip(files, apps, wavs, strict=True):
            with closing(Recording(wav)) if wav else nullcontext() as recording:
                outcome = file.run(switchboards[app], engines, recording.add if recording else None)
            checks = check(file.script, outcome)
            results.append((str(file.path), checks))
            _report(file.path, [*map(transcript_line, outcome.turns)] if transcript else [], checks)
    if junit:
        write_junit(junit, results)
    verdicts = [each.passed for _, checks in results for each in checks]
    print(f"{sum(verdicts)} of {len(verdicts)} expectations met")
    if not all(verdicts):
        raise Exit(1)


def _wav_paths(files: list["ScriptFile"], save: Path | None) -> Sequence[Path | None]:
    if save is None:
        return [None] * len(files)
    is_file = save.suffix.lower() == ".wav"
    paths = [save if is_file else save / f"{file.path.stem}.wav" for file in files]
    if len(set(paths)) < len(paths):
        raise ElvisError(
            "Two calls would share one WAV. Give a folder, and scripts of unlike names."
        )
    played = [each for file in files for each in file.recordings if each.exists()]
    for path in paths:
        if path.exists() and any(map(path.samefile, played)):
            raise ElvisError(
                f"--save would overwrite {path}, which a script plays. Save elsewhere."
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
