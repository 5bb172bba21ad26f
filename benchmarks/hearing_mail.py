"""Recognition under the mail grammar, with SYNTHETIC voices and made-up inboxes.

python -m benchmarks.hearing_mail [--part tuning] [--only TEXT]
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
from elvis.apps.mail.names import is_called
from elvis.audio.samples import Samples, silence
from elvis.data import GRAMMARS
from elvis.dialogue.dialogue import SURE
from elvis.grammar import Grammar, Meaning, Recognition, RuleReader, Verdict
from elvis.mailbox.store import INBOX, Envelope, Status
from elvis.speech.recognizer import Recognizer
from elvis.speech.recognizers import load_recognizer
from elvis.speech.spoken import romanized
from elvis.speech.voice import Voice
from elvis.speech.voices import load_voice

WORDS = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
VOICES = {"tuning": ("john", "kristin"), "held-out": ("bryce", "norman", "ljspeech")}
SIZES = 5, 50, 500
REQUESTS = 60
STRANGERS = 30
"""Given names that no sender has."""
OUTCOMES = "right", "asked", "rejected", "other mistake", "wrong person"

Trial: TypeAlias = tuple[str, Callable[[Recognition], str]]


def inbox_grammar(senders: Sequence[str], state: str = "inbox") -> Grammar:
    messages = [
        Envelope(sender, INBOX, sender, "", subject, None, Status.NEW)
        for sender, subject in zip(senders, cycle(WORDS["subjects"]))
    ]
    rules = RuleReader(LISTS).read(GRAMMARS / "mail" / f"{state}.yaml")
    return Grammar(rules, lexicon_of(messages, [INBOX]).lists, {"initiative": "guided"})


def judge_request(name: str, senders: Sequence[str], heard: Recognition) -> str:
    if heard.meaning is None or heard.rivals:
        return "asked" if heard.rivals else "rejected"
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
    if heard.rivals:
        return "asked"
    return "right" if heard.meaning == meant else "other mistake"


def judge_unfinished(heard: Recognition) -> str:
    if heard.verdict is Verdict.UNFINISHED:
        return "right"
    return "other mistake" if heard.meaning else "rejected"


def conditions(rng: Random, voices: int) -> Iterator[tuple[str, Grammar, list[Trial]]]:
    given = rng.sample(WORDS["given"].split(), len(WORDS["given"].split()))
    strangers, family = given[:STRANGERS], WORDS["family"].split()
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
            trials: list[Trial] = [
                (rng.choice(WORDS["requests"]).format(name), partial(judge_request, name, senders))
                for name in names
            ]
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


def conditions_without_from(
    rng: Random, people: Sequence[str], strangers: Sequence[str]
) -> Iterator[tuple[str, Grammar, list[Trial]]]:
    """Where a name has no wildcard beside it, an absent person is likeliest to be mistaken."""
    ways = (
        ("other wordings", "inbox", WORDS["other_requests"]),
        ("name alone", "read_sender", ["{}."]),
    )
    for size, (way, state, templates) in product(SIZES[1:], ways):
        senders = people[:size]
        present = [person.split()[0] for person in rng.choices(senders, k=STRANGERS)]
        for kind, names in ("present", present), ("absent", strangers):
            trials: list[Trial] = [
                (template.format(name), partial(judge_request, name, senders))
                for name, template in zip(names, cycle(templates))
            ]
            yield f"{size} senders, {way}, {kind}", inbox_grammar(senders, state), trials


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
    return [*(outcomes[outcome] for outcome in OUTCOMES), round(statistics.median(cpu))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=list(VOICES), default="held-out")
    parser.add_argument("--only", default="", help="the conditions whose names hold this text")
    options = parser.parse_args()
    recognizer = load_recognizer()
    voices = [load_voice("piper", f"en_US-{v}-medium", steady=True) for v in VOICES[options.part]]
    print("| Synthetic callers", *map(str.capitalize, OUTCOMES), "CPU, ms |", sep=" | ")
    print("| --- " * (len(OUTCOMES) + 2) + "|")
    for name, grammar, trials in conditions(Random(options.part), len(voices)):
        if options.only in name:
            row = measure(recognizer, grammar, trials, voices)
            print(f"| {name}", *row, sep=" | ", end=" |\n", flush=True)


if __name__ == "__main__":
    main()
