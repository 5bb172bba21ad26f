"""Tells from the headers what kind of sender wrote a message, and whether to believe its name.

A sender is an address. Its display name, its domain and its list are only ways to refer to it.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from email.message import Message
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple, Protocol

from elvis.mail.text import headers
from elvis.mail.text.headers import site
from elvis.tts.text_normalization.words import romanized

# Only ticket systems, code hosts and other programs write these.
_PROGRAM_HEADERS = (
    *("x-github-reason", "x-gitlab-project", "x-gitlab-notificationreason", "x-gitea-reason"),
    *("x-jira-fingerprint", "x-bugzilla-reason", "x-gerrit-messagetype", "x-redmine-project"),
    *("x-phabricator-sent-this-message", "x-zendesk-from-account-id", "x-rt-ticket", "rt-ticket"),
    *("x-discourse-post-id", "x-cron-env", "x-failed-recipients", "x-autoreply"),
)
# Only the tools that send campaigns write these.
_CAMPAIGN_HEADERS = (
    "x-campaign",
    "x-campaignid",
    "x-campaign-id",
    "x-rpcampaign",
    "x-beehiiv-type",
)
HEADERS = (
    *("from", "sender", "reply-to", "subject", "date", "received", "authentication-results"),
    *("list-id", "list-post", "list-unsubscribe", "precedence", "auto-submitted", "in-reply-to"),
    *_PROGRAM_HEADERS,
    *_CAMPAIGN_HEADERS,
)
"""All that this module reads. Their order and their repeats matter to `failed_check`."""

# The words of an address, its subdomains and its display name that tell what it is for.
_NOTIFYING = re.compile(
    r"\b(notif\w*|notices?|alerts?|security|accounts?|billing|invoices?|receipts?|orders?|"
    r"payments?|statements?|ship\w*|tracking|delivery|bookings?|reservations?|confirm\w*|"
    r"verif\w*|fraud|calendar|"
    r"tickets?|issues?|jira|bugs?|bugzilla|git(hub|lab)?|builds?|ci|reviews?|comments?|"
    r"reminders?|invit\w+|support|help\w*|services?|daemon|postmaster|automated|system|bot|"
    r"portal|messag\w+|events?|status|monitor\w*|\w*alerts|e?bills?|tracking\w+|tasks?|mentions?)\b"
)
_PUBLISHING = re.compile(
    r"\b(news(?!om)\w*|\w*letters?|digests?|weekly|daily|monthly|briefing|bulletin|editors?|magazine|"
    r"promo\w*|offers?|deals?|marketing|campaigns?|sales?|specials|stories|recommendations?)\b"
)
_PUBLISHERS = re.compile(r"\b(substack|beehiiv|buttondown|ghost|mcsv|mailchimpapp|ccsend)\.")
_OFFER = re.compile(
    r"(?i)\d ?% off\b|\bsave (up to|\W?\d)|\b(sale|deals?|coupons?|discounts?|half price|"
    r"free shipping|newsletter|edition|this week)\b"
)
_UNATTENDED = re.compile(r"no.?reply|not.?reply|no.?responder|mailer.daemon")
_ROLES = re.compile(r"\b(team|customer|care|info|admin\w*|office|desk|hr|it|hello|contact|the)\b")
# A subject about the reader's own affairs, or with the number of a ticket or an order.
_PERSONAL_BUSINESS = re.compile(
    r"(?i)\byour (?:[\w.'’-]+ ){0,3}(order|account|password|receipt|invoice|payment|bill|code|"
    r"statement|booking|reservation|flight|trip|ride|package|parcel|delivery|appointment|ticket|"
    r"request|subscription|application|prescription|refund|card|review|results?|policy)s?\b|"
    r"\b(security alert|sign-?in|log-?in|verif(y|ication)|action (required|needed)|reminder|"
    r"confirm(ed|ation)?|receipt|invoice|(has|was|been) (shipped|delivered)|overdue|expir\w+|"
    r"(mentioned|assigned|invited|tagged|sent|messaged) you|commented|replied|shared|requested|"
    r"invitation|you have|new (message|comment|reply)|unread|due|cancell?ed|rescheduled)\b|"
    r"\b(ticket|case|order|request|pr|incident) ?#? ?\d|[(\[]#\d|"
    r"(?-i:\b(?!COVID)[A-Z]{2,10}-\d)"
)
# Weaker signs of the same: somebody did something, or something is ready or is the reader's.
_ACTIVITY = re.compile(
    r"^(?:[\[(].{1,40}[])] )?(?:[A-Z][\w.'-]* ){1,3}(?:[a-z]+ed|set|sent|left|made|wrote|paid) |"
    r"(?i:\b(your|(is|are) (now )?(ready|available)|(has|have) been)\b)"
)
# Anyone can have an address at these, so they say nothing of who wrote.
_PUBLIC_PROVIDERS = re.compile(
    r"(gmail|googlemail|outlook|hotmail|live|msn|yahoo|ymail|aol|icloud|me|mac|proton|protonmail|"
    r"pm|gmx|web|mail|fastmail|zoho|yandex|qq|comcast)\."
)
_HOP = re.compile(r"(?i)\s*(?:from\s+(\S+).*?)?\bby\s+([\w.:-]+)")
_COMMENT_OR_QUOTE = re.compile(r'"(?:[^"\\]|\\.)*"|\((?:[^()\\]|\\.)*\)')
_RESULT = re.compile(r"(?:^|;)\s*(dmarc|dkim|spf)\s*=\s*(\w+)")
_MICROSOFT = {"outlook.com", "office365.com"}
_MAX_TRACE = 30


class SenderKind(StrEnum):
    """What wrote a message."""

    PERSON = "person"
    NOTIFICATION = "notification"
    """A program, about the reader's own affairs: a receipt, a ticket, a request for review."""
    NEWSLETTER = "newsletter"
    """The same for every reader: news, offers and digests."""
    LIST = "list"
    """A person, through a mailing list."""


class HasSender(Protocol):
    """The part of an envelope that says who sent it."""

    @property
    def sender(self) -> str: ...
    @property
    def address(self) -> str: ...
    @property
    def kind(self) -> SenderKind: ...
    @property
    def failed_check(self) -> bool: ...


class _Signs(NamedTuple):
    """What a sender's name and address say of it."""

    notifies: bool
    publishes: bool
    is_unattended: bool
    is_personal: bool
    is_brand: bool


def kind(message: Message) -> SenderKind:
    """Newsletters are deleted by the dozen, so whatever is in doubt is something else."""
    present = {name.lower() for name in message}

    def value(name: str) -> str:
        return headers.raw_header(message, name).lower() if name in present else ""

    signs = _signs(*headers.sender(message))
    if not present.isdisjoint(_PROGRAM_HEADERS):
        return SenderKind.NOTIFICATION
    if "mailto:" in value("list-post"):
        return SenderKind.NOTIFICATION if signs.is_unattended else SenderKind.LIST
    is_automatic = value("auto-submitted") not in {"", "no"}
    is_program = is_automatic or signs.is_unattended or signs.notifies
    is_listed = "list-id" in present or value("precedence") == "list"
    is_bulk = is_listed or "list-unsubscribe" in present or value("precedence") == "bulk"
    if not (is_bulk or is_program or signs.is_brand):
        return SenderKind.PERSON
    subject = headers.header(message, "subject")
    is_answer = "in-reply-to" in present or subject.lower().startswith("re:")
    is_campaign = not present.isdisjoint(_CAMPAIGN_HEADERS) or _PUBLISHERS.search(value("list-id"))
    is_published = bool(signs.publishes or is_campaign)
    is_post = (
        is_listed and not signs.is_brand and (subject[:1] == "[" or value("precedence") == "list")
    )
    if not is_program and (is_answer or ((signs.is_personal or is_post) and not is_published)):
        return SenderKind.LIST if is_listed else SenderKind.PERSON
    if signs.notifies or is_answer or _PERSONAL_BUSINESS.search(subject):
        return SenderKind.NOTIFICATION
    if not (is_bulk or is_program):
        return SenderKind.PERSON
    is_sure = is_published or (is_bulk and _OFFER.search(subject))
    is_doubtful = is_program or _ACTIVITY.search(subject) or subject[:1] in {"[", "("}
    return SenderKind.NOTIFICATION if is_doubtful and not is_sure else SenderKind.NEWSLETTER


@lru_cache(maxsize=4096)
def _signs(name: str, address: str) -> _Signs:
    local, _, host = address.lower().rpartition("@")
    local, domain, names = local.partition("+")[0], site(host), _own_words(name)
    given = _words(name).partition(" ")[0]
    is_personal = len(names) > 1 and given not in domain and any(one in local for one in names)
    is_role = bool(_ROLES.fullmatch(local))
    # A person's subdomain names their department.
    words = _words(local if is_personal else f"{local} {host.removesuffix(domain)}")
    return _Signs(
        notifies=bool(_NOTIFYING.search(words)),
        publishes=bool(_PUBLISHING.search(f"{words} {name.lower()}") or _PUBLISHERS.match(domain)),
        is_brand=bool(given) and (given in domain or (is_role and given in host)),
        is_unattended=bool(_UNATTENDED.search(local)),
        is_personal=is_personal or (host == domain and bool(_PUBLIC_PROVIDERS.match(domain))),
    )


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+", text.casefold()))


def is_unattended(address: str) -> bool:
    """Whether the address says that nobody reads what is sent to it."""
    return bool(_UNATTENDED.search(address.lower().rpartition("@")[0]))


def list_name(message: Message) -> str:
    """What its list calls itself (RFC 2919); empty if that is only a serial number."""
    phrase, _, identifier = headers.header(message, "list-id").rpartition("<")
    for name in (phrase.strip('" '), identifier.partition(".")[0].strip("> ")):
        if name and len(name) <= 60 and len(re.findall(r"\d", name)) <= 4:
            return name
    return ""


@lru_cache(maxsize=4096)
def aliases(address: str, list_name: str = "") -> tuple[str, ...]:
    """What a caller may call the sender's domain and list, in lower case."""
    domain = site(address.rpartition("@")[2]) if "@" in address else ""
    names = [] if _PUBLIC_PROVIDERS.match(domain) else [domain.partition(".")[0], domain]
    names += [list_name, list_name.rpartition("/")[2]]
    spoken = (" ".join(re.sub(r"[-_/]", " ", name).lower().split()) for name in names)
    return tuple(dict.fromkeys(filter(None, spoken)))


def via(message: HasSender) -> str:
    """The site of a service that writes under somebody's name, as code hosts do; else empty."""
    return _via(message.sender, message.address) if message.kind is SenderKind.NOTIFICATION else ""


@lru_cache(maxsize=4096)
def _via(name: str, address: str) -> str:
    words, domain = _own_words(name), site(address.rpartition("@")[2])
    initials = "".join(word[0] for word in _words(name).split())
    is_its_own = domain.startswith(f"{initials}.") or any(
        word in address.lower() for word in words if len(word) > 2 or len(words) == 1
    )
    return domain if words and not is_its_own else ""


@lru_cache(maxsize=32_768)  # A turn may go through the whole of a large address book.
def _own_words(name: str) -> tuple[str, ...]:
    """Those that tell this name from others: "Customer Service" has none."""
    words = "" if name == headers.UNKNOWN_SENDER else _words(romanized(name))
    for common in (_NOTIFYING, _PUBLISHING, _UNATTENDED, _ROLES):
        words = common.sub("", words)
    return tuple(sorted(words.split()))


class SenderDirectory:
    """The address that each name in a mailbox usually has."""

    def __init__(self, messages: Iterable[HasSender], known: Collection[str] = ()) -> None:
        """`messages` are newest first. `known` are addresses that the user has written to."""
        self._known = {address.lower() for address in known}
        addresses: dict[tuple[str, ...], dict[str, None]] = defaultdict(dict)
        for message in reversed(list(messages)):
            if message.address and not (message.failed_check or via(message)):
                addresses[_own_words(message.sender)][message.address.lower()] = None
        # Seniority decides, not number: a stranger can send any number of messages.
        self._usual = {
            name: next((one for one in seen if one in self._known), next(iter(seen)))
            for name, seen in addresses.items()
        }

    def usual_address(self, message: HasSender) -> str:
        """Where a known name stands on a strange address, the address that it usually has."""
        name, address = _own_words(message.sender), message.address.lower()
        usual = self._usual.get(name, address)
        if not name or address == usual or address in self._known:
            return ""
        domain = site(address.rpartition("@")[2])
        is_same_house = domain == site(usual.rpartition("@")[2])
        if message.failed_check:
            return usual
        # Many people share one given name, and a firm writes from many addresses.
        is_given_name = len(name) == 1 and name[0] not in usual.rpartition("@")[2]
        if via(message) or is_given_name or (is_same_house and not _PUBLIC_PROVIDERS.match(domain)):
            return ""
        return usual


def failed_check(message: Message) -> bool:
    """Whether the receiving server found that the message is not from the domain that it names.

    A pass is never reported, since a sender can plant one where the server checks nothing.
    """
    if "fail" not in "".join(_values(message, "authentication-results")).lower():
        return False
    results: list[tuple[str, str]] = []
    for text in _own_results(message):
        # The first word on each method stands, so nothing planted further down can overrule it.
        decided = {method for method, _ in results}
        results += [found for found in _RESULT.findall(text) if found[0] not in decided]
    if ("dmarc", "fail") in results or ("dmarc", "pass") in results:
        return ("dmarc", "fail") in results
    # Forwarding breaks SPF, but leaves a signature whole.
    return ("spf", "fail") in results and ("dkim", "pass") not in results


def _values(message: Message, name: str) -> Iterator[str]:
    return (str(value) for key, value in message.raw_items() if key.lower() == name)


def _own_results(message: Message) -> Iterator[str]:
    """The receiving server's Authentication-Results (RFC 8601), without comments.

    Servers add headers at the top, so all above the hop from outside is theirs. Some, as Gmail,
    write theirs just below that hop: there they count if they bear the server's name, and none
    stands above.
    """
    receivers: set[str] = set()
    is_inside, has_written = True, False
    names = ("received", "authentication-results")
    trace = [(key.lower(), value) for key, value in message.raw_items() if key.lower() in names]
    for name, value in trace[:_MAX_TRACE]:
        text = _without_comments(" ".join(str(value)[: headers.MAX_HEADER_CHARACTERS].split()))
        if name == "received":
            if not is_inside:
                return
            if hop := _HOP.match(text):
                receivers.add(site(hop[2]))
                is_inside = _is_internal(hop[1] or "", receivers)
            continue
        server = text.partition(";")[0].strip().partition(" ")[0]
        # Microsoft leaves out the server's name.
        claimed = _MICROSOFT if "=" in server else {site(server)}
        if not is_inside and (has_written or not claimed & receivers):
            return
        has_written = is_inside
        yield text


def _is_internal(host: str, receivers: set[str]) -> bool:
    is_local = "." not in host or host.endswith((".internal", ".local", ".localdomain"))
    return is_local or host == "[127.0.0.1]" or site(host) in receivers


def _without_comments(text: str) -> str:
    """Comments and quoted strings repeat what the sender wrote, which may look like a result."""
    for _ in range(3):
        text = _COMMENT_OR_QUOTE.sub(" ", text)
    return text.lower()
