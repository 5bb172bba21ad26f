"""Reads the YAML files that users write, and names the file and key of any fault."""

import json
import re
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from elvis.errors import ElvisError

MAX_BYTES = 8_000_000
MAX_NODES = 500_000
MAX_DEPTH = 50

Model = TypeVar("Model", bound=BaseModel)

# What pasting and typing do to a line, tried in order once the parser has failed there.
_SLIPS = {
    r"^ *\t": "it is indented with a tab, which YAML forbids. Use spaces",
    r"^\s*```": "a code fence was pasted with the text. Remove the ``` lines",
    r"(^ *|[:-])\xa0": "a no-break space stands where YAML needs a plain one. Retype it",
    r"[:-] +[“‘]": "curly quotes do not quote in YAML. Use straight ones",
    r"^[ -]*\w+:[^\s/]": "a space is missing after the colon. Add it",
    r"^[ -]*\w+: +[^\s\"'\[{].*: ": "the text holds a colon. Put it in quotes",
}
_PLAIN_WORDS = {
    "extra_forbidden": "unknown key; check its spelling",
    "missing": "this key is missing; add it",
    "model_type": "expected keys and values, such as 'name: value'",
    "dict_type": "expected keys and values, such as 'name: value'",
    "list_type": "expected a list, such as [one, two]",
    "tuple_type": "expected a list, such as [one, two]",
    "string_type": "expected text; put it in quotes if it holds a colon or brackets",
}


class _TextLoader(yaml.CBaseLoader):
    """Leaves every scalar as text, where YAML would make other things of `no` and `10:30`."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping = super().construct_mapping(node, deep)
        seen = set()
        for key, _ in node.value:
            # A line indented with no-break spaces parses, but as a key of the wrong mapping.
            if key.value in seen or key.value.startswith("\xa0"):
                raise yaml.MarkedYAMLError(
                    problem=f"'{key.value}' stands twice", problem_mark=key.start_mark
                )
            seen.add(key.value)
        return mapping


class _ValueLoader(_TextLoader):
    """Also reads unquoted decimal numbers, `true` and `false`."""

    _VALUE = re.compile(r"[Tt]rue|TRUE|[Ff]alse|FALSE|-?(0|[1-9]\d{0,17})(\.\d+)?", re.ASCII)

    def construct_scalar(self, node: Any) -> Any:
        plain = not node.style and self._VALUE.fullmatch(node.value)
        return json.loads(node.value.lower()) if plain else node.value


def read_yaml(path: Path, *, numbers: bool = False) -> dict[str, Any]:
    """The file's top-level mapping. Without `numbers`, every scalar in it is a string."""
    try:
        with path.open("rb") as file:
            source = file.read(MAX_BYTES + 1)
        _check_size(path, source)
        content = yaml.load(source, _ValueLoader if numbers else _TextLoader)
    except OSError as error:
        raise ElvisError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except yaml.MarkedYAMLError as error:
        raise ElvisError(f"{path}, {_explain(error, source)}.") from None
    except yaml.YAMLError:
        raise ElvisError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    if not isinstance(content, dict):
        raise ElvisError(f"{path} must hold YAML keys and values, such as 'name: value'.")
    return content


def read_model(path: Path, model: type[Model], *, numbers: bool = False) -> Model:
    try:
        return model.model_validate(read_yaml(path, numbers=numbers))
    except ValidationError as error:
        # A misspelt key is also a missing one, and the misspelling is the cause.
        fault = min(error.errors(), key=lambda fault: fault["type"] == "missing")
        key = ".".join(str(part + 1 if isinstance(part, int) else part) for part in fault["loc"])
        cause = _PLAIN_WORDS.get(fault["type"]) or fault["msg"].removeprefix("Value error, ")
        raise ElvisError(f"{path}: {key}: {cause}" if key else f"{path}: {cause}") from None


def _explain(error: yaml.MarkedYAMLError, source: bytes) -> str:
    """The parser often stops one line after the slip."""
    at = error.problem_mark.line if error.problem_mark else 0
    lines = source.decode("utf-8-sig", "replace").splitlines()
    for number, line in reversed(list(enumerate(lines[: at + 1], 1))[-2:]):
        for slip, cause in _SLIPS.items():
            if re.search(slip, line[:500]):
                return f"line {number}: {cause}"
    return f"line {at + 1}: {error.problem}. Correct the YAML there"


def _check_size(path: Path, source: bytes) -> None:
    """Counts values as aliases would expand them, before anything is built."""
    if len(source) > MAX_BYTES:
        raise ElvisError(f"{path} is over the limit of {MAX_BYTES // 1_000_000} MB. Split it.")
    nodes = 0
    opened: list[tuple[str | None, int]] = []
    anchored: dict[str | None, int] = {}
    for event in yaml.parse(source, _TextLoader):
        nodes += anchored.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, nodes))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            anchored[anchor] = nodes - start
        if nodes > MAX_NODES or len(opened) > MAX_DEPTH:
            raise ElvisError(
                f"{path} is over the limit of {MAX_NODES:,} values or {MAX_DEPTH} levels. Split it."
            )
