"""Acts on anything but the open message. These are counted aloud first, and need a yes.

While the question stands, the batch is the selection, so "summarize them", "read them" and
"no, archive them" all mean the messages that were counted.
"""

import re
from collections import Counter
from dataclasses import replace

from elvis.apps.mail import selecting
from elvis.apps.mail.agent import ACTS, MARKS, MailAgent
from elvis.apps.mail.changing import REFUSALS, act_on, check_writable
from elvis.apps.mail.feature import Feature, View
from elvis.apps.mail.lexicon import place_called
from elvis.apps.mail.outcomes import Batch, ObstacleError
from elvis.apps.mail.selecting import PRESENTING_STATES, found_nothing, wanted_by
from elvis.apps.mail.selection import FLAGGED, UNHEARD, MailFilter, Messages, Selection
from elvis.apps.mail.summaries import turn_page
from elvis.dialogue.design import PROCEED, Junction, Route, State
from elvis.mail.store import Place, Status, Trouble
from elvis.nlu import SPARE

ASKING = "confirm_batch"
WITHIN = "within"
"""The scope of a request that picks some of the batch in question."""

_LISTING = ("list_batch", "summarize_more", "summarize", "who", "count")
_ALL_THEIR_MAIL = re.compile(
    r"(?i)\b(?:all|every(?:thing)?)\b(?!.*\b(?:those|these|ones|of them)\b)"
)


def _is_meant(agent: MailAgent) -> bool:
    """A bare "delete" means the open message or, with none open, those just presented."""
    if agent.request.slots or agent.state == ASKING or agent.request.intent == "move":
        return True
    presented = agent.state in PRESENTING_STATES and agent.selection.filter
    return bool(presented and not agent.selection.current)


def propose(agent: MailAgent) -> None:
    """Notes `found` as 0 if the request names no message."""
    check_writable(agent)
    slots, folder = agent.request.slots, _destination(agent)
    scope, asking = slots.get("scope"), agent.batch if agent.state == ASKING else None
    if asking and scope != WITHIN and (MailFilter.of(slots) or scope in ("all", "except")):
        agent.selections, depth = agent.selections[: asking.depth], asking.depth
        asking = None  # A correction, not a narrowing.
    else:
        depth = asking.depth if asking else len(agent.selections)
    agent.refresh()
    selections = agent.selections
    named, which = _named(agent)
    named = named if "position" in slots else _without_guesses(agent, named)
    agent.selections = selections
    batch = Batch(agent.request.intent, named.messages, (), which, folder, depth)
    if asking:  # "No, archive them" spares what "delete" would have.
        batch = replace(asking, act=batch.act, messages=batch.messages, folder=folder, which=which)
    if named.messages:
        batch = _sparing(agent, batch)
    agent.note(found=len(batch.messages))
    if not batch.messages:
        return
    if len(batch.messages) < len(named.messages):
        named, batch = named.only(batch.messages), replace(batch, which="other")
    if (named.messages, named.filter) != (agent.selection.messages, agent.selection.filter):
        agent.selections += (Selection(named.messages, named.filter, named.oldest_first),)
    if scope == "one" and len(named.messages) > 1:
        raise ObstacleError("which_one")
    agent.summary_page = 0
    agent.batch = replace(
        batch,
        senders=list(dict.fromkeys(agent.people.of_each(batch.messages))),
        status=wanted_by(agent).status if scope != "except" and not asking else batch.status,
        spares_flagged=batch.spares_flagged or scope == "rest",
    )


def _destination(agent: MailAgent) -> str | None:
    if "folder" not in agent.request.slots:
        if agent.request.intent == "move":
            raise ObstacleError("no_folder")
        return None
    if folder := selecting.named_folder(agent):
        return folder
    place = place_called(str(agent.request.slots["folder"]))
    if place in (Place.JUNK, Place.ARCHIVE, Place.TRASH):
        return place  # The store makes it.
    raise ObstacleError("no_folder")


def _named(agent: MailAgent) -> tuple[Selection, str]:
    """The messages that the request names before any exception, and how it picks them."""
    slots, before = agent.request.slots, agent.selection
    scope, current = slots.get("scope"), before.current
    if slots.keys() == {"folder"} and (current or not (before.filter or len(before.messages) == 1)):
        return before.only((agent.require_current(),)), ""
    if scope == "rest":
        return _rest(agent), "other"
    if scope == "except":
        # One sender's list holds nobody else.
        return agent.everything if "sender" in slots and before.filter.sender else before, ""
    if slots.get("status") == Status.UNREAD:
        agent.request = replace(agent.request, slots={**slots, "status": UNHEARD})
    is_on_a_topic = before.filter.subject or before.filter.gathered
    if is_on_a_topic and "sender" in slots and _ALL_THEIR_MAIL.search(agent.utterance):
        # "All from this sender" is not confined to the topic by which her message was found.
        agent.request = replace(agent.request, slots={"scope": "all", **agent.request.slots})
    if scope == WITHIN:
        selecting.select_within(agent)
    else:
        selecting.select(agent, here_only=True)
    found = agent.selection if agent.turn.found else Selection(())
    if "amount" in slots:
        return found, {1: "first"}.get(slots["position"], slots["position"])
    if "position" in slots and found.messages:
        selecting.go_to_position(agent, slots["position"])
        return found.only((agent.selection.messages[agent.turn.index or 0],)), ""
    if scope == "one" and current and any(m.id == current.id for m in found.messages):
        return found.only((current,)), ""
    return found, ""


def _without_guesses(agent: MailAgent, named: Selection) -> Selection:
    """A search also keeps the next best, which are no matches until the caller has opened them."""
    if named.filter.gathered != "matching" or len(named.messages) < 2:
        return named
    guessed = {key for key, match in agent.matches.items() if not match.is_sure} - agent.opened_ids
    meant = tuple(m for m in named.messages if m.id not in guessed) or named.messages[:1]
    return named if meant == named.messages else named.only(meant)


def _rest(agent: MailAgent) -> Selection:
    """Those of the list that the caller has not opened, flagged or just marked."""
    within, marked = agent.selection, agent.marked_ids
    passed = agent.opened_ids | marked | {within.current and within.current.id}
    listed = {m.id for m in within.messages}
    just_named = agent.state in PRESENTING_STATES and not listed & passed
    if within.filter and not within.current and (marked == listed or just_named):
        # After "flag all from Kim" or "how many from Kim", the rest lie outside hers.
        within, passed = (agent.everything, *agent.selections[:-1])[-1], passed | listed
    if rest := tuple(m for m in within.messages if m.id not in passed and not m.flagged):
        return within.only(rest)
    raise ObstacleError("nothing_else")


def _sparing(agent: MailAgent, batch: Batch) -> Batch:
    """The batch without its exceptions. It is empty if one may have been misheard."""
    exceptions = wanted_by(agent, SPARE).with_new().apart()
    if agent.request.slots.get("scope") == "except":
        exceptions.insert(0, wanted_by(agent).with_new())
    everything, now = agent.everything.messages, agent.clock()
    batch, spared = _sparing_by_place(agent, batch)
    for exception in filter(None, exceptions):
        if fitting := exception.apply(batch.messages, now):
            batch = replace(batch, exceptions=(*batch.exceptions, exception))
            spared |= {message.id for message in fitting}
        elif (exception.sender or exception.subject) and not exception.apply(everything, now):
            agent.note(wanted=exception, searched=(agent.folder,))
            return replace(batch, messages=())
        else:
            batch = replace(batch, idle_exceptions=(*batch.idle_exceptions, exception))
    if left := tuple(message for message in batch.messages if message.id not in spared):
        return replace(batch, messages=left)
    raise ObstacleError("nothing_else")


def _sparing_by_place(agent: MailAgent, batch: Batch) -> tuple[Batch, set[str]]:
    """As in "all but the latest two", and "all but this one"."""
    slots = agent.request.slots
    if slots.get(SPARE + "scope"):
        return replace(batch, spared_end="open"), {agent.require_current().id}
    if (position := slots.get(SPARE + "position")) is None:
        return batch, set()
    if position not in (1, "newest", "last", "oldest"):
        raise ObstacleError("unclear_exception")
    end, amount = "oldest" if position == "oldest" else "newest", slots.get(SPARE + "amount", 1)
    ordered = Selection(batch.messages, has_latecomers=True).ordered(oldest_first=end == "oldest")
    spared = {message.id for message in ordered.messages[:amount]}
    return replace(batch, spared_end=end if amount == 1 else f"{end} {amount}"), spared


def _lacks_a_message(agent: MailAgent) -> bool:
    """Known before any question, so that ELVIS never offers to flag a message that is not there."""
    return not agent.selection.current and agent.store.writable


def _names_another_act(agent: MailAgent) -> bool:
    """As in "yes, archive them" when the question was whether to delete them."""
    assert agent.batch
    return not agent.batch.act.startswith(agent.request.slots.get("act", ""))


def _carry_out(agent: MailAgent) -> None:
    batch = agent.batch
    assert batch
    outer = batch.depth
    try:
        act_on(agent, batch.act, _still_meant(agent, batch), batch.folder)
    finally:
        # Marked messages stay selected, for "now archive them", unless a message is being read.
        is_reading = outer and agent.selections[:outer][-1].current
        if batch.act not in MARKS or is_reading:
            agent.selections = agent.selections[:outer]
        while agent.selections and not agent.selection.messages:
            selecting.leave_selection(agent)


def _still_meant(agent: MailAgent, batch: Batch) -> Messages:
    """Decides again, on the marks as they are now. The batch can only shrink."""
    fresh, now = agent.store.fresh(batch.messages), agent.clock()
    exceptions = [*batch.exceptions, *batch.idle_exceptions]
    exceptions += [MailFilter(status=FLAGGED)] if batch.spares_flagged else []
    spared = {message.id for one in exceptions for message in one.apply(fresh, now)}
    status = UNHEARD if batch.status in (Status.NEW, Status.UNREAD) else batch.status
    spared |= {m.id for m in fresh} - {m.id for m in MailFilter(status=status).apply(fresh, now)}
    agent.note(spared=len(spared))
    if len(spared) == len(fresh):
        raise ObstacleError("all_spared" if spared else Trouble.GONE.value)
    # Those that have gone stay in, for the store to report.
    latest = {message.id: message for message in fresh}
    return tuple(latest.get(m.id, m) for m in batch.messages if m.id not in spared)


def _withdraw(agent: MailAgent) -> None:
    assert agent.batch
    agent.selections = agent.selections[: agent.batch.depth]
    agent.note(outcome="kept")


def _is_several(agent: MailAgent) -> bool:
    return len(agent.selection.messages) > 1


def _asks_which(agent: MailAgent) -> bool:
    """A question about the batch leaves ELVIS's own question standing."""
    is_of_these = agent.request.slots.keys() <= {"by"} and not selecting.is_of_whole_folder(agent)
    return is_of_these and agent.request.inferred


def _list_from_start(agent: MailAgent) -> None:
    agent.summary_page = 0


class BatchView(View):
    """What a prompt may say of the act that waits for a yes."""

    @property
    def batch(self) -> Batch | None:
        return self._agent.batch

    @property
    def batch_elsewhere(self) -> list[tuple[str, int]]:
        """How many of its messages each other folder has, if a search has gathered them."""
        agent = self._agent
        messages = agent.batch.messages if agent.batch and self.selected.gathered else ()
        return [*Counter(m.folder for m in messages if m.folder != agent.folder).items()]

    @property
    def listing_batch(self) -> bool:
        """The caller has asked which messages it means."""
        return self._agent.request.intent in _LISTING


FEATURE = Feature(
    states=(Junction("proposed"), State(ASKING, guarded=True)),
    routes=(
        *(Route(act, "proposed", when=_is_meant, do=propose) for act in ACTS),
        *(Route(a, "trouble", when=_lacks_a_message, do=MailAgent.require_current) for a in ACTS),
        Route(PROCEED, "no_match", "proposed", when=found_nothing),
        Route(PROCEED, ASKING, "proposed"),
        Route("yes", ASKING, ASKING, when=_names_another_act),
        Route("yes", "done", ASKING, do=_carry_out, lasting=True),
        *(Route(intent, "done", ASKING, do=_withdraw) for intent in REFUSALS),
        Route("list_batch", ASKING, ASKING, do=_list_from_start),
        *(
            Route(intent, ASKING, ASKING, when=_asks_which, do=_list_from_start)
            for intent in ("summarize", "who", "count")
        ),
        Route("summarize_more", ASKING, ASKING, when=_is_several, do=turn_page),
        Route("go_on", ASKING, ASKING),
    ),
    view=BatchView,
    view_parts=(Batch,),
)
