"""An outgoing message, and its form as RFC 5322 text.

Of a message that is answered, only addresses, names, ids and one line of subject become headers.
"""

import re
import secrets
from collections.abc import Collection, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from email import message_from_bytes
from email.charset import QP, Charset
from email.encoders import encode_base64
from email.header import Header
from email.message import Message
from email.mime.multipart import MIMEMultipart
from email.mime.nonmultipart import MIMENonMultipart
from email.policy import compat32
from email.utils import formataddr, formatdate, getaddresses
from hashlib import sha256

from elvis.mail.accounts import Account
from elvis.mail.text import headers, mime
from elvis.mail.text.body import text_of
from elvis.mail.text.written import as_written
from elvis.tts.text_normalization.words import printable

MAX_RECIPIENTS = 500
CALENDAR_REPLY = b"Content-Type: text/calendar; method=REPLY"

_MAX_QUOTED = 100_000
_MAX_REFERENCES = 20
_MAX_SUBJECT = 500
_MAX_NAME = 100
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")
_FORWARD_MARK = "---------- Forwarded message ----------"
_FORWARDED_HEADERS = ("From", "Date", "Subject", "To", "Cc")
_SEAL = re.compile(r"application/(x-)?(pkcs7|pgp)-signature")
_ON_THE_WIRE = compat32.clone(linesep="\r\n", mangle_from_=False)
_SIGNATURE_OR_HISTORY = re.compile(
    r"(?m)^(?:-- $|-{4,} ?(?:Original|Forwarded) [Mm]essage|_{20,}$)"
)


@dataclass(frozen=True)
class Draft:
    """A message that has not been sent. Copies made with `replace` are the same draft."""

    to: tuple[str, ...] = ()
    subject: str = ""
    text: str = ""
    cc: tuple[str, ...] = ()
    bcc: tuple[str, ...] = ()
    names: Mapping[str, str] = field(default_factory=dict)
    """By address, for those recipients whose name is known."""
    tail: str = ""
    """A signature or quoted history, which stays below whatever is dictated."""
    attachments: tuple[bytes, ...] = field(default=(), repr=False)
    """Whole MIME parts."""
    in_reply_to: str = ""
    references: tuple[str, ...] = ()
    answers: str = ""
    """The id of the envelope that it answers."""
    party: frozenset[str] = field(default=frozenset(), compare=False)
    """Those whom a reply was begun for, in lower case. To anybody else, what it quotes is new."""
    stored: str = ""
    """The id of the envelope in the Drafts folder that it continues."""
    may_have_gone: bool = False
    """A server had its text, and no answer was seen."""
    id: str = field(default_factory=lambda: secrets.token_hex(12))

    @property
    def recipients(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.to, *self.cc, *self.bcc)))

    @property
    def is_begun(self) -> bool:
        """Whether there is something to send, and so to keep."""
        return bool(self.text.strip() or (self.is_forward and self.recipients))

    @property
    def is_forward(self) -> bool:
        return _FORWARD_MARK in self.tail.splitlines()

    @property
    def is_calendar_reply(self) -> bool:
        return len(self.attachments) == 1 and self.attachments[0].startswith(CALENDAR_REPLY)

    @property
    def file_names(self) -> list[str]:
        """Of those attachments that have one."""
        names = (mime.parse_headers(part).get_filename() for part in self.attachments)
        return [headers.readable(name) for name in names if name]

    @property
    def outsiders(self) -> list[str]:
        """The recipients of a reply who are not of its party."""
        return [one for one in self.recipients if self.party and one.lower() not in self.party]

    @property
    def digest(self) -> str:
        """Changes with what a recipient would get."""
        words = f"{printable(self.subject)} {self.text} {self.tail}".split()
        content = (self.id, self.recipients, words, len(self.attachments))
        return sha256(ascii(content).encode()).hexdigest()[:24]

    @classmethod
    def reply(cls, message: Message, answers: str = "") -> "Draft":
        own, earlier, parent = (
            _ids(message, name) for name in ("message-id", "references", "in-reply-to")
        )
        thread = [*(earlier or parent[:1]), *own[:1]]
        subject = headers.header(message, "subject")[:_MAX_SUBJECT]
        address = headers.reply_address(message)
        name, own_address = headers.sender(message)
        return cls(
            to=(address,) if address else (),
            subject=subject if subject.lower().startswith("re:") else f"Re: {subject}".strip(),
            names={address: name}
            if address.lower() == own_address.lower() and "@" not in name
            else {},
            tail=_quotation(message),
            in_reply_to="".join(own[:1]),
            # The first id names the thread, so it outlasts those in the middle.
            references=(*thread[:1], *thread[1:][1 - _MAX_REFERENCES :]),
            answers=answers,
        )

    @classmethod
    def reply_to_all(cls, message: Message, answers: str, own: Collection[str]) -> "Draft":
        """The others get copies. The user's `own` addresses, in lower case, are left out."""
        draft = cls.reply(message, answers)
        to = [address for address in draft.to if address.lower() not in own]
        others = {
            address.lower(): address
            for name in ("to", "cc")
            for address in _listed(message, name)
            if headers.PLAIN_ADDRESS.fullmatch(address)
        }
        cc = [others[key] for key in others if key not in {*own, *map(str.lower, to)}]
        to, cc = (to, cc) if to else (cc, [])
        return replace(draft, to=tuple(to), cc=tuple(cc), names={**_names(message), **draft.names})

    @classmethod
    def forward(cls, message: Message) -> "Draft":
        """The message's text goes below the user's own, and its attachments go along."""
        written, parts = contents(message)
        subject = headers.header(message, "subject")[:_MAX_SUBJECT]
        shown = {name: headers.header(message, name.lower()) for name in _FORWARDED_HEADERS}
        lines = [f"{name}: {value}" for name, value in shown.items() if value]
        return cls(
            subject=subject if subject.lower().startswith("fwd:") else f"Fwd: {subject}".strip(),
            tail="\n".join([_FORWARD_MARK, *lines, "", written.strip()]).rstrip(),
            attachments=tuple(_wire(p) for p in parts if not _SEAL.fullmatch(p.get_content_type())),
            references=tuple(_ids(message, "message-id")[:1]),
        )

    def signed(self, signature: str) -> "Draft":
        """The signature goes between the user's words and whatever is quoted."""
        parts = (f"-- \n{signature.strip()}" if signature.strip() else "", self.tail)
        return replace(self, tail="\n\n".join(filter(None, parts)))

    @classmethod
    def parse(cls, data: bytes) -> "Draft":
        """A draft that any mail program saved. Its formatting is lost, and nothing else."""
        message = message_from_bytes(data)
        written, parts = contents(message)
        end = _start_of_tail(written)
        return cls(
            to=_listed(message, "to"),
            subject=headers.header(message, "subject"),
            text=written[:end].strip(),
            cc=_listed(message, "cc"),
            bcc=_listed(message, "bcc"),
            names=_names(message),
            tail=written[end:].rstrip().lstrip("\n"),
            attachments=tuple(map(_wire, parts)),
            in_reply_to="".join(_ids(message, "in-reply-to")[:1]),
            references=tuple(_ids(message, "references")),
            id=sha256(data).hexdigest()[:24],
        )

    def as_bytes(
        self, account: Account, message_id: str, more: Mapping[str, str] = {}, bcc: bool = True
    ) -> bytes:
        """`message_id` is the part before the @. Only the user's own copies have `bcc`."""
        fields = {
            "From": _mailbox(printable(account.full_name), account.address),
            "To": self._mailboxes(self.to),
            "Cc": self._mailboxes(self.cc),
            "Bcc": self._mailboxes(self.bcc if bcc else ()),
            "Subject": _encoded(printable(self.subject)),
            "Date": formatdate(localtime=True),
            "Message-ID": f"<{message_id}@{account.address.partition('@')[2] or 'localhost'}>",
            "In-Reply-To": self.in_reply_to,
            "References": " ".join(self.references),
            **more,
        }
        message = self._body()
        for key, value in fields.items():
            if value:
                message[key] = value
        return message.as_bytes(policy=_ON_THE_WIRE)

    def _mailboxes(self, addresses: tuple[str, ...]) -> str:
        names = (printable(self.names.get(address, ""))[:_MAX_NAME] for address in addresses)
        return ", ".join(map(_mailbox, ("" if "@" in name else name for name in names), addresses))

    def _body(self) -> Message:
        # Unlike base64, this leaves a saved draft legible in any editor.
        charset = Charset("utf-8")
        charset.body_encoding = QP
        text = MIMENonMultipart("text", "plain")
        text.set_payload("\n\n".join(filter(None, (self.text.strip(), self.tail))) + "\n", charset)
        if not self.attachments:
            return text
        subtype = "alternative" if self.is_calendar_reply else "mixed"
        return MIMEMultipart(subtype, None, [text, *map(message_from_bytes, self.attachments)])


def contents(message: Message) -> tuple[str, list[Message]]:
    """A message's text as it was written, and its other parts. Text past a limit is such a part."""
    parts = list(_leaves(message))
    if (body := next(filter(_is_text, parts), None)) is None or (text := _text(body)) is None:
        return "", parts
    return text, [part for part in parts if part is not body]


def people_in(message: Message, name: str) -> list[tuple[str, str]]:
    """The names and addresses in a header, which is read whole however long it is."""
    written = [str(value) for key, value in message.raw_items() if key.lower() == name]
    try:
        found = getaddresses([" ".join(value.split()) for value in written])
    except RecursionError:
        return []
    return [(headers.readable(name), printable(address)) for name, address in found if address]


def _names(message: Message) -> dict[str, str]:
    people = (person for name in ("to", "cc", "bcc") for person in people_in(message, name))
    return {address: name for name, address in people if name and "@" not in name}


def _quotation(message: Message) -> str:
    lines = contents(message)[0][:_MAX_QUOTED].strip().splitlines()
    date, sender = headers.header(message, "date"), headers.header(message, "from")
    attribution = f"On {date}, {sender} wrote:" if date else f"{sender} wrote:"
    quoted = (f">{line}" if line.startswith(">") else f"> {line}".rstrip() for line in lines)
    return "\n".join([attribution, *quoted]) if lines else ""


def _wire(part: Message) -> bytes:
    """SMTP changes the ends of lines and may refuse 8 bits, so raw files become base64."""
    encoding = headers.raw_header(part, "content-transfer-encoding").lower()
    data = part.get_payload(decode=True)
    if isinstance(data, bytes) and encoding not in ("base64", "quoted-printable"):
        part = deepcopy(part)
        del part["content-transfer-encoding"]
        part.set_payload(data)
        encode_base64(part)
    return part.as_bytes(policy=_ON_THE_WIRE)


def _start_of_tail(written: str) -> int:
    """Quoted lines belong to the tail only where none of the user's own words follow them."""
    found = _SIGNATURE_OR_HISTORY.search(written)
    lines = written[: found.start() if found else None].splitlines(keepends=True)
    has_quote = False
    while lines and (lines[-1].startswith(">") or lines[-1].isspace()):
        has_quote |= lines.pop().startswith(">")
    if has_quote and lines and lines[-1].rstrip().endswith(":"):
        lines.pop()
    return sum(map(len, lines))


def _ids(message: Message, name: str) -> list[str]:
    return _MESSAGE_ID.findall(headers.raw_header(message, name))


def _listed(message: Message, name: str) -> tuple[str, ...]:
    """Also those that are no plain address: sending then fails, where it would leave them out."""
    written = [str(value) for key, value in message.raw_items() if key.lower() == name]
    found = tuple(address for _, address in people_in(message, name))
    return found or tuple(printable(value) for value in written if "@" in value)


def _mailbox(name: str, address: str) -> str:
    is_plain = headers.PLAIN_ADDRESS.fullmatch(address) and "=?" not in name
    return formataddr((name, address)) if is_plain else printable(address)


def _encoded(subject: str) -> str:
    """Text that looks like an encoded word is encoded again, so that no reader decodes it."""
    if subject.isascii() and "=?" not in subject:
        return subject
    return Header(subject, Charset("utf-8"), header_name="Subject").encode()


def _leaves(part: Message) -> Iterator[Message]:
    """The text and the attachments. Of several versions of the text, only one."""
    children = part.get_payload()
    if part.get_content_maintype() != "multipart" or not isinstance(children, list):
        yield part
        return
    leaves = [leaf for child in children if isinstance(child, Message) for leaf in _leaves(child)]
    if part.get_content_subtype() == "alternative" and (versions := [*filter(_is_text, leaves)]):
        # The plain version may only say "View this in your browser".
        plain, rich = (len((_text(one) or "").split()) for one in (versions[0], versions[-1]))
        chosen = versions[-1 if rich > 2 * plain else 0]
        leaves = [leaf for leaf in leaves if leaf is chosen or leaf not in versions]
    yield from leaves


def _is_text(part: Message) -> bool:
    is_attached = part.get_filename() or part.get_content_disposition() == "attachment"
    return part.get_content_type() in {"text/plain", "text/html"} and not is_attached


def _text(part: Message) -> str | None:
    text = text_of(part).replace("\r\n", "\n")
    try:
        return as_written(text) if part.get_content_subtype() == "html" else text
    except mime.OverLimitError:
        return None
