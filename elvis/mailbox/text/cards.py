"""Skips the business card under a name. In doubt a line is spoken."""

import re
from itertools import takewhile

from elvis.mailbox.text.lines import Line, is_sentence, skip

MAX_LINES = 20
_CLOSING = re.compile(
    r"(?i)(?:(?:with )?(?:very )?(?:best|kind|kindest|warm|warmest|many) )?(?:regards|wishes"
    r"|thanks(?: again| so much)?|thank you|cheers|best|warmly|respectfully|sincerely"
    r"|yours(?: \w+)?|sincerely yours|all the best|thanks (?:and|&) (?:best )?regards"
    r"|br|(?:mit )?(?:\w+ )?gr[uü](?:ß|ss)e?n?|(?:bien )?cordialement|bien à vous|(?:un )?saludos?"
    r"|atentamente|atenciosamente|(?:cordiali|distinti) saluti|met vriendelijke groet(?:en)?"
    r"|med v[äe]nn?lig h\w+|pozdrawiam|с уважением)[,.!]?"
)
PERSON = re.compile(r"(?:[^\W\d_a-z][\w'’.,*-]*(?: |$)|(?:van|von|de|der) ){1,5}(?:[|(].*)?")
_RULE = re.compile(r"[-_=*~ ]{2,}")
CONTACT = re.compile(
    r"(?<![\w-])(?!\d{4}-\d\d-|[1-9]\d{6})\d(?:[ ()./-]{0,2}\d){6}|\w@\w|www\.|https?:"
    r"|\b(?:Senior|Manager|Director|Engineer|President|Officer|Professor|Founder|CEO|Head of"
    r"|Handler|Accountant|Solicitor|Architect|Scientist|Researcher|Technician|Editor|Lead|Owner"
    r"|Assistant|Lecturer|Teacher|Partner|Advis[eo]r|Developer|Designer|Supervisor|Representative"
    r"|Coordinator|Consultant|Specialist|Analyst|Associate|Executive|Administrator|Secretary"
    r"|Support|Sales|Team|Department|University|Ltd|Inc|LLC|LLP|GmbH)\b"
)
_LINKING_WORDS = re.compile(r"\b(?:of|and|for|on|in|at|the|de|du|des|et|und|für|y)\b")
_PERSONAL = re.compile(
    r"(?i)\b(?:i|me|my|you|your|please|call|ring|order|ref|reference)\b(?![.@/-])|[$£€]|\d:\d\d"
)
_POINTS_TO_CARD = re.compile(
    r"(?i)\b(?:new|my|our) (?:\w+ )?(?:address|number|details)\b"
    r"|\b(?:address|number|details)\b.{0,20}\bbelow"
)


def skip_card(passage: list[Line], sender: str) -> None:
    """Keeps the closing, the name and any sentence, and skips the business card under the name."""
    if any(_POINTS_TO_CARD.search(line.text) for line in passage[-MAX_LINES:]):
        return
    for number in range(max(len(passage) - MAX_LINES, 0), len(passage) - 2):
        above, name = passage[number].text, passage[number + 1].text.strip("*-~ ")
        card = list(takewhile(_fits_a_card, passage[number + 2 :]))
        is_card = any(CONTACT.search(line.text) for line in card)
        if (
            is_card
            and len(name) < 80
            and _belongs(card[0], name, sender)
            and _signs(above, name, card[0].text, sender)
        ):
            skip(card)
            return


def _signs(above: str, name: str, below: str, sender: str) -> bool:
    """Whether a name ends the letter, rather than stands in a list or a heading."""
    is_senders = name.casefold() == sender.casefold() or len(shared_words(name[:30], sender)) > 1
    if _CLOSING.fullmatch(above.partition(" / ")[0]):
        # "Thanks" with no comma may end a paragraph above a heading.
        is_sure = (
            above.endswith(",")
            or not above.lower().startswith("thank")
            or shared_words(name, sender)
        )
        is_name = is_senders or PERSON.fullmatch(name)
        return bool(is_sure and is_name)
    if not is_senders or is_sentence(name, 2):
        return False
    is_closing = above.endswith(",") and len(above.split()) <= 4
    is_set_off = (
        is_closing or _RULE.fullmatch(above) or (" " not in above and shared_words(above, name))
    )
    return bool(is_set_off or (above.endswith((".", "!", "?")) and CONTACT.search(below)))


def shared_words(one: str, other: str) -> set[str]:
    return set(re.findall(r"\w\w+", one.casefold())) & set(re.findall(r"\w+", other.casefold()))


def _fits_a_card(line: Line) -> bool:
    text = line.text
    is_prose = is_sentence(_LINKING_WORDS.sub("", text), 3) or _PERSONAL.search(text)
    return not (is_prose or text.endswith(":") or (text.endswith(".") and is_sentence(text)))


def _belongs(first: Line, name: str, sender: str) -> bool:
    """After a gap, a heading or a stranger's name begins details that are being passed on."""
    is_own = CONTACT.search(first.text) or shared_words(first.text, f"{name} {sender}")
    return bool(is_own or not first.apart)
