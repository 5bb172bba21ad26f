"""Links and e-mail addresses."""

import re
from urllib.parse import urlsplit

from elvis.speech.spoken.rule import rule

LINK = re.compile(
    r"(?i)(?<![a-z0-9@.])(?:(?:https?|ftp)://|www\.(?=\w))[^\s<>\"\]\[\u3000-\u303f]*"
    r"[^\s<>\"\]\[\u3000-\u303f.,;:!?)'*]"
    r"|(?<![\w@./-])(?:[a-z0-9-]{1,63}\.){1,5}(?:com|org|net|edu|gov|io|ly|co\.uk)/"
    r"[^\s<>\"]*[^\s<>\".,;:!?)]"
)
ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")

_COUNTRY_SECOND_LEVELS = {"ac", "co", "com", "edu", "go", "gov", "ne", "net", "or", "org"}
_ADDRESS_SIGNS = str.maketrans(
    {"@": " at ", ".": " dot ", "_": " underscore ", "-": " dash ", "+": " plus "}
)


def site(link: str) -> str:
    """The name of the site that a link really leads to, such as "example.co.uk"."""
    try:
        host = urlsplit(link if "://" in link[:8] else f"//{link}").hostname or ""
    except ValueError:
        host = ""
    labels = host.strip(".").split(".")
    if labels[-1].isdecimal():
        return host
    has_country = len(labels) > 2 and len(labels[-1]) == 2 and labels[-2] in _COUNTRY_SECOND_LEVELS
    return ".".join(labels[-3 if has_country else -2 :]) or "a link"


RULES = (
    (LINK, lambda found: site(found[0]).replace(".", " dot ")),
    rule(r"(?i)\bmailto:", ""),
    (ADDRESS, lambda found: found[0].translate(_ADDRESS_SIGNS)),
)
