"""The same call, typed: one turn a line, and an empty line for silence."""

from collections.abc import Callable, Iterable
from time import monotonic

from elvis.call.conversation import Conversation, Span


def converse(conversation: Conversation, lines: Iterable[str], say: Callable[[str], None]) -> None:
    """Runs the call to its end and closes it. The end of the lines hangs up."""
    began = monotonic()
    turns = iter(lines)
    ending = "error"

    def now() -> Span:
        seconds = monotonic() - began
        return Span(seconds, seconds)

    try:
        prompt = conversation.open()
        while True:
            say(prompt.text)
            conversation.played(len(prompt.sentences), now())
            line = None if prompt.final else next(turns, None)
            if line is None:
                ending = "goodbye" if prompt.final else "hang-up"
                return
            prompt = conversation.type(line, now()) if line.strip() else conversation.time_out()
    except (KeyboardInterrupt, BrokenPipeError):
        ending = "hang-up"
        raise
    finally:
        conversation.close(ending, now().end)
