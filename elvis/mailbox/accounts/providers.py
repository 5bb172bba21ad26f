"""Settings of the large providers, from their documentation."""

from dataclasses import dataclass
from urllib.parse import urlsplit


@dataclass(frozen=True)
class Provider:
    domains: tuple[str, ...]
    imap_host: str
    smtp: str
    takes_passwords: bool = True
    oauth: tuple[str, str, str] | None = None
    """The address for consent, the address for tokens, and the scope."""


_MICROSOFT = "https://login.microsoftonline.com/common/oauth2/v2.0"

PROVIDERS = (
    Provider(
        ("gmail.com", "googlemail.com"),
        "imap.gmail.com",
        "smtps://smtp.gmail.com",
        oauth=(
            "https://accounts.google.com/o/oauth2/v2/auth?access_type=offline&prompt=consent",
            "https://oauth2.googleapis.com/token",
            "https://mail.google.com/",
        ),
    ),
    *(
        Provider(
            domains,
            "outlook.office365.com",
            smtp,
            takes_passwords=False,
            oauth=(
                f"{_MICROSOFT}/authorize",
                f"{_MICROSOFT}/token",
                "offline_access https://outlook.office.com/IMAP.AccessAsUser.All "
                "https://outlook.office.com/SMTP.Send",
            ),
        )
        for domains, smtp in [
            ((), "smtp://smtp.office365.com"),
            (("outlook.com", "hotmail.com", "live.com", "msn.com"), "smtp://smtp-mail.outlook.com"),
        ]
    ),
    Provider(("yahoo.com",), "imap.mail.yahoo.com", "smtps://smtp.mail.yahoo.com"),
    Provider(("icloud.com", "me.com", "mac.com"), "imap.mail.me.com", "smtp://smtp.mail.me.com"),
    Provider(("fastmail.com",), "imap.fastmail.com", "smtps://smtp.fastmail.com"),
)


def provider_of(address: str, imap_host: str | None = None) -> Provider | None:
    """Once the server is known it decides, since a firm's own domain may be hosted anywhere."""
    domain = address.rpartition("@")[2].lower()
    hosts = [one for one in PROVIDERS if imap_host in {None, one.imap_host}]
    by_host = hosts[0] if hosts and imap_host else None
    return next((one for one in hosts if domain in one.domains), by_host)


def files_sent_mail(smtp: str) -> bool:
    """Whether this SMTP server itself puts a copy in the Sent folder."""
    host = urlsplit(smtp).hostname or ""
    return host.startswith(("smtp.", "smtp-mail.")) and host.endswith(
        (".gmail.com", ".googlemail.com", ".office365.com", ".outlook.com")
    )
