"""Runs each `sh` block of the manual, in page order, on a plain install outside the checkout.

Commands that need an account, a PIN or a second program stand in `console` blocks, which the tests
of those parts run. Benchmarks are run by hand.
"""

import os
import re
import shutil
import signal
import subprocess
import sys

import pytest

from tests.conftest import need
from tests.rigs.manual import PAGES, ROOT, blocks, commands, title
from tests.rigs.server import until

SERVER = re.compile(r"elvis (study )?serve\b")
SPOKEN_CALL = re.compile(r"^elvis( talk)?(?= -|$)(?!.*--(text|list-devices|help|version))")
# The README's set-up commands are those of .ci/run and of the `installed` fixture.
RUN_ELSEWHERE = ("uv ", "python -m benchmarks", "python ../shared/")


def runnable(language, text):
    shown = commands(language, text) if language == "sh" else []
    return [line for line in shown if not line.startswith(RUN_ELSEWHERE)]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The folder of an `elvis` that has none of the tests' libraries."""
    uv = os.environ.get("UV") or shutil.which("uv")
    need(uv, "uv")
    folder = tmp_path_factory.mktemp("tools")
    subprocess.run(
        [uv, "tool", "install", "--quiet", "--python", sys.executable, ROOT],
        env=os.environ | {"UV_TOOL_DIR": str(folder), "UV_TOOL_BIN_DIR": str(folder / "bin")},
        check=True,
    )
    return folder / "bin"


def run(line, folder):
    """A spoken call is typed instead, and a server is stopped once it takes calls."""
    output = folder / ".output"
    serves = SERVER.search(line)
    with output.open("w") as file:
        process = subprocess.Popen(
            ["bash", "-c", SPOKEN_CALL.sub("elvis talk --text", line)],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=file,
        )
    try:
        if serves:
            until(lambda: process.poll() is not None or "calls on" in output.read_text(), 200)
            process.send_signal(signal.SIGTERM)
        assert process.wait(200) == 0, f"{line}\n{output.read_text()}"
    finally:
        process.kill()


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(runnable(*block) for block in blocks(page))], ids=title
)
def test_the_commands_run_as_written(page, installed, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(installed), prepend=os.pathsep)
    for data in ("examples", "grammars", "prompts", "scenarios"):
        shutil.copytree(ROOT / data, tmp_path / data)
    for language, text in blocks(page):
        if named := re.match(r"# (\S+\.\w+)\n", text):
            (tmp_path / named[1]).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / named[1]).write_text(text)
        for line in runnable(language, text):
            run(line, tmp_path)


def test_a_missing_extra_names_its_install_command(installed, tmp_path):
    simulate = ["simulate", "--dialogues", "1", "--scheduler", "tcp://127.0.0.1:1"]
    outcome = subprocess.run(
        [installed / "elvis", *simulate], cwd=tmp_path, capture_output=True, text=True
    )
    assert outcome.returncode == 2
    assert 'pip install ".[cluster]"' in outcome.stderr
