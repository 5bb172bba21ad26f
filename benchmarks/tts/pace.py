"""Words a minute at each pace, and the recogniser's word errors there, as a proxy for clarity.

    python -m benchmarks.tts.pace [--speeds 1 2 3] [--sentences 12]

It compares ELVIS's time-stretching with Piper's own length scale. "Slowed again" is the stretched
speech brought back to normal pace, which shows what is left in it for an ear that is trained.
The recogniser was never trained on fast speech, and no person has listened.
"""

import argparse
from collections.abc import Callable

import numpy as np

from benchmarks.asr.dictation import plain_words, word_errors
from elvis.asr.recognizer import load_recognizer
from elvis.audio.pcm import RATE, Samples, silence
from elvis.call import settings
from elvis.data import GRAMMARS
from elvis.dialogue.manner import VOLUME
from elvis.nlu import load_grammar
from elvis.tts.clauses import clauses
from elvis.tts.manner import amplified, stretched
from elvis.tts.voice import CachedVoice, load_voice

SENTENCES = """\
Thanks for sending the draft so quickly.
I will be out of the office for most of next week, so please call my mobile.
Could you let me know whether the room is free on that day?
The plumber came this morning and said that the pipe must be replaced.
We have moved the meeting because half of the team is away.
Your order has left our warehouse and should reach you soon.
Please bring the signed forms with you when you come.
I read the report last night, and I think the second part needs more work.
The children had a wonderful time at the beach.
Let me know if you want me to book a table for dinner.
There is no need to answer if everything looks right to you.
She asked me to remind you about the keys to the garage.""".splitlines()


def spoken(say: Callable[[str], Samples], sentence: str, speed: float) -> Samples:
    """With the pauses of a call."""
    parts = [p for c in clauses(sentence) for p in (say(c), silence(settings.GAP_CLAUSE / speed))]
    return np.concatenate([*parts[:-1], silence(settings.GAP_SENTENCE / speed)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--speeds", type=float, nargs="+", default=[1, 1.7, 2.25, 3])
    parser.add_argument("--sentences", type=int, default=len(SENTENCES))
    arguments = parser.parse_args()
    sentences = SENTENCES[: arguments.sentences]
    words = sum(len(plain_words(sentence)) for sentence in sentences)
    piper = load_voice(steady=True)
    voice, recognizer = CachedVoice(piper), load_recognizer()
    grammar = load_grammar(GRAMMARS / "dictation.yaml")

    def errors(sounds: list[Samples]) -> int:
        heard = (recognizer.recognize(np.pad(each, RATE // 4), grammar) for each in sounds)
        return sum(map(word_errors, sentences, (each.transcript or each.text for each in heard)))

    def rate(sounds: list[Samples]) -> int:
        return round(words * 60 * RATE / sum(map(len, sounds)))

    def row(speed: float) -> str:
        ours = [spoken(lambda c: stretched(voice.say(c), speed), s, speed) for s in sentences]
        its = [spoken(lambda c: piper.say(c, speed), s, speed) for s in sentences]
        again = [stretched(sound, 1 / speed) for sound in ours]
        cells = speed, rate(ours), errors(ours), errors(again), rate(its), errors(its)
        return f"| {' | '.join(map(str, cells))} |"

    print(f"| Speed | Words a minute | Errors in {words} | Slowed again | Piper's rate | Errors |")
    for speed in arguments.speeds:
        print(row(speed), flush=True)
    usual = [spoken(voice.say, sentence, 1) for sentence in sentences]
    for volume in VOLUME.steps[-2:]:
        loud = [amplified(sound, volume) for sound in usual]
        gain = 20 * np.log10(np.concatenate(loud).std() / np.concatenate(usual).std())
        peak = max(np.abs(sound).max() for sound in loud)
        print(f"Volume {volume}: {gain:+.1f} dB, peak {peak:.2f}, {errors(loud)} errors")


if __name__ == "__main__":
    main()
