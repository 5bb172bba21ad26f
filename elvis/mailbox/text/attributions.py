"""Finds the line that introduces a quotation, such as "On Monday, Ann wrote:"."""

import re

from elvis.mailbox.text.lines import Line, is_sentence

MAX_LENGTH = 400
MAX_LINES = 3

_WROTE = re.compile(
    r"(?i)\b(?:wrote|writes|schrieb|a écrit|escribió|escribio|ha scritto|scrisse|escreveu|schreef"
    r"|geschreven|skrev|kirjoitti|napisał\w*|pisze|napsal\w*|napísal\w*|napisao|írta|a scris|yazdı"
    r"|написал\w*|написав|пишет|пише|έγραψε|đã viết|menulis|va escriure|כתב\w*|كتب)\b"
    r"|写道|寫道|書きました|のメッセージ|のメール|작성|เขียนว่า"
)
_DATE = re.compile(r"(?<!\d)(?:(?:19|20)\d\d|\d\d?[./-]\d\d?[./-]\d\d)(?!\d)")
_ADDRESS = re.compile(r"@\S{1,200} ?>")
_TIME = re.compile(r"\d[:.h]\d\d(?!\d)")
_ENDS_AS_ONE = re.compile(r"(?:[:：]|wrote ?(?:\.\.\.|…|-+)|<\S{1,64}@\S{1,200}>)\**$")
_OPENER = re.compile(
    r"(?i)[-*> ]*(?:(?:on|at|am|le|el|il|op|em|den|dne|dňa|w dniu|på|pe|în|vào|pada|στις)\b"
    r"|[^\W\d]{0,12}[.,]{0,2} ?\d|quoting|in a message dated)"
    r"|.{0,60}@\S{1,200}> (?:\[|schrieb|skrev|napisał|ezt|于|於)"
)
# Some programs start the attribution on the sender's last line.
_RUN_IN = re.compile(
    r"(?<=\S) ?(?<![A-Z-] )On (?=(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)\w*,? )?"
    r"(?:[A-Z][a-z]{2,8} \d\d?,? \d{4}|\d\d? [A-Z][a-z]{2,8},? \d{4}|\d\d?/\d\d?/\d\d))"
)


def is_attribution(text: str) -> bool:
    """Enough, given that a quotation follows."""
    if len(text) > MAX_LENGTH or not _ENDS_AS_ONE.search(text):
        return False
    dated = bool(_DATE.search(text))
    is_brief = len(text.split()) <= 5 and not re.match(r"(?i)(as|but|and|so|when|i|you)\b", text)
    if _WROTE.search(text):
        has_details = dated or "@" in text or bool(re.match(r"On \w+,? ", text))
        return is_brief or (has_details and not _holds_a_sentence(text))
    is_quoting = text.startswith(("Quoting ", "Zitat von ", "Citando ", "Excerpts from "))
    # In a language whose verb is unknown, a full date with a time or an address gives it away.
    is_stamped = _ADDRESS.search(text) or (_TIME.search(text) and not is_sentence(text, 5))
    return is_quoting or bool(dated and is_stamped and _is_framed(text))


def is_sure_attribution(text: str) -> bool:
    """Enough on its own: nobody but a mail program writes so."""
    is_exact = _ADDRESS.search(text) or (_DATE.search(text) and ("@" in text or _TIME.search(text)))
    has_form = text.rstrip("*- ").endswith((":", "：", "wrote")) and (
        _WROTE.search(text) or re.search(r"@\S+ ?> ?:$", text)
    )
    return bool(is_exact and has_form) and is_attribution(text)


def _is_framed(text: str) -> bool:
    return bool(_OPENER.match(text) or (_TIME.search(text) and text.endswith(">:")))


def _holds_a_sentence(text: str) -> bool:
    """Tells the sender's "That is wrong. In 2019 you wrote:" from a program's words."""
    return bool(re.search(r"[a-z]{5}[.!?] [A-Z]|(?<!\d, )\b(?:I|you|we|he|she|they) wrote", text))


def is_groupwise_attribution(line: Line) -> bool:
    """It stands between ">>>" and ">>>", above history that has no marks."""
    return line.depth == 3 and line.text.endswith(">>>") and bool(_TIME.search(line.text))


def split_run_in(line: Line) -> list[Line]:
    """Some programs go on with the quotation on the attribution's line."""
    verb = _WROTE.search(line.text, 0, MAX_LENGTH) if "@" in line.text[:MAX_LENGTH] else None
    if verb and line.text.startswith(": ", verb.end()):
        attribution, quoted = line.text[: verb.end() + 1], line.text[verb.end() + 2 :]
        if (
            _OPENER.match(attribution)
            and _DATE.search(attribution)
            and is_sure_attribution(attribution)
        ):
            return [Line(attribution, line.depth), Line(quoted, line.depth)]
    tail = max(len(line.text) - MAX_LENGTH, 0)
    found = _RUN_IN.search(line.text, tail) if "wrote:" in line.text[-8:] else None
    if not found or not re.search(r"\w", line.text[: found.start()]):
        return [line]
    own, attribution = line.text[: found.start()], line.text[found.start() :].strip()
    return [Line(own, line.depth), Line(attribution, line.depth)]


def attribution_end(lines: list[Line], start: int) -> int | None:
    """Where an attribution that begins at `start` ends. Programs wrap it over up to three lines."""
    first = lines[start].text
    if is_attribution(first):
        is_cut_short = first.endswith(">") and start + 1 < len(lines)
        return start + 2 if is_cut_short and _WROTE.match(lines[start + 1].text) else start + 1
    is_dated = _DATE.search(first) and (_TIME.search(first) or "<" in first or len(first) > 55)
    is_opening = _OPENER.match(first) or _ADDRESS.search(first[:80]) or first.endswith("<")
    if not (is_dated and is_opening) or re.search(r"[a-z]{3}[.!?]$", first):
        return None
    text = first
    for end, line in enumerate(lines[start + 1 : start + MAX_LINES], start + 2):
        starts_its_own = _OPENER.match(line.text) and re.search(r"\b(19|20)\d\d\b", line.text)
        if not line.text or line.depth != lines[start].depth or starts_its_own:
            return None
        text += f" {line.text}"
        if is_attribution(text) and not text.endswith(">"):
            return end
    return None
