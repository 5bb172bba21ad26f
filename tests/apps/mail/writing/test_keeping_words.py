"""No word of a message is lost to an edit, a question or a loose request, and drafts are found."""

import pytest

from tests.rigs.caller import write_mail

TRIFLE, LATE = "I'll bring a trifle", "we might be ten minutes late"
BOTH = f"{TRIFLE} and {LATE}."


@pytest.fixture
def caller(call):
    caller = call("practice")
    yield caller
    caller.hang_up()


def draft_of(caller):
    return caller.conversation.agent.draft


@pytest.mark.parametrize(
    ("text", "words", "left"),
    [
        (BOTH, "lose the bit about being late", f"{TRIFLE}."),
        (BOTH, "drop the part about the trifle", "We might be ten minutes late."),
        (BOTH, "take the last bit out", f"{TRIFLE}."),
        (f"Thanks. {BOTH}", "cut the sentence about the trifle", "Thanks."),
        ("Thanks. If it rains, we stay in.", "cut the bit about rains", "Thanks."),
        (BOTH, "get rid of the first five words", "We might be ten minutes late."),
        ("One is here. Two is here. Bye now.", "drop the last two sentences", "One is here."),
        (BOTH, "replace all that with yes please", "Yes please"),
        (BOTH, "no no, it should say I can't come at all", "I can't come at all"),
    ],
)
def test_an_edit_takes_as_much_as_it_names(caller, text, words, left):
    caller.say("reply to Kim", text, words)
    assert (caller.state, draft_of(caller).text) == ("confirm_send", left)


def test_the_whole_text_never_goes_for_a_part_of_it(caller):
    said = caller.say("reply to Kim", f"{TRIFLE}.", "lose the bit about the trifle")
    assert "changed nothing" in said
    caller.say("See you.", "it should say I can't come at all")
    assert (caller.state, draft_of(caller).text) == ("doubt", f"{TRIFLE}. See you.")


def test_a_question_about_an_empty_draft_is_not_written_down(caller):
    caller.say("reply to Kim", "what have we got so far")
    assert caller.state == "doubt"
    assert "no text yet" in caller.say("no")
    assert "No text is left" in caller.say(BOTH, "delete the last sentence")
    assert "no text yet" in caller.say("what have we got so far")


@pytest.mark.parametrize(
    ("turns", "subject"),
    [
        ("let's go back to that reply I started for Mum", "Re: Team lunch"),
        ("list my drafts|the team lunch one", "Re: Team lunch"),
        ("list my drafts|the one about the trifle", "Re: Team lunch"),
        ("list my drafts|the gate one", "The gate is open"),
    ],
)
def test_a_draft_is_found_by_its_words(caller, turns, subject):
    caller.say("reply to Kim", f"Hi Mum, {TRIFLE}.", "save it")
    caller.say("email Noah that the gate is open", "save it", *turns.split("|"))
    assert (caller.state, draft_of(caller).subject) == ("confirm_send", subject)


def test_drafts_that_do_not_fit_are_listed_and_never_discarded(caller):
    caller.say("reply to Kim", "Hi Noah, I agree.", "save it")
    assert "which draft you mean. You have 1 draft." in caller.say("discard the draft to Noah")
    caller.say("read the message from Kim")
    assert caller.state == "reading"


def test_a_draft_left_with_no_recipient_can_be_given_one(caller):
    caller.say("email Zed that I am late", "cancel")
    assert "Your message to Noah Bennett" in caller.say("no, I meant send that note to Noah")
    assert draft_of(caller).text == "I am late."


def test_a_namesake_is_told_by_their_mail_or_asked_about_again(call, tmp_path):
    mail = write_mail(tmp_path / "mail", ("Dan Patel", "Coach"), ("Dan Walsh", "Boiler"))
    caller = call(mail)
    question = caller.say("email Dan that I agree")
    for words in ("the tall one", "not the one from the boiler emails"):
        assert caller.say(words).endswith(question)
    assert "Your message to Dan Walsh" in caller.say("The one from the boiler emails.")


def test_those_in_copy_are_named_as_it_goes(caller):
    said = caller.say("email Kim that I agree", "copy Noah", "yes")
    assert said.startswith("Sending to Kim Larsen, with a copy to Noah Bennett.")


@pytest.mark.parametrize(
    ("sender", "words", "subject"),
    [
        ("Noah", "tell him I'll be there", "Accepted: Design review"),
        ("Noah", "reply saying sorry, I can't make it", "Declined: Design review"),
        ("Noah", "tell him I'll be there if the train runs", "Re: Design review"),
        ("Kim", "tell her I'll be there", "Re: Team lunch"),
    ],
)
def test_a_plain_answer_to_an_invitation_reaches_the_calendar(caller, sender, words, subject):
    caller.say(f"read the message from {sender}", words)
    assert draft_of(caller).subject == subject


@pytest.mark.parametrize(
    ("words", "text"),
    [
        (
            "new message for Noah Bennett, the fence panels have arrived",
            "The fence panels have arrived.",
        ),
        ("answer Kim's lunch email with yes please, two boxes", "Yes please, two boxes."),
        ("write back to both of them, I'll be in by seven", "I'll be in by seven."),
        (
            "write back, no problem, I'll be in by quarter past seven",
            "No problem, I'll be in by quarter past seven.",
        ),
    ],
)
def test_the_text_is_the_words_for_the_reader_and_no_others(caller, words, text):
    caller.say("read the message from Kim", words)
    assert (caller.state, draft_of(caller).text) == ("confirm_send", text)
