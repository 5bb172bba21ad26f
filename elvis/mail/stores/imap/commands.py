"""Short IMAP commands about many messages, and careful reading of their answers.

IMAPClient spells out every UID, and takes a server's news of one message for data on another.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, groupby, islice
from typing import Any

from imapclient.exceptions import IMAPClientError
from imapclient.response_parser import parse_fetch_response

from elvis.mail.stores.imap.client import Client
from elvis.mail.stores.source import Head

MAX_ARGUMENTS = 900
"""Bytes of all of a command's arguments. Some servers take no line over 1,000 bytes."""
MAX_BATCH = 500
"""Messages in one command, so that a slow server still answers in time."""
MAX_MESSAGES = 5_000_000
"""In one folder."""
_FOR_A_NAME = 200
_TAG = re.compile(rb'\(TAG "?([^")]+)"?\)', re.IGNORECASE)
_RESULT = re.compile(rb" (?:ALL|COUNT) ([\d,:]+)", re.IGNORECASE)

Items = dict[bytes, Any]


@dataclass(frozen=True)
class UidBatch:
    """Messages of one folder, few enough for one command."""

    path: str
    validity: int
    uids: list[int]

    def key(self, uid: int) -> str:
        return f"{self.validity}.{uid}"

    def keys(self, uids: Iterable[int]) -> set[str]:
        return set(map(self.key, uids))


def batches(
    path: str, validity: int, uids: Iterable[int], reserved: int = _FOR_A_NAME
) -> Iterator[UidBatch]:
    """So many bytes are `reserved` for the other arguments, such as a folder's name."""
    batch: list[int] = []
    size = 0
    for uid in sorted(uids):
        if len(batch) == MAX_BATCH or (batch and size > MAX_ARGUMENTS - reserved):
            yield UidBatch(path, validity, batch)
            batch, size = [], 0
        extends_range = batch[-2:] == [uid - 2, uid - 1]
        size += len(str(uid)) + 1 - extends_range * (len(str(uid - 1)) + 1)
        batch.append(uid)
    if batch:
        yield UidBatch(path, validity, batch)


def chunks(arguments: Iterable[str]) -> Iterator[list[str]]:
    """As many at a time as fit into a command, with a short word between each two."""
    chunk: list[str] = []
    for argument in arguments:
        if chunk and len(" OR ".join([*chunk, argument])) > MAX_ARGUMENTS:
            yield chunk
            chunk = []
        chunk.append(argument)
    if chunk:
        yield chunk


def uid_set(uids: Iterable[int]) -> str:
    """Such as "3,7:9"."""
    runs = groupby(enumerate(sorted(uids)), lambda pair: pair[1] - pair[0])
    ranges = ([uid for _, uid in run] for _, run in runs)
    return ",".join(f"{run[0]}:{run[-1]}" if run[1:] else str(run[0]) for run in ranges)


def uids_in(written: bytes, most: int = MAX_MESSAGES) -> list[int]:
    """Those of a set such as "3,7:9", in which "9:7" means the same."""
    ends = (sorted(map(int, piece.split(b":"))) for piece in written.split(b",") if piece)
    return list(islice(chain.from_iterable(range(two[0], two[-1] + 1) for two in ends), most))


def searches(
    client: Client, criteria: Sequence[str], counted: Sequence[str] = ()
) -> tuple[list[list[int]], list[int]]:
    """The UIDs that fit each of `criteria`, and how many fit each of `counted`, in one round trip.

    Criteria may not hold sequence numbers, which an earlier command's answer could shift.
    """
    if client.has_capability("ESEARCH"):  # RFC 4731: ranges and counts, in place of every UID.
        asked = [f"RETURN (ALL) {one}" for one in criteria]
        asked += [f"RETURN (COUNT) {one}" for one in counted]
        found = _extended_searches(client, asked)
        counts = [int(result) for result in found[len(criteria) :]]
        return [uids_in(result) for result in found[: len(criteria)]], counts
    both = [*criteria, *counted]
    lists = _plain_searches(client, both) or [client.search(one) for one in both]
    return lists[: len(criteria)], [len(uids) for uids in lists[len(criteria) :]]


def _extended_searches(client: Client, asked: Sequence[str]) -> list[bytes]:
    tags = [client.send("UID", "SEARCH", one) for one in asked]
    were_done = [client.finish(tag) for tag in tags]
    answers = {tag[1]: line for line in client.take("ESEARCH") if (tag := _TAG.match(line))}
    if not all(were_done) or answers.keys() != {*tags}:
        raise IMAPClientError("It cannot search that folder.")
    return [found[1] if (found := _RESULT.search(answers[tag])) else b"" for tag in tags]


def _plain_searches(client: Client, asked: Sequence[str]) -> list[list[int]] | None:
    """These answers bear no tag. None unless each comes just before the end of its command."""
    client.take("SEARCH")
    tags = [client.send("UID", "SEARCH", one) for one in asked]
    answers: dict[bytes, list[bytes]] = {}
    while waiting := [tag for tag in tags if tag not in answers]:
        tag = client.finish_any(waiting)
        lines = client.take("SEARCH")
        answers[tag] = lines if client.finish(tag) else []
    if any(len(lines) != 1 for lines in answers.values()):
        return None
    return [list(map(int, answers[tag][0].partition(b"(")[0].split())) for tag in tags]


def quoted(text: str) -> str:
    """For printable ASCII. IMAPClient leaves "%" and "]" bare, which servers refuse."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def responses(client: Client, command: str, *arguments: str) -> list[Any]:
    """The unparsed FETCH responses to a UID FETCH or UID STORE."""
    client.take("FETCH")
    return list(filter(None, client._command_and_check(command, *arguments, uid=True)))


def each_response(pieces: list[Any]) -> Iterator[list[Any]]:
    """imaplib gives a response with literals as tuples, and then the rest of its line."""
    start = 0
    for end, piece in enumerate(pieces, 1):
        if not isinstance(piece, tuple):
            yield pieces[start:end]
            start = end


def parsed(pieces: list[Any], uids: Sequence[int] | None = None) -> dict[int, Items]:
    """Each response by its UID. News of other messages, which may have none, is left out."""
    found: dict[int, Items] = {}
    for response in each_response(pieces):
        for items in parse_fetch_response(response, False, False).values():
            found.setdefault(items.get(b"UID", 0), {}).update(items)
    return {uid: found[uid] for uid in (sorted(found) if uids is None else uids) if uid in found}


def flags_in(found: Mapping[int, Items]) -> dict[int, set[bytes]]:
    """In lower case. The library makes a number of a keyword such as "2024"."""
    return {
        uid: {flag.lower() for flag in items[b"FLAGS"] if isinstance(flag, bytes)}
        for uid, items in found.items()
        if b"FLAGS" in items
    }


def fetch(client: Client, uids: Sequence[int], *items: str) -> dict[int, Items]:
    """Those that are still there."""
    return parsed(responses(client, "FETCH", uid_set(uids), f"({' '.join(items)})"), uids)


def fields_section(names: Sequence[str]) -> str:
    return f"HEADER.FIELDS ({' '.join(names).upper()})"


def fetch_heads(client: Client, batch: UidBatch, section: str) -> list[Head]:
    heads = []
    for uid, items in fetch(client, batch.uids, "INTERNALDATE", f"BODY.PEEK[{section}]").items():
        date = items.get(b"INTERNALDATE")
        stored = date.timestamp() if isinstance(date, datetime) else None
        values = (value for name, value in items.items() if name.startswith(b"BODY["))
        heads += [Head(batch.key(uid), value or b"", stored) for value in values][:1]
    return heads
