"""Calls to a server that counts as distant: listing by steps, pending acts, and a lost network."""

import gc
import threading
import time
import tracemalloc
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest

from elvis.mail.accounts import save_accounts
from elvis.mail.store import INBOX, Action, Counts, MailError, Status, Trouble
from elvis.mail.stores import open_account, open_store, remote
from elvis.mail.stores.imap import changes, client, connection, selected
from elvis.mail.stores.remote import prefetch, watcher
from tests.rigs import stand_in as quirks
from tests.rigs.mail import letter, subjects
from tests.rigs.proxy import Relay, serving
from tests.rigs.stand_in import failing, lacking, standing_in, verb


def soon(is_so):
    for _ in range(3000):
        if found := is_so():
            return found
        time.sleep(0.01)
    raise AssertionError("it never came about")


def from_kim(number):
    return letter(number).replace(b"Ann Lee <ann@", b"Kim Parker <kim@")


def refused(command, ask):
    return [command.split()[0] + b" NO Not now.\r\n"]


class Far:
    """A user's mailbox behind a stand-in and a relay, saved as the account "test"."""

    def __init__(self, dovecot, stack, elvis):
        self.user, self._stack, self._elvis = dovecot.new_user(), stack, elvis
        self.other = stack.enter_context(dovecot.client(self.user))
        self.server = stack.enter_context(standing_in(dovecot))
        self.relay = stack.enter_context(serving(Relay(self.server.port, 0, 1e9)))
        self.account = dovecot.account(self.user, port=self.relay.port)
        save_accounts({"test": self.account})

    def deliver(self, messages, read=()):
        self.other.multiappend("INBOX", list(messages))
        self.other.select_folder("INBOX")
        self.other.add_flags(list(read), [b"\\Seen"])

    def count(self, search="ALL", folder="INBOX"):
        self.other.select_folder(folder)
        return len(self.other.search(search))

    def open(self, **options):
        return self._stack.enter_context(closing(open_store("test", **options)))

    def call(self):
        return self._stack.enter_context(self._elvis.call("test"))

    def hold(self, verbs):
        """Commands of these kinds wait for the event."""
        go = threading.Event()
        self._stack.callback(go.set)
        self.server.quirks.append(failing(verbs, lambda line, ask: go.wait(30) and ask(line), 99))
        return go


@pytest.fixture
def far(dovecot, monkeypatch, system):
    monkeypatch.setenv("ELVIS_NO_INDEX", "1")
    monkeypatch.setattr(connection, "NEAR", 0)
    monkeypatch.setattr(connection, "_PROBES", 0)
    monkeypatch.setattr(client, "_TICK", 0.02)
    monkeypatch.setattr(watcher, "RETRIES", (0.05,))
    with ExitStack() as stack:
        yield Far(dovecot, stack, system)


@pytest.fixture
def backlog(far, monkeypatch):
    """Of 120 messages, the 60 oldest are unread and 3 are Kim's. The watcher waits for its go."""
    go, list_it = threading.Event(), watcher.Watcher._list
    monkeypatch.setattr(selected, "SPAN", 20)
    monkeypatch.setattr(remote, "_SHORT_JOB", 0)
    monkeypatch.setattr(
        watcher.Watcher, "_list", lambda self, *rest: (go.wait(60), list_it(self, *rest))
    )
    mail = ((from_kim if n in (5, 6, 70) else letter)(n) for n in range(1, 121))
    far.deliver(mail, read=range(61, 121))
    yield go
    go.set()


@pytest.mark.parametrize("missing", ["QUOTA", "ESEARCH"])
def test_the_newest_and_the_unread_come_first_and_the_rest_are_counted(far, backlog, missing):
    far.server.quirks.append(lacking(missing))
    store = far.open()
    first = store.envelopes(INBOX)
    assert [one.subject[5:] for one in first] == [
        *map(str, (*range(120, 108, -1), *range(60, 48, -1)))
    ]
    assert first.unlisted == {"": Counts(96, 48, 0)}
    assert store.glance(INBOX) is None
    backlog.set()
    soon(lambda: not store.is_listing() and not store.envelopes(INBOX).unlisted)
    with closing(open_account(far.account, remember=False)) as plain:
        assert store.envelopes(INBOX) == plain.envelopes(INBOX)
    assert not store.arrivals()


def test_what_is_said_of_a_partial_listing_is_true(far, backlog):
    call = far.call()
    assert "You have 60 new messages" in call.greeting.text
    assert "120 messages in all" in call.say("how many messages do I have").text
    assert "60 new messages. I have fetched 12 of them" in call.say("read my new messages").text
    call.say("back to the inbox")
    assert call.say("how many messages from Kim").text.startswith("3 messages from Kim Parker")
    assert "So far I find nothing from Bob" in call.say("read my messages from Bob").text
    call.say("back to the inbox")
    assert "Text 1." in call.say("read my oldest message").text
    call.say("back to the inbox")
    assert "At least" in call.say("read my messages from Ann").text
    assert "Archive 117 messages from Ann Lee?" in call.say("archive all from Ann").text


def test_next_goes_on_past_what_was_listed(far, backlog):
    call = far.call()
    said = [call.say("read my new messages"), *(call.say("next") for _ in range(13))]
    assert all(f"Text {60 - n}." in reply.text for n, reply in enumerate(said))
    assert not any("last one" in reply.text or "has come" in reply.text for reply in said)


def test_a_batch_says_when_it_cannot_take_in_everything(far, backlog, monkeypatch):
    monkeypatch.setattr(remote, "GATHER_SECONDS", 0)
    call = far.call()
    question = call.say("mark all the unread messages as read").text
    assert "only what I have so far" in question
    backlog.set()
    assert "Marked as read, 12 messages" in call.say("yes").text
    assert far.count("UNSEEN") == 48


def test_mail_that_was_only_counted_is_not_new_again(far, backlog):
    far.call().hang_up()
    far.deliver([letter(200)])
    assert "1 new message, and 60 unread messages" in far.call().greeting.text


@pytest.mark.parametrize("missing", ["QUOTA", "CONDSTORE"])
def test_a_large_folder_is_brought_up_to_date(far, backlog, missing):
    if missing == "CONDSTORE":
        far.server.quirks.append(quirks.rewriting(rb"\[HIGHESTMODSEQ \d+\]", b""))
    with closing(open_account(far.account, remember=False)) as store:
        store.envelopes(INBOX)
        for uid in (119, 50, 1):
            far.other.set_flags([uid + 1], [b"\\Flagged"])
            far.other.delete_messages([uid])
            far.other.uid_expunge([uid])
            far.deliver([letter(200 + uid)])
            with closing(open_account(far.account, remember=False)) as anew:
                assert store.envelopes(INBOX) == anew.envelopes(INBOX)


def test_expected_bodies_need_no_server_and_attachments_stay_there(far):
    film = "Content-Type: video/mp4; name=a.mp4\n\n" + "QUJD\n" * 50_000
    parts = f"--b\n\nLook.\n--b\n{film}--b--"
    far.deliver([letter(1), letter(2, parts, "Content-Type: multipart/mixed; boundary=b\n")])
    store = far.open()
    listed = store.envelopes(INBOX)
    store.expect(listed)
    soon(lambda: store._prefetcher._kept and not store._prefetcher._next())
    far.relay.cut()
    assert [store.body(one).text for one in listed] == ["Look.\nOne attachment: a.mp4.", "Text 1."]
    assert far.relay.bytes_to_client < 40_000
    assert far.count("SEEN") == 0


def test_long_text_comes_in_pieces_for_the_indexer(far):
    text = "Some words.\n" * 5000
    far.deliver([letter(1, text)])
    with closing(open_account(far.account)) as store:
        payload = store.message(store.envelopes(INBOX)[0]).get_payload()
    assert payload.split() == text.split()
    assert sum(b".20000>" in command for command in far.server.commands) == 4


def test_acts_are_called_under_way_share_commands_and_are_undone_one_by_one(far):
    save_accounts({"test": replace(far.account, timeout=600)})  # A held command must not time out.
    far.deliver(map(letter, range(4)))
    call, go = far.call(), far.hold("STORE")
    bodies = call._conversation.agent.store._prefetcher
    soon(lambda: len(bodies._kept) == 4)  # Or they would wait behind that command.
    call.say("read my new messages")
    for _ in range(3):
        assert call.say("archive it").text.startswith("Archiving the message from Ann Lee.")
        assert "couldn't" not in call.say("next").text
    assert far.count() == 4
    go.set()
    assert "Undone" in call.say("undo").text
    assert (far.count(), far.count(folder="Archive")) == (2, 2)
    assert [verb(command) for command in far.server.commands].count("MOVE") < 3 + 1


def test_a_mark_is_made_though_another_folder_is_opened_meanwhile(far, monkeypatch):
    far.deliver([letter(1)])
    far.other.create_folder("Work")
    store, present = far.open(), changes.ImapChange._present
    monkeypatch.setattr(
        changes.ImapChange, "_present", lambda self: (present(self), store._imap.enter("Work"))[0]
    )
    store.act(Action.FLAG, store.envelopes(INBOX))
    assert not store.setbacks(wait=True)
    assert far.count("FLAGGED") == 1


def test_a_hang_up_does_its_last_work_on_the_connection_that_it_has(far):
    far.deliver([letter(1)])
    store = far.open(remember=False)
    store.envelopes(INBOX)
    soon(lambda: "IDLE" in map(verb, far.server.commands))
    store._watcher.stop()
    store._watcher.join()
    store._imap.listing(INBOX)
    assert sum(verb(command) == "LOGIN" for command in far.server.commands) == 2


def test_an_act_that_fails_late_is_told_and_undo_spares_the_one_before(far):
    far.deliver(map(letter, range(3)))
    call = far.call()
    call.say("read my new messages")
    assert "Flagging" in call.say("flag it").text
    soon(lambda: far.count("FLAGGED"))
    go = far.hold("MOVE")
    far.server.quirks.append(failing("MOVE", refused, 9))
    call.say("archive it")
    go.set()
    assert "undone nothing. I couldn't archive the message from Ann Lee" in call.say("undo").text
    assert far.count("FLAGGED") == 1
    call.say("next")
    go = far.hold("NOOP")
    call.say("archive it")
    go.set()
    assert "couldn't archive the message from Ann Lee: your mailbox refused" in call.news(30).text
    call.say("back to the inbox")
    assert "3 messages in all" in call.say("how many messages do I have").text
    assert call.news() is None


def test_a_hang_up_sees_acts_through_and_the_next_call_tells_of_one_that_failed(far):
    far.deliver(map(letter, range(3)))
    call, go = far.call(), far.hold("STORE")
    far.server.quirks.append(failing("MOVE", refused, 9))
    for words in ("read my new messages", "flag it", "archive it"):
        call.say(words)
    go.set()
    call.hang_up()
    assert (far.count("FLAGGED SEEN"), far.count()) == (1, 3)
    later = far.call()
    assert "In your last call, I couldn't archive the message from Ann Lee" in later.greeting.text
    later.hang_up()
    assert "last call" not in far.call().greeting.text


@pytest.mark.parametrize(("missing", "most"), [("QUOTA", 9), ("IDLE", 9), ("QUOTA", 1)])
def test_arrivals_are_told_once_and_own_moves_are_not(far, monkeypatch, missing, most):
    """With IDLE, without it, and where the server takes only one connection."""
    idles = missing != "IDLE" and most > 1
    monkeypatch.setattr(watcher, "POLL", 600 if idles else 0.05)
    monkeypatch.setattr(watcher, "HEARTBEAT", 600)
    far.server.quirks.append(lacking(missing))
    far.relay.most = most
    far.deliver([letter(1)])
    store = far.open()
    store.act(Action.ARCHIVE, store.envelopes(INBOX))
    store.undo()
    soon(lambda: not idles or "IDLE" in map(verb, far.server.commands))
    far.deliver([from_kim(2)])
    assert [(one.sender, one.status) for one in soon(store.arrivals)] == [
        ("Kim Parker", Status.NEW)
    ]
    assert store.body(store.envelopes(INBOX)[0]).text == "Text 2."
    assert [*store.arrivals(), *store.outages()] == []
    assert idles == any(verb(command) == "IDLE" for command in far.server.commands)


def test_a_half_open_connection_is_found_out_told_and_mended(far, monkeypatch):
    monkeypatch.setattr(watcher, "HEARTBEAT", 0.1)
    save_accounts({"test": replace(far.account, timeout=1.5)})
    far.deliver([letter(1)])
    call = far.call()
    far.relay.cut()
    assert call.news(30).text == "I can't reach your mail server. I'll keep trying."
    assert "can't reach" in call.say("do I have any new messages").text
    far.deliver([from_kim(2)])
    far.relay.is_cut = False
    assert "I can reach your mail server again" in call.news(30).text
    assert "Text 2." in call.say("read my messages from Kim").text


def test_after_a_sleep_no_dead_connection_is_waited_for(far, monkeypatch):
    monkeypatch.setattr(watcher, "HEARTBEAT", 600)
    save_accounts({"test": replace(far.account, timeout=600)})
    far.deliver([letter(1)])
    store = far.open(remember=False)
    store.envelopes(INBOX)
    soon(lambda: "IDLE" in map(verb, far.server.commands))
    time.sleep(0.2)
    far.relay.era += 1
    far.deliver([letter(2)])
    clock = time.time
    monkeypatch.setattr(time, "time", lambda: clock() + 3600)
    assert store.body(soon(store.arrivals)[0]).text == "Text 2."


def test_a_password_that_is_refused_is_not_tried_again_and_again(far):
    far.deliver([letter(1)])
    store = far.open(remember=False)
    store.envelopes(INBOX)
    soon(lambda: "IDLE" in map(verb, far.server.commands))
    far.server.quirks += [
        failing("LOGIN", refused, 99),
        failing("NOOP EXAMINE", quirks.lost_command, 99),
    ]
    store._watcher.nudge()
    assert soon(store.outages)[0].trouble is Trouble.REFUSED
    for _ in range(20):
        with pytest.raises(MailError, match="refused the login"):
            store.envelopes(INBOX)
        time.sleep(0.02)
    assert sum(verb(command) == "LOGIN" for command in far.server.commands) <= 5


def test_a_store_that_stays_open_does_not_grow_and_leaves_nothing_behind(far, monkeypatch):
    monkeypatch.setattr(prefetch, "MAX_KEPT", 2)
    far.deliver([letter(0)])
    store, sizes = far.open(), []
    store.envelopes(INBOX)
    tracemalloc.start()
    for number in range(1, 25):
        far.deliver([letter(number, "Some words.\n" * 400)])
        store._watcher.nudge()
        (come,) = soon(store.arrivals)
        store.message(come)
        store.mark_heard(come)
        store.setbacks(wait=True)
        far.other.delete_messages([number])
        far.other.uid_expunge([number])
        if number % 12 == 0:
            gc.collect()
            # A read that waits holds a buffer.
            own = [tracemalloc.Filter(False, name) for name in ("*/tests/*", "*/ssl.py")]
            sizes.append(sum(t.size for t in tracemalloc.take_snapshot().filter_traces(own).traces))
    tracemalloc.stop()
    assert sizes[1] - sizes[0] < 12 * 2000
    soon(lambda: subjects(store) == ["Note 24"])
    store.close()
    soon(lambda: not far.relay.open)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("imap-")]
