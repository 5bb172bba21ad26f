"""What is in a message besides a plain reading: its gist, its length and its attachments."""

import re
from collections.abc import Sequence
from dataclasses import replace
from email.message import Message
from time import monotonic

from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.feature import Feature, View
from elvis.apps.mail.outcomes import Attached, ObstacleError
from elvis.apps.mail.passages import passage_of
from elvis.apps.mail.searching import finder_for, is_offered, match_of, present, query_of, quoted
from elvis.apps.mail.selecting import found_nothing, names_mail, point_at
from elvis.dialogue.design import PROCEED, Junction, Route, State
from elvis.dialogue.prompt import Passage
from elvis.mail.attachments import Document, Obstacle, attachments_of, read_attachment
from elvis.mail.search.query import telling_words
from elvis.mail.store import Envelope
from elvis.mail.text.body import file_name
from elvis.mail.text.mime import OverLimitError
from elvis.mail.triage import gist

CHARACTERS_A_SECOND = 16
"""The default voice's pace at its own speed."""
MAX_MESSAGES_SEARCHED = 10

_SHORT_SECONDS = 10
"""A message that takes no longer is its own gist."""
_SEARCH_SECONDS, _MAX_GLANCED, _MOST = 10, 2, 0.6
_FILES = r"(?:attachments?|attached (?:file|document)s?|pdfs?|word (?:file|doc|document)s?)"
IN_A_FILE = re.compile(
    r"(?i)\b(?:(?:in|inside|according to|search|through|check|(?:on|from)(?= th)) "
    rf"(?:the |my |this |that |any |all )*{_FILES}"
    rf"(?: for)?|(?:what )?(?:does|do) (?:the|this|that) {_FILES} (?:say"
    r"|mention)(?: anything)?(?: about)?)\b"
)


def _point(agent: MailAgent) -> None:
    agent.note(found=1)
    agent.take_the_hint()
    slots = agent.request.slots
    if names_mail(agent) and not (agent.request.intent == "read_attachment" and "number" in slots):
        point_at(agent)


def _load(agent: MailAgent) -> None:
    message = agent.require_current()
    agent.body = agent.store.body(message)


def _is_of_this_message(agent: MailAgent) -> bool:
    """As in "summarize it", which with no message open is about the list."""
    is_of_one = re.search(r"(?i)\b(?:it|this|that|gist)\b", agent.utterance)
    return bool(is_of_one and agent.selection.current and not agent.request.slots) and is_offered(
        agent
    )


def _parts(agent: MailAgent, message: Envelope) -> list[Message]:
    try:
        return attachments_of(agent.store.raw(message))
    except OverLimitError:
        raise ObstacleError("too_large") from None


def _open_attachment(agent: MailAgent) -> None:
    """Without a number, the first of the kind named that ELVIS can read."""
    message, slots, before = agent.require_current(), agent.request.slots, agent.attached
    parts = _parts(agent, message)
    names, number = [file_name(part) for part in parts], slots.get("number")
    if number == "next" or agent.request.intent == "next":
        number = before.number + 1 if before and before.message_id == message.id else 1
    agent.attached = attached = Attached(message.id, names, is_listing=bool(slots.get("names")))
    if attached.is_listing:
        return
    ending = str(slots.get("ending", ""))
    fitting = [
        n for n, name in enumerate(names, 1) if ending in name.lower() and number in (None, n)
    ]
    for each in fitting:
        document = read_attachment(parts[each - 1])
        if not agent.attached.document or document.obstacle is not Obstacle.OTHER_KIND:
            agent.attached = replace(attached, number=each, document=document)
        if document.obstacle is not Obstacle.OTHER_KIND:
            break
    agent.recent = ()


def _has_another_attachment(agent: MailAgent) -> bool:
    attached = agent.attached
    return bool(attached and 0 < attached.number < len(attached.names)) and not agent.rehearsing


def _is_about_a_file(agent: MailAgent) -> bool:
    if not is_offered(agent) or "having" in agent.request.slots:
        return False
    said = agent.utterance
    is_of_this = agent.state == "attachment" and not re.search(r"(?i)\b(?:my|find|search)\b", said)
    return bool(IN_A_FILE.search(said) or is_of_this) or is_in_attachment(
        agent, telling_words(said)
    )


def is_in_attachment(agent: MailAgent, words: Sequence[str]) -> bool:
    """Whether an attachment of the open message has most of these words, and its text has not."""
    message, body = agent.selection.current, agent.body
    if not (message and body and "attachment" in body.text and words) or agent.rehearsing:
        return False
    if _share(body.text, words) >= _MOST:
        return False
    parts = _parts(agent, message)[:_MAX_GLANCED]
    return any(_share(read_attachment(part).text, words) >= _MOST for part in parts)


def _share(text: str, words: Sequence[str]) -> float:
    stems = {word[:5] for word in telling_words(text)}
    return sum(word[:5] in stems for word in words) / len(words)


def _has_just_listed(agent: MailAgent) -> bool:
    attached = agent.attached
    return bool(attached and attached.is_listing and attached.names) and not agent.request.slots


def _look_in_attachments(agent: MailAgent) -> None:
    """Those of the open message or, if it has none, of the likeliest and the newest messages."""
    said = IN_A_FILE.sub(" ", agent.utterance)
    query = query_of(agent, agent.request, said)
    query = replace(query, is_question=bool(re.match(r"(?i)\W*(?:wh|how)", said)))
    finder, current = finder_for(agent, query.folders), agent.selection.current
    is_of_all = re.search(r"(?i)\b(?:my|all|any) (?:\w+ )?(?:attach|pdf)", agent.utterance)
    messages = [current] if current and not is_of_all and _parts(agent, current) else []
    likely = messages or finder.with_attachments(query, MAX_MESSAGES_SEARCHED + 1)
    deadline, documents = monotonic() + _SEARCH_SECONDS, list[tuple[Envelope, Document]]()
    is_cut = len(likely) > MAX_MESSAGES_SEARCHED
    for message in likely[:MAX_MESSAGES_SEARCHED]:
        for part in _parts(agent, message) if monotonic() < deadline else ():
            if monotonic() < deadline:
                documents.append((message, read_attachment(part)))
    is_cut |= monotonic() > deadline or any(document.is_cut for _, document in documents)
    answers, agent.query = finder.look_in(documents, query), None
    present(agent, [match_of(answer) for answer in answers[:1]], query)
    unread = sum(
        d.obstacle not in (None, Obstacle.OTHER_KIND, Obstacle.EMPTY) for _, d in documents
    )
    agent.note(outcome="attachments", incomplete=is_cut, failed=unread)


class SkimmingView(View):
    """What a prompt may say about the open message."""

    @property
    def gist(self) -> Passage:
        body, message = self._agent.body, self.message
        sentences = [sentence.text for sentence in passage_of(body.text)] if body else []
        if body and len(body.text) <= _SHORT_SECONDS * CHARACTERS_A_SECOND:
            return quoted(sentences)
        return quoted(gist(message.subject if message else "", sentences))

    @property
    def opens_with_subject(self) -> bool:
        """As an invitation does, whose subject then need not be said as well."""
        body, message = self._agent.body, self.message
        return bool(body and message and body.text.startswith(f"{message.subject}. When: "))

    @property
    def is_all_of_it(self) -> bool:
        return len(self.gist) == len(passage_of(self._agent.body.text if self._agent.body else ""))

    @property
    def seconds(self) -> int:
        """How long the open message, or the attachment being read, takes to hear."""
        agent = self._agent
        document = (
            agent.attached.document if agent.attached and agent.state == "attachment" else None
        )
        source = document or agent.body
        return round(len(source.text) / CHARACTERS_A_SECOND) if source else 0

    @property
    def attached(self) -> Attached | None:
        return self._agent.attached

    @property
    def document(self) -> Passage:
        document = self._agent.attached and self._agent.attached.document
        return passage_of(document.text, headings=document.headings) if document else Passage()


FEATURE = Feature(
    states=(
        Junction("skimmed"),
        Junction("looked_in"),
        *map(State, ("gist", "length", "attachment")),
    ),
    routes=(
        *(Route(each, "skimmed", do=_point) for each in ("gist", "read_attachment")),
        Route("summarize", "gist", when=_is_of_this_message, do=_load),
        Route("length", "length", do=_load, aside=True),
        Route(PROCEED, "no_match", "skimmed", when=found_nothing),
        Route(
            PROCEED, "gist", "skimmed", when=lambda agent: agent.request.intent == "gist", do=_load
        ),
        Route(PROCEED, "attachment", "skimmed", do=_open_attachment),
        Route(
            "next", "attachment", "attachment", when=_has_another_attachment, do=_open_attachment
        ),
        *(
            Route(each, "attachment", "attachment", when=_has_just_listed, do=_open_attachment)
            for each in ("read", "read_again")
        ),
        *(
            Route(each, "looked_in", when=_is_about_a_file, do=_look_in_attachments)
            for each in ("search", "ask")
        ),
        Route(PROCEED, "not_found", "looked_in", when=found_nothing),
        Route(PROCEED, "answer", "looked_in"),
    ),
    view=SkimmingView,
    view_parts=(Attached, Document),
)
