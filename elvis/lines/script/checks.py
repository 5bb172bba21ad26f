"""Holds what happened in a call against what its script expects."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from elvis.corpus.records import ElvisTurn, UserTurn
from elvis.grammar import words_of
from elvis.lines.script.performance import Outcome, Scene
from elvis.lines.script.schema import Expectations, Script
from elvis.speech.spoken import spoken


@dataclass(frozen=True)
class Check:
    step: str
    expected: str
    passed: bool
    found: str


def check(script: Script, outcome: Outcome) -> list[Check]:
    steps = [("greeting", script.expect)] + [
        (f"turn {number} ({step.title})", step.expect)
        for number, step in enumerate(script.turns, 1)
    ]
    checks = []
    for index, (title, expectations) in enumerate(steps):
        facts = _facts(outcome, outcome.scenes[index]) if index < len(outcome.scenes) else None
        for key, wanted in _each(expectations):
            passed = facts is not None and _holds(key, wanted, facts[key])
            found = repr(facts[key]) if facts else "that the call had ended"
            checks.append(Check(title, f"{key}: {wanted}", passed, found))
    return checks


def _each(expectations: Expectations) -> Iterator[tuple[str, Any]]:
    for key, wanted in expectations.model_dump(exclude_none=True, mode="json").items():
        for one in wanted if isinstance(wanted, list) else [wanted]:
            yield key, one


def _facts(outcome: Outcome, scene: Scene) -> dict[str, Any]:
    """What happened, under the keys of `Expectations`."""
    prompts = [turn for turn in outcome.turns if isinstance(turn, ElvisTurn)]
    users = [turn for turn in outcome.turns if isinstance(turn, UserTurn)]
    before = [turn for turn in prompts if turn.start < scene.start]
    answers = [turn for turn in prompts if scene.start <= turn.start < scene.end]
    heard = [turn for turn in users if scene.start <= turn.end < scene.end]
    interrupted = any(turn.interrupted for turn in before[-1:] or answers[:1])
    # A timeout's delay counts from the end of the last prompt.
    since = before[-1].end if before and not heard else scene.sound_end
    delay = round(answers[0].start - since, 2) if answers else None
    return {
        **{key: _of_last(heard, key) for key in ("intent", "slots", "rejected", "barge_in")},
        **{key: _of_last(answers, key) for key in ("state", "kind")},
        **dict.fromkeys(("says", "never_says"), " ".join(t.planned or t.text for t in answers)),
        **dict.fromkeys(("plays", "never_plays"), " ".join(turn.text for turn in answers)),
        **dict.fromkeys(("answers_within", "answers_after"), delay),
        "turns": len(heard),
        "interrupted": interrupted,
        "resumes": scene.hushes > 0 and not heard,
        "quiet_within": None if scene.quiet_at is None else round(scene.quiet_at - scene.start, 2),
        "ends": scene.ended_call,
    }


def _of_last(turns: list[Any], key: str) -> Any:
    return getattr(turns[-1], key) if turns else None


def _holds(key: str, wanted: Any, found: Any) -> bool:
    if found is None:
        return False
    match key:
        case "says" | "plays":
            return _mentions(found, wanted)
        case "never_says" | "never_plays":
            return not _mentions(found, wanted)
        case "slots":
            return all(_plain(found.get(slot)) == _plain(value) for slot, value in wanted.items())
        case "answers_within" | "quiet_within":
            return bool(found <= wanted)
        case "answers_after":
            return bool(found >= wanted)
    return _plain(found) == _plain(wanted)


def _mentions(text: str, phrase: str) -> bool:
    """In the written form or the spoken one: "10:30" or "ten thirty"."""
    return any(
        _words(wanted) in _words(said)
        for said in (text, spoken(text))
        for wanted in (phrase, spoken(phrase))
        if _words(wanted)
    )


def _words(text: str) -> str:
    return " ".join(words_of(text))


def _plain(value: Any) -> str:
    return str(value).casefold()
