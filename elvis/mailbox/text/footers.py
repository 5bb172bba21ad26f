"""Skips what servers and lawyers add: disclaimers, warnings, and the feet of lists and mailings."""

import re

from elvis.mailbox.text.lines import Line, skip

_MAX_LENGTH = 3000
_THIS_MAIL = re.compile(
    r"(?i)\b(?:this|the) (?:electronic )?(?:e-?mail|message|communication|transmission|information)"
    r"|\bintended recipient|\bdiese (?:e-?mail|nachricht)|\bce (?:message|courriel)"
    r"|\beste (?:mensaje|correo|e-?mail)|\besta mensagem|\bquest[oa] (?:messaggio|e-?mail)"
    r"|\b(?:dit|deze) (?:bericht|e-?mail)|\bany (?:unauthori[sz]ed|views|review)"
)
_LEGAL_TERMS = [
    re.compile(term, re.IGNORECASE)
    for term in (
        r"confiden[tc]i|vertraulich|riservat|vertrouwelijk",
        r"privileg|privilég|proprietary|rechtlich geschützt|protected (?:by|from)",
        r"intended (?:\w+ ){0,2}(?:recipient|addressee|solely|only|exclusively|for the)|addressee"
        r"|adressat|empfänger|destinata|geadresseerde",
        r"in error|by mistake|irrtümlich|par erreur|por error|per errore|por engano|abusievelijk",
        r"(?:notify|contact|inform|advise) (?:us|the (?:sender|system))|absender|expéditeur"
        r"|remitente|mittente|afzender",
        r"prohibit|forbidden|unlawful|unauthori[sz]ed|nicht gestattet|interdit|prohibid|vietat",
        r"disclos|disseminat|distribution|weitergabe|diffusion|divulga",
        r"(?:delete|destroy) (?:it|this|the|all)|vernichten|détruire",
        r"virus|malware",
        r"liabilit|liable|responsibility|haftung|responsabilit",
        r"(?:views|opinions) (?:\w+ ){0,2}(?:expressed|presented)",
        r"necessarily (?:represent|reflect|those)",
    )
]
_MIN_TERMS = 3
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z])")
_HEADING = re.compile(
    r"(?i)\W*(?:(?:legal |e-?mail )?disclaimer|(?:confidentiality|important|legal) (?:notice|note)"
    r"|caution|notice)\W*"
)
_BOILERPLATE = re.compile(
    r"(?i)\W{0,6}(?:"
    r"you(?: are|['’]re| have)? receiv(?:ed|ing) this (?:\w+ ){0,2}because"
    r"|this (?:e-?mail|message) was sent to \S+@"
    r"|to (?:unsubscribe|stop receiving|post to this group|view this discussion)"
    r"|unsubscribe(?:\W*$| ?[|:·•(<]| from (?:this|these|our|all)| here| or | http)"
    r"|(?:if you )?(?:no longer|do not|don['’]t) (?:wish|want|like) (?:to (?:receive|get) )?"
    r"(?:these|our|such) .{0,100}(?:unsubscribe|opt.out)"
    r"|click here to unsubscribe|(?:manage|update) (?:your )?(?:e-?mail )?preferences\W*(?:$|or|unsub)"
    r"|(?:view|read|open) (?:this |it )?(?:e-?mail |message )?(?:in (?:your |a )?(?:web )?browser"
    r"|online|as a web ?page)\W*(?:$|http)"
    r"|(?:having )?trouble (?:viewing|reading) this"
    r"|if you(?:['’]re| are) having trouble (?:with|clicking) the .{0,40}button"
    r"|reply to this e-?mail directly(?:,| or) view it on"
    r"|(?:copyright )?(?:©|\(c\) ?\d{4}|copyright \d{4}).{0,100}$|.{0,100}all rights reserved\W*$"
    r"|please consider the environment before printing"
    r"|this (?:e-?mail|message) (?:has been|was) (?:checked|scanned) (?:for|by)"
    r"|no virus found in this|virus-free\.|for (?:more options, visit|additional commands, e-mail)"
    r"|(?:caution|warning|attention|external(?: e-?mail)?)\W{1,4}(?:this (?:e-?mail|message) "
    r"(?:originated|came|is|was sent) from (?:outside|an external)|do not click|external)"
    r"|this (?:e-?mail|message) originated (?:from )?outside|you don['’]t often get e-?mail from"
    r")"
)
_LIST_NAME = re.compile(r"[\w.-]+ mailing list\b")
_ADVERTISER = re.compile(r"(?i)do you yahoo|yahoo! mail|hotmail|\bmsn\b|windows live|sponsored by")
_MAX_BOILERPLATE = 700


def skip_footers(lines: list[Line]) -> list[Line]:
    result = [piece for line in lines for piece in _split_off_disclaimer(line)]
    written = [line for line in result if line.text]
    for number, line in enumerate(written):
        above, below = written[max(number - 1, 0)], written[number + 1 : number + 3]
        if len(line.text) < _MAX_BOILERPLATE and _BOILERPLATE.match(line.text):
            line.skipped = True
            if line.text.endswith((":", "below into your web browser.")):
                skip([link for link in below[:1] if " " not in link.text])
        elif _LIST_NAME.match(line.text) and re.fullmatch(r"[-_]{2,} ?", above.text):
            skip([above, line, *(link for link in below if re.search(r"\w@\w|://", link.text))])
        elif number >= len(written) - 5 and _is_advertisement(written[number:]):
            skip(written[number:])
        elif len(line.text) < 50 and _HEADING.fullmatch(line.text) and below and below[0].skipped:
            line.skipped = True
    return result


def _is_advertisement(last: list[Line]) -> bool:
    text = " ".join(line.text for line in last)
    return text.startswith("_" * 30) and "http" in text and bool(_ADVERTISER.search(text))


def _split_off_disclaimer(line: Line) -> list[Line]:
    """The sender's own sentences may share a paragraph with it."""
    if line.skipped or len(line.text) > _MAX_LENGTH or not _THIS_MAIL.search(line.text):
        return [line]
    if _terms(line.text) < _MIN_TERMS:
        return [line]
    sentences = _SENTENCE_END.split(line.text)
    first = next(n for n, text in enumerate(sentences) if _THIS_MAIL.search(text) or _terms(text))
    own, legal = " ".join(sentences[:first]), " ".join(sentences[first:])
    if re.search(r"\bI\b", legal):
        return [line]
    return [Line(own, line.depth), Line(legal, line.depth, skipped=True)]


def _terms(text: str) -> int:
    return sum(bool(term.search(text)) for term in _LEGAL_TERMS)
