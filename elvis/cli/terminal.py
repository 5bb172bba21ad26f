"""What a call looks like in the terminal. Mail and speech are only ever shown as plain text."""

from queue import SimpleQueue
from typing import Self

from rich.console import Console
from rich.live import Live
from rich.text import Text

from elvis.call.call import Call
from elvis.dialogue.prompt import Prompt
from elvis.log.records import ElvisTurn, Turn, UserTurn
from elvis.plaintext import one_line

_METER_CELLS = 20
_METER_DB = 60


def transcript_line(turn: Turn) -> str:
    if isinstance(turn, ElvisTurn):
        return one_line(f"ELVIS: {turn.text}{' [interrupted]' if turn.interrupted else ''}")
    rejected = isinstance(turn, UserTurn) and turn.rejected
    return one_line(f"Caller: {turn.text}{' [not understood]' if rejected else ''}")


class LiveView:
    """The transcript and, on a terminal, a line below it with the input level and the turn.

    Any thread may report to it. Only `refresh` writes, so a slow terminal never stalls the sound.
    """

    def __init__(self) -> None:
        self._console = Console(soft_wrap=True)
        self._live = Live(console=self._console, auto_refresh=False, transient=True)
        self._lines: SimpleQueue[Text] = SimpleQueue()
        self._status = Text()

    def __enter__(self) -> Self:
        if self._console.is_terminal:
            self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._print_lines()
        self._live.stop()

    def on_prompt(self, prompt: Prompt) -> None:
        self._lines.put(Text(one_line(f"ELVIS: {prompt.text}"), "cyan"))

    def on_turn(self, turn: Turn) -> None:
        if isinstance(turn, UserTurn):
            self._lines.put(Text(transcript_line(turn), "bold"))
        elif isinstance(turn, ElvisTurn) and turn.interrupted:
            self._lines.put(Text("       [interrupted]", "dim"))

    def refresh(self, call: Call | None) -> None:
        """With no call, ELVIS is asleep."""
        self._print_lines()
        if self._console.is_terminal and (status := _status(call)) != self._status:
            self._status = status
            self._live.update(status, refresh=True)

    def _print_lines(self) -> None:
        while not self._lines.empty():
            self._console.print(self._lines.get())


def _status(call: Call | None) -> Text:
    if not call:
        return Text.assemble(("asleep", "bold"), ("  Ctrl-C quits", "dim"))
    lit = round(_METER_CELLS * min(max(1 + call.input_level / _METER_DB, 0), 1))
    return Text.assemble(
        ("|" * lit, "green"),
        ("." * (_METER_CELLS - lit), "dim"),
        (f"  {call.floor:<12}", "bold"),
        ("  Ctrl-C hangs up", "dim"),
    )
