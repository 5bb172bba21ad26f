"""Which message an answer comes from, and how sure it sounds."""

from tests.rigs.letters import mail, maildir


def test_the_latest_of_many_like_notices_answers_unless_another_is_named(call, tmp_path):
    def bill(text, days):
        return mail("Power Co", "Your bill", f"Your electricity bill {text}.", days)

    old = [bill(f"is {100 + month} dollars", 30 * month) for month in range(1, 20)]
    old.append(bill("for the cottage is 55 dollars", 45))
    box = maildir(tmp_path / "mail", [bill("is 142.60 dollars, due on January 20", 1)], Archive=old)
    assert "142.60" in call(box).say("how much is the electricity bill")
    assert "55 dollars" in call(box).say("how much is the electricity bill for the cottage")
