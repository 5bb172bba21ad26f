"""Sends replies, and sees to it that dictation is never lost."""

import logging
import secrets
import time

from elvis.mailbox.accounts.account import Account
from elvis.mailbox.accounts.login import Login
from elvis.mailbox.accounts.providers import provider_of
from elvis.mailbox.files import FORMAT, user_folder, write_private
from elvis.mailbox.sending import smtp
from elvis.mailbox.sending.reply import Original, compose
from elvis.mailbox.store import Delivery, MailError, Trouble
from elvis.mailbox.stores.source import Source

log = logging.getLogger(__name__)


def send_reply(login: Login, source: Source, original: Original, text: str) -> Delivery:
    account = login.account
    message = compose(account, original, text)
    delivery = smtp.send(login, original.reply_to, message)
    provider = provider_of(account.address, account.imap.host if account.imap else None)
    try:
        if delivery is not Delivery.SENT:
            _keep(source, "drafts", message)
        elif not (provider and provider.files_sent_mail):
            _keep(source, "sent", message)
    except MailError as error:
        # An error would invite the caller to send again what may have gone out.
        if delivery is Delivery.DRAFTED:
            raise
        log.warning("%s", error)
    return delivery


def save_draft(account: Account, source: Source, original: Original, text: str) -> None:
    _keep(source, "drafts", compose(account, original, text))


def _keep(source: Source, purpose: str, message: bytes) -> None:
    try:
        source.add(source.special_folder(purpose), message, is_draft=purpose == "drafts")
    except (MailError, OSError):
        name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(4)}.eml"
        path = user_folder("data") / purpose / name
        try:
            write_private(path, b"X-Elvis-Format: %d\r\n%s" % (FORMAT, message))
        except OSError as error:
            cause = f"Cannot keep the reply in {path.parent}: {error.strerror}. Check the folder."
            raise MailError(Trouble.REFUSED, cause) from None
        log.warning("The reply is kept in %s.", path)
