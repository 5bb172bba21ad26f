"""Keys as SIP phones send them: RFC 4733 events, or the body of an INFO."""

import re
import struct
from collections import deque
from collections.abc import Iterator

EVENT_KEYS = "0123456789*#ABCD"

_EVENT = struct.Struct(">BBH")
_ENDED = 0x80
_LONGEST = 0xFFFF
_INFO = re.compile(r"^\s*(?:Signal\s*=\s*)?(1[0-5]|[0-9*#A-D])(?!\w)", re.I | re.M | re.A)


class KeyEvents:
    """Each press comes in many packets, which share the timestamp of its start."""

    def __init__(self) -> None:
        self._recent: deque[tuple[int, int]] = deque(maxlen=8)

    @property
    def in_use(self) -> bool:
        return bool(self._recent)

    def __call__(self, start: int, payload: bytes) -> Iterator[str]:
        """The keys that are new. One packet may hold several, each starting as the last ends."""
        whole = len(payload) - len(payload) % _EVENT.size
        for code, flags, duration in _EVENT.iter_unpack(payload[:whole]):
            last = self._recent[-1] if self._recent else None
            # The end of one press is sent three times, even after the next press has begun.
            known = (start, code) in (self._recent if flags & _ENDED else [last])
            if not known:
                self._recent.append((start, code))
                goes_on = last == ((start - _LONGEST) % 2**32, code)
                if code < len(EVENT_KEYS) and not goes_on:
                    yield EVENT_KEYS[code]
            start = (start + duration) % 2**32


def key_in_info(body: str) -> str | None:
    if not (signal := _INFO.search(body)):
        return None
    return EVENT_KEYS[int(signal[1])] if signal[1].isdigit() else signal[1].upper()
