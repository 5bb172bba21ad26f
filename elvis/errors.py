"""The one kind of error that users see."""


class ElvisError(Exception):
    """Bad input or a missing part. The message is one line: the cause, then what to do."""
