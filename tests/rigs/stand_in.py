"""An IMAP proxy before Dovecot that rewrites commands and answers, to stand in for other servers.

A quirk is a function of a command and of `ask`, which passes a command on and returns the
responses, the tagged one last. It returns the responses that the client is to get.
"""

import re
import select
import socket
import threading
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import count
from socketserver import BaseRequestHandler, ThreadingTCPServer

from tests.rigs.proxy import serving

_LITERAL = re.compile(rb"\{(\d+)\+?\}\r\n$")


class Drop(Exception):  # noqa: N818 (an order, not an error)
    """Raised by a quirk to cut the connection."""


class Stall(Exception):  # noqa: N818
    """Raised by a quirk to stay silent until the client hangs up. Then `afterwards` is called."""

    def __init__(self, afterwards=lambda: None):
        self.afterwards = afterwards


class StandIn(ThreadingTCPServer):
    """`quirks` may be changed at any time, and `commands` has all that clients have sent."""

    daemon_threads = True

    def __init__(self, dovecot, *quirks):
        super().__init__(("127.0.0.1", 0), _Session)
        self.port = self.server_address[1]
        self.dovecot, self.quirks, self.commands = dovecot, list(quirks), []
        self.tls = dovecot.certificates.server_context()
        self._busy, self._change = 0, threading.Condition()

    def account(self, user, timeout=8):
        return replace(self.dovecot.account(user, port=self.port), timeout=timeout)

    def wait_until_idle(self):
        with self._change:
            assert self._change.wait_for(lambda: not self._busy, 60)

    @contextmanager
    def busy(self):
        with self._change:
            self._busy += 1
        try:
            yield
        finally:
            with self._change:
                self._busy -= 1
                self._change.notify_all()


class _Session(BaseRequestHandler):
    def handle(self):
        stand_in = self.server
        self.request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with (
            suppress(OSError, Drop),
            stand_in.tls.wrap_socket(self.request, server_side=True) as client,
            socket.create_connection(("127.0.0.1", stand_in.dovecot.plain_port)) as far,
            client.makefile("rb") as commands,
            far.makefile("rb") as answers,
        ):
            # Without capabilities here, a client asks for them, and a quirk can answer.
            answers.readline()
            client.sendall(b"* OK Ready.\r\n")
            while command := _read(commands, partial(client.sendall, b"+ Go on.\r\n")):
                stand_in.commands.append(command)
                if verb(command) == "IDLE":
                    _idle(command, client, far)
                    continue
                ask = partial(_ask, far, answers)
                for quirk in reversed(stand_in.quirks):
                    ask = partial(quirk, ask=ask)
                with stand_in.busy():
                    try:
                        client.sendall(b"".join(ask(command)))
                    except Stall as stall:
                        with suppress(OSError):
                            commands.read()
                        stall.afterwards()
                        return


def _idle(command, client, far):
    """Passes everything on as it is, up to the tagged response."""
    far.sendall(command)
    said = b"\n"
    while b"\n%s " % command.split()[0] not in said:
        ready = select.select([client, far], [], [])[0][0]
        if not (data := ready.recv(65536)):
            raise Drop
        (far if ready is client else client).sendall(data)
        said += data * (ready is far)


def _read(file, invite=None):
    """One command or response with its literals."""
    whole = line = file.readline()
    while literal := _LITERAL.search(line):
        if invite:
            invite()
            whole = whole.removesuffix(literal[0]) + b"{%s+}\r\n" % literal[1]
        whole += file.read(int(literal[1]))
        whole += (line := file.readline())
    return whole


def _ask(far, answers, command):
    far.sendall(command)
    responses = []
    while not responses or responses[-1].startswith(b"*"):
        if not (response := _read(answers)):
            raise Drop
        responses.append(response)
    return responses


@contextmanager
def standing_in(dovecot, *quirks):
    with serving(StandIn(dovecot, *quirks)) as running:
        yield running


def verb(command):
    """Such as "MOVE", for "a1 UID MOVE 3 Trash"."""
    return re.match(rb"\S+ (?:UID )?(\w+)", command)[1].decode().upper()


def rewriting(pattern, replacement):
    """Changes every response."""
    return lambda command, ask: [re.sub(pattern, replacement, line) for line in ask(command)]


def lacking(*capabilities):
    names = "|".join(capabilities).encode()

    def quirk(command, ask):
        responses = [
            re.sub(rb" (%s)\b" % names, b"", line) if b"CAPABILITY " in line[:40] else line
            for line in ask(command)
        ]
        if "UIDPLUS" in capabilities:
            return [re.sub(rb"\[COPYUID .*?\] ", b"", line) for line in responses]
        return responses

    return quirk


def failing(verbs, fault, times=1, after=0):
    """Of the commands of these kinds, `after` pass, and then some meet `fault(command, ask)`."""
    numbers = count(-after)

    def quirk(command, ask):
        strikes = verb(command) in verbs.split() and 0 <= next(numbers) < times
        return fault(command, ask) if strikes else ask(command)

    return quirk


def lost_command(command, ask):
    raise Drop


def lost_answer(command, ask):
    ask(command)
    raise Drop


def swallowed_command(command, ask):
    raise Stall


def late_answer(command, ask):
    ask(command)
    raise Stall


def late_command(command, ask):
    raise Stall(partial(ask, command))


def _reversed_copyuid(found):
    ranges = (sorted(map(int, piece.split(b":"))) for piece in found[2].split(b","))
    uids = [b"%d" % uid for ends in ranges for uid in range(ends[0], ends[-1] + 1)]
    return found[1] + b",".join(reversed(uids))


# What providers are reported to do.
permuted_copyuid = rewriting(rb"(\[COPYUID \d+ \S+ )([\d,:]+)", _reversed_copyuid)
"""Yahoo."""
empty_copyuid = rewriting(rb"\[COPYUID (\d+) .*?\]", rb"[COPYUID \1  ]")
"""Outlook."""


def no_list_unsubscribe(command, ask):
    """Yahoo leaves it out of HEADER.FIELDS."""
    return ask(command.replace(b" LIST-UNSUBSCRIBE", b""))


def short_commands(command, ask):
    """Yahoo."""
    if len(command.partition(b"\r\n")[0]) >= 1000:
        return [command.split()[0] + b" BAD Command line too large\r\n"]
    return ask(command)


def newest_only(count):
    """Yahoo shows only the newest messages of a folder."""

    def quirk(command, ask):
        responses = ask(command)
        if command.split()[1:] == [b"UID", b"SEARCH", b"ALL"]:
            responses[0] = b" ".join([b"* SEARCH", *responses[0].split()[2:][-count:]]) + b"\r\n"
        exists = re.compile(rb"^\* (\d+)(?= EXISTS)")
        return [exists.sub(lambda n: b"* %d" % min(int(n[1]), count), line) for line in responses]

    return quirk
