"""What callers really said: a recogniser's drafts, and a person's corrections.

An utterance's concepts are the intent and slots that its words have in that state's grammar,
unless the researcher writes their own. One with no concepts is left out of the recognition score.
ELVIS's own concepts are shown only after a confirmation, so that they cannot sway the researcher.
"""

import json
import logging
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import asdict
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from elvis.audio.pcm import Samples
from elvis.dialogue.application import Application
from elvis.dialogue.design import FAIL, PROCEED
from elvis.dialogue.playback import CONTROLS
from elvis.errors import ElvisError
from elvis.lab.study.lab import Lab, mailbox_of
from elvis.log.export import GoneError, read_clip
from elvis.log.reader import concepts_of, share_recognised
from elvis.log.records import TranscriptRecord
from elvis.nlu import words_of
from elvis.plaintext import one_line

_OTHER = "other"
"""The intent of a request that the application does not serve."""
_UTTERANCE = """
SELECT utterances.*, recording FROM utterances JOIN calls ON id = call_id
WHERE call_id = ? AND number = ?
"""


class TranscriptEditor:
    """Stores the words and concepts of each utterance, and scores ELVIS's recognition of them."""

    def __init__(self, lab: Lab, grammars: Path | None = None, model: str | None = None) -> None:
        """`model` is the Whisper that writes the drafts."""
        self._lab = lab
        self._grammars = grammars
        self._model = model

    def undrafted(self) -> list[tuple[str, int]]:
        with self._lab.reading() as db:
            return db.execute(
                "SELECT call_id, number FROM utterances JOIN calls ON id = call_id "
                "WHERE source IS NULL AND recording NOT NULL AND ending NOT NULL"
            ).fetchall()

    def draft(self, call: str, number: int) -> TranscriptRecord:
        """Never replaces a transcript."""
        turn = self._utterance(call, number)
        words = turn["heard"]  # A turn of no length was typed.
        if turn["end"] > turn["start"]:
            words = self._listen(read_clip(self._lab.path.parent / turn["recording"], turn))
        return self._save(turn, words, self._concepts(turn, words), "model")

    def draft_all(self, utterances: Iterable[tuple[str, int]]) -> int:
        """How many it drafted. A call that cannot be heard is reported, and does not stop it."""
        drafted, skipped = 0, set()
        for call, number in utterances:
            try:
                if call not in skipped:
                    self.draft(call, number)
                    drafted += 1
            except GoneError as error:
                logging.getLogger(__name__).warning("%s", error)
                skipped.add(call)
        return drafted

    def suggest(self, call: str, number: int, words: str) -> dict[str, str]:
        return self._concepts(self._utterance(call, number), words)

    def confirm(
        self, call: str, number: int, words: str, concepts: str | None = None
    ) -> TranscriptRecord:
        """Unless the person wrote concepts of their own, they are those of these very words."""
        turn, words = self._utterance(call, number), one_line(words)
        if concepts is None:
            return self._save(turn, words, self._concepts(turn, words), "person")
        self._check_names(own := _parse(concepts), _heard(turn))
        return self._save(turn, words, own, "person")

    def _check_names(self, concepts: Mapping[str, str], heard: Mapping[str, str]) -> None:
        """A mistyped name would count against the recogniser."""
        design = self._application.design
        events = {route.event for route in design.routes} - {FAIL, PROCEED}
        intents = sorted({*events, *CONTROLS, _OTHER, heard.get("intent", _OTHER)})
        if (intent := concepts.get("intent", _OTHER)) not in intents:
            close = " or ".join(get_close_matches(intent, intents)) or ", ".join(intents)
            raise ElvisError(
                f"There is no intent '{intent}'. Write {close}; "
                f"or {_OTHER} for what ELVIS does not do."
            )
        slots = {*design.lists, *heard}
        for name in concepts.keys() - slots - {"intent"}:
            for meant in get_close_matches(name, slots, cutoff=0.8):
                raise ElvisError(f"There is no slot '{name}'. Write {meant}.")

    @cached_property
    def _listen(self) -> Callable[[Samples], str]:
        from elvis.lab.study.drafts import Drafter

        return Drafter(self._model).transcribe

    @cached_property
    def _application(self) -> Application:
        app = self._lab.app
        return Application(app.design, app.grammars, app.prompts, self._grammars)

    def _utterance(self, call: str, number: int) -> dict[str, Any]:
        with self._lab.reading() as db:
            for turn in db.query(_UTTERANCE, [call, number]):
                return turn
        raise GoneError("There is no such utterance. Its caller may have withdrawn.")

    def _concepts(self, turn: Mapping[str, Any], words: str) -> dict[str, str]:
        """Under the default strategies, or else any: what one grammar refused was still said."""
        app, choices = self._lab.app, self._lab.app.design.choices.values()
        mailbox = mailbox_of(self._lab.study.calls[turn["task"]], self._lab.file)
        with closing(app.open_agent(mailbox) if mailbox else app.open_agent()) as agent:
            spoken = self._application.machine.spoken
            agent.state = turn["state"] if turn["state"] in spoken else next(iter(spoken))
            for other in ({}, *({each.name: v} for each in choices for v in each.options)):
                agent.strategy = {each.name: each.default for each in choices} | other
                if meaning := self._application.grammar(turn["state"], agent).match(words):
                    return concepts_of(meaning.intent, meaning.slots)
        return {}

    def _save(
        self,
        turn: Mapping[str, Any],
        words: str,
        concepts: Mapping[str, str],
        source: Literal["model", "person"],
    ) -> TranscriptRecord:
        record = TranscriptRecord(
            number=turn["number"],
            words=words,
            concepts=concepts,
            recognised=share_recognised(_as_spoken(concepts), _as_spoken(_heard(turn))),
            source=source,
        )
        row, by_hand = {"call_id": turn["call_id"], **asdict(record)}, source == "person"
        with self._lab.writing() as db:
            db.table("transcripts").insert(row, replace=by_hand, ignore=not by_hand)
        return record


def written(concepts: Mapping[str, str]) -> str:
    """As the researcher reads and types them."""
    parts = (value if name == "intent" else f"{name}={value}" for name, value in concepts.items())
    return "; ".join(parts)


def _heard(turn: Mapping[str, Any]) -> dict[str, str]:
    return concepts_of(turn["intent"], json.loads(turn["slots"]))


def _as_spoken(concepts: Mapping[str, str]) -> dict[str, str]:
    """Without what cannot be heard: case, accents, punctuation, spaces, and digits for numbers."""
    spelt = {name: "".join(words_of(value)) or value for name, value in concepts.items()}
    return {
        name: "".join(filter(str.isalnum, unicodedata.normalize("NFKD", value)))
        for name, value in spelt.items()
    }


def _parse(text: str) -> dict[str, str]:
    intent, *slots = (part.strip() for part in one_line(text).strip(";").split(";"))
    pairs = [re.fullmatch(r"(\w+) *= *(.+)", slot) for slot in slots]
    if not (re.fullmatch(r"\w*", intent) and all(pairs) and (intent or not slots)):
        raise ElvisError("Write the intent, then any slots, as in: read; sender=Kim")
    return concepts_of(intent.lower(), {pair[1].lower(): pair[2] for pair in pairs if pair})
