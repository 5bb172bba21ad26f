"""A fitted model reads an utterance: its intent, its slots, a correction, a second request."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from elvis.encoder import Floats
from elvis.nlu.examples import ASIDE, BUT, MAX_TOKENS, NEGATED, THEN
from elvis.nlu.grammar import Grammar
from elvis.nlu.meaning import OTHER, SPARE, Meaning, Recognition, Verdict
from elvis.nlu.training import WordingModel
from elvis.nlu.words import DANGLING, Token, tokens_of, words_of

_LEAST_CONFIDENCE, _CLEAR = 0.35, 0.6
_DICTATION_BIAS = 4
"""A word too many is heard when the text is read back. A word too few may go unnoticed."""
_MOST_OTHER, _MOST_OTHER_IF_UNKNOWN = 0.2, 0.06
"""How likely talk of something else may be; and how likely, if a word has found no place."""
_UNKNOWN_IS_IDLE = 0.3
"""A word that never stood outside a slot is the less likely to do so now."""
_SURELY_IDLE = 0.83
_OTHER_DOUBT, _TELLING = 0.3, 4
_SHORTEST_OTHER = 2
"""A lone word may as well be a slip of the tongue, or of the recogniser."""
_CORRECTION = re.compile(
    r"\b(?:(?:no|nope|sorry|wait|oops|actually|(?:or )?rather|i meant?|make that|scratch that)"
    r"\b\W*)+|\b(?=(?:never ?mind|forget (?:it|that))\W*$)",
    re.IGNORECASE,
)
_AND = re.compile(r"[,.]? (?:and (?:then )?|then )|[,.] ", re.IGNORECASE)
_REASON = re.compile(r"(?i) (?:so (?:that )?I|because)\b(?!.*\b(?:but|except|unless|only)\b)")
_FORBIDDING = re.compile(r"\W*(?:please )?(?:don['’]?t|do not) ", re.IGNORECASE)
_FUNCTION_WORDS = frozenset(
    words_of(
        "us we our he she him her his they their them being having doing been had were am also too "
        "very really still even ever already yet here there some such so but or as by into onto "
        "up out off over again maybe perhaps basically kind sort thing things stuff bit little "
        "i me you it is are was be do did have has will would can could at in on of if then than "
        "this these those all any one ones just now got get I've I'm I'd I'll we've you've 's your "
        "anymore away back down through well like quickly quick whole again first way else "
        "actually please okay ok something anything fine right sure yeah"
    )
)
_HESITATIONS = frozenset(words_of("um uh er erm hm hmm mm ah oh eh"))
_NEGATIONS = frozenset(
    words_of("not don't aren't isn't wasn't weren't never except without excluding besides apart")
)
_SECOND_OBJECT = frozenset(("and", word) for word in ("the", "all", "any", "everything", "my"))
_CONDITIONS = frozenset(words_of("but except unless if only until"))
"""A remark with one of these in it is more than a remark."""


class _Span(NamedTuple):
    slot: str
    start: int
    stop: int


@dataclass(frozen=True)
class Inference:
    """This infers meanings within what one state can serve."""

    model: WordingModel
    grammar: Grammar
    intents: Collection[str]
    listed_slots: Collection[str]
    """The slots that take only a list's values, in whichever state."""

    def read(self, text: str) -> Recognition:
        tokens = tokens_of(text)
        if all(token.word in _HESITATIONS for token in tokens):
            return Recognition(text, Verdict.OUTSIDE)
        if (forbidden := _FORBIDDING.match(text)) and self.grammar.match(text[forbidden.end() :]):
            return Recognition(text, Verdict.COMPLETE, Meaning(OTHER, NEGATED, inferred=True))
        labels, tags = self._predict(tokens[:MAX_TOKENS])
        labels = self._with_telling_words(
            labels, _outside(tokens, self._spans(tags, self.model.facts.slots))
        )
        is_whole = len(tokens) <= MAX_TOKENS
        compound = self._compound(text, tokens, labels, tags) if is_whole else None
        found = compound or self._single(text, tokens, labels, tags)
        if found.verdict is Verdict.UNFINISHED:
            return found
        if _is_request(found) or (found.meaning and found.meaning.slots):
            return found
        if found.verdict is Verdict.OUTSIDE and (last := self._last_clause(text, tokens, tags)):
            return last
        served = labels * [intent != OTHER for intent, _ in self.model.facts.labels]
        otherwise = self._single(text, tokens, served / served.sum(), tags)
        otherwise = replace(otherwise, confidence=otherwise.confidence * served.sum().item() ** 0.5)
        return replace(found, otherwise=otherwise if _is_request(otherwise) else None)

    def likeliest(self, text: str, rival: str) -> Recognition:
        """The intent and the slots' words as the model has them, with no second thoughts.

        The confidence says how much likelier it is than the intent `rival`.
        """
        if not 0 < len(tokens := tokens_of(text)) <= MAX_TOKENS:
            return Recognition(text, Verdict.OUTSIDE)
        labels, tags = self._predict(tokens)
        intent, fixed, share = self._intent(labels)
        against = labels[[each == rival for each, _ in self.model.facts.labels]].sum().item()
        # Doubt among the other intents counts too, but for less.
        confidence = share / (share + against + _OTHER_DOUBT * (1 - share - against))
        spans = self._spans(tags, self.model.facts.companions.get(intent, ()))
        spans = self._with_whole_dictation(intent, tokens, spans)
        said = {slot: " and ".join(v) for slot, v in self._said(text, tokens, spans).items()}
        meaning = Meaning(intent, {**fixed, **said}, frozenset(said), inferred=True)
        loose = [token for token in _outside(tokens, spans) if not _is_function_word(token)]
        own = self.model.facts.vocabulary.get(intent, set())
        unplaced = " ".join(token.word for token in loose if token.word not in own)
        # With no word of the intent's own, the model has gone by the sentence's shape alone.
        confidence *= any(token.word in own for token in loose)
        return Recognition(text, Verdict.COMPLETE, meaning, confidence, unplaced=unplaced)

    def _predict(self, tokens: Sequence[Token]) -> tuple[Floats, ...]:
        lists = [self.grammar.supplied.get(name) for name in self.model.facts.lists]
        listed = [[bool(each and each.value(t.word)) for each in lists] for t in tokens]
        labels, tags = self.model.predict([token.word for token in tokens], listed)
        tags[[not self._is_idle(token) for token in tokens], 0] *= _UNKNOWN_IS_IDLE
        return labels, tags

    def _with_telling_words(self, odds: Floats, tokens: Sequence[Token]) -> Floats:
        """A word that only one or two intents use, such as "unsent", makes those the likelier.

        The network sees a sentence as a whole, and can pass over such a word. The odds of other
        talk stay as they are.
        """
        facts, weighed = self.model.facts, odds.copy()
        for token in tokens:
            users = {intent for intent, words in facts.vocabulary.items() if token.word in words}
            if len(users) <= 2 and not _is_function_word(token):
                weighed[[intent in users for intent, _ in facts.labels]] *= _TELLING
        served = [intent != OTHER for intent, _ in facts.labels]
        scaled = weighed * odds[served].sum() / weighed[served].sum()
        weighed = np.where(served, scaled, odds).astype(np.float32)
        return odds if weighed.argmax() == odds.argmax() else weighed

    def _last_clause(self, text: str, tokens: Sequence[Token], tags: Floats) -> Recognition | None:
        """As in "I'm away that day, decline it", if what comes before holds no detail."""
        lead, _, clause = text.rpartition(", ")
        details = [s for s in self._spans(tags, self.model.facts.slots) if s.slot != ASIDE]
        is_remark = not (_NEGATIONS | _CONDITIONS).intersection(words_of(lead))
        if not (lead and is_remark) or any(tokens[s.start].start < len(lead) for s in details):
            return None
        found = self._part(clause)
        return replace(found, text=text) if found and _is_request(found) else None

    def _part(self, text: str) -> Recognition | None:
        """A part of the utterance, if it is clearly a request by itself."""
        if (meaning := self.grammar.match(text)) and not meaning.free_slots:
            return Recognition(text, Verdict.COMPLETE, replace(meaning, inferred=True))
        found = self.read(text)
        return found if found.meaning and found.confidence > _CLEAR else None

    def _compound(
        self, text: str, tokens: Sequence[Token], labels: Floats, tags: Floats
    ) -> Recognition | None:
        """The reading of an utterance that takes a request back, or adds a second."""
        spans = self._spans(tags, self.model.facts.slots)
        # Only a request that takes text to write can hold any.
        facts = self.model.facts
        written = facts.dictated & facts.companions.get(self._intent(labels)[0], {}).keys()
        dictated = (tokens[s.start].start for s in spans if s.slot in written)
        own_words = next(dictated, len(text))
        for word in _AND.finditer(text, 0, own_words):
            # Two whole sentences of the grammar are two requests, whatever the model makes of them.
            one, other = map(self.grammar.match, (text[: word.start()], text[word.end() :]))
            if not (one and other) or one.free_slots or other.free_slots:
                continue
            # Else it may be "from Kim and Noah", or "delete, the one from Kim".
            is_apart = other.slots or one.intent == other.intent or _CORRECTION.search(text)
            is_joined = word[0].strip(",. ") or not is_apart
            if is_joined and not one.slots.keys() & other.slots.keys():
                one, other = replace(one, inferred=True), replace(other, inferred=True)
                return Recognition(text, Verdict.COMPLETE, one, then=other)
        for join in [span for span in spans if span.slot == THEN][:1]:
            first = self._part(text[: tokens[join.start].start])
            second = first and self._part(text[tokens[join.stop - 1].end :])
            if first and second and _is_request(first):
                both = replace(first, text=text, then=second.meaning)
                return Recognition(text, Verdict.OUTSIDE) if second.then else both
        marks = [mark for mark in _CORRECTION.finditer(text) if 0 < mark.start() < own_words]
        for mark in marks[-1:]:
            before = {span.slot for span in spans if tokens[span.start].start < mark.start()}
            after = [span for span in spans if tokens[span.start].start >= mark.end()]
            rest = len(tokens_of(text[mark.end() :])) - sum(s.stop - s.start for s in after)
            replaces_slot = rest <= 2 and before & {span.slot for span in after}
            if not replaces_slot and (last := self._part(text[mark.end() :])) and _is_request(last):
                return replace(last, text=text)
        return None

    def _single(
        self, text: str, tokens: Sequence[Token], labels: Floats, tags: Floats
    ) -> Recognition:
        facts = self.model.facts
        intent, fixed, confidence = self._intent(labels)
        if tokens[-1].word in DANGLING and self.grammar.position(text):
            return Recognition(text, Verdict.UNFINISHED)
        if intent == OTHER and (fixed or len(tokens) >= _SHORTEST_OTHER):
            meaning: Meaning | None = Meaning(OTHER, fixed, inferred=True)
            return Recognition(text, Verdict.COMPLETE, meaning, confidence)
        if intent in (OTHER, ""):
            return Recognition(text, Verdict.OUTSIDE)
        spans = self._spans(tags, facts.companions[intent])
        spans = [s for s in spans if not self._is_mistaken(s, text, tokens)]
        spans = self._with_whole_dictation(intent, tokens, spans)
        spans = sorted([*spans, *self._missed(intent, tokens, spans)], key=lambda span: span.start)
        found = self._judged(text, tokens, (labels, tags), spans)
        if not self._dangles(tokens, spans):
            return found
        # "Who else got that" may go on, but if the caller says no more, it is a request.
        return Recognition(text, Verdict.UNFINISHED, otherwise=found if found.meaning else None)

    def _judged(
        self, text: str, tokens: Sequence[Token], odds: tuple[Floats, Floats], spans: list[_Span]
    ) -> Recognition:
        labels, tags = odds
        intent, fixed, confidence = self._intent(labels)
        loose = _outside(tokens, spans)
        unknown = [token for token in loose if not self._is_idle(token)]
        confidence *= 1 - len(unknown) / len(tokens)
        # A bare "three" is the grammar's business.
        is_bare = not loose and all(span.slot in self.listed_slots for span in spans)
        is_unread = len(tokens) > MAX_TOKENS and not (spans and spans[-1].stop == len(tokens))
        meaning, *then = (
            self._meaning(intent, fixed, text, tokens, each)
            for each in self._objects(intent, tokens, spans)
        )
        # A doubtful reading needs a word of its own to stand on.
        own = self.model.facts.vocabulary.get(intent, ())
        is_bare |= confidence < _CLEAR and not (spans or any(_tells(t, own) for t in loose))
        if not meaning or None in then or is_bare or is_unread or confidence < _LEAST_CONFIDENCE:
            return Recognition(text, Verdict.OUTSIDE)
        if self._may_be_other(meaning, labels, has_unknown_words=bool(unknown)):
            return Recognition(text, Verdict.OUTSIDE)
        if not fixed and intent != "no" and (start := _loose_negation(tokens, spans)) is not None:
            unclear = Meaning(OTHER, {"mood": "unclear", "words": text[start:]}, inferred=True)
            return Recognition(text, Verdict.COMPLETE, unclear, confidence)
        # A word that is nothing like a slot's is only wording, if it is known or leads up to them.
        start = next((tokens[s.start].start for s in spans if s.slot != ASIDE), text.rfind(","))
        wording = [
            token
            for token, odds in zip(tokens, tags, strict=False)
            if odds[0] > _SURELY_IDLE * odds.sum() and (token.start < start or self._is_idle(token))
        ]
        if reason := _REASON.search(text):
            wording += [token for token in loose if token.start > reason.start()]
        lost = [t for t in loose if t not in wording and not self._is_wording_of(intent, t)]
        unplaced = " ".join(text[token.start : token.end] for token in lost)
        found = Recognition(text, Verdict.COMPLETE, meaning, confidence, unplaced=unplaced)
        return replace(found, then=then[0]) if then else found

    def _objects(
        self, intent: str, tokens: Sequence[Token], spans: list[_Span]
    ) -> list[list[_Span]]:
        """ "Move the bill and the one from Kim to work" is two requests, with the same folder."""
        companions = self.model.facts.companions[intent]
        shared = [span for span in spans if span.slot in companions[""]]
        own = [span for span in spans if span not in shared and span.slot != ASIDE]
        if companions.keys() & self.model.facts.dictated or any(s.slot == BUT for s in own):
            return [spans]
        for place, (one, other) in enumerate(pairwise(own), 1):
            gap = [token.word for token in tokens[one.stop : other.start + 1]]
            is_second = any(pair in _SECOND_OBJECT for pair in pairwise(gap))
            if is_second and (one.slot != other.slot or len(own) > 2 or one.slot == "subject"):
                return [own[:place] + shared, own[place:] + shared]
        return [spans]

    def _missed(self, intent: str, tokens: Sequence[Token], spans: list[_Span]) -> list[_Span]:
        """A synonym such as "haven't read" turns a request round, so it never passes as wording."""
        facts, loose = self.model.facts, _outside(tokens, spans)
        for slot in facts.synonyms.keys() & facts.companions[intent].keys():
            for place, pair in enumerate(pairwise(tokens)):
                is_listed = f"{pair[0].word} {pair[1].word}" in facts.synonyms[slot]
                if is_listed and pair[0].word.endswith("nt") and {*pair} <= {*loose}:
                    return [_Span(slot, place, place + 2)]
        return []

    def _is_mistaken(self, span: _Span, text: str, tokens: Sequence[Token]) -> bool:
        """Its words are to be judged as if they were in no slot."""
        own = tokens[span.start : span.stop]
        if span.slot == ASIDE:
            is_lone = len(own) < 2 and span.start > 0
            return is_lone or any(token.word in _CONDITIONS for token in own)
        return (
            span.slot in self.listed_slots
            and self._value(span.slot, text[own[0].start : own[-1].end]) is None
        )

    def _value(self, slot: str, said: str) -> Any:
        """That of the longest synonym among the words, unless the grammar lists them all."""
        slot, words = slot.removeprefix(SPARE), f" {' '.join(words_of(said))} "
        synonyms = self.model.facts.synonyms.get(slot, {})
        longest = max((each for each in synonyms if f" {each} " in words), key=len, default="")
        value = self.grammar.value(slot, said)
        return synonyms.get(longest) if value is None else value

    def _may_be_other(self, meaning: Meaning, odds: Floats, *, has_unknown_words: bool) -> bool:
        """To name something in the program's own lists is a sign of a real request."""
        lists = self.grammar.supplied.values()
        if any(each.value(str(value)) for each in lists for value in meaning.slots.values()):
            return False
        other = odds[[intent == OTHER for intent, _ in self.model.facts.labels]].sum()
        is_vague = has_unknown_words and not meaning.slots
        return bool(other > (_MOST_OTHER_IF_UNKNOWN if is_vague else _MOST_OTHER))

    def _is_idle(self, token: Token) -> bool:
        return token.word in self.model.vocabulary or _is_function_word(token)

    def _is_wording_of(self, intent: str, token: Token) -> bool:
        """A word that is mere wording in one request may be a detail of another."""
        facts = self.model.facts
        if facts.companions[intent].keys() <= {"", ASIDE}:
            return True  # It takes no details, so none can be lost.
        group = next((group for group in facts.alike if intent in group), [intent])
        is_known = any(token.word in facts.vocabulary.get(each, ()) for each in group)
        return is_known or _is_function_word(token)

    def _intent(self, odds: Floats) -> tuple[str, Mapping[str, Any], float]:
        """The likeliest that the state can serve, or none."""
        facts = self.model.facts
        shares = dict.fromkeys((*self.intents, OTHER), 0.0)
        for (intent, _), share in zip(facts.labels, odds.tolist(), strict=True):
            if intent in shares:
                shares[intent] += share
        groups = [[i for i in group if i in shares] for group in facts.alike]
        groups += [[intent] for intent in shares]
        group = max(groups, key=lambda intents: sum(map(shares.__getitem__, intents)))
        best = max(group, key=shares.__getitem__)
        fixed = facts.labels[int(np.argmax(odds * [i == best for i, _ in facts.labels]))][1]
        # "Cancel" is a no in one state and an intent in another, which is no cause for doubt.
        confidence = sum(map(shares.__getitem__, group)) / max(sum(shares.values()), 0.5)
        return ("" if best == OTHER and shares[best] < _CLEAR else best), fixed, confidence

    def _with_whole_dictation(
        self, intent: str, tokens: Sequence[Token], spans: list[_Span]
    ) -> list[_Span]:
        """Text to write takes in whatever lies within it, and any unknown words around it."""
        facts = self.model.facts
        slot = min(facts.dictated & facts.companions[intent].keys(), default=None)
        places = [p for s in spans if s.slot == slot for p in (s.start, s.stop - 1)]
        if not slot or not spans:
            return spans
        details = [span for span in spans if span.slot != ASIDE]
        for before in details if not places else ():
            start, later = before.stop + 1, [s.start for s in details if s.start > before.start]
            is_linked = start + 1 < len(tokens) and tokens[before.stop].word in ("that", "saying")
            if is_linked and later in ([], [start]):  # Whatever the words after it looked like.
                places = [start, len(tokens) - 1]
        for token in _outside(tokens, spans):
            if not self._is_idle(token) and token.start > tokens[spans[0].start].start and places:
                places.append(tokens.index(token))
        if not places:
            return spans
        first, last = min(places), max(places)
        if last >= min(len(tokens), MAX_TOKENS) - 1:
            last = len(tokens) - 1  # Dictation may run on past what the model reads.
        around = [span for span in spans if span.stop <= first or span.start > last]
        return sorted([*around, _Span(slot, first, last + 1)], key=lambda span: span.start)

    def _spans(self, tags: Floats, allowed: Collection[str]) -> list[_Span]:
        """Each word takes its likeliest slot. A span ends where the slot changes or begins anew."""
        slots = self.model.facts.slots
        begins, continues = tags[:, 1::2], tags[:, 2::2]
        odds = (begins + continues) * [slot in allowed for slot in slots]
        eager = [slot in self.model.facts.dictated for slot in slots]
        spans: list[_Span] = []
        for place, best in enumerate(odds.argmax(1).tolist()):
            if odds[place].sum() * (_DICTATION_BIAS if eager[best] else 1) <= tags[place, 0]:
                continue
            follows = spans and spans[-1].slot == slots[best] and spans[-1].stop == place
            is_text = slots[best] not in self.listed_slots
            if follows and (is_text or continues[place, best] > begins[place, best]):
                spans[-1] = spans[-1]._replace(stop=place + 1)
            else:
                spans.append(_Span(slots[best], place, place + 1))
        return spans

    def _dangles(self, tokens: Sequence[Token], spans: Sequence[_Span]) -> bool:
        facts, ending = self.model.facts, tuple(token.word for token in tokens[-2:])
        dictating = any(s.slot in facts.dictated and s.stop - s.start > 1 for s in spans)
        return ending[-1] in DANGLING and ending not in facts.endings and not dictating

    def _meaning(
        self,
        intent: str,
        fixed: Mapping[str, Any],
        text: str,
        tokens: Sequence[Token],
        spans: Sequence[_Span],
    ) -> Meaning | None:
        """None if a detail was said that no list holds, or one that is needed was not."""
        facts = self.model.facts
        said = self._said(text, tokens, spans)
        slots, free = dict(fixed), set()
        for slot, parts in said.items():
            values = [self._value(slot, part) for part in parts]
            is_listed = slot.removeprefix(SPARE) in self.listed_slots
            if not is_listed and (len(parts) > 1 or values[0] is None):
                slots[slot] = " and ".join(parts)
                free.add(slot)
            elif values[0] is None or any(value != values[0] for value in values):
                return None
            else:
                slots[slot] = values[0]
        companions = facts.companions[intent]
        needed = set[str]().union(*(companions.get(slot, ()) for slot in ("", *said)))
        if any(slot in self.listed_slots for slot in needed - slots.keys()):
            return None
        dictated = frozenset(facts.dictated & slots.keys())
        return Meaning(intent, slots, frozenset(free), inferred=True, dictated=dictated)

    def _said(
        self, text: str, tokens: Sequence[Token], spans: Sequence[_Span]
    ) -> dict[str, list[str]]:
        """The words of each slot. After a word such as "except", a slot's name gets SPARE."""
        found: dict[str, list[tuple[int, int]]] = {}
        prefix = ""
        for span in spans:
            if span.slot in (BUT, ASIDE, THEN):
                prefix = {BUT: SPARE, THEN: ""}.get(span.slot, prefix)
                continue
            start, end = tokens[span.start].start, tokens[span.stop - 1].end
            slot = span.slot if span.slot in self.model.facts.dictated else prefix + span.slot
            if earlier := found.setdefault(slot, []):
                between = text[earlier[-1][1] : start]
                is_short_gap = span.slot not in self.listed_slots and len(between.split()) <= 1
                if _CORRECTION.search(between):
                    earlier.clear()
                elif is_short_gap:
                    start = earlier.pop()[0]
            earlier.append((start, end))
        return {slot: [text[start:end] for start, end in parts] for slot, parts in found.items()}


def _outside(tokens: Sequence[Token], spans: Sequence[_Span]) -> list[Token]:
    placed = {place for span in spans for place in range(span.start, span.stop)}
    return [token for place, token in enumerate(tokens) if place not in placed]


def _tells(token: Token, vocabulary: Collection[str]) -> bool:
    return token.word in vocabulary and not _is_function_word(token)


def _is_function_word(token: Token) -> bool:
    return token.word in _FUNCTION_WORDS or token.word in DANGLING


def _loose_negation(tokens: Sequence[Token], spans: Sequence[_Span]) -> int | None:
    """Where a negation starts that no slot accounts for. "Not from Kim" is too like "from Kim"."""
    details = [span for span in spans if span.slot not in (BUT, ASIDE, THEN)]
    buts = [span.start for span in spans if span.slot == BUT]
    if buts and not any(span.start > buts[0] for span in details):
        return tokens[buts[0]].start
    end = tokens[buts[0]].start if buts else tokens[-1].end
    loose = (t.start for t in _outside(tokens, spans) if t.word in _NEGATIONS and t.start < end)
    return next(loose, None) if details else None


def _is_request(recognition: Recognition) -> bool:
    return recognition.meaning is not None and recognition.meaning.intent != OTHER
