"""Finds the people whom a request names, asks where it must, and keeps the user's contacts.

Each person is `Wanted` for a role: a recipient, or a contact to look up, add or forget. The
junction "addressing" settles them in turn, and the state "person" asks about any that it cannot.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.feature import Feature, View
from elvis.apps.mail.interpreting import nearest_subject
from elvis.apps.mail.lexicon import about
from elvis.apps.mail.outcomes import Change, Wanted
from elvis.apps.mail.trades import ALIKE, most_like
from elvis.apps.mail.writing.acquaintances import (
    Acquaintances,
    contact_of,
    fits,
    name_in,
    names_nobody,
    nickname_in,
)
from elvis.apps.mail.writing.in_hand import Addressee, in_hand, revise
from elvis.apps.mail.writing.spelling import spelt_word, spoken_address
from elvis.dialogue.design import PROCEED, Junction, Route, State
from elvis.errors import ElvisError
from elvis.mail.contacts import Contact, Entries
from elvis.mail.text.headers import person

FIELDS = ("to", "cc", "bcc")
MAX_OFFERED = 4

_MAX_NAME_WORDS = 5
_PRONOUN = re.compile(r"(?i)him|her|his|them|their|(?:the|this|that) (?:sender|person|contact)")
COPY = re.compile(r"(?i),? (?:and |with an? )?(?:(bcc|blind copy)|cc|copy(?:ing)?)(?: in| to)? ")
_AND = re.compile(r"(?i),? (?:and|&) (?:to )?|, (?!dot\b|at\b|\w\b)")
_LEAD_IN = re.compile(
    r"(?i)^(?:(?:um|uh|oh|no|yes|yeah|okay|sorry|well|actually|not [\w -]{1,30}(?=,))\W+)*"
    r"(?:(?:it|that|he|she)(?:'s| is) (?:(?:meant )?for )?|I (?:meant?|said) |for |"
    r"(?:send it |forward it |write )?to |(?:his|her|their|the) (?:e-?mail )?"
    r"(?:address|e-?mail|name) is |"
    r"my [\w ]{1,30}? is )?|\W+please\W*$|[.!?]+$"
)
_DESCRIBING = re.compile(r"(?i)(?:the|that|not|from|s?he|they|whoever|whichever)\b")
_DENYING = re.compile(r"(?i)\b(?:not|other|never)\b|n['’]t\b")
_NUMBER_ASKED = re.compile(r"(?i)\b(?:number|(?:tele|cell ?)?phone|mobile|cell|call)s?\b")


def seek(agent: MailAgent, role: str, said: str) -> None:
    """Notes everybody whom the words name, as in "Kim and Noah, with a copy to my boss"."""
    known = Acquaintances(agent)
    first, *copies = COPY.split(said)
    groups = [
        (role, first),
        *(("bcc" if b else "cc", s) for b, s in zip(copies[::2], copies[1::2], strict=True)),
    ]
    wanted = [Wanted(role, name) for role, names in groups for name in _apart(names, known) if name]
    agent.write(wanted=(*agent.writing.wanted, *wanted))


def names_people(agent: MailAgent, said: str) -> bool:
    known = Acquaintances(agent)
    names = (name for group in COPY.split(said)[::2] for name in _apart(group, known))
    return all(known.called(n) or nickname_in(n) or spoken_address(n) for n in names)


def may_be_answer(agent: MailAgent, said: str) -> bool:
    """Whether the words may answer the question about a person."""
    said, offered = _LEAD_IN.sub("", said.strip()), agent.writing.wanted[0].candidates
    is_like_one = len(said.split()) < 3 or describes_one(agent, said)
    return is_like_one or any(fits(one, said) for one in offered) or names_people(agent, said)


def _apart(said: str, known: Acquaintances) -> Iterator[str]:
    for name in [said] if known.called(said) else _AND.split(said):
        words = name.split()
        # A transcript may have no commas, as in "Kim Noah and Owen".
        is_list = not known.called(name) and all(known.called(word) for word in words)
        yield from words if is_list and len(words) > 1 else [name]


def _want(role: str) -> Callable[[MailAgent], None]:
    def want(agent: MailAgent) -> None:
        agent.leave_draft()
        said = str(agent.request.slots.get("person", ""))
        if role == "look_up" and names_nobody(said) and not _PRONOUN.search(agent.utterance):
            agent.note(outcome="listed")
            return
        if role == "look_up" and _NUMBER_ASKED.search(agent.utterance):
            agent.write(wanted=(Wanted("number", said or "them"),))
        elif role == "add" and (both := _name_and_address(said)):
            agent.write(wanted=(Wanted(role, both.name, candidates=(both,), is_spoken=True),))
        else:
            is_new = role == "add" and re.search(r"(?i)\bnew\b", agent.utterance)
            agent.write(
                wanted=(Wanted(role, "them" if names_nobody(said) and not is_new else said),)
            )

    return want


def _name_and_address(said: str) -> Contact | None:
    words = said.split()
    written = [word for word in words if "@" in word and spoken_address(word)]
    if written:
        rest = [w for w in words if w not in (written[0], "as", "for", "under", "at", "is")]
        return Contact(_as_name(" ".join(rest)), spoken_address(written[0]))
    return Contact("", address) if (address := spoken_address(said)) else None


def _relate(agent: MailAgent) -> None:
    """ "Kim is my boss" holds from now on, whoever was before."""
    slots = agent.request.slots
    wanted = Wanted("add", f"my {slots['relation']}", answer=slots.get("person", "them"))
    # It may answer "Who is your boss?", so whoever was being asked about is sought afresh.
    agent.write(wanted=(wanted, *(Wanted(one.role, one.said) for one in agent.writing.wanted)))


def _settle_all(agent: MailAgent) -> None:
    while agent.writing.wanted:
        first, *rest = agent.writing.wanted
        if not (first.candidates or first.chosen):
            first = _searched(agent, first)
        if not first.chosen:
            agent.write(wanted=(first, *rest))
            return
        agent.write(wanted=tuple(rest))
        _serve(agent, first, first.chosen)


def _searched(agent: MailAgent, wanted: Wanted) -> Wanted:
    said, known = wanted.answer or wanted.said, Acquaintances(agent)
    if _PRONOUN.fullmatch(said):
        return _in_mind(agent, replace(wanted, said="") if said == wanted.said else wanted)
    if names_nobody(said):
        return replace(wanted, said="") if said == wanted.said else wanted
    if address := spoken_address(said):
        if contact := known.at(address):
            return replace(wanted, chosen=contact)
        new = Contact(_new_name(wanted), address)
        if wanted.role not in (*FIELDS, "add"):
            return wanted
        # What is to be kept is checked now. The read-back will spell any other.
        is_kept = wanted.role == "add" or new.name or nickname_in(wanted.said)
        return replace(wanted, candidates=(new,), chosen=None if is_kept else new, is_spoken=True)
    found = known.called(spelt_word(said) or said)
    is_one_person = wanted.role in ("look_up", "number") and len({one.name for one in found}) == 1
    if len(found) == 1 or is_one_person:
        return replace(wanted, chosen=found[0])
    return replace(wanted, candidates=tuple(found or known.like(said) or _described(agent, said)))


def _described(agent: MailAgent, said: str) -> list[Contact]:
    """Whom to ask about for "the dentist"."""
    trade = re.fullmatch(r"(?:[Tt]he|[Mm]y|[Oo]ur) ([a-z ]+)", said)
    with suppress(ElvisError):  # Without the model, the caller is asked for a name.
        alike = most_like(agent, trade[1]) if trade else None
        if alike and (alike[1] > ALIKE or not nickname_in(said)):
            return list(filter(None, [Acquaintances(agent).at(alike[0].origins[0].address)]))
    return []


def _in_mind(agent: MailAgent, wanted: Wanted) -> Wanted:
    """Whoever was just looked up, or else the open message's sender, unless that may be forged."""
    agent.take_the_hint()
    message = agent.selection.current
    if agent.contact_in_mind or not (message and message.address):
        return replace(wanted, chosen=agent.contact_in_mind)
    sender = contact_of(message)
    if agent.people.of(message).suspect:
        return replace(wanted, candidates=(sender,), is_suspect=True)
    return replace(wanted, chosen=sender)


def _new_name(wanted: Wanted) -> str:
    """What to call somebody whom ELVIS had to ask about."""
    said = wanted.said
    is_name = wanted.answer and not (nickname_in(said) or names_nobody(said) or " at " in said)
    return _as_name(name_in(said)) if is_name else ""


def _as_name(said: str) -> str:
    return said.title() if said.islower() else said


def _serve(agent: MailAgent, wanted: Wanted, contact: Contact) -> None:
    nickname = nickname_in(wanted.said)
    is_learnt = (nickname and nickname not in contact.nicknames) or (
        wanted.is_spoken and contact.name
    )
    if wanted.role == "forget":
        _edit_book(
            agent, lambda e: e.without_nickname(nickname) if nickname else e.without(contact)
        )
        agent.note(outcome="forgot", contact=contact, nickname=nickname)
        return
    if wanted.role == "add" or is_learnt:
        name = contact.name or person(contact.address)[0]
        nicknames = (nickname,) if nickname else ()
        contact = Contact("" if "@" in name else name, contact.address, contact.numbers, nicknames)
        _edit_book(agent, lambda entries: entries.without_nickname(nickname).adding([contact]))
        agent.note(learnt=contact, nickname=nickname)
    if wanted.role not in FIELDS:
        agent.contact_in_mind = contact
        agent.note(outcome=wanted.role, contact=contact)
    elif contact.address:
        _add_recipient(agent, wanted.role, contact)
        agent.write(spelt=agent.writing.spelt | ({contact.address} if wanted.is_spoken else set()))
    else:  # Only their number is known.
        again = Wanted(wanted.role, contact.name, lacks_address=True)
        agent.write(wanted=(again, *agent.writing.wanted))


def _add_recipient(agent: MailAgent, field: str, contact: Contact) -> None:
    draft = in_hand(agent)
    to, cc, bcc = (
        (
            *(one for one in getattr(draft, name) if one.lower() != contact.key),
            *[contact.address] * (name == field),
        )
        for name in FIELDS
    )
    names = {**draft.names, **({contact.address: contact.name} if contact.name else {})}
    revise(agent, replace(draft, to=to, cc=cc, bcc=bcc, names=names))


def _edit_book(agent: MailAgent, edit: Callable[[Entries], Entries]) -> None:
    book = agent.store.outbox.address_book
    before = book.read()
    book.change(edit)
    if not agent.draft:
        agent.changes += (Change("contacts", contacts=(before, book.read())),)


def _is_asking(agent: MailAgent) -> bool:
    return bool(agent.writing.wanted)


def _answer(agent: MailAgent, **facts: object) -> None:
    first, *rest = agent.writing.wanted
    agent.write(wanted=(replace(first, **facts), *rest))  # type: ignore[arg-type]


def _take_answer(agent: MailAgent) -> None:
    first, *rest = agent.writing.wanted
    said = _LEAD_IN.sub("", agent.utterance.strip())
    fitting = tuple(one for one in first.candidates if fits(one, said))
    if fitting and (said.lower().startswith("the ") or not spoken_address(said)):
        _answer(agent, candidates=fitting, chosen=fitting[0] if len(fitting) == 1 else None)
    elif describes_one(agent, said) and not (_PRONOUN.fullmatch(said) or names_people(agent, said)):
        if writer := _writer_of(agent, first.candidates, said):
            _answer(agent, chosen=writer)
        else:
            agent.note(outcome="unclear")
    elif len(said.split()) > _MAX_NAME_WORDS and not (
        names_people(agent, said) or spelt_word(said)
    ):
        agent.note(outcome="unclear")
    elif first.role in FIELDS and not first.said:
        agent.write(wanted=())
        seek(agent, first.role, said)
        agent.write(wanted=(*agent.writing.wanted, *rest))
    else:
        fresh = Wanted(first.role, first.said, said) if first.said else Wanted(first.role, said)
        agent.write(wanted=(fresh, *rest))


def describes_one(agent: MailAgent, said: str) -> bool:
    """Whether the words seem to pick one of several who were offered, as "the tall one" does."""
    is_choice = len(agent.writing.wanted[0].candidates) > 1
    return is_choice and bool(_DESCRIBING.match(_LEAD_IN.sub("", said.strip())))


def _writer_of(agent: MailAgent, offered: Sequence[Contact], said: str) -> Contact | None:
    """As in "the one who wrote about the boiler", if only one of them did."""
    messages = agent.everything.messages
    writers = {one.address.lower() for one in about(nearest_subject(said, messages), messages)}
    found = [one for one in offered if one.key in writers]
    return found[0] if len(found) == 1 and not _DENYING.search(said) else None


def _pick(agent: MailAgent) -> None:
    offered = agent.writing.wanted[0].candidates[:MAX_OFFERED]
    number = agent.request.slots.get("number", 1 if len(offered) == 1 else 0)
    if number == 2 and len(offered) == 1:
        _reject(agent)
    elif offered and number and number <= len(offered):
        _answer(agent, chosen=offered[number - 1 if number > 0 else -1])


def _reject(agent: MailAgent) -> None:
    _answer(agent, candidates=(), is_spoken=False, is_suspect=False)
    agent.note(outcome="rejected")


def _drop_question(agent: MailAgent) -> None:
    agent.write(wanted=())
    agent.note(outcome="kept")


def _has_recipient(agent: MailAgent) -> bool:
    return bool(agent.draft and agent.draft.recipients)


def _lacks_recipient(agent: MailAgent) -> bool:
    return bool(agent.draft and not agent.draft.recipients)


@dataclass(frozen=True)
class Question:
    """What ELVIS asks about a person."""

    role: str
    said: str
    """The name that was last tried; empty if there was none, or it was only a relation."""
    nickname: str
    options: Sequence[Addressee]
    others: int
    suspect: bool
    lacks_address: bool


class AddressingView(View):
    """What a prompt may say of the question about a person."""

    @property
    def question(self) -> Question | None:
        if not (waiting := self._agent.writing.wanted):
            return None
        wanted = waiting[0]
        names = [one.name for one in wanted.candidates]
        is_doubtful = wanted.is_spoken or wanted.is_suspect or nickname_in(wanted.said)
        options = [
            Addressee.of(
                "" if wanted.is_spoken else one.name,
                one.address,
                familiar=names.count(one.name) == 1 and not is_doubtful,
                spelt=wanted.is_spoken,
            )
            for one in wanted.candidates[:MAX_OFFERED]
        ]
        nickname = nickname_in(wanted.said)
        return Question(
            role=wanted.role,
            said=wanted.answer or ("" if nickname else name_in(wanted.said)),
            nickname=nickname,
            options=options,
            others=len(names) - len(options),
            suspect=wanted.is_suspect,
            lacks_address=wanted.lacks_address,
        )


FEATURE = Feature(
    states=(
        Junction("addressing"),
        Junction("addressed"),
        State("person", dictation=True, timeout=10),
    ),
    routes=(
        Route("contact", "addressing", do=_want("look_up")),
        Route("add_contact", "addressing", do=_want("add")),
        Route("forget_contact", "addressing", do=_want("forget")),
        Route("relate", "addressing", do=_relate),
        Route(PROCEED, "addressed", "addressing", do=_settle_all),
        Route(PROCEED, "person", "addressed", when=_is_asking),
        Route(
            PROCEED,
            "person",
            "addressed",
            when=_lacks_recipient,
            do=lambda a: a.write(wanted=(Wanted("to"),)),
        ),
        Route(PROCEED, "drafting", "addressed", when=_has_recipient),
        Route(PROCEED, "contact", "addressed"),
        Route("dictate", "addressing", "person", do=_take_answer),
        *(Route(intent, "addressing", "person", do=_pick) for intent in ("pick", "yes")),
        Route("no", "person", "person", when=lambda a: a.writing.wanted[0].candidates, do=_reject),
        *(
            route
            for intent in ("no", "cancel", "back", "undo")
            for route in (
                Route(intent, "drafting", "person", when=_has_recipient, do=_drop_question),
                Route(intent, "done", "person", do=_drop_question),
            )
        ),
    ),
    view=AddressingView,
    view_parts=(Question, Addressee, Contact),
)
