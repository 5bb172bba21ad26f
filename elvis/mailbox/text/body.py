"""Puts together what is said for a message."""

import logging
from collections import Counter
from collections.abc import Callable
from email.message import Message

from elvis.mailbox.store import Body, MailError
from elvis.mailbox.text import bounces, headers, invitations
from elvis.mailbox.text.disclaimers import without_disclaimers
from elvis.mailbox.text.footers import without_footers
from elvis.mailbox.text.history import introduction, mark_history
from elvis.mailbox.text.limits import Budget, OverLimitError
from elvis.mailbox.text.lines import ENCRYPTED, Line, plain_lines
from elvis.mailbox.text.paragraphs import tidied, unwrapped
from elvis.mailbox.text.parts import Contents, contents, is_signed
from elvis.mailbox.text.signatures import without_signatures
from elvis.mailbox.text.thread import Thread
from elvis.speech.spoken.characters import printable

EMPTY = "This message is empty."
_OPAQUE = "This message is signed in a form that I cannot read."
_MAX_NAMED = 8

log = logging.getLogger(__name__)


def read_body(load: Callable[[], Message]) -> Body:
    """There is always something to say. Only the store's troubles are raised."""
    try:
        message = load()
        lines = _message_lines(message, Budget())
        text, whole = _joined([line for line in lines if not line.skipped]), _joined(lines)
        return Body(text or whole or EMPTY, whole or EMPTY, headers.reply_address(message))
    except MailError:
        raise
    except OverLimitError as limit:
        reason = str(limit)
    except Exception as error:  # Strangers write the input of four parsers here.
        log.debug("A message could not be read: %s", type(error).__name__)
        reason = "it is damaged"
    said = f"I cannot read this message, because {reason}."
    return Body(said, said, "")


def _joined(lines: list[Line]) -> str:
    return "\n".join(filter(None, (tidied(printable(line.text)) for line in lines)))


def _message_lines(message: Message, budget: Budget) -> list[Line]:
    found = contents(message, budget)
    written = [line for text in found.texts for line in text]
    if bounces.is_bounce(message, found.reports, written):
        bounces.skip_returned_copy(written)
        return [
            Line(bounces.explanation(message, found.reports, written)),
            *_without_small_print(written),
        ]
    thread = Thread.of(message)
    lines = [line for text in found.texts for line in _sifted(text, thread)]
    if not _has_words(lines) and not (found.attachments or found.calendars or found.enclosed):
        # With nothing else to hear, what looked like history or a footer is the message.
        lines = [Line(line.text) for line in lines]
    has_words = _has_words(lines)
    lines = _invitations(found, thread, has_words) + lines
    for part in found.sealed:
        lines.append(Line(_OPAQUE if is_signed(part) else ENCRYPTED))
    for enclosed in found.enclosed:
        lines += introduction(headers.sender(enclosed)[0], headers.header(enclosed, "subject"))
        lines += _message_lines(enclosed, budget)
    if not _has_words(lines) and (found.attachments or found.pictures):
        return [
            Line("This message has no text."),
            *lines,
            _attached(found.attachments + found.pictures),
        ]
    return [*lines, _attached(found.attachments), _attached(found.pictures, skipped=True)]


def _sifted(text: list[Line], thread: Thread) -> list[Line]:
    lines = _without_small_print(mark_history(text, thread), thread.is_bulk)
    return without_signatures(lines, thread.sender)


def _without_small_print(written: list[Line], is_bulk: bool = False) -> list[Line]:
    return without_footers(without_disclaimers(unwrapped(written)), is_bulk)


def _has_words(lines: list[Line]) -> bool:
    return any(tidied(line.text) for line in lines if not line.skipped)


def _invitations(found: Contents, thread: Thread, has_words: bool) -> list[Line]:
    """An invitation often comes twice, and its description again as the message's text."""
    events = dict(event for source in found.calendars for event in invitations.events(source))
    lines = []
    for summary, description in events.items():
        lines += [Line(summary), *([] if has_words else _sifted(plain_lines(description), thread))]
    return lines


def _attached(names: list[str], skipped: bool = False) -> Line:
    if not names:
        return Line("")
    counted = [name if n == 1 else f"{name} ({n} times)" for name, n in Counter(names).items()]
    if len(counted) > _MAX_NAMED:
        counted[_MAX_NAMED - 1 :] = [f"{len(counted) - _MAX_NAMED + 1} more"]
    listed = " and ".join(filter(None, [", ".join(counted[:-1]), counted[-1]]))
    opening = "One attachment" if len(names) == 1 else f"{len(names)} attachments"
    return Line(f"{opening}: {listed}.", skipped=skipped)
