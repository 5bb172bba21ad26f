"""After every turn of random calls the mailbox is as ELVIS said, and planted bugs are noticed."""

import pytest

from elvis.mail.stores import identity
from elvis.mail.stores.history import ActHistory
from elvis.mail.stores.imap.changes import ImapChange
from elvis.mail.stores.mailstore import MailStore
from tests.rigs.random_calls import Mismatch, play


@pytest.mark.parametrize(
    ("kind", "steps"), [("Maildir", 150), ("Yahoo", 70), ("no MOVE", 70), ("distant", 50)]
)
def test_the_mailbox_is_as_elvis_said(kind, steps, tmp_path, dovecot):
    counts = play(kind, 1, steps, tmp_path, dovecot)
    assert counts["acts"] >= steps / 15
    assert counts["undos"]
    assert kind == "Maildir" or counts["stalls"] + counts["drops"] > 1


def stale_marks(store, envelopes):
    return envelopes


def ids_not_followed(history, folder, keys):
    pass


def paired_by_place(traces, heads):
    return [head.key for head in heads][::-1]


def no_look_after_a_lost_answer(change, uids, order, look):
    change._connection.run_once(lambda client: change._send(order, uids, client))
    return uids


@pytest.mark.parametrize(
    ("kind", "owner", "name", "bug"),
    [
        ("Maildir", MailStore, "fresh", stale_marks),
        ("Dovecot", ActHistory, "follow", ids_not_followed),
        ("Yahoo", identity, "paired", paired_by_place),
        ("Dovecot", ImapChange, "_insist", no_look_after_a_lost_answer),
    ],
)
def test_a_planted_bug_is_found(kind, owner, name, bug, tmp_path, dovecot, monkeypatch):
    monkeypatch.setattr(owner, name, bug)
    with pytest.raises(Mismatch):
        play(kind, 1, 2000, tmp_path, dovecot)
