"""The applications: states and actions on the dialogue engine."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from elvis import data
from elvis.dialogue.agent import Agent
from elvis.dialogue.design import Design
from elvis.dialogue.policies import Situation
from elvis.errors import ElvisError

APPS = ("mail", "hotel")


@dataclass(frozen=True)
class App:
    design: Design
    open_agent: Callable[..., Agent]
    """Starts a call. It is given the value of --mailbox if the application takes one."""
    takes_mailbox: bool = False
    policy: Path | None = None
    """The policy file to use when the user names none."""
    situations: Sequence[Situation] = ()
    """All that a policy can meet. A feature that appears in none of them is a count."""
    grammars: Path = data.GRAMMARS
    prompts: Path = data.PROMPTS


def load_app(name: str) -> App:
    """A bundled application, or the user's own from a Python file."""
    if name.endswith(".py"):
        return _load_file(Path(name))
    if name not in APPS:
        raise ElvisError(
            f"Unknown application '{name}'. Use one of: {', '.join(APPS)}, or your own FILE.py."
        )
    app: App = import_module(f"{__name__}.{name}").APP
    return app


def _load_file(path: Path) -> App:
    spec = spec_from_file_location(f"{__name__}.own", path)
    if not (path.is_file() and spec and spec.loader):
        raise ElvisError(f"Cannot find the application {path}. Check the path.")
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)  # A fault in it keeps its traceback, which its author needs.
    app = getattr(module, "APP", None)
    if not isinstance(app, App):
        raise ElvisError(
            f"{path} defines no application. End it with APP = App(DESIGN, YourAgent)."
        )
    return replace(app, grammars=path.parent / "grammars", prompts=path.parent / "prompts")
