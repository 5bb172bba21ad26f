import shutil

import pytest

from benchmarks.lab.simulation.runs import write_files
from tests.rigs.manual import CAFE


@pytest.fixture(autouse=True)
def _among_the_guides_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_files("developers.md", tmp_path)
    shutil.copytree(CAFE, tmp_path, dirs_exist_ok=True)
