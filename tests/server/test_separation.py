"""Nothing of one person's reaches another on the same server."""

import json
from contextlib import contextmanager

import pytest
from websockets.sync.client import connect

from elvis.apps.mail.profile import ProfileFile
from elvis.errors import ElvisError
from elvis.mail.accounts import Account, save_accounts
from elvis.mail.contacts import AddressBook
from elvis.mail.draft_files import DraftFiles
from elvis.mail.drafts import Draft
from elvis.mail.files import Memory
from elvis.server.people import People
from elvis.server.separation import check_unused, lasting_name
from tests.rigs.letters import mail, maildir
from tests.rigs.server import until

HELLO = mail("Kim Lee", "Hello", "Nice to meet you.")
QUESTIONS = (
    "what drafts do I have",
    "who are my contacts",
    "what are you watching for",
    "what's the door code",
)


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


@contextmanager
def typed_call(server, token):
    """Gives a function that types requests, and returns all that ELVIS has shown in the call."""
    url, shown = f"ws://127.0.0.1:{server.port('browser')}/call", []
    logged = server.next_call()

    def prompt():
        while isinstance(frame := socket.recv(120), bytes) or "sentences" not in json.loads(frame):
            pass
        return json.loads(frame)["text"]

    def say(*requests):
        for request in requests:
            socket.send(json.dumps({"type": "text", "text": request}))
            shown.append(prompt())
        return " ".join(shown)

    with connect(url, subprotocols=["elvis", token], proxy=None, max_queue=None) as socket:
        socket.send(json.dumps({"type": "voice", "off": True}))
        shown.append(prompt())
        yield say
    until(lambda: logged()["ending"])


@pytest.mark.parametrize("is_sample", [False, True])
def test_what_one_caller_leaves_reaches_no_other(server, tmp_path, monkeypatch, is_sample):
    """Bob's message has the same file name and Message-ID as Ann's."""
    monkeypatch.setenv("ELVIS_HOME", str(server.db.parent))
    people, boxes = People(), {}
    for name, code in (("ann", "4471"), ("bob", "9028")):
        letter = mail("Kim Lee", "Door", f"Your door code is {code}.", id="same")
        boxes[name] = "inbox1" if is_sample else str(maildir(tmp_path / name, [letter, HELLO]))
        people.add(name, boxes[name], "481592", name)
    try:
        with typed_call(server, "ann") as say:
            say("add Zelda Quill at zelda@x.example to my contacts", "yes")
            say("tell me when Ottoline writes", "faster", "what's the door code")
            say("email Kim", "The merger is secret.", "save it")
            hers = say(*QUESTIONS, "read all my messages")
        with typed_call(server, "bob") as say:
            his = say(*QUESTIONS)
    finally:
        for name in boxes:
            people.remove(people.named(name))
    secrets = ["Zelda", "Ottoline", "merger", *["4471"] * (not is_sample)]
    assert [each for each in secrets if each in hers] == secrets
    assert [each for each in secrets if each in his] == []
    assert "no drafts" in his
    if not is_sample:
        assert "9028" in his
        kept, untouched = (ProfileFile(Memory(boxes[name])).read() for name in ("ann", "bob"))
        assert (kept.manner.speed > 1, len(kept.watches), bool(kept.bookmark)) == (True, 1, True)
        assert (untouched.manner.speed, untouched.watches, untouched.bookmark) == (1, (), None)
