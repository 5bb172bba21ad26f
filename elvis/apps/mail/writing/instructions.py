"""Reads what a caller says about a draft, clause by clause.

People wrap an instruction in other talk: "ugh, that's wrong, put it back". A sentence may also have
several readings, of which only the draft can tell the right one. So these rules give every reading,
where the grammar in `commands` gives one for a whole sentence.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from elvis.nlu import Meaning
from elvis.nlu.words import number_words

ENDINGS = ("discard", "goodbye", "save")
COUNTS = {"couple of": 2} | {way: n for n in range(2, 11) for way in (str(n), number_words(n))}

_MAX_CHARACTERS, _MAX_CLAUSES = 300, 6
_PREAMBLE = re.compile(
    r"(?i)(?:(?:oh|ah|ugh|argh|u[mh]+|er+m?|hm+|oops|whoops|no|nope|nah|yes|yeah|yep|ok|okay|right|"
    r"all ?right|well|so|and|but|then|now|also|actually|sorry|please|just|maybe|hey|elvis|look|"
    r"wait(?: a \w+)?|(?:hang|hold) on(?! to)(?: a \w+)?|on second thoughts?|(?:you know|tell you) "
    r"what|one more thing|(?:can|could|would|will) (?:you|we)|let's|let me|go ahead and|"
    r"I(?: want| need|'d like)(?: you)? to|I think|(?:I'd |you'd )?better)\b(?!')[\s,.!?]*)*"
)
_AFTERWORD = re.compile(
    r"(?i)(?:,? (?:please|thanks|for me|would you|will you|actually|after all|though)|, then|"
    r"[,.]? (?:and|and then|then) send(?: it)?(?: off)?|[\s.,!?])*+$"
)
_KEPT_END = re.compile(r"(?i)^(?: please| thanks)?[?!]?")
_BREAK = re.compile(
    r"(?i)[,.!?;] +| [-–—] | (?=(?:and|but|so|because) |I(?:'ll|'ve|'m| need| have| changed)\b)"
)
_REMARK = re.compile(
    r"(?i)(?:that|this|it|you|there|the|which)\b.*\b(?:wrong|twice|doubled?|repeated|mistake|"
    r"misheard|typo|not (?:right|it|what|needed)|n't (?:right|it|what|needed)|too \w+|worse|better|"
    r"rude|harsh|sounds?|fine|good)\b.*|(?:I|we) (?:\w+ )?(?:did|do)n't (?:mean|want|like|need|say)"
    r"\b.*|I(?:'ve)? (?:changed my mind|misspoke|was wrong|made a mistake|got .* wrong|said .* "
    r"twice)|(?:my )?(?:mistake|bad)|wrong \w+|not \w+(?: \w+)?|almost|nearly|"
    r"never ?mind|(?:looks |sounds )?(?:good|fine|great|perfect)|(?:one )?(?:small |quick )?"
    r"(?:change|correction|fix)|before (?:you send|it goes|sending)\b.*|"
)
_TO_THE_READER = re.compile(r"(?i)\b(?:your?|hi|hello|dear|thanks for|if|here(?:'s| is))\b")
_OBJECTION = re.compile(r"(?i)\b(?:no|not|nope|wrong|sorry|oops|wait|actually|meant|supposed)\b")

_MESSAGE = r"(?:draft|e-?mail|mail|message|reply|note|forward|response)"
_NAMED = rf"(?:(?:the|this|that|my) (?:whole |entire )?(?:{_MESSAGE}|thing|lot)|it all|all of it)"
_SO_FAR = r"what (?:I|we|you)(?:'ve| have)(?: got)?(?: so far)?"
_DRAFT = rf"(?:{_NAMED}|it|th(?:is|at)(?: one)?|{_SO_FAR})"
_ASIDE = (
    r"(?:aside|to one side|on hold|on ice|unsent|(?:for|until|till) (?:later|now|tomorrow|tonight|"
    r"the (?:moment|time being)|another \w+|a (?:bit|while))|as a draft|"
    r"(?:in|into|to|with) (?:my |the )?drafts?(?: folder)?)"
)
_SAY = r"(?:say|put|write|use|make (?:it|that)(?: say)?|change (?:it|that) to|go with|try)"
_MEANT = (
    r"(?:I (?:meant|mean|said)(?: to say)?|(?:it|that) (?:should|ought to|needs to) (?:be|say|read|"
    r"have been)|(?:it|that)(?:'s| is| was)(?: (?:meant|supposed) to (?:be|say))?)"
)
_NOT = r"(?:instead of|rather than|in place of|and not|not|where (?:it says|I said))"
_CUT = r"(?:delete|remove|erase|cut(?: out)?|drop|lose|skip|scrub|strike(?: out)?|scratch|"
_CUT += r"scrap|get rid of|(?:take|leave|cross) (?:out|off|away))"
_UNIT = r"(?P<unit>sentence|line|bit|part|word|paragraph)(?(count)s?)"
_PLACE = r"(?P<place>first|opening|second|third|fourth|last|final|closing)"
_PLACE += rf"(?: (?P<count>{'|'.join(COUNTS)}))?"
_HOLDING = r"(?:the|that) (?:whole )?(?P<unit>sentence|line|bit|part|stuff) (?:about|with|on|"
_HOLDING += r"that says|where I (?:say|said|mention)) (?P<words>.+)"
_ALL_TEXT = r"(?:all (?:of )?(?:that|this|it)|it all|everything|the (?:text|lot)|"
_ALL_TEXT += rf"the (?:whole|entire) (?:{_MESSAGE}|text|thing|lot))"
_ADD = r"(?:add|put(?: in)?|insert|say|write|stick(?: in)?|include|tack on)"
_A_LINE = r"(?:an? (?:\w+ )?(?:line|sentence|note|bit|greeting|message)|another (?:line|sentence))"
_SAYING = r"(?:,? (?:saying|that says|to say|which says)(?: that)?|[,:])"
_TOP = r"(?:(?:right )?(?:at|to) the (?:very )?(?:top|start|beginning|front)|up (?:top|front)|"
_TOP += r"(?:before|above|in front of) (?:all )?(?:that|it|everything|the rest))"
_END = r"(?:(?:at|to|on) the (?:very )?(?:end|bottom)|after that)"
_OLD, _NEW = r"(?:the words? )?(?P<old>.+?)", r"(?P<new>.+?)"

_RULES = {
    "save": (
        rf"(?:save|keep|park|hold|store|stash|leave|put|stick|pop|file|set|h\w+ on ?to) {_DRAFT}"
        rf"(?: {_ASIDE})+",
        r"get me out(?: of (?:here|this))?",
        rf"(?:save(?: {_DRAFT}| (?:a )?draft)?|(?:park|shelve|stash) {_DRAFT})(?: {_ASIDE})*",
        rf"(?:I'll |I can |we'll )?(?:(?:come|get) back to {_DRAFT}|(?:finish|deal with|pick up) "
        rf"(?:this(?: one)?|{_NAMED})(?: off| up)?) "
        r"(?:later(?: on)?|tomorrow|another \w+|in a bit)",
    ),
    "discard": (
        "discard|"
        rf"(?:discard|scrap|bin|trash|ditch|dump|kill|abandon|junk|toss|chuck|nix) {_DRAFT}"
        r"(?: out| away| altogether| completely)?",
        rf"(?:{_CUT}|cancel|forget(?: about)?|never ?mind) (?:{_NAMED}|this(?: one)?)"
        r"(?: altogether| completely| entirely)?",
        rf"(?:forget(?: about)?|skip|delete|get rid of) it|throw (?:{_DRAFT} (?:away|out)|away "
        rf"{_DRAFT})|don't (?:even )?bother(?: sending {_DRAFT}| with {_DRAFT})?",
    ),
    "goodbye": (
        r"good ?bye|bye(?: bye)?|hang up(?: now)?|end (?:the|this) call|I'm hanging up(?: now)?",
    ),
    "leaving": (r"(?:I(?:'ve)? )?(?:got to|gotta|have to|need to|must) (?:go|run|dash)(?: now)?",),
    "farewell": (r"(?:talk|speak|see|catch)(?: to)?(?: you| ya)? (?:later|soon)|bye for now",),
    "scratch": (
        r"(?:undo|revert|reverse)(?: it| that| (?:that|the|my|your) (?:last )?(?:change|edit|one)|"
        r" what you (?:just )?did)?",
        rf"(?:put|change|switch|set|bring|turn|get|give me) (?:{_DRAFT}|the text|my \w+) back"
        r"(?: (?:to )?(?:how|as|like|the way|what) (?:it was|I had(?: it)?)(?: before)?)?",
        r"(?:go back to|restore|bring back|put back) (?:(?:how|what|the way) (?:it (?:was|said)|"
        r"(?:I|we) had(?: it)?)|(?:the|my) (?:\w+ (?:version|wording|text)|original))(?: before)?",
        r"keep that(?: in| bit| part| word)?|leave that in",
        r"(?:leave|keep) it (?:as|how|like|the way) it was(?: before)?",
        r"(?:it was|I liked it) better (?:before|the way it was)",
        r"(?:forget|ignore|drop|lose|remove|get rid of) (?:that|what I just (?:said|added))",
        r"I was(?:n't dictating| talking to (?:you|some\w+(?: else)?))|(?:that|this) (?:wasn't|"
        r"isn't|was not|is not) (?:part of|meant for|for|"
        rf"(?:meant|supposed) to (?:go|be) in) {_NAMED}",
    ),
    "delete_nth": (
        rf"(?:{_CUT}|I don't (?:want|need)) (?:the|that|my) (?:very )?{_PLACE} {_UNIT}",
        rf"(?:take|cut|leave|cross|chop|knock) (?:the|that|my) {_PLACE} {_UNIT} (?:out|off|away)",
        rf"(?:the|that) {_PLACE} {_UNIT} (?:can|should|has to|needs to) (?:go|come out)",
    ),
    "delete_holding": (rf"{_CUT} {_HOLDING}", rf"(?:take|cut|leave) {_HOLDING} (?:out|off)"),
    "delete_greeting": (rf"{_CUT} the (?:greeting|hello|salutation)",),
    "insert": (
        rf"(?P<joint>after|before) (?:the words? |where it says )?{_OLD},? {_ADD},? {_NEW}",
    ),
    "attach": (r"attach (?:the|an?|my|that|this|it)\b.*",),
    "ask_what": (
        rf"(?:change|fix|edit|correct) {_DRAFT}|(?:that|it)(?:'s| is) (?:wrong|not right)|"
        r"make a (?:change|correction)|change something",
    ),
    "ask_attachments": (
        r"(?:is|are|was|were|did|does|has|have|will|what|which|how many|any(?:thing)?)\b"
        r"(?!.*\b(?:get|got the|see|seen|receive|read|open|like|look)).*"
        r"\b(?:attach\w*|(?:go|going|come|coming|included) (?:along|with (?:it|this|that)))\b.*",
        r"(?:will|does|do) (?:s?he|they) (?:also )?(?:get|receive) the .+",
    ),
    "ask_recipients": (
        r"(?:remind me )?(?:who(?:'s| all| else)?|where|which address)\b(?=.*\b(?:it|this|that|I|"
        r"copied|cc'?d?|copy)\b).*\b(?:go|goes|going|gets?|getting|sending|addressed|writing|"
        r"replying|copied|cc'?d?|copy)\b(?: (?:it|this|that|to|in|on|again))*",
        r"(?:is|are|did you|have you|did I|am I) .*\b(?:copied|copy|copying|cc'?d?)\b.*",
        rf"(?:is|does|will) {_DRAFT} (?:only |just |also )?(?:go|going|addressed) (?:\w+ )?to .+",
        r"(?:is|does|will) (?:any|every)\w+(?: else)? (?:also )?(?:get|getting|on) (?:it|this)",
        rf"is \w+(?: \w+)? on (?:this(?: one)?|{_NAMED})|wh\w+ address (?:are|did) you (?:us|pu).*",
        r"(?:is (?:it|this|that) a|am I) reply(?:ing)? (?:to )?(?:all|every\w+)",
    ),
    "ask_subject": (r"(?:what|does it have|is there|did you)\b.* (?:the|a) subject(?: \w+){0,3}",),
    "ask_sent": (
        rf"you (?:haven't|didn't) sen[dt] {_DRAFT}(?: yet)?,? (?:have|did) you",
        rf"(?:did|has|have) (?:you (?:already |just )?sen[dt] {_DRAFT}|{_DRAFT} (?:already )?"
        r"(?:go|gone|been sent|get sent))(?: out| off)?(?: yet| already)?",
    ),
    "read_back": (
        rf"(?:read|play)(?: me)?(?: back)? {_DRAFT}(?: (?:back|out|again|to me|once more))*",
        r"(?:what|how) (?:does (?:it|that) (?:say|read|sound)|have (?:I|we|you) (?:got|written))"
        r"(?: now| so far| again)?|did I (?:mention|say|put) .+",
    ),
    "redirect": (
        rf"(?:{_DRAFT}(?:'s| is| was)(?: (?:meant|supposed))?(?: to (?:go|be))? (?:for|to)|"
        rf"{_DRAFT} (?:should|needs to|has to) (?:go|be going|have gone) to|"
        rf"(?:I meant to )?(?:send|address|write|reply)(?: {_DRAFT})? to|I meant(?: it for)?) "
        r"(?P<words>.+?)(?: instead)?(?:,? (?:not|instead of|rather than) .+)?",
    ),
    "rewrite": (
        rf"(?:replace|change|swap) {_ALL_TEXT} (?:with|for|to(?: say)?)[,:]? (?P<words>.+)",
        rf"{_DRAFT} (?:should|needs to) (?:just|only) (?:say|read)[,:]? (?P<words>.+)",
    ),
    "swap": (
        rf"(?:(?:{_SAY}|{_MEANT}),? )?{_NEW},? {_NOT} {_OLD}",
        rf"(?:(?:it's|that's) )?{_NOT} {_OLD},? (?:{_SAY}|{_MEANT}|but),? {_NEW}",
        rf"(?:it's )?not {_OLD}[,.] {_NEW}",
        rf"I'd (?:rather|prefer to) {_SAY} {_NEW} than {_OLD}",
        rf"(?:\w+ ){{1,3}}(?:isn't|is not|wasn't|shouldn't (?:be|say)) {_OLD}, {_SAY} {_NEW}",
        rf"{_OLD} (?:should|ought to|needs to) (?:be|say|read) {_NEW}",
        rf"(?:switch|turn|alter|fix|swap out|make|bump|move) {_OLD} (?:to|into|for|with) {_NEW}",
        rf"{_CUT} {_OLD},? and {_SAY} {_NEW}(?: instead| there)?",
    ),
    "correct": (
        rf"(?:make (?:it|that)|change (?:it|that) to|I (?:meant|mean|said)(?: to say)?|(?:it|that) "
        rf"(?:should|ought to) (?:be|say|read)|(?:change|make) the (?:day|date|time|number|amount|"
        rf"figure|price)(?: to)?|the (?:day|date|time|number|amount|figure) should be) {_NEW}"
        r"(?: instead)?",
        rf"(?:say|put) {_NEW} instead",
    ),
    "restate": (
        rf"(?:{_DRAFT} (?:should|ought to|needs to) (?:say|read)|I meant to say)[,:]? "
        r"(?P<words>(?:I|we|hi|hello|dear|thanks?)\b.* .+)",
    ),
    "prepend": (
        rf"{_ADD}(?: {_A_LINE})? {_TOP}{_SAYING}? (?P<words>.+)",
        rf"{_TOP},? {_ADD}(?: {_A_LINE})?{_SAYING}? (?P<words>.+)",
        rf"{_ADD}(?: {_A_LINE}{_SAYING}?)? (?P<words>.+?),? {_TOP}",
        rf"(?:start|begin|open|lead)(?: {_DRAFT})?(?: off)? (?:with|by saying),? (?P<words>.+)",
    ),
    "append": (
        rf"(?:finish|end|close|sign)(?: {_DRAFT})?(?: off)? (?:with|by saying),? (?P<words>.+)",
        rf"{_ADD}(?: {_A_LINE})? {_END}{_SAYING}? (?P<words>.+)",
        rf"{_END},? {_ADD}(?: {_A_LINE})?{_SAYING}? (?P<words>.+)",
        rf"{_ADD}(?: {_A_LINE}{_SAYING}?)? (?P<words>.+?),? {_END}",
        rf"{_ADD} {_A_LINE}{_SAYING} (?P<words>.+)",
        r"(?:say|mention|add)(?: that)? (?P<words>(?:I|we)\b(?!.*\b(?:s?he|him|her|instead)\b).+)",
    ),
    "delete": (
        rf"(?:{_CUT}|don't (?:say|put|write)) (?:the words? )?(?P<words>.+)",
        r"(?:take|cut|leave|cross) (?:the words? )?(?P<words>.+) out",
    ),
}
_FOR_ELVIS = re.compile(
    r"(?i)^(?:oh,? )?(?:no|nope)[,.!] |^(?:oh no|hm+)\b|"
    r"^(?:wait|hang on|hold on|oops|whoops|ugh|no,? no|elvis)\b(?! (?:for|until|till|to) )|"
    r"\b(?:the|that|this) (?:\w+ )?(?:sentence|wording|subject line|word)\b|\bas a draft\b"
)


@dataclass(frozen=True)
class Instruction:
    """One way to read an utterance as words to ELVIS."""

    meaning: Meaning
    is_whole: bool
    """Whatever else was said is only a remark, so no words of the message go unwritten."""


@lru_cache(8)
def instructions_in(said: str) -> tuple[Instruction, ...]:
    """Those that take in more of the utterance come first, after any about whom it is for."""
    said = said.replace("’", "'").strip()
    breaks = list(_BREAK.finditer(said)) if len(said) <= _MAX_CHARACTERS else None
    if breaks is None:
        return ()
    starts = [0, *(found.end() for found in breaks)]
    ends = [*(found.start() for found in breaks), len(said)]
    clauses = [said[start:end] for start, end in zip(starts, ends, strict=True)]
    found = []
    for first in range(min(len(clauses), _MAX_CLAUSES)):
        for last in reversed(range(first, len(clauses))):
            others = [*clauses[:first], *clauses[last + 1 :]]
            are_remarks = all(_REMARK.fullmatch(bare(clause)) for clause in others)
            for meaning in _readings(said[starts[first] : ends[last]], said):
                is_ending = meaning.intent in (*ENDINGS, "farewell", "leaving")
                is_whole = are_remarks or (
                    is_ending and not _TO_THE_READER.search(" ".join(others))
                )
                found.append(Instruction(meaning, is_whole))
    return tuple(sorted(found, key=_rank))


def _rank(one: Instruction) -> tuple[bool, bool, bool]:
    return not one.is_whole, one.meaning.intent == "ask_what", one.meaning.intent != "redirect"


def bare(said: str) -> str:
    """Without the "oh, could you" before it and the "please" after it."""
    if len(said) > _MAX_CHARACTERS:
        return said
    return _AFTERWORD.sub("", _PREAMBLE.sub("", said.strip(), count=1), count=1)


def seems_for_elvis(said: str) -> bool:
    """It interrupts, or speaks of the text as text."""
    return len(said) <= _MAX_CHARACTERS and bool(_FOR_ELVIS.search(said))


def _readings(clause: str, said: str) -> Iterator[Meaning]:
    words = bare(clause)
    for intent, rule in _rules():
        if not (found := rule.fullmatch(words)):
            continue
        slots = {name: value.strip('"“”') for name, value in found.groupdict("").items()}
        if intent in ("rewrite", "restate"):  # "Yes please" keeps its second word.
            slots["words"] += "".join(_KEPT_END.findall(clause.rpartition(slots["words"])[2]))
        if intent == "insert":
            slots = {"words": "{new} {joint} {old}".format(**slots)}
        if intent.endswith("pend"):
            slots["words"] = re.sub(r"(?i)^an? (?=thank|sorry|hello|hi\b)", "", slots["words"])
        if "words" in slots and said.endswith(f"{slots['words']}?") and intent.endswith("pend"):
            slots["words"] += "?" * (not re.match(r"(?i)\W*(?:can|could|would|will) you", clause))
        is_plain_statement = not (_OBJECTION.search(said) or re.search(r"(?i)send|go\b", words))
        if not (intent == "redirect" and is_plain_statement):  # As in "It's for Noah."
            yield Meaning(intent, slots)


@cache
def _rules() -> list[tuple[str, re.Pattern[str]]]:
    return [(intent, re.compile(rule, re.I)) for intent in _RULES for rule in _RULES[intent]]
