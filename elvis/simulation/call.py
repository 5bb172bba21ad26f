"""One call between a simulated user and the real dialogue, on a clock of its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from elvis.call import timing
from elvis.call.conversation import Conversation, Span
from elvis.corpus.measures import concepts_of, share_recognised
from elvis.corpus.records import AnswerRecord, SurveyRecord, TranscriptRecord
from elvis.corpus.writer import LogWriter
from elvis.dialogue.prompt import Prompt
from elvis.grammar import Meaning
from elvis.simulation.channel import Channel
from elvis.simulation.populations import Traits
from elvis.simulation.user import User
from elvis.study.design import Scenario

_THINKING_SECONDS = (0.4, 1.6)
_ANSWER_SECONDS = 0.4


@dataclass
class Tally:
    dialogues: int = 0
    completed: int = 0
    user_turns: int = 0

    def add(self, other: "Tally") -> None:
        self.dialogues += other.dialogues
        self.completed += other.completed
        self.user_turns += other.user_turns


@dataclass
class SimulatedCall:
    conversation: Conversation
    log: LogWriter
    channel: Channel
    traits: Traits
    rng: Random
    seconds_per_character: float
    tally: Tally
    now: float = 0.0

    def run(self, scenarios: Sequence[Scenario]) -> None:
        self._report(self.talk(scenarios), scenarios)

    def talk(self, scenarios: Sequence[Scenario]) -> User:
        # Apart from the channel's chances, so that a user acts alike with and without audio.
        user = User(self.traits, scenarios, Random(self.rng.getrandbits(64)))
        prompt = self.conversation.open()
        while True:
            barge_in = self._play(prompt, user)
            if prompt.final or user.gives_up:
                break
            if words := user.reply():
                prompt = self._speak(words, barge_in=barge_in)
            else:
                self.now += prompt.timeout
                prompt = self.conversation.time_out()
        self.conversation.close("goodbye" if prompt.final else "hang-up", self.now)
        return user

    def _play(self, prompt: Prompt, user: User) -> bool:
        """Whether the user broke in."""
        texts, start = [sentence.text for sentence in prompt.sentences], self.now
        count = user.listen(texts)
        speech = sum(map(len, texts[:count])) * self.seconds_per_character / prompt.speed
        self.now += speech + count * timing.GAP_SENTENCE
        self.conversation.played(count, Span(start, self.now))
        return count < len(texts)

    def _speak(self, words: str, *, barge_in: bool) -> Prompt:
        conversation = self.conversation
        said = conversation.grammar.match(words)
        heard, seconds = self.channel.carry(words, conversation.grammar, self.traits, self.rng)
        start = self.now + (0 if barge_in else self.rng.uniform(*_THINKING_SECONDS))
        self.now = start + seconds + (_ANSWER_SECONDS if heard.meaning else timing.PAUSE_OUTSIDE)
        prompt = conversation.hear(heard, Span(start, start + seconds), barge_in=barge_in)
        # Words outside the grammar still had an intent, which ELVIS missed.
        concepts = _concepts(said or Meaning("outside"))
        transcript = TranscriptRecord(
            number=len(conversation.turns),
            words=words,
            concepts=concepts,
            recognised=share_recognised(concepts, _concepts(heard.meaning)),
            source="simulator",
        )
        self.log.add_label(conversation.id, transcript)
        self.tally.user_turns += 1
        return prompt

    def _report(self, user: User, scenarios: Sequence[Scenario]) -> None:
        """It says what it found and whether it finished. It has no satisfaction to rate."""
        call_id = self.conversation.id
        for number, scenario in enumerate(scenarios, 1):
            for name, fact in scenario.facts.items():
                found = fact.key in user.found
                answer = AnswerRecord(
                    scenario=number,
                    attribute=name,
                    key=fact.key,
                    given=fact.key if found else "",
                    correct=found,
                )
                self.log.add_label(call_id, answer)
        survey = SurveyRecord(completed=user.is_done, satisfaction=None)
        self.log.add_label(call_id, survey)
        self.tally.dialogues += 1
        self.tally.completed += user.is_done


def _concepts(meaning: Meaning | None) -> dict[str, str]:
    return concepts_of(meaning.intent, meaning.slots) if meaning else {}
