"""Turns reported speech into direct speech: "ask him when he lands" becomes "When do you land?".

A wrong message is far worse than a question. So the rules cover only plain forms, and wherever a
word could be read in two ways they give up, and ELVIS asks the caller for the words.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

_PRONOUNS = {
    "him": {"he": "you", "him": "you", "his": "your", "himself": "yourself"},
    "her": {"she": "you", "her": "you", "hers": "yours", "herself": "yourself"},
    "them": {"they": "you", "them": "you", "their": "your", "theirs": "yours"},
}
_PRONOUNS["them"] |= {"themselves": "yourselves"}


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_SUBJECTS = _set("i we you he she they it there")
_WH = _set("who what when where why how which whose")
_DETERMINERS = _set("the a an my our your his her their this that these those any")
_AUXILIARIES = _set(
    "am is are was were has have had does do did will would can could shall should may might must "
    "isn't aren't wasn't weren't hasn't haven't hadn't doesn't don't didn't won't wouldn't can't "
    "couldn't shouldn't"
)
_SECOND_PERSON = {"is": "are", "was": "were", "has": "have", "does": "do"}
_SECOND_PERSON |= {f"{third}n't": f"{second}n't" for third, second in _SECOND_PERSON.items()}
_ADVERBS = _set("always never still really just also already ever often usually actually only even")
_NO_NOUNS = (
    _DETERMINERS
    | _WH
    | _SUBJECTS
    | _ADVERBS
    | _set(
        "to at in on for from with about by of up down out off over back around through after "
        "before and or but so if because as until since today tomorrow tonight yesterday later "
        "soon now then again too very next here outside inside downstairs upstairs anyway please "
        "lots dearly some monday tuesday wednesday thursday friday saturday sunday"
    )
)
_BEFORE_POSSESSIVE = _set(
    "for about at in on of with from to like liked love loved found have got received borrowed "
    "lost need forgot bring check borrow use 's hope think"
)
_BEFORE_PERSON = _set("saw see met meet with told tell called call asked ask emailed invited")
_NO_NAMES = _NO_NOUNS | _set("me us him them")
_PEOPLE = _set(
    "mom mum mother dad father parents wife husband son daughter sister brother boss manager "
    "friend girlfriend boyfriend partner aunt uncle cousin grandma grandpa grandmother "
    "grandfather niece nephew colleague coworker assistant secretary doctor dentist lawyer "
    "accountant landlord teacher neighbour neighbor client customer man woman guy lady boy girl "
    "baby kid dog cat plumber driver nurse someone somebody"
)
_VERBS = _set(
    "want need like prefer think know mean land arrive leave start begin end finish open close "
    "work live plan agree mind come go get take make expect intend remember deliver feel look "
    "sound suit say eat drink accept"
)
_PAST = dict(
    pair.split(":")
    for pair in _set(
        "got:get went:go left:leave sent:send took:take made:make said:say saw:see found:find "
        "bought:buy brought:bring paid:pay told:tell thought:think came:come gave:give "
        "wrote:write met:meet heard:hear spoke:speak ate:eat chose:choose forgot:forget lost:lose "
        "meant:mean received:receive finished:finish booked:book called:call liked:like "
        "arrived:arrive decided:decide signed:sign ordered:order enjoyed:enjoy talked:talk "
        "wanted:want fixed:fix managed:manage checked:check picked:pick turned:turn landed:land "
        "started:start"
    )
)
_PARTICIPLE = re.compile(
    r"\w{2,}[^e]ed|been|done|gone|seen|taken|given|written|eaten|spoken|had|read"
)

_REPORTING = r"\b(tell|ask|remind|inform|let|notify)(?:t?ing)?"
_FURTHER = re.compile(rf"(?i),? (?:and|then)(?: also| then)? (?={_REPORTING} (?:him|her|them)\b)")
_VERBATIM = re.compile(r"(?i)(?:\b(?:body|message|text|words|follows|quote)|[:\"“])\W*$")
_NOTE = re.compile(r"(?i)\bwith an? (?:\w+ )?(?:note|line|comment) (?:saying|that says)\W*$")
_LINKING = re.compile(r"(?i)(?:\b(?:not|never|don't|no|if|whether|to)\s+)+$")
_AFTERWORD = re.compile(
    r"(?i)\W*(?:(?:by|via|in|as|through|to|and copy|and cc|cc|with a)\b.*|please)?\W*"
)
_ASKED_OF_THEM = re.compile(r"(?i)(?:if|whether|what|when|where|how) (s?he)\b")
_WORD = re.compile(
    r"(?i)\b(?:he|she|they|it|there|i|we|you)(?='(?:s|ll|d|re|ve|m)\b)|'?\w+(?:['.:@-]\w+)*|\S"
)


class _UnclearError(Exception):
    """The words can be read in two ways, or have a form that no rule covers."""


def in_own_words(utterance: str, body: str, recipient: str = "") -> str | None:
    """The message that a request asks for, or None. `body` is the part that was taken for it."""
    utterance, body = utterance.replace("’", "'"), body.replace("’", "'")
    start = utterance.rfind(body)
    lead, rest = (utterance[:start], utterance[start:]) if start >= 0 else ("", body)
    if _AFTERWORD.fullmatch(after := rest[len(body) :]):
        rest = body + "".join(re.findall(r"^[?!]", after))
    if _VERBATIM.search(lead):
        return _sentence(rest.strip('"” '), "?" if _is_question(rest) else ".")
    if note := _NOTE.search(lead):  # Whatever verb came before it reports nothing.
        lead = lead[note.start() :]
        if not re.search(r"(?i)\b(?:s?he|him|his|her|they|them|their|to|that)\b", rest):
            return _sentence(rest, "?" if _is_question(rest) else ".")
    addressed = rf"(?: (him|her|them)\b| (?:my )?{re.escape(recipient or '@')}\b)"
    reporting = re.compile(
        rf"(?i){_REPORTING}(?:{addressed}(?: know)?|(?<=ask)|(?<=asking))\b[ ,]*"
    )
    frames = [found for found in reporting.finditer(lead + rest) if found.start() <= len(lead)]
    pronoun = "".join(re.findall(r"(?i)\b(him|her|them)\b", lead)[-1:]).lower()
    if frames:
        first = next((found for found in frames if " " in found[0].strip()), frames[-1])
        rest = (lead + rest)[first.start() :]
    elif linking := _LINKING.search(lead):
        rest = linking[0] + rest
    sentences = []
    try:
        for clause in _FURTHER.split(rest)[::2]:
            frame = reporting.match(clause)
            pronoun = ((frame and frame[2]) or pronoun).lower()
            content = clause[frame.end() :] if frame else clause
            # Whoever is asked "what she thinks" is that she.
            asked = frame and frame[1].lower() == "ask" and _ASKED_OF_THEM.match(content)
            pronoun = pronoun or (asked and {"he": "him", "she": "her"}[asked[1].lower()]) or ""
            sentences.append(_direct(content, frame[1].lower() if frame else "say", pronoun))
    except _UnclearError:
        return None
    return " ".join(sentences)


def _direct(content: str, verb: str, pronoun: str) -> str:
    content = re.sub(r"(?i)^that (?!(?:is|was|would|will|sounds|works|looks)\b)", "", content)
    content = re.sub(r"(?i)(?<= and| but) that(?= (?:i|we|he|she|they|it)\b)", "", content)
    words = _WORD.findall(content.rstrip(". "))
    low = [word.lower() for word in words]
    if not words or low[0] in ("about", "of", "for"):
        raise _UnclearError
    if order := re.match(r"(?i)(?:(not|never|always) to|to(?: (not))?)(?: please)? ", content):
        rest = _addressed(_WORD.findall(content[order.end() :]), pronoun)
        manner = (order[1] or order[2] or "").lower()
        return _sentence(_joined(["Please", *manner.replace("not", "don't").split(), *rest]), ".")
    if verb == "ask":
        parts = re.split(r"(?i),? and (?=(?:if|whether|when|where|what|how|why)\b)", content)
        return " ".join(_question(_WORD.findall(part.rstrip(".? ")), pronoun) for part in parts)
    has_verb = any(w in _AUXILIARIES or w in _PAST or _base(w) in _VERBS or "'" in w for w in low)
    is_thing = low[0] in _DETERMINERS and len(words) <= 4 and not has_verb
    if verb != "say" and (is_thing or (low[0] in _WH | {"whether"} and not _is_question(content))):
        raise _UnclearError  # "Tell her my address" and "tell her what happened" leave it unsaid.
    if verb == "say" and {"you", "your"} & {*low}:
        return _sentence(content, "?" if _is_question(content) else ".")
    said = _addressed(words, pronoun)
    return _sentence(
        content if said == words else _joined(said), "?" if _is_question(content) else "."
    )


def _addressed(words: Sequence[str], pronoun: str) -> list[str]:
    """With the recipient's pronouns in the second person, and their verbs to agree."""
    said, low = list(words), [word.lower() for word in words]
    own = _PRONOUNS.get(pronoun, {})
    for place, word in enumerate(low):
        if not pronoun and any(word in forms for forms in _PRONOUNS.values()):
            # Nothing tells whether the recipient is a he or a she, or is this person at all.
            if word not in _PRONOUNS["them"] or not _has_plural(low[:place]):
                raise _UnclearError
        elif word in own:
            if _has_antecedent(words[:place], word, said != list(words)):
                raise _UnclearError
            said[place] = _second_person(low, place, own[word])
            if word in ("he", "she"):
                _agree(said, low, place)
    return said


def _has_plural(before: Sequence[str]) -> bool:
    return any(word.endswith("s") and word not in _AUXILIARIES | _NO_NOUNS for word in before)


def _has_antecedent(before: Sequence[str], word: str, is_addressed: bool) -> bool:
    """Whether the pronoun may stand for somebody, or something, that was named before it."""
    low = [each.lower() for each in before]
    if word in _PRONOUNS["them"]:
        return word == "them" or _has_plural(low)
    is_named = any(w[0].isupper() and w.lower() not in _NO_NOUNS for w in before[1:])
    opens_with_name = (
        len(low) > 1
        and low[0] not in _NO_NOUNS | {"whether"}
        and (
            low[1] in _AUXILIARIES
            or low[1] in _PAST
            or re.fullmatch(r"'s|\w+(?:ed|[^su]s)", low[1])
        )
    )
    pairs = pairwise(low)
    is_named |= any(verb in _BEFORE_PERSON and name not in _NO_NAMES for verb, name in pairs)
    is_second_clause = word != "him" and low[-1:] in (["and"], ["but"]) and not is_addressed
    return bool(is_named or opens_with_name or is_second_clause or _PEOPLE.intersection(low))


def _second_person(low: Sequence[str], place: int, usual: str) -> str:
    before, after = "".join(low[place - 1 : place]), "".join(low[place + 1 : place + 2])
    stands_alone = not after[:1].isalnum() or after in _NO_NOUNS - {"next", "very"}
    if low[place] == "his" and stands_alone:
        return "yours"
    if low[place] != "her" or stands_alone:
        return usual
    # "I sent her flowers" has two readings.
    is_noun = after != "next" and not _PARTICIPLE.fullmatch(after)
    if is_noun and (not before or before in _BEFORE_POSSESSIVE | _WH | {"if", "whether"}):
        return "your"
    raise _UnclearError


def _agree(said: list[str], low: Sequence[str], subject: int) -> None:
    if subject and low[subject - 1] in _AUXILIARIES and _is_question(" ".join(low)):
        said[subject - 1] = _SECOND_PERSON.get(low[subject - 1], said[subject - 1])
        return
    place = next((n for n in range(subject + 1, len(low)) if not _is_adverb(low[n])), None)
    if place is None:
        raise _UnclearError
    verb, rest = low[place], [word for word in low[place + 1 :] if not _is_adverb(word)]
    if verb == "'s":
        following = "".join(rest[rest[:1] == ["not"] :][:1])
        is_perfect = following in ("got", "been")
        if not is_perfect and (following in _PAST or _PARTICIPLE.fullmatch(following)):
            raise _UnclearError  # "He's finished" may be "is" or "has".
        said[place] = "'ve" if is_perfect else "'re"
    else:
        said[place] = _SECOND_PERSON.get(verb) or _base(verb)
    for joint, word in pairwise(rest):
        if joint in ("and", "or", "but") and word not in _NO_NOUNS and _is_third_person(word):
            raise _UnclearError


def _question(words: list[str], pronoun: str) -> str:
    if _is_question(" ".join(words)):
        return _sentence(_joined(_addressed(words, pronoun)), "?")
    said = _addressed(words, pronoun)
    low = [word.lower() for word in said]
    start = next((n for n, w in enumerate(low) if w in _SUBJECTS | _DETERMINERS), len(low))
    if low[:1] in (["if"], ["whether"]):
        opening, start = [], 3 if low[1:3] == ["or", "not"] else 1
    elif low and low[0] in _WH and start <= 3 and not _PAST.keys() & low[:start]:
        opening = said[:start]
    else:
        raise _UnclearError
    verb = _verb_of(low, start)
    subject, rest = said[start:verb], said[verb + 1 :]
    adverbs: list[str] = []
    while _is_adverb(subject[-1].lower()) and len(subject) > 1:
        adverbs.insert(0, subject.pop())
    auxiliary, main = _inverted(low[verb], low[verb + 1 :], subject[0].lower())
    return _sentence(_joined([*opening, auxiliary, *subject, *adverbs, *main, *rest]), "?")


def _verb_of(low: Sequence[str], subject: int) -> int:
    """After a pronoun it comes next. After a noun, only a known verb tells where that ends."""
    for place in range(subject + 1, min(subject + 5, len(low))):
        word = low[place]
        if _is_adverb(word):
            continue
        if low[subject] in _SUBJECTS:
            return place
        if word in _NO_NOUNS:
            break
        is_noun = low[place - 1] in _DETERMINERS or _AUXILIARIES.intersection(low[place + 1 :][:1])
        is_known = word in _PAST or (word.endswith("s") and _base(word) in _VERBS)
        if not is_noun and (word in _AUXILIARIES or is_known):
            return place
    raise _UnclearError


def _inverted(verb: str, rest: Sequence[str], subject: str) -> tuple[str, list[str]]:
    """The auxiliary that goes before the subject, and what stays behind it."""
    full = {"'re": "are", "'ve": "have", "'ll": "will", "'m": "am", "'s": "is"}
    following = next((word for word in rest if not _is_adverb(word) and word != "not"), "")
    is_perfect = following in _PAST or bool(_PARTICIPLE.fullmatch(following))
    if verb == "'d" or (verb == "'s" and is_perfect) or verb in ("do", "does", "did"):
        raise _UnclearError
    if verb in ("has", "have", "had") and not is_perfect:
        if following not in _DETERMINERS | {"to", "time", "enough", "some", "anything", ""}:
            raise _UnclearError
        return {"has": "does", "have": "do", "had": "did"}[verb], ["have"]
    if verb in full or verb in _AUXILIARIES:
        return full.get(verb, verb), []
    if {"and", "or", "but"} & {*rest} and verb in _PAST:
        raise _UnclearError
    if verb in _PAST:
        return "did", [_PAST[verb]]
    if _base(verb) in _VERBS and (verb.endswith("s") or subject in ("i", "we", "you", "they")):
        return "does" if verb.endswith("s") else "do", [_base(verb)]
    raise _UnclearError


def _is_question(text: str) -> bool:
    """Whether it has the word order of a direct question."""
    low = _WORD.findall(text.lower())
    if low[:1] and low[0] in _WH:
        verb = next((n for n, w in enumerate(low[:4]) if w in _AUXILIARIES or w == "'s"), 0)
        is_inverted = verb and not (_SUBJECTS | _DETERMINERS).intersection(low[:verb])
        return bool(is_inverted) or low[0].endswith("'s")
    if len(low) < 2 or low[0] not in _AUXILIARIES:
        return text.endswith("?") or bool(re.match(r"(?i)(?:what|how|where|when|who)'s ", text))
    is_order = low[0] in ("have", "do", "don't") and low[1] not in ("i", "we", "you", "they")
    return low[1] in _SUBJECTS | _DETERMINERS and not is_order


def _is_adverb(word: str) -> bool:
    return word in _ADVERBS or (word.endswith("ly") and word not in ("reply", "fly", "family"))


def _is_third_person(word: str) -> bool:
    return word in _SECOND_PERSON or _base(word) != word


def _base(verb: str) -> str:
    if verb in _AUXILIARIES or not verb.endswith("s") or verb.endswith("ss"):
        return verb
    if len(verb) > 4 and verb.endswith("ies"):
        return f"{verb[:-3]}y"
    return re.sub(r"(?:(?<=ss|sh|ch|zz)|(?<=[xo]))es$|s$", "", verb)


def _joined(words: Sequence[str]) -> str:
    return re.sub(r" (?=[',.?!;:%)])|(?<=[$£€(]) ", "", " ".join(words))


def _sentence(text: str, end: str) -> str:
    text = re.sub(r"\bi\b(?!\.\w)", "I", text.strip(" ,"))
    text = text.removesuffix(".") if end == "?" else text
    return text[:1].upper() + text[1:] + end * (text[-1:] not in tuple(".?!"))
