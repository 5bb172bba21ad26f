"""What every kind of store does alike, and what those on disk do."""

import os
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from elvis.errors import ElvisError
from elvis.mail.store import INBOX, Action, MailError, Place, Status, Trouble
from elvis.mail.stores import history, index, mbox, open_store, remote, samples
from elvis.mail.stores.imap import commands
from tests.rigs.dovecot import PASSWORD
from tests.rigs.mail import as_mbox, counts, letter, make_maildir, subjects


class Mailbox:
    """A mailbox of one kind, which another program fills and empties."""

    def __init__(self, kind, folder, dovecot):
        self.kind, self.path, self.dovecot = kind, folder / "mail", dovecot
        self.name = str(self.path)
        self.numbers = []
        if kind == "imap":
            self.user = dovecot.new_user()
            self.name = dovecot.url(self.user)
        elif kind != "mbox":
            make_maildir(self.path) if kind == "maildir" else self.path.mkdir()

    def deliver(self, *numbers):
        self.numbers += numbers
        if self.kind == "imap":
            with self.dovecot.client(self.user) as client:
                client.multiappend("INBOX", map(letter, numbers))
        elif self.kind == "mbox":
            self.path.write_bytes(as_mbox(*map(letter, self.numbers)))
        else:
            for number in numbers:
                self._file(number).write_bytes(letter(number))

    def remove(self, number):
        self.numbers.remove(number)
        if self.kind == "imap":
            with self.dovecot.client(self.user) as client:
                client.select_folder("INBOX")
                client.delete_messages(client.search(["SUBJECT", f"Note {number}"]))
                client.expunge()
        else:
            self.deliver() if self.kind == "mbox" else self._file(number).unlink()

    def _file(self, number):
        return self.path / (f"new/{number}.host" if self.kind == "maildir" else f"{number}.eml")


@pytest.fixture(params=["eml", "mbox", "maildir", "imap"])
def box(request, tmp_path, monkeypatch):
    dovecot = request.getfixturevalue("dovecot") if request.param == "imap" else None
    if dovecot:
        monkeypatch.setenv("ELVIS_PASSWORD", PASSWORD)
        monkeypatch.setenv("ELVIS_CA_FILE", str(dovecot.certificates.ca_file))
    mailbox = Mailbox(request.param, tmp_path, dovecot)
    mailbox.deliver(2, 1, 3)
    return mailbox


@pytest.fixture
def store(box):
    with closing(open_store(box.name)) as opened:
        yield opened


writable = pytest.mark.parametrize("box", ["maildir", "imap"], indirect=True)
read_only = pytest.mark.parametrize("box", ["eml", "mbox"], indirect=True)


def statuses(name, **options):
    with closing(open_store(name, **options)) as store:
        return [envelope.status for envelope in store.envelopes(INBOX)]


def kept_files():
    return [path for path in Path(os.environ["ELVIS_HOME"]).rglob("*") if path.is_file()]


def trouble_of(act, *arguments):
    with pytest.raises(MailError) as raised:
        act(*arguments)
    return raised.value.trouble


def test_lists_newest_first_and_reading_marks_nothing(store):
    listed = store.envelopes(INBOX)
    assert [store.body(envelope).text for envelope in listed] == ["Text 3.", "Text 2.", "Text 1."]
    assert store.body(listed[0]).reply_to == "ann@example.com"
    assert store.envelopes(INBOX) is listed
    assert store.private


def test_new_means_since_the_last_call(box):
    assert statuses(box.name) == [Status.NEW] * 3
    box.deliver(0)
    assert statuses(box.name, remember=False) == [Status.UNREAD] * 3 + [Status.NEW]
    assert statuses(box.name) == [Status.UNREAD] * 3 + [Status.NEW]
    assert statuses(box.name) == [Status.UNREAD] * 4


def test_mail_that_was_never_announced_stays_new(box):
    with closing(open_store(box.name)) as store:
        store.envelopes(INBOX)
        box.deliver(4)
    assert statuses(box.name)[:2] == [Status.NEW, Status.UNREAD]


def test_mail_arrives_and_vanishes_mid_call(box, store):
    third, second, _ = store.envelopes(INBOX)
    box.remove(2)
    box.deliver(4)
    assert trouble_of(store.body, second) is Trouble.GONE
    assert store.body(third).text == "Text 3."
    assert subjects(store) == ["Note 4", "Note 3", "Note 1"]


def test_the_index_is_private_holds_no_bodies_and_may_be_damaged(box):
    box.deliver(*range(4, 60))
    statuses(box.name)
    kept = b"".join(path.read_bytes() for path in kept_files())
    assert b"Note 59" in kept
    assert b"Text" not in kept
    assert {path.stat().st_mode & 0o077 for path in kept_files()} == {0}
    box.remove(59)
    assert statuses(box.name) == [Status.UNREAD] * 58
    for path in kept_files():
        path.write_bytes(path.read_bytes()[:50])
    assert len(statuses(box.name)) == 58


def test_an_envelope_tells_what_the_whole_headers_do(tmp_path):
    hop = "Received: from a.example.net by mx.example.org; Sun, 1 Mar 2026 09:00:00 +0000\n"
    verdict = "Authentication-Results: mx.example.org;\n dmarc={}\n"
    heads = [
        verdict.format("fail") + hop + verdict.format("pass"),
        "List-Id: Roses <roses.example.org>\nList-Post: <mailto:roses@example.org>\n",
        "X-GitHub-Reason: mention\n",
    ]
    make_maildir(tmp_path, *(letter(n, extra=extra) for n, extra in enumerate(heads)))
    listed = sorted(open_store(str(tmp_path)).envelopes(INBOX), key=lambda one: one.subject)
    assert [(one.kind, bool(one.list_name), one.failed_check) for one in listed] == [
        ("person", False, True),
        ("list", True, False),
        ("notification", False, False),
    ]


def test_an_unknown_folder_is_named(store):
    with pytest.raises(MailError, match="no folder 'Nowhere'"):
        store.envelopes("Nowhere")


def marks(store, folder=INBOX):
    return [(one.status, one.flagged) for one in store.envelopes(folder)]


@writable
def test_marks_last(box, store):
    newest = store.envelopes(INBOX)[:1]
    store.act(Action.MARK_READ, newest)
    store.act(Action.FLAG, newest)
    with closing(open_store(box.name)) as other:
        assert marks(other) == [("read", True), ("new", False), ("new", False)]
    assert counts(store.act(Action.FLAG, store.envelopes(INBOX))) == {"changed": 2, "already": 1}
    assert counts(store.undo()) == {"changed": 2}
    assert marks(store) == [("read", True), ("new", False), ("new", False)]


@writable
def test_mail_marked_unread_is_no_longer_new(store):
    store.act(Action.MARK_UNREAD, store.envelopes(INBOX)[:1])
    assert store.envelopes(INBOX)[0].status is Status.UNREAD


@writable
def test_hearing_a_message_is_no_act(box, store):
    third, second, _ = store.envelopes(INBOX)
    store.mark_heard(third)
    assert (marks(store)[0], store.last_act()) == (("read", False), None)
    box.remove(2)
    assert trouble_of(store.mark_heard, second) is Trouble.GONE


@writable
def test_fresh_marks_show_what_another_program_did(box, store):
    listed = store.envelopes(INBOX)
    with closing(open_store(box.name, remember=False)) as other:
        other.act(Action.FLAG, other.envelopes(INBOX)[:1])
    box.remove(2)
    now = [(one.subject, one.flagged) for one in store.fresh(listed)]
    assert now == [("Note 3", True), ("Note 1", False)]


@writable
@pytest.mark.parametrize("action", Action)
def test_undo_leaves_everything_as_it_was(box, action):
    statuses(box.name)
    box.deliver(4, 5)
    with closing(open_store(box.name)) as store:
        store.act(Action.FLAG, store.envelopes(INBOX)[1:3])
        store.mark_heard(store.envelopes(INBOX)[-1])
        before = marks(store)
        assert [status for status, _ in before] == ["new", "new", "unread", "unread", "read"]
        done = store.act(
            action, store.envelopes(INBOX), Place.JUNK if action is Action.MOVE else ""
        )
        assert marks(store) != before
        assert len(store.last_act().messages) == len(done.changed)
        assert counts(store.undo()) == {"changed": len(done.changed)}
        if action is not Action.MARK_UNREAD:  # That also ages new mail, which changes no mark.
            assert marks(store) == before


@writable
def test_on_a_first_call_new_mail_is_new_after_delete_and_undo(store):
    store.act(Action.DELETE, store.envelopes(INBOX)[:2])
    store.envelopes(INBOX)
    store.undo()
    assert marks(store) == [("new", False)] * 3


@writable
def test_later_calls_undo_act_after_act(box):
    with closing(open_store(box.name)) as store:
        store.act(Action.FLAG, store.envelopes(INBOX)[:2])
        store.act(Action.ARCHIVE, store.envelopes(INBOX)[:2])
        store.act(Action.DELETE, [*store.envelopes("Archive"), *store.envelopes(INBOX)])
        assert store.last_act().in_this_call
    assert {path.stat().st_mode & 0o077 for path in kept_files()} == {0}
    for action, count in [(Action.DELETE, 3), (Action.ARCHIVE, 2), (Action.FLAG, 2)]:
        with closing(open_store(box.name)) as store:
            act = store.last_act()
            assert (act.action, len(act.messages), act.in_this_call) == (action, count, False)
            assert store.undo().changed.keys() == {one.id for one in act.messages}
    with closing(open_store(box.name)) as store:
        assert (store.last_act(), marks(store)) == (None, [("unread", False)] * 3)


def test_only_the_latest_acts_are_kept(tmp_path):
    make_maildir(tmp_path, letter(1))
    with closing(open_store(str(tmp_path))) as store:
        for action in [Action.FLAG, Action.UNFLAG] * history.MAX_ACTS:
            store.act(action, store.envelopes(INBOX))
    assert sum(path.parent.name == "undo" for path in kept_files()) == history.MAX_ACTS
    assert open_store(str(tmp_path)).last_act().action is Action.UNFLAG


@writable
@pytest.mark.parametrize("got_through", [True, False])
def test_an_act_in_which_the_process_died_is_looked_up(box, store, monkeypatch, got_through):
    move = type(store._source).move

    def die(source, *arguments):
        if got_through:
            move(source, *arguments)
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(type(store._source), "move", die)
        store.act(Action.DELETE, store.envelopes(INBOX)[:2])
    with closing(open_store(box.name)) as later:
        assert bool(later.last_act()) == got_through
        assert len(later.undo().changed) == 2 * got_through
        assert subjects(later) == ["Note 3", "Note 2", "Note 1"]


@writable
def test_many_at_once_leaving_out_what_has_vanished(box, store, monkeypatch):
    monkeypatch.setattr(commands, "MAX_BATCH", 2)
    box.deliver(4, 5, 6)
    _, *older = store.envelopes(INBOX)
    box.remove(2)
    assert counts(store.act(Action.FLAG, older)) == {"changed": 4, "gone": 1}
    deleted = store.act(Action.DELETE, older)
    assert [one.subject for one in deleted.gone] == ["Note 2"]
    assert sorted((one.subject, store.body(one).text) for one in deleted.changed.values()) == [
        (f"Note {number}", f"Text {number}.") for number in (1, 3, 4, 5)
    ]
    assert subjects(store) == ["Note 6"]
    store.undo()
    assert marks(store) == [("new", False)] + [("new", True)] * 4


@writable
def test_acting_on_a_vanished_message_touches_no_other_and_is_no_act(box, store):
    second = store.envelopes(INBOX)[1:2]
    box.remove(2)
    for action in (Action.DELETE, Action.MARK_READ):
        assert counts(store.act(action, second)) == {"gone": 1}
    assert (marks(store), store.last_act()) == ([("new", False)] * 2, None)


@writable
def test_a_glance_leaves_mail_new_and_declines_a_long_job(box, monkeypatch):
    with closing(open_store(box.name)) as store:
        with monkeypatch.context() as patch:
            patch.setattr(index, "LONG_JOB", 2)
            patch.setattr(remote, "LONG_JOB", 2)
            assert store.glance(INBOX) is None
        assert len(store.glance(INBOX)) == 3
    assert statuses(box.name) == [Status.NEW] * 3


@read_only
def test_files_are_never_written(store):
    outcome = store.act(Action.DELETE, store.envelopes(INBOX))
    assert (store.writable, counts(outcome), outcome.trouble) == (False, {"failed": 3}, "read-only")
    assert trouble_of(store.mark_heard, store.envelopes(INBOX)[0]) is Trouble.READ_ONLY


def test_a_sample_can_be_changed_and_sent_from_for_one_call():
    with closing(open_store("inbox1")) as store:
        first, second, *_ = listed = store.envelopes(INBOX)
        assert store.outbox.send(replace(store.draft(first), text="Yes.")) == "sent"
        assert store.body(store.envelopes("Sent")[0]).text == "Yes."
        store.act(Action.DELETE, [first, second])
        assert subjects(store, "Trash") == [first.subject, second.subject]
        assert open_store("inbox1").envelopes(INBOX) == listed
        store.undo()
        assert store.envelopes(INBOX) == listed
    assert (open_store("inbox1").folders(), kept_files()) == ([INBOX], [])


@pytest.mark.parametrize("name", samples())
def test_samples_start_alike_and_leave_nothing(name):
    assert statuses(name) == statuses(name)
    assert set(statuses(name)) == {Status.NEW, Status.UNREAD}
    assert not open_store(name).private
    assert kept_files() == []


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: None, "There is no mailbox"),
        (Path.mkdir, "is empty"),
        (Path.touch, "is empty"),
        (make_maildir, "is empty"),
        (lambda path: path.write_bytes(b"%PDF-1.4\n\x00\x01"), "is not mail"),
        (lambda path: path.write_bytes(as_mbox(letter(1)).replace(b"\n", b"\r")), "bare CR"),
        (os.mkfifo, "not an ordinary file"),
    ],
)
def test_what_is_no_mailbox_gets_one_line(tmp_path, make, message):
    make(tmp_path / "mail")
    with pytest.raises(ElvisError, match=message):
        open_store(str(tmp_path / "mail"))


def test_one_bad_file_hides_no_other(tmp_path):
    for name, data in {"a.eml": b"", "b.EML": letter(1), "c.eml": bytes(range(256))}.items():
        (tmp_path / name).write_bytes(data)
    store = open_store(str(tmp_path))
    texts = [store.body(envelope).text for envelope in store.envelopes(INBOX)]
    assert (len(texts), texts[0]) == (3, "Text 1.")


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
@pytest.mark.parametrize("chunk", [7, 10_000])
def test_mbox_splits_only_at_separators(tmp_path, monkeypatch, newline, chunk):
    monkeypatch.setattr(mbox, "_CHUNK", chunk)
    tricky = letter(1, "Hello.\n\nFrom 9:30 on.\nNote: go left.\nFrom Bo\nPS: Hi\n\n>From there.")
    (tmp_path / "box").write_bytes(as_mbox(tricky, letter(2), letter(2)).replace(b"\n", newline))
    store = open_store(str(tmp_path / "box"))
    assert [store.body(envelope).text for envelope in store.envelopes(INBOX)] == [
        "Text 2.",
        "Text 2.",
        "Hello.\nFrom 9:30 on.\nNote: go left.\nFrom Bo\nPS: Hi\nFrom there.",
    ]


@pytest.mark.parametrize(
    ("marks", "expected"),
    [
        ("Status: RO\nX-Status: F", [("read", True)]),
        ("Status: O", [("unread", False)]),
        ("X-Mozilla-Status: 0005", [("read", True)]),
        ("X-Mozilla-Status: 0009", []),
        ("X-Gmail-Labels: Inbox,Unread,Starred", [("new", True)]),
    ],
)
def test_marks_in_headers(tmp_path, marks, expected):
    (tmp_path / "box").write_bytes(as_mbox(letter(1, extra=marks + "\n")))
    listed = open_store(str(tmp_path / "box")).envelopes(INBOX)
    assert [(one.status, one.flagged) for one in listed] == expected


def test_thunderbirds_change_of_marks_in_place_is_seen_after_new_mail(tmp_path):
    box = tmp_path / "Inbox"
    read = [letter(n, extra="X-Mozilla-Status: 0001\n") for n in (1, 2, 3)]
    box.write_bytes(as_mbox(*read))
    assert statuses(str(box)) == ["read"] * 3
    box.write_bytes(as_mbox(read[0].replace(b"0001", b"0004"), *read[1:], letter(4)))
    assert marks(open_store(str(box))) == [("new", 0), ("read", 0), ("read", 0), ("unread", True)]


def test_thunderbirds_copy_of_an_imap_folder_has_new_mail(tmp_path):
    box = tmp_path / "ImapMail/imap.example.com/INBOX"
    box.parent.mkdir(parents=True)
    messages = [letter(n, extra="X-Mozilla-Status: 0001\n") for n in (1, 2)]
    box.write_bytes(as_mbox(messages[0]))
    statuses(str(box))
    box.write_bytes(as_mbox(*messages))
    assert statuses(str(box)) == ["new", "unread"]


def test_thunderbirds_summary_gives_the_true_marks(tmp_path):
    """Thunderbird 153 wrote it, of the letters 1 to 6, and 5 was then deleted on the server."""
    box = tmp_path / "ImapMail/imap.example.com/INBOX"
    box.parent.mkdir(parents=True)
    box.write_bytes(as_mbox(*(letter(n, extra="X-Mozilla-Status: 0001\n") for n in range(1, 7))))
    summary = Path(__file__).with_name("thunderbird.msf").read_bytes()
    later = b"@$${3{@[4:^80(^88=1)]@$$}3}@\n@$${4{@[6:^80(^88=1)]"
    store = open_store(str(box))
    for data, read in [(summary, "21"), (summary + later, "421"), (summary[:900], "")]:
        box.with_suffix(".msf").write_bytes(data)
        listed = store.envelopes(INBOX)
        assert "".join(one.subject[-1] for one in listed if one.status is Status.READ) == read
        if read:
            assert "".join(one.subject[-1] + "!" * one.flagged for one in listed) == "643!2!1"
