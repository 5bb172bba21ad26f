"""Takes ELVIS's own voice out of what it hears."""

from elvis.audio.echo.canceller import Cleaned, EchoCanceller

__all__ = ["Cleaned", "EchoCanceller"]
