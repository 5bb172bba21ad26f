"""How a call has gone so far: for the policy, and for prompts that grow more helpful."""

from typing import NamedTuple, Self

from elvis.dialogue.prompt import Kind

ENGINE_FEATURES = ("turns", "helps", "rejections", "timeouts", "phase")


class Tally(NamedTuple):
    turns: int = 0
    kinds: tuple[Kind, ...] = ()
    """Every help, rejection and timeout so far."""
    in_a_row: tuple[Kind, ...] = ()
    """The rejections and timeouts since the caller was last understood."""

    def turned(self) -> Self:
        return self._replace(turns=self.turns + 1)

    def understood(self) -> Self:
        return self._replace(in_a_row=())

    def prompted(self, kind: Kind) -> Self:
        return self._replace(kinds=(*self.kinds, kind), in_a_row=(*self.in_a_row, kind))

    def features(self, phase: int) -> dict[str, int]:
        counts = map(self.kinds.count, (Kind.HELP, Kind.REJECTION, Kind.TIMEOUT))
        return dict(zip(ENGINE_FEATURES, (self.turns, *counts, phase), strict=True))
