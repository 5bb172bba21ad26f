"""Finds what is wanted of a draft in words that fit no rule, by what they leave over.

More of a message says something new. So words that hold only talk of writing, the draft's own
words and at most one new day, number or name are about the draft, and their cues tell what for.
"""

import re

from elvis.apps.mail.writing import editing
from elvis.apps.mail.writing.instructions import bare
from elvis.mail.drafts import Draft
from elvis.nlu import Meaning, words_of
from elvis.nlu.words import Token, tokens_of

_MAX_WORDS = 20


def _words(text: str) -> frozenset[str]:
    return frozenset(words_of(text))


_DENYING = _words("not no wrong wasn't isn't shouldn't didn't")
_CHANGING = _DENYING | _words(
    "make change switch move fix correct meant mean instead should put say"
)
_MISDIRECTED = _DENYING | _words("meant wanted supposed instead rather should")
_ADDRESSING = _words("person recipient reply replying writing send sending go going goes get for")
_THIS_DRAFT = _words("it this that person recipient")
_CUTTING = _words("delete remove erase cut drop lose skip strike rid omit")
_EARLIER = _words("old previous original earlier before back was undo revert preferred worse need")
_REGRETTING = _words("no oops whoops wait actually liked preferred better worse version wording")
_PARTS = _words("sentence line bit part stuff thing mention about")
_SAYING = _words("say said says write wrote written put include add start end begin")
_KEEPING = _words("draft drafts save sleep exit quit")
_TAKING_OUT = re.compile(r"(?i)\b(?:take|leave|cross)\b.*\b(?:out|off)\b|\b(?:we|I) don't need\b")
_QUESTION = re.compile(r"(?i)(?:what|which|how|did|have|does|is)\b")
_UNWANTED = re.compile(
    r"(?i)(?:\bnot|n['’]t)(?: going to| want to| need to)? (?:reply|answer|bother|write)\b"
)
_TALK = _words(
    "I I'm I've I'd me my we let's let you you've it that this 's is are am be been have had has "
    "do did don't does a an the to of on at in as and but so just really all any one other first "
    "what which how oh ah hmm um ugh sorry oops actually please okay wait yes well get got take "
    "keep leave want need like liked think sure mind changed misheard mistake way version wording "
    "text word words email message day date time number amount figure name everything after from "
    "why never right read onwards rest whole now again better answer bother "
    "who out off in there last"
).union(
    _CHANGING, _MISDIRECTED, _ADDRESSING, _CUTTING, _EARLIER, _REGRETTING, _PARTS, _SAYING, _KEEPING
)


def gist_of(said: str, draft: Draft, *, is_edited: bool) -> Meaning | None:
    """`is_edited` says that the draft has an earlier text to go back to."""
    cues, said = _words(said), bare(said)
    tokens = tokens_of(said)
    if len(tokens) > _MAX_WORDS:
        return None
    names = _words(" ".join(draft.names.values()))
    known = names | _words(draft.text)
    telling = [token for token in tokens if not _words(token.word) <= _TALK]
    novel = [token for token in telling if not _words(token.word) <= known]
    if values := editing.new_values(draft.text, said):
        is_all = all(_words(token.word) <= _words(values) for token in novel)
        is_offer = cues & {"can", "if", "you"} and not cues & {"wrong", "misheard"}
        is_change = is_all and cues & _CHANGING and not is_offer
        is_change = is_change or (is_all and is_edited and cues >= {"was", "right"})
        return Meaning("correct", {"new": values}) if is_change else None
    if novel:
        is_misdirected = cues & _MISDIRECTED and cues & _ADDRESSING and cues & _THIS_DRAFT
        return Meaning("redirect", {"words": _run(said, novel)}) if is_misdirected else None
    if _QUESTION.match(said):
        return Meaning("read_back") if cues & _SAYING and cues & {"i", "you", "it"} else None
    if "wrong" in cues and cues & {"person", "recipient", *names} and not cues & {"is", "was"}:
        return Meaning("unaddress")
    if telling:
        is_cut = (cues & _CUTTING and "to" not in cues) or _TAKING_OUT.search(said)
        return _cut(cues, _run(said, telling)) if is_cut else None
    if _UNWANTED.search(said) and not cues & {"now", "you"}:
        return Meaning("discard")
    if cues & _KEEPING and not cues & {*_CUTTING, *_SAYING, "dont", "you"}:
        return Meaning("save")
    return Meaning("scratch") if is_edited and cues & _REGRETTING and cues & _EARLIER else None


def _cut(cues: frozenset[str], words: str) -> Meaning:
    if cues & {"after", "onwards"}:
        return Meaning("delete_after" if "after" in cues else "delete_from", {"words": words})
    unit = {"unit": "sentence"} if "sentence" in cues else {}
    return Meaning("delete_holding" if cues & _PARTS else "delete", {"words": words, **unit})


def _run(said: str, tokens: list[Token]) -> str:
    return said[tokens[0].start : tokens[-1].end]
