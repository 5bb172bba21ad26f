"""How large a message may be. Past a limit ELVIS says that it cannot read it."""

MAX_MESSAGE_BYTES = 75_000_000
"""A file with its attachments. The most that large providers accept is 50 MB before encoding."""
MAX_HEADER_BYTES = 256_000
MAX_TEXT_BYTES = 5_000_000
"""All text parts together, with their markup."""
MAX_CHARACTERS = 500_000
"""Text without markup: about nine hours of speech."""
MAX_TAGS = 40_000
MAX_PARTS = 1_000
MAX_DEPTH = 30


class OverLimitError(Exception):
    """The message completes "I cannot read this message, because ..."."""


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise OverLimitError("it is too large")


def check_shape(parts: int, depth: int) -> None:
    if parts > MAX_PARTS or depth > MAX_DEPTH:
        raise OverLimitError("it has too many parts")
