"""Hearing a thread as one conversation, and acting on all of it."""

from dataclasses import replace

from elvis.apps.mail import batches
from elvis.apps.mail.agent import ACTS, MailAgent
from elvis.apps.mail.feature import Feature, View
from elvis.apps.mail.lexicon import about
from elvis.apps.mail.outcomes import ObstacleError, Part
from elvis.apps.mail.passages import passage_of
from elvis.apps.mail.searching import finder_for
from elvis.apps.mail.selecting import found_nothing, names_mail, point_at, wanted_by
from elvis.apps.mail.selection import MailFilter, Selection
from elvis.dialogue.design import PROCEED, Junction, Route, State
from elvis.mail.sentences import topic_of
from elvis.mail.store import Place, Status
from elvis.nlu import words_of

MAX_AT_ONCE = 20
"""Of a longer thread, "next" brings the rest."""

_THREAD = "thread"
_WHOLE = frozenset(("whole", "entire", "full", "all"))
_NOTHING_NEW = "Nothing that was not said before."


def _point(agent: MailAgent) -> None:
    """With no message named or open, the latest is meant."""
    agent.note(found=1)
    current, wanted = agent.selection.current, wanted_by(agent)
    # "What did Tom say" in the open thread names one who takes part in it, and no other thread.
    thread = about(topic_of(current.subject), agent.everything.messages) if current else []
    is_within = wanted and len(thread) > 1 and wanted.apply(thread, agent.clock())
    if (names_mail(agent) and not is_within) or not current:
        point_at(agent)


def _open(agent: MailAgent) -> None:
    from elvis.mail.threads import unsaid

    finder = finder_for(agent)
    thread = finder.thread(agent.require_current())
    agent.note(incomplete=not finder.is_whole(finder.usual_folders()))
    marks = (
        m.status is Status.READ or m.id in agent.heard_ids for m in (e.envelope for e, _ in thread)
    )
    unheard = [at for at, heard in enumerate(marks) if not (heard or thread[at][0].mine)]
    is_whole = agent.request.slots.get("from_start") or _WHOLE & {*words_of(agent.utterance)}
    start = unheard[0] if unheard and not is_whole else 0
    if agent.request.intent == "next":
        start = 1 + max(
            at
            for at, (e, _) in enumerate(thread)
            if at == 0 or e.envelope.id == agent.parts[-1].envelope.id
        )
    said, parts = [text for _, text in thread[:start]], []
    for entry, _ in thread[start : start + MAX_AT_ONCE]:
        message = entry.envelope
        body = agent.store.body(message)
        text = passage_of(
            unsaid(body.text, said) or _NOTHING_NEW, message.id if body.readable else None
        )
        said.append(body.text)
        parts.append(Part(message, entry.mine, text))
    agent.learn_names(tuple(entry.envelope for entry, _ in thread if not entry.mine))
    agent.parts, agent.parts_left = tuple(parts), len(thread) - start - len(parts)
    agent.opened_ids |= {part.envelope.id for part in parts}
    agent.recent, agent.parts_heard, agent.body = (), 0, None
    if others := [part.envelope for part in parts if not part.mine]:
        agent.move_to(replace(agent.selection, current=others[-1]))  # A reply goes to the latest.
    agent.note(index=start, found=len(thread))


def _has_more(agent: MailAgent) -> bool:
    return agent.parts_heard + 1 < len(agent.parts)


def _skip(agent: MailAgent) -> None:
    agent.parts, agent.parts_heard = agent.parts[agent.parts_heard + 1 :], 0


def _means_thread(agent: MailAgent) -> bool:
    slots = agent.request.slots
    is_bare = agent.state == "conversation" and slots.keys() <= {"folder"}
    return is_bare or slots.get("scope") == _THREAD


def _propose(agent: MailAgent) -> None:
    """Takes in the thread's messages in every folder but Sent, whose copies stay where they are."""
    request, depth = agent.request, len(agent.selections)
    thread = finder_for(agent).thread(agent.require_current())
    sent = agent.store.places().get(Place.SENT)
    messages = tuple(
        entry.envelope for entry, _ in reversed(thread) if entry.envelope.folder != sent
    )
    if not messages:
        raise ObstacleError("nothing_else")
    agent.selections += (Selection(messages, MailFilter(handpicked=True, gathered=_THREAD)),)
    agent.request = replace(request, slots={**request.slots, "scope": "these"})
    batches.propose(agent)
    agent.batch = agent.batch and replace(agent.batch, depth=depth)


class ConversationView(View):
    """What a prompt may say of a thread."""

    @property
    def parts(self) -> list[Part]:
        agent = self._agent
        return [
            replace(
                part,
                envelope=agent.named(part.envelope),
                usual_address=agent.people.usual_address(part.envelope),
            )
            if not part.mine
            else part
            for part in agent.parts
        ]

    @property
    def parts_left(self) -> int:
        return self._agent.parts_left


FEATURE = Feature(
    states=(Junction("threaded"), State("conversation")),
    routes=(
        Route("read_thread", "threaded", do=_point),
        Route(PROCEED, "no_match", "threaded", when=found_nothing),
        Route(PROCEED, "conversation", "threaded", do=_open),
        Route("next", "conversation", "conversation", when=_has_more, do=_skip),
        Route(
            "next",
            "conversation",
            "conversation",
            when=lambda agent: agent.parts_left and not agent.rehearsing,
            do=_open,
        ),
        *(Route(act, "proposed", when=_means_thread, do=_propose) for act in ACTS),
    ),
    view=ConversationView,
    view_parts=(Part,),
)
