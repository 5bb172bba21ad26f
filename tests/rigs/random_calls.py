"""Plays seeded, random calls to a mailbox that another program changes, over a line that fails."""

import os
import random
import re
import time
from collections import Counter, deque
from contextlib import ExitStack
from dataclasses import replace
from email.utils import formatdate
from itertools import count
from pathlib import Path
from unittest.mock import patch

from elvis import Elvis
from elvis.errors import ElvisError
from elvis.mail.accounts import Account, save_accounts
from elvis.mail.stores.imap import client, commands, connection
from elvis.mail.stores.remote import watcher
from tests.rigs import stand_in
from tests.rigs.dovecot import PASSWORD, Dovecot
from tests.rigs.oracle import ACTS, SENDERS, Oracle, Order, sender_of
from tests.rigs.other_client import FOLDERS, ImapClient, MaildirClient

MAILBOXES = {
    "Maildir": None,
    "Dovecot": (),
    "Yahoo": (stand_in.permuted_copyuid, stand_in.short_commands),
    "Outlook": (stand_in.empty_copyuid,),
    "no MOVE": (stand_in.lacking("MOVE"),),
    "no MOVE or UIDPLUS": (stand_in.lacking("MOVE", "UIDPLUS"),),
    "distant": (),
}
"""Each kind of mailbox, with the quirks of its stand-in."""

_DROPS = (stand_in.lost_command, stand_in.lost_answer)
_STALLS = (stand_in.swallowed_command, stand_in.late_answer, stand_in.late_command)
_CHANGING = "MOVE COPY STORE"
_TARGETS = (_CHANGING, _CHANGING, _CHANGING, "STORE EXPUNGE", "FETCH", "SELECT EXAMINE", "NOOP")
_MESSAGE_IDS = ("<{}@example.com>", "<{}%a@example.com>", "<{}@[10.0.0.1]>", "<same@a>", "")
_PHRASES = ("flag {}", "unflag {}", "mark {} as read", "mark {} as unread", "archive {}")
_WORDING = dict(zip(ACTS, (*_PHRASES, "delete {}", "move {} to the work folder"), strict=True))
_BROWSING = (
    *("read the latest email", "read my new messages", "next", "next", "previous", "what's new"),
    *("back to the inbox", "back to the inbox", "summarize my mail", "read my messages from {}"),
)
_DOING = dict(
    zip(ACTS, ("Fl", "Unfl", ".* as read", ".* as unread", "Arch", "Del", "Mov"), strict=True)
)
_PENDING = re.compile(r"[A-Z]\w+ing (the message from \w+ \w+)[^.]*")
_SETBACKS = {
    "can't tell whether": "I can't tell what happened to the message.",
    r"I couldn't \w+ the message from": "Nothing has changed.",
    "no need to": "It's already so.",
}
_FEWEST, _MOST = 8, 40


class Mismatch(AssertionError):  # noqa: N818 (a finding)
    """The mailbox is not as ELVIS said. The message ends with the latest turns."""


def play(
    kind: str, seed: int, steps: int, folder: Path, dovecot: Dovecot, timeout: float = 0.5
) -> Counter[str]:
    """Returns counts of what happened. A step is one turn of the caller's."""
    os.environ.update(ELVIS_HOME=str(folder / "home"), ELVIS_PASSWORD_TEST=PASSWORD)
    chance = random.Random(f"{kind} {seed}")
    with ExitStack() as stack:
        if MAILBOXES[kind] is None:
            other, line = MaildirClient(folder / "mail"), None
            account = Account("test", str(folder / "mail"))
        else:
            user = dovecot.new_user()
            other = ImapClient(stack.enter_context(dovecot.client(user)))
            line = stack.enter_context(stand_in.standing_in(dovecot, *MAILBOXES[kind]))
            account = line.account(user, timeout)
        # In half of the games, acts take several commands, as those on thousands do.
        stack.enter_context(
            patch.object(commands, "MAX_BATCH", 500 if chance.random() < 0.5 else 5)
        )
        if kind == "distant":
            stack.enter_context(patch.multiple(connection, NEAR=0, _PROBES=0))
            stack.enter_context(patch.multiple(watcher, RETRIES=(0.02,), POLL=0.02))
            stack.enter_context(patch.object(client, "_TICK", 0.01))
        save_accounts({"test": account})
        elvis = stack.enter_context(Elvis(db=folder / "log.db", mailbox="test"))
        game = (_DistantGame if kind == "distant" else _Game)(chance, elvis, other, line)
        try:
            game.play(steps)
        except AssertionError as error:
            place = f"{kind}, seed {seed}, step {game.oracle.step}"
            raise Mismatch("\n".join([f"{place}: {error}", *game.transcript])) from None
        return +game.oracle.counts


class _Game:
    def __init__(self, chance, elvis, other, line):
        self.oracle, self.transcript = Oracle(), deque(maxlen=40)
        self._chance, self._elvis, self._other, self._line = chance, elvis, other, line
        self._numbers = count(1)
        self._mailbox, self._handles = {}, {}

    def play(self, steps):
        call = reply = None
        for self.oracle.step in range(steps):
            self._meddle()
            if call is None or call.ended or self._chance.random() < 0.06:
                call = self._call_again(call)
                reply = call.greeting
            said = self._choose(reply)
            words, before = getattr(said, "words", said), dict(self._mailbox)
            self.transcript.append(f"> {words}")
            self._settle(call)
            with ExitStack() as stack:
                if self._line:
                    self._arm(stack, before, is_telling=words in ("yes", "undo") or said != words)
                reply = self._say(call, words)
            self.transcript.append(f"  {reply.text}")
            self._look(before)
            self.oracle.judge(said, reply, before, self._mailbox)
            self.oracle.counts.update(steps=1, rejected=reply.rejected)

    def _settle(self, call):
        pass

    def _say(self, call, words):
        return call.say(words)

    def _call_again(self, call):
        if call:
            call.hang_up()
        for tries_left in reversed(range(5)):
            try:
                call = self._elvis.call()
                break
            except ElvisError:  # On a busy machine, a login can outlast the short timeout.
                if not tries_left:
                    raise
        self.transcript.append(f"= {call.greeting.text}")
        self._look()
        self.oracle.greeted(call.greeting.text, self._mailbox)
        self.oracle.counts.update(calls=1)
        return call

    def _choose(self, reply):
        chance = self._chance
        if reply.state.startswith("confirm"):
            return chance.choices(["yes", "no", "which ones", "cancel"], [12, 2, 1, 1])[0]
        act, sender = chance.choice([*ACTS, "Deleted", "Archived"]), chance.choice(SENDERS)
        these, fits = chance.choice(
            [
                *[(f"all from {sender}", lambda n, _: sender_of(n) == sender)] * 3,
                (f"everything except the ones from {sender}", lambda n, _: sender_of(n) != sender),
                ("everything except the flagged ones", lambda _, copy: not copy.flagged),
                ("the rest", lambda _, copy: not copy.flagged),
                ("all the unread messages", lambda _, copy: not copy.read),
                ("everything I've read", lambda _, copy: copy.read),
                ("all the flagged messages", lambda _, copy: copy.flagged),
            ]
        )
        choices = [
            Order(_WORDING[act].format(these), act, fits),
            Order(_WORDING[act].format("it"), act),
            "undo",
            chance.choice(_BROWSING).format(sender),
        ]
        return chance.choices(choices, [4, 8 if reply.state == "reading" else 0.5, 3, 3])[0]

    def _arm(self, stack, before, is_telling):
        """Lays a fault in wait for this turn."""

        def strike(command, ask):
            self.transcript.append(f"! {fault.__name__} at {stand_in.verb(command)}, {stays_down=}")
            self.oracle.counts.update(stalls=fault in _STALLS, drops=fault in _DROPS)
            self.oracle.counts.update(outages=stays_down)
            line.quirks.extend([stand_in.lost_command] * stays_down)
            return fault(command, ask)

        def snatch(command, ask):
            if numbers := [n for n, copy in self._mailbox.items() if copy.folder == "Inbox"]:
                del before[self._remove(numbers[pick % len(numbers)])]
                self.oracle.snatched_at = self.oracle.step
            return ask(command)

        line, chance = self._line, self._chance
        line.commands.clear()
        stack.callback(setattr, line, "quirks", list(line.quirks))
        stack.callback(line.wait_until_idle)
        fault, stays_down = chance.choice(_DROPS * 2 + _STALLS), chance.random() < 0.3
        luck, pick, after = chance.random(), chance.randrange(_MOST), chance.choice([0, 0, 1, 2])
        if luck < (0.5 if is_telling else 0.1):
            line.quirks.append(stand_in.failing(chance.choice(_TARGETS), strike, after=after))
        if luck < 0.04 or luck > 0.94:
            line.quirks.insert(0, stand_in.failing(_CHANGING, snatch))

    def _meddle(self):
        chance, mailbox = self._chance, self._mailbox
        in_inbox = [number for number, copy in mailbox.items() if copy.folder == "Inbox"]
        arriving = 2 * _FEWEST if len(in_inbox) < _FEWEST / 2 else chance.random() < 0.1
        meddles = mailbox and chance.random() < 0.35
        for _ in range(arriving):
            self._deliver()
        for number in chance.sample(sorted(mailbox), max(0, len(mailbox) - _MOST)):
            self._remove(number)
        if meddles:
            number = chance.choice([n for n in in_inbox if n in mailbox] * 2 + sorted(mailbox))
            old = mailbox[number]
            flagged, read = old._replace(flagged=not old.flagged), old._replace(read=not old.read)
            moved = old._replace(folder=chance.choice(FOLDERS))
            if new := chance.choice([flagged, flagged, read, read, moved, None]):
                self._other.change(self._handles[number], old, new)
                self._note(f"makes {number} {new}")
                if new.folder != old.folder:
                    self.oracle.moved_by_other[number] = self.oracle.step - 1
            else:
                self._remove(number)
        if arriving or meddles:
            self._look()

    def _deliver(self):
        number = next(self._numbers)
        name, message_id = sender_of(number), self._chance.choice(_MESSAGE_IDS).format(number)
        fields = {
            "From": f"{name} <{name.lower().replace(' ', '.')}@example.com>",
            "Subject": f"Note {number}",
            "Date": formatdate(1_770_000_000 + 60 * number),
            "Message-ID": message_id,
        }
        head = "".join(f"{field}: {value}\n" for field, value in fields.items() if value)
        self._other.deliver(f"{head}\nText {number}.\n".encode())
        self.oracle.counts.update(deliveries=1)

    def _remove(self, number):
        self._other.remove(self._handles[number], self._mailbox.pop(number))
        self._note(f"removes {number}")
        return number

    def _note(self, change):
        self.transcript.append(f"~ the other program {change}")
        self.oracle.counts.update(changes_by_other=1)

    def _look(self, before=None):
        """A COPY that is cut off or sent twice leaves a double, which is counted and removed."""
        listed = list(self._other.listing())
        self._mailbox, self._handles = {}, {}
        originals_first = sorted(listed, key=lambda one: (before or {}).get(one[0]) != one[2])
        for number, handle, copy in originals_first:
            if number not in self._mailbox:
                self._mailbox[number], self._handles[number] = copy, handle
                continue
            sent = [stand_in.verb(command) for command in self._line.commands] if self._line else []
            assert "COPY" in sent, f"{number} is there twice"
            was_cut = "CAPABILITY" in sent or "can't reach" in self.transcript[-1]
            assert was_cut, f"{number} is there twice, though the line held"
            self._other.remove(handle, copy)
            self.oracle.moved_by_other[number] = self.oracle.step
            self.oracle.counts.update(doubles=1)


class _DistantGame(_Game):
    """Single acts are pending. Each is judged together with what ELVIS then says unprompted.

    A mirror lags by the line's delay, so it is given time to catch up before each turn.
    """

    def _settle(self, call):
        store, start = call._conversation.agent.store, time.monotonic()
        home = store._index(store.home)
        for _ in range(2):  # The first listing may have begun before the other program's change.
            store._watcher.nudge()
            while home.listed_at < start or store.outages():
                assert time.monotonic() < start + 60, "the store has not recovered"
                time.sleep(0.002)
            start = time.monotonic()
        with home._writing:
            home.fetch(store._imap, home.wanted(_MOST))
            home.publish()

    def _choose(self, reply):
        if reply.state.startswith("confirm") or self._chance.random() < 0.5:
            return super()._choose(reply)
        if reply.state != "reading":
            return self._chance.choice(["next", "read the latest email"])
        act = self._chance.choice(list(ACTS))
        return Order(_WORDING[act].format("it"), act)

    def _say(self, call, words):
        reply = call.say(words)
        call._conversation.agent.store._pending.finish()
        if not (pending := _PENDING.search(reply.text)):
            return reply
        later = call.news()
        said = f"{reply.text} {later.text if later else ''}"
        self.transcript.append(f"  ({said})")
        self.oracle.counts.update(pending=1)
        for sign, outcome in _SETBACKS.items():
            if re.search(sign, said):
                self.oracle.counts.update(setbacks=1)
                return replace(reply, text=outcome)
        act = next(name for name, wording in _DOING.items() if re.match(wording, pending[0]))
        return replace(reply, text=reply.text.replace(pending[0], f"{act}, {pending[1]}"))
