"""Where the data folders are: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

GRAMMARS = _ROOT / "grammars"
MAILBOXES = _ROOT / "mailboxes"
PROMPTS = _ROOT / "prompts"
SCENARIOS = _ROOT / "scenarios"
