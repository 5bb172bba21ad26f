"""`elvis recognize`: what ELVIS hears in sound files."""

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

import typer

from elvis import process
from elvis.data import GRAMMARS
from elvis.errors import ElvisError

if TYPE_CHECKING:
    from elvis.nlu import Grammar, Recognition

_MOST_AT_ONCE = 4  # Each holds working memory of its own.
_Hear: TypeAlias = Callable[[Path], dict[str, Any]]


def recognize(
    audio: Annotated[list[Path], typer.Argument(help="WAV or FLAC files, one utterance each.")],
    grammar: Annotated[Path | None, typer.Option(help="A grammar in hassil's YAML format.")] = None,
    dictation: Annotated[
        bool, typer.Option("--dictation", help="Hear free text, as in a dictated message.")
    ] = False,
    vocabulary: Annotated[
        list[str] | None, typer.Option(help="A name or rare word to spell so in dictation.")
    ] = None,
    wake: Annotated[
        str | None, typer.Option(metavar="PHRASE", help="Find this wake phrase, in any length.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object for each file.")] = False,
    mailbox: Annotated[
        str | None, typer.Option(help="The mail that fills the lists of ELVIS's own grammars.")
    ] = None,
    asr: Annotated[str, typer.Option(help="The recogniser: whisper, vosk or FILE.py.")] = "whisper",
    asr_model: Annotated[str | None, typer.Option(help="Its model's name or folder.")] = None,
) -> None:
    """Recognise sound files under a grammar, as dictation or for a wake phrase, as a call would."""
    if wake is not None and (grammar or dictation or mailbox):
        raise ElvisError("--wake goes without --grammar, --dictation and --mailbox.")
    if not (grammar or dictation or wake is not None):
        raise ElvisError(
            "Say what to listen for, with --grammar FILE, --dictation or --wake PHRASE."
        )
    if vocabulary and not dictation:
        raise ElvisError("--vocabulary is for dictation. Add --dictation, or leave it out.")
    if wake is None:
        grammar = grammar or GRAMMARS / "dictation.yaml"
        words = (vocabulary or []) if dictation else None
        hear = _hearing(grammar, mailbox, words, asr, asr_model)
    else:
        hear = _spotting(wake, asr_model if asr == "whisper" else None)
    with ThreadPoolExecutor(min(process.cores(), _MOST_AT_ONCE)) as pool:
        for row in pool.map(hear, audio):
            print(json.dumps(row, default=str) if as_json else _line(row), flush=True)


def _hearing(
    grammar: Path, mailbox: str | None, vocabulary: list[str] | None, asr: str, model: str | None
) -> _Hear:
    """With a vocabulary, even an empty one, it takes dictation."""
    from elvis.asr.dictation import Dictation, prepare_dictation
    from elvis.asr.recognizer import load_recognizer
    from elvis.audio.files import read_audio
    from elvis.audio.vad import speech_in
    from elvis.nlu import load_grammar

    rules = _mail_grammar(grammar, mailbox) if mailbox else load_grammar(grammar)
    recognizer = load_recognizer(asr, model)
    recognizer.prepare(rules)
    if vocabulary is not None:
        prepare_dictation(recognizer, wait=True)

    def hear(path: Path) -> dict[str, Any]:
        sound = read_audio(path)
        if vocabulary is not None:
            return _row(path, Dictation(recognizer, rules, vocabulary).recognize(sound))
        return _row(path, recognizer.recognize(speech_in(sound), rules))

    return hear


def _spotting(text: str, model: str | None) -> _Hear:
    from elvis.asr.wake import WakePhrase, checked_phrase, wakes_in
    from elvis.asr.whisper.model import open_model
    from elvis.audio.files import read_blocks
    from elvis.tts.voice import load_voice

    phrase = WakePhrase(checked_phrase(text), *open_model(model), load_voice(steady=True))
    return lambda path: {"file": str(path), "wakes": wakes_in(read_blocks(path), phrase)}


def _mail_grammar(path: Path, mailbox: str) -> "Grammar":
    from elvis.apps.mail.design import INITIATIVE
    from elvis.apps.mail.lexicon import LISTS, lexicon_of
    from elvis.mail.stores import open_store
    from elvis.nlu import Grammar, RuleReader

    with closing(open_store(mailbox, remember=False)) as store:
        lists = lexicon_of(store.envelopes(store.home), store.folders()).lists
    return Grammar(RuleReader(LISTS).read(path), lists, {INITIATIVE.name: INITIATIVE.default})


def _row(path: Path, heard: "Recognition") -> dict[str, Any]:
    return {
        "file": str(path),
        "text": heard.text,
        "intent": heard.meaning.intent if heard.meaning else None,
        "slots": dict(heard.meaning.slots) if heard.meaning else {},
        "confidence": 0.0 if heard.rejected else round(heard.confidence, 3),
        "rejected": heard.rejected,
        "verdict": heard.verdict.value,
        "rivals": [{"intent": rival.intent, "slots": dict(rival.slots)} for rival in heard.n_best],
    }


def _line(row: dict[str, Any]) -> str:
    if "wakes" in row:
        times = ", ".join(f"{seconds:.1f} s" for seconds in row["wakes"])
        return f"{row['file']!r}: {f'wakes at {times}' if times else 'no wake'}"
    if row["rejected"]:
        return f"{row['file']!r}: {row['text']!r} rejected as {row['verdict']}"
    if row["intent"] == "dictate":
        return f"{row['file']!r}: {row['text']!r} ({row['confidence']:.2f})"
    meanings = " or ".join(f"{m['intent']} {m['slots']}" for m in [row, *row["rivals"]])
    return f"{row['file']!r}: {row['text']!r} means {meanings} ({row['confidence']:.2f})"
