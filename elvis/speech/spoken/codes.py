"""Numbers that name something, and so are said figure by figure."""

import re

from elvis.speech.spoken.rule import END, START, digits, rule

_LABEL = r"(?i:code|pin|zip|ext|extension|order|invoice|ticket|account|number|reference|ending in)"


def _phone(found: re.Match[str]) -> str:
    groups = re.findall(r"\d+", found[0])
    if not 7 <= sum(map(len, groups)) <= 19:
        return found[0]
    return ("plus " if found[0].startswith("+") else "") + ", ".join(map(_figures, groups))


def _figures(run: str) -> str:
    """Long runs get a breath after every third figure."""
    if len(run) <= 5:
        return digits(run)
    return ", ".join(digits(group) for group in re.findall(r"\d{4}$|\d{1,3}", run))


def _code(found: re.Match[str]) -> str:
    """A word with a short number, such as "mp3" or "Q4", is already said well."""
    runs = re.findall(r"\d+|[A-Za-z]+", found[0])
    is_word = len(runs) == 2 and all(len(run) <= 2 for run in runs if run.isdecimal())
    is_word = is_word and not re.fullmatch(r"\d[A-Z]{2}", found[0])  # As in a postcode.
    if len(runs) == 1 or is_word or re.fullmatch(r"\d+(st|nd|rd|th|s|k|x|p|px)", found[0]):
        return found[0]
    said = " ".join(_figures(run) if run.isdecimal() else _letters(run) for run in runs)
    # Before a space, the voice takes a lone A for the article.
    goes_on = found.string[found.end() : found.end() + 1] == " "
    return re.sub(r"\bA(?= |$)" if goes_on else r"\bA(?= )", "A,", said)


def _letters(run: str) -> str:
    return " ".join(run.upper()) if len(run) <= 2 or (run.isupper() and len(run) <= 4) else run


PHONE_RULES = (
    rule(
        rf"(?<![\w+])\+\d{{1,15}}(?:[ .-]?\(\d{{1,4}}\) ?\d{{0,8}})?"
        rf"(?:[ .-]\d{{1,10}}){{0,5}}{END}",
        _phone,
    ),
    rule(rf"{START}(?:1[ -])?(?:\(\d{{2,5}}\) ?|\d{{3}}[ .-])\d{{3,4}}[ .-]\d{{4}}{END}", _phone),
    rule(
        rf"{START}(?:0\d{{1,4}}(?:[ -]\d{{2,8}}){{1,4}}|\d{{4}}(?:[ -]\d{{4}}){{3}}){END}", _phone
    ),
    rule(rf"{START}\d{{3}}-(?!\d000)\d{{4}}{END}", _phone),
)
CODE_RULES = (
    rule(
        rf"(#?){START}(?=[\d-]{{0,40}}\d{{5}})(\d{{1,20}}(?:-\d{{1,20}}){{2,6}}){END}",
        lambda found: "number " * len(found[1]) + ", ".join(map(_figures, found[2].split("-"))),
    ),
    rule(rf"(?<=, [A-Z]{{2}} )\d{{5}}(?:-\d{{4}})?{END}", lambda found: digits(found[0])),
    rule(
        rf"(\b{_LABEL}(?: is)?[:.]? #?|#)(\d{{4,40}}){END}",
        lambda found: found[1].replace("#", "number ") + _figures(found[2]),
    ),
    rule(
        rf"{START}(?:0\d{{2,40}}|(?!\d{{1,9}}000\b)\d{{6,40}}){END}",
        lambda found: _figures(found[0]),
    ),
    rule(r"(?<![^\W_])(?=[A-Za-z]{0,39}\d)[A-Za-z0-9]{2,40}(?![^\W_])", _code),
)
