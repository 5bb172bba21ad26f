"""Loads the speech engines that the options name."""

from contextlib import AbstractContextManager
from functools import partial

from elvis.call.engines import Engines, inline_engines, live_engines
from elvis.options import CallOptions
from elvis.speech.recognizers import load_recognizer
from elvis.speech.voices import load_voice


def engines_for_people(options: CallOptions) -> AbstractContextManager[Engines]:
    return live_engines(
        partial(load_recognizer, options.asr, options.asr_model),
        partial(load_voice, options.tts, options.tts_model),
    )


def engines_for_scripts(options: CallOptions) -> Engines:
    return inline_engines(
        load_recognizer(options.asr, options.asr_model),
        load_voice(options.tts, options.tts_model, steady=True),
    )
