"""Picks the sentence of a message that answers a question. It never composes one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from math import isclose

import numpy as np
from numpy.typing import NDArray

from elvis.mail.search.index import Location, SearchIndex
from elvis.mail.search.models import WORKERS, Model
from elvis.mail.search.query import Query, telling_words
from elvis.mail.search.ranking import FIT_BONUS, Hit
from elvis.mail.text.attributions import is_attribution
from elvis.mail.threads import thread_of

MAX_QUOTED_WORDS = 45

_READ = 4
_LATER_READ = 3
_LONGEST_SPAN = 25
_MARGIN_WEIGHT = 0.5
_SURE = -3.0
"""The least sum of a passage's score and the reader's margin for an answer."""
_RELEVANT = -3.0
"""The least score for that. The reader finds a date in any text, and so cannot decide alone."""
_SURE_ALONE = 3.0
"""The least for each of the two, where the message does not mention a thing that was asked about.

It may use another word for it, but as often it is about a similar thing.
"""
_LEAD = 7.0
"""A message stands out if no other comes within this of its score."""
_SURE_IF_ALONE = -11.0
"""What `_SURE` is for such a message, if a figure was asked for and it has one of that kind."""
_QUOTABLE = -18.0
_NEAR, _FAR = -8.0, -12.0
"""Between these scores a passage is named only if the reader sees an answer in it."""
_PLAUSIBLE_MARGIN = -6.0
_LITERAL_BONUS = 8.0
_RIVAL_SENTENCE = 4.0
_RIVAL_MESSAGE = 2.0
_RIVAL_CORRECTION = 6.0
_ALIKE = 0.7
_FRAGMENT_WORDS = 5
_UNFIT = 8.0
"""The reader points at anything of the right topic, so a sentence that cannot answer loses this."""
_HEADER = re.compile(r"\b(?:From|To|[Cc]c|Sent|Subject): ")
_NUMBER = (
    r"\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|half|dozen|few|couple)\b"
)
_TIME = (
    r"day\b|\b(?:noon|midnight|morning|afternoon|evening|(?:to)?night|tomorrow|week\w*|months?|years?"
    r"|hours?|minutes?|soon|now|after|before|until|once|spring|summer|fall|autumn|winter|christmas"
    r"|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
_DATE_OR_CLOCK = (
    r"\d(?:[:/.]\d|st|nd|rd|th| ?[ap]\.?m\b)|(?<![\d-])(?:\d\d?|(?:19|20)\d\d)(?![\d,%])"
)
_CLOCK = (
    r"\d(?:[:.h]\d\d|\d\d\b(?<!20\d\d)| ?(?:[ap]\.?m?\b|o'clock|ish\b|(?:-|to) ?\d))"
    r"|\b(?:at|by|from|after|before|until|till|around|about|for|is) \d\d?\b"
)
_FIGURES = {
    re.compile(r"when|what (?:time|day|date)"): re.compile(
        rf"(?i){_TIME}|{_NUMBER}|{_DATE_OR_CLOCK}"
    ),
    re.compile(r"where is .*\b(?:package|parcel|order|delivery)\?"): re.compile(
        r"(?i)\b(?:arriv|deliver|shipped|dispatched|left|way\b|ready|delayed)"
    ),
    re.compile(r"what time"): re.compile(rf"(?i){_CLOCK}|{_NUMBER}|\b(?:noon|midday|midnight)\b"),
    re.compile(r"how (?:much|many|long|big|heavy|old|far)\b"): re.compile(
        rf"(?i)\d|{_NUMBER}|{_TIME}|\b(?:free|no|nothing)\b"
    ),
}
"""For each kind of question, what its answer must hold."""
_LOOSE_FIGURE = re.compile(r"how (?!much)")
"""Any number would pass for the answer to these."""
_REFERS_BACK = re.compile(r"(?i)(?:it|they|he|she|that|this (?:is|was|will))\b")
_CORRECTION = re.compile(
    r"(?i)\b(?:correct(?:ion|ed)|changed?|moved|reschedul\w+|postponed|delayed|cancell?ed|instead"
    r"|called off|pushed|brought forward|revised|updated|actually|i meant"
    r"|my mistake|make (?:it|that)"
    r"|no longer|(?:is|are|it's) now)\b"
)


@dataclass(frozen=True)
class Answer:
    """What one passage says in answer to a question."""

    hit: Hit
    quote: tuple[str, ...] = ()
    """Its own sentences or table rows. None, if it is only about the same matter."""
    margin: float = 0.0
    """By how much the reader prefers these words to saying that there is no answer."""
    is_sure: bool = False
    corrects: bool = False
    """An earlier message gave another answer."""
    afterword: "Answer | None" = None
    """A later message of the thread tells of a change, but gives no new answer."""

    @property
    def worth(self) -> float:
        return self.hit.score + _MARGIN_WEIGHT * self.margin + FIT_BONUS * self.hit.fits


class Answerer:
    """Reads the best passages for an answer. With no reader it quotes, but is never sure."""

    def __init__(self, index: SearchIndex, reader: Model | None, query: Query) -> None:
        self._index, self._reader, self._query = index, reader, query

    def answers(self, hits: Sequence[Hit]) -> list[Answer]:
        """Best first, one for each message."""
        chosen = [*hits[:_READ], *_newest_like_the_first(hits)]
        read = list(WORKERS.map(self._read, [hit for hit in chosen if hit.score > _FAR]))
        read = [each for each in read if each.hit.score > _NEAR or each.margin > _PLAUSIBLE_MARGIN]
        read = [_alone(each, hits, self._query) for each in read if not _is_astray(each)]
        read.sort(key=lambda answer: (not answer.is_sure, -answer.worth))
        if read and read[0].quote:
            read.insert(0, self._latest(read[0], read))
        distinct: dict[str, Answer] = {}
        for answer in read:
            if answer.quote not in {each.quote for each in distinct.values() if each.quote}:
                distinct.setdefault(answer.hit.entry.envelope.fingerprint, answer)
        return list(distinct.values())

    def _read(self, hit: Hit) -> Answer:
        sentences = tuple(s for s in hit.passage.sentences if not is_attribution(s))
        if not (self._reader and sentences):
            wanted = {word[:5] for word in self._query.words}
            shared = [len(wanted & {word[:5] for word in telling_words(s)}) for s in sentences]
            return Answer(hit, _quote(sentences, [9.0 * count for count in shared]))
        logits, bounds = self._reader(self._query.text, (hit.entry.head, *sentences))
        spans = [_best_span(logits[a:b]) for a, b in pairwise(bounds)]
        in_head, margins = spans[0] - logits[0].sum(), [s - logits[0].sum() for s in spans[1:]]
        margins = [
            m - _UNFIT * self._is_unfit(s, hit) for m, s in zip(margins, sentences, strict=True)
        ]
        margin, quote = float(max(margins)), _quote(sentences, margins)
        if in_head > max(margin, 0) + _RIVAL_SENTENCE:
            margin, quote = float(in_head) - _RIVAL_SENTENCE, (*_subject(hit), *quote)
        evidence = hit.score + margin + _LITERAL_BONUS * self._names_it(quote)
        is_sure = hit.fits and evidence > _SURE and hit.score > _RELEVANT
        is_sure = is_sure and not all(self._is_unfit(sentence, hit) for sentence in quote)
        if hit.lacks_a_thing:
            is_sure = is_sure and min(hit.score, margin) > _SURE_ALONE
        return Answer(hit, quote if evidence > _QUOTABLE else (), margin, is_sure)

    def _is_unfit(self, sentence: str, hit: Hit) -> bool:
        """It lacks the kind of figure that was asked for, or is a header in quoted history."""
        wanted = (figure for asks, figure in _FIGURES.items() if asks.match(self._query.text))
        is_header = hit.passage.unspoken and _HEADER.search(sentence)
        return bool(is_header) or not all(figure.search(sentence) for figure in wanted)

    def _names_it(self, quote: Sequence[str]) -> bool:
        """As "Your code is 4471" does for "what's the code": all the words, and then a figure."""
        text = " ".join(quote)
        asks_what = self._query.text.startswith(("what is", "what was", "what are"))
        has_figure = any(map(str.isdigit, text))
        return asks_what and has_figure and {*self._query.words} <= {*telling_words(text)}

    def _latest(self, best: Answer, rivals: Sequence[Answer]) -> Answer:
        """The same sender's latest notice, or a correction or missing figure from the thread."""
        first = best
        for rival in sorted(rivals, key=lambda answer: answer.hit.entry.time):
            is_later = (
                rival.quote
                and not rival.hit.passage.unspoken
                and rival.is_sure == first.is_sure
                and rival.hit.entry.time > best.hit.entry.time
            )
            if is_later and rival.hit.entry.address == first.hit.entry.address:
                is_near = rival.worth > first.worth - _RIVAL_CORRECTION
                corrects = is_near and _tells_of_change(rival)
                renews = is_near and _is_like(rival.hit, first.hit)
                if corrects or renews or rival.worth > first.worth - _RIVAL_MESSAGE:
                    best = replace(rival, corrects=corrects)
        thread = thread_of(self._index, best.hit.location.number).items()
        later = [(n, entry) for n, entry in thread if entry.time > best.hit.entry.time]
        for number, entry in later[-_LATER_READ:]:
            passage = next(iter(self._index.passages(number, count=1)), None)
            if not passage or passage.author or entry.envelope.failed_check:
                continue
            changes = tuple(filter(_CORRECTION.search, passage.sentences))
            is_open = all(self._is_unfit(sentence, best.hit) for sentence in best.quote)
            if (changes or is_open) and entry.envelope.folder in self._query.folders:
                hit = replace(best.hit, location=Location(number, 0), entry=entry, passage=passage)
                read = self._read(hit)
                if read.margin > _PLAUSIBLE_MARGIN and _tells_of_change(read):
                    best = replace(read, is_sure=first.is_sure, corrects=True)
                elif is_open and read.is_sure:
                    best = read
                elif changes:
                    best = replace(best, afterword=Answer(hit, changes[:1]))
        return best


def opening(hit: Hit) -> tuple[str, ...]:
    """As much of the passage's start as may be quoted."""
    return quotable(() if hit.passage.unspoken else hit.passage.sentences)


def quotable(sentences: tuple[str, ...]) -> tuple[str, ...]:
    """The first of them, as far as a quotation may run."""
    lengths = accumulate(len(sentence.split()) for sentence in sentences)
    return sentences[: sum(length <= MAX_QUOTED_WORDS for length in lengths)]


def _is_astray(answer: Answer) -> bool:
    """The reader finds a sum or a date in mail on any matter."""
    return answer.hit.lacks_a_thing and answer.hit.score < _NEAR and not answer.hit.coverage


def _alone(answer: Answer, hits: Sequence[Hit], query: Query) -> Answer:
    """Sure, if it has the figure asked for and is in the only message on the matter."""
    hit, wanted = answer.hit, [fig for asks, fig in _FIGURES.items() if asks.match(query.text)]
    others = (other for other in hits if other.entry.address != hit.entry.address)
    stands_out = all(other.score < hit.score - _LEAD for other in others)
    has_it = wanted and any(all(fig.search(s) for fig in wanted) for s in answer.quote)
    is_on_it = hit.fits and not hit.lacks_a_thing and hit.score > _RELEVANT
    is_borne_out = isclose(hit.coverage, 1) or hit.score + answer.margin > _SURE_IF_ALONE
    is_plain = has_it and not _LOOSE_FIGURE.match(query.text)
    is_sure = stands_out and is_plain and is_on_it and is_borne_out
    return replace(answer, is_sure=True) if is_sure else answer


def _newest_like_the_first(hits: Sequence[Hit]) -> list[Hit]:
    """Unless it is among those that are read anyway."""
    like = (hit for hit in hits if _is_like(hit, hits[0]))
    newest = max(like, key=lambda hit: hit.entry.time, default=None)
    return [newest] if newest and newest not in hits[:_READ] else []


def _is_like(hit: Hit, model: Hit) -> bool:
    """Whether it is the same sender's, in much the same words, and has as much of the query."""
    own, usual = ({*filter(str.isalpha, telling_words(h.passage.text))} for h in (hit, model))
    is_alike = len(own & usual) > _ALIKE * min(len(own), len(usual))
    has_as_much = hit.fits >= model.fits and hit.coverage >= model.coverage
    return hit.entry.address == model.entry.address and is_alike and has_as_much


def _best_span(logits: NDArray[np.float32]) -> float:
    """The highest sum of a start and an end, not too far after it."""
    if not len(logits):
        return -np.inf
    starts, ends = logits.T
    return max(float(s + ends[at : at + _LONGEST_SPAN].max()) for at, s in enumerate(starts))


def _quote(sentences: Sequence[str], scores: Sequence[float]) -> tuple[str, ...]:
    """The best sentence, any that are nearly as good, and the neighbours of a mere fragment."""
    lengths = [len(sentence.split()) for sentence in sentences]
    ranked = sorted(range(len(sentences)), key=lambda at: -scores[at])
    wanted = [at for at in ranked[:3] if scores[at] >= scores[ranked[0]] - _RIVAL_SENTENCE]
    for at in wanted[:1]:
        later = (k for k in range(at + 1, len(sentences)) if _CORRECTION.search(sentences[k]))
        wanted[1:1] = [k for k in later if scores[k] > scores[at] - 4 * _RIVAL_SENTENCE][:1]
        if lengths[at] < _FRAGMENT_WORDS:
            wanted += [at - 1, at + 1]
        elif sentences[at].endswith(":"):
            wanted.insert(1, at + 1)
        # A pronoun ties two sentences together, and the answer may be in either.
        if any(map(_REFERS_BACK.match, sentences[at + 1 : at + 2])):
            wanted.append(at + 1)
        if _REFERS_BACK.match(sentences[at]):
            wanted.append(at - 1)
    kept: set[int] = set()
    for at in wanted:
        if 0 <= at < len(sentences) and sum(lengths[k] for k in {*kept, at}) <= MAX_QUOTED_WORDS:
            kept.add(at)
    return tuple(sentences[at] for at in sorted(kept))


def _subject(hit: Hit) -> tuple[str, ...]:
    subject = hit.entry.envelope.subject
    return (f"{subject}.",) if subject else ()


def _tells_of_change(answer: Answer) -> bool:
    return bool(
        _CORRECTION.search(f"{answer.hit.entry.envelope.subject} {answer.hit.passage.text}")
    )
