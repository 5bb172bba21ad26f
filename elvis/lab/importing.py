"""This module imports another system's corpus, a CSV row for each choice, as calls in a log."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from hashlib import blake2b
from importlib.metadata import version
from itertools import pairwise
from math import isnan
from pathlib import Path
from unicodedata import normalize

from elvis.errors import ElvisError
from elvis.lab.measures import IMPORTED, SUCCESS, column_name, counted
from elvis.lab.table import MISSING, Table
from elvis.log.database import explaining, open_for_writing
from elvis.log.reader import MEASURES
from elvis.log.records import CallRecord, ChoiceRecord, SurveyRecord
from elvis.log.writer import LogFile, LogWriter, StatementBatch
from elvis.plaintext import one_line

REQUIRED = ("dialogue", "choice", "value")
MAX_CHOICES = 100
MAX_STRATEGIES = 200
"""Of one choice."""
MAX_FEATURE_VALUES = 50
"""A column with more different values could not tell states apart, and is no feature."""
_SYNONYMS = {
    "dialog": "dialogue",
    "dialog_id": "dialogue",
    "dialogue_id": "dialogue",
    "participant_id": "participant",
    "et": "seconds",
    "completed": "comp",
    "succeeded": SUCCESS,
    "task_success": SUCCESS,
}
_LABELS = (*REQUIRED, "participant", "task")
_OUTCOMES = {*MEASURES, SUCCESS, "seconds"}
_NAME_DIGITS = 14
"""A call's id starts with a hash of the dialogue's name, and ends with one of its content."""


@dataclass(frozen=True)
class Imported:
    """The result of an import counts the dialogues, and says how the columns were taken."""

    dialogues: int
    choices: int
    already_there: int
    notes: list[str]


@dataclass
class _Dialogue:
    name: str
    rows: list[int] = field(default_factory=list)
    labels: dict[str, str] = field(default_factory=dict)
    measures: dict[str, float] = field(default_factory=dict)
    choices: list[ChoiceRecord] = field(default_factory=list)


def import_table(table: Path | str, db: Path | str, *, app: str = IMPORTED) -> Imported:
    """Adds all of the table's dialogues, or none. Importing twice changes nothing."""
    corpus, path = _Corpus(Table.read(Path(table), _is_header)), Path(db)
    with closing(open_for_writing(path)) as log, explaining(path):
        ids = log.execute("SELECT id FROM calls WHERE line = 'import'")
        known = {call_id[:_NAME_DIGITS]: call_id for (call_id,) in ids}
    batch, now, elvis = StatementBatch(), datetime.now(UTC), version("elvis")
    writer, new = LogWriter(path, batch), []
    for number, dialogue in enumerate(corpus.dialogues):
        content = (
            dialogue.labels,
            sorted(dialogue.measures.items()),
            [(c.choice, c.value) for c in dialogue.choices],
        )
        call_id = _digest(app, dialogue.name)[:_NAME_DIGITS] + _digest(*content)[:6]
        if (earlier := known.get(call_id[:_NAME_DIGITS])) is None:
            _write(
                writer,
                _record(call_id, dialogue, app, now + timedelta(microseconds=number), elvis),
                dialogue,
            )
            new.append(dialogue)
        elif earlier != call_id:
            raise ElvisError(
                f"{path} already has another dialogue '{dialogue.name}'. "
                "Import into a new log, or give the dialogues new names."
            )
    with closing(LogFile(path)) as file:
        file.write(batch.take())
    choices = sum(len(dialogue.choices) for dialogue in new)
    return Imported(len(new), choices, len(corpus.dialogues) - len(new), corpus.notes)


def _name(heading: str) -> str:
    tidy = column_name(heading)
    return _SYNONYMS.get(tidy, tidy)


@lru_cache(maxsize=4096)
def _plain(label: str) -> str:
    """Labels that differ only in case, width, spacing or a full stop are the same label."""
    tidy = normalize("NFKC", one_line(label)).casefold().rstrip(".")
    return "_".join(tidy.split()) or label


def _is_header(cells: Sequence[str]) -> bool:
    return len({*map(_name, cells)} & {*REQUIRED}) > 1


def _digest(*parts: object) -> str:
    return blake2b(repr(parts).encode(), digest_size=10).hexdigest()


class _Corpus:
    """Checks a table, and gathers its rows into dialogues."""

    def __init__(self, table: Table) -> None:
        self._table, self.notes = table, list[str]()
        self._headings = self._find_columns()
        self._texts = {name: table.texts(heading) for name, heading in self._headings.items()}
        numeric = {
            name: heading
            for name, heading in self._headings.items()
            if name in (*_OUTCOMES, "probability")
            or (name not in _LABELS and table.is_numeric(heading))
        }
        columns = table.numbers(list(numeric.values()))
        self._numbers = {name: columns[heading].tolist() for name, heading in numeric.items()}
        self._check_values()
        by_name: dict[str, _Dialogue] = {}
        for row, name in enumerate(self._texts["dialogue"]):
            by_name.setdefault(name, _Dialogue(name)).rows.append(row)
        self.dialogues = list(by_name.values())
        self._read_labels()
        self._read_measures()
        self._read_choices()
        if table.summaries:
            self.notes.append(
                f"Left out as totals or means: {counted(len(table.summaries), 'row')}."
            )

    def _find_columns(self) -> dict[str, str]:
        table, headings = self._table, dict[str, str]()
        for heading in filter(None, table.names):
            if (name := _name(heading)) in headings:
                raise ElvisError(
                    f"{table.path} has two columns for '{name}'. Remove or rename one."
                )
            headings[name] = heading
        for name in REQUIRED:
            if name not in headings:
                raise ElvisError(
                    f"{table.path} has no column '{name}'. It needs {', '.join(REQUIRED)}, "
                    f"and has {', '.join(headings)}."
                )
        if not table.rows:
            raise ElvisError(f"{table.path} has no rows under its header. Add one for each choice.")
        return headings

    def _check_values(self) -> None:
        for name in REQUIRED:
            if "" in self._texts[name]:
                raise self._fault(self._texts[name].index(""), f"'{name}' is empty. Fill it in.")
        ranges: dict[str, tuple[Callable[[float], bool], str]] = {
            "probability": (lambda p: 0 < p <= 1, "above 0 and at most 1"),
            "seconds": (lambda seconds: seconds >= 0, "0 or more"),
            **dict.fromkeys((SUCCESS, "comp"), (lambda flag: flag in (0, 1), "1 or 0")),
        }
        for name, (fits, allowed) in ranges.items():
            for row, value in enumerate(self._numbers.get(name, ())):
                if not (isnan(value) or fits(value)):
                    raise self._fault(row, f"'{name}' is {value:g}. It must be {allowed}.")

    def _read_labels(self) -> None:
        for name in ("participant", "task"):
            cells = self._texts.get(name, [])
            for dialogue in self.dialogues if cells else ():
                if given := {row: cells[row] for row in dialogue.rows if cells[row]}:
                    self._check_alike(name, given, dialogue)
                    dialogue.labels[name] = given[min(given)]

    def _read_measures(self) -> None:
        for name, cells in self._numbers.items():
            if name == "probability":
                continue
            given = [{r: cells[r] for r in d.rows if not isnan(cells[r])} for d in self.dialogues]
            values = [list(each.values()) for each in given]
            if any(len({*each}) > 1 for each in values):
                if name == "seconds":
                    values = self._lengths(values)
                elif name in _OUTCOMES:
                    for dialogue, each in zip(self.dialogues, given, strict=True):
                        self._check_alike(name, each, dialogue)
                else:
                    continue
            for dialogue, own in zip(self.dialogues, values, strict=True):
                if own:
                    dialogue.measures[name] = own[0]
        if found := dict.fromkeys(name for each in self.dialogues for name in each.measures):
            self.notes.append(f"Measures of each dialogue: {', '.join(found)}.")

    def _lengths(self, seconds: list[list[float]]) -> list[list[float]]:
        """Where the rows of a dialogue differ, they hold a clock or each step's own length."""
        clock = all(a <= b for each in seconds for a, b in pairwise(each))
        how = "rise within every dialogue, so the last" if clock else "differ by row, so their sum"
        self.notes.append(f"The seconds {how} is taken as a dialogue's length.")
        return [[each[-1] if clock else sum(each)] if each else [] for each in seconds]

    def _read_choices(self) -> None:
        names = [_plain(name).replace("_", "-") for name in self._texts["choice"]]
        spellings: dict[str, dict[str, str]] = {}
        values = [
            spellings.setdefault(name, {}).setdefault(_plain(value), one_line(value))
            for name, value in zip(names, self._texts["value"], strict=True)
        ]
        options = {name: sorted(own.values()) for name, own in spellings.items()}
        if len(options) > MAX_CHOICES or max(map(len, options.values())) > MAX_STRATEGIES:
            raise ElvisError(
                f"{self._table.path} has over {MAX_CHOICES} choices, or over {MAX_STRATEGIES} "
                "values for one. Check that 'choice' and 'value' hold the names of strategies."
            )
        features, chances = dict(self._features()), self._numbers.get("probability")
        if features:
            self.notes.append(f"Features that 'learn --features' can name: {', '.join(features)}.")
        for dialogue in self.dialogues:
            so_far: dict[str, str] = {}
            for row in dialogue.rows:
                known = {name: cells[row] for name, cells in features.items() if cells[row] != ""}
                record = ChoiceRecord(
                    state=names[row],
                    choice=names[row],
                    value=values[row],
                    probability=chances[row] if chances and not isnan(chances[row]) else None,
                    options=options[names[row]],
                    features=known | so_far,
                )
                dialogue.choices.append(record)
                so_far[names[row]] = values[row]

    def _features(self) -> Iterator[tuple[str, list[str | int]]]:
        for name, cells in self._texts.items():
            if name in (*REQUIRED, "participant", "probability", *_OUTCOMES):
                continue
            read = self._numbers.get(name, cells)
            values = {
                cell: _feature(cell, v) for cell, v in dict(zip(cells, read, strict=True)).items()
            }
            if 1 < len({*values.values()} - {""}) <= MAX_FEATURE_VALUES:
                yield name, [values[cell] for cell in cells]

    def _check_alike(self, name: str, given: Mapping[int, object], dialogue: _Dialogue) -> None:
        for (before, earlier), (row, value) in pairwise(given.items()):
            if value != earlier:
                raise self._fault(
                    row,
                    f"dialogue '{dialogue.name}' has another '{name}' than on line "
                    f"{self._table.rows[before][0]}. Give each dialogue one, and its own name.",
                )

    def _fault(self, row: int, cause: str) -> ElvisError:
        return ElvisError(f"{self._table.path}, line {self._table.rows[row][0]}: {cause}")


def _feature(cell: str, value: str | float) -> str | int:
    """Empty where the cell is missing. A strategy such as "none" is a value like any other."""
    if isinstance(value, str):
        return "" if cell.lower() in MISSING - {"none"} else cell.lower()
    return "" if isnan(value) else int(value) if value.is_integer() else f"{value:g}"


def _record(call_id: str, dialogue: _Dialogue, app: str, at: datetime, elvis: str) -> CallRecord:
    return CallRecord(
        id=call_id,
        started_at=at.isoformat(timespec="microseconds"),
        app=app,
        line="import",
        caller=IMPORTED,
        mailbox=None,
        policy=IMPORTED,
        seed=None,
        asr=None,
        tts=None,
        recorded=False,
        recording=None,
        version=elvis,
        **dialogue.labels,
    )


def _write(writer: LogWriter, call: CallRecord, dialogue: _Dialogue) -> None:
    measures = dict(dialogue.measures)
    seconds, success, completed, rating = (
        measures.pop(name, None) for name in ("seconds", SUCCESS, "comp", "satisfaction")
    )
    writer.begin(call)
    writer.add_choices(call.id, 1, 1, dialogue.choices)
    if completed is not None or rating is not None:
        survey = SurveyRecord(completed=_flag(completed), satisfaction=rating)
        writer.add_label(call.id, survey)
    for name, value in measures.items():
        writer.add_measure(call.id, name, value)
    writer.end(call.id, IMPORTED, seconds, {"dialogue": dialogue.name}, _flag(success))


def _flag(value: float | None) -> bool | None:
    return None if value is None else bool(value)
