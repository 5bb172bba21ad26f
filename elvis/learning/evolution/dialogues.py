"""Played dialogues: all that a learner ever sees of a task."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Bools: TypeAlias = NDArray[np.bool_]

Strategy: TypeAlias = Callable[[Ints], Ints]
"""An act's number for each state. Bit i of a state is the task's feature i."""

START = 0
END = -1


@dataclass(frozen=True)
class Dialogues:
    """The first four arrays have one entry for each turn; the others, for each dialogue."""

    dialogue: Ints
    state: Ints
    act: Ints
    after: Ints
    """END if the act closed the dialogue. One that ran out of turns has no END."""
    lengths: Ints
    payoffs: Floats
