"""Everything that was learned from one corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from elvis.learning.logged.corpus import Corpus
from elvis.learning.statistics import Estimate
from elvis.learning.strategy import wording
from elvis.learning.strategy.findings import Findings, find
from elvis.learning.strategy.model import Model
from elvis.learning.strategy.offpolicy import held_out_value


@dataclass(frozen=True)
class Trial:
    """Of one set of features, on held-out dialogues."""

    features: tuple[str, ...]
    states: int
    value: Estimate
    lead: Estimate
    """Over the features in use."""

    @property
    def name(self) -> str:
        return ", ".join(self.features) or "none"


@dataclass(frozen=True)
class Lesson:
    corpus: Corpus
    model: Model
    findings: Findings
    trials: list[Trial]

    @classmethod
    def learn(
        cls,
        corpus: Corpus,
        features: Sequence[str],
        rivals: Sequence[Sequence[str]] = (),
        *,
        markov: bool = False,
        seed: int = 0,
    ) -> Self:
        models = [Model(corpus.episodes, each, markov=markov) for each in (features, *rivals)]
        return cls(corpus, models[0], find(models[0], seed), _trials(models) if rivals else [])

    @property
    def dialogues(self) -> int:
        return len(self.corpus.episodes.reward)

    @property
    def verdicts(self) -> dict[str, str]:
        choices = self.corpus.design.choices
        return {
            name: wording.verdict(choices[name], ranking, self.dialogues)
            for name, ranking in self.findings.choices.items()
        }

    def save(self, path: Path) -> None:
        origin = f"Learned from {self.corpus.headline}.\n{self.corpus.function}"
        wording.save_policy(path, self.findings, self.corpus.design.choices, origin)


def _trials(models: Sequence[Model]) -> list[Trial]:
    values = [held_out_value(model) for model in models]
    return [
        Trial(m.features, len(m.states), v.value, v.lead_over(values[0], m.episodes))
        for m, v in zip(models, values, strict=True)
    ]
