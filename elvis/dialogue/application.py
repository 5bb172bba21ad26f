"""An application's grammars and prompts are loaded and checked once, for any number of calls."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from elvis.dialogue.agent import Agent
from elvis.dialogue.design import GOODBYE, WHICH, Design, State
from elvis.dialogue.playback import CONTROLS, Sentences
from elvis.dialogue.state_machine import StateMachine
from elvis.dialogue.templates import ENGINE_VARIABLES, PromptBook, first_file
from elvis.errors import ElvisError
from elvis.nlu import Grammar, Phrases, RuleReader, Rules
from elvis.nlu.open_wording import COMMON, OpenWording, Understander

_GRAMMARS_KEPT = 256


class Application:
    """An application is a design together with its state machine, grammars and prompts."""

    def __init__(
        self,
        design: Design,
        grammars: Path,
        prompts: Path,
        own_grammars: Path | None = None,
        own_prompts: Path | None = None,
    ) -> None:
        """Each folder holds a sub-folder with the design's name. A user's own files come first."""
        self.design = design
        self.machine = StateMachine(design)
        folders = [folder / design.name for folder in (own_prompts, prompts) if folder]
        self.prompts = PromptBook(folders, design, self.machine.spoken)
        folders = [folder / design.name for folder in (own_grammars, grammars) if folder]
        paths = {name: first_file(folders, f"{name}.yaml") for name in self.machine.spoken}
        # Includes stay within a folder, so a few shared files alone would silently do nothing.
        first = next(iter(paths))
        paths[first] = folders[0] / f"{first}.yaml"
        reader = RuleReader(design.lists)
        self._rules = {state: reader.read(path) for state, path in paths.items()}
        for state in paths.keys() - {GOODBYE, WHICH}:
            self._check_intents(state, paths[state])
        blocks = dict.fromkeys(block for rules in self._rules.values() for block in rules.blocks)
        self.wording = OpenWording(list(blocks), design.lists, folders)
        # States and calls that hear the same things share one Grammar, and so its caches.
        self._bind = lru_cache(_GRAMMARS_KEPT)(_bind)

    def prepare(self) -> None:
        """Loads the model of open wording, which otherwise waits until a caller needs it."""
        self.wording.model  # noqa: B018

    def forget_grammars(self) -> None:
        """Lists change with each new message, and the grammars of the old ones would pile up."""
        self._bind.cache_clear()

    def understander(self, state: State, agent: Agent) -> Understander:
        grammar, routed = self.grammar(state.name, agent), self.machine.events(agent.state)
        at_large = self.grammar(next(iter(self._rules)), agent) if state.dictation else None
        return Understander(self.wording, grammar, routed, self.design.refine, at_large)

    def grammar(self, state: str, agent: Agent) -> Grammar:
        rules = self._rules.get(state) or _answering(self._rules[agent.state])
        strategy, keys = agent.strategy, rules.context_keys
        context = tuple([(c, strategy.get(c, "")) for c in self.design.choices if c in keys])
        return self._bind(rules, tuple(agent.lists().items()), context)

    def render(self, name: str, state: State, agent: Agent, **values: object) -> Sentences:
        """A prompt or a phrase, filled in."""
        view = self.design.view(agent, self.grammar(state.name, agent))
        unset = dict.fromkeys((*self.design.choices, *ENGINE_VARIABLES))
        return self.prompts.render(name, view, {**unset, **agent.strategy, **values})

    def _check_intents(self, state: str, path: Path) -> None:
        for intent in dict.fromkeys(block.intent for block in self._rules[state].blocks):
            if intent not in CONTROLS and not self.machine.routes(intent, state):
                raise ElvisError(f"{path}: intents.{intent}: no route takes this intent from here")


@lru_cache(_GRAMMARS_KEPT)
def _answering(rules: Rules) -> Rules:
    """For an application with no WHICH state: yes, no, or whatever could be said before."""
    return replace(rules, blocks=RuleReader().read(COMMON / f"{WHICH}.yaml").blocks + rules.blocks)


def _bind(
    rules: Rules, lists: tuple[tuple[str, Phrases], ...], context: tuple[tuple[str, str], ...]
) -> Grammar:
    grammar = Grammar(rules, dict(lists), dict(context))
    grammar.match("please")  # Unfolds the templates' openings before a caller waits for them.
    return grammar
