"""Finds the sender whom a caller calls "the dentist", by what the names and subjects mean."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.people import Sender
from elvis.mail.sentences import topic_of

if TYPE_CHECKING:
    from elvis.encoder import Floats

ALIKE = 0.36
"""A likeness that needs no question, where a mistake would only cost time."""

_PERHAPS, _LEAD, _IN_NAME = 0.27, 0.08, 0.3
_MAX_SENDERS, _MAX_MESSAGES = 100, 2_000
_ENDING = re.compile(r"(?:er|ist|ant|ian|or)s?$")


def most_like(agent: MailAgent, trade: str) -> tuple[Sender, float] | None:
    """A sender, and how like the words they are. None unless one stands out."""
    latest = {agent.people.of(m): m for m in reversed(agent.everything.messages[:_MAX_MESSAGES])}
    senders = [one for one in agent.people.all[:_MAX_SENDERS] if one in latest and not one.suspect]
    wanted = _embedded(trade), _embedded(f"email from the {trade}")
    stem, scores = _ENDING.sub("", trade.split()[-1]), []
    for one in senders:
        name = f"{one} {latest[one].address.partition('@')[2].rpartition('.')[0]}"
        texts = name, f"{name}. {topic_of(latest[one].subject)}"
        likeness = max(float(way @ _embedded(text)) for text in texts for way in wanted)
        scores.append(likeness + _IN_NAME * (len(stem) > 3 and stem in name.lower()))
    best, second = [*sorted(scores, reverse=True), 0.0, 0.0][:2]
    return (senders[scores.index(best)], best) if best > max(second + _LEAD, _PERHAPS) else None


@lru_cache(2_000)
def _embedded(text: str) -> "Floats":
    from elvis.encoder import shared_encoder

    return shared_encoder().embed([text]).ravel()
