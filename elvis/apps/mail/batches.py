"""Acts on anything but the open message. These are counted aloud first, and need a yes.

While the question stands, the batch is the selection, so "summarize them", "read them" and
"no, archive them" all mean the messages that were counted.
"""

from dataclasses import replace

from elvis.apps.mail import acting, browsing, finding
from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.lexicon import find_folder
from elvis.apps.mail.records import MARKS, Batch, ObstacleError
from elvis.apps.mail.selection import Filter, Messages, Selection
from elvis.mailbox.store import Status

ASKING = "confirm_batch"


def is_meant(agent: MailAgent) -> bool:
    """A bare "delete" means the open message or, with none open, those just presented."""
    if agent.request.slots or agent.state == ASKING:
        return True
    presented = agent.state in finding.PRESENTING_STATES and agent.selection.filter
    return bool(presented and not agent.selection.current)


def propose(agent: MailAgent) -> None:
    """Notes `found` as 0 if the request names no message."""
    acting.check_writable(agent)
    slots, folder = agent.request.slots, _destination(agent)
    asking = agent.batch if agent.state == ASKING else None
    if asking and (Filter.of(slots) or slots.get("scope") in ("all", "except")):
        withdraw(agent)  # A correction, not a narrowing.
    depth = asking.depth if asking else len(agent.selections)
    selections = agent.selections
    named, which = _named(agent)
    agent.selections = selections
    agent.note(found=len(named.messages))
    if not named.messages:
        return
    if (named.messages, named.filter) != (agent.selection.messages, agent.selection.filter):
        agent.selections += (Selection(named.messages, named.filter, named.oldest_first),)
    if slots.get("scope") == "one" and len(named.messages) > 1:
        raise ObstacleError("which_one")
    spared = Filter.of(slots) if slots.get("scope") == "except" else Filter()
    agent.batch = Batch(agent.request.intent, named.messages, which, folder, depth, spared)


def names_another_act(agent: MailAgent) -> bool:
    """As in "yes, archive them" when the question was whether to delete them."""
    assert agent.batch
    return not agent.batch.act.startswith(agent.request.slots.get("act", ""))


def carry_out(agent: MailAgent) -> None:
    batch = agent.batch
    assert batch
    acting.act_on(agent, batch.act, batch.messages, batch.folder)
    outer = agent.selections[: batch.depth]
    # Marked messages stay selected, for "now archive them", unless a message is being read.
    if batch.act not in MARKS or (outer and outer[-1].current):
        agent.selections = outer
    while agent.selections and not agent.selection.messages:
        browsing.leave_selection(agent)


def withdraw(agent: MailAgent) -> None:
    assert agent.batch
    agent.selections = agent.selections[: agent.batch.depth]
    agent.note(outcome="kept")


def _destination(agent: MailAgent) -> str | None:
    if "folder" not in agent.request.slots:
        return None
    if folder := find_folder(agent.folders, str(agent.request.slots["folder"])):
        return folder
    raise ObstacleError("no_folder")


def _named(agent: MailAgent) -> tuple[Selection, str]:
    """The messages that the request names, and how it picks them from their list."""
    slots, before = agent.request.slots, agent.selection
    scope, current = slots.get("scope"), before.current
    if slots.keys() == {"folder"} and (current or not before.filter):
        return before.only((agent.require_current(),)), ""
    if scope == "rest":
        return _rest(agent), "other"
    if scope == "except":
        spared = Filter.of(slots)
        if spared.sender and before.filter.sender:  # One sender's list holds nobody else.
            before = agent.everything
        return before.only(_all_but(agent, before, spared)), "other"
    finding.select(agent)
    found = agent.selection if agent.turn.found else Selection(())
    if "amount" in slots:
        return found, {1: "first"}.get(slots["position"], slots["position"])
    if "position" in slots and found.messages:
        finding.go_to_position(agent, slots["position"])
        return found.only((agent.selection.messages[agent.turn.index or 0],)), ""
    if scope == "one" and current and any(m.id == current.id for m in found.messages):
        return found.only((current,)), ""
    return found, ""


def _rest(agent: MailAgent) -> Selection:
    """Those of the list that the caller has not opened, flagged or just marked."""
    within, last = agent.selection, agent.changes[-1] if agent.changes else None
    marked = {m.id for m in last.messages} if last and last.act in MARKS else set()
    passed = agent.opened_ids | marked | {within.current and within.current.id}
    listed = {m.id for m in within.messages}
    just_named = agent.state in finding.PRESENTING_STATES and not listed & passed
    if within.filter and not within.current and (marked == listed or just_named):
        # After "flag all from Kim" or "how many from Kim", the rest lie outside hers.
        within, passed = (agent.everything, *agent.selections[:-1])[-1], passed | listed
    if rest := tuple(m for m in within.messages if m.id not in passed and not m.flagged):
        return within.only(rest)
    raise ObstacleError("nothing_else")


def _all_but(agent: MailAgent, within: Selection, spared: Filter) -> Messages:
    """Nothing if the exception fits nothing, since it may have been misheard."""
    messages = within.messages
    # Whoever spares unread mail does not mean to lose the new.
    filters = (
        [spared, replace(spared, status=Status.NEW)] if spared.status == "unread" else [spared]
    )
    ids = {message.id for one in filters for message in one.apply(messages, agent.clock())}
    if len(ids) == len(messages):
        raise ObstacleError("nothing_else")
    agent.note(wanted=within.filter.narrowed(spared))
    return tuple(message for message in messages if message.id not in ids) if ids else ()
