"""Sorts a message's parts into text, invitations, enclosed messages and attachments."""

import re
from dataclasses import dataclass, field
from email.message import Message
from email.utils import collapse_rfc2231_value

from elvis.mailbox.text import limits
from elvis.mailbox.text.headers import decoded, raw_header, readable
from elvis.mailbox.text.html import html_lines
from elvis.mailbox.text.lines import Line, plain_lines

_CALENDARS = {"text/calendar", "application/ics"}
_REPORTS = {"message/delivery-status", "message/global-delivery-status"}
_ENCLOSED = {"message/rfc822", "message/global"}
_FOR_MACHINES = re.compile(
    r".*/(x-)?(pkcs7-signature|pgp-signature|rfc822-headers|disposition-notification"
    r"|feedback-report|amp-html|watch-html|applefile)"
)
_SEALED = re.compile(r"multipart/encrypted|application/(x-)?pkcs7-mime")
_IS_HTML = re.compile(r"(?i)\s*<(!doctype html|html)\b")
_POINTS_TO_HTML = re.compile(
    r"(?i)html|browser|online|https?:|plain.text|(mail|e-?mail) (client|reader)"
)
_NEEDS_HTML = re.compile(
    r"(?i)(?:support|display|view|read|enable)\b[^.]{0,50}\bhtml"
    r"|html[ -](?:capable|compatible|enabled)"
)
_MAX_NOTICE_WORDS = 40


@dataclass
class Contents:
    budget: limits.Budget
    texts: list[list[Line]] = field(default_factory=list)
    calendars: list[str] = field(default_factory=list)
    reports: list[str] = field(default_factory=list)
    enclosed: list[Message] = field(default_factory=list)
    attachments: list[str] = field(default_factory=list)
    pictures: list[str] = field(default_factory=list)
    """Those that HTML shows in place, which are mostly logos."""
    sealed: list[Message] = field(default_factory=list)


def is_read(part: Message) -> bool:
    """Whether the content of a part without subparts is needed. If not, it is never fetched."""
    kind = part.get_content_type()
    if kind in _CALENDARS | _REPORTS:
        return True
    is_text = kind in {"text/plain", "text/html", "text/enriched", "text/markdown"}
    is_text = is_text or kind.startswith("multipart/")
    return is_text and (part.get_content_disposition() != "attachment" or not _file_name(part))


def contents(message: Message, budget: limits.Budget) -> Contents:
    texts = [part.get_payload() for part in message.walk() if is_read(part)]
    limits.check_size(sum(map(len, texts)), limits.MAX_TEXT_BYTES)
    found = Contents(budget)
    found.texts = _sort(message, found)
    return found


def _sort(part: Message, found: Contents, in_html: bool = False) -> list[list[Line]]:
    """Returns the part's texts, and files all else in `found`."""
    kind = part.get_content_type()
    if _SEALED.fullmatch(kind):
        found.sealed.append(part)
    elif kind in _REPORTS:
        blocks = [block.raw_items() for block in _subparts(part)]
        fields = "\n".join(f"{name}: {value}" for block in blocks for name, value in block)
        found.reports.append(fields or _text(part))
    elif kind in _ENCLOSED and part.is_multipart():
        found.enclosed += _subparts(part)
    elif _FOR_MACHINES.fullmatch(kind):
        pass
    elif part.is_multipart():
        return _sort_subparts(part, found)
    elif kind in _CALENDARS:
        found.calendars.append(_text(part))
    elif is_read(part):
        return [_lines(part, found.budget)]
    else:
        is_picture = in_html and kind.startswith("image/")
        (found.pictures if is_picture else found.attachments).append(_described(part))
    return []


def _sort_subparts(part: Message, found: Contents) -> list[list[Line]]:
    subtype = part.get_content_subtype()
    each = [_sort(subpart, found, subtype == "related") for subpart in _subparts(part)]
    if subtype == "alternative":
        return _best([texts for texts in each if _written(texts)])
    return [text for texts in each for text in texts]


def _best(alternatives: list[list[list[Line]]]) -> list[list[Line]]:
    """The plain version, unless it is a stand-in for the HTML one."""
    if not alternatives:
        return []
    plain, rich = _written(alternatives[0]), _written(alternatives[-1])
    words, rich_words = len(plain.split()), len(rich.split())
    is_stand_in = rich_words > words * (1.5 if _POINTS_TO_HTML.search(plain) else 4)
    is_notice = words <= _MAX_NOTICE_WORDS and _NEEDS_HTML.search(plain)
    return alternatives[-1 if is_stand_in or is_notice else 0]


def _written(texts: list[list[Line]]) -> str:
    return " ".join(line.text for text in texts for line in text if not line.skipped).strip()


def _subparts(part: Message) -> list[Message]:
    payload = part.get_payload()
    return [sub for sub in payload if isinstance(sub, Message)] if isinstance(payload, list) else []


def _text(part: Message) -> str:
    data = part.get_payload(decode=True)
    return decoded(data, part.get_content_charset()) if isinstance(data, bytes) else ""


def _lines(part: Message, budget: limits.Budget) -> list[Line]:
    text = _text(part)
    if part.get_content_subtype() in {"html", "enriched"} or _IS_HTML.match(text):
        budget.spend(tags=text.count("<"))
        lines = html_lines(text)
    else:
        flowed, tight = (str(part.get_param(name)).lower() for name in ("format", "delsp"))
        lines = plain_lines(text, flowed == "flowed", tight == "yes")
    budget.spend(lines=len(lines), characters=sum(len(line.text) for line in lines))
    return lines


def _file_name(part: Message) -> str:
    # A copy with decoded headers, since the originals may hold bytes in any charset.
    plain = Message()
    for name in ("content-disposition", "content-type"):
        plain[name] = raw_header(part, name)
    written = plain.get_param("filename", "", "content-disposition") or plain.get_param("name", "")
    return re.split(r"[/\\]", readable(collapse_rfc2231_value(written)))[-1][:200]


def _described(part: Message) -> str:
    nameless = {"image": "a picture", "audio": "a recording", "video": "a video"}
    return _file_name(part) or nameless.get(part.get_content_maintype(), "a file with no name")
