"""Replies that were dictated and not sent. None is lost, and none is saved twice."""

from dataclasses import dataclass, field, replace
from typing import Self

from elvis.mailbox.store import Envelope, MailError, Store


@dataclass(frozen=True)
class Draft:
    answers: Envelope
    address: str
    text: str = ""


@dataclass(frozen=True)
class Drafts:
    store: Store
    unsaved: tuple[Draft, ...] = ()
    saved: set[Draft] = field(default_factory=set)
    """Changed in place, and shared by all copies: taking a turn back does not unsave its draft."""

    def keeping(self, draft: Draft) -> Self:
        """Never fails, so that a full disk cannot hold the caller in the reply."""
        try:
            self._save(draft)
        except MailError:
            return replace(self, unsaved=(*self.unsaved, draft))
        return self

    def without(self, draft: Draft | None) -> Self:
        return replace(self, unsaved=tuple(other for other in self.unsaved if other is not draft))

    def try_again(self) -> None:
        for draft in self.unsaved:
            self._save(draft)

    def _save(self, draft: Draft) -> None:
        if draft not in self.saved:
            self.store.save_draft(draft.answers, draft.text)
            self.saved.add(draft)
