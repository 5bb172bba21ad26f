"""The draft in hand: how it is taken up and changed, and how a prompt says it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.outcomes import ObstacleError, Writing
from elvis.apps.mail.passages import passage_of
from elvis.apps.mail.writing.acquaintances import Acquaintances, fits
from elvis.apps.mail.writing.editing import proposed_subject
from elvis.dialogue.prompt import Passage
from elvis.dialogue.templates import listed
from elvis.mail.contacts import Contact
from elvis.mail.drafts import MAX_RECIPIENTS, Draft
from elvis.mail.senders import is_unattended
from elvis.mail.sentences import topic_of
from elvis.mail.store import Envelope, MailError, Place
from elvis.tts.text_normalization import spelled

MANY_RECIPIENTS = 10
_MAX_COPIED = 3
_MAX_VERSIONS = 50
_MAX_VOCABULARY = 100
_NAME_OR_TERM = re.compile(r"(?<=[\w,] )[^\W\d_a-z][^\W\d_]{2,}|\b[^\W\d_]+[A-Z][^\W\d_]*")
_DATE_LINE = re.compile(r"(?m)^(?:[> ]*On .* wrote:|Date: .*|-+ Forwarded.*)$")
_LONG_WORD = re.compile(r"\b(?:[^\W\d_]{9,}|[^\W\d_a-z][^\W\d_]{5,})\b")


@dataclass(frozen=True)
class Addressee:
    """A recipient or a contact, as a prompt says them."""

    name: str
    """The address, if there is no name."""
    address: str = ""
    """Given where it is new, in doubt, or not the one that the caller would expect."""
    letters: str = ""
    """The part before the @, where the caller said it and it may have been misheard."""

    @classmethod
    def of(cls, name: str, address: str, *, familiar: bool, spelt: bool = False) -> "Addressee":
        letters = spelled(address.partition("@")[0]) if spelt else ""
        return cls(name or address, address if name and not familiar else "", letters)


@dataclass(frozen=True)
class DraftView:
    """A draft of any kind, as a prompt says it."""

    kind: str
    """A "reply", "message" or "forward", or the "answer" to an invitation."""
    name: str
    other_address: str | None
    to: Sequence[Addressee]
    cc: Sequence[Addressee]
    bcc: Sequence[Addressee]
    copies: Sequence[str]
    copied: str
    """The names in copy, blind or not, but for those that `name` says."""
    subject: Passage
    """Private, since it may have been made of the text."""
    repeats_subject: bool
    """The text opens with the subject's words, which need not be heard twice."""
    text: Passage
    """Of a forward with no note, its subject."""
    has_note: bool
    attachments: int
    shows_original: bool
    """It quotes the message that it answers to somebody who was added."""
    may_have_gone: bool
    unattended: Sequence[str]
    """The addresses that say that nobody reads their mail."""
    crowd: int
    """How many it goes to, if that is very many; else 0."""

    @classmethod
    def of(cls, draft: Draft, writing: Writing | None = None) -> "DraftView":
        """Without `writing`, no address is said beside a name."""

        def addressee(address: str) -> Addressee:
            name = draft.names.get(address, "")
            familiar = not writing or (name, address) in writing.familiar
            spelt = bool(writing and address in writing.spelt)
            return Addressee.of(name, address, familiar=familiar, spelt=spelt)

        to, cc, bcc = (list(map(addressee, field)) for field in (draft.to, draft.cc, draft.bcc))
        count = len(draft.recipients)
        # A name that may be forged is never said without its address.
        is_suspect = writing and writing.suspect
        everyone = [(is_suspect and one.address) or one.name for one in (*to, *cc, *bcc)]
        names, others = everyone[: len(to or cc or bcc)], everyone[len(to or cc or bcc) :]
        return cls(
            kind=_kind(draft),
            name=listed(names[:MANY_RECIPIENTS]) or "nobody",
            other_address=listed(one.address for one in to if one.address) or None,
            to=to,
            cc=cc,
            bcc=bcc,
            copies=(*draft.cc, *draft.bcc),
            copied=listed(others) if len(others) <= _MAX_COPIED else f"{len(others)} others",
            subject=passage_of(topic_of(draft.subject)),
            repeats_subject=draft.text.casefold().startswith(draft.subject.casefold()),
            text=passage_of(draft.text or topic_of(draft.subject) * draft.is_forward),
            has_note=draft.is_forward and bool(draft.text),
            attachments=0 if draft.is_calendar_reply else len(draft.attachments),
            shows_original=bool(draft.outsiders) and "\n>" in draft.tail,
            may_have_gone=draft.may_have_gone,
            unattended=list(filter(is_unattended, draft.recipients)),
            crowd=count if count >= MANY_RECIPIENTS else 0,
        )


def _kind(draft: Draft) -> str:
    if draft.is_calendar_reply or draft.is_forward:
        return "forward" if draft.is_forward else "answer"
    return "reply" if draft.in_reply_to or draft.answers else "message"


def in_hand(agent: MailAgent) -> Draft:
    assert agent.draft
    return agent.draft


def take_up(agent: MailAgent, draft: Draft) -> None:
    """Makes this the draft in hand. If it was about to be sent, it no longer is."""
    agent.leave_draft()
    agent.store.outbox.recall(draft)
    agent.changes = tuple(c for c in agent.changes if not (c.sent and c.sent.id == draft.id))
    agent.left_drafts = tuple(other for other in agent.left_drafts if other.id != draft.id)
    agent.earlier_drafts = tuple(other for other in agent.earlier_drafts if other.id != draft.id)
    agent.unsaved_ids -= {draft.id}
    if draft.in_reply_to or draft.answers:
        # One that was saved with no recipient is of no party, so anybody is an outsider.
        party = draft.party or frozenset(map(str.lower, draft.recipients or ["nobody"]))
        draft = replace(draft, party=party)
    agent.draft, agent.writing = draft, Writing()
    _look_up_recipients(agent)


def _as_new_message(agent: MailAgent, reply: Draft) -> Draft:
    """Its words and recipients, with nothing of the message that it answered."""
    fresh = Draft(reply.to, proposed_subject(reply.text), reply.text, reply.cc, reply.bcc)
    fresh = replace(fresh, names=reply.names, stored=reply.stored, id=reply.id)
    return agent.store.outbox.signed(fresh)


def revise(agent: MailAgent, draft: Draft) -> None:
    """A change that "scratch that" can take back. A proposed subject follows the text."""
    old = in_hand(agent)
    if draft.to and {*draft.to} <= {*draft.outsiders}:
        draft = _as_new_message(agent, draft)
        agent.note(outcome="redirected")
    if old.subject == draft.subject == proposed_subject(old.text) and _kind(old) == "message":
        draft = replace(draft, subject=proposed_subject(draft.text))
    versions = agent.writing.versions
    if old.to or not (versions and versions[-1].to):  # To change whom it is for takes two steps.
        agent.write(versions=(*versions, old)[-_MAX_VERSIONS:])
    put(agent, draft)


def put(agent: MailAgent, draft: Draft) -> None:
    before = {sentence.text for sentence in agent.sentences_to_read_back()}
    old, agent.draft = in_hand(agent), draft
    # A sentence that comes back is read again.
    new = {sentence.text for sentence in agent.sentences_to_read_back()} - before
    agent.write(heard=agent.writing.heard - new or agent.writing.heard)
    if (old.to, old.cc, old.bcc, old.subject) != (draft.to, draft.cc, draft.bcc, draft.subject):
        agent.write(heard=frozenset())
    if old.recipients != draft.recipients:
        _look_up_recipients(agent)
    if draft.is_begun or old.is_begun:
        keep(agent)


def to_everyone(agent: MailAgent, draft: Draft, message: Envelope) -> Draft:
    """The reply, addressed to all who had the message but the user."""
    outbox, is_own = agent.store.outbox, message.folder == agent.store.places().get(Place.SENT)
    whole = outbox.whole_message(message)
    own = [*outbox.own_addresses(whole), *[message.address.lower()] * is_own]
    everyone = Draft.reply_to_all(whole, message.id, own)
    if len(everyone.recipients) > MAX_RECIPIENTS:
        raise ObstacleError("too_many")
    party = frozenset(map(str.lower, everyone.recipients))
    return replace(draft, to=everyone.to, cc=everyone.cc, names=everyone.names, party=party)


def without_recipient(draft: Draft, said: str) -> Draft | None:
    """None unless the words name just one of them."""
    named = [a for a in draft.recipients if fits(Contact(draft.names.get(a, ""), a), said)]
    to, cc, bcc = (tuple(a for a in f if a not in named) for f in (draft.to, draft.cc, draft.bcc))
    return replace(draft, to=to, cc=cc, bcc=bcc) if len(named) == 1 else None


def keep(agent: MailAgent) -> None:
    with suppress(MailError):  # The words are still in hand. Leaving them tries again, and tells.
        agent.store.outbox.keep(in_hand(agent))


def unheard(agent: MailAgent) -> Passage:
    """What must still be read back before a yes counts."""
    sentences = agent.sentences_to_read_back()
    return Passage(one for one in sentences if one.text not in agent.writing.heard)


def _look_up_recipients(agent: MailAgent) -> None:
    """An address goes unsaid only under the name by which the user has written to it before."""
    draft, known = in_hand(agent), []
    with suppress(MailError):  # Every address is then read out.
        known = Acquaintances(agent).all
    own = {one.key: one.name for one in known}
    familiar = frozenset(
        (name, address)
        for address in draft.recipients[:MANY_RECIPIENTS]
        if (name := own.get(address.lower())) and not agent.store.outbox.is_new(address)
    )
    names = (*draft.names.values(), *(one.name for one in known[:_MAX_VOCABULARY]))
    people = [word for name in names for word in name.split() if len(word) > 2 and word.isalpha()]
    thread, first = (
        _DATE_LINE.sub("", f"{draft.subject}\n{draft.tail[:5000]}"),
        2 * len(draft.names),
    )
    words = (*people[:first], *_NAME_OR_TERM.findall(thread), *_LONG_WORD.findall(thread), *people)
    agent.write(familiar=familiar, vocabulary=tuple(dict.fromkeys(words))[:_MAX_VOCABULARY])
