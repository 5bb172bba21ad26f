"""Two accounts in one call: "home" is a Maildir, and "work" is on a server. Each can send."""

from contextlib import ExitStack
from dataclasses import replace
from types import SimpleNamespace

import pytest

from elvis.errors import ElvisError
from elvis.mail.accounts import Account, save_accounts
from elvis.mail.contacts import AddressBook, Contact
from elvis.mail.search import storage
from elvis.mail.stores import memory_of, open_store, several, split
from tests.rigs.dovecot import PASSWORD
from tests.rigs.mail import letter, make_maildir
from tests.rigs.proxy import Proxy, serving
from tests.rigs.smtp import running_smtp


def written_by(name, number, body=None, extra=""):
    sender = f"{name} <{name.split()[0].lower()}@".encode()
    return letter(number, body, extra).replace(b"Ann Lee <ann@", sender)


@pytest.fixture
def both(dovecot, system, tmp_path, monkeypatch):
    for name in ("HOME", "WORK"):
        monkeypatch.setenv(f"ELVIS_PASSWORD_{name}", PASSWORD)
    monkeypatch.setattr(storage.Background, "start", lambda *_: None)
    everyone = "To: robin@home.example, robin@work.example, owen@example.com\n"
    maildir = make_maildir(
        tmp_path / "mail", written_by("Kim Parker", 1, "The plumber comes on Friday."), letter(3)
    )
    user = dovecot.new_user(written_by("Kim Parker", 2, extra=everyone), letter(4, "The budget."))
    with ExitStack() as stack:
        smtp = stack.enter_context(running_smtp(dovecot.certificates))
        proxy = stack.enter_context(serving(Proxy(dovecot.port)))
        work = dovecot.account(user, smtp.url, proxy.port)
        work = replace(work, name="work", address="robin@work.example", signature="Robin at work")
        work = replace(work, timeout=60)  # A busy machine must not pass for a lost network.
        home = Account("home", str(maildir), "robin@home.example", "Robin", smtp.url, work.ca_file)
        save_accounts({"home": home, "work": work})

        def call():
            return stack.enter_context(system.call(["home", "work"]))

        yield SimpleNamespace(
            call=call, server=dovecot, smtp=smtp, proxy=proxy, home=home, work=work
        )


def say(call, *turns):
    return [call.say(words).text for words in turns][-1]


def test_together_and_by_name(both):
    call = both.call()
    assert "4 new messages" in call.greeting.text
    assert "Home: 2 new, and 2 messages in all. Work: 2 new" in say(
        call, "how many in each account"
    )
    assert "2 messages from Kim Parker" in say(call, "read my messages from Kim")
    assert "In home. About: Note 1" in say(call, "next")
    assert "The budget." in say(call, "read my new work mail")
    assert "In your home account: You have 1 new message" in say(call, "switch to home")
    reply = call.say("has Kim sent me anything on my work account")
    assert reply.slots["account"] == "work"
    assert "1 message from Kim Parker in your work account" in reply.text
    assert "no school account" in say(call, "switch to my school account")
    assert "All accounts. You have 1 new message" in say(call, "all accounts")


@pytest.mark.parametrize(
    ("turns", "sender"),
    [
        (["read the latest one", "reply saying fine"], "work"),
        (["read the oldest one", "reply saying fine"], "home"),
        (["read the latest one", "forward it to Kim"], "work"),
        (["read the latest one", "reply saying fine", "send it from my home account"], "home"),
        (["read the latest one", "reply from my home account saying fine"], "home"),
        (["email Kim saying I left my work account"], "home"),
        (["email Kim from my work account saying fine"], "work"),
        (["switch to work", "email Kim saying fine"], "work"),
    ],
)
def test_mail_leaves_from_the_account_that_elvis_names(both, turns, sender):
    call = both.call()
    assert f"From your {sender} account." in say(call, *turns)
    say(call, "yes", "goodbye")
    (sent,) = both.smtp.messages
    assert sent["From"].addresses[0].addr_spec == f"robin@{sender}.example"
    assert ("Robin at work" in sent.get_body().get_content()) == (sender == "work")
    assert "draft" not in both.call().greeting.text


def test_reply_all_copies_none_of_the_users_addresses(both):
    say(both.call(), "read my work mail from Kim", "reply all saying fine", "yes", "goodbye")
    assert sorted(both.smtp.recipients) == ["kim@example.com", "owen@example.com"]


def test_a_draft_keeps_its_account_until_the_next_call(both):
    say(both.call(), "read the latest one", "reply saying fine", "save it", "goodbye")
    call = both.call()
    assert "From your work account." in say(call, "open my draft", "read it back")
    say(call, "yes", "goodbye")
    with both.server.client(both.work.imap.user) as other:
        other.select_folder("INBOX")
        assert other.search("ANSWERED") == [2]


def test_one_undo_takes_back_an_act_in_both_accounts_also_in_a_later_call(both):
    call = both.call()
    say(call, "read the latest one", "flag it", "back to the inbox")
    assert "Archived, 2 messages" in say(call, "archive all from Kim", "yes")
    call.hang_up()
    call = both.call()
    assert "Undone: 2 messages are back" in say(call, "undo", "yes")
    assert "Undone: the message from Ann Lee" in say(call, "undo", "yes")


def test_search_and_contacts_span_the_accounts_and_go_with_either(both):
    AddressBook(both.work.identity).change(lambda e: e.adding([Contact("Zoe Hart", "z@a.example")]))
    call = both.call()
    assert "z@a.example" in say(call, "what is Zoe's email address")
    assert "Note 1" in say(call, "find the email that mentions the plumber")
    assert "Note 4" in say(call, "find the email that mentions the budget")
    call.hang_up()
    index = storage.index_path(memory_of("home,work"))
    assert index.exists()
    memory_of("work").forget()
    assert not index.exists()
    storage.allow_index(memory_of("work"), False)
    assert storage.index_path(memory_of("home,work")) is None


@pytest.mark.parametrize("from_the_start", [True, False])
def test_an_account_that_is_down_is_named_and_spares_the_other(both, monkeypatch, from_the_start):
    monkeypatch.setattr(several, "RETRY", 0.05)
    both.proxy.down = from_the_start
    call = both.call()
    both.proxy.down = True
    both.proxy.drop()
    said = call.greeting.text + say(call, "how many messages from Kim")
    assert "can't reach your work account" in said
    assert "1 message from Kim Parker. That leaves out your work account." in said
    assert "plumber" in say(call, "read it")
    both.proxy.down = False
    assert "I can reach your work account again" in call.news(30).text
    assert "The budget." in say(call, "read the latest message in my work account")


def test_with_one_account_another_is_not_dropped_silently(call):
    caller = call("inbox1")
    for words in ("read my messages from Kim", "reply saying fine"):
        caller.say(words)
    assert "no work account. So I changed nothing" in caller.say("send it from my work account")


def test_names_may_hold_commas(tmp_path):
    odd = str(make_maildir(tmp_path / "Lee, Ann", letter(1)))
    url = "imaps://ann@127.0.0.1/One,Two"
    assert split(f"{odd},{url},inbox1, inbox2") == [odd, url, "inbox1", "inbox2"]
    for name, cause in [
        (f"{odd},inbox1", "sample"),
        (f"{odd},{odd}/", "same"),
        (f"{odd},x", "'x'"),
    ]:
        with pytest.raises(ElvisError, match=cause):
            open_store(name)


def test_reply_all_spares_the_user_of_a_mailbox_that_has_no_account(call, tmp_path):
    lists = ["robin@a.example", "owen@a.example, robin@a.example", "robin@a.example, zoe@a.example"]
    make_maildir(tmp_path, *(letter(n, extra=f"To: {to}\n") for n, to in enumerate(lists)))
    caller = call(str(tmp_path))
    caller.say("read the latest one")
    said = caller.say("reply all saying fine")
    assert ("zoe@a.example" in said, "robin@a.example" in said) == (True, False)
