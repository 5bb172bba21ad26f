"""Runs scripted calls for the benchmarks that need no clock."""

import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from elvis.cli.speech import engines_for_scripts
from elvis.lines.script.performance import Outcome
from elvis.lines.script.runner import ScriptFile
from elvis.lines.script.schema import Script
from elvis.options import CallOptions
from elvis.switchboard import Switchboard


def outcomes(scripts: Iterable[Script]) -> Iterator[tuple[Script, Outcome]]:
    with tempfile.TemporaryDirectory() as folder:
        options = CallOptions(db=Path(folder, "calls.db"))
        engines = engines_for_scripts(options)
        with Switchboard(options) as switchboard:
            for script in scripts:
                yield script, ScriptFile(Path(folder, "script"), script).run(switchboard, engines)
