"""How large a message may be. Past a limit ELVIS says that it cannot read it."""

MAX_MESSAGE_BYTES = 75_000_000
"""A file with its attachments. The most that large providers accept is 50 MB before encoding."""
MAX_FILE_LINES = 1_000_000
"""Not counting large pictures, recordings and documents."""
MAX_HEADER_BYTES = 256_000
MAX_TEXT_BYTES = 5_000_000
"""All text parts together, with their markup."""
MAX_CHARACTERS = 1_000_000
"""Without markup, counting both the plain and the HTML version: many hours of speech."""
MAX_LINES = 50_000
MAX_TAGS = 50_000
MAX_OPEN_BLOCKS = 5_000
MAX_ATTRIBUTES = 500
"""In one tag."""
MAX_PARTS = 1_000
MAX_DEPTH = 30


class OverLimitError(Exception):
    """The message completes "I cannot read this message, because ..."."""


class Budget:
    """What is left for the rest of one message, with all the messages that it encloses."""

    def __init__(self) -> None:
        self._lines = self._characters = self._tags = 0

    def spend(self, lines: int = 0, characters: int = 0, tags: int = 0) -> None:
        self._lines += lines
        self._characters += characters
        self._tags += tags
        check_size(self._lines, MAX_LINES)
        check_size(self._characters, MAX_CHARACTERS)
        check_size(self._tags, MAX_TAGS)


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise OverLimitError("it is too large")


def check_shape(parts: int, depth: int) -> None:
    if parts > MAX_PARTS or depth > MAX_DEPTH:
        raise OverLimitError("it has too many parts")
