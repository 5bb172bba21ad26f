"""Prompts are Jinja templates, in which a value is always text and never ends a sentence."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import DictLoader, Environment, StrictUndefined, TemplateError, meta, nodes
from jinja2.runtime import Context, LoopContext
from jinja2.utils import missing, pass_context
from pydantic import BaseModel, ConfigDict, Field

from elvis import data
from elvis.dialogue.design import GOODBYE, WHICH, Design
from elvis.dialogue.prompt import Kind, Passage, Sentence
from elvis.errors import ElvisError
from elvis.plaintext import one_line
from elvis.yamlfile import read_model, read_yaml

PHRASES_FILE = "_phrases.yaml"
ENGINE_PHRASES = ("stopped", "faster", "slower", "nothing_further", "misheard")
FILLERS = ("working", "still_working")
ENGINE_VARIABLES = ("gave_up", "options", "spoke_too_soon", "intent", "meant", "unplaced")
COMMON = data.PROMPTS / "common"
_BOUND_SPACE = "\x01"
_PASSAGE = re.compile("\x02([0-9]+)\x02")
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+")
_DOUBLE_STOP = re.compile(r"(?<=[.?!])\.(?=\s|$)")
_SPACE_BEFORE_MARK = re.compile(r"\s+(?=[.,:?!](\s|$))")
_FAULTS = (TemplateError, TypeError, ValueError, LookupError, ArithmeticError, RecursionError)
"""Whatever an expression in a template can raise."""


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count or 'no'} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    *most, last = [str(item) for item in items] or [""]
    if len(most) > 1:
        return f"{', '.join(most)}, {conjunction} {last}"
    return f" {conjunction} ".join([*most, last])


def _said(slots: Mapping[str, object]) -> str:
    return listed(value for value in slots.values() if value != "")


class _Context(Context):
    """Looks a variable up only when a template uses it: some are costly in a large mailbox."""

    def resolve_or_missing(self, key: str) -> Any:
        if key in self.vars or key in self.parent:
            return super().resolve_or_missing(key)
        view = self.parent["_view"]
        return getattr(view, key) if hasattr(type(view), key) else missing


@pass_context
def _as_text(context: Context, value: object) -> str:
    if isinstance(value, Passage):
        context["_passages"].append(value)
        return f"\x02{len(context['_passages']) - 1}\x02"
    return one_line(str(value)).replace(" ", _BOUND_SPACE)


class Templates:
    """This is a set of named templates that may include each other."""

    def __init__(self, variables: Collection[str], attributes: Collection[str]) -> None:
        self._variables = set(variables)
        self._attributes = {*attributes, *dir(LoopContext), *dir(str), "index0", "depth0"}
        self._sources: dict[str, str] = {}
        self._places: dict[str, str] = {}
        self._jinja = Environment(
            loader=DictLoader(self._sources),
            undefined=StrictUndefined,
            finalize=_as_text,
            auto_reload=False,
            cache_size=-1,
        )
        self._jinja.context_class = _Context
        self._jinja.filters |= {"counted": counted, "listed": listed, "said": _said}

    def add(self, name: str, source: str, place: str) -> None:
        """`place` is the file and key that an error names."""
        self._sources[name] = source
        self._places[name] = place

    def compile(self) -> None:
        """Checks every template, so that no fault waits for a call to find it."""
        trees = {}
        for name, source in self._sources.items():
            with self._naming(name):
                trees[name] = self._jinja.parse(source)
        # A phrase may use what the template that includes it has set in a `with`.
        handed = {
            target.name
            for tree in trees.values()
            for block in tree.find_all(nodes.With)
            for target in block.targets
            if isinstance(target, nodes.Name)
        }
        for name, tree in trees.items():
            with self._naming(name):
                for fault in self._faults(tree, self._variables | handed):
                    raise TemplateError(fault)
                self._jinja.get_template(name)

    def render(self, name: str, view: object, values: Mapping[str, object]) -> tuple[Sentence, ...]:
        passages: list[Passage] = []
        with self._naming(name):
            text = self._jinja.get_template(name).render(values, _view=view, _passages=passages)
        sentences: list[Sentence] = []
        for number, part in enumerate(_PASSAGE.split(text)):
            if number % 2:
                run = [replace(sentence, in_passage=True) for sentence in passages[int(part)]]
            else:
                run = list(_sentences(part))
            if run and number:
                run[0] = replace(run[0], opens_paragraph=True)
            sentences += run
        return tuple(sentences)

    @contextmanager
    def _naming(self, name: str) -> Iterator[None]:
        try:
            yield
        except _FAULTS as error:
            raise ElvisError(f"{self._places[name]}: {one_line(str(error))}") from None

    def _faults(self, tree: nodes.Template, variables: set[str]) -> Iterator[str]:
        names = list(tree.find_all(nodes.Name))
        known = {
            "loop",
            *variables,
            *self._jinja.globals,
            *(n.name for n in names if n.ctx != "load"),
        }
        for name in names:
            if name.name not in known:
                yield f"unknown variable '{name.name}'"
        for access in tree.find_all(nodes.Getattr):
            if access.attr not in self._attributes or access.attr.startswith("_"):
                yield f"unknown attribute '{access.attr}'"
        for used in tree.find_all(nodes.Filter):  # Jinja itself checks none within an `if`.
            if used.name not in self._jinja.filters:
                yield f"No filter named '{used.name}'"
        for phrase in meta.find_referenced_templates(tree):
            if phrase not in self._sources:
                yield f"there is no phrase '{phrase}' to include"


def _sentences(text: str) -> Iterator[Sentence]:
    tidy = _DOUBLE_STOP.sub("", _SPACE_BEFORE_MARK.sub("", " ".join(text.split())))
    for sentence in filter(None, _SENTENCE_END.split(tidy)):
        yield Sentence(sentence[0].upper() + sentence[1:].replace(_BOUND_SPACE, " "))


class _StateFile(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, str_min_length=1)

    like: str | None = None
    """The state whose prompts stand in for those left out here."""
    initial: str | None = None
    help: str | None = None
    rejection: list[str] | None = Field(default=None, min_length=1)
    timeout: list[str] | None = Field(default=None, min_length=1)


@cache
def usual_fillers() -> tuple[str, ...]:
    """For a wait that comes before the application's first prompt."""
    phrases = read_yaml(COMMON / PHRASES_FILE)
    return tuple(phrases[name] for name in FILLERS)


def first_file(folders: Sequence[Path], name: str) -> Path:
    """From the first folder that has it, so that a user's copy outlives new states."""
    if not folders[0].is_dir():
        raise ElvisError(f"There is no folder {folders[0]}. Check its name.")
    return next((f / name for f in folders if (f / name).exists()), folders[0] / name)


class PromptBook:
    """A prompt book holds an application's prompts for each state, and their shared phrases."""

    def __init__(self, folders: Sequence[Path], design: Design, states: Collection[str]) -> None:
        variables = [name for name in dir(design.view) if not name.startswith("_")]
        attributes = [
            name for part in design.view_parts for name in (*dir(part), *part.__annotations__)
        ]
        self._templates = Templates([*variables, *design.choices, *ENGINE_VARIABLES], attributes)
        self._add_phrases(folders)
        paths = {state: first_file(folders, f"{state}.yaml") for state in states}
        paths.setdefault(WHICH, COMMON / f"{WHICH}.yaml")
        files = {state: read_model(path, _StateFile) for state, path in paths.items()}
        self._names = {
            (state, kind): self._add_prompts(paths, files, state, kind)
            for state in paths
            for kind in ([Kind.INITIAL] if state == GOODBYE else Kind)
        }
        self._templates.compile()
        self.fillers = tuple(
            " ".join(sentence.text for sentence in self.render(name, None, {})) for name in FILLERS
        )

    def count(self, state: str, kind: Kind) -> int:
        return len(self._names[state, kind])

    def name(self, state: str, kind: Kind, attempt: int = 0) -> str:
        return self._names[state, kind][attempt]

    def render(self, name: str, view: object, values: Mapping[str, object]) -> tuple[Sentence, ...]:
        """`name` is a phrase's, or one that `name()` gave."""
        return self._templates.render(name, view, values)

    def _add_phrases(self, folders: Sequence[Path]) -> None:
        nearest = first_file(folders, PHRASES_FILE)
        phrases: dict[str, tuple[object, Path]] = dict.fromkeys(ENGINE_PHRASES, (None, nearest))
        for path in dict.fromkeys(
            (COMMON / PHRASES_FILE, first_file(folders[::-1], PHRASES_FILE), nearest)
        ):
            phrases |= {name: (text, path) for name, text in read_yaml(path).items()}
        for name, (text, path) in phrases.items():
            if not isinstance(text, str):
                raise ElvisError(f"{path}: {name}: this phrase is missing, or is not text")
            # This part stays when a user replaces the phrase, or has a copy from before the part.
            opening = f"{{% include 'before_{name}' %}} " if f"before_{name}" in phrases else ""
            self._templates.add(name, opening + text, f"{path}: {name}")

    def _add_prompts(
        self, paths: Mapping[str, Path], files: Mapping[str, _StateFile], state: str, kind: Kind
    ) -> list[str]:
        like = files[state].like
        if like is not None and like not in files:
            raise ElvisError(f"{paths[state]}: like: there is no state '{like}'")
        owner = like if like and not getattr(files[state], kind) else state
        sources = getattr(files[owner], kind)
        if not sources:
            raise ElvisError(f"{paths[owner]}: {kind}: this prompt is missing")
        keyed = (
            {kind.value: sources}
            if isinstance(sources, str)
            else {f"{kind}.{number}": source for number, source in enumerate(sources, 1)}
        )
        for key, source in keyed.items():
            self._templates.add(f"{owner}.{key}", source, f"{paths[owner]}: {key}")
        return [f"{owner}.{key}" for key in keyed]
