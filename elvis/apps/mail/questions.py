"""Short questions about the mail: how many, who, when, and how a word is spelt."""

from dataclasses import dataclass

from elvis.apps.mail.agent import MailAgent
from elvis.apps.mail.feature import Feature, View
from elvis.apps.mail.passages import MAX_SPELT_CHARACTERS, hard_words
from elvis.apps.mail.selecting import found_nothing, names_mail, point_at, select
from elvis.apps.mail.times import WEEKDAYS
from elvis.dialogue.design import PROCEED, Junction, Route, State
from elvis.dialogue.prompt import Passage, Sentence
from elvis.mail.drafts import people_in
from elvis.tts.text_normalization import spelled

_ANOTHER = "another"


@dataclass(frozen=True)
class Moment:
    """A time, in the parts that a prompt says."""

    days_ago: int
    weekday: str
    date: str
    """With the year, unless that is this year."""
    time: str


class QuestionView(View):
    """The answers."""

    @property
    def sent(self) -> Moment | None:
        if self.message is None or self.message.date is None:
            return None
        # Each takes the offset that the local zone has on its own day.
        now, then = self._agent.clock().astimezone(), self.message.date.astimezone()
        year = "" if then.year == now.year else f", {then.year}"
        time = f"{then.hour % 12 or 12}:{then.minute:02} {'am' if then.hour < 12 else 'pm'}"
        days_ago = (now.date() - then.date()).days
        return Moment(
            days_ago, WEEKDAYS[then.weekday()].title(), f"{then:%B} {then.day}{year}", time
        )

    @property
    def spelling(self) -> Passage:
        if self.turn.outcome != "spelt":
            return Passage()
        letters = spelled(self._agent.spelt[-1][:MAX_SPELT_CHARACTERS])
        return Passage([Sentence(f"{letters}.", private=True)])

    @property
    def more_to_spell(self) -> bool:
        """There is another code, number or address."""
        others = (
            word for word in hard_words(_texts(self._agent)) if word.text not in self._agent.spelt
        )
        return any(word.kind in ("code", "number", "address") for word in others)


def _ask_who(agent: MailAgent) -> None:
    """Also finds whom the message went to, if that is the question."""
    agent.take_the_hint()
    message, outbox = agent.require_current(), agent.store.outbox
    if agent.request.slots.get("part") == "recipients":
        whole = agent.store.message(message)
        own = outbox.own_addresses(whole)
        people = (person for name in ("to", "cc") for person in people_in(whole, name))
        names = ("you" if address.lower() in own else name or address for name, address in people)
        agent.note(addressees=tuple(dict.fromkeys(names)))


def _ask_when(agent: MailAgent) -> None:
    agent.take_the_hint()
    agent.require_current()


def _spell(agent: MailAgent) -> None:
    part, message = agent.request.slots.get("part"), agent.selection.current
    if message and part in ("sender", "address"):
        words = [getattr(message, str(part))]
    else:
        hard = hard_words(_texts(agent))
        # Many a "number" has letters in it, and many a "code" has none.
        likely = [w for w in hard if part in ("code", "number") and w.kind in ("code", "number")]
        words = [w.text for w in [w for w in hard if w.kind == part] or likely or hard]
    if part == _ANOTHER:
        words = [word for word in words if word not in agent.spelt]
    if any(words):
        agent.spelt = (*(agent.spelt if part == _ANOTHER else ()), words[0])
        agent.note(outcome="spelt")


def _texts(agent: MailAgent) -> list[str]:
    """What has just been heard. A message's subject may hold its code."""
    message, texts = agent.selection.current, [sentence.text for sentence in agent.recent]
    in_message = message and any(sentence.in_passage for sentence in agent.recent)
    return [message.subject, *texts] if message and in_message else texts


FEATURE = Feature(
    states=(
        Junction("counted"),
        Junction("pointed"),
        *map(State, ("count", "who", "when", "spelling")),
    ),
    routes=(
        Route("count", "count", when=lambda agent: "part" in agent.request.slots, aside=True),
        Route("count", "counted", when=lambda agent: agent.request.slots, do=select),
        Route("count", "count", do=MailAgent.refresh, aside=True),
        Route(PROCEED, "no_match", "counted", when=found_nothing),
        Route(PROCEED, "count", "counted"),
        *(Route(each, "pointed", when=names_mail, do=point_at) for each in ("who", "when")),
        Route(PROCEED, "no_match", "pointed", when=found_nothing),
        Route(PROCEED, "who", "pointed", when=lambda a: a.request.intent == "who", do=_ask_who),
        Route(PROCEED, "when", "pointed"),
        Route("who", "who", do=_ask_who, aside=True),
        Route("when", "when", do=_ask_when, aside=True),
        Route("spell", "spelling", do=_spell, aside=True),
    ),
    view=QuestionView,
    view_parts=(Moment,),
)
