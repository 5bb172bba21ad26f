"""Skips what servers add: warnings, advertisements, and the feet of lists and mailings."""

import re

from elvis.mailbox.text.lines import Line, skip

_BOILERPLATE = re.compile(
    r"(?i)\W{0,6}(?:"
    r"you(?: are|['’]re| have)? receiv(?:ed|ing) this (?:(?:e-?mail|message|newsletter) )?because"
    r" (?:you|of your|your e-?mail)\b(?! (?:or someone|\(or|requested|have requested))"
    r"|this (?:e-?mail|message) was sent to \S+@"
    r"|to (?:unsubscribe(?:[,:]| from| send| e-?mail| click| visit)|stop receiving"
    r"|post to this group|view this discussion)"
    r"|unsubscribe(?:\W*$| ?[|:·•(<]| from (?:this|these|our|all)| here| or | http)"
    r"|(?:if you )?(?:no longer|do not|did not|don['’]t) (?:wish|want|like|sign up) "
    r"(?:to (?:receive|get) )?(?:these|our|such|e-?mails) "
    r".{0,100}(?:unsubscribe|opt.out)"
    r"|click here to unsubscribe"
    r"|(?:manage|update) (?:your )?(?:e-?mail )?preferences\W*(?:$|or|unsub)"
    r"|(?:view|read|open) (?:this |it )?(?:e-?mail |message )?(?:in (?:your |a )?(?:web )?browser"
    r"|online|as a web ?page)\W*(?:$|http)"
    r"|(?:having )?trouble (?:viewing|reading) this"
    r"|reply to this e-?mail directly(?:,| or) view it on"
    r"|(?:copyright )?(?:©|\(c\) ?\d{4}|copyright \d{4}).{0,100}$"
    r"|[^.]{0,60}\W{0,3}all rights reserved\W*$"
    r"|please consider the environment before printing"
    r"|this (?:e-?mail|message) (?:has been|was) (?:checked|scanned) (?:for|by)"
    r"|no virus found in this|virus-free\.|for (?:more options, visit|additional commands, e-mail)"
    r"|(?:caution|warning|attention|external(?: e-?mail)?)\W{1,4}(?:this (?:e-?mail|message) "
    r"(?:originated|came|is|was sent) from (?:outside|an external)|do not click|external)"
    r"|this (?:e-?mail|message) originated (?:from )?outside|you don['’]t often get e-?mail from"
    r"|(?:please )?(?:(?:type|write) (?:your )?)?(?:reply|response) above this line\W*$"
    r"|this e-?mail is a service from |want to change how you receive these e-?mails\W*$"
    r"|you can update your preferences or unsubscribe\b.{0,30}$"
    r")"
)
_MENU_ITEM = re.compile(
    r"(?i)privacy(?: policy| notice)?|terms(?: of (?:use|service)| (?:and|&) conditions)?"
    r"|unsubscribe|help(?: cent(?:er|re))?|contact(?: us)?|(?:e-?mail )?(?:preferences|settings)"
)
_MENU_SEPARATOR = re.compile(r" ?[|·•] ?| - ")
_REGISTRATION = re.compile(
    r"(?:[A-Z]\S* ){0,6}(?:is )?(?:a (?:\w+ ){0,3}(?:company|partnership) )?[Rr]egistered in [A-Z]"
    r"[\w &]{1,30}?[,.]? \(?(?i:with |under )?(?i:(?:company|registered|registration) )?"
    r"(?i:number|no)\W{1,3}[A-Z]{0,2}\d{5}"
)
_POSTAL_HEADING = "our mailing address is:"
_LIST_NAME = re.compile(r"[\w.-]+ mailing list\b")
_ADVERTISER = re.compile(r"(?i)do you yahoo|yahoo! mail|hotmail|\bmsn\b|windows live|sponsored by")
_MAX_BOILERPLATE = 700


def skip_footers(lines: list[Line]) -> None:
    written = [line for line in lines if line.text]
    for number, line in enumerate(written):
        above, below = written[max(number - 1, 0)], written[number + 1 : number + 3]
        if _is_boilerplate(line.text):
            line.skipped = True
            if line.text.endswith(":"):
                skip([link for link in below[:1] if " " not in link.text])
        elif line.text.lower() == _POSTAL_HEADING and _is_mailing_foot(written[number:][:8]):
            skip([line, *below[:1]])
        elif _LIST_NAME.match(line.text) and re.fullmatch(r"[-_]{2,} ?", above.text):
            skip([above, line, *(link for link in below if re.search(r"\w@\w|://", link.text))])
        elif number >= len(written) - 5 and _is_advertisement(written[number:]):
            skip(written[number:])


def _is_boilerplate(text: str) -> bool:
    if len(text) >= _MAX_BOILERPLATE:
        return False
    items = _MENU_SEPARATOR.split(text)
    is_menu = sum(bool(_MENU_ITEM.fullmatch(item)) for item in items) >= 2 and all(
        len(item.split()) <= 3 for item in items
    )
    return is_menu or bool(_BOILERPLATE.match(text) or _REGISTRATION.match(text))


def _is_mailing_foot(lines: list[Line]) -> bool:
    """People give their address too, but with no way to unsubscribe below it."""
    return any("unsubscribe" in line.text.lower() for line in lines)


def _is_advertisement(last: list[Line]) -> bool:
    text = " ".join(line.text for line in last)
    return text.startswith("_" * 30) and "http" in text and bool(_ADVERTISER.search(text))
