"""Nothing of one person's reaches another on the same server."""

import pytest

from elvis.errors import ElvisError
from elvis.mail.accounts import Account, save_accounts
from elvis.mail.contacts import AddressBook
from elvis.mail.draft_files import DraftFiles
from elvis.mail.drafts import Draft
from elvis.mail.files import Memory
from elvis.server.people import People
from elvis.server.separation import check_unused, lasting_name
from tests.rigs.letters import mail, maildir

HELLO = mail("Kim Lee", "Hello", "Nice to meet you.")


def test_accounts_that_differ_in_one_detail_keep_their_own_files():
    urls = [
        "ann@a.example",
        "Ann@a.example",
        "ann@b.example",
        "ann@a.example:1",
        "ann%40a@a.example",
    ]
    mailboxes = [*(f"imaps://{url}" for url in urls), "/mail/ann", "/mail/Ann", "/post/ann"]
    accounts = [Account("", mailbox) for mailbox in mailboxes]
    for account in accounts:
        DraftFiles(account).write(Draft(text=account.mailbox, id="same"))
    assert [DraftFiles(one).read("same").text for one in accounts] == mailboxes
    assert len({Memory(one.identity).file("cache", "x") for one in accounts}) == len(accounts)
    assert len({AddressBook(one.identity).path for one in accounts}) == len(accounts)


@pytest.mark.parametrize(
    ("ann", "bob", "fault"),
    [
        ("family", "family_bob", "overlaps the mailbox of ann"),
        ("family", "shouted", "overlaps"),
        ("{}/a", "{}/a/.Bob", "overlaps"),
        ("{}/a/.Bob", "{}/a", "overlaps"),
        ("{}/c,{}/a", "{}/c,{}/b", "overlaps"),
        ("{}/a,imaps://ann@localhost:1", "{}/b,imaps://bob@localhost:1", "ELVIS_PASSWORD"),
        ("{}/a", "{}/b,{}/c", None),
        ("{}/a", "{}/a", None),
        ("inbox1", "inbox1", None),
    ],
)
def test_a_newcomer_gets_no_part_of_anothers_mailbox(tmp_path, ann, bob, fault):
    logins = {"family": "us@localhost:1/INBOX", "family_bob": "us@localhost:1/Bob"}
    logins["shouted"] = "US@localhost:1/Bob"
    save_accounts({name: Account(name, f"imaps://{login}") for name, login in logins.items()})
    for name in "abc":
        maildir(tmp_path / name, [HELLO], Bob=[HELLO])
    ann, bob = (name.replace("{}", str(tmp_path)) for name in (ann, bob))
    People().add("ann", ann, "481592", "token")
    if fault:
        with pytest.raises(ElvisError, match=fault):
            lasting_name(bob)
    else:
        assert lasting_name(bob) == bob


def test_an_accounts_name_cannot_pass_to_another_while_somebody_hears_it():
    People().add("ann", "home,work", "481592", "token")
    check_unused("club")
    with pytest.raises(ElvisError, match="ann hears the account 'work'"):
        check_unused("work")
