import pytest

from elvis.call.session import Span
from elvis.dialogue.hold import TALK_LASTS
from tests.rigs.letters import mail, maildir

TALK = ["who's at the door", "yes", "delete it", "yes", "pardon", "next", "I'm checking my email"]


@pytest.mark.parametrize("words", ["stop", "hold on", "one moment", "bear with me", "pause"])
def test_no_silence_ends_a_hold_and_go_on_resumes(call, words):
    caller = call()
    caller.say("read my messages from Kim")
    rest = caller.prompt.sentences[4].text
    caller.say(words, after=4)
    assert [caller.wait() for _ in range(10)] == [""] * 10
    assert caller.prompt.on_hold
    assert caller.say("go on").startswith(rest)
    assert not caller.prompt.on_hold


@pytest.mark.parametrize("before", ["next", "next|delete", "next|reply", "next|reply|Fine by me."])
def test_talk_to_other_people_does_nothing_and_is_not_logged(call, tmp_path, before):
    caller = call(maildir(tmp_path / "mail", [mail("Kim Lee", "Hi", "Hello.")]))
    said = caller.say(*before.split("|"))
    state, agent = caller.state, caller.conversation.agent
    draft = agent.draft
    caller.say("hold on", "come in")
    turns = len(caller.conversation.turns)
    assert [caller.say(words) for words in (*TALK, "goodbye")] == [""] * (len(TALK) + 1)
    assert (len(caller.conversation.turns), agent.changes, agent.draft) == (turns, (), draft)
    assert caller.say("okay I'm back") == ("I'm listening." if before == "next" else said)
    assert caller.state == state


def test_amid_talk_a_command_needs_the_name_or_a_detail(call):
    caller = call()
    assert caller.say("next", "hold on", "come in", "Elvis, flag it").startswith("Flagged")
    assert "Kim" in caller.say("hold on", "come in", "read my messages from Kim")


def test_after_talk_a_change_is_neither_made_nor_met_with_silence(call):
    caller = call()
    caller.say("next", "hold on", "come in")
    conversation, later = caller.conversation, Span(TALK_LASTS, TALK_LASTS + 1)
    assert "on hold" in conversation.hear(conversation.grammar.recognize("archive"), later).text
    assert not conversation.agent.changes
    assert conversation.hear(conversation.grammar.recognize("next"), later).state == "reading"


def test_a_command_straight_after_stop_is_obeyed(call):
    assert call().say("next", "stop", "archive it").startswith("Archived")


def test_typed_words_are_always_meant_for_elvis_and_nonsense_never_hangs_up(call):
    conversation = (caller := call()).conversation
    caller.say("next", "hold on")
    prompts = [conversation.type("flibber", Span(0, 0)) for _ in range(6)]
    assert {(prompt.kind, prompt.on_hold) for prompt in prompts} == {("rejection", True)}
    assert conversation.type("flag it", Span(0, 0)).text.startswith("Flagged")
