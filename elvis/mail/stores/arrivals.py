"""Tells mail that has just been delivered from what was there before, or was only moved."""

from collections import deque
from collections.abc import Iterable, Sequence

from elvis.mail.store import Envelope, Status

_MAX_MOVED = 20_000


class Arrivals:
    """Follows one folder from listing to listing. It keeps only the last."""

    def __init__(self) -> None:
        self._listing: Sequence[Envelope] | None = None
        self._moved: deque[str] = deque(maxlen=_MAX_MOVED)

    def begin(self, listing: Sequence[Envelope]) -> None:
        """Only the first call counts."""
        if self._listing is None:
            self._listing = listing

    def ignore(self, messages: Iterable[Envelope]) -> None:
        """The caller's own act or undo may bring these here under new ids."""
        self._moved.extend(message.fingerprint for message in messages)

    def among(self, listing: Sequence[Envelope]) -> list[Envelope]:
        """The new mail that the last listing lacked, oldest first."""
        before, self._listing = self._listing, listing
        if before is None or before is listing:
            return []
        # By their headers, since a server that renumbers a folder has delivered nothing.
        known = {*self._moved, *(message.fingerprint for message in before)}
        return [m for m in listing if m.status is Status.NEW and m.fingerprint not in known][::-1]
