"""Barge-in: the state machine that decides whether a prompt gives way to what is heard.

    CLEAR --what may be a voice--> DUCKED --not surely speech in time--> CLEAR
    CLEAR or DUCKED --surely speech--> YIELDED
    any state --the utterance is closed, or turns out to be distant--> CLEAR

An utterance for which the prompt does not stop is recognised all the same.
"""

import re
from enum import Enum, auto
from functools import cache

from elvis import data
from elvis.audio.pcm import length
from elvis.call import settings
from elvis.call.segmenter import SpeechSegmenter, Utterance
from elvis.dialogue.prompt import Prompt
from elvis.nlu import OTHER, Grammar, Recognition, Verdict, load_grammar, words_of

_COMMENT = re.compile(r"(oh,? |well,? )?(that|this|it|he|she|they)\b[^?]*", re.IGNORECASE)
"""A statement about the message, in which open wording may find a request that is not there."""


class BargeInState(Enum):
    """What ELVIS makes of the caller's side of the line just now."""

    CLEAR = auto()
    """The caller is not heard, and the prompt plays."""
    DUCKED = auto()
    """A sound awaits the VAD. The prompt pauses, and will go on where it stopped."""
    YIELDED = auto()
    """The caller is speaking. The prompt stops, and will start its clause again."""

    @property
    def hears_caller(self) -> bool:
        return self is BargeInState.YIELDED

    @property
    def silences_prompt(self) -> bool:
        return self is not BargeInState.CLEAR


def barge_in_state(segmenter: SpeechSegmenter) -> BargeInState:
    if not (utterance := segmenter.utterance):
        return BargeInState.DUCKED if segmenter.onset.vowel else BargeInState.CLEAR
    if segmenter.is_distant:
        return BargeInState.CLEAR
    # Echo lowers the VAD's belief, and the prompt must stop for the words to be heard.
    sure = settings.SURELY_SPEECH * (0.5 if utterance.amid_echo else 1)
    if utterance.belief >= sure and (utterance.amid_echo or not utterance.is_wordless):
        return BargeInState.YIELDED
    age = utterance.end - utterance.start + length(segmenter.pause)
    is_new = age < length(settings.LONGEST_DUCK)
    return BargeInState.DUCKED if utterance.belief > 0 and is_new else BargeInState.CLEAR


def is_turn(verdict: Verdict, voiced: float, *, barge_in: bool) -> bool:
    """A long mumble is a turn. A stray sound or a false start over a prompt is none."""
    match verdict:
        case Verdict.NOISE:
            return voiced > settings.LONGEST_NOISE
        case Verdict.OUTSIDE if barge_in:
            return voiced > settings.LONGEST_STRAY_SOUND
        case Verdict.UNFINISHED if barge_in:
            return voiced > settings.LONGEST_FALSE_START
    return True


def is_backchannel(heard: Recognition, prompt: Prompt, *, is_request: bool) -> bool:
    """Whether words over a prompt only show that the caller is listening.

    Over a message, so does any short remark that asks for nothing. Over a question, the same words
    may be its answer.
    """
    words = heard.transcript or heard.text
    is_command = heard.via == "grammar" and heard.confidence >= settings.SURE_OF_OPEN_WORDING
    is_listed = bool(_backchannels().match(heard.text if is_command else words))
    if prompt.patient or prompt.act.offers or prompt.act.confirms:
        return is_listed and not is_request
    if not any(sentence.in_passage for sentence in prompt.sentences):
        return is_listed and not (is_request and heard.meaning and heard.meaning.intent == "yes")
    if heard.via == "open" and heard.confidence < settings.SURE_IF_DISTANT_AND_OPEN:
        is_listed |= bool(_COMMENT.fullmatch(words))
    if is_listed or is_request or heard.verdict is Verdict.UNFINISHED:
        return is_listed
    if (
        heard.meaning
        and heard.meaning.intent != OTHER
        and heard.confidence >= settings.LIKELY_WHOLE
    ):
        return False
    return not words.endswith("?") and 0 < len(words_of(words)) <= settings.LONGEST_REMARK_WORDS


@cache
def _backchannels() -> Grammar:
    return load_grammar(data.GRAMMARS / "common" / "backchannels.yaml")


def may_be_echo(utterance: Utterance, recognition: Recognition, prompt: Prompt) -> bool:
    """Whether a scrap of sound may be the prompt itself, which got past the echo canceller."""
    if not utterance.amid_echo or utterance.voiced >= settings.SHORTEST_AMID_ECHO:
        return False
    unsure = recognition.rejected or recognition.confidence < settings.SURE_AMID_ECHO
    return unsure or set(words_of(recognition.text)) <= set(words_of(prompt.text))
