"""Semantic endpointing: how long a pause must be to end a turn, given what has been said."""

import re

from elvis.asr.dictation import breaks_off
from elvis.call import settings
from elvis.call.events import Listening
from elvis.nlu import OTHER, DfaState, Grammar, Meaning, Recognition, Verdict, words_of

_POINTING_WORDS = frozenset({"the", "this", "that", "it"})
_STATEMENT = re.compile(r"(I'm|I've|I (am|was|had|have|got|think)|there)\b", re.IGNORECASE)
_WANTS_MORE = re.compile(
    r"\b(from|about|to|for|with|by|at|whether|what|whatever|any|some|since|regarding)\W*$",
    re.IGNORECASE,
)


def ending_pause(heard: Recognition, listening: Listening) -> float:
    """For a caller who is not known to hesitate."""
    if _is_open_question(heard, listening):
        return settings.PAUSE_COMPLETE
    if not (meaning := heard.meaning):
        if heard.verdict is Verdict.OUTSIDE and _is_cut_short(heard):
            return settings.PAUSE_UNFINISHED
        return {
            Verdict.NOISE: settings.PAUSE_NOISE,
            Verdict.OUTSIDE: _after_doubt(heard),
            Verdict.UNFINISHED: settings.PAUSE_UNFINISHED,
        }[heard.verdict]
    position = listening.grammar.position(heard.text)
    if meaning.inferred:
        return _after_open_wording(heard, meaning, position, listening)
    if meaning.free_slots and heard.confidence < settings.SURE_OF_FREE_WORDS:
        return settings.PAUSE_UNFINISHED
    if listening.is_partial and listening.is_partial(meaning):
        return settings.PAUSE_PARTIAL
    if meaning.intent in listening.lasting:
        return settings.PAUSE_LASTING
    if meaning.free_slots and _leads_to_list(position):
        return settings.PAUSE_OPEN_ENDED
    return settings.PAUSE_COMPLETE


def is_broad(heard: Recognition, grammar: Grammar) -> bool:
    """Whether a request could name somebody or something and does not: "read my messages"."""
    meaning = heard.meaning
    if not meaning or meaning.free_slots or _POINTING_WORDS.intersection(words_of(heard.text)):
        return False
    if not (meaning.inferred or _leads_to_list(grammar.position(heard.text))):
        return False
    naming = {
        reference.slot_name
        for block in grammar.blocks
        for reference in block.references
        if block.intent == meaning.intent and reference.list_name in grammar.supplied
    }
    return bool(naming) and naming.isdisjoint(meaning.slots)


class Pace:
    """How long this caller is given to narrow a broad request. It follows how they have spoken."""

    def __init__(self) -> None:
        self._fluency = 1

    @property
    def pause(self) -> float:
        steps = settings.PAUSE_HESITANT, settings.PAUSE_BROAD, settings.PAUSE_OPEN_ENDED
        return steps[self._fluency]

    def learn(self, *, hesitated: bool, broad: bool) -> None:
        """Takes each request: whether it had a pause inside, and whether it was left broad."""
        self._fluency = 0 if hesitated else min(self._fluency + broad, 2)


def _is_open_question(heard: Recognition, listening: Listening) -> bool:
    """Whether this is a whole question outside the grammar, which a search may yet answer."""
    meaning, text = heard.meaning, heard.transcript
    if not (listening.understander and text.endswith("?")) or _is_cut_short(heard):
        return False
    if len(words_of(text)) < settings.SHORTEST_OPEN_QUESTION:
        return False
    if not meaning:
        return heard.verdict is Verdict.OUTSIDE
    return meaning.inferred and not meaning.dictated and meaning.intent not in listening.lasting


def _is_cut_short(heard: Recognition) -> bool:
    words = heard.transcript or heard.text
    return breaks_off(words) or words.endswith("...") or bool(_WANTS_MORE.search(words[-20:]))


def _after_open_wording(
    heard: Recognition, meaning: Meaning, position: DfaState | None, listening: Listening
) -> float:
    if _is_cut_short(heard) or (position and not position.complete):
        return settings.PAUSE_UNFINISHED
    if meaning.intent in listening.lasting:
        return settings.PAUSE_LASTING
    # A recogniser that writes sentences leaves the full stop off a fragment.
    unpunctuated = heard.transcript[:1].isupper() and heard.transcript[-1] not in '.?!"'
    unsure = meaning.intent == OTHER or heard.confidence < settings.LIKELY_WHOLE
    if unpunctuated or unsure or meaning.dictated:
        return _after_doubt(heard)
    return settings.PAUSE_STATEMENT if _STATEMENT.match(heard.text) else settings.PAUSE_COMPLETE


def _after_doubt(heard: Recognition) -> float:
    is_fragment = 1 < len(words_of(heard.transcript)) <= settings.FRAGMENT_WORDS
    return settings.PAUSE_FRAGMENT if is_fragment else settings.PAUSE_OUTSIDE


def _leads_to_list(position: DfaState | None) -> bool:
    """Whether one more word, such as "from", could bring in a name or a subject."""
    if not position or not position.extendable:
        return False
    steps = (position.after(word) for words in position.vocabularies[:1] for word in words)
    return position.open or any(step and len(step.vocabularies) > 1 for step in steps)
