"""Training sentences are drawn from an application's grammars and from its files of examples."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import groupby
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from hassil import (
    Alternative,
    Expression,
    Group,
    ListReference,
    Permutation,
    RuleReference,
    TextChunk,
)
from pydantic import BaseModel, ConfigDict

from elvis.errors import ElvisError
from elvis.nlu.grammar_file import MAX_RULE_DEPTH, TemplateError, Words, parse
from elvis.nlu.meaning import OTHER
from elvis.nlu.nfa import Block
from elvis.nlu.words import Phrases, join_words, tokens_of, words_of
from elvis.yamlfile import read_model

THEN = "_then"
"""The pseudo-slot of the words that join two requests."""
BUT = "_but"
"""The pseudo-slot of words such as "except". The details after them are negated."""
ASIDE = "_aside"
"""The pseudo-slot of a remark that asks for nothing, such as "so I don't forget"."""
NEGATED = {"mood": "negation"}
MAX_SAMPLES = 100_000
MAX_TOKENS = 48

_DRAWS_PER_EXAMPLE, _DRAWS_PER_BLOCK, _MIN_PER_INTENT = 36, 40, 30
_DRAWS_PER_KIND = 160
"""A kind of request with few examples draws more from each, or the others would drown it."""
_MIN_PER_EXAMPLE, _ENOUGH, _MAX_ROUNDS = 8, 3_000, 5
_LEAD_IN, _TAIL, _FILLER, _SLIP, _CORRECTED = 0.25, 0.1, 0.03, 0.2, 0.04
_JOINED, _THEN_OTHER, _NEGATIONS = 0.04, 0.15, 60
_WISHES = 4
_EXCEPTING = frozenset(("except", "but", "apart"))
_STRAY_WORD, _MISHEARD, _REMARK = 0.04, 0.5, 0.08


class _Examples(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    sentences: list[Words]
    slots: dict[str, Any] = {}


class _ExampleFile(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    intents: dict[str, list[Words | _Examples]] = {}
    lists: dict[str, list[Words]] = {}
    dictated: list[str] = []
    free_slots: list[str] = []
    alike: list[list[str]] = []
    homophones: dict[str, list[str]] = {}
    synonyms: dict[str, dict[str, list[Words]]] = {}
    standalone: bool = False


class SentencePiece(NamedTuple):
    """A piece is a run of words that fills one slot, or none."""

    text: str
    slot: str = ""
    source: str = ""
    """The list that it came from."""
    within: frozenset[str] = frozenset()
    """The lists on which that one drew for it."""


@dataclass(frozen=True)
class Sample:
    """A sample is one training sentence. With no intent, it teaches only the slots."""

    intent: str
    fixed: Mapping[str, Any]
    pieces: tuple[SentencePiece, ...]

    @cached_property
    def words(self) -> list[tuple[str, SentencePiece, bool]]:
        """Each word with its piece, and whether it is the piece's first."""
        return [
            (token.word, piece, not place)
            for piece in self.pieces
            for place, token in enumerate(tokens_of(piece.text))
        ][:MAX_TOKENS]


class Sampler:
    """The sampler draws a training set, and roughens it as real speech is rough."""

    def __init__(
        self, blocks: Sequence[Block], common: Path, files: Sequence[Path], words: Sequence[str]
    ) -> None:
        """`words` become the list `word`, which stands for anything that people may talk of."""
        self.alike: list[list[str]] = []
        """Groups of intents that serve a caller about equally well."""
        self.dictated: set[str] = set()
        """The slots whose words are the caller's own text."""
        self.free_slots: set[str] = set()
        """The slots that take any words, though the grammar fills them only from lists."""
        self.synonyms: dict[str, dict[str, str]] = {}
        """For some slots, the value that each phrase stands for."""
        self._standalone = False
        self._rng = Random(0)
        self._drawn_on: set[str] = set()
        self._homophones: dict[str, list[str]] = {}
        self._blocks = blocks
        self._grammar_lists = {name: block.lists[name] for block in blocks for name in block.lists}
        self._phrases = cache(_texts)
        self._lists: dict[str, list[Expression]] = {}
        self._examples: list[tuple[str, Mapping[str, Any], Expression, str]] = []
        self._read(common)
        self._common = len(self._examples)
        for path in files:
            self._read(path)
        own = self._examples[self._common :]
        templates = [*(b.sentences for b in blocks), *(e[2] for e in own if e[0] != OTHER)]
        templates += [rule.expression for block in blocks for rule in block.rules.values()]
        used = {word for template in templates for word in _literals(template)}
        self._lists["word"] = [TextChunk(word) for word in words if word not in used]

    def samples(self) -> tuple[list[Sample], list[Sample]]:
        """The application's own, and those that every application shares."""
        shared = [] if self._standalone else self._examples[: self._common]
        common, own = list(self._from_examples(shared, 0)), list[Sample]()
        # A small application draws again, or the common ones swamp it.
        for turn in range(_MAX_ROUNDS):
            if len(own) < _ENOUGH:
                drawn = list(self._from_examples(self._examples[self._common :], turn))
                own += [*drawn, *self._from_grammar({sample.intent for sample in drawn}, turn)]
        requests = [sample for sample in own if sample.intent not in (OTHER, "yes", "no")]
        if len(own) > MAX_SAMPLES:
            raise ElvisError(f"The examples make over {MAX_SAMPLES:,} sentences. Remove some.")
        if common:
            own += self._compounds(requests, [s for s in common if s.intent == OTHER])
        return self._all_roughened(own), self._all_roughened(common)

    def _seed(self, *cause: object) -> None:
        """Each template has dice of its own, so that editing one leaves the others' sentences."""
        self._rng.seed(repr(cause))

    def _all_roughened(self, samples: Sequence[Sample]) -> list[Sample]:
        seen, rough = Counter[str](), []
        for sample in samples:
            seen[text := " ".join(piece.text for piece in sample.pieces)] += 1
            self._seed(text, seen[text])
            rough.append(self._roughened(sample))
        return rough

    def _read(self, path: Path) -> None:
        file = read_model(path, _ExampleFile, numbers=True)
        self.alike += file.alike
        self._homophones |= file.homophones
        self._standalone |= file.standalone
        for slot, values in file.synonyms.items():
            self.synonyms.setdefault(slot, {}).update(
                (" ".join(words_of(said)), value) for value in values for said in values[value]
            )
        self.dictated.update(file.dictated)
        self.free_slots.update(file.free_slots)
        for name, texts in file.lists.items():
            self._lists[name] = [_parsed(text, f"{path}: lists.{name}") for text in texts]
        for intent, entries in file.intents.items():
            where = f"{path}: intents.{intent}"
            for entry in entries:
                group = _Examples(sentences=[entry]) if isinstance(entry, str) else entry
                for text in group.sentences:
                    self._examples.append((intent, group.slots, _parsed(text, where), where))

    def _from_examples(
        self, examples: Sequence[tuple[str, Mapping[str, Any], Expression, str]], turn: int
    ) -> Iterator[Sample]:
        kinds = Counter((intent, repr(fixed)) for intent, fixed, _, _ in examples)
        for intent, fixed, template, where in examples:
            draws = max(_DRAWS_PER_EXAMPLE, _DRAWS_PER_KIND // kinds[intent, repr(fixed)])
            self._seed(_literals(template), turn)
            try:
                drawn = dict.fromkeys(self._draw(template) for _ in range(draws))
            except TemplateError as error:
                raise ElvisError(f"{where}: {error}") from None
            copies = max(_MIN_PER_EXAMPLE // len(drawn), 1)  # Each is roughened in its own way.
            yield from [Sample(intent, fixed, pieces) for pieces in drawn] * copies

    def _from_grammar(self, illustrated: Collection[str], turn: int) -> Iterator[Sample]:
        """A grammar's "play {subject}" is safe only with real subjects, so examples replace it."""
        by_intent: dict[str, list[Sample]] = {}
        for block in self._blocks:
            self._seed(block.spec.sentences, turn)
            draws = range(_DRAWS_PER_BLOCK if block.spec.sentences else 0)
            for pieces in dict.fromkeys(self._draw(block.sentences, block) for _ in draws):
                listed = (block.lists.get(piece.source) for piece in pieces if piece.slot)
                closed = all(phrases and phrases.root.following for phrases in listed)
                if _EXCEPTING.intersection(" ".join(piece.text for piece in pieces).split()):
                    continue  # The examples teach exceptions, in a way of their own.
                if closed or (block.intent not in illustrated and not all(p.slot for p in pieces)):
                    sample = Sample(block.intent, block.spec.slots, pieces)
                    by_intent.setdefault(block.intent, []).append(sample)
                    if not illustrated and any(piece.slot for piece in pieces):
                        wishes = ((self._any("wish"), *pieces) for _ in range(_WISHES))
                        by_intent[block.intent] += [replace(sample, pieces=p) for p in wishes]
        for samples in by_intent.values():
            yield from samples * max(_MIN_PER_INTENT // len(samples), 1)

    def _compounds(self, requests: Sequence[Sample], others: Sequence[Sample]) -> Iterator[Sample]:
        """Two requests in one breath, and requests that are negated or only asked about."""
        closed = [each for each in requests if not self._dictates(each)]
        for _ in range(round(len(closed) * _JOINED)):
            first, second = self._rng.choice(closed), self._rng.choice(requests)
            second = self._rng.choice(others) if self._rng.random() < _THEN_OTHER else second
            if first.intent != second.intent:
                yield Sample("", {}, (*first.pieces, self._any("and_then", THEN), *second.pieces))
        for sample in self._rng.sample(closed, min(len(closed), _NEGATIONS)):
            yield Sample(OTHER, NEGATED, (self._any("negation"), *sample.pieces))

    def _dictates(self, sample: Sample) -> bool:
        return any(piece.slot in self.dictated for piece in sample.pieces)

    def _roughened(self, sample: Sample) -> Sample:
        rng, pieces = self._rng, list(sample.pieces)
        fixed = {"", BUT, ASIDE, *self.dictated}
        slots = [n for n, piece in enumerate(pieces) if piece.source and piece.slot not in fixed]
        if slots and rng.random() < _CORRECTED:
            right = pieces[place := rng.choice(slots)]
            pieces[place:place] = [self._any(right.source, right.slot), self._any("correction")]
        if len(sample.words) > 3 and rng.random() < _SLIP:
            slipped = pieces[place := rng.randrange(len(pieces))]
            pieces[place] = slipped if slipped.slot else SentencePiece(self._slip(slipped.text))
        if rng.random() < _FILLER:
            pieces.insert(rng.randrange(len(pieces)), self._any("filler"))
        if len(sample.words) > 4 and not pieces[0].slot and rng.random() < _STRAY_WORD:
            pieces[:1] = self._with_stray_word(pieces[0].text)
        if rng.random() < _LEAD_IN:
            pieces.insert(0, self._any("lead_in"))
        if rng.random() < _REMARK and "preamble" in self._lists and sample.intent != OTHER:
            pieces.insert(0, self._any("preamble", ASIDE))
        if rng.random() < _TAIL and pieces[-1].slot not in self.dictated:
            pieces.append(self._any("tail"))
        if rng.random() < _REMARK and "aside" in self._lists and not self._dictates(sample):
            pieces.append(self._any("aside", ASIDE))
        return replace(sample, pieces=tuple(pieces))

    def _with_stray_word(self, text: str) -> list[SentencePiece]:
        """So that one unknown word makes neither a slot nor talk of something else."""
        words = text.split()
        cut = self._rng.randrange(len(words) or 1)
        stray = SentencePiece(self._value("word", None, 0), source="word")
        return [SentencePiece(" ".join(words[:cut])), stray, SentencePiece(" ".join(words[cut:]))]

    def _slip(self, text: str) -> str:
        """Mishears a word or leaves a short one out, as recognisers and terse speakers do."""
        words = text.replace("'s", "s").split()
        heard = [n for n, word in enumerate(words) if word.lower() in self._homophones]
        if heard and self._rng.random() < _MISHEARD:
            place = self._rng.choice(heard)
            words[place] = self._rng.choice(self._homophones[words[place].lower()])
        elif short := [n for n, word in enumerate(words) if len(word) <= 3 and word != "not"]:
            del words[self._rng.choice(short)]
        return " ".join(words)

    def _any(self, name: str, slot: str = "") -> SentencePiece:
        return SentencePiece(self._value(name, None, 0), slot, name if slot else "")

    def _draw(self, template: Expression, block: Block | None = None) -> tuple[SentencePiece, ...]:
        pieces: list[SentencePiece] = []
        for slot, run in groupby(self._walk(template, block, 0), lambda piece: piece.slot):
            parts = list(run)
            pieces += (
                parts if slot else [SentencePiece(" ".join("".join(p.text for p in parts).split()))]
            )
        return tuple(piece for piece in pieces if piece.text) or (SentencePiece("please"),)

    def _walk(self, part: Expression, block: Block | None, depth: int) -> Iterator[SentencePiece]:
        if depth > 2 * MAX_RULE_DEPTH:
            raise TemplateError("a list refers to itself, or is nested too deeply")
        if isinstance(part, TextChunk):
            yield SentencePiece(part.original_text)
        elif isinstance(part, ListReference):
            self._drawn_on = {part.list_name}
            text = self._value(part.list_name, block, depth)
            yield SentencePiece(text, part.slot_name, part.list_name, frozenset(self._drawn_on))
        elif isinstance(part, RuleReference):
            yield from self._walk(self._rule(part.rule_name, block), block, depth + 1)
        elif isinstance(part, Group):
            items = list(part.items)
            if isinstance(part, Permutation):
                self._rng.shuffle(items)
            for item in [self._rng.choice(items)] if isinstance(part, Alternative) else items:
                yield from self._walk(item, block, depth)

    def _rule(self, name: str, block: Block | None) -> Expression:
        if block:
            return block.rules[name].expression
        if not self._lists.get(name):
            raise TemplateError(f"'{name}' is not among the lists")
        self._drawn_on.add(name)
        return self._rng.choice(self._lists[name])

    def _value(self, name: str, block: Block | None, depth: int) -> str:
        """A grammar's own list comes first for its sentences, and the examples' for theirs."""
        listed = (block.lists if block else self._grammar_lists).get(name)
        if listed and self._phrases(listed) and (block or name not in self._lists):
            return self._rng.choice(self._phrases(listed))
        if name not in self._lists and (listed or any(b.fills(name) for b in self._blocks)):
            name = "anything"
        return "".join(piece.text for piece in self._walk(self._rule(name, None), None, depth + 1))


def _literals(part: Expression) -> list[str]:
    if isinstance(part, Group):
        return [word for item in part.items for word in _literals(item)]
    return part.text.lower().split() if isinstance(part, TextChunk) else []


def _texts(phrases: Phrases) -> list[str]:
    return [join_words(words) for words in phrases]


def _parsed(template: str, where: str) -> Expression:
    try:
        return parse(template).expression
    except TemplateError as error:
        raise ElvisError(f"{where}: {error}") from None
