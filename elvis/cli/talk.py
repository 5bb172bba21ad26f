"""`elvis talk`: a call through the microphone and loudspeaker, or typed."""

import contextlib
import signal
import sys
from typing import Annotated

from typer import Option

from elvis.cli.keyboard import Keyboard, on_hang_up
from elvis.cli.options import CallOptions, open_switchboard, with_call_options
from elvis.cli.serve import offer_page
from elvis.errors import ElvisError


@with_call_options
def talk(
    options: CallOptions,
    text: Annotated[bool, Option("--text", help="Type your turns, one a line.")] = False,
    list_devices: Annotated[bool, Option("--list-devices", help="List sound devices.")] = False,
    input_device: Annotated[
        str | None, Option(metavar="DEVICE", help="The microphone: a number or part of a name.")
    ] = None,
    output_device: Annotated[
        str | None, Option(metavar="DEVICE", help="The loudspeaker: a number or part of a name.")
    ] = None,
) -> None:
    """Talk to ELVIS through your microphone and loudspeaker."""
    on_hang_up(signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        if list_devices:
            from elvis.lines import microphone

            print(microphone.list_devices())
        elif text:
            _typed_call(options)
        else:
            _spoken_call(options, input_device, output_device)


def _typed_call(options: CallOptions) -> None:
    from elvis.call.typed import converse
    from elvis.plaintext import one_line

    def say(text: str) -> None:
        print(one_line(f"ELVIS: {text}"), flush=True)

    with open_switchboard(options) as switchboard:
        converse(switchboard.connect(line="text"), Keyboard(), say)


def _spoken_call(options: CallOptions, input_device: str | None, output_device: str | None) -> None:
    from elvis.call.call import Call
    from elvis.call.engines import live_engines
    from elvis.cli.view import LiveView
    from elvis.lines.microphone import Device, carry

    try:
        devices = Device("input", input_device), Device("output", output_device)
    except ElvisError:
        if input_device or output_device or not sys.stdin.isatty():
            raise
        print("There is no sound device here, so call from a browser.", file=sys.stderr)
        offer_page(options)
        return
    with open_switchboard(options) as switchboard, live_engines(options) as engines:
        conversation = switchboard.connect(line="microphone")
        with LiveView() as view:
            conversation.on_turn = view.on_turn
            call = Call(lambda: conversation, engines, view.on_prompt)
            carry(call, *devices, refresh=lambda: view.refresh(call))
