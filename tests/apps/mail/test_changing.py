"""Whole dialogues against a real IMAP server and a real SMTP server."""

from types import SimpleNamespace

import pytest

from benchmarks.mail import clearing
from elvis.mail.accounts import save_accounts
from elvis.nlu import Meaning, Recognition, Verdict
from tests.conftest import need
from tests.rigs.caller import write_mail
from tests.rigs.command import elvis
from tests.rigs.dovecot import PASSWORD, PROGRAM, running_dovecot
from tests.rigs.mail import letter
from tests.rigs.proxy import Proxy, serving
from tests.rigs.smtp import running_smtp

TRASH = "Papierkorb"


@pytest.fixture(scope="module")
def dovecot():
    need(PROGRAM, "Dovecot")
    with running_dovecot() as server:
        yield server


@pytest.fixture
def world(dovecot, call, monkeypatch):
    """A call in which note 3, the newest of three, has just been read."""
    monkeypatch.setenv("ELVIS_PASSWORD_TEST", PASSWORD)
    user = dovecot.new_user(letter(1), letter(2), letter(3))
    with (
        running_smtp(dovecot.certificates) as smtp,
        serving(Proxy(dovecot.port)) as proxy,
        dovecot.client(user) as imap,
    ):
        save_accounts({"test": dovecot.account(user, smtp.url, proxy.port)})

        def notes(folder="INBOX", search="ALL"):
            if not imap.folder_exists(folder):
                return []
            imap.select_folder(folder)
            found = imap.fetch(imap.search(search), ["ENVELOPE"]).values()
            return sorted(int(item[b"ENVELOPE"].subject.split()[-1]) for item in found)

        caller = call("test", initiative="mixed")
        assert "Text 3." in caller.say("read my messages")
        yield SimpleNamespace(caller=caller, smtp=smtp, proxy=proxy, imap=imap, notes=notes)
        caller.hang_up()


def test_only_what_was_heard_is_marked_read(world):
    world.caller.say("next")
    world.caller.say("summarize", after=1.5)
    world.caller.say("how many")
    assert world.notes(search="SEEN") == [3]


def test_marks_and_their_undoing(world):
    caller = world.caller
    assert caller.say("flag it") == "Flagged, the message from Ann Lee."
    caller.say("mark it unread")
    assert (world.notes(search="FLAGGED"), world.notes(search="SEEN")) == ([3], [])
    caller.say("undo")
    assert (world.notes(search="FLAGGED"), world.notes(search="SEEN")) == ([3], [3])
    assert "Text 3." in caller.say("read my flagged messages")
    caller.say("undo")
    assert world.notes(search="FLAGGED") == []
    assert caller.say("undo") == "There's nothing to undo."


def test_archive_moves_on_and_undo_brings_back(world):
    caller = world.caller
    caller.say("flag", "archive")
    assert (world.notes(), world.notes("Archive")) == ([1, 2], [3])
    assert "No message is open" in caller.say("archive")
    assert "Text 2." in caller.say("next")
    assert "is back" in caller.say("undo")
    caller.say("undo")
    assert (world.notes(), world.notes(search="FLAGGED")) == ([1, 2, 3], [])
    assert "Text 3." in caller.say("read it")
    assert caller.say("how many").startswith("3 messages in all. You have 1 new message.")


def test_delete_needs_a_clear_yes_after_the_question(world):
    caller = world.caller
    assert caller.say("delete") == "Delete the message from Ann Lee, about Note 3?"
    assert "once I have finished" in caller.say("yes", after=0.5)
    caller.wait()
    caller.utter(Recognition("yes", Verdict.COMPLETE, Meaning("yes"), n_best=(Meaning("next"),)))
    assert caller.state == "confirm_delete"
    caller.utter(Recognition("no", Verdict.COMPLETE, Meaning("no"), n_best=(Meaning("yes"),)))
    assert caller.prompt.text == "All right, nothing has changed."
    caller.say("delete", "okay", "next", "yes")
    assert world.notes() == [1, 2, 3]
    caller.say("delete", "yes please")
    assert (world.notes(), world.notes(TRASH)) == ([1, 3], [2])
    assert caller.conversation.earlier_listening is None
    assert "Text 2." in caller.say("open the Papierkorb folder", "read")


def test_silence_never_deletes(world):
    world.caller.say("delete")
    while not world.caller.prompt.final:
        world.caller.wait()
    assert world.notes() == [1, 2, 3]


def test_a_reply_is_read_back_and_sent_once(world):
    caller = world.caller
    assert caller.say("reply") == "Go ahead with your reply to Ann Lee."
    assert caller.prompt.patient
    caller.say("Not this", "start over", "Yes, Tuesday suits me.", "add more")
    assert caller.say("See you at 10:30!") == (
        "It now reads: Yes, Tuesday suits me. See you at 10:30! Shall I send it?"
    )
    caller.say("yes", after=1.2)
    assert world.smtp.messages == []
    assert caller.say("yes", "yes") == "Sending to Ann Lee. You have ten seconds to undo."
    caller.say("yes", "repeat")
    caller.conversation.agent.store.outbox.collect(now=True)
    assert "can't take it back" in caller.say("undo")
    assert "nothing to undo" in caller.say("undo")  # It does not bar the way to earlier acts.
    caller.hang_up()
    (sent,) = world.smtp.messages
    assert sent["In-Reply-To"] == "<3@example.com>"
    assert "Yes, Tuesday suits me. See you at 10:30!" in sent.get_content()
    assert world.notes("Drafts") == []


@pytest.mark.parametrize("leave", ["no", "goodbye", "summarize my new mail", None])
def test_a_reply_that_does_not_go_is_kept_as_a_draft(world, leave):
    world.smtp.fault = "refuse-message"
    world.caller.say("reply", "Thank you.")
    if leave:
        assert "as a draft" in world.caller.say(leave)
    world.caller.hang_up()
    assert world.notes("Drafts") == [3]


def test_mail_that_arrives_is_announced(world):
    world.imap.append("INBOX", letter(4))
    answer = world.caller.say("read my new messages")
    assert "A new message has come from Ann Lee." in answer
    assert "Text 4." in answer


def test_mail_that_vanishes_is_not_mistaken_for_another(world):
    world.caller.say("delete")
    world.imap.select_folder("INBOX")
    world.imap.delete_messages(world.imap.search(["OR", "SUBJECT", "3", "SUBJECT", "2"]))
    world.imap.expunge()
    assert "no longer where it was" in world.caller.say("yes")
    assert "Text 1." in world.caller.say("next")
    assert (world.notes(), world.notes(TRASH)) == ([1], [])


def test_a_lost_server_is_named_and_the_call_goes_on(world):
    world.proxy.down = True
    world.proxy.drop()
    answer = world.caller.say("next")
    assert "can't reach your mail server" in answer
    assert "couldn't mark the last message as read" in answer
    world.proxy.down = False
    assert "Text 2." in world.caller.say("next")


def test_the_keypad_deletes_and_undoes(world):
    assert "Press 1 to delete it" in world.caller.press("7")
    assert "Press star to undo" in world.caller.press("1")
    assert world.notes() == [1, 2]
    world.caller.press("*")
    assert world.notes() == [1, 2, 3]


def test_a_messy_inbox_is_cleared_and_brought_back(dovecot, call, monkeypatch):
    monkeypatch.setenv("ELVIS_PASSWORD_TEST", PASSWORD)
    user, senders = clearing.fill(dovecot, 50)
    save_accounts({"test": dovecot.account(user)})
    caller = call("test")
    caller.say(*clearing.IN_BATCHES[:-1])
    assert clearing.misplaced(dovecot, user, senders) == 0
    caller.say(*["undo"] * 9)
    assert clearing.misplaced(dovecot, user, senders) == 49
    with dovecot.client(user) as imap:
        assert imap.select_folder("INBOX")[b"EXISTS"] == 50
    caller.hang_up()


def test_the_guide_s_commands_lead_to_the_listener_s_own_mail(dovecot, monkeypatch, tmp_path):
    monkeypatch.setenv("ELVIS_PASSWORD_HOME", PASSWORD)
    monkeypatch.setenv("ELVIS_CA_FILE", str(dovecot.certificates.ca_file))
    answers = f"robin@example.com\nRobin\n{dovecot.url(dovecot.new_user(letter(1)))}\nnone\n"
    assert elvis("accounts", "add", "home", typed=answers).returncode == 0
    typed = elvis("--mailbox", "home", "--text", "--db", tmp_path / "log.db", typed="next\n")
    assert "Text 1." in typed.stdout


@pytest.mark.parametrize("act", ["flag", "mark unread", "archive", "delete"])
def test_a_read_only_mailbox_says_what_it_cannot_do(call, tmp_path, act):
    caller = call(write_mail(tmp_path, ("Noah", "Hi")))
    assert caller.say("read my mail from Noah", act).startswith("I can't")


def test_a_sample_lets_a_newcomer_try_every_act_for_one_call(call):
    caller = call()
    assert "lasts only for this call" in caller.say("read my mail from Noah", "flag")
    assert "nothing really leaves" in caller.say("reply", "I will call at three.", "yes")
    assert caller.say("delete all from Kim", "yes").startswith("Deleted, 2 messages.")
    assert "is back" in caller.say("read my mail from Owen", "archive", "undo")
    assert caller.say("go to trash", "how many").startswith("2 messages in all.")
    caller.hang_up()
    caller = call()
    assert caller.say("how many").startswith("5 messages in all. You have 3 new")
    assert caller.say("undo") == "There's nothing to undo."


def test_the_trash_is_found_under_its_providers_name(world):
    world.caller.say("delete", "yes")
    for word in ("trash", "the bin"):
        assert world.caller.say("inbox", f"go to {word}").startswith(f"The {TRASH} folder.")
