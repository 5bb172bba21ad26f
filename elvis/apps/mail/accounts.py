"""Several accounts in one call: keeping to one of them, counting each, and sending from one.

Any request may name an account, which the call then keeps to until another is named.
"""

import re
from dataclasses import dataclass

from elvis.apps.mail.agent import WRITING, MailAgent
from elvis.apps.mail.agent.folder import ALL_ACCOUNTS, WRITES
from elvis.apps.mail.feature import Feature, View
from elvis.apps.mail.lexicon import account_name
from elvis.apps.mail.listings import counts_of, unlisted_in
from elvis.apps.mail.writing.in_hand import in_hand, put
from elvis.dialogue.design import Route, State
from elvis.mail.joined_outbox import JoinedOutbox
from elvis.mail.store import Action, Counts
from elvis.nlu import Meaning, Recognition

_KINDS = r"(?:e-? ?mail )?(?:account|inbox|mailbox|address)"
_LEAD = r"(?:\b(?:in|on|from|of|for|at|with|using|through|via|across|under) )"
_EVERY = rf"{_LEAD}(?:all|both|any|either|every)(?: of)?(?: my| the)? {_KINDS}(?:e?s)?\b"
_USUAL = (
    rf"{_LEAD}my (work|home|personal|private|business|office|school|gmail|other) "
    r"(?:e-? ?mail )?(?:account|address)\b"
)
_IN_AN_ACCOUNT = ("switch_account", "read", "summarize", "count", "search", "ask", *Action)
_DICTATING = re.compile(r"(?i)\b(?:say(?:ing)?|tell(?:ing)? (?!me\b)\w+|that)\b|:")


def without_account(
    agent: MailAgent, recognition: Recognition
) -> tuple[str, dict[str, str]] | None:
    """The request's words without those that name an account, and the slot that they fill."""
    meaning, text, names = recognition.meaning, recognition.text, agent.store.accounts
    is_writing = meaning and meaning.intent in WRITES
    if not (names or is_writing) or (meaning and "account" in meaning.slots):
        return None
    patterns = {name: _naming(name, meaning) for name in names} | {ALL_ACCOUNTS: _EVERY}
    for name, pattern in (*patterns.items(), ("", _USUAL)):
        if not (found := re.search(pattern, text, re.IGNORECASE)):
            continue
        if is_writing and _DICTATING.search(text, 0, found.start()):
            return None  # The words belong to the message.
        rest = " ".join((text[: found.start()] + text[found.end() :]).split())
        return rest, {"account": name or found[1].lower()}
    return None


def _naming(account: str, meaning: Meaning | None) -> str:
    said = account_name(account).replace(" ", r"\W*")
    ways = [
        rf"{_LEAD}(?:my |the )?{said} (?:{_KINDS}|(?:e-? ?)?mail)\b",
        rf"(?<!about )\b{said} (?=(?:e-? ?)?mails?\b(?! a)|messages?\b)",
        rf"\b{said} (?:e-? ?mail )?(?=inbox|mailbox)",
    ]
    if meaning and meaning.intent in ("read", "count", "summarize"):
        ways.append(rf"\bat {said}\W*$")
    return "|".join(ways)


def _names_another(agent: MailAgent) -> bool:
    return bool(agent.turn.unknown_account)


def _switch(agent: MailAgent) -> None:
    """The request has named the account already, which is how the call came to keep to it."""
    agent.refresh(agent.store.home)
    agent.note(outcome="switched" if agent.store.accounts else "")


def _note_question(agent: MailAgent) -> None:
    agent.note(outcome="which" if agent.store.accounts and agent.selection.current else "")


def _send_from(agent: MailAgent) -> None:
    outbox, account = agent.store.outbox, agent.turn.named_account
    if not account:
        agent.note(outcome="no_account")
    elif account in (outage.account for outage in agent.store.outages()):
        agent.note(outcome="account_down")
    elif isinstance(outbox, JoinedOutbox) and outbox.account_of(in_hand(agent)) != account:
        put(agent, outbox.moved(in_hand(agent), account))
        agent.write(heard=frozenset(), versions=())  # The earlier ones are the other account's.


@dataclass(frozen=True)
class AccountCounts:
    """One account, and what it has in the open folder."""

    name: str
    counts: Counts | None
    """None if it cannot be reached."""


class AccountsView(View):
    """What a prompt may say of accounts. With one mailbox, most of it is empty."""

    @property
    def account(self) -> str:
        """The one that the call keeps to."""
        return account_name(self._agent.account)

    def say_account(self, name: str) -> str:
        """Empty where the call has only one."""
        return account_name(name) if self._agent.store.accounts else ""

    @property
    def accounts(self) -> list[AccountCounts]:
        agent, listing = self._agent, self._agent.listing or ()
        left_out = getattr(listing, "left_out", ())
        found = []
        for name in agent.store.accounts:
            counts = counts_of(
                [m for m in listing if m.account == name], unlisted_in(listing, name)
            )
            found.append(AccountCounts(account_name(name), None if name in left_out else counts))
        return found

    @property
    def left_out(self) -> list[str]:
        """Those whose mail is missing from what is counted, since they cannot be reached."""
        names = getattr(self._agent.listing, "left_out", ())
        return [account_name(name) for name in names if self._agent.account in ("", name)]

    @property
    def named_account(self) -> str:
        """The one that the request names, whether or not the call has it."""
        return account_name(self.turn.unknown_account or self.turn.named_account)

    @property
    def message_account(self) -> str:
        """The open message's, unless the caller knows it."""
        current = self._agent.selection.current
        name = current.id.partition("/")[0] if current and self._agent.store.accounts else ""
        return "" if name == self._agent.account else account_name(name)

    @property
    def sending_account(self) -> str:
        outbox, draft = self._agent.store.outbox, self._agent.draft
        if isinstance(outbox, JoinedOutbox) and draft:
            return account_name(outbox.account_of(draft))
        return ""


FEATURE = Feature(
    states=(State("accounts"),),
    routes=(
        Route("send_from", "drafting", WRITING, do=_send_from),
        *(Route(intent, "accounts", when=_names_another, aside=True) for intent in _IN_AN_ACCOUNT),
        Route("which_account", "accounts", do=_note_question, aside=True),
        Route("switch_account", "inbox", do=_switch),
        Route("list_accounts", "accounts", do=MailAgent.refresh, aside=True),
    ),
    view=AccountsView,
    view_parts=(AccountCounts,),
)
