"""Finds the messages that fit a query best.

BM25 and sentence vectors each propose passages, their ranks are fused, and a cross-encoder reads
the best few together with the query.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from math import log

from elvis.encoder import Encoder
from elvis.mail.search.index import Location, SearchIndex
from elvis.mail.search.models import WORKERS, Model
from elvis.mail.search.passages import Entry, IndexedPassage
from elvis.mail.search.query import Query, telling_words, words_of
from elvis.mail.senders import SenderKind

RERANKED = 24
RERANKED_FOR_A_QUESTION = 14
"""Fewer, since the reader needs time too, and a question shares more words with its answer."""

# Scores are the cross-encoder's logits: about -11 for any text at all, and 8 for a perfect fit.
SURE = 1.0
"""Below this ELVIS says that it could not find the message, and names the closest."""
NEAR = -13.5
"""Below this a message is not worth naming."""
_PROPOSED = 100
_FUSION_OFFSET = 10
_PER_MESSAGE = 3
_COVERAGE_WEIGHT = 4.0
_NEARNESS_WEIGHT = 8.0
_USUAL_COVERAGE, _USUAL_NEARNESS = 0.5, 0.45
_PERSON_BONUS = 0.7
_HISTORY_PENALTY = 1.0
_DEPTH_PENALTY = 1.5
"""People describe a message by how it opens, and a long one has many passages to fit by chance."""
FIT_BONUS = 3.0
_COMMON_SHARE, _COMMON_COUNT = 0.1, 5_000


@dataclass(frozen=True)
class Hit:
    """A passage that may be what the caller wants."""

    location: Location
    entry: Entry
    passage: IndexedPassage
    score: float = 0.0
    coverage: float = _USUAL_COVERAGE
    """The share of the query's words that the message has, weighed by their rarity."""
    fits: bool = True
    """Its sender and time are those that the query names."""
    lacks_a_thing: bool = False
    """The message does not mention something that the query names."""

    @property
    def is_sure(self) -> bool:
        return (
            self.fits and self.score + _COVERAGE_WEIGHT * (self.coverage - _USUAL_COVERAGE) > SURE
        )


class Ranker:
    """Ranks the passages of one index. A model that is missing only makes it less exact."""

    def __init__(self, index: SearchIndex, encoder: Encoder | None, judge: Model | None) -> None:
        self._index, self._encoder, self._judge = index, encoder, judge

    def hits(
        self, query: Query, fitting: Collection[int] | None, within: Sequence[int] | None = None
    ) -> list[Hit]:
        """Best first. `fitting` are the messages of the query's sender and time, if it names any.

        The others stay in the running, as "on Friday" may be when a meeting is, and "from Greg" a
        name in a signature.
        """
        index = self._index
        size, counts = index.size(), {word: index.frequency(word) for word in query.words}
        rarity = {word: log((size + 2) / (count + 1)) for word, count in counts.items()}
        # BM25 would score every passage that has a common word, and learn little by it.
        rare = [w for w in query.words if counts[w] <= max(_COMMON_SHARE * size, _COMMON_COUNT)]
        words = rare or sorted(query.words, key=counts.__getitem__)[:1]
        vector = self._encoder.embed([query.text])[0] if self._encoder else None
        nearness = index.nearness(vector) if vector is not None else None
        proposals = []
        for among in [within, fitting] if fitting else [within]:
            proposals += [index.by_words(words, _PROPOSED, query.folders, among)]
            proposals += [nearness.best(_PROPOSED, among)] if nearness else []
        jobs = []
        for hit in self._candidates(proposals, query):
            number = hit.location.number
            found = [word for word in rarity if index.has_word(number, word)]
            coverage = sum(map(rarity.__getitem__, found)) / sum(rarity.values()) if rarity else 0
            near = (nearness and nearness.of(hit.location)) or _USUAL_NEARNESS - 0.1
            fits = fitting is None or number in fitting or self._fits_by_its_text(hit, query)
            checked = replace(hit, fits=fits, lacks_a_thing=not {*query.things} <= {*found})
            jobs.append(WORKERS.submit(self._judged, checked, query, coverage, near))
        hits = [job.result() for job in jobs]
        return sorted(hits, key=lambda hit: -hit.score - FIT_BONUS * hit.fits)

    def _judged(self, hit: Hit, query: Query, coverage: float, nearness: float) -> Hit:
        if self._judge:
            scores, _ = self._judge(query.text, (hit.entry.head, *hit.passage.sentences))
            relevance = float(scores[0, 0])
        else:
            relevance = 12 * coverage - 11
        score = (
            relevance
            + _COVERAGE_WEIGHT * (coverage - _USUAL_COVERAGE) * query.is_question
            - _DEPTH_PENALTY * (hit.location.position > 0 and not query.is_question)
            + _NEARNESS_WEIGHT * (nearness - _USUAL_NEARNESS)
            - _PERSON_BONUS * (hit.entry.envelope.kind is not SenderKind.PERSON)
            - _HISTORY_PENALTY * hit.passage.unspoken
        )
        return replace(hit, score=score, coverage=coverage)

    def _candidates(self, proposals: Sequence[Sequence[Location]], query: Query) -> list[Hit]:
        """By reciprocal rank fusion. Of passages with the same words, the latest stands for all."""
        fused: dict[Location, float] = {}
        for proposal in proposals:
            for rank, location in enumerate(proposal):
                fused[location] = fused.get(location, 0) + 1 / (_FUSION_OFFSET + rank)
        chosen: dict[object, Hit] = {}
        for location in sorted(fused, key=lambda each: -fused[each]):
            if len(chosen) == (RERANKED_FOR_A_QUESTION if query.is_question else RERANKED):
                break
            taken = sum(hit.location.number == location.number for hit in chosen.values())
            entry = self._index.entry(location.number) if taken < _PER_MESSAGE else None
            if entry and query.admits(entry.envelope):
                for passage in self._index.passages(*location, count=1):
                    same = entry.address, entry.envelope.subject, passage.sentences
                    if same not in chosen or entry.time > chosen[same].entry.time:
                        chosen[same] = Hit(location, entry, passage)
        return list(chosen.values())

    def _fits_by_its_text(self, hit: Hit, query: Query) -> bool:
        """An address without a name may have one in its signature, and a day may be the topic."""
        envelope, name = hit.entry.envelope, words_of(query.sender)
        known = words_of(f"{envelope.sender} {envelope.address}")
        is_nameless = "@" in envelope.sender or hit.passage.author
        if query.mine or not (is_nameless or {*name} <= {*known}):
            return False
        words = [*name, *telling_words(query.time)]
        return all(self._index.has_word(hit.location.number, word) for word in words)


def best_of_each(hits: Sequence[Hit]) -> list[Hit]:
    """One for each message that is worth naming. A copy in a second folder is the same message."""
    best: dict[object, Hit] = {}
    for hit in hits:
        if hit.score > NEAR:
            best.setdefault(hit.entry.envelope.fingerprint, hit)
    return list(best.values())
