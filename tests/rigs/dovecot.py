"""A real Dovecot on loopback, with its own folders, CA and users."""

import grp
import math
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from unittest.mock import patch

from imapclient import IMAPClient

from elvis.mail.accounts import Account
from elvis.mail.stores.imap import connection
from tests.rigs.tls import Certificates

PROGRAM = shutil.which("dovecot") or shutil.which("dovecot", path="/usr/sbin")
PASSWORD = "correct-horse"

_CONFIG = """
base_dir = {root}/run
state_dir = {root}/state
log_path = {root}/log
protocols = imap
listen = 127.0.0.1
ssl = required
ssl_cert = <{root}/server.pem
ssl_key = <{root}/server.pem
auth_failure_delay = 0
auth_mechanisms = plain xoauth2
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
mail_location = maildir:~/Maildir
mail_fsync = never
mail_plugins = acl
plugin {{
  acl = vfile
}}
passdb {{
  driver = static
  args = password={password} nodelay=y
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={root}/mail/%n
}}
namespace inbox {{
  inbox = yes
  mailbox Papierkorb {{
    special_use = \\Trash
    auto = create
  }}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {plain_port}
  }}
  inet_listener imaps {{
    port = {port}
  }}
}}
"""


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


class Dovecot:
    """Any user name logs in with PASSWORD, which also serves as an OAuth2 token.

    `port` starts with TLS, and `plain_port` offers STARTTLS.
    """

    def __init__(self, root: Path) -> None:
        self.root = root
        self.port, self.plain_port = free_port(), free_port()
        self.certificates = Certificates(root)
        self.owner = pwd.getpwnam("nobody") if os.getuid() == 0 else pwd.getpwuid(os.getuid())
        self._users = count(1)

    def new_user(self, *messages: bytes) -> str:
        user = f"user{next(self._users)}"
        with self.client(user) as client:
            for message in messages:
                client.append("INBOX", message)
        return user

    def client(self, user: str) -> IMAPClient:
        """Another mail program, with which to change or inspect the mailbox."""
        client = IMAPClient("127.0.0.1", self.port, ssl_context=self.certificates.client_context())
        client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        client.login(user, PASSWORD)
        return client

    def url(self, user: str, port: int | None = None) -> str:
        return f"imaps://{user}@127.0.0.1:{port or self.port}/INBOX"

    def account(self, user: str, smtp: str = "", port: int | None = None) -> Account:
        """Its name is "test", so its password comes from ELVIS_PASSWORD_TEST."""
        ca_file = str(self.certificates.ca_file)
        return Account(
            "test", self.url(user, port), "robin@example.com", "Robin Hale", smtp, ca_file
        )

    def allow(self, user: str, rights: str) -> None:
        """Leaves the user only these rights (RFC 4314) in the inbox, from the next login on."""
        (self.maildir(user) / "dovecot-acl").write_text(f"owner {rights}\n")

    def maildir(self, user: str) -> Path:
        return self.root / "mail" / user / "Maildir"


@contextmanager
def running_dovecot(settings: str = "") -> Iterator[Dovecot]:
    # Not under pytest's own folder, which Dovecot's unprivileged processes cannot enter.
    with tempfile.TemporaryDirectory(prefix="dovecot", ignore_cleanup_errors=True) as folder:
        server = Dovecot(Path(folder))
        server.root.chmod(0o755)
        (server.root / "mail").mkdir()
        os.chown(server.root / "mail", server.owner.pw_uid, server.owner.pw_gid)
        config = server.root / "dovecot.conf"
        names = {"user": server.owner.pw_name, "group": grp.getgrgid(server.owner.pw_gid).gr_name}
        ports = {"port": server.port, "plain_port": server.plain_port}
        text = _CONFIG.format(root=folder, password=PASSWORD, **ports, **names)
        config.write_text(text + settings)
        with (
            subprocess.Popen([str(PROGRAM), "-F", "-c", config]) as process,
            # On a busy machine, this process would now and then take it for a distant server.
            patch.object(connection, "NEAR", math.inf),
        ):
            try:
                _wait_for(server.port)
                yield server
            finally:
                process.terminate()


def _wait_for(port: int) -> None:
    for _ in range(1000):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    raise TimeoutError("Dovecot did not start")
