"""The log's tables. A change is one more migration; a released one is never edited."""

from collections.abc import Callable
from pathlib import Path

from sqlite_utils import Database

APPLICATION_ID = int.from_bytes(b"ELVS")

JSON_COLUMNS = ("result", "slots", "rivals", "options", "features", "concepts", "ratings")
BOOLEAN_COLUMNS = (
    "recorded", "interrupted", "rejected", "barge_in", "keyed", "correct", "completed"
)  # fmt: skip
CALL_PARTS = ("turns", "choices", "transcripts", "answers", "surveys")
"""The tables whose rows belong to one call."""

_OF_A_CALL = [("call_id", "calls", "id")]
_VIEWS = Path(__file__).with_name("views")


def _create_call_tables(db: Database) -> None:
    texts = ("id", "started_at", "app", "line", "caller", "mailbox", "policy")
    db.table("calls").create(
        dict.fromkeys(texts, str)
        | {"seed": int, "asr": str, "tts": str, "recorded": bool, "recording": str}
        | {"version": str, "ending": str, "seconds": float, "result": str}
        | {"participant": str, "task": str},
        pk="id",
    )
    db.table("calls").create_index(["started_at"])
    db.table("calls").create_index(["participant", "task"])
    db.table("turns").create(
        {"call_id": str, "number": int, "speaker": str, "state": str, "text": str}
        | {"start": float, "end": float, "kind": str, "interrupted": bool, "planned": str}
        | {"intent": str, "slots": str, "rejected": bool, "verdict": str, "confidence": float}
        | {"rivals": str, "barge_in": bool, "keyed": bool, "false_start": str},
        pk=("call_id", "number"),
        foreign_keys=_OF_A_CALL,
    )
    db.table("choices").create(
        {"call_id": str, "number": int, "turn": int, "state": str, "choice": str, "value": str}
        | {"probability": float, "options": str, "features": str},
        pk=("call_id", "number"),
        foreign_keys=_OF_A_CALL,
    )


def _create_label_tables(db: Database) -> None:
    db.table("transcripts").create(
        {"call_id": str, "number": int, "words": str, "concepts": str}
        | {"recognised": float, "source": str},
        pk=("call_id", "number"),
        foreign_keys=_OF_A_CALL,
    )
    db.table("answers").create(
        {"call_id": str, "scenario": int, "attribute": str, "key": str, "given": str}
        | {"correct": bool, "judge": str},
        pk=("call_id", "scenario", "attribute"),
        foreign_keys=_OF_A_CALL,
    )
    db.table("surveys").create(
        {"call_id": str, "completed": bool, "satisfaction": float, "ratings": str, "comment": str},
        pk="call_id",
        foreign_keys=_OF_A_CALL,
    )


def _create_study_tables(db: Database) -> None:
    db.table("study").create({"design": str, "setup": str, "invited": int})
    db.table("participants").create(
        {"id": str, "token": bytes, "caller": str, "consented_at": str, "seen_at": str}
        | {"sequence": int, "step": int, "finished": bool},
        pk="id",
    )
    db.table("participants").create_index(["token"], unique=True)
    db.table("conditions").create(
        {"sequence": int, "task": str, "condition": str}, pk=("sequence", "task")
    )


def _version_1(db: Database) -> None:
    _create_call_tables(db)
    _create_label_tables(db)
    _create_study_tables(db)
    for view in sorted(_VIEWS.glob("*.sql")):
        db.execute(view.read_text(encoding="utf-8"))


MIGRATIONS: list[Callable[[Database], None]] = [_version_1]
VERSION = len(MIGRATIONS)
