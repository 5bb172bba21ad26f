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


class _TextLoader(yaml.CBaseLoader):
    """Leaves every scalar as text, where YAML would make other things of `no` and `10:30`."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping = super().construct_mapping(node, deep)
        keys = [key.value for key, _ in node.value]
        if len(keys) > len(mapping):
            twice = next(key for key in mapping if keys.count(key) > 1)
            raise yaml.MarkedYAMLError(
                problem=f"'{twice}' stands twice", problem_mark=node.start_mark
            )
        return mapping


class _ValueLoader(_TextLoader):
    """Also reads unquoted decimal numbers, `true` and `false`."""

    _VALUE = re.compile(r"true|false|-?(0|[1-9]\d{0,17})(\.\d+)?", re.ASCII)

    def construct_scalar(self, node: Any) -> Any:
        plain = not node.style and self._VALUE.fullmatch(node.value)
        return json.loads(node.value) if plain else node.value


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
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise ElvisError(f"{path}, line {line}: {error.problem}. Correct the YAML there.") from None
    except yaml.YAMLError:
        raise ElvisError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    if not isinstance(content, dict):
        raise ElvisError(f"{path} must hold YAML keys and values, such as 'name: value'.")
    return content


def read_model(path: Path, model: type[Model], *, numbers: bool = False) -> Model:
    try:
        return model.model_validate(read_yaml(path, numbers=numbers))
    except ValidationError as error:
        fault = error.errors()[0]
        key = ".".join(str(part + 1 if isinstance(part, int) else part) for part in fault["loc"])
        cause = fault["msg"].removeprefix("Value error, ")
        if fault["type"] == "extra_forbidden":
            cause = "unknown key; check its spelling"
        raise ElvisError(f"{path}: {key}: {cause}" if key else f"{path}: {cause}") from None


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
