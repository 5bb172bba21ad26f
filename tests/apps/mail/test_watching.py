import mailbox
import time
from contextlib import closing

import pytest

from elvis import Elvis
from elvis.apps.mail import watches
from elvis.mail.accounts import save_accounts
from elvis.options import CallOptions
from elvis.sessions import SessionFactory
from tests.conftest import need
from tests.rigs.caller import Caller
from tests.rigs.dovecot import PASSWORD, PROGRAM, running_dovecot
from tests.rigs.letters import mail, maildir

KIM = "Kim Larsen"


@pytest.fixture
def box(tmp_path):
    old = [mail(KIM, "Lunch", "One. Two. Three."), mail("Noah Reed", "Roof", "It leaks.", days=2)]
    return maildir(tmp_path / "mail", old)


def deliver(box, sender, subject="Surprise", text="Secret.", **headers):
    mailbox.Maildir(box).add(mail(sender, subject, text, days=0, **headers))


def alert(caller):
    """What ELVIS says unprompted now, without any hint."""
    return caller.wait().partition(" To hear")[0] if caller.conversation.has_notice() else None


def ask(caller, *texts):
    caller.say(*texts)
    caller._listen()
    return caller.prompt.text


@pytest.mark.parametrize(
    ("request_", "message", "said"),
    [
        ("tell me when Kim writes", [KIM], "Kim Larsen has written."),
        ("give me a shout when Kim emails me", [KIM], "Kim Larsen has written."),
        ("let me know if Zelda writes", ["Zelda Fitz"], "Zelda has written."),
        ("next|tell me when she replies", [KIM], "Kim Larsen has written."),
        ("tell me when someone new writes", ["Zelda Fitz"], "Someone new has written."),
        (
            "tell me when mail about the budget comes",
            [KIM, "Re: Budgets"],
            "A new message has come about budget.",
        ),
        (
            "tell me when Kim writes about the visa",
            [KIM, "News", "Your visa is ready."],
            "Kim Larsen has written about visa.",
        ),
    ],
)
def test_an_alert_says_what_was_asked_for_and_no_more(call, box, request_, message, said):
    caller = call(box)
    assert ask(caller, *request_.split("|")).startswith("I'll tell you when")
    deliver(box, "Noah Reed")
    assert alert(caller) is None
    deliver(box, *message)
    assert alert(caller) == said
    assert alert(caller) is None
    assert message[-1].removeprefix("Re: ") in caller.say("read it")


def test_a_reply_is_awaited_from_whoever_was_just_written_to(call):
    said = call().say("next", "email Noah that I agree", "yes", "tell me when he replies")
    assert said.startswith("I'll tell you when Noah")
    assert "only for this call" in said


def test_a_namesake_is_not_taken_for_the_person(call, box):
    ask(caller := call(box), "tell me when Kim writes")
    deliver(box, "Kim Baker <baker@x.example>")
    assert alert(caller) is None
    deliver(box, f"{KIM} <kim@elsewhere.example>")
    assert "can't be sure who sent it" in alert(caller)


def test_an_alert_waits_for_an_open_question_and_keeps_the_place(call, box):
    caller = call(box)
    ask(caller, "tell me when new mail comes", "next", "delete")
    deliver(box, "Noah Reed")
    assert alert(caller) is None
    caller.say("no", "read it")
    caller.say("stop", after=[s.text for s in caller.prompt.sentences].index("Two."))
    deliver(box, "Noah Reed", "Again")
    assert alert(caller) == "A new message has come."
    assert "If you mean the open message, from Kim Larsen" in caller.say("archive it")
    assert caller.say("go on").startswith("Two. Three.")


def test_what_came_between_calls_is_told_until_it_has_been_heard(call, box):
    (first := call(box)).say("tell me when Kim writes")
    first.hang_up()
    deliver(box, KIM)
    greetings = []
    for heard in (1, None, None):
        greetings.append((caller := call(box)).prompt.text)
        caller.hang_up(after=heard)
    assert ["Kim Larsen has written." in text for text in greetings] == [True, True, False]


def test_watches_are_listed_and_cancelled_across_calls(call, box):
    one, other = call(box), call(box)
    one.say("tell me when Kim writes")
    other.say("tell me when Zelda writes", "watch for mail about the visa")
    assert "already" in other.say("tell me when Kim writes")
    all_three = "mail from Kim Larsen, for mail from Zelda, and for mail about visa."
    assert one.say("what are you watching for") == f"I'm watching for {all_three}"
    assert "Name the one" in one.say("stop watching")
    assert one.say("stop watching for Noah").startswith("I have no such alert.")
    assert one.say("stop watching for Zelda") == "I've stopped watching for mail from Zelda."
    assert (
        one.say("drop the alert about the visa", "yes")
        == "I've stopped watching for mail about visa."
    )
    assert "stopped" in other.say("tell me when Noah writes", "undo")
    assert other.say("cancel all alerts") == "I've stopped watching for mail from Kim Larsen."
    assert call(box).say("list my alerts") == "I'm not watching for anything."


def test_a_request_that_the_caller_had_not_finished_leaves_no_watch(call, box):
    caller = call(box)
    caller.say("tell me when Kim writes")
    caller.say("tell me when Kim writes about the visa", amends=True)
    assert caller.say("list my alerts") == "I'm watching for mail from Kim Larsen about visa."


@pytest.mark.parametrize("words", ["tell me when she replies", "tell me when my boss writes"])
def test_elvis_does_not_guess_whom_to_watch_for(call, box, words):
    assert call(box).say(words).startswith("I don't know who you mean.")


def test_old_mail_beyond_what_a_watch_keeps_is_never_told(call, box, monkeypatch):
    monkeypatch.setattr(watches, "_MAX_KNOWN", 1)
    ask(caller := call(box), "tell me when new mail comes")
    assert alert(caller) is None
    deliver(box, KIM)
    assert alert(caller) == "A new message has come."


def test_asleep_the_lookout_wakes_a_call_that_says_only_the_alert(box, tmp_path):
    options = CallOptions(mailbox=str(box), db=tmp_path / "log.db")
    with SessionFactory(options) as factory, factory.lookout() as lookout:
        caller = Caller(factory.connect(line="microphone", greets=False))
        assert not caller.prompt.sentences
        caller.say("faster", "tell me when Kim writes")
        caller.hang_up()
        deliver(box, "Noah Reed")
        assert (lookout.has_news(), factory.manner().speed) == (False, 1.2)
        deliver(box, KIM)
        assert lookout.has_news()
        caller = Caller(factory.connect(line="microphone", greets=False))
        assert caller.prompt.text == "Kim Larsen has written."
        assert (caller.wait(), caller.prompt.final, lookout.has_news()) == ("", True, False)
        caller.hang_up()
        assert "4 new messages" in Caller(factory.connect(line="text")).prompt.text


def test_a_python_call_gets_the_alert_as_a_turn(box, tmp_path):
    with Elvis(mailbox=box, db=tmp_path / "log.db") as system, system.call() as call:
        assert call.say("tell me when Kim writes").slots == {"sender": "Kim"}
        assert call.news() is None
        deliver(box, KIM)
        assert call.news(30).text == call.turns[-1].text


def test_the_lookout_sees_mail_come_to_a_real_server(call, monkeypatch):
    need(PROGRAM, "Dovecot")
    monkeypatch.setenv("ELVIS_PASSWORD_TEST", PASSWORD)
    with running_dovecot() as dovecot:
        user = dovecot.new_user(mail(KIM, "Lunch", "One."))
        save_accounts({"test": dovecot.account(user)})
        (caller := call("test")).say("tell me when Kim writes")
        caller.hang_up()
        with closing(watches.MailLookout("test")) as lookout, dovecot.client(user) as imap:
            assert not lookout.has_news()
            imap.append("INBOX", mail(KIM, "Again", "Two.", days=0))
            assert any(lookout.has_news() or time.sleep(0.05) for _ in range(1200))
            caller = call("test")
            assert "Kim Larsen has written." in caller.prompt.text
            caller.hang_up()
            assert not lookout.has_news()


def test_a_topic_stays_out_of_the_log_of_private_mail(box, tmp_path):
    with Elvis(mailbox=box, db=tmp_path / "log.db", strategy="understanding=grammar") as system:
        system.call().say("tell me when mail about the biopsy comes")
        with system.call() as call:
            assert "biopsy" in call.say("list my alerts").text
            assert call.say("delete the messages about divorce").intent == "delete"
            assert call.say("read my messages from Kim")
    logged = b"".join(path.read_bytes() for path in tmp_path.glob("log.db*"))
    assert [word in logged for word in (b"biopsy", b"divorce", b"Lunch")] == [False, False, True]
