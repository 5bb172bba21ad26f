"""Groups messages for a summary that stays short however much mail there is."""

from collections import Counter
from collections.abc import Sequence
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
        return by_subject(self.messages, limit=MAX_SUBGROUPS)


@dataclass(frozen=True)
class Summary:
    groups: Sequence[Group]
    """The largest first, then those with the latest mail."""
    others: int
    """How many messages are in the groups that come after these."""


def by_sender(messages: Sequence[Envelope], page: int = 0) -> Summary:
    return _grouped(messages, [message.sender for message in messages], page, MAX_GROUPS)


def by_subject(messages: Sequence[Envelope], page: int = 0, limit: int = MAX_GROUPS) -> Summary:
    return _grouped(messages, [topic_of(message.subject) for message in messages], page, limit)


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


def _grouped(messages: Sequence[Envelope], names: list[str], page: int, limit: int) -> Summary:
    keys = list(map(str.casefold, names))
    largest = Counter(keys).most_common((page + 1) * limit)
    members: dict[str, list[Envelope]] = {key: [] for key, _ in largest[page * limit :]}
    for key, message in zip(keys, messages, strict=True):
        if key in members:
            members[key].append(message)
    groups = [Group(shortened(names[keys.index(key)]), group) for key, group in members.items()]
    return Summary(groups, len(messages) - sum(count for _, count in largest))
