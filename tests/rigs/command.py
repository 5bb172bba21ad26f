"""Runs the `elvis` command as a user would."""

import subprocess
import sys


def elvis(*arguments, typed=""):
    command = [sys.executable, "-m", "elvis", *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True, text=True)
