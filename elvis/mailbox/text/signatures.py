"""Skips signatures. In doubt a line is spoken: a sentence is never taken for a job title."""

import re
from collections.abc import Iterator

from elvis.mailbox.text.lines import Line, skip

_MAX_LINES = 14
_DEVICE = (
    r"(?:i(?:phone|pad|pod|os)|android|blackberry|samsung|galaxy|huawei|pixel|xperia|nokia|htc"
    r"|(?:smart|cell ?)?phone|tablet|mobile?|device|outlook|windows|yahoo|gmail|aol|proton ?mail"
    r"|sparrow|superhuman|spark|airmail|mailbird|thunderbird|mail"
    r"|messaging|messagerie|telefon\w*|móvil|celular)"
)
_NAME = r"(?:[\w®™&'’!.-]{1,25},? )"
_SENT_FROM = re.compile(
    r"(?i)\W{0,4}(?:sent (?:from|via|with|using|on the)|get|envoyé (?:de|depuis|à partir de|par)"
    r"|télécharger|obtenir|enviado (?:desde|do|de)|obtener|inviato da\w*"
    r"|verzonden (?:vanaf|met|vanuit)"
    r"|verstuurd vanaf|skickat från|sendt fra|wysłane z|отправлено (?:с|из)|gesendet (?:von|mit)"
    r"|(?:diese nachricht wurde )?von(?= meinem)) "
    rf"(?P<what>{_NAME}{{0,6}}{_DEVICE}\b[®™]?(?:,? [\w®™&+'.-]+){{0,7}}?)"
    r"(?: gesendet)?[.,]?(?: ?[(<]?(?:https?:|www\.)\S*)?"
    r"(?:\W{0,3}(?:so )?(?:please |pls )?(?:excuse|pardon|forgive|apologies for) [\w /]{1,40}\.?)?"
)
_SENT_FROM_IN_ASIA = re.compile(rf"(?i)(?:[发發]自我的|나의) ?{_DEVICE}.{{0,6}}|{_DEVICE}から送信")
# Words that a device's name never holds, and a sentence about a device does.
_PROSE = re.compile(
    r"\b(?:is|was|are|it|i|so|but|because|since|as|to|not|you|your|me|this|that|before|after|ready"
    r"|by|back|fixed|today|yesterday|tomorrow|earlier|last|now(?! network))\b"
)
_CLOSING = re.compile(
    r"(?i)(?:(?:with )?(?:best|kind|kindest|warm|warmest|many) )?(?:regards|wishes|thanks|thank you"
    r"|cheers|best|sincerely|yours(?: \w+)?|sincerely yours|all the best|thanks (?:and|&) regards"
    r"|br|(?:mit )?\w+ grü(?:ß|ss)en?|(?:bien )?cordialement|(?:un )?saludos?|atentamente"
    r"|cordiali saluti|met vriendelijke groet(?:en)?|med vänlig hälsning|с уважением)[,.]?"
)
_PERSON = re.compile(r"[-*~ ]{0,2}(?:[^\W\d_a-z][\w'’.,*-]*(?: |$)){1,4}")
_CONTACT = re.compile(
    r"\d(?:[ ().-]{0,2}\d){6}|\w@\w|www\.|https?:"
    r"|\b(?:Manager|Director|Engineer|President|Officer|Professor|Founder|CEO|Ltd|Inc|LLC|GmbH)\b"
)
_LIST_ITEM = re.compile(r"(?:\d{1,2}[.)]|[-*•]) \w")
_POSTSCRIPT = re.compile(r"(?i)\W{0,2}(?:p\.? ?(?:p\.? ?)?s\b|n\.?b\b|btw\b|edit:|update:)")


def skip_signatures(lines: list[Line], sender: str) -> None:
    for passage in _passages(lines):
        skip([line for line in passage if _names_a_device(line.text)])
        passage = [line for line in passage if not line.skipped]
        end = next(
            (n for n, line in enumerate(passage) if _POSTSCRIPT.match(line.text)), len(passage)
        )
        _skip_delimited(passage[:end])
        _skip_contact_details([line for line in passage[:end] if not line.skipped], sender)
        _skip_delimited(passage[end:])


def _passages(lines: list[Line]) -> Iterator[list[Line]]:
    """The written lines still to be spoken, split wherever the writer changes."""
    passage: list[Line] = []
    for line in lines:
        if not line.text:
            continue
        if passage and (line.opens or line.depth != passage[-1].depth):
            yield passage
            passage = []
        if not line.skipped:
            passage.append(line)
    yield passage


def _names_a_device(text: str) -> bool:
    if _SENT_FROM_IN_ASIA.fullmatch(text):
        return True
    found = _SENT_FROM.fullmatch(text) if len(text) < 200 else None
    if not found or _PROSE.search(found["what"].lower()):
        return False
    return not text.lower().startswith("get") or found["what"].startswith(
        ("Outlook for", "BlueMail")
    )


def _skip_delimited(passage: list[Line]) -> None:
    """The standard's mark ends in a space. People use a bare "--" between thoughts too."""
    for number in range(max(len(passage) - _MAX_LINES, 0), len(passage)):
        mark, below = passage[number].text, passage[number + 1 :]
        sentences = sum(_is_sentence(line.text, unfinished_words=9) for line in below)
        is_bare_mark = mark in {"--", "—"} and not sentences and not _goes_on(passage, number)
        if (mark == "-- " and sentences <= 2) or is_bare_mark:
            skip(passage[number:])
            return


def _goes_on(passage: list[Line], mark: int) -> bool:
    """What is below was announced, is a list, or starts with words that are no name."""
    if mark and passage[mark - 1].text.endswith(":"):
        return True
    below = [line.text for line in passage[mark + 1 :]]
    if any(_LIST_ITEM.match(text) and not _CONTACT.search(text) for text in below[1:]):
        return True
    return any(_is_sentence(text, unfinished_words=3) for text in below[:1])


def _skip_contact_details(passage: list[Line], sender: str) -> None:
    """Keeps the closing and the name, and skips the business card below them."""
    for number in range(max(len(passage) - _MAX_LINES, 0), len(passage) - 2):
        closing, name, *card = (line.text for line in passage[number:])
        is_signed = name.strip("*-~ ") == sender or (
            _CLOSING.fullmatch(closing) and len(name) < 50 and _PERSON.fullmatch(name)
        )
        is_card = not closing.endswith(":") and not any(
            _is_sentence(text) or text.endswith(":") for text in card
        )
        if is_signed and is_card and any(_CONTACT.search(text) for text in card):
            skip(passage[number + 2 :])
            return


def _is_sentence(text: str, unfinished_words: int = 4) -> bool:
    small_words = sum(word.rstrip(".,!?").isalpha() and word.islower() for word in text.split())
    return small_words >= (
        2 if text.endswith((".", "!", "?")) else unfinished_words
    ) or text.endswith(("?", "。"))
