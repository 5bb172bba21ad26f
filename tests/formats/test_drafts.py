import shutil
from pathlib import Path

from elvis.mail.accounts import Account
from elvis.mail.drafts import Draft
from elvis.mail.files import user_folder, write_private
from elvis.mail.outbox import Outbox
from elvis.server.people import People


def test_drafts_of_both_versions_and_their_notes_open_whole(tmp_path, monkeypatch):
    monkeypatch.setenv("ELVIS_HOME", str(tmp_path))
    shutil.copytree(Path(__file__).with_name("drafts") / "data", tmp_path / "data")
    mailbox, smtp = "imaps://robin@imap.example.com", "smtps://smtp.example.com"
    waiting = Outbox(Account("home", mailbox, "robin@example.com", "", smtp), None, None).waiting()
    assert [(one.to, one.subject, one.text, one.in_reply_to) for one in waiting] == [
        (("ann@example.com",), "Re: Plans", "Très bien.", "<1@example.com>")
    ] * 2
    assert {(one.answers, one.may_have_gone) for one in waiting} == {
        ("", True),
        ("Inbox:7.1", True),
    }
    assert Outbox(Account("work", f"{mailbox}:1", "rh@example.org"), None, None).waiting() == []


def test_a_draft_of_version_1_with_no_sender_is_offered_to_nobody_where_several_people_call():
    draft = user_folder("data") / "drafts" / "2026-03-01-090000-0a1b2c3d.eml"
    write_private(draft, b"X-Elvis-Format: 1\nTo: ann@example.com\n\nPrivate.\n")
    People().add("bob", "inbox1", "481592", "token")
    assert Outbox(Account("", "/mail/bob"), None, None).waiting() == []
    (user_folder("config") / "people.db").unlink()
    assert Outbox(Account("", "/mail/own"), None, None).waiting()[0].text == "Private."


def test_two_peoples_drafts_with_one_id_leave_each_other_alone():
    ann, bob = (Outbox(Account("", f"/mail/{name}"), None, None) for name in ("ann", "bob"))
    ann.keep(Draft(text="Hers.", id="same"))
    bob.keep(his := Draft(text="His.", id="same"))
    bob.discard(his)
    ann.close()
    assert [draft.text for draft in ann.waiting()] == ["Hers."]
