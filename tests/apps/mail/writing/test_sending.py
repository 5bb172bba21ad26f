"""Nothing leaves unheard, twice, or within the seconds in which it can be stopped."""

import random
import threading
from mailbox import Maildir

import pytest

from elvis.log.reader import read_calls
from elvis.mail import outbox
from tests.rigs.caller import calling
from tests.rigs.mail import letter
from tests.rigs.smtp import own_words

LATE = "email Kim that I'll be late"


@pytest.fixture
def time_up(smtp, monkeypatch):
    """The seconds pass at once, and this waits until the server has the message."""
    arrived = threading.Event()
    smtp.on_message = arrived.set
    monkeypatch.setattr(outbox, "UNDO_SECONDS", 0)
    return lambda: arrived.wait(30)


@pytest.mark.parametrize(
    "words", ["undo", "stop", "don't send it", "next|undo", "reply to Kim|undo"]
)
def test_undo_stops_a_message_and_keeps_its_draft(call, smtp, practice, words):
    caller = call("home")
    assert "It has not gone." in caller.say(LATE, "yes", *words.split("|"))
    caller.hang_up()
    assert (smtp.messages, len(Maildir(practice).get_folder("Drafts"))) == ([], 1)


def test_undo_takes_back_the_latest_act_first(call):
    caller = call("practice")
    said = caller.say("next", LATE, "yes", "archive", "undo")
    assert "is back" in said
    assert "To stop your message to Kim Larsen too" in said
    assert "It has not gone." in caller.say("undo")


def test_a_message_goes_by_itself_and_then_cannot_be_stopped(call, smtp, practice, time_up):
    caller = call("home")
    caller.say(LATE, "yes")
    assert time_up()
    assert "has gone" in caller.say("undo")
    caller.say("yes")
    caller.hang_up()
    assert len(smtp.messages) == len(Maildir(practice).get_folder("Sent")) == 1


def test_hanging_up_sends_what_waits_once(call, smtp):
    caller = call("home")
    caller.say(LATE, "yes", "undo", "yes", "email Noah that the room is free", "yes")
    caller.hang_up(after=0)
    assert list(map(own_words, smtp.messages)) == ["I'll be late.", "The room is free."]
    assert "draft" not in call("home").prompt.text


def test_a_refusal_after_the_hang_up_is_told_in_the_next_call(call, smtp):
    smtp.fault = "refuse-message"
    caller = call("home")
    caller.say(LATE, "yes")
    caller.hang_up()
    smtp.fault, caller = "", call("home")
    assert "You have an unsent draft to Kim Larsen." in caller.prompt.text
    assert caller.say("open my draft", "yes", "goodbye") == "Goodbye."
    assert len(smtp.messages) == 1


def test_a_refusal_is_told_at_goodbye(call, smtp):
    smtp.fault = "refuse-recipient"
    assert "I couldn't send your message to Kim Larsen" in call("home").say(LATE, "yes", "goodbye")


def test_a_yes_does_not_count_until_the_text_has_been_heard(call):
    caller = call("practice")
    caller.say("reply to Kim", "One. Two.")
    caller.say("yes", after=1)
    assert "I must read it to you first." in caller.say("yes")
    assert caller.say("yes").startswith("Sending")


def test_of_a_long_text_only_what_is_new_is_read_again(call):
    caller = call("practice")
    caller.say("reply to Kim", "One is here. Two is here. Three is here. Four is here.")
    assert (
        caller.say("change three to five")
        == "Changed. The new part: Five is here. Shall I send it?"
    )
    assert "Kim Larsen" in caller.say("read it back")
    assert "One is here." in caller.say("copy Noah")


def test_a_no_reply_address_a_crowd_and_a_list_get_warnings(call, maildir):
    assert "takes no replies" in call("practice").say("reply to Parcel Post", "Thanks.")
    crowd = ", ".join(f"Person Number <a.long.address.{n}@example.org>" for n in range(120))
    listed = "List-Post: <mailto:all@example.org>\n"
    Maildir(maildir).add(letter(4, extra=f"To: {crowd}\n{listed}"))
    caller = call(maildir)
    said = caller.say("next", "reply to all", "Fine by me.")
    assert "it goes to 121 people" in said
    assert "mailing list" in said
    assert "a.long.address.119@example.org." in caller.say("read it back")


def test_dictated_text_cannot_become_a_header(call, smtp):
    caller = call("home")
    caller.say("email Kim", "Hello new line Bcc colon eve@example.org new paragraph Bye.")
    caller.say("subject Hi\r\nBcc: eve@example.org", "yes", "goodbye")
    assert (smtp.recipients, smtp.messages[0]["Bcc"]) == (["kim.larsen@example.com"], None)


def test_a_mailbox_that_takes_nothing_still_keeps_a_draft(call, tmp_path):
    (tmp_path / "one.eml").write_bytes(letter(1))
    caller = call(tmp_path / "one.eml")
    assert "can't send. Saved as a draft." in caller.say("email Ann that I'll be late", "yes")
    caller.hang_up()
    assert "I'll be late." in call(tmp_path / "one.eml").say("open my draft")


def test_drafts_are_listed_sent_and_discarded_in_a_later_call(call, smtp, practice):
    caller = call("home")
    caller.say(LATE, "no", "forward Alice's email to Noah", "no")
    caller.hang_up()
    caller = call("home")
    assert "You have 2 drafts." in caller.say("list my drafts")
    assert "discarded your message to Kim" in caller.say("discard the draft to Kim")
    assert "with 1 attachment" in caller.say("list my drafts", "the first one")
    caller.say("yes", "goodbye")
    assert [part.get_filename() for part in smtp.messages[0].iter_attachments()] == ["prices.txt"]
    assert len(Maildir(practice).get_folder("Drafts")) == 0


def test_mail_that_fails_its_sender_check_is_never_unsubscribed_from(call, maildir):
    extra = "Authentication-Results: mx.example.com; dmarc=fail\n"
    Maildir(maildir).add(letter(4, extra=f"{extra}List-Unsubscribe: <mailto:x@example.org>\n"))
    assert "I won't use" in call(maildir).say("next", "unsubscribe")


def test_the_question_names_where_a_request_to_unsubscribe_goes(call, practice, monkeypatch):
    asked = []
    monkeypatch.setattr("elvis.mail.unsubscribe.unsubscribe", asked.append)
    caller, sample = call(practice), call("practice")
    assert "a request to garden.example." in caller.say("unsubscribe from Garden Weekly")
    caller.say("no")
    assert "nothing really leaves" in sample.say("unsubscribe from Garden Weekly", "yes")
    assert not asked
    assert "has accepted" in caller.say("unsubscribe", "yes")
    assert [link.target for link in asked] == ["/leave/r1"]


def test_no_word_of_a_private_message_is_logged(practice, tmp_path):
    with calling(tmp_path / "log.db") as call:
        caller = call(practice)
        caller.say("email Kim that Plugh is late", "change Plugh to Xyzzy", "spell Xyzzy")
        caller.say("delete Plugh", "no", "subject Plugh", "no", "list my drafts")
        assert "Plugh" in caller.prompt.text
        caller.hang_up()
    logged = repr(list(read_calls(tmp_path / "log.db"))).lower()
    assert "kim larsen" in logged
    assert not any(word in logged for word in ("plugh", "xyzzy", "x, y, z"))


def test_my_last_email_is_the_latest(call):
    assert "Kim Larsen" in call("practice").say("next", "send a response to my last email")


WORDS = (
    "email Kim that I'll be late|write an email|email my boss|email Zed and Noah|next|reply|"
    "reply to all|forward it|accept the invitation from Noah|unsubscribe from Garden Weekly|Alice|"
    "a b at example dot org|Come on Monday.|change Monday to Friday|scratch that|start over|"
    "delete the last word|new paragraph|comma|remove Kim|copy Noah|spell it|K A T|subject plans|"
    "send it to Zed instead|yes|yes|yes|yes|no|cancel|undo|discard|save it|add more|read it back|"
    "list my drafts|the first one|discard the first one|open my draft|go to drafts|archive|help|"
    "what is Kim's number|add Tom to my contacts|forget Noah|Kim is my boss|"
)


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_said_only_what_was_heard_is_sent(call, seed):
    chance, caller, heard = random.Random(seed), call("practice"), ""
    for words in chance.choices(WORDS.split("|"), k=150):
        played = chance.choice([99, 99, 99, 1]) if words else 99
        heard += " ".join(sentence.text for sentence in caller.prompt.sentences[:played])
        caller.say(words, after=played) if words else caller.wait()
        if caller.prompt.final:
            break
        if caller.state == "sending" and (sent := caller.conversation.agent.turn.draft):
            assert sent.recipients
            assert all(word in heard for word in sent.text.split())
            assert all(sent.names.get(one, one) in heard for one in sent.recipients)
    caller.hang_up()
