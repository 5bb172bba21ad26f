"""A query is what a caller wants of the mail, without the words that only ask for a search."""

import re
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from elvis.mail.store import Envelope

MAX_WORDS = 24

KINDS_OF_MAIL = "announcement|confirmation|invitation|notice|memo|newsletter|reply|receipt"

_WORD = re.compile(r"[^\W_]+")
_MAIL = r"(?:e-? ?mails?|mails?|messages?|notes?|ones?|letters?|things?|threads?|inbox)"
_POLITE = (
    r"(?:(?:please|um|uh|hey|hi|ok|okay|so|well|now|and|elvis|just|(?:can|could|would|will) you"
    r"|i (?:want|need|would like) (?:you )?to|i'?d like (?:you )?to|help me|let me)[ ,]+)*"
)
_LOOK = (
    r"(?:find|search|look|locate|show|get|open|read|play|fetch|give|pull|bring|dig|check|hear|see"
    r"|i need|i want|i'?m (?:looking|searching|after|trying to find)|i am looking|where'?s"
    r"|where is|which(?: is| was)?|(?:is|was|are) there|there (?:was|is)|there'?s|do i have"
    r"|did i get|have i got|i (?:got|had|remember))"
    r"(?: (?:me|up|out|through|in|for)\b)*"
)
_WHICH = r"(?:(?:the|that|this|an?|any|some|my|all|those|old) )*"
_LINK = (
    r"(?:where|in which|that (?:says?|said|mentions?)|that|which|about|regarding|saying|says|said"
    r"|mentioning|containing|with the words?|with|on|for)"
)
_SEARCH_FRAME = re.compile(
    rf"^{_POLITE}(?:{_LOOK} )?{_WHICH}(?:{_MAIL} (?:for {_WHICH}(?:{_MAIL} )?)?(?:{_LINK} )?)?"
    r"(?:(?:some|any)(?:one|body|thing) (?:wrote (?:to me )?|said "
    r"|e-?mailed (?:me )?)?(?:about )?)?"
)
_QUESTION_FRAME = re.compile(
    rf"^{_POLITE}(?:(?:check|look in|search|according to) (?:my|the) {_MAIL},? (?:and |to |for )?)?"
    r"(?:(?:tell me|remind me|do you know|find out|look up|see|i wonder|i forget|i forgot),? )?"
)
_AFTERWORD = re.compile(
    rf"(?:[ ,.]+(?:please|thanks|thank you|for me|again|(?:in|from) my {_MAIL}"
    r"|(?:can you |could you )?(?:find|get|read|open|pull|dig) (?:it|that)(?: one"
    r"| up| out)?))*[ .?!]*$"
)
_ASKING = re.compile(
    r"(?:(?:at|by|for|from|in|on|to|until|with) )?(?:(?:what|when|where|who"
    r"|how)(?:'?s)?|which|why|whose)\b"
    r"|(?:is|are|was|were|does|do|did|has|have|will|am|can|should) (?!you|there)\w"
)
_TELLING = (
    r"(?:where|in which|(?:that|which) (?:sa(?:ys?|id)|mention\w*|ask\w*|talk\w*|explain\w*|ha[sd])"
    r"|(?:say|ask|tell|warn|explain|mention|invit|announc|complain|offer|thank|wonder|contain)ing)"
)
_DESCRIBING = re.compile(
    rf"{_POLITE}(?:(?:{_LOOK} )?{_WHICH}(?:[\w']+ )??(?:{_MAIL}|{KINDS_OF_MAIL}) "
    rf"(?:from (?:\w+ ){{1,3}}?)?{_TELLING}\b"
    rf"|(?P<weak>(?:there (?:was|is) )?some(?:one|body) (?!to\b)|(?:{_LOOK} )?(?:the"
    rf"|that) {_MAIL} (?!from \w+ about)"
    rf"|(?:{_LOOK} )?(?:the|that) (?:\w+ )?(?:{KINDS_OF_MAIL}) "
    r"|(?:find|pull up|dig up|dig out|bring up|look for"
    r"|i'?m looking for) (?:me )?(?:the|that|where) "
    rf"(?!(?:[\w']+ )?{_MAIL}|nearest|closest|best|cheapest)|which {_MAIL} "
    r"|there was (?:an?|this) ))"
)
_CONTRACTION = re.compile(r"\b(what|when|where|who|how)'?s\b")
_THING = re.compile(
    r"(?=(?:^who(?: is| was)?|\b(?:the|my|our|which|on|in|at|for|from|about|of|with)) (\w+))"
)
_ASPECTS = ("name", "cost", "price", "time", "date", "amount", "deadline")
"""What is asked of a thing, which the answer seldom repeats."""
_NEXT_PART = re.compile(r",? and (?=(?:what|when|where|who|how|which|why)\b)")
_BARE_PART = re.compile(r"(?:what (?:time|day)|how (?:much|long|many)|when|where|who|why)\b")
_OF_SENDING = _WORD.findall(
    """send sent write written reply replied answer answered respond responded emailed mailed last
    latest recent newest yet back outgoing list show through delivered new unread came come arrive
    arrived receive received waiting inbox"""
)
STOP_WORDS = frozenset(
    _WORD.findall(
        """a about after again all also am an and any anybody anyone anything are as at be been
        before being but by can could d did didn didnt do does doing don dont e email emails for
        from get getting go going got had has have he her here him his how i if im in into is it its
        just ll long m mail many me message messages much my no not of on one or our out re s said
        say saying says she should so some somebody someone something t tell that the their them
        then there these they this those to told too up us ve want wanted wants was we were what
        whats when where whether which who whom whose why will with won wont would wrote you your"""
    )
)


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def telling_words(text: str) -> list[str]:
    return [word for word in words_of(text) if word not in STOP_WORDS]


def _as_question(said: str) -> str:
    """As "tell me the price" becomes "what is the price"."""
    bare = _QUESTION_FRAME.sub("", said)
    is_told = re.search(r"(?:tell|remind) me,? $", said.removesuffix(bare))
    bare = re.sub(r"^(?:of )?(?=the |my |our )", "what is ", bare) if is_told else bare
    return _CONTRACTION.sub(r"\1 is", bare)


def is_question(said: str) -> bool:
    """Whether it asks for a fact, as "how much was it" does and "find my bill" does not."""
    return bool(_ASKING.match(_as_question(said.casefold().strip())))


def is_request_to_look(said: str) -> bool:
    """Whether it asks to have something found or fetched, be it mail or not."""
    return bool(
        re.match(
            rf"{_POLITE}(?:{_LOOK}|(?:any|some)thing (?:about|on)) \w", said.casefold().strip()
        )
    )


def is_description(said: str) -> bool:
    """Whether it describes a message by what it says, as in "the one where he apologised"."""
    said = said.casefold().replace("’", "'").strip()
    found = _DESCRIBING.match(said)
    return bool(
        found and len(telling_words(said[found.end() :])) >= (3 if found["weak"] is not None else 1)
    )


@dataclass(frozen=True)
class Query:
    """A search or a question, with what it says of sender, time and place."""

    said: str
    """In the caller's own words."""
    is_question: bool = False
    sender: str = ""
    recipient: str = ""
    mine: bool = False
    """It is about what the user wrote."""
    since: datetime | None = None
    until: datetime | None = None
    time: str = ""
    """The words that name a day, if they may as well tell what a message says: "on Friday"."""
    narrowing: str = ""
    """The words for sender, recipient and time."""
    folders: tuple[str, ...] = ()
    """Those to look in."""
    account: str = ""
    """Of several, the one to look in."""

    @cached_property
    def text(self) -> str:
        """As the models were trained to see it: a description, or a whole question."""
        said = " ".join(self.said.casefold().replace("’", "'").split()[: 2 * MAX_WORDS])
        said = _AFTERWORD.sub("", said)
        if self.is_question:
            return _as_question(said) + "?"
        return _SEARCH_FRAME.sub("", f"{said} ").strip()

    @cached_property
    def words(self) -> list[str]:
        return list(dict.fromkeys(telling_words(self.text)))[:MAX_WORDS]

    @property
    def parts(self) -> list["Query"]:
        """The two questions in "when is it and what does it cost", or "when and where is it"."""
        parts = _NEXT_PART.split(self.text.rstrip("?"), maxsplit=1)
        if len(parts) < 2 or not (self.is_question and is_question(parts[0])):
            return [self]
        shared = "".join(_BARE_PART.sub("", part, count=1) for part in parts)
        return [replace(self, said=p + shared * bool(_BARE_PART.fullmatch(p))) for p in parts]

    @property
    def things(self) -> list[str]:
        """The words that say which thing is meant, as "gas" does in "how much is my gas bill"."""
        named = _THING.findall(self.text)
        return [word for word in self.topic_words if word in named and word not in _ASPECTS]

    @property
    def topic_words(self) -> list[str]:
        """Without those that only name the sender or the time."""
        spent = {*words_of(self.narrowing), *_OF_SENDING}
        return (
            [word for word in self.words if word not in spent] if self.is_narrowed else self.words
        )

    @property
    def is_narrowed(self) -> bool:
        return bool(self.sender or self.recipient or self.mine or self.since or self.until)

    def admits(self, message: Envelope) -> bool:
        """Whether it lies in one of the folders, and came within a time that can mean only that."""
        if self.time or not (self.since or self.until):
            return message.folder in self.folders
        date = message.date
        is_in_time = date and (self.since or date) <= date <= (self.until or date)
        return message.folder in self.folders and bool(is_in_time)
