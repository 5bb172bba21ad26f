"""The store against stand-ins for providers' quirks, and against late answers and few rights."""

import re
from contextlib import ExitStack, closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elvis.mail.senders import SenderKind
from elvis.mail.store import INBOX, Action, Place, Trouble
from elvis.mail.stores import open_account
from elvis.mail.stores.imap import changes, commands, selected
from tests.rigs import stand_in as quirks
from tests.rigs.mail import counts, letter, subjects
from tests.rigs.stand_in import failing, lacking, rewriting, standing_in, verb

TRASH = "Papierkorb"
ODD_IDS = ["<a%b@example.com>", "<c@[10.0.0.1]>", '<"d\\e"(*)@example.com>', ""]
ODD_MAIL = [
    re.sub(
        rb"Message-ID: .*\n", lambda _, m=one: f"Message-ID: {m}\n".encode() * bool(m), letter(n)
    )
    for n, one in enumerate(ODD_IDS)
]
NOTES = ["Note 3", "Note 2", "Note 1", "Note 0"]


class Rig:
    """A new user's mailbox, and stores that reach it through a stand-in."""

    def __init__(self, dovecot, stack):
        self.dovecot, self._stack = dovecot, stack
        self.user = dovecot.new_user()
        self.other = stack.enter_context(dovecot.client(self.user))
        self.server = stack.enter_context(standing_in(dovecot))

    def deliver(self, messages, folder="INBOX"):
        self.other.multiappend(folder, messages)

    def dies(self, command, ask):
        """A fault: the server carries out the command, and answers nothing from then on."""
        self.server.quirks.append(quirks.lost_command)
        quirks.lost_answer(command, ask)

    def open(self, *some_quirks, timeout=8):
        self.server.quirks[:] = some_quirks
        account = self.server.account(self.user, timeout)
        return self._stack.enter_context(closing(open_account(account)))


@pytest.fixture
def rig(dovecot):
    with ExitStack() as stack:
        yield Rig(dovecot, stack)


def assert_each_is_itself(store, outcome):
    for envelope in outcome.changed.values():
        assert store.body(envelope).text == f"Text {envelope.subject[5:]}."


@pytest.mark.parametrize("can_move", [True, False])
@pytest.mark.parametrize(
    "quirk",
    [quirks.permuted_copyuid, quirks.empty_copyuid, lacking("UIDPLUS")],
    ids=["permuted", "empty", "none"],
)
def test_moved_messages_are_followed_whatever_copyuid_says(rig, quirk, can_move):
    rig.deliver([*ODD_MAIL, letter(9)])
    rig.other.select_folder("INBOX")
    rig.other.delete_messages([5])
    store = rig.open(quirk, lacking("QUOTA" if can_move else "MOVE"))
    for act in (lambda: store.act(Action.DELETE, store.envelopes(INBOX)), store.undo):
        outcome = act()
        assert counts(outcome) == {"changed": 4}
        assert_each_is_itself(store, outcome)
    assert (subjects(store), subjects(store, TRASH)) == (NOTES, [])
    rig.other.select_folder("INBOX")
    assert 5 in rig.other.search("DELETED"), "what another program had only marked was expunged"


@pytest.mark.parametrize(
    ("command", "fault"),
    [
        *[(command, quirks.lost_answer) for command in ("MOVE", "COPY", "STORE", "EXPUNGE")],
        *[(command, quirks.lost_command) for command in ("MOVE", "COPY", "STORE")],
        ("MOVE", quirks.late_answer),
        ("MOVE", quirks.swallowed_command),
    ],
)
def test_after_a_lost_answer_the_store_looks(rig, monkeypatch, command, fault):
    monkeypatch.setattr(commands, "MAX_BATCH", 3)
    rig.deliver(ODD_MAIL)
    store = rig.open(lacking("QUOTA" if command == "MOVE" else "MOVE"), timeout=2)
    listed = store.envelopes(INBOX)
    rig.server.quirks.append(failing(command, fault))
    outcome = store.act(Action.DELETE, listed)
    assert counts(outcome) == {"changed": 4}
    assert_each_is_itself(store, outcome)
    assert (subjects(store), subjects(store, TRASH)) == ([], NOTES)
    assert counts(store.undo()) == {"changed": 4}
    assert (subjects(store), subjects(store, TRASH)) == (NOTES, [])


def test_what_cannot_be_looked_up_is_unsure_and_undo_finds_it_under_later_mail(rig, monkeypatch):
    monkeypatch.setattr(changes, "_RECENT", 1)
    rig.deliver(ODD_MAIL)
    store = rig.open(failing("MOVE", rig.dies))
    outcome = store.act(Action.DELETE, store.envelopes(INBOX))
    assert (counts(outcome), outcome.trouble) == ({"unsure": 4}, Trouble.UNREACHABLE)
    rig.deliver(map(letter, range(10, 20)), TRASH)
    later = rig.open()
    assert counts(later.undo()) == {"changed": 4}
    assert subjects(later) == NOTES


def test_a_copy_that_was_cut_off_is_not_made_twice(rig):
    rig.deliver(ODD_MAIL)
    store = rig.open(lacking("MOVE"), failing("COPY", rig.dies))
    assert counts(store.act(Action.DELETE, store.envelopes(INBOX)[:2])) == {"failed": 2}
    rig.server.quirks.pop()
    assert counts(store.act(Action.DELETE, store.envelopes(INBOX))) == {"changed": 4}
    assert (subjects(store), subjects(store, TRASH)) == ([], NOTES)


def test_an_older_message_with_the_same_headers_does_not_pass_for_a_copy(rig):
    rig.deliver([letter(1, "The second.")])
    rig.deliver([letter(1, "The first.")], TRASH)
    store = rig.open(lacking("MOVE"), failing("COPY", quirks.lost_command))
    store.act(Action.DELETE, store.envelopes(INBOX))
    assert {store.body(one).text for one in store.envelopes(TRASH)} == {"The first.", "The second."}


def test_undo_outlasts_a_renumbering(rig):
    rig.deliver(ODD_MAIL)
    rig.other.create_folder("Work")
    store = rig.open()
    store.act(Action.MOVE, store.envelopes(INBOX)[:2], "Work")
    store.close()
    rig.other.delete_folder("Work")
    rig.other.create_folder("Work")
    rig.deliver([letter(7), letter(8), ODD_MAIL[2]], "Work")
    later = rig.open()
    assert counts(later.undo()) == {"changed": 1, "gone": 1}
    assert (subjects(later), subjects(later, "Work")) == (NOTES[1:], ["Note 8", "Note 7"])


@pytest.mark.parametrize("can_move", [True, False])
@pytest.mark.parametrize(
    ("rights", "allowed"),
    [("lrswi", {"flag", "mark_read"}), ("lrsi", {"mark_read"}), ("lr", set())],
)
def test_what_the_user_has_no_right_to_has_failed(rig, rights, allowed, can_move):
    rig.deliver(ODD_MAIL)
    rig.dovecot.allow(rig.user, rights)
    store = rig.open(lacking("QUOTA" if can_move else "MOVE"))
    for action in (Action.DELETE, Action.FLAG, Action.MARK_READ):
        outcome = store.act(action, store.envelopes(INBOX))
        assert counts(outcome) == {"changed" if action in allowed else "failed": 4}
    assert (subjects(store), subjects(store, TRASH)) == (NOTES, [])


def test_an_ok_that_changed_nothing_is_not_believed(rig):
    rig.deliver(ODD_MAIL)
    store = rig.open(failing("MOVE STORE", lambda line, _: [line.split()[0] + b" OK Done.\r\n"], 9))
    for action in (Action.DELETE, Action.FLAG):
        outcome = store.act(action, store.envelopes(INBOX))
        assert (counts(outcome), outcome.trouble) == ({"failed": 4}, Trouble.REFUSED)
    assert store.last_act() is None


def test_on_yahoo_newsletters_are_known_and_commands_are_short(rig):
    news = letter(700, extra="List-Unsubscribe: <mailto:off@example.com>\n")
    news = news.replace(b"Ann Lee <ann@", b"Garden Weekly <weekly@")
    rig.deliver([*map(letter, range(700)), news])
    store = rig.open(quirks.no_list_unsubscribe, quirks.short_commands)
    listed = store.envelopes(INBOX)
    assert [one.subject for one in listed if one.kind is SenderKind.NEWSLETTER] == ["Note 700"]
    assert counts(store.act(Action.FLAG, listed[::2])) == {"changed": 351}


def test_old_mail_that_slides_into_yahoos_window_is_listed_but_not_new(rig, monkeypatch):
    monkeypatch.setattr(selected, "WINDOW", 3)
    rig.deliver(ODD_MAIL)
    store = rig.open(quirks.newest_only(3), lacking("ESEARCH", "CONDSTORE"))
    store.act(Action.DELETE, store.envelopes(INBOX)[:1])
    listed = [(one.subject, one.status) for one in store.envelopes(INBOX)]
    assert listed == [("Note 2", "new"), ("Note 1", "new"), ("Note 0", "unread")]
    assert (store.is_partial(INBOX), store.is_partial(TRASH)) == (True, False)


TEXT_PART = b'("text" "plain" NIL NIL NIL "7bit" 5 1)'


@pytest.mark.parametrize(
    "structure",
    [
        b'(%s("message" "rfc822" NIL NIL NIL "7bit" 90) "mixed")' % TEXT_PART,
        b'(%s("message" "rfc822" NIL NIL NIL "7bit" 90 NIL NIL NIL) "mixed")' % TEXT_PART,
        b'(%s("message" "rfc822" NIL NIL NIL "7bit" 9 NIL ("a" NIL) NIL) "mixed")' % TEXT_PART,
        b'(%s(NIL NIL NIL NIL NIL NIL NIL) "mixed")' % TEXT_PART,
        b'(("alternative" NIL NIL) "mixed")',
        b'("mixed" ("boundary" "b") NIL NIL)',
        b'("multipart" "mixed" NIL NIL NIL "7bit" 200)',
        b"NIL",
        b"()",
        b'(("text" "plain"',
    ],
)
def test_a_malformed_bodystructure_does_not_make_a_message_damaged(rig, structure):
    body = f"--b\n\nLook.\n--b\nContent-Type: message/rfc822\n\n{letter(2).decode()}--b--"
    rig.deliver([letter(1, body, "Content-Type: multipart/mixed; boundary=b\n")])
    store = rig.open()
    (envelope,) = store.envelopes(INBOX)
    proper = store.body(envelope)
    rig.server.quirks.append(rewriting(rb"BODYSTRUCTURE .*\)", b"BODYSTRUCTURE %s)" % structure))
    assert "Text 2." in proper.text
    assert store.body(envelope) == proper


@pytest.mark.parametrize(
    "names",
    [
        ("Archive", "Deleted Items", "Drafts", "Sent Items", "Junk Email"),
        ("Archive", "Deleted Messages", "Drafts", "Sent Messages", "Junk"),
        ("Archive", "Trash", "Draft", "Sent", "Bulk"),
        tuple(f"[Gmail]/{name}" for name in ("All Mail", "Bin", "Drafts", "Sent Mail", "Spam")),
    ],
    ids=["Outlook", "iCloud", "Yahoo", "Gmail"],
)
def test_each_providers_folders_are_known_by_purpose(rig, names):
    def listing(command, ask):
        lines = [f'* LIST () "/" "{name}"\r\n'.encode() for name in ("INBOX", *names)]
        return [*lines, ask(command)[-1]]

    places = rig.open(failing("LIST", listing)).places()
    assert [places[place] for place in Place] == [name.split("/")[-1] for name in names]


def test_undo_on_gmail_where_a_message_stays_in_all_mail(rig):
    def keeps_all_mail(command, ask):
        return ask(re.sub(rb'MOVE( \S+ "?INBOX)', rb"COPY\1", command))

    rig.deliver(ODD_MAIL)
    rig.other.create_folder("All Mail")
    store = rig.open(rewriting(rb" UIDPLUS", b" UIDPLUS X-GM-EXT-1"), keeps_all_mail)
    store.act(Action.ARCHIVE, store.envelopes(INBOX))
    assert counts(store.undo()) == {"changed": 4}
    assert subjects(store) == subjects(store, "All Mail") == NOTES


def test_round_trips_of_the_usual_acts(rig):
    rig.deliver(ODD_MAIL)
    store = rig.open()
    first, *others = store.envelopes(INBOX)
    store.act(Action.FLAG, others)
    for action, messages, expected in [
        (Action.FLAG, [first], "NOOP FETCH STORE"),
        (Action.DELETE, [first], "NOOP FETCH MOVE"),
        (Action.DELETE, others, "NOOP FETCH MOVE EXAMINE FETCH"),
    ]:
        rig.server.commands.clear()
        store.act(action, messages)
        assert " ".join(map(verb, rig.server.commands)) == expected


@given(st.sets(st.integers(1, 2**32 - 1) | st.integers(99_000, 100_500), max_size=400))
def test_batches_hold_every_uid_once_and_fit_a_command(uids):
    written = [commands.uid_set(batch.uids) for batch in commands.batches("", 1, uids)]
    assert [uid for one in written for uid in commands.uids_in(one.encode())] == sorted(uids)
    assert all(len(one) < commands.MAX_ARGUMENTS for one in written)
