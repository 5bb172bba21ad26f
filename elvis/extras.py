"""Libraries that a plain install leaves out."""

from collections.abc import Iterator
from contextlib import contextmanager

from elvis.errors import ElvisError


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Wraps the imports of an extra's libraries, and says how to get one that is missing."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ElvisError(
            f"This needs {error.name}, which is not installed. "
            f'In the folder of ELVIS, run: pip install ".[{extra}]" '
            f'(or, if uv installed it: uv tool install ".[{extra}]")'
        ) from None
