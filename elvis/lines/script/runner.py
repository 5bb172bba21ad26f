"""From a script's file to its outcome."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from elvis.audio.samples import Samples
from elvis.call.engines import Engines
from elvis.errors import ElvisError
from elvis.lines.script.performance import Outcome, Performance
from elvis.lines.script.schema import Script
from elvis.switchboard import Switchboard
from elvis.yamlfile import read_model


@dataclass(frozen=True)
class ScriptFile:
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
        switchboard: Switchboard,
        engines: Engines,
        listen: Callable[[Samples, Samples], None] | None = None,
    ) -> Outcome:
        script, folder = self.script, self.path.parent
        mailbox = script.mailbox
        if mailbox and (folder / mailbox).exists():
            mailbox = str(folder / mailbox)
        try:
            performance = Performance(script, folder)
            conversation = switchboard.connect(
                line="script", caller="synthetic", mailbox=mailbox, strategy=script.strategy
            )
        except ElvisError as error:
            raise ElvisError(f"{self.path}: {error}") from None
        return performance.run(conversation, engines, listen)
