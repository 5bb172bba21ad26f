"""The bundled inboxes. They never change, so all calls share one reading of each."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from elvis.data import MAILBOXES
from elvis.errors import ElvisError
from elvis.mailbox.accounts.account import Account
from elvis.mailbox.store import Body, Envelope
from elvis.mailbox.stores.eml import EmlFiles
from elvis.mailbox.stores.mailstore import MailStore

SAMPLE = "sample:"
"""Before a folder of .eml files, makes it a sample: not private, and alike in every call."""


class _Sample(MailStore):
    def __init__(self, folder: Path) -> None:
        super().__init__(EmlFiles(folder), Account("", folder.name), None, None)
        self._listed = super().envelopes(self.home)
        self._bodies = {envelope.id: MailStore.body(self, envelope) for envelope in self._listed}

    def envelopes(self, folder: str) -> Sequence[Envelope]:
        return self._listed if folder == self.home else super().envelopes(folder)

    def body(self, envelope: Envelope) -> Body:
        return self._bodies[envelope.id]


@cache
def samples() -> tuple[str, ...]:
    return tuple(sorted(path.name for path in MAILBOXES.iterdir() if path.is_dir()))


@cache
def open_sample(name: str) -> MailStore:
    if not name.startswith(SAMPLE):
        return _Sample(MAILBOXES / name)
    folder = Path(name.removeprefix(SAMPLE))
    if not any(folder.glob("*.eml")):
        raise ElvisError(f"There are no .eml files in {folder}. Check the path.")
    return _Sample(folder)
