"""Finding a message by what it says, and answering a question with the mail's own words."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.feature import Feature, View
from elvis.apps.mail.lexicon import find_folder
from elvis.apps.mail.outcomes import Match
from elvis.apps.mail.selecting import leave_selection
from elvis.apps.mail.selection import MailFilter, Selection
from elvis.apps.mail.times import SLOTS
from elvis.apps.mail.trades import ALIKE, most_like
from elvis.dialogue.design import PROCEED, Choice, Junction, Route, State, chose
from elvis.dialogue.prompt import Passage, Sentence
from elvis.errors import ElvisError
from elvis.mail.search.query import Query, is_description, telling_words
from elvis.mail.sentences import sentences_of, topic_of
from elvis.mail.store import Envelope, Place
from elvis.nlu import Meaning

if TYPE_CHECKING:
    from elvis.mail.search.answers import Answer
    from elvis.mail.search.finder import Finder

SEARCH = Choice("search", ("best", "read", "list"), default="best")
"""Whether ELVIS names the best match, reads it at once, or names the first few."""

_SHOWING = ("found", "answer")
_LISTED = 3
_TOPIC_WORDS = 8
_MAX_HAVING = 200
_HALF = 0.5
_VERDICTS = ("answered", "wrote_since", "unanswered")
_VAGUE_TIMES = "earlier ever already recently lately"
_TRADE = re.compile(r"\b(?:the|my|our) ([a-z]{3,})")
_POINTING = re.compile(r"\b(?:it|that|this|they|them|s?he|him|her|there)\b")
_OF_AN_EVENT = re.compile(r"(?P<place>where|(?:what|which) room)|when|what (?:time|day)|how long")
_EVENT_WORDS = telling_words(
    "meeting event invite invitation time day room start begin end finish held happening happen "
    "taking take place scheduled exactly supposed"
)
_PLACES = {
    Place.JUNK: r"spam|junk",
    Place.TRASH: r"trash|bin|deleted",
    Place.SENT: r"sent",
    Place.DRAFTS: r"drafts",
}
IN_A_FOLDER = re.compile(
    r"(?i)(?:\b(?P<also>also|even|including|include)\b )?\b(?:(?:in|from|through|search|check|"
    r"including|include) )(?:the |my )?(?:(?P<place>spam|junk|trash|bin|deleted|sent)"
    r"(?: (?:folder|items|mail|messages))?(?=$|\W*(?:for|too|as well|about|where)\b|[,.?])"
    r"|(?P<name>\w+(?: \w+)??) folder)(?P<too> too| as well)?"
)
_OF_ARRIVAL = re.compile(r"(?i)\b(?:last|past|ago|yesterday)\b")
_OWN_WORDS = re.compile(
    r"(?i)\b(?:did i|have i|(?<!can )i) (?:last |ever |already |just )?"
    r"(?:tell|told|say|said|write|wrote"
    r"|written|send|sent|"
    r"e-?mail(?:ed)?|ask(?:ed)?|repl(?:y|ied)|answer(?:ed)?|respond(?:ed)?|promised?"
    r"|(?:get|got|gotten) back)\b(?: back)?(?: to)?"
    r"(?: (?!about|that|the|an?\b|my|it\b|in\b|on\b|last|yesterday|today|we\b|i\b)(\w+))?"
)
_WHETHER_ANSWERED = re.compile(
    r"(?i)\W*(?:(?:and|so|oh|wait|ok|okay),? )*(?:did|have) i (?:\w+ )?"
    r"(?:repl|answer|respond|(?:g[eo]t|writ|wrote)\w* back)"
)

WHETHER_GONE = re.compile(
    r"(?i)\W*(?:(?:and|so|oh|wait|ok|okay),? )*(?:did|has|was) (?:my|that|the) (?:last )?"
    r"(?:reply|answer|response|message|e-?mail|forward|note)(?: to (?:my |the )?(\w+)(?: \w+)??)?"
    r"(?: (?:actually|really|definitely|ever|get|been))* (?:go|gone|sent|send)"
    r"(?: (?:out|off|through|ok|okay|all right|yet))*\W*$"
)
_HOW_IT_STANDS = re.compile(
    r"what is (?:going on|happening|the (?:latest|news|status|situation)) (?:with|on|about|of)\b"
    r"|where (?:are we|do we stand) (?:with|on)\b"
)


def is_offered(agent: MailAgent) -> bool:
    """The strategies of 1998 had no search, nor anything else that needs the index."""
    strategy = agent.strategy
    return strategy["understanding"] == "open" and strategy["initiative"] != "system"


def finder_for(agent: MailAgent, folders: tuple[str, ...] = ()) -> "Finder":
    """With the index brought up to date for these folders, or else the usual ones."""
    agent.poll()
    finder = agent.search.finder
    wanted = folders or (*finder.usual_folders(), agent.folder)
    finder.catch_up(agent.folder, agent.listing or (), tuple(dict.fromkeys(wanted)))
    return finder


def query_of(agent: MailAgent, request: Meaning, said: str) -> Query:
    """The models get the caller's whole words. The slots only narrow where they look."""
    slots, now = request.slots, agent.clock()
    said, folders = _without_place(agent, said or str(slots.get("topic", "")))
    periods = list(filter(None, MailFilter.of(slots).periods(now)))
    sender, recipient = str(slots.get("sender", "")), str(slots.get("recipient", ""))
    own = _OWN_WORDS.search(said) or WHETHER_GONE.match(said)
    if not own and is_description(said):
        recipient = ""  # Whoever is named stands in the message's story.
    mine = bool(own or recipient) or folders == (agent.store.places().get(Place.SENT),)
    if own and not recipient:
        sender, recipient = "", own[1] or sender
    if own and (longer := re.search(rf"(?i)\b{re.escape(recipient)} \w+", said)):
        names = map(telling_words, agent.people.called(recipient) if recipient else ())
        if telling_words(longer[0]) in names:
            sender, recipient = "", longer[0]  # The slots may cut a full name in two.
    # In "what Kim said", Kim may be quoted by somebody else. Only "from Kim" is plainly a sender.
    is_plain = re.search(rf"(?i)\b(?:from|by) (?:my |the )?{re.escape(sender[:3])}", said)
    is_known = bool(sender and agent.people.called(sender))
    times = [str(slots.get(slot, "")) for slot in SLOTS]
    query = Query(
        said,
        request.intent == "ask",
        recipient=" ".join(telling_words(recipient)),
        mine=mine,
        since=max((period.start for period in periods), default=None),
        until=min((period.end for period in periods), default=None),
        narrowing=" ".join(
            [
                sender if is_known or is_plain else "",
                own[0] if own else "",
                recipient,
                *times,
                _VAGUE_TIMES,
            ]
        ),
        time="" if _OF_ARRIVAL.search(" ".join(times)) or any(times[1:]) else times[0],
        folders=folders,
        account=agent.account,
    )
    narrowed = replace(query, sender=" ".join(telling_words(sender)))
    return narrowed if (is_plain and is_known) or not narrowed.topic_words else query


def asks_whether_answered(said: str) -> bool:
    return bool(_WHETHER_ANSWERED.match(said))


def message_in_mind(agent: MailAgent) -> Envelope | None:
    """The one that has just been read or quoted, which "it" in a question means."""
    is_named = agent.body or agent.state in _SHOWING or len(agent.selection.messages) == 1
    return agent.selection.current if is_named else None


def gather(agent: MailAgent, messages: list[Envelope], name: str, at: int | None = 0) -> None:
    """Makes these the selection, whatever their folders. The one `at` is open, but not yet read."""
    here = {m.id: m for m in messages if m.folder == agent.folder}
    here |= {m.id: m for m in agent.everything.messages if m.id in here}
    selection = Selection(
        tuple(here.get(m.id, m) for m in messages),
        MailFilter(handpicked=True, gathered=name),
        has_latecomers=True,  # They are not in the order of their dates.
    )
    agent.learn_names(tuple(m for m in messages if m.folder != agent.folder))
    agent.selections, agent.body = (selection if at is None else selection.at(at),), None


def present(agent: MailAgent, matches: list[Match], query: Query) -> None:
    finder = agent.search.finder
    # The newest mail is indexed first, so what is still missing casts no doubt on an exact hit.
    is_exact = bool(matches) and matches[0].is_sure and not query.mine
    is_whole = _has_seen_sent(agent) if query.mine else finder.is_whole(query.folders)
    agent.note(found=len(matches), incomplete=not (is_exact or is_whole))
    agent.note(searched=query.folders if query.folders != _usual(agent) else ())
    if matches:
        gather(agent, finder.current([match.envelope for match in matches]), "matching")
        agent.matches = {match.envelope.id: match for match in matches}


def match_of(answer: "Answer") -> Match:
    hit = answer.hit
    return Match(
        hit.entry.envelope,
        answer.is_sure,
        hit.entry.recipients[:1] if hit.entry.mine else (),
        hit.entry.mine,
        answer.quote,
        hit.passage.author,
        hit.passage.unspoken,
        hit.passage.attachment,
        answer.corrects,
        match_of(answer.afterword) if answer.afterword else None,
    )


def short_topic(message: Envelope, words: int = _TOPIC_WORDS) -> str:
    return " ".join(topic_of(message.subject).split()[:words]).rstrip(".,:;-–!? ")


def quoted(sentences: tuple[str, ...] | list[str]) -> Passage:
    return Passage(Sentence(sentence, private=True) for sentence in sentences)


def _has_seen_sent(agent: MailAgent) -> bool:
    sent, finder = agent.store.places().get(Place.SENT), agent.search.finder
    return finder.has_just_seen(sent) if sent else finder.is_whole(_usual(agent))


def _usual(agent: MailAgent) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*agent.search.finder.usual_folders(), agent.folder)))


def _without_place(agent: MailAgent, said: str) -> tuple[str, tuple[str, ...]]:
    """The words without any "in my spam", and the folders to look in."""
    if not (where := IN_A_FOLDER.search(said)):
        return said, _usual(agent)
    places, name = agent.store.places(), (where["place"] or where["name"]).lower()
    place = next((place for place, names in _PLACES.items() if re.fullmatch(names, name)), None)
    folder = places.get(place) if place else find_folder(agent.folders, places, name)
    rest = f"{said[: where.start()]} {said[where.end() :]}"
    if not folder:
        return rest if place else said, _usual(agent)
    is_extra = where["also"] or where["too"] or where[0].lower().startswith("includ")
    return re.sub(r"^\W*for ", "", rest), (*(_usual(agent) if is_extra else ()), folder)


def _query(agent: MailAgent) -> Query:
    """A yes repeats the last one in spam and trash."""
    if agent.request.intent == "yes" and agent.query:
        return replace(agent.query, folders=tuple(_skipped(agent, agent.query).values()))
    return query_of(agent, agent.request, agent.utterance)


def _skipped(agent: MailAgent, query: Query | None) -> dict[str, str]:
    """Spam and trash with their folders, if a search of the usual ones left them out."""
    places, names = agent.store.places(), {"spam": Place.JUNK, "trash": Place.TRASH}
    if not query or query.folders != _usual(agent):
        return {}
    folders = {name: places[place] for name, place in names.items() if place in places}
    return {name: folder for name, folder in folders.items() if folder not in query.folders}


def _may_look_further(agent: MailAgent) -> bool:
    return bool(_skipped(agent, agent.query))


def _search(agent: MailAgent, query: Query) -> None:
    from elvis.mail.search.answers import Answer  # It brings the models' runtime.

    hits = finder_for(agent, query.folders).search(query)
    if query.mine and query.text.startswith(("did i", "have i")):
        hits = [hit for hit in hits if hit.fits]
    if (end := agent.request.slots.get("position")) in ("newest", "oldest"):
        sign = -1 if end == "newest" else 1
        hits.sort(key=lambda hit: (not hit.is_sure, hit.is_sure * sign * hit.entry.time))
    present(agent, [match_of(Answer(hit, is_sure=hit.is_sure)) for hit in hits], query)


def _ask(agent: MailAgent, query: Query) -> None:
    agent.answers += 1
    # "What's the code?" after a message is about that message.
    about = None if query.is_narrowed else message_in_mind(agent)
    first, *further = query.parts
    matches = _answers(agent, first, about)
    if further and not (matches and matches[0].is_sure):
        matches = _answers(agent, query, about) or matches  # The second part may name the topic.
    if further and matches and matches[0].quote:
        matches[0] = _with_second_part(agent, matches[0], further[0])
    if matches and _HOW_IT_STANDS.match(query.text):
        latest = _last_word(agent, matches[0])
        matches = [latest, *(each for each in matches if each.envelope.id != latest.envelope.id)]
    if about and matches and matches[0].envelope.id == about.id:
        agent.matches = {about.id: matches[0]}  # The caller keeps their place in the list.
        agent.note(found=1)
    else:
        present(agent, matches, query)


def _last_word(agent: MailAgent, match: Match) -> Match:
    """How a matter stands is in the latest message of its thread that somebody else wrote."""
    from elvis.mail.search.answers import quotable

    for entry, text in reversed(agent.search.finder.thread(match.envelope)):
        if entry.envelope.fingerprint == match.envelope.fingerprint:
            break
        if not (entry.mine or entry.envelope.failed_check):
            return Match(entry.envelope, match.is_sure, quote=quotable(tuple(sentences_of(text))))
    return match


def _with_second_part(agent: MailAgent, match: Match, part: Query) -> Match:
    """Only the same message is asked. If it does not say, the caller is told so."""
    for more in _answers(agent, part, match.envelope)[:1]:
        source = more.envelope.id, more.attachment, more.author
        if more.quote and source == (match.envelope.id, match.attachment, match.author):
            return replace(match, quote=tuple(dict.fromkeys((*match.quote, *more.quote))))
    agent.note(outcome="first_part")
    return match


def _answers(agent: MailAgent, query: Query, about: Envelope | None) -> list[Match]:
    if about and (lines := _of_the_event(agent, about, query)):
        return [Match(about, is_sure=True, quote=lines)]
    finder = finder_for(agent, query.folders)
    of_somebody = finder.ask_of_somebody(query, _just_heard(agent, about)) if about else []
    if of_somebody and of_somebody[0].is_sure:
        return list(map(match_of, of_somebody))
    matches = list(map(match_of, finder.ask(query, about)))
    is_astray = about and not (matches and matches[0].envelope.id == about.id)
    is_plain = matches and matches[0].is_sure and finder.has_words(query, 1)
    if about and is_astray and not is_plain and _POINTING.search(query.said):
        within = list(map(match_of, of_somebody)) or _answers_within(agent, about, query)
        matches = within or [
            replace(match, is_sure=match.is_sure and len(query.words) > 2) for match in matches
        ]
    return matches


def _just_heard(agent: MailAgent, message: Envelope) -> list[Envelope]:
    """Whom "she" may mean: this message, those heard of its thread, and then any others heard."""
    heard = [m for m in agent.everything.messages if m.id in agent.opened_ids]
    return [message, *sorted(heard, key=lambda m: not _is_same_topic(m, message))]


def _answers_within(agent: MailAgent, message: Envelope, query: Query) -> list[Match]:
    """ "When do I have to tell them?" says too little by itself, so the subject is added."""
    topic = short_topic(message)
    fuller = replace(query, said=f"{query.text.rstrip('?')} about {topic}")
    found = map(match_of, finder_for(agent, query.folders).ask(fuller, message))
    return [match for match in found if match.quote and short_topic(match.envelope) == topic]


def _of_the_event(agent: MailAgent, message: Envelope, query: Query) -> tuple[str, ...]:
    """An invitation's own line, for a bare "when is it" or "where is the meeting"."""
    asked = _OF_AN_EVENT.match(query.text)
    if not asked or not {*query.words} <= {*_EVENT_WORDS, *telling_words(message.subject)}:
        return ()
    label = "Where: " if asked["place"] else "When: "
    sentences = sentences_of(agent.store.body(message).text.partition("\n")[0])
    return tuple(sentence for sentence in sentences if sentence.startswith(label))


def _list_those_having(agent: MailAgent) -> None:
    """The messages with an attachment, or with an invitation."""
    query = query_of(agent, agent.request, agent.utterance)
    finder = finder_for(agent, query.folders)
    if (having := agent.request.slots["having"]) == "attachment":
        sender = " ".join(telling_words(str(agent.request.slots.get("sender", ""))))
        found = finder.with_attachments(replace(query, said="", sender=sender), _MAX_HAVING)
    else:
        found = invitations(agent, query)
    agent.note(found=len(found), incomplete=not finder.is_whole(query.folders), outcome=having)
    agent.query = None
    if found:
        gather(agent, found, having, at=0 if len(found) == 1 else None)


def invitations(agent: MailAgent, query: Query) -> list[Envelope]:
    """The latest first."""
    hits = finder_for(agent, query.folders).search(replace(query, said="invitation when where"))
    own = [hit.entry for hit in hits if hit.fits and not hit.entry.mine]
    latest = [entry.envelope for entry in sorted(own, key=lambda entry: -entry.time)]
    return [one for one in latest if "nvitation: " in agent.store.body(one).text.partition(".")[0]]


def _look(agent: MailAgent) -> None:
    query = agent.query = _query(agent)
    if query.mine and (sent := agent.store.places().get(Place.SENT)):
        finder_for(agent, query.folders).look_at_sent(sent, query.recipient)
    message = _awaiting(agent, query) if asks_whether_answered(query.said) else None
    if query.mine and _is_leaving(agent, query, message):
        agent.query = None
        agent.note(found=0, outcome="leaving")
        return
    if message:
        _say_whether_answered(agent, message, query)
        return
    look = _ask if _wants_a_quote(agent) else _search
    look(agent, query)
    if not agent.turn.found and (named := _with_trade_named(agent, query)):
        look(agent, named)
    if not agent.turn.found and look is _ask:
        present(agent, list(map(match_of, agent.search.finder.ask_files(query))), query)
    if not agent.turn.found and look is _ask:
        _offer_titled(agent, query)


def _is_leaving(agent: MailAgent, query: Query, awaiting: Envelope | None) -> bool:
    """Whether it asks about the message that can still be stopped, and so is in no folder yet."""
    if not (draft := agent.held_draft()) or (query.until and query.until < agent.clock()):
        return False
    if awaiting:
        return awaiting.address.lower() in map(str.lower, draft.recipients)
    readers = telling_words(" ".join((*draft.recipients, *draft.names.values())))
    has_topic = {*query.topic_words} <= {*telling_words(f"{draft.subject} {draft.text}")}
    return has_topic and {*telling_words(query.recipient)} <= {*readers}


def _awaiting(agent: MailAgent, query: Query) -> Envelope | None:
    """The message meant in "did I answer Kim about the roof": the latest that fits."""
    if not (query.recipient or query.topic_words):
        return message_in_mind(agent)
    theirs = replace(query, mine=False, sender=query.recipient, recipient="", is_question=False)
    theirs = replace(theirs, said=" ".join(query.topic_words), since=None, until=None)
    finder = finder_for(agent, query.folders)
    # The index may not have come to their latest messages yet.
    for one in agent.people.called(query.recipient)[:_LISTED]:
        finder.include(one.wrote(agent.everything.messages)[:_LISTED])
    hits = finder.search(theirs)
    topic = "".join(query.topic_words)  # "Mock-ups" are "mockups".
    near = (h for h in hits if h.coverage >= _HALF or topic in "".join(telling_words(h.entry.head)))
    fitting = [hit for hit in near if hit.fits and not hit.entry.mine]
    thread = [
        h.entry for h in fitting if _is_same_topic(h.entry.envelope, fitting[0].entry.envelope)
    ]
    return max(thread, key=lambda entry: entry.time).envelope if thread else None


def _is_same_topic(one: Envelope, other: Envelope) -> bool:
    return short_topic(one) == short_topic(other)


def _say_whether_answered(agent: MailAgent, message: Envelope, query: Query) -> None:
    from elvis.mail.search.answers import Answer, opening

    written = finder_for(agent, query.folders).written_since(message)
    if written:
        hit, is_reply = written
        present(agent, [match_of(Answer(hit, opening(hit), is_sure=True))], query)
        agent.note(outcome="answered" if is_reply else "wrote_since", incomplete=False)
    else:
        present(agent, [Match(message, is_sure=True)], query)
        agent.note(outcome="unanswered")
    agent.query = None


def _offer_titled(agent: MailAgent, query: Query) -> None:
    """With no answer in any text, a message whose subject has a word of the question is named."""
    hits = finder_for(agent, query.folders).search(replace(query, is_question=False))
    for hit in hits[:1]:
        if hit.fits and {*telling_words(hit.entry.envelope.subject)} & {*query.topic_words}:
            present(agent, [Match(hit.entry.envelope, is_sure=False, mine=hit.entry.mine)], query)


def _with_trade_named(agent: MailAgent, query: Query) -> Query | None:
    """The vet's own mail may never say "vet", so the likeliest sender's name is tried for it."""
    for trade in _TRADE.findall(query.said)[:2]:
        with suppress(ElvisError):
            if (alike := most_like(agent, trade)) and alike[1] > ALIKE:
                return replace(query, said=query.said.replace(trade, alike[0], 1))
    return None


def _asks_what_has(agent: MailAgent) -> bool:
    return "having" in agent.request.slots and is_offered(agent)


def _has_no_topic(agent: MailAgent) -> bool:
    """As in "what did I tell Susan", whose answer is a whole message."""
    return bool(agent.query and agent.query.is_narrowed and not agent.query.topic_words)


def _wants_a_quote(agent: MailAgent) -> bool:
    return bool(agent.query and agent.query.is_question) and not _has_no_topic(agent)


def _may_read(agent: MailAgent) -> bool:
    asks_for_words = re.match(r"(?i)\W*what\b", agent.utterance) and _has_no_topic(agent)
    wanted = asks_for_words or agent.strategy[SEARCH.name] == "read"
    return bool(wanted) and next(iter(agent.matches.values())).is_sure


def _read_best(agent: MailAgent) -> None:
    message = agent.require_current()
    agent.body = agent.store.body(message)
    agent.opened_ids |= {message.id}
    agent.recent = ()


def _has_another(agent: MailAgent) -> bool:
    selection = agent.selection
    following = selection.messages[selection.following : selection.following + 1]
    return any(message.id in agent.matches for message in following)


def _offer_next(agent: MailAgent) -> None:
    agent.move_to(agent.selection.at(agent.selection.following))
    agent.note(outcome="next_best")


def _read_match(agent: MailAgent) -> None:
    """What was matched must be heard, so the history is read too if it lies there."""
    _read_best(agent)
    match = agent.matches.get(agent.require_current().id)
    agent.note(whole=bool(match and match.unspoken))


@dataclass(frozen=True)
class Candidate:
    """One of the first few matches, as a list names it."""

    sender: str
    topic: str


class SearchingView(View):
    """What a prompt may say of a search or an answer."""

    @property
    def match(self) -> Match | None:
        current = self._agent.selection.current
        return self._agent.matches.get(current.id) if current else None

    @property
    def match_topic(self) -> str:
        return short_topic(self.message) if self.message else ""

    @property
    def match_folder(self) -> str | None:
        """None if the match lies in the open folder."""
        folder = self.message.folder if self.message else None
        return None if folder == self._agent.folder else folder

    @property
    def quote(self) -> Passage:
        return quoted(self.match.quote if self.match else ())

    @property
    def afterword(self) -> Passage:
        return quoted(self.match.afterword.quote if self.match and self.match.afterword else ())

    @property
    def leaving(self) -> Passage:
        """The text of the message that is about to go."""
        draft = self._agent.held_draft()
        return quoted(list(sentences_of(draft.text)) if draft else ())

    @property
    def answered_before(self) -> bool:
        """The call has had an answer already, or the caller has heard the whole message."""
        agent = self._agent
        return agent.answers > 1 or bool(self.message and self.message.id in agent.heard_ids)

    @property
    def has_next_best(self) -> bool:
        return _has_another(self._agent)

    @property
    def sure_of_best(self) -> bool:
        return any(match.is_sure for match in self._agent.matches.values())

    @property
    def skipped_places(self) -> list[str]:
        return list(_skipped(self._agent, self._agent.query))

    @property
    def candidates(self) -> list[Candidate]:
        messages = self._agent.selection.messages[:_LISTED]
        return [Candidate(self._agent.named(m).sender, short_topic(m)) for m in messages]


FEATURE = Feature(
    states=(
        Junction("searched"),
        Junction("listed"),
        Junction("presenting", choice=SEARCH),
        *map(State, ("found", "found_several", "answer", "not_found")),
    ),
    routes=(
        *(
            Route(each, "listed", when=_asks_what_has, do=_list_those_having)
            for each in ("search", "ask")
        ),
        Route(PROCEED, "not_found", "listed", when=lambda agent: not agent.turn.found),
        Route(PROCEED, "matches", "listed"),
        *(Route(each, "searched", when=is_offered, do=_look) for each in ("search", "ask")),
        Route("yes", "searched", "not_found", when=_may_look_further, do=_look),
        Route("no", "inbox", "not_found", do=leave_selection),
        Route(PROCEED, "not_found", "searched", when=lambda agent: not agent.turn.found),
        Route(PROCEED, "answer", "searched", when=_wants_a_quote),
        Route(PROCEED, "answer", "searched", when=lambda agent: agent.turn.outcome in _VERDICTS),
        Route(PROCEED, "presenting", "searched"),
        Route(PROCEED, "reading", "presenting", when=_may_read, do=_read_match),
        Route(
            PROCEED,
            "found_several",
            "presenting",
            when=lambda agent: chose(SEARCH, "list")(agent) and agent.turn.found > 1,
            do=lambda agent: agent.move_to(replace(agent.selection, current=None, following=0)),
        ),
        Route(PROCEED, "found", "presenting"),
        *(
            Route(intent, state, state, when=_has_another, do=_offer_next)
            for state in _SHOWING
            for intent in ("next", "no")
        ),
        Route("no", "list_end", _SHOWING, do=lambda agent: agent.note(outcome="end")),
        *(
            Route(
                intent,
                "reading",
                _SHOWING,
                when=lambda agent: agent.selection.current and not agent.request.slots,
                do=_read_match,
            )
            for intent in ("read", "read_again", "yes")
        ),
    ),
    view=SearchingView,
    view_parts=(Match, Candidate),
)
