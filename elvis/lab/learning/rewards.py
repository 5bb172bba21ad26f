"""A reward says what a call was worth, on a scale that can be saved and used on any log.

`learn`, `evaluate` and the on-line policy all get theirs from `choose_reward`.

Where a call lacks something that the reward needs, a stand-in takes its place.

- For a rating, it is the fitted function, or without one the mean rating. A failed call gets at
  most the mean rating of failures, or with under five of those the lowest rating. `corpus.py` then
  corrects for what the function misses.
- For `comp` it is the call's success, and for `kappa` the share of its scenarios that were done.
- For `mrs` it is the share of the caller's turns that were not rejected, which misses mishearings.
- For anything else it is the mean.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from math import isfinite, isnan
from numbers import Real
from pathlib import Path
from typing import Literal, TypeAlias

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, FiniteFloat

from elvis.errors import ElvisError
from elvis.lab.measures import STAND_INS, SUCCESS, Measures, column_name, counted
from elvis.lab.paradise import PUBLISHED, TARGET, Analysis, analyse_calls, formula
from elvis.lab.statistics import Flags, Floats
from elvis.plugins import is_python_file, load_plugin
from elvis.yamlfile import read_model

DISCOUNT = 0.99
SECONDS_PER_DISCOUNT = 10
MIN_RATINGS = 10
"""Fewer ratings are the default reward only if at least half of the calls have one."""
MIN_SURVEYS = 30
"""With ten measures to choose from, a function fitted to fewer would fit noise."""
_MIN_RATED_FAILURES = 5
_COSTS = ("system_turns", "et")
_KINDS = ("ratings", "success", "fitted", "published")
_ADVICE = (
    f"Use one of {', '.join(_KINDS)}; weights, such as success=20,user_turns=-1; "
    "a policy file that 'elvis learn' saved; or FILE.py."
)

RewardFunction: TypeAlias = Callable[[Mapping[str, float | None]], float]


class Term(BaseModel):
    """A term of a linear reward is weight * (measure - mean) / sd."""

    model_config = ConfigDict(frozen=True, extra="forbid")
    weight: FiniteFloat
    mean: FiniteFloat = 0
    sd: FiniteFloat = Field(default=1, gt=0)


class Scale(BaseModel):
    """A scale holds all that is needed to score a call, and is saved in a learned policy."""

    model_config = ConfigDict(frozen=True, extra="forbid")
    kind: Literal["ratings", "success", "fitted", "published", "weights", "function"]
    terms: dict[str, Term] = {}
    mean: FiniteFloat = 0
    sd: FiniteFloat = 1
    """With `mean`, this turns the sum of the terms into points of the rating."""
    failure: FiniteFloat | None = None
    """The most that a failed call is given in place of a rating."""
    function: str | None = None
    """The name of the user's function. It is never run unless the user names it again."""


class _SavedPolicy(BaseModel):
    reward: Scale | None = None


@dataclass(frozen=True)
class Reward:
    """A reward is a scale, with the reason why it was chosen and the fit that it came from."""

    scale: Scale
    reason: str
    analysis: Analysis | None = None
    function: RewardFunction | None = None

    @property
    def weights(self) -> dict[str, float]:
        return {name: term.weight for name, term in self.scale.terms.items()}

    def __str__(self) -> str:
        terms = formula(self.weights)
        what = {
            "ratings": "the caller's rating of satisfaction",
            "success": (
                f"0 for a failed call, and 1 for a successful one, less {1 - DISCOUNT:.0%} for "
                f"each system turn and for each {SECONDS_PER_DISCOUNT} seconds"
            ),
            "fitted": f"the fitted function, {terms}, in z-scores",
            "published": f"the 1998 function, {terms}, in z-scores",
            "weights": terms,
            "function": f"what {self.scale.function} returns",
        }[self.scale.kind]
        return f"The reward is {what}, {self.reason}."

    def score(self, measures: Measures) -> "Scores":
        scale, scores = self.scale, Scores(np.zeros(len(measures.selection.calls)))
        if self.function:
            scores.values += [_checked(self.function, call) for call in _each_call(measures)]
        elif scale.kind == "success":
            _add_discounted_success(scores, measures)
        else:
            scores.values = self.predict(measures)
            scores.stand_ins = _stand_ins(scale, measures)
        if scale.kind == "ratings":
            _put_in_ratings(scores, measures, self)
        return scores

    def predict(self, measures: Measures) -> Floats:
        """The linear function for every call, rated or not."""
        scale, total = self.scale, np.zeros(len(measures.selection.calls))
        for name, term in scale.terms.items():
            values = measures.with_stand_in(name)
            # A user's weights come with no mean, so the other calls give it.
            gap = _mean(values) if scale.kind == "weights" else term.mean
            total += term.weight * (np.nan_to_num(values, nan=gap) - term.mean) / term.sd
        total = scale.mean + scale.sd * total
        if scale.failure is None:
            return total
        # Those who give up seldom stay to give a rating.
        return np.where(measures[SUCCESS] == 0, total.clip(max=scale.failure), total)


@dataclass
class Scores:
    """The scores are each call's reward, with an account of what stood in for missing values."""

    values: Floats
    stand_ins: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    rated: Flags | None = None
    """Where ratings are the reward: the calls that have one."""


RewardChoice: TypeAlias = str | Path | Mapping[str, float] | RewardFunction | Reward | None


def choose_reward(choice: RewardChoice, measures: Measures) -> Reward:
    """By default the ratings, or else success. Whatever needs a scale takes it from these calls."""
    if fixed := fixed_reward(choice):
        return fixed
    if choice == "published":
        return Reward(Scale(kind="published", terms=_terms(PUBLISHED, measures)), "as asked")
    rated = int(np.sum(~np.isnan(measures[TARGET])))
    if choice is None and rated < min(MIN_RATINGS, max(len(measures[TARGET]), 1) / 2):
        if "reward" in measures.names:
            return replace(_weighted({"reward": 1}), reason="from the imported column")
        few = f"only {counted(rated, 'call')} rated" if rated else "no call rated"
        return Reward(Scale(kind="success"), f"with {few}")
    if not rated:
        raise ElvisError(f"No call has a rating, which --reward {choice} needs. Name another.")
    analysis, why_not = _fit(measures, rated)
    terms = _terms(analysis.weights, measures, analysis.used) if analysis else {}
    if choice == "fitted":
        if not analysis:
            raise ElvisError(f"No function can be fitted: {why_not}. Use --reward ratings.")
        return Reward(Scale(kind="fitted", terms=terms), f"from {rated:,} ratings", analysis)
    ratings = measures[TARGET]
    basis = ratings[analysis.used] if analysis else ratings[~np.isnan(ratings)]
    of_failures = ratings[(measures[SUCCESS] == 0) & ~np.isnan(ratings)]
    failure = of_failures.mean() if len(of_failures) >= _MIN_RATED_FAILURES else np.nanmin(ratings)
    scale = Scale(kind="ratings", terms=terms, mean=basis.mean(), sd=_sd(basis), failure=failure)
    return Reward(scale, f"which {rated:,} of the calls gave", analysis)


def fixed_reward(choice: RewardChoice) -> Reward | None:
    """The reward that is asked for, or None if it has to be scaled on a log."""
    if choice is None or isinstance(choice, Reward):
        return choice
    if callable(choice):
        name = getattr(choice, "__name__", "your function")
        return Reward(Scale(kind="function", function=name), "as asked", function=choice)
    if isinstance(choice, Mapping):
        return _weighted(choice)
    text = str(choice)
    if choice in _KINDS:
        return Reward(Scale(kind="success"), "as asked") if choice == "success" else None
    if is_python_file(text):
        function = load_plugin(text, "reward", "reward")
        if not callable(function):
            raise ElvisError(f"In {text}, `reward` must be a function: def reward(call).")
        return Reward(Scale(kind="function", function=text), "as asked", function=function)
    if Path(text).is_file():
        if saved := saved_reward(Path(text)):
            return saved
        raise ElvisError(f"{text} holds no reward. {_ADVICE}")
    if "=" in text:
        return _weighted(dict(part.partition("=")[::2] for part in text.split(",") if part.strip()))
    raise ElvisError(f"Unknown reward '{text}'. {_ADVICE}")


def saved_reward(policy: Path) -> Reward | None:
    scale = read_model(policy, _SavedPolicy).reward
    if scale and scale.kind == "function":
        raise ElvisError(
            f"{policy} was learned on the reward {scale.function}. A policy file runs no code, "
            "so name that, or another, with --reward."
        )
    return Reward(scale, f"as saved in {policy}") if scale else None


def _weighted(weights: Mapping[str, float] | Mapping[str, str]) -> Reward:
    try:
        terms = {column_name(name): Term(weight=float(w)) for name, w in weights.items()}
    except ValueError:
        raise ElvisError(f"Each weight of the reward must be a number. {_ADVICE}") from None
    return Reward(Scale(kind="weights", terms=terms), "as asked")


def _fit(measures: Measures, rated: int) -> tuple[Analysis | None, str]:
    if rated < MIN_SURVEYS:
        return None, f"that needs {MIN_SURVEYS} ratings, and the log has {rated}"
    try:
        analysis = analyse_calls(measures)
    except ElvisError as error:
        return None, str(error).partition(". ")[0]
    return (analysis if analysis.weights else None), "no measure explains the ratings"


def _terms(
    weights: Mapping[str, float], measures: Measures, used: Flags | None = None
) -> dict[str, Term]:
    terms = {}
    for name, weight in weights.items():
        values = measures.with_stand_in(name)
        known = values[~np.isnan(values) if used is None else used]
        terms[name] = Term(weight=weight, mean=_mean(known), sd=_sd(known))
    return terms


def _mean(values: Floats) -> float:
    return 0.0 if np.isnan(values).all() else float(np.nanmean(values))


def _sd(values: Floats) -> float:
    return float(values.std(ddof=1)) if len(values) and np.ptp(values) else 1.0


def _stand_ins(scale: Scale, measures: Measures) -> dict[str, str]:
    stand_ins = {}
    for name in scale.terms:
        lacking = int(np.isnan(measures[name]).sum())
        averaged = int(np.isnan(measures.with_stand_in(name)).sum())
        counts = {STAND_INS[name][0]: lacking - averaged} if name in STAND_INS else {}
        counts["the mean"] = averaged
        if uses := [f"in {n:,} of the calls, {what}" for what, n in counts.items() if n]:
            stand_ins[name] = "; ".join(uses)
    return stand_ins


def _add_discounted_success(scores: Scores, measures: Measures) -> None:
    """A cost only shrinks a success. If it were subtracted, the quickest failure could win."""
    success = measures[SUCCESS]
    turns, seconds = (np.nan_to_num(v, nan=_mean(v)) for v in map(measures.__getitem__, _COSTS))
    if np.isnan(success).all():
        scores.notes.append(
            "No call says whether it succeeded, so all count as successes, and giving up early "
            "would score well. Import a column 'success' or 'satisfaction', or name a --reward."
        )
        success = np.ones(len(success))
    elif unknown := int(np.isnan(success).sum()):
        scores.stand_ins[SUCCESS] = f"in {unknown:,} of the calls, the mean"
    elif not success.any():
        scores.notes.append("No call succeeded, so no strategy can be better than another.")
    discounts = (turns + seconds / SECONDS_PER_DISCOUNT).clip(0)
    scores.values += np.nan_to_num(success, nan=_mean(success)) * DISCOUNT**discounts


def _put_in_ratings(scores: Scores, measures: Measures, reward: Reward) -> None:
    scale, ratings = reward.scale, measures[TARGET]
    scores.rated = ~np.isnan(ratings)
    scores.values = np.where(scores.rated, ratings, scores.values)
    if unrated := int(np.sum(~scores.rated)):
        what = f"the fitted function, {formula(reward.weights)}" if scale.terms else "the mean"
        failed = (
            f", and at most {scale.failure:.3g} for a failure" if scale.failure is not None else ""
        )
        scores.stand_ins[TARGET] = f"in {unrated:,} of the calls, {what}{failed}"
    else:
        scores.stand_ins.clear()


def _each_call(measures: Measures) -> Iterator[dict[str, float | None]]:
    for values in zip(*(measures[name].tolist() for name in measures.names), strict=True):
        yield {n: None if isnan(v) else v for n, v in zip(measures.names, values, strict=True)}


def _checked(function: RewardFunction, call: Mapping[str, float | None]) -> float:
    value: object = function(call)
    if not (isinstance(value, Real) and isfinite(value)):
        raise ElvisError(f"The reward function returned {value!r} for {call}. Return a number.")
    return float(value)
