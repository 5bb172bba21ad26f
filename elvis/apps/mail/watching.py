"""Requests such as "tell me when Kim writes": their setting, listing and cancelling, and alerts.

An alert says only what the caller asked to be told: the sender for a watch on a sender, the topic
for one on a topic, and neither for one on any mail.
"""

import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from elvis.apps.mail.agent import ACTS, MailAgent
from elvis.apps.mail.feature import Feature, View
from elvis.apps.mail.people import Sender, is_called
from elvis.apps.mail.profile import Profile, Watch
from elvis.apps.mail.reading import open_message
from elvis.apps.mail.searching import gather
from elvis.apps.mail.selecting import names_mail
from elvis.apps.mail.watches import MAX_WATCHES, Hit, starting
from elvis.apps.mail.writing.acquaintances import Acquaintances, name_in, names_nobody, nickname_in
from elvis.dialogue.design import NOTICE, Route, State
from elvis.dialogue.templates import listed
from elvis.mail.senders import SenderKind
from elvis.mail.store import Envelope, MailError
from elvis.nlu import words_of

_MAX_ADDRESSES = 50
_PRONOUN = re.compile(r"(?i)\b(?:he|she|they|him|her|them)\b")
_OF_A_REPLY = re.compile(r"(?i)\b(?:repl\w+|answers?|respon\w+|back)\b")
_ANYBODY = re.compile(r"(?i)(?:any|some|every)(?:one|body)(?: else)?")
_A_STRANGER = re.compile(
    r"(?i)\b(?:(?:some|any)(?:one|body) (?:new|(?:who|I) (?:has|have|do)(?:n['’]t| not| never))"
    r"|stranger|(?:new|unknown) sender)"
)
_EITHER = re.compile(r"(?i) (?:and|or) ")
_AFTER_AN_ALERT = ("alert", "alert_or_open")

Senders = tuple[tuple[str, str], ...]


def _inbox(agent: MailAgent) -> Sequence[Envelope]:
    """As it is now. Where it can, it leaves the agent to find new mail for itself."""
    store = agent.store
    is_listed = agent.folder == store.home and not store.has_changed(store.home)
    known = agent.listing if is_listed else store.glance(store.home)
    return store.envelopes(store.home) if known is None else known


def _in_mind(agent: MailAgent) -> tuple[str, Senders]:
    """Whom "she" means: the person just written to or looked up, or else the one being heard."""
    sent = agent.changes[-1].sent if agent.changes else None
    current, contact = agent.selection.current, agent.contact_in_mind
    if contact:
        return contact.name, ((contact.name, contact.address.lower()),)
    if sent and (agent.state == "sending" or agent.held_draft() or not current):
        senders = tuple((sent.names.get(to) or to, to.lower()) for to in sent.to)
        return listed((name for name, _ in senders), "or"), senders
    sender = agent.people.at_address_of(current) if current else agent.selection.filter.sender
    return (str(sender), _addresses(sender)) if isinstance(sender, Sender) else ("", ())


def _addresses(sender: Sender) -> Senders:
    """A firm goes by its name too, since it writes from ever new addresses."""
    is_firm = all(origin.kind is not SenderKind.PERSON for origin in sender.origins)
    known = dict.fromkeys((origin.sender, origin.address.lower()) for origin in sender.origins)
    return (*[(str(sender), "")] * is_firm, *known)[:_MAX_ADDRESSES]


def _named(agent: MailAgent, said: str) -> Senders:
    """Somebody with no mail here: a contact, or else whoever writes under that name."""
    with suppress(MailError):
        if known := Acquaintances(agent).called(said):
            return tuple((one.name or said, one.address.lower()) for one in known)[:_MAX_ADDRESSES]
    is_name = not (nickname_in(said) and said.lower().startswith(("my ", "our ")))
    return ((name_in(said), ""),) if is_name else ()


def _senders(agent: MailAgent) -> tuple[str, Senders] | None:
    """None if the request means somebody, and ELVIS cannot tell whom."""
    slots, words = agent.request.slots, agent.utterance
    said = slots.get("sender", "")
    if isinstance(said, Sender) and not _PRONOUN.search(words):
        senders = _addresses(said)
        if not (absent := slots.get("absent_sender")):
            return str(said).replace(" and ", " or "), senders
        others = tuple(one for name in _EITHER.split(absent) for one in _named(agent, name))
        return f"{said} or {absent}", senders + others
    is_unnamed = not said or _PRONOUN.fullmatch(said) or isinstance(said, Sender)
    is_answer = _OF_A_REPLY.search(words) and not _topic(agent)
    if is_unnamed and (_PRONOUN.search(words) or is_answer):
        return in_mind if (in_mind := _in_mind(agent))[1] else None
    if not said or _ANYBODY.fullmatch(said) or names_nobody(said) or _A_STRANGER.search(words):
        return "", ()
    senders = tuple(one for name in _EITHER.split(said) for one in _named(agent, name))
    return (listed(dict.fromkeys(name for name, _ in senders), "or"), senders) if senders else None


def _topic(agent: MailAgent) -> str:
    slots = agent.request.slots
    return str(slots.get("topic") or slots.get("subject") or "")


def _is_like(one: Watch, other: Watch) -> bool:
    def essence(watch: Watch) -> object:
        return watch.who.casefold(), words_of(watch.about), watch.strangers

    return essence(one) == essence(other)


def _watch(agent: MailAgent) -> None:
    # A caller who went on speaking has had the last turn taken back, and its watch goes with it.
    stale = agent.watcher.last_added if agent.watcher.last_added != agent.added_watch else ""
    if not (senders := _senders(agent)):
        agent.note(outcome="whom")
        return
    strangers = bool(_A_STRANGER.search(agent.utterance)) and not senders[1]
    watch = Watch(secrets.token_hex(4), *senders, _topic(agent), strangers)
    kept = [each for each in agent.profile.read().watches if each.id != stale]
    if same := next((each for each in kept if _is_like(each, watch)), None):
        agent.note(outcome="already", watches=(same,))
    elif len(kept) >= MAX_WATCHES:
        agent.note(outcome="too_many")
    else:
        watch = starting(watch, _inbox(agent))
        _keep(agent, without={stale}, adding=(watch,))
        agent.added_watch = agent.watcher.last_added = watch.id
        agent.note(outcome="added", watches=(watch,))


def _keep(agent: MailAgent, without: set[str], adding: tuple[Watch, ...] = ()) -> None:
    def edit(profile: Profile) -> Profile:
        kept = (watch for watch in profile.watches if watch.id not in without)
        return replace(profile, watches=(*kept, *adding))

    agent.profile.change(edit)


def _list(agent: MailAgent) -> None:
    agent.note(outcome="listed", watches=agent.profile.read().watches)


def _is_meant(watch: Watch, agent: MailAgent) -> bool:
    said, topic = agent.request.slots.get("sender", ""), _topic(agent)
    if said and not (
        is_called(watch.who, said) or any(is_called(n, said) for n, _ in watch.senders)
    ):
        origins = said.origins if isinstance(said, Sender) else ()
        addresses = {origin.address.lower() for origin in origins}
        addresses = addresses or {address for _, address in _named(agent, said) if address}
        # A name that is no sender's may be a topic, as in "cancel the budget alert".
        is_topic = not topic and {*words_of(said)} - {"the"} <= {*words_of(watch.about)}
        by_name = any(is_called(said, name) for name, address in watch.senders if not address)
        if not (is_topic or by_name or addresses & {address for _, address in watch.senders}):
            return False
    wanted = {*words_of(topic)} - {"the", "my", "our"}
    return wanted <= {*words_of(f"{watch.about} {watch.who}")} or (
        bool(watch.about) and {*words_of(watch.about)} <= wanted
    )


def _cancel(agent: MailAgent) -> None:
    watches, slots = agent.profile.read().watches, agent.request.slots
    if "sender" in slots or _topic(agent):
        meant = [watch for watch in watches if _is_meant(watch, agent)]
    elif slots.get("scope") == "new":
        meant = [watch for watch in watches if not (watch.who or watch.about)]
    elif "position" in slots:
        place = slots["position"]
        place = place if isinstance(place, int) else 1 if place == "oldest" else len(watches)
        meant = list(watches[place - 1 : place])
    elif slots.get("scope") == "all" or len(watches) == 1:
        meant = list(watches)
    else:
        just_told = {hit.watch.id for hit in agent.alerts if agent.state in _AFTER_AN_ALERT}
        in_mind = just_told or {agent.added_watch} if agent.state != "watches" else set()
        meant = [watch for watch in watches if watch.id in in_mind]
    _drop(agent, meant, "which" if not slots else "no_such")


def _drop(agent: MailAgent, watches: Sequence[Watch], otherwise: str = "no_such") -> None:
    if watches:
        _keep(agent, without={watch.id for watch in watches})
        agent.note(outcome="cancelled", watches=tuple(watches))
    else:
        agent.note(outcome=otherwise, watches=agent.profile.read().watches)


def _just_added(agent: MailAgent) -> list[Watch]:
    """A message that can still be stopped comes first, since it cannot wait."""
    watches = () if agent.held_draft() else agent.profile.read().watches
    return [watch for watch in watches if watch.id == agent.added_watch]


def _due(agent: MailAgent) -> list[Hit]:
    if not agent.profile.read().watches or agent.held_draft():
        return []
    try:
        hits = agent.watcher.hits(_inbox(agent))
    except MailError:  # An outage is told by itself.
        return []
    said = agent.alerted_ids | agent.opened_ids
    return [hit for hit in hits if hit.message.id not in said]


def _alert(agent: MailAgent) -> None:
    agent.alerts = tuple(_due(agent))
    agent.alerted_ids |= {hit.message.id for hit in agent.alerts}
    with suppress(MailError):
        agent.refresh()
    agent.unannounced = tuple(m for m in agent.unannounced if m.id not in agent.alerted_ids)


def _point_at_alerts(agent: MailAgent) -> None:
    gather(agent, list({hit.message.id: hit.message for hit in agent.alerts}.values()), "matching")
    agent.told()


def _read_alerts(agent: MailAgent) -> None:
    _point_at_alerts(agent)
    open_message(agent, 0)


def _means_it(agent: MailAgent) -> bool:
    return bool(agent.alerts) and not names_mail(agent) and "scope" not in agent.request.slots


def _may_mean_either(agent: MailAgent) -> bool:
    return _means_it(agent) and bool(agent.selection.current)


@dataclass(frozen=True)
class Alert:
    """What one watch has found, and no more than it asked for."""

    who: str
    about: str
    strangers: bool
    doubtful: bool
    count: int


class WatchingView(View):
    """What a prompt may say of watches."""

    @property
    def alerts(self) -> list[Alert]:
        """A message is told once, by the watch that says most of it."""
        hits = sorted(self._agent.alerts, key=lambda hit: (bool(hit.who), bool(hit.watch.about)))
        found = [
            (hit.who, hit.watch.about, hit.watch.strangers, hit.doubtful)
            for hit in {hit.message.id: hit for hit in hits}.values()
        ]
        return [Alert(*each, found.count(each)) for each in dict.fromkeys(reversed(found))]

    @property
    def watches_last(self) -> bool:
        """Whether they will be there in the next call."""
        return self._agent.profile.lasts


FEATURE = Feature(
    states=tuple(map(State, ("watch_set", "watches", *_AFTER_AN_ALERT))),
    routes=(
        Route("watch", "watch_set", do=_watch, aside=True),
        Route("list_watches", "watches", do=_list, aside=True),
        Route("cancel_watch", "watches", do=_cancel, aside=True, lasting=True),
        *(
            Route(
                intent,
                "watches",
                "watch_set",
                when=_just_added,
                do=lambda agent: _drop(agent, _just_added(agent)),
                aside=True,
                lasting=True,
            )
            for intent in ("undo", "cancel")
        ),
        Route(NOTICE, "alert", when=_due, do=_alert, aside=True),
        *(
            Route(intent, "reading", _AFTER_AN_ALERT, when=_means_it, do=_read_alerts)
            for intent in ("read", "read_again")
        ),
        *(
            Route(intent, intent, "alert", when=_means_it, do=_point_at_alerts)
            for intent in ("who", "when")
        ),
        *(
            Route(intent, "alert_or_open", "alert", when=_may_mean_either, aside=True)
            for intent in (*ACTS, "reply", "reply_all", "forward")
        ),
    ),
    view=WatchingView,
    view_parts=(Alert, Watch),
)
