"""Holds what happened in a call against what its script expects, and reports it as JUnit XML."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from elvis.errors import ElvisError
from elvis.lab.scripts.runner import ScriptOutcome, StepTiming
from elvis.lab.scripts.script import Expectations, Script
from elvis.log.records import ElvisTurn, UserTurn
from elvis.nlu import words_of
from elvis.plaintext import one_line
from elvis.tts.text_normalization import spoken


@dataclass(frozen=True)
class Check:
    """One expectation of a script, and whether the call met it."""

    step: str
    expected: str
    passed: bool
    found: str


def check(script: Script, outcome: ScriptOutcome) -> list[Check]:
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


def _facts(outcome: ScriptOutcome, scene: StepTiming) -> dict[str, Any]:
    """What happened, under the keys of `Expectations`."""
    prompts = [turn for turn in outcome.turns if isinstance(turn, ElvisTurn)]
    users = [turn for turn in outcome.turns if isinstance(turn, UserTurn)]
    before = [turn for turn in prompts if turn.start < scene.start]
    answers = [turn for turn in prompts if scene.start <= turn.start < scene.end]
    heard = [turn for turn in users if scene.start <= turn.end < scene.end]
    interrupted = any(turn.interrupted for turn in before[-1:] or answers[:1])
    went_on = [turn for turn in before[-1:] if turn.end > scene.sound_end]
    rest = [word for turn in went_on for word in turn.text.split()[scene.words_played :]]
    # A timeout's delay counts from the end of the last prompt.
    since = before[-1].end if before and not heard else scene.sound_end
    delay = round(answers[0].start - since, 2) if answers else None
    return {
        **{key: _of_last(heard, key) for key in ("intent", "slots", "rejected", "barge_in")},
        **{key: _of_last(answers, key) for key in ("state", "kind")},
        **dict.fromkeys(("says", "never_says"), " ".join(t.planned or t.text for t in answers)),
        **dict.fromkeys(("plays", "never_plays"), " ".join(rest + [t.text for t in answers])),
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


def write_junit(path: Path, results: Sequence[tuple[str, list[Check]]]) -> None:
    """One suite for each script, and one case for each expectation."""
    root = ElementTree.Element("testsuites")
    for script, checks in results:
        failures = sum(not check.passed for check in checks)
        suite = _element(root, "testsuite", name=script, tests=len(checks), failures=failures)
        for check in checks:
            name = f"{check.step}: {check.expected}"
            case = _element(suite, "testcase", classname=script, name=name)
            if not check.passed:
                _element(case, "failure", message=f"found {check.found}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        ElementTree.ElementTree(root).write(path, "utf-8", xml_declaration=True)
    except OSError as error:
        raise ElvisError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None


def _element(parent: ElementTree.Element, tag: str, **values: object) -> ElementTree.Element:
    """XML cannot hold control characters, even escaped."""
    text = {key: one_line(str(value)) for key, value in values.items()}
    return ElementTree.SubElement(parent, tag, text)
