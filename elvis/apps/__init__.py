"""The applications: states and actions on the dialogue engine."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from elvis.dialogue.agent import Agent
from elvis.dialogue.design import Design
from elvis.errors import ElvisError

APPS = ("mail",)


@dataclass(frozen=True)
class App:
    design: Design
    open_agent: Callable[[str], Agent]
    """Starts a call, given the value of --mailbox."""
    is_private: Callable[[str], bool]
    """Whether such a call would reach a person's own data."""


def load_app(name: str) -> App:
    if name not in APPS:
        raise ElvisError(f"Unknown application '{name}'. Use one of: {', '.join(APPS)}.")
    app: App = import_module(f"{__name__}.{name}").APP
    return app
