"""The dialogue manager runs one call, and answers each utterance or silence with one prompt."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import replace
from typing import Self

from elvis.dialogue.agent import Agent
from elvis.dialogue.application import Application
from elvis.dialogue.design import (
    CONFIRMATION,
    GOODBYE,
    NOTICE,
    RESUME,
    UNDERSTANDING,
    WHICH,
    Route,
    State,
)
from elvis.dialogue.disambiguation import MAX_OPTIONS, Disambiguation
from elvis.dialogue.hold import Addressee, Hold, as_return
from elvis.dialogue.manner import MANNER_CONTROLS
from elvis.dialogue.playback import NEARLY_WHOLE, Playback, Sentences
from elvis.dialogue.policies import Decision, Policy
from elvis.dialogue.prompt import DialogueAct, Display, Kind, Prompt, Sentence
from elvis.dialogue.state_machine import Course, ForbiddenRouteError, Guard, Tally
from elvis.errors import ElvisError
from elvis.nlu import OTHER, Grammar, Meaning, Recognition, Verdict

MAX_SUGGESTIONS = 6
_KEYS = "123456789*0#"
SURE = 0.5
"""The least confidence at which a grave request is served without a question."""
_CERTAIN = 0.9
"""The least confidence at which open wording ends the call without a question."""


class DialogueManager:
    """The dialogue manager holds one call's state, and decides what ELVIS says next."""

    def __init__(
        self,
        application: Application,
        agent: Agent,
        policy: Policy,
        options: Mapping[str, tuple[str, ...]],
    ) -> None:
        self.agent = agent
        self._application = application
        self._machine = application.machine
        self._course = Course(application.machine, policy, options)
        self._playback = Playback()
        self._doubt: Disambiguation | None = None
        self._before_doubt = self._playback
        self._second_request: Meaning | None = None
        self._tally = Tally()
        self._hold: Hold | None = None
        self._notice_length = 0

    @property
    def decisions(self) -> tuple[Decision, ...]:
        return self._course.decisions

    @property
    def state(self) -> State:
        spoken = self._machine.spoken
        if not self._doubt:
            return spoken[self.agent.state]
        return replace(spoken.get(WHICH, State(WHICH)), guarded=self._doubt.guarded)

    @property
    def grammar(self) -> Grammar:
        return self._application.grammar(self.state.name, self.agent)

    def start(self) -> Prompt:
        design = self._application.design
        self.agent.state = design.states[0].name
        if UNDERSTANDING in design.engine_choices:
            self._course.choose(UNDERSTANDING, self.agent, self._tally)
        self._course.settle(self.agent, self._tally)
        if not self.agent.greets:
            return self.notice()
        greeting = self._say_initial()
        if not self.has_notice:
            return greeting
        self._follow(NOTICE)
        self._playback = Playback.starting(greeting.sentences + self._playback.sentences)
        return self._as_notice(self._prompt(Kind.INITIAL))

    @property
    def has_notice(self) -> bool:
        """Whether the application has something to say unprompted, and no question is open."""
        return self._machine.takes(NOTICE, self.agent) and not self._is_asking

    def notice(self) -> Prompt:
        """What the application has to say unprompted, which by now may be nothing."""
        if not self.has_notice:
            return self._remark(())
        self.agent.begin_turn()
        if self._hold:  # The caller may well answer it.
            self._hold = replace(self._hold, overheard_at=None)
        return self._as_notice(self._follow(NOTICE) or self._remark(()))

    def _as_notice(self, prompt: Prompt) -> Prompt:
        """It counts as told without a closing hint, over which callers often answer."""
        count = len(prompt.sentences)
        self._notice_length = count - (count > 1 and '"' in prompt.sentences[-1].text)
        return prompt

    def announce(self, text: str) -> Prompt:
        """Words of the line's own, such as about a fault. The dialogue stays where it is."""
        self.agent.begin_turn()
        return self._remark((Sentence(text),))

    def addressed(self, recognition: Recognition, at: float) -> tuple[Addressee, Recognition]:
        """Whom speech was meant for, and the application's last word on what it meant."""
        if not (hold := self._hold):
            return Addressee.ELVIS, self.reconsidered(recognition)
        recognition = as_return(recognition)
        if hold.has_attention or hold.addressee(recognition, self.agent, at) is Addressee.ELVIS:
            recognition = self.reconsidered(recognition)
        return hold.addressee(recognition, self.agent, at), recognition

    def keep_holding(self, addressee: Addressee, at: float) -> Prompt:
        """The answer to speech that was not surely meant for ELVIS."""
        self.agent.begin_turn()
        if addressee is Addressee.UNCLEAR:
            return replace(self._remark(self._render("on_hold")), kind=Kind.REJECTION)
        self._hold = self._hold and self._hold.overhearing(at)
        return self._remark(())

    def reconsidered(self, recognition: Recognition) -> Recognition:
        """The application's last word on what was meant."""
        reconsider = self._application.design.reconsider
        recognition = as_return(recognition) if self._hold else recognition
        if not reconsider:
            return recognition
        is_asking = self._doubt or self.state.dictation or self.state.guarded
        qualifier = None if is_asking else self._application.design.qualifier
        if qualifier and (parts := qualifier(self.agent, recognition)):
            rest = reconsider(self.agent, self.understander(self.grammar.recognize(parts[0])))
            if rest.meaning:
                meaning = replace(rest.meaning, slots={**rest.meaning.slots, **parts[1]})
                heard = recognition.confidence if recognition.transcript else 1.0
                confidence = min(rest.confidence, heard)
                return replace(rest, text=recognition.text, meaning=meaning, confidence=confidence)
        return reconsider(self.agent, recognition)

    def hear(
        self, recognition: Recognition, *, barge_in: bool = False, keyed: bool = False
    ) -> Prompt:
        self.agent.begin_turn()
        self.agent.keypad = keyed
        self._tally = self._tally.turned()
        prompt = self._end_hold(recognition.meaning) or self._answer(recognition, barge_in=barge_in)
        return self._take_up_second_request(prompt)

    def _answer(self, recognition: Recognition, *, barge_in: bool) -> Prompt:
        meaning, state = recognition.meaning, self.state
        if meaning is None or state.name == GOODBYE:
            return self._reprompt(Kind.REJECTION)
        if meaning.intent == OTHER:
            return self._reprompt(
                Kind.REJECTION, "" if state.guarded else "declined", **_variables(meaning)
            )
        if meaning.intent in ("no", "cancel", "stop"):
            self._second_request = None
        if state.guarded and meaning.intent == "yes":
            if barge_in or meaning.inferred or _is_faint(recognition) or recognition.n_best:
                return self._reprompt(Kind.REJECTION, spoke_too_soon=barge_in)
            if self.agent.request.intent in (
                "stop",
                "skip_ahead",
                "next_paragraph",
                "next_heading",
            ):
                # The caller turned away from the question, and may be talking to somebody else.
                return self._serve(Meaning("repeat"), "")
        if self._doubt:
            return self._settle_doubt(self._doubt, recognition, meaning)
        if not state.guarded:
            return self._interpret(recognition, meaning, *recognition.n_best)
        if meaning.free_slots and not (state.dictation or meaning.inferred):
            # It may be more dictation, which an answer would echo into the log.
            return self._reprompt(Kind.REJECTION)
        return self._interpret(recognition, meaning)  # Without n_best: no yes by a side door.

    def _end_hold(self, meaning: Meaning | None) -> Prompt | None:
        """At "go on", an open question is put again. None for what is served as it always is."""
        if not (meaning and meaning.intent == "go_on" and (self._hold or self.state.dictation)):
            return None
        mood, self._hold = meaning.slots.get("mood"), None
        self.agent.practised |= {meaning.intent}
        if self._is_asking:
            self.agent.request = meaning
            self._playback = Playback.starting(self._playback.playhead.sentences)
            return self._prompt(Kind.INITIAL)
        is_over = self._playback.playhead.finished and not self._machine.takes(RESUME, self.agent)
        if mood == "calling" or (mood and is_over):
            return self._remark(self._render("listening"))
        return None

    def time_out(self) -> Prompt:
        if self.has_notice:
            return self.notice()
        self.agent.begin_turn()
        if self._hold:
            return self._remark(())
        if not (self.agent.greets or self._tally.turns):  # Nobody is there to be asked.
            return replace(self._remark(()), final=True)
        return self._reprompt(Kind.TIMEOUT)

    def played(self, sentences: float) -> None:
        self._playback, heard, cut = self._playback.played(sentences)
        self.agent.heard(heard, cut)
        self.agent.stopped_at(self._playback.playhead)
        if 0 < self._notice_length <= sentences + NEARLY_WHOLE:
            self.agent.told()
        self._notice_length = 0
        if self.agent.goals:
            self.agent.note_progress(heard)

    @property
    def lasting_intents(self) -> frozenset[str]:
        """The intents that may now change something outside the call, and cannot be amended."""
        lasting, doubt = self._machine.lasting_events(self.agent.state), self._doubt
        if doubt and (doubt.guarded or any(m.intent in lasting for m in doubt.candidates)):
            return lasting.union(self.grammar.intents)
        return lasting

    @property
    def understander(self) -> Callable[[Recognition], Recognition]:
        """Reads open wording as this state would. It is a snapshot, safe on any thread."""
        if self.agent.strategy.get(UNDERSTANDING.name) == "grammar":
            return lambda recognition: recognition
        return self._application.understander(self.state, self.agent)

    def display(self) -> Display:
        grammar, agent = self.grammar, self.agent
        if self.state.name == GOODBYE:
            return Display(draft=agent.form())
        meanings = {key: meaning for key in _KEYS if (meaning := grammar.key(key))}
        keys = {key: self._key_label(meaning) for key, meaning in meanings.items()}
        quoted = re.findall(r'"([^"]+)"', " ".join(s.text for s in self._fill(Kind.HELP)))
        offered = dict.fromkeys(agent.suggestions(self.state.name) or quoted)
        suggestions = tuple(filter(grammar.match, offered))[:MAX_SUGGESTIONS]
        return Display(suggestions, {k: label for k, label in keys.items() if label}, agent.form())

    @property
    def _is_asking(self) -> bool:
        state = self.state
        return bool(
            self._doubt or state.guarded or state.dictation or self.agent.dialogue_act().asks
        )

    def _key_label(self, meaning: Meaning) -> str:
        if self._doubt and meaning.intent == "pick":
            labels, number = self._doubt.labels, meaning.slots["number"]
            return "".join((labels if len(labels) > 1 else ["yes", "no"])[number - 1 : number])
        return self.agent.key_label(meaning)

    def fork(self, agent: Agent | None = None) -> Self:
        """A copy that goes its own way."""
        twin = copy(self)
        twin.agent, twin._course = agent or copy(self.agent), copy(self._course)
        return twin

    def _interpret(self, recognition: Recognition, *readings: Meaning) -> Prompt:
        meanings, utterance = self.agent.interpretations(readings), recognition.text
        if inferred := readings[0].inferred:
            meanings = [replace(meaning, inferred=True) for meaning in meanings]
            self._second_request = recognition.then
        self._before_doubt = self._playback
        if WHICH in self._machine.spoken:
            faint = _is_faint(recognition) and not (inferred or self.agent.is_urgent(meanings[0]))
            unsure = faint and self.agent.needs_certainty(meanings[0])
            self._doubt = Disambiguation.among(meanings, utterance, unsure=unsure)
        if self._doubt:
            return self._ask_which()
        if inferred:
            return self._serve_inferred(meanings[0], recognition)
        return self._serve(meanings[0], utterance)

    def _serve_inferred(self, meaning: Meaning, recognition: Recognition) -> Prompt:
        """Serves open wording, and first says what it made of it, where that is called for."""
        if meaning.intent in ("yes", "no") and _is_faint(recognition):
            return self._reprompt(Kind.REJECTION)
        if (meaning.intent == "no" and self.state.guarded) or self.agent.is_urgent(meaning):
            return self._serve(meaning, recognition.text)
        confirmation = "explicit" if _is_faint(recognition) else self._confirmation(meaning)
        values = _variables(meaning) | {"unplaced": recognition.unplaced}
        preface = self._render("left_out", **values) if recognition.unplaced else ()
        if confirmation == "implicit":
            preface += self._render("echo", **values)
        if confirmation == "explicit":
            prompt = self._offer(meaning, recognition.text)
        else:
            prompt = self._serve_unless_grave(meaning, recognition)
        if not preface or prompt.kind is not Kind.INITIAL:
            return prompt
        self._playback = replace(self._playback, remark=preface + self._playback.remark)
        return self._prompt(Kind.INITIAL)

    def _serve_unless_grave(self, meaning: Meaning, recognition: Recognition) -> Prompt:
        """A turn that comes to a lasting action is taken back before it, and becomes a question."""

        def is_grave(route: Route) -> bool:
            ends_call = route.to == GOODBYE and (route.do or recognition.confidence < _CERTAIN)
            return route.lasting or bool(ends_call)

        agent, course = vars(self.agent).copy(), copy(self._course)
        try:
            return self._serve(meaning, recognition.text, is_grave)
        except ForbiddenRouteError:
            vars(self.agent).update(agent)
            self._course = course
        if meaning.intent == "yes" and not meaning.slots:
            return self._reprompt(Kind.REJECTION)
        return self._offer(meaning, recognition.text)

    def _confirmation(self, meaning: Meaning) -> str:
        declared = CONFIRMATION in self._application.design.engine_choices
        if declared and self.agent.is_harmless(meaning):
            return self._course.choose(CONFIRMATION, self.agent, self._tally)
        return "none"

    def _offer(self, meaning: Meaning, utterance: str) -> Prompt:
        guarded = not self.agent.is_harmless(meaning)
        self._doubt = Disambiguation((meaning,), None, utterance, is_offer=True, guarded=guarded)
        self.agent.request = meaning
        return self._ask_which()

    def _take_up_second_request(self, first: Prompt) -> Prompt:
        """It waits while ELVIS has a question of its own, and is only offered after a passage."""
        meaning = self._second_request
        waits = self._doubt or first.patient or first.final or first.act.asks
        if not meaning or waits or first.kind is not Kind.INITIAL:
            return first
        self._second_request, earlier = None, self._playback
        self.agent.begin_turn()
        if meaning.intent == OTHER:
            second = self._render("declined", **_variables(meaning)) or self._render("misheard")
        elif earlier.playhead.has_passage and earlier.resumes:
            self._before_doubt, meaning = earlier, self.agent.interpretations([meaning])[0]
            second = self._offer(meaning, "").sentences
        else:
            second = self._interpret(Recognition("", Verdict.COMPLETE, meaning), meaning).sentences
        self._playback = Playback.starting(first.sentences + second)
        return self._prompt(Kind.INITIAL)

    def _settle_doubt(
        self, doubt: Disambiguation, recognition: Recognition, answer: Meaning
    ) -> Prompt:
        is_overtaken = {answer.intent, doubt.candidates[0].intent} <= MANNER_CONTROLS
        if answer.intent in ("help", "repeat", "stop", *MANNER_CONTROLS) and not is_overtaken:
            return self._serve(answer, recognition.text)
        wants_all = answer.intent == "pick" and answer.slots.get("number") == "all"
        outcome = (
            (self.agent.combined(doubt.candidates) or doubt)
            if wants_all
            else doubt.answered(answer)
        )
        if isinstance(outcome, Disambiguation):
            self._doubt = outcome
            return self._ask_which()
        is_clear_yes = answer.intent == "yes" or answer.slots == {"number": 1}
        if doubt.guarded and outcome is doubt.candidates[0] and not is_clear_yes:
            return self._reprompt(Kind.REJECTION)
        self._doubt = None
        self._playback = self._before_doubt
        if outcome is answer:
            return self._interpret(recognition, answer)
        if outcome and outcome.inferred and not doubt.is_offer:
            return self._serve_inferred(outcome, Recognition(doubt.utterance, Verdict.COMPLETE))
        if outcome:
            return self._serve(outcome, doubt.utterance)
        if self.state.guarded:  # The next yes must answer a question that was just put.
            return self._say_initial()
        return self._remark(self._render("misheard"))

    def _ask_which(self) -> Prompt:
        self._tally, self._hold = self._tally.understood(), None
        return self._say_initial()

    def _serve(self, meaning: Meaning, utterance: str, forbids: Guard | None = None) -> Prompt:
        self.agent.request, self.agent.utterance = meaning, utterance
        self.agent.begin_request()
        self.agent.practised |= {meaning.intent}
        self._hold = Hold.after(utterance) if meaning.intent == "stop" else None
        prompt = self._control(meaning) or self._follow(meaning.intent, forbids)
        if prompt is None:
            return self._reprompt(Kind.REJECTION)
        self._tally = self._tally.understood()
        return prompt

    def _control(self, meaning: Meaning) -> Prompt | None:
        intent = meaning.intent
        if intent in MANNER_CONTROLS:
            self.agent.manner, phrase = self.agent.manner.adjusted(meaning)
            self._playback = replace(self._playback, remark=self._render(phrase), resumes=True)
            return self._prompt(Kind.INITIAL)
        is_idle = intent == "go_on" and not self._playback.playhead.has_passage
        if is_idle and (resumed := self._follow(RESUME)):
            return resumed
        if intent == "help":
            self._tally = self._tally.prompted(Kind.HELP)
            self._playback = self._playback.remarking(self._fill(Kind.HELP), repeatable=True)
            return self._prompt(Kind.HELP)
        if playback := self._playback.obeying(intent, self._render):
            self._playback = playback
            return self._prompt(Kind.INITIAL)
        return None

    def _follow(self, event: str, forbids: Guard | None = None, **values: object) -> Prompt | None:
        source = self._machine.spoken[self.agent.state]
        if not (route := self._course.follow(event, self.agent, self._tally, forbids)):
            return None
        # A question is not resumed, since the state that could hear its answer has been left.
        resumable = self._playback.playhead.has_passage and not source.guarded
        return self._say_initial(aside=route.aside and resumable, **values)

    def _reprompt(self, kind: Kind, phrase: str = "", **values: object) -> Prompt:
        """A `phrase` that the application has stands in for the state's own prompt."""
        if self.state.name == GOODBYE:
            return self._say_initial()
        attempt = self._tally.in_a_row.count(kind)
        last = self._application.prompts.count(self.state.name, kind) - 1
        self._tally = self._tally.prompted(kind)
        if kind is Kind.REJECTION and not self.agent.hangs_up_on_misses():
            attempt, self._tally = min(attempt, last), self._tally.without(Kind.TIMEOUT)
        if kind is Kind.TIMEOUT and attempt < self.state.silences:
            attempt = min(attempt, last)
        if self._hold:
            attempt = min(attempt, last)
        if attempt > last:
            self._doubt = None
            if farewell := self._follow(GOODBYE, gave_up=kind.value):
                return farewell
            raise ElvisError(f"The state '{self.state.name}' needs a route for '{GOODBYE}'.")
        sentences = self._render(phrase, **values) if phrase and not self._doubt else ()
        self._playback = self._playback.remarking(sentences or self._fill(kind, attempt, **values))
        return self._prompt(kind)

    def _say_initial(self, *, aside: bool = False, **values: object) -> Prompt:
        sentences = self._fill(Kind.INITIAL, 0, **values)
        place, self.agent.resume_at = self.agent.resume_at, 0
        self._playback = (
            self._playback.remarking(sentences, repeatable=True)
            if aside
            else Playback.starting(sentences, place)
        )
        return self._prompt(Kind.INITIAL)

    def _remark(self, sentences: Sentences) -> Prompt:
        self._playback = self._playback.remarking(sentences)
        return self._prompt(Kind.INITIAL)

    def _fill(self, kind: Kind, attempt: int = 0, **values: object) -> Sentences:
        if self._doubt and self._doubt.is_offer:
            values |= _variables(self._doubt.candidates[0])
            return self._render("offer" if kind is Kind.INITIAL else "offer_again", **values)
        name = self._application.prompts.name(self.state.name, kind, attempt)
        return self._render(name, **values)

    def _render(self, name: str, **values: object) -> Sentences:
        options = self._doubt.labels if self._doubt else []
        return self._application.render(name, self.state, self.agent, options=options, **values)

    def _prompt(self, kind: Kind) -> Prompt:
        state, playback = self.state, self._playback
        offers = self._doubt.candidates[:MAX_OPTIONS] if self._doubt else ()
        timeout = state.timeout(self.agent) if callable(state.timeout) else state.timeout
        return Prompt(
            state.name,
            kind,
            playback.sentences,
            self.agent.manner.speed,
            math.inf if self._hold else timeout,
            patient=state.dictation or state.guarded,
            final=state.name == GOODBYE,
            act=DialogueAct(offers=offers) if offers else self.agent.dialogue_act(),
            volume=self.agent.manner.volume,
            fillers=self._application.prompts.fillers,
        )


def _is_faint(recognition: Recognition) -> bool:
    return recognition.confidence < SURE


def _variables(meaning: Meaning) -> dict[str, object]:
    """For the phrases that put a meaning into words. A slot that was not said is empty."""
    return {"intent": meaning.intent, "meant": defaultdict(str, meaning.slots)}
