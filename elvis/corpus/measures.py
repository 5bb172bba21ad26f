"""The measures of each dialogue. views/measures.sql defines them, and docs/log.md explains them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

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


class Measures(NamedTuple):
    """None is a measure that the log lacks."""

    call_id: str
    caller: str
    participant: str | None
    task: str | None
    kappa: float | None
    comp: int | None
    user_turns: int
    system_turns: int
    et: float | None
    mrs: float | None
    timeouts: int
    help_requests: int
    barge_ins: int
    rejections: int
    satisfaction: float | None
    mrs_source: str | None
    """`model` if any of the call's transcripts is still a draft, else `person` or `simulator`."""


def concepts_of(intent: str | None, slots: Mapping[str, Any]) -> dict[str, str]:
    """The intent and each slot count as one concept."""
    return {"intent": intent, **{name: str(v) for name, v in slots.items()}} if intent else {}


def share_recognised(said: Mapping[str, str], heard: Mapping[str, str]) -> float | None:
    if not said:
        return None
    hits = sum(heard.get(name, "").casefold() == value.casefold() for name, value in said.items())
    return hits / len(said)
