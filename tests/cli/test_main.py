import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from tests.conftest import need
from tests.rigs.command import elvis


def test_version():
    assert elvis("--version").stdout == f"elvis {version('elvis')}\n"


def test_output_to_a_full_disk_is_one_clear_line():
    full = Path("/dev/full")
    need(full.exists(), "/dev/full")
    with full.open("w") as output:
        outcome = subprocess.run(
            [sys.executable, "-m", "elvis", "preview", "inbox1"],
            stdout=output,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"PYTHONUNBUFFERED": ""},
        )
    assert outcome.returncode == 2
    assert outcome.stderr == "elvis: No space left on device. Mend that, and try again.\n"


def test_help_loads_no_heavy_library():
    code = "import sys, elvis.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "typer" in loaded
    assert not {"numpy", "aiohttp", "pydantic", "onnxruntime", "sqlite_utils"} & set(loaded)
