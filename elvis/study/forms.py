"""Takes a participant's forms. Each counts once, however often it is sent."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict

from sqlite_utils import Database

from elvis.corpus.records import AnswerRecord, SurveyRecord
from elvis.errors import ElvisError
from elvis.plaintext import one_line
from elvis.study.answers import judge
from elvis.study.design import Survey, Task
from elvis.study.roster import Participant, Roster

MAX_ANSWER = 200
MAX_COMMENT = 4000

_ATTEMPT = """
SELECT id FROM calls WHERE participant = ? AND task = ? ORDER BY
    EXISTS (SELECT 1 FROM answers WHERE call_id = id) DESC,
    EXISTS (SELECT 1 FROM turns WHERE call_id = id AND speaker = 'user') DESC,
    started_at DESC
"""


class FormError(ElvisError):
    """For the participant to read."""


def attempt_of(db: Database, participant: Participant, task: str) -> str | None:
    """The call that a task's forms belong to: the latest in which the participant spoke."""
    row = db.execute(_ATTEMPT, [participant.id, task]).fetchone()
    return row[0] if row else None


def submit(roster: Roster, participant: Participant, form: Mapping[str, str]) -> None:
    """Saves the form of their present step, and moves them on."""
    study, step = roster.lab.study, roster.steps[participant.step]
    if step.page == "consent" and form.get("agree") != "yes":
        raise FormError("To take part, tick the box.")
    with roster.lab.writing() as db:
        if not roster.advance(db, participant) or step.task not in study.tasks:
            return
        if not (call := attempt_of(db, participant, step.task)):
            raise FormError("Make the call first. What you wrote is still here.")
        if step.page == "survey":
            db.table("surveys").insert({"call_id": call, **asdict(_survey(study.survey, form))})
        else:
            answers = _answers(study.tasks[step.task], form)
            db.table("answers").insert_all({"call_id": call, **asdict(each)} for each in answers)


def _answers(task: Task, form: Mapping[str, str]) -> Iterator[AnswerRecord]:
    for number, scenario in enumerate(task.scenarios, 1):
        for name, fact in scenario.key.items():
            given = one_line(_text(form, f"{number}.{name}", MAX_ANSWER))
            yield AnswerRecord(
                scenario=number,
                attribute=name,
                key=fact.key,
                given=given,
                correct=judge(fact, given),
            )


def _survey(survey: Survey, form: Mapping[str, str]) -> SurveyRecord:
    scores = {str(score): score for score in range(len(survey.scale))}
    picked = {name: form.get(f"rating.{name}") for name in survey.items}
    ratings = {name: scores[value] for name, value in picked.items() if value in scores}
    return SurveyRecord(
        completed={"yes": True, "no": False}.get(form.get("completed", "")),
        satisfaction=sum(ratings.values()) if len(ratings) == len(survey.items) else None,
        ratings=ratings,
        comment="\n".join(map(one_line, _text(form, "comment", MAX_COMMENT).splitlines())),
    )


def _text(form: Mapping[str, str], name: str, limit: int) -> str:
    if len(text := form.get(name, "").replace("\r\n", "\n").strip()) > limit:
        raise FormError(f"An answer is longer than {limit} characters. Please shorten it.")
    return text
