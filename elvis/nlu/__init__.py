"""Natural language understanding (NLU) turns a caller's words into an intent and its slots."""

from elvis.nlu.dfa import DfaState, Vocabulary
from elvis.nlu.grammar import Grammar, load_grammar
from elvis.nlu.grammar_loader import RuleReader, Rules
from elvis.nlu.meaning import OTHER, SPARE, Meaning, Recognition, Verdict
from elvis.nlu.words import Phrases, words_of

__all__ = [
    "OTHER",
    "SPARE",
    "DfaState",
    "Grammar",
    "Meaning",
    "Phrases",
    "Recognition",
    "RuleReader",
    "Rules",
    "Verdict",
    "Vocabulary",
    "load_grammar",
    "words_of",
]
