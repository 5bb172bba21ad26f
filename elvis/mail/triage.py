"""Triage puts mail in order of what matters, by rules that ELVIS can give as reasons.

People come before notifications, and those before lists and newsletters. A message's own claim to
be urgent or important counts for nothing.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from math import log, sqrt

from elvis.mail.search.passages import Entry, IndexedPassage
from elvis.mail.search.query import telling_words
from elvis.mail.senders import SenderKind
from elvis.mail.store import Envelope

_RANKS = {
    SenderKind.PERSON: 0,
    SenderKind.NOTIFICATION: 1,
    SenderKind.LIST: 2,
    SenderKind.NEWSLETTER: 3,
}
_FEW_RECIPIENTS = 4
_GIST_SENTENCES = 3
_GIST_WORDS = range(6, 46)

_REQUEST = re.compile(
    r"(?i)\?[^\w?]*$|\b(?:(?:could|can|would|will) you|let (?:me|us) know|get back to (?:me|us)"
    r"|rsvp"
    r"|please (?!find|see|note|feel|do not|don't|excuse|accept|ignore|consider the env)\w+"
    r"|(?:tell|send|give|call|ring) (?:me|us)|i need you|wonder(?:ing|ed)? (?:if|whether) you)\b"
    r"|^(?:what|which|when|where|who|how)\b[\w ]{0,30}\b(?:do|did|are|should|shall) (?:you|we)\b"
)
_COURTESY = re.compile(
    r"(?i)\b(?:if you have any|any (?:other |further )?questions|how are (?:you|things)"
    r"|how's it going|hesitate|(?:is|was|are|were|does|did)n't (?:it|that|they|he|she))\b"
)
_DAY = (
    r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|today|tonight|tomorrow|noon|midnight|eod|cob"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d|\d\d?(?:st|nd|rd|th|[/:.-]\d"
    r"| ?[ap]m| (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))|(?:end|close) of|next week)"
)
_DEADLINE = re.compile(
    rf"(?i)\b(?:by|before|no later than|due|deadline|closes?|expires?)\b(?: \w+){{0,4}}?:? {_DAY}"
    r"|\b(?:tomorrow|tonight|asap|as soon as possible)\b"
)
_TROUBLE = re.compile(
    r"(?i)\b(?:overdue|past due|declined|failed|cancell?ed|rescheduled|delayed"
    r"|suspended|undeliver\w+"
    r"|security alert|new sign-?in|unusual activity|fraud"
    r"|(?<!no )action (?:is )?(?:required|needed))\b"
)
_AUTOMATIC = re.compile(r"(?i)^(?:automatic reply|auto.?reply|out of (?:the )?office|accepted:)")
_MASS_MAIL = re.compile(
    r"(?i)\bunsubscribe|\bopt.out|\breply \W?(?:stop|remove)"
    r"|\bnot (?:to )?hear from|\bto be removed"
)


@dataclass(frozen=True)
class Assessment:
    """Why a message matters, or does not."""

    envelope: Envelope
    known: bool = False
    """The user has written to its sender."""
    direct: bool = False
    """It is addressed to the user, and to few others."""
    request: str = ""
    """The sentence that asks something, if the user has not answered."""
    deadline: str = ""
    """The sentence that sets one."""
    answered: bool = False
    trouble: bool = False
    """A notification says that something has gone wrong or is waiting."""
    unexamined: bool = False
    """Its text could not be fetched in time."""

    @property
    def needs_answer(self) -> bool:
        return bool(self.request and self.direct)

    @property
    def matters(self) -> bool:
        signs = self.needs_answer, self.deadline, self.trouble, self.known and self.direct
        return any(signs) or self.envelope.flagged

    @property
    def order(self) -> tuple[bool, int, int]:
        weight = 3 * self.needs_answer + 2 * (self.known + bool(self.deadline)) + self.direct
        return not self.matters, _RANKS[self.envelope.kind], -weight - 4 * self.envelope.flagged


def assess(
    entry: Entry,
    passages: Sequence[IndexedPassage],
    me: Collection[str],
    written_to: Collection[str],
    answered: bool,
) -> Assessment:
    """`me` are the user's addresses."""
    envelope = entry.envelope
    own = [s for each in passages if not (each.unspoken or each.author) for s in each.sentences]
    if envelope.failed_check or entry.mine or _AUTOMATIC.match(envelope.subject):
        return Assessment(envelope)
    deadline = _first(_DEADLINE, own)
    if envelope.kind is SenderKind.NOTIFICATION:
        is_due = re.search(r"(?i)\b(?:due|expires?|pay)\b", deadline)
        trouble = bool(_TROUBLE.search(envelope.subject))
        return Assessment(envelope, deadline=deadline if is_due else "", trouble=trouble)
    known = entry.address in written_to
    is_mass_mail = not known and any(_MASS_MAIL.search(each.text) for each in passages)
    if envelope.kind is not SenderKind.PERSON or is_mass_mail:
        return Assessment(envelope)
    direct = len(entry.to) <= _FEW_RECIPIENTS and any(address in me for address in entry.to)
    if answered:
        return Assessment(envelope, answered=True)
    request = _first(_REQUEST, (sentence for sentence in own if not _COURTESY.search(sentence)))
    return Assessment(envelope, known, direct, request, deadline)


def gist(subject: str, sentences: Sequence[str]) -> list[str]:
    """A few of the sentences, in their order: those that say most of what the whole is about."""
    words = [set(telling_words(sentence)) for sentence in sentences]
    counts = Counter(word for each in words for word in each)
    weights = {word: log(1 + count) for word, count in counts.items()}
    weights |= {word: 2 * weights[word] for word in telling_words(subject) if word in weights}
    fitting = [at for at, each in enumerate(sentences) if len(each.split()) in _GIST_WORDS]
    left, chosen = fitting or list(range(len(sentences))), list[int]()

    def worth(at: int) -> float:
        sentence = sentences[at]
        asks = (_REQUEST.search(sentence) or _DEADLINE.search(sentence)) and not _COURTESY.search(
            sentence
        )
        said = sum(weights[word] for word in words[at]) / sqrt(len(words[at]) + 1)
        return said * (1 + 1 / (1 + at)) * (1.5 if asks else 1)

    while left and len(chosen) < _GIST_SENTENCES:
        chosen.append(best := max(left, key=worth))
        left = [at for at in left if sentences[at] != sentences[best]]
        weights |= {word: weights[word] / 4 for word in words[best]}  # It has now been said.
    return [sentences[at] for at in sorted(chosen)]


def _first(pattern: re.Pattern[str], sentences: Iterable[str]) -> str:
    return next(filter(pattern.search, sentences), "")
