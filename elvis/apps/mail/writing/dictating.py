"""Takes dictation, and obeys the commands in it that mend the draft.

A command is obeyed when it is said on its own and fits the draft. Where it may as well be part of
the message, ELVIS asks, so that no command is sent as text and no text is lost as a command.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial, reduce

from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.feature import Feature, View
from elvis.apps.mail.outcomes import Piece
from elvis.apps.mail.passages import hard_words, passage_of
from elvis.apps.mail.writing import addressing, editing
from elvis.apps.mail.writing.commands import likely_command, set_command
from elvis.apps.mail.writing.gist import gist_of
from elvis.apps.mail.writing.in_hand import in_hand, put, revise, to_everyone, without_recipient
from elvis.apps.mail.writing.instructions import (
    COUNTS,
    ENDINGS,
    Instruction,
    instructions_in,
    seems_for_elvis,
)
from elvis.apps.mail.writing.reported_speech import in_own_words
from elvis.apps.mail.writing.spelling import spelt_word, spoken_address
from elvis.dialogue.design import Route, State
from elvis.dialogue.prompt import Passage
from elvis.mail.drafts import Draft
from elvis.mail.sentences import sentences_of
from elvis.nlu import Meaning
from elvis.tts.text_normalization import spelled

DICTATING = ("dictation", "confirm_send")

_THINKING_SECONDS, _ANSWER_SECONDS = 30, 15
_SILENCES = 120
"""An hour of silence ends a call that nobody hung up. The draft is kept."""
_UNMISTAKABLE = re.compile(
    r"(?i)\b((?:scratch|strike) that|delete the last (?:word|sentence|paragraph)|"
    r"read (?:it|that) back(?: to me)?)\b[,.!]? *"
)
_GOVERNED = re.compile(
    r"(?i)\b(?:to|not|n't|\w+n't|can|could|should|will|you|I|we|please|\w+'ll) $"
)
_ADDRESS_ENDING = re.compile(
    r"(?i),? (?:as well|too|instead|(?:as|to|from) (?:a|the) recipients?)$"
)
_YES_BUT = re.compile(
    r"(?i)^(?:yes|yeah|yep|sure|okay|ok|no)\W+(?:(?:but|and|only)\W+)?(?:first )?"
)
_QUALIFIED_ANSWER = re.compile(
    r"(?i)(?:yes|yeah|yep|no|nope|okay|ok)\W+(?:but|if|when|once|unless|only|after|wait|not)\b|"
    r"(?:(?:yes|yeah|yep|no|nope|okay|ok|wait|actually)\W+)*"
    r"(?:don't|do not|(?:please )?send)(?: \w+)? (?:it|this|that)\b"
)
"""After the read-back, such words are more likely an answer to it than more of the message."""
_AND_THEN = re.compile(r"(?i),? (?:and then|and also|and|then) ")
_STARTS_AFRESH = re.compile(
    r"(?i)\b(?:just (?:say|put|write|read)|everything|whole|(?:the|my) (?:text|message|body)|"
    r"scratch that|start (?:over|again))\b|\binstead\W*$|^\W*(?:\w+\W+)?(?:say )?instead(?! of)"
)
_NO_TARGETS = ("it", "that", "this", "i", "we", "you", "me", "now", "yet", "sure")
_PLACES = {"first": 0, "opening": 0, "second": 1, "third": 2, "fourth": 3}
_OF_A_BLANK_DRAFT = ("read_back", "ask_recipients", "ask_subject")
"""What may be asked where there is no text, though the same words could open a message."""
_MAX_STRAY_WORDS, _MAX_COMMAND_CHARACTERS = 8, 100
_WITH_WORDS = ("subject", "append", "prepend", "rewrite", "change", "delete", "address")

_Edit = Callable[[], object]


def is_set_phrase(agent: MailAgent, said: str) -> bool:
    """Whether the grammar or a rule has these words as a command that fits the draft."""
    command = set_command(said)
    is_set = command and command.intent != "read_back" and _edit_for(agent, command)
    return bool(is_set or _instructed(agent, said)[1])


def is_complaint(said: str) -> bool:
    """As "that's wrong", which says neither what is wrong nor that all of it is."""
    return {one.meaning.intent for one in instructions_in(said)} == {"ask_what"}


def readings_of(agent: MailAgent, said: str) -> Iterator[Instruction]:
    """By the rules; and in answer to a question, also by the gist."""
    found = instructions_in(said)
    vague = [one for one in found if not one.is_whole or one.meaning.intent == "ask_what"]
    yield from (one for one in found if one not in vague)
    if agent.draft and agent.state in ("confirm_send", "doubt"):
        is_edited = any(old.text for old in agent.writing.versions)
        if meaning := gist_of(said, agent.draft, is_edited=is_edited):
            yield Instruction(meaning, is_whole=True)
    yield from vague


def _instructed(agent: MailAgent, said: str) -> tuple[_Edit | None, bool]:
    """The first instruction in the words that fits the draft, and whether it is all they hold."""
    is_blank = agent.state == "dictation" and not in_hand(agent).text
    for one in readings_of(agent, said):
        if is_blank and one.is_whole and one.meaning.intent in _OF_A_BLANK_DRAFT:
            return _edit_for(agent, one.meaning), any(old.text for old in agent.writing.versions)
        is_taken = not is_blank or (one.meaning.intent == "scratch" and agent.writing.versions)
        if is_taken and (edit := _edit_for(agent, one.meaning)):
            return edit, one.is_whole
    return None, False


def _is_half_an_answer(agent: MailAgent, said: str) -> bool:
    is_short = len(said.split()) <= _MAX_STRAY_WORDS
    is_like_one = (is_short and _QUALIFIED_ANSWER.match(said)) or seems_for_elvis(said)
    return agent.state != "dictation" and bool(is_like_one)


def _is_command_like(sentence: str) -> bool:
    command = set_command(sentence)
    return bool(command and command.intent != "swap")


def _pieces(agent: MailAgent, utterance: str) -> Iterator[Piece]:
    """An utterance, cut where commands stand in it."""
    for joint in _AND_THEN.finditer(utterance[:_MAX_COMMAND_CHARACTERS]):
        both = utterance[: joint.start()], utterance[joint.end() :]
        if is_set_phrase(agent, both[0]) and (
            set_command(both[1]) or is_set_phrase(agent, both[1])
        ):
            yield from (Piece(words, alone=True) for words in both)
            return
    if _instructed(agent, utterance)[1]:
        yield Piece(utterance, alone=True)
        return
    parts = _UNMISTAKABLE.split(utterance)
    if len(parts) == 1 and len(list(sentences_of(utterance))) == 1:
        yield Piece(utterance, alone=True)
        return
    for text, command in zip(parts[::2], [*parts[1::2], ""], strict=True):
        sentences = re.split(r"(?<=[.?!])\s+(?=[A-Z])", text.strip())
        run: list[str] = []
        for sentence in sentences:
            # "Scratch that" takes back one sentence, so the one before it stands apart.
            if _is_command_like(sentence) or (command and sentence is sentences[-1]):
                yield from (Piece(words) for words in (" ".join(run), sentence) if words)
                run = []
            else:
                run.append(sentence)
        if any(run):
            yield Piece(" ".join(run))
        if command:
            yield Piece(command, alone=not _GOVERNED.search(text[-20:]))


def _take_down(agent: MailAgent) -> None:
    said = agent.utterance
    rest = _YES_BUT.sub("", said)
    is_after_answer = agent.state == "confirm_send" and rest != said
    is_after_answer &= not _instructed(agent, said)[1]
    if is_after_answer and (set_command(rest) or likely_command(agent, rest)[1]):
        said = rest  # "Yes, but change ..." is no yes. The draft is mended, and read back again.
    pieces, versions = tuple(_pieces(agent, said)), agent.writing.versions
    _work_through(agent, pieces)
    if len(pieces) > 1 and all(piece.alone for piece in pieces):  # Two edits are undone as one.
        agent.write(versions=agent.writing.versions[: len(versions) + 1])


def _work_through(agent: MailAgent, pieces: Sequence[Piece]) -> None:
    for place, piece in enumerate(pieces):
        edit, is_sure, is_doubtful = _judged(agent, piece)
        if edit and is_sure:
            edit()
        elif is_doubtful:
            agent.write(doubtful=tuple(pieces[place:]))
            return
        else:
            _append(agent, piece.words)
    agent.write(doubtful=())


def _judged(agent: MailAgent, piece: Piece) -> tuple[_Edit | None, bool, bool]:
    """What the words do as a command, whether they surely are one, and whether they may be."""
    words, command = piece.words, set_command(piece.words)
    instructed, is_whole = _instructed(agent, words) if piece.alone else (None, False)
    if is_whole:
        return instructed, True, True
    if edit := _edit_for(agent, command or Meaning("respell", {"words": words})):
        return edit, piece.alone, bool(command)
    if not piece.alone:
        return None, False, False
    likely, is_sure = likely_command(agent, words)
    if likely and likely.intent == "elsewhere" and len(words.split()) > _MAX_STRAY_WORDS:
        likely = None  # Had it been a request, the caller would have broken off.
    is_as_said = likely and likely.slots.get("new", "") in words  # And not pieced together.
    edit = _edit_for(agent, likely, words) if likely and is_as_said else None
    if likely and likely.intent == "rewrite" and not _STARTS_AFRESH.search(words):
        edit = None  # The model alone never replaces the text.
    if likely and likely.intent in ("change", "delete") and agent.state != "dictation":
        is_sure |= not likely.slots.get("new") or bool(likely.slots.get("old"))  # It fits the text.
    if instructed and not (edit and is_sure):
        return instructed, False, True
    command = None if command and command.intent == "swap" else command
    return edit, is_sure, bool(command or likely or _is_half_an_answer(agent, words))


def _settle_doubt(agent: MailAgent) -> None:
    first, *rest = agent.writing.doubtful
    if agent.request.intent == "yes":
        _append(agent, first.words)
    elif edit := _judged(agent, first)[0]:
        edit()
    else:
        agent.note(outcome="left_out")
    _work_through(agent, rest)


def _say_instead(agent: MailAgent) -> None:
    """Other words in answer to the question take the place of those in doubt."""
    _work_through(agent, (*_pieces(agent, agent.utterance), *agent.writing.doubtful[1:]))
    agent.note(dropped_doubt=True)


def _obey(agent: MailAgent) -> None:
    if edit := _edit_for(agent, agent.request):
        edit()


def _append(agent: MailAgent, words: str) -> None:
    text = editing.extended(in_hand(agent).text, words)
    _set_text(agent, text, "go_on" if text.endswith("\n") else "added")


def _set_text(agent: MailAgent, text: str, outcome: str = "mended") -> None:
    revise(agent, replace(in_hand(agent), text=text))
    agent.note(outcome=outcome)


def _set_subject(agent: MailAgent, subject: str) -> None:
    revise(agent, replace(in_hand(agent), subject=subject))
    agent.note(outcome="retitled")


def _edit_for(agent: MailAgent, command: Meaning, said: str = "") -> _Edit | None:
    """What carries the command out; None if it does not fit the draft."""
    draft, words = in_hand(agent), command.slots.get("words", "")
    unit, field = command.slots.get("unit", ""), command.slots.get("field", "")
    old, new = command.slots.get("old", ""), command.slots.get("new", "")
    if command.inferred and command.intent in ("append", "rewrite"):
        said, words = (re.sub(r"(?i),? instead\W*$", "", each) for each in (said, words))
        words = words and in_own_words(said, words)  # "Also tell him that he was right."
    if command.intent == "correct" or (command.intent == "change" and new and not old):
        return _correction(agent, draft, new)
    if command.intent == "swap":
        return _swap(agent, draft, old, new) if old else None
    if command.intent.startswith("ask_"):
        return lambda: agent.note(outcome=command.intent)
    if command.inferred and command.intent in ("change", "delete"):
        words = old and (f"{old} to {new}" if new else old * (command.intent == "delete"))
    if command.intent in _WITH_WORDS and not (words or field == "all"):
        return None
    always: dict[str, _Edit] = {
        "scratch": lambda: _scratch(agent),
        "start_over": lambda: _set_text(agent, "", ""),
        "delete_last": lambda: _set_text(agent, editing.without_last(draft.text, unit)),
        "read_back": lambda: agent.note(outcome="whole"),
        "send": lambda: agent.note(outcome="whole"),
        "subject": lambda: _set_subject(agent, words[:1].upper() + words[1:]),
        "append": lambda: _append(agent, words),
        "prepend": lambda: _set_text(agent, editing.preceded(draft.text, words)),
        "rewrite": lambda: _set_text(agent, editing.extended("", words), "rewritten"),
        "delete_greeting": lambda: _set_text(agent, editing.without_greeting(draft.text)),
        "attach": lambda: _note_unmet(agent, "manner"),
        "unaddress": lambda: revise(agent, replace(draft, to=(), cc=(), bcc=())),
        "unable": lambda: _note_unmet(agent, command.slots["wish"]),
    }
    if_it_fits: dict[str, Callable[[MailAgent, Draft, str], _Edit | None]] = {
        "change": _change,
        "redirect": _redirection,
        "delete_after": partial(_rest, keeps_words=True),
        "delete_from": partial(_rest, keeps_words=False),
        "delete_holding": partial(_part_holding, unit=unit.lower()),
        "delete_nth": partial(_nth, slots=command.slots),
        "restate": _restatement,
        "insert": _insertion,
        "delete": _deletion,
        "address": partial(_readdressing, field=field),
        "spell_back": partial(_spelling, asked=True),
        "respell": partial(_spelling, asked=False),
    }
    fit = if_it_fits.get(command.intent)
    return fit(agent, draft, words) if fit else always.get(command.intent)


def _note_unmet(agent: MailAgent, wish: str) -> None:
    agent.write(unmet=agent.writing.unmet | {wish})
    agent.note(outcome="unmet")


def _scratch(agent: MailAgent) -> None:
    if versions := agent.writing.versions:
        agent.write(versions=versions[:-1])
        put(agent, versions[-1])
    agent.note(outcome="mended_back" if versions else "nothing_to_scratch")


def _change(agent: MailAgent, draft: Draft, words: str) -> _Edit | None:
    pairs = editing.splits(words, "to|with|into|for")
    return next(filter(None, (_replacement(agent, draft, *pair) for pair in pairs)), None)


def _replacement(agent: MailAgent, draft: Draft, old: str, said: str) -> _Edit | None:
    """One person for another changes the recipient, though the text may greet them too."""
    new, rest = spoken_address(said) or said.strip('"“”'), without_recipient(draft, old)
    spans = editing.places(draft.text, old)
    if rest and (not spans or addressing.names_people(agent, said)):
        field = "to" if rest.to != draft.to else "cc" if rest.cc != draft.cc else "bcc"
        return partial(_readdress, agent, rest, field, said)
    if spans:
        new = _cased_like(draft.text[slice(*spans[-1])], spelt_word(said)) or new
        text = editing.replaced(draft.text, spans[-1], new)
        return partial(_set_text, agent, text, "mended_last" if len(spans) > 1 else "mended")
    if spans := editing.places(draft.subject, old):
        return partial(_set_subject, agent, editing.replaced(draft.subject, spans[-1], new))
    return None


def _swap(agent: MailAgent, draft: Draft, old: str, new: str) -> _Edit | None:
    """As in "Friday, not Monday". A short correction has no more words than it needs."""
    if len(new.split()) > len(old.split()) + _MAX_STRAY_WORDS // 2 or old.lower() in _NO_TARGETS:
        return None
    return _replacement(agent, draft, old, new)


def _correction(agent: MailAgent, draft: Draft, new: str) -> _Edit | None:
    text = editing.corrected(draft.text, new)
    return partial(_set_text, agent, text) if text else None


def _redirection(agent: MailAgent, draft: Draft, words: str) -> _Edit | None:
    is_people = addressing.names_people(agent, words) and not _ADDRESS_ENDING.search(words)
    return _readdressing(agent, draft, words, "instead") if is_people else None


def _restatement(agent: MailAgent, draft: Draft, words: str) -> _Edit | None:
    """Of several sentences, "it should say ..." does not tell which is wrong."""
    is_one = len(editing.sentence_spans(draft.text)) == 1
    return _edit_for(agent, Meaning("rewrite", {"words": words})) if is_one else None


def _nth(agent: MailAgent, draft: Draft, _: str, *, slots: Mapping[str, str]) -> _Edit | None:
    text, unit, number = draft.text, slots["unit"].lower(), _PLACES.get(slots["place"].lower())
    count = COUNTS.get(slots["count"].lower(), 1)
    pattern = {"word": r"\S+", "paragraph": r".+"}.get(unit)
    spans = [found.span() for found in re.finditer(pattern, text)] if pattern else None
    spans = spans or editing.sentence_spans(text)
    if unit in ("bit", "part") and len(spans) == count == 1 and not number:
        return _removal(agent, draft, [editing.clause_at(text, spans[0], spans[0][number is None])])
    if number is None:
        return partial(_set_text, agent, reduce(editing.without_last, [unit] * count, text))
    run = spans[number : number + count]
    return _removal(agent, draft, [(run[0][0], run[-1][1])]) if len(run) == count else None


def _part_holding(agent: MailAgent, draft: Draft, words: str, *, unit: str) -> _Edit | None:
    """A "bit" is a clause. So is a "sentence", if the text has only one."""
    text, sentences = draft.text, editing.sentence_spans(draft.text)
    found = editing.places(text, words) or editing.places(text, words.split()[-1])
    is_whole = unit in ("sentence", "line") and len(sentences) > 1
    spans = (
        sentence if is_whole else editing.clause_at(text, sentence, at)
        for at, _ in found
        for sentence in sentences
        if sentence[0] <= at < sentence[1]
    )
    return _removal(agent, draft, list(dict.fromkeys(spans)))


def _rest(agent: MailAgent, draft: Draft, words: str, *, keeps_words: bool) -> _Edit | None:
    spans = editing.places(draft.text, words)[-1:]
    starts = [
        end + (draft.text[end : end + 1] in ".?!") if keeps_words else at for at, end in spans
    ]
    return _removal(agent, draft, [(start, len(draft.text)) for start in starts])


def _removal(agent: MailAgent, draft: Draft, spans: Sequence[editing.Span]) -> _Edit | None:
    if not spans:
        return None
    if not (text := editing.replaced(draft.text, spans[-1], "").strip()):
        return lambda: agent.note(outcome="all_or_nothing")
    return partial(_set_text, agent, text, "mended_last" if len(spans) > 1 else "mended")


def _insertion(agent: MailAgent, draft: Draft, words: str) -> _Edit | None:
    for joint in ("after", "before"):
        for new, old in editing.splits(words, joint):
            if spans := editing.places(draft.text, old):
                there = draft.text[slice(*spans[-1])]
                both = f"{there} {new}" if joint == "after" else f"{new} {there}"
                return partial(_set_text, agent, editing.replaced(draft.text, spans[-1], both))
    return _readdressing(agent, draft, words, "to")


def _deletion(agent: MailAgent, draft: Draft, words: str) -> _Edit | None:
    """One of several recipients is taken off, though the text may greet them too."""
    rest = without_recipient(draft, _ADDRESS_ENDING.sub("", words))
    spans = editing.places(draft.text, words)
    if rest and (rest.recipients or not spans):
        return partial(revise, agent, rest)
    if words.lower().startswith("the "):  # A sentence is nothing without its subject.
        ends = dict(editing.sentence_spans(draft.text))
        spans = [(start, ends.get(start, end)) for start, end in spans]
    return _removal(agent, draft, spans)


def _readdressing(agent: MailAgent, draft: Draft, words: str, field: str) -> _Edit | None:
    """`field` is a header's name, or "instead" for those who are to replace the recipients."""
    if field == "all":
        answered = agent.selection.current
        if not (answered and answered.id == draft.answers):
            return None
        return lambda: revise(agent, to_everyone(agent, draft, answered))
    names = _ADDRESS_ENDING.sub("", words)
    is_plain = field in ("instead", "bcc") or re.search(r"(?i)recipients?$", words)
    if not (is_plain or addressing.names_people(agent, names)):
        return None
    replaces = field == "instead" or words.lower().endswith("instead")
    kept = replace(draft, to=()) if replaces else draft
    return partial(_readdress, agent, kept, "to" if replaces else field, names)


def _readdress(agent: MailAgent, kept: Draft, field: str, names: str) -> None:
    if kept != agent.draft:
        revise(agent, kept)
    addressing.seek(agent, field, names)


def _spelling(agent: MailAgent, draft: Draft, words: str, *, asked: bool) -> _Edit | None:
    """Letters put a word right. Without them, ELVIS spells a word that is named or hard."""
    if letters := spelt_word(words):
        shown = editing.places(draft.text, agent.writing.shown)[-1:]
        if span := editing.likest(draft.text, letters) or next(iter(shown), None):
            new = _cased_like(draft.text[slice(*span)], letters)
            text = editing.replaced(draft.text, span, new)
        else:
            new = letters.capitalize()
            text = f"{draft.text} {new}".lstrip(" ")
        return partial(_respell, agent, text, new)
    if not asked:
        return None
    if words:
        options = [draft.text[slice(*span)] for span in editing.places(draft.text, words)]
    else:
        hard = [word.text for word in hard_words([s.text for s in passage_of(draft.text)])]
        shown_at = hard.index(agent.writing.shown) + 1 if agent.writing.shown in hard else 0
        options = hard[shown_at:] or hard
    return partial(_show, agent, options[0]) if options else None


def _respell(agent: MailAgent, text: str, word: str) -> None:
    _set_text(agent, text, "respelt")
    agent.write(shown=word)


def _show(agent: MailAgent, word: str) -> None:
    agent.write(shown=word)
    agent.note(outcome="spelt")


def _cased_like(written: str, letters: str) -> str:
    return (
        letters.upper()
        if written.isupper()
        else letters.title()
        if written[0].isupper()
        else letters
    )


class DictatingView(View):
    """What a prompt may say of the words that were dictated."""

    @property
    def taking_down(self) -> bool:
        """Words such as "go on" would now be taken for the message, or for a name."""
        return self._agent.state in ("dictation", "doubt", "person")

    @property
    def unmet(self) -> frozenset[str]:
        return self._agent.writing.unmet

    @property
    def doubtful(self) -> Passage:
        return passage_of("".join(piece.words for piece in self._agent.writing.doubtful[:1]))

    @property
    def is_correction(self) -> bool:
        """The words in doubt will be carried out, if they are no part of the message."""
        doubtful = self._agent.writing.doubtful
        if not doubtful:
            return False
        intents = {one.meaning.intent for one in instructions_in(doubtful[0].words)}
        return bool(intents & {*ENDINGS} or _judged(self._agent, doubtful[0])[0])

    @property
    def spelt_word(self) -> Passage:
        word = self._agent.writing.shown
        return passage_of(f"{word}: {spelled(word)}.")


FEATURE = Feature(
    states=(
        State("dictation", dictation=True, timeout=_THINKING_SECONDS, silences=_SILENCES),
        # It takes dictation too, for a caller who had only paused.
        State(
            "confirm_send",
            dictation=True,
            guarded=True,
            timeout=_ANSWER_SECONDS,
            silences=2 * _SILENCES,
        ),
        State("doubt", dictation=True, timeout=_ANSWER_SECONDS),
    ),
    routes=(
        Route("dictate", "addressing", DICTATING, do=_take_down),
        *(
            Route(intent, "addressing", DICTATING, do=_obey)
            for intent in ("scratch", "start_over", "delete_last", "read_back")
        ),
        Route("add_more", "dictation", DICTATING),
        Route("go_on", "confirm_send", "confirm_send"),
        *(Route(i, "addressing", "doubt", do=_settle_doubt) for i in ("yes", "no")),
        Route("dictate", "addressing", "doubt", do=_say_instead),
    ),
    view=DictatingView,
)
