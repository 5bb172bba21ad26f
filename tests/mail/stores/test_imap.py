"""The store on a real IMAP server."""

from base64 import encodebytes
from contextlib import closing
from dataclasses import replace
from socketserver import StreamRequestHandler, TCPServer

import pytest
from imapclient import IMAPClient

from elvis.errors import ElvisError
from elvis.mail.store import INBOX, Action, MailError, Trouble
from elvis.mail.stores import open_account, open_store
from elvis.mail.text import mime
from elvis.mail.text.body import read_body
from tests.rigs.dovecot import running_dovecot
from tests.rigs.mail import counts, letter, make_maildir, subjects
from tests.rigs.proxy import Proxy, serving
from tests.rigs.smtp import running_smtp


@pytest.fixture
def proxy(dovecot):
    with serving(Proxy(dovecot.port)) as running:
        yield running


@pytest.fixture
def user(dovecot):
    return dovecot.new_user(letter(1), letter(2))


@pytest.fixture
def store(dovecot, proxy, user):
    with closing(open_account(dovecot.account(user, port=proxy.port))) as opened:
        yield opened


def test_a_dropped_connection_is_opened_again(store, proxy):
    newest = store.envelopes(INBOX)[0]
    proxy.drop()
    assert store.body(newest).text == "Text 2."
    proxy.drop()
    assert store.act(Action.DELETE, [newest]).changed[newest.id].folder == "Papierkorb"
    assert subjects(store) == ["Note 1"]


def test_a_server_that_is_down_is_reported_until_it_is_back(store, proxy):
    newest = store.envelopes(INBOX)[0]
    proxy.down = True
    proxy.drop()
    with pytest.raises(MailError, match="cannot be reached"):
        store.body(newest)
    proxy.down = False
    assert store.body(newest).text == "Text 2."


def test_a_slow_server_is_given_up_on(dovecot, proxy, user):
    account = replace(dovecot.account(user, port=proxy.port), timeout=2)
    with closing(open_account(account)) as store:
        proxy.stalled = True
        with pytest.raises(MailError, match="too slow") as raised:
            store.envelopes(INBOX)
        assert (raised.value.trouble, len(proxy.clients)) == (Trouble.UNREACHABLE, 1)
        proxy.stalled = False
        assert subjects(store) == ["Note 2", "Note 1"]


@pytest.mark.parametrize("last_used", [INBOX, "Work"])
def test_after_renumbering_no_old_envelope_reaches_another_message(dovecot, user, last_used):
    with dovecot.client(user) as other:
        other.create_folder("Work")
        other.append("Work", letter(3))
        with closing(open_account(dovecot.account(user))) as store:
            (old,) = store.envelopes("Work")
            store.envelopes(last_used)
            other.delete_folder("Work")
            other.create_folder("Work")
            other.append("Work", letter(4))
            with pytest.raises(MailError, match="no longer there"):
                store.body(old)
            for action in (Action.MARK_READ, Action.DELETE):
                assert counts(store.act(action, [old])) == {"gone": 1}
            assert [(e.subject, e.status) for e in store.envelopes("Work")] == [("Note 4", "new")]


def test_news_of_one_message_is_not_taken_for_another(dovecot, monkeypatch):
    """Without CONDSTORE it names a place in the folder, which may equal another's UID."""
    monkeypatch.setattr(IMAPClient, "has_capability", lambda _, name: name == "UIDPLUS")
    user = dovecot.new_user(letter(1), letter(2))
    with dovecot.client(user) as other, closing(open_account(dovecot.account(user))) as store:
        _, first = store.envelopes(INBOX)
        other.select_folder("INBOX")
        other.delete_messages([1])
        other.expunge()
        with pytest.raises(MailError, match="no longer there"):
            store.body(first)
        other.add_flags([2], [b"\\Flagged"])
        with pytest.raises(MailError, match="no longer there"):
            store.body(first)


def test_a_subfolder_with_a_usual_name_is_not_the_archive(dovecot, user):
    with dovecot.client(user) as other:
        other.create_folder("Team.Archive")
        other.create_folder("R&D")
    with closing(open_account(dovecot.account(user))) as store:
        store.act(Action.ARCHIVE, store.envelopes(INBOX)[:1])
        found = [subjects(store, folder) for folder in ("Team/Archive", "R&D", "Archive")]
        assert found == [[], [], ["Note 2"]]


def test_a_login_name_that_needs_quoting(dovecot):
    with running_dovecot("auth_username_chars =\n") as server:
        open_account(server.account("firm%5Cann%20lee")).close()


def test_attachments_are_named_and_never_fetched(dovecot, proxy):
    film = encodebytes(bytes(1_000_000)).decode()
    body = (
        "--b\n\nLook.\n--b\nContent-Type: text/plain\nContent-Transfer-Encoding: base64\n"
        f"Content-Disposition: attachment; filename=log.txt\n\n{film}\n--b--"
    )
    user = dovecot.new_user(letter(1, body, "Content-Type: multipart/mixed; boundary=b\n"))
    with closing(open_account(dovecot.account(user, port=proxy.port))) as store:
        assert store.body(store.envelopes(INBOX)[0]).text == "Look.\nOne attachment: log.txt."
    assert proxy.bytes_to_client < 20_000


def test_text_past_the_limit_is_not_fetched(dovecot, proxy, monkeypatch):
    monkeypatch.setattr(mime, "MAX_TEXT_BYTES", 50_000)
    user = dovecot.new_user(letter(1, "words\n" * 20_000))
    with closing(open_account(dovecot.account(user, port=proxy.port))) as store:
        assert "too large" in store.body(store.envelopes(INBOX)[0]).text
    assert proxy.bytes_to_client < 20_000


def test_public_messages_sound_the_same_as_from_files(dovecot, shared):
    messages = [path.read_bytes() for path in sorted((shared / "mail/messages").iterdir())]
    messages.append(letter(1, "No parts.", "Content-Type: multipart/mixed; boundary=b\n"))
    messages.append(letter(2, letter(3).decode(), "Content-Type: message/rfc822\n"))
    with closing(open_account(dovecot.account(dovecot.new_user(*messages)))) as store:
        in_order = sorted(store.envelopes(INBOX), key=lambda one: int(one.id.split(".")[-1]))
        for envelope, data in zip(in_order, messages, strict=True):
            assert store.body(envelope) == read_body(lambda data=data: mime.parse(data))


def test_a_folder_that_the_server_cannot_read_is_not_called_empty(dovecot):
    user = dovecot.new_user()
    make_maildir(dovecot.maildir(user), letter(1)).chmod(0o555)
    with closing(open_account(dovecot.account(user))) as store, pytest.raises(MailError) as raised:
        store.envelopes(INBOX)
    assert raised.value.trouble is Trouble.REFUSED


def test_the_url_names_the_first_folder(dovecot, user):
    with dovecot.client(user) as other:
        other.create_folder("Work.Pläne")
    url = dovecot.url(user).replace("INBOX", "work.pl%C3%A4ne")
    with closing(open_account(replace(dovecot.account(user), mailbox=url))) as store:
        assert (store.home, subjects(store, store.home)) == ("Pläne", [])


def test_a_port_without_tls_is_named(dovecot):
    with running_smtp(dovecot.certificates) as plain, pytest.raises(MailError, match="port 993"):
        open_account(dovecot.account("ann", port=int(plain.url.rpartition(":")[2])))


def test_starttls_comes_before_the_login(dovecot, user):
    url = dovecot.url(user, dovecot.plain_port).replace("imaps:", "imap:")
    account = replace(dovecot.account(user), mailbox=url)
    with closing(open_account(account)) as store:
        assert subjects(store) == ["Note 2", "Note 1"]
    with pytest.raises(MailError, match="not trusted"):
        open_account(replace(account, ca_file=""))
    with pytest.raises(MailError, match="imap:// for STARTTLS"):
        open_account(dovecot.account(user, port=dovecot.plain_port))


def test_no_password_goes_to_a_server_without_starttls(dovecot):
    class Plain(StreamRequestHandler):
        def handle(self):
            self.wfile.write(b"* OK Ready.\r\n")
            for line in self.rfile:
                heard.add(line.split()[1])
                self.wfile.write(b"* CAPABILITY IMAP4rev1\r\n%s OK Done.\r\n" % line.split()[0])

    heard = set()
    with serving(TCPServer(("127.0.0.1", 0), Plain)) as server:
        url = f"imap://ann@127.0.0.1:{server.server_address[1]}"
        with pytest.raises(MailError, match="no STARTTLS"):
            open_account(replace(dovecot.account("ann"), mailbox=url))
    assert heard == {b"CAPABILITY"}


def test_an_unknown_certificate_is_refused(dovecot, user):
    with pytest.raises(MailError, match="not trusted"):
        open_account(replace(dovecot.account(user), ca_file=""))


def test_a_certificate_for_another_host_is_refused(dovecot, user):
    url = dovecot.url(user).replace("127.0.0.1", "localhost")
    with pytest.raises(MailError, match="mismatch"):
        open_account(replace(dovecot.account(user), mailbox=url))


@pytest.mark.parametrize("password", ["wrong-secret", "wröng-secret"])
def test_a_wrong_password_is_named_but_not_shown(dovecot, user, monkeypatch, password):
    monkeypatch.setenv("ELVIS_PASSWORD_TEST", password)
    with pytest.raises(MailError, match="refused the login") as raised:
        open_account(dovecot.account(user))
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("pop3://ann@127.0.0.1", "TLS"),
        ("imaps://127.0.0.1", "imaps://user@host"),
        ("imaps://ann@127.0.0.1:port", "not valid"),
        ("imaps://ann%0D%0A@127.0.0.1", "not valid"),
        ("imaps://ann:secret@127.0.0.1", "password in a URL"),
        ("imaps://ann@example.com@127.0.0.1", "set ELVIS_PASSWORD"),
    ],
)
def test_a_bad_url_is_refused_before_connecting(monkeypatch, url, message):
    monkeypatch.delenv("ELVIS_PASSWORD", raising=False)
    with pytest.raises(ElvisError, match=message) as raised:
        open_store(url)
    assert "secret" not in str(raised.value)
