"""Tells quoted history, which is skipped, from answers and forwarded text, which are not."""

import re
from dataclasses import dataclass
from email.message import Message

from elvis.mailbox.text import attributions, headers
from elvis.mailbox.text.header_blocks import header_block, split_run_together
from elvis.mailbox.text.lines import Line, skip

FOLLOWS = "An earlier message follows."

_LIST_TAG = r"(?:\[[^\]]{1,40}\] ?){0,3}"
_REPLY = re.compile(
    rf"(?i){_LIST_TAG}(?:re|aw|sv|antw|r|res|odp|ynt"
    r"|ответ|отв|回复|回覆|答复|返信|답장)(?:\[\d+\])? ?[:：] ?"
)
_FORWARD = re.compile(
    rf"(?i){_LIST_TAG}\[?(?:fwd?|wg|tr|rv|enc|i|vb|vs|vl|pd|doorst|[iİ]lt"
    r"|пересл|转发|轉寄|転送|전달) ?[:：] ?"
    r"|.*\(fwd\)$"
)
_ANSWERS_BELOW = re.compile(
    r"(?i)\b(?:answers?|comments?|responses?|repl(?:y|ies|ied)|notes|answered|responded|see)\b"
    r"[^.!?]{0,40}\b(?:in-?line|below|in (?:red|blue|green|bold|caps|capitals))\b"
)
_PASSES_ON = re.compile(
    r"(?i)\b(?:fyi|forward(?:ed|ing)|below|following|passing|have a look|take a look|thoughts)\b"
    r"|:\s*$"
)
_GREETING = re.compile(r"(?:Hi|Hello|Dear|Hey)(?: [A-Z][\w.]*){0,3},")
_REPLY_ABOVE = re.compile(r"(?i)\W*(?:please )?(?:type your |write )?reply above this line\W*")


@dataclass(frozen=True)
class Thread:
    """What a message's headers say of its place in a conversation."""

    sender: str
    subject_says_reply: bool
    is_reply: bool
    is_forward: bool

    @classmethod
    def of(cls, message: Message) -> "Thread":
        subject = headers.header(message, "subject")
        is_forward = bool(_FORWARD.match(subject))
        says_reply = bool(_REPLY.match(subject))
        is_reply = says_reply or "in-reply-to" in message
        return cls(headers.sender(message)[0], says_reply, is_reply, is_forward)


def mark_history(written: list[Line], thread: Thread) -> list[Line]:
    lines = [
        line
        for whole in written
        for piece in split_run_together(whole)
        for line in attributions.split_run_in(piece)
    ]
    forward = 0 if thread.is_forward else _skip_until_forward(lines, thread)
    return lines[:forward] + _introduced(lines[forward:])


def _skip_until_forward(lines: list[Line], thread: Thread) -> int:
    """Marks history, and returns where forwarded text begins. All from there on is content."""
    quotes_are_history = thread.is_reply
    has_quoted = False
    at = 0
    while at < len(lines):
        line = lines[at]
        if line.depth == 3 and not has_quoted:
            # No quotation begins three deep. If this is no attribution, it is a Python prompt.
            if attributions.is_groupwise_attribution(line):
                return _skip_unmarked(lines, at, thread)
            line.depth = 0
        block = header_block(lines, at) if line.text and not (line.depth and has_quoted) else None
        if block and block.says_forwarded:
            return at
        end = block.end if block else _introduction_end(lines, at, thread)
        if end is None:
            line.skipped |= bool(line.depth) and quotes_are_history
            has_quoted |= bool(line.depth and line.text)
            at += 1
            continue
        line.opens = quotes_are_history = has_quoted = True
        if not line.depth and not _is_quoted_next(lines, end, line.indent):
            return _skip_unmarked(lines, at, thread)
        skip(lines[at:end])
        at = end
    return at


def _introduction_end(lines: list[Line], at: int, thread: Thread) -> int | None:
    if not lines[at].text:
        return None
    if thread.is_reply and _REPLY_ABOVE.fullmatch(lines[at].text[:200]):
        # At the very top, it is a help desk's hint, and the message follows.
        return at + 1 if _next_written(lines, 0) is not lines[at] else None
    end = attributions.attribution_end(lines, at)
    if end is None:
        return None
    is_sure = attributions.is_sure_attribution(" ".join(line.text for line in lines[at:end]))
    following = _next_written(lines, end)
    is_quoted = following is not None and following.depth > 0
    # Any two of the three signs will do.
    return end if is_sure + is_quoted + thread.is_reply >= 2 else None


def _next_written(lines: list[Line], start: int) -> Line | None:
    return next((line for line in lines[start : start + 10] if line.text), None)


def _is_quoted_next(lines: list[Line], start: int, margin: int) -> bool:
    """Some programs quote by indenting or with "|". Such lines are given their depth here."""
    following = _next_written(lines, start)
    if following and not following.depth and not margin and _is_set_off(following):
        for line in lines[start:]:
            line.depth += _is_set_off(line)
    return bool(following and following.depth)


def _is_set_off(line: Line) -> bool:
    return line.indent >= 4 or line.text.startswith("|")


def _skip_unmarked(lines: list[Line], start: int, thread: Thread) -> int:
    """Nothing shows where such history ends, so it is all kept if answers may be in it."""
    own = " ".join(line.text for line in lines[:start] if not line.skipped)
    passes_on = _PASSES_ON.search(own) and not thread.subject_says_reply
    if passes_on or _ANSWERS_BELOW.search(own) or _GREETING.fullmatch(own.strip()):
        return start
    skip(lines[start:])
    if not thread.is_reply and own.strip():
        # It may be a forward whose subject was changed, so the listener is told.
        lines.insert(start, Line(FOLLOWS, opens=True))
    return len(lines)


def _introduced(lines: list[Line]) -> list[Line]:
    """The lines with one sentence in place of each block of headers."""
    result: list[Line] = []
    at = 0
    while at < len(lines):
        if block := header_block(lines, at) if lines[at].text else None:
            written = block.fields.get("from", "").replace("[mailto:", "<").replace("]", ">")
            sender, _ = headers.person(written)
            result += introduction(sender, block.fields.get("subject", ""))
            skip(lines[at : block.end])
        end = block.end if block else at + 1
        result += lines[at:end]
        at = end
    return result


def introduction(sender: str, subject: str) -> list[Line]:
    text = f"Earlier message from {sender}" if sender else "Earlier message"
    return [Line(f"{text}: {subject}" if subject else f"{text}.", opens=True), Line("")]
