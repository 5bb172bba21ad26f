"""Recognition under the mail grammar, with SYNTHETIC voices and made-up inboxes.

python -m benchmarks.asr.hearing_mail [--part tuning] [--only TEXT]
"""

import argparse
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle, product
from pathlib import Path
from random import Random
from typing import TypeAlias

import numpy as np
import yaml

from elvis.apps.mail.lexicon import LISTS, lexicon_of
from elvis.apps.mail.people import is_called
from elvis.asr.recognizer import Recognizer, load_recognizer
from elvis.audio.pcm import Samples, silence
from elvis.data import GRAMMARS
from elvis.dialogue.manager import SURE
from elvis.mail.store import INBOX, Envelope, Status
from elvis.nlu import Grammar, Meaning, Recognition, RuleReader, Verdict
from elvis.tts.text_normalization import romanized
from elvis.tts.voice import Voice, load_voice

WORDS = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
_UNSEEN = "bryce", "norman", "ljspeech"
VOICES = {"tuning": ("john", "kristin"), "held-out": _UNSEEN, "fresh": _UNSEEN}
SIZES = 5, 50, 500
REQUESTS = 60
STRANGERS = 30
"""Given names that no sender has."""
OUTCOMES = "right", "asked", "rejected", "other mistake", "wrong person"

Trial: TypeAlias = tuple[str, Callable[[Recognition], str]]
Condition: TypeAlias = tuple[str, Grammar, list[Trial]]


def inbox_grammar(senders: Sequence[str], state: str = "inbox") -> Grammar:
    messages = [
        Envelope(sender, INBOX, sender, "", subject, None, Status.NEW)
        for sender, subject in zip(senders, cycle(WORDS["subjects"]))
    ]
    rules = RuleReader(LISTS).read(GRAMMARS / "mail" / f"{state}.yaml")
    return Grammar(rules, lexicon_of(messages, [INBOX]).lists, {"initiative": "guided"})


def judge_request(name: str, senders: Sequence[str], heard: Recognition) -> str:
    if heard.meaning is None or heard.n_best:
        return "asked" if heard.n_best else "rejected"
    if "sender" not in heard.meaning.slots:
        return "other mistake"
    if heard.confidence < SURE and any(
        is_called(s, heard.meaning.slots["sender"]) for s in senders
    ):
        return "asked"
    wanted, found = (
        {sender for sender in senders if is_called(sender, said)}
        for said in (name, heard.meaning.slots["sender"])
    )
    if found - wanted:
        return "wrong person"
    return "right" if found == wanted else "other mistake"


def judge_command(meant: Meaning | None, heard: Recognition) -> str:
    if heard.meaning is None:
        return "rejected" if meant else "right"
    if heard.n_best:
        return "asked"
    return "right" if heard.meaning == meant else "other mistake"


def judge_unfinished(heard: Recognition) -> str:
    if heard.verdict is Verdict.UNFINISHED:
        return "right"
    return "other mistake" if heard.meaning else "rejected"


def conditions(part: str) -> Iterator[Condition]:
    rng, voices = Random(part), len(VOICES[part])
    given, family, pairs = (WORDS[part][key].split() for key in ("given", "family", "pairs"))
    given = rng.sample(given, len(given))
    strangers = given[:STRANGERS]
    people = rng.sample([" ".join(n) for n in product(given[STRANGERS:], family)], max(SIZES))
    for size in SIZES:
        senders = people[:size]
        grammar = inbox_grammar(senders)
        # Two callers in three give the first name alone.
        present = [
            rng.choice([person, *person.split()[:1] * 2])
            for person in rng.choices(senders, k=REQUESTS)
        ]
        for kind, names in ("present", present), ("absent", strangers * (REQUESTS // STRANGERS)):
            trials = requests(names, (rng.choice(WORDS["requests"]) for _ in names), senders)
            yield f"{size} senders, person {kind}", grammar, trials
    grammar = inbox_grammar(people[:50])
    for kind in "commands", "outside", "unfinished":
        trials = [
            (
                text,
                judge_unfinished
                if kind == "unfinished"
                else partial(judge_command, grammar.match(text)),
            )
            for text in WORDS[kind]
            for _ in range(voices)
        ]
        yield f"50 senders, {kind}", grammar, trials
    yield from conditions_without_from(rng, people, strangers)
    yield from conditions_of_pairs([pair.split("/") for pair in pairs], family)


def conditions_without_from(
    rng: Random, people: Sequence[str], strangers: Sequence[str]
) -> Iterator[Condition]:
    ways = [
        ("other wordings", "inbox", WORDS["other_requests"]),
        ("name alone", "read_sender", ["{}."]),
    ]
    no_wildcard = SIZES[1], ("after a summary", "summary", ["{}."])
    for size, (way, state, templates) in *product(SIZES[1:], ways), no_wildcard:
        senders = people[:size]
        present = [person.split()[0] for person in rng.choices(senders, k=STRANGERS)]
        for kind, names in ("present", present), ("absent", strangers):
            trials = requests(names, cycle(templates), senders)
            yield f"{size} senders, {way}, {kind}", inbox_grammar(senders, state), trials


def conditions_of_pairs(pairs: Sequence[list[str]], family: Sequence[str]) -> Iterator[Condition]:
    """The hardest case: the absent person's name is one sound from a sender's."""
    senders = [f"{first} {last}" for (first, _), last in zip(pairs, family, strict=False)]
    ways = ("in a request", "inbox", WORDS["requests"]), ("after a summary", "summary", ["{}."])
    for (way, state, templates), (side, kind) in product(ways, enumerate(["present", "absent"])):
        trials = requests([pair[side] for pair in pairs] * 2, cycle(templates), senders)
        yield f"close pairs, {way}, {kind}", inbox_grammar(senders, state), trials


def requests(names: Sequence[str], templates: Iterator[str], senders: Sequence[str]) -> list[Trial]:
    return [(next(templates).format(name), partial(judge_request, name, senders)) for name in names]


def voices_of(part: str) -> list[Voice]:
    return [load_voice("piper", f"en_US-{name}-medium", steady=True) for name in VOICES[part]]


def say(voice: Voice, text: str) -> Samples:
    """With the margins that a call leaves around speech."""
    return np.concatenate([silence(0.3), voice.say(romanized(text)), silence(0.1)])


def measure(
    recognizer: Recognizer, grammar: Grammar, trials: list[Trial], voices: Sequence[Voice]
) -> list[object]:
    recognizer.prepare(grammar)
    outcomes, cpu = Counter[str](), []
    for (text, judge), voice in zip(trials, cycle(voices)):
        audio, start = say(voice, text), time.thread_time()
        heard = recognizer.recognize(audio, grammar)
        cpu.append(1000 * (time.thread_time() - start))
        outcomes[judge(heard)] += 1
    return [
        len(trials),
        *(outcomes[outcome] for outcome in OUTCOMES),
        round(statistics.median(cpu)),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=list(VOICES), default="held-out")
    parser.add_argument("--only", default="", help="the conditions whose names hold this text")
    options = parser.parse_args()
    recognizer = load_recognizer()
    voices = voices_of(options.part)
    print("| Synthetic callers", "Requests", *map(str.capitalize, OUTCOMES), "CPU, ms |", sep=" | ")
    print("| --- " * (len(OUTCOMES) + 3) + "|")
    for name, grammar, trials in conditions(options.part):
        if options.only in name:
            row = measure(recognizer, grammar, trials, voices)
            print(f"| {name}", *row, sep=" | ", end=" |\n", flush=True)


if __name__ == "__main__":
    main()
