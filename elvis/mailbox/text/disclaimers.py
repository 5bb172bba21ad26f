"""Skips legal disclaimers: runs of sentences about the message itself, in set phrases."""

import re

from elvis.mailbox.text.lines import SENTENCE_END, Line, skip

_MAX_LENGTH = 3000
_THIS_MAIL = re.compile(
    r"(?i)\b(?:this|the) (?:electronic )?(?:e-?mail|message|communication|transmission|information)"
    r"|\bintended recipient|\bdiese (?:e-?mail|nachricht)|\bce (?:message|courriel)"
    r"|\beste (?:mensaje|correo|e-?mail)|\besta mensagem|\bquest[oa] (?:messaggio|e-?mail)"
    r"|\b(?:dit|deze) (?:bericht|e-?mail)|\bany (?:unauthori[sz]ed|views|review)"
)
_MEANT_FOR = (
    r"intended (?:\w+ ){0,2}(?:recipient|solely|only|exclusively|for the)|addressee"
    r"|adressat|empfänger|destinata|geadresseerde"
)
_IN_ERROR = (
    r"in error|by mistake|irrtümlich|par erreur|por error|per errore|por engano|abusievelijk"
)
_LEGAL_TERMS = [
    re.compile(term, re.IGNORECASE)
    for term in (
        r"confiden[tc]i|vertraulich|riservat|vertrouwelijk",
        r"privileg|privilég|proprietary|rechtlich geschützt|protected (?:by|from)",
        _MEANT_FOR,
        _IN_ERROR,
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
# People write of confidential matters too, but not of who a message is meant for.
_FORMULA = re.compile(f"(?i){_MEANT_FOR}|{_IN_ERROR}|views|opinions|virus|privileged")
_STOCK_OPENING = re.compile(r"(?i)\bmay (?:contain|be) (?:\w+ ){0,3}(?:confidential|privileged)")
_HEADING = re.compile(
    r"(?i)\W*(?:(?:legal |e-?mail )?disclaimer|(?:confidentiality|important|legal) (?:notice|note)"
    r"|caution|notice)\W*"
)
_PERSONAL = re.compile(r"\bI\b|\?$")


def without_disclaimers(lines: list[Line]) -> list[Line]:
    result: list[Line] = []
    run: list[Line] = []
    for line in lines:
        if run and line.text and not _may_be_legal(line):
            _judge(run)
            run = []
        if not run and (start := _start(line)) is not None:
            # The sender's own sentences may share a paragraph with it.
            run = [above for above in result[-2:] if _HEADING.fullmatch(above.text[:50])]
            result.append(Line(line.text[:start], line.depth))
            line = Line(line.text[start:], line.depth)
            run.append(line)
        elif run:
            run.append(line)
        result.append(line)
    _judge(run)
    return result


def _may_be_legal(line: Line) -> bool:
    is_candidate = not (line.skipped or line.opens) and len(line.text) <= _MAX_LENGTH
    return is_candidate and _terms(line.text) > 0 and not _PERSONAL.search(line.text)


def _start(line: Line) -> int | None:
    """Where the first sentence begins that speaks of the message in legal terms."""
    if line.skipped or len(line.text) > _MAX_LENGTH or not _THIS_MAIL.search(line.text):
        return None
    start = 0
    for sentence in SENTENCE_END.split(line.text):
        if _THIS_MAIL.search(sentence) and _terms(sentence):
            return None if _PERSONAL.search(line.text, start) else start
        start += len(sentence) + 1
    return None


def _judge(run: list[Line]) -> None:
    text = " ".join(line.text for line in run)
    if _terms(text) + bool(_STOCK_OPENING.search(text)) >= _MIN_TERMS and _FORMULA.search(text):
        skip(run)


def _terms(text: str) -> int:
    return sum(bool(term.search(text)) for term in _LEGAL_TERMS)
