"""Version 1 of three notes on an IMAP account: untold acts, the newest key, and no index."""

import shutil
from pathlib import Path
from unittest.mock import Mock

import pytest

from elvis.mail.accounts import Account
from elvis.mail.files import Memory, user_folder
from elvis.mail.search.storage import index_path
from elvis.mail.store import INBOX, Action
from elvis.mail.stores.remote.mirror import Mirror
from elvis.mail.stores.remote.pending import PendingActs


@pytest.fixture
def memory():
    shutil.copytree(Path(__file__).with_name("notes"), user_folder("data") / "mail")
    return Memory(Account("home", "imaps://robin@imap.example.com").identity)


def test_an_act_that_failed_at_a_hang_up_is_told(memory):
    pending = PendingActs(Mock(), Mock(), memory, Mock())
    pending.recall_earlier()
    (told,) = pending.take_setbacks()
    assert (told.action, told.sender, told.fate) == (Action.DELETE, "Ann Lee", "failed")


def test_only_mail_after_the_newest_key_is_new(memory):
    assert Mirror(Mock(), INBOX, memory)._backlog(["7.41", "7.42", "7.43"]) == ["7.41", "7.42"]


def test_an_index_that_was_turned_off_stays_off(memory):
    assert index_path(memory) is None
    assert index_path(Memory("another"))
