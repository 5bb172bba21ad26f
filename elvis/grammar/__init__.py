"""Loads a grammar in hassil's format, then matches, samples and walks it."""

from elvis.grammar.grammar import Grammar, load_grammar
from elvis.grammar.meaning import Meaning, Recognition, Verdict
from elvis.grammar.phrases import Phrases
from elvis.grammar.position import Position, Vocabulary
from elvis.grammar.rules import RuleReader, Rules
from elvis.grammar.words import words_of

__all__ = [
    "Grammar",
    "Meaning",
    "Phrases",
    "Position",
    "Recognition",
    "RuleReader",
    "Rules",
    "Verdict",
    "Vocabulary",
    "load_grammar",
    "words_of",
]
