"""The guided set-up, against real IMAP and SMTP servers and a small OAuth2 token endpoint."""

import json
import os
import re
import sys
from base64 import b64encode, urlsafe_b64encode
from contextlib import closing
from dataclasses import replace
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit
from urllib.request import urlopen

import keyring
import pytest
from keyring.backends import fail
from typer.testing import CliRunner

from elvis.cli import mail as command
from elvis.errors import ElvisError
from elvis.mail import providers
from elvis.mail.accounts import Account, saved_accounts
from elvis.mail.providers import provider_named, provider_of
from elvis.mail.store import INBOX, Delivery
from elvis.mail.stores import open_store
from tests.rigs.command import elvis
from tests.rigs.dovecot import PASSWORD, free_port, running_dovecot
from tests.rigs.mail import letter, make_maildir, subjects
from tests.rigs.proxy import serving
from tests.rigs.smtp import running_smtp
from tests.rigs.tls import SelfSigned

CODE = "c" * 1600


class Keyring(fail.Keyring):
    """It holds no more in an entry than Windows's does."""

    def __init__(self):
        self.secrets = {}

    def get_password(self, service, name):
        return self.secrets.get(name)

    def set_password(self, service, name, secret):
        if len(secret) > 1280:
            raise OSError("The stub received bad data.")
        self.secrets[name] = secret

    def delete_password(self, service, name):
        del self.secrets[name]


@pytest.fixture(autouse=True)
def secrets(monkeypatch):
    backend = Keyring()
    monkeypatch.setattr(keyring.core, "_keyring_backend", backend)
    return backend.secrets


@pytest.fixture
def smtp(dovecot):
    with running_smtp(dovecot.certificates) as server:
        yield server


def run(*arguments, answers=()):
    typed = "".join(f"{answer}\n" for answer in answers)
    return CliRunner().invoke(command.accounts, arguments, typed, catch_exceptions=False).output


def add(dovecot, smtp, *last_answers, options=()):
    user = dovecot.new_user(letter(1))
    answers = [f"{user}@example.com", "Robin", f"127.0.0.1:{dovecot.port}", smtp.url, *last_answers]
    return run("add", "--ca-file", str(dovecot.certificates.ca_file), *options, answers=answers)


def test_add_call_list_remove(dovecot, smtp, secrets):
    assert PASSWORD not in add(dovecot, smtp, PASSWORD)
    assert (secrets, smtp.messages) == ({"home": PASSWORD}, [])
    for name in ("home", saved_accounts()["home"].mailbox):
        with closing(open_store(name)) as store:
            assert (subjects(store), store.can_send) == (["Note 1"], True)
    files = list(Path(os.environ["ELVIS_HOME"]).rglob("*.json"))
    assert not any(PASSWORD in path.read_text() or path.stat().st_mode & 0o077 for path in files)
    assert run("list").startswith("home: user")
    run("remove", "home")
    assert "no accounts" in run("list")
    assert (secrets, [path.name for path in files if path.exists()]) == ({}, ["accounts.json"])


def test_the_references_commands_run(dovecot, smtp, monkeypatch):
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.null.Keyring")
    monkeypatch.setenv("ELVIS_PASSWORD_HOME", PASSWORD)
    monkeypatch.setenv("ELVIS_CA_FILE", str(dovecot.certificates.ca_file))
    user = dovecot.new_user(letter(1))
    typed = f"{user}@example.com\nRobin\n127.0.0.1:{dovecot.port}\n{smtp.url}\n"
    page = (Path(__file__).parents[2] / "docs/reference/accounts.md").read_text("utf-8")
    lines = re.findall(r"(?m)^\$ elvis (?!talk)(.*)", page)
    for line, said in zip(lines, ["Saved.", "Text 1.", "home: user", "Removed"], strict=True):
        assert said in elvis(*line.split(), typed=typed).stdout


def test_an_account_that_cannot_read_is_not_saved(dovecot, smtp, secrets):
    with pytest.raises(ElvisError, match="password"):
        add(dovecot, smtp, "another")
    assert (saved_accounts(), secrets) == ({}, {})


def test_with_no_keyring_the_password_comes_from_the_environment(dovecot, smtp, monkeypatch):
    monkeypatch.setattr(keyring.core, "_keyring_backend", fail.Keyring())
    assert "Set ELVIS_PASSWORD_HOME" in add(dovecot, smtp, PASSWORD)
    monkeypatch.setenv("ELVIS_PASSWORD", PASSWORD)
    with pytest.raises(ElvisError, match="set ELVIS_PASSWORD_HOME"):
        open_store("home")
    monkeypatch.setenv("ELVIS_PASSWORD_HOME", PASSWORD)
    with closing(open_store("home")) as store:
        assert subjects(store) == ["Note 1"]


def test_a_keyring_that_refuses_the_new_secret_does_not_keep_the_old(
    dovecot, smtp, secrets, monkeypatch
):
    secrets["home"] = "for another server"
    monkeypatch.setattr(Keyring, "set_password", lambda *_: os.close(-1))
    assert "Set ELVIS_PASSWORD_HOME" in add(dovecot, smtp, PASSWORD)
    assert secrets == {}


class TokenEndpoint(BaseHTTPRequestHandler):
    """As Microsoft's for a single-tenant client. Checks PKCE, and takes a refresh token once."""

    def do_POST(self):
        asked = dict(parse_qsl(self.rfile.read(int(self.headers["content-length"])).decode()))
        answer = self.answer(asked, self.server)
        self.send_response(400 if "error" in answer else 200)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def answer(self, asked, server):
        if self.path.startswith("/common/"):
            return {"error": "invalid_request", "error_description": "AADSTS50194: Not for all."}
        if self.path.endswith("/devicecode"):
            page = "https://example.com/device"
            return {
                "device_code": "d",
                "user_code": "AB12",
                "verification_uri": page,
                "interval": 0,
            }
        if "device_code" in asked:
            if server.polls:
                return {"error": server.polls.pop(0)}
            is_right = asked["device_code"] == "d"
        elif "code" in asked:
            proof = urlsafe_b64encode(sha256(asked["code_verifier"].encode()).digest()).decode()
            given = (proof.rstrip("="), asked["redirect_uri"], asked["code"])
            is_right = given == (
                server.consent["code_challenge"],
                server.consent["redirect_uri"],
                CODE,
            )
        else:
            is_right = asked["refresh_token"] == server.refresh
        if not (is_right and asked["client_id"] == "client"):
            return {"error": "invalid_grant"}
        server.refresh += "+"
        return {"access_token": PASSWORD, "refresh_token": server.refresh, "expires_in": 3600}


@pytest.fixture
def endpoint(dovecot, monkeypatch):
    server = HTTPServer(("127.0.0.1", 0), TokenEndpoint)
    server.socket = dovecot.certificates.server_context().wrap_socket(server.socket, True)
    server.url = f"https://127.0.0.1:{server.server_port}"
    server.refresh, server.polls = "0.A" * 600, []

    def landing(consent):
        server.consent = dict(parse_qsl(urlsplit(consent).query))
        return f"{server.consent['redirect_uri']}/?code={CODE}&state={server.consent['state']}"

    def browser(consent, visit=command._visit):
        with urlopen(landing(consent)) as page:
            assert b"press Enter" in page.read()
        return visit(consent)

    server.landing = landing
    monkeypatch.setattr(command, "_visit", browser)
    monkeypatch.setenv("no_proxy", "127.0.0.1,localhost")
    with serving(server):
        yield server


def stand_in(monkeypatch, name, **settings):
    """The provider, with its servers on loopback. No other provider is known."""
    monkeypatch.setattr(providers, "PROVIDERS", (replace(provider_named(name), **settings),))


@pytest.fixture
def microsoft(dovecot, smtp, endpoint, monkeypatch):
    urls = [f"{endpoint.url}/{{tenant}}/{step}" for step in ("authorize", "token")]
    imap = f"127.0.0.1:{dovecot.port}"
    stand_in(monkeypatch, "Microsoft 365", imap=imap, smtp=smtp.url, oauth=(*urls, "mail"))
    answers = [
        f"{dovecot.new_user(letter(1))}@firm.example",
        "Robin",
        "Microsoft 365",
        "",
        "client",
    ]
    trust = ("--ca-file", str(dovecot.certificates.ca_file))
    return lambda *options: run("add", *trust, *options, answers=[*answers, ""])


def answer_the_first():
    with closing(open_store("home")) as store:
        return store.outbox.send(replace(store.draft(store.envelopes(INBOX)[0]), text="Yes."))


def test_oauth_takes_a_pasted_address_refreshes_and_reports_a_revoked_token(
    dovecot, smtp, endpoint, secrets, monkeypatch
):
    endpoint.refresh = "token"
    monkeypatch.setattr(command, "_visit", endpoint.landing)
    add(dovecot, smtp, endpoint.url, endpoint.url, "mail", options=["--client-id", "client"])
    assert answer_the_first() is Delivery.SENT
    assert secrets == {"home": "token+++"}
    endpoint.refresh = "revoked"
    with pytest.raises(ElvisError, match="invalid_grant"):
        open_store("home")


def test_microsoft_needs_no_paste_and_its_long_token_is_kept(microsoft, secrets):
    assert "in the system keyring" in microsoft()
    assert saved_accounts()["home"].oauth.token_url.endswith("/firm.example/token")
    assert [answer_the_first(), answer_the_first()] == [Delivery.SENT] * 2
    assert len(secrets) == 3
    run("remove", "home")
    assert secrets == {}


def test_microsoft_by_device_code(microsoft, endpoint):
    endpoint.polls = ["authorization_pending", "authorization_declined"]
    with pytest.raises(ElvisError, match="declined"):
        microsoft("--device-code")
    endpoint.polls = ["authorization_pending"]
    assert "enter this code: AB12" in microsoft("--device-code")
    assert answer_the_first() is Delivery.SENT


def test_a_mailbox_on_disk_needs_nothing_of_the_addresses_provider(tmp_path):
    maildir = make_maildir(tmp_path / "mail", letter(1))
    assert "Saved." in run("add", answers=["robin@outlook.com", "", maildir, "none"])


def test_a_wrong_tenant_is_explained(microsoft):
    with pytest.raises(ElvisError, match=r"AADSTS50194: Not for all.*--tenant"):
        microsoft("--tenant", "common")


def test_the_answer_to_another_sign_in_is_not_taken(microsoft, endpoint, monkeypatch):
    monkeypatch.setattr(command, "_visit", lambda url: endpoint.landing(url) + "x")
    with pytest.raises(ElvisError, match="has not come back"):
        microsoft()


def test_reading_works_where_sending_is_switched_off(microsoft, smtp):
    smtp.login_refusal = "535 5.7.139 SmtpClientAuthentication is disabled for the Tenant."
    said = microsoft()
    assert "SmtpClientAuthentication is disabled" in said
    assert "Authenticated SMTP" in said
    assert "Check the password" not in said
    assert answer_the_first() is Delivery.DRAFTED
    smtp.login_refusal = None
    assert answer_the_first() is Delivery.SENT


def test_a_refusal_is_quoted_without_the_password(dovecot, smtp):
    encoded = b64encode(f"\0robin\0{PASSWORD}".encode()).decode()
    smtp.login_refusal = f"535 Neither {PASSWORD} nor {encoded} will do"
    assert "Neither *** nor *** will do" in add(dovecot, smtp, PASSWORD)


@pytest.mark.parametrize("domain", ["gmail.com", "yahoo.co.uk", "fastmail.com", "icloud.com"])
def test_an_app_password_is_asked_for_and_may_be_pasted_in_groups(
    dovecot, smtp, monkeypatch, domain
):
    stand_in(monkeypatch, domain.partition(".")[0], imap=f"127.0.0.1:{dovecot.port}", smtp=smtp.url)
    grouped = f"{PASSWORD[:4]} {PASSWORD[4:8]}\xa0{PASSWORD[8:]} "
    answers = [f"{dovecot.new_user(letter(1))}@{domain}", "", "", "", grouped]
    said = run("add", "--ca-file", str(dovecot.certificates.ca_file), answers=answers)
    assert "not your usual one" in said
    assert answer_the_first() is Delivery.SENT


def test_icloud_reads_by_the_short_name_and_sends_by_the_whole(dovecot, monkeypatch):
    with (
        running_dovecot("auth_username_chars = abcdefghijklmnopqrstuvwxyz0123456789") as icloud,
        running_smtp(icloud.certificates) as smtp,
    ):
        stand_in(monkeypatch, "icloud", imap=f"127.0.0.1:{icloud.port}", smtp=smtp.url)
        address = f"{icloud.new_user(letter(1))}@me.com"
        answers = [address, "", "", "", PASSWORD]
        run("add", "--ca-file", str(icloud.certificates.ca_file), answers=answers)
        assert answer_the_first() is Delivery.SENT
    assert (saved_accounts()["home"].imap.user, set(smtp.users)) == ("user1", {address})


def test_proton_bridge_by_starttls_and_its_own_certificate(dovecot, tmp_path, monkeypatch):
    own, port = SelfSigned(tmp_path), free_port()
    settings = (
        f"ssl_cert = <{own.server_file}\nssl_key = <{own.server_file}\n"
        f"service imap-login {{\n inet_listener imap {{\n port = {port}\n }}\n}}\n"
    )
    monkeypatch.setattr(command, "_STARTTLS_PORTS", (f":{port}",))
    with running_dovecot(settings) as bridge, running_smtp(own) as smtp:
        bridge.certificates = own
        stand_in(monkeypatch, "Proton", imap=f"127.0.0.1:{port}", smtp=smtp.url)
        first = [f"{bridge.new_user(letter(1))}@proton.me", "", "", ""]
        with pytest.raises(ElvisError, match="not trusted"):
            run("add", answers=[*first, dovecot.certificates.ca_file, PASSWORD])
        assert "Export TLS" in run("add", answers=[*first, f'"{own.ca_file}"', PASSWORD])
        assert answer_the_first() is Delivery.SENT


def test_without_a_ca_file_the_systems_certificates_decide(dovecot, monkeypatch):
    monkeypatch.setenv("ELVIS_PASSWORD", PASSWORD)
    url = dovecot.url(dovecot.new_user(letter(1)))
    with pytest.raises(ElvisError, match="not trusted"):
        open_store(url)
    if sys.platform == "linux":
        monkeypatch.setenv("SSL_CERT_FILE", str(dovecot.certificates.ca_file))
        with closing(open_store(url)) as store:
            assert subjects(store) == ["Note 1"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["add", "My Mail"], "small letters"),
        (["add", "inbox1"], "sample's name"),
        (["add", "--address", "robin"], "not an e-mail address"),
        (["remove", "work"], "no account 'work'"),
    ],
)
def test_bad_answers_get_one_line(arguments, message):
    with pytest.raises(ElvisError, match=message):
        run(*arguments)


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ("{", "damaged.*line 1"),
        ('{"format": 2}', "Upgrade"),
        *(
            ('{"format": 1, "accounts": [{"name": "a", "mailbox": "b", ' + key + "}]}", cause)
            for key, cause in [
                ('"timeuot": 9', "timeuot"),
                ('"timeout": 0', "above 0"),
                ('"timeout": "9 s"', "timeout: .* number"),
            ]
        ),
    ],
)
def test_a_file_of_accounts_that_cannot_be_used_is_left_alone(saved, message):
    path = Path(os.environ["ELVIS_HOME"], "config/accounts.json")
    path.parent.mkdir()
    path.write_text(saved)
    with pytest.raises(ElvisError, match=message):
        run("add")
    assert path.read_text() == saved


@pytest.mark.parametrize(
    ("address", "server", "sends_through"),
    [
        ("a@Gmail.com", None, "smtp.gmail.com"),
        ("a@yahoo.co.uk", None, "smtp.mail.yahoo.com"),
        ("a@hotmail.co.uk", None, "smtp-mail.outlook.com"),
        ("a@firm.example", "outlook.office365.com", "smtp.office365.com"),
        ("a@hotmail.com", "outlook.office365.com", "smtp-mail.outlook.com"),
        ("a@firm.example", "127.0.0.1:1143", "127.0.0.1:1025"),
        ("a@gmail.com", "imap.firm.example", None),
        ("a@live.firm.example", None, None),
    ],
)
def test_the_server_decides_the_provider(address, server, sends_through):
    provider = provider_of(address, server and Account("", f"imaps://a@{server}").imap)
    assert (provider and provider.smtp.partition("//")[2]) == sends_through
