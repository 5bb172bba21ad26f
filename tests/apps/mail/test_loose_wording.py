"""Requests that lean on the call and the mail: exceptions, descriptions, pronouns and ellipses."""

import pytest

from elvis.mail.search import models
from tests.rigs.letters import ME, mail, maildir

BULK = {"List_Unsubscribe": "<mailto:stop@daily.example>", "Precedence": "bulk"}
BOTH = f"{ME}, Tom Roy <tom@x.example>"


@pytest.fixture
def box(tmp_path):
    daily = "Daily Brew <news@daily.example>"
    inbox = [
        *(mail(daily, f"Issue {days}", "Markets rose.", days, **BULK) for days in (0, 3, 4)),
        mail("City Power <billing@power.example>", "Your May bill", "It is 83 dollars.", 1),
        mail("Maple Dental", "Reminder", "Come on June 5. Call us on 415-555-0177.", 2),
        mail("Ana Ruiz", "Budget", "Is 6,000 enough?", 6, BOTH, id="1"),
        mail("Tom Roy", "Re: Budget", "It is too little.", 5, id="2", answers="1"),
        mail(
            "Tom Walsh <tw@x.example>",
            "Lease",
            "See the file.",
            7,
            files=[("a.txt", b"Pets are allowed.")],
        ),
    ]
    return maildir(tmp_path / "mail", inbox, Receipts=[])


@pytest.mark.parametrize(
    ("turns", "said"),
    [
        ("bin the Daily Brew ones but not today's", "Delete the other 2 messages from Daily Brew?"),
        ("archive the newsletters except the latest one", "the newest one. Archive the other 2"),
        ("read everything except the newsletters", "5 messages, leaving out newsletters."),
        ("read the one from Ana|archive the emails I've already read", "message from Ana Ruiz"),
        ("move the power bill to receipts", "about Your May bill, to the Receipts folder?"),
        ("delete the shopping list", "Sorry|could not find"),
        ("read the first one|delete it tomorrow", "can't do that later"),
        ("read the one from the dentist", "Come on June 5"),
        ("what's the dentist's phone number", "Maple Dental wrote: Call us on 415-555-0177."),
        ("read the first one|delete everything they've sent", "Delete 3 messages from Daily"),
        ("archive all from Ana|yes|same for Maple Dental", "Archive the message from Maple"),
        ("delete all from Daily Brew|yes, get rid of them", "Deleted, 3 messages."),
        ("delete all from Daily Brew|yes, this one", "?"),
        ("delete all from Daily Brew|no, hang on", "nothing has changed"),
        ("delete all from Daily Brew|move the power bill to receipts", "to the Receipts folder?"),
        ("read the one from Ana|who else got that", "Tom Roy"),
        ("read the one from Ana|and what did Tom think", "It is too little."),
        ("anything from Ana|who sent it", "It's from Ana Ruiz."),
        ("which emails have attachments", "1 message with an attachment. From Tom Walsh."),
        ("what's important|how many haven't I read", "8 unread messages."),
        ("what's Zed's address|how many emails did Ana send me", "1 message from Ana Ruiz."),
        ("email Ana tomorrow morning saying it is done", "It is done. I can't send it later"),
        ("email Ana not Tom that it is done", "to Ana Ruiz, at ana@x.example. It is done."),
        ("read the one from Ana|forward this to Tom Roy as an attachment", "I can't change"),
        ("read the first one|unsubscribe|no|list my drafts", "You have no drafts."),
    ],
)
def test_every_detail_is_served_or_declined(call, box, turns, said):
    answer = call(box).say(*turns.split("|"))
    assert any(words in answer for words in said.split("|")), answer


@pytest.mark.parametrize(
    ("words", "said"),
    [("when is it", "When: "), ("where is it held", "Where: "), ("I can't attend", "Declined")],
)
def test_an_invitation_is_asked_about_and_answered(call, words, said):
    assert said in call("practice").say("read the one from Noah", words)


def test_a_question_that_may_not_be_about_mail_starts_no_download(call, box, monkeypatch):
    monkeypatch.setattr(models, "at_hand", lambda: False)
    monkeypatch.setattr(models, "loaded", lambda *_: pytest.fail("A model was asked for."))
    assert "could not find" in call(box).say("what's my blood type")
