"""What follows for a selection from a listing that is not yet whole, or from a distant server."""

from collections.abc import Collection, Sequence, Set
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import islice

from elvis.apps.mail.lexicon import telling_words
from elvis.apps.mail.people import Sender
from elvis.apps.mail.selection import FLAGGED, UNHEARD, MailFilter, Messages, Selection
from elvis.mail.store import Action, Counts, Envelope, Listing, Status, Wanted
from elvis.nlu import Meaning

SOME = 12
"""So many messages are fetched for a caller who is to hear them one by one."""
ALL = 1_000_000

_AHEAD = 16
_FIRST = 3
_SENDERS = 12
_RECENT = 300
_SEARCHED = 5_000


def unlisted_in(listing: Sequence[Envelope] | None, account: str = "") -> Counts:
    """In one account, or in all."""
    each = listing.unlisted if isinstance(listing, Listing) else {}
    return sum((counts for name, counts in each.items() if account in ("", name)), Counts())


def counts_of(messages: Sequence[Envelope], unlisted: Counts) -> Counts:
    statuses = [message.status for message in messages]
    listed = Counts(len(statuses), statuses.count(Status.NEW), statuses.count(Status.UNREAD))
    return listed + unlisted


def lacking(selection: Selection, unlisted: Counts, gathered: Collection[MailFilter]) -> int | None:
    """How many messages belong in the selection, and are not listed. None if nobody knows yet.

    The server has been asked for all that fit the `gathered` filters.
    """
    wanted = selection.filter
    if not unlisted or wanted.folder or wanted.gathered or wanted.handpicked:
        return 0
    count: int | None = unlisted.total
    if wanted.status == Status.NEW:
        count = unlisted.new
    elif wanted.status == UNHEARD:
        count = unlisted.new + unlisted.unread
    elif wanted.status == Status.UNREAD:
        # Such a request gets the new mail if there is no other, which may not be known yet.
        statuses = {message.status for message in selection.messages}
        if Status.NEW in statuses:
            count = None if unlisted.unread else unlisted.new
        else:
            count = unlisted.unread or (0 if statuses else unlisted.new)
    if count == 0 or any(wanted.narrowed(one) == wanted for one in gathered):
        return 0
    is_counted = wanted.status not in (FLAGGED, Status.READ)
    return count if is_counted and wanted == MailFilter(status=wanted.status) else None


def worth_fetching(request: Meaning, listed: int, lacks: int | None) -> int:
    """How many more messages to wait for, given that so many of those asked for are listed."""
    position, amount = request.slots.get("position"), request.slots.get("amount", 0)
    needed = max(amount, position if isinstance(position, int) else 1)
    if lacks == 0:
        return 0
    if position in ("oldest", "last"):
        return max(SOME, needed)
    if request.intent == "count":
        return ALL if lacks is None else 0
    if request.intent in list(Action) and not position:
        return ALL
    if request.intent == "summarize" and lacks is None:
        return ALL
    return max(SOME, needed - listed) if listed < needed else 0


def for_the_server(wanted: MailFilter, now: datetime, account: str) -> tuple[Wanted, bool]:
    """What to search for, and whether that is sure to find all that fit the filter."""
    if isinstance(sender := wanted.sender, Sender):
        senders = list(dict.fromkeys(origin.address for origin in sender.origins))
    else:
        senders = telling_words(sender or "")
    periods = list(filter(None, wanted.periods(now)))
    ends = [period.end for period in periods if period.end < now]
    ends += [now - timedelta(int(wanted.age))] if wanted.age else []
    search = Wanted(
        senders if all(senders) else (),
        [word.removesuffix("s") for word in telling_words(wanted.subject or "")],
        unread=wanted.status in (Status.NEW, Status.UNREAD, UNHEARD),
        flagged=wanted.status == FLAGGED,
        since=max((period.start for period in periods if period.start.year > 1970), default=None),
        until=min(ends, default=None),
        account=account,
    )
    # Words that were heard may be written otherwise.
    return search, not wanted.subject and (not sender or isinstance(sender, Sender))


def with_older(selection: Selection, older: Set[str], folder: Messages, now: datetime) -> Selection:
    """With those messages of the `older` ids that belong in it, each in its place by date."""
    wanted = selection.filter
    if not older or wanted.handpicked or wanted.folder or wanted.gathered:
        return selection
    ids = older - {m.id for m in selection.messages}
    if not (fitting := [m for m in wanted.apply(folder, now) if m.id in ids]):
        return selection
    # What the caller has passed keeps its numbers, and "next" reaches all the rest.
    passed = selection.messages[: selection.following]
    ahead = selection.messages[selection.following :]
    places = {message.id: place for place, message in enumerate(folder)}
    rest = sorted(
        (*ahead, *fitting), key=lambda m: places.get(m.id, 0), reverse=selection.oldest_first
    )
    return replace(selection, messages=(*passed, *rest), has_latecomers=bool(passed))


def likely_next(selection: Selection, folder: Messages) -> list[Envelope]:
    """The messages that the caller may ask to hear, the likeliest first."""
    ahead = selection.messages[selection.following :][:_AHEAD]
    unheard = (m for m in islice(folder, _SEARCHED) if m.status is not Status.READ)
    new = (m for m in islice(folder, _SEARCHED) if m.status is Status.NEW)
    firsts = [*islice(new, _FIRST), *islice(unheard, _FIRST), *folder[:_FIRST]]
    latest = {m.address: m for m in reversed(folder[:_RECENT])}
    senders = [latest[address] for address in dict.fromkeys(m.address for m in folder[:_RECENT])]
    before = selection.messages[max(selection.preceding, 0) : selection.following]
    if selection.following:
        return [*ahead, *before, *firsts, *senders[:_SENDERS]]
    return [*ahead[:1], *firsts[:1], *ahead[:_FIRST], *firsts, *senders[:_SENDERS], *ahead]
