"""Questions whose answer is in an attachment, in mail just heard, or in the user's own mail."""

import pytest

from elvis.mail.search.finder import Finder
from elvis.mail.search.query import Query
from tests.rigs.letters import ME, mail, maildir, pdf

ESTIMATE = [("estimate.pdf", pdf("Estimate 12.", "Gutter repair: $490", "Total: $2,340"))]
QUOTING = "Mine are fine.\n\nOn Mon, 4 May 2026 09:12, Ana Ruiz <ana@x.example> wrote:\n> Hello."


@pytest.fixture
def box(tmp_path):
    inbox = [
        mail("Ben Hart", "Your roof", "The estimate is attached.", 8, files=ESTIMATE),
        mail("Elm Dental", "Reminder", "You have a cleaning on Thursday at 8:30 am.", 7),
        mail("Lu Park", "Book club", "Book club is on May 12. We're reading Emma. Bring wine.", 6),
        mail("Ana Ruiz", "Budget", "Hello.", 5, id="1"),
        mail("Ana Ruiz", "Re: Budget", "Can you send me your number by Tuesday noon?", 3, id="3"),
        mail("Raj Patel", "Re: Budget", "I can give up some travel.", 2, answers="3"),
        mail("Eva Moss", "Party", "The party is at the boathouse on June 16.", 1.9, id="7"),
        mail("Eva Moss", "Re: Party", "Booked! We start at 6:30 pm.", 1.8, answers="7"),
        mail("Tom Bell", "Licence", "May I buy the licence?", 1.5, id="5"),
    ]
    sent = [
        mail(ME, "Re: Budget", QUOTING, 4, "Ana Ruiz <ana@x.example>", "2", "1"),
        mail(ME, "Re: Licence", "Go ahead.", 1, "Tom Bell <tom@x.example>", "6", "5"),
        mail(ME, "Wine", "Red or white?", 1, "Lu Park <lu@x.example>"),
    ]
    return maildir(tmp_path / "mail", inbox, Sent=sent)


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("how much is the roof going to cost", "Total: $2,340"),
        ("how much is the gutter repair", "$490"),
        ("what time is the party at the boathouse", "6:30 pm"),
        ("what did I ask Lu", "Red or white?"),
        ("when am I at the dentist", "8:30 am"),
        ("when is book club and what are we reading", "May 12. We're reading Emma."),
        ("when is book club and how much does it cost", "no answer to your second question"),
        (
            "did I ever answer Tom Bell about the licence",
            "Yes. Yesterday you wrote to Tom Bell: Go",
        ),
        ("have I replied to Ana", "No. I find no reply to the message from Ana Ruiz"),
        ("did I reply to Lu about the bookclub", "Not as a reply"),
        ("did I reply to Lu", "Not as a reply, but you have written since."),
    ],
)
def test_an_answer_that_is_there_is_given_without_a_hedge(call, box, question, said):
    answer = call(box).say(question)
    assert said in answer
    assert "could not find" not in answer


def test_she_is_whoever_of_those_just_heard_wrote_of_it(call, box):
    caller = call(box)
    caller.say("read the latest from Ana", "read the message from Raj")
    assert "Ana Ruiz wrote: Can you send" in caller.say("when does she need my number by")


def test_an_attribution_is_never_quoted(call, box):
    assert "09:12" not in call(box).say("what time did Ana Ruiz say hello on Monday 4 May 2026")


def test_mail_sent_in_this_call_is_known_before_and_after_it_has_gone(call, box):
    caller = call(box)
    assert "Go ahead" in caller.say("what did I tell Tom earlier")
    (box / ".Sent/new/late").write_bytes(mail(ME, "Keys", "Under the pot.", 0, "tom@x.example"))
    assert "Under the pot" in caller.say("what did I tell Tom earlier")
    caller = call()
    caller.say("read the latest from Kim", "reply", "That is kind of you", "send it")
    assert "about to go. That is kind of you" in caller.say("did I answer Kim")


def test_an_unfinished_index_is_mentioned_only_where_it_casts_doubt(call, box, monkeypatch):
    monkeypatch.setattr(Finder, "is_whole", lambda *_: False)
    caller = call(box)
    assert "all your mail" not in caller.say("when is book club")
    unsure = caller.say("have I replied to Ana")
    assert "all your mail" in unsure
    assert not unsure.startswith("No.")


@pytest.mark.parametrize(
    ("said", "parts"),
    [
        ("when and where is lunch", ["when is lunch?", "where is lunch?"]),
        ("when's that, and where", ["when is that?", "where is that?"]),
        ("who came and what did it cost", ["who came?", "what did it cost?"]),
        ("when are Ann and Bo here", ["when are ann and bo here?"]),
    ],
)
def test_the_parts_of_a_question(said, parts):
    assert [part.text for part in Query(said, True).parts] == parts
