"""A Maildir's layouts, and what other programs do to its files."""

import shutil
import subprocess
import time
from contextlib import closing

import pytest

from elvis.mail.store import INBOX, Action, Place
from elvis.mail.stores import maildir, open_store
from tests.conftest import need
from tests.rigs.dovecot import PASSWORD
from tests.rigs.mail import counts, letter, make_maildir, subjects

MBSYNC = """
IMAPStore far
Host 127.0.0.1
Port {port}
User {user}
Pass {password}
SSLType None
AuthMechs LOGIN

MaildirStore near
Path {root}/
Inbox {root}/INBOX
SubFolders Verbatim

Channel all
Far :far:
Near :near:
Patterns *
Create Both
Expunge Both
SyncState *
"""


@pytest.mark.parametrize("mark", ":;!")
def test_follows_another_programs_rename_and_keeps_its_flags(tmp_path, mark):
    make_maildir(tmp_path, letter(1))
    store = open_store(str(tmp_path))
    (only,) = store.envelopes(INBOX)
    (tmp_path / "new/0.host").rename(tmp_path / f"cur/0.host{mark}2,Ra")
    store.mark_heard(only)
    assert [path.name for path in (tmp_path / "cur").iterdir()] == [f"0.host{mark}2,RSa"]


def test_move_overwrites_nothing(tmp_path):
    make_maildir(tmp_path, letter(1))
    trash = make_maildir(tmp_path / ".Trash")
    (trash / "new/0.host").write_bytes(letter(2))
    store = open_store(str(tmp_path))
    store.act(Action.DELETE, store.envelopes(INBOX))
    assert subjects(store, "Trash") == ["Note 2", "Note 1"]


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        (["", ".Work.Plans", ".Pl&AOQ-ne"], ["Inbox", "Pläne", "Plans"]),
        (["", ".Home.Plans", ".Work.Plans"], ["Inbox", "Home/Plans", "Work/Plans"]),
        (["INBOX", "Sent"], ["Inbox", "Sent"]),
        (["INBOX", "Work/Trash", "[Gmail]/Bin"], ["Inbox", "Work/Trash", "Bin"]),
    ],
)
def test_folder_names(tmp_path, paths, names):
    for path in paths:
        make_maildir(tmp_path / path, letter(1))
    assert open_store(str(tmp_path)).folders() == names


@pytest.mark.parametrize(
    ("paths", "named", "archive"),
    [
        (["INBOX", "Archive"], "INBOX", "Archive"),
        (["INBOX", "Archive", "INBOX/.Archive"], "INBOX", "Archive"),
        (["INBOX", "[Gmail]/All Mail"], "INBOX", "[Gmail]/All Mail"),
        (["INBOX", "INBOX/.Work"], "INBOX", "INBOX/.Archive"),
        (["Mail", "Mail/.Work", "Mail/.Archive"], "Mail/.Work", "Mail/.Archive"),
        (["ann", "bob", "Archive"], "ann", "ann/.Archive"),
    ],
)
def test_one_folder_of_a_tree_archives_within_that_tree(tmp_path, paths, named, archive):
    for path in paths:
        make_maildir(tmp_path / path, *[letter(1)] * (path == named))
    store = open_store(str(tmp_path / named))
    store.act(Action.ARCHIVE, store.envelopes(store.home))
    assert list(tmp_path.rglob("0.host")) == [tmp_path / archive / "new/0.host"]


@pytest.mark.parametrize("named", ["Sync", "Sync/INBOX"])
def test_mbsync_carries_an_archiving_and_its_undoing_to_the_server(dovecot, tmp_path, named):
    def sync():
        subprocess.run(["mbsync", "-qq", "-c", config, "-a"], check=True, timeout=60)
        with dovecot.client(user) as client:
            return [client.select_folder(name)[b"EXISTS"] for name in ("INBOX", "Archive")]

    need(shutil.which("mbsync"), "mbsync, from Debian's isync")
    user, config = dovecot.new_user(letter(1), letter(2), letter(3)), tmp_path / "mbsyncrc"
    with dovecot.client(user) as client:
        client.create_folder("Archive")
    (root := tmp_path / "Sync").mkdir()
    config.write_text(
        MBSYNC.format(port=dovecot.plain_port, user=user, password=PASSWORD, root=root)
    )
    assert sync() == [3, 0]
    with closing(open_store(str(tmp_path / named))) as store:
        store.act(Action.ARCHIVE, store.envelopes(INBOX)[:2])
    assert sync() == [1, 2]
    with closing(open_store(str(tmp_path / named))) as store:
        assert counts(store.undo()) == {"changed": 2}
    assert sync() == [3, 0]


def test_undo_finds_a_file_under_any_new_name_but_takes_no_older_copy(tmp_path, monkeypatch):
    make_maildir(tmp_path, letter(1), letter(2))
    trash = make_maildir(tmp_path / ".Trash")
    (trash / "cur/older:2,").write_bytes(letter(2))
    monkeypatch.setattr(maildir, "_CLOCK_TICK", 0)
    store = open_store(str(tmp_path))
    store.act(Action.DELETE, store.envelopes(INBOX))
    (trash / "new/1.host").unlink()
    time.sleep(0.02)  # A file's times come from a coarser clock.
    (trash / "new/0.host").rename(trash / "cur/fetched-again:2,")
    assert counts(store.undo()) == {"changed": 1, "gone": 1}
    assert (subjects(store), subjects(store, store.places()[Place.TRASH])) == (
        ["Note 1"],
        ["Note 2"],
    )
