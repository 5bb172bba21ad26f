"""Writes a reply. Of the original's headers only an address, ids and one line of subject pass."""

import re
from dataclasses import dataclass
from email.charset import Charset
from email.header import Header
from email.message import Message
from email.mime.text import MIMEText
from email.policy import compat32
from email.utils import formataddr, formatdate, make_msgid

from elvis.mailbox.accounts.account import Account
from elvis.mailbox.text import headers
from elvis.speech.spoken.characters import printable

_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")
_MAX_REFERENCES = 20
_MAX_SUBJECT = 500


@dataclass(frozen=True)
class Original:
    reply_to: str
    subject: str
    message_id: str = ""
    references: tuple[str, ...] = ()

    @classmethod
    def of(cls, message: Message) -> "Original":
        own, earlier, parent = (
            _MESSAGE_ID.findall(headers.raw_header(message, name))
            for name in ("message-id", "references", "in-reply-to")
        )
        thread = [*(earlier or parent[:1]), *own[:1]]
        # The first id names the thread, so it outlasts those in the middle.
        kept = (*thread[:1], *thread[1:][1 - _MAX_REFERENCES :])
        subject = headers.header(message, "subject")
        return cls(headers.reply_address(message), subject, "".join(own[:1]), kept)


def compose(account: Account, original: Original, text: str) -> bytes:
    subject = original.subject[:_MAX_SUBJECT]
    fields = {
        "From": account.address and formataddr((printable(account.full_name), account.address)),
        "To": original.reply_to,
        "Subject": _encoded(subject if subject.lower().startswith("re:") else f"Re: {subject}"),
        "Date": formatdate(localtime=True),
        "Message-ID": make_msgid(domain=account.address.partition("@")[2] or "localhost"),
        "In-Reply-To": original.message_id,
        "References": " ".join(original.references),
    }
    reply = MIMEText(f"{text}\n", "plain", "utf-8")
    for name, value in fields.items():
        if value:
            reply[name] = value
    return reply.as_bytes(policy=compat32.clone(linesep="\r\n"))


def _encoded(subject: str) -> str:
    """Text that looks like an encoded word is encoded again, so that no reader decodes it."""
    if subject.isascii() and "=?" not in subject:
        return subject.strip()
    return Header(subject, Charset("utf-8"), header_name="Subject").encode()
