"""Where a person's mail is and how to send as them. Secrets are kept elsewhere."""

import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

from elvis.data import MAILBOXES
from elvis.errors import ElvisError
from elvis.mailbox.files import FORMAT, user_folder, write_private
from elvis.mailbox.text.headers import PLAIN_ADDRESS

_PORTS = {"imaps": 993, "smtps": 465, "smtp": 587}


@dataclass(frozen=True)
class Server:
    scheme: str
    user: str
    host: str
    port: int
    folder: str

    @classmethod
    def parse(cls, url: str, *schemes: str) -> "Server":
        """Errors never repeat the URL, which may hold a password."""
        form = "imaps://user@host[:port]/folder" if "imaps" in schemes else "smtps://host[:port]"
        try:
            parts = urlsplit(url, allow_fragments=False)
            port = parts.port
            (parts.hostname or "").encode("idna")
        except ValueError:
            raise ElvisError(f"The server's host or port is not valid. Write {form}.") from None
        if parts.password is not None:
            raise ElvisError(
                "A password in a URL can be seen by others. Use 'elvis accounts add', "
                "or set ELVIS_PASSWORD."
            )
        lacks_user = parts.scheme == "imaps" and not parts.username
        if parts.scheme not in schemes or not parts.hostname or lacks_user:
            raise ElvisError(f"That is not the URL of a mail server with TLS. Write {form}.")
        user, folder = unquote(parts.username or ""), unquote(parts.path.strip("/"))
        return cls(parts.scheme, user, parts.hostname, port or _PORTS[parts.scheme], folder)

    @property
    def identity(self) -> str:
        return f"{self.user}@{self.host}:{self.port}"


@dataclass(frozen=True)
class OAuth:
    client_id: str
    authorize_url: str
    token_url: str
    scope: str
    client_secret: str = ""
    """Google issues one to desktop programs, and documents that it is not confidential."""


@dataclass(frozen=True)
class Account:
    name: str
    """Empty for a mailbox that is named by its URL or path alone."""
    mailbox: str
    """An imaps:// URL or a path."""
    address: str = ""
    full_name: str = ""
    smtp: str = ""
    """smtps://[user@]host[:port], or smtp:// for STARTTLS. Empty if the account cannot send."""
    ca_file: str = ""
    oauth: OAuth | None = None
    timeout: float = 8.0
    """Seconds that a server may stay silent."""

    @property
    def imap(self) -> Server | None:
        return Server.parse(self.mailbox, "imaps") if "://" in self.mailbox else None

    @property
    def identity(self) -> str:
        """The same however the mailbox is named."""
        return self.imap.identity if self.imap else str(Path(self.mailbox).expanduser().resolve())


def check_name(name: str) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name):
        raise ElvisError(
            "An account's name takes small letters, digits and underscores. Try 'home' or 'work'."
        )
    if (MAILBOXES / name).is_dir():
        raise ElvisError(f"'{name}' is a sample's name. Choose another.")


def check_address(address: str) -> None:
    if not PLAIN_ADDRESS.fullmatch(address):
        raise ElvisError("That is not an e-mail address. Write it as name@example.com.")


def saved_accounts() -> dict[str, Account]:
    path = _path()
    try:
        saved = json.loads(path.read_bytes())
        if saved["format"] != FORMAT:
            raise ElvisError(f"{path} was written by another version of ELVIS. Upgrade ELVIS.")
        return {
            entry["name"]: Account(**entry | {"oauth": entry["oauth"] and OAuth(**entry["oauth"])})
            for entry in saved["accounts"]
        }
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise ElvisError(f"Cannot read {path}: {error.strerror}. Check its owner.") from None
    except (ValueError, KeyError, TypeError):
        raise ElvisError(
            f"{path} is damaged. Mend it, or delete it and add the accounts again."
        ) from None


def save_accounts(accounts: dict[str, Account]) -> None:
    saved = {"format": FORMAT, "accounts": [asdict(account) for account in accounts.values()]}
    try:
        write_private(_path(), json.dumps(saved, indent=2).encode())
    except OSError as error:
        raise ElvisError(f"Cannot write {_path()}: {error.strerror}. Check the folder.") from None


def _path() -> Path:
    return user_folder("config") / "accounts.json"
