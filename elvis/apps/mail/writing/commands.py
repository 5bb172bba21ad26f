"""Tells a command from dictation: by a grammar of its own, and behind that by a model."""

import re
from dataclasses import replace
from functools import cache, lru_cache

from elvis import data
from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.writing.editing import has_spoken_mark
from elvis.nlu import Grammar, Meaning, Recognition, load_grammar, words_of
from elvis.nlu.open_wording import OpenWording

_FOLDER = data.GRAMMARS / "mail"
_MAX_CHARACTERS = 300
_SEVERAL_SENTENCES = re.compile(r"\w+ \w{2,}[.?!] +[A-Z]")
_ON_A_BLANK_DRAFT = ("address", "append", "subject", "discard", "stop", "help", "elsewhere")
_LIKELY, _SURE, _SURE_AT_THE_START = 0.55, 0.8, 0.92

WORDING = OpenWording([], [], [_FOLDER], examples=("words.yaml", "dictation/*.yaml"))


def set_command(said: str) -> Meaning | None:
    """Its slot `words` is as the caller's transcript has it, with digits and punctuation."""
    meaning = _grammar().match(said) if len(said) <= _MAX_CHARACTERS else None
    if not meaning or "words" not in meaning.slots:
        return meaning
    chunks, length = said.split(), len(words_of(meaning.slots["words"]))
    while len(words_of(" ".join(chunks[1:]))) >= length:
        del chunks[0]
    words = re.sub(r"(?i),? please$", "", " ".join(chunks).rstrip(".")).strip('"“”')
    return replace(meaning, slots={**meaning.slots, "words": words})


def likely_command(agent: MailAgent, said: str) -> tuple[Meaning | None, bool]:
    """What the words ask of ELVIS, if they seem to, and whether that is sure.

    Where ELVIS has just asked for the message, it takes more to be a command.
    """
    is_open = agent.strategy["understanding"] == "open" and len(said) <= _MAX_CHARACTERS
    is_text = has_spoken_mark(said) or _SEVERAL_SENTENCES.search(said)
    found = _inferred(said) if is_open and not is_text else None
    if not (found and found.meaning) or found.meaning.intent == "dictate":
        return None, False
    is_blank = agent.draft and not agent.draft.is_begun
    if is_blank and found.meaning.intent not in _ON_A_BLANK_DRAFT:
        return None, False
    likely, sure = (_SURE, _SURE_AT_THE_START) if agent.state == "dictation" else (_LIKELY, _SURE)
    if found.meaning.intent == "elsewhere":
        likely = sure
    elif found.meaning.intent != "unable" and (strange := len(found.unplaced.split())):
        likely, sure = sure if strange == 1 else 1, 1
    return found.meaning if found.confidence > likely else None, found.confidence > sure


@cache
def _grammar() -> Grammar:
    return load_grammar(_FOLDER / "_mending.yaml")


@lru_cache(8)
def _inferred(said: str) -> Recognition | None:
    if not (model := WORDING.model):
        return None
    from elvis.nlu.inference import Inference

    return Inference(model, _grammar(), model.facts.companions, ()).likeliest(said, "dictate")
