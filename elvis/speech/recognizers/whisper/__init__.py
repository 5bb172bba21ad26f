"""Whisper, decoded under a grammar. docs/reference/speech.md explains how the parts fit."""

from elvis.speech.recognizers.whisper.recognizer import Whisper as Engine

__all__ = ["Engine"]
