"""Which message an answer comes from, and how sure it sounds."""

from contextlib import closing

import pytest

from elvis.mail.search.finder import Finder
from elvis.mail.search.query import Query
from elvis.mail.store import INBOX
from elvis.mail.stores import open_store
from tests.rigs.letters import mail, maildir


def test_the_latest_of_many_like_notices_answers_unless_another_is_named(call, tmp_path):
    def bill(text, days):
        return mail("Power Co", "Your bill", f"Your electricity bill {text}.", days)

    old = [bill(f"is {100 + month} dollars", 30 * month) for month in range(1, 20)]
    old.append(bill("for the cottage is 55 dollars", 45))
    box = maildir(tmp_path / "mail", [bill("is 142.60 dollars, due on January 20", 1)], Archive=old)
    assert "142.60" in call(box).say("how much is the electricity bill")
    assert "55 dollars" in call(box).say("how much is the electricity bill for the cottage")


@pytest.mark.parametrize(
    ("question", "is_sure"),
    [
        ("what time is the sales meeting", True),
        ("what time is the baby shower", False),
        ("how much is the book about bridges", True),
        ("who is the publisher of the book about bridges", False),
    ],
)
def test_a_quotation_is_doubted_if_it_lacks_a_thing_or_figure_that_was_asked_for(
    call, tmp_path, question, is_sure
):
    inbox = [
        mail("Mia", "Sales meeting", "We will hold a sales meeting each day. It starts at 9:30."),
        mail("Bo", "Visit", "We are in town this weekend for the baby shower."),
        mail("Tom", "Reading", "I recommend Eva Stone's book about bridges, at $25."),
    ]
    said = call(maildir(tmp_path / "mail", inbox)).say(question)
    assert "wrote:" in said
    assert ("could not find" not in said) == is_sure


def test_a_question_can_keep_to_one_of_several_accounts(tmp_path):
    codes = {"home": "1111", "work": "2222"}
    for name, code in codes.items():
        maildir(tmp_path / name, [mail("Porter", name, f"Your door code is {code}.")])
    with closing(open_store(f"{tmp_path}/home,{tmp_path}/work")) as store:
        finder = Finder(store)
        finder.catch_up(INBOX, store.envelopes(INBOX), [INBOX])
        for name, code in codes.items():
            found = finder.ask(Query("what is the door code", True, folders=(INBOX,), account=name))
            assert [answer.quote for answer in found] == [(f"Your door code is {code}.",)]


def test_triage_marks_what_it_had_no_time_to_read(tmp_path, monkeypatch):
    monkeypatch.setattr("elvis.mail.search.finder._SERVER_SECONDS", -1)
    box = maildir(tmp_path / "mail", [mail("Raj Patel", "Budget", "Could you call me?")])
    with closing(open_store(str(box))) as store:
        assert [each.unexamined for each in Finder(store).triage(store.envelopes(INBOX))] == [True]
