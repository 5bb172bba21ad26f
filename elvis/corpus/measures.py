"""The measures of each dialogue, defined by views/measures.sql. See docs/reference/log.md."""

from collections.abc import Mapping
from typing import Any

MEASURES = {
    "kappa": "Kappa",
    "comp": "Completion",
    "user_turns": "User turns",
    "system_turns": "System turns",
    "et": "Elapsed seconds",
    "mrs": "Recognition score",
    "timeouts": "Timeouts",
    "help_requests": "Help requests",
    "barge_ins": "Barge-ins",
    "rejections": "Rejections",
    "satisfaction": "Satisfaction",
}


def concepts_of(intent: str | None, slots: Mapping[str, Any]) -> dict[str, str]:
    """The intent and each slot count as one concept."""
    return {"intent": intent, **{name: str(v) for name, v in slots.items()}} if intent else {}


def share_recognised(said: Mapping[str, str], heard: Mapping[str, str]) -> float | None:
    if not said:
        return None
    hits = sum(heard.get(name, "").casefold() == value.casefold() for name, value in said.items())
    return hits / len(said)
