"""Runs scripted calls for the benchmarks that need no clock."""

import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from elvis.call.engines import script_engines
from elvis.lines.script.performance import Outcome
from elvis.lines.script.runner import ScriptFile
from elvis.lines.script.schema import Script
from elvis.options import CallOptions
from elvis.switchboard import Switchboard


def outcomes(scripts: Iterable[Script]) -> Iterator[tuple[Script, Outcome]]:
    with tempfile.TemporaryDirectory() as folder:
        options = CallOptions(db=Path(folder, "calls.db"))
        engines = script_engines(options)
        with Switchboard(options) as switchboard:
            for script in scripts:
                yield script, ScriptFile(Path(folder, "script"), script).run(switchboard, engines)
