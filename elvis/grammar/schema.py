"""The keys of a grammar file: hassil's, with `include`, `max_words` and `keys` added."""

from typing import Annotated, Any, Self

from hassil import RangeFractionType
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

_LARGEST = 10**15
# YAML makes booleans of the words "true" and "false".
_Words = Annotated[str, BeforeValidator(lambda it: str(it).lower() if type(it) is bool else it)]


class _Model(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)


class ValueSpec(_Model):
    template: _Words = Field(alias="in")
    out: Any = None
    context: dict[str, Any] = {}


class RangeSpec(_Model):
    start: int = Field(alias="from", gt=-_LARGEST)
    stop: int = Field(alias="to", lt=_LARGEST)
    step: int = Field(default=1, gt=0)
    multiplier: float | None = None
    fractions: RangeFractionType | None = None


class ListSpec(_Model):
    values: list[_Words | ValueSpec] | None = None
    range: RangeSpec | None = None
    wildcard: bool = False
    max_words: int | None = Field(default=None, gt=0, le=100)

    @model_validator(mode="after")
    def _has_content(self) -> Self:
        if self.values is None and self.range is None and not self.wildcard:
            raise ValueError("a list needs 'values', 'range' or 'wildcard'")
        return self


class BlockSpec(_Model):
    sentences: list[_Words] = []
    slots: dict[str, Any] = {}
    keys: str = Field(default="", pattern=r"^[0-9*#]*$")
    requires_context: dict[str, Any] = {}
    excludes_context: dict[str, Any] = {}
    expansion_rules: dict[str, str] = {}
    lists: dict[str, ListSpec] = {}

    @model_validator(mode="after")
    def _has_input(self) -> Self:
        if not self.sentences and not self.keys:
            raise ValueError("a block needs 'sentences' or 'keys'")
        return self


class IntentSpec(_Model):
    data: list[BlockSpec]


class GrammarSpec(_Model):
    include: list[Annotated[str, Field(pattern=r"^[^\x00]+$")]] = []
    intents: dict[str, IntentSpec] = {}
    expansion_rules: dict[str, str] = {}
    lists: dict[str, ListSpec] = {}
    skip_words: list[str] = []
