"""Plays a script against a call, frame by frame, with a synthetic caller."""

import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from elvis.audio.files import read_audio
from elvis.audio.pcm import FRAME, RATE, Samples, frames_of, silence
from elvis.audio.room import SOUNDS, Room, fan, noise_gain
from elvis.audio.telephone import PhoneChannel
from elvis.call.call import Call, Floor
from elvis.call.engines import Engines
from elvis.call.session import Conversation
from elvis.dialogue.prompt import Prompt
from elvis.errors import ElvisError
from elvis.lab.scripts.script import MAX_SOUND_SECONDS, Script, ScriptStep
from elvis.log.records import Turn
from elvis.sessions import SessionFactory
from elvis.tts.text_normalization import romanized, spoken
from elvis.tts.voice import CachedVoice, load_voice
from elvis.yamlfile import read_model

_PAUSE_MARK = re.compile(r"\.{3,}|…")
_LETTERS_AT_ONCE = 120
"""Piper's memory grows with the length of what it is given."""
_USUAL_SPEECH = np.full(RATE, 0.15, np.float32)
"""In noise, every utterance is brought to this loudness, so that one noise level suits them all."""
_BEAT = 0.4
"""How long a polite caller lets ELVIS's last word die away."""
_SETTLING = 2.0
"""How long they wait to be understood, where ELVIS has not stopped for them."""
_BETWEEN_KEYS = 0.2
_SILENCE = silence(FRAME / RATE)


class _ScriptedCaller:
    """Makes the sound of a script's steps, and carries it through the noise, room and phone."""

    def __init__(self, script: Script, folder: Path) -> None:
        self._script = script
        self._folder = folder
        self._rng = np.random.default_rng(script.seed)
        self._room = Room(script.room, self._rng) if script.room else None
        self._phone = PhoneChannel() if script.phone else None
        self._noise = silence(1)
        if noise := script.noise:
            source = read_audio(folder / noise.audio) if noise.audio else fan(self._rng)
            self._noise = source * noise_gain(_USUAL_SPEECH, source, noise.db)
        self._noise_at = int(self._rng.integers(len(self._noise)))

    def sounds(self) -> list[Samples]:
        """One for each step."""
        sounds, seconds = [], 0.0
        for step in self._script.turns:
            sounds.append(self._sound(step))
            seconds += len(sounds[-1]) / RATE
            if seconds > MAX_SOUND_SECONDS:
                raise ElvisError(f"its sound is over the limit of {MAX_SOUND_SECONDS} s. Split it.")
        return sounds

    def _sound(self, step: ScriptStep) -> Samples:
        if step.say:
            sound = self._say(step.say, step)
        elif step.audio:
            sound = read_audio(self._folder / step.audio)
        elif step.sound:
            sound = SOUNDS[step.sound](self._rng)
        else:
            return silence(0)
        return sound * noise_gain(_USUAL_SPEECH, sound, 0) if self._script.noise else sound

    def carry(self, frame: Samples, played: Samples) -> Samples:
        """What reaches ELVIS of one frame from the caller, just after it played `played`."""
        frame = frame + self._noise.take(np.arange(FRAME) + self._noise_at, mode="wrap")
        self._noise_at = (self._noise_at + FRAME) % len(self._noise)
        if self._room:
            frame += self._room.echo(played)
        frame = frame.clip(-1, 1)
        return self._phone(frame) if self._phone else frame

    def _say(self, text: str, step: ScriptStep) -> Samples:
        name = step.voice or self._script.voice
        voice = _voice(str(self._folder / name) if (self._folder / name).exists() else name)
        *firsts, last = (romanized(spoken(part)) for part in _PAUSE_MARK.split(text))
        pause = silence(step.pause)
        parts = [part for words in firsts for part in (*_in_pieces(voice, f"{words},"), pause)]
        return np.concatenate([*parts, *_in_pieces(voice, last)])


def _in_pieces(voice: CachedVoice, words: str) -> list[Samples]:
    return [voice.say(piece) for piece in textwrap.wrap(words, _LETTERS_AT_ONCE) or [words]]


@lru_cache(maxsize=4)
def _voice(name: str) -> CachedVoice:
    voice = load_voice(name) if name == "pyttsx3" else load_voice("piper", name, steady=True)
    return CachedVoice(voice, max_seconds=120)


@dataclass
class StepTiming:
    """One step of the script and ELVIS's response, up to the next step. Times are seconds."""

    start: float
    sound_end: float
    words_played: int = 0
    """Of the prompt that was under way, or just over, as the step began."""
    end: float = float("inf")
    hushes: int = 0
    quiet_at: float | None = None
    ended_call: bool = False


@dataclass(frozen=True)
class ScriptOutcome:
    """What happened in a scripted call."""

    turns: list[Turn]
    scenes: list[StepTiming]
    """The greeting, then each step that began before the call ended."""


class _ScriptRun:
    def __init__(self, script: Script, folder: Path) -> None:
        """Makes every sound first, so that a faulty script fails before its call starts."""
        self._script = script
        self._caller = _ScriptedCaller(script, folder)
        self._sounds = self._caller.sounds()
        self._played = _SILENCE
        self._prompt: Prompt | None = None
        self._floor = Floor.WORKING
        self._floor_since = self._prompt_since = 0.0
        self._scenes = [StepTiming(0, 0)]

    def play(
        self,
        conversation: Conversation,
        engines: Engines,
        listen: Callable[[Samples, Samples], None] | None = None,
    ) -> ScriptOutcome:
        """`listen` is given each frame of the caller's side and of ELVIS's."""
        self._call = Call(lambda: conversation, engines, self._prompt_arrived)
        self._listen = listen
        try:
            for step, sound in zip(self._script.turns, self._sounds, strict=True):
                self._await_cue(step.barge_in)
                if self._call.floor is not Floor.OVER:
                    self._act(step, sound)
            self._await_cue(None)
            self._scenes[-1].ended_call = self._call.floor is Floor.OVER
        finally:
            self._call.hang_up().result()
        return ScriptOutcome(conversation.turns, self._scenes)

    def _await_cue(self, barge_in: float | None) -> None:
        room = self._script.room
        beat = _BEAT + (room.delay + room.reverberation if room else 0)
        while (floor := self._call.floor) is not Floor.OVER:
            now = self._call.seconds
            if barge_in is None:
                if floor is Floor.OPEN and now - self._floor_since >= beat:
                    return
            elif floor in (Floor.ELVIS, Floor.OPEN) and now - self._prompt_since >= barge_in:
                return
            self._tick()

    def _act(self, step: ScriptStep, sound: Samples) -> None:
        now = self._scenes[-1].end = self._call.seconds
        played = self._prompt.up_to(self._call.progress) if self._prompt else ()
        words = sum(len(sentence.text.split()) for sentence in played)
        self._scenes.append(StepTiming(now, now + len(sound) / RATE, words))
        for key in step.keys or "":
            self._call.press(key)
            self._make(silence(_BETWEEN_KEYS))
        self._make(silence(step.wait) if step.wait else sound)
        self._make(silence(0.15))  # the detector may not have noticed a very short sound yet
        settled = self._call.seconds + _SETTLING * bool(len(sound))
        while self._call.hears_speech and self._call.seconds < settled:
            self._tick()
        if step.hang_up:
            self._call.hang_up()

    def _make(self, sound: Samples) -> None:
        for frame in frames_of(sound):
            if self._call.floor is Floor.OVER:
                return
            self._tick(frame)

    def _tick(self, frame: Samples = _SILENCE) -> None:
        call, scene = self._call, self._scenes[-1]
        heard = self._caller.carry(frame, self._played)
        hushes = call.hushes
        self._played = call.feed(heard)
        if self._listen:
            self._listen(heard, self._played)
        scene.hushes += call.hushes - hushes
        if call.floor is not self._floor:
            self._floor, self._floor_since = call.floor, call.seconds
            if call.floor is Floor.ELVIS:
                self._prompt_since = call.seconds
        if scene.quiet_at is None and (scene.hushes or call.floor is not Floor.ELVIS):
            scene.quiet_at = call.seconds

    def _prompt_arrived(self, prompt: Prompt) -> None:
        self._prompt, self._prompt_since = prompt, self._call.seconds


@dataclass(frozen=True)
class ScriptFile:
    """A script, with the path from which its recordings are found."""

    path: Path
    script: Script

    @classmethod
    def read(cls, path: Path) -> "ScriptFile":
        return cls(path, read_model(path, Script))

    @property
    def recordings(self) -> set[Path]:
        parts = [*self.script.turns, self.script.noise]
        return {self.path.parent / part.audio for part in parts if part and part.audio}

    def run(
        self,
        session_factory: SessionFactory,
        engines: Engines,
        listen: Callable[[Samples, Samples], None] | None = None,
    ) -> ScriptOutcome:
        script, folder = self.script, self.path.parent
        mailbox = script.mailbox
        if mailbox and (folder / mailbox).exists():
            mailbox = str(folder / mailbox)
        try:
            run = _ScriptRun(script, folder)
            conversation = session_factory.connect(
                line="script", caller="synthetic", mailbox=mailbox, strategy=script.strategy
            )
        except ElvisError as error:
            raise ElvisError(f"{self.path}: {error}") from None
        return run.play(conversation, engines, listen)
