"""Rebuilds a message from its headers and text parts, so that attachments are never fetched."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message
from itertools import count
from typing import Any

from imapclient.exceptions import ProtocolError
from imapclient.response_types import BodyData

from elvis.mail.stores.imap import commands
from elvis.mail.stores.imap.client import Client
from elvis.mail.stores.source import gone
from elvis.mail.text import mime
from elvis.mail.text.body import is_read

_MALFORMED = (ProtocolError, LookupError, TypeError, ValueError, AttributeError, RecursionError)
# Places in a BODYSTRUCTURE (RFC 3501, 7.4.2).
_SIZE, _ENCLOSED = 6, 8
_START = 6_144
"""A message of up to so many bytes comes whole with its outline."""
_LIKELY_TEXT = 65_536
"""Text up to this size is asked for with the parts' headers, which alone tell if it is needed."""
_MESSAGE_SIZE = re.compile(rb"RFC822\.SIZE (\d{1,18})")


@dataclass
class _Node:
    """A part, with the names of the sections that hold its headers and its content."""

    header: str
    content: str
    size: int
    children: list["_Node"]
    is_text: bool = False

    def walk(self) -> Iterator["_Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True)
class Outline:
    """What one command tells of a message: all of a short one, and the parts of a long one."""

    uid: int
    whole: bytes | None
    root: _Node | None
    size: int
    """The bytes of the message that came with it."""

    @property
    def cost(self) -> int:
        """About how many bytes more it takes to speak the message."""
        nodes = self.root.walk() if self.root and self.whole is None else ()
        return sum(node.size for node in nodes if node.is_text)


def outlines(client: Client, uids: Sequence[int], later: Sequence[int] = ()) -> dict[int, Outline]:
    """Leaves out any of which the server's answer is in the least doubtful.

    Of the `later` ones it gives only those that are long, to save each of them a round trip.
    """
    client.take("FETCH")
    asked = (f"(RFC822.SIZE BODYSTRUCTURE BODY.PEEK[]<0.{_START}>)", "(RFC822.SIZE BODYSTRUCTURE)")
    sets = zip((uids, later), asked, strict=True)
    for tag in [client.send("UID", "FETCH", commands.uid_set(s), items) for s, items in sets if s]:
        client.finish(tag)
    found = {}
    for response in commands.each_response(client.take("FETCH")):
        with suppress(*_MALFORMED, mime.OverLimitError):
            for uid, items in commands.parsed(response, [*uids, *later]).items():
                start, size = items.get(b"BODY[]<0>") or b"", items[b"RFC822.SIZE"]
                if 0 < size <= len(start) < _START:
                    found[uid] = Outline(uid, start, None, len(start))
                elif (start or size >= _START) and (root := _root(items[b"BODYSTRUCTURE"])):
                    found[uid] = Outline(uid, None, root, len(start))
    return found


def completed(client: Client, outline: Outline, piece: int = 0) -> Message:
    assert outline.root
    return _rebuilt(client, outline.uid, outline.root, piece)


def without_attachments(client: Client, uid: int, piece: int = 0) -> Message:
    """The whole message is fetched where the server's account of its parts makes no sense.

    With `piece`, long text comes so many bytes at a time, which leaves the line open to others.
    """
    answer = commands.responses(client, "FETCH", str(uid), "(RFC822.SIZE BODYSTRUCTURE)")
    try:
        root = _root(commands.parsed(answer, [uid])[uid][b"BODYSTRUCTURE"])
    except _MALFORMED:
        root = None
    if root:
        return _rebuilt(client, uid, root, piece)
    lines = (each[0] if isinstance(each, tuple) else each for each in answer)
    sizes = [int(size) for line in lines for size in _MESSAGE_SIZE.findall(line)]
    mime.check_size(max(sizes, default=0), mime.MAX_MESSAGE_BYTES)
    return mime.parse(sections(client, uid, [""])[""])


def sections(client: Client, uid: int, names: Sequence[str]) -> dict[str, bytes]:
    found: commands.Items = {}
    for chunk in commands.chunks(f"BODY.PEEK[{name}]" for name in names):
        found |= _fetch(client, uid, *chunk)
    return {name: found.get(f"BODY[{name}]".encode()) or b"" for name in names}


def _fetch(client: Client, uid: int, *asked: str) -> commands.Items:
    """Of a message that another program has just expunged, a server may send NIL or nothing."""
    client.take("EXPUNGEISSUED")
    items = commands.fetch(client, [uid], *asked).get(uid, {})
    values = [value for name, value in items.items() if name.startswith(b"BODY[")]
    if not values or client.take("EXPUNGEISSUED"):
        raise gone()
    return items


def _in_pieces(client: Client, uid: int, node: _Node, piece: int) -> bytes:
    content = bytearray()
    while len(content) % piece == 0 and len(content) <= mime.MAX_TEXT_BYTES:
        items = _fetch(client, uid, f"BODY.PEEK[{node.content}]<{len(content)}.{piece}>")
        if not (more := items.get(f"BODY[{node.content}]<{len(content)}>".encode())):
            break
        content += more
    return bytes(content)


def _root(structure: BodyData) -> _Node | None:
    root = _node(structure, "", is_message=True, depth=0, parts=count())
    # A server that finds no parts in a broken multipart reports one empty part.
    return root if root.size or not root.children else None


def _rebuilt(client: Client, uid: int, root: _Node, piece: int) -> Message:
    nodes = list(root.walk())
    likely = [node for node in nodes if node.is_text and node.size <= _LIKELY_TEXT]
    if sum(node.size for node in likely) > (piece or _LIKELY_TEXT):
        likely = []
    found = sections(client, uid, [*(n.header for n in nodes), *(n.content for n in likely)])
    parts = {node.header: mime.parse_headers(found[node.header]) for node in nodes}
    wanted = [node for node in nodes if not node.children and is_read(parts[node.header])]
    mime.check_size(sum(node.size for node in wanted), mime.MAX_TEXT_BYTES)
    for node in wanted:
        if 0 < piece < node.size:
            found[node.content] = _in_pieces(client, uid, node, piece)
    found |= sections(client, uid, [node.content for node in wanted if node.content not in found])
    texts = {node.content: found[node.content] for node in wanted}
    for node in nodes:
        text = texts.get(node.content, b"").decode("ascii", "surrogateescape")
        children: Any = [parts[child.header] for child in node.children]
        parts[node.header].set_payload(children or text)
    return parts[root.header]


def _node(
    structure: BodyData, at: str, is_message: bool, depth: int, parts: Iterator[int]
) -> _Node:
    """`at` is the section's number with its dot. A message of one part has it as part 1."""
    mime.check_shape(next(parts), depth)
    header, content = (f"{at}HEADER", f"{at}TEXT") if is_message else (f"{at}MIME", at[:-1])
    if structure.is_multipart:
        numbered = enumerate(structure[0], 1)
        children = [_node(part, f"{at}{n}.", False, depth + 1, parts) for n, part in numbered]
        return _Node(header, content, sum(child.size for child in children), children)
    kind, children = (structure[0].lower(), structure[1].lower()), []
    if kind[0] == b"multipart":
        raise ValueError("a multipart without its parts")
    if kind == (b"message", b"rfc822"):
        inner = BodyData.create(structure[_ENCLOSED])
        children = [_node(inner, f"{at}1." if is_message else at, True, depth + 1, parts)]
    return _Node(header, content, int(structure[_SIZE] or 0), children, kind[0] == b"text")
