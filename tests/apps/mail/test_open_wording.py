"""Requests outside the grammar, typed into real calls with the real model."""

import pytest

from elvis.apps.mail.second_thoughts import reconsidered
from elvis.nlu import Meaning, Recognition, Verdict
from tests.rigs.caller import write_mail


def taken(caller, text):
    caller.say(text)
    turn = caller.conversation.turns[-1]
    return turn.intent, turn.slots


def inferred(intent, confidence=1.0, **slots):
    return Recognition("...", Verdict.COMPLETE, Meaning(intent, slots, inferred=True), confidence)


@pytest.mark.parametrize(
    ("text", "intent", "slots"),
    [
        ("check for new emails", "count", {"status": "new"}),
        ("has Kim been in touch since noon", "count", {"sender": "Kim", "since": "since noon"}),
        ("any emails from last night", "count", {"day": "last night"}),
        ("Elvis, um, did my landlord write back", "count", {"sender": "my landlord"}),
        ("read the mail from Kim, no, Michael", "read", {"sender": "Michael"}),
        ("read my mail from Kim, never mind", "cancel", {}),
        ("give me a shout when Kim writes", "watch", {"sender": "Kim"}),
        ("what's Noah's phone number", "contact", {"person": "Noah"}),
        (
            "email Ravi that the van is here",
            "compose",
            {"recipient": "Ravi", "body": "the van is here"},
        ),
    ],
)
def test_intent_and_slots(call, text, intent, slots):
    caller = call()
    assert taken(caller, text) == (intent, slots)
    assert caller.conversation.turns[-1].via == "open"


def test_the_grammar_alone_rejects_open_wording(call):
    assert taken(call(understanding="grammar"), "check for new emails") == (None, {})


def test_system_initiative_takes_open_wording_but_one_parameter(call):
    caller = call(initiative="system")
    assert taken(caller, "could I hear whatever Noah wrote today")[0] is None
    assert "Call me" in caller.say("read", "sender", "um, I'm after the ones that Noah wrote")


def test_other_things_are_declined_with_what_elvis_can_do(call):
    caller = call()
    assert "I can read" in caller.say("set an alarm for seven tomorrow")
    assert (caller.prompt.kind, caller.conversation.turns[-1].intent) == ("rejection", "other")


def test_times_filter(call, tmp_path):
    mailbox = write_mail(tmp_path / "mail", ("Ann Lee", "Tea"))
    assert call(mailbox).say("any emails in the last ten minutes").startswith("1 message")
    assert call(mailbox).say("did I get any emails before yesterday").startswith("You have nothing")
    assert "what time" in call().say("any emails on the 31st of June")


def test_a_name_is_matched_by_sound_and_asked_about(call):
    caller = call()
    assert caller.say("anything from micheal") == "Did you mean Michael Torres?"
    assert caller.say("yes") == "1 message from Michael Torres."


def test_no_detail_is_dropped_in_silence(call):
    assert "nobody called Bob" in call().say("delete all from Kim and Bob")
    assert call().say("any messages that aren't from Kim").startswith("3 messages, leaving out")
    unplaced = Recognition("", Verdict.COMPLETE, Meaning("count", inferred=True), unplaced="purple")
    assert "the part about purple" in call().utter(unplaced)


def test_both_answers_a_question_between_namesakes(call, tmp_path):
    caller = call(write_mail(tmp_path / "mail", ("Ann Lee", "Tea"), ("Ann Roy", "Cake")))
    assert caller.say("anything from Ann", "both") == "2 messages from Ann Lee and Ann Roy."


def test_two_requests_in_one(call):
    answer = call().say("how many messages do I have and who are they from")
    assert answer.index("5 messages in all") < answer.index("2 from Kim Larsen")
    caller = call()
    answer = caller.say("read the one from Michael and then archive it")
    assert "your comments" in answer
    assert answer.endswith("Shall I archive the message from Michael Torres, about Budget report?")
    assert caller.say("yes").startswith("Archived")


@pytest.mark.parametrize("act", ["archive", "flag", "mark_unread", "delete", "undo"])
def test_an_inferred_act_needs_a_clear_yes_after_its_question(call, act):
    caller = call()
    caller.say("read the first one", "flag it" if act == "undo" else "who sent it")
    changes = caller.conversation._dialogue.agent.changes
    assert caller.utter(inferred(act)).endswith("?")
    caller.say("yes", after=0.2)
    caller.say("okay")
    caller.utter(Recognition("yes", Verdict.COMPLETE, Meaning("yes"), confidence=0.3))
    assert caller.conversation._dialogue.agent.changes == changes
    caller.say("sure, go ahead")
    assert caller.conversation._dialogue.agent.changes != changes


@pytest.mark.parametrize("text", ["don't delete it", "did I delete it", "do not archive that"])
def test_talk_about_an_act_is_no_order(call, text):
    caller = call()
    caller.say("read the first one", text)
    assert caller.prompt.kind == "rejection"
    caller.say("yes")
    assert not caller.conversation._dialogue.agent.changes


@pytest.mark.parametrize(
    ("answer", "deleted"),
    [
        *((yes, True) for yes in ("yup", "of course", "please do", "sure, delete it")),
        *((no, False) for no in ("nah", "better not", "no, I don't think so")),
    ],
)
def test_natural_answers(call, answer, deleted):
    caller = call()
    caller.say("read the first one", "delete", answer)
    assert caller.state == "done"
    assert bool(caller.conversation._dialogue.agent.changes) == deleted


@pytest.mark.parametrize(
    ("confirmation", "answer"),
    [
        ("none", "1 message from Noah Fischer."),
        ("implicit", "Looking for messages from Noah Fischer. 1 message from Noah Fischer."),
        ("explicit", "Shall I check for messages from Noah Fischer?"),
    ],
)
def test_confirmation_is_a_logged_choice(call, confirmation, answer):
    caller = call(confirmation=confirmation)
    assert caller.say("has Noah been in touch") == answer
    decision = caller.conversation._dialogue.decisions[-1]
    assert (decision.situation.choice.name, decision.value) == ("confirmation", confirmation)


def test_a_doubtful_reading_is_offered(call):
    caller = call()
    assert caller.utter(inferred("summarize", 0.4)) == "Shall I summarize messages?"
    assert "2 from Kim Larsen" in caller.say("okay")


def test_whoever_keeps_trying_is_never_cut_off(call):
    caller = call()
    for _ in range(10):
        caller.say("flibber")
        caller.wait()
    assert "Library books" in caller.say("read the one from Owen")


def test_any_wording_stops_a_waiting_message_at_once(call):
    caller = call("practice")
    assert 'say "undo"' in caller.say("email Kim that the roof leaks", "yes", "blorf")
    assert "It has not gone" in caller.say("wait stop")


@pytest.mark.parametrize("text", ["read the invitation", "did I accept the invitation"])
def test_to_ask_about_an_invitation_is_not_to_accept_it(call, text):
    caller = call("practice")
    caller.say("read the one from Noah", text)
    assert caller.conversation.agent.draft is None


def test_a_question_about_an_act_is_not_looked_up_in_the_mail(call):
    assert "changed nothing" in call("practice").say("read the one from Kim", "did I delete that")


def test_a_yes_is_not_dropped_for_what_follows_it(call):
    caller = call("practice")
    caller.say("delete the one from Kim", "yes and the one from Noah too")
    assert (caller.state, caller.prompt.kind) == ("confirm_batch", "rejection")


def test_a_regret_stops_a_waiting_message_after_another_request(call):
    turns = "email Kim that the roof leaks", "yes", "next", "stop that email"
    assert "It has not gone" in call("practice").say(*turns)


def test_a_refusal_is_never_an_acceptance(call):
    caller = call("practice")
    assert "Accepted" not in caller.say("read the one from Noah", "I won't accept the invitation")


def test_two_sentences_of_the_grammar_are_both_served(call):
    caller = call("practice")
    caller.say("read my messages", "archive it and read the next one", "yes")
    assert caller.prompt.text.startswith("Archived")
    assert caller.state == "reading"


def test_words_after_reply_that_name_nobody_are_as_private_as_dictation(call):
    caller = call("practice")
    meaning = Meaning("reply", {"sender": "wallaby"}, frozenset({"sender"}), inferred=True)
    heard = Recognition("reply wallaby", Verdict.COMPLETE, meaning)
    assert reconsidered(caller.conversation.agent, heard).meaning.dictated == {"sender"}
