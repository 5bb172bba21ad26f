"""Makes each call's dialogue session from the options: its application, policy and log."""

import secrets
import threading
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from importlib.metadata import version
from itertools import count
from os import PathLike, fspath
from pathlib import Path
from typing import Self, TypeAlias

from elvis.apps import load_app
from elvis.call.session import Conversation
from elvis.dialogue.agent import Features
from elvis.dialogue.application import Application
from elvis.dialogue.design import Lookout
from elvis.dialogue.manager import DialogueManager
from elvis.dialogue.manner import Manner
from elvis.dialogue.policies import DefaultPolicy, Policy, RandomPolicy, limit_options
from elvis.dialogue.policy_file import load_policy
from elvis.errors import ElvisError
from elvis.log.database import open_for_reading
from elvis.log.records import CallRecord
from elvis.log.writer import LogWriter
from elvis.mail.files import user_folder
from elvis.options import DEFAULT_DB, CallOptions

DEFAULT_MAILBOX = "inbox1"
ONLINE = "online"
PYTHON_LINE = "python"
_RANDOM = "random"
_VERSION = version("elvis")

FileName: TypeAlias = str | PathLike[str]
_PolicyFor: TypeAlias = Callable[[str, str], Policy]
"""Gives a call's policy, from the kind of caller and a seed."""
_CallsMade: TypeAlias = Counter[tuple[str, str | None]]


@dataclass(frozen=True)
class Stamp:
    """The id and start of a call, and the number that seeds its random choices."""

    number: int
    id: str
    started: datetime


class _Log:
    """An open log, with the policy that may learn from it and each caller's count of calls."""

    def __init__(self, writer: LogWriter, policy_for: _PolicyFor, calls_made: _CallsMade) -> None:
        self.writer, self.policy_for = writer, policy_for
        self._calls_made, self._counting = calls_made, threading.Lock()

    def experience(self, caller: str, mailbox: str) -> int:
        """Counts a call, and returns how many came before. A mailbox stands for its person."""
        with self._counting:
            self._calls_made[caller, mailbox] += 1
            return self._calls_made[caller, mailbox] - 1


class _NoLookout:
    """For an application that watches for nothing."""

    manner = Manner()

    def has_news(self) -> bool:
        return False

    def close(self) -> None:
        pass


class SessionFactory:
    """Connects calls to an application, from any thread. It checks the options before the first.

    A `log` or a `policy` that is given takes the place of the one that the options name.
    """

    def __init__(
        self, options: CallOptions, log: LogWriter | None = None, policy: Policy | None = None
    ) -> None:
        self._options = options
        self._app = app = load_app(options.app)
        design = app.design
        self._strategy = [_setting(text) for text in options.strategy]
        limit_options(design.choices, self._strategy)
        self._application = Application(
            design, app.grammars, app.prompts, options.grammars, options.prompts
        )
        self._seed = secrets.randbits(31) if options.seed is None else options.seed
        if self._seed.bit_length() > 63:
            raise ElvisError("--seed is too large. Use a number of at most 18 digits.")
        self._policy = policy or self._named_policy()
        self._mailbox()  # An application that takes none refuses one now.
        self._calls = count()
        self._lock, self._closing = threading.Lock(), ExitStack()
        self._logs: dict[Path, _Log] = {}
        if log:
            self._closing.callback(log.close)
            self._logs[log.path] = _Log(log, self._policies(log.path), Counter())
        self._db = log.path if log else options.db
        if self._db:
            self.open_log(private=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.close()

    def prepare(self) -> None:
        """Loads now what a call would otherwise wait for, such as the model of open wording."""
        self._application.prepare()

    def tidy(self) -> None:
        """Lets go of what past calls built, for a line that stays on between one person's calls."""
        self._application.forget_grammars()

    def lookout(self) -> closing[Lookout]:
        """Tells a line that sleeps when to start a call that does not greet."""
        make, mailbox = self._app.design.lookout, self._mailbox()
        return closing(make(mailbox) if make and mailbox else _NoLookout())

    def manner(self) -> Manner:
        """For what a line says between calls."""
        with self.lookout() as lookout:
            return lookout.manner

    def open_log(self, *, private: bool) -> _Log:
        """Real senders and subjects stay out of whichever folder ELVIS was started in."""
        path = self._db or (personal_log() if private else DEFAULT_DB)
        with self._lock:
            if path not in self._logs:
                writer = self._closing.enter_context(closing(LogWriter(path)))
                self._logs[path] = _Log(writer, self._policies(path), _calls_made(path))
            return self._logs[path]

    def connect(
        self,
        *,
        line: str,
        caller: str = "person",
        mailbox: str | None = None,
        strategy: Mapping[str, str] | None = None,
        goals: tuple[tuple[str, ...], ...] = (),
        facts: Features | None = None,
        participant: str | None = None,
        task: str | None = None,
        stamp: Stamp | None = None,
        greets: bool = True,
    ) -> Conversation:
        """`mailbox` and `strategy` are a script's own; the user's options override them.

        `goals` and `facts` go to the agent, `participant` and `task` to the log. Unless it
        `greets`, the call opens with a notice or in silence, and ends at once if nobody speaks.
        """
        mailbox = self._mailbox(mailbox)
        settings = [*(strategy or {}).items(), *self._strategy]
        open_options = limit_options(self._app.design.choices, settings)
        with self._lock:
            stamp = stamp or Stamp(next(self._calls), secrets.token_hex(8), datetime.now(UTC))
        agent = self._app.open_agent(mailbox) if mailbox else self._app.open_agent()
        try:
            log = self.open_log(private=agent.private)
            if mailbox and not facts:
                facts = {"experience": log.experience(caller, mailbox)}
            agent.goals, agent.facts, agent.greets = goals, facts or {}, greets
            if caller == "person" and not (participant or goals):
                agent.recall()
            policy = log.policy_for(caller, f"{self._seed}/{stamp.number}")
            dialogue = DialogueManager(self._application, agent, policy, open_options)
            record = self._record(stamp, line, caller, mailbox)
            return Conversation(
                dialogue, log.writer, replace(record, participant=participant, task=task)
            )
        except Exception:  # Such as a log that takes no more calls. The mailbox is already open.
            agent.close()
            raise

    def _named_policy(self) -> Policy | None:
        """None for the policies that differ from call to call."""
        name, app = self._options.policy or self._app.policy, self._app
        if name == _RANDOM or is_online(name):
            return None
        return load_policy(str(name), app.design, app.situations) if name else DefaultPolicy()

    def _policies(self, db: Path) -> _PolicyFor:
        if fixed := self._policy:
            return lambda *_: fixed
        if self._options.policy == _RANDOM:
            return lambda _, seed: RandomPolicy(seed)
        from elvis.lab.learning.online import OnlineLearner

        reward = str(self._options.policy).partition(":")[2]
        return OnlineLearner(db, self._app.design, reward or None).policy

    def _mailbox(self, scripted: str | None = None) -> str | None:
        named = self._options.mailbox or scripted
        if self._app.takes_mailbox:
            return named or DEFAULT_MAILBOX
        if named:
            raise ElvisError(
                f"The {self._app.design.name} application takes no mailbox. Remove it."
            )
        return None

    def _record(self, stamp: Stamp, line: str, caller: str, mailbox: str | None) -> CallRecord:
        options = self._options
        spoken = line != "text"
        keeps_sound = options.record and spoken and line != PYTHON_LINE
        return CallRecord(
            id=stamp.id,
            started_at=stamp.started.isoformat(timespec="microseconds"),
            app=self._app.design.name,
            line=line,
            caller=caller,
            mailbox=mailbox,
            policy=options.policy or "default",
            seed=self._seed if options.policy == _RANDOM or is_online(options.policy) else None,
            asr=_engine(options.asr, options.asr_model) if spoken else None,
            tts=_engine(options.tts, options.tts_model) if spoken else None,
            recorded=options.record,
            recording=f"audio/{stamp.id}.wav" if keeps_sound else None,
            version=_VERSION,
        )


def personal_log() -> Path:
    """The default log of calls about a person's own mail."""
    return user_folder("data") / DEFAULT_DB


def mailbox_name(given: FileName | Sequence[FileName] | None) -> str | None:
    """The one name of a mailbox, or of several that a call takes together."""
    if given is None or isinstance(given, str | PathLike):
        return None if given is None else fspath(given)
    from elvis.mail.stores import joined

    return joined([fspath(name) for name in given]) if given else None


def is_online(policy: object) -> bool:
    """The on-line policy may name its reward, as in online:policy.yaml."""
    return str(policy).partition(":")[0] == ONLINE


def _calls_made(path: Path) -> _CallsMade:
    sql = "SELECT caller, mailbox, count(*) FROM calls WHERE participant IS NULL GROUP BY 1, 2"
    with closing(open_for_reading(path)) as db:
        return Counter({(caller, mailbox): n for caller, mailbox, n in db.execute(sql)})


def _setting(text: str) -> tuple[str, str]:
    name, equals, values = text.partition("=")
    if not equals:
        raise ElvisError(f"--strategy takes NAME=VALUE, such as read=first, not '{text}'.")
    return name, values


def _engine(name: str, model: str | None) -> str:
    return f"{name}:{model}" if model else name
