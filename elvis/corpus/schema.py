"""The log's tables. A change is one more migration; a released one is never edited."""

from collections.abc import Callable

from sqlite_utils import Database

APPLICATION_ID = int.from_bytes(b"ELVS")

JSON_COLUMNS = ("result", "slots", "rivals", "options", "features")
BOOLEAN_COLUMNS = ("recorded", "interrupted", "rejected", "barge_in", "keyed")


def _create_tables(db: Database) -> None:
    texts = ("id", "started_at", "app", "line", "caller", "mailbox", "policy")
    db.table("calls").create(
        dict.fromkeys(texts, str)
        | {"seed": int, "asr": str, "tts": str, "recorded": bool, "recording": str}
        | {"version": str, "ending": str, "seconds": float, "result": str},
        pk="id",
    )
    db.table("calls").create_index(["started_at"])
    db.table("turns").create(
        {"call_id": str, "number": int, "speaker": str, "state": str, "text": str}
        | {"start": float, "end": float, "kind": str, "interrupted": bool, "planned": str}
        | {"intent": str, "slots": str, "rejected": bool, "verdict": str, "confidence": float}
        | {"rivals": str, "barge_in": bool, "keyed": bool, "false_start": str},
        pk=("call_id", "number"),
        foreign_keys=[("call_id", "calls", "id")],
    )
    db.table("choices").create(
        {"call_id": str, "number": int, "turn": int, "state": str, "choice": str, "value": str}
        | {"probability": float, "options": str, "features": str},
        pk=("call_id", "number"),
        foreign_keys=[("call_id", "calls", "id")],
    )


MIGRATIONS: list[Callable[[Database], None]] = [_create_tables]
VERSION = len(MIGRATIONS)
