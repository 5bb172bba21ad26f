"""Gathers the logs of several workers into one."""

import shutil
from contextlib import closing
from pathlib import Path

from sqlite_utils import Database

from elvis.corpus.database import explaining, open_for_reading, open_for_writing, writing
from elvis.corpus.schema import CALL_PARTS, VERSION
from elvis.errors import ElvisError

_NEWER = """
CREATE TEMP TABLE newer AS
SELECT theirs.id, theirs.recording
FROM source.calls AS theirs LEFT JOIN main.calls AS ours USING (id)
WHERE ours.id IS NULL OR ours.ending IS NULL AND (
    theirs.ending IS NOT NULL
    OR (SELECT count(*) FROM source.turns WHERE call_id = theirs.id)
     > (SELECT count(*) FROM main.turns WHERE call_id = theirs.id)
)
"""


def merge_logs(sources: list[Path], target: Path) -> list[int]:
    """How many calls each source added or brought up to date. Sources may be in use.

    A call that has ended in the target is never touched, so merging twice changes nothing.
    """
    for source in sources:
        with closing(open_for_reading(source)) as db:
            if db.execute("PRAGMA user_version").fetchone()[0] != VERSION:
                raise ElvisError(
                    f"{source} is empty, or in an older format. "
                    "Leave it out, or upgrade and restart the worker that wrote it."
                )
    with closing(open_for_writing(target)) as db:
        return [0 if source.samefile(target) else _merge(db, source, target) for source in sources]


def _merge(db: Database, source: Path, target: Path) -> int:
    with explaining(source):
        db.execute("ATTACH ? AS source", [f"{source.resolve().as_uri()}?mode=ro"])
    with explaining(target), writing(db):
        db.execute(_NEWER)
        for table in CALL_PARTS:
            db.execute(f"DELETE FROM main.{table} WHERE call_id IN (SELECT id FROM newer)")
        for table, key in (("calls", "id"), *((table, "call_id") for table in CALL_PARTS)):
            db.execute(
                f"INSERT OR REPLACE INTO main.{table} "
                f"SELECT * FROM source.{table} WHERE {key} IN (SELECT id FROM newer)"
            )
        recordings = [name for (name,) in db.execute("SELECT recording FROM newer")]
        for name in filter(None, recordings):
            _copy_recording(name, source, target)
        db.execute("DROP TABLE newer")
    db.execute("DETACH source")
    return len(recordings)


def _copy_recording(name: str, source: Path, target: Path) -> None:
    if Path(name).anchor or ".." in Path(name).parts:
        raise ElvisError(f"{source} names a recording outside its folder. Leave that log out.")
    original, copy = source.parent / name, target.parent / name
    if original.is_file() and original.resolve() != copy.resolve():
        copy.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        copy.touch(mode=0o600)
        shutil.copyfile(original, copy)
