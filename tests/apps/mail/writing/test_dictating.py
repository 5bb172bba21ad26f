"""Commands mend the draft, and are never taken down as text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.mail.reported_speech import outcomes
from elvis.apps.mail.writing import editing
from elvis.apps.mail.writing.reported_speech import in_own_words


@pytest.fixture
def caller(call):
    caller = call("practice")
    caller.say("reply to Kim")
    yield caller
    caller.hang_up()


def text_of(caller):
    return caller.conversation.display().draft["Message"]


@pytest.mark.parametrize(
    ("turns", "text"),
    [
        ("Come on Monday.|change Monday to Thursday", "Come on Thursday."),
        ("We go to Paris.|Change go to Paris to fly to Rome, please.", "We fly to Rome."),
        ("Come at 10:30.|replace ten thirty with 11:15", "Come at 11:15."),
        ("Come at two.|change 2 to 3|scratch that", "Come at two."),
        ("One is here. Ask Dr. Lee.|delete the last sentence", "One is here."),
        ("It is really good.|delete really|insert very before good", "It is very good."),
        ("Call Catherine.|spell it|kilo alpha tango romeo india november", "Call Katrin."),
        ("Call Jon.|change Jon to J O H N", "Call John."),
        ("hi Kim comma new paragraph are you well question mark", "Hi Kim,\n\nAre you well?"),
        ("Thanks.|New paragraph.|See you, period.", "Thanks.\n\nSee you."),
        (
            "The trial period covers our new line of chairs.",
            "The trial period covers our new line of chairs.",
        ),
        ("I agree. Come on Monday. Scratch that. Come on Friday.", "I agree. Come on Friday."),
        ("come on monday scratch that come on friday read it back", "Come on friday"),
        ("I agree.|add that I will bring wine", "I agree. I will bring wine"),
        (
            "I agree. Please change the tyres to winter ones.",
            "I agree. Please change the tyres to winter ones.",
        ),
        ("Come on Monday at 3.|actually make that Friday", "Come on Friday at 3."),
        ("Come on Monday.|sorry, Friday not Monday", "Come on Friday."),
        ("I agree.|also tell her she was right", "I agree. You were right."),
        ("It is very strong. Well done.|say fine instead of very strong", "It is fine. Well done."),
        ("Come at two.|change two to three|no, put it back how it was", "Come at two."),
        ("I agree.|let me think|Why are you", "I agree. Why are you"),
    ],
)
def test_mending(caller, turns, text):
    caller.say(*turns.split("|"))
    assert text_of(caller) == text


@pytest.mark.parametrize(
    ("turns", "if_text", "if_command"),
    [
        ("I agree.|Change Monday to Friday.", "I agree. Change Monday to Friday.", "I agree."),
        (
            "It says Monday. Change Monday to Friday.",
            "It says Monday. Change Monday to Friday.",
            "It says Friday.",
        ),
        ("I agree. Send it.", "I agree. Send it.", "I agree."),
        (
            "I agree.|Do not scratch that door.",
            "I agree. Do not scratch that door.",
            "I agree. Door.",
        ),
    ],
)
def test_in_doubt_elvis_asks(call, turns, if_text, if_command):
    for answer, text in (("yes", if_text), ("no", if_command)):
        caller = call("practice")
        assert "part of the message?" in caller.say("reply to Kim", *turns.split("|"))
        caller.say(answer)
        assert text_of(caller) == text


def test_the_caller_may_think_for_long(caller):
    for words in ("I agree.", "Come at ten."):
        for _ in range(20):
            caller.wait()
        caller.say(words)
    assert text_of(caller) == "I agree. Come at ten."


@pytest.mark.parametrize(
    ("lead", "body", "text"),
    [
        ("tell him", "i saw david and his car", None),
        ("tell her", "I've got her covered", None),
        ("tell her not to", "wait", "Please don't wait."),
        ("tell her to tell her", "mother I called", None),
        ("tell her that", "I'm late and that I will call", "I'm late and I will call."),
        ("tell him", "never to do that", "Please never do that."),
    ],
)
def test_reported_speech_that_could_mislead(lead, body, text):
    assert in_own_words(f"{lead} {body}", body) == text


def test_the_recogniser_is_given_the_threads_names(caller):
    words = caller.conversation.agent.vocabulary()
    assert words[:2] == ("Kim", "Larsen")
    assert words.index("Siobhan") < words.index("Bennett")


def test_reported_speech_is_put_right_or_asked_for():
    results = list(outcomes())
    assert [result for result in results if result[0] == "wrong"] == []
    assert sum(result[0] == "right" for result in results) >= 45


_WORDS = "he she her his 's if when to not and is has tell ask him that comma period new line , . ?"


@given(
    st.lists(st.sampled_from(_WORDS.split()), min_size=1, max_size=8),
    st.sampled_from(["tell her", "ask him", "email Kim"]),
)
def test_no_words_break_the_rules(words, lead):
    said = " ".join(words)
    assert in_own_words(f"{lead} {said}", said) != ""
    text = editing.extended("", said)
    assert len(editing.without_last(text, "sentence")) < len(text) or not text
    assert "\n" not in editing.proposed_subject(text)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("what's new", "4 new messages"),
        ("I'll finish this later", "I didn't send it"),
        ("did Noah write today", "Noah Bennett"),
    ],
)
def test_another_request_leaves_the_draft_as_it_was(caller, words, said):
    assert said in caller.say("I agree.", words)
    caller.say("open my draft")
    assert text_of(caller) == "I agree."


@pytest.mark.parametrize(
    ("words", "said"), [("send it tomorrow", "later"), ("attach the report", "attachments")]
)
def test_what_cannot_be_done_to_a_draft_is_said_before_every_yes(caller, words, said):
    assert said in caller.say("I agree.", words)
    assert said in caller.say("read it back")
    assert text_of(caller) == "I agree."


@pytest.mark.parametrize("words", ["don't accept it", "yes if she is in"])
def test_half_answers_are_not_taken_down_unasked(caller, words):
    assert "part of the message?" in caller.say("I agree.", words)
    caller.say("no")
    assert (caller.state, text_of(caller)) == ("confirm_send", "I agree.")


def test_a_reply_sent_elsewhere_leaves_the_answered_message_behind(caller):
    assert "Your message to Noah" in caller.say("I agree.", "send it to Noah instead")
    draft = caller.conversation.agent.draft
    assert (draft.subject, draft.tail, draft.in_reply_to, draft.answers) == ("I agree", "", "", "")


@pytest.mark.parametrize(("words", "said"), [("save it", "as a draft"), ("discard", "discarded")])
def test_a_draft_can_be_left_while_words_are_in_doubt(caller, words, said):
    assert said in caller.say("I agree.", "Change Monday to Friday.", words)


def test_a_yes_with_a_change_mends_and_does_not_send(caller):
    caller.say("Come on Monday.", "yes but change Monday to Friday")
    assert (caller.state, text_of(caller)) == ("confirm_send", "Come on Friday.")


def test_a_copy_may_follow_the_words_to_write(call):
    caller = call("practice")
    caller.say("write to Kim saying the venue is approved and cc Noah")
    form = caller.conversation.display().draft
    assert (form["To"], form["Cc"]) == ("kim.larsen@example.com", "noah.bennett@example.com")
    assert form["Message"] == "The venue is approved."


def test_words_after_a_doubt_outlast_a_hang_up(call, maildir):
    caller = call(maildir)
    caller.say("reply to Ann", "It is Monday. Change Monday to Friday. The key is under the mat.")
    assert caller.state == "doubt"
    caller.hang_up()
    assert "under the mat" in call(maildir).say("open my draft")


def test_a_pause_in_dictation_suggests_no_words_that_would_be_taken_down(caller):
    assert caller.say("hold on").startswith("Take your time.")
    caller.say(*caller.suggestions)
    assert (caller.prompt.on_hold, caller.conversation.agent.draft.text) == (False, "")
