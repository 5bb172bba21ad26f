"""Words about a draft are obeyed or answered, and a message goes to whom and as it was meant."""

from mailbox import Maildir

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elvis.apps.mail.writing.editing import extended
from elvis.apps.mail.writing.gist import gist_of
from elvis.apps.mail.writing.instructions import instructions_in
from elvis.mail.drafts import Draft
from elvis.nlu import Meaning, Recognition, Verdict

HELLO, STRONG, SUM = "Hi Kim.", "Nina was very strong.", "The sum is forty two thousand by 3 pm."
TEXT = f"{HELLO} {STRONG} {SUM}"
KIM, NOAH = "kim.larsen@example.com", "noah.bennett@example.com"


@pytest.fixture
def caller(call):
    caller = call("practice")
    caller.say("reply to Kim", TEXT)
    yield caller
    caller.hang_up()


def draft_of(caller):
    return caller.conversation.agent.draft


def offer(caller, words, intent, **slots):
    """As if the words had been heard faintly."""
    meaning = Meaning(intent, slots, inferred=True)
    assert "Shall I" in caller.utter(Recognition(words, Verdict.COMPLETE, meaning, 0.4))


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("say excellent instead of very strong", TEXT.replace("very strong", "excellent")),
        ("Where it says Nina, put Nora.", TEXT.replace("Nina", "Nora")),
        ("Actually, make that 45,000.", TEXT.replace("forty two thousand", "45,000")),
        ("you've got that twice, take the last sentence out", f"{HELLO} {STRONG}"),
        ("That's wrong. Drop the bit about Nina.", f"{HELLO} {SUM}"),
        ("lose the first sentence", f"{STRONG} {SUM}"),
        ("put a line at the top saying legal is fine", f"Legal is fine. {TEXT}"),
        ("delete very and change Nina to Nora", f"{HELLO} Nora was strong. {SUM}"),
        ("sorry, I got the time wrong, it's 4 pm", TEXT.replace("3 pm", "4 pm")),
        ("it's fifty thousand, not forty two", TEXT.replace("forty two", "fifty")),
        ("get rid of everything after strong", f"{HELLO} {STRONG}"),
        ("just say no thanks", "No thanks."),
    ],
)
def test_an_edit_changes_only_what_it_names_and_can_be_put_back(caller, words, text):
    caller.say(words)
    assert (caller.state, draft_of(caller).text) == ("confirm_send", text)
    caller.say("no! put it back how it was")
    assert draft_of(caller).text == TEXT


def test_a_small_edit_is_read_back_alone(caller):
    said = caller.say("change Nina to Nora")
    assert said == "Changed. The new part: Nora was very strong. Shall I send it?"
    said = caller.say("hmm no, I preferred the old one")
    assert said == f"Changed back. The new part: {STRONG} Shall I send it?"
    assert "The new part: Nora" in caller.say("change Nina to Nora")


@pytest.mark.parametrize("before", [(), ("change Monday to Friday",)])
@pytest.mark.parametrize(
    ("words", "said", "kept"),
    [
        ("hang on, I've got to run, keep this for later", "draft", [TEXT]),
        ("no, just save it as a draft", "draft", [TEXT]),
        ("right, talk later", "Goodbye", [TEXT]),
        ("ugh, forget the whole thing", "discarded", []),
        ("discard", "discarded", []),
    ],
)
def test_a_draft_is_easily_left(caller, before, words, said, kept):
    assert said in caller.say(*before, words)
    assert [draft.text for draft in caller.conversation.agent.left_drafts] == kept
    assert draft_of(caller) is None


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("wait, is the estimate attached?", "Nothing is attached."),
        ("is Noah copied on this", "Your reply to Kim Larsen"),
        ("what's the subject", "The subject is: Team lunch."),
        ("that's wrong", "Tell me what to change"),
        ("has it gone yet", "It has not gone."),
    ],
)
def test_a_question_about_the_draft_is_answered(caller, words, said):
    assert caller.say(words).startswith(said)
    assert (caller.state, draft_of(caller).text) == ("confirm_send", TEXT)


@pytest.mark.parametrize(
    "words",
    ["It's for Noah.", "Did you get my parcel?", "Talk to you later.", "I was out on Friday."],
)
def test_more_of_the_message_is_still_taken_down(caller, words):
    caller.say(words)
    assert draft_of(caller).text == f"{TEXT} {words}"


@pytest.mark.parametrize("words", ["change Monday to Friday", "change Monday to Tuesday"])
def test_a_change_of_what_is_not_there_changes_nothing_else(caller, words):
    caller.say("See you Tuesday.", words, "no, I was talking to you")
    assert draft_of(caller).text == f"{TEXT} See you Tuesday."


_WORDS = (
    "no not , . put take out the last word Nina Kim to say it 4 Friday instead of wrong after ?"
)


@given(st.lists(st.sampled_from(_WORDS.split()), min_size=1, max_size=7).map(" ".join))
def test_no_words_break_the_reading_of_instructions(said):
    meanings = [one.meaning for one in instructions_in(said)]
    meanings += filter(None, [gist_of(said, Draft(text=TEXT), is_edited=True)])
    assert all(
        value in said
        for meaning in meanings
        if meaning.intent != "insert"
        for value in meaning.slots.values()
    )


def test_the_question_says_what_a_no_will_do(caller):
    assert caller.say("change Monday to Friday").endswith("If not, I'll leave it out.")
    assert caller.say("no, that was for you") == "I left that out. Shall I send it?"
    assert caller.say("I agree. Delete very.").endswith("If not, I'll do as it says.")


@pytest.mark.parametrize(
    "turns",
    [
        "not Kim, that's meant for Noah",
        "oops, wrong person|Noah",
        "Noah, not Kim",
        "add Noah|remove Kim",
    ],
)
def test_a_redirected_reply_takes_nothing_of_the_original_along(caller, turns):
    assert "now a new message" in caller.say(*turns.split("|"))
    draft = draft_of(caller)
    assert (draft.to, draft.text, draft.tail, draft.references) == ((NOAH,), TEXT, "", ())
    assert "lunch" not in draft.subject
    caller.say("put it back")
    assert (draft_of(caller).to[0], draft_of(caller).subject) == (KIM, "Re: Team lunch")


def test_the_caller_is_told_that_an_added_recipient_gets_the_original(caller):
    assert "It quotes the message that you are answering" in caller.say("copy Alice")


def test_her_is_the_person_just_named(call):
    caller = call("practice")
    caller.say("read the message from Noah")
    offer(caller, "what did my mom say", "read", sender="Kim Larsen")
    caller.say("tell her I have the dish")
    assert (draft_of(caller).to, draft_of(caller).subject) == ((KIM,), "Re: Team lunch")
    caller.say("discard", "email Noah that I agree", "yes", "and tell him I'll be late")
    assert draft_of(caller).to == (NOAH,)


@pytest.mark.parametrize(
    ("turns", "note"),
    [
        ("Send this over to Noah and ask him what he thinks.", "What do you think?"),
        (
            "Ask that along to pre-ear with a note saying legal is fine.|yes, to Noah",
            "Legal is fine.",
        ),
    ],
)
def test_sending_the_open_message_on_is_a_forward_with_a_note(call, turns, note):
    caller = call("practice")
    assert "Your forward to Noah" in caller.say("read the message from Alice", *turns.split("|"))
    assert draft_of(caller).text == note
    assert draft_of(caller).file_names[0] in caller.say("is the list attached").lower()


def test_a_note_that_cannot_be_worded_is_asked_for_after_the_recipient(call):
    caller = call("practice")
    caller.say("read the message from Alice", "send this to Zed and tell him what happened")
    assert "What shall I write to Noah" in caller.say("Noah")


def test_a_draft_can_be_discarded_before_it_has_a_recipient(call):
    assert "discarded" in call("practice").say("email Zed that I am late", "discard it")


def test_an_order_to_decline_is_never_written_as_a_reply(call):
    caller = call("practice")
    caller.say("read the message from Kim", "I'm away then, please decline")
    assert draft_of(caller) is None


def test_another_message_can_be_begun_at_a_question_about_a_person(call):
    caller = call("practice")
    caller.say("email Zed that I am late", "reply to Kim saying the number is forty two thousand")
    assert draft_of(caller).to == (KIM,)


def test_a_yes_to_an_offer_may_say_whom_it_is_for(call):
    caller = call("practice")
    caller.say("read the message from Alice")
    offer(caller, "pass that along", "forward")
    assert "Your forward to Noah" in caller.say("Yes. To Noah Bennett.")


def test_a_reply_finished_in_a_later_call_marks_its_original(call, smtp, practice):
    for turns in (("reply to Kim", "I agree.", "save it"), ("open my draft", "yes")):
        caller = call("home")
        caller.say(*turns)
        caller.hang_up()
    answered = [one["Subject"] for one in Maildir(practice) if "R" in one.get_flags()]
    assert answered == ["Team lunch"]


@pytest.mark.parametrize(
    "text",
    [
        "Thursday works. How about 12:30?",
        "Come at 9:45 on Monday.",
        "It is 11:15 am.",
        "We are at 1230 Main Street.",
        "How about 1230?",
        "On Monday I can offer about 1230.",
        "Come to room 1230 today.",
    ],
)
def test_a_time_that_was_run_together_gets_its_colon(text):
    assert extended("", text.replace(":", "")) == text
