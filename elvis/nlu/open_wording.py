"""Open wording is the second way to a meaning, for what a state's grammar does not hold."""

import logging
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, TypeAlias

from elvis import data
from elvis.errors import ElvisError
from elvis.nlu.grammar import MAX_UTTERANCE_CHARACTERS, Grammar, load_grammar
from elvis.nlu.meaning import OTHER, Meaning, Recognition, Verdict
from elvis.nlu.nfa import Block
from elvis.nlu.words import tokens_of

if TYPE_CHECKING:
    from elvis.nlu.training import WordingModel

Refiner: TypeAlias = Callable[[Meaning, Grammar], Meaning | None]

COMMON = data.GRAMMARS / "common"
_OVERRULES_WILDCARD, _OVERRULES_INTENT = 0.5, 0.7
_LONGEST_ANSWER, _LONGEST_BREAK = 12, 120
"""In words, and in characters."""
_OPENING = re.compile(
    r"(?i)\W*(?:(?:wait|hang on|hold on|hmm+|sorry|right|fine|great|cool|good|morning|anyway)\W+)+"
    r"(?=\w+ \w)"
)
_YES_AND_MORE = re.compile(r"(?i)\W*(?:yes|yeah|yep|sure)\W+(?:and|also|plus)\b")


class OpenWording:
    """This is one application's model of open wording, which loads when it is first needed."""

    def __init__(
        self,
        blocks: Sequence[Block],
        lists: Sequence[str],
        folders: Sequence[Path],
        examples: Sequence[str] = ("*.yaml",),
    ) -> None:
        """The grammars are in the first folder. An earlier folder's examples replace a later's."""
        self._blocks, self._lists, self._folders = blocks, list(lists), folders
        self._patterns = [f"examples/{pattern}" for pattern in examples]
        self._lock = Lock()

    @property
    def model(self) -> "WordingModel | None":
        with self._lock:
            return self._model

    @cached_property
    def intents(self) -> set[str]:
        """Those that some grammar holds."""
        return {block.intent for block in self._blocks}

    @cached_property
    def listed_slots(self) -> set[str]:
        """Those that the grammars fill from lists, and never from a wildcard."""
        sources = [(r, b.lists.get(r.list_name)) for b in self._blocks for r in b.references]
        free = {each.slot_name for each, phrases in sources if phrases and phrases.root.anything}
        return {each.slot_name for each, _ in sources} - free

    @cached_property
    def _model(self) -> "WordingModel | None":
        from elvis.nlu.training import WordingModel  # It brings NumPy and ONNX Runtime.

        folders = self._folders[::-1]
        files = {p.name: p for f in folders for each in self._patterns for p in f.glob(each)}
        examples = [COMMON / "examples.yaml", *(files[name] for name in sorted(files))]
        try:
            return WordingModel.of(self._blocks, self._lists, self._folders[0], examples)
        except ElvisError as error:
            logging.getLogger(__name__).warning("Only the grammar's wording will work. %s", error)
            return None


@dataclass(frozen=True)
class Understander:
    """An understander gives a recognition the meaning that it has in one state, on any thread."""

    wording: OpenWording
    grammar: Grammar
    routed: Collection[str]
    """The intents that have a route from the state."""
    refine: Refiner | None = None
    at_large: Grammar | None = None
    """In dictation, the grammar of the requests for which the caller may break off."""

    def __call__(self, recognition: Recognition) -> Recognition:
        parsed, text = recognition.meaning, recognition.text
        is_too_long = len(text) > MAX_UTTERANCE_CHARACTERS
        if recognition.via == "open" or recognition.verdict is Verdict.NOISE or is_too_long:
            return recognition
        is_answer = parsed and parsed.intent in ("yes", "no")
        if not is_answer and "yes" in self.grammar.intents and (answer := self._answer(text)):
            return replace(recognition, verdict=Verdict.COMPLETE, meaning=answer, n_best=())
        if parsed and not parsed.free_slots:
            return recognition
        if self.at_large:
            return replace(recognition, otherwise=self._broken_off(self.at_large, text))
        # "Wait, how many is that" is a sentence of the grammar, after a word that asks nothing.
        rest = self.grammar.match(_OPENING.sub("", text, count=1))
        if rest and not rest.free_slots and _OPENING.match(text):
            meaning = replace(rest, inferred=True)
            return Recognition(text, Verdict.COMPLETE, meaning, transcript=recognition.transcript)
        found = self._infer(text) or Recognition(text, Verdict.OUTSIDE)
        opening, _ = plain_answer(text)
        is_asked, intent = "yes" in self.grammar.intents, found.meaning and found.meaning.intent
        if opening == "no" and intent in (None, OTHER, "yes", *["stop"] * is_asked):
            # Whatever follows a no, it is safe to do nothing.
            refusal = Meaning("no") if is_asked else Meaning(OTHER, {"mood": "negation"})
            found = Recognition(text, Verdict.COMPLETE, replace(refusal, inferred=True))
        if found.verdict is Verdict.OUTSIDE or not self._prefers(found, recognition):
            return replace(recognition, otherwise=found.otherwise)
        if is_asked and _YES_AND_MORE.match(text) and intent not in (None, "yes"):
            return recognition  # To serve the rest alone would drop the yes in silence.
        return replace(found, transcript=recognition.transcript)

    def _answer(self, text: str) -> Meaning | None:
        """Any plain yes or no counts as the grammar's own: "sure, send it" is "yes, send it"."""
        for intent, rest in _plain_answers(text):
            meaning = self.grammar.match(f"{intent} {rest}")
            if meaning and meaning.intent == intent and not meaning.free_slots:
                return meaning
        return None

    def _broken_off(self, grammar: Grammar, text: str) -> Recognition | None:
        if len(text) > _LONGEST_BREAK:
            return None
        return replace(self, grammar=grammar, at_large=None)(grammar.recognize(text))

    def _infer(self, text: str) -> Recognition | None:
        if not (model := self.wording.model):
            return None
        from elvis.nlu.inference import Inference

        taught = model.facts.companions.keys() - self.wording.intents
        intents = [*self.grammar.intents, *(each for each in self.routed if each in taught)]
        listed = (self.wording.listed_slots - model.facts.free_slots) | model.facts.synonyms.keys()
        return self._refined(Inference(model, self.grammar, intents, listed).read(text))

    def _refined(self, found: Recognition) -> Recognition | None:
        found = replace(found, otherwise=found.otherwise and self._refined(found.otherwise))
        if not (self.refine and found.meaning):
            return found
        meaning = self.refine(found.meaning, self.grammar)
        then = found.then and (self.refine(found.then, self.grammar) or Meaning(OTHER))
        return replace(found, meaning=meaning, then=then) if meaning else None

    def _prefers(self, found: Recognition, recognition: Recognition) -> bool:
        """A wildcard takes any words, so that "from last night" names a sender."""
        parsed, inferred = recognition.meaning, found.meaning
        if not inferred:
            return True
        if not parsed:
            is_begun = recognition.verdict is Verdict.UNFINISHED and len(found.text.split()) < 3
            return inferred.intent != OTHER or bool(inferred.slots) or not is_begun
        if inferred.intent == OTHER:  # Words with no frame around them may well be a name.
            return len(" ".join(map(str, parsed.slots.values()))) < len(found.text) / 2
        agrees = all(inferred.slots.get(slot) == parsed.slots[slot] for slot in parsed.free_slots)
        least = _OVERRULES_WILDCARD if inferred.intent == parsed.intent else _OVERRULES_INTENT
        return not (agrees or found.unplaced) and found.confidence > least


def plain_answer(text: str) -> tuple[str, str]:
    """The "yes" or "no" that the words open with, if they do, and the words after it."""
    return next(_plain_answers(text), ("", text))


def _plain_answers(text: str) -> Iterator[tuple[str, str]]:
    """The longest first."""
    for token in reversed(tokens_of(text)[:_LONGEST_ANSWER]):
        if answer := _answers().match(text[: token.end]):
            yield answer.intent, text[token.end :]


@cache
def _answers() -> Grammar:
    return load_grammar(COMMON / "_answers.yaml")
