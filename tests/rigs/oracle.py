"""Judges each turn of a call by ELVIS's words and by the mailbox before and after them.

It knows nothing of ELVIS's inner state: only what a listener hears, and what another program sees.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

from elvis.mail.stores.history import MAX_ACTS

SENDERS = ("Kim Parker", "Owen Baker", "Nadia Rahman", "Victor Stone")

# What each act does to a message, under the words with which ELVIS reports it.
ACTS = {
    "Flagged": ("flagged", True),
    "Unflagged": ("flagged", False),
    "Marked as read": ("read", True),
    "Marked as unread": ("read", False),
    "Archived": ("folder", "Archive"),
    "Deleted": ("folder", "Trash"),
    "Moved to Work": ("folder", "Work"),
}
_THESE = rf"(?:(?P<count>\d+) messages?|the message from (?P<sender>{'|'.join(SENDERS)}))"
_DONE = re.compile(rf"(?P<act>{'|'.join(ACTS)})(?:, {_THESE}|\. It's in the trash)")
_UNDONE = re.compile(rf"Undone: {_THESE}")
_UNSURE = re.compile(r"can't tell what happened to (\d+|the message)")
_SHORTFALL = re.compile(r"I left (\d+)|(\d+) (?:needed no|had already)|change the other (\d+)")
_ALREADY = re.compile(r"(\d+) needed no change|(?:It's|They're) (?:already|not flagged)")
_UNFINISHED = re.compile(r"can't tell|couldn't change|can't reach|refused it")
_OUTAGE = "I can't reach your mail server. I'll keep trying."
"""News of the line, which says nothing about the act."""
_QUESTION = re.compile(r"\b(Flag|Unflag|Mark|Archive|Delete|Move) [^.?]*\?")
_PAST_ACT = re.compile(r"you (?:un)?(flagged|marked|archived|deleted|moved) (\d+|the) message")


def sender_of(number):
    return SENDERS[number * 7 // 3 % len(SENDERS)]


@dataclass(frozen=True)
class Order:
    """What a caller says, and the messages that it may mean. With no `fits`, the open one."""

    words: str
    act: str
    fits: Callable | None = None


@dataclass(frozen=True)
class _Consent:
    """An act, the messages that it may touch, and how many ELVIS said that it would."""

    order: Order
    numbers: frozenset
    count: int


@dataclass(frozen=True)
class _Done:
    """An act that undo may take back."""

    act: str
    step: int
    call: int
    was: frozenset
    """Each message that it changed, with its state before."""
    doubtful: frozenset
    """Those of which ELVIS could not tell."""


class Oracle:
    def __init__(self):
        self.counts = Counter()
        self.step = self._call = 0
        self.moved_by_other = {}
        """For each message, the last step at which the other program moved it."""
        self.snatched_at = -1
        """The last step in the middle of which it removed a message."""
        self._open = self._consent = None
        self._heard = set()
        # A listener cannot know whether an act in doubt is on record, so several stacks may hold.
        self._stacks = {()}

    def greeted(self, text, mailbox):
        self._call += 1
        self._open = self._consent = None
        self._stacks = {stack[-MAX_ACTS:] for stack in self._stacks}
        said = sum(map(int, re.findall(r"(\d+) (?:new|unread) message", text)))
        unread = sum(copy.folder == "Inbox" and not copy.read for copy in mailbox.values())
        assert said == unread, f"{unread} messages are unread"

    def judge(self, said, reply, before, after):
        """`said` is an order, or other words. The mailboxes map each number to its `Copy`."""
        assert after.keys() == before.keys(), f"lost or made: {after.keys() ^ before.keys()}"
        text, consent = reply.text.replace(_OUTAGE, ""), self._consent
        changed = self._changes(text, before, after)
        if said == "undo" and not consent and reply.state != "confirm_undo":
            self._judge_undo(text, changed, before, after, is_confirmed=False)
        elif said == "yes" and consent == "undo":
            self._judge_undo(text, changed, before, after, is_confirmed=True)
        else:
            if isinstance(said, Order) and not said.fits and said.act != "Deleted":
                consent = _Consent(said, frozenset({self._open}), 1)
            elif said != "yes":
                consent = None
            self._judge_act(consent, text, changed, before, after)
        if left := re.search(r"(\d+) left\.", text):
            there = sum(copy.folder == "Inbox" for copy in after.values())
            assert int(left[1]) == there, f"{there} are left"
        self._listen(said, reply, after)

    def _changes(self, text, before, after):
        """A message that is read out becomes read, in that turn or at the start of the next."""
        heard = {int(number) for number in re.findall(r"Text (\d+)", text)}
        for number in (self._heard | heard) & after.keys():
            if after[number].read and not re.search("Marked as read|Undone.* marked", text):
                before[number] = before[number]._replace(read=True)
        self._heard = heard
        return {number for number in after if after[number] != before[number]}

    def _judge_act(self, consent, text, changed, before, after):
        claim, unsure = _DONE.search(text), _unsure(text)
        assert "Undone" not in text, "nobody asked for undo"
        if not consent:
            assert not any((changed, claim, unsure)), f"no act was confirmed; changed: {changed}"
            return
        order, fits = consent.order, consent.order.fits
        meant = {n for n in consent.numbers & before.keys() if not fits or fits(n, before[n])}
        assert changed <= meant, f"changed outside the confirmed set: {changed - meant}"
        assert len(changed) <= consent.count, f"more changed than were counted: {changed}"
        assert not claim or claim["act"] == order.act, f"the order was for: {order.act}"
        field, value = ACTS[order.act]
        for number in changed:
            assert after[number] == before[number]._replace(**{field: value}), after[number]
        _check_count(claim, unsure, changed)
        if claim:
            others = sum(int("".join(groups)) for groups in _SHORTFALL.findall(text))
            told = int(claim["count"] or 1) + unsure + others
            assert told == consent.count, f"{consent.count} were counted"
        if already := _ALREADY.search(text):
            fitting = sum(getattr(before[number], field) == value for number in meant)
            fitting += self.snatched_at == self.step
            assert int(already[1] or 1) <= fitting, f"{fitting} were so already"
        if claim or unsure:
            was = frozenset((number, before[number]) for number in changed)
            done = _Done(order.act, self.step, self._call, was, frozenset(meant if unsure else ()))
            self._stacks = {(*stack, done) for stack in self._stacks}
            self.counts.update(acts=1, unsure=bool(unsure), messages=len(changed))
            self.counts.update(partly=bool(claim and _UNFINISHED.search(text)))

    def _judge_undo(self, text, changed, before, after, is_confirmed):
        claim = _UNDONE.search(text)
        _check_count(claim, _unsure(text), changed)
        stacks, objections = set(), []
        for stack in self._possible_stacks():
            try:
                stacks.add(self._undone(stack, text, changed, before, after, is_confirmed))
            except AssertionError as objection:
                objections.append(str(objection))
        assert stacks, "; or ".join(objections)
        self._stacks = stacks
        self.counts.update(undos=bool(claim), later_undos=bool(claim) and is_confirmed)
        if claim and len(changed) == 1 and "back" in text:
            (self._open,) = changed

    def _possible_stacks(self):
        for stack in self._stacks:
            yield stack
            while stack and stack[-1].doubtful and stack[-1].call < self._call:
                yield (stack := stack[:-1])

    def _undone(self, stack, text, changed, before, after, is_confirmed):
        """The stack after this answer to "undo", if the answer is right for this stack."""
        if "nothing to undo" in text:
            assert not stack, "there was an act to undo"
            return stack
        if _UNFINISHED.search(text) and not (changed or _unsure(text)):
            return stack
        assert stack, "there was nothing to undo"
        *earlier, done = stack
        assert is_confirmed == (done.call < self._call), "an earlier call's act must be named"
        was, field = dict(done.was), ACTS[done.act][0]
        assert changed <= was.keys() | done.doubtful, f"undo changed others: {changed - set(was)}"
        for number in changed & was.keys():
            old = getattr(was[number], field)
            assert after[number] == before[number]._replace(**{field: old}), after[number]
        # One that is as it was before, by whoever's doing, needs no more undoing.
        differ = (
            n
            for n in was.keys() & after.keys()
            if getattr(after[n], field) != getattr(was[n], field)
        )
        left = frozenset((number, was[number]) for number in differ)
        if _UNFINISHED.search(text):
            doubtful = done.doubtful | (was.keys() if _unsure(text) else set())
            return (*earlier, replace(done, was=left, doubtful=frozenset(doubtful)))
        for number, old in left:
            if number in after and self.moved_by_other.get(number, -1) < done.step:
                assert getattr(after[number], field) == getattr(old, field), f"{number} not undone"
        return tuple(earlier)

    def _listen(self, said, reply, mailbox):
        """Notes which message is open, and what a yes would now allow."""
        text, earlier = reply.text, self._consent
        self._open = next(iter(self._heard), self._open)
        self._consent = None
        if reply.state == "confirm_undo":
            self._consent = "undo"
            if named := _PAST_ACT.search(text):
                last = (stack[-1].act.lower() for stack in self._possible_stacks() if stack)
                assert any(named[1] in act for act in last), "that was not the last act"
        elif reply.state in ("confirm_delete", "confirm_batch"):
            is_new = isinstance(said, Order) and not reply.rejected
            self._consent = self._asked(said, text, mailbox) if is_new else earlier

    def _asked(self, order, text, mailbox):
        question = _QUESTION.search(text)[0]
        if one := re.search(r"the message from ([\w ]+), about Note (\d+)", question):
            assert one[1] == sender_of(int(one[2])), "the message is another sender's"
            return _Consent(order, frozenset({int(one[2])}), 1)
        named = [sender for sender in SENDERS if sender in question] or SENDERS
        numbers = frozenset(
            number
            for number, copy in mailbox.items()
            if sender_of(number) in named and (copy.folder == "Inbox" or "folder" in question)
        )
        return _Consent(order, numbers, int(re.search(r"\d+", question)[0]))


def _unsure(text):
    found = _UNSURE.search(text)
    return (int(found[1]) if found[1].isdigit() else 1) if found else 0


def _check_count(claim, unsure, changed):
    count = int(claim["count"] or 1) if claim else 0
    assert count <= len(changed) <= count + unsure, f"really changed: {changed or 'none'}"
    if claim and claim["sender"]:
        assert claim["sender"] in map(sender_of, changed), f"really changed: {changed}"
