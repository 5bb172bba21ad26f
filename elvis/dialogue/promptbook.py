"""An application's prompt files: one for each state, and the phrases that they share."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field

from elvis.dialogue.design import GOODBYE, Design
from elvis.dialogue.prompt import Kind, Sentence
from elvis.dialogue.templates import Templates
from elvis.errors import ElvisError
from elvis.yamlfile import read_model, read_yaml

PHRASES_FILE = "_phrases.yaml"
ENGINE_PHRASES = ("stopped", "faster", "slower", "nothing_further", "misheard")
ENGINE_VARIABLES = ("gave_up", "options", "spoke_too_soon")


class _StateFile(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, str_min_length=1)

    like: str | None = None
    """The state whose prompts stand in for those left out here."""
    initial: str | None = None
    help: str | None = None
    rejection: list[str] | None = Field(default=None, min_length=1)
    timeout: list[str] | None = Field(default=None, min_length=1)


def first_file(folders: Sequence[Path], name: str) -> Path:
    """From the first folder that has it, so that a user's copy outlives new states."""
    if not folders[0].is_dir():
        raise ElvisError(f"There is no folder {folders[0]}. Check its name.")
    return next((f / name for f in folders if (f / name).exists()), folders[0] / name)


class PromptBook:
    def __init__(self, folders: Sequence[Path], design: Design, states: Collection[str]) -> None:
        variables = [name for name in dir(design.view) if not name.startswith("_")]
        attributes = [
            name for part in design.view_parts for name in (*dir(part), *part.__annotations__)
        ]
        self._templates = Templates([*variables, *design.choices, *ENGINE_VARIABLES], attributes)
        self._add_phrases(folders)
        paths = {state: first_file(folders, f"{state}.yaml") for state in states}
        files = {state: read_model(path, _StateFile) for state, path in paths.items()}
        self._names = {
            (state, kind): self._add_prompts(paths, files, state, kind)
            for state in states
            for kind in ([Kind.INITIAL] if state == GOODBYE else Kind)
        }
        self._templates.compile()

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
        for path in dict.fromkeys((first_file(folders[::-1], PHRASES_FILE), nearest)):
            phrases |= {name: (text, path) for name, text in read_yaml(path).items()}
        for name, (text, path) in phrases.items():
            if not isinstance(text, str):
                raise ElvisError(f"{path}: {name}: this phrase is missing, or is not text")
            self._templates.add(name, text, f"{path}: {name}")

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
