"""The flags that `talk`, `run` and `serve` share, declared once."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from elvis.options import DEFAULT_DB, CallOptions

if TYPE_CHECKING:
    from elvis.sessions import SessionFactory

__all__ = ["CallOptions", "default_logs", "open_session_factory", "with_call_options"]


_MAILBOX_HELP = (
    "A sample (inbox1, the default; inbox2 to inbox6, tutorial, practice), a saved account, "
    "an mbox file, a Maildir, a folder of .eml files, one .eml file, or imaps://user@host/folder. "
    "Repeat it for several accounts."
)
_DB_HELP = "The SQLite log. Default: logs/elvis.db, which for your own mail is in your data folder."
_FLAGS: dict[str, Any] = {
    "app": Annotated[str, Option(metavar="NAME", help="mail, hotel, or your own FILE.py.")],
    "mailbox": Annotated[list[str] | None, Option(metavar="M", help=_MAILBOX_HELP)],
    "strategy": Annotated[
        list[str] | None,
        Option(metavar="NAME=VALUE", help="Fix a choice, or limit it with A,B. Repeatable."),
    ],
    "policy": Annotated[
        str | None, Option(metavar="NAME", help="random, online, a policy file or FILE.py.")
    ],
    "seed": Annotated[int | None, Option(metavar="N", help="For random choices.")],
    "grammars": Annotated[Path | None, Option(metavar="DIR", help="Your copy of grammars/.")],
    "prompts": Annotated[Path | None, Option(metavar="DIR", help="Your copy of prompts/.")],
    "asr": Annotated[str, Option(metavar="NAME", help="whisper, vosk, or your own FILE.py.")],
    "asr_model": Annotated[
        str | None, Option(metavar="MODEL", help="Its model: a name or folder.")
    ],
    "tts": Annotated[str, Option(metavar="NAME", help="piper, pyttsx3, or your own FILE.py.")],
    "tts_model": Annotated[str | None, Option(metavar="MODEL", help="Its model: a name or path.")],
    "db": Annotated[Path | None, Option(metavar="FILE", help=_DB_HELP)],
    "record": Annotated[
        bool, Option("--record", help="Also keep audio, message bodies and dictation.")
    ],
    "extra_pause": Annotated[
        float, Option(metavar="SECONDS", help="Wait this much longer for a slow speaker to go on.")
    ],
    "silence_timeout": Annotated[
        float | None, Option(metavar="SECONDS", help="Prompt again after this much silence.")
    ],
    "max_utterance": Annotated[float, Option(metavar="SECONDS", help="The longest request.")],
    "barge_in": Annotated[bool, Option(help="Whether speech may interrupt a prompt.")],
}
_DEFAULTS = vars(CallOptions()) | {"strategy": None}


def with_call_options(command: Callable[..., None]) -> Callable[..., None]:
    """Replaces the command's first parameter, a CallOptions, with the flags that fill it."""

    @functools.wraps(command)
    def with_flags(**arguments: Any) -> None:
        given = {name: arguments.pop(name, None) for name in _FLAGS}
        if names := given.pop("mailbox"):
            from elvis.sessions import mailbox_name

            given["mailbox"] = mailbox_name(names)
        options = CallOptions(**{name: value for name, value in given.items() if value is not None})
        command(options, **arguments)

    _, *own = inspect.signature(command).parameters.values()
    keyword = inspect.Parameter.KEYWORD_ONLY
    parameters = [parameter.replace(kind=keyword) for parameter in own] + [
        inspect.Parameter(name, keyword, default=_DEFAULTS[name], annotation=annotation)
        for name, annotation in _FLAGS.items()
    ]
    with_flags.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_flags.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_flags


def open_session_factory(options: CallOptions) -> "SessionFactory":
    from elvis.sessions import SessionFactory

    return SessionFactory(options)


def default_logs() -> list[Path]:
    """The logs that calls without --db have written: the working folder's, then the user's own."""
    from elvis.sessions import personal_log

    here, own = DEFAULT_DB, personal_log()
    return [*{log.resolve(): log for log in (here, own) if log.exists()}.values()] or [here]
