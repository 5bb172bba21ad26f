"""Requests that lean on the turn before, and words that ELVIS only half understands."""

import pytest

from elvis.nlu import Meaning, Recognition, Verdict
from tests.rigs.letters import ME, mail, maildir, pdf

BULK = {"List_Unsubscribe": "<mailto:stop@seeds.example>", "Precedence": "bulk"}
TWO_ALERTS = "read the one from Ana|tell me when Tom writes|tell me when Zelda writes"
QUOTE = ("quote.pdf", pdf("Hill Buses quote", "One bus on 3 May", "Total 310 pounds"))


@pytest.fixture
def box(tmp_path):
    shop = "Seed Shop <news@seeds.example>"
    inbox = [
        mail("Tom Roy", "Late", "Home at nine.", 0),
        mail("Tom Roy", "Dinner", "Rice or soup?", 1),
        mail("Ana Ruiz", "Bus", "Our quote is attached.", 2, files=[QUOTE]),
        mail("Lena Fox", "Sam's allergy", "Sam has a nut allergy. Which form do I need?", 3),
        mail("Raj Shah", "Re: Lift", "The fitter comes on Monday.", 4, id="2", answers="1"),
        mail("Raj Shah", "Lift", "The lift in the east block has failed.", 5, id="1"),
        *(mail(shop, f"Sale {days}", "Buy bulbs.", days, **BULK) for days in (6, 7)),
    ]
    sent = [mail(ME, "Re: Sam's allergy", "The blue form.", 2, "Lena Fox <lena@x.example>")]
    return maildir(tmp_path / "mail", inbox, Sent=sent)


@pytest.mark.parametrize(
    ("turns", "said"),
    [
        (f"{TWO_ALERTS}|no, scrap that alert|yes", "I've stopped watching for mail from Zelda."),
        (
            f"{TWO_ALERTS}|tell me when Tom writes|ditch that|yes",
            "stopped watching for mail from T",
        ),
        (f"{TWO_ALERTS}|list my alerts|I don't need either of those any more|yes", "Roy, and for"),
        (f"{TWO_ALERTS}|delete it", "Delete the message from Ana Ruiz"),
        ("next|no, frobnicate the widget", "I didn't follow"),
        ("next|no, don't delete it", "All right."),
        ("give me a shout if the bus peepleenal again|no|list my alerts", "not watching"),
        (
            "read the one from Ana|delete all from Seed Shop|yes|and stop them sending me any more",
            "stop@seeds.example",
        ),
        ("read the one from Ana|unsubscribe", "from Ana Ruiz, about Bus, has no way to unsub"),
        ("what have I got has written", "I didn't understand"),
        ("anything from zelda", "nothing from anyone of that name"),
        ("read the one from Ana|what's the total on the attachment", "310 pounds"),
        ("read my messages from Tom|not that one, the other one", "Rice or soup?"),
        ("read my messages from Tom|reply saying fine|yes|and his other one", "Rice or soup?"),
        ("next|and his other one", "Rice or soup?"),
        ("read the one from Ana|and her other one", "no other message from Ana Ruiz"),
        ("archive all from Tom|just the one from yesterday", "Archive the message from Tom Roy"),
        (
            "delete all from Tom|only the oldest one",
            "Delete the message from Tom Roy, about Dinner",
        ),
        ("delete all from Raj|just the ones from yesterday", "None of those"),
        ("did my reply to Lena actually go", "from you to Lena Fox"),
        ("did my reply to Tom go", "could not find"),
        ("archive them all|yes|unsubscribe", "I don't know who you mean."),
        ("who's the new one from", "It's from Tom Roy."),
        ("read out what just came in", "Home at nine."),
        ("read|newest first", "Home at nine."),
        ("what's going on with the lift", "The fitter comes on Monday."),
    ],
)
def test_a_request_is_read_in_the_light_of_the_call(call, box, turns, said):
    assert said in call(box).say(*turns.split("|"))


def test_a_reply_that_can_still_be_stopped_is_not_said_to_have_gone(call):
    assert "about to go" in call().say("next", "reply saying fine", "yes", "has my reply gone")


def test_a_word_that_was_only_guessed_to_be_a_name_gives_way_to_a_search(call, box):
    slots = {"sender": "parents", "subject": "nut allergy"}
    guess = Meaning("count", slots, frozenset(slots), inferred=True)
    heard = Recognition("any parents been in touch about a nut allergy", Verdict.COMPLETE, guess)
    assert "Lena Fox" in call(box).utter(heard)
