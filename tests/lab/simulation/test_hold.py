import math
from random import Random
from unittest.mock import Mock

import pytest

from elvis.apps.mail.design import DESIGN
from elvis.data import GRAMMARS
from elvis.dialogue.prompt import Kind, Prompt
from elvis.lab.simulation.user import User
from elvis.nlu import Grammar, Meaning, Phrases, RuleReader


@pytest.mark.parametrize(("timeout", "intent"), [(math.inf, "go_on"), (5, "inbox")])
def test_a_user_whose_words_put_elvis_on_hold_says_go_on(monkeypatch, timeout, intent):
    rules = RuleReader(DESIGN.lists).read(GRAMMARS / "mail/reading.yaml")
    grammar = Grammar(rules, dict.fromkeys(DESIGN.lists, Phrases([("Kim", None)])))
    user = User(Mock(traits=Mock(skill=1.0), rng=Random(0)))
    monkeypatch.setattr(user, "intentions", lambda _: [Meaning("inbox")])
    prompt = Prompt("reading", Kind.INITIAL, (), 1.0, timeout)
    scene = Mock(prompt=prompt, grammar=grammar, tasks=[])
    assert user.reply(scene).meaning.intent == intent
    user.skilled = math.isfinite(timeout)  # Not even a novice stays silent on hold.
    assert {user.reply(scene).meaning.intent for _ in range(20)} == {intent}
