"""Opens a mailbox by its name."""

from email import message_from_bytes
from pathlib import Path

from elvis.data import MAILBOXES
from elvis.errors import ElvisError
from elvis.mailbox.store import INBOX, Body, Envelope, MailError, Status, Store, Trouble
from elvis.mailbox.text import headers


class _Files:
    writable = can_send = False
    home = INBOX

    def __init__(self, paths, private):
        self.private = private
        self._messages = {p.name: message_from_bytes(p.read_bytes()) for p in paths}
        marks = {"": Status.NEW, "O": Status.UNREAD}
        found = [
            Envelope(
                key,
                INBOX,
                *headers.sender(m),
                headers.header(m, "subject"),
                headers.date(m),
                marks.get(m.get("status", ""), Status.READ),
            )
            for key, m in self._messages.items()
        ]
        self._envelopes = sorted(found, key=lambda e: -e.date.timestamp() if e.date else 0)

    def folders(self):
        return [INBOX]

    def envelopes(self, folder):
        return self._envelopes

    def body(self, envelope):
        message = self._messages[envelope.id]
        part = next(p for p in message.walk() if not p.is_multipart())
        text = headers.decoded(part.get_payload(decode=True), part.get_content_charset())
        text = " ".join(text.split()) or "This message is empty."
        return Body(text, text, headers.reply_address(message))

    def _refuse(self, *_):
        raise MailError(Trouble.READ_ONLY, "This mailbox is read-only.")

    set_read = set_flagged = move = send_reply = save_draft = _refuse

    def close(self):
        pass


def open_store(name: str) -> Store:
    is_sample = name.isalnum() and (MAILBOXES / name).is_dir()
    path = MAILBOXES / name if is_sample else Path(name).expanduser()
    paths = [path] if path.is_file() else sorted(path.glob("*.eml"))
    if not paths:
        raise ElvisError(f"There is no mail at {name}. Check the path, or try inbox1.")
    return _Files(paths, private=not is_sample)
