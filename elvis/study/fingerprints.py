"""What must stay the same while a study runs, as the JSON that its database keeps."""

import hashlib
import json
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from elvis import data
from elvis.options import CallOptions
from elvis.study.checks import mail_folder
from elvis.study.design import Study

WORDING = ("--grammars", "--prompts")
REWORDED = "reworded_at"
"""In the stored setup: each time that the researcher accepted new wording."""

_MAY_CHANGE = {"title", "phone", "dropout_hours"}


def design_of(study: Study) -> str:
    return json.dumps(study.model_dump(mode="json", exclude=_MAY_CHANGE))


def setup_of(study: Study, file: Path, options: CallOptions) -> dict[str, Any]:
    """Another voice, prompt or message would be another condition too."""
    folders = {f"{name}.mailbox": mail_folder(task, file) for name, task in study.calls.items()}
    setup: dict[str, Any] = {name: _digest(folder) for name, folder in folders.items()}
    setup["--grammars"] = _digest(
        data.GRAMMARS / "mail", (options.grammars or data.GRAMMARS) / "mail"
    )
    setup["--prompts"] = _digest(data.PROMPTS / "mail", (options.prompts or data.PROMPTS) / "mail")
    for name in ("asr", "asr_model", "tts", "tts_model", "policy"):
        setup[f"--{name.replace('_', '-')}"] = getattr(options, name)
    if options.policy and Path(options.policy).is_file():
        setup["--policy"] = _digest(Path(options.policy))
    return setup


def stored_setup(db: Database) -> dict[str, Any]:
    (setup,) = db.execute("SELECT coalesce(max(setup), '{}') FROM study").fetchone()
    return dict(json.loads(setup))


def rewordings(db: Database) -> list[str]:
    return list(stored_setup(db).get(REWORDED, []))


def difference(before: object, now: object) -> list[str] | None:
    """The path to the first value that differs. Order counts, as it does among tasks."""
    if isinstance(before, list) and isinstance(now, list):
        before, now = dict(enumerate(before, 1)), dict(enumerate(now, 1))
    if not (isinstance(before, dict) and isinstance(now, dict)):
        return None if before == now else []
    for key in before | now:
        if (rest := difference(before.get(key), now.get(key))) is not None:
            return [str(key), *rest]
    return None if list(before) == list(now) else []


def _digest(*paths: Path) -> str:
    """Of files with one name the last counts, as a user's copy hides the bundled file."""
    files = {
        file.name: file
        for path in paths
        for file in ([path] if path.is_file() else [*path.glob("*.eml"), *path.glob("*.yaml")])
    }
    return hashlib.sha256(b"\0".join(files[n].read_bytes() for n in sorted(files))).hexdigest()
