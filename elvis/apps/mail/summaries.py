"""Groups messages for a summary that stays short however much mail there is."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from elvis.apps.mail.subjects import topic_of
from elvis.mailbox.store import Envelope

MAX_GROUPS = 5
MAX_SUBGROUPS = 3
MAX_KEYS = 8
_MAX_NAME_WORDS = 12


@dataclass(frozen=True)
class Group:
    name: str
    messages: Sequence[Envelope]

    @property
    def count(self) -> int:
        return len(self.messages)

    @property
    def by_subject(self) -> "Summary":
        return by_subject(self.messages, MAX_SUBGROUPS)


@dataclass(frozen=True)
class Summary:
    groups: Sequence[Group]
    """Those with the latest mail."""
    others: int
    """How many messages are in none of them."""


def by_sender(messages: Sequence[Envelope]) -> Summary:
    return _grouped(messages, lambda message: message.sender, MAX_GROUPS)


def by_subject(messages: Sequence[Envelope], limit: int = MAX_GROUPS) -> Summary:
    return _grouped(messages, lambda message: topic_of(message.subject), limit)


def menu(messages: Sequence[Envelope], slot: str) -> list[str]:
    """The latest senders or subjects, one for each key."""
    names = (m.sender if slot == "sender" else shortened(topic_of(m.subject)) for m in messages)
    found: dict[str, str] = {}
    for name in filter(None, names):
        if len(found) == MAX_KEYS:
            break
        found.setdefault(name.casefold(), name)
    return list(found.values())


def shortened(text: str) -> str:
    return " ".join(text.split()[:_MAX_NAME_WORDS])


def _grouped(messages: Sequence[Envelope], name: Callable[[Envelope], str], limit: int) -> Summary:
    members: dict[str, list[Envelope]] = defaultdict(list)
    for message in messages:
        key = name(message).casefold()
        if key in members or len(members) < limit:
            members[key].append(message)
    groups = [Group(shortened(name(group[0])), group) for group in members.values()]
    return Summary(groups, len(messages) - sum(group.count for group in groups))
