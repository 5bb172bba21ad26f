"""Sends replies, and sees to it that dictation is never lost."""

import logging
import secrets
import time
from contextlib import suppress
from pathlib import Path

from elvis.mailbox.accounts.account import Account
from elvis.mailbox.accounts.login import Login
from elvis.mailbox.accounts.providers import files_sent_mail
from elvis.mailbox.files import FORMAT, user_folder, write_private
from elvis.mailbox.sending import smtp
from elvis.mailbox.sending.reply import Original, compose
from elvis.mailbox.store import Delivery, MailError, Trouble
from elvis.mailbox.stores.source import Source

log = logging.getLogger(__name__)


def send_reply(login: Login, source: Source, original: Original, text: str) -> Delivery:
    message = compose(login.account, original, text)
    # Servers may take many seconds, and a process that dies meanwhile leaves this copy.
    spare = _new_file("drafts")
    with suppress(OSError):
        _write(spare, message)
    delivery = smtp.send(login, original.reply_to, message)
    try:
        if delivery is not Delivery.SENT:
            _keep(source, "drafts", message, spare)
            return delivery
        with suppress(OSError):
            spare.unlink()
        if not files_sent_mail(login.account.smtp):
            _keep(source, "sent", message, _new_file("sent"))
    except MailError as error:
        # An error would invite the caller to send again what may have gone out.
        if delivery is Delivery.DRAFTED:
            raise
        log.warning("%s", error)
    return delivery


def save_draft(account: Account, source: Source, original: Original, text: str) -> None:
    _keep(source, "drafts", compose(account, original, text), _new_file("drafts"))


def _keep(source: Source, purpose: str, message: bytes, file: Path) -> None:
    """In the mailbox, or else in the file, which may hold it already."""
    try:
        with suppress(OSError):
            _write(file, message)
        source.add(source.special_folder(purpose), message, is_draft=purpose == "drafts")
    except (MailError, OSError):
        try:
            _write(file, message)
        except OSError as error:
            cause = f"Cannot keep the reply in {file.parent}: {error.strerror}. Check the folder."
            raise MailError(Trouble.REFUSED, cause) from None
        log.warning("The reply is kept in %s.", file)
    else:
        with suppress(OSError):
            file.unlink()


def _new_file(purpose: str) -> Path:
    name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(4)}.eml"
    return user_folder("data") / purpose / name


def _write(file: Path, message: bytes) -> None:
    if not file.exists():
        write_private(file, b"X-Elvis-Format: %d\r\n%s" % (FORMAT, message))
