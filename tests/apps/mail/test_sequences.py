"""Requests that are each simple, and could go wrong one after the other. On a Maildir."""

import time
from datetime import datetime
from mailbox import Maildir

import pytest

from elvis.nlu import Meaning, Recognition, Verdict
from tests.rigs.caller import write_mail
from tests.rigs.mail import letter, make_maildir


@pytest.fixture
def maildir(tmp_path):
    return make_maildir(tmp_path / "Maildir", letter(1), letter(2), letter(3))


@pytest.fixture
def caller(call, maildir):
    """Has just heard note 3, the newest of three."""
    caller = call(maildir, initiative="mixed")
    assert "Text 3." in caller.say("read my new messages")
    return caller


def faintly(intent):
    return Recognition(intent, Verdict.COMPLETE, Meaning(intent), confidence=0.3)


def test_asking_again_for_new_mail_leaves_out_what_was_heard(caller):
    caller.say("next")
    assert caller.say("how many new messages") == "1 new message."
    assert "Text 1." in caller.say("read my new messages")


def test_a_place_in_the_new_mail_does_not_shift(caller):
    assert "Text 2." in caller.say("read the second new message")


def test_questions_about_the_list_and_the_message(caller):
    assert caller.say("how many are left") == "2 more messages."
    assert caller.say("what's it about") == "It's about Note 3."
    assert caller.say("next", "next", "how many more") == "No more messages."


def test_undo_puts_a_message_back_in_its_place(caller):
    caller.say("next", "archive", "previous", "undo")
    assert "Text 2." in caller.say("read it")
    assert "Text 1." in caller.say("next")
    assert "Text 3." in caller.say("read the first one")


def test_a_folder_made_in_the_call_can_be_opened(caller):
    assert "Text 3." in caller.say("archive", "open the archive folder", "read")
    assert caller.say("archive") == "It's already in the Archive folder."
    assert caller.say("how many").endswith("1 message in all.")


@pytest.mark.parametrize(
    "turns", [["go on"], ["wait", "go ahead"], ["wait", "yes"], ["stop", "go on"]]
)
def test_a_confirmation_that_was_left_hanging_is_asked_again(caller, turns):
    question = caller.say("delete")
    assert caller.say(*turns) == question
    assert caller.say("yes").startswith("Deleted.")


def test_a_confirmation_is_asked_again_after_a_doubt(caller):
    question = caller.say("delete")
    assert caller.utter(faintly("goodbye")) == "Did you mean goodbye?"
    assert caller.say("no") == question


def test_a_faint_request_within_a_doubt_is_checked_too(caller):
    caller.utter(faintly("goodbye"))
    assert caller.utter(faintly("archive")) == "Did you mean archive?"


@pytest.mark.parametrize("intent", ["flag", "mark_read", "archive", "undo"])
def test_nothing_lasting_is_done_on_a_faint_word(caller, intent):
    assert caller.utter(faintly(intent)) == f"Did you mean {intent.replace('_', ' ')}?"


def test_words_after_goodbye_get_another(caller):
    assert caller.say("goodbye", "flibber") == "Goodbye."


def test_new_mail_is_announced_once_between_messages_and_counted(caller, maildir):
    Maildir(maildir).add(letter(4).replace(b"Ann Lee <ann", b"Nadia Haddad <nadia"))
    assert caller.say("next").startswith("A new message has come from Nadia Haddad. From Ann Lee.")
    assert caller.say("how many are left") == "2 more messages."
    assert "has come" not in caller.say("next")
    assert "Text 4." in caller.say("next")
    assert "Text 4." in caller.say("inbox", "read my latest email")


def test_a_sender_whose_mail_has_just_come_is_found(caller, maildir):
    Maildir(maildir).add(letter(4).replace(b"Ann Lee <ann", b"Nadia Haddad <nadia"))
    assert caller.say("anything from Nadia").startswith("1 message from Nadia Haddad.")


def test_mail_in_another_folder_is_found_and_never_acted_on_unasked(call, maildir):
    archive = Maildir(maildir).add_folder("Archive")
    archive.add(letter(4).replace(b"Ann Lee <ann", b"Elena Ruiz <elena"))
    caller = call(maildir, initiative="mixed")
    assert caller.say("delete all from Elena") == (
        "You have nothing from Elena in your inbox. "
        "But you have 1 message from Elena Ruiz in the Archive folder."
    )
    assert caller.say("anything from Elena") == "1 message from Elena Ruiz in the Archive folder."
    assert "Text 4." in caller.say("read it")
    assert caller.say("anything from Bob") == (
        "You have nothing from Bob in your inbox or the Archive folder."
    )
    assert caller.say("summarize my mail").startswith("3 messages.")


def test_mail_that_was_new_in_the_last_call_is_mentioned(call, caller, maildir):
    caller.hang_up()
    caller = call(maildir, initiative="mixed")
    assert caller.say("any new mail from Ann") == (
        "You have no new messages from Ann Lee in your inbox. "
        "But you have 2 unread messages from Ann Lee."
    )
    assert "Text 2." in caller.say("read them")


def test_a_general_request_leaves_the_selection_or_says_its_scope(call):
    caller = call()
    assert caller.say("anything from Kim", "what's new").startswith("3 new messages.")
    answer = caller.say("anything from Kim", "read the latest email")
    assert answer.startswith("The newest of 2 messages from Kim Larsen.")


def test_a_message_that_cannot_be_read_stays_unread(call, tmp_path):
    nested = b"".join(b"Content-Type: message/rfc822\n\n" for _ in range(200))
    maildir = make_maildir(tmp_path / "deep", letter(1).partition(b"\n\n")[0] + b"\n" + nested)
    caller = call(maildir)
    assert "cannot read" in caller.say("next")
    assert caller.say("delete everything I've read").startswith("You have no opened messages")


@pytest.fixture
def new_york():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "America/New_York")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize(
    ("date", "said"),
    [
        ("Tue, 15 Jul 2025 04:30:00 +0000", "July 15, 2025, at 12:30 am"),
        ("Wed, 15 Jan 2025 04:30:00 +0000", "January 14, 2025, at 11:30 pm"),
    ],
)
def test_a_time_has_the_offset_of_its_own_day(call, tmp_path, new_york, date, said):
    (tmp_path / "1.eml").write_text(f"From: ann@example.com\nDate: {date}\n\nHello.\n")
    assert said in call(tmp_path).say("next", "when")


def test_a_month_is_a_time_unless_somebody_is_called_so(call, tmp_path):
    month = f"{datetime.now():%B}"
    mailbox = write_mail(tmp_path, ("Ann", "Hi"), ("Bo", "Ho"))
    assert call(mailbox).say(f"anything from {month}") == f"2 messages from {month}."
    write_mail(tmp_path, ("Ann", "Hi"), (f"{month} Lee", "Ho"))
    assert call(mailbox).say(f"anything from {month}") == f"1 message from {month} Lee."
