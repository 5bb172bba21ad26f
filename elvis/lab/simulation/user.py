"""What every simulated user does, whatever it calls for. It goes by dialogue acts, not wording.

A user says each meaning in one of the grammar's plainest sentences.

- If a prompt asks for slots, it gives them. If the prompt reads values back, it says yes or no, or
  corrects them at once. If the prompt offers requests, it picks its own or declines.
- An application declares those acts in `Agent.dialogue_act`, but need not. A state that hears yes
  and no is then taken for a read-back, and any other gets the part of the goal that it can hear.
- After a rejection or a timeout it tries other words, and after two in a row it may press a key.
  It never keys in a value of several digits.
- A novice who does not know what to say mostly follows a directive prompt. Otherwise it stays
  silent, asks for help or uses its own words.
- If a misheard word puts ELVIS on hold, it says "go on".
- If the grammar holds no answer, the run stops with an error that names the state and the act.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from random import Random
from typing import Any, NamedTuple

from elvis.dialogue.agent import Agent
from elvis.dialogue.design import GOODBYE, WHICH
from elvis.dialogue.playback import CONTROLS
from elvis.dialogue.prompt import Kind, Prompt
from elvis.errors import ElvisError
from elvis.lab.simulation.population import Traits
from elvis.lab.study.design import Task
from elvis.nlu import Grammar, Meaning, Recognition
from elvis.nlu.generation import generator_of

MAX_TURNS = 40
_SETBACKS_BEFORE_KEYS = 2
_FOLLOWS_ADVICE = 0.8
_SILENT_WHEN_LOST, _ASKS_FOR_HELP_WHEN_LOST = 0.3, 0.25
_OWN_WORDS = ("{} if you would", "{} for me now")
"""These stand for any wording that the grammar does not hold."""
_NO_TASK = CONTROLS | {GOODBYE, "cancel", "other"}


class UnanswerableError(ElvisError):
    """A simulated user met a dialogue act to which it has no answer."""


class Scene(NamedTuple):
    """A scene is one prompt, with what can be said to it and the application's memory."""

    prompt: Prompt
    grammar: Grammar
    agent: Agent

    def answer(self, word: str) -> Meaning | None:
        """What "yes" or "no" means here, if anything."""
        meaning = self.grammar.match(word)
        if meaning and not meaning.free_slots:
            return meaning
        return Meaning(word) if word in generator_of(self.grammar).slots else None

    @property
    def tasks(self) -> list[str]:
        """The intents that may lead somewhere, unlike "help" and "goodbye"."""
        return [intent for intent in generator_of(self.grammar).slots if intent not in _NO_TASK]

    def sample(self, rng: Random, intent: str) -> Meaning | None:
        """Any meaning that has this intent."""
        keyed = generator_of(self.grammar).keyed(intent)
        if keyed and rng.random() < 0.5:
            return rng.choice(keyed)
        with suppress(ElvisError):
            return self.grammar.match(self.grammar.sample(rng, intent))
        return rng.choice(keyed) if keyed else None

    def __str__(self) -> str:
        act = self.prompt.act
        parts = [f"asks for {', '.join(act.asks)}"] * bool(act.asks)
        parts += [f"confirms {', '.join(act.confirms)}"] * bool(act.confirms)
        parts += [f"offers {', '.join(each.intent for each in act.offers)}"] * bool(act.offers)
        parts += [f"listens for {', '.join(self.tasks) or 'no request'}"]
        return f"the state '{self.prompt.state}', which {' and '.join(parts)}"


@dataclass(frozen=True)
class UserUtterance:
    """An utterance is what a user means, with its words or its key."""

    meaning: Meaning
    words: str
    keyed: bool = False
    own_words: bool = False
    """The grammar does not hold the words, so only open wording can understand them."""


@dataclass(frozen=True)
class Goal:
    """A goal is what a user says in a call without errors, and the result that this gives."""

    steps: tuple[tuple[str, Meaning], ...]
    """Each with the state in which it was said."""
    result: Mapping[str, Any]


@dataclass(frozen=True)
class Brief:
    """A brief is all that a user is given for one call."""

    traits: Traits
    rng: Random
    """Its only source of chance, so that a seed repeats the call."""
    task: Task | None
    """In a study, and in the mail application."""
    goal: Callable[[], Goal]
    """Draws a goal from the grammars."""


class User:
    """A user pursues `intentions`. It also confirms, rephrases, uses keys and gives up."""

    def __init__(self, brief: Brief) -> None:
        self.traits, self.rng = brief.traits, brief.rng
        self.skilled = self.rng.random() < self.traits.skill
        self.request: Meaning | None = None
        """The last thing that it asked for, as opposed to a yes or a no."""
        self.understood = True
        """ELVIS heard that request rightly."""
        self._setbacks = self._in_a_row = self._turns = 0
        self._last: UserUtterance | None = None
        self._last_state, self._heard_clearly = "", False
        self._refused: set[tuple[str, str]] = set()
        self._known_intents: set[str] = set()
        self._new_intents: dict[str, list[str]] = {}

    def intentions(self, scene: Scene) -> Iterable[Meaning]:
        """What it would like to say, best first. It says the first that the grammar holds."""
        raise NotImplementedError

    def succeeded(self, agent: Agent) -> bool:
        return agent.succeeded()

    def is_guided(self, scene: Scene) -> bool:
        """Whether the prompt tells a novice what to say."""
        return len(scene.prompt.act.asks) <= 1 or scene.prompt.kind is not Kind.INITIAL

    def is_meant(self, offer: Meaning) -> bool:
        """Whether this is the request that it made."""
        wanted = self.request
        return bool(wanted and (offer.intent, offer.slots) == (wanted.intent, wanted.slots))

    def listen(self, scene: Scene) -> int:
        """How many of the prompt's sentences it lets ELVIS finish."""
        prompt, count = scene.prompt, len(scene.prompt.sentences)
        barges = self.rng.random() < self.traits.barging and self.skilled
        must_hear = prompt.final or prompt.patient or prompt.act.confirms or scene.answer("yes")
        return (count + 1) // 2 if barges and not must_hear else count

    @property
    def gives_up(self) -> bool:
        return self._setbacks > self.traits.patience or self._turns >= MAX_TURNS

    def reply(self, scene: Scene) -> UserUtterance | None:
        """None is silence."""
        self._take_stock(scene)
        generator = generator_of(scene.grammar)
        resuming = [Meaning("go_on")] if scene.prompt.on_hold else []
        for meaning in chain(resuming, self._picks(scene), self.intentions(scene)):
            if (scene.prompt.state, meaning.intent) not in self._refused:
                words, key = self._word(meaning, scene.grammar), generator.key(meaning)
                if words or key:
                    self._last = self._utter(scene, meaning, words, key)
                    return self._last
        raise UnanswerableError(
            f"A simulated user has no answer in {scene}. Add to that state's grammar, say what "
            "it asks in Agent.dialogue_act(), or give a user of your own with --user FILE.py."
        )

    def note(self, said: UserUtterance, heard: Recognition, scene: Scene) -> None:
        """It is told what was heard, in place of reading that out of the next prompt."""
        right = heard.meaning == said.meaning
        self._heard_clearly = right and heard.confidence == 1 and not said.own_words
        is_answer = said.meaning in (scene.answer("yes"), scene.answer("no"))
        if heard.meaning and not is_answer and said.meaning.intent not in ("pick", "help"):
            self.request, self.understood = said.meaning, right
        elif heard.meaning and not right:
            self.understood = False
        self._setbacks += bool(heard.meaning) and not right

    def improvise(self, scene: Scene) -> Iterator[Meaning]:
        """Answers a question that its goal does not foresee, from what this state alone hears."""
        intents = self._new_intents[scene.prompt.state]
        for intent in self.rng.sample(intents, len(intents)):
            if meaning := scene.sample(self.rng, intent):
                yield meaning

    def _take_stock(self, scene: Scene) -> None:
        prompt = scene.prompt
        setback = prompt.kind in (Kind.REJECTION, Kind.TIMEOUT)
        self._turns += 1
        self._setbacks += setback
        self._in_a_row = self._in_a_row + 1 if setback else 0
        is_refusal = prompt.kind is Kind.REJECTION and not prompt.on_hold
        if is_refusal and self._last and self._heard_clearly:
            self._refused.add((self._last_state, self._last.meaning.intent))
        self._last_state, self._heard_clearly = prompt.state, False
        if prompt.state not in self._new_intents:
            new = [intent for intent in scene.tasks if intent not in self._known_intents]
            self._new_intents[prompt.state] = new
            self._known_intents.update(new)

    def _picks(self, scene: Scene) -> Iterator[Meaning]:
        """Its answers when ELVIS asks whether, or which, it meant."""
        if scene.prompt.state != WHICH:
            return
        offers = scene.prompt.act.offers
        number = next((n for n, offer in enumerate(offers, 1) if self.is_meant(offer)), None)
        if number and len(offers) > 1:
            yield Meaning("pick", {"number": number})
        elif answer := scene.answer("yes" if number else "no"):
            yield answer

    def _word(self, meaning: Meaning, grammar: Grammar) -> str | None:
        """After a setback it tries other words than the last, if the grammar has any."""
        say = generator_of(grammar).say
        words = say(meaning, self.rng)
        for _ in range(3 if self._in_a_row and self._last else 0):
            if self._last and words == self._last.words:
                words = say(meaning, self.rng)
        return words

    def _utter(
        self, scene: Scene, meaning: Meaning, words: str | None, key: str | None
    ) -> UserUtterance | None:
        rng, grammar = self.rng, scene.grammar
        is_stuck = self._in_a_row >= _SETBACKS_BEFORE_KEYS and rng.random() < self.traits.keying
        if key and (is_stuck or not words):
            return UserUtterance(meaning, key, keyed=True)
        assert words
        spoken = UserUtterance(grammar.match(words) or meaning, words)
        is_plain = meaning.intent == GOODBYE or meaning in (scene.answer("yes"), scene.answer("no"))
        is_plain |= scene.prompt.on_hold  # where silence would last for ever
        if self.skilled or is_plain or self._in_a_row or scene.prompt.kind is Kind.HELP:
            return spoken
        if self.is_guided(scene) and rng.random() < _FOLLOWS_ADVICE:
            return spoken
        lost = rng.random()
        if lost < _SILENT_WHEN_LOST:
            return None
        plea = grammar.match("help")
        if plea and plea.intent == "help" and lost < _SILENT_WHEN_LOST + _ASKS_FOR_HELP_WHEN_LOST:
            return UserUtterance(plea, "help")
        return replace(spoken, words=rng.choice(_OWN_WORDS).format(words), own_words=True)
