"""Whatever the caller does, under every combination of strategies."""

from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elvis.apps.mail.design import INITIATIVE, READ, SUMMARIZE
from elvis.mail.accounts import Account, save_accounts
from elvis.nlu import Recognition, Verdict
from tests.rigs.caller import write_mail
from tests.rigs.dovecot import PASSWORD
from tests.rigs.mail import make_maildir
from tests.rigs.smtp import running_smtp
from tests.rigs.tls import Certificates

COMBINATIONS = list(product(INITIATIVE.options, READ.options, SUMMARIZE.options))
AWKWARD = [
    ("Help", "Next"),
    ("Ann Lee", ""),
    ("Ann Cho", "🎉"),
    ("{{ x }} (a|b)", "Re: [list] 1 <b>"),
    ("Ann Lee", "First message from Ann"),
    ("Сергей", "Привет"),
]


@pytest.fixture(scope="module")
def smtp(tmp_path_factory):
    certificates = Certificates(tmp_path_factory.mktemp("tls"))
    with running_smtp(certificates) as server:
        yield server.url, str(certificates.ca_file)


def awkward_account(folder, smtp):
    messages = [path.read_bytes() for path in write_mail(folder / "eml", *AWKWARD).iterdir()]
    maildir = make_maildir(folder / "Maildir", *messages)
    save_accounts({"test": Account("test", str(maildir), "robin@example.com", "Robin", *smtp)})
    return "test"


def act(caller, rng):
    conversation = caller.conversation
    grammar, roll = conversation.grammar, rng.random()
    after = rng.choice([None, None, rng.uniform(0, 4)])
    if roll < 0.05:
        caller.wait()
    elif roll < 0.10:
        caller.say("flibber jabber wocky", after=after)
    elif roll < 0.20:
        caller.press(rng.choice("012345678*#"))
    elif roll < 0.25 and conversation.earlier_listening:
        caller.say(sentence(conversation.earlier_listening.grammar, rng), after=0.2, amends=True)
    elif roll < 0.32:
        best, rival = (grammar.match(sentence(grammar, rng)) for _ in range(2))
        caller.utter(Recognition("Words.", Verdict.COMPLETE, best, n_best=(rival,)), after=after)
    elif roll < 0.55 and caller.suggestions:
        caller.say(
            rng.choice([text for text in caller.suggestions if text != "goodbye"] or ["help"])
        )
    elif roll < 0.65 and "yes" in grammar.intents:
        caller.say("yes")
    else:
        caller.say(sentence(grammar, rng), after=after)


def sentence(grammar, rng):
    intents = [intent for intent in grammar.intents if intent not in ("goodbye", "menu_key")]
    return grammar.sample(rng, rng.choice(intents))


@pytest.mark.parametrize(("initiative", "read", "summarize"), COMBINATIONS)
def test_no_sequence_of_events_crashes_or_strands_a_call(
    call, tmp_path_factory, monkeypatch, smtp, initiative, read, summarize
):
    monkeypatch.setenv("ELVIS_PASSWORD_TEST", PASSWORD)

    @settings(max_examples=6)
    @given(st.integers(), st.sampled_from(["inbox1", "inbox2", "inbox3", None, None]))
    def check(seed, sample):
        rng = Random(f"{seed}{initiative}{read}{summarize}")
        mailbox = sample or awkward_account(tmp_path_factory.mktemp("mail"), smtp)
        caller = call(mailbox, initiative=initiative, read=read, summarize=summarize)
        for _ in range(40):
            if caller.prompt.final:
                break
            act(caller, rng)
            assert caller.prompt.text.strip() or caller.prompt.on_hold
            if not caller.prompt.final:
                check_suggestions(caller)
                assert caller.conversation.grammar.key("9").intent == "goodbye"
            if rng.random() < 0.1 and not caller.prompt.final:
                assert caller.conversation.likely_sentences()
                caller.press("0") if caller.prompt.on_hold else caller.say("help")
                assert caller.prompt.kind == "help"
                check_suggestions(caller)
        if caller.prompt.on_hold and not caller.prompt.final:
            caller.say("I'm back")
        for _ in range(250 if caller.conversation.agent.draft else 4):  # A writer may think long.
            if not caller.prompt.final:
                caller.wait()
        assert caller.prompt.final
        caller.hang_up()

    check()


def check_suggestions(caller):
    for text in caller.suggestions:
        meaning = caller.conversation.grammar.match(text)
        assert meaning, (caller.state, text)
        assert not meaning.free_slots, (caller.state, text)


@pytest.mark.parametrize("initiative", INITIATIVE.options)
@pytest.mark.parametrize(
    "way_there",
    ["", "read", "read|sender", "read|subject", "read|order", "summarize", "summarize|both",
     "next", "next|when", "next|spell that", "previous", "how many", "list my folders", "undo"],
)  # fmt: skip
def test_whatever_help_and_reprompts_suggest_is_obeyed(call, initiative, way_there):
    def arrive():
        caller = call("inbox2", initiative=initiative, read="choice-prompt", summarize="choice")
        caller.say(*filter(None, way_there.split("|")), "help")
        return caller

    caller = arrive()
    suggestions = set(caller.suggestions)
    for _ in range(3):
        caller.wait()
        suggestions |= set(caller.suggestions)
    caller = arrive()
    for _ in range(3):
        caller.say("flibber jabber wocky")
        suggestions |= set(caller.suggestions)
    assert suggestions
    for text in suggestions:
        caller = arrive()
        caller.say(text)
        assert caller.prompt.kind != "rejection", text
