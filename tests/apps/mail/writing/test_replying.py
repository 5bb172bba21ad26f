"""Dictated words are never lost, and go only where the caller was told."""

import os
import subprocess
import sys
from email import message_from_bytes
from email.policy import default
from mailbox import Maildir

import pytest

from elvis.mail.outbox import Outbox
from elvis.mail.store import MailError, Trouble
from elvis.mail.stores import maildir as maildir_store
from elvis.nlu import Meaning, Recognition, Verdict
from tests.rigs.mail import letter, make_maildir
from tests.rigs.smtp import own_words


@pytest.fixture
def caller(call, maildir):
    """Has just heard note 3, the newest of three."""
    caller = call(maildir, initiative="mixed")
    assert "Text 3." in caller.say("read my new messages")
    return caller


@pytest.fixture
def full_disk(monkeypatch):
    def refuse(*_):
        raise MailError(Trouble.REFUSED, "The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(Outbox, "keep", refuse)
        patch.setattr(Outbox, "shelve", refuse)
        yield patch


def drafts(maildir):
    messages = Maildir(maildir).get_folder("Drafts")
    return [own_words(message_from_bytes(m.as_bytes(), policy=default)) for m in messages]


def faintly(intent):
    return Recognition(intent, Verdict.COMPLETE, Meaning(intent), confidence=0.3)


def test_a_mailbox_that_cannot_send_takes_a_draft(caller, maildir):
    assert "can't send" in caller.say("reply to Ann")
    assert "send it" not in caller.say("Noon suits me.")
    assert "as a draft" in caller.say("save it")
    assert drafts(maildir) == ["Noon suits me."]


def test_a_reply_never_goes_to_another_than_was_named(call, tmp_path):
    other = letter(2).replace(b"Ann Lee <ann", b"Bo Chen <bo")
    caller = call(make_maildir(tmp_path / "two", letter(1), other), understanding="grammar")
    assert "is from Bo Chen" in caller.say("read the first message", "reply to Ann")
    assert caller.state == "trouble"
    caller = call(make_maildir(tmp_path / "open", letter(1), other))
    assert "your reply to Ann Lee" in caller.say("read the first message", "reply to Ann")


@pytest.mark.parametrize("leave", ["read by sender", "any new mail", "summarize by subject"])
def test_leaving_a_reply_saves_it_at_once_and_only_once(caller, maildir, leave):
    assert "as a draft" in caller.say("reply", "Noon suits me.", leave)
    assert drafts(maildir) == ["Noon suits me."]
    caller.say("read my messages from Ann", after=0, amends=True)
    caller.hang_up()
    assert drafts(maildir) == ["Noon suits me."]


def test_undo_brings_back_a_discarded_reply(caller):
    read_back = caller.say("flag", "reply", "Noon suits me.")
    assert caller.say("discard", "undo") == read_back


@pytest.mark.parametrize("intent", ["discard", "start_over"])
def test_dictation_is_not_dropped_on_a_faint_word(caller, intent):
    read_back = caller.say("reply", "Noon suits me.")
    assert caller.utter(faintly(intent)).startswith("Did you mean")
    assert caller.say("no") == read_back


@pytest.mark.parametrize("leave", ["save it", "yes"])
def test_a_draft_that_cannot_be_saved_is_held_and_tried_again(caller, maildir, full_disk, leave):
    read_back = caller.say("reply", "Noon suits me.")
    assert "couldn't save your draft" in caller.say(leave)
    assert caller.say("reply") == read_back
    assert "Text 2." in caller.say("read my new messages")
    full_disk.undo()
    caller.hang_up()
    assert drafts(maildir) == ["Noon suits me."]


def test_a_draft_that_can_never_be_saved_does_not_hold_the_caller(caller, full_disk):
    assert "couldn't save your draft" in caller.say("reply", "Noon suits me.", "goodbye")
    assert caller.prompt.final
    with pytest.raises(MailError, match="disk is full"):
        caller.hang_up()


@pytest.mark.parametrize(
    "more",
    [
        "And bring the slides.",
        "Yes I can come.",
        "What did Ann say?",
        "See you.",
        "Thanks.",
    ],
)
def test_dictation_goes_on_after_a_pause(caller, maildir, more):
    caller.say("reply", "Noon suits me.")
    assert f"Noon suits me. {more}" in caller.say(more, after=0.5)
    caller.hang_up()
    assert drafts(maildir) == [f"Noon suits me. {more}"]


@pytest.mark.parametrize("words", ["okay", "shall I send it", "that's all"])
def test_a_half_yes_neither_sends_nor_is_taken_down(call, smtp, words):
    caller = call("test")
    assert 'Answer "yes"' in caller.say("next", "reply", "Noon suits me.", words)
    assert not smtp.messages
    caller.say("yes", "goodbye")
    assert own_words(smtp.messages[0]) == "Noon suits me."


def test_scratch_that_takes_back_the_latest_words_or_a_start_over(caller):
    caller.say("reply", "Noon suits me.")
    for change in ("Pass the salt.", "start over"):
        assert caller.say(change, "scratch that").startswith("Changed back. Noon suits me. Say")


def test_an_address_is_said_while_it_is_new_or_is_not_the_senders(call, smtp, maildir):
    caller = call("test")
    assert ", at ann@example.com." in caller.say("next", "reply", "Noon suits me.")
    assert caller.say("yes", "goodbye") == "Goodbye."
    caller = call("test")
    assert "@" not in caller.say("next", "reply", "Or one.")
    Maildir(maildir).add(letter(4, extra="Reply-To: sean.o'brien@example.org\n"))
    caller.say("yes", "read the latest one", "reply")
    assert "reply to sean.o'brien@example.org." in caller.say("Two, then.")
    assert caller.say("yes").startswith("Sending to sean.o'brien@example.org.")
    caller.hang_up()


def test_reply_on_a_draft_goes_on_with_it(call, smtp, maildir):
    caller = call("test")
    caller.say("next", "reply", "Noon suits me.", "no")
    caller.hang_up()
    caller = call("test")
    assert caller.say("go to drafts", "next", "reply") == "Go on with your draft to Ann Lee."
    caller.say("See you then.", "yes", "goodbye")
    (sent,) = smtp.messages
    assert "ann@example.com" in sent["To"]
    assert own_words(sent) == "Noon suits me. See you then."
    assert drafts(maildir) == []


def test_a_draft_outlives_a_killed_call(call, smtp, tmp_path):
    command = [sys.executable, "-m", "elvis", "talk", "--text", "--mailbox", "test"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env={**os.environ, "PYTHONUNBUFFERED": "1"}, **pipes) as first:
        print("next\nreply\nNoon suits me.", file=first.stdin, flush=True)
        assert any("Shall I send it?" in line for line in first.stdout)
        first.kill()
    caller = call("test")
    assert "You have an unsent draft to Ann Lee." in caller.prompt.text
    assert "Noon suits me." in caller.say(caller.suggestions[0])
    caller.say("yes", "goodbye")
    assert len(smtp.messages) == 1


def test_the_next_call_says_that_a_reply_may_have_gone(call, smtp):
    smtp.fault = "drop-after-message"
    caller = call("test")
    caller.say("next", "reply", "Noon suits me.", "yes")
    assert "can't tell whether your reply to Ann Lee went out" in caller.say("goodbye")
    caller.hang_up(after=0)
    caller = call("test")
    assert "Your reply to Ann Lee may have gone out" in caller.prompt.text
    assert caller.say("open my draft").endswith("gone out already. Shall I send it again?")
    caller.say("no")
    caller.hang_up()
    assert "may have gone" not in call("test").prompt.text


@pytest.mark.parametrize("request_", ["open my draft", "go to drafts", "reply", "next|reply"])
def test_a_draft_that_the_mailbox_refused_is_reached_by_voice(call, maildir, monkeypatch, request_):
    def over_quota(*_, **__):
        raise MailError(Trouble.REFUSED, "Over quota.")

    monkeypatch.setattr(maildir_store.Maildir, "add", over_quota)
    caller = call(maildir)
    assert "as a draft" in caller.say("next", "reply", "Noon suits me.", "no")
    caller.hang_up()
    assert "Noon suits me." in call(maildir).say(*request_.split("|"))


def test_typed_sentences_are_kept_apart(caller):
    assert "Come at ten. Bring it along now." in caller.say(
        "reply", "Come at ten", "Bring it along", "now"
    )
