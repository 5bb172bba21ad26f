"""Reads a study file, and refuses one that participants could not get through."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from elvis.apps.mail.design import DESIGN
from elvis.data import MAILBOXES
from elvis.dialogue.policies import limit_options
from elvis.errors import ElvisError
from elvis.grammar import words_of
from elvis.mailbox.stores import SAMPLE, open_store, samples
from elvis.study.answers import read_time
from elvis.study.design import TUTORIAL, Scenario, Study, Task
from elvis.yamlfile import read_model


def read_study(path: Path) -> Study:
    study = read_model(path, Study)
    fixed = {name: (value,) for name, value in study.strategy.items()}
    for key, settings in ("strategy", fixed), ("between", study.between), ("within", study.within):
        for name, values in settings.items():
            with _at(f"{path}: {key}.{name}"):
                _check_strategy(name, values)
    for name, task in study.calls.items():
        key = f"{path}: {name if name == TUTORIAL else f'tasks.{name}'}"
        with _at(f"{key}.mailbox"):
            messages = _messages(mailbox_of(task, path))
        for number, scenario in enumerate(task.scenarios, 1):
            _check_scenario(scenario, messages, f"{key}.scenarios.{number}")
    return study


def mail_folder(task: Task, study_file: Path) -> Path:
    return (MAILBOXES if task.mailbox in samples() else study_file.parent) / task.mailbox


def mailbox_of(task: Task, study_file: Path) -> str:
    """A name under which every call finds the mail as it was."""
    if task.mailbox in samples():
        return task.mailbox
    return f"{SAMPLE}{mail_folder(task, study_file)}"


def _check_strategy(name: str, values: tuple[str, ...]) -> None:
    if any("," in value for value in values):
        raise ElvisError("Give one value at a time. To vary them, use between or within.")
    limit_options(DESIGN.choices, [(name, value) for value in values])


def _messages(mailbox: str) -> list[tuple[str, str, str]]:
    with closing(open_store(mailbox)) as store:
        return [(e.sender, e.subject, store.body(e).text) for e in store.envelopes(store.home)]


def _check_scenario(scenario: Scenario, messages: list[tuple[str, str, str]], key: str) -> None:
    for part, (name, wanted) in enumerate(
        scenario.model_dump(include={"sender", "subject"}).items()
    ):
        messages = [m for m in messages if set(words_of(wanted)) <= set(words_of(m[part]))]
        if not messages:
            raise ElvisError(
                f"{key}.{name}: no message fits '{wanted}'. Check it against the mail."
            )
    for name, fact in scenario.facts.items():
        messages = [m for m in messages if fact.key.casefold() in m[2].casefold()]
        if not messages:
            raise ElvisError(
                f"{key}.facts.{name}.key: the message does not hold '{fact.key}'. "
                "Write it as the message does."
            )
        if fact.kind == "time" and not read_time(fact.key):
            raise ElvisError(f"{key}.facts.{name}.kind: '{fact.key}' is no time. Remove the kind.")


@contextmanager
def _at(key: str) -> Iterator[None]:
    try:
        yield
    except ElvisError as error:
        raise ElvisError(f"{key}: {error}") from None
